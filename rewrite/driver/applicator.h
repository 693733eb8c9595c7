// Applies the best pattern to one op, and says in the pattern's terms what goes wrong.

#ifndef GRAFT_REWRITE_DRIVER_APPLICATOR_H_
#define GRAFT_REWRITE_DRIVER_APPLICATOR_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "interpreter/frame.h"
#include "ir/edit/transaction.h"
#include "ir/support/effort.h"
#include "llvm/ADT/DenseSet.h"
#include "rewrite/compiled_state.h"
#include "rewrite/driver.h"
#include "rewrite/driver/worklist.h"

namespace graft::internal {

struct PatternWarning {
  uint32_t pattern;
  Diagnostic diagnostic;
};

// What an applicator needs for each pattern and constant. It is handed on as it is.
struct ApplicatorMemory {
  std::vector<Register> registers;
  // For each pattern, work() after it was last applied.
  std::vector<uint64_t> last_applied;
  // None of those is higher. The next applicator counts on from here.
  uint64_t work = 0;
};

// One per thread.
class Applicator {
 public:
  enum class Outcome : uint8_t {
    kUnchanged,
    // The root is gone, and nothing was done but by the instructions create, replace and erase.
    kReplaced,
    kChanged,
    // With an error, or with none if an observer has stopped the run.
    kFailed,
  };

  // `listener` keeps `worklist` up to date. If `revisits`, a rewrite that leaves its root is
  // suspect.
  Applicator(const CompiledState& compiled, const DriverOptions& options, RewriteListener& listener,
             Worklist& worklist, bool revisits);
  ~Applicator();

  [[gnu::always_inline]] Outcome TryPatterns(Operation* op) {
    const PatternInfo* match = frame_.Match(op);
    if (!match && !visits_all_ && !frame_.match_error()) return Outcome::kUnchanged;
    return Apply(op, match);
  }

  // The same, and quicker for a plain rewrite. `listener` is the one given to the constructor.
  template <typename Listener>
  [[gnu::always_inline]] Outcome TryPatterns(Operation* op, Listener& listener) {
    if (visits_all_) return TryPatterns(op);
    const PatternInfo* match = frame_.Match(op);
    if (!match) return frame_.match_error() ? Apply(op, match) : Outcome::kUnchanged;
    if (!frame_.user_index().empty() || num_rewrites_ == options_.max_rewrites)
      return Apply(op, match);
    root_name_ = op->name();
    root_location_ = op->location();
    const uint32_t pattern = match - compiled_.patterns().data();
    PlainRewrite& plain = frame_.ApplyPlainly();
    if (!plain.is_open() || !plain.IsSound()) return ConcludeInJournal(op, pattern, plain);
    plain.Commit(listener);
    ++num_rewrites_;
    last_root_ = root_location_;
    last_applied_[pattern] = work();
    return Outcome::kReplaced;
  }

  // Commits changes that the driver made itself.
  bool CommitCleanup();
  // The same for a clean-up of `op`, which observers hear of. If it is invalid, it is undone.
  Fault Conclude(CleanUp kind, Operation* op);
  // An error for rules that pass a limit at `where`, which names those applied since `work`.
  Diagnostic DescribeUnrest(Location where, uint64_t since, const std::string& limit) const;

  Rewriter& rewriter() { return rewriter_; }
  Transaction& transaction() { return transaction_; }
  Frame& frame() { return frame_; }
  // A measure of time that only rises, in changes to ops and operands. Ask on its own thread.
  uint64_t work() const {
    return work_offset_ + transaction_.work() + EffortSpent() / kEffortPerChange;
  }
  // Call it on that thread too, whenever it may have done its last work.
  void Pause() { memory_->work = work(); }
  uint64_t num_rewrites() const { return num_rewrites_; }
  Location last_root() const { return last_root_; }
  // Set after kFailed.
  Fault& error() { return error_; }
  // The first of each pattern.
  std::vector<PatternWarning>& warnings() { return warnings_; }

 private:
  Outcome Apply(Operation* root, const PatternInfo* match);
  [[gnu::cold]] Outcome ApplyObserved(Operation* root, const PatternInfo* match);
  // Whether the C++ pattern has applied or failed. If neither, what it did is undone.
  bool TryNative(Operation* root, const CompiledState::NativeEntry& entry);
  template <bool kIsObserved>
  Outcome Conclude(Operation* root, uint32_t pattern);
  Outcome ConcludeInJournal(Operation* root, uint32_t pattern, PlainRewrite& plain);
  bool Touches(Operation* root) const;
  void UpdateUserIndex();
  bool HasWarned(uint32_t pattern) const {
    return compiled_.patterns()[pattern].has_warned || warned_.contains(pattern);
  }
  [[gnu::cold]] Diagnostic Blame(uint32_t pattern, Finding finding) const;
  [[gnu::cold]] void Warn(uint32_t pattern, Finding finding);
  [[gnu::cold]] void Warn(uint32_t pattern, const char* problem);

  const CompiledState& compiled_;
  const DriverOptions& options_;
  Worklist& worklist_;
  const bool revisits_;
  const bool has_native_patterns_;
  // Whether there is work to do at an op where the program finds no match.
  const bool visits_all_;
  std::shared_ptr<ApplicatorMemory> memory_;
  Rewriter rewriter_;
  Transaction& transaction_;
  Frame frame_;

  // Of the op that was matched last, which may be gone.
  OperationName root_name_;
  Location root_location_;
  // Of the op that was rewritten last.
  Location last_root_;

  const uint64_t work_at_start_ = memory_->work;
  const uint64_t work_offset_ = work_at_start_ - EffortSpent() / kEffortPerChange;
  uint64_t num_rewrites_ = 0;
  const llvm::MutableArrayRef<uint64_t> last_applied_ = memory_->last_applied;
  llvm::DenseSet<uint32_t> warned_;
  std::vector<PatternWarning> warnings_;
  Fault error_;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_APPLICATOR_H_
