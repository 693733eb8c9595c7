#include "ir/dialects/common/fold_shapes.h"

#include <algorithm>

#include "ir/dialects/common/slices.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {

std::optional<int64_t> ConstantInteger(Value value) {
  const auto integer = ConstantOf(value).As<IntegerAttr>();
  return integer ? integer.value().trySExtValue() : std::nullopt;
}

Attribute IndexAttribute(Context& context, int64_t value) {
  return IntegerAttr::Get(IndexType::Get(context), value);
}

Extent Extent::Of(Value value) { return {ConstantInteger(value).value_or(kDynamic), value}; }

Extents ExtentsOf(const Operation& op, size_t attribute, size_t group) {
  const ValueRange operands = OperandGroup(op, group);
  Extents extents;
  for (size_t next = 0; const int64_t number : Integers(op, attribute)) {
    extents.push_back(number == kDynamic ? Extent::Of(operands[next++]) : Extent{number});
  }
  return extents;
}

bool AreAll(const Extents& extents, int64_t number) {
  return llvm::all_of(extents, [&](const Extent& extent) { return extent.number == number; });
}

Slice::Slice(const Operation& op, size_t first_group)
    : offsets(ExtentsOf(op, 0, first_group)),
      sizes(ExtentsOf(op, 1, first_group + 1)),
      strides(ExtentsOf(op, 2, first_group + 2)) {}

bool Slice::Covers(ShapedType type) const {
  return type.HasStaticShape() && AreAll(offsets, 0) && AreAll(strides, 1) &&
         std::ranges::equal(sizes, type.shape(), {}, &Extent::number);
}

Value DynamicSize(ValueRange sizes, ShapedType type, size_t dimension) {
  return sizes[llvm::count(type.shape().take_front(dimension), kDynamic)];
}

std::optional<size_t> AskedDimension(const Folding& folding) {
  const std::optional<int64_t> index = ConstantInteger(folding.operand(1));
  if (!index || *index < 0 || *index >= std::ssize(ShapeOf(folding.operand(0)).shape())) return {};
  return *index;
}

bool FoldStaticDimension(Folding& folding) {
  const std::optional<size_t> dimension = AskedDimension(folding);
  const int64_t size = dimension ? ShapeOf(folding.operand(0)).shape()[*dimension] : kDynamic;
  return size != kDynamic && folding.Give(IntegerAttr::Get(folding.type(), size));
}

bool FoldRank(Folding& folding) {
  const ShapedType type = ShapeOf(folding.operand(0));
  return type.has_rank() &&
         folding.Give(IntegerAttr::Get(folding.type(), std::ssize(type.shape())));
}

bool FoldReshapedConstant(Folding& folding, bool only_splats) {
  const auto data = folding.constant(0).As<DenseElementsAttr>();
  const auto type = folding.type().As<ShapedType>();
  if (!data || !type.HasStaticShape() || type.element_type() != data.type().element_type()) {
    return false;
  }
  const bool fits = only_splats ? data.is_splat() : type.NumElements() == data.type().NumElements();
  return fits && folding.Give(DenseElementsAttr::Get(type, data.raw_data()));
}

bool FoldRegrouping(Folding& folding) {
  if (FoldSameType(folding) || FoldReshapedConstant(folding, /*only_splats=*/false)) return true;
  const Operation& op = folding.op();
  const Operation* inverse = op.operand(0).defining_op();
  const bool expands = op.name().str().ends_with("expand_shape");
  if (!inverse || inverse->name().dialect() != op.name().dialect() ||
      !inverse->name().str().ends_with(expands ? ".collapse_shape" : ".expand_shape") ||
      inverse->operand(0).type() != folding.type()) {
    return false;
  }
  // The two cancel unless a size could have moved from one dynamic dimension to another.
  const llvm::ArrayRef<int64_t> shape = folding.type().As<ShapedType>().shape();
  if (llvm::count(shape, kDynamic) < 2) return folding.Give(inverse->operand(0));
  const auto groups = InherentAttribute(op, 0).As<ArrayAttr>();
  const auto is_determined = [&](Attribute group) {
    return llvm::count_if(group.As<ArrayAttr>().elements(), [&](Attribute dimension) {
             return shape[dimension.As<IntegerAttr>().ToInt64()] == kDynamic;
           }) < 2;
  };
  return groups == InherentAttribute(*inverse, 0) &&
         (!expands || llvm::all_of(groups.elements(), is_determined)) &&
         folding.Give(inverse->operand(0));
}

}  // namespace graft::internal
