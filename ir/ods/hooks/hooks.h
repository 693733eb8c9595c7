// What the ODS files of well-known dialects leave to C++.

#ifndef GRAFT_IR_ODS_HOOKS_HOOKS_H_
#define GRAFT_IR_ODS_HOOKS_HOOKS_H_

#include "ir/dialect.h"

namespace graft::internal {

// Does nothing for a dialect that it does not know.
void AttachHooks(Dialect& dialect);

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_HOOKS_HOOKS_H_
