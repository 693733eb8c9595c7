// Prints graft.pdll, which graft-opt has built in, for editors and readers.

#include "llvm/Support/raw_ostream.h"
#include "pdl/pdll/prelude.h"
#include "rewrite/natives/built_in.h"

int main() {
  llvm::outs() << graft::internal::pdll::WritePrelude(graft::internal::AddBuiltInNatives);
}
