#include "rewrite/driver/scope_driver.h"

namespace graft::internal {
namespace {

class WalkDriver final : public ScopeDriver {
 public:
  WalkDriver(const CompiledState& compiled, const DriverOptions& options)
      : ScopeDriver(compiled, options, /*revisits=*/false) {}

  bool Run(Operation* scope, const BudgetClaim& /*claim*/) override {
    applicator_.transaction().set_scope(scope);
    // Listing the ops first lets a rewrite erase or move any of them.
    ListOpsIn(scope, options_.top_down);
    worklist_.Reverse();
    while (Operation* op = worklist_.Pop()) {
      const Applicator::Outcome outcome = applicator_.TryPatterns(op);
      if (outcome == Applicator::Outcome::kFailed) {
        worklist_.Clear();
        return false;
      }
      changed_ |= outcome != Applicator::Outcome::kUnchanged;
    }
    return true;
  }

  void OnErased(Operation* op) override { worklist_.Remove(op); }
};

}  // namespace

std::unique_ptr<ScopeDriver> MakeWalkDriver(const CompiledState& compiled,
                                            const DriverOptions& options) {
  return std::make_unique<WalkDriver>(compiled, options);
}

}  // namespace graft::internal
