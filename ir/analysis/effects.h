// What an operation may do to memory.

#ifndef GRAFT_IR_ANALYSIS_EFFECTS_H_
#define GRAFT_IR_ANALYSIS_EFFECTS_H_

#include <cstdint>

#include "ir/operation.h"

namespace graft::internal {

// A set of these.
using Effects = uint8_t;
inline constexpr Effects kReads = 1, kAllocates = 2, kFrees = 4;
// Also stands for all that is unknown.
inline constexpr Effects kWrites = 8;

Effects DeclaredEffects(const Operation& op);

// Those of the op itself. With Trait::kRecursiveEffects it also has those of the ops in it.
inline Effects OwnEffects(const Operation& op) {
  const bool is_pure = op.HasTrait(Trait::kPure) && !op.HasTrait(Trait::kReadsOrAllocates);
  return is_pure ? 0 : DeclaredEffects(op);
}

// Whether an op with these effects in all can go once its results are unused.
inline bool IsRemovable(const Operation& op, Effects effects) {
  return !(effects & (kFrees | kWrites)) && !op.HasTrait(Trait::kTerminator | Trait::kSymbol);
}

}  // namespace graft::internal

#endif  // GRAFT_IR_ANALYSIS_EFFECTS_H_
