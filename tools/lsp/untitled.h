#ifndef GRAFT_TOOLS_LSP_UNTITLED_H_
#define GRAFT_TOOLS_LSP_UNTITLED_H_

// LLVM's URI type needs a path, which a buffer that was never saved lacks. So such a buffer gets a
// stand-in as a message is read, and its own URI back as one is written.

#include "llvm/Support/JSON.h"

namespace graft::lsp {

llvm::json::Value WithStandIn(llvm::json::Value params);
llvm::json::Value WithoutStandIns(llvm::json::Value message);

// Parameters that name a document.
template <typename Params>
struct Incoming : Params {};

template <typename Params>
bool fromJSON(const llvm::json::Value& value, Incoming<Params>& params,  // NOLINT
              llvm::json::Path path) {
  return fromJSON(WithStandIn(value), static_cast<Params&>(params), path);
}

}  // namespace graft::lsp

#endif  // GRAFT_TOOLS_LSP_UNTITLED_H_
