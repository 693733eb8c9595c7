// Compares diagnostics with comments such as `// expected-error @+1 {{text}}`.

#ifndef GRAFT_TOOLS_OPT_EXPECTATIONS_H_
#define GRAFT_TOOLS_OPT_EXPECTATIONS_H_

#include <vector>

#include "ir/context.h"

namespace graft::opt {

// Returns an error for each comment in the context's sources that no diagnostic meets and, unless
// `only_expected`, for each diagnostic that no comment expects. Notes need not be expected.
std::vector<Diagnostic> CheckExpectations(Context& context, llvm::ArrayRef<Diagnostic> diagnostics,
                                          bool only_expected);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_EXPECTATIONS_H_
