// The Rewriter's changes to whole blocks, regions and symbols.

#include "ir/edit/preconditions.h"
#include "ir/rewriter.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "llvm/ADT/DenseMap.h"

namespace graft {
namespace {

using internal::CheckBlock;
using internal::CheckOp;
using internal::CheckRemovable;
using internal::Count;
using internal::HoldsScope;
using internal::StrCat;

// Whether `op` is at any depth in `region`.
bool IsIn(const Operation* op, const Region& region) {
  while (op && op->parent_region() != &region) op = op->parent_op();
  return op != nullptr;
}

bool IsIn(const Operation* op, const Block* block) {
  while (op && op->block() != block) op = op->parent_op();
  return op != nullptr;
}

std::vector<Operation*> AllOpsIn(const Block* block) {
  std::vector<Operation*> ops;
  for (Operation* op : block->ops())
    WalkPreOrder(op, [&](Operation* each) { ops.push_back(each); });
  return ops;
}

}  // namespace

void Rewriter::EraseArgument(Block* block, uint32_t index) {
  if (!CheckBlock(*transaction_, block, "erase an argument of")) return;
  if (index >= block->arguments().size()) {
    return transaction_->Fail(block->parent_op(), StrCat("the block has no argument ", index));
  }
  const Value argument = block->argument(index);
  if (!argument.has_uses()) return transaction_->EraseArgument(argument);
  const Operation* user = (*argument.uses().begin())->owner();
  transaction_->Fail(user, StrCat("cannot erase block argument ", index, ": it is still used by '",
                                  user->name(), "'"));
}

void Rewriter::MoveRegion(Region& from, Region& to) {
  if (!CheckOp(*transaction_, from.parent_op(), "take a region from") ||
      !CheckOp(*transaction_, to.parent_op(), "move a region into") || from.empty() ||
      &from == &to) {
    return;
  }
  if (HoldsScope(*transaction_, from) || IsIn(to.parent_op(), from)) {
    return transaction_->Fail(
        from.parent_op(),
        "cannot move a region into itself, or from around the IR being rewritten");
  }
  transaction_->MoveRegion(from, to);
}

void Rewriter::CloneRegion(const Region& from, Region& to, ValueMap* map) {
  if (!CheckOp(*transaction_, from.parent_op(), "clone a region of") ||
      !CheckOp(*transaction_, to.parent_op(), "clone a region into")) {
    return;
  }
  if (&from == &to || IsIn(to.parent_op(), from)) {
    return transaction_->Fail(from.parent_op(), "cannot clone a region into itself");
  }
  ValueMap own_map;
  ValueMap& values = map ? *map : own_map;
  llvm::DenseMap<const Block*, Block*> copies;
  for (const Block* block : from.blocks()) {
    Block* copy = copies[block] = CreateBlock(to);
    for (const Value argument : block->arguments()) {
      if (values.contains(argument)) continue;
      values[argument] = AddArgument(copy, argument.type());
      internal::Mutate::SetLocation(values[argument], argument.location());
    }
  }
  const InsertionPoint resume = insertion_point();
  for (const Block* block : from.blocks()) {
    set_insertion_point(InsertionPoint::AtEnd(copies[block]));
    for (const Operation* op : block->ops()) Clone(*op, &values);
  }
  set_insertion_point(resume);
  // A use or a branch may come before what it refers to.
  for (const Block* block : from.blocks()) {
    for (const auto [op, copy] : llvm::zip(AllOpsIn(block), AllOpsIn(copies[block]))) {
      for (const auto [i, operand] : llvm::enumerate(op->operands())) {
        if (const auto found = values.find(operand); found != values.end()) {
          SetOperand(copy, i, found->second);
        }
      }
      for (const auto [i, successor] : llvm::enumerate(op->successors())) {
        if (Block* target = copies.lookup(successor)) SetSuccessor(copy, i, target);
      }
    }
  }
}

Block* Rewriter::SplitBlock(Operation* op) {
  if (!CheckRemovable(*transaction_, op, "split a block at")) return nullptr;
  Block* head = op->block();
  Region& region = *head->parent_region();
  if (HoldsScope(*transaction_, region)) {
    transaction_->Fail(op, "cannot split a block around the IR being rewritten");
    return nullptr;
  }
  Block* tail = CreateBlock(region);
  MoveBlock(tail, region, head->next());
  transaction_->MoveTail(op, InsertionPoint::AtEnd(tail));
  return tail;
}

void Rewriter::MoveBlock(Block* block, Region& region, Block* next) {
  if (!CheckBlock(*transaction_, block, "move") ||
      !CheckOp(*transaction_, region.parent_op(), "move a block into")) {
    return;
  }
  if (HoldsScope(*transaction_, *block->parent_region()) || IsIn(region.parent_op(), block) ||
      (next && next->parent_region() != &region)) {
    return transaction_->Fail(block->parent_op(),
                              "cannot move a block into itself, to a place that is gone, or from "
                              "around the IR being rewritten");
  }
  const bool stays = next == block || (&region == block->parent_region() && next == block->next());
  if (!stays) transaction_->Move(block, region, next);
}

void Rewriter::InlineBlock(Block* block, InsertionPoint to, ValueRange arguments) {
  if (!CheckBlock(*transaction_, block, "inline") ||
      !CheckBlock(*transaction_, to.block, "inline into")) {
    return;
  }
  if (HoldsScope(*transaction_, *block->parent_region()) || to.block == block ||
      IsIn(to.block->parent_op(), block) || (to.next && to.next->block() != to.block)) {
    return transaction_->Fail(block->parent_op(),
                              "cannot inline a block into itself, at a place that is gone, or "
                              "from around the IR being rewritten");
  }
  if (arguments.size() != block->arguments().size()) {
    return transaction_->Fail(block->parent_op(),
                              StrCat("the block has ", Count(block->arguments().size(), "argument"),
                                     " but is given ", Count(arguments.size(), "value")));
  }
  // They may be a view of operands that are about to change.
  const llvm::SmallVector<Value, 8> given(arguments.begin(), arguments.end());
  for (const auto [own, value] : llvm::zip(block->arguments(), given)) ReplaceUses(own, value);
  if (!block->empty()) transaction_->MoveTail(block->front(), to);
  transaction_->Erase(block);
}

void Rewriter::MergeBlocks(Block* block, Block* into, ValueRange arguments) {
  InlineBlock(block, InsertionPoint::AtEnd(into), arguments);
}

StringAttr Rewriter::InsertSymbol(Operation* symbol, Operation* table) {
  if (!CheckRemovable(*transaction_, symbol, "insert") ||
      !CheckOp(*transaction_, table, "insert a symbol into")) {
    return {};
  }
  const StringAttr wanted = SymbolName(symbol);
  const std::string_view problem = !wanted ? "it has no 'sym_name'"
                                   : !internal::IsCreated(symbol)
                                       ? "it is not new, so its name may be in use"
                                   : table->regions().size() != 1 || !table->region(0).HasOneBlock()
                                       ? "the table must have one region of one block"
                                       : "";
  if (!problem.empty()) {
    transaction_->Fail(symbol,
                       StrCat("cannot insert '", symbol->name(), "' as a symbol: ", problem));
    return {};
  }
  internal::SymbolGuard& symbols = transaction_->checker().symbols();
  const bool is_in_place = symbols.tables().LookupIn(table, wanted) == symbol;
  const StringAttr name = is_in_place ? wanted : symbols.FreeName(table, wanted);
  if (name != wanted) SetAttribute(symbol, "sym_name", name);
  Move(symbol, InsertionPoint::AtTerminator(table->region(0).front()));
  if (transaction_->failed()) return {};
  if (Fault fault = symbols.Add(symbol)) transaction_->Fail(*std::move(fault));
  return name;
}

}  // namespace graft
