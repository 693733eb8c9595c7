// Looks for values that make a term true: among likely ones first, and then with the solver.

#ifndef GRAFT_REWRITE_PROVE_SEARCH_H_
#define GRAFT_REWRITE_PROVE_SEARCH_H_

#include "rewrite/prove/solver.h"

namespace graft::internal::prove {

struct Choices {
  // The term must be true for all values of these.
  std::vector<Term> for_all;
  // Terms without them that are worth trying in their places.
  std::vector<Term> guesses;
};

// A model that is found has as many plain values, such as 0 and 1, as a greedy search can put in
// it.
Answer Search(Term term, const Choices& choices, Solver& solver);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_SEARCH_H_
