// Keeps symbol tables and their users consistent across rewrites, without walking the IR for each.

#ifndef GRAFT_IR_EDIT_SYMBOL_GUARD_H_
#define GRAFT_IR_EDIT_SYMBOL_GUARD_H_

#include <vector>

#include "ir/diagnostics.h"
#include "ir/symbol_table.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace graft::internal {

class SymbolGuard {
 public:
  explicit SymbolGuard(Context& context) : sym_name_(StringAttr::Get(context, "sym_name")) {}

  // Whether `op` is or uses a symbol.
  [[gnu::always_inline]] bool Concerns(const Operation* op) const {
    return op->HasTrait(Trait::kSymbolUser) || op->GetAttribute(sym_name_);
  }

  // Call these before an op enters a block, and before it leaves one or its attributes change.
  void WillInsert(const Operation* op, const Block* block) {
    if (op->GetAttribute(sym_name_) && IsTable(block->parent_op()))
      tables_.IndexOf(block->parent_op());
  }
  void WillRemove(Operation* op) {
    if (Concerns(op)) Unregister(op);
    if (!op->regions().empty()) tables_.Forget(op);
  }
  // Call this before whole blocks enter or leave a region of `op`.
  void WillReshape(Operation* op);

  // Takes in an op that has entered a block or changed.
  Fault Add(Operation* op) { return Concerns(op) ? Register(op) : std::nullopt; }
  // Has Settle check the uses by an op whose types may have changed.
  void Recheck(Operation* op) {
    if (op->HasTrait(Trait::kSymbolUser)) unchecked_.push_back(op);
  }
  bool is_settled() const { return removed_.empty() && unchecked_.empty(); }
  // Checks the uses by those ops, and the uses of names that were removed.
  Fault Settle();

  // The symbols as of the last call of Add or WillRemove.
  SymbolTables& tables() { return tables_; }
  // `stem`, or else `stem_N`: a name that `table` does not hold.
  StringAttr FreeName(const Operation* table, StringAttr stem);

  void Reset();

 private:
  struct RemovedName {
    Operation* table;
    StringAttr name;
  };

  // Only in a known table is a name unique, which keeping its index up to date relies on.
  static bool IsTable(const Operation* op) { return op->HasTrait(Trait::kSymbolTable); }

  void Unregister(Operation* op);
  Fault Register(Operation* op);
  void IndexUser(Operation* op);
  void IndexUsersAround(Operation* table);

  StringAttr sym_name_;
  SymbolTables tables_;
  std::vector<RemovedName> removed_;
  std::vector<Operation*> unchecked_;
  // By table and stem: all lower numbers have been taken.
  llvm::DenseMap<std::pair<const Operation*, const Storage*>, uint64_t> next_suffixes_;

  // Built when a name is first removed. A list may be stale: only ops in `live_users_` count.
  llvm::DenseMap<const Storage*, std::vector<Operation*>> users_by_name_;
  llvm::DenseSet<Operation*> live_users_;
  llvm::DenseSet<Operation*> indexed_roots_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_EDIT_SYMBOL_GUARD_H_
