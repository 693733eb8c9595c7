// Natives for the C++ in TableGen files that graft can evaluate itself; see ir/ods/expression.h.

#ifndef GRAFT_PDL_FRONT_END_CODE_NATIVES_H_
#define GRAFT_PDL_FRONT_END_CODE_NATIVES_H_

#include <string_view>

#include "interpreter/natives.h"
#include "ir/ods/expression.h"

namespace graft::internal {

// Each registers a native that takes `$_self`, if `has_self`, and then `$0`, `$1` and so on.
// This one holds only where the expression is known to be true.
void AddCodeConstraint(Natives& natives, std::string_view name, Expression code, bool has_self);
// This one gives a type or an attribute.
void AddCodeRewrite(Natives& natives, std::string_view name, Expression code, bool has_self);

}  // namespace graft::internal

#endif  // GRAFT_PDL_FRONT_END_CODE_NATIVES_H_
