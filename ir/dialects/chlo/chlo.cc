// The `chlo` dialect, of ops that clients of StableHLO use and that decompose into it.

#include "ir/dialects/chlo/chlo.h"

#include <utility>

#include "ir/bytecode/encoding.h"
#include "ir/definition/dialect_contents.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/vocabulary.h"
#include "ir/dialects/stablehlo/stablehlo.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace hlo {
namespace {

using enum Trait;
using enum Domain;

constexpr std::string_view kUnary = "$operand attr-dict `:` type($operand) `->` type($result)";

constexpr ClassEncoding kEncodedAttributes[] = {{0, "comparison_direction", "n"},
                                                {1, "comparison_type", "n"}};
constexpr LaterAttribute kLater[] = {{"chlo.top_k", "is_stable"}};
constexpr DialectEncoding kEncoding = {.attributes = kEncodedAttributes,
                                       .later_attributes = kLater};

bool PredicateRule(OpCheck& check) { return check.Result(BoolOfSameShape(check.types()[0])); }

bool ConstantLikeRule(OpCheck& check) {
  const auto value = check.attribute("value").As<TypedAttr>();
  if (!value) return check.Fail("needs a value with a type");
  const Type type = value.type();
  if (!type.Is<IntegerType>() && !type.Is<FloatType>() && !type.Is<ComplexType>()) {
    return check.Fail("needs a number as its value, but has ", value);
  }
  return check.Result(WithElementType(check.types()[0], type));
}

bool TopKRule(OpCheck& check) {
  const Type index = IntegerType::Get(check.context(), 32);
  if (!check.types()[0].Is<RankedTensorType>()) {
    return check.Result(check.types()[0]) && check.Result(UnrankedTensorType::Get(index));
  }
  Shape shape = check.shape(0);
  const int64_t k = check.integer("k");
  if (shape.empty() || k < 0 || (shape.back().limit() != kDynamic && k > shape.back().limit())) {
    return check.Fail("cannot take ", k, " elements from the last dimension of ", check.type(0));
  }
  shape.back() = {k};
  return check.Result(shape, check.element(0)) && check.Result(shape, index);
}

// One dimension of the lhs is cut into groups. If it is a contracting one, the result has a part
// for each group. If it is neither that nor a batching one, the rhs has.
bool RaggedDotRule(OpCheck& check) {
  const DialectNode numbers = check.node("ragged_dot_dimension_numbers");
  const Integers ragged = numbers.IntegersAt("lhsRaggedDimensions");
  const Integers grouped = numbers.IntegersAt("rhsGroupDimensions");
  const Integers lhs_batch = numbers.IntegersAt("lhsBatchingDimensions");
  const Integers lhs_summed = numbers.IntegersAt("lhsContractingDimensions");
  const Integers rhs_batch = numbers.IntegersAt("rhsBatchingDimensions");
  const Integers rhs_summed = numbers.IntegersAt("rhsContractingDimensions");
  Shape shape;
  if (!CheckContraction(check, numbers, shape) ||
      !check.HasLength("lhs_ragged_dimensions", ragged.size(), 1, "as one dimension is ragged") ||
      !check.IsDimension("lhs_ragged_dimensions", ragged[0], check.type(0).rank())) {
    return false;
  }
  if (check.type(2).rank() == 0) return check.Fail("needs group_sizes of rank 1 or more");
  const int64_t num_groups = check.type(2).shape().back();
  const bool is_summed = llvm::is_contained(lhs_summed, ragged[0]);
  const bool is_free = !is_summed && !llvm::is_contained(lhs_batch, ragged[0]);
  if (!check.HasLength("rhs_group_dimensions", grouped.size(), is_free ? 1 : 0,
                       "for this kind of ragged dimension") ||
      !check.AreDimensions("the dimension numbers of its rhs", check.type(1).rank(), grouped,
                           llvm::to_vector(llvm::concat<const int64_t>(rhs_batch, rhs_summed)))) {
    return false;
  }
  if (is_free && !AreCompatible(check.type(1).shape()[grouped[0]], num_groups)) {
    return check.Fail("has ", num_groups, " group sizes, but an rhs of type ", check.type(1));
  }
  if (is_summed) shape.insert(shape.begin(), {num_groups});
  AppendOthers(check.shape(0), {lhs_batch, lhs_summed}, shape);
  AppendOthers(check.shape(1), {rhs_batch, rhs_summed, grouped}, shape);
  return check.Result(shape, {});
}

void DefineFunctions(OpTable& table) {
  const auto alike = [&](std::string_view names, std::string_view signature,
                         std::string_view format) -> OpEntry& {
    return Inferred<AlikeRule, kAnyTypes>(table.Op(names, signature, kPure, format));
  };
  alike("acos acosh asin asinh atan atanh bessel_i1e conj cosh sinh square tan",
        "operand:any_inexact -> result:any_inexact", kUnary);
  alike("digamma erf erf_inv erfc lgamma", "operand:any_floats -> result:any_floats", kUnary);
  alike("_asin_acos_kernel", "operand:any_complexes -> result:any_complexes", kUnary);
  Inferred<PredicateRule, kAnyTypes>(table.Op(
      "is_inf is_neg_inf is_pos_inf", "operand:any_floats -> result:any_bools", kPure, kUnary));
  alike("next_after", "x,y:any_floats -> result:any_floats",
        "$x `,` $y attr-dict `:` type($x) `,` type($y) `->` type(results)");
  alike("polygamma", "n,x:any_floats -> result:any_floats",
        "$n `,` $x attr-dict `:` type($n) `,` type($x) `->` type(results)");
  alike("zeta", "x,q:any_floats -> result:any_floats",
        "$x `,` $q attr-dict `:` type($x) `,` type($q) `->` type(results)");
  alike("mulhi", "lhs,rhs:ints -> result:ints",
        "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)")
      .AddTraits(kCommutative);
}

void DefineRaggedDot(OpTable& table) {
  table.DefineAttribute("precisions", [](Context& /*context*/) {
    return ArrayKind("an array of #chlo.precision", [](Attribute element) {
      return DialectNode(element).Is("chlo", "precision");
    });
  });
  table
      .AttributeClass("ragged_dot",
                      "lhsBatchingDimensions,rhsBatchingDimensions,lhsContractingDimensions,"
                      "rhsContractingDimensions,lhsRaggedDimensions,rhsGroupDimensions:i64*?")
      .Edit(UseFieldSyntax);
  Verified<RaggedDotRule>(
      table.Op("ragged_dot",
               "lhs,rhs:any_values group_sizes:ints ragged_dot_dimension_numbers:#chlo.ragged_dot "
               "precision_config:precisions? -> result:any_values",
               kPure));
}

void DefineOtherOps(OpTable& table) {
  Inferred<ConstantRule>(table.Op("constant", "value:elements -> output:static_values",
                                  kPure | kConstantLike, "attr-dict $value"));
  Inferred<ConstantLikeRule, kAnyTypes>(
      table.Op("constant_like", "value:typed_attr operand:any_values -> :any_values", kPure));
  Inferred<TopKRule, kAnyTypes>(table.Op(
      "top_k", "operand:any_values k:i64 is_stable:bool? -> values,indices:any_values", kPure,
      "`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict `:` "
      "type($operand) `->` `(` type($values) `,` type($indices) `)`"));
}

}  // namespace
}  // namespace hlo

void DefineChlo(Dialect& dialect) {
  dialect.contents().verifies_by_signature = true;
  dialect.contents().encoding = &hlo::kEncoding;
  OpTable table(dialect);
  hlo::DefineWords(table);
  hlo::DefineSharedEnums(table);
  hlo::DefineBroadcastingOps(table);
  hlo::DefineFunctions(table);
  hlo::DefineOtherOps(table);
  hlo::DefineRaggedDot(table);
  hlo::DefineScan(table);
}

}  // namespace graft::internal
