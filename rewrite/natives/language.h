#ifndef GRAFT_REWRITE_NATIVES_LANGUAGE_H_
#define GRAFT_REWRITE_NATIVES_LANGUAGE_H_

// What the natives behind the rule language share. They take any kind of list, and give their
// result in the kind that the call expects.

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "interpreter/frame.h"
#include "interpreter/wording.h"
#include "ir/definition/plain_data.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "rewrite/natives/built_in.h"

namespace graft::internal {

using Items = llvm::SmallVector<Entity, 8>;

template <typename T>
Entity EntityOf(T single) {
  return {KindOf<T>(), {WordOf(single)}};
}

// One call of such a native. Hand-written PDL may pass anything, so each accessor checks. The first
// that fails decides the outcome, and the native then returns `outcome()`.
class LanguageCall {
 public:
  // Copies the arguments, since a function that the native calls overwrites the call's own.
  explicit LanguageCall(NativeCall& call) : call_(call), arguments_(call.arguments()) {}

  Context& context() const { return call_.context(); }
  Rewriter& rewriter() const { return call_.rewriter(); }
  Frame& frame() const { return call_.frame(); }
  llvm::ArrayRef<Entity> arguments() const { return arguments_; }
  llvm::ArrayRef<EntityKind> result_kinds() const { return call_.result_kinds(); }
  NativeOutcome outcome() const { return outcome_; }
  bool ok() const { return outcome_ == NativeOutcome::kSucceeded; }

  // Argument `index` as a `T`, converted as by Convert. On failure, a default `T`.
  template <typename T>
  T Get(size_t index) {
    const std::optional<Entity> given = Argument(index, KindOf<T>());
    const std::optional<T> value = given ? given->As<T>() : std::nullopt;
    if (given && !value) Mismatch(index);
    return value.value_or(T());
  }
  int64_t Integer(size_t index);
  IntegerList Integers(size_t index);
  // The elements of a range, an array or dense data.
  Items List(size_t index);

  // A type goes as an attribute and back, an op as its results or its symbol, a region as its only
  // block, one entity as a range and back, and a list as a range and back.
  std::optional<Entity> Convert(Entity entity, EntityKind kind);
  // A range of `kind`, or for kAttribute a list.
  std::optional<Entity> Collect(llvm::ArrayRef<Entity> items, EntityKind kind);

  // Each gives the next result.
  NativeOutcome Give(Entity result);
  template <typename T>
    requires(!IsRange(KindOf<T>()))
  NativeOutcome Give(T single) {
    return single ? Give(EntityOf(single)) : Decline("there is none");
  }
  NativeOutcome GiveInteger(int64_t value) { return Give(PlainInteger(context(), value)); }
  NativeOutcome GiveIntegers(llvm::ArrayRef<int64_t> values) {
    return Give(DenseArrayAttr::GetI64(context(), values));
  }
  NativeOutcome GiveItems(llvm::ArrayRef<Entity> items);
  template <typename Range>
  NativeOutcome GiveAll(Range&& range) {
    Items items;
    for (const auto each : range) items.push_back(EntityOf(each));
    return GiveItems(items);
  }

  NativeOutcome HoldsIf(bool condition) { return !ok() || condition ? outcome_ : Decline(""); }
  // What was asked for does not exist. A match fails, and in a rewrite it is an error.
  template <typename... Parts>
  NativeOutcome Decline(const Parts&... reason) {
    return frame().wants_reasons() ? End(false, StrCat(Shown(reason)...)) : End(false, {});
  }
  // An error, in a match too.
  template <typename... Parts>
  NativeOutcome Fail(const Parts&... reason) {
    return End(true, StrCat(Shown(reason)...));
  }
  // Fails unless a list may have this size.
  bool CheckSize(uint64_t size);

 private:
  // A part of a reason, which may be a model's weights.
  template <typename Part>
  static decltype(auto) Shown(const Part& part) {
    if constexpr (std::derived_from<Part, Attribute>) {
      return BriefText(Attribute(part));
    } else {
      return part;
    }
  }

  std::optional<Entity> Argument(size_t index, EntityKind kind);
  std::optional<Items> ItemsOf(Entity list);
  // `wanted` is a noun with its article, or empty.
  void Mismatch(size_t index, std::string_view wanted = "");
  NativeOutcome End(bool is_error, std::string reason);

  NativeCall& call_;
  Items arguments_;
  size_t num_results_ = 0;
  NativeOutcome outcome_ = NativeOutcome::kSucceeded;
};

enum class Access : uint8_t {
  kReads,
  kWrites,
  // These may reach outside the isolated op around the root, so the driver keeps to one thread.
  kReadsFar,
  kWritesFar,
};

struct LanguageNative {
  std::string_view name;
  // It is not called with fewer.
  size_t min_arguments;
  NativeOutcome (*function)(LanguageCall&);
  std::string_view summary;
};

void AddLanguageNatives(Natives& natives, Access access, llvm::ArrayRef<LanguageNative> rows);

// Whether two entities are equal as `==` has it for data.
bool AreAlike(LanguageCall& call, Entity a, Entity b);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_NATIVES_LANGUAGE_H_
