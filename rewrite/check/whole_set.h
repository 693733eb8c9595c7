#ifndef GRAFT_REWRITE_CHECK_WHOLE_SET_H_
#define GRAFT_REWRITE_CHECK_WHOLE_SET_H_

// All that `--check` has to say.

#include <vector>

#include "rewrite/check.h"

namespace graft::internal {

// Compiles the set with stand-ins for the natives that it lacks, whose remarks go to the context's
// handlers. Gives the compiler's diagnostics, and then the findings.
std::vector<Diagnostic> CheckWholeSet(PatternSet& patterns, const CheckOptions& options);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_CHECK_WHOLE_SET_H_
