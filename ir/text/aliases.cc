#include "ir/text/aliases.h"

#include <algorithm>
#include <tuple>

#include "ir/affine.h"
#include "ir/definition/node_definition.h"
#include "ir/location.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace graft::internal {
namespace {

constexpr size_t kLongestInlineTuple = 16;

// Empty for a node that gets no alias.
std::string_view NameFor(const Storage* node) {
  if (node->kind == Kind::kAliasedPart) return "part";
  if (node->is_aliased) return DialectNode(node).definition().alias;
  const Attribute attribute(node);
  if (attribute.Is<LocationAttr>()) return "loc";
  if (attribute.Is<AffineMapAttr>()) return "map";
  if (attribute.Is<IntegerSetAttr>()) return "set";
  if (const auto distinct = attribute.As<DistinctAttr>()) {
    return distinct.referenced().Is<UnitAttr>() ? "" : "distinct";
  }
  return node->kind == Kind::kTupleType && node->num_children > kLongestInlineTuple ? "tuple" : "";
}

bool IsType(const Storage* node) {
  return Type(node->kind == Kind::kAliasedPart ? node->children()[0] : node).Is<Type>();
}

// Whether printing `node` leaves out its child.
bool IsImplied(const Storage* node, const Storage* child) {
  if (node->kind == Kind::kNameLoc) return child->kind == Kind::kUnknownLoc;
  const auto map = Attribute(child).As<AffineMapAttr>();
  return node->kind == Kind::kMemRefType && map && map.IsIdentity();
}

}  // namespace

uint32_t Aliases::ChooseStem(const Storage* node) {
  const std::string_view name = NameFor(node);
  if (name.empty()) return 0;
  const bool is_type = IsType(node);
  for (uint32_t i = 1; i < stems_.size(); ++i) {
    if (stems_[i].name == name && stems_[i].is_type == is_type) return i;
  }
  stems_.push_back(
      {name, is_type, StrCat(is_type ? "!" : "#", name, llvm::isDigit(name.back()) ? "_" : "")});
  return stems_.size() - 1;
}

uint32_t& Aliases::PlaceOf(const Storage* node) {
  const size_t page = node->serial / kPageSize;
  if (page >= places_.size()) places_.resize(page + 1);
  if (!places_[page]) places_[page] = std::make_unique<std::array<uint32_t, kPageSize>>();
  return (*places_[page])[node->serial % kPageSize];
}

uint32_t Aliases::VisitNode(const Storage* node, bool can_defer) {
  if (!node || !(node->kinds_within & kKinds)) return 0;
  uint32_t& known = PlaceOf(node);
  const uint32_t place = known ? known - 1 : aliases_.size();
  if (!known) {
    aliases_.push_back({.node = node, .stem = ChooseStem(node)});
    known = aliases_.size();
  } else if (can_defer || !aliases_[place].is_deferred) {
    return aliases_[place].depth;
  }
  aliases_[place].is_deferred = can_defer;
  uint32_t below = 0;
  if (IsDefined(node->kind)) {
    below = VisitParameters(node, can_defer);
  } else {
    for (const Storage* child : node->children()) {
      if (child && !IsImplied(node, child)) below = std::max(below, VisitNode(child, can_defer));
    }
  }
  return aliases_[place].depth = below > 0 || aliases_[place].stem ? below + 1 : 0;
}

// Upstream has no attribute around a parameter that is a list or a type, so those add no depth.
uint32_t Aliases::VisitParameters(const Storage* node, bool can_defer) {
  const DialectNode defined(node);
  uint32_t below = 0;
  for (const auto [declared, value] :
       llvm::zip(defined.definition().parameters, defined.parameters())) {
    if (!value || !(value.storage()->kinds_within & kKinds)) continue;
    // Nor around a bare map, which therefore gets no alias.
    if (declared.cpp_type == "AffineMap") continue;
    const bool is_list = declared.is_list && value.Is<ArrayAttr>();
    for (const Attribute element : is_list ? value.As<ArrayAttr>().elements() : value) {
      const bool is_wrapped = declared.holds_type && element.Is<TypeAttr>();
      const Storage* inner = is_wrapped ? element.storage()->children()[0] : element.storage();
      below = std::max(below, VisitNode(inner, can_defer));
    }
  }
  if (node->kind != Kind::kDefinedAttr) return below;
  return std::max(below, VisitNode(node->children()[0], can_defer));
}

void Aliases::VisitQuietly(const Storage* node) {
  if (!node || !(node->kinds_within & kKinds)) return;
  const bool is_shared = node->kinds_within & KindSet(Kind::kAliasedClass, Kind::kAliasedPart);
  const bool needs_aliases = (node->kinds_within & KindSet(Kind::kAliasedPart)) ||
                             (is_shared && node->unaliased_size > kMaxInlineSize);
  needs_aliases ? Visit(node) : quiet_.push_back(node);
}

void Aliases::DefineEarly(std::vector<const Storage*> pending) {
  llvm::DenseSet<const Storage*> seen;
  while (!pending.empty()) {
    const Storage* node = pending.back();
    pending.pop_back();
    if (!node || !(node->kinds_within & kKinds) || !seen.insert(node).second) continue;
    if (const uint32_t place = PlaceOf(node)) aliases_[place - 1].is_deferred = false;
    llvm::append_range(pending, node->children());
  }
}

// Sorts by depth, and keeps the order of visits among those of one depth and stem.
void Aliases::Settle() {
  DefineEarly(std::move(quiet_));
  const auto group_of = [](const Alias& alias) { return uint64_t{alias.depth} << 32 | alias.stem; };
  llvm::DenseMap<uint64_t, uint32_t> places;
  std::vector<Alias> groups;
  for (const Alias& alias : aliases_) {
    if (alias.stem && places[group_of(alias)]++ == 0) groups.push_back(alias);
  }
  // At one depth, types come first.
  std::ranges::sort(groups, {}, [&](const Alias& alias) {
    return std::tuple(uint32_t{alias.depth}, !stems_[alias.stem].is_type, stems_[alias.stem].name);
  });
  uint32_t total = 0;
  for (const Alias& group : groups) total += std::exchange(places[group_of(group)], total);
  const std::vector<Alias> visited = std::exchange(aliases_, std::vector<Alias>(total));
  std::vector<uint32_t> new_places = {0};
  new_places.reserve(1 + visited.size());
  for (const Alias& alias : visited) {
    new_places.push_back(alias.stem ? ++places[group_of(alias)] : 0);
    if (alias.stem) aliases_[new_places.back() - 1] = alias;
  }
  // By way of the pages, since the nodes are no longer in the cache.
  for (const auto& page : places_) {
    if (page)
      std::ranges::transform(*page, page->begin(), [&](auto old) { return new_places[old]; });
  }
  // A type and an attribute with one stem share its count.
  llvm::StringMap<uint32_t> counts;
  std::vector<uint32_t*> count_of;
  count_of.reserve(stems_.size());
  for (const Stem& stem : stems_) count_of.push_back(&counts[stem.name]);
  for (Alias& alias : aliases_) alias.number = (*count_of[alias.stem])++;
  is_settled_ = true;
}

}  // namespace graft::internal
