// Tests the conditions of one pattern in turn, to see which fails. It means what the bytecode does.

#ifndef GRAFT_REWRITE_OBSERVE_PLAN_RUNNER_H_
#define GRAFT_REWRITE_OBSERVE_PLAN_RUNNER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/frame.h"
#include "llvm/ADT/DenseMap.h"
#include "rewrite/catalog.h"

namespace graft::internal {

// The users that the searches of one variant try at one op.
inline constexpr uint32_t kMaxUsersTried = 4096;

class PlanRunner {
 public:
  struct Result {
    const MatchPlan* plan = nullptr;
    // Null if the pattern matches.
    const Condition* failed = nullptr;
    // The conditions before it.
    uint32_t num_met = 0;
    // Whether a search ended at kMaxUsersTried.
    bool is_cut_short = false;
  };

  explicit PlanRunner(const Catalog& catalog);

  // For the variant, and the users, with which it gets furthest. `root` has the right name.
  // With `swaps_operands`, it has two, which are read as if they had changed places.
  Result Run(const PatternSummary& pattern, Operation* root, bool swaps_operands = false);
  // For the clause that gets furthest, of the function that the last result failed to call. Empty
  // if that call is of a native.
  std::optional<Result> Enter(uint32_t call);
  // What the native of a call that the last result has reached says about its arguments.
  std::string ReasonOf(uint32_t call);
  // What lies at a position that the last result has reached. It may be null.
  Register At(PositionId id);

  const Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  using Entities = llvm::SmallDenseMap<PositionId, Register, 32>;

  // Whether the conditions from `first` on hold.
  bool RunFrom(const MatchPlan& plan, uint32_t first);
  bool Search(const MatchPlan& plan, uint32_t index);
  void NoteFailure(const MatchPlan& plan, uint32_t index);
  int64_t ScoreOf(const MatchPlan& plan, uint32_t index);
  bool Holds(const Condition& condition);
  bool NativeHolds(uint32_t id);
  Register Load(const Position& position);
  void Set(PositionId id, Register entity);

  const Catalog& catalog_;
  const Vocabulary& vocabulary_;
  Rewriter rewriter_;
  Frame frame_;
  llvm::BumpPtrAllocator arena_;
  Entities entities_;
  // The keys of `entities_`, oldest first.
  std::vector<PositionId> loaded_;
  uint32_t users_left_ = 0;
  llvm::SmallVector<Value, 2> swapped_;

  Result best_;
  int64_t best_score_ = 0;
  Entities best_entities_;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_OBSERVE_PLAN_RUNNER_H_
