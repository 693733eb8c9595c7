// Splits the IR into scopes that cannot affect one another, and runs a driver on each.
//
// The split is the same for any number of threads. It pays on one too, since a function stays in
// the cache for all of its iterations.

#include "rewrite/driver.h"

#include <algorithm>

#include "ir/status.h"
#include "ir/support/parallel.h"
#include "ir/support/pool.h"
#include "llvm/ADT/StringExtras.h"
#include "rewrite/driver/observation.h"
#include "rewrite/driver/scope_driver.h"

namespace graft {
namespace {

using internal::CompiledState;
using internal::ScopeDriver;

constexpr size_t kBatchesPerWorker = 64;

// Appends the isolated ops in the symbol table `table`. False if something there could change: an
// op that a pattern may match or that may be dead.
bool FindIndependentScopes(const Operation* table, const CompiledState& compiled,
                           std::vector<Operation*>& scopes) {
  if (table->regions().size() != 1 || !table->region(0).HasOneBlock()) return false;
  for (Operation* op : table->region(0).front()->ops()) {
    if (compiled.CanMatch(op->name()) || compiled.folders.contains(op->name().storage()) ||
        op->num_results() > 0 || (op->name().definition() && !op->HasTrait(Trait::kSymbol))) {
      return false;
    }
    if (op->regions().empty()) continue;
    if (!op->HasTrait(Trait::kIsolatedFromAbove)) return false;
    if (!op->HasTrait(Trait::kSymbolTable)) {
      scopes.push_back(op);
    } else if (!FindIndependentScopes(op, compiled, scopes)) {
      return false;
    }
  }
  return true;
}

// What happened in one scope.
struct ScopeReport {
  size_t scope;
  std::vector<internal::PatternWarning> warnings;
  // Several only for the ops that a conversion leaves.
  std::vector<Diagnostic> errors;
};

struct Worker {
  std::unique_ptr<ScopeDriver> driver;
  std::vector<ScopeReport> reports;
};

// Reports as one thread would have: in order, one warning a pattern, up to the first error.
absl::Status EmitReports(Context& context, std::vector<Worker>& workers) {
  std::vector<const ScopeReport*> reports;
  for (const Worker& worker : workers) {
    for (const ScopeReport& report : worker.reports) reports.push_back(&report);
  }
  std::ranges::sort(reports, {}, &ScopeReport::scope);
  llvm::DenseSet<uint32_t> warned;
  for (const ScopeReport* report : reports) {
    for (const auto& [pattern, warning] : report->warnings) {
      if (warned.insert(pattern).second) context.diagnostics().Emit(warning);
    }
    llvm::SmallVector<std::string, 1> texts;
    for (const Diagnostic& error : report->errors)
      texts.emplace_back(Report(context, error).message());
    if (!texts.empty()) return absl::InvalidArgumentError(llvm::join(texts, "\n"));
  }
  return absl::OkStatus();
}

absl::StatusOr<DriverSummary> DriveScopes(Operation* root, const CompiledState& compiled,
                                          const DriverOptions& options,
                                          decltype(internal::MakeGreedyDriver)& make_driver) {
  // A conversion changes the signatures that functions know each other by.
  const bool converts = &make_driver == &internal::MakeConversionDriver;
  if (compiled.patterns().empty() && !options.fold && !converts) return DriverSummary();
  std::vector<Operation*> scopes;
  // A limit on rewrites counts through all the IR.
  if (converts || !compiled.is_concurrent || options.max_rewrites ||
      !FindIndependentScopes(root, compiled, scopes)) {
    scopes = {root};
  }

  std::vector<Worker> workers(
      internal::NumWorkers(compiled.observation ? 1 : options.jobs, scopes.size()));
  // Neighbours go to one thread, since a driver fetches the next scope into its own cache.
  const size_t num_batches = std::min(scopes.size(), workers.size() * kBatchesPerWorker);
  internal::WorkBudget own_budget;
  internal::WorkBudget& budget = options.budget ? *options.budget : own_budget;
  budget.Start(num_batches);
  internal::ParallelFor(workers.size(), num_batches, [&](uint32_t worker_index, size_t batch) {
    Worker& worker = workers[worker_index];
    if (!worker.driver) worker.driver = make_driver(compiled, options);
    const size_t end = scopes.size() * (batch + 1) / num_batches;
    bool succeeded = true;
    for (size_t scope = scopes.size() * batch / num_batches; succeeded && scope < end; ++scope) {
      succeeded = worker.driver->Run(scopes[scope], {budget, batch});
      internal::Applicator& applicator = worker.driver->applicator();
      if (!succeeded || !applicator.warnings().empty()) {
        worker.reports.push_back(
            {scope, std::exchange(applicator.warnings(), {}), worker.driver->Errors()});
      }
    }
    worker.driver->applicator().Pause();
    budget.End(batch, succeeded);
    return succeeded;
  });
  internal::AbandonFreePiecesIfWanted();
  if (absl::Status status = EmitReports(root->context(), workers); !status.ok()) return status;

  DriverSummary summary;
  for (const Worker& worker : workers) {
    if (!worker.driver) continue;
    summary.num_rewrites += worker.driver->applicator().num_rewrites();
    summary.changed |= worker.driver->changed();
    worker.driver->CountCleanUps(summary);
  }
  return summary;
}

// Any driver lets a rule ask what `Convert` declares, but only one acts on the declarations.
void WarnOfIdleDeclarations(Context& context, const internal::Program& program) {
  const auto asks = [](const auto& call) { return call.name.value() == "conversion.type"; };
  const internal::FunctionInfo* idle = program.FindFunction(internal::kConvertFunction);
  if (!idle || llvm::any_of(program.calls, asks)) {
    idle = program.FindFunction(internal::kLegalityFunction);
  }
  if (!idle) return;
  context.diagnostics().Emit(Diagnostic::Warning(
      idle->location, "this declaration has no effect without the driver 'convert'"));
}

absl::StatusOr<DriverSummary> Drive(Operation* root, const CompiledState& compiled,
                                    const DriverOptions& options,
                                    decltype(internal::MakeGreedyDriver)& make_driver) {
  if (&root->context() != compiled.linked.program.context) {
    return absl::InvalidArgumentError("the IR and the patterns belong to different contexts");
  }
  if (&make_driver != &internal::MakeConversionDriver) {
    WarnOfIdleDeclarations(root->context(), compiled.linked.program);
  }
  if (options.observers.empty()) return DriveScopes(root, compiled, options, make_driver);
  std::shared_ptr<internal::Observation> observation = compiled.spare_observations.Take();
  if (!observation) observation = std::make_shared<internal::Observation>(compiled);
  observation->Start(root, options);
  absl::StatusOr<DriverSummary> summary =
      DriveScopes(root, observation->state(), options, make_driver);
  if (summary.ok()) {
    summary->changed |= observation->has_changed();
    summary->stopped = observation->has_stopped();
  }
  compiled.spare_observations.Put(std::move(observation));
  return summary;
}

}  // namespace

absl::StatusOr<DriverSummary> ApplyGreedily(Operation* root, const CompiledPatterns& patterns,
                                            const DriverOptions& options) {
  return Drive(root, patterns.state(), options, internal::MakeGreedyDriver);
}

absl::StatusOr<DriverSummary> ApplyInWalk(Operation* root, const CompiledPatterns& patterns,
                                          const DriverOptions& options) {
  return Drive(root, patterns.state(), options, internal::MakeWalkDriver);
}

absl::StatusOr<DriverSummary> ApplyConversion(Operation* root, const CompiledPatterns& patterns,
                                              const DriverOptions& options) {
  return Drive(root, patterns.state(), options, internal::MakeConversionDriver);
}

}  // namespace graft
