// Leaves out the patterns that call natives which do not exist.

#ifndef GRAFT_REWRITE_UNLINKED_H_
#define GRAFT_REWRITE_UNLINKED_H_

#include <vector>

#include "interpreter/natives.h"

namespace graft::internal {

// Erases each such `pdl.pattern` from the verified module. Returns a warning for each, which names
// the natives with their signatures.
std::vector<Diagnostic> EraseUnlinked(Operation* module, const Natives& natives);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_UNLINKED_H_
