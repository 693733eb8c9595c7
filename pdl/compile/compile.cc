#include "pdl/compile/compile.h"

#include <algorithm>
#include <tuple>

#include "ir/support/str_cat.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "pdl/compile/interp_lowering.h"
#include "pdl/compile/matcher_emitter.h"
#include "pdl/compile/rewrite_emitter.h"
#include "pdl/rule/checks.h"
#include "pdl/rule/functions.h"

namespace graft::internal {
namespace {

// Sorts best first: the highest benefit, then the most ops, then the earliest. All matches of one
// benefit in one `pdl_interp` matcher are equal, and come after PDL's.
struct Precedence {
  friend auto operator<=>(const Precedence& a, const Precedence& b) {
    return std::tie(b.benefit, b.num_ops, a.index) <=> std::tie(a.benefit, a.num_ops, b.index);
  }

  uint32_t benefit;
  uint32_t num_ops;
  size_t index;
};

class Compiler {
 public:
  Compiler(Context& context, bool has_built_in_comparisons, std::vector<Diagnostic>& diagnostics)
      : has_built_in_comparisons_(has_built_in_comparisons),
        diagnostics_(diagnostics),
        out_(context),
        reader_(context) {}

  std::optional<Program> Run(llvm::ArrayRef<Operation*> modules) {
    for (Operation* module : modules) Collect(module);
    if (HasError()) return std::nullopt;
    PlanAndEmitRewrites();
    PlanFunctions(modules);
    if (HasError()) return std::nullopt;
    RankAll();
    EmitMatchers();
    EmitFunctions();
    if (HasError()) return std::nullopt;
    Program program = std::move(out_).Finish();
    if (matchers_.empty() && llvm::all_of(plans_, std::mem_fn(&MatchPlan::has_reach)))
      program.reach = std::move(reach_);
    const std::string flaw = VerifyBytecode(program);
    if (flaw.empty()) return program;
    Fail(modules.front(), "graft has compiled these patterns wrongly: " + flaw);
    return std::nullopt;
  }

  Program RunSeparately(llvm::ArrayRef<Operation*> modules, SeparatePatterns& parts) && {
    is_separate_ = true;
    std::optional<Program> program = Run(modules);
    if (!program) llvm::report_fatal_error("patterns that compiled once no longer do");
    for (MatchPlan& plan : plans_) plan.conditions.pop_back();
    parts.reader = std::move(reader_);
    parts.rules = std::move(rules_);
    parts.plans = std::move(plans_);
    parts.clauses = std::move(clauses_);
    parts.vocabulary = std::move(vocabulary_);
    return *std::move(program);
  }

 private:
  void Fail(const Operation* at, std::string message) {
    diagnostics_.push_back(Diagnostic::Error(at->location(), std::move(message)));
  }
  bool HasError() const {
    return std::ranges::count(diagnostics_, Severity::kError, &Diagnostic::severity) > 0;
  }

  void Collect(Operation* module) {
    const size_t count_before = patterns_.size() + matchers_.size() + num_clauses_;
    const Operation* stranger = nullptr;
    WalkPreOrder(module, [&](const Operation* op) {
      const std::string_view name = op->name().str();
      if (name == "pdl.pattern") {
        patterns_.push_back(op);
        return WalkResult::kSkip;
      }
      if (name == "pdl.function") {
        ++num_clauses_;
        return WalkResult::kSkip;
      }
      if (name == "pdl_interp.func" && SymbolName(op).value() == "matcher") {
        matchers_.push_back(op);
        return WalkResult::kSkip;
      }
      if (!stranger && name != "builtin.module") stranger = op;
      return WalkResult::kAdvance;
    });
    if (stranger && patterns_.size() + matchers_.size() + num_clauses_ == count_before) {
      Fail(stranger, StrCat("expected a 'pdl.pattern', or a 'pdl_interp.func' called @matcher, but "
                            "the pattern file holds only other ops, such as '",
                            stranger->name(), "'"));
    }
    if (patterns_.size() > kMaxPatterns) {
      Fail(patterns_[kMaxPatterns],
           StrCat("this is past the limit of ", kMaxPatterns, " patterns"));
      patterns_.clear();
    }
  }

  // Does all that needs a rule while it is in the cache.
  void PlanAndEmitRewrites() {
    PositionLoader loader(out_, vocabulary_);
    plans_.reserve(patterns_.size());
    for (const Operation* op : patterns_) {
      const size_t index = plans_.size();
      if (!is_separate_) reader_.Forget();
      const Rule& rule = reader_.Read(op);
      RuleReport report(rule, diagnostics_);
      CheckRule(rule, report);
      if (is_separate_) vocabulary_.owner = index;
      MatchPlan& plan = plans_.emplace_back(PlanMatch(rule, vocabulary_, report));
      if (report.has_error()) continue;
      if (is_separate_) {
        rules_.push_back(&rule);
        // A last question that always holds, and that no other pattern asks.
        plan.conditions.push_back({vocabulary_.questions.Intern(
            {.kind = Question::kExists, .number = vocabulary_.owner})});
      }
      for (const Reach::Step& step : std::exchange(plan.passages, {})) reach_.AddPassage(step);
      for (const Reach::Step& step : std::exchange(plan.tests, {})) reach_.AddTest(step);
      ranking_.push_back({rule.benefit, rule.is_in_order ? 1 : plan.num_ops, index});
      const Label rewrite = out_.NewLabel();
      out_.AddPattern({.name = rule.name,
                       .location = rule.location,
                       .benefit = rule.benefit,
                       .num_matched_ops = plan.num_ops,
                       .leaves_root = LeavesInPlace(rule, *plan.root),
                       .has_warned = report.has_warning()},
                      rewrite);
      out_.Bind(rewrite);
      EmitRewrite(rule, plan, loader, out_, report);
      // The next pattern can reuse the memory.
      if (!is_separate_) plan.exports = decltype(plan.exports)();
    }
  }

  // A function that nothing uses is left out, so it needs no natives.
  void PlanFunctions(llvm::ArrayRef<Operation*> modules) {
    if (num_clauses_ == 0) return;
    const Functions all = FindFunctions(modules, diagnostics_);
    std::vector<const Operation*> users = patterns_;
    llvm::append_range(users, matchers_);
    for (const std::string_view name : {kConvertFunction, kLegalityFunction, kCastFunction}) {
      if (const auto found = all.find(name); found != all.end()) users.push_back(found->second[0]);
    }
    vocabulary_.owner = patterns_.size();
    for (const auto& [name, ops] : FunctionsUsedBy(users, all)) {
      functions_.push_back(SignatureOf(ops[0]));
      std::vector<PlannedClause>& clauses = clauses_.emplace_back();
      for (const Operation* op : ops) {
        const Rule& rule = reader_.Read(op);
        RuleReport report(rule, diagnostics_);
        CheckRule(rule, report);
        clauses.push_back({&rule, PlanMatch(rule, vocabulary_, report)});
        ++vocabulary_.owner;
      }
    }
  }

  void EmitFunctions() {
    PositionLoader loader(out_, vocabulary_);
    for (const auto [function, clauses] : llvm::zip(functions_, clauses_)) {
      loader.StartAt(out_.BeginFunction(function));
      for (const PlannedClause& clause : clauses) {
        const Rule& rule = *clause.rule;
        const PositionLoader::Scope scope(loader);
        for (const Rule::Handle* each : rule.parameters)
          loader.Define(vocabulary_.Parameter(*each));
        const Label next = &clause == &clauses.back() ? Label() : out_.NewLabel();
        RuleReport report(rule, diagnostics_);
        out_.SetLocation(rule.location);
        EmitClause(
            clause.plan, vocabulary_, loader, next,
            [&] { EmitRewrite(rule, clause.plan, loader, out_, report); }, out_);
        if (next != Label()) out_.Bind(next);
      }
    }
  }

  void RankAll() {
    for (size_t i = 0; i < matchers_.size(); ++i) {
      WalkPreOrder(const_cast<Operation*>(matchers_[i]), [&](const Operation* op) {
        if (op->name().str() != "pdl_interp.record_match") return;
        const uint32_t benefit = op->GetAttribute("benefit").As<IntegerAttr>().ToInt64();
        ranking_.push_back({benefit, 0, i});
      });
    }
    llvm::sort(ranking_);
  }

  uint32_t RankOf(const Precedence& precedence) const {
    return llvm::lower_bound(ranking_, precedence) - ranking_.begin();
  }

  void EmitMatchers() {
    std::vector<NativeCallSite> constraints;
    constraints.reserve(vocabulary_.calls.size());
    for (uint32_t i = 0; i < vocabulary_.calls.size(); ++i) {
      constraints.push_back(vocabulary_.calls[i].site);
    }
    out_.PrependCalls(std::move(constraints));

    MatchTree tree(plans_);
    Continuation interp = {matchers_.empty() ? Label() : out_.NewLabel()};
    for (uint32_t rank = 0; rank < ranking_.size(); ++rank) {
      const auto [benefit, num_ops, index] = ranking_[rank];
      if (num_ops == 0) {
        interp.best_rank = std::min(interp.best_rank, rank);
      } else {
        out_.pattern(index).rank = rank;
        tree.Add(plans_[index], index, rank);
      }
    }
    tree.AddSwitches(vocabulary_, has_built_in_comparisons_);
    EmitMatcher(tree, plans_, vocabulary_, interp, out_);
    EmitInterpMatchers(interp.label);
  }

  void EmitInterpMatchers(Label entry) {
    for (size_t i = 0; i < matchers_.size(); ++i) {
      out_.Bind(entry);
      entry = i + 1 < matchers_.size() ? out_.NewLabel() : Label();
      const auto rank_of = [&](uint32_t benefit) { return RankOf({benefit, 0, i}); };
      if (Fault fault = LowerInterpMatcher(matchers_[i], entry, rank_of, out_)) {
        diagnostics_.push_back(*std::move(fault));
      }
    }
  }

  const bool has_built_in_comparisons_;
  std::vector<Diagnostic>& diagnostics_;
  Assembler out_;
  RuleReader reader_;
  // Kept only if the patterns are compiled separately, and so are the statements that plans name.
  std::vector<const Rule*> rules_;
  Vocabulary vocabulary_;
  std::vector<const Operation*> patterns_;
  std::vector<const Operation*> matchers_;
  std::vector<MatchPlan> plans_;
  size_t num_clauses_ = 0;
  // Those that are used, and the clauses of each.
  std::vector<FunctionInfo> functions_;
  std::vector<std::vector<PlannedClause>> clauses_;
  std::vector<Precedence> ranking_;
  Reach reach_;
  bool is_separate_ = false;
};

}  // namespace

std::optional<Program> CompilePatterns(Context& context, llvm::ArrayRef<Operation*> modules,
                                       bool has_built_in_comparisons,
                                       std::vector<Diagnostic>& diagnostics) {
  return Compiler(context, has_built_in_comparisons, diagnostics).Run(modules);
}

Program CompileSeparately(Context& context, llvm::ArrayRef<Operation*> modules,
                          bool has_built_in_comparisons, SeparatePatterns& parts) {
  std::vector<Diagnostic> repeated;
  return Compiler(context, has_built_in_comparisons, repeated).RunSeparately(modules, parts);
}

}  // namespace graft::internal
