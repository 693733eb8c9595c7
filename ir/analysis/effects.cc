#include "ir/analysis/effects.h"

#include "ir/definition/shapes.h"
#include "ir/op_definition.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {

Effects DeclaredEffects(const Operation& op) {
  if (!op.HasTrait(Trait::kPure | Trait::kReadsOrAllocates)) {
    if (op.HasTrait(Trait::kRecursiveEffects)) return 0;
    return op.HasTrait(Trait::kNeverWrites) ? kFrees : kWrites;
  }
  const OpDefinition& definition = *op.name().definition();
  if (definition.has_effects && definition.has_effects(op)) return kWrites;
  if (!op.HasTrait(Trait::kReadsOrAllocates)) return 0;
  if (!op.HasTrait(Trait::kOnlyReads)) return kReads | kAllocates;
  // An op that can work on memory or on tensors reads nothing if it is given only tensors.
  const TypeRange types = op.operands().types();
  const bool has_only_tensors = llvm::any_of(types, IsTensor) && llvm::none_of(types, IsMemRef);
  return definition.has_effects && has_only_tensors ? 0 : kReads;
}

}  // namespace graft::internal
