// The unchecked changes to IR that the parser, Builder and Rewriter are made of.

#ifndef GRAFT_IR_MUTATE_H_
#define GRAFT_IR_MUTATE_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "ir/operation.h"
#include "ir/support/pool.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft::internal {

// An operation exactly as it will be stored: nothing is inferred, defaulted or sorted out.
struct OperationParts {
  OperationName name;
  Location location;
  ValueRange operands;
  TypeRange result_types;
  Attribute properties;
  DictionaryAttr attributes;
  llvm::ArrayRef<Block*> successors;
  uint32_t num_regions = 0;
  // If set, inference that fails may say why here, in words that follow the op's name.
  std::string* problem = nullptr;
};

struct Mutate {
  // Operations.

  // The new op is in no block. Its operands join their use lists in order.
  static Operation* Create(const OperationParts& parts);
  // The same, inline, for an op without successors or regions.
  [[gnu::always_inline]] static Operation* CreateFlat(const OperationParts& parts) {
    return Construct(PoolAllocate(FlatSize(parts.result_types.size(), parts.operands.size())),
                     parts);
  }
  // Removes and frees an op without successors, regions or uses.
  [[gnu::always_inline]] static void EraseUnused(Operation* op) {
    Remove(op);
    if (op->is_watched_) return Destroy(op);
    for (Use& use : op->operand_uses()) Unlink(&use);
    PoolFree(op->first_result(), FlatSize(op->num_results_, op->num_operands_));
  }
  // Starts to load a result, the header and a few operands.
  static void Prefetch(const Operation* op) {
    constexpr size_t kCacheLine = 64;
    const uintptr_t first = reinterpret_cast<uintptr_t>(op) - sizeof(ValueStorage);
    for (size_t line = 0; line < 4; ++line) {
      __builtin_prefetch(reinterpret_cast<const void*>(first + line * kCacheLine));
    }
  }
  static bool IsFlat(const Operation* op) { return !op->has_tail_; }
  // Frees an op that is in no block, and all in it. Any use of its values that is left outside
  // becomes null, so half-built IR can be destroyed in any order.
  static void Destroy(Operation* op);
  // Inserts before `next`, or at the end if that is null.
  static void Insert(Operation* op, Block* block, Operation* next) {
    Operation* previous = next ? next->previous_ : block->last_;
    op->block_ = block;
    op->previous_ = previous;
    op->next_ = next;
    (previous ? previous->next_ : block->first_) = op;
    (next ? next->previous_ : block->last_) = op;
    const uint64_t floor = previous ? previous->order_ : 0;
    const uint64_t step = next ? (next->order_ - floor) / 2 : kOrderStride;
    op->order_ = floor + step;
    if (step == 0 || op->order_ >= kOrderCeiling) SpreadOrder(op);
  }
  static void Remove(Operation* op) {
    (op->previous_ ? op->previous_->next_ : op->block_->first_) = op->next_;
    (op->next_ ? op->next_->previous_ : op->block_->last_) = op->previous_;
    op->block_ = nullptr;
    op->previous_ = op->next_ = nullptr;
  }
  static void SetProperties(Operation* op, Attribute properties) { op->properties_ = properties; }
  static void SetDiscardableAttributes(Operation* op, DictionaryAttr attributes) {
    op->attributes_ = attributes.empty() ? DictionaryAttr() : attributes;
  }
  static void SetLocation(Operation* op, Location location) { op->location_ = location; }
  static void SetSuccessor(Operation* op, uint32_t index, Block* block) {
    const_cast<Block*&>(op->successors()[index]) = block;
  }

  // Values and uses.

  static void SetType(Value value, Type type) { value.storage()->type = type; }
  // Makes `use` the newest use of `value`.
  static void Link(Use* use, Value value) { Relink(use, value, &value.storage()->first_use); }
  // Takes `use` out of its list; it still names its value. Returns the place for Relink.
  static Use** Unlink(Use* use) {
    *use->link_ = use->next_;
    if (use->next_) use->next_->link_ = use->link_;
    return std::exchange(use->link_, nullptr);
  }
  static void Relink(Use* use, Value value, Use** place) {
    use->value_ = value;
    use->link_ = place;
    use->next_ = std::exchange(*place, use);
    if (use->next_) use->next_->link_ = &use->next_;
  }
  // The next newer use of the same value, or null.
  static Use* Previous(const Use* use) {
    if (use->link_ == &use->value_.storage()->first_use) return nullptr;
    return reinterpret_cast<Use*>(reinterpret_cast<char*>(use->link_) - offsetof(Use, next_));
  }
  // Moves each use, newest first, to the head of the list of `to`.
  static void ReplaceAllUses(Value from, Value to) {
    while (Use* use = from.storage()->first_use) {
      Unlink(use);
      Link(use, to);
    }
  }

  // Blocks and regions.

  // The new block is in no region.
  static Block* CreateBlock();
  // As Destroy, for a block that is in no region.
  static void Destroy(Block* block);
  static void DestroyBlocks(Region& region);
  static Value AddArgument(Block* block, Type type, Location location);
  static void RemoveLastArgument(Block* block);
  // The others keep their order.
  static void RemoveArguments(Block* block, llvm::function_ref<bool(Value)> is_removed);
  // Takes an argument out of its block. It keeps its index, and is in no block.
  static void DetachArgument(Value argument);
  // Puts it back at its index.
  static void AttachArgument(Value argument, Block* block);
  // Frees one that is in no block. `is_watched` is as it was for its block.
  static void DestroyArgument(Value argument, bool is_watched);
  static void SetLocation(Value argument, Location location) {
    static_cast<ArgumentStorage*>(argument.storage())->location = location;
  }
  // Inserts before `next`, or at the end if that is null.
  static void Insert(Block* block, Region& region, Block* next);
  static void Remove(Block* block);
  // Moves all blocks of `from` to the end of `to`.
  static void MoveBlocks(Region& from, Region& to);

  // Words that an op or block keeps for whoever is working on it.

  // The driver's; 0 while its worklist does not know the op.
  static int32_t& WorklistSlot(Operation* op) { return op->worklist_slot_; }
  // The Rewriter's; 0 between rewrites.
  static uint8_t& Marks(Operation* op) { return op->marks_; }
  // Whether a Watch must hear when it is freed; a block answers for its arguments too.
  static bool& IsWatched(Operation* op) { return op->is_watched_; }
  static bool& IsWatched(Block* block) { return block->is_watched_; }
  // Valid only within one call of the printer or of an analysis.
  static uint32_t& SpareWord(const Block* block) { return block->spare_word_; }

 private:
  static constexpr uint64_t kOrderStride = uint64_t{1} << 28;
  static constexpr uint64_t kOrderCeiling = uint64_t{1} << 63;

  static constexpr size_t FlatSize(size_t results, size_t operands) {
    return results * sizeof(ValueStorage) + sizeof(Operation) + operands * sizeof(Use);
  }
  static size_t AllocationSize(size_t results, size_t operands, size_t successors, size_t regions);
  // Fills in all but the successors and regions.
  [[gnu::always_inline]] static Operation* Construct(void* memory, const OperationParts& parts) {
    const uint32_t num_results = parts.result_types.size();
    auto* results = static_cast<ValueStorage*>(memory);
    for (uint32_t i = 0; i < num_results; ++i) {
      new (results + i) ValueStorage{.type = parts.result_types[i], .distance = num_results - i};
    }
    auto* op = new (results + num_results) Operation;
    op->name_ = parts.name;
    op->num_operands_ = parts.operands.size();
    op->num_results_ = num_results;
    op->properties_ = parts.properties;
    op->location_ = parts.location;
    SetDiscardableAttributes(op, parts.attributes);
    Use* use = op->operand_uses().data();
    for (const Value value : parts.operands) Link(new (use++) Use(value, op), value);
    return op;
  }
  static void SpreadOrder(Operation* op);
  static void Orphan(Value value);
  static void DestroyTree(Operation* op);
  static void Free(Operation* op);
};

}  // namespace graft::internal

#endif  // GRAFT_IR_MUTATE_H_
