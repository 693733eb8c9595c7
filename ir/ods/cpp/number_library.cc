// The library's part on APInt, APFloat, plain numbers, permutations and strings.

#include <cmath>
#include <functional>

#include "ir/ods/cpp/binding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace graft::internal::cpp {
namespace {

using llvm::APFloat;
using llvm::APInt;
using std::optional;
using Int = const APInt&;
using Float = const APFloat&;
using Text = const std::string&;

// Wider multiplications take quadratic time that no rule could want.
constexpr unsigned kMaxWidth = 1 << 16;

// Each variable of a lambda could double a string.
constexpr size_t kMaxTextSize = 1 << 20;

// The value must fit.
optional<APInt> MakeInt(unsigned width, uint64_t value, bool is_signed) {
  const bool fits =
      is_signed ? llvm::isIntN(width, static_cast<int64_t>(value)) : llvm::isUIntN(width, value);
  return fits && width <= kMaxWidth ? optional(APInt(width, value, is_signed)) : std::nullopt;
}

// Two APInts must have one width.
template <typename Operation>
constexpr auto kOnInts = [](Int a, Int b) {
  const bool applies = a.getBitWidth() == b.getBitWidth() && a.getBitWidth() <= kMaxWidth;
  return applies ? optional(Operation()(a, b)) : std::nullopt;
};
template <typename Operation>
constexpr auto kOnIntAndWord = [](Int a, uint64_t b) { return Operation()(a, b); };

template <bool kIsSigned, typename Order>
constexpr auto kOrderInts = [](Int a, Int b) -> optional<bool> {
  if (a.getBitWidth() != b.getBitWidth() || a.getBitWidth() == 0) return std::nullopt;
  return kIsSigned ? Order()(b.slt(a), a.slt(b)) : Order()(b.ult(a), a.ult(b));
};
template <typename Order>
constexpr auto kOrderSigned = [](Int a, int64_t b) -> optional<bool> {
  return a.getBitWidth() > 0 ? optional(Order()(a.sgt(b), a.slt(b))) : std::nullopt;
};
template <typename Order>
constexpr auto kOrderUnsigned = [](Int a, uint64_t b) { return Order()(a.ugt(b), a.ult(b)); };

// An APInt without bits has no sign to ask for.
template <auto kMethod>
constexpr auto kAskInt =
    [](Int a) { return a.getBitWidth() > 0 ? optional(std::invoke(kMethod, a)) : std::nullopt; };
template <auto kMethod>
constexpr auto kAskFloat = [](Float a) { return std::invoke(kMethod, a); };

template <bool kIsSigned, bool kMayWiden, bool kMayNarrow>
constexpr auto kResize = [](Int a, unsigned width) -> optional<APInt> {
  const unsigned own = a.getBitWidth();
  if (own == 0 || width > kMaxWidth) return std::nullopt;
  if (width < own ? !kMayNarrow : width > own && !kMayWiden) return std::nullopt;
  return kIsSigned ? a.sextOrTrunc(width) : a.zextOrTrunc(width);
};

template <const APInt& (*kChoose)(Int, Int)>
constexpr auto kChooseInt = [](Int a, Int b) {
  const bool applies = a.getBitWidth() > 0 && a.getBitWidth() == b.getBitWidth();
  return applies ? optional(kChoose(a, b)) : std::nullopt;
};

template <APInt (APInt::*kMethod)(unsigned) const>
constexpr auto kShift = [](Int a, unsigned count) {
  return a.getBitWidth() > 0 && count <= a.getBitWidth() ? optional((a.*kMethod)(count))
                                                         : std::nullopt;
};
// An APInt may ask for more than the width.
template <APInt (APInt::*kMethod)(unsigned) const>
constexpr auto kShiftByInt =
    [](Int a, Int count) { return kShift<kMethod>(a, count.getLimitedValue(a.getBitWidth())); };

template <APInt (APInt::*kMethod)(Int) const>
constexpr auto kDivide = [](Int a, Int b) {
  const bool applies =
      a.getBitWidth() == b.getBitWidth() && a.getBitWidth() <= kMaxWidth && !b.isZero();
  return applies ? optional((a.*kMethod)(b)) : std::nullopt;
};

template <APInt (*kFunction)(unsigned)>
constexpr auto kOfWidth = [](unsigned width) {
  return width > 0 && width <= kMaxWidth ? optional(kFunction(width)) : std::nullopt;
};

bool IsPermutation(llvm::ArrayRef<int64_t> order) {
  llvm::SmallVector<bool, 8> is_seen(order.size());
  return llvm::all_of(order, [&](uint64_t index) {
    return index < order.size() && !std::exchange(is_seen[index], true);
  });
}

// Whether the format can hold the result of any operation.
bool IsClosed(Float a) {
  return APFloat::semanticsHasNaN(a.getSemantics()) &&
         APFloat::semanticsHasSignedRepr(a.getSemantics());
}

// Two APFloats must have one format.
template <typename Operation>
constexpr auto kOnFloats = [](Float a, Float b) {
  const bool applies = &a.getSemantics() == &b.getSemantics() &&
                       (std::is_same_v<decltype(Operation()(a, b)), bool> || IsClosed(a));
  return applies ? optional(Operation()(a, b)) : std::nullopt;
};

template <typename T>
constexpr auto kAbsolute = [](T value) {
  const bool overflows = std::is_integral_v<T> && value == std::numeric_limits<T>::min();
  return overflows ? std::nullopt : optional<T>(std::abs(value));
};

constexpr LibraryEntry kEntries[] = {
    Entry("APInt", [](unsigned width, uint64_t value) { return MakeInt(width, value, false); }),
    Entry("APInt", [](unsigned width, uint64_t value,
                      bool is_signed) { return MakeInt(width, value, is_signed); }),
    Entry(".getBitWidth", [](Int a) { return a.getBitWidth(); }),
    Entry(".getSExtValue", [](Int a) { return a.getBitWidth() > 0 ? a.trySExtValue() : 0; }),
    Entry(".getZExtValue", [](Int a) { return a.tryZExtValue(); }),
    Entry(".getBoolValue", kAskInt<&APInt::getBoolValue>),
    Entry(".isZero", kAskInt<&APInt::isZero>),
    Entry(".isOne", kAskInt<&APInt::isOne>),
    Entry(".isAllOnes", kAskInt<&APInt::isAllOnes>),
    Entry(".isNegative", kAskInt<&APInt::isNegative>),
    Entry(".isNonNegative", kAskInt<&APInt::isNonNegative>),
    Entry(".isStrictlyPositive", kAskInt<&APInt::isStrictlyPositive>),
    Entry(".isPowerOf2", kAskInt<&APInt::isPowerOf2>),
    Entry(".logBase2", kAskInt<&APInt::logBase2>),
    Entry(".abs", kAskInt<&APInt::abs>),
    Entry(".isNonPositive", kAskInt<&APInt::isNonPositive>),
    Entry(".isMinValue", kAskInt<&APInt::isMinValue>),
    Entry(".isMaxValue", kAskInt<&APInt::isMaxValue>),
    Entry(".isMinSignedValue", kAskInt<&APInt::isMinSignedValue>),
    Entry(".isMaxSignedValue", kAskInt<&APInt::isMaxSignedValue>),
    Entry(".isSignMask", kAskInt<&APInt::isSignMask>),
    Entry(".isNegatedPowerOf2", kAskInt<&APInt::isNegatedPowerOf2>),
    Entry(".exactLogBase2", kAskInt<&APInt::exactLogBase2>),
    Entry(".ceilLogBase2", kAskInt<&APInt::ceilLogBase2>),
    Entry(".popcount", kAskInt<&APInt::popcount>),
    Entry(".countl_zero", kAskInt<&APInt::countl_zero>),
    Entry(".countr_zero", kAskInt<&APInt::countr_zero>),
    Entry(".countr_one", kAskInt<&APInt::countr_one>),
    Entry(".getActiveBits", kAskInt<&APInt::getActiveBits>),
    Entry(".getSignificantBits", kAskInt<&APInt::getSignificantBits>),
    Entry(".getLimitedValue", [](Int a) { return a.getLimitedValue(); }),
    Entry(".isMask", [](Int a) { return a.isMask(); }),
    Entry(".isIntN", [](Int a, unsigned width) { return a.isIntN(width); }),
    Entry(".isSignedIntN",
          [](Int a, unsigned width) {
            return a.getBitWidth() > 0 ? optional(a.isSignedIntN(width)) : std::nullopt;
          }),
    Entry(".sext", kResize<true, true, false>),
    Entry(".zext", kResize<false, true, false>),
    Entry(".trunc", kResize<false, false, true>),
    Entry(".sextOrTrunc", kResize<true, true, true>),
    Entry(".zextOrTrunc", kResize<false, true, true>),
    Entry(".shl", kShift<&APInt::shl>),
    Entry(".lshr", kShift<&APInt::lshr>),
    Entry(".ashr", kShift<&APInt::ashr>),
    Entry("<<", kShift<&APInt::shl>),
    Entry(".shl", kShiftByInt<&APInt::shl>),
    Entry(".lshr", kShiftByInt<&APInt::lshr>),
    Entry(".ashr", kShiftByInt<&APInt::ashr>),
    Entry("<<", kShiftByInt<&APInt::shl>),
    Entry(".udiv", kDivide<&APInt::udiv>),
    Entry(".sdiv", kDivide<&APInt::sdiv>),
    Entry(".urem", kDivide<&APInt::urem>),
    Entry(".srem", kDivide<&APInt::srem>),
    Entry("APIntOps::smin", kChooseInt<llvm::APIntOps::smin>),
    Entry("APIntOps::smax", kChooseInt<llvm::APIntOps::smax>),
    Entry("APIntOps::umin", kChooseInt<llvm::APIntOps::umin>),
    Entry("APIntOps::umax", kChooseInt<llvm::APIntOps::umax>),
    Entry("APInt::getZero", kOfWidth<APInt::getZero>),
    Entry("APInt::getAllOnes", kOfWidth<APInt::getAllOnes>),
    Entry("APInt::getMaxValue", kOfWidth<APInt::getMaxValue>),
    Entry("APInt::getSignedMaxValue", kOfWidth<APInt::getSignedMaxValue>),
    Entry("APInt::getSignedMinValue", kOfWidth<APInt::getSignedMinValue>),
    Entry("APInt::isSameValue", [](Int a, Int b) { return APInt::isSameValue(a, b); }),
    Entry(".eq", kOnInts<std::equal_to<>>),
    Entry(".ne", kOnInts<std::not_equal_to<>>),
    Entry(".slt", kOrderInts<true, std::less<>>),
    Entry(".sle", kOrderInts<true, std::less_equal<>>),
    Entry(".sgt", kOrderInts<true, std::greater<>>),
    Entry(".sge", kOrderInts<true, std::greater_equal<>>),
    Entry(".ult", kOrderInts<false, std::less<>>),
    Entry(".ule", kOrderInts<false, std::less_equal<>>),
    Entry(".ugt", kOrderInts<false, std::greater<>>),
    Entry(".uge", kOrderInts<false, std::greater_equal<>>),
    Entry(".slt", kOrderSigned<std::less<>>),
    Entry(".sle", kOrderSigned<std::less_equal<>>),
    Entry(".sgt", kOrderSigned<std::greater<>>),
    Entry(".sge", kOrderSigned<std::greater_equal<>>),
    Entry(".ult", kOrderUnsigned<std::less<>>),
    Entry(".ule", kOrderUnsigned<std::less_equal<>>),
    Entry(".ugt", kOrderUnsigned<std::greater<>>),
    Entry(".uge", kOrderUnsigned<std::greater_equal<>>),
    Entry("==", kOnInts<std::equal_to<>>),
    Entry("!=", kOnInts<std::not_equal_to<>>),
    Entry("+", kOnInts<std::plus<>>),
    Entry("-", kOnInts<std::minus<>>),
    Entry("*", kOnInts<std::multiplies<>>),
    Entry("&", kOnInts<std::bit_and<>>),
    Entry("|", kOnInts<std::bit_or<>>),
    Entry("^", kOnInts<std::bit_xor<>>),
    Entry("==", kOnIntAndWord<std::equal_to<>>),
    Entry("!=", kOnIntAndWord<std::not_equal_to<>>),
    Entry("+", kOnIntAndWord<std::plus<>>),
    Entry("-", kOnIntAndWord<std::minus<>>),
    Entry("*", kOnIntAndWord<std::multiplies<>>),
    Entry("-", [](Int a) { return -a; }),
    Entry("~", [](Int a) { return ~a; }),

    Entry("APFloat", [](float value) { return APFloat(value); }),
    Entry("APFloat", [](double value) { return APFloat(value); }),
    Entry(".isZero", kAskFloat<&APFloat::isZero>),
    Entry(".isPosZero", kAskFloat<&APFloat::isPosZero>),
    Entry(".isNegZero", kAskFloat<&APFloat::isNegZero>),
    Entry(".isNegative", kAskFloat<&APFloat::isNegative>),
    Entry(".isNaN", kAskFloat<&APFloat::isNaN>),
    Entry(".isInfinity", kAskFloat<&APFloat::isInfinity>),
    Entry(".isFinite", kAskFloat<&APFloat::isFinite>),
    Entry(".isPosInfinity", kAskFloat<&APFloat::isPosInfinity>),
    Entry(".isNegInfinity", kAskFloat<&APFloat::isNegInfinity>),
    Entry(".isNonZero", kAskFloat<&APFloat::isNonZero>),
    Entry(".isInteger", kAskFloat<&APFloat::isInteger>),
    Entry(".bitcastToAPInt", kAskFloat<&APFloat::bitcastToAPInt>),
    Entry(".isExactlyValue",
          [](Float a, double value) {
            return IsClosed(a) ? optional(a.isExactlyValue(value)) : std::nullopt;
          }),
    Entry(".convertToDouble",
          [](Float a) {
            const bool fits = APFloat::isRepresentableBy(a.getSemantics(), APFloat::IEEEdouble());
            return fits ? optional(a.convertToDouble()) : std::nullopt;
          }),
    Entry(".convertToFloat",
          [](Float a) {
            const bool fits = APFloat::isRepresentableBy(a.getSemantics(), APFloat::IEEEsingle());
            return fits ? optional(a.convertToFloat()) : std::nullopt;
          }),
    Entry("==", kOnFloats<std::equal_to<>>),
    Entry("!=", kOnFloats<std::not_equal_to<>>),
    Entry("<", kOnFloats<std::less<>>),
    Entry("<=", kOnFloats<std::less_equal<>>),
    Entry(">", kOnFloats<std::greater<>>),
    Entry(">=", kOnFloats<std::greater_equal<>>),
    Entry("+", kOnFloats<std::plus<>>),
    Entry("-", kOnFloats<std::minus<>>),
    Entry("*", kOnFloats<std::multiplies<>>),
    Entry("/", kOnFloats<std::divides<>>),
    Entry("-", [](Float a) { return IsClosed(a) ? optional(-a) : std::nullopt; }),

    Entry("std::abs", kAbsolute<int32_t>),
    Entry("std::abs", kAbsolute<int64_t>),
    Entry("std::abs", kAbsolute<float>),
    Entry("std::abs", kAbsolute<double>),
    Entry("std::sqrt", [](float value) { return std::sqrt(value); }),
    Entry("std::sqrt", [](double value) { return std::sqrt(value); }),
    Entry("isIntN", [](unsigned width, int64_t value) { return llvm::isIntN(width, value); }),
    Entry("isUIntN", [](unsigned width, uint64_t value) { return llvm::isUIntN(width, value); }),
    Entry("isPowerOf2_32", [](uint32_t value) { return llvm::isPowerOf2_32(value); }),
    Entry("isPowerOf2_64", [](uint64_t value) { return llvm::isPowerOf2_64(value); }),
    Entry("Log2_64", [](uint64_t value) { return llvm::Log2_64(value); }),

    // A LogicalResult is held as a bool.
    Entry("success", [] { return true; }),
    Entry("success", [](bool holds) { return holds; }),
    Entry("failure", [] { return false; }),
    Entry("failure", [](bool fails) { return !fails; }),
    Entry("succeeded", [](bool result) { return result; }),
    Entry("failed", [](bool result) { return !result; }),

    Entry("isPermutationVector", [](const ListOf<int64_t>& order) { return IsPermutation(order); }),
    Entry("isIdentityPermutation",
          [](const ListOf<int64_t>& order) {
            return IsPermutation(order) && llvm::is_sorted(order);
          }),
    Entry("invertPermutationVector",
          [](const ListOf<int64_t>& order) -> optional<ListOf<int64_t>> {
            if (!IsPermutation(order)) return std::nullopt;
            ListOf<int64_t> inverse(order.size());
            for (int64_t i = 0; i < std::ssize(order); ++i) inverse[order[i]] = i;
            return inverse;
          }),

    Entry("+", [](Text a, Text b) { return If(a.size() + b.size() <= kMaxTextSize, a + b); }),
    Entry(".size", [](Text text) { return text.size(); }),
    Entry(".empty", [](Text text) { return text.empty(); }),
    Entry(".str", [](Text text) { return text; }),
    Entry(".equals_insensitive",
          [](Text a, Text b) { return llvm::StringRef(a).equals_insensitive(b); }),
    Entry(".starts_with", [](Text text, Text part) { return text.starts_with(part); }),
    Entry(".ends_with", [](Text text, Text part) { return text.ends_with(part); }),
    Entry(".contains", [](Text text, Text part) { return llvm::StringRef(text).contains(part); }),
};

}  // namespace

llvm::ArrayRef<LibraryEntry> NumberLibrary() { return kEntries; }

}  // namespace graft::internal::cpp
