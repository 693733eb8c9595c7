// Applies compiled patterns to the ops nested in an operation.
//
// A driver stops at the first error. The rewrite that failed is undone and the others stay, so the
// IR, which must verify to begin with, still does.

#ifndef GRAFT_REWRITE_DRIVER_H_
#define GRAFT_REWRITE_DRIVER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/operation.h"
#include "rewrite/observer.h"
#include "rewrite/pattern_set.h"

namespace graft {

namespace internal {
class WorkBudget;
}  // namespace internal

struct DriverOptions {
  // Visit ops from the first to the last, parents before children.
  bool top_down = false;
  // For the greedy driver. It is an error if the last iteration still changes something.
  uint32_t max_iterations = 10;
  // It is an error to need more. If unset, the greedy driver gives up on rules that have not
  // settled after a few seconds' work, plus an allowance in proportion to the IR.
  std::optional<uint64_t> max_rewrites;
  // Threads that rewrite isolated ops, such as functions; 0 means one per core. The diagnostics do
  // not depend on it, nor does the result, except for which other functions an error finds
  // rewritten.
  uint32_t jobs = 1;
  // They hear of each rewrite, in this order, and may veto it. With any, one thread is used.
  std::vector<RewriteObserver*> observers;
  // For the greedy driver, even without patterns. It folds each op before it tries them, gathers
  // and merges constants, and removes dead block arguments, as upstream's does by default.
  bool fold = false;

  // Internal. For calls, one after the other, that are to share those few seconds.
  internal::WorkBudget* budget = nullptr;
  // Internal. Whether the observers have had their OnStart.
  bool has_started = false;
};

struct DriverSummary {
  uint64_t num_rewrites = 0;
  // Removing dead ops and unreachable blocks counts too.
  bool changed = false;
  // Whether an observer ended the run.
  bool stopped = false;
  uint64_t num_folds = 0;
  // Ops that gave way to an equal one, constants included.
  uint64_t num_merged = 0;
};

// Rewrites until no pattern matches, and removes trivially dead ops and unreachable blocks, exactly
// as upstream MLIR's greedy driver does with folding and region simplification off. With no
// patterns it does nothing, unless it folds.
absl::StatusOr<DriverSummary> ApplyGreedily(Operation* root, const CompiledPatterns& patterns,
                                            const DriverOptions& options = {});

// Tries the patterns once on each op that is there at the start, children first. It neither
// revisits an op nor removes dead ones, so it suits rules that leave their root in place.
absl::StatusOr<DriverSummary> ApplyInWalk(Operation* root, const CompiledPatterns& patterns,
                                          const DriverOptions& options = {});

// Makes all ops legal, as the `Convert`, `Legal`, `Illegal` and `Cast` declarations of the rule
// files define that; see docs/conversion.md. It reports each op that it cannot. The types are then
// as they were, and the rewrites stay. Of the options it heeds `max_rewrites` and `observers`.
absl::StatusOr<DriverSummary> ApplyConversion(Operation* root, const CompiledPatterns& patterns,
                                              const DriverOptions& options = {});

// Replaces each op with an equal one that dominates it, and removes trivially dead ones, as
// upstream's CSE does. Of the options it heeds `jobs` and `observers`.
DriverSummary EliminateCommonSubexpressions(Operation* root, const DriverOptions& options = {});

}  // namespace graft

#endif  // GRAFT_REWRITE_DRIVER_H_
