// What graft has in the place of the passes of `mlir-opt`.

#ifndef GRAFT_TOOLS_OPT_PASSES_H_
#define GRAFT_TOOLS_OPT_PASSES_H_

#include <string_view>

namespace graft::opt {

// For the name of a flag that graft-opt lacks. Empty unless it is, or looks like, such a pass.
std::string_view AdviseOnPass(std::string_view name);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_PASSES_H_
