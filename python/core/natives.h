// Calls Python's natives and patterns for a driver.

#ifndef GRAFT_PYTHON_CORE_NATIVES_H_
#define GRAFT_PYTHON_CORE_NATIVES_H_

#include <exception>

#include "interpreter/natives.h"
#include "ir/folding.h"
#include "python/core/patterns.h"

namespace graft::python {

// What a Dispatch throws for a native that has failed, if later ones are to be called all the same.
struct NativeFailure {
  std::string reason;
};

// While it lives, the natives that its thread calls go to `dispatch`. What they throw is kept from
// the library, which sees only that they failed.
class NativeHost {
 public:
  NativeHost(const TreePtr& tree, const Dispatch& dispatch);
  NativeHost(const NativeHost&) = delete;
  NativeHost& operator=(const NativeHost&) = delete;
  ~NativeHost();

  static internal::NativeOutcome CallNative(int64_t function, bool is_constraint, NativeCall& call);
  static absl::StatusOr<bool> CallPattern(int64_t function, Rewriter& rewriter, Operation* root);
  // The function gets the op, and for each operand its constant or nothing.
  static bool CallFolder(int64_t function, Folding& folding);

  // Throws what a native threw, if any did.
  void Rethrow() const;

 private:
  // Runs `work` with the GIL and with access to the tree. False if it, or an earlier one, threw.
  bool Enter(Rewriter* rewriter, llvm::function_ref<void()> work);

  const TreePtr& tree_;
  const Dispatch& dispatch_;
  NativeHost* outer_;
  std::exception_ptr thrown_;
  // Why Enter last gave false.
  std::string reason_;
};

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_NATIVES_H_
