// All is taken for dead until an op with effects turns out to need it.

#include "rewrite/driver/dead_cycles.h"

#include "ir/analysis/effects.h"
#include "ir/analysis/op_completion.h"
#include "ir/definition/op_view.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"
#include "rewrite/driver/observation.h"

namespace graft::internal {
namespace {

// The operands that a branch passes to one successor.
struct Edge {
  Block* target;
  Span operands;
  uint32_t group;
  // Into the lengths of a group of groups.
  uint32_t part;
};

llvm::ArrayRef<int32_t> Lengths(const Operation& op, std::string_view attribute) {
  return op.GetAttribute(attribute).As<DenseArrayAttr>().values<int32_t>();
}

// Empty unless the definition tells for each successor.
llvm::SmallVector<Edge, 2> EdgesOf(const Operation& op) {
  const OpDefinition* definition = op.name().definition();
  if (!definition) return {};
  llvm::SmallVector<Edge, 2> edges;
  for (const auto [index, declared] : llvm::enumerate(definition->successors)) {
    const std::optional<Member> group = FindMember(*definition, declared.operands);
    if (declared.operands.empty() || !group || group->kind != Member::Kind::kOperand) return {};
    const std::string& lengths = definition->operands[group->index].lengths_attribute;
    if (lengths.empty() != (declared.arity == Arity::kSingle)) return {};
    Span span = OpView(op).OperandSpan(group->index);
    for (uint32_t part = 0;
         Block* target : GroupOf(op.successors(), definition->successors, index)) {
      if (!lengths.empty()) span.count = Lengths(op, lengths)[part];
      if (span.count != target->arguments().size()) return {};
      edges.push_back({target, span, group->index, part++});
      span.first += span.count;
    }
  }
  return edges;
}

class Liveness {
 public:
  explicit Liveness(Operation* scope) : scope_(scope) {
    FindRoots(scope);
    while (!pending_.empty()) Follow(pending_.pop_back_val());
    CollectDead(scope, /*is_in_dead_op=*/false);
  }

  bool IsDead(Value argument) const { return !live_arguments_.contains(argument.storage()); }

  // None is in another, nor is anything below.
  llvm::SmallVector<Operation*> dead_ops;
  llvm::SmallVector<Block*> blocks_with_dead_arguments;
  llvm::SmallVector<Operation*> branches;

 private:
  // The slot is free while the worklist is empty.
  static int32_t& IsLive(Operation* op) { return Mutate::WorklistSlot(op); }

  // Returns the effects of the ops in `parent`.
  Effects FindRoots(Operation* parent) {
    Effects all = 0;
    for (const Region& region : parent->regions()) {
      for (const Block* block : region.blocks()) {
        for (Operation* op : block->ops()) {
          const Effects nested = op->regions().empty() ? 0 : FindRoots(op);
          const Effects effects =
              OwnEffects(*op) | (op->HasTrait(Trait::kRecursiveEffects) ? nested : 0);
          all |= effects;
          if (!op->successors().empty()) {
            AddBranch(op);
          } else if (!IsRemovable(*op, effects)) {
            Keep(op);
          }
        }
      }
    }
    return all;
  }

  // What it passes on is needed only if the argument is.
  void AddBranch(Operation* op) {
    IsLive(op) = 1;
    const llvm::SmallVector<Edge, 2> edges = EdgesOf(*op);
    llvm::BitVector is_passed(op->num_operands());
    for (const auto& [target, operands, group, part] : edges) {
      is_passed.set(operands.first, operands.first + operands.count);
      for (uint32_t i = 0; i < operands.count; ++i) {
        sources_[target->argument(i).storage()].push_back(op->operand(operands.first + i));
      }
    }
    for (uint32_t i = 0; i < op->num_operands(); ++i) {
      if (!is_passed[i]) pending_.push_back(op->operand(i));
    }
    for (const Block* target : edges.empty() ? op->successors() : llvm::ArrayRef<Block*>()) {
      llvm::append_range(pending_, target->arguments());
    }
  }

  void Keep(Operation* op) {
    if (!std::exchange(IsLive(op), 1)) llvm::append_range(pending_, op->operands());
  }

  void Follow(Value value) {
    if (Operation* op = value.defining_op()) {
      // A value from outside the scope has nothing to clear its mark.
      if (IsLive(op) || !IsInScope(op)) return;
      return Keep(op);
    }
    if (value.block()->is_entry() || !live_arguments_.insert(value.storage()).second) return;
    const auto found = sources_.find(value.storage());
    if (found != sources_.end()) llvm::append_range(pending_, found->second);
  }

  bool IsInScope(const Operation* op) const {
    return is_closed_ || scope_->Contains(op->parent_op());
  }

  void CollectDead(Operation* parent, bool is_in_dead_op) {
    for (const Region& region : parent->regions()) {
      for (Block* block : region.blocks()) {
        if (!is_in_dead_op && !block->is_entry() &&
            llvm::any_of(block->arguments(), [&](Value argument) { return IsDead(argument); })) {
          blocks_with_dead_arguments.push_back(block);
        }
        for (Operation* op : block->ops()) {
          const bool is_dead = !std::exchange(IsLive(op), 0);
          if (!op->regions().empty()) CollectDead(op, is_in_dead_op || is_dead);
          if (is_in_dead_op) continue;
          if (is_dead) dead_ops.push_back(op);
          if (!op->successors().empty()) branches.push_back(op);
        }
      }
    }
  }

  const Operation* const scope_;
  const bool is_closed_ = !scope_->block() || scope_->HasTrait(Trait::kIsolatedFromAbove);
  llvm::SmallVector<Value> pending_;
  llvm::DenseSet<const ValueStorage*> live_arguments_;
  // For a block's argument, what is passed to it.
  llvm::DenseMap<const ValueStorage*, llvm::SmallVector<Value, 2>> sources_;
};

// A copy that passes nothing to dead arguments, in no block. Null if the branch passes none.
Operation* WithoutDeadOperands(const Operation& branch, const Liveness& liveness) {
  llvm::BitVector is_dead(branch.num_operands());
  llvm::StringMap<llvm::SmallVector<int32_t>> lengths;
  const auto shorten = [&](std::string_view attribute, uint32_t index) {
    const auto [entry, is_new] = lengths.try_emplace(attribute);
    if (is_new) llvm::append_range(entry->second, Lengths(branch, attribute));
    --entry->second[index];
  };
  for (const auto& [target, operands, group, part] : EdgesOf(branch)) {
    const OpDefinition& definition = *branch.name().definition();
    for (uint32_t i = 0; i < operands.count; ++i) {
      if (!liveness.IsDead(target->argument(i))) continue;
      is_dead.set(operands.first + i);
      if (const StringAttr sizes = Prepare(definition).operands.sizes_name)
        shorten(sizes.value(), group);
      const std::string& parts = definition.operands[group].lengths_attribute;
      if (!parts.empty()) shorten(parts, part);
    }
  }
  if (is_dead.none()) return nullptr;
  llvm::SmallVector<Value> kept;
  for (uint32_t i = 0; i < branch.num_operands(); ++i) {
    if (!is_dead[i]) kept.push_back(branch.operand(i));
  }
  OperationParts parts = {branch.name(),
                          branch.location(),
                          kept,
                          branch.results().types(),
                          branch.properties(),
                          branch.discardable_attributes(),
                          branch.successors(),
                          static_cast<uint32_t>(branch.regions().size())};
  for (const auto& [name, list] : lengths) {
    const StringAttr key = StringAttr::Get(branch.context(), name);
    const Attribute value = DenseArrayAttr::GetI32(branch.context(), list);
    if (branch.name().definition()->uses_properties) {
      parts.properties = parts.properties.As<DictionaryAttr>().With(key, value);
    } else {
      parts.attributes = parts.attributes.With(key, value);
    }
  }
  return Mutate::Create(parts);
}

// The edges stay as they are, so nothing needs a check.
void ReplaceBranch(Operation* old, Operation* branch, RewriteChecker& checker) {
  checker.WillErase(old);
  for (size_t i = 0; i < old->regions().size(); ++i) {
    Mutate::MoveBlocks(old->region(i), branch->region(i));
  }
  for (uint32_t i = 0; i < old->num_results(); ++i) {
    Mutate::ReplaceAllUses(old->result(i), branch->result(i));
  }
  Mutate::Insert(branch, old->block(), old);
  Mutate::Remove(old);
  checker.symbols().Add(branch);
}

}  // namespace

bool EraseDeadCycles(Operation* scope, Applicator& applicator, Observation* observation) {
  const Liveness liveness(scope);
  if (liveness.dead_ops.empty() && liveness.blocks_with_dead_arguments.empty()) return false;
  Transaction& transaction = applicator.transaction();
  applicator.frame().user_index().Clear();
  for (Operation* op : observation ? liveness.dead_ops : llvm::ArrayRef<Operation*>()) {
    observation->WillEraseDead(op);
  }
  for (Operation* old : liveness.branches) {
    Operation* branch = WithoutDeadOperands(*old, liveness);
    if (!branch) continue;
    if (observation) observation->WillCleanUp(CleanUp::kDeadArguments, old);
    ReplaceBranch(old, branch, transaction.checker());
    if (observation) {
      observation->CleanedUp(CleanUp::kDeadArguments, old,
                             Changes{.created = branch, .erased = old});
    }
    Mutate::Destroy(old);
  }
  for (Operation* op : llvm::reverse(liveness.dead_ops)) transaction.Erase(op);
  for (Block* block : liveness.blocks_with_dead_arguments) {
    Mutate::RemoveArguments(block, [&](Value argument) { return liveness.IsDead(argument); });
  }
  applicator.CommitCleanup();
  return true;
}

}  // namespace graft::internal
