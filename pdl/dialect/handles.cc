#include "pdl/dialect/handles.h"

#include <algorithm>
#include <array>

#include "ir/definition/node_definition.h"

namespace graft::internal {
namespace {

// In the order of the cases of `!pdl.range`.
constexpr std::array kElements = {EntityKind::kOperation, EntityKind::kValue, EntityKind::kType,
                                  EntityKind::kAttribute, EntityKind::kBlock, EntityKind::kRegion};

}  // namespace

std::optional<EntityKind> KindOfHandle(Type type) {
  if (const DialectNode node(type); node) {
    if (!node.Is("pdl", "range")) return std::nullopt;
    const int64_t element = node.parameters()[0].As<IntegerAttr>().ToInt64();
    return RangeOf(kElements[element]);
  }
  if (!type.Is<OpaqueType>() || type.storage()->children()[1]->bytes() != "pdl")
    return std::nullopt;
#pragma GCC unroll 6
  for (const EntityKind kind : kElements) {
    if (type.storage()->bytes() == NameOf(kind)) return kind;
  }
  return std::nullopt;
}

Type HandleType(Context& context, EntityKind kind) {
  if (!IsRange(kind)) return TextNode<OpaqueType>(context, "pdl", NameOf(kind));
  const int64_t element = std::ranges::find(kElements, ElementOf(kind)) - kElements.begin();
  return GetDialectType(context, "pdl", "range",
                        IntegerAttr::Get(IntegerType::Get(context, 64), element));
}

}  // namespace graft::internal
