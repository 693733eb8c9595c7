// The edits of whole blocks, regions and symbols.

#include "ir/edit/transaction.h"
#include "ir/symbol_table.h"
#include "llvm/ADT/DenseSet.h"
#include "python/core/edit_checks.h"

namespace graft::python {
namespace {

// Outside a native, a rewriter of its own makes the change, which is kept without being verified.
void Edit(const Handle& handle, llvm::function_ref<void(Rewriter&)> change) {
  Rewriter* drivers = Begin(handle);
  Session::Call([&] {
    if (drivers) {
      change(*drivers);
      if (drivers->transaction().failed()) Refuse("the rewrite has gone wrong, and will be undone");
      return;
    }
    Rewriter own(handle.session()->context());
    change(own);
    own.transaction().failed() ? Check(own.Commit()) : own.transaction().Keep();
  });
}

bool IsWithin(const Operation* op, const Block* block) {
  while (op && op->block() != block) op = op->parent_op();
  return op != nullptr;
}

// That the ops of `block` may go into `region`.
void CheckFits(const Block* block, const Region& region, std::string_view what) {
  if (IsWithin(region.parent_op(), block)) Refuse("cannot ", what, " into itself");
  if (block->parent_region() == &region) return;
  Session::Call([&] {
    for (const Operation* op : block->ops()) CheckRoom(region.parent_op(), HeightOf(op));
  });
}

void CheckNoBranchTo(const Block* block, std::string_view what) {
  for (const Block* other : block->parent_region()->blocks()) {
    for (const Operation* op : other->ops()) {
      if (!llvm::is_contained(op->successors(), block)) continue;
      Refuse("cannot ", what, " while '", op->name(), "' branches to it");
    }
  }
}

void CheckNoBranchFrom(const Block* block) {
  for (const Operation* op : block->ops()) CheckSuccessors(op->successors(), nullptr);
}

}  // namespace

void EraseArgument(const Handle& block, uint32_t index) {
  Block* owner = block.block();
  CheckIndex(index, owner->arguments().size());
  if (const Value argument = owner->argument(index); argument.has_uses()) {
    Refuse("cannot erase block argument ", index, ": it is still used by '",
           (*argument.uses().begin())->owner()->name(), "'");
  }
  Edit(block, [&](Rewriter& rewriter) { rewriter.EraseArgument(owner, index); });
}

void MoveRegion(const Handle& from, const Handle& to) {
  Region& source = *from.region();
  Region& target = *to.In(from.tree()).region();
  if (&source == &target) return;
  for (const Block* block : source.blocks()) CheckFits(block, target, "move a region");
  Rewriter* rewriter = Begin(from);
  rewriter ? rewriter->MoveRegion(source, target) : internal::Mutate::MoveBlocks(source, target);
}

ValuePairs CloneRegion(const Handle& from, const Handle& to, const ValuePairs& map) {
  const TreePtr& tree = from.tree();
  const Region& source = *from.region();
  Region& target = *to.In(tree).region();
  if (&source == &target) Refuse("cannot clone a region into itself");
  for (const Block* block : source.blocks()) CheckFits(block, target, "clone a region");
  ValueMap values;
  for (const auto& [old, copy] : map) values[old.In(tree).value()] = copy.In(tree).value();
  Edit(from, [&](Rewriter& rewriter) { rewriter.CloneRegion(source, target, &values); });
  ValuePairs learned;
  for (const auto& [old, copy] : values)
    learned.emplace_back(Handle(tree, old), Handle(tree, copy));
  return learned;
}

Handle SplitBlock(const Handle& op) {
  Operation* first = op.op();
  if (!first->block()) Refuse("the top-level op is in no block");
  Block* tail = nullptr;
  Edit(op, [&](Rewriter& rewriter) { tail = rewriter.SplitBlock(first); });
  return {op.tree(), tail};
}

void MoveBlock(const Handle& block, const Handle& place) {
  Block* moved = block.block();
  Block* next = place.In(block.tree()).kind() == Handle::Kind::kBlock ? place.block() : nullptr;
  Region& region = next ? *next->parent_region() : *place.region();
  CheckFits(moved, region, "move a block");
  if (&region != moved->parent_region()) {
    CheckNoBranchTo(moved, "move a block to another region");
    CheckNoBranchFrom(moved);
  }
  Edit(block, [&](Rewriter& rewriter) { rewriter.MoveBlock(moved, region, next); });
}

void InlineBlock(const Handle& block, const Anchor& anchor, const std::vector<Handle>& arguments) {
  Block* inlined = block.block();
  const InsertionPoint point = Resolve(anchor.In(block.tree()));
  const std::vector<Value> values = ValuesIn(block.tree(), arguments);
  if (point.block == inlined) Refuse("cannot inline a block into itself");
  CheckFits(inlined, *point.block->parent_region(), "inline a block");
  CheckNoBranchTo(inlined, "inline a block");
  if (point.block->parent_region() != inlined->parent_region()) CheckNoBranchFrom(inlined);
  if (values.size() != inlined->arguments().size()) {
    Refuse("the block has ", internal::Count(inlined->arguments().size(), "argument"),
           " but is given ", internal::Count(values.size(), "value"));
  }
  if (llvm::any_of(values,
                   [&](Value v) { return v.is_block_argument() && v.block() == inlined; })) {
    Refuse("a block's own argument cannot take the place of one");
  }
  Edit(block, [&](Rewriter& rewriter) { rewriter.InlineBlock(inlined, point, values); });
}

Node InsertSymbol(const Handle& symbol, const Handle& table) {
  Operation* op = symbol.op();
  Operation* holder = table.In(symbol.tree()).op();
  const StringAttr wanted = SymbolName(op);
  if (!wanted) Refuse("'", op->name(), "' has no 'sym_name'");
  if (holder->regions().size() != 1 || !holder->region(0).HasOneBlock()) {
    Refuse("a symbol table must have one region of one block");
  }
  if (op->Contains(holder)) Refuse("cannot move '", op->name(), "' into itself");
  Block* body = holder->region(0).front();
  CheckSuccessors(op->successors(), body);
  Session::Call([&] { CheckRoom(holder, HeightOf(op)); });
  const bool is_in_native = symbol.tree()->rewriter != nullptr;
  if (is_in_native && !internal::IsCreated(op))
    Refuse("a rewrite can insert only a symbol that it has created");
  StringAttr name = wanted;
  Edit(symbol, [&](Rewriter& rewriter) {
    if (is_in_native) {
      name = rewriter.InsertSymbol(op, holder);
      return;
    }
    llvm::DenseSet<const internal::Storage*> taken;
    for (const Operation* other : body->ops()) {
      if (other != op) taken.insert(SymbolName(other).storage());
    }
    for (uint64_t suffix = 0; taken.contains(name.storage()); ++suffix) {
      name = StringAttr::Get(op->context(), internal::StrCat(wanted.value(), "_", suffix));
    }
    rewriter.SetAttribute(op, "sym_name", name);
    rewriter.Move(op, InsertionPoint::AtTerminator(body));
  });
  return {symbol.session(), name.storage()};
}

}  // namespace graft::python
