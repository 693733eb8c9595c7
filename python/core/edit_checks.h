// What the edits of edits.h share. Each `Check` throws.

#ifndef GRAFT_PYTHON_CORE_EDIT_CHECKS_H_
#define GRAFT_PYTHON_CORE_EDIT_CHECKS_H_

#include <vector>

#include "ir/rewriter.h"
#include "python/core/edits.h"

namespace graft::python {

// Starts an edit. Returns the rewriter that it must go through, if any.
Rewriter* Begin(const Handle& handle);
InsertionPoint Resolve(const Anchor& anchor);
std::vector<Value> ValuesIn(const TreePtr& tree, const std::vector<Handle>& handles);

// The levels of regions in `op`, its own included.
uint32_t HeightOf(const Operation* op);
// That an op of this height may go into `parent`.
void CheckRoom(const Operation* parent, uint32_t height);
// That an op in `home` may branch to them.
void CheckSuccessors(llvm::ArrayRef<Block*> successors, const Block* home);
void CheckIndex(size_t index, size_t size);

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_EDIT_CHECKS_H_
