// Whether a value may be used at a place.

#ifndef GRAFT_IR_ANALYSIS_DOMINANCE_H_
#define GRAFT_IR_ANALYSIS_DOMINANCE_H_

#include <cstdint>
#include <vector>

#include "ir/operation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace graft::internal {

// Whether a use in `block` must come after its definition there. It need not in a graph region,
// nor in the only block of a region whose op has no definition.
inline bool IsOrdered(const Block* block) {
  const Operation* parent = block->parent_op();
  if (!parent || !block->parent_region()->HasOneBlock()) return true;
  return parent->name().definition() && !parent->HasTrait(Trait::kGraphRegions);
}

// The blocks that the entry leads to, found without a dominator tree.
llvm::SmallPtrSet<const Block*, 8> ReachableBlocks(const Region& region);

// Builds the dominator tree of a region when it is first needed, and keeps it.
class Dominance {
 public:
  // Whether `value` is defined, and in scope, wherever `user` runs. Isolation is not checked.
  bool Dominates(Value value, const Operation* user) {
    const Operation* definition = value.defining_op();
    if (value.block() == user->block() && (!definition || definition->IsBefore(user))) return true;
    return DominatesSlow(value, user);
  }
  // Both are in one region. Every block dominates itself and each unreachable one.
  bool Dominates(const Block* a, const Block* b);
  // From the entry of its region.
  bool IsReachable(const Block* block);

  // The reachable blocks, each followed at once by all that it dominates.
  std::vector<Block*> InPreOrder(const Region& region);

  // Call this after changing a region's blocks or edges.
  void Forget(const Region* region) { trees_.erase(region); }
  void Clear() { trees_.clear(); }

 private:
  // A block dominates those whose `first` lies in its interval. Unreachable blocks have none.
  struct Interval {
    uint32_t first;
    uint32_t last;
  };
  using Tree = llvm::DenseMap<const Block*, Interval>;

  bool DominatesSlow(Value value, const Operation* user);
  const Tree& TreeOf(const Region* region);

  llvm::DenseMap<const Region*, Tree> trees_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_ANALYSIS_DOMINANCE_H_
