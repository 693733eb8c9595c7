#include "pdl/dialect/handles.h"

#include <array>
#include <string_view>

namespace graft::internal {
namespace {

constexpr std::array<std::string_view, 8> kBodies = {
    "operation",        "value",        "type",        "attribute",
    "range<operation>", "range<value>", "range<type>", "range<attribute>",
};

}  // namespace

std::optional<EntityKind> KindOfHandle(Type type) {
  const auto opaque = type.As<OpaqueType>();
  if (!opaque || opaque.dialect() != "pdl") return std::nullopt;
#pragma GCC unroll 8
  for (size_t i = 0; i < kBodies.size(); ++i) {
    if (opaque.body() == kBodies[i]) return static_cast<EntityKind>(i);
  }
  return std::nullopt;
}

Type HandleType(Context& context, EntityKind kind) {
  return OpaqueType::Get(context, "pdl", kBodies[static_cast<size_t>(kind)]);
}

}  // namespace graft::internal
