#include "rewrite/prove/terms.h"

#include <algorithm>
#include <cmath>

namespace graft::internal::prove {
namespace {

using enum Operator;
using enum Sign;
using llvm::APFloat;
using llvm::APInt;

Term Test(Operator op, std::initializer_list<Term> inputs) {
  return (*inputs.begin())->formula->Make({op, 1, nullptr, 0, inputs});
}

Term MakeFloat(Operator op, Term input, Format format, Rounding rounding = {}) {
  return input->formula->Make(
      {op, APFloat::getSizeInBits(*format), format, static_cast<uint32_t>(rounding), {input}});
}

// Holds each integer of that width as a signed one.
uint32_t SignedWidth(uint32_t width) { return std::max(width + 1, 8U); }

struct Fields {
  Term sign;
  Term exponent;
  Term fraction;
  Term twice_bias;
};

// Those of a NaN are those of some NaN.
Fields FieldsOf(Term a) {
  const uint32_t num_digits = APFloat::semanticsPrecision(*a->format) - 1;
  const Term bits = a->op == kFromBits
                        ? a->inputs[0]
                        : ToBits(a, NanBits(a->formula->Integer(a->width, 0), a->format));
  const Term exponent = Extract(bits, num_digits, a->width - 1 - num_digits);
  return {SignBit(bits), exponent, Extract(bits, 0, num_digits), Like(exponent, -2)};
}

// Whether `a` comes first, of two that are not NaN.
Term Precedes(Term a, Term b) {
  return FloatLess(a, b) | (Equal(a, FloatLike(a, -0.0)) & Equal(b, FloatLike(a, 0.0)));
}

}  // namespace

Term Apply(Operator op, std::initializer_list<Term> inputs) {
  const Term last = *std::prev(inputs.end());
  return last->formula->Make({op, last->width, last->format, 0, inputs});
}

Term Equal(Term a, Term b) { return Test(kEqual, {a, b}); }

Term Least(Term model, Sign sign) {
  return sign == kSigned ? model->formula->Constant(APInt::getSignedMinValue(model->width))
                         : Like(model, 0);
}

Term Less(Term a, Term b, Sign sign) {
  return Test(sign == kSigned ? kLessSigned : kLessUnsigned, {a, b});
}

Term Compare(Term predicate, Term a, Term b) {
  llvm::SmallVector<Term, 10> answers = {Equal(a, b), ~Equal(a, b)};
  for (const Sign sign : {kSigned, kUnsigned}) {
    answers.append({Less(a, b, sign), ~Less(b, a, sign), Less(b, a, sign), ~Less(a, b, sign)});
  }
  Term result = answers[0];
  for (int64_t i = 1; i < std::ssize(answers); ++i)
    result = If(Is(predicate, i), answers[i], result);
  return result;
}

Term Extract(Term a, uint32_t lowest, uint32_t width) {
  return a->formula->Make({kExtract, width, nullptr, lowest, {a}});
}

Term Concat(Term high, Term low) {
  return high->formula->Make({kConcat, high->width + low->width, nullptr, 0, {high, low}});
}

Term Resize(Term a, uint32_t width, Sign sign) {
  if (width <= a->width) return Extract(a, 0, width);
  return sign == kSigned ? a->formula->Make({kExtendSigned, width, nullptr, 0, {a}})
                         : Concat(a->formula->Integer(width - a->width, 0), a);
}

Term Reverse(Term a, uint32_t group) {
  Term result = Extract(a, 0, group);
  for (uint32_t i = group; i < a->width; i += group) result = Concat(result, Extract(a, i, group));
  return result;
}

Term CountOnes(Term a) {
  const uint32_t width = llvm::bit_width(a->width);
  Term count = a->formula->Integer(width, 0);
  for (uint32_t i = 0; i < a->width; ++i)
    count = count + Resize(Extract(a, i, 1), width, kUnsigned);
  return Resize(count, a->width, kUnsigned);
}

Term CountLeadingZeros(Term a) {
  Term count = Like(a, a->width);
  for (uint32_t i = 0; i < a->width; ++i)
    count = If(Extract(a, i, 1), Like(a, a->width - 1 - i), count);
  return count;
}

Term Quotient(Term a, Term b, Sign sign) {
  return Apply(sign == kSigned ? kDivideSigned : kDivideUnsigned, {a, b});
}

Term Remainder(Term a, Term b, Sign sign) {
  return Apply(sign == kSigned ? kRemainderSigned : kRemainderUnsigned, {a, b});
}

Term ShiftRight(Term a, Term b, Sign sign) {
  return Apply(sign == kSigned ? kShiftRightSigned : kShiftRightUnsigned, {a, b});
}

Term Overflows(Operator op, Term a, Term b, Sign sign) {
  const uint32_t width = op == kMultiply ? 2 * a->width : a->width + 1;
  const Term exact = Apply(op, {Resize(a, width, sign), Resize(b, width, sign)});
  return ~Equal(exact, Resize(Extract(exact, 0, a->width), width, sign));
}

Term FromBits(Term bits, Format format) { return MakeFloat(kFromBits, bits, format); }

Term ToBits(Term number, Term bits_if_nan) { return Apply(kToBits, {number, bits_if_nan}); }

Term NanBits(Term payload, Format format) {
  return payload | payload->formula->Constant(APFloat::getQNaN(*format).bitcastToAPInt());
}

Term FloatLike(Term model, double value) {
  return Convert(model->formula->Constant(APFloat(value)), model->format);
}

Term FloatLess(Term a, Term b) { return Test(kFloatLess, {a, b}); }
Term FloatEqual(Term a, Term b) { return Test(kFloatEqual, {a, b}); }
Term IsNan(Term a) { return Test(kIsNan, {a}); }
Term IsInfinite(Term a) { return Equal(FloatAbs(a), FloatLike(a, INFINITY)); }

Term Minimum(Term a, Term b) { return If(IsNan(b) | Precedes(b, a), b, a); }
Term Maximum(Term a, Term b) { return If(IsNan(b) | Precedes(a, b), b, a); }

Term HasExactInverse(Term a) {
  const auto [sign, exponent, fraction, twice_bias] = FieldsOf(a);
  return Is(fraction, 0) & ~Is(exponent, 0) & Less(exponent, twice_bias, kUnsigned);
}

Term ExactInverse(Term a) {
  const auto [sign, exponent, fraction, twice_bias] = FieldsOf(a);
  return FromBits(Concat(Concat(sign, twice_bias - exponent), Like(fraction, 0)), a->format);
}

Term Round(Term a, Rounding rounding) {
  // Z3 4.8 gives up on bf16. Both conversions are exact.
  const Format format = a->format == &APFloat::BFloat() ? &APFloat::IEEEsingle() : a->format;
  return Convert(MakeFloat(kRound, Convert(a, format), format, rounding), a->format);
}

Term Convert(Term a, Format format, Rounding rounding) {
  return a->format == format ? a : MakeFloat(kConvert, a, format, rounding);
}

Term ToFloat(Term integer, Format format, Sign sign) {
  return MakeFloat(kFromSigned, Resize(integer, SignedWidth(integer->width), sign), format);
}

Term ToInteger(Term a, uint32_t width) {
  return Extract(a->formula->Make({kToSigned, SignedWidth(width), nullptr, 0, {a}}), 0, width);
}

Term FitsInteger(Term a, uint32_t width, Sign sign) {
  const Term whole = Round(a, Rounding::TowardZero);
  // A power of two is exact, or else infinite.
  const Term limit = FloatLike(a, std::ldexp(1.0, static_cast<int>(width) - (sign == kSigned)));
  return IsFinite(a) & FloatLess(whole, limit) &
         ~FloatLess(whole, sign == kSigned ? FloatNegate(limit) : FloatLike(a, 0));
}

}  // namespace graft::internal::prove
