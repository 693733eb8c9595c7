#include "ir/mutate.h"

#include <algorithm>
#include <functional>
#include <memory>

#include "ir/walk.h"
#include "ir/watch.h"

namespace graft::internal {

size_t Mutate::AllocationSize(size_t results, size_t operands, size_t successors, size_t regions) {
  const size_t tail =
      successors + regions ? (1 + successors) * sizeof(Block*) + regions * sizeof(Region) : 0;
  return FlatSize(results, operands) + tail;
}

Operation* Mutate::Create(const OperationParts& parts) {
  const size_t size = AllocationSize(parts.result_types.size(), parts.operands.size(),
                                     parts.successors.size(), parts.num_regions);
  Operation* op = Construct(PoolAllocate(size), parts);
  if (parts.successors.empty() && parts.num_regions == 0) return op;

  op->has_tail_ = true;
  new (op->tail())
      Operation::Tail{static_cast<uint32_t>(parts.successors.size()), parts.num_regions};
  std::ranges::copy(parts.successors, const_cast<Block**>(op->successors().data()));
  for (Region& region : op->regions()) (new (&region) Region)->parent_ = op;
  return op;
}

void Mutate::Orphan(Value value) {
  while (Use* use = value.storage()->first_use) {
    Unlink(use);
    use->value_ = {};
  }
}

void Mutate::Free(Operation* op) {
  for (Use& use : op->operand_uses()) {
    if (use.link_) Unlink(&use);
  }
  for (uint32_t i = 0; i < op->num_results_; ++i) Orphan(op->result(i));
  std::destroy(op->regions().begin(), op->regions().end());
  PoolFree(op->first_result(), AllocationSize(op->num_results_, op->num_operands_,
                                              op->successors().size(), op->regions().size()));
}

void Mutate::Destroy(Operation* op) {
  op->has_tail_ || op->is_watched_ ? DestroyTree(op) : Free(op);
}

[[gnu::noinline]] void Mutate::DestroyTree(Operation* op) {
  WalkPostOrder(op, [op](Operation* nested) {
    if (nested != op) Remove(nested);
    if (nested->is_watched_) Watch::WillFree(nested);
    Free(nested);
  });
}

// Renumbers the shortest run from `op` on whose span exceeds the square of its length, which takes
// amortised logarithmic time (Dietz and Sleator's list labelling).
void Mutate::SpreadOrder(Operation* op) {
  if (op->order_ >= kOrderCeiling) op = op->block_->first_;
  const uint64_t floor = op->previous_ ? op->previous_->order_ : 0;
  const bool renumber_all = op->block_->last_->order_ >= kOrderCeiling;
  uint64_t count = 2;
  Operation* end = op->next_;
  for (; end && (renumber_all || end->order_ - floor <= count * count); end = end->next_) ++count;
  const uint64_t step = end ? (end->order_ - floor) / count : kOrderStride;
  for (uint64_t order = floor; op != end; op = op->next_) op->order_ = order += step;
}

Block* Mutate::CreateBlock() { return new (PoolAllocate(sizeof(Block))) Block; }

void Mutate::Destroy(Block* block) {
  while (Operation* op = block->last_) {
    Remove(op);
    Destroy(op);
  }
  while (!block->arguments_.empty()) RemoveLastArgument(block);
  if (block->is_watched_) Watch::WillFree(block);
  block->~Block();
  PoolFree(block, sizeof(Block));
}

void Mutate::DestroyBlocks(Region& region) {
  while (Block* block = region.last_) {
    Remove(block);
    Destroy(block);
  }
}

Value Mutate::AddArgument(Block* block, Type type, Location location) {
  auto* argument = new (PoolAllocate(sizeof(ArgumentStorage)))
      ArgumentStorage{{type}, block, location, static_cast<uint32_t>(block->arguments_.size())};
  return block->arguments_.emplace_back(argument);
}

void Mutate::RemoveLastArgument(Block* block) {
  DestroyArgument(block->arguments_.pop_back_val(), block->is_watched_);
}

void Mutate::DetachArgument(Value argument) {
  auto* storage = static_cast<ArgumentStorage*>(argument.storage());
  auto& all = std::exchange(storage->owner, nullptr)->arguments_;
  for (auto* later = all.erase(all.begin() + storage->index); later != all.end(); ++later) {
    --static_cast<ArgumentStorage*>(later->storage())->index;
  }
}

void Mutate::AttachArgument(Value argument, Block* block) {
  auto* storage = static_cast<ArgumentStorage*>(argument.storage());
  storage->owner = block;
  auto& all = block->arguments_;
  for (auto* later = all.insert(all.begin() + storage->index, argument); ++later != all.end();) {
    ++static_cast<ArgumentStorage*>(later->storage())->index;
  }
}

void Mutate::DestroyArgument(Value argument, bool is_watched) {
  Orphan(argument);
  if (is_watched) Watch::WillFree(argument.storage());
  PoolFree(argument.storage(), sizeof(ArgumentStorage));
}

void Mutate::RemoveArguments(Block* block, llvm::function_ref<bool(Value)> is_removed) {
  auto& arguments = block->arguments_;
  const size_t num_kept =
      std::stable_partition(arguments.begin(), arguments.end(), std::not_fn(is_removed)) -
      arguments.begin();
  while (arguments.size() > num_kept) RemoveLastArgument(block);
  for (uint32_t i = 0; i < num_kept; ++i) {
    static_cast<ArgumentStorage*>(arguments[i].storage())->index = i;
  }
}

void Mutate::Insert(Block* block, Region& region, Block* next) {
  block->parent_ = &region;
  block->previous_ = next ? next->previous_ : region.last_;
  block->next_ = next;
  (block->previous_ ? block->previous_->next_ : region.first_) = block;
  (next ? next->previous_ : region.last_) = block;
}

void Mutate::Remove(Block* block) {
  (block->previous_ ? block->previous_->next_ : block->parent_->first_) = block->next_;
  (block->next_ ? block->next_->previous_ : block->parent_->last_) = block->previous_;
  block->parent_ = nullptr;
  block->previous_ = block->next_ = nullptr;
}

void Mutate::MoveBlocks(Region& from, Region& to) {
  while (Block* block = from.first_) {
    Remove(block);
    Insert(block, to, nullptr);
  }
}

}  // namespace graft::internal
