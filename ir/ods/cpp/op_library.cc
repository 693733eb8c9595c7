// The library's part on values and ops.

#include "ir/ods/cpp/binding.h"
#include "ir/operation.h"
#include "ir/support/effort.h"

namespace graft::internal::cpp {
namespace {

using std::optional;
using Op = const Operation*;
using Text = const std::string&;

template <typename T>
ListOf<T> Copy(Range<T> range) {
  SpendEffort(range.size());
  return {range.begin(), range.end()};
}

optional<Value> At(ValueRange values, unsigned index) {
  return index < values.size() ? optional(values[index]) : std::nullopt;
}

unsigned CountUses(Value value) {
  unsigned count = 0;
  for ([[maybe_unused]] const Use* use : value.uses()) ++count;
  SpendEffort(count);
  return count;
}

constexpr LibraryEntry kEntries[] = {
    Entry(".getType", [](Value value) { return value.type(); }),
    Entry(".getContext", [](Value value) { return &value.type().context(); }),
    Entry(".getLoc", [](Value) { return SomeLocation(); }),
    Entry(".getDefiningOp", [](Value value) -> Op { return value.defining_op(); }),
    // Of an OpResult, as which a rule's symbol on an op reaches C++.
    Entry(".getOwner",
          [](Value value) { return If<Op>(value.defining_op(), value.defining_op()); }),
    Entry(".getResultNumber",
          [](Value value) { return If<unsigned>(value.defining_op(), value.index()); }),
    Entry(".use_empty", [](Value value) { return !value.has_uses(); }),
    Entry(".hasOneUse", [](Value value) { return value.HasOneUse(); }),
    Entry(".getNumUses", [](Value value) { return CountUses(value); }),
    Entry(".hasNUses", [](Value value, unsigned count) { return CountUses(value) == count; }),
    Entry(".hasNUsesOrMore", [](Value value, unsigned count) { return CountUses(value) >= count; }),
    Entry(".getUsers",
          [](Value value) {
            ListOf<Op> users;
            for (const Use* use : value.uses()) users.push_back(use->owner());
            SpendEffort(users.size());
            return users;
          }),
    Entry("isa<BlockArgument>", [](Value value) { return value.is_block_argument(); }),
    Entry("isa<OpResult>", [](Value value) { return !value.is_block_argument(); }),

    Entry(".getContext", [](Op op) { return &op->context(); }),
    Entry(".getLoc", [](Op) { return SomeLocation(); }),
    Entry(".getOperation", [](Op op) { return op; }),
    Entry(".getNumOperands", [](Op op) { return op->num_operands(); }),
    Entry(".getNumResults", [](Op op) { return op->num_results(); }),
    Entry(".getOperand", [](Op op, unsigned i) { return At(op->operands(), i); }),
    Entry(".getResult", [](Op op, unsigned i) { return At(op->results(), i); }),
    Entry(".getOperands", [](Op op) { return Copy(op->operands()); }),
    Entry(".getResults", [](Op op) { return Copy(op->results()); }),
    Entry(".getOperandTypes", [](Op op) { return Copy(op->operands().types()); }),
    Entry(".getResultTypes", [](Op op) { return Copy(op->results().types()); }),
    Entry(".use_empty", [](Op op) { return !op->HasUses(); }),
    Entry(".hasOneUse",
          [](Op op) {
            size_t count = 0;
            for (const Value result : op->results())
              count += result.HasOneUse() ? 1 : 2 * result.has_uses();
            return count == 1;
          }),
    Entry(".getParentOp", [](Op op) -> Op { return op->parent_op(); }),
    Entry(".isBeforeInBlock",
          [](Op op, Op other) {
            return op->block() && op->block() == other->block() ? optional(op->IsBefore(other))
                                                                : std::nullopt;
          }),
    Entry(".getAttr", [](Op op, Text name) { return op->GetAttribute(name); }),
    Entry(".hasAttr", [](Op op, Text name) { return static_cast<bool>(op->GetAttribute(name)); }),
    Entry(".getDiscardableAttr",
          [](Op op, Text name) { return op->discardable_attributes().Find(name); }),
    Entry(".getDiscardableAttrDictionary",
          [](Op op) {
            const DictionaryAttr all = op->discardable_attributes();
            return all ? all : DictionaryAttr::Get(op->context(), {});
          }),
    Entry("m_Op", [](Op op, Text name) { return op->name().str() == name; }),
    Entry("m_Attr", [](Op op, Text name) { return static_cast<bool>(op->GetAttribute(name)); }),
};

}  // namespace

llvm::ArrayRef<LibraryEntry> OpLibrary() { return kEntries; }

}  // namespace graft::internal::cpp
