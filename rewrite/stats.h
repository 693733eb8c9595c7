// How often each pattern is tried and applied.

#ifndef GRAFT_REWRITE_STATS_H_
#define GRAFT_REWRITE_STATS_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "rewrite/observer.h"

namespace graft {

struct PatternStats {
  // Owned by the CompiledPatterns.
  const PatternSummary* pattern = nullptr;
  // How often it was the turn of an op with the name of its root.
  uint64_t attempts = 0;
  uint64_t applications = 0;
  // In the natives that it calls, or in a C++ pattern itself.
  std::chrono::nanoseconds native_time = {};
};

struct CleanUpStats {
  CleanUp kind;
  // The name of the ops.
  std::string_view op;
  uint64_t count = 0;
};

// Adds up over all the runs of `patterns` that it observes.
class StatsCollector final : public RewriteObserver {
 public:
  explicit StatsCollector(CompiledPatterns patterns);

  // In the order of CompiledPatterns::patterns.
  std::vector<PatternStats> stats() const;
  // By kind, and then by name.
  std::vector<CleanUpStats> clean_ups() const;

  void OnVisit(Operation* op) override;
  void OnRewrite(const Match& match, const Changes& changes) override;
  void OnCleanedUp(CleanUp kind, Operation* op, const Changes& changes) override;
  void OnNativeCall(const PatternSummary& pattern, std::chrono::nanoseconds time) override;

 private:
  // Null for a pattern of another set.
  PatternStats* Find(const PatternSummary& pattern);

  CompiledPatterns patterns_;
  std::vector<PatternStats> stats_;
  // By the id of the op's name.
  std::vector<uint64_t> visits_;
  std::map<std::pair<CleanUp, std::string_view>, uint64_t> clean_ups_;
};

}  // namespace graft

#endif  // GRAFT_REWRITE_STATS_H_
