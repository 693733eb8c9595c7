#include "rewrite/stats.h"

#include <numeric>

namespace graft {

StatsCollector::StatsCollector(CompiledPatterns patterns) : patterns_(std::move(patterns)) {
  for (const PatternSummary& pattern : patterns_.patterns()) stats_.push_back({&pattern});
}

std::vector<PatternStats> StatsCollector::stats() const {
  const uint64_t all_visits = std::reduce(visits_.begin(), visits_.end());
  std::vector<PatternStats> all = stats_;
  for (PatternStats& entry : all) {
    if (entry.pattern->root.empty()) {
      entry.attempts = all_visits;
      continue;
    }
    const uint32_t id = OperationName::Get(patterns_.context(), entry.pattern->root).id();
    entry.attempts = id < visits_.size() ? visits_[id] : 0;
  }
  return all;
}

std::vector<CleanUpStats> StatsCollector::clean_ups() const {
  std::vector<CleanUpStats> all;
  all.reserve(clean_ups_.size());
  for (const auto& [key, count] : clean_ups_) all.push_back({key.first, key.second, count});
  return all;
}

void StatsCollector::OnCleanedUp(CleanUp kind, Operation* op, const Changes& /*changes*/) {
  ++clean_ups_[{kind, op->name().str()}];
}

PatternStats* StatsCollector::Find(const PatternSummary& pattern) {
  const bool is_known = pattern.index < stats_.size() && stats_[pattern.index].pattern == &pattern;
  return is_known ? &stats_[pattern.index] : nullptr;
}

void StatsCollector::OnVisit(Operation* op) {
  const uint32_t id = op->name().id();
  if (id >= visits_.size()) visits_.resize(id + 1);
  ++visits_[id];
}

void StatsCollector::OnRewrite(const Match& match, const Changes& /*changes*/) {
  if (PatternStats* entry = Find(match.pattern)) ++entry->applications;
}

void StatsCollector::OnNativeCall(const PatternSummary& pattern, std::chrono::nanoseconds time) {
  if (PatternStats* entry = Find(pattern)) entry->native_time += time;
}

}  // namespace graft
