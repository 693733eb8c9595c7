// Common subexpressions, in one walk down the dominator tree.
//
// Upstream searches the ops between two reads for a write. Here the walk counts the writes that it
// has passed, so two reads are separated exactly if they saw different counts.

#include <vector>

#include "ir/analysis/dominance.h"
#include "ir/analysis/effects.h"
#include "ir/analysis/equivalence.h"
#include "ir/mutate.h"
#include "ir/support/parallel.h"
#include "ir/support/pool.h"
#include "rewrite/driver.h"

namespace graft {
namespace {

using internal::Effects;
using internal::Mutate;

// The ops that dominate the present one, as a stack with chains of equal hashes through it.
class AvailableOps {
 public:
  struct Entry {
    Operation* op;
    uint32_t hash;
    // The next older entry in its bucket. Entry 0 is none.
    uint32_t next;
    uint64_t num_writes;
  };

  uint32_t size() const { return entries_.size(); }

  // The newest entry from `floor` on whose op is equivalent, or null.
  const Entry* Find(const Operation& op, uint32_t hash, uint32_t floor) const {
    for (uint32_t i = buckets_[hash & (buckets_.size() - 1)]; i >= floor; i = entries_[i].next) {
      if (entries_[i].hash == hash && internal::AreEquivalent(*entries_[i].op, op))
        return &entries_[i];
    }
    return nullptr;
  }

  void Push(Operation* op, uint32_t hash, uint64_t num_writes) {
    entries_.push_back({op, hash, std::exchange(BucketOf(hash), size()), num_writes});
    if (2 * entries_.size() <= buckets_.size()) return;
    buckets_.assign(4 * buckets_.size(), 0);
    for (uint32_t i = 1; i < size(); ++i)
      entries_[i].next = std::exchange(BucketOf(entries_[i].hash), i);
  }

  void PopTo(uint32_t old_size) {
    for (; size() > old_size; entries_.pop_back())
      BucketOf(entries_.back().hash) = entries_.back().next;
  }

 private:
  uint32_t& BucketOf(uint32_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

  std::vector<Entry> entries_ = std::vector<Entry>(1);
  std::vector<uint32_t> buckets_ = std::vector<uint32_t>(1024);
};

// Whether nothing in the op bears on anything outside it.
bool StandsAlone(const Operation* op) {
  return op->HasTrait(Trait::kIsolatedFromAbove) &&
         !op->HasTrait(Trait::kPure | Trait::kReadsOrAllocates | Trait::kRecursiveEffects);
}

class Eliminator {
 public:
  explicit Eliminator(llvm::ArrayRef<RewriteObserver*> observers) : observers_(observers) {}

  // With `functions`, those directly in `scope` or its modules are listed there and left alone.
  void Run(Operation* scope, std::vector<Operation*>* functions) {
    VisitRegions(scope, functions);
    // As upstream, ops stay until the end, and so count when regions are compared.
    for (Operation* op : doomed_) {
      Mutate::Remove(op);
      Mutate::Destroy(op);
    }
    summary_.changed |= !doomed_.empty();
    doomed_.clear();
  }

  const DriverSummary& summary() const { return summary_; }

 private:
  // Each returns the effects of the ops that it visits.
  Effects VisitRegions(Operation* op, std::vector<Operation*>* functions) {
    const uint32_t floor = floor_, size = available_.size();
    const uint64_t num_writes = num_writes_;
    if (!op->name().definition() || op->HasTrait(Trait::kIsolatedFromAbove)) floor_ = size;
    Effects effects = 0;
    for (const Region& region : op->regions()) {
      if (region.empty()) continue;
      effects |= region.HasOneBlock() ? VisitBlock(region.front(), functions) : VisitTree(region);
      available_.PopTo(size);
    }
    floor_ = floor;
    num_writes_ = num_writes;
    return effects;
  }

  Effects VisitTree(const Region& region) {
    internal::Dominance dominance;
    const std::vector<Block*> blocks = dominance.InPreOrder(region);
    // The dominators of the present block, each with the size of the stack before it.
    llvm::SmallVector<std::pair<const Block*, uint32_t>, 16> path;
    Effects effects =
        std::ssize(blocks) == std::distance(region.blocks().begin(), region.blocks().end())
            ? 0
            : internal::kWrites;
    for (Block* block : blocks) {
      while (!path.empty() && !dominance.Dominates(path.back().first, block)) {
        available_.PopTo(path.pop_back_val().second);
      }
      path.emplace_back(block, available_.size());
      effects |= VisitBlock(block, nullptr);
    }
    return effects;
  }

  Effects VisitBlock(Block* block, std::vector<Operation*>* functions) {
    const bool is_ordered = internal::IsOrdered(block);
    Effects all = 0;
    for (Operation* op : block->ops()) {
      const Effects own = internal::OwnEffects(*op);
      Effects effects = own;
      if (!op->regions().empty()) {
        const bool is_listed = functions && StandsAlone(op);
        if (is_listed && !op->HasTrait(Trait::kSymbolTable)) {
          functions->push_back(op);
        } else if (const Effects nested = VisitRegions(op, is_listed ? functions : nullptr);
                   op->HasTrait(Trait::kRecursiveEffects)) {
          effects |= nested;
        }
      }
      all |= effects;
      num_writes_ += (effects & internal::kWrites) != 0;
      if (!internal::IsRemovable(*op, effects)) continue;
      if (!op->HasUses()) {
        for (RewriteObserver* observer : observers_) observer->OnDeadOp(op);
        doomed_.push_back(op);
      } else if (effects == 0 || (effects == internal::kReads && own == effects)) {
        MergeOrRecord(op, effects != 0, is_ordered);
      }
    }
    return all;
  }

  void MergeOrRecord(Operation* op, bool reads, bool is_ordered) {
    for (const Region& region : op->regions()) {
      if (!region.empty() && !region.HasOneBlock()) return;
    }
    const auto hash = static_cast<uint32_t>(internal::EquivalenceHash(*op));
    const AvailableOps::Entry* equal = available_.Find(*op, hash, floor_);
    if (equal &&
        (!reads || (equal->op->block() == op->block() && equal->num_writes == num_writes_))) {
      Merge(op, equal->op, is_ordered);
    } else {
      available_.Push(op, hash, num_writes_);
    }
  }

  void Merge(Operation* op, Operation* kept, bool is_ordered) {
    for (RewriteObserver* observer : observers_) observer->OnCleanUp(CleanUp::kMerge, op);
    llvm::SmallVector<std::pair<Value, Value>, 2> replaced;
    for (uint32_t i = 0; i < op->num_results(); ++i) {
      if (!observers_.empty() && op->result(i).has_uses())
        replaced.emplace_back(op->result(i), kept->result(i));
      is_ordered ? Mutate::ReplaceAllUses(op->result(i), kept->result(i))
                 : ReplaceUnvisitedUses(op->result(i), kept->result(i));
    }
    if (kept->location().IsUnknown() && !op->location().IsUnknown())
      Mutate::SetLocation(kept, op->location());
    if (op->HasUses()) return;
    doomed_.push_back(op);
    ++summary_.num_merged;
    for (RewriteObserver* observer : observers_) {
      observer->OnCleanedUp(CleanUp::kMerge, op, {.erased = op, .replaced = replaced});
    }
  }

  // In a graph a user may be available already, and then keeps the operands that it is known by.
  void ReplaceUnvisitedUses(Value from, Value to) {
    for (Use* next = from.storage()->first_use; next;) {
      Use* use = std::exchange(next, next->next());
      const Operation& user = *use->owner();
      if (user.block() != from.block() || user.IsBefore(from.defining_op())) {
        if (available_.Find(user, static_cast<uint32_t>(internal::EquivalenceHash(user)), floor_))
          continue;
      }
      Mutate::Unlink(use);
      Mutate::Link(use, to);
      summary_.changed = true;
    }
  }

  const llvm::ArrayRef<RewriteObserver*> observers_;
  AvailableOps available_;
  // Entries below this lie outside an op that may be isolated.
  uint32_t floor_ = 1;
  uint64_t num_writes_ = 0;
  std::vector<Operation*> doomed_;
  DriverSummary summary_;
};

}  // namespace

DriverSummary EliminateCommonSubexpressions(Operation* root, const DriverOptions& options) {
  for (RewriteObserver* observer : options.observers) {
    if (!options.has_started) observer->OnStart(root);
  }
  std::vector<Operation*> functions;
  Eliminator outer(options.observers);
  outer.Run(root, &functions);

  const uint32_t jobs = options.observers.empty() ? options.jobs : 1;
  // Each is in a cache line of its own.
  struct alignas(64) Worker {
    Eliminator eliminator;
  };
  std::vector<Worker> workers(internal::NumWorkers(jobs, functions.size()),
                              {Eliminator(options.observers)});
  internal::ParallelFor(workers.size(), functions.size(), [&](uint32_t worker, size_t index) {
    workers[worker].eliminator.Run(functions[index], nullptr);
    return true;
  });
  internal::AbandonFreePiecesIfWanted();
  DriverSummary summary = outer.summary();
  for (const Worker& worker : workers) {
    summary.num_merged += worker.eliminator.summary().num_merged;
    summary.changed |= worker.eliminator.summary().changed;
  }
  return summary;
}

}  // namespace graft
