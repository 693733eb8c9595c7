#include "python/core/session.h"

#include <Python.h>
#include <pthread.h>
#include <unistd.h>

#include <exception>
#include <functional>
#include <new>
#include <utility>

#include "ir/support/thread.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MemoryBuffer.h"
#include "pdl/dialect/dialects.h"
#include "python/core/json.h"

namespace graft::python {
namespace {

// What the library may need for IR at its limits.
constexpr size_t kStackNeeded = 6 << 20;
constexpr useconds_t kPollMicroseconds = 1000;

thread_local std::vector<std::string> pending;
thread_local uint32_t callback_depth = 0;

bool HasStack() {
  thread_local const uintptr_t floor = [] {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return UINTPTR_MAX - kStackNeeded;
    void* lowest = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return reinterpret_cast<uintptr_t>(lowest);
  }();
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) >= floor + kStackNeeded;
}

void WithoutGil(llvm::function_ref<void()> work) {
  PyThreadState* state = PyEval_SaveThread();
  std::exception_ptr thrown;
  try {
    work();
  } catch (...) {
    thrown = std::current_exception();
  }
  CallInterpreter([&] { PyEval_RestoreThread(state); });
  if (thrown) std::rethrow_exception(thrown);
}

}  // namespace

Session::Session() : handler_(context_, std::bind_front(&Session::Keep, this)) {
  RegisterPdlDialects(context_);
}

const Source& Session::Borrow(std::shared_ptr<const void> owner, std::string_view text,
                              std::string_view name) {
  text_owners_.push_back(std::move(owner));
  return context_.AddSource(llvm::MemoryBuffer::getMemBuffer(text, name));
}

bool Session::Keep(const Diagnostic& diagnostic) {
  pending.push_back(Json::Of([&](Json& json) { json.FieldsOf(context_, diagnostic); }));
  return true;
}

void Session::Call(llvm::function_ref<void()> work) {
  if (HasStack()) return work();
  std::exception_ptr thrown;
  const auto run = [&, &callers_pending = pending] {
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
    llvm::append_range(callers_pending, pending);
  };
  if (!internal::Thread(run).has_started()) throw std::bad_alloc();
  if (thrown) std::rethrow_exception(thrown);
}

void Session::CallWithoutGil(llvm::function_ref<void()> work) {
  ++num_running_;
  const llvm::scope_exit done([this] { --num_running_; });
  WithoutGil([&] { Call(work); });
}

void Session::CallAlone(llvm::function_ref<void()> work) {
  while (num_running_ > 0) {
    if (callback_depth > 0) {
      Refuse("a native cannot load dialects, PDLL or DRR into a context that is in use");
    }
    WithoutGil([] { usleep(kPollMicroseconds); });
  }
  ++epoch_;
  Call(work);
}

void Session::CallBack(llvm::function_ref<void()> work) {
  PyGILState_STATE state;
  CallInterpreter([&] { state = PyGILState_Ensure(); });
  ++callback_depth;
  work();
  --callback_depth;
  CallInterpreter([&] { PyGILState_Release(state); });
}

std::vector<std::string> TakeDiagnostics() { return std::exchange(pending, {}); }

void CallInterpreter(llvm::function_ref<void()> call) {
  llvm::scope_exit stop([] {
    while (true) pause();
  });
  call();
  stop.release();
}

}  // namespace graft::python
