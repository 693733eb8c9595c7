// Decides one variant of a pattern, for one choice of types.

#ifndef GRAFT_REWRITE_PROVE_TRIAL_H_
#define GRAFT_REWRITE_PROVE_TRIAL_H_

#include "rewrite/prove/confirmation.h"

namespace graft::internal::prove {

struct Trial {
  enum class Result : uint8_t {
    kHolds,
    kBreaks,
    kUnknown,
    kNeverMatches,
    // The driver would undo the rewrite, and report it.
    kInvalidRewrite,
  };

  Result result;
  // For kUnknown and kInvalidRewrite.
  std::string reason;
  std::optional<Counterexample> counterexample;
};

Trial Try(Context& context, const Subject& subject, const Sketch& sketch, const Typing& typing,
          const Execution::Options& options, Solver& solver);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_TRIAL_H_
