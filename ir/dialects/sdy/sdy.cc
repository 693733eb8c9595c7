// The `sdy` dialect, in which Shardy says how tensors are spread over devices.

#include "ir/dialects/sdy/sdy.h"

#include "ir/dialects/built_in.h"
#include "ir/dialects/common/vocabulary.h"
#include "ir/dialects/stablehlo/stablehlo.h"
#include "ir/symbol_table.h"
#include "ir/text/directive.h"

namespace graft::internal {
namespace sdy {
namespace {

using enum Trait;
using Parsed = llvm::MutableArrayRef<ParsedArgument>;
using Printed = llvm::ArrayRef<PrintedArgument>;

// `[<@mesh, [{}]>, ...]`.
Directive ShardingList() {
  const auto parse = [](OpParser& parser, Parsed arguments) {
    const char* start = parser.position();
    Attribute list;
    if (!ParseParts(parser, "[]", "sharding", list)) return false;
    arguments[0].attribute =
        GetDialectAttribute(parser.context(), "sdy", "sharding_per_value", list);
    const std::string problem = DialectNode(arguments[0].attribute).FindProblem();
    return problem.empty() || parser.Error(start, problem);
  };
  const auto print = [](OpPrinter& printer, Printed arguments) {
    PrintParts(printer, "[]", DialectNode(arguments[0].attribute).ListAt("shardings"));
  };
  return {"a", parse, print};
}

// `(%a: type) {...}`.
Directive RegionWithArguments() {
  const auto parse = [](OpParser& parser, Parsed arguments) {
    llvm::SmallVector<RegionArgument, 0> entry;
    const auto parse_argument = [&] {
      return parser.ParseArgument(entry.emplace_back(), /*with_type=*/true);
    };
    return parser.ParseList('(', ')', parse_argument) &&
           parser.ParseRegion(*arguments[0].region, entry);
  };
  const auto print = [](OpPrinter& printer, Printed arguments) {
    printer << '(';
    printer.WriteList(arguments[0].region->front()->arguments(),
                      [&](Value argument) { printer.PrintArgument(argument); });
    printer << ") ";
    printer.PrintRegion(*arguments[0].region, {.entry_arguments = false});
  };
  return {"r", parse, print, [](Printed arguments) { return arguments[0].region->HasOneBlock(); }};
}

std::string VerifyBarrier(const Operation& op) {
  constexpr int64_t kBoth = 3;
  if (op.GetAttribute("allowed_direction").As<IntegerAttr>().ToInt64() != kBoth) return {};
  return "would stop nothing if it allowed BOTH directions";
}

// What a computation returns must fit its results, which only the computation's verifier can tell.
std::string VerifyReturn(const Operation& op, SymbolTables& symbols) {
  const Operation* parent = op.parent_op();
  const OpDefinition* definition = parent ? parent->name().definition() : nullptr;
  if (!definition || definition->implicit_terminator != "sdy.return") return {};
  const std::string problem = VerifyShardings(*parent, symbols);
  return problem.empty() ? problem : StrCat("ends a '", parent->name(), "' that ", problem);
}

void DefineComputations(OpTable& table) {
  table
      .Op("manual_computation",
          "tensors:any* in_shardings,out_shardings:#sdy.sharding_per_value "
          "manual_axes:#sdy.manual_axes body:block -> results:any*",
          kRecursiveEffects | kIsolatedFromAbove,
          "`(` operands `)` "
          "`in_shardings` `` `=` `` custom<StrippedTensorShardingPerValueAttr>($in_shardings) "
          "`out_shardings` `` `=` `` custom<StrippedTensorShardingPerValueAttr>($out_shardings) "
          "`manual_axes` `` `=` `` $manual_axes custom<SingleBlockRegionNoBlockId>($body) "
          "attr-dict `:` functional-type(operands, results)")
      .ImplicitTerminator("sdy.return")
      .VerifySymbolUses(VerifyShardings);
  table
      .Op("named_computation",
          "name:string operands:any* in_shardings,out_shardings:#sdy.sharding_per_value? "
          "body:block -> :any*",
          kRecursiveEffects | kIsolatedFromAbove,
          "`<` $name `>` `` `(` $operands `)` "
          "(`in_shardings` `` `=` `` custom<StrippedTensorShardingPerValueAttr>($in_shardings)^)? "
          "(`out_shardings` `` `=` `` "
          "custom<StrippedTensorShardingPerValueAttr>($out_shardings)^)? "
          "custom<SingleBlockRegionNoBlockId>($body) attr-dict `:` "
          "functional-type($operands, results)")
      .ImplicitTerminator("sdy.return")
      .VerifySymbolUses(VerifyShardings);
  table
      .Op("return", "results:any*", kPure | kTerminator,
          "attr-dict ($results^ `:` type($results))?")
      .VerifySymbolUses(VerifyReturn);
}

// Each gives its operand another sharding, which the other devices take part in.
void DefineCollectives(OpTable& table) {
  const auto define = [&](std::string_view names, std::string_view signature,
                          std::string_view format) {
    table.Op(names, signature, kSameOperandsAndResultType, format)
        .VerifySymbolUses(VerifyShardings);
  };
  define(
      "all_gather",
      "tensor:tensor gathering_axes:#sdy.list_of_axis_ref_lists out_sharding:#sdy.sharding -> "
      "result:tensor",
      "$gathering_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)");
  define(
      "all_slice",
      "tensor:tensor slicing_axes:#sdy.list_of_axis_ref_lists out_sharding:#sdy.sharding -> "
      "result:tensor",
      "$slicing_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)");
  define(
      "all_reduce",
      "tensor:tensor reduction_axes:#sdy.axis_ref_list out_sharding:#sdy.sharding -> "
      "result:tensor",
      "$reduction_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)");
  define("all_to_all",
         "tensor:tensor params:#sdy.all_to_all_param_list out_sharding:#sdy.sharding -> "
         "result:tensor",
         "$params $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)");
  define("collective_permute", "tensor:tensor out_sharding:#sdy.sharding -> result:tensor",
         "$tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)");
  define("reduce_scatter",
         "tensor:tensor reduce_scatter_axes:#sdy.list_of_axis_ref_lists out_sharding:#sdy.sharding "
         "-> result:tensor",
         "$reduce_scatter_axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` "
         "type($result)");
  constexpr std::string_view kWithAxes =
      "$axes $tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)";
  define("replicated_to_unreduced",
         "tensor:tensor axes:#sdy.axis_ref_list out_sharding:#sdy.sharding -> result:tensor",
         kWithAxes);
  define(
      "sharded_to_unreduced",
      "tensor:tensor axes:#sdy.list_of_axis_ref_lists out_sharding:#sdy.sharding -> result:tensor",
      kWithAxes);
}

// Those that are not pure say something of their operand even if their result is unused.
void DefineAnnotations(OpTable& table) {
  constexpr std::string_view kSignature = "input:any sharding:#sdy.sharding -> result:any";
  constexpr std::string_view kFormat = "$input $sharding attr-dict `:` type($result)";
  table.Op("sharding_constraint", kSignature, kSameOperandsAndResultType, kFormat)
      .VerifySymbolUses(VerifyShardings);
  table.Op("reshard", kSignature, kPure | kSameOperandsAndResultType, kFormat)
      .VerifySymbolUses(VerifyShardings);
  table
      .Op("data_flow_edge", "input:any sharding:#sdy.sharding? -> result:any",
          kSameOperandsAndResultType,
          "$input (`sharding` `` `=` `` $sharding^)? attr-dict `:` type($result)")
      .VerifySymbolUses(VerifyShardings);
  table.Op("func_data_flow_edge", "operand:any -> result:any", kSameOperandsAndResultType,
           "$operand attr-dict `:` type($result)");
  table.Op("sharding_group", "input:ranked_tensor group_id:i64", kNone,
           "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)");
  table.DefineAttribute("direction", [](Context& context) {
    return EnumKind(IntegerType::Get(context, 32), Cases("NONE FORWARD BACKWARD BOTH"));
  });
  table
      .Op("propagation_barrier",
          "input:ranked_tensor allowed_direction:direction -> result:ranked_tensor",
          kPure | kSameOperandsAndResultType,
          "$input `allowed_direction` `` `=` `` $allowed_direction attr-dict `:` type($input)")
      .Verify(VerifyBarrier);
}

}  // namespace
}  // namespace sdy

void DefineSdy(Dialect& dialect) {
  dialect.contents().encoding = &sdy::kEncoding;
  OpTable table(dialect);
  hlo::DefineWords(table);
  sdy::DefineShardings(table);
  sdy::DefinePropagationAttributes(table);
  dialect.AddDirective("SingleBlockRegionNoBlockId", sdy::RegionWithArguments());
  dialect.AddDirective("StrippedTensorShardingPerValueAttr", sdy::ShardingList());

  table
      .Op("mesh", "sym_name:symbol_name mesh:#sdy.mesh", Trait::kSymbol,
          "$sym_name `=` $mesh attr-dict")
      .Parents("builtin.module");
  // Not constant-like, so that copies with different shardings are not merged.
  hlo::Inferred<hlo::ConstantRule>(
      table.Op("constant", "value:elements -> output:tensor", Trait::kPure))
      .Syntax(hlo::ParseConstant, hlo::PrintConstant);
  sdy::DefineAnnotations(table);
  sdy::DefineCollectives(table);
  sdy::DefineComputations(table);
}

}  // namespace graft::internal
