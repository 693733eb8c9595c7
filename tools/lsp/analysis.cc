#include "tools/lsp/analysis.h"

#include <set>

#include "ir/support/str_cat.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "pdl/pdll/lexer.h"
#include "pdl/pdll/prelude.h"
#include "rewrite/check/whole_set.h"
#include "rewrite/natives/built_in.h"

namespace graft::lsp {
namespace {

bool IsPdll(llvm::StringRef name) {
  return !name.ends_with_insensitive(".td") && !name.ends_with_insensitive(".mlir");
}

bool Holds(const Source& source, const char* place) {
  return place >= source.text().data() && place <= source.text().data() + source.text().size();
}

// The prelude is no file, so an editor is shown a copy in the cache folder.
std::optional<std::string> WriteCopy(const Source& prelude) {
  llvm::SmallString<128> path;
  if (!llvm::sys::path::cache_directory(path)) return std::nullopt;
  llvm::sys::path::append(path, "graft");
  if (llvm::sys::fs::create_directories(path)) return std::nullopt;
  llvm::sys::path::append(path, prelude.name());
  const bool has_failed = llvm::errorToBool(llvm::writeToOutput(path, [&](llvm::raw_ostream& out) {
    out << prelude.text();
    return llvm::Error::success();
  }));
  return has_failed ? std::nullopt : std::optional(std::string(path));
}

}  // namespace

Analysis::Analysis(const Workspace& workspace, const Document& document,
                   std::optional<size_t> cursor)
    : workspace_(workspace),
      patterns_(context_),
      source_(context_.AddSource(document.text, document.uri.file())),
      include_dirs_(workspace.IncludeDirsOf(source_.name())),
      environment_{include_dirs_, patterns_.natives(), notes_, helpers_,
                   internal::AddBuiltInNatives} {
  for (const std::string& dir : include_dirs_) patterns_.AddIncludeDir(dir);
  if (!IsPdll(source_.name())) return;
  if (cursor) index_.cursor = std::max(source_.text().data(), source_.bytes().data() + *cursor);
  index_.read_unsaved = [&](std::string_view path) -> std::optional<std::string_view> {
    const auto open = workspace_.documents.find(RealPath(path));
    if (open == workspace_.documents.end()) return std::nullopt;
    return open->second.text;
  };
  diagnostics_ = internal::ParsePdll(source_, environment_, index_.module, &index_);
}

void Analysis::Compile() {
  OwningOp rules = IsPdll(source_.name())
                       ? internal::LowerPdll(source_, environment_, index_.module, diagnostics_)
                       : OwningOp();
  // The front end has given these warnings for all rules, if any rule has an error.
  std::set<uint64_t> warned;
  for (const Diagnostic& each : diagnostics_) warned.insert(each.location.SourceOffset());
  const auto add = [&](const Diagnostic& each) {
    if (each.severity >= Severity::kWarning && !warned.contains(each.location.SourceOffset())) {
      diagnostics_.push_back(each);
    }
    return true;
  };
  const ScopedDiagnosticHandler collector(context_, add);
  const absl::Status status = rules ? patterns_.AddModule(std::move(rules))
                                    : patterns_.AddText(source_.bytes(), source_.name());
  const bool converts = llvm::any_of(index_.module.clauses, [](const auto& clause) {
    return clause.function == internal::kConvertFunction ||
           clause.function == internal::kLegalityFunction;
  });
  if (status.ok()) llvm::for_each(internal::CheckWholeSet(patterns_, {.greedy = !converts}), add);
}

std::vector<protocol::Diagnostic> Analysis::Diagnostics() {
  std::vector<protocol::Diagnostic> converted;
  converted.reserve(diagnostics_.size());
  for (const Diagnostic& each : diagnostics_) converted.push_back(Convert(each));
  return converted;
}

bool Analysis::HasErrors() const {
  return llvm::any_of(diagnostics_,
                      [](const Diagnostic& each) { return each.severity == Severity::kError; });
}

protocol::Diagnostic Analysis::Convert(const Diagnostic& diagnostic) {
  protocol::Diagnostic out = {.severity = diagnostic.severity == Severity::kError
                                              ? protocol::DiagnosticSeverity::Error
                                              : protocol::DiagnosticSeverity::Warning,
                              .source = "graft",
                              .message = AsUtf8(diagnostic.message)};
  const auto relate = [&](const Diagnostic& note) {
    const std::optional<std::string_view> token = TokenAt(note.location);
    const std::optional<protocol::Location> place = token ? Locate(*token) : std::nullopt;
    if (!place) return;
    if (!out.relatedInformation) out.relatedInformation.emplace();
    out.relatedInformation->emplace_back(*place, AsUtf8(note.message));
  };
  const std::optional<std::string_view> token = TokenAt(diagnostic.location);
  const Source* source = token ? context_.FindSource(diagnostic.location.SourceOffset()) : nullptr;
  if (source && source->name() == source_.name()) {
    out.range = RangeOf(*token);
  } else if (source) {
    // It stands at the last include that was read no later than its file.
    for (const Occurrence& each : index_.occurrences) {
      if (each.kind == Occurrence::Kind::kInclude && Holds(source_, each.text.data()) &&
          each.definition.SourceOffset() <= diagnostic.location.SourceOffset()) {
        out.range = RangeOf(each.text);
      }
    }
    out.message = AsUtf8(internal::StrCat("in ", llvm::sys::path::filename(source->name()), ": ",
                                          diagnostic.message));
    relate(diagnostic);
  }
  llvm::for_each(diagnostic.notes, relate);
  return out;
}

std::vector<std::string> Analysis::IncludedFiles() const {
  std::vector<std::string> files;
  for (const Source* source : context_.Sources()) {
    if (source != &source_ && !source->name().starts_with('<'))
      files.push_back(RealPath(source->name()));
  }
  return files;
}

const Positions& Analysis::PositionsOf(const Source& source) {
  // An editor shows a file without its byte-order mark, unless it has sent that.
  const bool is_open = source.name() == source_.name();
  return positions_.try_emplace(&source, is_open ? source.bytes() : source.text()).first->second;
}

const char* Analysis::PointerAt(protocol::Position position) {
  return source_.bytes().data() + PositionsOf(source_).OffsetOf(position);
}

const Occurrence* Analysis::OccurrenceAt(const char* place) const {
  const auto found = llvm::find_if(index_.occurrences, [&](const Occurrence& each) {
    return each.text.data() <= place && place <= each.text.data() + each.text.size();
  });
  return found == index_.occurrences.end() ? nullptr : &*found;
}

protocol::Range Analysis::RangeOf(std::string_view text) {
  const Source* source =
      Holds(source_, text.data()) ? &source_ : internal::SourceHolding(context_, text);
  return source ? PositionsOf(*source).RangeOf(text) : protocol::Range();
}

std::optional<protocol::Location> Analysis::Locate(std::string_view text) {
  const Source* source =
      Holds(source_, text.data()) ? &source_ : internal::SourceHolding(context_, text);
  if (!source) return std::nullopt;
  const auto [uri, is_new] = uris_.try_emplace(source);
  if (is_new) {
    const std::optional<std::string> path = source->name() == internal::pdll::kPreludeName
                                                ? WriteCopy(*source)
                                                : std::string(source->name());
    if (path) uri->second = workspace_.UriOf(*path);
  }
  if (!uri->second) return std::nullopt;
  return protocol::Location(*uri->second, RangeOf(text));
}

std::optional<std::string_view> Analysis::TokenAt(Location location) const {
  const uint64_t offset = location.SourceOffset();
  const Source* source = offset ? context_.FindSource(offset) : nullptr;
  if (!source) return std::nullopt;
  const std::string_view rest = source->text().substr(offset - source->first_offset());
  const std::string_view token = internal::pdll::Lex(rest).text;
  return token.data() == rest.data() ? token : rest.substr(0, 0);
}

std::string Analysis::KeyOf(std::string_view text) {
  const std::optional<protocol::Location> place = Locate(text);
  if (!place) return "";
  return internal::StrCat(RealPath(place->uri.file()), ":", place->range.start.line, ":",
                          place->range.start.character);
}

}  // namespace graft::lsp
