// Folders that are written as rules. The first that matches an op's operands decides:
//
//   "x, 0 -> x; subi(a, b), b -> a"
//
// | Left side        | Matches                                                             |
// |------------------|---------------------------------------------------------------------|
// | `x`, `_`         | Any value. A letter that occurs again stands for the same value     |
// | `subi(a, b)`     | The result of that op of the same dialect, which has one            |
// | `0 1 -1 min max` | That integer, or a splat of it. The last two are the signed extremes |
// | `+0. -0. 1. +inf -inf nan` | That float, or a splat of it                              |
// | `poison`         | `ub.poison`                                                         |
// | `k=0`            | The term, which the letter then stands for                          |
//
// After `->` comes each result: a letter, `'k` for a new constant equal to `k`, or the integer `0`.
// A rule does not apply if a letter has another type than its result. After `=>` come letters for
// the op's new operands.

#ifndef GRAFT_IR_DIALECTS_COMMON_FOLD_RULES_H_
#define GRAFT_IR_DIALECTS_COMMON_FOLD_RULES_H_

#include <string_view>

#include "ir/dialect.h"
#include "ir/folding.h"

namespace graft::internal {

Folder FoldRules(const Dialect& dialect, std::string_view rules);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_COMMON_FOLD_RULES_H_
