// The observers behind --explain, --trace, --stop-after, --stats and --report.

#ifndef GRAFT_TOOLS_OPT_INSPECTION_H_
#define GRAFT_TOOLS_OPT_INSPECTION_H_

#include <deque>
#include <optional>
#include <string>

#include "rewrite/explain.h"
#include "rewrite/format/report.h"
#include "rewrite/stages.h"
#include "tools/opt/console.h"
#include "tools/opt/options.h"

namespace graft::opt {

class Inspection final : private RewriteObserver {
 public:
  Inspection(const Options& options, Context& context, Console& console);

  // Gives each stage the observers that the flags ask for. False, after an error, if --explain
  // names no pattern.
  bool Attach(llvm::MutableArrayRef<Stage> stages);
  // Null without --report.
  HtmlReport* report() { return report_ ? &*report_ : nullptr; }

  // Gives what has been found out, once all inputs are rewritten or have failed.
  void Finish();

 private:
  // Those that know the patterns of one stage.
  struct StageObservers {
    std::string name;
    std::optional<Explainer> explainer;
    std::optional<StatsCollector> collector;
  };

  void OnStart(Operation* /*root*/) override { num_rewrites_ = 0; }
  Verdict OnMatch(const Match& /*match*/) override {
    return num_rewrites_ == options_.stop_after ? Verdict::kStop : Verdict::kApply;
  }
  void OnRewrite(const Match& /*match*/, const Changes& /*changes*/) override { ++num_rewrites_; }
  void OnStep(const TraceStep& step);
  bool IsExplainable(const std::string& name, llvm::ArrayRef<Stage> stages);
  void WriteStats(const StageObservers& stage);

  const Options& options_;
  Context& context_;
  Console& console_;
  const bool uses_color_;
  uint64_t num_rewrites_ = 0;
  // Of the last step that was traced.
  std::string stage_;
  std::deque<StageObservers> stages_;
  std::optional<Tracer> tracer_;
  std::optional<HtmlReport> report_;
};

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_INSPECTION_H_
