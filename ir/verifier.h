// Checks that IR is well formed.

#ifndef GRAFT_IR_VERIFIER_H_
#define GRAFT_IR_VERIFIER_H_

#include <cstdint>

#include "absl/status/status.h"
#include "ir/diagnostics.h"
#include "ir/operation.h"

namespace graft {

// Checks `root` and all in it: each op against its definition, terminators, successors, dominance,
// isolation and symbols. Reports the first error, which is the same for any number of `jobs`; 0
// means one per core.
absl::Status Verify(Operation* root, uint32_t jobs = 1);

namespace internal {

// As Verify, but reports nothing.
Fault FindFault(Operation* root, uint32_t jobs = 1);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_VERIFIER_H_
