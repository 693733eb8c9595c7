// What the drivers have in common.

#ifndef GRAFT_REWRITE_DRIVER_SCOPE_DRIVER_H_
#define GRAFT_REWRITE_DRIVER_SCOPE_DRIVER_H_

#include <memory>
#include <vector>

#include "ir/analysis/dominance.h"
#include "rewrite/driver/applicator.h"
#include "rewrite/driver/work_budget.h"

namespace graft::internal {

// Rewrites one scope after another, on one thread.
class ScopeDriver : public RewriteListener {
 public:
  // Rewrites the ops nested in `scope`. Returns false after Outcome::kFailed.
  virtual bool Run(Operation* scope, const BudgetClaim& claim) = 0;

  Applicator& applicator() { return applicator_; }
  bool changed() const { return changed_; }
  // Why Run failed. Empty if an observer stopped it.
  virtual std::vector<Diagnostic> Errors() {
    return applicator_.error() ? std::vector{*applicator_.error()} : std::vector<Diagnostic>();
  }
  // Adds its counts of clean-ups.
  virtual void CountCleanUps(DriverSummary& /*summary*/) const {}

 protected:
  ScopeDriver(const CompiledState& compiled, const DriverOptions& options, bool revisits)
      : options_(options), applicator_(compiled, options, *this, worklist_, revisits) {}

  // Pushes the ops in `parent`, but for unreachable blocks, where an op may even use its own
  // result.
  void ListOpsIn(const Operation* parent, bool parents_first) {
    for (const Region& region : parent->regions()) {
      const auto reachable = ReachableBlocks(region);
      for (const Block* block : region.blocks()) {
        if (!reachable.contains(block)) continue;
        for (Operation* op : block->ops()) {
          if (parents_first) worklist_.Push(op);
          ListOpsIn(op, parents_first);
          if (!parents_first) worklist_.Push(op);
        }
      }
    }
  }

  const DriverOptions& options_;
  Worklist worklist_;
  Applicator applicator_;
  bool changed_ = false;
};

std::unique_ptr<ScopeDriver> MakeGreedyDriver(const CompiledState& compiled,
                                              const DriverOptions& options);
std::unique_ptr<ScopeDriver> MakeWalkDriver(const CompiledState& compiled,
                                            const DriverOptions& options);
std::unique_ptr<ScopeDriver> MakeConversionDriver(const CompiledState& compiled,
                                                  const DriverOptions& options);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_SCOPE_DRIVER_H_
