// Finds faults in a rule set as a whole, without any input.

#ifndef GRAFT_REWRITE_CHECK_H_
#define GRAFT_REWRITE_CHECK_H_

#include <cstdint>
#include <vector>

#include "ir/diagnostics.h"
#include "rewrite/pattern_set.h"

namespace graft {

struct CheckFinding {
  enum class Kind : uint8_t {
    // No valid IR meets its conditions.
    kNeverMatches,
    // Wherever the first pattern matches, one of the others does, and wins.
    kShadowed,
    // The first has the benefit of the second, and loses to it at some op.
    kOverlap,
    // On some input they apply in this order, over and over.
    kLoop,
    // No fault: the patterns are `pdl_interp`, C++ or too large, and were left out.
    kNotChecked,
  };

  Kind kind;
  // Owned by the CompiledPatterns.
  std::vector<const PatternSummary*> patterns;
  // A warning, or for kNotChecked a remark.
  Diagnostic diagnostic;
};

struct CheckOptions {
  // Whether the rules are for the greedy driver. Those for the walk driver cannot loop.
  bool greedy = true;
};

// Reports what is certain, so it is silent where the answer depends on what a native does. It calls
// the constraints whose arguments are all constants. Findings are by kind, then by first pattern.
std::vector<CheckFinding> CheckPatterns(const CompiledPatterns& patterns,
                                        const CheckOptions& options = {});

}  // namespace graft

#endif  // GRAFT_REWRITE_CHECK_H_
