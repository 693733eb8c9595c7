// Removes the ops and block arguments that only feed one another, as round a loop.

#ifndef GRAFT_REWRITE_DRIVER_DEAD_CYCLES_H_
#define GRAFT_REWRITE_DRIVER_DEAD_CYCLES_H_

#include "rewrite/driver/applicator.h"

namespace graft::internal {

// All blocks must be reachable, and the worklist empty. Arguments of entry blocks stay. Returns
// whether anything went; the applicator may then have an error.
bool EraseDeadCycles(Operation* scope, Applicator& applicator, Observation* observation);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_DEAD_CYCLES_H_
