// Traces and statistics for programs to read. docs/debugging.md lists the keys.

#ifndef GRAFT_REWRITE_FORMAT_JSON_H_
#define GRAFT_REWRITE_FORMAT_JSON_H_

#include "rewrite/prove.h"
#include "rewrite/stats.h"
#include "rewrite/trace.h"

namespace graft {

// Each writes one object on one line. The step must be a rewrite or a clean-up, not a dead op.
void WriteJson(const TraceStep& step, llvm::raw_ostream& out);
void WriteJson(const Proof& proof, llvm::raw_ostream& out);
void WriteJson(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out);
// The last two are left out if they are empty.
void WriteJson(llvm::ArrayRef<PatternStats> stats, llvm::ArrayRef<CleanUpStats> clean_ups,
               std::string_view stage, llvm::raw_ostream& out);

}  // namespace graft

#endif  // GRAFT_REWRITE_FORMAT_JSON_H_
