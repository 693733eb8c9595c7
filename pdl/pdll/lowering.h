// From PDLL to `pdl` ops.

#ifndef GRAFT_PDL_PDLL_LOWERING_H_
#define GRAFT_PDL_PDLL_LOWERING_H_

#include "pdl/front_end/environment.h"
#include "pdl/front_end/pdl_builder.h"
#include "pdl/pdll/ast.h"

namespace graft::internal::pdll {

// Writes each pattern, with the bodies of what it calls in place of the calls.
std::vector<Diagnostic> Lower(const Module& module, const Environment& environment,
                              PdlBuilder& out);

}  // namespace graft::internal::pdll

#endif  // GRAFT_PDL_PDLL_LOWERING_H_
