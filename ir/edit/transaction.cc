#include "ir/edit/transaction.h"

#include "ir/support/str_cat.h"
#include "ir/walk.h"

namespace graft::internal {
namespace {

RewriteListener& OrSilence(RewriteListener* listener) {
  static auto& silence = *new RewriteListener;
  return listener ? *listener : silence;
}

template <typename Visitor>
void WalkNested(Operation* op, Visitor visit) {
  if (op->regions().empty()) return;
  WalkPreOrder(op, [&](Operation* nested) {
    if (nested != op) visit(nested);
  });
}

// Whether blocks that move from a region of `from` to one of `to` stay as valid as they were, apart
// from what their new parent demands. That is so when an op is rebuilt right before itself.
bool KeepsScope(Operation* from, Operation* to) {
  const auto is_graph = [](const Operation* op) {
    return !op->name().definition() || op->HasTrait(Trait::kGraphRegions);
  };
  const auto is_gained = [&](Trait trait) { return to->HasTrait(trait) && !from->HasTrait(trait); };
  if (is_gained(Trait::kIsolatedFromAbove) || (is_graph(from) && !is_graph(to)) ||
      from->HasTrait(Trait::kSymbolTable) || to->HasTrait(Trait::kSymbolTable) ||
      (!from->name().definition() && to->name().definition())) {
    return false;
  }
  while (to && to != from && IsCreated(to)) to = to->next();
  return to == from && !IsCreated(from);
}

}  // namespace

Transaction::Transaction(Rewriter& rewriter, RewriteListener* listener)
    : rewriter_(rewriter), listener_(OrSilence(listener)), checker_(rewriter.context()) {}

void Transaction::Insert(Operation* op) {
  InsertionPoint point = rewriter_.insertion_point();
  if (!IsAlive(point.block) || (point.next && point.next->block() != point.block)) {
    Fail(op, StrCat("'", op->name(), "' is created at a place that is not in the IR"));
    if (!limbo_) limbo_ = CreateModule(rewriter_.context());
    point = InsertionPoint::AtEnd(limbo_->region(0).front());
  }
  checker_.symbols().WillInsert(op, point.block);
  Mutate::Insert(op, point.block, point.next);
  Mutate::Marks(op) = kCreatedMark;
  Record(change::CreatedOp{op});
  work_ += op->num_operands() + op->num_results();
  listener_.OnInserted(op);
  WalkNested(op, [this](Operation* nested) {
    work_ += 1 + nested->num_operands();
    listener_.OnInserted(nested);
  });
}

void Transaction::Insert(Block* block, Region& region) {
  Mutate::Insert(block, region, nullptr);
  Record(change::CreatedBlock{block});
  NoteReshaped(region);
  if (IsErased(region.parent_op())) Fail(region.parent_op(), "a block is added to an erased op");
}

void Transaction::EraseContents(Block* block) {
  for (Operation* op = block->back(); op; op = op->previous()) {
    EraseInPlace(op);
    Record(change::ErasedOp{op, nullptr, nullptr});
  }
}

void Transaction::EraseInPlace(Operation* op) {
  for (Region& region : llvm::reverse(op->regions())) {
    for (Block* block = region.back(); block; block = block->previous()) EraseContents(block);
  }
  listener_.OnErased(op);
  checker_.WillErase(op);
  Mutate::Marks(op) |= kErasedMark;
  for (Use& use : op->operand_uses()) dropped_places_.push_back(Mutate::Unlink(&use));
}

template <typename Function>
[[gnu::always_inline]] inline void Transaction::MapInsertionPoints(Function moved) {
  home_ = moved(home_);
  for (InsertionPoint& outer : outer_homes_) outer = moved(outer);
  rewriter_.set_insertion_point(moved(rewriter_.insertion_point()));
}

inline void Transaction::Vacate(Operation* op) {
  MapInsertionPoints([op](InsertionPoint point) {
    const bool is_lost = point.next == op || (!op->regions().empty() && IsErased(op) &&
                                              point.block && !IsAlive(point.block));
    return is_lost ? InsertionPoint::After(op) : point;
  });
}

void Transaction::Erase(Operation* op) {
  EraseInPlace(op);
  Vacate(op);
  Record(change::ErasedOp{op, op->block(), op->next()});
  Mutate::Remove(op);
}

void Transaction::Erase(Block* block) {
  EraseContents(block);
  Record(change::ErasedBlock{block, block->parent_region(), block->next()});
  NoteReshaped(*block->parent_region());
  Mutate::Remove(block);
}

void Transaction::SetAttributes(Operation* op, Attribute properties, DictionaryAttr attributes) {
  if (properties == op->properties() && attributes == op->discardable_attributes()) return;
  checker_.symbols().WillRemove(op);
  Record(change::SetAttributes{op, op->properties(), op->discardable_attributes()});
  Mutate::SetProperties(op, properties);
  Mutate::SetDiscardableAttributes(op, attributes);
  work_ += attributes.entries().size();
  listener_.OnModified(op);
}

void Transaction::SetSuccessor(Operation* op, uint32_t index, Block* block) {
  Record(change::SetSuccessor{op, index, op->successors()[index]});
  Mutate::SetSuccessor(op, index, block);
  listener_.OnModified(op);
}

void Transaction::SetLocation(Operation* op, Location location) {
  Record(change::SetLocation{op, op->location()});
  Mutate::SetLocation(op, location);
  listener_.OnModified(op);
}

void Transaction::SetType(Value value, Type type) {
  Record(change::SetType{value, value.type()});
  Mutate::SetType(value, type);
  listener_.OnModified(value.is_block_argument() ? value.block()->parent_op()
                                                 : value.defining_op());
}

Value Transaction::AddArgument(Block* block, Type type) {
  Record(change::AddedArgument{block});
  NoteReshaped(*block->parent_region());
  return Mutate::AddArgument(block, type, rewriter_.location());
}

void Transaction::EraseArgument(Value argument) {
  Block* block = argument.block();
  Record(change::ErasedArgument{block, argument, Mutate::IsWatched(block)});
  NoteReshaped(*block->parent_region());
  Mutate::DetachArgument(argument);
}

void Transaction::Move(Operation* op, InsertionPoint to) {
  checker_.symbols().WillRemove(op);
  checker_.symbols().WillInsert(op, to.block);
  Vacate(op);
  Record(change::MovedOp{op, op->block(), op->next()});
  Mutate::Remove(op);
  Mutate::Insert(op, to.block, to.next);
  listener_.OnInserted(op);
}

void Transaction::MoveTail(Operation* first, InsertionPoint to) {
  const Block* from = first->block();
  for (Operation* next = first; Operation* op = next;) {
    next = op->next();
    checker_.symbols().WillRemove(op);
    checker_.symbols().WillInsert(op, to.block);
    Record(change::MovedOp{op, op->block(), next});
    Mutate::Remove(op);
    Mutate::Insert(op, to.block, to.next);
    listener_.OnInserted(op);
  }
  MapInsertionPoints([from](InsertionPoint point) {
    return point.block == from && point.next ? InsertionPoint::Before(point.next) : point;
  });
}

void Transaction::Move(Block* block, Region& region, Block* next) {
  Region& from = *block->parent_region();
  Record(change::MovedBlock{block, &from, block->next()});
  checker_.WillMoveBlocks(from, region);
  Mutate::Remove(block);
  Mutate::Insert(block, region, next);
  NoteReshaped(from);
  if (&from == &region) return;
  NoteReshaped(region);
  for (Operation* op : block->ops()) listener_.OnInserted(op);
}

void Transaction::MoveRegion(Region& from, Region& to) {
  const bool keeps_scope = to.empty() && KeepsScope(from.parent_op(), to.parent_op());
  Record(change::MovedRegion{from.front(), &from, keeps_scope});
  checker_.WillMoveBlocks(from, to);
  Mutate::MoveBlocks(from, to);
  NoteReshaped(from);
  NoteReshaped(to);
}

void Transaction::NoteReshaped(const Region& region) {
  if (!IsErased(region.parent_op())) listener_.OnModified(region.parent_op());
}

void Transaction::Fail(Diagnostic error) {
  if (!fault_) fault_ = {step_, std::move(error)};
}

void Transaction::Fail(const Operation* op, std::string message) {
  Fail(Diagnostic::Error(op ? op->location() : rewriter_.location(), std::move(message)));
}

void Transaction::Warn(Diagnostic warning) {
  if (warnings_.empty()) warnings_.push_back({step_, std::move(warning)});
}

std::optional<Finding> Transaction::Check() {
  if (!fault_) fault_ = checker_.Check(journal_, warnings_, work_);
  if (fault_) {
    std::optional<Finding> fault = std::move(fault_);
    // What was merely suspect is likely the cause.
    for (Finding& warning : std::exchange(warnings_, {})) {
      fault->diagnostic.AddNote(warning.diagnostic.location, std::move(warning.diagnostic.message));
    }
    Rollback();
    return fault;
  }
  return std::nullopt;
}

void Transaction::Keep() {
  // An op is named by no entry after the one that erases it, so one pass can free as it goes.
  for (const JournalEntry& entry : journal_) {
    if (const auto* created = std::get_if<change::CreatedOp>(&entry.change)) {
      Mutate::Marks(created->op) = 0;
    } else if (const auto* erased = std::get_if<change::ErasedOp>(&entry.change)) {
      if (erased->block) Mutate::Destroy(erased->op);
    } else if (const auto* block = std::get_if<change::ErasedBlock>(&entry.change)) {
      Mutate::Destroy(block->block);
    } else if (const auto* argument = std::get_if<change::ErasedArgument>(&entry.change)) {
      Mutate::DestroyArgument(argument->argument, argument->is_watched);
    }
  }
  Finish();
}

struct Transaction::Undo {
  void operator()(const change::CreatedOp& change) const {
    WalkPostOrder(change.op, [this](Operation* op) { self.listener_.OnErased(op); });
    self.Vacate(change.op);
    Mutate::Remove(change.op);
    Mutate::Destroy(change.op);
  }
  void operator()(const change::ErasedOp& change) const {
    if (change.block) Mutate::Insert(change.op, change.block, change.next);
    for (Use& use : llvm::reverse(change.op->operand_uses())) {
      Mutate::Relink(&use, use.value(), self.dropped_places_.pop_back_val());
    }
    Mutate::Marks(change.op) &= ~kErasedMark;
    self.listener_.OnInserted(change.op);
  }
  void operator()(const change::MovedOp& change) const {
    self.Vacate(change.op);
    Mutate::Remove(change.op);
    Mutate::Insert(change.op, change.block, change.next);
    self.listener_.OnInserted(change.op);
  }
  void operator()(const change::SetUse& change) const {
    Mutate::Unlink(change.use);
    Mutate::Relink(change.use, change.value, change.place);
    self.listener_.OnModified(change.use->owner());
  }
  void operator()(const change::SetAttributes& change) const {
    Mutate::SetProperties(change.op, change.properties);
    Mutate::SetDiscardableAttributes(change.op, change.attributes);
    self.listener_.OnModified(change.op);
  }
  void operator()(const change::SetSuccessor& change) const {
    Mutate::SetSuccessor(change.op, change.index, change.block);
    self.listener_.OnModified(change.op);
  }
  void operator()(const change::SetLocation& change) const {
    Mutate::SetLocation(change.op, change.location);
    self.listener_.OnModified(change.op);
  }
  void operator()(const change::SetType& change) const {
    Mutate::SetType(change.value, change.type);
    self.listener_.OnModified(change.value.is_block_argument() ? change.value.block()->parent_op()
                                                               : change.value.defining_op());
  }
  void operator()(const change::CreatedBlock& change) const {
    if (self.rewriter_.insertion_point().block == change.block) {
      self.rewriter_.set_insertion_point({});
    }
    Mutate::Remove(change.block);
    Mutate::Destroy(change.block);
  }
  void operator()(const change::ErasedBlock& change) const {
    Mutate::Insert(change.block, *change.region, change.next);
  }
  void operator()(const change::AddedArgument& change) const {
    Mutate::RemoveLastArgument(change.block);
  }
  void operator()(const change::ErasedArgument& change) const {
    Mutate::AttachArgument(change.argument, change.block);
  }
  void operator()(const change::MovedBlock& change) const {
    Mutate::Remove(change.block);
    Mutate::Insert(change.block, *change.region, change.next);
  }
  void operator()(const change::MovedRegion& change) const {
    for (Block* block = change.first; block;) {
      Block* moved = std::exchange(block, block->next());
      Mutate::Remove(moved);
      Mutate::Insert(moved, *change.from, nullptr);
    }
  }

  Transaction& self;
};

void Transaction::Rollback() {
  // They may be in blocks that are about to be freed.
  home_ = {};
  outer_homes_.clear();
  for (const JournalEntry& entry : llvm::reverse(journal_)) std::visit(Undo{*this}, entry.change);
  if (!journal_.empty()) checker_.Reset();
  fault_.reset();
  warnings_.clear();
  Finish();
}

void Transaction::Finish() {
  work_ += journal_.size() + dropped_places_.size();
  journal_.clear();
  dropped_places_.clear();
}

}  // namespace graft::internal
