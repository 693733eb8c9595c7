#include "ir/symbol_table.h"

namespace graft {
namespace {

bool MayBeSymbolTable(const Operation* op) {
  return op->HasTrait(Trait::kSymbolTable) ||
         (!op->name().definition() && op->regions().size() == 1);
}

}  // namespace

StringAttr SymbolName(const Operation* op) { return op->GetAttribute("sym_name").As<StringAttr>(); }

Operation* EnclosingSymbolTable(const Operation* op) {
  Operation* parent = op->parent_op();
  while (parent && !MayBeSymbolTable(parent)) parent = parent->parent_op();
  return parent;
}

SymbolTables::Index& SymbolTables::IndexOf(const Operation* table) {
  const auto [entry, is_new] = indexes_.try_emplace(table);
  if (is_new && !table->regions().empty() && !table->region(0).empty()) {
    for (Operation* op : table->region(0).front()->ops()) {
      if (const StringAttr name = SymbolName(op)) entry->second.try_emplace(name.storage(), op);
    }
  }
  return entry->second;
}

Operation* SymbolTables::LookupIn(const Operation* table, StringAttr name) {
  return IndexOf(table).lookup(name.storage());
}

Operation* SymbolTables::Lookup(const Operation* user, SymbolRefAttr symbol) {
  // An op without a definition is a table only if it turns out to hold the name.
  Operation* found = nullptr;
  for (const Operation* table = EnclosingSymbolTable(user); table && !found;
       table = EnclosingSymbolTable(table)) {
    found = LookupIn(table, symbol.root());
    if (table->name().definition()) break;
  }
  for (const StringAttr name : symbol.path().drop_front()) {
    if (!found || !MayBeSymbolTable(found)) return nullptr;
    found = LookupIn(found, name);
  }
  return found;
}

}  // namespace graft
