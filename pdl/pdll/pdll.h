// The PDLL front end. docs/pdll.md describes the language.

#ifndef GRAFT_PDL_PDLL_PDLL_H_
#define GRAFT_PDL_PDLL_PDLL_H_

#include "absl/status/statusor.h"
#include "ir/operation.h"
#include "ir/source.h"
#include "pdl/front_end/environment.h"

namespace graft::internal {

// A verified module of `pdl.pattern`s, located in the source. Stops at the first error.
absl::StatusOr<OwningOp> TranslatePdll(const Source& source, const Environment& environment);

}  // namespace graft::internal

#endif  // GRAFT_PDL_PDLL_PDLL_H_
