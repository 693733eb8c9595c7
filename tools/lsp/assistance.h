#ifndef GRAFT_TOOLS_LSP_ASSISTANCE_H_
#define GRAFT_TOOLS_LSP_ASSISTANCE_H_

// Hover, signature help and completion.

#include <optional>

#include "tools/lsp/analysis.h"

namespace graft::lsp {

std::optional<protocol::Hover> Describe(Analysis& analysis, const Occurrence& name);

// For the innermost call or op whose parentheses hold `place`.
protocol::SignatureHelp FindSignature(Analysis& analysis, const char* place);

protocol::CompletionList Complete(const Workspace& workspace, const Document& document,
                                  protocol::Position position);

}  // namespace graft::lsp

#endif  // GRAFT_TOOLS_LSP_ASSISTANCE_H_
