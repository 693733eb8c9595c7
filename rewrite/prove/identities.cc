#include "rewrite/prove/identities.h"

#include <cmath>

#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

using enum Operator;

// The input of a product that is not `factor`. Null if `product` is no product of that.
Term OtherFactor(Term product, Term factor) {
  if (product->op != kMultiply && product->op != kFloatMultiply) return {};
  return product->inputs[0] == factor   ? product->inputs[1]
         : product->inputs[1] == factor ? product->inputs[0]
                                        : Term();
}

Term RestateDivision(Term term, Sign sign, bool is_remainder) {
  const Term a = term->inputs[0], b = term->inputs[1];
  if (is_remainder && a->op == term->op && a->inputs[1] == b) return a;
  if (sign == Sign::kSigned && b->is_constant() && b->value.isPowerOf2() &&
      !b->value.isNegative()) {
    const Term shift = Like(b, b->value.logBase2());
    const Term quotient = ShiftRight(If(SignBit(a), a + (b - Like(b, 1)), a), shift, sign);
    return is_remainder ? a - (quotient << shift) : quotient;
  }
  const Term other = OtherFactor(a, b);
  return other ? If(Is(b, 0) | Overflows(kMultiply, other, b, sign), term,
                    is_remainder ? Like(b, 0) : other)
               : term;
}

Term RestateProduct(Term term) {
  for (const Term quotient : term->inputs) {
    if (quotient->op != kDivideSigned && quotient->op != kDivideUnsigned) continue;
    const Term a = quotient->inputs[0], b = quotient->inputs[1];
    if (OtherFactor(term, quotient) == b)
      return a - Remainder(a, b, quotient->op == kDivideSigned ? Sign::kSigned : Sign::kUnsigned);
  }
  return term;
}

Term RestateShift(Term term) {
  const Term inner = term->inputs[0];
  if (inner->op != term->op) return term;
  const Term m = inner->inputs[1], n = term->inputs[1];
  return If(CanShiftBy(m) & CanShiftBy(n), Apply(term->op, {inner->inputs[0], m + n}), term);
}

Term WithoutNegation(Term a) { return a->op == kFloatNegate ? a->inputs[0] : a; }

// Of a + b and -a + -b, one is written with the other. They differ only in the sign of a zero.
Term RestateSum(Term term) {
  const Term a = term->inputs[0], b = term->inputs[1];
  const auto rank = [](Term x) { return std::pair(x->is_constant(), WithoutNegation(x)->id); };
  if ((rank(a) < rank(b) ? a : b)->op != kFloatNegate) return term;
  const Term opposite = Apply(kFloatAdd, {FloatNegate(a), FloatNegate(b)}),
             negative = FloatLike(a, -0.0);
  return If(IsFloatZero(opposite),
            If(Equal(a, negative) & Equal(b, negative), negative, FloatLike(a, 0)),
            FloatNegate(opposite));
}

// Adds to `divisions`, and relates a product to those.
Term RestateFloatProduct(Term term, std::vector<Term>& divisions) {
  const Term a = WithoutNegation(term->inputs[0]), b = WithoutNegation(term->inputs[1]);
  Term size = Apply(term->op, {a, b});
  if (term->op == kFloatDivide && a == b) {
    size = If(IsFinite(a) & ~IsFloatZero(a), FloatLike(a, 1), FloatLike(a, NAN));
  } else if (size->op == kFloatDivide) {
    if (!llvm::is_contained(divisions, size)) divisions.push_back(size);
  } else {
    const Term product = size;
    for (const Term division : divisions) {
      const Term factor = OtherFactor(product, division->inputs[0]);
      if (!factor) continue;
      const Term divisor = division->inputs[1];
      size = If(HasExactInverse(divisor) & Equal(factor, ExactInverse(divisor)), division, size);
    }
  }
  return (a == term->inputs[0]) == (b == term->inputs[1]) ? size : FloatNegate(size);
}

Term Restate(Term term, std::vector<Term>& divisions) {
  switch (term->op) {
    case kDivideUnsigned:
    case kRemainderUnsigned:
      return RestateDivision(term, Sign::kUnsigned, term->op == kRemainderUnsigned);
    case kDivideSigned:
    case kRemainderSigned:
      return RestateDivision(term, Sign::kSigned, term->op == kRemainderSigned);
    case kMultiply:
      return RestateProduct(term);
    case kShiftLeft:
    case kShiftRightUnsigned:
    case kShiftRightSigned:
      return RestateShift(term);
    case kFloatAdd:
      return RestateSum(term);
    case kFloatMultiply:
    case kFloatDivide:
      return RestateFloatProduct(term, divisions);
    case kFusedMultiplyAdd:
      return term->inputs[1] == FloatLike(term, 1)
                 ? RestateSum(Apply(kFloatAdd, {term->inputs[0], term->inputs[2]}))
                 : term;
    default:
      return term;
  }
}

}  // namespace

Term ApplyIdentities(Term term) {
  std::vector<Term> divisions;
  const auto restate = [&](Term part) { return Restate(part, divisions); };
  const Term restated = Substitute(term, Substitution(), restate);
  // A product may have come before its division.
  return divisions.empty() ? restated : Substitute(term, Substitution(), restate);
}

}  // namespace graft::internal::prove
