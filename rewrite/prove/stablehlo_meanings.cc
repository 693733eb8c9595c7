// The exact elementwise ops of StableHLO. Where its specification leaves a result to the
// implementation, it is XLA's. Those that another dialect has too are listed with that.

#include "rewrite/prove/meaning.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using enum Sign;
using enum Meaning::Kind;

bool IsBool(Type type) { return type.ElementTypeOrSelf().IsSignlessInteger(1); }

Sign SignOf(Type type) {
  const auto integer = type.ElementTypeOrSelf().As<IntegerType>();
  return IsBool(type) || (integer && integer.signedness() == Signedness::kUnsigned) ? kUnsigned
                                                                                    : kSigned;
}

template <Operator kOnFloats, Operator kOnIntegers, Operator kOnBools>
void Arithmetic(Step& s) {
  if (FormatOf(s.type())) return s.GiveFloat(Apply(kOnFloats, {s.Float(0), s.Float(1)}));
  s.Give(Apply(IsBool(s.type()) ? kOnBools : kOnIntegers, {s[0], s[1]}));
}

void Subtract(Step& s) {
  FormatOf(s.type()) ? s.GiveFloat(FloatSubtract(s.Float(0), s.Float(1))) : s.Give(s[0] - s[1]);
}

void Divide(Step& s) {
  if (FormatOf(s.type())) return s.GiveFloat(Apply(kFloatDivide, {s.Float(0), s.Float(1)}));
  s.Give(If(Is(s[1], 0), Like(s[0], -1), Quotient(s[0], s[1], SignOf(s.type()))));
}

void TakeRemainder(Step& s) {
  if (FormatOf(s.type())) return s.GiveFloat(Apply(kFloatRemainder, {s.Float(0), s.Float(1)}));
  s.Give(Remainder(s[0], s[1], SignOf(s.type())));
}

template <Term kOnFloats(Term, Term), Term kOnIntegers(Term, Term, Sign)>
void Extreme(Step& s) {
  if (FormatOf(s.type())) return s.GiveFloat(kOnFloats(s.Float(0), s.Float(1)));
  s.Give(kOnIntegers(s[0], s[1], SignOf(s.type())));
}

void Clamp(Step& s) {
  if (FormatOf(s.type())) return s.GiveFloat(Minimum(Maximum(s.Float(1), s.Float(0)), s.Float(2)));
  s.Give(Min(Max(s[1], s[0], SignOf(s.type())), s[2], SignOf(s.type())));
}

void Negate(Step& s) {
  s.Give(FormatOf(s.type()) ? ToBits(FloatNegate(s.Float(0)), s[0] ^ Least(s[0], kSigned)) : -s[0]);
}

void TakeAbs(Step& s) {
  s.Give(FormatOf(s.type()) ? ToBits(FloatAbs(s.Float(0)), s[0] & Greatest(s[0], kSigned))
                            : Abs(s[0]));
}

void TakeSign(Step& s) {
  if (!FormatOf(s.type()))
    return s.Give(If(SignBit(s[0]), Like(s[0], -1), If(Is(s[0], 0), s[0], Like(s[0], 1))));
  const Term a = s.Float(0), zero = FloatLike(a, 0);
  s.GiveFloat(If(FloatLess(a, zero), FloatLike(a, -1), If(FloatLess(zero, a), FloatLike(a, 1), a)));
}

template <Rounding kRounding>
void RoundTo(Step& s) {
  s.GiveFloat(Round(s.Float(0), kRounding));
}

void CompareElements(Step& s) {
  const Type type = s.op().operand(0).type();
  const auto is_as = [&](std::string_view name) { return s.Has("compare_type", name); };
  Term is_valid = ~s.Has("compare_type") | is_as("NOTYPE");
  Term less = Less(s[0], s[1], SignOf(type)), greater = Less(s[1], s[0], SignOf(type)),
       equal = Equal(s[0], s[1]);
  if (FormatOf(type)) {
    const Term is_total = is_as("TOTALORDER");
    const auto rank = [&](size_t i) {
      return If(SignBit(s[i]), s[i] ^ Greatest(s[i], kSigned), s[i]);
    };
    less = If(is_total, Less(rank(0), rank(1), kSigned), FloatLess(s.Float(0), s.Float(1)));
    greater = If(is_total, Less(rank(1), rank(0), kSigned), FloatLess(s.Float(1), s.Float(0)));
    equal = If(is_total, equal, FloatEqual(s.Float(0), s.Float(1)));
    is_valid |= is_total | is_as("FLOAT");
  } else {
    is_valid |= is_as(SignOf(type) == kSigned ? "SIGNED" : "UNSIGNED");
  }
  s.MeaninglessIf(~is_valid);
  const std::pair<std::string_view, Term> answers[] = {
      {"NE", ~equal}, {"LT", less}, {"LE", less | equal}, {"GT", greater}, {"GE", greater | equal}};
  Term result = equal;
  for (const auto& [direction, answer] : answers)
    result = If(s.Has("comparison_direction", direction), answer, result);
  s.Give(result);
}

void ConvertElement(Step& s) {
  const Type from = s.op().operand(0).type(), to = s.type();
  if (IsBool(to)) return s.Give(FormatOf(from) ? ~IsFloatZero(s.Float(0)) : ~Is(s[0], 0));
  if (const Format format = FormatOf(to)) {
    return s.GiveFloat(FormatOf(from) ? Convert(s.Float(0), format)
                                      : ToFloat(s[0], format, SignOf(from)));
  }
  if (!FormatOf(from)) return s.Give(Resize(s[0], s.width(), SignOf(from)));
  const Term a = s.Float(0), integer = ToInteger(a, s.width());
  const Term limit =
      If(FloatLess(a, FloatLike(a, 0)), Least(integer, SignOf(to)), Greatest(integer, SignOf(to)));
  s.Give(If(FitsInteger(a, s.width(), SignOf(to)), integer, If(IsNan(a), Like(integer, 0), limit)));
}

constexpr Meaning kMeanings[] = {
    {"stablehlo.add", 2, kUniform, Arithmetic<kFloatAdd, kAdd, kOr>},
    {"stablehlo.multiply", 2, kUniform, Arithmetic<kFloatMultiply, kMultiply, kAnd>},
    {"stablehlo.subtract", 2, kUniform, Subtract},
    {"stablehlo.divide", 2, kUniform, Divide},
    {"stablehlo.remainder", 2, kUniform, TakeRemainder},
    {"stablehlo.minimum", 2, kUniform, Extreme<Minimum, Min>},
    {"stablehlo.maximum", 2, kUniform, Extreme<Maximum, Max>},
    {"stablehlo.clamp", 3, kUniform, Clamp},
    {"stablehlo.negate", 1, kUniform, Negate},
    {"stablehlo.abs", 1, kUniform, TakeAbs},
    {"stablehlo.sign", 1, kUniform, TakeSign},
    {"stablehlo.not", 1, kUniform, [](Step& s) { s.Give(~s[0]); }},
    {"stablehlo.sqrt", 1, kUniform, [](Step& s) { s.GiveFloat(Apply(kSquareRoot, {s.Float(0)})); }},
    {"stablehlo.ceil", 1, kUniform, RoundTo<Rounding::TowardPositive>},
    {"stablehlo.floor", 1, kUniform, RoundTo<Rounding::TowardNegative>},
    {"stablehlo.round_nearest_afz", 1, kUniform, RoundTo<Rounding::NearestTiesToAway>},
    {"stablehlo.round_nearest_even", 1, kUniform, RoundTo<Rounding::NearestTiesToEven>},
    {"stablehlo.compare", 2, kPlain, CompareElements},
    {"stablehlo.convert", 1, kPlain, ConvertElement},
};

}  // namespace

llvm::ArrayRef<Meaning> StablehloMeanings() { return kMeanings; }

}  // namespace graft::internal::prove
