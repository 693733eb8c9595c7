// A run of a driver that has observers.

#ifndef GRAFT_REWRITE_DRIVER_OBSERVATION_H_
#define GRAFT_REWRITE_DRIVER_OBSERVATION_H_

#include <chrono>
#include <cstdint>
#include <vector>

#include "ir/edit/journal.h"
#include "rewrite/compiled_state.h"
#include "rewrite/driver.h"
#include "rewrite/observer.h"

namespace graft::internal {

// The driver runs on a private copy of the patterns. In it none is dropped for being shadowed, a
// vetoed one is hidden by its rank, and natives are timed, so the VM needs no hook of its own.
class Observation {
 public:
  explicit Observation(const CompiledState& compiled);
  Observation(const Observation&) = delete;
  Observation& operator=(const Observation&) = delete;

  const CompiledState& state() const { return state_; }
  bool has_stopped() const { return has_stopped_; }
  bool has_changed() const { return has_changed_; }

  // It can serve one run after another.
  void Start(Operation* root, const DriverOptions& options);
  void Visit(Operation* op) const;
  // `variant` indexes the program's patterns. After a veto, it matches nowhere until LiftVetoes.
  Verdict Ask(uint32_t variant, Operation* root, llvm::ArrayRef<Operation*> others);
  void LiftVetoes();
  // These two are about the match that was last asked about.
  void CountNativeTime(std::chrono::steady_clock::time_point since) const;
  void Rewrote(const Journal& journal);
  void WillEraseDead(Operation* op);
  void WillCleanUp(CleanUp kind, Operation* op) const;
  void CleanedUp(CleanUp kind, Operation* op, const Changes& changes);
  void CleanedUp(CleanUp kind, Operation* op, const Journal& journal);

 private:
  void TimeNatives();
  void CountNativeTime(const PatternSummary& pattern,
                       std::chrono::steady_clock::time_point since) const;

  const Catalog& catalog_;
  llvm::ArrayRef<RewriteObserver*> observers_;
  CompiledState state_;
  const PatternSummary* pattern_ = nullptr;
  std::vector<Operation*> ops_;
  std::vector<uint32_t> vetoed_;
  bool has_stopped_ = false;
  bool has_changed_ = false;
};

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_DRIVER_OBSERVATION_H_
