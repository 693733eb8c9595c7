#ifndef GRAFT_TOOLS_LSP_WORKSPACE_H_
#define GRAFT_TOOLS_LSP_WORKSPACE_H_

// The open files, and where each finds what it includes.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lsp/positions.h"

namespace graft::lsp {

struct Document {
  protocol::URIForFile uri;
  int64_t version = 0;
  std::string text;
  // As RealPath gives them: the files that it included when it was last checked.
  std::vector<std::string> includes;
  // Whether it has only been parsed since it last changed.
  bool awaits_compiling = false;
};

// Names a file whatever path leads to it, and whether or not it exists.
std::string RealPath(std::string_view name);

struct Workspace {
  // From the flags, then the settings, then the compilation databases.
  std::vector<std::string> IncludeDirsOf(std::string_view name) const;
  // The open ones, and those under the roots that hold `word`.
  std::vector<Document> RuleFilesWith(std::string_view word) const;
  // That of the open document, if there is one, so that the client knows it again.
  std::optional<protocol::URIForFile> UriOf(std::string_view name) const;

  // By RealPath.
  std::map<std::string, Document> documents;
  std::vector<std::string> roots;
  std::vector<std::string> dirs_from_flags;
  // A relative one is under the first root.
  std::vector<std::string> dirs_from_settings;
  // Besides any `pdll_compile_commands.yml` in a folder above the file, or in a `build` there.
  std::vector<std::string> databases;
};

}  // namespace graft::lsp

#endif  // GRAFT_TOOLS_LSP_WORKSPACE_H_
