// The `tensor` dialect.

#include "ir/dialects/tensor/tensor.h"

#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/common/slices.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

using enum Trait;

std::string VerifyCast(const Operation& op) {
  const Type from = op.operand(0).type();
  const Type to = op.result(0).type();
  if (HaveCompatibleShapes(from, to)) return VerifySameElements(op.operand(0), op.result(0));
  return StrCat("cannot cast ", from, " to ", to, ": the shapes differ");
}

std::string VerifyBitcast(const Operation& op) {
  const Type from = op.operand(0).type();
  const Type to = op.result(0).type();
  if (HaveCompatibleShapes(from, to) &&
      from.ElementTypeOrSelf().BitWidth() == to.ElementTypeOrSelf().BitWidth()) {
    return {};
  }
  return StrCat("cannot cast ", from, " to ", to, ": shapes and widths must agree");
}

std::string VerifyConcat(const Operation& op) {
  if (op.num_operands() == 0) return "needs at least one operand";
  const ShapedType result = ShapeOf(op.result(0));
  const uint64_t axis = InherentAttribute(op, 0).As<IntegerAttr>().ToInt64();
  if (axis >= result.rank()) return StrCat("joins along a dimension that ", result, " lacks");
  llvm::SmallVector<int64_t, 4> shape(result.shape());
  int64_t length = 0;
  for (const Value input : op.operands()) {
    const ShapedType type = ShapeOf(input);
    bool fits = type.rank() == shape.size() && type.element_type() == result.element_type();
    for (size_t i = 0; fits && i < shape.size(); ++i) {
      fits = i == axis || AreCompatible(shape[i], type.shape()[i]);
      if (shape[i] == kDynamic) shape[i] = type.shape()[i];
    }
    if (!fits) return StrCat("cannot join ", type, " into ", result);
    length = AddExtents(length, type.shape()[axis]);
  }
  if (AreCompatible(length, result.shape()[axis])) return {};
  return StrCat("has operands of the total length ", length, ", but the result ", result);
}

// The body computes an element of the result from its indices.
std::string VerifyElementBody(const Operation& op) {
  const llvm::SmallVector<Type, 4> indices(ShapeOf(op.result(0)).rank(),
                                           IndexType::Get(op.context()));
  return CompareTypes(op.region(0).front()->arguments().types(), "block argument", indices,
                      "the indices of its result are");
}

std::string VerifyYield(const Operation& op) {
  const Operation& parent = *op.parent_op();
  if (parent.num_results() != 1) return {};
  return CompareTypes(op.operands().types(), "operand",
                      {parent.result(0).type().ElementTypeOrSelf()}, "the tensor's elements are");
}

std::string VerifyGenerate(const Operation& op) {
  const std::string problem = VerifyDynamicSizes(op.result(0), op.operands());
  return problem.empty() ? VerifyElementBody(op) : problem;
}

std::string VerifyPad(const Operation& op) {
  llvm::SmallVector<int64_t, 4> shape(ShapeOf(op.operand(0)).shape());
  for (size_t side = 0; side < 2; ++side) {
    std::string problem = VerifyIndexList(op, 1 + side, side, shape.size());
    if (!problem.empty()) return problem;
    for (auto [extent, padding] : llvm::zip(shape, Integers(op, side))) {
      extent = AddExtents(extent, padding);
    }
  }
  const auto fits = [](int64_t padded, int64_t given) {
    return padded == kDynamic || padded == given;
  };
  if (!std::ranges::equal(shape, ShapeOf(op.result(0)).shape(), fits)) {
    return StrCat("does not pad ", op.operand(0).type(), " to ", op.result(0).type());
  }
  return VerifyElementBody(op);
}

// `slices` holds a slice of `whole` for each list of coordinates in `indices`.
std::string VerifyGathered(const Operation& op, Value whole, Value indices, Value slices) {
  const llvm::ArrayRef<int64_t> dimensions = Integers(op, 0);
  const llvm::ArrayRef<int64_t> shape = ShapeOf(whole).shape();
  const llvm::ArrayRef<int64_t> lists = ShapeOf(indices).shape();
  if (dimensions.empty() || dimensions[0] < 0 || dimensions.back() >= std::ssize(shape) ||
      std::ranges::adjacent_find(dimensions, std::greater_equal()) != dimensions.end()) {
    return StrCat("needs a rising list of dimensions of ", whole.type());
  }
  if (lists.empty() || lists.back() != std::ssize(dimensions)) {
    return StrCat("needs ", Count(dimensions.size(), "coordinate"), " in the last dimension of ",
                  indices.type());
  }
  llvm::SmallVector<int64_t, 8> full(lists.drop_back());
  llvm::SmallVector<int64_t, 8> reduced = full;
  for (int64_t i = 0; i < std::ssize(shape); ++i) {
    const bool is_indexed = std::ranges::binary_search(dimensions, i);
    full.push_back(is_indexed ? 1 : shape[i]);
    if (!is_indexed) reduced.push_back(shape[i]);
  }
  const llvm::ArrayRef<int64_t> given = ShapeOf(slices).shape();
  if (given.equals(full) || given.equals(reduced)) return VerifySameElements(whole, slices);
  return StrCat("has slices of ", whole.type(), " that do not make ", slices.type());
}

std::string VerifyScatter(const Operation& op) {
  if (!InherentAttribute(op, 1)) return "needs the attribute 'unique'";
  return VerifyGathered(op, op.operand(1), op.operand(2), op.operand(0));
}

bool AllElements(Type type, llvm::SmallVectorImpl<Type>& types) {
  const auto tensor = type.As<RankedTensorType>();
  if (!tensor || !tensor.HasStaticShape() || tensor.NumElements() > kMaxArity) return false;
  types.append(tensor.NumElements(), tensor.element_type());
  return true;
}

void DefineWords(OpTable& table) {
  table.DefineType("number_tensor", "a tensor of integers or floats", [](Type type) {
    const Type element = type.ElementTypeOrSelf();
    return IsTensor(type) && (element.Is<IntegerType>() || element.Is<FloatType>());
  });
  table.DefineType(
      "index_tensor", "a ranked tensor of signless integers or indices", [](Type type) {
        return type.Is<RankedTensorType>() && IsSignlessIntegerOrIndex(type.ElementTypeOrSelf());
      });
  table.DefineType("shape", "a 1-D tensor of signless integers or indices", [](Type type) {
    return type.Is<RankedTensorType>() && type.As<ShapedType>().rank() == 1 &&
           IsSignlessIntegerOrIndex(type.ElementTypeOrSelf());
  });
  table.DefineType("static_tensor", "a tensor of static shape", [](Type type) {
    return IsTensor(type) && type.As<ShapedType>().HasStaticShape();
  });
  table.DefineType("dimensioned", "a tensor that is not 0-D",
                   [](Type type) { return IsTensor(type) && !IsZeroDimensional(type); });
}

void DefineShapeOps(OpTable& table) {
  constexpr std::string_view kCast = "$source attr-dict `:` type($source) `to` type($dest)";
  table.Op("cast", "source:tensor -> dest:tensor", kPure, kCast)
      .NameResult("cast")
      .Verify(VerifyCast);
  table.Op("bitcast", "source:number_tensor -> dest:number_tensor", kPure, kCast)
      .Verify(VerifyBitcast);
  table
      .Op("collapse_shape", "src:tensor reassociation:index_lists -> result:tensor", kPure,
          kCollapseFormat)
      .NameResult("collapsed")
      .Verify(VerifyCollapse);
  table
      .Op("expand_shape",
          "src:tensor reassociation:index_lists output_shape:index* "
          "static_output_shape:i64_array -> result:tensor",
          kPure, kExpandFormat)
      .NameResult("expanded")
      .Verify(VerifyExpand);
  table
      .Op("reshape", "source:tensor shape:shape -> result:tensor", kPure,
          "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
      .NameResult("reshape")
      .Verify(VerifyReshape);
  table
      .Op("dim", "source:dimensioned index:index -> result:index", kPure,
          "attr-dict $source `,` $index `:` type($source)")
      .NameResult("dim");
  table.Op("rank", "tensor:tensor -> :index", kPure, "$tensor attr-dict `:` type($tensor)")
      .NameResult("rank");
}

void DefineConstructors(OpTable& table) {
  table
      .Op("empty", "dynamicSizes:index* -> result:ranked_tensor", kPure,
          "`(` $dynamicSizes `)` attr-dict `:` type($result)")
      .Verify([](const Operation& op) { return VerifyDynamicSizes(op.result(0), op.operands()); });
  table
      .Op("splat", "input:any dynamicSizes:index* -> aggregate:ranked_tensor", kPure,
          "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)")
      .Derive("aggregate", "input", ElementTypeOf)
      .NameResult("splat")
      .Verify([](const Operation& op) {
        return VerifyDynamicSizes(op.result(0), OperandGroup(op, 1));
      });
  table
      .Op("from_elements", "elements:any* -> result:static_tensor", kPure,
          "$elements attr-dict `:` type($result)")
      .Derive("result", "elements", AllElements)
      .NameResult("from_elements");
  table
      .Op("concat", "dim:i64 inputs:ranked_tensor* -> result:ranked_tensor", kPure,
          "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)")
      .NameResult("concat")
      .Verify(VerifyConcat);
  table
      .Op("generate", "dynamicExtents:index* -> result:ranked_tensor body:block", kRecursiveEffects,
          "$dynamicExtents $body attr-dict `:` type($result)")
      .ImplicitTerminator("tensor.yield")
      .NameResult("generated")
      .Verify(VerifyGenerate);
  table
      .Op("pad",
          "source:ranked_tensor low,high:index* static_low,static_high:i64_array nofold:unit "
          "-> result:ranked_tensor region:block",
          kPure | kOperandSegments,
          "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) "
          "`high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` "
          "type($source) `to` type($result)")
      .ImplicitTerminator("tensor.yield")
      .NameResult("padded")
      .Verify(VerifyPad);
  table.Op("yield", "value:any", kPure | kTerminator, "$value attr-dict `:` type($value)")
      .Parents("tensor.generate tensor.pad")
      .Verify(VerifyYield);
}

void DefineAccessors(OpTable& table) {
  table
      .Op("extract", "tensor:ranked_tensor indices:index* -> result:any", kPure,
          "$tensor `[` $indices `]` attr-dict `:` type($tensor)")
      .Derive("tensor", "result", ElementTypeOf)
      .NameResult("extracted")
      .Verify(
          [](const Operation& op) { return VerifyIndices(op.operand(0), OperandGroup(op, 1)); });
  table
      .Op("insert", "scalar:any dest:ranked_tensor indices:index* -> result:ranked_tensor", kPure,
          "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)")
      .SameTypes("dest result")
      .Derive("dest", "scalar", ElementTypeOf)
      .NameResult("inserted")
      .Verify(
          [](const Operation& op) { return VerifyIndices(op.operand(1), OperandGroup(op, 2)); });
  table
      .Op("extract_slice",
          StrCat("source:ranked_tensor ", kSliceArguments, " -> result:ranked_tensor"),
          kPure | kOperandSegments,
          StrCat("$source ", kSliceFormat, " `:` type($source) `to` type($result)"))
      .NameResult("extracted_slice")
      .Verify([](const Operation& op) { return VerifySlice(op, 1, op.operand(0), op.result(0)); });

  const std::string inputs = StrCat("source,dest:ranked_tensor ", kSliceArguments);
  const std::string format =
      StrCat("$source `into` $dest ", kSliceFormat, " `:` type($source) `into` type($dest)");
  const auto verify = [](const Operation& op) {
    return VerifySlice(op, 2, op.operand(1), op.operand(0));
  };
  table.Op("insert_slice", inputs + " -> result:ranked_tensor", kPure | kOperandSegments, format)
      .SameTypes("dest result")
      .NameResult("inserted_slice")
      .Verify(verify);
  table.Op("parallel_insert_slice", inputs, kOperandSegments, format).Verify(verify);

  table
      .Op("gather",
          "source:ranked_tensor indices:index_tensor gather_dims:i64_array unique:unit "
          "-> result:ranked_tensor",
          kPure,
          "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? "
          "attr-dict `:` functional-type(operands, results)")
      .NameResult("gather")
      .Verify([](const Operation& op) {
        return VerifyGathered(op, op.operand(0), op.operand(1), op.result(0));
      });
  table
      .Op("scatter",
          "source,dest:ranked_tensor indices:index_tensor scatter_dims:i64_array unique:unit "
          "-> result:ranked_tensor",
          kPure,
          "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` "
          "(`unique` $unique^)? attr-dict `:` functional-type(operands, results)")
      .NameResult("scatter")
      .Verify(VerifyScatter);
}

}  // namespace

void DefineTensor(Dialect& dialect) {
  OpTable table(dialect);
  DefineTensorFolds(table);
  DefineWords(table);
  DefineShapeOps(table);
  DefineConstructors(table);
  DefineAccessors(table);
}

}  // namespace graft::internal
