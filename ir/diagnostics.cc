#include "ir/diagnostics.h"

#include <algorithm>

#include "ir/context.h"
#include "ir/place.h"
#include "ir/source.h"
#include "llvm/Support/raw_ostream.h"

namespace graft {
namespace {

using internal::WriteInert;

// Bytes of a long source line that are shown on each side of the caret.
constexpr size_t kExcerptRadius = 120;

void WriteExcerpt(llvm::raw_ostream& out, std::string_view line, size_t column) {
  const size_t caret = std::min(column - 1, line.size());
  const size_t begin = caret - std::min(caret, kExcerptRadius);
  const std::string_view cut = begin > 0 ? "..." : "";
  out << cut;
  WriteInert(out, line.substr(begin, caret - begin + kExcerptRadius));
  out << (line.size() - caret > kExcerptRadius ? "...\n" : "\n");
  out.indent(cut.size());
  for (const char c : line.substr(begin, caret - begin)) {
    const bool continues_character = (c & 0xC0) == 0x80;
    if (!continues_character) out << (c == '\t' ? '\t' : ' ');
  }
  out << "^\n";
}

void Write(llvm::raw_ostream& out, Context& context, const Diagnostic& diagnostic) {
  const uint64_t offset = diagnostic.location.SourceOffset();
  const Source* source = offset ? context.FindSource(offset) : nullptr;
  const Place place = PlaceOf(context, diagnostic.location);
  if (!place.file.empty()) out << place << ": ";
  out << NameOf(diagnostic.severity) << ": ";
  WriteInert(out, diagnostic.message);
  out << '\n';
  if (source && !source->is_bytecode()) WriteExcerpt(out, source->Line(place.line), place.column);
  for (const Diagnostic& note : diagnostic.notes) Write(out, context, note);
}

}  // namespace

Diagnostic Diagnostic::Error(Location location, std::string message) {
  return {Severity::kError, location, std::move(message)};
}

Diagnostic Diagnostic::Warning(Location location, std::string message) {
  return {Severity::kWarning, location, std::move(message)};
}

Diagnostic& Diagnostic::AddNote(Location note_location, std::string note_message) & {
  notes.push_back({Severity::kNote, note_location, std::move(note_message)});
  return *this;
}

Diagnostic&& Diagnostic::AddNote(Location note_location, std::string note_message) && {
  return std::move(AddNote(note_location, std::move(note_message)));
}

std::string Diagnostic::Render(Context& context) const {
  std::string text;
  llvm::raw_string_ostream out(text);
  Write(out, context, *this);
  return text;
}

void DiagnosticEngine::Emit(const Diagnostic& diagnostic) {
  const std::scoped_lock lock(mutex_);
  for (size_t i = handlers_.size(); i > 0; --i) {
    if ((*handlers_[i - 1])(diagnostic)) return;
  }
  if (diagnostic.severity != Severity::kError) llvm::errs() << diagnostic.Render(context_);
}

ScopedDiagnosticHandler::ScopedDiagnosticHandler(Context& context,
                                                 DiagnosticEngine::Handler handler)
    : engine_(context.diagnostics()), handler_(std::move(handler)) {
  const std::scoped_lock lock(engine_.mutex_);
  engine_.handlers_.push_back(&handler_);
}

ScopedDiagnosticHandler::~ScopedDiagnosticHandler() {
  const std::scoped_lock lock(engine_.mutex_);
  std::erase(engine_.handlers_, &handler_);
}

}  // namespace graft
