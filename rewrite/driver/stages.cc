#include "rewrite/stages.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "rewrite/compiled_state.h"

namespace graft {
namespace {

auto FunctionFor(Driver driver) -> decltype(&ApplyGreedily) {
  switch (driver) {
    case Driver::kGreedy:
      break;
    case Driver::kWalk:
      return ApplyInWalk;
    case Driver::kConvert:
      return ApplyConversion;
  }
  return ApplyGreedily;
}

void Add(const DriverSummary& part, DriverSummary& total) {
  total.num_rewrites += part.num_rewrites;
  total.num_folds += part.num_folds;
  total.num_merged += part.num_merged;
  total.changed |= part.changed;
  total.stopped |= part.stopped;
}

absl::StatusOr<DriverSummary> FoldAlone(Operation* root, const CompiledPatterns& patterns,
                                        const DriverOptions& options) {
  PatternSet folders(patterns.context());
  for (const auto& [name, list] : patterns.state().folders) {
    for (const NativeFolder& folder : list) folders.AddFolder(folder);
  }
  const absl::StatusOr<CompiledPatterns> compiled = folders.Compile();
  if (!compiled.ok()) return compiled.status();
  return ApplyGreedily(root, *compiled, options);
}

absl::StatusOr<DriverSummary> ApplyStage(Operation* root, const Stage& stage) {
  DriverOptions options = stage.options;
  options.has_started = true;
  absl::StatusOr<DriverSummary> summary = FunctionFor(stage.driver)(root, stage.patterns, options);
  if (!summary.ok() || summary->stopped) return summary;
  if (options.fold && stage.driver != Driver::kGreedy) {
    const absl::StatusOr<DriverSummary> folded = FoldAlone(root, stage.patterns, options);
    if (!folded.ok()) return folded;
    Add(*folded, *summary);
  }
  if (stage.cse) Add(EliminateCommonSubexpressions(root, options), *summary);
  return summary;
}

}  // namespace

absl::StatusOr<DriverSummary> ApplyStages(
    Operation* root, llvm::ArrayRef<Stage> stages,
    llvm::function_ref<void(size_t, const DriverSummary&)> after) {
  DriverSummary total;
  llvm::SmallPtrSet<RewriteObserver*, 8> started;
  for (size_t i = 0; i < stages.size() && !total.stopped; ++i) {
    for (RewriteObserver* observer : stages[i].options.observers) {
      if (started.insert(observer).second) observer->OnStart(root);
      observer->OnStage(stages[i].name);
    }
    const absl::StatusOr<DriverSummary> summary = ApplyStage(root, stages[i]);
    if (!summary.ok()) return summary;
    Add(*summary, total);
    if (after) after(i, *summary);
  }
  return total;
}

}  // namespace graft
