// Applies several sets of patterns in turn, each with its own driver and clean-ups.

#ifndef GRAFT_REWRITE_STAGES_H_
#define GRAFT_REWRITE_STAGES_H_

#include <cstdint>
#include <string>

#include "llvm/ADT/STLFunctionalExtras.h"
#include "rewrite/driver.h"

namespace graft {

enum class Driver : uint8_t { kGreedy, kWalk, kConvert };

struct Stage {
  // For observers. May be empty.
  std::string name;
  CompiledPatterns patterns;
  Driver driver = Driver::kGreedy;
  // With `fold`, any driver but the greedy one is followed by a run that only folds.
  DriverOptions options;
  // Whether the stage ends with EliminateCommonSubexpressions.
  bool cse = false;
};

// Ends at the first error, or when an observer stops a stage. An observer of several stages sees
// them as one run. `after` is called with the index of each stage that has succeeded.
absl::StatusOr<DriverSummary> ApplyStages(
    Operation* root, llvm::ArrayRef<Stage> stages,
    llvm::function_ref<void(size_t, const DriverSummary&)> after = {});

}  // namespace graft

#endif  // GRAFT_REWRITE_STAGES_H_
