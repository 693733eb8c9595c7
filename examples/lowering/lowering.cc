// A plugin that helps to lower the `toy` dialect: a constraint, a rewrite, and a C++ pattern.

#include <bit>

#include "rewrite/plugin.h"

namespace {

using graft::Operation;
using graft::Rewriter;
using graft::Value;

// Multiplies by repeated squaring, which takes a loop that no pattern can express.
Value BuildPower(Rewriter& rewriter, Value base, int64_t exponent) {
  const auto multiply = [&](Value a, Value b) {
    return rewriter.Create("arith.mulf", {.operands = {a, b}, .result_types = {a.type()}})
        ->result(0);
  };
  Value result = base;
  for (int bit = std::bit_width<uint64_t>(exponent) - 2; bit >= 0; --bit) {
    result = multiply(result, result);
    if (exponent >> bit & 1) result = multiply(result, base);
  }
  return result;
}

// toy.sum(a, b, c) becomes (a + b) + c.
bool LowerSum(Rewriter& rewriter, Operation* sum) {
  if (sum->num_operands() == 0) return false;
  Value total = sum->operand(0);
  for (const Value term : llvm::drop_begin(sum->operands())) {
    total =
        rewriter.Create("arith.addf", {.operands = {total, term}, .result_types = {total.type()}})
            ->result(0);
  }
  rewriter.Replace(sum, {total});
  return true;
}

}  // namespace

GRAFT_PLUGIN(patterns) {
  patterns.natives().AddConstraint("toy.is_small_exponent",
                                   [](int64_t exponent) { return exponent >= 1 && exponent <= 64; },
                                   {.summary = "a is from 1 to 64", .concurrent = true});
  patterns.natives().AddRewrite(
      "toy.build_power", BuildPower,
      {.summary = "Multiplications that raise a to the power b", .concurrent = true});
  patterns.Add({.name = "lower_sum", .root = "toy.sum", .rewrite = LowerSum, .concurrent = true});
}
