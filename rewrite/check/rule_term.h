// A variant of a pattern as a term, and what can be said of two terms.

#ifndef GRAFT_REWRITE_CHECK_RULE_TERM_H_
#define GRAFT_REWRITE_CHECK_RULE_TERM_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pdl/rule/rule.h"
#include "rewrite/check/inference.h"

namespace graft::internal {

// A pattern with more statements and list entries than this is not analysed.
inline constexpr size_t kMaxRuleSize = 1024;

// What each handle of a rule stands for, by its id.
using HandleNodes = std::vector<NodeList>;

struct RuleTerm {
  // Into the catalog.
  uint32_t variant;
  Term term;
  HandleNodes handles;
  // If set, the term is of no use.
  std::optional<Contradiction> contradiction;
  // Whether the pattern asks for more than the term shows, as inside a region.
  bool is_partial = false;
};

RuleTerm TermOf(const Catalog& catalog, uint32_t variant, Inference& inference);

// Adds to `term` what a variable, constant, range or pick stands for.
void AddHandle(Term& term, const Rule::Statement& statement, HandleNodes& handles);
// Adds the op, with results of these types.
NodeId AddOp(Term& term, const Rule::Op& op, const NodeList& types, HandleNodes& handles);
NodeList NodesOf(Rule::Handles list, const HandleNodes& handles);

enum class Certainty : uint8_t { kNo, kMaybe, kYes };

// For each node of a rule's term, what it stands for in another.
using Binding = std::vector<std::optional<NodeList>>;

// Whether the rule matches at `op` in every IR that `subject` stands for. kMaybe if that is up to
// natives. The subject may gain constants.
Certainty Covers(const RuleTerm& rule, Term& subject, NodeId op, Inference& inference,
                 Binding& binding);
// What nodes of the rule stand for in the subject. Empty if some are not bound.
std::optional<NodeList> Translate(const RuleTerm& rule, const NodeList& nodes, Term& subject,
                                  const Binding& binding);

// A sketch of an op at which both match. Empty if there is none, or that is up to natives.
std::optional<std::string> FindOverlap(const RuleTerm& a, const RuleTerm& b, Inference& inference);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_CHECK_RULE_TERM_H_
