#include "rewrite/driver/applicator.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/ScopeExit.h"
#include "rewrite/driver/observation.h"

namespace graft::internal {
namespace {

constexpr size_t kMaxPatternsNamed = 16;

std::shared_ptr<ApplicatorMemory> MemoryFor(const CompiledState& compiled) {
  std::shared_ptr<ApplicatorMemory> memory = compiled.spare_memory.Take();
  if (!memory) memory = std::make_shared<ApplicatorMemory>();
  memory->last_applied.resize(compiled.patterns().size());
  return memory;
}

}  // namespace

Applicator::Applicator(const CompiledState& compiled, const DriverOptions& options,
                       RewriteListener& listener, Worklist& worklist, bool revisits)
    : compiled_(compiled),
      options_(options),
      worklist_(worklist),
      revisits_(revisits),
      has_native_patterns_(!compiled.native_patterns.empty()),
      visits_all_(has_native_patterns_ || compiled.observation),
      memory_(MemoryFor(compiled)),
      rewriter_(*compiled.linked.program.context, &listener),
      transaction_(rewriter_.transaction()),
      frame_(compiled.linked, rewriter_, std::move(memory_->registers)) {}

Applicator::~Applicator() {
  memory_->registers = std::move(frame_).TakeRegisters();
  compiled_.spare_memory.Put(std::move(memory_));
}

Applicator::Outcome Applicator::Apply(Operation* root, const PatternInfo* match) {
  if (frame_.match_error()) {
    error_ = std::exchange(frame_.match_error(), std::nullopt);
    return Outcome::kFailed;
  }
  root_name_ = root->name();
  root_location_ = root->location();
  if (compiled_.observation) [[unlikely]]
    return ApplyObserved(root, match);
  for (const CompiledState::NativeEntry* entry :
       has_native_patterns_ ? compiled_.NativePatternsFor(root->name())
                            : llvm::ArrayRef<const CompiledState::NativeEntry*>()) {
    if (match && compiled_.patterns()[entry->index].benefit <= match->benefit) break;
    if (TryNative(root, *entry)) return Conclude<false>(root, entry->index);
  }
  if (!match) return Outcome::kUnchanged;
  transaction_.Begin(root);
  frame_.Apply();
  return Conclude<false>(root, match - compiled_.patterns().data());
}

Applicator::Outcome Applicator::ApplyObserved(Operation* root, const PatternInfo* match) {
  Observation& observation = *compiled_.observation;
  const llvm::scope_exit lift_vetoes([&] { observation.LiftVetoes(); });
  observation.Visit(root);
  llvm::ArrayRef<const CompiledState::NativeEntry*> natives =
      compiled_.NativePatternsFor(root->name());
  while (match || !natives.empty()) {
    if (!natives.empty() &&
        (!match || compiled_.patterns()[natives.front()->index].benefit > match->benefit)) {
      const CompiledState::NativeEntry& entry = *natives.consume_front();
      const Verdict verdict = observation.Ask(entry.index, root, {});
      if (verdict == Verdict::kStop) return Outcome::kFailed;
      if (verdict == Verdict::kVeto) continue;
      const auto start = std::chrono::steady_clock::now();
      const bool has_applied = TryNative(root, entry);
      observation.CountNativeTime(start);
      if (has_applied) return Conclude<true>(root, entry.index);
      continue;
    }
    const uint32_t pattern = match - compiled_.patterns().data();
    const Verdict verdict = observation.Ask(pattern, root, frame_.MatchedOps());
    if (verdict == Verdict::kStop) return Outcome::kFailed;
    if (verdict == Verdict::kApply) {
      transaction_.Begin(root);
      frame_.Apply();
      return Conclude<true>(root, pattern);
    }
    match = frame_.Match(root);
    error_ = std::exchange(frame_.match_error(), std::nullopt);
    if (error_) return Outcome::kFailed;
  }
  return Outcome::kUnchanged;
}

bool Applicator::TryNative(Operation* root, const CompiledState::NativeEntry& entry) {
  transaction_.Begin(root);
  rewriter_.set_location(root->location());
  worklist_.Save();
  const absl::StatusOr<bool> applies = entry.rewrite(rewriter_, root);
  if (!applies.ok()) transaction_.Fail(root, std::string(applies.status().message()));
  if (transaction_.failed() || *applies) {
    worklist_.Keep();
    return true;
  }
  transaction_.Rollback();
  worklist_.Restore();
  return false;
}

template <bool kIsObserved>
Applicator::Outcome Applicator::Conclude(Operation* root, uint32_t pattern) {
  if (!transaction_.failed()) {
    if (transaction_.journal().empty()) {
      Warn(pattern, "the rewrite changes nothing");
      return Outcome::kUnchanged;
    }
    if (num_rewrites_ == options_.max_rewrites) {
      transaction_.Rollback();
      last_applied_[pattern] = work();
      error_ = DescribeUnrest(
          root_location_, (work_at_start_ + work()) / 2,
          StrCat("the limit of ", Count(num_rewrites_, "rewrite"), " (--max-rewrites)"));
      return Outcome::kFailed;
    }
  }
  const bool is_replaced = IsErased(root) && !has_native_patterns_ && !frame_.native_changed_ir();
  const bool leaves_root =
      revisits_ && !IsErased(root) && (compiled_.patterns()[pattern].leaves_root || !Touches(root));
  if (!frame_.user_index().empty()) UpdateUserIndex();
  if (std::optional<Finding> fault = transaction_.Check()) {
    error_ = Blame(pattern, *std::move(fault));
    return Outcome::kFailed;
  }
  if constexpr (kIsObserved) compiled_.observation->Rewrote(transaction_.journal());
  transaction_.Keep();
  if (!transaction_.warnings().empty()) {
    if (!HasWarned(pattern)) Warn(pattern, std::move(transaction_.warnings().front()));
    transaction_.warnings().clear();
  }
  if (leaves_root)
    Warn(pattern, "the rewrite leaves its root in place, so the pattern may match there again");
  ++num_rewrites_;
  last_root_ = root_location_;
  last_applied_[pattern] = work();
  return is_replaced ? Outcome::kReplaced : Outcome::kChanged;
}

Applicator::Outcome Applicator::ConcludeInJournal(Operation* root, uint32_t pattern,
                                                  PlainRewrite& plain) {
  if (plain.is_open()) plain.HandOver();
  return Conclude<false>(root, pattern);
}

// Only a rewrite that merely adds and removes other ops is sure to have left the root alone.
bool Applicator::Touches(Operation* root) const {
  return llvm::any_of(transaction_.journal(), [&](const JournalEntry& entry) {
    if (const auto* erased = std::get_if<change::ErasedOp>(&entry.change)) {
      return root->Contains(erased->block ? erased->block->parent_op() : nullptr);
    }
    const auto* created = std::get_if<change::CreatedOp>(&entry.change);
    return !created || root->Contains(created->op);
  });
}

void Applicator::UpdateUserIndex() {
  UserIndex& index = frame_.user_index();
  for (const JournalEntry& entry : transaction_.journal()) {
    if (const auto* set = std::get_if<change::SetUse>(&entry.change)) index.Forget(set->use);
    if (const auto* erased = std::get_if<change::ErasedOp>(&entry.change)) {
      for (const Use& use : erased->op->operand_uses()) index.Forget(&use);
    }
  }
}

bool Applicator::CommitCleanup() {
  if (!frame_.user_index().empty()) UpdateUserIndex();
  if (std::optional<Finding> fault = transaction_.Commit()) error_ = std::move(fault->diagnostic);
  transaction_.warnings().clear();
  return !error_;
}

Fault Applicator::Conclude(CleanUp kind, Operation* op) {
  if (!frame_.user_index().empty()) UpdateUserIndex();
  if (std::optional<Finding> fault = transaction_.Check()) {
    frame_.user_index().Clear();
    return std::move(fault->diagnostic);
  }
  if (compiled_.observation) compiled_.observation->CleanedUp(kind, op, transaction_.journal());
  transaction_.Keep();
  transaction_.warnings().clear();
  return std::nullopt;
}

Diagnostic Applicator::Blame(uint32_t pattern, Finding finding) const {
  const PatternInfo& info = compiled_.patterns()[pattern];
  Diagnostic& cause = finding.diagnostic;
  Diagnostic blamed = {
      cause.severity,
      finding.step ? compiled_.linked.program.LocationOf(finding.step) : info.location,
      StrCat(Describe(info.name), ": ", cause.message)};
  blamed.AddNote(root_location_, StrCat("while rewriting this '", root_name_, "'"));
  if (cause.location.SourceOffset() != root_location_.SourceOffset()) {
    blamed.AddNote(cause.location, "the op in question");
  }
  llvm::append_range(blamed.notes, cause.notes);
  return blamed;
}

void Applicator::Warn(uint32_t pattern, Finding finding) {
  warned_.insert(pattern);
  warnings_.push_back({pattern, Blame(pattern, std::move(finding))});
}

void Applicator::Warn(uint32_t pattern, const char* problem) {
  if (HasWarned(pattern)) return;
  Warn(pattern,
       {compiled_.patterns()[pattern].rewrite, Diagnostic::Warning(root_location_, problem)});
}

Diagnostic Applicator::DescribeUnrest(Location where, uint64_t since,
                                      const std::string& limit) const {
  std::vector<const PatternInfo*> active;
  for (size_t i = 0; i < last_applied_.size(); ++i) {
    if (last_applied_[i] > since) active.push_back(&compiled_.patterns()[i]);
  }
  std::string message = StrCat("rewriting does not settle within ", limit);
  if (active.empty()) return Diagnostic::Error(where, message);

  const size_t num_named = std::min(active.size(), kMaxPatternsNamed);
  Diagnostic error = Diagnostic::Error(active[0]->location, "");
  for (size_t i = 0; i < num_named; ++i) {
    message += StrCat(i == 0                   ? ": "
                      : i + 1 == active.size() ? " and "
                                               : ", ",
                      Describe(active[i]->name));
    if (i > 0) error.AddNote(active[i]->location, StrCat(Describe(active[i]->name), " is here"));
  }
  if (num_named < active.size()) message += StrCat(" and ", active.size() - num_named, " more");
  error.message = message + (active.size() == 1 ? " keeps applying" : " keep applying");
  error.AddNote(where, "the last rewrite was here");
  return error;
}

}  // namespace graft::internal
