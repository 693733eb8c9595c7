// The types of the `pdl` dialect: handles to parts of the IR that a pattern works on.

#ifndef GRAFT_PDL_DIALECT_HANDLES_H_
#define GRAFT_PDL_DIALECT_HANDLES_H_

#include <optional>

#include "interpreter/entity.h"
#include "ir/types.h"

namespace graft::internal {

// Empty for a type that is not a handle.
std::optional<EntityKind> KindOfHandle(Type type);

Type HandleType(Context& context, EntityKind kind);

}  // namespace graft::internal

#endif  // GRAFT_PDL_DIALECT_HANDLES_H_
