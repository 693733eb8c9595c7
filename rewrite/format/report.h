// One self-contained page about a run: the IR before and after, the steps, and coverage.

#ifndef GRAFT_REWRITE_FORMAT_REPORT_H_
#define GRAFT_REWRITE_FORMAT_REPORT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "rewrite/stats.h"
#include "rewrite/trace.h"

namespace graft {

// Of a long run it shows the first and last steps and the first of each pattern, and of a long
// difference the start, so the page stays within a few megabytes.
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

  struct StageCounts {
    std::string name;
    uint64_t num_rewrites = 0;
    uint64_t num_dead_ops = 0;
    std::array<uint64_t, 5> clean_ups = {};
  };

  void WriteStages(llvm::raw_ostream& out) const;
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
  // The author of each step. All clean-ups have one, whose pattern is null.
  std::vector<uint32_t> history_;
  llvm::DenseMap<const PatternSummary*, uint32_t> authors_;
  // In the order of their first steps.
  std::vector<StageCounts> stages_;
};

}  // namespace graft

#endif  // GRAFT_REWRITE_FORMAT_REPORT_H_
