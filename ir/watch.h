// Tells whether a piece of IR has been freed, for language bindings whose handles may outlive it.

#ifndef GRAFT_IR_WATCH_H_
#define GRAFT_IR_WATCH_H_

#include <atomic>
#include <memory>

#include "ir/operation.h"

namespace graft::internal {

// Making one counts as working on the IR. Only what has been watched costs anything to free.
class Watch {
 public:
  explicit Watch(Operation* op);
  explicit Watch(Block* block);
  // A result lives as long as its op.
  explicit Watch(Value value);

  // Stays true even when the memory is used again.
  bool is_freed() const { return *is_freed_; }

  friend bool operator==(const Watch&, const Watch&) = default;

  // For Mutate. `object` is an op, a block or an argument's storage, and need not be watched.
  [[gnu::cold]] static void WillFree(const void* object);

 private:
  std::shared_ptr<const std::atomic<bool>> is_freed_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_WATCH_H_
