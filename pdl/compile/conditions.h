// The terms that all patterns are restated in: places relative to the root, and questions about
// them. Both are interned, so two patterns that ask the same thing have the same id for it.

#ifndef GRAFT_PDL_COMPILE_CONDITIONS_H_
#define GRAFT_PDL_COMPILE_CONDITIONS_H_

#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "interpreter/program.h"
#include "interpreter/segments.h"
#include "pdl/rule/rule.h"

namespace graft::internal {

enum class PositionId : uint32_t { kRoot };
enum class QuestionId : uint32_t {};

struct Position {
  enum Kind : uint8_t {
    kRoot,
    // Of an op.
    kOperand,
    kResult,
    kAll,
    kGroup,
    kAttribute,
    // Of a range of values.
    kSole,
    kFirst,
    kTypes,
    // Of a value. kUser stands for each user in turn; `index` tells one such search from another.
    kDefiningOp,
    kUser,
    kValueType,
    // Of an attribute.
    kAttributeType,
    // These have no parent.
    kNativeResult,
    kConstant,
    kParameter,
  };

  auto key() const { return std::tuple(kind, side, parent, index, from_end, to_end, attribute); }

  Kind kind = kRoot;
  PositionId parent = {};
  Side side = kOperands;
  // For kGroup these three are a GroupSelector. For kNativeResult `from_end` is the call. For
  // kConstant `index` is its EntityKind, and for kParameter `from_end` is.
  uint32_t index = 0;
  uint32_t from_end = 0;
  uint32_t to_end = 0;
  // The name for kAttribute, or the constant.
  Attribute attribute;
};

struct Question {
  enum Kind : uint8_t {
    // Answered with a SwitchKey.
    kShape,
    kName,
    kArity,
    kCount,
    kIdentity,
    // Answered with each of an op's attribute names in turn.
    kAttributeNames,
    // Answered with each in turn of those integer literals that a number may equal.
    kNearIntegers,
    // These just hold or not.
    kMinCount,
    kExists,
    kEqual,
    kEqualValues,
    kEqualTypes,
    kNative,
    // Holds once for each user that the position stands for.
    kSearch,
  };

  auto key() const { return std::tuple(kind, side, position, other, number); }

  Kind kind;
  PositionId position = {};
  PositionId other = {};
  Side side = kOperands;
  // The least count, or the call.
  uint32_t number = 0;
};

struct Condition {
  QuestionId question;
  SwitchKey answer;
  // The statement of the pattern that asks for it.
  const Rule::Statement* origin = nullptr;
};

struct ConstraintCall {
  auto key() const {
    return std::tuple(site.name, is_negated, owner, arguments,
                      std::vector(site.results.begin(), site.results.end()));
  }

  NativeCallSite site;
  std::vector<PositionId> arguments;
  bool is_negated;
  uint32_t owner = 0;
};

template <typename T, typename Id>
class Interner {
 public:
  Id Intern(const T& item) {
    const auto [entry, is_new] = ids_.try_emplace(item.key(), static_cast<Id>(items_.size()));
    if (is_new) items_.push_back(item);
    return entry->second;
  }
  // It must have been interned.
  Id Find(const T& item) const { return ids_.at(item.key()); }
  // Valid until the next Intern.
  const T& operator[](Id id) const { return items_[static_cast<uint32_t>(id)]; }
  size_t size() const { return items_.size(); }

 private:
  std::vector<T> items_;
  absl::flat_hash_map<decltype(std::declval<T>().key()), Id> ids_;
};

struct Vocabulary {
  Vocabulary() { positions.Intern({}); }

  PositionId NativeResult(uint32_t call, uint32_t index) {
    return positions.Intern({.kind = Position::kNativeResult, .index = index, .from_end = call});
  }

  PositionId Parameter(const Rule::Handle& parameter) {
    return positions.Intern({.kind = Position::kParameter,
                             .index = parameter.id,
                             .from_end = static_cast<uint32_t>(parameter.kind)});
  }

  Interner<Position, PositionId> positions;
  Interner<Question, QuestionId> questions;
  Interner<ConstraintCall, uint32_t> calls;
  // Given to new calls. Those of different owners are not shared.
  uint32_t owner = 0;
};

}  // namespace graft::internal

#endif  // GRAFT_PDL_COMPILE_CONDITIONS_H_
