// One self-contained page about a run: the IR before and after, the steps, and coverage.

#ifndef GRAFT_REWRITE_FORMAT_REPORT_H_
#define GRAFT_REWRITE_FORMAT_REPORT_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "rewrite/stats.h"
#include "rewrite/trace.h"

namespace graft {

// Of a long run it shows the first and last steps and the first of each pattern, and of a long
// difference the start, so the page stays within a few megabytes. All steps and statistics must be
// of one CompiledPatterns.
class HtmlReport {
 public:
  // From a Tracer.
  void AddStep(const TraceStep& step);
  // The IR of one input, as printed.
  void AddInput(std::string_view name, std::string_view before, std::string_view after);
  // Shown at the top.
  void AddError(std::string_view text);

  void Write(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) const;

 private:
  struct KeptStep {
    // Counts from 0 through all inputs.
    uint64_t index;
    TraceStep step;
  };

  void WriteSummary(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) const;
  void WriteSteps(llvm::raw_ostream& out) const;
  void WriteCoverage(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) const;

  std::vector<std::string> names_;
  std::string errors_;
  std::string comparisons_;
  size_t num_rows_ = 0;
  std::vector<KeptStep> steps_;
  // The latest of those that are not in `steps_`.
  std::deque<KeptStep> last_steps_;
  // The pattern of each rewrite.
  std::vector<uint32_t> history_;
  std::vector<bool> has_fired_;
  uint64_t num_dead_ops_ = 0;
};

}  // namespace graft

#endif  // GRAFT_REWRITE_FORMAT_REPORT_H_
