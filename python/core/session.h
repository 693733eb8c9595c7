// A context as Python holds it, and the one way to call into the library from Python.
//
// Everything in python/core is called with the GIL, which guards its state. It reports misuse by
// throwing, but never from a function that the library calls back.

#ifndef GRAFT_PYTHON_CORE_SESSION_H_
#define GRAFT_PYTHON_CORE_SESSION_H_

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/context.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft::python {

// Becomes graft.Error, together with the diagnostics that are pending.
struct Error : std::runtime_error {
  using runtime_error::runtime_error;
};

template <typename... Parts>
[[noreturn]] void Refuse(const Parts&... parts) {
  throw Error(internal::StrCat(parts...));
}

inline void Check(const absl::Status& status) {
  if (!status.ok()) throw Error(std::string(status.message()));
}

template <typename T>
T Check(absl::StatusOr<T> result) {
  Check(result.status());
  return *std::move(result);
}

class Session {
 public:
  Session();

  Context& context() { return context_; }
  // Rises whenever ops may have gained definitions, after which valid IR may be valid no longer.
  uint64_t epoch() const { return epoch_; }

  // Adds a source without copying `text`, which `owner` keeps alive, unchanged and followed by a
  // NUL.
  const Source& Borrow(std::shared_ptr<const void> owner, std::string_view text,
                       std::string_view name);

  // Makes a diagnostic pending on this thread, as the context does unless it has another handler.
  bool Keep(const Diagnostic& diagnostic);

  // Runs `work` on a stack with room for IR of any allowed depth, which may be another thread's.
  // What it reports becomes pending on this thread, and what it throws is thrown here.
  static void Call(llvm::function_ref<void()> work);
  // The same, while other Python threads run.
  void CallWithoutGil(llvm::function_ref<void()> work);
  // The same as Call, for work that may define ops. It first waits, without the GIL, until no
  // other call is using the context.
  void CallAlone(llvm::function_ref<void()> work);

  // Runs Python code for the library, from within CallWithoutGil. `work` must not throw.
  static void CallBack(llvm::function_ref<void()> work);

 private:
  // Python objects, which need the GIL to be freed, and outlive the context.
  std::vector<std::shared_ptr<const void>> text_owners_;
  Context context_;
  ScopedDiagnosticHandler handler_;
  uint64_t epoch_ = 1;
  uint32_t num_running_ = 0;
};

using SessionPtr = std::shared_ptr<Session>;

// This thread's pending diagnostics, each as JSON.
std::vector<std::string> TakeDiagnostics();

// Python ends a daemon thread at exit by unwinding its stack from inside whatever takes the GIL,
// which C++ frames do not survive. This runs such a call, and stops the thread for good instead.
void CallInterpreter(llvm::function_ref<void()> call);

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_SESSION_H_
