// The ops that an iteration of the greedy driver may have left with work to do.
//
// Upstream confirms that nothing is left by trying every op once more. But an op that failed to
// match can only match later if something that the attempt read has changed since, and the driver
// revisits a changed op itself. That leaves the users of changed ops, as far as patterns reach,
// and the ops whose attempt looked further afield. If none of those matches, the IR has settled.

#ifndef GRAFT_REWRITE_SUSPECTS_H_
#define GRAFT_REWRITE_SUSPECTS_H_

#include <cstdint>

#include "llvm/ADT/SmallPtrSet.h"
#include "rewrite/compiled_state.h"
#include "rewrite/worklist.h"

namespace graft::internal {

class Suspects {
 public:
  explicit Suspects(const CompiledState& compiled)
      : program_(compiled.linked.program),
        can_track_(program_.reach && compiled.native_patterns.empty()),
        is_tracking_(can_track_) {}

  void Add(Operation* op) {
    if (is_tracking_ && !std::exchange(Mutate::IsSuspect(op), true)) ops_.insert(op);
  }
  // For a change whose consequences are not followed.
  void AddAll() { is_tracking_ = false; }
  // For an op whose operands have changed.
  void AddUsersOf(const Operation* op) {
    if (!is_tracking_ || !program_.reach->Includes(op->name())) return;
    uint32_t budget = kMaxUsersFollowed;
    AddUsers(op, program_.reach->max_distance, budget);
  }

  void Remove(Operation* op) {
    if (std::exchange(Mutate::IsSuspect(op), false)) ops_.erase(op);
  }
  void WillErase(Operation* op, const Operation* scope) {
    Remove(op);
    // Blocks may become unreachable, and the ops around it may have lost their last effect.
    if (!op->successors().empty()) AddAll();
    if (op->parent_op() != scope) AddAncestors(op, scope);
  }

  template <typename Predicate>
  bool AreAll(Predicate is_settled) const {
    return is_tracking_ && llvm::all_of(ops_, is_settled);
  }

  void Reset() {
    for (Operation* op : ops_) Mutate::IsSuspect(op) = false;
    ops_.clear();
    is_tracking_ = can_track_;
  }

 private:
  // Past this, one more iteration is cheaper than following each change.
  static constexpr uint32_t kMaxUsersFollowed = 256;

  void AddUsers(const Operation* op, uint32_t depth, uint32_t& budget);
  void AddAncestors(Operation* op, const Operation* scope);

  const Program& program_;
  const bool can_track_;
  bool is_tracking_;
  llvm::SmallPtrSet<Operation*, 4> ops_;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_SUSPECTS_H_
