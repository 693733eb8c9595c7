// Reads and works out the sizes of groups of operands and results.

#ifndef GRAFT_INTERPRETER_SEGMENTS_H_
#define GRAFT_INTERPRETER_SEGMENTS_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "interpreter/bytecode.h"
#include "interpreter/entity.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {

constexpr std::string_view SegmentSizesName(Side side) {
  return side == kOperands ? "operandSegmentSizes" : "resultSegmentSizes";
}

constexpr Trait SegmentsTrait(Side side) {
  return side == kOperands ? Trait::kOperandSegments : Trait::kResultSegments;
}

inline ValueRange ValuesOf(const Operation* op, Side side) {
  return side == kOperands ? op->operands() : op->results();
}

// Which values of one side of an op make up a group.
struct GroupSelector {
  friend bool operator==(GroupSelector, GroupSelector) = default;

  // The segment, if the op has segment sizes. Otherwise where the group starts,
  uint32_t index = 0;
  // unless this is not 0: then it starts this many values before the end.
  uint32_t from_end = 0;
  // And how many values follow it.
  uint32_t to_end = 0;
};

// Null if the op has no such group. `sizes_name` is SegmentSizesName(side).
Register SelectGroup(const Operation* op, Side side, StringAttr sizes_name, GroupSelector selector);

// The segment sizes for a new op of this definition, from the entries that a pattern gives for one
// side. A single value has size 1. Empty where the split is not certain.
std::optional<llvm::SmallVector<int32_t, 4>> SplitIntoSegments(const OpDefinition& definition,
                                                               Side side,
                                                               llvm::ArrayRef<Register> entries);

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_SEGMENTS_H_
