// What patterns bind and natives exchange: an op, value, type, attribute, block or region, or a
// range of them.

#ifndef GRAFT_INTERPRETER_ENTITY_H_
#define GRAFT_INTERPRETER_ENTITY_H_

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "ir/operation.h"

namespace graft {

// The ranges are in the order of their elements.
enum class EntityKind : uint8_t {
  kOperation,
  kValue,
  kType,
  kAttribute,
  kOperationRange,
  kValueRange,
  kTypeRange,
  kAttributeRange,
  kBlock,
  kRegion,
  kBlockRange = kBlock + kOperationRange,
  kRegionRange,
};

constexpr bool IsRange(EntityKind kind) { return static_cast<int>(kind) & 4; }
// Each gives back a kind that is already of the wanted form.
constexpr EntityKind ElementOf(EntityKind kind) { return EntityKind(static_cast<int>(kind) & ~4); }
constexpr EntityKind RangeOf(EntityKind kind) { return EntityKind(static_cast<int>(kind) | 4); }

// "operation", "value", ..., "attributes".
constexpr std::string_view NameOf(EntityKind kind) {
  constexpr std::string_view kNames[] = {
      "operation",  "value", "type",   "attribute", "operations", "values", "types",
      "attributes", "block", "region", "",          "",           "blocks", "regions"};
  return kNames[static_cast<int>(kind)];
}

namespace internal {

// A single entity is just `base`. A null `base` is the null entity, so an empty range has another.
using Register = Strided;

inline const void* WordOf(const Operation* op) { return op; }
inline const void* WordOf(const Block* block) { return block; }
inline const void* WordOf(const Region* region) { return region; }
inline const void* WordOf(Value value) { return value.storage(); }
inline const void* WordOf(Type type) { return type.storage(); }
inline const void* WordOf(Attribute attribute) { return attribute.storage(); }

// Null if the word is, or if it is of another class than `T`.
template <typename T>
T FromWord(const void* word) {
  if constexpr (std::is_pointer_v<T>) {
    return static_cast<T>(const_cast<void*>(word));
  } else if constexpr (std::same_as<T, Value>) {
    return Value(static_cast<ValueStorage*>(const_cast<void*>(word)));
  } else {
    return T(static_cast<const Storage*>(word)).template As<T>();
  }
}

inline const void* ElementWord(const Register& range, size_t index, bool of_values) {
  // Other ranges are arrays of words, as ranges of types can be.
  return of_values ? WordOf(ValueRange(range)[index]) : WordOf(TypeRange(range)[index]);
}

template <typename T>
constexpr EntityKind KindOf() {
  if constexpr (std::convertible_to<T, const Operation*>) {
    return EntityKind::kOperation;
  } else if constexpr (std::convertible_to<T, const Block*>) {
    return EntityKind::kBlock;
  } else if constexpr (std::convertible_to<T, const Region*>) {
    return EntityKind::kRegion;
  } else if constexpr (std::same_as<T, Value>) {
    return EntityKind::kValue;
  } else if constexpr (std::derived_from<T, Type>) {
    return EntityKind::kType;
  } else if constexpr (std::derived_from<T, Attribute> || std::same_as<T, int64_t> ||
                       std::same_as<T, std::string_view>) {
    return EntityKind::kAttribute;
  } else {
    return RangeOf(KindOf<std::remove_cvref_t<decltype(*std::declval<T>().begin())>>());
  }
}

}  // namespace internal

// An entity of any kind. A range is only viewed.
class Entity {
 public:
  Entity(EntityKind kind, internal::Register content) : content_(content), kind_(kind) {}

  EntityKind kind() const { return kind_; }

  // Empty if the entity is of another kind or class. `T` is one of:
  //   Operation*, Block*, Region*, Value, Type or a subclass, Attribute or a subclass;
  //   ValueRange, TypeRange, or an ArrayRef of Operation*, Block*, Region* or Attribute;
  //   int64_t for an IntegerAttr that fits, std::string_view for a StringAttr.
  template <typename T>
  std::optional<T> As() const;

  // Of a range.
  uint32_t size() const { return content_.size; }
  Entity operator[](size_t index) const {
    return {ElementOf(kind_), {ElementWord(content_, index, kind_ == EntityKind::kValueRange)}};
  }

  // Internal.
  const internal::Register& content() const { return content_; }

 private:
  internal::Register content_;
  EntityKind kind_;
};

template <typename T>
std::optional<T> Entity::As() const {
  if (kind_ != internal::KindOf<T>()) return std::nullopt;
  if constexpr (std::same_as<T, ValueRange> || std::same_as<T, TypeRange>) {
    return T(content_);
  } else if constexpr (IsRange(internal::KindOf<T>())) {
    return T(static_cast<typename T::const_pointer>(content_.base), content_.size);
  } else if constexpr (std::same_as<T, int64_t>) {
    const auto number = internal::FromWord<IntegerAttr>(content_.base);
    if (!number || !number.value().isSignedIntN(64)) return std::nullopt;
    return number.ToInt64();
  } else if constexpr (std::same_as<T, std::string_view>) {
    const auto text = internal::FromWord<StringAttr>(content_.base);
    return text ? std::optional(text.value()) : std::nullopt;
  } else {
    const T single = internal::FromWord<T>(content_.base);
    return single ? std::optional<T>(single) : std::nullopt;
  }
}

}  // namespace graft

#endif  // GRAFT_INTERPRETER_ENTITY_H_
