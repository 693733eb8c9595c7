// StableHLO's ops that apply a region to the elements of tensors.

#include <utility>

#include "ir/definition/shapes.h"
#include "ir/dialects/stablehlo/stablehlo.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::hlo {
namespace {

using enum Trait;

bool IsScalarOf(Type type, Type element) {
  const auto tensor = type.As<RankedTensorType>();
  return tensor && tensor.rank() == 0 && ElementsMatch(tensor.element_type(), element);
}

bool IsSubsequence(Integers sizes, llvm::ArrayRef<Extent> allowed) {
  for (const Extent extent : allowed) {
    if (!sizes.empty() && AreCompatible(sizes.front(), extent.size)) sizes = sizes.drop_front();
  }
  return sizes.empty();
}

// For a region that takes `repeats` scalars in a row for each of the types.
bool TakesScalars(OpCheck& check, std::string_view name, TypeRange types, uint32_t repeats) {
  const TypeRange arguments = check.region(0).arguments;
  if (arguments.size() != types.size() * repeats) {
    return check.Fail("region '", name, "' must take ",
                      Count(size_t{types.size()} * repeats, "argument"), ", but takes ",
                      arguments.size());
  }
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    const Type element = types[i / repeats].ElementTypeOrSelf();
    if (IsScalarOf(arguments[i], element)) continue;
    return check.Fail("argument #", i, " of region '", name, "' must have type tensor<", element,
                      ">, but has ", arguments[i]);
  }
  return true;
}

// For a first region that compares two elements of each of the types.
bool CheckComparator(OpCheck& check, std::string_view name, TypeRange types) {
  if (!check.op()) return true;
  const TypeRange results = check.region(0).results;
  return TakesScalars(check, name, types, 2) &&
         ((results.size() == 1 && IsScalarOf(results[0], IntegerType::Get(check.context(), 1))) ||
          check.Fail("region '", name, "' must return one tensor<i1>"));
}

// For operands that are the inputs, and then as many initial values.
bool Reduce(OpCheck& check, llvm::ArrayRef<Extent> shape, llvm::ArrayRef<Extent> allowed) {
  const uint32_t count = check.types().size() / 2;
  llvm::SmallVector<Type, 2> elements;
  return CheckReducer(check, 0, check.types().Slice(0, count), check.types().Slice(count, count),
                      elements, allowed) &&
         llvm::all_of(elements, [&](Type element) { return check.Result(shape, element); });
}

bool ReadInputShape(OpCheck& check, Shape& shape) {
  return check.HaveOneShape("inputs", check.types().Slice(0, check.types().size() / 2), shape);
}

bool ReduceRule(OpCheck& check) {
  const Integers dimensions = check.integers("dimensions");
  Shape input, rest;
  if (!ReadInputShape(check, input) ||
      !check.AreDimensions("dimensions", input.size(), dimensions)) {
    return false;
  }
  AppendOthers(input, {dimensions}, rest);
  return Reduce(check, rest, rest);
}

bool ReduceWindowRule(OpCheck& check) {
  const Integers window = check.integers("window_dimensions");
  Shape shape, allowed;
  for (const int64_t size : window) allowed.push_back({size});
  return ReadInputShape(check, shape) &&
         SlideWindow(check, {"window_strides", "base_dilations", "window_dilations"}, window,
                     shape) &&
         Reduce(check, shape, allowed);
}

bool SelectAndScatterRule(OpCheck& check) {
  Shape places = check.shape(0);
  llvm::SmallVector<Type, 1> elements;
  if (!CheckComparator(check, "select", check.types().Slice(0, 1)) ||
      !CheckReducer(check, 1, check.types().Slice(1, 1), check.types().Slice(2, 1), elements) ||
      !SlideWindow(check, {"window_strides"}, check.integers("window_dimensions"), places)) {
    return false;
  }
  if (!CanMatch(places, check.shape(1))) {
    return check.Fail("needs a source of the shape ", Describe(places),
                      ", with an element for each window, but has ", check.type(1));
  }
  return check.Result(check.shape(0), elements[0]);
}

bool SortRule(OpCheck& check) {
  Shape shape;
  if (!check.HaveOneShape("inputs", check.types(), shape)) return false;
  const int64_t dimension = check.attribute("dimension") ? check.integer("dimension") : -1;
  const auto rank = static_cast<int64_t>(shape.size());
  if (dimension < -rank || dimension >= rank) {
    return check.Fail("sorts along dimension ", dimension, ", but the rank is ", rank);
  }
  return CheckComparator(check, "comparator", check.types()) && check.Results(check.types());
}

bool MapRule(OpCheck& check) {
  Shape shape;
  const Integers dimensions = check.integers("dimensions");
  if (!check.HaveOneShape("inputs", check.types(), shape) ||
      !check.HasLength("dimensions", dimensions.size(), shape.size(),
                       "one for each dimension of its inputs") ||
      !check.AreDimensions("dimensions", shape.size(), dimensions) ||
      !check.IsSorted("dimensions", dimensions) ||
      !TakesScalars(check, "computation", check.types(), 1)) {
    return false;
  }
  const TypeRange results = check.region(0).results;
  if (results.size() != 1 || !IsScalarOf(results[0], results[0].ElementTypeOrSelf())) {
    return check.Fail("region 'computation' must return one tensor of rank 0");
  }
  return check.Result(shape, results[0].ElementTypeOrSelf());
}

bool CheckAccumulator(OpCheck& check, uint32_t index, const Signature& reducer, Type input,
                      Type initial, llvm::ArrayRef<Extent> allowed) {
  const auto accumulator = reducer.results[index].As<RankedTensorType>();
  if (!accumulator) {
    return check.Fail("has a reducer that returns ", reducer.results[index],
                      ", which is no tensor");
  }
  const Type element = accumulator.element_type();
  const Type first = reducer.arguments[index];
  const Type second = reducer.arguments[reducer.results.size() + index];
  const Type other = second.ElementTypeOrSelf();
  // The new value may be a float of another precision.
  const bool takes_second =
      CanMatch(second, accumulator) ||
      (PartType(other).Is<FloatType>() && other.storage()->kind == element.storage()->kind &&
       HaveCompatibleShapes(second, accumulator));
  if (!CanMatch(first, accumulator) || !takes_second) {
    return check.Fail("has a reducer that returns ", accumulator, " as result #", index,
                      ", but takes ", first, " and ", second, " for it");
  }
  if (!HaveCompatibleShapes(initial, accumulator) ||
      !IsPromotable(initial.ElementTypeOrSelf(), element)) {
    return check.Fail("cannot start an accumulator of type ", accumulator, " from ", initial);
  }
  if (!IsPromotable(input.ElementTypeOrSelf(), other) ||
      !IsSubsequence(accumulator.shape(), allowed)) {
    return check.Fail("cannot reduce ", input, " with a reducer that takes ", second);
  }
  return true;
}

}  // namespace

bool CheckReducer(OpCheck& check, size_t region, TypeRange inputs, TypeRange initial,
                  llvm::SmallVectorImpl<Type>& elements, llvm::ArrayRef<Extent> allowed) {
  if (!check.op()) {
    for (const Type type : initial) elements.push_back(type.ElementTypeOrSelf());
    return true;
  }
  const Signature reducer = check.region(region);
  const size_t count = inputs.size();
  if (reducer.arguments.size() != 2 * count || reducer.results.size() != count) {
    return check.Fail("needs a reducer with ", Count(2 * count, "argument"), " and ",
                      Count(count, "result"), ", but has one with ", reducer.arguments.size(),
                      " and ", reducer.results.size());
  }
  for (uint32_t i = 0; i < count; ++i) {
    if (!CheckAccumulator(check, i, reducer, inputs[i], initial[i], allowed)) return false;
    elements.push_back(reducer.results[i].ElementTypeOrSelf());
  }
  return true;
}

void DefineReductions(OpTable& table) {
  InferredWithRegions<ReduceRule>(
      table.Op("reduce", "inputs,init_values:values* dimensions:i64_array body:block -> :values*",
               kRecursiveEffects | kSameVariadicOperandSize))
      .BlockArguments(1)
      .ImplicitTerminator(kReturn)
      .Syntax(ParseReduce, PrintReduce);
  InferredWithRegions<ReduceWindowRule>(
      table.Op("reduce_window",
               "inputs,init_values:values* window_dimensions:i64_array "
               "window_strides,base_dilations,window_dilations:i64_array? padding:i64_elements? "
               "body:block -> :values*",
               kRecursiveEffects | kSameVariadicOperandSize))
      .BlockArguments(1)
      .ImplicitTerminator(kReturn);
  InferredWithRegions<SelectAndScatterRule>(
      table.Op("select_and_scatter",
               "operand,source,init_value:values window_dimensions,window_strides:i64_array? "
               "padding:i64_elements? select,scatter:block -> :values",
               kRecursiveEffects))
      .BlockArguments(0, 2);
  InferredWithRegions<SortRule>(
      table.Op("sort", "inputs:values* dimension:i64? is_stable:bool? comparator:block -> :values*",
               kRecursiveEffects))
      .BlockArguments(2);
  VerifiedWithRegions<MapRule>(
      table.Op("map", "inputs:values* dimensions:i64_array computation:block -> :values",
               kRecursiveEffects))
      .BlockArguments(1)
      .ImplicitTerminator(kReturn);
}

}  // namespace graft::internal::hlo
