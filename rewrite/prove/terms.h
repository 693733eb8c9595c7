// The vocabulary in which meanings are written.

#ifndef GRAFT_REWRITE_PROVE_TERMS_H_
#define GRAFT_REWRITE_PROVE_TERMS_H_

#include "rewrite/prove/formula.h"

namespace graft::internal::prove {

enum class Sign : bool { kUnsigned, kSigned };

// The result is of the sort of `inputs.back()`.
Term Apply(Operator op, std::initializer_list<Term> inputs);

inline Term operator~(Term a) { return Apply(Operator::kNot, {a}); }
inline Term operator&(Term a, Term b) { return Apply(Operator::kAnd, {a, b}); }
inline Term operator|(Term a, Term b) { return Apply(Operator::kOr, {a, b}); }
inline Term operator^(Term a, Term b) { return Apply(Operator::kXor, {a, b}); }
inline Term operator+(Term a, Term b) { return Apply(Operator::kAdd, {a, b}); }
inline Term operator-(Term a, Term b) { return Apply(Operator::kSubtract, {a, b}); }
inline Term operator*(Term a, Term b) { return Apply(Operator::kMultiply, {a, b}); }
inline Term operator<<(Term a, Term b) { return Apply(Operator::kShiftLeft, {a, b}); }
inline Term& operator&=(Term& a, Term b) { return a = a & b; }
inline Term& operator|=(Term& a, Term b) { return a = a | b; }
inline Term If(Term condition, Term a, Term b) { return Apply(Operator::kIf, {condition, a, b}); }
Term Equal(Term a, Term b);

// Integers.

// A constant as wide as `model`.
inline Term Like(Term model, int64_t value) { return model->formula->Integer(model->width, value); }
inline Term Is(Term a, int64_t value) { return Equal(a, Like(a, value)); }
inline Term operator-(Term a) { return Like(a, 0) - a; }
Term Least(Term model, Sign sign);
inline Term Greatest(Term model, Sign sign) { return ~Least(model, sign); }

Term Less(Term a, Term b, Sign sign);
inline Term Min(Term a, Term b, Sign sign) { return If(Less(b, a, sign), b, a); }
inline Term Max(Term a, Term b, Sign sign) { return If(Less(a, b, sign), b, a); }
// `predicate` counts through eq, ne, slt, sle, sgt, sge, ult, ule, ugt and uge.
Term Compare(Term predicate, Term a, Term b);

Term Extract(Term a, uint32_t lowest, uint32_t width);
Term Concat(Term high, Term low);
Term Resize(Term a, uint32_t width, Sign sign);
inline Term SignBit(Term a) { return Extract(a, a->width - 1, 1); }
inline Term Abs(Term a) { return If(SignBit(a), -a, a); }
// In groups of `group` bits.
Term Reverse(Term a, uint32_t group = 1);
Term CountOnes(Term a);
Term CountLeadingZeros(Term a);

Term Quotient(Term a, Term b, Sign sign);
Term Remainder(Term a, Term b, Sign sign);
inline Term QuotientOverflows(Term a, Term b) {
  return Equal(a, Least(a, Sign::kSigned)) & Is(b, -1);
}
Term ShiftRight(Term a, Term b, Sign sign);
// Whether the amount is below its own width.
inline Term CanShiftBy(Term amount) {
  return Less(amount, Like(amount, amount->width), Sign::kUnsigned);
}
// Of kAdd, kSubtract or kMultiply.
Term Overflows(Operator op, Term a, Term b, Sign sign);

// Floats.

Term FromBits(Term bits, Format format);
Term ToBits(Term number, Term bits_if_nan);
// The quiet NaN that has the other bits of `payload`.
Term NanBits(Term payload, Format format);
Term FloatLike(Term model, double value);

Term FloatLess(Term a, Term b);
Term FloatEqual(Term a, Term b);
Term IsNan(Term a);
Term IsInfinite(Term a);
inline Term IsFinite(Term a) { return ~IsNan(a) & ~IsInfinite(a); }
inline Term IsFloatZero(Term a) { return FloatEqual(a, FloatLike(a, 0)); }
inline Term FloatNegate(Term a) { return Apply(Operator::kFloatNegate, {a}); }
inline Term FloatAbs(Term a) { return Apply(Operator::kFloatAbs, {a}); }
inline Term FloatSubtract(Term a, Term b) {
  return Apply(Operator::kFloatAdd, {a, FloatNegate(b)});
}
// NaN if either is, and -0 is the lesser zero.
Term Minimum(Term a, Term b);
Term Maximum(Term a, Term b);
// Whether it and its inverse are normal powers of two. Only then does ExactInverse count.
Term HasExactInverse(Term a);
Term ExactInverse(Term a);

Term Round(Term a, Rounding rounding);
Term Convert(Term a, Format format, Rounding rounding = Rounding::NearestTiesToEven);
Term ToFloat(Term integer, Format format, Sign sign);
// Towards zero. The result counts only where FitsInteger holds.
Term ToInteger(Term a, uint32_t width);
Term FitsInteger(Term a, uint32_t width, Sign sign);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_TERMS_H_
