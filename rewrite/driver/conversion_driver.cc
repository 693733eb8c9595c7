// Applies rules to the ops that are not legal, and then changes the types that are left.

#include "ir/support/str_cat.h"
#include "ir/walk.h"
#include "rewrite/driver/observation.h"
#include "rewrite/driver/retyping.h"
#include "rewrite/driver/scope_driver.h"
#include "rewrite/observe/mismatch.h"

namespace graft::internal {
namespace {

constexpr size_t kMaxOpsReported = 50;
constexpr size_t kMaxRulesExplained = 4;
constexpr uint32_t kMaxGenerations = 1024;
// The budget is in changes, and an op takes several.
constexpr uint64_t kWorkPerOp = 8;

class ConversionDriver final : public ScopeDriver {
 public:
  ConversionDriver(const CompiledState& compiled, const DriverOptions& options)
      : ScopeDriver(compiled, options, /*revisits=*/false),
        compiled_(compiled),
        target_(applicator_.frame()) {}

  bool Run(Operation* scope, const BudgetClaim& claim) override {
    if (!target_.is_declared()) {
      applicator_.error() = Diagnostic::Error(
          compiled_.patterns().empty() ? scope->location() : compiled_.patterns()[0].location,
          "a conversion needs a rule file that declares 'Convert' or 'Illegal'");
      return false;
    }
    applicator_.transaction().set_scope(scope);
    uint64_t size = 0;
    WalkPreOrder(scope, [&](const Operation* op) {
      size += 1 + op->num_operands();
      if (IsCast(op)) own_casts_.insert(op);
      if (!compiled_.patterns().empty()) generations_[op] = 0;
    });
    const uint64_t limit = claim.budget.Share(size) + claim.budget.rest() / kWorkPerOp;
    return ApplyRules(scope, options_.max_rewrites ? UINT64_MAX : limit) && ChangeTypes(scope);
  }

  std::vector<Diagnostic> Errors() override {
    return remaining_.empty() ? ScopeDriver::Errors() : remaining_;
  }

  void OnInserted(Operation* op) override {
    if (!is_applying_) return;
    worklist_.Push(op);
    num_made_ += generations_.try_emplace(op, generation_ + 1).second;
  }
  void OnErased(Operation* op) override {
    worklist_.Remove(op);
    generations_.erase(op);
    if (is_applying_) own_casts_.erase(op);
  }
  // The users keep the types that they have.
  void OnReplaced(Operation* op, ValueRange replacements) override {
    Rewriter& rewriter = applicator_.rewriter();
    const InsertionPoint resume = rewriter.insertion_point();
    for (const auto [result, value] : llvm::zip(op->results(), replacements)) {
      if (result.type() == value.type() || !is_applying_) continue;
      applicator_.transaction().warnings().clear();
      Operation* definer = value.defining_op();
      const bool is_later = definer && definer->block() == op->block() && op->IsBefore(definer);
      rewriter.set_insertion_point(InsertionPoint::After(is_later ? definer : op));
      rewriter.ReplaceUses(result, CastTo(rewriter, value, result.type()));
    }
    rewriter.set_insertion_point(resume);
  }

 private:
  bool TakeError() {
    Fault& error = applicator_.frame().match_error();
    if (error) applicator_.error() = std::exchange(error, std::nullopt);
    return applicator_.error().has_value();
  }

  bool NeedsRule(Operation* op) {
    if (!compiled_.CanMatch(op->name()) || (IsCast(op) && !own_casts_.contains(op))) return false;
    const std::optional<bool> is_legal = target_.IsLegal(op);
    return is_legal ? !*is_legal : target_.HasOldTypes(op);
  }

  // A rewrite may let a rule take an op that has had its turn, so this sweeps until none does.
  bool ApplyRules(Operation* scope, uint64_t allowance) {
    const uint64_t start = applicator_.work();
    is_applying_ = true;
    for (bool has_applied = true; std::exchange(has_applied, false);) {
      ListOpsIn(scope, /*parents_first=*/true);
      worklist_.Reverse();
      while (Operation* op = worklist_.Pop()) {
        if (!NeedsRule(op) && !TakeError()) continue;
        // An op that a rule leaves in place grows older too.
        generation_ = generations_[op]++;
        const auto outcome =
            TakeError() ? Applicator::Outcome::kFailed : applicator_.TryPatterns(op);
        if (outcome == Applicator::Outcome::kUnchanged) --generations_[op];
        const bool is_too_old = generation_ > kMaxGenerations && !options_.max_rewrites;
        if ((is_too_old || num_made_ > allowance) && !applicator_.error()) {
          applicator_.error() = applicator_.DescribeUnrest(
              applicator_.last_root(), (start + applicator_.work()) / 2,
              is_too_old ? StrCat(kMaxGenerations, " rewrites of rewrites")
                         : "the limit on new ops");
        }
        if (outcome == Applicator::Outcome::kFailed || TakeError()) {
          worklist_.Clear();
          return false;
        }
        has_applied |= outcome != Applicator::Outcome::kUnchanged;
        changed_ |= has_applied;
      }
    }
    is_applying_ = false;
    return true;
  }

  bool ChangeTypes(Operation* scope) {
    Transaction& transaction = applicator_.transaction();
    if (compiled_.observation) compiled_.observation->WillCleanUp(CleanUp::kRetype, scope);
    const std::vector<IllegalOp> illegal =
        Retype(scope, target_, applicator_.rewriter(), own_casts_);
    if (TakeError() || (!illegal.empty() && !transaction.failed())) {
      transaction.Rollback();
      if (!applicator_.error()) Report(illegal);
      return false;
    }
    if (transaction.journal().empty() && !transaction.failed()) return true;
    applicator_.error() = applicator_.Conclude(CleanUp::kRetype, scope);
    if (applicator_.error()) {
      applicator_.error()->message.insert(0, "with the types converted, ");
      return false;
    }
    return changed_ = true;
  }

  void Report(llvm::ArrayRef<IllegalOp> illegal) {
    const Catalog& catalog = compiled_.catalog();
    PlanRunner runner(catalog);
    OpText text;
    for (const auto& [op, reason] : illegal.take_front(kMaxOpsReported)) {
      Diagnostic& error = remaining_.emplace_back(Diagnostic::Error(
          op->location(), StrCat("'", op->name(), "' remains illegal: ", reason)));
      for (const PatternSummary& pattern : catalog.patterns) {
        const bool has_plan = catalog.variants[pattern.index][0] < catalog.separate.plans.size();
        if (!pattern.root.empty() && pattern.root != op->name().str()) continue;
        if (error.notes.size() == kMaxRulesExplained) break;
        const PlanRunner::Result result = has_plan ? runner.Run(pattern, op) : PlanRunner::Result();
        if (!result.failed) {
          error.AddNote(pattern.location, Describe(pattern) + " did not rewrite it");
          continue;
        }
        const Mismatch mismatch = DescribeMismatch(runner, result, text);
        error.AddNote(mismatch.in_pattern,
                      StrCat(Describe(pattern), " does not match: ", mismatch.message));
      }
      if (error.notes.empty()) error.message += "; no rule is for this op";
    }
    if (illegal.size() > kMaxOpsReported) {
      remaining_.push_back(Diagnostic::Error(
          illegal[kMaxOpsReported].op->location(),
          StrCat("from here on, ", illegal.size() - kMaxOpsReported, " more remain illegal")));
    }
  }

  const CompiledState& compiled_;
  ConversionTarget target_;
  bool is_applying_ = false;
  // How many rewrites have led to each op, and to the one that has its turn.
  llvm::DenseMap<const Operation*, uint32_t> generations_;
  uint32_t generation_ = 0;
  uint64_t num_made_ = 0;
  llvm::DenseSet<const Operation*> own_casts_;
  std::vector<Diagnostic> remaining_;
};

}  // namespace

std::unique_ptr<ScopeDriver> MakeConversionDriver(const CompiledState& compiled,
                                                  const DriverOptions& options) {
  return std::make_unique<ConversionDriver>(compiled, options);
}

}  // namespace graft::internal
