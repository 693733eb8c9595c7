// The front end for declarative rewrite rules in TableGen. docs/drr.md describes them.

#ifndef GRAFT_PDL_DRR_DRR_H_
#define GRAFT_PDL_DRR_DRR_H_

#include "absl/status/statusor.h"
#include "ir/operation.h"
#include "ir/source.h"
#include "pdl/front_end/environment.h"

namespace graft::internal {

// A verified module with a `pdl.pattern` for each rule, located at its `def`. Registers the
// dialects that the file defines or includes. Reports the first error of each rule.
absl::StatusOr<OwningOp> TranslateDrr(const Source& source, const Environment& environment);

}  // namespace graft::internal

#endif  // GRAFT_PDL_DRR_DRR_H_
