// Visits nested operations, without recursion.

#ifndef GRAFT_IR_WALK_H_
#define GRAFT_IR_WALK_H_

#include <cstdint>
#include <type_traits>

#include "ir/operation.h"

namespace graft {

// What a visitor may return. kSkip leaves out the op's regions, and counts only in pre-order.
enum class WalkResult : uint8_t { kAdvance, kSkip, kInterrupt };

namespace internal {

// The first op directly in `parent` at or after `block` of `region`; null if there is none.
inline Operation* FirstOpFrom(const Operation* parent, const Region* region, const Block* block) {
  while (true) {
    for (; block; block = block->next()) {
      if (!block->empty()) return block->front();
    }
    if (++region == parent->regions().end()) return nullptr;
    block = region->front();
  }
}

inline Operation* FirstChild(const Operation* op) {
  return op->regions().empty() ? nullptr : FirstOpFrom(op, &op->region(0), op->region(0).front());
}

inline Operation* NextSibling(const Operation* op) {
  if (op->next()) return op->next();
  return FirstOpFrom(op->parent_op(), op->parent_region(), op->block()->next());
}

template <typename Visitor>
WalkResult Visit(Visitor& visit, Operation* op) {
  if constexpr (std::is_void_v<std::invoke_result_t<Visitor&, Operation*>>) {
    visit(op);
    return WalkResult::kAdvance;
  } else {
    return visit(op);
  }
}

}  // namespace internal

// Visits `root` and all ops in it, parents first. Returns false if interrupted. The visitor must
// not erase or move the op that it is given.
template <typename Visitor>
bool WalkPreOrder(Operation* root, Visitor visit) {
  for (Operation* op = root;;) {
    const WalkResult result = internal::Visit(visit, op);
    if (result == WalkResult::kInterrupt) return false;
    Operation* next = result == WalkResult::kSkip ? nullptr : internal::FirstChild(op);
    while (!next) {
      if (op == root) return true;
      next = internal::NextSibling(op);
      if (!next) op = op->parent_op();
    }
    op = next;
  }
}

// Visits `root` and all ops in it, children first. Returns false if interrupted. The visitor may
// erase the op that it is given.
template <typename Visitor>
bool WalkPostOrder(Operation* root, Visitor visit) {
  for (Operation* op = root;;) {
    while (Operation* child = internal::FirstChild(op)) op = child;
    while (true) {
      if (op == root) return internal::Visit(visit, op) != WalkResult::kInterrupt;
      Operation* sibling = internal::NextSibling(op);
      Operation* next = sibling ? sibling : op->parent_op();
      if (internal::Visit(visit, op) == WalkResult::kInterrupt) return false;
      op = next;
      if (sibling) break;
    }
  }
}

}  // namespace graft

#endif  // GRAFT_IR_WALK_H_
