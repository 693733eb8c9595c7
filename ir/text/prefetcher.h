// Hides the cache misses of a pass over the functions of a module.
//
// Rewriting scatters ops over memory, and following their list then waits for a miss at each one.
// But the lists of different functions are independent. So while a pass works on one function, this
// takes turns at stepping through the next few, and each miss has several steps to complete.

#ifndef GRAFT_IR_TEXT_PREFETCHER_H_
#define GRAFT_IR_TEXT_PREFETCHER_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "ir/mutate.h"
#include "ir/operation.h"

namespace graft::internal {

// It reads only the links between ops, which nothing may change during the pass.
class Prefetcher {
 public:
  // Call before the pass enters the regions of `op`.
  void Enter(const Operation& op) {
    if (!op.HasTrait(Trait::kIsolatedFromAbove)) return;
    const Operation* ahead = &op;
    for (size_t i = 0; ahead && i < kLanes; ++i) ahead = ahead->next();
    if (!ahead || ahead->regions().empty() || ahead->region(0).empty()) return;
    Fetch(lanes_[num_entered_++ % kLanes] = ahead->region(0).front()->front());
  }

  // Call once for each op of the pass.
  void Step() {
    const Operation*& lane = lanes_[num_steps_++ % kLanes];
    if (lane) Fetch(lane = lane->next());
  }

 private:
  static constexpr size_t kLanes = 8;

  static void Fetch(const Operation* op) {
    if (op) Mutate::Prefetch(op);
  }

  std::array<const Operation*, kLanes> lanes_ = {};
  uint32_t num_entered_ = 0;
  uint32_t num_steps_ = 0;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_PREFETCHER_H_
