// Finds symbols by name.

#ifndef GRAFT_IR_SYMBOL_TABLE_H_
#define GRAFT_IR_SYMBOL_TABLE_H_

#include "ir/operation.h"
#include "llvm/ADT/DenseMap.h"

namespace graft {

// The op's `sym_name`, or null.
StringAttr SymbolName(const Operation* op);

// Indexes each symbol table when it is first searched, and keeps the index.
class SymbolTables {
 public:
  // Resolves `symbol` in the nearest symbol table around `user`. Null if it is not there.
  Operation* Lookup(const Operation* user, SymbolRefAttr symbol);
  // The first op of that name directly in `table`, or null.
  Operation* LookupIn(const Operation* table, StringAttr name);

  // Call this after changing which symbols a table holds.
  void Forget(const Operation* table) { indexes_.erase(table); }

  // Internal.
  using Index = llvm::DenseMap<const internal::Storage*, Operation*>;
  Index& IndexOf(const Operation* table);

 private:
  llvm::DenseMap<const Operation*, Index> indexes_;
};

// The nearest op around `op` that is a symbol table or, having one region and no definition, may
// be one. Null if there is none.
Operation* EnclosingSymbolTable(const Operation* op);

}  // namespace graft

#endif  // GRAFT_IR_SYMBOL_TABLE_H_
