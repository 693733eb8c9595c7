// Each rewrite as text that outlives the IR.

#ifndef GRAFT_REWRITE_TRACE_H_
#define GRAFT_REWRITE_TRACE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ir/place.h"
#include "rewrite/observer.h"

namespace graft {

namespace internal {
class OpText;
}  // namespace internal

// A value has the name that it has in the input. A new one has that of the value that it replaces,
// or else one like `%new.1`.
struct TracedOp {
  std::string name;
  // One line. Regions and very large attributes are left out.
  std::string text;
  Place place;
  std::vector<std::string> results;
  std::vector<std::string> operands;
};

struct TraceStep {
  // Counts rewrites from 1. It is 0, and `pattern` is null, for a dead op and a clean-up.
  uint64_t number = 0;
  // Owned by the CompiledPatterns.
  const PatternSummary* pattern = nullptr;
  // As they were before, the root first. For a dead op, that op.
  std::vector<TracedOp> matched;
  // A matched op that was changed in place is in both of these.
  std::vector<TracedOp> removed;
  std::vector<TracedOp> added;
  // Other ops that were changed in place, as they are now.
  std::vector<TracedOp> modified;
  // Values whose uses went to a value of another name.
  std::vector<std::pair<std::string, std::string>> replaced;
  std::optional<CleanUp> clean_up;
  // Empty outside a stage that has a name.
  std::string stage;
};

// Hands each step to a callback, at a cost in proportion to the step. It may observe several runs,
// and counts from 1 in each.
class Tracer final : public RewriteObserver {
 public:
  explicit Tracer(std::function<void(const TraceStep&)> on_step);
  ~Tracer() override;

  void OnStart(Operation* root) override;
  Verdict OnMatch(const Match& match) override;
  void OnRewrite(const Match& match, const Changes& changes) override;
  void OnDeadOp(Operation* op) override;
  void OnStage(std::string_view name) override { stage_ = name; }
  void OnCleanUp(CleanUp kind, Operation* op) override;
  void OnCleanedUp(CleanUp kind, Operation* op, const Changes& changes) override;

 private:
  TracedOp Trace(const Operation* op);
  void Finish(TraceStep step, llvm::ArrayRef<Operation*> matched, const Changes& changes);

  std::function<void(const TraceStep&)> on_step_;
  std::unique_ptr<internal::OpText> text_;
  uint64_t num_rewrites_ = 0;
  std::vector<TracedOp> matched_;
  std::string stage_;
};

}  // namespace graft

#endif  // GRAFT_REWRITE_TRACE_H_
