// When one outcome may take the place of another.

#ifndef GRAFT_REWRITE_PROVE_REFINEMENT_H_
#define GRAFT_REWRITE_PROVE_REFINEMENT_H_

#include <vector>

#include "rewrite/prove/execution.h"
#include "rewrite/prove/search.h"

namespace graft::internal::prove {

struct Outcome {
  void AddResults(const Execution& execution, ValueRange values);
  std::vector<Term> terms() const;

  Effects effects;
  std::vector<Element> results;
  std::vector<Type> types;
};

// Both outcomes have the same types.
struct Refinement {
  Refinement(const Outcome& before, const Outcome& after);

  // The original is defined, and the replacement is not, or gives another result.
  Term is_broken;
  // The replacement takes a liberty that the original does not, and that the terms do not model.
  Term overreaches;
  // The terms model all that both may do.
  Term is_certain;
};

// The original may choose as suits the replacement, but for the choices that `seen` depend on.
Choices ChoicesOf(const Outcome& before, const Outcome& after, std::vector<Term> seen = {});

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_REFINEMENT_H_
