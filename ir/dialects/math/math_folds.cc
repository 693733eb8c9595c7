// The folders of `math`. As upstream, they take what is not exact from the C library, and so only
// for f32 and f64.

#include <cmath>

#include "ir/dialects/common/fold_elements.h"
#include "ir/dialects/math/math.h"

namespace graft::internal {
namespace {

using llvm::APFloat;
using llvm::APInt;

bool IsSingle(const APFloat& a) { return &a.getSemantics() == &APFloat::IEEEsingle(); }
bool IsDouble(const APFloat& a) { return &a.getSemantics() == &APFloat::IEEEdouble(); }

template <float kSingle(float), double kDouble(double)>
MaybeFloat InLibrary(const APFloat& a) {
  if (IsSingle(a)) return APFloat(kSingle(a.convertToFloat()));
  return IsDouble(a) ? MaybeFloat(kDouble(a.convertToDouble())) : std::nullopt;
}

template <float kSingle(float, float), double kDouble(double, double)>
MaybeFloat BothInLibrary(const APFloat& a, const APFloat& b) {
  if (IsSingle(a)) return APFloat(kSingle(a.convertToFloat(), b.convertToFloat()));
  return IsDouble(a) ? MaybeFloat(kDouble(a.convertToDouble(), b.convertToDouble())) : std::nullopt;
}

template <MaybeFloat kFunction(const APFloat&)>
MaybeFloat UnlessNegative(const APFloat& a) {
  return a.isNegative() ? std::nullopt : kFunction(a);
}

MaybeFloat LogOfSuccessor(const APFloat& a) {
  if (!IsSingle(a) && !IsDouble(a)) return std::nullopt;
  if ((a + APFloat::getOne(a.getSemantics())).isNegative()) return std::nullopt;
  return InLibrary<::log1pf, ::log1p>(a);
}

// At the origin upstream folds to NaN, which is not what the op gives when it runs.
MaybeFloat Angle(const APFloat& y, const APFloat& x) {
  return y.isZero() && x.isZero() ? std::nullopt : BothInLibrary<::atan2f, ::atan2>(y, x);
}

MaybeFloat CopySign(const APFloat& a, const APFloat& b) { return APFloat::copySign(a, b); }

template <bool (APFloat::*kTest)() const>
MaybeInteger Classify(const APFloat& a) {
  return APInt(1, (a.*kTest)());
}

template <unsigned (APInt::*kCount)() const>
MaybeInteger CountBits(const APInt& a) {
  return APInt(a.getBitWidth(), (a.*kCount)());
}

MaybeInteger Absolute(const APInt& a) { return a.abs(); }

MaybeInteger IntegerPower(const APInt& base, const APInt& exponent) {
  constexpr uint32_t kMaxSquarings = 128;
  APInt power(base.getBitWidth(), 1);
  if (exponent.isNegative()) {
    if (base.isZero()) return std::nullopt;
    if (!base.isOne() && !base.isAllOnes()) return APInt::getZero(base.getBitWidth());
    return exponent[0] ? base : power;
  }
  if (exponent.getActiveBits() > kMaxSquarings) return std::nullopt;
  for (uint32_t bit = exponent.getActiveBits(); bit-- > 0;) {
    power = exponent[bit] ? power * power * base : power * power;
  }
  return power;
}

}  // namespace

void DefineMathFolds(OpTable& table) {
  table.Amend("acos").Fold(By<InLibrary<::acosf, ::acos>>);
  table.Amend("acosh").Fold(By<InLibrary<::acoshf, ::acosh>>);
  table.Amend("asin").Fold(By<InLibrary<::asinf, ::asin>>);
  table.Amend("asinh").Fold(By<InLibrary<::asinhf, ::asinh>>);
  table.Amend("atan").Fold(By<InLibrary<::atanf, ::atan>>);
  table.Amend("atanh").Fold(By<InLibrary<::atanhf, ::atanh>>);
  table.Amend("cos").Fold(By<InLibrary<::cosf, ::cos>>);
  table.Amend("cosh").Fold(By<InLibrary<::coshf, ::cosh>>);
  table.Amend("erf").Fold(By<InLibrary<::erff, ::erf>>);
  table.Amend("erfc").Fold(By<InLibrary<::erfcf, ::erfc>>);
  table.Amend("exp").Fold(By<InLibrary<::expf, ::exp>>);
  table.Amend("exp2").Fold(By<InLibrary<::exp2f, ::exp2>>);
  table.Amend("expm1").Fold(By<InLibrary<::expm1f, ::expm1>>);
  table.Amend("round").Fold(By<InLibrary<::roundf, ::round>>);
  table.Amend("sin").Fold(By<InLibrary<::sinf, ::sin>>);
  table.Amend("sinh").Fold(By<InLibrary<::sinhf, ::sinh>>);
  table.Amend("tan").Fold(By<InLibrary<::tanf, ::tan>>);
  table.Amend("tanh").Fold(By<InLibrary<::tanhf, ::tanh>>);
  table.Amend("trunc").Fold(By<InLibrary<::truncf, ::trunc>>);
  table.Amend("log").Fold(By<UnlessNegative<InLibrary<::logf, ::log>>>);
  table.Amend("log2").Fold(By<UnlessNegative<InLibrary<::log2f, ::log2>>>);
  table.Amend("log10").Fold(By<UnlessNegative<InLibrary<::log10f, ::log10>>>);
  table.Amend("sqrt").Fold(By<UnlessNegative<InLibrary<::sqrtf, ::sqrt>>>);
  table.Amend("log1p").Fold(By<LogOfSuccessor>);
  table.Amend("atan2").Fold(By<Angle>);
  table.Amend("powf").Fold(By<BothInLibrary<::powf, ::pow>>);

  table.Amend("absf").Fold(By<floats::Absolute>);
  table.Amend("copysign").Fold(By<CopySign>);
  table.Amend("ceil").Fold(By<floats::Round<APFloat::rmTowardPositive>>);
  table.Amend("floor").Fold(By<floats::Round<APFloat::rmTowardNegative>>);
  table.Amend("roundeven").Fold(By<floats::Round<APFloat::rmNearestTiesToEven>>);
  table.Amend("isfinite").Fold(By<Classify<&APFloat::isFinite>>);
  table.Amend("isinf").Fold(By<Classify<&APFloat::isInfinity>>);
  table.Amend("isnan").Fold(By<Classify<&APFloat::isNaN>>);
  table.Amend("isnormal").Fold(By<Classify<&APFloat::isNormal>>);

  table.Amend("absi").Fold(By<Absolute>);
  table.Amend("ctlz").Fold(By<CountBits<&APInt::countl_zero>>);
  table.Amend("cttz").Fold(By<CountBits<&APInt::countr_zero>>);
  table.Amend("ctpop").Fold(By<CountBits<&APInt::popcount>>);
  table.Amend("ipowi").Fold(By<IntegerPower>);
}

}  // namespace graft::internal
