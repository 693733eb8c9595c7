// Laws of arithmetic that a solver, which works bit by bit, takes minutes to find at 32 bits.

#ifndef GRAFT_REWRITE_PROVE_IDENTITIES_H_
#define GRAFT_REWRITE_PROVE_IDENTITIES_H_

#include "rewrite/prove/formula.h"

namespace graft::internal::prove {

// A term that is equal to `term` for all values of its variables, and easier to decide.
Term ApplyIdentities(Term term);

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_IDENTITIES_H_
