// The instructions that call natives.

#include <algorithm>

#include "interpreter/frame.h"
#include "interpreter/natives.h"
#include "interpreter/wording.h"
#include "ir/edit/transaction.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

// Whether a rewrite has already erased the entity, or part of it.
bool IsGone(const Entity& entity) {
  switch (entity.kind()) {
    case EntityKind::kOperation:
      return IsErased(*entity.As<Operation*>());
    case EntityKind::kValue:
      return !IsAlive(entity.As<Value>()->block());
    case EntityKind::kBlock:
      return !IsAlive(*entity.As<Block*>());
    case EntityKind::kRegion:
      return IsErased((*entity.As<Region*>())->parent_op());
    case EntityKind::kBlockRange:
    case EntityKind::kRegionRange:
    case EntityKind::kOperationRange:
    case EntityKind::kValueRange:
      for (uint32_t i = 0; i < entity.size(); ++i) {
        if (IsGone(entity[i])) return true;
      }
      return false;
    default:
      return false;
  }
}

std::string DescribeArgument(const Entity& argument) {
  if (const auto type = argument.As<Type>()) return BriefText(*type);
  return BriefText(argument.As<Attribute>().value_or(Attribute()));
}

std::string DescribeCallee(const Program& program, std::string_view name,
                           llvm::ArrayRef<Entity> arguments) {
  if (const std::string_view keyword = KeywordOfFunction(name); !keyword.empty()) {
    return StrCat("this '", keyword, "'");
  }
  if (program.FindFunction(name)) return StrCat("the function '", name, "'");
  const auto first = arguments.empty() ? std::nullopt : arguments[0].As<Attribute>();
  const std::string form = FormOfNative(name, first.value_or(Attribute()));
  return form.empty() ? StrCat("the native '", name, "'") : form;
}

// For a native that has declined without a reason.
std::string DescribeRefusal(std::string_view name, llvm::ArrayRef<Entity> arguments,
                            std::optional<size_t> mismatch) {
  const auto is_attribute = [](const Entity& each) { return each.As<Attribute>().has_value(); };
  if (!FormOfNative(name).empty() && llvm::all_of(arguments, is_attribute)) {
    return "has no result for " + llvm::join(llvm::map_range(arguments, DescribeArgument), " and ");
  }
  if (!mismatch) return "does not apply to its arguments";
  return StrCat("cannot take ", DescribeArgument(arguments[*mismatch]), " as argument ", *mismatch);
}

}  // namespace

NativeOutcome Frame::Abort(const NativeCallSite& site, const std::string& problem) {
  const std::string message =
      StrCat(DescribeCallee(program_, site.name.value(), call_.arguments_), " ", problem);
  if (is_rewriting_) {
    Fail(message);
  } else if (!match_error_) {
    best_ = nullptr;
    // The calls in a function belong to no pattern.
    match_error_ = Diagnostic::Error(
        site.location,
        running_.empty() ? StrCat(Describe(site.pattern_name), ": ", message) : message);
    if (root_) {
      match_error_->AddNote(root_->location(), StrCat("while matching this '", root_->name(), "'"));
    }
  }
  return NativeOutcome::kFailed;
}

// Moves `operands` past the call's lists. Unless the native succeeds, its results are null.
NativeOutcome Frame::Invoke(const Word*& operands) {
  const NativeCallSite& site = program_.calls[operands[0]];
  const Native& native = *natives_[operands[0]];
  const Word* arguments = operands + 2;
  const Word* results = arguments + site.arguments.size() + 1;
  operands = results + site.results.size();
  for (size_t i = 0; i < site.results.size(); ++i) registers_[results[i]] = {};
  looked_around_ |= site.sees_ir;

  call_.rewriter_ = &editor_.rewriter();
  call_.arguments_.clear();
  call_.results_.clear();
  call_.result_kinds_ = site.results;
  call_.mismatch_ = NativeCall::kNoMismatch;
  call_.reason_.clear();
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    const Entity& argument =
        call_.arguments_.emplace_back(site.arguments[i], registers_[arguments[i]]);
    if (!argument.content().base) {
      return site.is_constraint ? NativeOutcome::kDeclined
                                : Abort(site, StrCat("is given nothing as argument ", i));
    }
    if (is_rewriting_ && IsGone(argument)) {
      return Abort(site, StrCat("is given erased IR as argument ", i));
    }
  }

  const NativeOutcome outcome = native.bound.invoke(call_);
  if (outcome == NativeOutcome::kFailed) return Abort(site, StrCat("failed: ", call_.reason_));
  if (outcome == NativeOutcome::kDeclined || (is_rewriting_ && editor_.failed())) {
    return NativeOutcome::kDeclined;
  }
  if (call_.results_.size() != site.results.size()) {
    return Abort(site, StrCat("gave ", Count(call_.results_.size(), "result"),
                              ", but the call expects ", site.results.size()));
  }
  for (size_t i = 0; i < site.results.size(); ++i) {
    const Entity& result = call_.results_[i];
    if (result.kind() != site.results[i]) {
      return Abort(site, StrCat("gave '", NameOf(result.kind()), "' as result ", i,
                                ", but the call expects '", NameOf(site.results[i]), "'"));
    }
    if (!result.content().base) return Abort(site, StrCat("gave null as result ", i));
    registers_[results[i]] = result.content();
  }
  return NativeOutcome::kSucceeded;
}

NativeOutcome Frame::CallConstraint(uint32_t call, llvm::ArrayRef<Register> arguments,
                                    llvm::SmallVectorImpl<Register>& results) {
  const NativeCallSite& site = program_.calls[call];
  call_.rewriter_ = &editor_.rewriter();
  call_.arguments_.clear();
  call_.results_.clear();
  call_.result_kinds_ = site.results;
  call_.reason_.clear();
  for (const auto [kind, argument] : llvm::zip(site.arguments, arguments)) {
    call_.arguments_.emplace_back(kind, argument);
  }
  const NativeOutcome outcome = natives_[call]->bound.invoke(call_);
  match_error_.reset();
  if (outcome != NativeOutcome::kSucceeded) return outcome;
  const auto fits = [](const Entity& result, EntityKind kind) {
    return result.kind() == kind && result.content().base;
  };
  if (!std::ranges::equal(call_.results_, site.results, fits)) return NativeOutcome::kFailed;
  for (const Entity& result : call_.results_) results.push_back(result.content());
  return outcome;
}

// Sets the call's result, if it has one.
[[gnu::always_inline]] inline std::optional<bool> Frame::TakeShortcut(const Word*& operands) {
  const auto& shortcut = natives_[operands[0]]->bound.shortcut;
  if (!shortcut) return std::nullopt;
  const Word num_arguments = operands[1];
  const void* first = registers_[operands[2]].base;
  const void* last = registers_[operands[1 + num_arguments]].base;
  if (!first || !last) return std::nullopt;
  const void* result = shortcut(first, last);
  const Word* results = operands + 2 + num_arguments;
  if (*results) registers_[results[1]] = {result};
  operands = results + 1 + *results;
  return result != nullptr;
}

const Word* Frame::CheckNative(const Word* operands) {
  looked_around_ |= program_.calls[operands[0]].sees_ir;
  const Word* rest = operands;
  std::optional<bool> holds = is_rewriting_ ? std::nullopt : TakeShortcut(rest);
  if (!holds) {
    const bool arguments_exist = std::all_of(operands + 2, operands + 2 + operands[1],
                                             [&](Word index) { return registers_[index].base; });
    const NativeOutcome outcome = Invoke(rest);
    if (outcome == NativeOutcome::kFailed) return nullptr;
    // Without its arguments a constraint fails, negated or not.
    holds = arguments_exist ? outcome == NativeOutcome::kSucceeded : rest[0] != 0;
  }
  return *holds != (rest[0] != 0) ? rest + 2 : program_.code.data() + rest[1];
}

const Word* Frame::CallNative(const Word* operands) {
  const NativeCallSite& site = program_.calls[operands[0]];
  // If it declines, it is asked again for the reason.
  if (const Word* rest = operands; !site.sees_ir && TakeShortcut(rest) == true) return rest;
  FuseLocations();
  const Location location = editor_.location();
  const size_t num_changes = editor_.transaction().journal().size();
  const NativeOutcome outcome = Invoke(operands);
  native_changed_ir_ |= editor_.transaction().journal().size() != num_changes;
  editor_.transaction().ReturnHome();
  editor_.set_location(location);
  if (outcome == NativeOutcome::kDeclined && !editor_.failed()) {
    const bool has_mismatch = call_.mismatch_ != NativeCall::kNoMismatch;
    Abort(site,
          !call_.reason_.empty()
              ? StrCat("failed: ", call_.reason_)
              : DescribeRefusal(site.name.value(), call_.arguments_,
                                has_mismatch ? std::optional(call_.mismatch_) : std::nullopt));
  }
  return editor_.failed() ? nullptr : operands;
}

}  // namespace graft::internal
