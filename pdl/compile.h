// From `pdl` and `pdl_interp` ops to one program.

#ifndef GRAFT_PDL_COMPILE_H_
#define GRAFT_PDL_COMPILE_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "interpreter/program.h"

namespace graft::internal {

inline constexpr size_t kMaxPatterns = 1'000'000;

// Merges the patterns and matchers found at any depth in the verified `modules`. Appends what it
// finds wrong to `diagnostics`, and gives no program if that includes an error.
std::optional<Program> CompilePatterns(Context& context, llvm::ArrayRef<Operation*> modules,
                                       std::vector<Diagnostic>& diagnostics);

}  // namespace graft::internal

#endif  // GRAFT_PDL_COMPILE_H_
