// Builds binary affine expressions. Which identities are applied, and in what order, decides how a
// map prints, so both follow upstream MLIR.

#include <numeric>
#include <optional>
#include <utility>

#include "ir/affine.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace graft {
namespace {

using Op = AffineExpr::Op;

// The payload of a binary expression. The facts about it save walking its operands.
struct Summary {
  int64_t op;
  int64_t has_dimension;
  uint64_t known_divisor;
};

const Summary& SummaryOf(AffineExpr binary) {
  return *reinterpret_cast<const Summary*>(binary.storage()->bytes().data());
}

std::optional<int64_t> ConstantOf(AffineExpr expr) {
  return expr.op() == Op::kConstant ? std::optional(expr.value()) : std::nullopt;
}

// The `c` of `x op c`.
std::optional<int64_t> RightConstant(AffineExpr expr, Op op) {
  return expr.op() == op ? ConstantOf(expr.rhs()) : std::nullopt;
}

uint64_t Magnitude(int64_t value) { return value < 0 ? -static_cast<uint64_t>(value) : value; }

// A number that divides every value of the expression.
uint64_t KnownDivisor(AffineExpr expr) {
  if (expr.is_binary()) return SummaryOf(expr).known_divisor;
  return expr.op() == Op::kConstant ? Magnitude(expr.value()) : 1;
}

bool IsMultipleOf(AffineExpr expr, int64_t factor) {
  return KnownDivisor(expr) % Magnitude(factor) == 0;
}

uint64_t KnownDivisor(Op op, AffineExpr lhs, AffineExpr rhs) {
  if (op == Op::kAdd || op == Op::kMod) return std::gcd(KnownDivisor(lhs), KnownDivisor(rhs));
  if (op == Op::kMul) {
    return llvm::checkedMulUnsigned(KnownDivisor(lhs), KnownDivisor(rhs)).value_or(1);
  }
  const int64_t divisor = ConstantOf(rhs).value_or(0);
  return divisor != 0 && IsMultipleOf(lhs, divisor) ? KnownDivisor(lhs) / Magnitude(divisor) : 1;
}

AffineExpr Make(Op op, AffineExpr lhs, AffineExpr rhs) {
  return AffineExpr::GetBinary(op, lhs, rhs);
}

AffineExpr Make(Op op, AffineExpr lhs, int64_t rhs) {
  return Make(op, lhs, AffineExpr::GetConstant(lhs.context(), rhs));
}

// Both are null if the arithmetic that gave the number overflowed.
AffineExpr MakeIfFits(Op op, AffineExpr lhs, std::optional<int64_t> rhs) {
  return rhs ? Make(op, lhs, *rhs) : AffineExpr();
}

AffineExpr ConstantIfFits(Context& context, std::optional<int64_t> value) {
  return value ? AffineExpr::GetConstant(context, *value) : AffineExpr();
}

// Each Simplify function returns null if it has nothing to offer.
AffineExpr SimplifySum(AffineExpr lhs, AffineExpr rhs);

// x - (x floordiv q) * q is x mod q.
AffineExpr SimplifyRemainder(AffineExpr lhs, AffineExpr rhs) {
  if (rhs.op() != Op::kMul) return {};
  const AffineExpr factor = rhs.lhs();
  const std::optional<int64_t> scale = ConstantOf(rhs.rhs());
  if (scale == -1 && factor.op() == Op::kMul) {
    const AffineExpr quotient = factor.lhs();
    const bool matches =
        quotient.op() == Op::kFloorDiv && quotient.lhs() == lhs && quotient.rhs() == factor.rhs();
    return matches ? Make(Op::kMod, lhs, factor.rhs()) : AffineExpr();
  }
  if (factor.op() != Op::kFloorDiv) return {};
  const int64_t divisor = ConstantOf(factor.rhs()).value_or(0);
  if (divisor > 0 && factor.lhs() == lhs && scale == -divisor) return Make(Op::kMod, lhs, divisor);
  if (lhs.op() != Op::kAdd) return {};
  const AffineExpr last_terms = SimplifySum(lhs.rhs(), rhs);
  return last_terms ? Make(Op::kAdd, lhs.lhs(), last_terms) : AffineExpr();
}

AffineExpr SimplifySum(AffineExpr lhs, AffineExpr rhs) {
  const std::optional<int64_t> left = ConstantOf(lhs), right = ConstantOf(rhs);
  if (left && right) return ConstantIfFits(lhs.context(), llvm::checkedAdd(*left, *right));
  if (left || (!lhs.HasDimension() && rhs.HasDimension())) return Make(Op::kAdd, rhs, lhs);
  if (right == 0) return lhs;
  const std::optional<int64_t> offset = RightConstant(lhs, Op::kAdd);
  if (offset && right) return MakeIfFits(Op::kAdd, lhs.lhs(), llvm::checkedAdd(*offset, *right));

  const auto split_coefficient = [](AffineExpr term) {
    const std::optional<int64_t> coefficient = RightConstant(term, Op::kMul);
    return std::pair(coefficient ? term.lhs() : term, coefficient.value_or(1));
  };
  const auto [first, first_coefficient] = split_coefficient(lhs);
  const auto [second, second_coefficient] = split_coefficient(rhs);
  if (first == second) {
    return MakeIfFits(Op::kMul, first, llvm::checkedAdd(first_coefficient, second_coefficient));
  }
  if (offset) return Make(Op::kAdd, Make(Op::kAdd, lhs.lhs(), rhs), *offset);
  return SimplifyRemainder(lhs, rhs);
}

AffineExpr SimplifyProduct(AffineExpr lhs, AffineExpr rhs) {
  const std::optional<int64_t> left = ConstantOf(lhs), right = ConstantOf(rhs);
  if (left && right) return ConstantIfFits(lhs.context(), llvm::checkedMul(*left, *right));
  if (lhs.HasDimension() && rhs.HasDimension()) return {};
  if (left || rhs.HasDimension()) return Make(Op::kMul, rhs, lhs);
  if (right == 1) return lhs;
  if (right == 0) return rhs;
  const std::optional<int64_t> scale = RightConstant(lhs, Op::kMul);
  if (!scale) return {};
  if (right) return MakeIfFits(Op::kMul, lhs.lhs(), llvm::checkedMul(*scale, *right));
  return Make(Op::kMul, Make(Op::kMul, lhs.lhs(), rhs), *scale);
}

AffineExpr SimplifyQuotient(Op op, AffineExpr lhs, AffineExpr rhs) {
  const int64_t divisor = ConstantOf(rhs).value_or(0);
  if (divisor == 0) return {};
  if (const std::optional<int64_t> dividend = ConstantOf(lhs)) {
    if (llvm::divideSignedWouldOverflow(*dividend, divisor)) return {};
    return AffineExpr::GetConstant(lhs.context(), op == Op::kFloorDiv
                                                      ? llvm::divideFloorSigned(*dividend, divisor)
                                                      : llvm::divideCeilSigned(*dividend, divisor));
  }
  if (divisor == 1) return lhs;
  const std::optional<int64_t> scale = RightConstant(lhs, Op::kMul);
  if (scale && !llvm::divideSignedWouldOverflow(*scale, divisor) && *scale % divisor == 0) {
    return Make(Op::kMul, lhs.lhs(), *scale / divisor);
  }
  if (op == Op::kFloorDiv && lhs.op() == Op::kAdd &&
      (IsMultipleOf(lhs.lhs(), divisor) || IsMultipleOf(lhs.rhs(), divisor))) {
    return Make(Op::kAdd, Make(op, lhs.lhs(), rhs), Make(op, lhs.rhs(), rhs));
  }
  return {};
}

AffineExpr SimplifyModulo(AffineExpr lhs, AffineExpr rhs) {
  const int64_t modulus = ConstantOf(rhs).value_or(0);
  if (modulus < 1) return {};
  if (const std::optional<int64_t> value = ConstantOf(lhs)) {
    return AffineExpr::GetConstant(lhs.context(), llvm::mod(*value, modulus));
  }
  if (IsMultipleOf(lhs, modulus)) return AffineExpr::GetConstant(lhs.context(), 0);
  if (lhs.op() == Op::kAdd) {
    if (IsMultipleOf(lhs.lhs(), modulus)) return Make(Op::kMod, lhs.rhs(), rhs);
    if (IsMultipleOf(lhs.rhs(), modulus)) return Make(Op::kMod, lhs.lhs(), rhs);
  }
  const int64_t inner = RightConstant(lhs, Op::kMod).value_or(0);
  return inner >= 1 && inner % modulus == 0 ? Make(Op::kMod, lhs.lhs(), rhs) : AffineExpr();
}

// Dimensions come before symbols, and each in the order of their positions.
bool AreOutOfOrder(AffineExpr lhs, AffineExpr rhs) {
  return lhs.op() > Op::kConstant && rhs.op() > Op::kConstant &&
         std::pair(lhs.op(), lhs.value()) > std::pair(rhs.op(), rhs.value());
}

}  // namespace

bool AffineExpr::HasDimension() const {
  return is_binary() ? SummaryOf(*this).has_dimension : op() == Op::kDimension;
}

AffineExpr AffineExpr::GetBinary(Op op, AffineExpr lhs, AffineExpr rhs) {
  const AffineExpr simplified = op == Op::kAdd   ? SimplifySum(lhs, rhs)
                                : op == Op::kMul ? SimplifyProduct(lhs, rhs)
                                : op == Op::kMod ? SimplifyModulo(lhs, rhs)
                                                 : SimplifyQuotient(op, lhs, rhs);
  if (simplified) return simplified;
  if ((op == Op::kAdd || op == Op::kMul) && AreOutOfOrder(lhs, rhs)) std::swap(lhs, rhs);
  const Summary summary = {static_cast<int64_t>(op), lhs.HasDimension() || rhs.HasDimension(),
                           KnownDivisor(op, lhs, rhs)};
  return AffineExpr(internal::Unique(lhs.context(), kFirst, {lhs.storage(), rhs.storage()},
                                     internal::AsBytes<Summary>(summary)));
}

}  // namespace graft
