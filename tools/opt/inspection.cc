#include "tools/opt/inspection.h"

#include <unistd.h>

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/format/json.h"
#include "rewrite/format/text.h"
#include "tools/opt/output_file.h"

namespace graft::opt {
namespace {

// The patterns that the names stand for, none of which need be there.
llvm::SetVector<const PatternSummary*> FindAll(const CompiledPatterns& patterns,
                                               llvm::ArrayRef<std::string> names) {
  const ScopedDiagnosticHandler silence(patterns.context(), [](const Diagnostic&) { return true; });
  llvm::SetVector<const PatternSummary*> found;
  for (const std::string& name : names) {
    found.insert_range(patterns.Find(name).value_or(std::vector<const PatternSummary*>()));
  }
  return found;
}

void WriteHeading(std::string_view stage, llvm::raw_ostream& out) {
  if (!stage.empty()) internal::WriteInert(out, "== stage " + std::string(stage) + "\n");
}

}  // namespace

Inspection::Inspection(const Options& options, Context& context, Console& console)
    : options_(options),
      context_(context),
      console_(console),
      uses_color_(options.trace == Format::kText && UsesColor(options.color, STDERR_FILENO)) {}

bool Inspection::IsExplainable(const std::string& name, llvm::ArrayRef<Stage> stages) {
  if (llvm::any_of(stages,
                   [&](const Stage& stage) { return !FindAll(stage.patterns, name).empty(); })) {
    return true;
  }
  // For its error, which suggests another name.
  std::ranges::max_element(stages, {}, [](const Stage& stage) { return stage.patterns.size(); })
      ->patterns.Find(name)
      .IgnoreError();
  const auto selects = [](const StageOptions& stage) {
    return !stage.enabled.empty() || !stage.disabled.empty();
  };
  if (options_.skip_unlinked || llvm::any_of(options_.stages, selects)) {
    context_.diagnostics().Emit(
        {Severity::kNote, {}, "a pattern that is disabled or skipped cannot be explained"});
  }
  return false;
}

bool Inspection::Attach(llvm::MutableArrayRef<Stage> stages) {
  if (!llvm::all_of(options_.explain,
                    [&](const auto& name) { return IsExplainable(name, stages); })) {
    return false;
  }
  if (!options_.report.empty()) report_.emplace();
  if (options_.trace != Format::kOff || report_) {
    tracer_.emplace([this](const TraceStep& step) { OnStep(step); });
  }
  for (Stage& stage : stages) {
    StageObservers& own = stages_.emplace_back();
    own.name = stage.name;
    std::vector<RewriteObserver*>& observers = stage.options.observers;
    if (options_.stop_after) observers.push_back(this);
    if (const auto chosen = FindAll(stage.patterns, options_.explain); !chosen.empty()) {
      observers.push_back(&own.explainer.emplace(stage.patterns, chosen.getArrayRef(),
                                                 ExplainOptions{options_.at_line}));
    }
    if (tracer_) observers.push_back(&*tracer_);
    if (options_.stats != Format::kOff || report_) {
      observers.push_back(&own.collector.emplace(stage.patterns));
    }
  }
  return true;
}

void Inspection::OnStep(const TraceStep& step) {
  if (report_) report_->AddStep(step);
  std::string text;
  llvm::raw_string_ostream out(text);
  if (options_.trace == Format::kText) {
    if (step.stage != stage_) WriteHeading(stage_ = step.stage, out);
    WriteText(step, out, uses_color_);
  }
  if (options_.trace == Format::kJson && (step.pattern || step.clean_up)) WriteJson(step, out);
  if (!text.empty()) console_.Write(text);
}

void Inspection::WriteStats(const StageObservers& stage) {
  const std::vector<PatternStats> stats = stage.collector->stats();
  const std::vector<CleanUpStats> clean_ups = stage.collector->clean_ups();
  std::string text;
  llvm::raw_string_ostream out(text);
  if (options_.stats == Format::kText) {
    WriteHeading(stage.name, out);
    if (!stats.empty() || clean_ups.empty()) WriteText(stats, out);
    if (!stats.empty() && !clean_ups.empty()) out << '\n';
    WriteText(clean_ups, out);
  }
  if (options_.stats == Format::kJson) WriteJson(stats, clean_ups, stage.name, out);
  console_.Write(text);
}

void Inspection::Finish() {
  for (const StageObservers& stage : stages_) {
    if (!stage.explainer) continue;
    for (const Explanation& explanation : stage.explainer->explanations()) {
      for (const Diagnostic& remark : ToRemarks(explanation)) context_.diagnostics().Emit(remark);
    }
  }
  std::vector<PatternStats> stats;
  for (const StageObservers& stage : stages_) {
    if (!stage.collector) continue;
    WriteStats(stage);
    if (report_) llvm::append_range(stats, stage.collector->stats());
  }
  if (!report_) return;
  const auto write = [&](llvm::raw_ostream& page) { report_->Write(stats, page); };
  // A failure is reported, which fails the run.
  WriteFile(context_, options_.report, write).IgnoreError();
}

}  // namespace graft::opt
