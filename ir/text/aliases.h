// Chooses the `#map`s, `#loc`s and so on of a printed file, and their order, as upstream does.

#ifndef GRAFT_IR_TEXT_ALIASES_H_
#define GRAFT_IR_TEXT_ALIASES_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ir/support/storage.h"

namespace graft::internal {

struct Alias {
  // Follows the stem, unless it is 0. Until Aliases::Settle, it counts within a depth.
  uint32_t number;
  // Above that of any alias that its definition uses.
  uint32_t depth : 16;
  // 0 for a node that only leads to others.
  uint32_t stem : 14;
  // Whether only the locations of ops use it, so that it can be defined after them.
  uint32_t is_deferred : 1;
  uint32_t is_visited : 1;
};

class Aliases {
 public:
  // The kinds of node that may get an alias.
  static constexpr uint64_t kKinds =
      KindSet(Kind::kTupleType, Kind::kAffineMapAttr, Kind::kIntegerSetAttr, Kind::kDistinctAttr,
              Kind::kUnknownLoc, Kind::kFileLineColLoc, Kind::kNameLoc, Kind::kCallSiteLoc,
              Kind::kFusedLoc, Kind::kAliasedClass, Kind::kAliasedPart);

  // Notes that `node` is printed. Call in the order of printing, and then call Settle.
  void Visit(const Storage* node, bool can_defer = false) { VisitNode(node, can_defer); }
  // Notes that `node` is printed where upstream would not look for aliases. It gets none of its own
  // unless its text needs them to stay linear, but those that it uses are defined before it.
  void VisitQuietly(const Storage* node);
  void Settle();
  bool is_settled() const { return is_settled_; }

  // Null if the node has none.
  const Alias* Find(const Storage* node) const {
    const size_t page = node->serial / kPageSize;
    if (page >= pages_.size() || !pages_[page]) return nullptr;
    const Alias& alias = (*pages_[page])[node->serial % kPageSize];
    return alias.stem ? &alias : nullptr;
  }
  // With its sigil.
  std::string_view StemOf(const Alias& alias) const { return stems_[alias.stem].text; }
  // The nodes that have aliases, in the order of their definitions.
  llvm::ArrayRef<llvm::ArrayRef<const Storage*>> groups() const { return groups_; }

 private:
  static constexpr size_t kPageSize = 512;

  // The nodes of one stem and depth, in the order of their visits.
  struct Group {
    std::vector<const Storage*> nodes;
    uint32_t first_number = 0;
  };
  struct Stem {
    // What the node or its class calls it.
    std::string_view name;
    bool is_type;
    std::string text;
    // By depth.
    std::vector<Group> groups;
  };

  void DefineEarly(std::vector<const Storage*> pending);
  uint32_t ChooseStem(const Storage* node);
  Alias& AliasOf(const Storage* node);
  // Returns the node's depth, which is 0 if no alias is at or below it.
  uint32_t VisitNode(const Storage* node, bool can_defer);
  uint32_t VisitParameters(const Storage* node, bool can_defer);

  std::vector<llvm::ArrayRef<const Storage*>> groups_;
  // By Storage::serial.
  std::vector<std::unique_ptr<std::array<Alias, kPageSize>>> pages_;
  std::vector<Stem> stems_ = std::vector<Stem>(1);
  std::vector<const Storage*> quiet_;
  bool is_settled_ = false;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_ALIASES_H_
