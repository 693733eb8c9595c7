#include "ir/dead_ops.h"

namespace graft::internal {

// Searches backwards, because effects such as stores tend to come last.
const Operation* DeadOpFinder::FindNestedEffect(const Operation* op) {
  for (const Region& region : op->regions()) {
    for (const Block* block : region.blocks()) {
      for (const Operation* nested = block->back(); nested; nested = nested->previous()) {
        if (nested->HasTrait(Trait::kRecursiveEffects)) {
          if (const Operation* effect = FindNestedEffect(nested)) return effect;
        } else if (!nested->HasTrait(kHarmless)) {
          return nested;
        }
      }
    }
  }
  return nullptr;
}

bool DeadOpFinder::HasNestedEffect(const Operation* op) {
  const Operation*& witness = witness_of_[op];
  if (witness && witness != op && witnesses_.contains(witness) && op->Contains(witness))
    return true;
  witness = FindNestedEffect(op);
  if (witness) witnesses_.insert(witness);
  return witness != nullptr;
}

}  // namespace graft::internal
