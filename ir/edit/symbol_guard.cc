#include "ir/edit/symbol_guard.h"

#include "ir/analysis/op_verifier.h"
#include "ir/edit/journal.h"
#include "ir/support/str_cat.h"
#include "ir/walk.h"

namespace graft::internal {
namespace {

template <typename Visitor>
void ForEachSymbolName(const Storage* node, Visitor& visit) {
  if (!node || !(node->kinds_within >> static_cast<int>(Kind::kSymbolRefAttr) & 1)) return;
  for (const Storage* child : node->children()) {
    node->kind == Kind::kSymbolRefAttr ? visit(child) : ForEachSymbolName(child, visit);
  }
}

// No symbol inside such an op can be named from outside it.
bool HidesSymbols(const Operation* op) {
  return op->HasTrait(Trait::kIsolatedFromAbove) && !op->HasTrait(Trait::kSymbolTable);
}

}  // namespace

void SymbolGuard::Unregister(Operation* op) {
  live_users_.erase(op);
  const auto name = op->GetAttribute(sym_name_).As<StringAttr>();
  Operation* table = op->parent_op();
  if (!name || !table) return;
  if (IsTable(table)) {
    // A new op may share its name with the one that is registered.
    SymbolTables::Index& index = tables_.IndexOf(table);
    if (index.lookup(name.storage()) != op) return;
    index.erase(name.storage());
  } else {
    tables_.Forget(table);
  }
  removed_.push_back({table, name});
}

void SymbolGuard::WillReshape(Operation* op) {
  for (const auto& [name, symbol] : tables_.IndexOf(op)) removed_.push_back({op, StringAttr(name)});
  tables_.Forget(op);
}

Fault SymbolGuard::Register(Operation* op) {
  if (op->HasTrait(Trait::kSymbolUser) && !indexed_roots_.empty()) IndexUser(op);
  const auto name = op->GetAttribute(sym_name_).As<StringAttr>();
  Operation* table = op->parent_op();
  if (!name || !table) return std::nullopt;
  if (!IsTable(table)) {
    // It may now hide a symbol further out.
    tables_.Forget(table);
    removed_.push_back({table, name});
    return std::nullopt;
  }
  const Operation* holder = tables_.IndexOf(table).try_emplace(name.storage(), op).first->second;
  if (holder == op) return std::nullopt;
  return OpError(*op, StrCat("redefines the symbol @", name.value()))
      .AddNote(holder->location(), "the other definition");
}

void SymbolGuard::IndexUser(Operation* op) {
  if (!live_users_.insert(op).second) return;
  auto add = [&](const Storage* name) { users_by_name_[name].push_back(op); };
  ForEachSymbolName(op->properties().storage(), add);
  ForEachSymbolName(op->discardable_attributes().storage(), add);
}

void SymbolGuard::IndexUsersAround(Operation* table) {
  Operation* root = table;
  while (root->parent_op() && !HidesSymbols(root)) root = root->parent_op();
  if (IsErased(root) || !indexed_roots_.insert(root).second) return;
  WalkPreOrder(root, [this](Operation* op) {
    if (op->HasTrait(Trait::kSymbolUser)) IndexUser(op);
  });
}

Fault SymbolGuard::Settle() {
  for (const auto& [table, name] : std::exchange(removed_, {})) {
    IndexUsersAround(table);
    std::vector<Operation*>& users = users_by_name_[name.storage()];
    std::erase_if(users, [this](Operation* user) { return !live_users_.contains(user); });
    llvm::append_range(unchecked_, users);
  }
  for (const Operation* user : std::exchange(unchecked_, {})) {
    if (Fault fault = VerifySymbolUses(user, tables_)) return fault;
  }
  return std::nullopt;
}

StringAttr SymbolGuard::FreeName(const Operation* table, StringAttr stem) {
  StringAttr name = stem;
  while (tables_.LookupIn(table, name)) {
    name = StringAttr::Get(stem.context(),
                           StrCat(stem.value(), "_", next_suffixes_[{table, stem.storage()}]++));
  }
  return name;
}

void SymbolGuard::Reset() { *this = SymbolGuard(sym_name_.context()); }

}  // namespace graft::internal
