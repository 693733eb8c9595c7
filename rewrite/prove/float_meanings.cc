// The ops of `arith` and `math` on floats.

#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/meaning.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using enum Sign;
using enum Meaning::Kind;

Term HasFlag(Step& s, std::string_view flag) {
  return s.Has("fastmath", flag) | s.Has("fastmathFlags", flag);
}

Term IsExcluded(Step& s, Term number) {
  return (HasFlag(s, "nnan") & IsNan(number)) | (HasFlag(s, "ninf") & IsInfinite(number));
}

// Whether `nsz` turns a zero into the other.
Term Flips(Step& s, Term number) {
  const Term may = HasFlag(s, "nsz");
  return may->is_zero() ? may : may & s.Choose(1) & IsFloatZero(number);
}

Term WithAnyZero(Step& s, Term number) { return If(Flips(s, number), FloatNegate(number), number); }

void Finish(Step& s, Term result) { s.GiveFloat(ApplyFastMath(s, result)); }

// With `contract` on both ops, a product need not be rounded before it is added.
template <bool kSubtracts>
void Add(Step& s) {
  const std::array terms = {s.Float(0), kSubtracts ? FloatNegate(s.Float(1)) : s.Float(1)};
  Term sum = Apply(kFloatAdd, {terms[0], terms[1]});
  for (const size_t i : {0, 1}) {
    const Operation* op = s.op().operand(i).defining_op();
    if (!op || op->name().str() != "arith.mulf") continue;
    Step product(s.execution(), *op);
    const Term may_fuse = HasFlag(s, "contract") & HasFlag(product, "contract");
    if (may_fuse->is_zero()) continue;
    const Term factor = kSubtracts && i == 1 ? FloatNegate(product.Float(0)) : product.Float(0);
    sum = If(may_fuse & s.Choose(1),
             Apply(kFusedMultiplyAdd, {factor, product.Float(1), terms[1 - i]}), sum);
  }
  Finish(s, sum);
}

template <Term kChoose(Term, Term)>
void ChooseNumber(Step& s) {
  const Term a = s.Float(0), b = s.Float(1);
  const Term is_open = IsFloatZero(a) & IsFloatZero(b);
  Finish(s, If(IsNan(a), b, If(IsNan(b), a, If(is_open, If(s.Choose(1), a, b), kChoose(a, b)))));
}

template <Rounding kRounding>
void RoundTo(Step& s) {
  Finish(s, Round(s.Float(0), kRounding));
}

void CopySign(Step& s) {
  const Term is_negative = SignBit(s[1]) ^ Flips(s, s.Float(1)), size = FloatAbs(s.Float(0));
  s.Give(ToBits(ApplyFastMath(s, If(is_negative, FloatNegate(size), size)),
                Concat(is_negative, Extract(s[0], 0, s.width() - 1))));
}

void CompareFloats(Step& s) {
  const Term a = s.Float(0), b = s.Float(1), predicate = s.Integer("predicate", 64);
  const auto is_one_of = [&](std::initializer_list<std::string_view> cases) {
    Term any = s.Has("predicate", "true");
    for (const std::string_view each : cases) any |= s.Has("predicate", each);
    return any;
  };
  ApplyFastMath(s);
  s.MeaninglessIf(Less(Like(predicate, 15), predicate, kUnsigned));
  s.Give(If(IsNan(a) | IsNan(b), is_one_of({"ueq", "ugt", "uge", "ult", "ule", "une", "uno"}),
            If(FloatLess(a, b), is_one_of({"olt", "ole", "one", "ord", "ult", "ule", "une"}),
               If(FloatLess(b, a), is_one_of({"ogt", "oge", "one", "ord", "ugt", "uge", "une"}),
                  is_one_of({"oeq", "oge", "ole", "ord", "ueq", "uge", "ule"})))));
}

Term IsNormal(Term a) {
  const Term least = a->formula->Constant(llvm::APFloat::getSmallestNormalized(*a->format));
  return IsFinite(a) & ~FloatLess(FloatAbs(a), least);
}

template <Term kTest(Term)>
void Classify(Step& s) {
  ApplyFastMath(s);
  s.Give(kTest(s.Float(0)));
}

void Reformat(Step& s) {
  constexpr std::pair<std::string_view, Rounding> kModes[] = {
      {"downward", Rounding::TowardNegative},
      {"upward", Rounding::TowardPositive},
      {"toward_zero", Rounding::TowardZero},
      {"to_nearest_away", Rounding::NearestTiesToAway}};
  const Format format = FormatOf(s.type());
  Term result = Convert(s.Float(0), format);
  for (const auto& [name, mode] : kModes)
    result = If(s.Has("roundingmode", name), Convert(s.Float(0), format, mode), result);
  Finish(s, result);
}

template <Sign kSign>
void FromInteger(Step& s) {
  s.GiveFloat(ToFloat(s[0], FormatOf(s.type()), kSign));
}

template <Sign kSign>
void Truncate(Step& s) {
  const Term fits = FitsInteger(s.Float(0), s.width(), kSign),
             integer = ToInteger(s.Float(0), s.width());
  s.PoisonIf(~fits);
  s.Give(If(fits, integer, Like(integer, 0)));
}

constexpr Meaning kMeanings[] = {
    {"arith.addf", 2, kUniform, Add<false>},
    {"arith.subf", 2, kUniform, Add<true>},
    {"arith.mulf", 2, kUniform,
     [](Step& s) { Finish(s, Apply(kFloatMultiply, {s.Float(0), s.Float(1)})); }},
    {"arith.divf", 2, kUniform,
     [](Step& s) { Finish(s, Apply(kFloatDivide, {s.Float(0), WithAnyZero(s, s.Float(1))})); }},
    {"arith.remf", 2, kUniform,
     [](Step& s) { Finish(s, Apply(kFloatRemainder, {s.Float(0), s.Float(1)})); }},
    {"math.fma", 3, kUniform,
     [](Step& s) { Finish(s, Apply(kFusedMultiplyAdd, {s.Float(0), s.Float(1), s.Float(2)})); }},
    {"math.sqrt", 1, kUniform, [](Step& s) { Finish(s, Apply(kSquareRoot, {s.Float(0)})); }},
    {"arith.minimumf", 2, kUniform, [](Step& s) { Finish(s, Minimum(s.Float(0), s.Float(1))); }},
    {"arith.maximumf", 2, kUniform, [](Step& s) { Finish(s, Maximum(s.Float(0), s.Float(1))); }},
    {"arith.minnumf", 2, kUniform, ChooseNumber<Minimum>},
    {"arith.maxnumf", 2, kUniform, ChooseNumber<Maximum>},

    // These keep the payload of a NaN.
    {"arith.negf", 1, kUniform,
     [](Step& s) {
       s.Give(ToBits(ApplyFastMath(s, FloatNegate(s.Float(0))), s[0] ^ Least(s[0], kSigned)));
     }},
    {"math.absf", 1, kUniform,
     [](Step& s) {
       s.Give(ToBits(ApplyFastMath(s, FloatAbs(s.Float(0))), s[0] & Greatest(s[0], kSigned)));
     }},
    {"math.copysign", 2, kUniform, CopySign},

    {"math.ceil", 1, kUniform, RoundTo<Rounding::TowardPositive>},
    {"math.floor", 1, kUniform, RoundTo<Rounding::TowardNegative>},
    {"math.trunc", 1, kUniform, RoundTo<Rounding::TowardZero>},
    {"math.round", 1, kUniform, RoundTo<Rounding::NearestTiesToAway>},
    {"math.roundeven", 1, kUniform, RoundTo<Rounding::NearestTiesToEven>},

    {"arith.cmpf", 2, kPlain, CompareFloats},
    {"math.isnan", 1, kPlain, Classify<IsNan>},
    {"math.isinf", 1, kPlain, Classify<IsInfinite>},
    {"math.isfinite stablehlo.is_finite", 1, kPlain, Classify<IsFinite>},
    {"math.isnormal", 1, kPlain, Classify<IsNormal>},

    {"arith.extf arith.truncf", 1, kPlain, Reformat},
    {"arith.sitofp", 1, kPlain, FromInteger<kSigned>},
    {"arith.uitofp", 1, kPlain, FromInteger<kUnsigned>},
    {"arith.fptosi", 1, kPlain, Truncate<kSigned>},
    {"arith.fptoui", 1, kPlain, Truncate<kUnsigned>},
};

}  // namespace

Term ApplyFastMath(Step& step, Term result) {
  Term& licences = step.execution().effects().licences;
  for (const auto [i, flag] : llvm::enumerate(kLicences)) {
    licences |= If(HasFlag(step, flag), Like(licences, 1 << i), Like(licences, 0));
  }
  // A choice looks only at the operand that it takes.
  if (FormatOf(step.op().operand(0).type())) {
    for (size_t i = 0; i < step.op().num_operands(); ++i)
      step.PoisonIf(IsExcluded(step, step.Float(i)));
  }
  if (!result) return result;
  step.PoisonIf(IsExcluded(step, result));
  return WithAnyZero(step, result);
}

llvm::ArrayRef<Meaning> FloatMeanings() { return kMeanings; }

}  // namespace graft::internal::prove
