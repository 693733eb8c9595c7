#include "ir/ods/hooks/hooks.h"

namespace graft::internal {

void AttachHooks(Dialect& /*dialect*/) {}

}  // namespace graft::internal
