#include "tools/opt/inspection.h"

#include <unistd.h>

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/format/json.h"
#include "rewrite/format/text.h"
#include "tools/opt/output_file.h"

namespace graft::opt {

Inspection::Inspection(const Options& options, const CompiledPatterns& patterns, Console& console)
    : options_(options),
      patterns_(patterns),
      console_(console),
      uses_color_(options.trace == Format::kText && UsesColor(options.color, STDERR_FILENO)) {}

bool Inspection::Prepare() {
  llvm::SetVector<const PatternSummary*> chosen;
  for (const std::string& name : options_.explain) {
    const absl::StatusOr<std::vector<const PatternSummary*>> found = patterns_.Find(name);
    if (!found.ok()) {
      if (options_.skip_unlinked || !options_.enabled.empty() || !options_.disabled.empty()) {
        patterns_.context().diagnostics().Emit(
            {Severity::kNote, {}, "a pattern that is disabled or skipped cannot be explained"});
      }
      return false;
    }
    chosen.insert_range(*found);
  }
  if (options_.stop_after) observers_.push_back(this);
  if (!chosen.empty()) {
    observers_.push_back(
        &explainer_.emplace(patterns_, chosen.getArrayRef(), ExplainOptions{options_.at_line}));
  }
  if (!options_.report.empty()) report_.emplace();
  if (options_.trace != Format::kOff || report_) {
    observers_.push_back(&tracer_.emplace([this](const TraceStep& step) { OnStep(step); }));
  }
  if (options_.stats != Format::kOff || report_)
    observers_.push_back(&collector_.emplace(patterns_));
  return true;
}

void Inspection::OnStep(const TraceStep& step) {
  if (report_) report_->AddStep(step);
  std::string text;
  llvm::raw_string_ostream out(text);
  if (options_.trace == Format::kText) WriteText(step, out, uses_color_);
  if (options_.trace == Format::kJson && step.pattern) WriteJson(step, out);
  if (!text.empty()) console_.Write(text);
}

void Inspection::Finish() {
  Context& context = patterns_.context();
  if (explainer_) {
    for (const Explanation& explanation : explainer_->explanations()) {
      for (const Diagnostic& remark : ToRemarks(explanation)) context.diagnostics().Emit(remark);
    }
  }
  if (!collector_) return;
  const std::vector<PatternStats> stats = collector_->stats();
  std::string text;
  llvm::raw_string_ostream out(text);
  if (options_.stats == Format::kText) WriteText(stats, out);
  if (options_.stats == Format::kJson) WriteJson(stats, out);
  console_.Write(text);
  if (!report_) return;
  const auto write = [&](llvm::raw_ostream& page) { report_->Write(stats, page); };
  // A failure is reported, which fails the run.
  WriteFile(context, options_.report, write).IgnoreError();
}

}  // namespace graft::opt
