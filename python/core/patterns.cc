#include "python/core/patterns.h"

#include "llvm/ADT/SetVector.h"
#include "python/core/json.h"
#include "python/core/natives.h"
#include "python/core/queries.h"
#include "rewrite/check.h"
#include "rewrite/explain.h"
#include "rewrite/format/text.h"
#include "rewrite/stats.h"
#include "rewrite/trace.h"

namespace graft::python {
namespace {

internal::KindList KindsOf(const std::vector<int64_t>& numbers) {
  internal::KindList kinds;
  for (const int64_t number : numbers) kinds.emplace_back(static_cast<EntityKind>(number));
  return kinds;
}

class Stopper final : public RewriteObserver {
 public:
  explicit Stopper(uint64_t limit) : left_(limit) {}

  Verdict OnMatch(const Match& /*match*/) override {
    return left_ > 0 ? Verdict::kApply : Verdict::kStop;
  }
  void OnRewrite(const Match& /*match*/, const Changes& /*changes*/) override { --left_; }

 private:
  uint64_t left_;
};

void WritePattern(Json& json, llvm::StringRef key, const PatternSummary* pattern) {
  json.attribute(key, pattern ? llvm::json::Value(pattern->index) : nullptr);
}

void WriteStep(Json& json, const TraceStep& step) {
  const auto write_op = [&](const TracedOp& op) {
    json.Text("name", op.name);
    json.Text("text", op.text);
    json.Where("location", op.place);
  };
  json.attribute("step", step.number);
  WritePattern(json, "pattern", step.pattern);
  json.attribute("clean_up",
                 step.clean_up ? llvm::json::Value(static_cast<int>(*step.clean_up)) : nullptr);
  json.Objects("matched", step.matched, write_op);
  json.Objects("removed", step.removed, write_op);
  json.Objects("added", step.added, write_op);
  json.Objects("modified", step.modified, write_op);
  json.Objects("replaced", step.replaced, [&](const auto& names) {
    json.Text("from_", names.first);
    json.Text("to", names.second);
  });
}

void WriteStats(Json& json, const PatternStats& stats) {
  WritePattern(json, "pattern", stats.pattern);
  json.attribute("attempts", stats.attempts);
  json.attribute("applications", stats.applications);
  json.attribute("native_seconds", std::chrono::duration<double>(stats.native_time).count());
}

void WriteMismatch(Json& json, Context& context, llvm::StringRef key,
                   const std::optional<Mismatch>& mismatch) {
  if (!mismatch) return json.attribute(key, nullptr);
  json.attributeObject(key, [&] {
    json.Text("message", mismatch->message);
    json.Text("expected", mismatch->expected);
    json.Text("found", mismatch->found);
    json.Where("in_pattern", PlaceOf(context, mismatch->in_pattern));
    json.Where("in_input", PlaceOf(context, mismatch->in_input));
    json.attribute("num_met", mismatch->num_met);
    json.attribute("num_conditions", mismatch->num_conditions);
    json.attribute("matches_swapped", mismatch->matches_swapped);
  });
}

void WriteExplanation(Json& json, Context& context, const Explanation& explanation) {
  WritePattern(json, "pattern", explanation.pattern);
  json.attribute("num_in_input", explanation.num_in_input);
  json.attribute("num_created", explanation.num_created);
  json.attribute("num_applied", explanation.num_applied);
  json.Text("similar_root", explanation.similar_root);
  std::string text;
  for (const Diagnostic& remark : ToRemarks(explanation)) text += remark.Render(context);
  json.Text("text", llvm::StringRef(text).rtrim('\n'));
  json.Objects("attempts", explanation.attempts, [&](const Attempt& attempt) {
    json.attribute("outcome", static_cast<int>(attempt.outcome));
    json.Text("op", attempt.op);
    json.Where("location", PlaceOf(context, attempt.location));
    WritePattern(json, "creator", attempt.creator);
    WritePattern(json, "rival", attempt.rival);
    WriteMismatch(json, context, "mismatch", attempt.mismatch);
    WriteMismatch(json, context, "later_mismatch", attempt.later_mismatch);
  });
}

// Runs without the GIL.
std::string Drive(const TreePtr& tree, Operation* root, const CompiledPatterns& patterns,
                  const RunOptions& options, const Dispatch& dispatch) {
  Stage stage = {
      .patterns = patterns,
      .driver = options.driver,
      .options = {options.top_down, options.max_iterations, options.max_rewrites, options.jobs},
      .cse = options.cse};
  DriverOptions& driver = stage.options;
  driver.fold = options.fold;
  const NativeHost host(tree, dispatch);
  std::vector<TraceStep> steps;
  std::optional<Stopper> stopper;
  std::optional<Tracer> tracer;
  std::optional<StatsCollector> stats;
  std::optional<Explainer> explainer;
  if (!options.explain.empty()) {
    llvm::SetVector<const PatternSummary*> chosen;
    for (const std::string& name : options.explain) chosen.insert_range(Check(patterns.Find(name)));
    driver.observers.push_back(&explainer.emplace(patterns, chosen.getArrayRef(),
                                                  ExplainOptions{options.line.value_or(0)}));
  }
  if (options.stop_after) driver.observers.push_back(&stopper.emplace(*options.stop_after));
  if (options.trace) {
    driver.observers.push_back(
        &tracer.emplace([&](const TraceStep& step) { steps.push_back(step); }));
  }
  if (options.stats) driver.observers.push_back(&stats.emplace(patterns));

  const auto outcome = ApplyStages(root, stage);
  const auto explanations = explainer ? explainer->explanations() : std::vector<Explanation>();
  host.Rethrow();
  const DriverSummary summary = Check(outcome);
  return Json::Of([&](Json& json) {
    json.attribute("rewrites", summary.num_rewrites);
    json.attribute("changed", summary.changed);
    json.attribute("stopped", summary.stopped);
    json.attribute("folds", summary.num_folds);
    json.attribute("merged", summary.num_merged);
    json.Objects("clean_ups", stats ? stats->clean_ups() : std::vector<CleanUpStats>(),
                 [&](const CleanUpStats& entry) {
                   json.attribute("kind", static_cast<int>(entry.kind));
                   json.Text("op", entry.op);
                   json.attribute("count", entry.count);
                 });
    json.Objects("explanations", explanations, [&](const Explanation& explanation) {
      WriteExplanation(json, patterns.context(), explanation);
    });
    json.Objects("trace", steps, [&](const TraceStep& step) { WriteStep(json, step); });
    json.Objects("stats", stats ? stats->stats() : std::vector<PatternStats>(),
                 [&](const PatternStats& entry) { WriteStats(json, entry); });
  });
}

}  // namespace

struct Patterns::State {
  PatternSet set;
  // The same without its patterns.
  PatternSet folders = set;
  std::optional<CompiledPatterns> compiled;
};

Patterns::Patterns(SessionPtr session)
    : session_(std::move(session)), state_(new State{PatternSet(session_->context())}) {}

Patterns::Patterns(SessionPtr session, const PatternSet& set)
    : session_(std::move(session)), state_(new State{set}), is_alone_(true) {}

Patterns::~Patterns() = default;

const PatternSet& Patterns::set() const { return state_->set; }

void Patterns::AddIncludeDir(std::string_view folder) { state_->set.AddIncludeDir(folder); }

void Patterns::AddNative(int64_t function, std::string_view name, bool is_constraint,
                         const std::vector<int64_t>& parameters,
                         const std::vector<int64_t>& results) {
  const auto invoke = [=](NativeCall& call) {
    return NativeHost::CallNative(function, is_constraint, call);
  };
  state_->set.natives().Add(
      name, is_constraint,
      {.signature = {{KindsOf(parameters), KindsOf(results)}}, .invoke = invoke}, {});
}

void Patterns::AddPattern(int64_t function, std::string name, std::string root, uint16_t benefit,
                          const Node& location) {
  state_->set.Add({.name = std::move(name),
                   .root = std::move(root),
                   .benefit = benefit,
                   .rewrite = std::bind_front(NativeHost::CallPattern, function),
                   .location = location.As<LocationAttr>(*session_)});
}

void Patterns::AddFolder(int64_t function, std::string root, const Node& location) {
  const NativeFolder folder = {.root = std::move(root),
                               .fold = std::bind_front(NativeHost::CallFolder, function),
                               .location = location.As<LocationAttr>(*session_)};
  state_->set.AddFolder(folder);
  state_->folders.AddFolder(folder);
}

void Patterns::AddText(std::string_view text, std::string_view name) {
  const auto add = [&] { Check(state_->set.AddText(text, name)); };
  const bool may_define_ops = llvm::StringRef(name).ends_with_insensitive(".pdll") ||
                              llvm::StringRef(name).ends_with_insensitive(".td");
  may_define_ops && !is_alone_ ? session_->CallAlone(add) : session_->CallWithoutGil(add);
}

void Patterns::Compile(bool skip_unlinked, const std::optional<std::vector<std::string>>& enabled,
                       const std::vector<std::string>& disabled) {
  session_->CallWithoutGil([&] {
    // To Select, an empty list means all.
    if (enabled && enabled->empty()) {
      state_->compiled = Check(state_->folders.Compile());
      return;
    }
    Check(state_->set.Select(enabled.value_or(std::vector<std::string>()), disabled));
    if (skip_unlinked) state_->set.SkipUnlinked();
    state_->compiled = Check(state_->set.Compile());
  });
}

std::string Patterns::Stubs(int language) const {
  std::string text;
  llvm::raw_string_ostream out(text);
  session_->CallWithoutGil([&] { Check(state_->set.PrintStubs(out, StubLanguage(language))); });
  return text;
}

std::string Patterns::Describe() const {
  std::string text;
  session_->CallWithoutGil([&] {
    text = Json::Of([&](Json& json) {
      json.Objects("patterns", state_->compiled.value().patterns(), [&](const auto& pattern) {
        json.Text("name", pattern.name);
        json.Text("root", pattern.root);
        json.attribute("benefit", pattern.benefit);
        json.Where("source", pattern.place);
      });
    });
  });
  return text;
}

std::string Patterns::Lint(const Handle& scratch, Driver driver, const Dispatch& dispatch) const {
  std::string text;
  Lend(*scratch.tree(), [&] {
    const NativeHost host(scratch.tree(), dispatch);
    const auto findings =
        CheckPatterns(state_->compiled.value(), {.greedy = driver == Driver::kGreedy});
    host.Rethrow();
    text = Json::Of([&](Json& json) {
      json.Objects("findings", findings, [&](const CheckFinding& finding) {
        json.attribute("kind", static_cast<int>(finding.kind));
        json.attributeArray("patterns", [&] {
          for (const PatternSummary* pattern : finding.patterns) json.value(pattern->index);
        });
        json.attributeObject("diagnostic",
                             [&] { json.FieldsOf(session_->context(), finding.diagnostic); });
      });
    });
  });
  return text;
}

std::string Patterns::Prove(ProofOptions options, const Patterns* meanings) const {
  if (meanings) options.meanings = meanings->state_->compiled;
  std::string text;
  session_->CallWithoutGil([&] {
    const std::vector<Proof> proofs = Check(ProvePatterns(state_->compiled.value(), options));
    text = Json::Of([&](Json& json) {
      json.Objects("proofs", proofs, [&](const Proof& proof) {
        WritePattern(json, "pattern", proof.pattern);
        json.Text("verdict", NameOf(proof.verdict));
        json.Texts("types", proof.types);
        json.Text("reason", proof.reason);
        json.attributeObject("diagnostic",
                             [&] { json.FieldsOf(session_->context(), proof.diagnostic); });
        if (!proof.counterexample) return json.attribute("counterexample", nullptr);
        json.attributeObject("counterexample", [&] {
          json.Text("ir", proof.counterexample->ir);
          json.Text("rewritten_ir", proof.counterexample->rewritten_ir);
          json.Texts("arguments", proof.counterexample->arguments);
          json.Text("result", proof.counterexample->result);
          json.Text("rewritten_result", proof.counterexample->rewritten_result);
        });
      });
    });
  });
  return text;
}

std::string Patterns::Apply(const Handle& op, const RunOptions& options,
                            const Dispatch& dispatch) const {
  const TreePtr& tree = op.tree();
  Operation* root = op.op();
  if (tree->session != session_) Refuse("the IR and the patterns belong to different contexts");
  if (!tree->is_lent && !tree->is_verified()) Verify({tree, tree->root.get()});
  // A rewrite in progress need not be valid. Only those that Python had a hand in are doubted
  // after.
  const uint64_t epoch = std::exchange(tree->verified_epoch, 0);
  std::string text;
  Lend(*tree, [&] { text = Drive(tree, root, state_->compiled.value(), options, dispatch); });
  if (!std::exchange(tree->has_guest_edited, false)) tree->verified_epoch = epoch;
  return text;
}

}  // namespace graft::python
