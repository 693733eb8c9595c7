// The order in which ops are pushed and popped decides the result, so it is upstream's exactly.

#include "ir/analysis/dead_ops.h"
#include "ir/analysis/dominance.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "rewrite/driver/constant_pool.h"
#include "rewrite/driver/dead_cycles.h"
#include "rewrite/driver/observation.h"
#include "rewrite/driver/op_folder.h"
#include "rewrite/driver/scope_driver.h"
#include "rewrite/driver/suspects.h"

namespace graft::internal {
namespace {

constexpr uintptr_t kCacheLine = 64;
constexpr uint64_t kMaxLinesFetched = 4096;
constexpr uint64_t kMaxFoldsInPlace = 4'000'000;

// Whether ops other than its owner that use the same value are fewer than two. It looks outwards
// from `use`, which finds two soonest where one op holds most of the uses.
bool HasAtMostOneOtherUser(const Use& use) {
  const Operation* other = nullptr;
  const auto is_second = [&](const Use* neighbour) {
    const Operation* user = neighbour->owner();
    return user != use.owner() && user != other && std::exchange(other, user) != nullptr;
  };
  for (const Use *older = use.next(), *newer = Mutate::Previous(&use); older || newer;) {
    if (older && is_second(std::exchange(older, older->next()))) return false;
    if (newer && is_second(std::exchange(newer, Mutate::Previous(newer)))) return false;
  }
  return true;
}

class GreedyDriver final : public ScopeDriver {
 public:
  GreedyDriver(const CompiledState& compiled, const DriverOptions& options)
      : ScopeDriver(compiled, options, /*revisits=*/true),
        program_(compiled.linked.program),
        observation_(compiled.observation),
        tries_all_(!compiled.native_patterns.empty()),
        pushes_all_(tries_all_ || options.fold),
        suspects_(compiled, worklist_) {
    if (options.fold) folding_ = std::make_unique<FoldState>(compiled, applicator_, worklist_);
  }

  bool Run(Operation* scope, const BudgetClaim& claim) override {
    claim_ = &claim;
    has_whole_budget_ = false;
    scope_ = scope;
    queued_outwards_ = nullptr;
    applicator_.transaction().set_scope(scope);
    uint64_t work_before_iteration = work_at_progress_ = applicator_.work();
    ops_above_least_ = 0;
    for (uint32_t iteration = 0; iteration < options_.max_iterations; ++iteration) {
      size_ = 0;
      folding_ ? SeedAndGatherConstants() : Seed</*kFolds=*/false>(scope, nullptr);
      if (options_.top_down) worklist_.Reverse();
      if (iteration == 0) {
        ahead_ = reinterpret_cast<uintptr_t>(scope);
        bytes_to_fetch_ = std::min(size_, kMaxLinesFetched) * kCacheLine;
        work_limit_ = options_.max_rewrites ? UINT64_MAX : claim.budget.Share(size_);
      }
      work_before_iteration = applicator_.work();
      has_iteration_changed_ = false;
      if (!EraseUnreachableBlocks() ||
          !(folding_ ? Drain</*kFolds=*/true>() && SimplifyRegions() : Drain</*kFolds=*/false>())) {
        worklist_.Clear();
        suspects_.Reset();
        return false;
      }
      changed_ |= has_iteration_changed_;
      const bool is_settled =
          !has_iteration_changed_ || (iteration + 1 < options_.max_iterations && IsProvenSettled());
      suspects_.Reset();
      if (is_settled) return true;
    }
    const bool has_rewritten = applicator_.work() > work_before_iteration;
    applicator_.error() = applicator_.DescribeUnrest(
        has_rewritten ? applicator_.last_root() : scope->location(), work_before_iteration,
        StrCat("the limit of ", Count(options_.max_iterations, "iteration"),
               " (--max-iterations)"));
    return false;
  }

  void CountCleanUps(DriverSummary& summary) const override {
    if (!folding_) return;
    summary.num_folds += folding_->folder.num_folds();
    summary.num_merged += folding_->constants.num_merged();
    summary.changed |= folding_->constants.has_changed();
  }

  [[gnu::always_inline]] void OnInserted(Operation* op) override {
    ++ops_above_least_;
    Disturb(op);
    Push(op);
  }
  [[gnu::always_inline]] void OnModified(Operation* op) override {
    Disturb(op);
    Push(op);
    suspects_.AddUsersOf(op);
  }
  [[gnu::always_inline]] void OnUseChanged(const Use& use) {
    Disturb(use.owner());
    Push(use.owner());
    suspects_.AddUsersOf(use);
  }
  [[gnu::always_inline]] void OnErased(Operation* op) override {
    PushProducers(op);
    Disturb(op);
    --ops_above_least_;
    worklist_.Remove(op);
    dead_ops_.Forget(op);
    suspects_.WillErase(op, scope_);
  }

 private:
  struct FoldState {
    FoldState(const CompiledState& compiled, Applicator& applicator, Worklist& worklist)
        : folder(compiled, applicator, worklist), constants(compiled, applicator) {}

    OpFolder folder;
    ConstantPool constants;
    // Since the last rewrite by a pattern. No other fold can go on for ever.
    uint64_t num_in_place = 0;
    // Whether the scope has a region in which a value can feed itself.
    bool may_have_cycles = false;
  };

  // Whether the next iteration would change nothing.
  bool IsProvenSettled() {
    Frame& frame = applicator_.frame();
    return suspects_.AreAll([&](Operation* op) {
      return !dead_ops_.IsTriviallyDead(op) && !frame.Match(op) &&
             !std::exchange(frame.match_error(), std::nullopt);
    });
  }

  // Popping any other op would do nothing, so it need not be pushed.
  bool MayChange(const Operation* op) const {
    return DeadOpFinder::MayDie(op->name()) || program_.EntryFor(op->name()) != Program::kFinish ||
           pushes_all_;
  }

  // Pushes the op and then its ancestors, if it is in the scope.
  [[gnu::always_inline]] void Push(Operation* op) {
    if (op->parent_op() != scope_) return PushNested(op);
    PushAlone(op);
  }
  [[gnu::always_inline]] void PushAlone(Operation* op) {
    if (!Worklist::Contains(op) && MayChange(op)) worklist_.Push(op);
  }

  [[gnu::noinline]] void PushNested(Operation* op) {
    uint64_t depth = 0;
    Operation* const parent = op->parent_op();
    const Operation* end = parent;
    for (; end != scope_ && end != queued_outwards_; end = end->parent_op()) {
      if (!end) return;
      ++depth;
    }
    if (!end) return;
    SpendEffort(2 * depth);
    for (; op != end; op = op->parent_op()) PushAlone(op);
    // Pushes for a C++ pattern that declines are taken back.
    if (!tries_all_) queued_outwards_ = parent;
  }

  // For an op that may leave the worklist, or whose regions may move.
  void Disturb(const Operation* op) {
    if (!Mutate::IsFlat(op)) queued_outwards_ = nullptr;
  }

  // An op that is about to lose a user may become dead, or used just once.
  [[gnu::always_inline]] void PushProducers(const Operation* op) {
    constexpr uint32_t kFewOperands = 8;
    if (op->num_operands() > kFewOperands) return PushDistinctProducers(op);
    for (const Use& use : op->operand_uses()) PushProducer(use);
  }

  [[gnu::noinline]] void PushDistinctProducers(const Operation* op) {
    llvm::SmallPtrSet<const void*, 32> seen;
    for (const Use& use : op->operand_uses()) {
      if (seen.insert(use.value().storage()).second) PushProducer(use);
    }
  }

  [[gnu::always_inline]] void PushProducer(const Use& use) {
    Operation* producer = use.value().defining_op();
    if (!producer) return;
    if ((Worklist::Contains(producer) || !MayChange(producer)) && producer->parent_op() == scope_)
      return;
    if (!IsErased(producer) && HasAtMostOneOtherUser(use)) Push(producer);
  }

  void SeedAndGatherConstants() {
    // Folders look further than the suspects follow.
    suspects_.AddAll();
    folding_->constants.Clear();
    folding_->num_in_place = 0;
    folding_->may_have_cycles = false;
    Seed</*kFolds=*/true>(scope_, nullptr);
  }

  // `home` is where constants from outside `parent` go.
  template <bool kFolds>
  void Seed(Operation* parent, Block* home) {
    bool is_parent_queued = parent == scope_;
    for (Region& region : parent->regions()) {
      if constexpr (kFolds) {
        if (parent == scope_ || ConstantPool::IsHome(parent)) home = region.front();
        NoteCycles(region);
      }
      for (const Block* block : region.blocks()) {
        for (Operation* next = block->front(); next;) {
          Operation* op = std::exchange(next, next->next());
          size_ += 1 + op->num_operands();
          if (kFolds && ConstantPool::Takes(op)) {
            if (folding_->constants.Admit(op, home)) Push(op);
            continue;
          }
          if (!op->regions().empty()) {
            if (options_.top_down) PushAlone(op);
            Seed<kFolds>(op, home);
          }
          PushAlone(op);
          if (!std::exchange(is_parent_queued, true)) Push(parent);
        }
      }
      if (!region.empty() && !region.HasOneBlock()) branching_regions_.push_back(&region);
    }
  }

  void NoteCycles(const Region& region) {
    folding_->may_have_cycles |=
        !region.empty() && !(region.HasOneBlock() && IsOrdered(region.front()));
  }

  // Removes all that is dead, which the worklist does not always see.
  bool SimplifyRegions() {
    if (has_iteration_changed_ && !(Sweep(scope_) && EraseUnreachableBlocks())) return false;
    ClearWorklist();
    if (!folding_->may_have_cycles) return true;
    has_iteration_changed_ |= EraseDeadCycles(scope_, applicator_, observation_);
    ClearWorklist();
    return !applicator_.error();
  }

  void ClearWorklist() {
    worklist_.Clear();
    queued_outwards_ = nullptr;
  }

  // Users come before their producers, so one pass is enough where there are no cycles.
  bool Sweep(Operation* parent) {
    for (Region& region : parent->regions()) {
      NoteCycles(region);
      for (const Block* block = region.back(); block; block = block->previous()) {
        for (Operation* previous = block->back(); previous;) {
          Operation* op = std::exchange(previous, previous->previous());
          if (dead_ops_.IsTriviallyDead(op)) {
            worklist_.Remove(op);
            if (!EraseDead(op)) return false;
          } else if (!op->regions().empty() && !Sweep(op)) {
            return false;
          }
        }
      }
      if (!region.empty() && !region.HasOneBlock()) branching_regions_.push_back(&region);
    }
    return true;
  }

  // Inner regions come first, so none is gone before its turn.
  bool EraseUnreachableBlocks() {
    for (Region* region : std::exchange(branching_regions_, {})) {
      const auto reachable = ReachableBlocks(*region);
      llvm::SmallVector<Block*, 4> unreachable;
      for (Block* block : region->blocks()) {
        if (!reachable.contains(block)) unreachable.push_back(block);
      }
      for (const Block* block : observation_ ? unreachable : llvm::ArrayRef<Block*>()) {
        for (Operation* op : block->ops()) observation_->WillEraseDead(op);
      }
      for (Block* block : unreachable) applicator_.transaction().Erase(block);
      has_iteration_changed_ |= !unreachable.empty();
    }
    return !has_iteration_changed_ || applicator_.CommitCleanup();
  }

  // Parsed IR lies in the order of its text, and a function follows its body. So the memory after
  // this scope likely holds the next, and fetching it now spares the seeding its cache misses.
  void FetchAhead() {
    if (bytes_to_fetch_ <= 0) return;
    constexpr uintptr_t kBytesAtOnce = 8 * kCacheLine;
    const uintptr_t first = std::exchange(ahead_, ahead_ + kBytesAtOnce);
    bytes_to_fetch_ -= kBytesAtOnce;
#pragma GCC unroll 8
    for (uintptr_t offset = 0; offset < kBytesAtOnce; offset += kCacheLine) {
      __builtin_prefetch(reinterpret_cast<const void*>(first + offset));
    }
  }

  template <bool kFolds>
  bool Drain() {
    while (Operation* op = worklist_.Pop()) {
      FetchAhead();
      Disturb(op);
      if (dead_ops_.IsTriviallyDead(op)) {
        has_iteration_changed_ = true;
        if (!EraseDead(op)) return false;
        continue;
      }
      if constexpr (kFolds) {
        using enum OpFolder::Outcome;
        const OpFolder::Outcome folded = folding_->folder.TryFold(op);
        if (folded == kFailed || (folded == kChangedInPlace && !CountFoldInPlace(op))) return false;
        if (folded == kReplaced || folded == kChangedInPlace) {
          has_iteration_changed_ = true;
          continue;
        }
        if (folded == kPostponed) continue;
        if (folded == kDropped) queued_outwards_ = nullptr;
      }
      const Applicator::Outcome outcome = applicator_.TryPatterns(op, *this);
      if (outcome == Applicator::Outcome::kUnchanged) {
        if (applicator_.frame().looked_around()) suspects_.Add(op);
        continue;
      }
      if (outcome == Applicator::Outcome::kFailed) return false;
      if (outcome == Applicator::Outcome::kChanged) suspects_.AddAll();
      has_iteration_changed_ = true;
      if constexpr (kFolds) folding_->num_in_place = 0;
      if (IsPastWorkLimit() && !RaiseWorkLimit()) {
        applicator_.error() =
            applicator_.DescribeUnrest(applicator_.last_root(), work_at_progress_ + work_limit_ / 2,
                                       "the default limit, which --max-rewrites overrides");
        return false;
      }
    }
    return true;
  }

  bool CountFoldInPlace(const Operation* op) {
    if (++folding_->num_in_place <= kMaxFoldsInPlace + claim_->budget.Share(size_)) return true;
    applicator_.error() = Diagnostic::Error(
        op->location(), StrCat("folding does not settle: '", op->name(), "' keeps changing"));
    return false;
  }

  // The IR can be smaller than ever only so often, so each time is progress that restarts the
  // count.
  bool IsPastWorkLimit() {
    if (ops_above_least_ >= 0) return applicator_.work() - work_at_progress_ > work_limit_;
    ops_above_least_ = 0;
    work_at_progress_ = applicator_.work();
    return false;
  }

  [[gnu::cold]] bool RaiseWorkLimit() {
    if (!std::exchange(has_whole_budget_, true)) {
      if (!claim_->budget.AwaitRest(claim_->batch)) return false;
      work_limit_ += claim_->budget.rest();
      if (!IsPastWorkLimit()) return true;
    }
    claim_->budget.Exhaust();
    return false;
  }

  bool EraseDead(Operation* op) {
    if (observation_) [[unlikely]]
      observation_->WillEraseDead(op);
    if (!applicator_.transaction().checker().IsSelfContained(op) || !op->next() ||
        !applicator_.frame().user_index().empty()) {
      applicator_.transaction().Erase(op);
      return applicator_.CommitCleanup();
    }
    PushProducers(op);
    --ops_above_least_;
    Mutate::EraseUnused(op);
    return true;
  }

  const Program& program_;
  Observation* const observation_;
  const bool tries_all_;
  const bool pushes_all_;
  Operation* scope_ = nullptr;
  // If set, an op in the scope that needs no pushing, nor do its ancestors.
  const Operation* queued_outwards_ = nullptr;
  uint64_t size_ = 0;
  uintptr_t ahead_ = 0;
  int64_t bytes_to_fetch_ = 0;
  const BudgetClaim* claim_ = nullptr;
  bool has_whole_budget_ = false;
  uint64_t work_limit_ = 0;
  uint64_t work_at_progress_ = 0;
  int64_t ops_above_least_ = 0;
  bool has_iteration_changed_ = false;
  std::vector<Region*> branching_regions_;
  DeadOpFinder dead_ops_;
  Suspects suspects_;
  // Null unless it folds.
  std::unique_ptr<FoldState> folding_;
};

}  // namespace

std::unique_ptr<ScopeDriver> MakeGreedyDriver(const CompiledState& compiled,
                                              const DriverOptions& options) {
  return std::make_unique<GreedyDriver>(compiled, options);
}

}  // namespace graft::internal
