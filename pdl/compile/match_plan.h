// Restates the match of one pattern as a list of conditions.

#ifndef GRAFT_PDL_COMPILE_MATCH_PLAN_H_
#define GRAFT_PDL_COMPILE_MATCH_PLAN_H_

#include <cstdint>
#include <vector>

#include "interpreter/reach.h"
#include "pdl/compile/conditions.h"
#include "pdl/rule/report.h"

namespace graft::internal {

// The steps from a value to its users that one pattern may need. Each is a nested loop.
inline constexpr uint32_t kMaxSearches = 64;

struct MatchPlan {
  // What the driver's op is matched against. Null for a clause.
  const Rule::Op* root = nullptr;
  // Null for any op. It is not among the conditions.
  OperationName root_name;
  // The pattern matches if all hold. Each may rely on those before it.
  //
  // The order is the same for all patterns, so that they share prefixes: the names and counts of
  // ops from the root outwards, then attributes, equalities and types, which tell fewer ops apart;
  // then the same again after each search for a user; and natives last, with what they lead to.
  std::vector<Condition> conditions;
  uint32_t num_searches = 0;
  // What it adds to Program::reach.
  std::vector<Reach::Step> passages;
  std::vector<Reach::Step> tests;
  // Whether those tell all that it reads.
  bool has_reach = true;

  // What a match hands to its rewrite: the results of natives, then the ops from the root on.
  std::vector<PositionId> recorded;
  uint32_t num_ops = 0;
  // Where each of the rule's exports is.
  std::vector<PositionId> exports;
};

// Reports an error if the match cannot be carried out.
MatchPlan PlanMatch(const Rule& rule, Vocabulary& vocabulary, RuleReport& report);

}  // namespace graft::internal

#endif  // GRAFT_PDL_COMPILE_MATCH_PLAN_H_
