// The folders of `memref`.

#include "ir/affine.h"
#include "ir/definition/layouts.h"
#include "ir/dialects/common/fold_shapes.h"
#include "ir/dialects/common/slices.h"
#include "ir/dialects/memref/memref.h"
#include "llvm/ADT/Sequence.h"

namespace graft::internal {
namespace {

// What `value` is a cast of, if that has a rank.
Value RankedSource(Value value) {
  const Operation* cast = value.type().Is<ShapedType>() ? DefinedBy(value, "memref.cast") : nullptr;
  return cast && cast->operand(0).type().Is<MemRefType>() ? cast->operand(0) : Value();
}

// Has the operands from `kFirst` on skip a cast.
template <uint32_t kFirst>
bool SkipCasts(Folding& folding) {
  bool has_skipped = false;
  for (uint32_t i = kFirst; i < folding.op().num_operands(); ++i) {
    if (i == 0 || kFirst == 0 || folding.operand(i) != folding.operand(0)) {
      has_skipped |= folding.SetOperand(i, RankedSource(folding.operand(i)));
    }
  }
  return has_skipped;
}

// Whether a cast from `source` only forgets sizes, strides or the offset.
bool OnlyForgets(Type source, Type result) {
  const auto from = source.As<MemRefType>(), to = result.As<MemRefType>();
  if (!from || !to) return false;
  const std::optional<Layout> before = StridedLayoutOf(from), after = StridedLayoutOf(to);
  const auto keeps = [](int64_t a, int64_t b) { return a != kDynamic || b == kDynamic; };
  return before && after && llvm::equal(from.shape(), to.shape(), keeps) &&
         keeps(before->offset, after->offset) &&
         llvm::equal(before->strides, after->strides, keeps);
}

bool FoldCopy(Folding& folding) {
  return llvm::any_of(llvm::seq(2U), [&](uint32_t i) {
    const Value source = RankedSource(folding.operand(i));
    return source && OnlyForgets(source.type(), folding.operand(i).type()) &&
           folding.SetOperand(i, source);
  });
}

// The dimensions that a subview drops have size 1, so the dynamic ones keep their order.
Value SizeOfSubview(const Operation& subview, size_t dimension) {
  const ValueRange sizes = OperandGroup(subview, 2);
  const ShapedType type = ShapeOf(subview.result(0));
  return llvm::count(type.shape(), kDynamic) == sizes.size() ? DynamicSize(sizes, type, dimension)
                                                             : Value();
}

bool FoldDynamicDimension(Folding& folding) {
  const std::optional<size_t> dimension = AskedDimension(folding);
  const Operation* producer = folding.operand(0).defining_op();
  if (!dimension || !producer) return false;
  const std::string_view name = producer->name().str();
  const ShapedType type = ShapeOf(folding.operand(0));
  if (name == "memref.alloc" || name == "memref.alloca" || name == "memref.view") {
    const ValueRange sizes = OperandGroup(*producer, name == "memref.view" ? 2 : 0);
    return folding.Give(DynamicSize(sizes, type, *dimension));
  }
  if (name == "memref.subview") return folding.Give(SizeOfSubview(*producer, *dimension));
  if (name == "memref.reinterpret_cast") {
    return folding.Give(Slice(*producer, 1).sizes[*dimension].value);
  }
  return SkipCasts<0>(folding);
}

// The results that the type tells become constants, and the op stays for the others.
bool FoldMetadata(Folding& folding) {
  const Operation& op = folding.op();
  const auto type = op.operand(0).type().As<MemRefType>();
  const std::optional<Layout> layout = StridedLayoutOf(type);
  if (!layout) return false;
  llvm::SmallVector<int64_t, 10> numbers = {kDynamic, layout->offset};
  llvm::append_range(numbers, type.shape());
  llvm::append_range(numbers, layout->strides);
  bool has_folded = folding.SetOperand(0, RankedSource(op.operand(0)));
  for (const auto [result, number] : llvm::zip(op.results(), numbers)) {
    const bool is_known = number != kDynamic && result.has_uses();
    is_known ? folding.Give(IndexAttribute(op.context(), number)) : folding.Give(result);
    has_folded |= is_known;
  }
  return has_folded;
}

bool FoldReinterpretation(Folding& folding) {
  const Value source = folding.operand(0);
  const Operation* subview = DefinedBy(source, "memref.subview");
  if (DefinedBy(source, "memref.reinterpret_cast") || DefinedBy(source, "memref.cast") ||
      (subview && AreAll(Slice(*subview, 1).offsets, 0))) {
    return folding.SetOperand(0, source.defining_op()->operand(0));
  }
  // A dynamic stride may differ although the types do not.
  const auto type = folding.type().As<MemRefType>();
  const std::optional<Layout> layout = StridedLayoutOf(type);
  return type.HasStaticShape() && Integers(folding.op(), 0)[0] == 0 && layout &&
         !llvm::is_contained(layout->strides, kDynamic) && FoldSameType(folding);
}

bool FoldSubview(Folding& folding) {
  const auto type = folding.type().As<MemRefType>();
  if (folding.operand(0).type() != type) return false;
  const std::optional<Layout> layout = StridedLayoutOf(type);
  if (type.HasStaticShape() && layout && layout->offset != kDynamic &&
      !llvm::is_contained(layout->strides, kDynamic)) {
    return folding.Give(folding.operand(0));
  }
  const Operation* inner = DefinedBy(folding.operand(0), "memref.subview");
  const Slice slice(folding.op(), 1);
  return inner && AreAll(slice.offsets, 0) && AreAll(slice.strides, 1) &&
         slice.sizes == Slice(*inner, 1).sizes && folding.Give(folding.operand(0));
}

bool FoldView(Folding& folding) {
  return ShapeOf(folding.operand(0)).HasStaticShape() && ConstantInteger(folding.operand(1)) == 0 &&
         FoldSameType(folding);
}

bool FoldTranspose(Folding& folding) {
  const auto outer = InherentAttribute(folding.op(), 0).As<AffineMapAttr>();
  if (outer.IsIdentity() && FoldSameType(folding)) return true;
  const Operation* first = DefinedBy(folding.operand(0), "memref.transpose");
  if (!first) return false;
  const auto inner = InherentAttribute(*first, 0).As<AffineMapAttr>();
  llvm::SmallVector<AffineExpr, 4> composed;
  for (const AffineExpr dimension : outer.results())
    composed.push_back(inner.results()[dimension.value()]);
  return folding.SetOperand(0, first->operand(0)) &&
         folding.SetAttribute("permutation",
                              AffineMapAttr::Get(outer.context(), composed.size(), 0, composed));
}

bool FoldRepeatedAssumption(Folding& folding) {
  const Operation* first = DefinedBy(folding.operand(0), "memref.assume_alignment");
  return first && first->properties() == folding.op().properties() &&
         folding.Give(folding.operand(0));
}

}  // namespace

void DefineMemRefFolds(OpTable& table) {
  table.Amend("cast load dealloc prefetch dma_start dma_wait").Fold(SkipCasts<0>);
  table.Amend("store atomic_rmw").Fold(SkipCasts<1>);
  table.Amend("memory_space_cast").Fold("memory_space_cast(x) => x");
  table.Amend("cast memory_space_cast").Fold(FoldSameType);
  table.Amend("copy").Fold(FoldCopy);
  table.Amend("rank").Fold(FoldRank);
  table.Amend("dim").Fold(FoldStaticDimension).Fold(FoldDynamicDimension);
  table.Amend("extract_strided_metadata").Fold(FoldMetadata);
  table.Amend("reinterpret_cast").Fold(FoldReinterpretation);
  table.Amend("subview").Fold(FoldSubview);
  table.Amend("view").Fold(FoldView);
  table.Amend("transpose").Fold(FoldTranspose);
  table.Amend("collapse_shape expand_shape").Fold(FoldRegrouping);
  table.Amend("assume_alignment").Fold(FoldRepeatedAssumption);
}

}  // namespace graft::internal
