// The instructions that make ranges, which live until the next match.

#include "interpreter/frame.h"
#include "interpreter/near_integers.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"

namespace graft::internal {

void Frame::FreeRanges() { call_.arena_.Reset(); }

llvm::SmallVector<Operation*, 8> Frame::MatchedOps() const {
  llvm::SmallVector<Operation*, 8> ops;
  for (uint32_t i = num_recorded_ - best_->num_matched_ops; i < num_recorded_; ++i) {
    ops.push_back(FromWord<Operation*>(recorded_[i].base));
  }
  return ops;
}

const Word* Frame::GetUsers(const Word* operands) {
  looked_around_ = true;
  llvm::SmallVector<Operation*, 8> users;
  if (Gather(operands + 1, values_)) {
    for (const Value value : values_) {
      for (const Use* use : value.uses()) users.push_back(use->owner());
    }
  }
  registers_[operands[0]] = CopyRange(users, call_.arena_);
  return operands + 2 + operands[1];
}

const Word* Frame::MakeRange(const Word* operands) {
  const auto make = [&](auto& items) {
    const bool is_whole = Gather(operands + 2, items) && items.size() <= kMaxArity;
    return is_whole ? CopyRange(items, call_.arena_) : Register();
  };
  registers_[operands[0]] = operands[1] ? make(values_) : make(types_);
  return operands + 3 + operands[2];
}

Register Frame::AttributeNames(const Operation* op) {
  llvm::SmallVector<Attribute, 16> names;
  for (const auto dictionary :
       {op->properties().As<DictionaryAttr>(), op->discardable_attributes()}) {
    for (const NamedAttribute& entry : dictionary.entries()) names.push_back(entry.name);
  }
  return CopyRange(names, call_.arena_);
}

Register Frame::NearIntegers(Attribute number, ArrayAttr literals) {
  const llvm::ArrayRef<Attribute> near = internal::NearIntegers(number, literals.elements());
  return {near.data(), static_cast<uint32_t>(near.size()), sizeof(Attribute)};
}

void Frame::StopAtLoopLimit() {
  const std::string problem = StrCat("the search passes the limit of ", kMaxLoopSteps, " steps");
  if (is_rewriting_) {
    Fail(problem);
    return;
  }
  best_ = nullptr;
  match_error_ = Diagnostic::Error(root_ ? root_->location() : Location(),
                                   StrCat("while matching, ", problem));
}

}  // namespace graft::internal
