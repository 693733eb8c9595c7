// All of graft-opt, for the programs that stand for it.

#ifndef GRAFT_TOOLS_OPT_MAIN_H_
#define GRAFT_TOOLS_OPT_MAIN_H_

#include "tools/opt/session.h"

namespace graft::opt {

// Returns the exit code. The process must end soon after, since nothing is freed.
int Main(int argc, char** argv, Context& context, NativesLoader load_natives = nullptr);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_MAIN_H_
