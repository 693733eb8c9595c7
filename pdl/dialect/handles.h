// The types of the `pdl` dialect: handles to parts of the IR that a pattern works on.

#ifndef GRAFT_PDL_DIALECT_HANDLES_H_
#define GRAFT_PDL_DIALECT_HANDLES_H_

#include <cstdint>
#include <optional>

#include "ir/types.h"

namespace graft::internal {

// The ranges are in the order of their elements.
enum class HandleKind : uint8_t {
  kOperation,
  kValue,
  kType,
  kAttribute,
  kOperationRange,
  kValueRange,
  kTypeRange,
  kAttributeRange,
};

constexpr bool IsRange(HandleKind kind) { return kind >= HandleKind::kOperationRange; }
// Each gives back a kind that is already of the wanted form.
constexpr HandleKind ElementOf(HandleKind kind) { return HandleKind(static_cast<int>(kind) & 3); }
constexpr HandleKind RangeOf(HandleKind kind) { return HandleKind(static_cast<int>(kind) | 4); }

// Empty for a type that is not a handle.
std::optional<HandleKind> KindOfHandle(Type type);

Type HandleType(Context& context, HandleKind kind);

}  // namespace graft::internal

#endif  // GRAFT_PDL_DIALECT_HANDLES_H_
