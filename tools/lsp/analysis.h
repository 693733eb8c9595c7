#ifndef GRAFT_TOOLS_LSP_ANALYSIS_H_
#define GRAFT_TOOLS_LSP_ANALYSIS_H_

// One run of the compiler's front end over a document, in a context of its own.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ir/context.h"
#include "ir/source.h"
#include "pdl/pdll/index.h"
#include "pdl/pdll/pdll.h"
#include "rewrite/pattern_set.h"
#include "tools/lsp/workspace.h"

namespace graft::lsp {

using internal::pdll::Occurrence;

class Analysis {
 public:
  // With a `cursor`, which is an offset, it only finds the candidates there.
  Analysis(const Workspace& workspace, const Document& document,
           std::optional<size_t> cursor = std::nullopt);

  // Adds what the compiler and `--check` have to say, which takes several times as long as parsing.
  // Call it once.
  void Compile();
  std::vector<protocol::Diagnostic> Diagnostics();
  bool HasErrors() const;
  // As RealPath gives them.
  std::vector<std::string> IncludedFiles() const;

  Context& context() { return context_; }
  Natives& natives() { return patterns_.natives(); }
  const Source& source() const { return source_; }
  const internal::pdll::Index& index() const { return index_; }

  const char* PointerAt(protocol::Position position);
  // Null if there is no name at that place of the document.
  const Occurrence* OccurrenceAt(const char* place) const;
  // `text` lies in one of the sources.
  protocol::Range RangeOf(std::string_view text);
  std::optional<protocol::Location> Locate(std::string_view text);
  // The token at a location, or nothing if that is in no source.
  std::optional<std::string_view> TokenAt(Location location) const;
  // The same in any analysis, for one place of one file.
  std::string KeyOf(std::string_view text);

 private:
  const Positions& PositionsOf(const Source& source);
  protocol::Diagnostic Convert(const Diagnostic& diagnostic);

  const Workspace& workspace_;
  Context context_;
  PatternSet patterns_;
  const Source& source_;
  std::vector<std::string> include_dirs_;
  internal::NativeNotes notes_;
  internal::MissingHelpers helpers_;
  const internal::Environment environment_;
  internal::pdll::Index index_;
  std::vector<Diagnostic> diagnostics_;
  std::map<const Source*, Positions> positions_;
  std::map<const Source*, std::optional<protocol::URIForFile>> uris_;
};

}  // namespace graft::lsp

#endif  // GRAFT_TOOLS_LSP_ANALYSIS_H_
