// The ops of the `memref` dialect that give another view of a buffer.

#include <optional>

#include "ir/affine.h"
#include "ir/definition/layouts.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/common/slices.h"
#include "ir/dialects/memref/memref.h"
#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "ir/text/format/op_syntax.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

using enum Trait;

// Empty without a rank or strides.
std::optional<Layout> LayoutOf(Value value) {
  const auto type = value.type().As<MemRefType>();
  return type ? StridedLayoutOf(type) : std::nullopt;
}

Attribute MemorySpaceOf(Value value) {
  const Type type = value.type();
  return type.Is<MemRefType>() ? type.As<MemRefType>().memory_space()
                               : type.As<UnrankedMemRefType>().memory_space();
}

std::string CannotView(const Operation& op, std::string_view reason) {
  return StrCat("cannot view ", op.operand(0).type(), " as ", op.result(0).type(), ": ", reason);
}

std::string VerifySameSpace(const Operation& op) {
  if (MemorySpaceOf(op.operand(0)) == MemorySpaceOf(op.result(0))) return {};
  return CannotView(op, "the memory spaces differ");
}

std::string VerifyCast(const Operation& op) {
  const ShapedType source = ShapeOf(op.operand(0));
  if (!source.has_rank() && !ShapeOf(op.result(0)).has_rank()) {
    return CannotView(op, "one must have a rank");
  }
  const std::optional<Layout> from = LayoutOf(op.operand(0));
  const std::optional<Layout> to = LayoutOf(op.result(0));
  if (from && to) {
    bool agree = AreCompatible(from->offset, to->offset);
    for (size_t i = 0; i < source.rank(); ++i) {
      const bool is_unit = source.shape()[i] == 1 || ShapeOf(op.result(0)).shape()[i] == 1;
      agree &= is_unit || AreCompatible(from->strides[i], to->strides[i]);
    }
    if (!agree) return CannotView(op, "the layouts differ");
  }
  const std::string problem = VerifySameElements(op.operand(0), op.result(0));
  return problem.empty() ? VerifySameSpace(op) : problem;
}

std::string VerifyMemorySpaceCast(const Operation& op) {
  const auto from = op.operand(0).type().As<MemRefType>();
  const auto to = op.result(0).type().As<MemRefType>();
  if (from && to ? from.shape() == to.shape() && from.layout() == to.layout() : !from && !to)
    return {};
  return CannotView(op, "only the memory space may differ");
}

std::string VerifySubview(const Operation& op) {
  std::string problem = VerifySlice(op, 1, op.operand(0), op.result(0));
  if (problem.empty()) problem = VerifySameSpace(op);
  const std::optional<Layout> from = LayoutOf(op.operand(0));
  const std::optional<Layout> to = LayoutOf(op.result(0));
  if (!problem.empty() || !from || !to) return problem;
  const llvm::ArrayRef<int64_t> shape = ShapeOf(op.result(0)).shape();
  int64_t offset = from->offset;
  size_t next = 0;
  for (const auto [source_stride, start, size, step] :
       llvm::zip(from->strides, Integers(op, 0), Integers(op, 1), Integers(op, 2))) {
    offset = AddExtents(offset, MultiplyExtents(start, source_stride));
    next += next < shape.size() && shape[next] == size &&
            to->strides[next] == MultiplyExtents(step, source_stride);
  }
  if (next < shape.size()) return CannotView(op, "the strides do not follow from the slice");
  return offset == to->offset ? "" : CannotView(op, "the offset does not follow from the slice");
}

std::string VerifyReinterpretCast(const Operation& op) {
  const llvm::ArrayRef<int64_t> shape = ShapeOf(op.result(0)).shape();
  std::string problem = VerifySameElements(op.operand(0), op.result(0));
  for (size_t i = 0; i < 3 && problem.empty(); ++i) {
    problem = VerifyIndexList(op, 1 + i, i, i == 0 ? 1 : shape.size());
  }
  if (!problem.empty()) return problem;
  const auto fits = [](int64_t in_type, int64_t given) {
    return in_type == kDynamic || in_type == given;
  };
  const std::optional<Layout> layout = LayoutOf(op.result(0));
  if (!std::ranges::equal(shape, Integers(op, 1), fits) ||
      (layout && !(fits(layout->offset, Integers(op, 0)[0]) &&
                   std::ranges::equal(layout->strides, Integers(op, 2), fits)))) {
    return CannotView(op, "the type contradicts the offset, sizes or strides");
  }
  return VerifySameSpace(op);
}

std::string VerifyView(const Operation& op) {
  if (!HasIdentityLayout(op.operand(0).type()) || !HasIdentityLayout(op.result(0).type())) {
    return CannotView(op, "neither may have a layout");
  }
  const std::string problem = VerifyDynamicSizes(op.result(0), OperandGroup(op, 2));
  return problem.empty() ? VerifySameSpace(op) : problem;
}

bool ParseTranspose(OpParser& parser, ParsedOp& op) {
  UnresolvedOperand source;
  llvm::SmallVector<std::string_view, 4> names;
  llvm::SmallVector<AffineExpr, 4> results;
  const auto parse_result = [&] {
    const auto* found = llvm::find(names, parser.PeekKeyword());
    if (found == names.end()) return parser.Expected("a dimension");
    results.push_back(AffineExpr::GetDimension(parser.context(), found - names.begin()));
    return parser.ExpectKeyword(*found);
  };
  Type type;
  if (!parser.ParseOperand(source) ||
      !parser.ParseList('(', ')', [&] { return parser.ParseKeyword(names.emplace_back()); }) ||
      !parser.Expect("->") || !parser.ParseList('(', ')', parse_result)) {
    return false;
  }
  AddAttribute(op, "permutation", AffineMapAttr::Get(parser.context(), names.size(), 0, results));
  return parser.ParseOptionalAttributeDict(op.attributes) && parser.ParseColonType(type) &&
         parser.Resolve(source, type, op.operands) && parser.ExpectKeyword("to") &&
         parser.ParseType(op.result_types.emplace_back());
}

void PrintTranspose(const Operation& op, OpPrinter& printer) {
  const auto results = InherentAttribute(op, 0).As<AffineMapAttr>().results();
  int64_t next = 0;
  printer << ' ' << op.operand(0) << " (";
  printer.WriteList(results, [&](AffineExpr) { printer << 'd' << next++; });
  printer << ") -> (";
  printer.WriteList(results, [&](AffineExpr result) { printer << 'd' << result.value(); });
  printer << ')';
  PrintAttributes(printer, op, {"permutation"});
  printer << " : " << op.operand(0).type() << " to " << op.result(0).type();
}

std::string VerifyTranspose(const Operation& op) {
  const auto map = InherentAttribute(op, 0).As<AffineMapAttr>();
  const llvm::ArrayRef<int64_t> source = ShapeOf(op.operand(0)).shape();
  llvm::SmallVector<bool, 8> is_taken(source.size());
  llvm::SmallVector<int64_t, 4> shape;
  for (const AffineExpr result : map.results()) {
    if (result.op() != AffineExpr::Op::kDimension || result.value() >= std::ssize(source) ||
        std::exchange(is_taken[result.value()], true)) {
      break;
    }
    shape.push_back(source[result.value()]);
  }
  if (map.num_dimensions() != source.size() || map.results().size() != source.size() ||
      shape.size() != source.size() || map.num_symbols() > 0) {
    return StrCat("needs a permutation of the dimensions of ", op.operand(0).type());
  }
  if (!ShapeOf(op.result(0)).shape().equals(shape)) {
    return CannotView(op, "the shape does not follow from the permutation");
  }
  if (const std::optional<Layout> from = LayoutOf(op.operand(0))) {
    Layout permuted = {from->offset};
    for (const AffineExpr result : map.results())
      permuted.strides.push_back(from->strides[result.value()]);
    if (LayoutOf(op.result(0)) != permuted)
      return CannotView(op, "the strides do not follow from the permutation");
  }
  const std::string problem = VerifySameElements(op.operand(0), op.result(0));
  return problem.empty() ? VerifySameSpace(op) : problem;
}

// The number of dimensions in each group of a valid `collapse_shape` or `expand_shape`.
auto GroupSizes(const Operation& op) {
  return llvm::map_range(InherentAttribute(op, 0).As<ArrayAttr>().elements(),
                         [](Attribute group) { return group.As<ArrayAttr>().elements().size(); });
}

// Empty unless each group is contiguous, as far as can be told.
std::optional<Layout> CollapsedLayout(const Operation& op, const Layout& source) {
  llvm::ArrayRef<int64_t> shape = ShapeOf(op.operand(0)).shape(), strides = source.strides;
  Layout layout = {source.offset};
  for (const size_t size : GroupSizes(op)) {
    if (size == 0) return std::nullopt;
    size_t last = size - 1;
    while (last > 0 && shape[last] == 1) --last;
    int64_t stride = last > 0 && shape[last] == kDynamic ? kDynamic : strides[last];
    layout.strides.push_back(stride);
    for (size_t i = size - 1; i > 0; --i) {
      stride = MultiplyExtents(stride, shape[i]);
      if (shape[i - 1] != 1 && !AreCompatible(stride, strides[i - 1])) return std::nullopt;
    }
    shape = shape.drop_front(size);
    strides = strides.drop_front(size);
  }
  return layout;
}

std::optional<Layout> ExpandedLayout(const Operation& op, const Layout& source) {
  const llvm::ArrayRef<int64_t> shape = ShapeOf(op.result(0)).shape();
  Layout layout = {source.offset};
  layout.strides.assign(shape.size(), 1);
  size_t first = 0;
  for (auto [size, outer_stride] : llvm::zip(GroupSizes(op), source.strides)) {
    int64_t stride = outer_stride;
    for (size_t i = first + size; i-- > first;) {
      layout.strides[i] = std::exchange(stride, MultiplyExtents(stride, shape[i]));
    }
    first += size;
  }
  return layout;
}

// The result has no layout if the source has the identity, and else strides that follow from it.
template <std::optional<Layout> (*kRegroup)(const Operation&, const Layout&)>
std::string VerifyRegroupedLayout(const Operation& op) {
  Attribute wanted;
  if (!HasIdentityLayout(op.operand(0).type())) {
    const std::optional<Layout> source = LayoutOf(op.operand(0));
    const std::optional<Layout> layout = source ? kRegroup(op, *source) : std::nullopt;
    if (!layout) return CannotView(op, "the source is not contiguous where it must be");
    wanted = StridedLayoutAttr::Get(op.context(), layout->offset, layout->strides);
  }
  if (op.result(0).type().As<MemRefType>().layout() == wanted) return VerifySameSpace(op);
  return CannotView(op, wanted ? StrCat("the layout must be ", wanted) : "it must have no layout");
}

std::string VerifyOutputShape(const Operation& op) {
  const auto fits = [](int64_t extent, int64_t given) {
    return extent == kDynamic || extent == given;
  };
  if (llvm::equal(ShapeOf(op.result(0)).shape(), Integers(op, 1), fits)) return {};
  return StrCat("has an output shape that contradicts ", op.result(0).type());
}

bool InferMetadata(const OperationParts& parts, llvm::SmallVectorImpl<Type>& types) {
  const auto source = parts.operands[0].type().As<MemRefType>();
  types.push_back(MemRefType::Get({}, source.element_type(), {}, source.memory_space()));
  types.append(1 + 2 * source.rank(), IndexType::Get(source.context()));
  return true;
}

void DefineSlices(OpTable& table) {
  table
      .Op("subview", StrCat("source:ranked_memref ", kSliceArguments, " -> result:ranked_memref"),
          kPure | kOperandSegments,
          StrCat("$source ", kSliceFormat, " `:` type($source) `to` type($result)"))
      .NameResult("subview")
      .Verify(VerifySubview);
  table
      .Op("reinterpret_cast", StrCat("source:memref ", kSliceArguments, " -> result:ranked_memref"),
          kPure | kOperandSegments,
          "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) "
          "`` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) "
          "`` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) "
          "attr-dict `:` type($source) `to` type($result)")
      .NameResult("reinterpret_cast")
      .Verify(VerifyReinterpretCast);
  table
      .Op("view", "source:bytes byte_shift:index sizes:index* -> :ranked_memref", kPure,
          "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` "
          "type(results)")
      .NameResult("view")
      .Verify(VerifyView);
  table
      .Op("extract_strided_metadata",
          "source:ranked_memref -> base_buffer:scalar_memref offset:index sizes,strides:index*",
          kPure | kSameVariadicResultSize, "$source `:` type($source) `->` type(results) attr-dict")
      .Infer(InferMetadata)
      .Verify(VerifyInferredResults);
  table
      .Op("extract_aligned_pointer_as_index", "source:memref -> aligned_pointer:index",
          kPure | kSameVariadicResultSize, "$source `:` type($source) `->` type(results) attr-dict")
      .NameResult("intptr");
}

}  // namespace

void DefineMemRefViews(OpTable& table) {
  table.DefineType("bytes", "a 1-D memref of i8", [](Type type) {
    return IsOneDimensionalMemRef(type) && type.ElementTypeOrSelf().IsSignlessInteger(8);
  });
  table.DefineType("shape", "a 1-D memref of signless integers or indices", [](Type type) {
    return IsOneDimensionalMemRef(type) && IsSignlessIntegerOrIndex(type.ElementTypeOrSelf());
  });
  table.DefineType("scalar_memref", "a 0-D memref",
                   [](Type type) { return type.Is<MemRefType>() && IsZeroDimensional(type); });
  DefineSlices(table);
  constexpr std::string_view kCast = "$source attr-dict `:` type($source) `to` type($dest)";
  table.Op("cast", "source:memref -> dest:memref", kPure | kSameOperandsAndResultShape, kCast)
      .NameResult("cast")
      .Verify(VerifyCast);
  table
      .Op("memory_space_cast", "source:memref -> dest:memref",
          kPure | kSameOperandsAndResultShape | kSameOperandsAndResultElementType, kCast)
      .NameResult("memspacecast")
      .Verify(VerifyMemorySpaceCast);
  table
      .Op("collapse_shape", "src:ranked_memref reassociation:index_lists -> result:ranked_memref",
          kPure, kCollapseFormat)
      .NameResult("collapse_shape")
      .Verify(VerifyCollapse)
      .Verify(VerifyRegroupedLayout<CollapsedLayout>);
  table
      .Op("expand_shape",
          "src:ranked_memref reassociation:index_lists output_shape:index* "
          "static_output_shape:i64_array -> result:ranked_memref",
          kPure, kExpandFormat)
      .NameResult("expand_shape")
      .Verify(VerifyExpand)
      .Verify(VerifyOutputShape)
      .Verify(VerifyRegroupedLayout<ExpandedLayout>);
  table
      .Op("reshape", "source:memref shape:shape -> result:memref", kReadsOrAllocates | kOnlyReads,
          "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
      .NameResult("reshape")
      .Verify(VerifyReshape);
  table.Op("transpose", "in:ranked_memref permutation:affine_map -> :ranked_memref", kPure)
      .Syntax(ParseTranspose, PrintTranspose)
      .NameResult("transpose")
      .Verify(VerifyTranspose);
}

}  // namespace graft::internal
