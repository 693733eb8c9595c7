#include "rewrite/driver/observation.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "rewrite/catalog.h"

namespace graft::internal {
namespace {

// Sums up a journal.
class NetChanges {
 public:
  explicit NetChanges(const Journal& journal) {
    for (const JournalEntry& entry : journal) std::visit(*this, entry.change);
  }

  Changes view() const { return {created_, erased_, modified_.getArrayRef(), replaced_}; }

  void operator()(const change::CreatedOp& change) {
    if (!IsErased(change.op)) created_.push_back(change.op);
  }
  void operator()(const change::ErasedOp& change) {
    if (!IsCreated(change.op) && !change.op->parent_op()) erased_.push_back(change.op);
  }
  void operator()(const change::SetUse& change) {
    Operation* user = change.use->owner();
    if (IsCreated(user) || IsErased(user) || !uses_seen_.insert(change.use).second) return;
    if (change.value.has_uses()) return Modify(user);
    if (values_seen_.insert(change.value.storage()).second) {
      replaced_.emplace_back(change.value, change.use->value());
    }
  }
  void operator()(const change::SetType& change) {
    const Value value = change.value;
    if (!value.is_block_argument()) return Modify(value.defining_op());
    if (value.block()) Modify(value.block()->parent_op());
  }
  void operator()(const change::CreatedBlock& change) { Modify(change.block->parent_op()); }
  void operator()(const change::AddedArgument& change) { Modify(change.block->parent_op()); }
  void operator()(const change::ErasedBlock& change) { Modify(change.region->parent_op()); }
  void operator()(const change::ErasedArgument& change) { Modify(change.block->parent_op()); }
  void operator()(const change::MovedBlock& change) {
    Modify(change.region->parent_op());
    Modify(change.block->parent_op());
  }
  void operator()(const change::MovedRegion& change) {
    Modify(change.from->parent_op());
    Modify(change.first->parent_op());
  }
  void operator()(const auto& change) { Modify(change.op); }

 private:
  void Modify(Operation* op) {
    if (op && !IsCreated(op) && !IsErased(op)) modified_.insert(op);
  }

  llvm::SmallVector<Operation*, 8> created_;
  llvm::SmallVector<Operation*, 8> erased_;
  llvm::SmallSetVector<Operation*, 4> modified_;
  llvm::SmallVector<std::pair<Value, Value>, 4> replaced_;
  llvm::SmallPtrSet<const Use*, 8> uses_seen_;
  llvm::SmallPtrSet<const ValueStorage*, 4> values_seen_;
};

}  // namespace

Observation::Observation(const CompiledState& compiled)
    : catalog_(compiled.catalog()), state_(compiled) {
  state_.linked = catalog_.linked;
  // Without it the greedy driver ends by visiting every op, where observers see it.
  state_.linked.program.reach.reset();
  state_.observation = this;
  TimeNatives();
}

void Observation::TimeNatives() {
  const auto& constraints = catalog_.separate.vocabulary.calls;
  for (uint32_t i = 0; i < state_.linked.natives.size(); ++i) {
    const bool has_owner =
        i < constraints.size() && constraints[i].owner < catalog_.separate.rules.size();
    const PatternSummary* owner = has_owner ? &catalog_.PatternOf(constraints[i].owner) : nullptr;
    // The constraints of a `pdl_interp` matcher belong to no one pattern, and the time of a call in
    // a function is part of that function's.
    const NativeCallSite& site = state_.linked.program.calls[i];
    const bool is_in_function =
        site.pattern_name && state_.linked.program.FindFunction(site.pattern_name.value());
    if (!owner && (site.is_constraint || is_in_function)) continue;
    const Native* native = state_.linked.natives[i].get();
    auto timed = std::make_shared<Native>(*native);
    timed->bound = {native->bound.signature, [this, native, owner](NativeCall& call) {
                      const auto start = std::chrono::steady_clock::now();
                      const NativeOutcome outcome = native->bound.invoke(call);
                      CountNativeTime(owner ? *owner : *pattern_, start);
                      return outcome;
                    }};
    state_.linked.natives[i] = std::move(timed);
  }
}

void Observation::Start(Operation* root, const DriverOptions& options) {
  observers_ = options.observers;
  has_stopped_ = has_changed_ = false;
  if (options.has_started) return;
  for (RewriteObserver* observer : observers_) observer->OnStart(root);
}

void Observation::Visit(Operation* op) const {
  for (RewriteObserver* observer : observers_) observer->OnVisit(op);
}

Verdict Observation::Ask(uint32_t variant, Operation* root, llvm::ArrayRef<Operation*> others) {
  pattern_ = &catalog_.PatternOf(variant);
  ops_ = {root};
  llvm::SmallPtrSet<Operation*, 16> seen = {root};
  for (Operation* op : others) {
    if (op && seen.insert(op).second) ops_.push_back(op);
  }
  Verdict verdict = Verdict::kApply;
  for (RewriteObserver* observer : observers_) {
    if (verdict == Verdict::kApply) verdict = observer->OnMatch({*pattern_, root, ops_});
  }
  has_stopped_ = verdict == Verdict::kStop;
  if (verdict != Verdict::kVeto) return verdict;
  for (const uint32_t hidden : catalog_.variants[pattern_->index]) {
    state_.linked.program.patterns[hidden].rank = UINT32_MAX;
    vetoed_.push_back(hidden);
  }
  return verdict;
}

void Observation::LiftVetoes() {
  for (const uint32_t variant : vetoed_) {
    state_.linked.program.patterns[variant].rank = catalog_.linked.program.patterns[variant].rank;
  }
  vetoed_.clear();
}

void Observation::CountNativeTime(std::chrono::steady_clock::time_point since) const {
  CountNativeTime(*pattern_, since);
}

void Observation::CountNativeTime(const PatternSummary& pattern,
                                  std::chrono::steady_clock::time_point since) const {
  const auto time = std::chrono::steady_clock::now() - since;
  for (RewriteObserver* observer : observers_) observer->OnNativeCall(pattern, time);
}

void Observation::Rewrote(const Journal& journal) {
  has_changed_ = true;
  const NetChanges changes(journal);
  for (RewriteObserver* observer : observers_) {
    observer->OnRewrite({*pattern_, ops_.front(), ops_}, changes.view());
  }
}

void Observation::WillCleanUp(CleanUp kind, Operation* op) const {
  for (RewriteObserver* observer : observers_) observer->OnCleanUp(kind, op);
}

void Observation::CleanedUp(CleanUp kind, Operation* op, const Changes& changes) {
  has_changed_ = true;
  for (RewriteObserver* observer : observers_) observer->OnCleanedUp(kind, op, changes);
}

void Observation::CleanedUp(CleanUp kind, Operation* op, const Journal& journal) {
  CleanedUp(kind, op, NetChanges(journal).view());
}

void Observation::WillEraseDead(Operation* op) {
  has_changed_ = true;
  for (RewriteObserver* observer : observers_) observer->OnDeadOp(op);
}

}  // namespace graft::internal
