#include "ir/rewriter.h"

#include "ir/analysis/op_completion.h"
#include "ir/definition/spelling.h"
#include "ir/edit/preconditions.h"
#include "ir/edit/transaction.h"
#include "ir/status.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace graft {
namespace {

using internal::CheckBlock;
using internal::CheckOp;
using internal::CheckRemovable;
using internal::CheckValue;
using internal::Count;
using internal::HoldsScope;
using internal::IsCreated;
using internal::StrCat;
using internal::Transaction;

bool CheckUnused(Transaction& transaction, Operation* op) {
  for (const Value result : op->results()) {
    for (const Use* use : result.uses()) {
      if (op->Contains(use->owner())) continue;
      transaction.Fail(Diagnostic::Error(op->location(), StrCat("cannot erase '", op->name(),
                                                                "': its result is still used by '",
                                                                use->owner()->name(), "'"))
                           .AddNote(use->owner()->location(), "the remaining use"));
      return false;
    }
  }
  return true;
}

// Whether the new op `from` is `to` or, through other new ops, uses it.
bool DependsOn(Operation* from, const Operation* to) {
  llvm::SmallVector<Operation*, 8> pending = {from};
  llvm::SmallPtrSet<Operation*, 8> seen;
  while (!pending.empty()) {
    Operation* op = pending.pop_back_val();
    if (op == to) return true;
    if (!op || !IsCreated(op) || !seen.insert(op).second) continue;
    for (const Value operand : op->operands()) pending.push_back(operand.defining_op());
  }
  return false;
}

// As it may in a graph region. Its replacement may then do the same.
bool UsesItself(Value value) {
  return value.defining_op() && llvm::is_contained(value.defining_op()->operands(), value);
}

// Returns false, having failed the transaction, if that would make `to` depend on itself.
bool Redirect(Transaction& transaction, Value from, Value to, const Operation* exception) {
  Operation* definition = to.defining_op();
  for (Use* use = from.storage()->first_use; use;) {
    Operation* user = use->owner();
    if (user != exception && IsCreated(user) && DependsOn(definition, user) && !UsesItself(from)) {
      transaction.Fail(user, StrCat("the replacement '", definition->name(),
                                    "' uses the value that it replaces"));
      return false;
    }
    Use* current = std::exchange(use, use->next());
    if (user != exception) transaction.SetUse(current, to);
  }
  return true;
}

// A null `value` removes the attribute.
void ChangeAttribute(Transaction& transaction, Operation* op, std::string_view name,
                     Attribute value) {
  if (!CheckOp(transaction, op, "modify")) return;
  internal::OperationParts parts;
  if (Fault fault = WithAttribute(*op, name, value, parts))
    return transaction.Fail(*std::move(fault));
  transaction.SetAttributes(op, parts.properties, parts.attributes);
}

}  // namespace

Rewriter::Rewriter(Context& context, RewriteListener* listener)
    : Builder(context, {}), transaction_(std::make_unique<Transaction>(*this, listener)) {}

Rewriter::~Rewriter() { transaction_->Rollback(); }

void Rewriter::Insert(Operation* op) {
  if (!op->name().definition() && transaction_->warnings().empty()) {
    const std::string problem = internal::DescribeUnknownOp(op->name());
    if (!problem.empty()) transaction_->Warn(Diagnostic::Warning(op->location(), problem));
  }
  transaction_->Insert(op);
}

void Rewriter::Insert(Block* block, Region& region) { transaction_->Insert(block, region); }

void Rewriter::Replace(Operation* op, ValueRange replacements) {
  Transaction& transaction = *transaction_;
  if (!CheckRemovable(transaction, op, "replace")) return;
  if (replacements.size() != op->num_results()) {
    return transaction.Fail(op,
                            StrCat("'", op->name(), "' has ", Count(op->num_results(), "result"),
                                   " but is replaced with ", Count(replacements.size(), "value")));
  }
  for (uint32_t i = 0; i < op->num_results(); ++i) {
    const Value value = replacements[i];
    if (!value)
      return transaction.Fail(op, StrCat("'", op->name(), "' is replaced with a null value"));
    if (value.defining_op() == op) {
      return transaction.Fail(op, StrCat("'", op->name(), "' is replaced with its own result"));
    }
    if (value.type() != op->result(i).type() && transaction.warnings().empty()) {
      transaction.Warn(Diagnostic::Warning(
          op->location(), StrCat("a result of '", op->name(), "' has type ", op->result(i).type(),
                                 " but is replaced with a value of type ", value.type())));
    }
  }
  transaction.listener().OnReplaced(op, replacements);
  for (uint32_t i = 0; i < op->num_results(); ++i) {
    if (!Redirect(transaction, op->result(i), replacements[i], nullptr)) return;
  }
  transaction.Erase(op);
}

void Rewriter::Replace(Operation* op, Operation* replacement) {
  if (CheckOp(*transaction_, replacement, "use as a replacement")) {
    Replace(op, replacement->results());
  }
}

void Rewriter::Erase(Operation* op) {
  if (CheckRemovable(*transaction_, op, "erase") && CheckUnused(*transaction_, op)) {
    transaction_->Erase(op);
  }
}

void Rewriter::Erase(Block* block) {
  if (!CheckBlock(*transaction_, block, "erase")) return;
  if (HoldsScope(*transaction_, *block->parent_region())) {
    return transaction_->Fail(nullptr, "cannot erase a block around the IR being rewritten");
  }
  transaction_->Erase(block);
}

void Rewriter::ReplaceUses(Value from, Value to, const Operation* exception) {
  if (CheckValue(*transaction_, from, "replace") && CheckValue(*transaction_, to, "use") &&
      from != to) {
    Redirect(*transaction_, from, to, exception);
  }
}

void Rewriter::SetOperand(Operation* op, uint32_t index, Value value) {
  if (!CheckOp(*transaction_, op, "modify") || !CheckValue(*transaction_, value, "use")) return;
  if (index >= op->num_operands()) {
    return transaction_->Fail(op, StrCat("'", op->name(), "' has no operand ", index));
  }
  if (op->operand(index) != value) transaction_->SetUse(&op->operand_uses()[index], value);
}

void Rewriter::SetSuccessor(Operation* op, uint32_t index, Block* block) {
  if (!CheckOp(*transaction_, op, "modify") || !CheckBlock(*transaction_, block, "branch to"))
    return;
  if (index >= op->successors().size()) {
    return transaction_->Fail(op, StrCat("'", op->name(), "' has no successor ", index));
  }
  if (op->successors()[index] != block) transaction_->SetSuccessor(op, index, block);
}

void Rewriter::SetType(Value value, Type type) {
  if (!CheckValue(*transaction_, value, "set the type of")) return;
  if (!type) return transaction_->Fail(nullptr, "cannot give a value a null type");
  if (value.type() != type) transaction_->SetType(value, type);
}

void Rewriter::SetLocation(Operation* op, Location location) {
  if (CheckOp(*transaction_, op, "modify") && op->location() != location) {
    transaction_->SetLocation(op, location);
  }
}

void Rewriter::SetAttribute(Operation* op, std::string_view name, Attribute value) {
  if (name.empty()) return transaction_->Fail(op, "an attribute's name cannot be empty");
  if (!value) return transaction_->Fail(op, StrCat("the attribute '", name, "' is set to null"));
  ChangeAttribute(*transaction_, op, name, value);
}

void Rewriter::RemoveAttribute(Operation* op, std::string_view name) {
  ChangeAttribute(*transaction_, op, name, {});
}

Value Rewriter::AddArgument(Block* block, Type type) {
  if (!type) transaction_->Fail(nullptr, "cannot give a value a null type");
  if (!type || !CheckBlock(*transaction_, block, "add an argument to")) return {};
  return transaction_->AddArgument(block, type);
}

void Rewriter::Move(Operation* op, InsertionPoint to) {
  if (!CheckRemovable(*transaction_, op, "move") ||
      !CheckBlock(*transaction_, to.block, "move an op into")) {
    return;
  }
  if (op->Contains(to.block->parent_op()) || (to.next && to.next->block() != to.block)) {
    return transaction_->Fail(
        op, StrCat("cannot move '", op->name(), "' into itself or to a place that is gone"));
  }
  const bool stays = to.next == op || (to.block == op->block() && to.next == op->next());
  if (!stays) transaction_->Move(op, to);
}

absl::Status Rewriter::Commit() {
  if (transaction_->scope()) {
    transaction_->Fail(nullptr, "only the driver may commit a pattern's rewrite");
    return absl::FailedPreconditionError("only the driver may commit a pattern's rewrite");
  }
  if (const auto fault = transaction_->Commit()) return Report(context(), fault->diagnostic);
  for (const internal::Finding& warning : std::exchange(transaction_->warnings(), {})) {
    context().diagnostics().Emit(warning.diagnostic);
  }
  return absl::OkStatus();
}

void Rewriter::Rollback() {
  if (transaction_->scope()) {
    return transaction_->Fail(nullptr, "only the driver may roll back a pattern's rewrite");
  }
  transaction_->Rollback();
}

}  // namespace graft
