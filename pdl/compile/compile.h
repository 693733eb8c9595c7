// From `pdl` and `pdl_interp` ops to one program.

#ifndef GRAFT_PDL_COMPILE_COMPILE_H_
#define GRAFT_PDL_COMPILE_COMPILE_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "interpreter/program.h"
#include "pdl/compile/match_plan.h"
#include "pdl/rule/reader.h"

namespace graft {
class Natives;
}  // namespace graft

namespace graft::internal {

inline constexpr size_t kMaxPatterns = 1'000'000;

// Whether the natives behind `==` are graft's own. Patterns that differ in what they compare with
// can then be told apart by a switch.
bool HasBuiltInComparisons(const Natives& natives);

// Merges the patterns and matchers found at any depth in the verified `modules`. Appends what it
// finds wrong to `diagnostics`, and gives no program if that includes an error.
std::optional<Program> CompilePatterns(Context& context, llvm::ArrayRef<Operation*> modules,
                                       bool has_built_in_comparisons,
                                       std::vector<Diagnostic>& diagnostics);

struct PlannedClause {
  const Rule* rule;
  MatchPlan plan;
};

// What the first patterns of a program, those from `pdl.pattern`s, were made of.
struct SeparatePatterns {
  explicit SeparatePatterns(Context& context) : reader(context) {}

  RuleReader reader;
  std::vector<const Rule*> rules;
  std::vector<MatchPlan> plans;
  // For each function of the program.
  std::vector<std::vector<PlannedClause>> clauses;
  Vocabulary vocabulary;
};

// Compiles modules again, which must have succeeded before, to the same list of patterns. But no
// pattern is dropped for being shadowed, and each has constraint calls of its own.
Program CompileSeparately(Context& context, llvm::ArrayRef<Operation*> modules,
                          bool has_built_in_comparisons, SeparatePatterns& parts);

}  // namespace graft::internal

#endif  // GRAFT_PDL_COMPILE_COMPILE_H_
