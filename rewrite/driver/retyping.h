#ifndef GRAFT_REWRITE_DRIVER_RETYPING_H_
#define GRAFT_REWRITE_DRIVER_RETYPING_H_

// The last step of a conversion: changes all types in place, and settles the casts.

#include <string>
#include <vector>

#include "llvm/ADT/DenseSet.h"
#include "rewrite/driver/conversion_target.h"

namespace graft::internal {

struct IllegalOp {
  Operation* op;
  // Completes "'NAME' remains illegal: ".
  std::string reason;
};

// Works in the rewriter's open transaction, since the IR is valid only before and after. Gives the
// ops that it cannot make legal, in order; the caller then rolls back. `own_casts` are the casts of
// the input, which are ops like any other.
std::vector<IllegalOp> Retype(Operation* root, ConversionTarget& target, Rewriter& rewriter,
                              const llvm::DenseSet<const Operation*>& own_casts);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_RETYPING_H_
