#ifndef GRAFT_TOOLS_LSP_SERVER_H_
#define GRAFT_TOOLS_LSP_SERVER_H_

// Speaks the Language Server Protocol. docs/editors.md says what it offers.

#include <cstdio>

#include "llvm/Support/raw_ostream.h"
#include "tools/lsp/workspace.h"

namespace graft::lsp {

// Until the client says `exit`, or the input ends. Gives the exit code that the protocol asks for.
int Serve(Workspace workspace, std::FILE* in, llvm::raw_ostream& out);

}  // namespace graft::lsp

#endif  // GRAFT_TOOLS_LSP_SERVER_H_
