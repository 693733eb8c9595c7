#include "rewrite/prove/number_natives.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using enum Sign;
using llvm::APFloat;

struct Partial {
  Partial(Term value) : value(value), exists(value->formula->Truth(true)) {}
  Partial(Term value, Term exists) : value(value), exists(exists) {}

  Term value;
  Term exists;
};

// The arguments are integers or floats, as the name says. A unary one is given its own twice.
struct Function {
  std::string_view name;
  Partial (*compute)(Term a, Term b);
};
struct Test {
  std::string_view name;
  Term (*holds)(Term a, Term b);
};

// As a list, which the search can take case by case.
Term IsPowerOfTwo(Term a, Term /*b*/) {
  Term any = a->formula->Truth(false);
  for (uint32_t i = 0; i < a->width; ++i) any |= Equal(a, Like(a, 1) << Like(a, i));
  return any;
}

constexpr Function kFunctions[] = {
    {"int.add", [](Term a, Term b) -> Partial { return a + b; }},
    {"int.sub", [](Term a, Term b) -> Partial { return a - b; }},
    {"int.mul", [](Term a, Term b) -> Partial { return a * b; }},
    {"int.and", [](Term a, Term b) -> Partial { return a & b; }},
    {"int.or", [](Term a, Term b) -> Partial { return a | b; }},
    {"int.xor", [](Term a, Term b) -> Partial { return a ^ b; }},
    {"int.sdiv",
     [](Term a, Term b) {
       return Partial(Quotient(a, b, kSigned), ~Is(b, 0) & ~QuotientOverflows(a, b));
     }},
    {"int.udiv", [](Term a, Term b) { return Partial(Quotient(a, b, kUnsigned), ~Is(b, 0)); }},
    {"int.srem", [](Term a, Term b) { return Partial(Remainder(a, b, kSigned), ~Is(b, 0)); }},
    {"int.urem", [](Term a, Term b) { return Partial(Remainder(a, b, kUnsigned), ~Is(b, 0)); }},
    {"int.shl", [](Term a, Term b) { return Partial(a << b, CanShiftBy(b)); }},
    {"int.ashr", [](Term a, Term b) { return Partial(ShiftRight(a, b, kSigned), CanShiftBy(b)); }},
    {"int.lshr",
     [](Term a, Term b) { return Partial(ShiftRight(a, b, kUnsigned), CanShiftBy(b)); }},
    {"int.smin", [](Term a, Term b) -> Partial { return Min(a, b, kSigned); }},
    {"int.smax", [](Term a, Term b) -> Partial { return Max(a, b, kSigned); }},
    {"int.umin", [](Term a, Term b) -> Partial { return Min(a, b, kUnsigned); }},
    {"int.umax", [](Term a, Term b) -> Partial { return Max(a, b, kUnsigned); }},
    {"int.neg", [](Term a, Term) -> Partial { return -a; }},
    {"int.not", [](Term a, Term) -> Partial { return ~a; }},
    {"int.abs", [](Term a, Term) -> Partial { return Abs(a); }},
    {"int.log2",
     [](Term a, Term) { return Partial(Like(a, a->width - 1) - CountLeadingZeros(a), ~Is(a, 0)); }},
    {"float.add", [](Term a, Term b) -> Partial { return Apply(kFloatAdd, {a, b}); }},
    {"float.sub", [](Term a, Term b) -> Partial { return FloatSubtract(a, b); }},
    {"float.mul", [](Term a, Term b) -> Partial { return Apply(kFloatMultiply, {a, b}); }},
    {"float.div",
     [](Term a, Term b) { return Partial(Apply(kFloatDivide, {a, b}), ~IsFloatZero(b)); }},
    {"float.rem",
     [](Term a, Term b) { return Partial(Apply(kFloatRemainder, {a, b}), ~IsFloatZero(b)); }},
    {"float.min", [](Term a, Term b) -> Partial { return Minimum(a, b); }},
    {"float.max", [](Term a, Term b) -> Partial { return Maximum(a, b); }},
    {"float.neg", [](Term a, Term) -> Partial { return FloatNegate(a); }},
    {"float.abs", [](Term a, Term) -> Partial { return FloatAbs(a); }},
    {"float.exact_inverse",
     [](Term a, Term) { return Partial(ExactInverse(a), HasExactInverse(a)); }},
};

constexpr Test kTests[] = {
    {"int.eq", Equal},
    {"int.ne", [](Term a, Term b) { return ~Equal(a, b); }},
    {"int.slt", [](Term a, Term b) { return Less(a, b, kSigned); }},
    {"int.sle", [](Term a, Term b) { return ~Less(b, a, kSigned); }},
    {"int.sgt", [](Term a, Term b) { return Less(b, a, kSigned); }},
    {"int.sge", [](Term a, Term b) { return ~Less(a, b, kSigned); }},
    {"int.ult", [](Term a, Term b) { return Less(a, b, kUnsigned); }},
    {"int.ule", [](Term a, Term b) { return ~Less(b, a, kUnsigned); }},
    {"int.ugt", [](Term a, Term b) { return Less(b, a, kUnsigned); }},
    {"int.uge", [](Term a, Term b) { return ~Less(a, b, kUnsigned); }},
    {"int.is_zero", [](Term a, Term) { return Is(a, 0); }},
    {"int.is_one", [](Term a, Term) { return Is(a, 1); }},
    {"int.is_all_ones", [](Term a, Term) { return Is(a, -1); }},
    {"int.is_negative", [](Term a, Term) { return SignBit(a); }},
    {"int.is_pow2", IsPowerOfTwo},
    {"float.eq", FloatEqual},
    {"float.ne", [](Term a, Term b) { return ~FloatEqual(a, b); }},
    {"float.lt", FloatLess},
    {"float.le", [](Term a, Term b) { return FloatLess(a, b) | FloatEqual(a, b); }},
    {"float.gt", [](Term a, Term b) { return FloatLess(b, a); }},
    {"float.ge", [](Term a, Term b) { return FloatLess(b, a) | FloatEqual(a, b); }},
    {"float.is_nan", [](Term a, Term) { return IsNan(a); }},
    {"float.is_finite", [](Term a, Term) { return IsFinite(a); }},
};

// These are given the bits, so that the search sees the few values that pass.
Term TestFloatBits(std::string_view native, Term bits, Format format) {
  if (native == "float.is_negative") return SignBit(bits);
  if (native == "float.is_zero") return Is(bits, 0) | Equal(bits, Least(bits, kSigned));
  if (native == "float.is_one")
    return Equal(bits, bits->formula->Constant(APFloat(*format, 1).bitcastToAPInt()));
  return {};
}

// The native that an operator of PDLL picks for this type.
std::string Resolve(llvm::StringRef native, Type type) {
  if (!native.consume_front("num.")) return native.str();
  if (native == "shr" || !FormatOf(type)) {
    const auto integer = type.ElementTypeOrSelf().As<IntegerType>();
    const bool is_unsigned =
        integer && (integer.signedness() == Signedness::kUnsigned || integer.width() == 1);
    if (native == "shr") return is_unsigned ? "int.lshr" : "int.ashr";
    const bool has_sign = !llvm::is_contained({"add", "sub", "mul", "neg"}, native);
    return (!has_sign ? "int." : is_unsigned ? "int.u" : "int.s") + native.str();
  }
  return "float." + native.str();
}

// Empty unless the native is a cast. `a` is of the class that its name says.
std::optional<Partial> Cast(std::string_view native, Term a, Type type) {
  const Format format = FormatOf(type);
  const uint32_t width = type.ElementTypeOrSelf().BitWidth();
  const Sign sign = native.find('u') == native.npos ? kSigned : kUnsigned;
  const Partial never = {a, a->formula->Truth(false)};
  if (native == "int.cast" || native == "int.ucast") return format ? never : Resize(a, width, sign);
  if (native == "int.to_float" || native == "int.uto_float")
    return format ? ToFloat(a, format, sign) : never;
  if (native == "float.cast") return format ? Convert(a, format) : never;
  if (native != "float.to_int" && native != "float.to_uint") return std::nullopt;
  return format ? never : Partial(ToInteger(a, width), FitsInteger(a, width, sign));
}

bool HasStaticShape(Type type) {
  return !type.Is<ShapedType>() || type.As<ShapedType>().HasStaticShape();
}

}  // namespace

std::optional<NumberResult> CallOnNumbers(std::string_view native,
                                          llvm::ArrayRef<SymbolicAttribute> attributes, Type type) {
  if (attributes.empty() || attributes.size() + !!type > 2 || (type && !IsModelled(type)))
    return std::nullopt;
  const SymbolicAttribute &first = attributes.front(), &last = attributes.back();
  if (!first.type() || !last.type() || !first.value || !last.value) return std::nullopt;
  Formula& formula = *first.value->formula;
  const Term never = formula.Truth(false);
  const Term applies = first.is_present & last.is_present & ~first.is_varied & ~last.is_varied;
  const auto give = [&](const Partial& result, Type result_type) -> NumberResult {
    if (result.exists->is_zero() || !HasStaticShape(result_type)) return {never};
    const Format format = result.value->format;
    const Term bits =
        format ? ToBits(result.value, NanBits(formula.Variable(result.value->width), format))
               : result.value;
    return {applies & result.exists, SymbolicAttribute::Number(result_type, bits)};
  };
  const Type element = first.type().ElementTypeOrSelf();
  if (native == "attr.splat_value")
    return element == first.type() ? NumberResult{never} : give(first.value, element);
  if (native == "attr.splat" && type) {
    return type.Is<ShapedType>() && type.ElementTypeOrSelf() == first.type()
               ? give(first.value, type)
               : NumberResult{never};
  }
  if (native == "attr.constant" && type && !FormatOf(type) && first.sample.Is<IntegerAttr>()) {
    const Sign sign = Resolve("num.lt", element) == "int.ult" ? kUnsigned : kSigned;
    if (first.value->width > 64) return std::nullopt;
    return give(Resize(Resize(first.value, 64, sign), type.ElementTypeOrSelf().BitWidth(), kSigned),
                type);
  }

  const std::string name = Resolve(native, first.type());
  const Format format = FormatOf(first.type());
  const auto is_named = [&](const auto& row) { return row.name == name; };
  const auto* function = llvm::find_if(kFunctions, is_named);
  const auto* test = llvm::find_if(kTests, is_named);
  const bool is_listed = function != std::end(kFunctions) || test != std::end(kTests);
  if (first.type() != last.type() || name.starts_with("float.") != !!format) {
    return is_listed ? std::optional(NumberResult{never}) : std::nullopt;
  }
  const Term a = format ? FromBits(first.value, format) : first.value;
  const Term b = format ? FromBits(last.value, format) : last.value;
  if (type) {
    const std::optional<Partial> result = Cast(name, a, type);
    return result ? std::optional(give(*result, type)) : std::nullopt;
  }
  if (function != std::end(kFunctions)) return give(function->compute(a, b), first.type());
  const Term holds = is_listed ? test->holds(a, b) : TestFloatBits(name, first.value, format);
  return holds ? std::optional(NumberResult{applies & holds}) : std::nullopt;
}

}  // namespace graft::internal::prove
