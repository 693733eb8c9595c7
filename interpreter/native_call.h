// One call of a native, as a native without a fixed signature sees it.

#ifndef GRAFT_INTERPRETER_NATIVE_CALL_H_
#define GRAFT_INTERPRETER_NATIVE_CALL_H_

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <string>

#include "interpreter/entity.h"
#include "ir/support/effort.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace graft {

class Rewriter;

namespace internal {

class Frame;

// Copies the words of a range into `arena`.
template <typename Items>
Register CopyRange(const Items& items, llvm::BumpPtrAllocator& arena) {
  SpendEffort(std::size(items));
  const void** words = arena.Allocate<const void*>(std::size(items) + 1);
  uint32_t size = 0;
  for (const auto& item : items) {
    words[size] = WordOf(item);
    if (!words[size++]) return {};
  }
  return {words, size, sizeof(void*), KindOf<Items>() == EntityKind::kValueRange};
}

}  // namespace internal

class NativeCall {
 public:
  Context& context() const { return context_; }
  // None is null.
  llvm::ArrayRef<Entity> arguments() const { return arguments_; }
  // What the pattern expects back.
  llvm::ArrayRef<EntityKind> result_kinds() const { return result_kinds_; }

  // Gives the next result: an Entity, any single entity, any sized range of those, which is
  // copied, or an int64_t, which becomes an i64 attribute.
  template <typename T>
  void AddResult(const T& result) {
    if constexpr (std::same_as<T, Entity>) {
      results_.push_back(result);
    } else if constexpr (std::same_as<T, int64_t>) {
      AddResult(IntegerAttr::Get(IntegerType::Get(context_, 64), result));
    } else if constexpr (IsRange(internal::KindOf<T>())) {
      results_.emplace_back(internal::KindOf<T>(), internal::CopyRange(result, arena_));
    } else {
      results_.emplace_back(internal::KindOf<T>(), internal::Register{internal::WordOf(result)});
    }
  }

  // Internal.
  Rewriter& rewriter() const { return *rewriter_; }
  internal::Frame& frame() const { return frame_; }
  // A range of the entities with these words, which lasts as a result does.
  Entity MakeRange(EntityKind kind, llvm::ArrayRef<const void*> words) {
    internal::SpendEffort(words.size());
    const void** copy = arena_.Allocate<const void*>(words.size() + 1);
    std::ranges::copy(words, copy);
    return {kind, internal::Register{copy, static_cast<uint32_t>(words.size()), sizeof(void*),
                                     kind == EntityKind::kValueRange}};
  }
  // Why the native did not succeed.
  void set_reason(std::string reason) { reason_ = std::move(reason); }
  void set_mismatch(uint32_t argument) { mismatch_ = argument; }

 private:
  friend class internal::Frame;
  static constexpr uint32_t kNoMismatch = UINT32_MAX;

  NativeCall(Context& context, internal::Frame& frame) : context_(context), frame_(frame) {}

  Context& context_;
  internal::Frame& frame_;
  Rewriter* rewriter_ = nullptr;
  llvm::SmallVector<Entity, 8> arguments_;
  llvm::ArrayRef<EntityKind> result_kinds_;
  llvm::SmallVector<Entity, 4> results_;
  // Holds the ranges that are made during one match and its rewrite.
  llvm::BumpPtrAllocator arena_;
  std::string reason_;
  uint32_t mismatch_ = kNoMismatch;
};

}  // namespace graft

#endif  // GRAFT_INTERPRETER_NATIVE_CALL_H_
