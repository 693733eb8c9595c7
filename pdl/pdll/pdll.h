// The PDLL front end. docs/pdll.md describes the language.

#ifndef GRAFT_PDL_PDLL_PDLL_H_
#define GRAFT_PDL_PDLL_PDLL_H_

#include <vector>

#include "absl/status/statusor.h"
#include "ir/operation.h"
#include "ir/source.h"
#include "pdl/front_end/environment.h"

namespace graft::internal {

namespace pdll {
struct Index;
struct Module;
}  // namespace pdll

// The two steps give diagnostics that are not yet reported, in the order of their sources. There
// are none unless there is an error. Each passes on the rules that have no error.
std::vector<Diagnostic> ParsePdll(const Source& source, const Environment& environment,
                                  pdll::Module& module, pdll::Index* index = nullptr);
// Gives a verified module of patterns, located in the source. Adds to `diagnostics`.
OwningOp LowerPdll(const Source& source, const Environment& environment, const pdll::Module& module,
                   std::vector<Diagnostic>& diagnostics);

// Both steps. Reports the diagnostics, and fails if there are any.
absl::StatusOr<OwningOp> TranslatePdll(const Source& source, const Environment& environment);

}  // namespace graft::internal

#endif  // GRAFT_PDL_PDLL_PDLL_H_
