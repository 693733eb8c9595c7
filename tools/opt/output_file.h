// Writes a file whole or not at all.

#ifndef GRAFT_TOOLS_OPT_OUTPUT_FILE_H_
#define GRAFT_TOOLS_OPT_OUTPUT_FILE_H_

#include <string>

#include "absl/status/status.h"
#include "ir/context.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft::opt {

// "-" is standard output. A failure is reported.
absl::Status WriteFile(Context& context, const std::string& path,
                       llvm::function_ref<void(llvm::raw_ostream&)> write);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_OUTPUT_FILE_H_
