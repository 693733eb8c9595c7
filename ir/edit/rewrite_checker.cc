#include "ir/edit/rewrite_checker.h"

#include "ir/analysis/affine_values.h"
#include "ir/analysis/op_verifier.h"
#include "ir/op_definition.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace graft::internal {
namespace {

uint32_t NestingOf(const Operation* op) {
  uint32_t depth = 0;
  for (; op; op = op->parent_op()) ++depth;
  return depth;
}

bool EndsBlock(const Operation* op) {
  return op->HasTrait(Trait::kTerminator) || !op->successors().empty();
}

bool NeedsTerminator(const Block* block) {
  const Operation* parent = block->parent_op();
  return !block->parent_region()->HasOneBlock() ||
         (parent->name().definition() && !parent->HasTrait(Trait::kNoTerminator));
}

std::string Describe(Value value) {
  if (value.is_block_argument()) return StrCat("block argument ", value.index());
  return StrCat("the result of '", value.defining_op()->name(), "'");
}

}  // namespace

// One check of one journal. Each method returns false after setting `fault_`.
class RewriteChecker::Pass {
 public:
  Pass(RewriteChecker& checker, const Journal& journal, std::vector<Finding>& warnings,
       uint64_t& work)
      : checker_(checker),
        dominance_(checker.dominance_),
        symbols_(checker.symbols_),
        journal_(journal),
        warnings_(warnings),
        work_(work) {}

  ~Pass() {
    for (Operation* op : verified_) Mutate::Marks(op) &= ~kVerifiedMark;
  }

  std::optional<Finding> Run() {
    for (const JournalEntry& entry : journal_) {
      step_ = entry.step;
      if (!std::visit(*this, entry.change)) return std::move(fault_);
    }
    const bool is_done = reshaped_.empty() && holders_.empty() && symbols_.is_settled();
    if (is_done || CheckDeferred()) return std::nullopt;
    return std::move(fault_);
  }

  bool operator()(const change::CreatedOp& change) {
    Operation* op = change.op;
    if (IsErased(op)) return true;
    const bool is_known = IsPlainConstant(op) && checker_.IsPlain(op);
    return (is_known || CheckTree(op)) && CheckPlace(op);
  }

  bool operator()(const change::ErasedOp& change) {
    if (change.block) NoteChangeIn(change.block);
    if (change.next || !IsAlive(change.block)) return true;
    return CheckEnd(change.block) && (IsCreated(change.op) || WarnOfLostEnd(change));
  }

  bool operator()(const change::SetUse& change) {
    Operation* user = change.use->owner();
    if (IsErased(user)) return true;
    const Value value = change.use->value();
    NoteChangeIn(user->block());
    if (!CheckUse(*change.use)) return false;
    if (value.type() != change.value.type() && !CheckRetyped(user)) return false;
    return CheckIfInspected(*change.use) &&
           !(checker_.follows_indices_ && MayInvalidateIndices(value, *user) &&
             !CheckIndexUsers(user));
  }

  bool operator()(const change::MovedOp& change) {
    checker_.uninspected_ = nullptr;
    if (IsAlive(change.block)) NoteChangeIn(change.block);
    if (!change.next && IsAlive(change.block) && !CheckEnd(change.block)) return false;
    if (IsErased(change.op)) return true;
    if (!change.op->successors().empty()) Reshape(change.op->parent_region());
    return CheckTree(change.op) && CheckPlace(change.op) && CheckUsesOf(change.op->results()) &&
           (!checker_.follows_indices_ || CheckIndexUsers(change.op));
  }

  bool operator()(const change::SetAttributes& change) {
    Operation* op = change.op;
    if (IsErased(op)) return true;
    if (!CheckSize(op) || !CheckRetyped(op) || !Holds(symbols_.Add(op))) return false;
    if (op->block()) NoteChangeIn(op->block());
    if (!CheckInspectingUsers(op)) return false;
    // An op may depend on its parent's properties, as a return does on its function's type.
    return op->properties() == change.properties || CheckOpsDirectlyIn(op);
  }

  bool operator()(const change::SetSuccessor& change) {
    if (!IsErased(change.op)) Reshape(change.op->parent_region());
    return true;
  }

  bool operator()(const change::SetLocation& /*change*/) { return true; }

  bool operator()(const change::SetType& change) {
    const Value value = change.value;
    if (!IsAlive(value.block()) || (value.defining_op() && IsErased(value.defining_op())))
      return true;
    for (const Use* use : value.uses()) {
      ++work_;
      if (!CheckRetyped(use->owner())) return false;
    }
    if (value.is_block_argument()) return (*this)(change::AddedArgument{value.block()});
    return CheckSize(value.defining_op()) && CheckOp(value.defining_op()) &&
           CheckOpsDirectlyIn(value.defining_op());
  }

  bool operator()(const change::CreatedBlock& change) {
    if (IsAlive(change.block)) Reshape(change.block->parent_region());
    return true;
  }

  bool operator()(const change::ErasedBlock& change) {
    Reshape(change.region);
    return true;
  }

  bool operator()(const change::AddedArgument& change) {
    return (*this)(change::CreatedBlock{change.block});
  }

  bool operator()(const change::ErasedArgument& change) {
    return (*this)(change::CreatedBlock{change.block});
  }

  bool operator()(const change::MovedBlock& change) {
    checker_.uninspected_ = nullptr;
    Reshape(change.region);
    return (*this)(change::CreatedBlock{change.block});
  }

  bool operator()(const change::MovedRegion& change) {
    checker_.uninspected_ = nullptr;
    Operation* source = change.from->parent_op();
    if (!IsErased(source) && !CheckOp(source)) return false;
    if (!IsAlive(change.first)) return true;
    Region* region = change.first->parent_region();
    NoteChangeIn(change.first);
    if (!change.keeps_scope) {
      Reshape(region);
      return true;
    }
    for (Block* block : region->blocks()) {
      for (Operation* op : block->ops()) {
        ++work_;
        if (!CheckOp(op) || !Holds(symbols_.Add(op))) return false;
      }
      if (!Holds(VerifyBlockEnd(block))) return false;
    }
    return CheckOp(region->parent_op());
  }

 private:
  [[gnu::cold]] bool Fail(Diagnostic error) {
    fault_ = {step_, std::move(error)};
    return false;
  }

  bool Holds(Fault&& fault) { return !fault || Fail(*std::move(fault)); }

  bool CheckDeferred() {
    for (const auto& [region, step] : reshaped_) dominance_.Forget(region);
    llvm::SmallPtrSet<Region*, 4> checked;
    for (const auto& [region, step] : reshaped_) {
      step_ = step;
      if (checked.insert(region).second && !CheckRegion(*region)) return false;
    }
    llvm::SmallPtrSet<Operation*, 4> asked;
    for (const auto& [op, step] : llvm::reverse(holders_)) {
      step_ = step;
      if (asked.insert(op).second && !Holds(op->name().definition()->verify_regions(*op)))
        return false;
    }
    return Holds(symbols_.Settle());
  }

  // Verifies an op once, however many entries lead to it.
  bool CheckOp(Operation* op) {
    if (Mutate::Marks(op) & kVerifiedMark) return true;
    // Commit clears the marks of new ops.
    if (!IsCreated(op)) verified_.push_back(op);
    Mutate::Marks(op) |= kVerifiedMark;
    symbols_.Recheck(op);
    // What an op demands of the ops in it is checked last, when those are known to be valid.
    const OpDefinition* definition = op->name().definition();
    if (!op->regions().empty() && definition && definition->verify_regions) {
      holders_.emplace_back(op, step_);
    }
    return Holds(VerifyOperation(op));
  }

  bool CheckIfInspected(const Use& use) { return !IsInspected(use) || CheckOp(use.owner()); }

  bool CheckInspectingUsers(const Operation* op) {
    for (const Value result : op->results()) {
      for (const Use* use : result.uses()) {
        ++work_;
        if (!CheckIfInspected(*use)) return false;
      }
    }
    return true;
  }

  // Checks the affine ops that take an index which is computed from the results of `first`.
  bool CheckIndexUsers(const Operation* first) {
    llvm::SmallSetVector<const Operation*, 8> reached;
    reached.insert(first);
    for (size_t i = 0; i < reached.size() && i < kMaxAffineChain; ++i) {
      const Operation* op = reached[i];
      if (!op->HasTrait(Trait::kPure) || op->num_results() == 0 ||
          !op->result(0).type().Is<IndexType>()) {
        continue;
      }
      if (!CheckInspectingUsers(op)) return false;
      for (const Value result : op->results()) {
        for (const Use* use : result.uses()) reached.insert(use->owner());
      }
    }
    return true;
  }

  bool CheckRetyped(Operation* op) {
    return CheckOp(op) && (op->next() || !op->block() || CheckEnd(op->block()));
  }

  bool CheckSize(const Operation* op) {
    if (llvm::is_contained(op->results().types(), Type())) {
      return Fail(OpError(*op, "is given a null result type"));
    }
    return !IsPastLimits(op) ||
           Fail(OpError(*op, "has a type or attribute past the limit on nesting or size"));
  }

  // Checks all about an op that does not depend on the ops in it or beside it.
  bool CheckAlone(Operation* op) {
    for (const Use& use : op->operand_uses()) {
      if (!CheckUse(use)) return false;
    }
    return CheckSize(op) && CheckOp(op) && Holds(symbols_.Add(op));
  }

  // A few ops demand something of all that is in them.
  void NoteChangeIn(const Block* block) {
    if (std::exchange(last_changed_, block) == block) return;
    Operation* parent = block->parent_op();
    if (!parent || IsErased(parent) || !checker_.IsInspected(parent)) return;
    for (Operation* op = parent; op; op = op->parent_op()) {
      const OpDefinition* definition = op->name().definition();
      if (!definition || !definition->verify_regions) continue;
      if (op == parent || op->HasTrait(Trait::kInspectsNestedOps)) holders_.emplace_back(op, step_);
    }
  }

  bool CheckTree(Operation* root) {
    if (root->regions().empty()) return CheckAlone(root);
    return CheckNested(root, NestingOf(root));
  }

  bool CheckNested(Operation* op, uint32_t depth) {
    if (!CheckAlone(op)) return false;
    for (Region& region : op->regions()) {
      // What a rename has moved here is checked through its own entry.
      if (!region.empty() && !IsMovedInScope(region) && !CheckBlocks(region, depth)) return false;
    }
    return true;
  }

  bool IsMovedInScope(const Region& region) {
    if (!IsCreated(region.parent_op()) || region.parent_op()->block() == nullptr) return false;
    if (!moved_in_scope_) moved_in_scope_ = FindMovedInScope();
    return moved_in_scope_->contains(region.front());
  }

  // The entry blocks of the moved regions; none if anything else has moved.
  llvm::DenseSet<const Block*> FindMovedInScope() const {
    llvm::DenseSet<const Block*> entries;
    for (const JournalEntry& entry : journal_) {
      if (std::holds_alternative<change::MovedOp>(entry.change) ||
          std::holds_alternative<change::MovedBlock>(entry.change)) {
        return {};
      }
      if (const auto* moved = std::get_if<change::MovedRegion>(&entry.change)) {
        if (!moved->keeps_scope) return {};
        entries.insert(moved->first);
      }
    }
    return entries;
  }

  bool CheckBlocks(Region& region, uint32_t depth) {
    if (depth > kMaxNesting) {
      return Fail(OpError(*region.parent_op(),
                          StrCat("nests regions past the limit of ", kMaxNesting, " levels")));
    }
    for (Block* block : region.blocks()) {
      for (Operation* op : block->ops()) {
        work_ += 1 + op->num_operands();
        if (!CheckNested(op, depth + 1)) return false;
      }
      if (!Holds(VerifyBlockEnd(block))) return false;
    }
    return true;
  }

  bool CheckRegion(Region& region) {
    Operation* parent = region.parent_op();
    return IsErased(parent) || (CheckOp(parent) && CheckBlocks(region, NestingOf(parent)));
  }

  // A symbol table holds too many to check each time, and none of them depends on it.
  bool CheckOpsDirectlyIn(const Operation* parent) {
    if (parent->HasTrait(Trait::kSymbolTable)) return true;
    for (const Region& region : parent->regions()) {
      for (const Block* block : region.blocks()) {
        // Likewise, only terminators depend on a function.
        Operation* op =
            parent->HasTrait(Trait::kIsolatedFromAbove) ? block->back() : block->front();
        for (; op; op = op->next()) {
          ++work_;
          if (!CheckOp(op)) return false;
        }
      }
    }
    return true;
  }

  // Checks what an op's arrival means for its block.
  bool CheckPlace(Operation* op) {
    NoteChangeIn(op->block());
    if (op->previous() && EndsBlock(op->previous()) && !CheckOp(op->previous())) return false;
    if (op->next()) return true;
    if (!op->successors().empty() && AddsEdges(op)) Reshape(op->parent_region());
    return CheckEnd(op->block());
  }

  bool CheckEnd(Block* block) {
    if (!Holds(VerifyBlockEnd(block))) return false;
    // An op may demand something of the terminator of its only block.
    return !block->parent_region()->HasOneBlock() || CheckOp(block->parent_op());
  }

  // Whether a new terminator branches anywhere that the one it follows did not.
  bool AddsEdges(const Operation* terminator) const {
    for (const JournalEntry& entry : journal_) {
      const auto* erased = std::get_if<change::ErasedOp>(&entry.change);
      if (!erased || erased->block != terminator->block() || IsCreated(erased->op) ||
          erased->op->successors().empty()) {
        continue;
      }
      const llvm::SmallPtrSet<Block*, 4> before(llvm::from_range, erased->op->successors());
      return !llvm::all_of(terminator->successors(),
                           [&](Block* to) { return before.contains(to); });
    }
    return true;
  }

  bool WarnOfLostEnd(const change::ErasedOp& change) {
    if (!warnings_.empty()) return true;
    const Operation* old = change.op;
    Operation* last = change.block->back();
    std::string loss;
    if (!old->successors().empty() && change.block->successors().empty()) {
      loss = StrCat("the rewrite drops the ", Count(old->successors().size(), "successor"), " of '",
                    old->name(), "'");
    } else if (NeedsTerminator(change.block) && last && !IsCreated(last)) {
      loss = StrCat("the rewrite erases the terminator '", old->name(), "', and '", last->name(),
                    "' now ends the block");
    }
    if (!loss.empty()) warnings_.push_back({step_, Diagnostic::Warning(old->location(), loss)});
    return true;
  }

  void Reshape(Region* region) { reshaped_.emplace_back(region, step_); }

  bool CheckUsesOf(ValueRange values) {
    for (const Value value : values) {
      for (const Use* use : value.uses()) {
        ++work_;
        if (!CheckUse(*use) || !CheckIfInspected(*use)) return false;
      }
    }
    return true;
  }

  bool CheckUse(const Use& use) {
    const Value value = use.value();
    const Operation* definition = value.defining_op();
    const Operation* user = use.owner();
    return (value.block() == user->block() && (!definition || definition->IsBefore(user))) ||
           CheckDistantUse(value, user);
  }

  bool CheckDistantUse(Value value, const Operation* user) {
    const auto fail = [&](std::string_view why) {
      return Fail(OpError(*user, StrCat("uses ", Describe(value), ", which ", why))
                      .AddNote(value.location(), "the value is defined here"));
    };
    if (!IsAlive(value.block())) return fail("is erased");
    const Operation* outer = user;
    while (outer->parent_region() != value.block()->parent_region()) {
      outer = outer->parent_op();
      if (!outer) return fail("is defined in a region that it is not in");
      if (outer->HasTrait(Trait::kIsolatedFromAbove) &&
          !outer->Contains(value.block()->parent_op())) {
        return fail(StrCat("is defined outside the isolated '", outer->name(), "'"));
      }
    }
    if (dominance_.Dominates(value, user)) return true;
    // The tree may predate the removal of edges, which only ever adds to dominance.
    dominance_.Forget(outer->parent_region());
    return dominance_.Dominates(value, user) || !dominance_.IsReachable(user->block()) ||
           fail("does not dominate it");
  }

  RewriteChecker& checker_;
  Dominance& dominance_;
  SymbolGuard& symbols_;
  const Journal& journal_;
  std::vector<Finding>& warnings_;
  uint64_t& work_;

  uint32_t step_ = 0;
  const Block* last_changed_ = nullptr;
  std::optional<Finding> fault_;
  std::optional<llvm::DenseSet<const Block*>> moved_in_scope_;
  llvm::SmallVector<Operation*, 8> verified_;
  llvm::SmallVector<std::pair<Region*, uint32_t>, 2> reshaped_;
  llvm::SmallVector<std::pair<Operation*, uint32_t>, 2> holders_;
};

bool RewriteChecker::IsNewValidConstant(const Operation* op) {
  if (!op->result(0).type() || IsPastLimits(op) || VerifyOperation(op)) return false;
  if (op->name().definition()->parents.empty()) SlotFor(op) = Constant::Of(op);
  return true;
}

bool RewriteChecker::IsVisibleFromAfar(Value value, const Operation* user) {
  const Region* home = value.block()->parent_region();
  const Operation* outer = user;
  while (outer->parent_region() != home) {
    outer = outer->parent_op();
    if (!outer || outer->HasTrait(Trait::kIsolatedFromAbove)) return false;
  }
  if (outer->block() != value.block()) return dominance_.Dominates(value, outer);
  return value.is_block_argument() || value.defining_op()->IsBefore(outer);
}

bool RewriteChecker::FindInspector(const Operation* parent) {
  const OpDefinition* definition = parent->name().definition();
  if (definition && definition->verify_regions) return true;
  // Rewrites move to a neighbouring region, so the way outwards soon meets the last one.
  const Operation* cleared = uninspected_ ? uninspected_->parent_op() : nullptr;
  for (const Operation* op = parent; op && op != cleared; op = op->parent_op()) {
    if (op != parent && op->HasTrait(Trait::kInspectsNestedOps)) return true;
  }
  uninspected_ = parent;
  return false;
}

bool RewriteChecker::MayInvalidateIndices(Value value, const Operation& place) {
  return value.type().Is<IndexType>() && !IsAffineSymbol(value, place);
}

void RewriteChecker::WillMoveBlocks(Region& from, Region& to) {
  for (Region* region : {&from, &to}) {
    dominance_.Forget(region);
    symbols_.WillReshape(region->parent_op());
  }
}

std::optional<Finding> RewriteChecker::Check(const Journal& journal, std::vector<Finding>& warnings,
                                             uint64_t& work) {
  return Pass(*this, journal, warnings, work).Run();
}

void RewriteChecker::Reset() {
  dominance_.Clear();
  uninspected_ = nullptr;
  symbols_.Reset();
}

}  // namespace graft::internal
