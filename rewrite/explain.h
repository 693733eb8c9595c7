// Tells why a pattern does, or does not, apply.

#ifndef GRAFT_REWRITE_EXPLAIN_H_
#define GRAFT_REWRITE_EXPLAIN_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rewrite/observer.h"

namespace graft {

// The first condition of a pattern that an op fails. Conditions are in a fixed order: the names and
// counts of ops from the root outwards, attributes, equalities, types, natives. Of a pattern's
// variants, the one that gets furthest counts.
struct Mismatch {
  // Such as "operand 1 comes from arith.constant 3, not 0".
  std::string message;
  std::string expected;
  std::string found;
  // The statement that asks for it, and the op that falls short.
  Location in_pattern;
  Location in_input;
  // The conditions before it, and all of them. The name of the root is the first.
  uint32_t num_met = 0;
  uint32_t num_conditions = 0;
  // Whether the op has two operands, and would match if they changed places.
  bool matches_swapped = false;
};

// What became of a pattern at one op.
struct Attempt {
  enum class Outcome : uint8_t {
    kApplied,
    // It matched at the op's turn, and so did `rival`, which is better.
    kLost,
    // It matched, but before the op's turn `rival` erased the op. Without a rival, the op was dead.
    kErased,
    // It matched, but other rewrites spoiled that before the op's turn; see `later_mismatch`.
    kSpoiled,
    // It matched, but was vetoed, failed, changed nothing, or the run ended first.
    kNotApplied,
    kNoMatch,
  };

  Outcome outcome = Outcome::kNoMatch;
  // The op on one line, as in a TracedOp.
  std::string op;
  Location location;
  // The pattern that made the op; null for an op of the input.
  const PatternSummary* creator = nullptr;
  const PatternSummary* rival = nullptr;
  // Of the op as it stands in the input, whatever other patterns there are, or as it was created.
  std::optional<Mismatch> mismatch;
  // At the op's last turn, if rewrites have made it fail another condition.
  std::optional<Mismatch> later_mismatch;
};

struct Explanation {
  // Owned by the CompiledPatterns, as are those of the attempts.
  const PatternSummary* pattern = nullptr;
  // ExplainOptions::line.
  uint32_t line = 0;
  // The ops with the name of its root: in the input, and made by rewrites.
  uint64_t num_in_input = 0;
  uint64_t num_created = 0;
  uint64_t num_applied = 0;
  // If there are none of either, a name in the input that is nearly that of the root.
  std::string similar_root;
  // By outcome, then ops of the input first, then the closest first. Past some hundred thousand,
  // those that come no closer are left out. graft cannot look into `pdl_interp` and C++ patterns,
  // so they have only kApplied.
  std::vector<Attempt> attempts;
};

struct ExplainOptions {
  // If not 0, only the ops on this line count, and those made from them. If none has the name of
  // the root, the others there are the attempts.
  uint32_t line = 0;
};

// Adds up over all the runs of `patterns` that it observes. It calls constraints itself.
class Explainer final : public RewriteObserver {
 public:
  // `chosen` are some of `patterns`, as from CompiledPatterns::Find.
  Explainer(CompiledPatterns patterns, llvm::ArrayRef<const PatternSummary*> chosen,
            ExplainOptions options = {});
  ~Explainer() override;

  // One for each chosen pattern.
  std::vector<Explanation> explanations() const;

  void OnStart(Operation* root) override;
  void OnVisit(Operation* op) override;
  void OnRewrite(const Match& match, const Changes& changes) override;
  void OnDeadOp(Operation* op) override;
  void OnCleanedUp(CleanUp kind, Operation* op, const Changes& changes) override;

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace graft

#endif  // GRAFT_REWRITE_EXPLAIN_H_
