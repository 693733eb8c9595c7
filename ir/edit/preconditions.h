// What a Rewriter demands of its arguments.

#ifndef GRAFT_IR_EDIT_PRECONDITIONS_H_
#define GRAFT_IR_EDIT_PRECONDITIONS_H_

#include <string_view>

#include "ir/edit/transaction.h"
#include "ir/support/str_cat.h"

namespace graft::internal {

// Each `Check` fails the transaction and returns false if its argument cannot take part in `verb`.

inline bool CheckOp(Transaction& transaction, Operation* op, std::string_view verb) {
  if (op && !IsErased(op)) return true;
  transaction.Fail(op, op ? StrCat("cannot ", verb, " '", op->name(), "': it is already erased")
                          : StrCat("cannot ", verb, " a null operation"));
  return false;
}

inline bool CheckBlock(Transaction& transaction, const Block* block, std::string_view verb) {
  if (IsAlive(block)) return true;
  transaction.Fail(nullptr, StrCat("cannot ", verb, " a block that is not in the IR"));
  return false;
}

inline bool CheckValue(Transaction& transaction, Value value, std::string_view verb) {
  if (!value) {
    transaction.Fail(nullptr, StrCat("cannot ", verb, " a null value"));
    return false;
  }
  return value.is_block_argument() ? CheckBlock(transaction, value.block(), verb)
                                   : CheckOp(transaction, value.defining_op(), verb);
}

// The op that a driver works in must stay, with all around it.
inline bool HoldsScope(const Transaction& transaction, const Region& region) {
  for (const Operation* op = transaction.scope(); op; op = op->parent_op()) {
    if (op->parent_region() == &region) return true;
  }
  return false;
}

inline bool CheckRemovable(Transaction& transaction, Operation* op, std::string_view verb) {
  if (!CheckOp(transaction, op, verb)) return false;
  if (op->block() && (op->regions().empty() || !op->Contains(transaction.scope()))) return true;
  transaction.Fail(op,
                   StrCat("cannot ", verb, " '", op->name(), "': it holds the IR being rewritten"));
  return false;
}

}  // namespace graft::internal

#endif  // GRAFT_IR_EDIT_PRECONDITIONS_H_
