// Whether two ops compute the same from the same values, wherever they are and whatever memory
// holds.

#ifndef GRAFT_IR_ANALYSIS_EQUIVALENCE_H_
#define GRAFT_IR_ANALYSIS_EQUIVALENCE_H_

#include <cstdint>

#include "ir/operation.h"

namespace graft::internal {

// Locations do not count, nor does the order of commutative operands. Regions must have equal ops.
bool AreEquivalent(const Operation& a, const Operation& b);

// Equal for equivalent ops.
uint64_t EquivalenceHash(const Operation& op);

}  // namespace graft::internal

#endif  // GRAFT_IR_ANALYSIS_EQUIVALENCE_H_
