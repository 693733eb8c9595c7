// The hook by which a caller watches a driver, and may veto its rewrites.

#ifndef GRAFT_REWRITE_OBSERVER_H_
#define GRAFT_REWRITE_OBSERVER_H_

#include <chrono>
#include <cstdint>
#include <string_view>
#include <utility>

#include "ir/operation.h"
#include "rewrite/pattern_set.h"

namespace graft {

struct Match {
  const PatternSummary& pattern;
  Operation* root;
  // The root, then the other matched ops, each once.
  llvm::ArrayRef<Operation*> ops;
};

// The net effect of one rewrite. An op is in at most one list.
struct Changes {
  llvm::ArrayRef<Operation*> created;
  // These are out of the IR, with all in them, and readable only during the call.
  llvm::ArrayRef<Operation*> erased;
  // Moved, or changed in another way than `replaced` says.
  llvm::ArrayRef<Operation*> modified;
  // Each value that lost all its uses, and the value that took them.
  llvm::ArrayRef<std::pair<Value, Value>> replaced;
};

enum class Verdict : uint8_t {
  kApply,
  // The next best pattern gets its turn. The driver may come back to the op, and then asks again.
  kVeto,
  // The driver succeeds at once, with the IR as it is.
  kStop,
};

// A change that no pattern makes.
enum class CleanUp : uint8_t {
  kFold,
  // A constant moves to the start of its function.
  kHoist,
  // An op gives way to an equal one.
  kMerge,
  // A branch stops passing values that nothing needs.
  kDeadArguments,
  // The conversion driver changes the types in its root, and adds and removes casts.
  kRetype,
};

// Listed in DriverOptions::observers. All calls come on the thread that runs the driver, with the
// IR valid. An observer may read and print the IR, but must not change it. Unless it vetoes or
// stops, the result is exactly that of a run without it.
class RewriteObserver {
 public:
  virtual ~RewriteObserver() = default;

  // A driver is about to rewrite the ops in `root`.
  virtual void OnStart(Operation* /*root*/) {}
  // ApplyStages is about to run the stage of this name.
  virtual void OnStage(std::string_view /*name*/) {}
  // It is the op's turn. Ops that no pattern has for its root may be left out.
  virtual void OnVisit(Operation* /*op*/) {}
  // The best pattern is about to be applied. A C++ pattern matches and rewrites in one step, so it
  // is announced before it is tried, and may still decline. The first observer to answer anything
  // but kApply decides, and those after it are not asked.
  virtual Verdict OnMatch(const Match& /*match*/) { return Verdict::kApply; }
  // The last match has been rewritten, and the result is valid.
  virtual void OnRewrite(const Match& /*match*/, const Changes& /*changes*/) {}
  // The op is about to be cleaned up. A fold that would leave invalid IR is still dropped.
  virtual void OnCleanUp(CleanUp /*kind*/, Operation* /*op*/) {}
  // That has been done. An op that CSE has erased may keep its place until the end.
  virtual void OnCleanedUp(CleanUp /*kind*/, Operation* /*op*/, const Changes& /*changes*/) {}
  // The greedy driver or CSE is about to erase the op, which is trivially dead or unreachable.
  virtual void OnDeadOp(Operation* /*op*/) {}
  // A native that the pattern calls, or the C++ pattern itself, has run for this long.
  virtual void OnNativeCall(const PatternSummary& /*pattern*/, std::chrono::nanoseconds /*time*/) {}
};

}  // namespace graft

#endif  // GRAFT_REWRITE_OBSERVER_H_
