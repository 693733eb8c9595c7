// Learns what a native of graft's own gives by calling it.

#ifndef GRAFT_REWRITE_PROVE_REAL_CALLS_H_
#define GRAFT_REWRITE_PROVE_REAL_CALLS_H_

#include "rewrite/prove/calls.h"

namespace graft::internal::prove {

// Calls it for all values of its open arguments. Empty if those are too many, unless only their
// types matter, or if it takes or gives more than types and attributes.
std::optional<CallResult> CallForAllValues(Execution& execution,
                                           const std::shared_ptr<const Native>& native,
                                           const Rule::Call& call,
                                           llvm::ArrayRef<Binding> arguments);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_REAL_CALLS_H_
