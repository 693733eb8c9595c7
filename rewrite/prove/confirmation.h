// Makes a counterexample of a model, and checks it with the real rule.

#ifndef GRAFT_REWRITE_PROVE_CONFIRMATION_H_
#define GRAFT_REWRITE_PROVE_CONFIRMATION_H_

#include "absl/status/statusor.h"
#include "rewrite/prove.h"
#include "rewrite/prove/instance.h"
#include "rewrite/prove/solver.h"

namespace graft::internal::prove {

// One variant of a pattern.
struct Subject {
  const Rule& rule;
  // The `pdl.pattern` that it was read from.
  const Operation& pattern;
  const LinkedProgram& linked;
};

// Puts the instance's ops in a function, applies the rule to that, and evaluates both versions. The
// message of an error says why that shows no fault.
absl::StatusOr<Counterexample> Confirm(const Subject& subject, Instance& instance,
                                       const Model& model, const Execution::Options& options,
                                       Solver& solver);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_CONFIRMATION_H_
