// The dialects that patterns are written in.

#ifndef GRAFT_PDL_DIALECT_DIALECTS_H_
#define GRAFT_PDL_DIALECT_DIALECTS_H_

#include "ir/context.h"

namespace graft {

// Makes `pdl` and `pdl_interp` known to the context. Calling it again does nothing.
void RegisterPdlDialects(Context& context);

}  // namespace graft

#endif  // GRAFT_PDL_DIALECT_DIALECTS_H_
