#include "rewrite/check/whole_set.h"

#include "ir/context.h"
#include "llvm/ADT/DenseSet.h"

namespace graft::internal {

std::vector<Diagnostic> CheckWholeSet(PatternSet& patterns, const CheckOptions& options) {
  patterns.StandInForUnlinked();
  std::vector<Diagnostic> all;
  const absl::StatusOr<CompiledPatterns> compiled = [&] {
    const ScopedDiagnosticHandler collector(patterns.context(), [&](const Diagnostic& diagnostic) {
      all.push_back(diagnostic);
      return true;
    });
    return patterns.Compile();
  }();
  if (!compiled.ok()) return all;
  std::vector<CheckFinding> findings = CheckPatterns(*compiled, options);
  // The compiler sees some of the same faults.
  llvm::DenseSet<uint64_t> refuted;
  for (const CheckFinding& finding : findings) {
    if (finding.kind != CheckFinding::Kind::kNeverMatches) continue;
    refuted.insert(finding.diagnostic.location.SourceOffset());
  }
  std::erase_if(
      all, [&](const Diagnostic& each) { return refuted.contains(each.location.SourceOffset()); });
  for (CheckFinding& finding : findings) all.push_back(std::move(finding.diagnostic));
  return all;
}

}  // namespace graft::internal
