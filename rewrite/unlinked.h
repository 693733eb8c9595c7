// What can be done with patterns that call natives which do not exist.

#ifndef GRAFT_REWRITE_UNLINKED_H_
#define GRAFT_REWRITE_UNLINKED_H_

#include <vector>

#include "interpreter/natives.h"
#include "pdl/rule/functions.h"

namespace graft::internal {

// Erases each such `pdl.pattern` from the verified module. Returns a warning for each, which names
// the natives with their signatures.
std::vector<Diagnostic> EraseUnlinked(Operation* module, const Functions& functions,
                                      const Natives& natives);

// Registers a native that always fails for each name that is neither a constraint nor a rewrite.
// Returns a remark for each.
std::vector<Diagnostic> AddStandIns(Operation* module, const Functions& functions,
                                    Natives& natives);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_UNLINKED_H_
