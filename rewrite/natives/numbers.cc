// Arithmetic, comparisons and casts on integer and float attributes, and on splats of them.

#include <optional>

#include "ir/elements.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "rewrite/natives/built_in.h"

namespace graft::internal {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Int = const APInt&;
using Float = const APFloat&;
using MaybeInt = std::optional<APInt>;
using MaybeAttribute = std::optional<Attribute>;

constexpr auto kRounding = APFloat::rmNearestTiesToEven;
// Wider multiplications and divisions take quadratic time that no rule could want.
constexpr uint32_t kMaxArithmeticWidth = 1 << 16;

// The attribute if it is a `T`, or the element of a splat of them. Otherwise null.
template <typename T>
[[gnu::always_inline]] inline T ScalarOf(Attribute attribute) {
  const auto dense = attribute.As<DenseElementsAttr>();
  const T scalar = (dense && dense.is_splat() ? dense.Element(0) : attribute).template As<T>();
  if (!scalar) return T();
  const auto integer = scalar.type().template As<IntegerType>();
  return !integer || integer.width() - 1 < kMaxArithmeticWidth ? scalar : T();
}

// `scalar` as a value of `type`, which is its own or one shaped over that.
MaybeAttribute Spread(Attribute scalar, Type type) {
  const auto shaped = type.As<ShapedType>();
  if (!shaped) return scalar;
  return shaped.HasStaticShape() ? MaybeAttribute(DenseElementsAttr::GetSplat(shaped, scalar))
                                 : std::nullopt;
}

MaybeAttribute Make(Type type, Int value) {
  return Spread(IntegerAttr::Get(type.ElementTypeOrSelf(), value), type);
}
MaybeAttribute Make(Type type, Float value) {
  return Spread(FloatAttr::Get(type.ElementTypeOrSelf().As<FloatType>(), value), type);
}
template <typename Number>
MaybeAttribute Make(Type type, const std::optional<Number>& value) {
  return value ? Make(type, *value) : std::nullopt;
}

template <typename Function>
struct Row {
  std::string_view name;
  std::string_view summary;
  Function* function;
};

// `T` is the class of the operands. A function that returns bool is a test; the others give a
// result of their operands' type.
template <typename T, typename Result, typename Number>
void AddUnary(Natives& natives, std::initializer_list<Row<Result(Number)>> rows) {
  for (const auto& row : rows) {
    const auto native = [function = row.function](TypedAttr a) {
      const T x = ScalarOf<T>(a);
      if constexpr (std::same_as<Result, bool>) {
        return x && function(x.value());
      } else {
        return x ? Make(a.type(), function(x.value())) : std::nullopt;
      }
    };
    natives.AddConstraint(row.name, native, BuiltIn(std::string(row.summary)));
  }
}

template <typename T, typename Result, typename Number>
void AddBinary(Natives& natives, std::initializer_list<Row<Result(Number, Number)>> rows) {
  for (const auto& row : rows) {
    const auto native = [function = row.function](TypedAttr a, TypedAttr b) {
      const T x = ScalarOf<T>(a), y = ScalarOf<T>(b);
      const bool applies = x && y && a.type() == b.type();
      if constexpr (std::same_as<Result, bool>) {
        return applies && function(x.value(), y.value());
      } else {
        return applies ? Make(a.type(), function(x.value(), y.value())) : std::nullopt;
      }
    };
    natives.AddConstraint(row.name, native, BuiltIn(std::string(row.summary)));
  }
}

// Each converts a scalar to a scalar type, or declines.
template <typename T, typename Function>
void AddCasts(Natives& natives, std::initializer_list<Row<Function>> rows) {
  for (const auto& row : rows) {
    const auto native = [function = row.function](TypedAttr a, Type type) {
      const T x = ScalarOf<T>(a);
      const Type element = type.ElementTypeOrSelf();
      const bool applies = x && element.BitWidth() - 1 < kMaxArithmeticWidth;
      const MaybeAttribute scalar = applies ? function(x.value(), element) : std::nullopt;
      return scalar ? Spread(*scalar, type) : std::nullopt;
    };
    natives.AddConstraint(row.name, native, BuiltIn(std::string(row.summary)));
  }
}

bool DividesSigned(Int a, Int b) { return !b.isZero() && !(a.isMinSignedValue() && b.isAllOnes()); }
bool Shifts(Int a, Int b) { return b.ult(a.getBitWidth()); }

// The formats without infinities, zero or a sign cannot hold every result.
bool IsClosed(const llvm::fltSemantics& semantics) {
  return APFloat::semanticsHasNaN(semantics) && APFloat::semanticsHasZero(semantics) &&
         APFloat::semanticsHasSignedRepr(semantics);
}

std::optional<APFloat> IfClosed(Float a, Float b, APFloat (*operation)(Float, Float)) {
  return IsClosed(a.getSemantics()) ? std::optional(operation(a, b)) : std::nullopt;
}

template <bool kIsSigned>
MaybeAttribute ToInt(Int a, Type type) {
  if (type.Is<FloatType>()) return std::nullopt;
  return Make(type, kIsSigned ? a.sextOrTrunc(type.BitWidth()) : a.zextOrTrunc(type.BitWidth()));
}

template <bool kIsSigned>
MaybeAttribute ToFloat(Int a, Type type) {
  const auto real = type.As<FloatType>();
  if (!real || !IsClosed(real.semantics())) return std::nullopt;
  APFloat result(real.semantics());
  result.convertFromAPInt(a, kIsSigned, kRounding);
  return Make(type, result);
}

template <bool kIsSigned>
MaybeAttribute ToInt(Float a, Type type) {
  if (type.Is<FloatType>()) return std::nullopt;
  llvm::APSInt result(type.BitWidth(), !kIsSigned);
  bool is_exact;
  if (a.convertToInteger(result, APFloat::rmTowardZero, &is_exact) == APFloat::opInvalidOp)
    return std::nullopt;
  return Make(type, static_cast<Int>(result));
}

void AddIntegerNatives(Natives& natives) {
  AddBinary<IntegerAttr, MaybeInt, Int>(
      natives,
      {
          {"int.add", "a + b, wrapping", [](Int a, Int b) -> MaybeInt { return a + b; }},
          {"int.sub", "a - b, wrapping", [](Int a, Int b) -> MaybeInt { return a - b; }},
          {"int.mul", "a * b, wrapping", [](Int a, Int b) -> MaybeInt { return a * b; }},
          {"int.and", "Bitwise and", [](Int a, Int b) -> MaybeInt { return a & b; }},
          {"int.or", "Bitwise or", [](Int a, Int b) -> MaybeInt { return a | b; }},
          {"int.xor", "Bitwise exclusive or", [](Int a, Int b) -> MaybeInt { return a ^ b; }},
          {"int.sdiv", "Signed a / b, towards zero; fails if b is 0 or it overflows",
           [](Int a, Int b) { return DividesSigned(a, b) ? MaybeInt(a.sdiv(b)) : std::nullopt; }},
          {"int.udiv", "Unsigned a / b; fails if b is 0",
           [](Int a, Int b) { return b.isZero() ? std::nullopt : MaybeInt(a.udiv(b)); }},
          {"int.srem", "Signed remainder, with the sign of a; fails if b is 0",
           [](Int a, Int b) { return b.isZero() ? std::nullopt : MaybeInt(a.srem(b)); }},
          {"int.urem", "Unsigned remainder; fails if b is 0",
           [](Int a, Int b) { return b.isZero() ? std::nullopt : MaybeInt(a.urem(b)); }},
          {"int.shl", "a << b; fails unless b is below the width",
           [](Int a, Int b) { return Shifts(a, b) ? MaybeInt(a.shl(b)) : std::nullopt; }},
          {"int.ashr", "a >> b, keeping the sign; fails unless b is below the width",
           [](Int a, Int b) { return Shifts(a, b) ? MaybeInt(a.ashr(b)) : std::nullopt; }},
          {"int.lshr", "a >> b, shifting in zeros; fails unless b is below the width",
           [](Int a, Int b) { return Shifts(a, b) ? MaybeInt(a.lshr(b)) : std::nullopt; }},
          {"int.smin", "The signed minimum",
           [](Int a, Int b) -> MaybeInt { return a.slt(b) ? a : b; }},
          {"int.smax", "The signed maximum",
           [](Int a, Int b) -> MaybeInt { return a.sgt(b) ? a : b; }},
          {"int.umin", "The unsigned minimum",
           [](Int a, Int b) -> MaybeInt { return a.ult(b) ? a : b; }},
          {"int.umax", "The unsigned maximum",
           [](Int a, Int b) -> MaybeInt { return a.ugt(b) ? a : b; }},
      });
  AddUnary<IntegerAttr, MaybeInt, Int>(
      natives,
      {
          {"int.neg", "-a, wrapping", [](Int a) -> MaybeInt { return -a; }},
          {"int.not", "Bitwise not", [](Int a) -> MaybeInt { return ~a; }},
          {"int.abs", "The absolute value, wrapping", [](Int a) -> MaybeInt { return a.abs(); }},
          {"int.log2", "The unsigned base-2 logarithm, rounded down; fails for 0",
           [](Int a) {
             return a.isZero() ? std::nullopt : MaybeInt(APInt(a.getBitWidth(), a.logBase2()));
           }},
      });
  AddBinary<IntegerAttr, bool, Int>(
      natives, {
                   {"int.eq", "a == b", [](Int a, Int b) { return a == b; }},
                   {"int.ne", "a != b", [](Int a, Int b) { return a != b; }},
                   {"int.slt", "Signed a < b", [](Int a, Int b) { return a.slt(b); }},
                   {"int.sle", "Signed a <= b", [](Int a, Int b) { return a.sle(b); }},
                   {"int.sgt", "Signed a > b", [](Int a, Int b) { return a.sgt(b); }},
                   {"int.sge", "Signed a >= b", [](Int a, Int b) { return a.sge(b); }},
                   {"int.ult", "Unsigned a < b", [](Int a, Int b) { return a.ult(b); }},
                   {"int.ule", "Unsigned a <= b", [](Int a, Int b) { return a.ule(b); }},
                   {"int.ugt", "Unsigned a > b", [](Int a, Int b) { return a.ugt(b); }},
                   {"int.uge", "Unsigned a >= b", [](Int a, Int b) { return a.uge(b); }},
               });
  AddUnary<IntegerAttr, bool, Int>(
      natives,
      {
          {"int.is_zero", "a is 0, of any integer type", [](Int a) { return a.isZero(); }},
          {"int.is_one", "a is 1", [](Int a) { return a.isOne(); }},
          {"int.is_all_ones", "a is -1", [](Int a) { return a.isAllOnes(); }},
          {"int.is_negative", "The sign bit of a is set", [](Int a) { return a.isNegative(); }},
          {"int.is_pow2", "a, unsigned, is a power of two", [](Int a) { return a.isPowerOf2(); }},
      });
  AddCasts<IntegerAttr, MaybeAttribute(Int, Type)>(
      natives,
      {
          {"int.cast",
           "a as the integer type b, sign-extended or truncated; a splat if b is shaped",
           ToInt<true>},
          {"int.ucast", "As int.cast, but zero-extended", ToInt<false>},
          {"int.to_float", "Signed a as the float type b, rounded to nearest", ToFloat<true>},
          {"int.uto_float", "Unsigned a as the float type b, rounded to nearest", ToFloat<false>},
      });
}

void AddFloatNatives(Natives& natives) {
  using MaybeFloat = std::optional<APFloat>;
  AddBinary<FloatAttr, MaybeFloat, Float>(
      natives,
      {
          {"float.add", "a + b",
           [](Float a, Float b) { return IfClosed(a, b, [](Float x, Float y) { return x + y; }); }},
          {"float.sub", "a - b",
           [](Float a, Float b) { return IfClosed(a, b, [](Float x, Float y) { return x - y; }); }},
          {"float.mul", "a * b",
           [](Float a, Float b) { return IfClosed(a, b, [](Float x, Float y) { return x * y; }); }},
          {"float.div", "a / b; fails if b is 0",
           [](Float a, Float b) {
             return b.isZero() ? std::nullopt
                               : IfClosed(a, b, [](Float x, Float y) { return x / y; });
           }},
          {"float.rem", "The remainder, with the sign of a; fails if b is 0",
           [](Float a, Float b) -> MaybeFloat {
             if (b.isZero() || !IsClosed(a.getSemantics())) return std::nullopt;
             APFloat remainder = a;
             remainder.mod(b);
             return remainder;
           }},
          {"float.min", "The minimum; NaN if either is",
           [](Float a, Float b) -> MaybeFloat { return minimum(a, b); }},
          {"float.max", "The maximum; NaN if either is",
           [](Float a, Float b) -> MaybeFloat { return maximum(a, b); }},
      });
  AddUnary<FloatAttr, MaybeFloat, Float>(
      natives,
      {
          {"float.neg", "-a",
           [](Float a) {
             return APFloat::semanticsHasSignedRepr(a.getSemantics()) ? MaybeFloat(-a)
                                                                      : std::nullopt;
           }},
          {"float.abs", "The absolute value", [](Float a) -> MaybeFloat { return abs(a); }},
          {"float.exact_inverse", "1 / a; fails unless that is exact",
           [](Float a) {
             APFloat inverse(a.getSemantics(), APFloat::uninitialized);
             return IsClosed(a.getSemantics()) && a.getExactInverse(&inverse) ? MaybeFloat(inverse)
                                                                              : std::nullopt;
           }},
      });
  AddBinary<FloatAttr, bool, Float>(
      natives, {
                   {"float.eq", "a == b; never for NaN", [](Float a, Float b) { return a == b; }},
                   {"float.ne", "a != b; always for NaN", [](Float a, Float b) { return a != b; }},
                   {"float.lt", "a < b", [](Float a, Float b) { return a < b; }},
                   {"float.le", "a <= b", [](Float a, Float b) { return a <= b; }},
                   {"float.gt", "a > b", [](Float a, Float b) { return a > b; }},
                   {"float.ge", "a >= b", [](Float a, Float b) { return a >= b; }},
               });
  AddUnary<FloatAttr, bool, Float>(
      natives,
      {
          {"float.is_zero", "a is 0 of either sign, of any float type",
           [](Float a) { return a.isZero(); }},
          {"float.is_one", "a is 1", [](Float a) { return a.isExactlyValue(1.0); }},
          {"float.is_negative", "The sign bit of a is set", [](Float a) { return a.isNegative(); }},
          {"float.is_nan", "a is NaN", [](Float a) { return a.isNaN(); }},
          {"float.is_finite", "a is neither NaN nor infinite",
           [](Float a) { return a.isFinite(); }},
      });
  AddCasts<FloatAttr, MaybeAttribute(Float, Type)>(
      natives,
      {
          {"float.cast", "a as the float type b, rounded to nearest; a splat if b is shaped",
           [](Float a, Type type) {
             const auto real = type.As<FloatType>();
             return real && IsClosed(real.semantics()) ? Make(type, a) : std::nullopt;
           }},
          {"float.to_int", "a as the signed integer type b, towards zero; fails if out of range",
           ToInt<true>},
          {"float.to_uint", "As float.to_int, but unsigned", ToInt<false>},
      });
}

}  // namespace

void AddNumberNatives(Natives& natives) {
  AddIntegerNatives(natives);
  AddFloatNatives(natives);
}

}  // namespace graft::internal
