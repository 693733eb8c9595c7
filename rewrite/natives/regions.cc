// Matching and building the regions, blocks and successors of ops.

#include "ir/analysis/op_completion.h"
#include "ir/edit/transaction.h"
#include "ir/op_definition.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "rewrite/natives/language.h"
#include "rewrite/natives/rebuild.h"

namespace graft::internal {
namespace {

NativeOutcome HoldsOnly(LanguageCall& call) {
  const Block* block = call.Get<Block*>(0);
  if (!block) return call.outcome();
  llvm::SmallPtrSet<const void*, 8> matched;
  for (const Entity& op : call.arguments().drop_front()) matched.insert(op.content().base);
  for (const Operation* op : block->ops()) {
    if (!matched.contains(op)) return call.Decline("the region also holds '", op->name(), "'");
  }
  return call.outcome();
}

// A new op comes without successors, and with only the regions that every such op has.
NativeOutcome Extend(LanguageCall& call) {
  Operation* op = call.Get<Operation*>(0);
  const int64_t num_regions = call.Integer(1);
  const auto successors = call.Get<llvm::ArrayRef<Block*>>(2);
  if (!call.ok() || !call.CheckSize(num_regions)) return call.outcome();
  Rewriter& rewriter = call.rewriter();
  rewriter.set_insertion_point(InsertionPoint::Before(op));
  Operation* extended = CreateLike(rewriter, op->name(), *op, op->operands(), op->results().types(),
                                   successors, num_regions);
  for (int64_t i = 0; i < num_regions && i < std::ssize(extended->regions()); ++i) {
    ClearRegion(rewriter, extended->region(i));
  }
  rewriter.Replace(op, extended);
  return call.Give(extended);
}

// Takes an op, a dictionary of attributes, its operands and its result types.
NativeOutcome CopyWith(LanguageCall& call) {
  const Operation* model = call.Get<Operation*>(0);
  const auto changes = call.Get<DictionaryAttr>(1);
  const auto operands = call.Get<ValueRange>(2);
  const auto types = call.Get<TypeRange>(3);
  if (!call.ok()) return call.outcome();
  Rewriter& rewriter = call.rewriter();
  Operation* copy = CreateLike(rewriter, model->name(), *model, operands, types,
                               model->successors(), model->regions().size());
  for (const auto [from, to] : llvm::zip(model->regions(), copy->regions())) {
    ClearRegion(rewriter, to);
    rewriter.CloneRegion(from, to);
  }
  for (const NamedAttribute& entry : changes.entries()) {
    if (IsAbsent(entry.value)) {
      rewriter.RemoveAttribute(copy, entry.name.value());
    } else {
      rewriter.SetAttribute(copy, entry.name.value(), entry.value);
    }
  }
  return call.Give(copy);
}

// In a region it is the last, and given a block it goes before that.
NativeOutcome CreateBlock(LanguageCall& call) {
  const auto region = call.arguments()[0].As<Region*>();
  Block* next = region ? nullptr : call.Get<Block*>(0);
  const TypeRange types = call.arguments().size() > 1 ? call.Get<TypeRange>(1) : TypeRange();
  if (!call.ok()) return call.outcome();
  Region& parent = region ? **region : *next->parent_region();
  Block* block = call.rewriter().CreateBlock(parent, types);
  call.rewriter().MoveBlock(block, parent, next);
  return call.Give(block);
}

NativeOutcome Split(LanguageCall& call) {
  Operation* op = call.Get<Operation*>(0);
  const TypeRange types = call.arguments().size() > 1 ? call.Get<TypeRange>(1) : TypeRange();
  Block* tail = call.ok() ? call.rewriter().SplitBlock(op) : nullptr;
  for (const Type type : tail ? types : TypeRange()) call.rewriter().AddArgument(tail, type);
  return call.Give(tail);
}

// The blocks go to the end of a region, or before a block.
template <bool kClones>
NativeOutcome Transfer(LanguageCall& call) {
  Region* from = call.Get<Region*>(0);
  const auto region = call.arguments()[1].As<Region*>();
  Block* next = region ? nullptr : call.Get<Block*>(1);
  if (!call.ok()) return call.outcome();
  Region& to = region ? **region : *next->parent_region();
  if (from == &to) return call.Fail("a region cannot go into itself");
  const Block* last = to.back();
  kClones ? call.rewriter().CloneRegion(*from, to) : call.rewriter().MoveRegion(*from, to);
  Block* entry = last ? last->next() : to.front();
  for (Block* block = next ? entry : nullptr; block;) {
    Block* following = block->next();
    call.rewriter().MoveBlock(block, to, next);
    block = following;
  }
  return call.result_kinds().empty() ? call.outcome() : call.Give(entry);
}

NativeOutcome Inline(LanguageCall& call) {
  const auto region = call.arguments()[0].As<Region*>();
  if (region && !(*region)->HasOneBlock()) {
    return call.Fail("the region must have one block; 'clone' and 'move' take any region");
  }
  const Block* block = call.Get<Block*>(0);
  const auto given = call.Get<ValueRange>(1);
  if (!call.ok()) return call.outcome();
  if (given.size() != block->arguments().size()) {
    return call.Fail("the region has ", Count(block->arguments().size(), "argument"),
                     " but is given ", Count(given.size(), "value"));
  }
  ValueMap map;
  for (const auto [argument, value] : llvm::zip(block->arguments(), given)) map[argument] = value;
  const Operation* last = block->back();
  const bool has_terminator = last && !block->parent_op()->HasTrait(Trait::kNoTerminator);
  if (has_terminator && !last->successors().empty()) {
    return call.Fail("the block ends in a branch; 'clone' and 'move' take any region");
  }
  for (const Block* around = call.rewriter().insertion_point().block; around;
       around = around->parent_op()->block()) {
    if (around == block) return call.Fail("a region cannot go into itself");
  }
  for (const Operation* op : block->ops()) {
    if (!has_terminator || op != last) call.rewriter().Clone(*op, &map);
  }
  llvm::SmallVector<Value, 4> results;
  for (const Value value : has_terminator ? last->operands() : ValueRange()) {
    const auto found = map.find(value);
    results.push_back(found == map.end() ? value : found->second);
  }
  return call.GiveAll(results);
}

template <bool kIsAfter>
NativeOutcome Enter(LanguageCall& call) {
  const Entity place = call.arguments()[0];
  const auto value = place.As<Value>();
  Operation* op = value ? value->defining_op() : place.As<Operation*>().value_or(nullptr);
  InsertionPoint point;
  if (op) {
    point = kIsAfter ? InsertionPoint::After(op) : InsertionPoint::Before(op);
  } else if (Block* block = value ? value->block() : call.Get<Block*>(0)) {
    point = value ? InsertionPoint::AtStart(block) : InsertionPoint::AtTerminator(block);
  }
  if (call.ok()) call.rewriter().transaction().EnterHome(point);
  return call.outcome();
}

NativeOutcome Leave(LanguageCall& call) {
  call.rewriter().transaction().LeaveHome();
  return call.outcome();
}

}  // namespace

void AddRegionNatives(Natives& natives) {
  AddLanguageNatives(
      natives, Access::kReads,
      {{"block.holds_only", 1, HoldsOnly, "Each op in the block a is one of the other arguments"}});
  AddLanguageNatives(
      natives, Access::kWrites,
      {
          {"op.extend", 3, Extend,
           "Replaces the new op a with one that has b empty regions and the successors c"},
          {"op.with", 4, CopyWith,
           "A copy of a with the attributes in the dictionary b, operands c and result types d"},
          {"block.create", 1, CreateBlock, "`block(a, b)`"},
          {"block.split", 1, Split, "`split(a, b)`"},
          {"region.move", 2, Transfer<false>, "`move(a, b)`"},
          {"region.clone", 2, Transfer<true>, "`clone(a, b)`"},
          {"region.inline", 2, Inline, "`inline(a, b)`"},
          {"place.at", 1, Enter<false>, "Starts `at a {`"},
          {"place.after", 1, Enter<true>, "Starts `after a {`"},
          {"place.leave", 0, Leave, "Ends the last of those; PDL wants an argument"},
      });
}

}  // namespace graft::internal
