// Finds the users of a much-used value by name, without walking all of its uses each time.

#ifndef GRAFT_INTERPRETER_USER_INDEX_H_
#define GRAFT_INTERPRETER_USER_INDEX_H_

#include <cstdint>
#include <map>
#include <utility>

#include "ir/operation.h"
#include "llvm/ADT/DenseMap.h"

namespace graft::internal {

// A new use joins the head of its list, so the uses that the index has not seen yet are always a
// prefix of it. It need only be told of those that leave.
class UserIndex {
 public:
  // The newest use of `value` by an op called `name`, from `from` on. Null if there is none.
  Use* Find(Value value, Use* from, OperationName name);

  bool empty() const { return entries_.empty(); }
  // Call this when a use leaves its list, or has been moved to another.
  void Forget(const Use* use);
  void Clear() { *this = {}; }

 private:
  using Key = std::pair<const ValueStorage*, const OperationNameStorage*>;
  struct Entry {
    Key key;
    uint64_t age;  // Lower is newer.
  };

  void CatchUp(Value value);

  llvm::DenseMap<const Use*, Entry> entries_;
  llvm::DenseMap<Key, std::map<uint64_t, Use*>> uses_by_age_;
  uint64_t next_age_ = UINT64_MAX;
};

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_USER_INDEX_H_
