// Empty definitions of the natives that patterns lack, for the user to fill in.

#ifndef GRAFT_REWRITE_STUBS_H_
#define GRAFT_REWRITE_STUBS_H_

#include <vector>

#include "pdl/front_end/environment.h"
#include "rewrite/pattern_set.h"

namespace graft::internal {

// In the order of their names. Each has a signature, and a summary that says who needs it.
std::vector<Native> FindMissing(const Program& program, const Natives& natives,
                                const NativeNotes& notes, const MissingHelpers& helpers);

// A stub that is not filled in is an error: in PDLL when it is read, and otherwise when it is
// called.
void WriteStubs(llvm::ArrayRef<Native> missing, StubLanguage language, llvm::raw_ostream& out);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_STUBS_H_
