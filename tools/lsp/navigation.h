#ifndef GRAFT_TOOLS_LSP_NAVIGATION_H_
#define GRAFT_TOOLS_LSP_NAVIGATION_H_

// Definitions, references, renaming and the outline.

#include <string_view>
#include <vector>

#include "tools/lsp/analysis.h"

namespace graft::lsp {

std::vector<protocol::Location> FindDefinition(Analysis& analysis, const Occurrence& name);

// In the document, in what it includes, and in the workspace's other rule files.
std::vector<protocol::Location> FindReferences(const Workspace& workspace, Analysis& analysis,
                                               const Occurrence& name, bool with_declaration);

// Fails where the rules would no longer mean the same.
llvm::Expected<protocol::WorkspaceEdit> Rename(const Workspace& workspace, Analysis& analysis,
                                               const Occurrence& name, std::string_view new_name);

std::vector<protocol::DocumentSymbol> Outline(Analysis& analysis);

}  // namespace graft::lsp

#endif  // GRAFT_TOOLS_LSP_NAVIGATION_H_
