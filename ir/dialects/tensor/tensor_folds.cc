// The folders of `tensor`.

#include <string>

#include "ir/dialects/common/fold_shapes.h"
#include "ir/dialects/common/slices.h"
#include "ir/dialects/tensor/tensor.h"

namespace graft::internal {
namespace {

// Whether a cast from `source` only forgets sizes.
bool ForgetsSizes(Type source, Type result) {
  const auto from = source.As<RankedTensorType>(), to = result.As<RankedTensorType>();
  return from && to && from.encoding() == to.encoding() &&
         std::ranges::equal(from.shape(), to.shape(),
                            [](int64_t a, int64_t b) { return a != kDynamic || b == kDynamic; });
}

bool FoldDynamicDimension(Folding& folding) {
  const std::optional<size_t> dimension = AskedDimension(folding);
  if (!dimension) return false;
  const Value source = folding.operand(0);
  if (const Operation* generate = DefinedBy(source, "tensor.generate")) {
    return folding.Give(DynamicSize(generate->operands(), ShapeOf(source), *dimension));
  }
  if (const Operation* slice = DefinedBy(source, "tensor.extract_slice")) {
    return ShapeOf(slice->operand(0)).rank() == ShapeOf(source).rank() &&
           folding.Give(Slice(*slice, 1).sizes[*dimension].value);
  }
  const Operation* cast = DefinedBy(source, "tensor.cast");
  return cast && ForgetsSizes(cast->operand(0).type(), source.type()) &&
         folding.SetOperand(0, cast->operand(0));
}

// The raw data of a constant that can be an element of this type; empty for any other.
std::string RawElement(Attribute constant, Type type) {
  if (const auto complex = type.As<ComplexType>()) {
    const auto parts = constant.As<ArrayAttr>();
    if (!parts || parts.elements().size() != 2) return {};
    return RawElement(parts.elements()[0], complex.element_type()) +
           RawElement(parts.elements()[1], complex.element_type());
  }
  if (!constant.Is<IntegerAttr>() && !constant.Is<FloatAttr>()) return {};
  return std::string(constant.storage()->bytes().substr(0, ElementByteSize(type)));
}

bool GiveElement(Folding& folding, DenseElementsAttr data, size_t index) {
  return folding.Give(data.Element(index),
                      folding.type().Is<ComplexType>() ? "complex.constant" : "");
}

// Of constant indices into a static shape, if they lie within it.
std::optional<int64_t> FlatIndex(ValueRange indices, ShapedType type) {
  int64_t flat = 0;
  for (const auto [value, size] : llvm::zip(indices, type.shape())) {
    const int64_t index = *ConstantInteger(value);
    if (index < 0 || index >= size) return std::nullopt;
    flat = flat * size + index;
  }
  return flat;
}

bool FoldExtract(Folding& folding) {
  const Value tensor = folding.operand(0);
  const auto data = folding.constant(0).As<DenseElementsAttr>();
  if (data && data.is_splat()) return GiveElement(folding, data, 0);
  const ValueRange indices = OperandGroup(folding.op(), 1);
  if (!llvm::all_of(indices, [](Value index) { return ConstantInteger(index).has_value(); })) {
    return false;
  }
  if (const Operation* list = DefinedBy(tensor, "tensor.from_elements"); list || data) {
    const std::optional<int64_t> flat = FlatIndex(indices, ShapeOf(tensor));
    return flat && (list ? folding.Give(list->operand(*flat)) : GiveElement(folding, data, *flat));
  }
  const Operation* insert = DefinedBy(tensor, "tensor.insert");
  const auto are_same = [](Value a, Value b) { return ConstantInteger(a) == ConstantInteger(b); };
  return insert && llvm::equal(OperandGroup(*insert, 2), indices, are_same) &&
         folding.Give(insert->operand(0));
}

bool FoldInsert(Folding& folding) {
  const auto data = folding.constant(1).As<DenseElementsAttr>();
  return data && data.is_splat() && data.Element(0) == folding.constant(0) && folding.Give(data);
}

// The constant whose data is that of `elements`, which are all of them or just one.
bool GiveData(Folding& folding, ValueRange elements) {
  const auto type = folding.type().As<ShapedType>();
  if (!type.HasStaticShape() || ElementByteSize(type.element_type()) == 0) return false;
  std::string raw;
  for (const Value element : elements) {
    const std::string bytes = RawElement(ConstantOf(element), type.element_type());
    if (bytes.empty()) return false;
    raw += bytes;
  }
  return folding.Give(DenseElementsAttr::Get(type, raw));
}

bool FoldSplat(Folding& folding) {
  return folding.constant(0).Is<TypedAttr>() &&
         GiveData(folding, folding.op().operands().Slice(0, 1));
}

bool FoldResizedSplat(Folding& folding) {
  return FoldReshapedConstant(folding, /*only_splats=*/true);
}

bool FoldReshape(Folding& folding) {
  const Value source = folding.operand(0);
  if (!source.type().Is<RankedTensorType>() || source.type() != folding.type()) return false;
  const llvm::ArrayRef<int64_t> shape = ShapeOf(source).shape();
  if (shape.size() <= 1) return folding.Give(source);
  const Operation* sizes = DefinedBy(folding.operand(1), "tensor.from_elements");
  if (!sizes || sizes->num_operands() != shape.size()) return false;
  for (const auto [i, size] : llvm::enumerate(sizes->operands())) {
    const Operation* dim = DefinedBy(size, "tensor.dim");
    const bool is_own = dim ? dim->operand(0) == source &&
                                  ConstantInteger(dim->operand(1)) == static_cast<int64_t>(i)
                            : ConstantInteger(size) == shape[i];
    if (!is_own) return false;
  }
  return folding.Give(source);
}

// The op that defines `value`, if it has inserted a tensor of this type at this place.
const Operation* InsertedAt(Value value, const Slice& place, Type type) {
  const Operation* insert = DefinedBy(value, "tensor.insert_slice");
  return insert && insert->operand(0).type() == type && Slice(*insert, 2) == place ? insert
                                                                                   : nullptr;
}

bool FoldExtractSlice(Folding& folding) {
  const Slice slice(folding.op(), 1);
  if (slice.Covers(ShapeOf(folding.operand(0))) && FoldSameType(folding)) return true;
  const Operation* insert = InsertedAt(folding.operand(0), slice, folding.type());
  return insert && folding.Give(insert->operand(0));
}

bool FoldInsertSlice(Folding& folding) {
  const Value source = folding.operand(0), destination = folding.operand(1);
  const Slice slice(folding.op(), 2);
  if (slice.Covers(ShapeOf(destination)) && FoldSameType(folding)) return true;
  if (const Operation* overwritten = InsertedAt(destination, slice, source.type())) {
    return folding.SetOperand(1, overwritten->operand(1));
  }
  const Operation* extract = DefinedBy(source, "tensor.extract_slice");
  const bool puts_back =
      extract && extract->operand(0) == destination && Slice(*extract, 1) == slice;
  const bool is_empty = llvm::any_of(slice.sizes, [](Extent size) { return size.number == 0; });
  return (puts_back || is_empty) && folding.Give(destination);
}

// With a negative amount at one end, the elements shift although the shape stays.
bool FoldPad(Folding& folding) {
  const Operation& op = folding.op();
  const auto shifts = [](Extent amount) { return amount.number != kDynamic && amount.number != 0; };
  return folding.type().As<ShapedType>().HasStaticShape() && !op.GetAttribute("nofold") &&
         llvm::none_of(ExtentsOf(op, 0, 1), shifts) && FoldSameType(folding);
}

}  // namespace

void DefineTensorFolds(OpTable& table) {
  table.Amend("cast bitcast").Fold(FoldSameType);
  table.Amend("concat").Fold(
      [](Folding& folding) { return folding.op().num_operands() == 1 && FoldSameType(folding); });
  table.Amend("rank").Fold(FoldRank);
  table.Amend("dim").Fold(FoldStaticDimension).Fold(FoldDynamicDimension);
  table.Amend("extract").Fold(FoldExtract);
  table.Amend("insert").Fold(FoldInsert);
  table.Amend("from_elements").Fold([](Folding& folding) {
    return GiveData(folding, folding.op().operands());
  });
  table.Amend("splat").Fold(FoldSplat);
  table.Amend("gather reshape extract_slice").Fold(FoldResizedSplat);
  table.Amend("reshape").Fold("reshape(x, _), _ => x").Fold(FoldReshape);
  table.Amend("collapse_shape expand_shape").Fold(FoldRegrouping);
  table.Amend("extract_slice").Fold(FoldExtractSlice);
  table.Amend("insert_slice").Fold(FoldInsertSlice);
  table.Amend("pad").Fold(FoldPad);
}

}  // namespace graft::internal
