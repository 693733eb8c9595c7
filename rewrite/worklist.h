// A stack of operations without duplicates.

#ifndef GRAFT_REWRITE_WORKLIST_H_
#define GRAFT_REWRITE_WORKLIST_H_

#include <algorithm>
#include <cstdint>
#include <utility>

#include "ir/mutate.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {

// Each op knows its own slot, so an op can be in only one worklist.
class Worklist {
 public:
  static bool Contains(Operation* op) { return Mutate::WorklistSlot(op) != 0; }

  // An op that is queued does not move.
  void Push(Operation* op) {
    if (Contains(op)) return;
    ops_.push_back(op);
    Mutate::WorklistSlot(op) = ops_.size();
  }

  // Null when empty.
  Operation* Pop() {
    while (!ops_.empty()) {
      if (Operation* op = ops_.pop_back_val()) {
        Mutate::WorklistSlot(op) = 0;
        return op;
      }
    }
    return nullptr;
  }

  void Remove(Operation* op) {
    const uint32_t slot = std::exchange(Mutate::WorklistSlot(op), 0);
    if (!slot) return;
    ops_[slot - 1] = nullptr;
    if (slot <= checkpoint_) removed_.emplace_back(op, slot);
  }

  void Reverse() {
    std::ranges::reverse(ops_);
    uint32_t slot = 0;
    for (Operation* op : ops_) Mutate::WorklistSlot(op) = ++slot;
  }

  void Clear() {
    while (Pop()) {
    }
  }

  // Restore undoes the pushes and removals since Save; Keep lets them stand.
  void Save() { checkpoint_ = ops_.size(); }
  void Keep() {
    checkpoint_ = 0;
    removed_.clear();
  }
  void Restore() {
    while (ops_.size() > checkpoint_) {
      if (Operation* op = ops_.pop_back_val()) Mutate::WorklistSlot(op) = 0;
    }
    for (const auto& [op, slot] : removed_) {
      ops_[slot - 1] = op;
      Mutate::WorklistSlot(op) = slot;
    }
    Keep();
  }

 private:
  llvm::SmallVector<Operation*, 0> ops_;
  uint32_t checkpoint_ = 0;
  llvm::SmallVector<std::pair<Operation*, uint32_t>, 0> removed_;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_WORKLIST_H_
