// The record of one rewrite: what it changed, and what was there before.

#ifndef GRAFT_IR_EDIT_JOURNAL_H_
#define GRAFT_IR_EDIT_JOURNAL_H_

#include <cstdint>
#include <variant>

#include "ir/diagnostics.h"
#include "ir/mutate.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {

// The bits of Mutate::Marks.
enum Mark : uint8_t { kCreatedMark = 1, kErasedMark = 2, kVerifiedMark = 4 };

inline bool IsCreated(Operation* op) { return Mutate::Marks(op) & kCreatedMark; }
inline bool IsErased(Operation* op) { return Mutate::Marks(op) & kErasedMark; }
// Whether the block is neither erased nor in something that is.
inline bool IsAlive(const Block* block) {
  return block && block->parent_op() && !IsErased(block->parent_op());
}

namespace change {

struct CreatedOp {
  Operation* op;
};
// `block` is null for an op that goes with its parent, in which it stays.
struct ErasedOp {
  Operation* op;
  Block* block;
  Operation* next;
};
struct MovedOp {
  Operation* op;
  Block* block;
  Operation* next;
};
struct SetUse {
  Use* use;
  Value value;
  Use** place;
};
struct SetAttributes {
  Operation* op;
  Attribute properties;
  DictionaryAttr attributes;
};
struct SetSuccessor {
  Operation* op;
  uint32_t index;
  Block* block;
};
struct SetLocation {
  Operation* op;
  Location location;
};
struct SetType {
  Value value;
  Type type;
};
struct CreatedBlock {
  Block* block;
};
struct ErasedBlock {
  Block* block;
  Region* region;
  Block* next;
};
struct AddedArgument {
  Block* block;
};
// The argument is in no block until the rewrite is undone.
struct ErasedArgument {
  Block* block;
  Value argument;
  bool is_watched;
};
struct MovedBlock {
  Block* block;
  Region* region;
  Block* next;
};
// The blocks from `first` on were appended to their present region.
struct MovedRegion {
  Block* first;
  Region* from;
  // Whether they are all of that region, and it sees the same values and symbols as `from`.
  bool keeps_scope;
};

}  // namespace change

struct JournalEntry {
  std::variant<change::CreatedOp, change::ErasedOp, change::SetUse, change::MovedOp,
               change::SetAttributes, change::SetSuccessor, change::SetLocation, change::SetType,
               change::CreatedBlock, change::ErasedBlock, change::AddedArgument,
               change::ErasedArgument, change::MovedBlock, change::MovedRegion>
      change;
  // Whatever the caller uses to tell which of its steps made the change.
  uint32_t step;
};

using Journal = llvm::SmallVector<JournalEntry, 16>;

// Something wrong or suspect about a rewrite, and the step to blame.
struct Finding {
  uint32_t step;
  Diagnostic diagnostic;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_EDIT_JOURNAL_H_
