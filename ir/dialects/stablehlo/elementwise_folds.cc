// Backends differ on subnormal numbers, on the bits of a NaN and on what the specification leaves
// to them, such as division by zero. Nothing is folded where one of those goes in or comes out.

#include "ir/dialects/common/fold_elements.h"
#include "ir/dialects/common/fold_shapes.h"
#include "ir/dialects/stablehlo/folds.h"
#include "llvm/ADT/StringSwitch.h"

namespace graft::internal::hlo {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Elements = llvm::ArrayRef<APInt>;

enum class Family : uint8_t { kBool, kSigned, kUnsigned, kFloat, kOther };

Family FamilyOf(Type type) {
  const Type element = type.ElementTypeOrSelf();
  if (element.Is<FloatType>()) return element.BitWidth() >= 16 ? Family::kFloat : Family::kOther;
  if (!element.Is<IntegerType>()) return Family::kOther;
  if (element.BitWidth() == 1) return Family::kBool;
  return element.As<IntegerType>().signedness() == Signedness::kUnsigned ? Family::kUnsigned
                                                                         : Family::kSigned;
}

bool IsPortable(const APInt& bits, Type type) {
  if (FamilyOf(type) != Family::kFloat) return FamilyOf(type) != Family::kOther;
  const APFloat value(SemanticsOf(type), bits);
  return !value.isNaN() && !value.isDenormal();
}

bool GiveEvaluated(Folding& folding, ElementFunction function) {
  const ValueRange operands = folding.op().operands();
  for (const Value operand : operands) {
    const auto data = ConstantOf(operand).As<DenseElementsAttr>();
    if (!data || (!data.is_splat() && data.type().NumElements() > kMaxFoldedElements)) return false;
  }
  return folding.Give(Evaluate(folding, folding.type(), [&](Elements x) -> MaybeInteger {
    for (const auto [bits, operand] : llvm::zip(x, operands)) {
      if (!IsPortable(bits, operand.type())) return std::nullopt;
    }
    const MaybeInteger result = function(x);
    return result && IsPortable(*result, folding.type()) ? result : std::nullopt;
  }));
}

MaybeInteger NoInteger(const APInt& /*a*/, const APInt& /*b*/) { return std::nullopt; }
MaybeFloat NoFloat(const APFloat& /*a*/, const APFloat& /*b*/) { return std::nullopt; }

// With a function for each family of elements.
template <integers::Binary kBool, integers::Binary kSigned, integers::Binary kUnsigned = kSigned,
          floats::Binary kFloat = NoFloat>
bool Binary(Folding& folding) {
  return GiveEvaluated(folding, [&](Elements x) -> MaybeInteger {
    const Family family = FamilyOf(folding.type());
    if (family != Family::kFloat) {
      return (family == Family::kBool     ? kBool
              : family == Family::kSigned ? kSigned
                                          : kUnsigned)(x[0], x[1]);
    }
    const llvm::fltSemantics& format = SemanticsOf(folding.type());
    const MaybeFloat result = kFloat({format, x[0]}, {format, x[1]});
    return result ? MaybeInteger(result->bitcastToAPInt()) : std::nullopt;
  });
}

template <MaybeInteger kInteger(const APInt&), MaybeFloat kFloat(const APFloat&)>
bool Unary(Folding& folding) {
  return GiveEvaluated(folding, [&](Elements x) -> MaybeInteger {
    if (FamilyOf(folding.type()) != Family::kFloat) return kInteger(x[0]);
    const MaybeFloat result = kFloat({SemanticsOf(folding.type()), x[0]});
    return result ? MaybeInteger(result->bitcastToAPInt()) : std::nullopt;
  });
}

MaybeInteger Same(const APInt& a) { return a; }
MaybeInteger Negate(const APInt& a) { return -a; }
MaybeInteger Absolute(const APInt& a) { return a.abs(); }
MaybeInteger Invert(const APInt& a) { return ~a; }

// Not all backends tell the zeros apart here.
template <floats::Binary kChoose>
MaybeFloat UnlessZeros(const APFloat& a, const APFloat& b) {
  return a.isZero() && b.isZero() ? std::nullopt : kChoose(a, b);
}

// Some multiply by the reciprocal of a constant, which is the same only where that is exact.
MaybeFloat DivideExactly(const APFloat& a, const APFloat& b) {
  return b.getExactInverse(nullptr) ? floats::Divide(a, b) : std::nullopt;
}

bool FoldCompare(Folding& folding) {
  if (!folding.constant(0) || !folding.constant(1)) return false;
  const auto body = [&](std::string_view name) {
    const auto attribute = folding.op().GetAttribute(name).As<OpaqueAttr>();
    return llvm::StringRef(attribute ? attribute.body() : "").rtrim('>').rsplit(' ').second;
  };
  const Family family = FamilyOf(folding.operand(0).type());
  const llvm::StringRef kind = body("compare_type");
  const bool is_usual = kind.empty() || kind == "NOTYPE" ||
                        kind == (family == Family::kFloat    ? "FLOAT"
                                 : family == Family::kSigned ? "SIGNED"
                                                             : "UNSIGNED");
  // The orders that satisfy it, as bits numbered by APFloat::cmpResult.
  const int orders = llvm::StringSwitch<int>(body("comparison_direction"))
                         .Case("LT", 1)
                         .Case("EQ", 2)
                         .Case("LE", 3)
                         .Case("GT", 4)
                         .Case("NE", 5)
                         .Case("GE", 6)
                         .Default(0);
  return is_usual && orders && GiveEvaluated(folding, [&](Elements x) {
           int order = x[0] == x[1]                                                    ? 1
                       : (family == Family::kSigned ? x[0].slt(x[1]) : x[0].ult(x[1])) ? 0
                                                                                       : 2;
           if (family == Family::kFloat) {
             const llvm::fltSemantics& format = SemanticsOf(folding.operand(0).type());
             order = APFloat(format, x[0]).compare({format, x[1]});
           }
           return APInt(1, orders >> order & 1);
         });
}

// Only conversions that keep the number are folded, since the others are left to the backend.
MaybeInteger Convert(const APInt& bits, Type from, Type to) {
  const Family source = FamilyOf(from), target = FamilyOf(to);
  if (target == Family::kOther) return std::nullopt;
  const uint32_t width = to.ElementTypeOrSelf().BitWidth();
  bool is_inexact = false;
  if (source == Family::kFloat) {
    APFloat value(SemanticsOf(from), bits);
    if (target == Family::kBool) return APInt(1, !value.isZero());
    if (target != Family::kFloat) return FloatToInteger(value, target == Family::kSigned, to);
    value.convert(SemanticsOf(to), APFloat::rmNearestTiesToEven, &is_inexact);
    return is_inexact ? std::nullopt : MaybeInteger(value.bitcastToAPInt());
  }
  if (target == Family::kBool) return APInt(1, !bits.isZero());
  const uint32_t room = std::max(width, bits.getBitWidth()) + 1;
  const APInt number = source == Family::kSigned ? bits.sext(room) : bits.zext(room);
  if (target == Family::kFloat) {
    APFloat value(SemanticsOf(to));
    is_inexact =
        value.convertFromAPInt(number, true, APFloat::rmNearestTiesToEven) != APFloat::opOK;
    return is_inexact ? std::nullopt : MaybeInteger(value.bitcastToAPInt());
  }
  const bool fits = target == Family::kSigned ? number.isSignedIntN(width) : number.isIntN(width);
  return fits ? MaybeInteger(number.trunc(width)) : std::nullopt;
}

bool FoldConvert(Folding& folding) {
  return GiveEvaluated(folding, [&](Elements x) {
    return Convert(x[0], folding.operand(0).type(), folding.type());
  });
}

bool FoldSelect(Folding& folding) {
  return GiveEvaluated(folding, [](Elements x) { return x[x[0].isOne() ? 1 : 2]; });
}

// Quantised arithmetic rounds and saturates, so not even identities hold for it.
void SkipQuantized(OpDefinition& op) {
  if (!op.fold) return;
  op.fold = [fold = std::move(op.fold)](Folding& folding) {
    return !folding.type().ElementTypeOrSelf().Is<OpaqueType>() && fold(folding);
  };
}

}  // namespace

void DefineElementwiseFolds(OpTable& table) {
  using namespace integers;  // NOLINT(google-build-using-namespace)
  const auto binary = [&](std::string_view name) -> OpEntry& { return table.Amend(name, "11"); };
  binary("add").Fold("x, 0 -> x; x, -0. -> x").Fold(Binary<Or, Add, Add, floats::Add>);
  binary("subtract")
      .Fold("x, 0 -> x; x, +0. -> x; x, x -> 0")
      .Fold(Binary<NoInteger, Subtract, Subtract, floats::Subtract>);
  binary("multiply")
      .Fold("x, 1 -> x; x, 1. -> x; _, k=0 -> k")
      .Fold(Binary<And, Multiply, Multiply, floats::Multiply>);
  binary("divide")
      .Fold("x, 1 -> x; x, 1. -> x")
      .Fold(Binary<NoInteger, DivideSigned, DivideUnsigned, DivideExactly>);
  binary("remainder").Fold(Binary<NoInteger, RemainderSigned, RemainderUnsigned>);
  binary("maximum")
      .Fold("x, x -> x; x, -inf -> x")
      .Fold(Binary<Or, MaxSigned, MaxUnsigned, UnlessZeros<floats::Maximum>>);
  binary("minimum")
      .Fold("x, x -> x; x, +inf -> x")
      .Fold(Binary<And, MinSigned, MinUnsigned, UnlessZeros<floats::Minimum>>);
  binary("and").Fold("x, x -> x; x, -1 -> x; _, k=0 -> k").Fold(Binary<And, And>);
  binary("or").Fold("x, x -> x; x, 0 -> x; _, k=-1 -> k").Fold(Binary<Or, Or>);
  binary("xor").Fold("x, x -> 0; x, 0 -> x").Fold(Binary<Xor, Xor>);
  binary("shift_left").Fold("x, 0 -> x").Fold(Binary<NoInteger, ShiftLeft>);
  binary("shift_right_arithmetic").Fold("x, 0 -> x").Fold(Binary<NoInteger, ShiftRightSigned>);
  binary("shift_right_logical").Fold("x, 0 -> x").Fold(Binary<NoInteger, ShiftRightUnsigned>);
  binary("compare").Fold(FoldCompare);

  const auto unary = [&](std::string_view name) -> OpEntry& { return table.Amend(name, "1"); };
  unary("negate").Fold("negate(x) -> x").Fold(Unary<Negate, floats::Negate>);
  unary("not").Fold("not(x) -> x").Fold(Unary<Invert, floats::Negate>);
  unary("abs").Fold("a=abs(_) -> a").Fold(Unary<Absolute, floats::Absolute>);
  unary("ceil").Fold(Unary<Same, floats::Round<APFloat::rmTowardPositive>>);
  unary("floor").Fold(Unary<Same, floats::Round<APFloat::rmTowardNegative>>);
  unary("real").Fold("complex(x, _) -> x");
  unary("imag").Fold("complex(_, x) -> x");
  unary("convert").Fold(FoldSameType).Fold(FoldConvert);
  table.Amend("select", "111").Fold("_, x, x -> x; 1, x, _ -> x; 0, _, x -> x").Fold(FoldSelect);
  table.Amend("maximum minimum negate abs").Edit(SkipQuantized);
}

}  // namespace graft::internal::hlo
