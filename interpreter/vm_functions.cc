// Calls of functions that are written in bytecode.

#include <algorithm>

#include "interpreter/frame.h"
#include "interpreter/native_binding.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"

namespace graft::internal {

NativeOutcome Frame::CallFunction(const FunctionInfo& function, llvm::ArrayRef<Entity> arguments,
                                  llvm::SmallVectorImpl<Entity>& results) {
  const auto refuse = [&](const auto&... reason) {
    call_.set_reason(StrCat(reason...));
    return NativeOutcome::kFailed;
  };
  if (running_.empty()) effort_before_functions_ = EffortSpent();
  SpendEffort(kEffortPerChange);
  if (llvm::is_contained(running_, &function)) {
    return refuse("'", function.name.value(), "' calls itself, which no function may");
  }
  if (running_.size() == kMaxCallDepth) {
    return refuse("calls nest past the limit of ", kMaxCallDepth);
  }
  if (EffortSpent() - effort_before_functions_ > kMaxFunctionEffort) {
    return refuse("its work passes the limit of ", kMaxFunctionEffort, " steps");
  }
  if (!std::ranges::equal(arguments, function.parameters, {}, &Entity::kind) ||
      (!function.is_constraint && !is_rewriting_)) {
    return refuse("the function '", function.name.value(), "' does not fit this call");
  }
  for (const auto [i, argument] : llvm::enumerate(arguments)) {
    registers_[function.first_register + i] = argument.content();
  }
  const uint32_t step = editor_.step();
  {
    const llvm::SaveAndRestore given(call_.arguments_);
    const llvm::SaveAndRestore taken(call_.results_);
    const llvm::SaveAndRestore kinds(call_.result_kinds_);
    running_.push_back(&function);
    Run(function.entry);
    running_.pop_back();
  }
  editor_.set_step(step);
  call_.mismatch_ = NativeCall::kNoMismatch;
  const Word* list = std::exchange(returned_, nullptr);
  if (match_error_ || (is_rewriting_ && editor_.failed())) return NativeOutcome::kFailed;
  if (!list) return NativeOutcome::kDeclined;
  for (const auto [i, kind] : llvm::enumerate(function.results)) {
    results.emplace_back(kind, registers_[list[1 + i]]);
  }
  return NativeOutcome::kSucceeded;
}

NativeOutcome Frame::CallFunctionFor(Operation* op, const FunctionInfo& function,
                                     llvm::ArrayRef<Entity> arguments,
                                     llvm::SmallVectorImpl<Entity>& results) {
  FreeRanges();
  root_ = op;
  has_location_ = true;
  const llvm::SaveAndRestore mode(is_rewriting_, !function.is_constraint);
  return CallFunction(function, arguments, results);
}

}  // namespace graft::internal
