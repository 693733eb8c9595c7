// The observers behind --explain, --trace, --stop-after, --stats and --report.

#ifndef GRAFT_TOOLS_OPT_INSPECTION_H_
#define GRAFT_TOOLS_OPT_INSPECTION_H_

#include <optional>
#include <vector>

#include "rewrite/explain.h"
#include "rewrite/format/report.h"
#include "tools/opt/console.h"
#include "tools/opt/options.h"

namespace graft::opt {

class Inspection final : private RewriteObserver {
 public:
  Inspection(const Options& options, const CompiledPatterns& patterns, Console& console);

  // False, after an error, if --explain names no pattern.
  bool Prepare();
  // Empty unless one of the flags is given.
  const std::vector<RewriteObserver*>& observers() const { return observers_; }
  // Null without --report.
  HtmlReport* report() { return report_ ? &*report_ : nullptr; }

  // Gives what has been found out, once all inputs are rewritten or have failed.
  void Finish();

 private:
  void OnStart(Operation* /*root*/) override { num_rewrites_ = 0; }
  Verdict OnMatch(const Match& /*match*/) override {
    return num_rewrites_ == options_.stop_after ? Verdict::kStop : Verdict::kApply;
  }
  void OnRewrite(const Match& /*match*/, const Changes& /*changes*/) override { ++num_rewrites_; }
  void OnStep(const TraceStep& step);

  const Options& options_;
  const CompiledPatterns& patterns_;
  Console& console_;
  const bool uses_color_;
  uint64_t num_rewrites_ = 0;
  std::optional<Explainer> explainer_;
  std::optional<Tracer> tracer_;
  std::optional<StatsCollector> collector_;
  std::optional<HtmlReport> report_;
  std::vector<RewriteObserver*> observers_;
};

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_INSPECTION_H_
