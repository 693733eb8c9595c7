// torch-mlir's `torch` dialect.

#include "ir/definition/op_view.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/torch/torch_types.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "ir/text/directive.h"
#include "ir/text/format/op_syntax.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"

namespace graft::internal {
namespace {

using enum Trait;

// The syntax of all the ops that stand for PyTorch's own: `%a, %b : t, u -> v`, or `: v`.
bool ParseOperator(OpParser& parser, ParsedOp& op) {
  if (!parser.ParseOperandList(op.unresolved) ||
      !parser.ParseOptionalAttributeDict(op.attributes) || !parser.Expect(':')) {
    return false;
  }
  if (op.unresolved.empty()) return !parser.AtType() || parser.ParseTypeList(op.result_types);
  return parser.ParseTypeList(op.types) && parser.Resolve(op.unresolved, op.types, op.operands) &&
         (!parser.Consume("->") || parser.ParseTypeList(op.result_types));
}

void PrintOperator(const Operation& op, OpPrinter& printer) {
  if (op.num_operands() > 0) printer << ' ' << op.operands();
  if (op.properties() || op.discardable_attributes()) PrintAttributes(printer, op);
  printer << " : " << op.operands().types();
  if (op.num_operands() > 0 && op.num_results() > 0) printer << " -> ";
  printer << op.results().types();
}

// `[@slot(%value : type) ...]`.
bool ParseSlots(OpParser& parser, ParsedOp& op) {
  if (!parser.ParseOptionalAttributeDict(op.attributes) || !parser.Expect('[')) return false;
  llvm::SmallVector<Attribute, 8> slots;
  while (!parser.Consume(']')) {
    StringAttr name;
    UnresolvedOperand value;
    Type type;
    if (!parser.ParseSymbolName(name) || !parser.Expect('(') || !parser.ParseOperand(value) ||
        !parser.ParseColonType(type) || !parser.Expect(')') ||
        !parser.Resolve(value, type, op.operands)) {
      return false;
    }
    slots.push_back(SymbolRefAttr::Get(name));
  }
  AddAttribute(op, "slotSymNames", ArrayAttr::Get(parser.context(), slots));
  return true;
}

llvm::ArrayRef<Attribute> SlotsOf(const Operation& op) {
  return InherentAttribute(op, 0).As<ArrayAttr>().elements();
}

void PrintSlots(const Operation& op, OpPrinter& printer) {
  PrintAttributes(printer, op, {"slotSymNames"});
  printer << " [";
  for (const auto [slot, value] : llvm::zip(SlotsOf(op), op.operands())) {
    printer.PrintNewline();
    printer << "  " << slot << '(' << value << " : " << value.type() << ')';
  }
  printer.PrintNewline();
  printer << ']';
}

std::string VerifySlots(const Operation& op) {
  const auto is_flat = [](Attribute slot) {
    return slot.Is<SymbolRefAttr>() && slot.As<SymbolRefAttr>().is_flat();
  };
  if (SlotsOf(op).size() == op.num_operands() && llvm::all_of(SlotsOf(op), is_flat)) return {};
  return "needs the name of one slot for each operand";
}

// An attribute that is never written by an alias.
Directive InPlace() {
  return {"a",
          [](OpParser& parser, llvm::MutableArrayRef<ParsedArgument> arguments) {
            return parser.ParseAttribute(arguments[0].attribute);
          },
          [](OpPrinter& printer, llvm::ArrayRef<PrintedArgument> arguments) {
            printer.PrintInFull(arguments[0].attribute.storage());
          }};
}

void NameFloat(const Operation& op, ValueNamer set_name) {
  llvm::SmallString<32> name("float");
  InherentAttribute(op, 0).As<FloatAttr>().value().toString(name, /*FormatPrecision=*/6,
                                                            /*FormatMaxPadding=*/0,
                                                            /*TruncateZero=*/false);
  llvm::erase(name, '+');
  set_name(op.result(0), name.str());
}

bool InferLiteral(const OperationParts& parts, llvm::SmallVectorImpl<Type>& types) {
  const ShapedType type = OpView(parts).GetAttribute(0).As<ElementsAttr>().type();
  if (!type.has_rank()) return false;
  Context& context = type.context();
  const bool is_value = parts.name.str() == "torch.vtensor.literal";
  types.push_back(GetDialectType(
      context, "torch", is_value ? "vtensor" : "tensor",
      {DenseArrayAttr::GetI64(context, type.shape()), TypeAttr::Get(type.element_type())}));
  return true;
}

void DefineConstants(OpTable& table) {
  constexpr Trait kConstant = kPure | kConstantLike;
  constexpr std::string_view kFormat = "$value attr-dict";
  table.DefineAttribute("f64", [](Context& context) -> AttributeDefinition {
    const Type f64 = FloatType::Get(context, FloatFormat::kF64);
    return {.constraint = {"an f64",
                           [f64](Attribute value) {
                             return value.Is<FloatAttr>() && value.As<FloatAttr>().type() == f64;
                           }},
            .value_type = f64};
  });
  table.DefineAttribute("elements", [](Context&) -> AttributeDefinition {
    return {.constraint = {"elements", [](Attribute value) { return value.Is<ElementsAttr>(); }}};
  });
  table.Op("constant.int", "value:i64 -> result:!torch.int", kConstant, kFormat)
      .NameResults([](const Operation& op, ValueNamer set_name) {
        set_name(op.result(0), StrCat("int", InherentAttribute(op, 0).As<IntegerAttr>().ToInt64()));
      });
  table.Op("constant.bool", "value:bool -> result:!torch.bool", kConstant, kFormat)
      .NameResults([](const Operation& op, ValueNamer set_name) {
        set_name(op.result(0),
                 InherentAttribute(op, 0).As<IntegerAttr>().ToInt64() ? "true" : "false");
      });
  table.Op("constant.float", "value:f64 -> result:!torch.float", kConstant, kFormat)
      .NameResults(NameFloat);
  table.Op("constant.str", "value:string -> result:!torch.str", kConstant, kFormat)
      .NameResult("str");
  table.Op("constant.device", "value:string -> result:!torch.Device", kPure, kFormat)
      .NameResults([](const Operation& op, ValueNamer set_name) {
        set_name(op.result(0), InherentAttribute(op, 0).As<StringAttr>().value());
      });
  table.Op("constant.none", "-> result:!torch.none", kConstant, "attr-dict").NameResult("none");
  table.Op("constant.number", "value:typed_attr -> result:!torch.number", kConstant);
  constexpr std::string_view kLiteral = "`(` $value `)` attr-dict `:` qualified(type($result))";
  table.Op("vtensor.literal", "value:elements -> result:!torch.vtensor", kConstant, kLiteral)
      .Infer(InferLiteral);
  table.Op("tensor.literal", "value:elements -> result:!torch.tensor", kNone, kLiteral)
      .Infer(InferLiteral);
}

void DefineObjects(OpTable& table) {
  table
      .Op("nn_module", "region:block -> result:!torch.nn.Module", kNone,
          "$region attr-dict `:` qualified(type($result))")
      .ImplicitTerminator("torch.nn_module_terminator");
  table
      .Op("class_type", "sym_name:symbol_name region:block", kSymbol, "$sym_name $region attr-dict")
      .ImplicitTerminator("torch.class_type_terminator");
  table.Op("nn_module_terminator class_type_terminator", "", kTerminator, "attr-dict");
  table.Op("slot", "name:string value:any", kNone, "$name `,` $value attr-dict `:` type($value)")
      .Parents("torch.nn_module");
  table
      .Op("attr", "name:string type:type_attr isPrivate:unit", kNone,
          "(`private` $isPrivate^)? $name `:` $type attr-dict")
      .Parents("torch.class_type");
  table
      .Op("method", "name:string function:flat_symbol_ref isPrivate:unit", kNone,
          "(`private` $isPrivate^)? $name `,` $function attr-dict")
      .Parents("torch.class_type");
  table.Op("global_slot", "sym_name:symbol_name sym_visibility:string? typeBound:type_attr",
           kSymbol, "($sym_visibility^)? $sym_name attr-dict `:` $typeBound");
  table.Op("global_slot.init", "initialValue:any", kTerminator,
           "$initialValue attr-dict `:` type($initialValue)");
  table.Op("global_slot.get", "slot:flat_symbol_ref -> result:any", kNone,
           "$slot attr-dict `:` type($result)");
  table.Op("global_slot.set", "slot:flat_symbol_ref value:any", kNone,
           "$slot `=` $value attr-dict `:` type($value)");
  table.Op("global_slot.module_initializer", "initializer:block", kIsolatedFromAbove,
           "$initializer attr-dict");
  table.Op("initialize.global_slots", "slotSymNames:array initialValues:any*", kTerminator)
      .Syntax(ParseSlots, PrintSlots)
      .Verify(VerifySlots);
  table.Op("prim.GetAttr", "name:string receiver:any -> result:any", kNone,
           "$receiver `[` $name `]` attr-dict `:` type($receiver) `->` type($result)");
  table.Op("prim.SetAttr", "name:string receiver,value:any", kNone,
           "$receiver `[` $name `]` `=` $value attr-dict `:` type($receiver) `,` type($value)");
  table.Op("prim.CallMethod", "name:string receiver:any methodOperands:any* -> result:any", kNone,
           "$receiver `[` $name `]` `(` $methodOperands `)` attr-dict `:` type($receiver) `,` "
           "functional-type($methodOperands, $result)");
  table.Op("prim.CreateObject", "-> result:any", kPure, "attr-dict type($result)");
  table.Op("prim.Load", "name:string -> result:any", kNone, "$name attr-dict `:` type($result)");
  table.Op("prim.Store", "name:string value:any", kNone,
           "$name `,` $value attr-dict `:` type($value)");
  table.Op("prim.Enter", "inp:any -> result:!torch.none", kNone, "$inp attr-dict `:` type($inp)");
}

void DefineControlFlow(OpTable& table) {
  table.Op("prim.If", "condition:!torch.bool thenRegion,elseRegion:block -> results:any*", kNone,
           "$condition `->` `(` type($results) `)` $thenRegion `else` $elseRegion attr-dict");
  constexpr std::string_view kYield = "attr-dict ($results^ `:` type($results))?";
  table.Op("prim.If.yield", "results:any*", kPure | kTerminator, kYield).Parents("torch.prim.If");
  table.Op("prim.Loop",
           "maxTripCount:!torch.int initialCondition:!torch.bool iterArgsInit:any* region:block "
           "-> results:any*",
           kNone,
           "$maxTripCount `,` $initialCondition `,` `init` `(` $iterArgsInit `)` $region attr-dict "
           "`:` functional-type(operands, results)");
  table
      .Op("prim.Loop.condition", "shouldContinue:!torch.bool iterArgs:any*", kTerminator,
          "$shouldContinue `,` `iter` `(` ($iterArgs^ `:` type($iterArgs))? `)` attr-dict")
      .Parents("torch.prim.Loop");
  constexpr std::string_view kCalculation = "body,calculation:block -> results:any*";
  table.Op("shape.calculate", kCalculation, kNone,
           "$body `shapes` $calculation attr-dict `:` type($results)");
  table.Op("dtype.calculate", kCalculation, kNone,
           "$body `dtypes` $calculation attr-dict `:` type($results)");
  table
      .Op("shape.calculate.yield shape.calculate.yield.shapes", "results:any*", kTerminator, kYield)
      .Parents("torch.shape.calculate");
  table
      .Op("dtype.calculate.yield dtype.calculate.yield.dtypes", "results:any*", kTerminator, kYield)
      .Parents("torch.dtype.calculate");
  table.Op("operator", "name:string operands:any* regions:region* -> results:any*", kNone,
           "$name `(` $operands `)` attr-dict `:` functional-type($operands, $results) $regions");
  table.Op("operator_terminator", "operands:any*", kTerminator,
           "$operands attr-dict `:` type($operands)");
  table.Op("runtime.assert", "condition:!torch.bool message:string", kNone,
           "$condition `,` $message attr-dict");
}

void DefineValues(OpTable& table) {
  table.Op("prim.ListConstruct", "elements:any* -> result:!torch.list", kPure,
           "$elements attr-dict `:` functional-type(operands, results)");
  table.Op("prim.TupleConstruct", "elements:any* -> result:any", kPure,
           "$elements attr-dict `:` type($elements) `->` type($result)");
  table.Op(
      "prim.DictConstruct", "keys,values:any* -> result:any", kSameVariadicOperandSize,
      "`keys` `(` ($keys^ `:` type($keys))? `)` `values` `(` ($values^ `:` type($values))? `)` "
      "attr-dict `->` type($result)");
  table.Op("prim.ListUnpack prim.TupleUnpack", "operand:any -> results:any*", kNone,
           "$operand attr-dict `:` type($operand) `->` type($results)");
  table.Op("prim.Uninitialized", "-> result:any", kPure, "attr-dict `:` type($result)");
  table.Op("prim.Print", "operands:any*", kNone, "`(` $operands `)` attr-dict `:` type($operands)");
  table.Op("prim.tolist aten.format", "operands:any* -> results:any*", kNone,
           "`(` $operands `)` attr-dict `:` type($operands) `->` type($results)");
  table.Op("promote_dtypes", "ranks,dtypes:any -> result:!torch.int", kNone,
           "$ranks `,` $dtypes attr-dict `:` functional-type(operands, results)");
  constexpr std::string_view kCast = "$operand attr-dict `:` type($operand) `to` type($result)";
  table.Op("derefine", "operand:any -> result:any", kPure, kCast);
  table.Op("tensor_static_info_cast", "operand:any_tensor -> result:any_tensor", kPure, kCast);
  constexpr std::string_view kCopy = "$operand attr-dict `:` qualified(type($result))";
  table
      .Op("copy.to_tensor", "operand:!torch.vtensor -> result:!torch.tensor", kReadsOrAllocates,
          kCopy)
      .Derive("result", "operand", WithValueSemantics)
      .Derive("operand", "result", WithoutValueSemantics);
  table
      .Op("copy.to_vtensor", "operand:!torch.tensor -> result:!torch.vtensor",
          kReadsOrAllocates | kOnlyReads, kCopy)
      .Derive("result", "operand", WithoutValueSemantics)
      .Derive("operand", "result", WithValueSemantics);
  table
      .Op("overwrite.tensor.contents", "value,overwritten:any_tensor", kNone,
          "$value `overwrites` $overwritten attr-dict `:` type($value) `,` type($overwritten)")
      .Derive("value", "overwritten", WithoutValueSemantics);
  table.Op("linear_params.create",
           "weight:any_tensor bias:any_tensor? -> result:!torch.LinearParams", kNone,
           "$weight (`,` $bias^)? attr-dict `:` type($weight) (`,` type($bias)^)?");
  table.Op(
      "symbolic_int", "symbol_name:string min_val,max_val:i64 -> result:!torch.int", kPure,
      "$symbol_name ` ` `{` `min_val` `=` $min_val `,` `max_val` `=` $max_val `}` attr-dict `:` "
      "type($result)");
  table.Op(
      "bind_symbolic_shape",
      "operand:any_tensor shape_symbols:!torch.int* shape_expressions:affine_map", kNone,
      "$operand `,` `[` $shape_symbols `]` `,` custom<InPlace>($shape_expressions) attr-dict `:` "
      "type($operand)");
}

}  // namespace

void DefineTorch(Dialect& dialect) {
  dialect.set_complete(false);
  dialect.AddDirective("InPlace", InPlace());
  OpTable table(dialect);
  DefineTorchTypes(table);
  DefineConstants(table);
  DefineObjects(table);
  DefineControlFlow(table);
  DefineValues(table);
  // Which of these have effects is not known from their names, so none is ever removed.
  table
      .Op("aten.* hop_* onnx.* per_tensor_affine.create prim.* prims.* quantized.* "
          "quantized_decomposed.* torchvision.* valsem.*",
          "operands:any* -> results:any*")
      .Syntax(ParseOperator, PrintOperator);
}

}  // namespace graft::internal
