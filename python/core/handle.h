// Ops, blocks, regions and values as Python holds them.
//
// A handle gives up its pointer only after checking that the IR is still there and that this thread
// may touch it. No Python code may run while such a pointer is in use, so each function takes
// handles and returns handles. Together with edits.h, which keeps every reference within its tree,
// that is why Python cannot reach freed memory.

#ifndef GRAFT_PYTHON_CORE_HANDLE_H_
#define GRAFT_PYTHON_CORE_HANDLE_H_

#include <cstdint>
#include <memory>
#include <thread>

#include "ir/operation.h"
#include "ir/watch.h"
#include "python/core/session.h"

namespace graft {
class Rewriter;
}  // namespace graft

namespace graft::python {

// A top-level op with all in it.
struct Tree {
  Tree(SessionPtr owner, OwningOp op, uint64_t epoch)
      : session(std::move(owner)), root(std::move(op)), verified_epoch(epoch) {}

  // Throws if this thread may not read the IR now.
  void CheckAccess() const;
  bool is_verified() const { return verified_epoch == session->epoch(); }

  SessionPtr session;
  OwningOp root;
  // The session's epoch when the IR was found valid; 0 once it may have changed.
  uint64_t verified_epoch = 0;

  // Whether a call without the GIL is working on it. Then only Python code which that call is
  // waiting for, on the thread `guest`, may read it, and change it if there is a `rewriter`.
  bool is_lent = false;
  std::thread::id guest;
  Rewriter* rewriter = nullptr;
  bool has_guest_edited = false;
};

using TreePtr = std::shared_ptr<Tree>;

// Lends the tree to `work`, which runs without the GIL.
void Lend(Tree& tree, llvm::function_ref<void()> work);

class Handle {
 public:
  enum class Kind : uint8_t { kOperation, kBlock, kRegion, kResult, kArgument };

  Handle(TreePtr tree, Operation* op);
  Handle(TreePtr tree, Block* block);
  Handle(TreePtr tree, Region* region);
  Handle(TreePtr tree, Value value);

  Kind kind() const { return kind_; }
  const TreePtr& tree() const { return tree_; }
  const SessionPtr& session() const { return tree_->session; }
  // Also true of what a rewrite in progress has erased, and may yet restore.
  bool IsErased() const;

  // Each throws unless the handle is usable and of that kind.
  Operation* op() const;
  Block* block() const;
  Region* region() const;
  Value value() const;
  // Returns itself, or throws if it is of another tree.
  const Handle& In(const TreePtr& tree) const;

  friend bool operator==(const Handle&, const Handle&) = default;
  uintptr_t Hash() const { return reinterpret_cast<uintptr_t>(target_) >> 3; }

 private:
  void* Target(bool is_of_kind, const char* wanted) const;

  TreePtr tree_;
  internal::Watch watch_;
  void* target_;
  Kind kind_;
};

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_HANDLE_H_
