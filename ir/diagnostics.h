// Errors, warnings and remarks, and the engine that hands them to their handlers.

#ifndef GRAFT_IR_DIAGNOSTICS_H_
#define GRAFT_IR_DIAGNOSTICS_H_

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/location.h"

namespace graft {

enum class Severity : uint8_t { kNote, kRemark, kWarning, kError };

constexpr std::string_view NameOf(Severity severity) {
  constexpr std::string_view kNames[] = {"note", "remark", "warning", "error"};
  return kNames[static_cast<int>(severity)];
}

struct Diagnostic {
  static Diagnostic Error(Location location, std::string message);
  static Diagnostic Warning(Location location, std::string message);

  Diagnostic& AddNote(Location note_location, std::string note_message) &;
  Diagnostic&& AddNote(Location note_location, std::string note_message) &&;

  // `FILE:LINE:COL: error: message`, the source line and a caret, then the same for each note.
  std::string Render(Context& context) const;

  Severity severity = Severity::kError;
  Location location;
  std::string message;
  std::vector<Diagnostic> notes;
};

// The outcome of a check: empty if all is well, else the error, not yet reported.
using Fault = std::optional<Diagnostic>;

// Thread-safe; handlers are called one at a time.
class DiagnosticEngine {
 public:
  // Returns whether it has dealt with the diagnostic. If not, the next older handler is asked.
  using Handler = std::function<bool(const Diagnostic&)>;

  explicit DiagnosticEngine(Context& context) : context_(context) {}

  // An error that no handler takes is dropped, since it also comes back as a Status. Anything
  // else that none takes goes to standard error.
  void Emit(const Diagnostic& diagnostic);

 private:
  friend class ScopedDiagnosticHandler;

  Context& context_;
  std::recursive_mutex mutex_;
  std::vector<const Handler*> handlers_;
};

// Receives a context's diagnostics for as long as it lives.
class ScopedDiagnosticHandler {
 public:
  ScopedDiagnosticHandler(Context& context, DiagnosticEngine::Handler handler);
  ScopedDiagnosticHandler(const ScopedDiagnosticHandler&) = delete;
  ScopedDiagnosticHandler& operator=(const ScopedDiagnosticHandler&) = delete;
  ~ScopedDiagnosticHandler();

 private:
  DiagnosticEngine& engine_;
  DiagnosticEngine::Handler handler_;
};

}  // namespace graft

#endif  // GRAFT_IR_DIAGNOSTICS_H_
