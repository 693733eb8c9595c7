#include "ir/text/aliases.h"

#include <algorithm>
#include <tuple>

#include "ir/affine.h"
#include "ir/definition/node_definition.h"
#include "ir/location.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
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

Alias& Aliases::AliasOf(const Storage* node) {
  const size_t page = node->serial / kPageSize;
  if (page >= pages_.size()) pages_.resize(page + 1);
  if (!pages_[page]) pages_[page] = std::make_unique<std::array<Alias, kPageSize>>();
  return (*pages_[page])[node->serial % kPageSize];
}

uint32_t Aliases::VisitNode(const Storage* node, bool can_defer) {
  if (!node || !(node->kinds_within & kKinds)) return 0;
  Alias& alias = AliasOf(node);
  const bool is_new = !alias.is_visited;
  if (is_new) {
    alias = {.stem = ChooseStem(node), .is_visited = true};
  } else if (can_defer || !alias.is_deferred) {
    return alias.depth;
  }
  alias.is_deferred = can_defer;
  // So that their cache misses overlap.
  for (const Storage* child : node->children()) {
    if (child) __builtin_prefetch(&child->serial);
  }
  uint32_t below = 0;
  if (IsDefined(node->kind)) {
    below = VisitParameters(node, can_defer);
  } else {
    for (const Storage* child : node->children()) {
      if (child && !IsImplied(node, child)) below = std::max(below, VisitNode(child, can_defer));
    }
  }
  alias.depth = below > 0 || alias.stem ? below + 1 : 0;
  if (is_new && alias.stem) {
    std::vector<Group>& groups = stems_[alias.stem].groups;
    if (alias.depth >= groups.size()) groups.resize(alias.depth + 1);
    alias.number = groups[alias.depth].nodes.size();
    groups[alias.depth].nodes.push_back(node);
  }
  return alias.depth;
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
    AliasOf(node).is_deferred = false;
    llvm::append_range(pending, node->children());
  }
}

void Aliases::Settle() {
  DefineEarly(std::move(quiet_));
  // At one depth, types come first.
  std::vector<std::tuple<size_t, bool, std::string_view, Group*>> sorted;
  for (Stem& stem : stems_) {
    for (const auto [depth, group] : llvm::enumerate(stem.groups)) {
      if (!group.nodes.empty()) sorted.emplace_back(depth, !stem.is_type, stem.name, &group);
    }
  }
  std::ranges::sort(sorted);
  // A type and an attribute with one stem share its count.
  llvm::StringMap<uint32_t> counts;
  for (const auto& [depth, is_attribute, name, group] : sorted) {
    uint32_t& count = counts[name];
    group->first_number = std::exchange(count, count + group->nodes.size());
    groups_.emplace_back(group->nodes);
  }
  // By way of the pages, since the nodes are no longer in the cache.
  for (const auto& page : pages_) {
    if (!page) continue;
    for (Alias& alias : *page) {
      if (alias.stem) alias.number += stems_[alias.stem].groups[alias.depth].first_number;
    }
  }
  is_settled_ = true;
}

}  // namespace graft::internal
