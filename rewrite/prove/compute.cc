// What each operator gives for constants.

#include <cmath>

#include "llvm/ADT/APSInt.h"
#include "rewrite/prove/formula.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using llvm::APFloat;
using llvm::APInt;

constexpr Rounding kNearest = Rounding::NearestTiesToEven;

APFloat Converted(APFloat number, Format format, Rounding rounding) {
  bool is_lossy = false;
  number.convert(*format, rounding, &is_lossy);
  return number;
}

APFloat ComputeFloat(const Node& node, llvm::ArrayRef<const APInt*> inputs) {
  const auto number = [&](size_t i) { return APFloat(*node.inputs[i]->format, *inputs[i]); };
  const auto rounding = static_cast<Rounding>(node.parameter);
  if (node.op == kFromBits) return {*node.format, *inputs[0]};
  if (node.op == kFromSigned) {
    APFloat result(*node.format);
    result.convertFromAPInt(*inputs[0], /*IsSigned=*/true, kNearest);
    return result;
  }
  APFloat a = number(0);
  switch (node.op) {
    case kConvert:
      return Converted(a, node.format, rounding);
    case kFloatNegate:
      return -a;
    case kFloatAbs:
      return abs(a);
    case kFloatAdd:
      return a + number(1);
    case kFloatMultiply:
      return a * number(1);
    case kFloatDivide:
      return a / number(1);
    case kFloatRemainder:
      a.mod(number(1));
      return a;
    case kFusedMultiplyAdd:
      a.fusedMultiplyAdd(number(1), number(2), kNearest);
      return a;
    case kSquareRoot:
      // A double has more than twice the digits of the other formats, so rounding twice is
      // harmless.
      return Converted(APFloat(std::sqrt(a.convertToDouble())), node.format, kNearest);
    case kRound:
      a.roundToIntegral(rounding);
      return a;
    default:
      llvm_unreachable("no other operator gives a float");
  }
}

APInt ComputeFromFloats(const Node& node, const APInt& first, const APInt& last) {
  const Format format = node.inputs[0]->format;
  const APFloat a(*format, first);
  switch (node.op) {
    case kToBits:
      return a.isNaN() ? last : first;
    case kToSigned: {
      llvm::APSInt result(node.width, /*isUnsigned=*/false);
      bool is_exact = false;
      a.convertToInteger(result, Rounding::TowardZero, &is_exact);
      return std::move(result);
    }
    case kFloatLess:
      return {1, a < APFloat(*format, last)};
    case kFloatEqual:
      return {1, a == APFloat(*format, last)};
    case kIsNan:
      return {1, a.isNaN()};
    default:
      llvm_unreachable("no other operator takes a float");
  }
}

}  // namespace

APInt Compute(const Node& node, llvm::ArrayRef<const APInt*> inputs) {
  const APInt &a = *inputs.front(), &b = *inputs.back();
  switch (node.op) {
    case kIf:
      return a.isOne() ? *inputs[1] : b;
    case kEqual:
      return {1, a == b};
    case kNot:
      return ~a;
    case kAnd:
      return a & b;
    case kOr:
      return a | b;
    case kXor:
      return a ^ b;
    case kAdd:
      return a + b;
    case kSubtract:
      return a - b;
    case kMultiply:
      return a * b;
    case kDivideUnsigned:
      return b.isZero() ? ~b : a.udiv(b);
    case kDivideSigned:
      return !b.isZero() ? a.sdiv(b) : a.isNegative() ? b + 1 : ~b;
    case kRemainderUnsigned:
      return b.isZero() ? a : a.urem(b);
    case kRemainderSigned:
      return b.isZero() ? a : a.srem(b);
    case kShiftLeft:
      return a.shl(b);
    case kShiftRightUnsigned:
      return a.lshr(b);
    case kShiftRightSigned:
      return a.ashr(b);
    case kLessUnsigned:
      return {1, a.ult(b)};
    case kLessSigned:
      return {1, a.slt(b)};
    case kExtract:
      return a.extractBits(node.width, node.parameter);
    case kConcat:
      return a.concat(b);
    case kExtendSigned:
      return a.sext(node.width);
    default:
      break;
  }
  if (!node.format) return ComputeFromFloats(node, a, b);
  const APFloat result = ComputeFloat(node, inputs);
  return (result.isNaN() ? APFloat::getQNaN(*node.format) : result).bitcastToAPInt();
}

}  // namespace graft::internal::prove
