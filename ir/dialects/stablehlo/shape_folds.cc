// The folders of the ops that only move elements.

#include <string>

#include "ir/dialects/common/fold_shapes.h"
#include "ir/dialects/common/slices.h"
#include "ir/dialects/stablehlo/folds.h"
#include "llvm/ADT/Sequence.h"

namespace graft::internal::hlo {
namespace {

using Numbers = llvm::SmallVector<int64_t, 6>;

// Empty unless it is an array<i64>, as it may be in another version of the dialect.
llvm::ArrayRef<int64_t> ListOf(const Operation& op, std::string_view name) {
  const auto list = op.GetAttribute(name).As<DenseArrayAttr>();
  return list && list.element_type().IsSignlessInteger(64) ? list.values<int64_t>()
                                                           : llvm::ArrayRef<int64_t>();
}

bool IsIdentity(llvm::ArrayRef<int64_t> dimensions, const Folding& folding) {
  return llvm::equal(dimensions,
                     llvm::seq<int64_t>(std::ssize(ShapeOf(folding.operand(0)).shape())));
}

bool FoldSameStaticType(Folding& folding) {
  return folding.type().As<ShapedType>().HasStaticShape() && FoldSameType(folding);
}

bool FoldSplat(Folding& folding) { return FoldReshapedConstant(folding, /*only_splats=*/true); }

// A view of a small constant operand, in the shape of the result.
class View {
 public:
  explicit View(Folding& folding)
      : folding_(folding),
        data_(folding.constant(0).As<DenseElementsAttr>()),
        type_(folding.type().As<ShapedType>()),
        steps_(type_.rank()) {}

  explicit operator bool() const {
    return data_ && type_.HasStaticShape() && type_.NumElements() <= kMaxFoldedElements &&
           data_.type().NumElements() > 0 && type_.element_type() == data_.type().element_type();
  }
  int64_t size(int64_t source) const { return data_.type().shape()[source]; }

  // The result's dimension runs along that of the source, from `first` by `step`.
  void Map(size_t dimension, int64_t source, int64_t first = 0, int64_t step = 1) {
    int64_t stride = 1;
    for (const int64_t extent : data_.type().shape().drop_front(source + 1)) stride *= extent;
    start_ += first * stride;
    if (type_.shape()[dimension] > 1 && size(source) > 1) steps_[dimension] = step * stride;
  }

  bool Give() const {
    const size_t width = ElementByteSize(type_.element_type());
    std::string raw;
    for (int64_t i = 0, count = type_.NumElements(); i < count; ++i) {
      int64_t source = start_, rest = i;
      for (size_t d = type_.rank(); d-- > 0; rest /= type_.shape()[d]) {
        source += rest % type_.shape()[d] * steps_[d];
      }
      raw += data_.raw_data().substr(data_.is_splat() ? 0 : source * width, width);
    }
    return folding_.Give(DenseElementsAttr::Get(type_, raw));
  }

 private:
  Folding& folding_;
  const DenseElementsAttr data_;
  const ShapedType type_;
  int64_t start_ = 0;
  Numbers steps_;
};

bool FoldReshape(Folding& folding) {
  const auto data = folding.constant(0).As<DenseElementsAttr>();
  return data && data.type().NumElements() <= kMaxFoldedElements &&
         FoldReshapedConstant(folding, /*only_splats=*/false);
}

bool FoldTranspose(Folding& folding) {
  const llvm::ArrayRef<int64_t> order = ListOf(folding.op(), "permutation");
  if (order.size() != folding.type().As<ShapedType>().rank()) return false;
  if (IsIdentity(order, folding) && FoldSameType(folding)) return true;
  if (const Operation* first = DefinedBy(folding.operand(0), "stablehlo.transpose")) {
    Numbers composed;
    for (const int64_t dimension : order)
      composed.push_back(ListOf(*first, "permutation")[dimension]);
    return folding.SetOperand(0, first->operand(0)) &&
           folding.SetAttribute("permutation", DenseArrayAttr::GetI64(first->context(), composed));
  }
  View view(folding);
  if (!view) return false;
  for (const auto [dimension, source] : llvm::enumerate(order)) view.Map(dimension, source);
  return view.Give();
}

bool FoldBroadcast(Folding& folding) {
  const llvm::ArrayRef<int64_t> places = ListOf(folding.op(), "broadcast_dimensions");
  if (places.size() != ShapeOf(folding.operand(0)).rank()) return false;
  if (IsIdentity(places, folding) && FoldSameStaticType(folding)) return true;
  View view(folding);
  if (!view) return false;
  for (const auto [source, dimension] : llvm::enumerate(places))
    view.Map(dimension, static_cast<int64_t>(source));
  return view.Give();
}

bool FoldSlice(Folding& folding) {
  const auto starts = ListOf(folding.op(), "start_indices"),
             steps = ListOf(folding.op(), "strides");
  View view(folding);
  if (!view || starts.size() != ShapeOf(folding.operand(0)).rank()) return false;
  for (const auto [d, first, step] : llvm::enumerate(starts, steps))
    view.Map(d, static_cast<int64_t>(d), first, step);
  return view.Give();
}

bool FoldReverse(Folding& folding) {
  if (!folding.op().GetAttribute("dimensions").Is<DenseArrayAttr>()) return false;
  const llvm::ArrayRef<int64_t> reversed = ListOf(folding.op(), "dimensions");
  const llvm::ArrayRef<int64_t> shape = ShapeOf(folding.operand(0)).shape();
  if (llvm::all_of(reversed, [&](int64_t d) { return shape[d] == 1; }))
    return FoldSameType(folding);
  View view(folding);
  if (!view) return false;
  for (int64_t d = 0; d < std::ssize(shape); ++d) {
    llvm::is_contained(reversed, d) ? view.Map(d, d, shape[d] - 1, -1) : view.Map(d, d);
  }
  return view.Give();
}

bool FoldPad(Folding& folding) {
  const auto is_none = [&](std::string_view name) {
    const llvm::ArrayRef<int64_t> amounts = ListOf(folding.op(), name);
    return llvm::count(amounts, 0) == std::ssize(ShapeOf(folding.operand(0)).shape());
  };
  return is_none("edge_padding_low") && is_none("edge_padding_high") &&
         is_none("interior_padding") && FoldSameType(folding);
}

int64_t NumberOf(const Folding& folding, std::string_view name) {
  return folding.op().GetAttribute(name).As<IntegerAttr>().ToInt64();
}

bool FoldConcatenate(Folding& folding) {
  if (folding.op().num_operands() == 1) return FoldSameType(folding);
  const auto type = folding.type().As<ShapedType>();
  const auto is_data = [](Value input) { return ConstantOf(input).Is<DenseElementsAttr>(); };
  if (!type.HasStaticShape() || type.NumElements() > kMaxFoldedElements ||
      type.NumElements() == 0 || !llvm::all_of(folding.op().operands(), is_data)) {
    return false;
  }
  int64_t num_rows = 1;
  for (const int64_t size : type.shape().take_front(NumberOf(folding, "dimension")))
    num_rows *= size;
  const size_t width = ElementByteSize(type.element_type());
  std::string raw;
  for (int64_t row = 0; row < num_rows; ++row) {
    for (const Value input : folding.op().operands()) {
      const auto data = ConstantOf(input).As<DenseElementsAttr>();
      const int64_t length = data.type().NumElements() / num_rows;
      for (int64_t i = row * length; i < (row + 1) * length; ++i) {
        raw += data.raw_data().substr(data.is_splat() ? 0 : i * width, width);
      }
    }
  }
  return folding.Give(DenseElementsAttr::Get(type, raw));
}

bool FoldDimensionSize(Folding& folding) {
  const ShapedType source = ShapeOf(folding.operand(0));
  const auto type = folding.type().As<ShapedType>();
  const int64_t size =
      source.has_rank() ? source.shape()[NumberOf(folding, "dimension")] : kDynamic;
  return size >= 0 && size <= INT32_MAX && type.HasStaticShape() &&
         folding.Give(
             DenseElementsAttr::GetSplat(type, IntegerAttr::Get(type.element_type(), size)));
}

bool FoldTupleElement(Folding& folding) {
  const Operation* tuple = DefinedBy(folding.operand(0), "stablehlo.tuple");
  const Value element = tuple ? tuple->operand(NumberOf(folding, "index")) : Value();
  return element && element.type() == folding.type() && folding.Give(element);
}

}  // namespace

void DefineShapeFolds(OpTable& table) {
  table.Amend("reshape slice", "1").Fold(FoldSameStaticType);
  table.Amend("reshape slice transpose reverse broadcast broadcast_in_dim", "1").Fold(FoldSplat);
  table.Amend("reshape", "1").Fold("reshape(x) => x").Fold(FoldReshape);
  table.Amend("transpose", "1").Fold(FoldTranspose);
  table.Amend("broadcast_in_dim", "1").Fold(FoldBroadcast);
  table.Amend("slice", "1").Fold(FoldSlice);
  table.Amend("reverse", "1").Fold(FoldReverse);
  table.Amend("pad", "11").Fold(FoldPad);
  table.Amend("concatenate", "*").Fold(FoldConcatenate);
  table.Amend("get_dimension_size", "1").Fold(FoldDimensionSize);
  table.Amend("get_tuple_element", "1").Fold(FoldTupleElement);
}

}  // namespace graft::internal::hlo
