#include "python/core/edit_checks.h"

#include "ir/edit/transaction.h"
#include "ir/support/limits.h"
#include "ir/walk.h"

namespace graft::python {

Rewriter* Begin(const Handle& handle) {
  Tree& tree = *handle.tree();
  tree.CheckAccess();
  if (tree.is_lent && !tree.rewriter) Refuse("only a rewrite may change IR that a driver is using");
  tree.verified_epoch = 0;
  tree.has_guest_edited |= tree.is_lent;
  return tree.rewriter;
}

InsertionPoint Resolve(const Anchor& anchor) {
  if (anchor.kind() == Handle::Kind::kBlock) return InsertionPoint::AtEnd(anchor.block());
  if (anchor.op()->block()) return InsertionPoint::Before(anchor.op());
  Rewriter* rewriter = anchor.tree()->rewriter;
  if (!rewriter) Refuse("nothing can stand beside the top-level op");
  rewriter->transaction().ReturnHome();
  return rewriter->insertion_point();
}

uint32_t HeightOf(const Operation* op) {
  uint32_t below = 0;
  for (const Operation* child = internal::FirstChild(op); child;
       child = internal::NextSibling(child)) {
    below = std::max(below, HeightOf(child));
  }
  return below + !op->regions().empty();
}

void CheckRoom(const Operation* parent, uint32_t height) {
  if (height == 0) return;
  for (; parent; parent = parent->parent_op()) ++height;
  if (height > kMaxNesting) Refuse("regions would nest past the limit of ", kMaxNesting, " levels");
}

void CheckSuccessors(llvm::ArrayRef<Block*> successors, const Block* home) {
  for (const Block* successor : successors) {
    if (!home || successor->parent_region() != home->parent_region()) {
      Refuse("an op can only branch to a block of its own region");
    }
  }
}

std::vector<Value> ValuesIn(const TreePtr& tree, const std::vector<Handle>& handles) {
  std::vector<Value> values;
  values.reserve(handles.size());
  for (const Handle& handle : handles) values.push_back(handle.In(tree).value());
  return values;
}

void CheckIndex(size_t index, size_t size) {
  if (index >= size) throw std::out_of_range("the index is out of range");
}

}  // namespace graft::python
