// StableHLO's ops that read or write slices at computed places.

#include <utility>

#include "ir/definition/shapes.h"
#include "ir/dialects/stablehlo/stablehlo.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::hlo {
namespace {

using enum Trait;

// A list of dimension numbers, and what its op calls it.
struct Field {
  std::string_view name;
  Integers list;
};

// The dimension numbers that gather and scatter have in common. The windows are the slices of the
// operand, as they lie in gather's result or in scatter's updates.
struct Indexing {
  Field window;
  // The operand's dimensions that the windows lack.
  Field dropped;
  Field operand_batch;
  Field index_batch;
  Field index_map;
  int64_t index_vector;
};

Indexing GatherIndexing(DialectNode numbers) {
  return {{"offset_dims", numbers.IntegersAt("offsetDims")},
          {"collapsed_slice_dims", numbers.IntegersAt("collapsedSliceDims")},
          {"operand_batching_dims", numbers.IntegersAt("operandBatchingDims")},
          {"start_indices_batching_dims", numbers.IntegersAt("startIndicesBatchingDims")},
          {"start_index_map", numbers.IntegersAt("startIndexMap")},
          numbers.IntegerAt("indexVectorDim")};
}

Indexing ScatterIndexing(DialectNode numbers) {
  return {{"update_window_dims", numbers.IntegersAt("updateWindowDims")},
          {"inserted_window_dims", numbers.IntegersAt("insertedWindowDims")},
          {"input_batching_dims", numbers.IntegersAt("inputBatchingDims")},
          {"scatter_indices_batching_dims", numbers.IntegersAt("scatterIndicesBatchingDims")},
          {"scatter_dims_to_operand_dims", numbers.IntegersAt("scatterDimsToOperandDims")},
          numbers.IntegerAt("indexVectorDim")};
}

bool AreSortedDimensions(OpCheck& check, const Field& field, size_t rank) {
  return check.AreDimensions(field.name, rank, field.list) &&
         check.IsSorted(field.name, field.list);
}

bool AreDisjoint(OpCheck& check, const Field& a, const Field& b) {
  for (const int64_t dimension : a.list) {
    if (!std::ranges::binary_search(b.list, dimension)) continue;
    return check.Fail("names dimension ", dimension, " in both ", a.name, " and ", b.name);
  }
  return true;
}

bool CheckBatches(OpCheck& check, const Indexing& indexing, ShapedType operand,
                  ShapedType indices) {
  const auto& [name, list] = indexing.index_batch;
  if (!check.HasLength(name, list.size(), indexing.operand_batch.list.size(),
                       "one for each batching dimension of its operand") ||
      !check.AreDimensions(name, indices.rank(), list)) {
    return false;
  }
  for (const auto [in_operand, in_indices] : llvm::zip(indexing.operand_batch.list, list)) {
    if (in_indices == indexing.index_vector) return check.Fail("has index_vector_dim in ", name);
    if (AreCompatible(operand.shape()[in_operand], indices.shape()[in_indices])) continue;
    return check.Fail("needs one size for the batching dimensions ", in_operand, " of ", operand,
                      " and ", in_indices, " of ", indices);
  }
  return true;
}

// Sets `batch` to the extents of the indices, without that of the index vector.
bool CheckIndexing(OpCheck& check, const Indexing& indexing, ShapedType operand, ShapedType indices,
                   Shape& batch) {
  const auto& [window, dropped, operand_batch, index_batch, index_map, index_vector] = indexing;
  if (index_vector < 0 || std::cmp_greater(index_vector, indices.rank())) {
    return check.Fail("has the index_vector_dim ", index_vector, ", but indices of rank ",
                      indices.rank());
  }
  batch = ShapeOf(indices);
  int64_t index_length = 1;
  if (std::cmp_less(index_vector, batch.size())) {
    index_length = batch[index_vector].size;
    batch.erase(batch.begin() + index_vector);
  }
  if (const size_t sum = window.list.size() + dropped.list.size() + operand_batch.list.size();
      sum != operand.rank()) {
    return check.Fail("has ", Count(sum, "dimension"), " in ", window.name, ", ", dropped.name,
                      " and ", operand_batch.name, ", but an operand of rank ", operand.rank());
  }
  return (index_length == kDynamic ||
          check.HasLength(index_map.name, index_map.list.size(), index_length,
                          "one for each part of an index")) &&
         AreSortedDimensions(check, window, batch.size() + window.list.size()) &&
         AreSortedDimensions(check, dropped, operand.rank()) &&
         AreSortedDimensions(check, operand_batch, operand.rank()) &&
         check.AreDimensions(index_map.name, operand.rank(), index_map.list) &&
         AreDisjoint(check, dropped, operand_batch) &&
         AreDisjoint(check, index_map, operand_batch) &&
         CheckBatches(check, indexing, operand, indices);
}

// The batch with the slice's extents, other than the dropped ones, at the window's dimensions.
Shape Interleave(const Indexing& indexing, llvm::ArrayRef<Extent> batch,
                 llvm::ArrayRef<Extent> slice) {
  Shape kept, shape;
  AppendOthers(slice, {indexing.dropped.list, indexing.operand_batch.list}, kept);
  const size_t rank = batch.size() + kept.size();
  for (size_t i = 0, num_kept = 0; i < rank; ++i) {
    const bool is_window =
        num_kept < kept.size() && std::cmp_equal(indexing.window.list[num_kept], i);
    shape.push_back(is_window ? kept[num_kept++] : batch[i - num_kept]);
  }
  return shape;
}

// `sizes` has one for each dimension of the operand, which may be dynamic.
bool Gather(OpCheck& check, Integers sizes) {
  const Indexing indexing = GatherIndexing(check.node("dimension_numbers"));
  Shape batch, slice = check.shape(0);
  if (!CheckIndexing(check, indexing, check.type(0), check.type(1), batch)) return false;
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] != kDynamic &&
        (sizes[i] < 0 || (slice[i].is_static() && sizes[i] > slice[i].size))) {
      return check.Fail("cannot take ", sizes[i], " elements from dimension ", i, " of ",
                        check.type(0));
    }
    slice[i] = {sizes[i]};
  }
  for (const Field& field : {indexing.dropped, indexing.operand_batch}) {
    for (const int64_t dimension : field.list) {
      if (sizes[dimension] <= 1) continue;
      return check.Fail("has dimension ", dimension, " in ", field.name,
                        ", so its slice size must be at most 1, but is ", sizes[dimension]);
    }
  }
  return check.ExactResult(Interleave(indexing, batch, slice), check.element(0));
}

bool HasSliceSizes(OpCheck& check, size_t count) {
  return check.HasLength("slice_sizes", count, check.type(0).rank(),
                         "one for each dimension of its operand");
}

bool GatherRule(OpCheck& check) {
  const Integers sizes = check.integers("slice_sizes");
  return HasSliceSizes(check, sizes.size()) && Gather(check, sizes);
}

bool DynamicGatherRule(OpCheck& check) {
  if (!HasSliceSizes(check, check.type(2).NumElements())) return false;
  const llvm::SmallVector<int64_t, 6> unknown(check.type(0).rank(), kDynamic);
  return Gather(check, check.Constants(2).value_or(unknown));
}

// A window may be smaller than the operand, but there is one for each index.
bool UpdatesFit(OpCheck& check, const Indexing& indexing, llvm::ArrayRef<Extent> updates,
                llvm::ArrayRef<Extent> largest) {
  bool fits = updates.size() == largest.size();
  for (size_t i = 0; fits && i < updates.size(); ++i) {
    fits = std::ranges::binary_search(indexing.window.list, static_cast<int64_t>(i))
               ? !largest[i].is_static() || updates[i].size <= largest[i].size
               : AreCompatible(updates[i].size, largest[i].size);
  }
  return fits || check.Fail("needs updates of the shape ", Describe(largest),
                            ", or smaller in update_window_dims, but has ", Describe(updates));
}

bool ScatterRule(OpCheck& check) {
  const uint32_t count = check.types().size() / 2;
  const TypeRange inputs = check.types().Slice(0, count);
  const TypeRange updates = check.types().Slice(count + 1, count);
  const Indexing indexing = ScatterIndexing(check.node("scatter_dimension_numbers"));
  Shape shape, update_shape, batch;
  if (!check.HaveOneShape("inputs", inputs, shape) ||
      !check.HaveOneShape("updates", updates, update_shape) ||
      !CheckIndexing(check, indexing, check.type(0), check.type(count), batch) ||
      !UpdatesFit(check, indexing, update_shape, Interleave(indexing, batch, shape))) {
    return false;
  }
  llvm::SmallVector<Type, 2> scalars, elements;
  for (const Type update : updates) {
    scalars.push_back(RankedTensorType::Get({}, update.ElementTypeOrSelf()));
  }
  return CheckReducer(check, 0, inputs, scalars, elements) &&
         llvm::all_of(elements, [&](Type element) { return check.Result(shape, element); });
}

}  // namespace

void DefineIndexingOps(OpTable& table) {
  Inferred<GatherRule>(
      table.Op("gather",
               "operand:values start_indices:ints dimension_numbers:#stablehlo.gather "
               "slice_sizes:i64_array indices_are_sorted:bool? -> result:values",
               kPure));
  Inferred<DynamicGatherRule>(
      table.Op("dynamic_gather",
               "operand:values start_indices:ints slice_sizes:int_list "
               "dimension_numbers:#stablehlo.gather indices_are_sorted:bool? -> :values",
               kPure | kInspectsOperands));
  InferredWithRegions<ScatterRule>(
      table.Op("scatter",
               "inputs:values* scatter_indices:positions updates:values* "
               "scatter_dimension_numbers:#stablehlo.scatter "
               "indices_are_sorted,unique_indices:bool? update_computation:block -> :values*",
               kRecursiveEffects | kSameVariadicOperandSize))
      .BlockArguments(1, -1);
  table.Op("torch_index_select", "operand,index:values dim,batch_dims:i64 -> :values", kPure);
}

}  // namespace graft::internal::hlo
