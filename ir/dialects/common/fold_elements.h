// Evaluates ops on constants, one element at a time. A number counts as a single element.

#ifndef GRAFT_IR_DIALECTS_COMMON_FOLD_ELEMENTS_H_
#define GRAFT_IR_DIALECTS_COMMON_FOLD_ELEMENTS_H_

#include <cstdint>
#include <optional>

#include "ir/elements.h"
#include "ir/folding.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"

namespace graft::internal {

// An empty one declines the fold, as for a division by zero.
using MaybeInteger = std::optional<llvm::APInt>;
using MaybeFloat = std::optional<llvm::APFloat>;
// From the bits of an element of each operand to those of the result.
using ElementFunction = llvm::function_ref<MaybeInteger(llvm::ArrayRef<llvm::APInt>)>;

// Of a number or a splat.
MaybeInteger UniformInteger(Attribute attribute);
MaybeFloat UniformFloat(Attribute attribute);
// The integer, or the splat of it, of this type. Null if there is none, as for a dynamic shape.
Attribute UniformConstant(Type type, int64_t value);

// The constant of `type` that `function` makes of the op's operands. Null unless all are numbers or
// dense real data, or one is poison, which is then the answer.
Attribute Evaluate(const Folding& folding, Type type, ElementFunction function);

inline const llvm::fltSemantics& SemanticsOf(Type type) {
  return type.ElementTypeOrSelf().As<FloatType>().semantics();
}

// A quick test that Evaluate may succeed.
inline bool HasConstantOperand(const Folding& folding) {
  for (const Use& use : folding.op().operand_uses()) {
    const Operation* producer = use.value().defining_op();
    if (producer && producer->HasTrait(Trait::kConstantLike)) return true;
  }
  return false;
}

// Each folds an op that has one result, and one or two operands of one type.
bool FoldWith(Folding& folding, MaybeInteger (*function)(const llvm::APInt&));
bool FoldWith(Folding& folding, MaybeInteger (*function)(const llvm::APInt&, const llvm::APInt&));
bool FoldWith(Folding& folding, MaybeFloat (*function)(const llvm::APFloat&));
bool FoldWith(Folding& folding, MaybeFloat (*function)(const llvm::APFloat&, const llvm::APFloat&));
bool FoldWith(Folding& folding, MaybeInteger (*function)(const llvm::APFloat&));

// The folder that evaluates one of the functions below, or another like them.
template <auto kFunction>
bool By(Folding& folding) {
  return HasConstantOperand(folding) && FoldWith(folding, kFunction);
}

// Arithmetic that wraps. What would be undefined declines.
namespace integers {

using Binary = MaybeInteger(const llvm::APInt&, const llvm::APInt&);
Binary Add, Subtract, Multiply, And, Or, Xor;
Binary MaxSigned, MaxUnsigned, MinSigned, MinUnsigned;
Binary DivideSigned, DivideUnsigned, RemainderSigned, RemainderUnsigned;
Binary CeilDivideSigned, CeilDivideUnsigned, FloorDivideSigned;
Binary ShiftLeft, ShiftRightSigned, ShiftRightUnsigned;

// The predicates go eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge.
bool Compare(uint64_t predicate, const llvm::APInt& a, const llvm::APInt& b);
bool HoldsForEquals(uint64_t predicate);

}  // namespace integers

// Each converts the bits of one element to those of another type.
MaybeInteger IntegerToFloat(const llvm::APInt& bits, bool is_signed, Type to);
// Rounds towards zero, and declines if the result does not fit.
MaybeInteger FloatToInteger(const llvm::APFloat& value, bool is_signed, Type to);

// IEEE arithmetic, which rounds to nearest even.
namespace floats {

using Binary = MaybeFloat(const llvm::APFloat&, const llvm::APFloat&);
Binary Add, Subtract, Multiply, Divide, Remainder, Maximum, Minimum;
MaybeFloat Negate(const llvm::APFloat& a);
MaybeFloat Absolute(const llvm::APFloat& a);

template <llvm::RoundingMode kMode>
MaybeFloat Round(const llvm::APFloat& a) {
  llvm::APFloat rounded = a;
  rounded.roundToIntegral(kMode);
  return rounded;
}

// Whether the format has zero, both signs and NaN, which arithmetic may lead to.
bool IsClosed(const llvm::fltSemantics& format);

}  // namespace floats
}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_COMMON_FOLD_ELEMENTS_H_
