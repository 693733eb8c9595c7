// Traces, statistics and explanations for people to read. The wording may change.

#ifndef GRAFT_REWRITE_FORMAT_TEXT_H_
#define GRAFT_REWRITE_FORMAT_TEXT_H_

#include <vector>

#include "rewrite/explain.h"
#include "rewrite/stats.h"
#include "rewrite/trace.h"

namespace graft {

// A heading, and a diff of the ops. `color` is by ANSI escapes.
void WriteText(const TraceStep& step, llvm::raw_ostream& out, bool color = false);

// A table of the patterns that were applied, the busiest first, and one of those that never were.
void WriteText(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out);

// A table of the clean-ups; nothing if there are none.
void WriteText(llvm::ArrayRef<CleanUpStats> stats, llvm::raw_ostream& out);

// One remark that sums it up, and one for each of the few ops that came closest.
std::vector<Diagnostic> ToRemarks(const Explanation& explanation);

namespace internal {

struct StepLine {
  // ' ' for a matched op that stays, '-', '+', '~' for one that is modified, or '=' for uses that
  // go to another value.
  char sign;
  std::string text;
};
std::vector<StepLine> LinesOf(const TraceStep& step);

// "fold", "hoist", "merge", "dead_arguments" or "retype".
std::string_view NameOf(CleanUp kind);

// "@name", or "FILE:LINE".
std::string DisplayName(const PatternSummary& pattern);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_REWRITE_FORMAT_TEXT_H_
