#include "ir/text/aliases.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "ir/affine.h"
#include "ir/location.h"

namespace graft::internal {
namespace {

constexpr size_t kLongestInlineTuple = 16;

// Empty for a node that gets no alias.
std::string_view StemOf(const Storage* node) {
  const Attribute attribute(node);
  if (attribute.Is<LocationAttr>()) return "#loc";
  if (attribute.Is<AffineMapAttr>()) return "#map";
  if (attribute.Is<IntegerSetAttr>()) return "#set";
  if (const auto distinct = attribute.As<DistinctAttr>()) {
    return distinct.referenced().Is<UnitAttr>() ? "" : "#distinct";
  }
  return node->kind == Kind::kTupleType && node->num_children > kLongestInlineTuple ? "!tuple" : "";
}

// Whether printing `node` leaves out its child.
bool IsImplied(const Storage* node, const Storage* child) {
  if (node->kind == Kind::kNameLoc) return child->kind == Kind::kUnknownLoc;
  const auto map = Attribute(child).As<AffineMapAttr>();
  return node->kind == Kind::kMemRefType && map && map.IsIdentity();
}

}  // namespace

uint32_t Aliases::VisitNode(const Storage* node, bool can_defer) {
  if (!node || !(node->kinds_within & kKinds)) return 0;
  const auto [entry, is_new] = places_.try_emplace(node, aliases_.size());
  const uint32_t place = entry->second;
  if (is_new) {
    aliases_.push_back({.node = node, .stem = StemOf(node)});
  } else if (can_defer || !aliases_[place].is_deferred) {
    return aliases_[place].depth;
  }
  aliases_[place].is_deferred = can_defer;
  uint32_t below = 0;
  for (const Storage* child : node->children()) {
    if (child && !IsImplied(node, child)) below = std::max(below, VisitNode(child, can_defer));
  }
  return aliases_[place].depth = below > 0 || !aliases_[place].stem.empty() ? below + 1 : 0;
}

void Aliases::Settle() {
  std::erase_if(aliases_, [](const Alias& alias) { return alias.stem.empty(); });
  // At one depth, types come first: `!` sorts before `#`.
  std::ranges::stable_sort(aliases_, {},
                           [](const Alias& alias) { return std::pair(alias.depth, alias.stem); });
  places_.clear();
  std::map<std::string_view, uint32_t> counts;
  for (uint32_t place = 0; place < aliases_.size(); ++place) {
    aliases_[place].number = counts[aliases_[place].stem]++;
    places_[aliases_[place].node] = place;
  }
  is_settled_ = true;
}

const Aliases::Alias* Aliases::Find(const Storage* node) const {
  const auto found = places_.find(node);
  return found == places_.end() ? nullptr : &aliases_[found->second];
}

}  // namespace graft::internal
