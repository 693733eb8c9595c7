// What the folders of ops on tensors and on memrefs share.

#ifndef GRAFT_IR_DIALECTS_COMMON_FOLD_SHAPES_H_
#define GRAFT_IR_DIALECTS_COMMON_FOLD_SHAPES_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/elements.h"
#include "ir/folding.h"

namespace graft::internal {

// The op that defines `value`, if it has this name.
inline const Operation* DefinedBy(Value value, std::string_view name) {
  const Operation* op = value.defining_op();
  return op && op->name().str() == name ? op : nullptr;
}

// Of a constant integer that fits, signed.
std::optional<int64_t> ConstantInteger(Value value);
Attribute IndexAttribute(Context& context, int64_t value);

// An offset, size or stride: a number if that is known, whether from an attribute or a constant.
struct Extent {
  static Extent Of(Value value);
  friend bool operator==(const Extent&, const Extent&) = default;

  int64_t number = kDynamic;
  // Null if the number is an attribute's.
  Value value;
};
using Extents = llvm::SmallVector<Extent, 4>;

// Those of the attribute with this index, whose dynamic ones are the operands of the group.
Extents ExtentsOf(const Operation& op, size_t attribute, size_t group);
bool AreAll(const Extents& extents, int64_t number);

struct Slice {
  // The op's first three attributes, with its operand groups from `first_group` on.
  Slice(const Operation& op, size_t first_group);
  friend bool operator==(const Slice&, const Slice&) = default;

  // Whether it is all of a value of this shape.
  bool Covers(ShapedType type) const;

  Extents offsets;
  Extents sizes;
  Extents strides;
};

// The operand among `sizes` for a dynamic dimension of `type`.
Value DynamicSize(ValueRange sizes, ShapedType type, size_t dimension);

// The dimension that a `dim` op asks for, if it is constant and within a known rank.
std::optional<size_t> AskedDimension(const Folding& folding);
bool FoldStaticDimension(Folding& folding);
bool FoldRank(Folding& folding);

// Gives the operand, if it has the result's type.
inline bool FoldSameType(Folding& folding) {
  return folding.operand(0).type() == folding.type() && folding.Give(folding.operand(0));
}

// The data of the first operand in the shape of the result. If `only_splats`, the shapes may differ
// in size.
bool FoldReshapedConstant(Folding& folding, bool only_splats);
// For collapse_shape and expand_shape.
bool FoldRegrouping(Folding& folding);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_COMMON_FOLD_SHAPES_H_
