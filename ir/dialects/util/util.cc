// The ops of IREE's `util` dialect that exports from PyTorch use.

#include "ir/definition/op_view.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/op_table.h"
#include "ir/text/format/op_syntax.h"

namespace graft::internal {
namespace {

using enum Trait;

// `private mutable @name = value`, with `: type` before the `=` unless the value has that type.
bool ParseGlobal(OpParser& parser, ParsedOp& op) {
  Context& context = parser.context();
  if (const std::string_view word = parser.PeekKeyword(); IsVisibility(word)) {
    if (word != "public") AddAttribute(op, "sym_visibility", StringAttr::Get(context, word));
    parser.Advance(word.size());
  }
  if (parser.ConsumeKeyword("mutable")) AddAttribute(op, "is_mutable", UnitAttr::Get(context));
  StringAttr name;
  Type type;
  Attribute value;
  if (!parser.ParseSymbolName(name) || !parser.ParseOptionalAttributeDict(op.attributes) ||
      (!parser.At('=') && !parser.ParseColonType(type)) ||
      (parser.Consume('=') && !parser.ParseAttribute(value))) {
    return false;
  }
  if (!type) type = OpView::TypeOf(value);
  if (!type) return parser.Error(op.position, "the global needs a type, or a value that has one");
  AddAttribute(op, "sym_name", name);
  AddAttribute(op, "type", TypeAttr::Get(type));
  AddAttribute(op, "initial_value", value);
  return true;
}

void PrintGlobal(const Operation& op, OpPrinter& printer) {
  const auto visibility = op.GetAttribute("sym_visibility").As<StringAttr>();
  printer << ' ' << (visibility ? visibility.value() : "public")
          << (op.GetAttribute("is_mutable") ? " mutable " : " ");
  printer.WriteSymbolName(op.GetAttribute("sym_name").As<StringAttr>().value());
  PrintAttributes(printer, op,
                  {"initial_value", "is_mutable", "sym_name", "sym_visibility", "type"});
  const Type type = op.GetAttribute("type").As<TypeAttr>().value();
  const Attribute value = op.GetAttribute("initial_value");
  if (OpView::TypeOf(value) != type) printer << " : " << type;
  if (value) printer << " = " << value;
}

}  // namespace

void DefineUtil(Dialect& dialect) {
  dialect.set_complete(false);
  OpTable table(dialect);
  table
      .Op("global",
          "sym_visibility:string? sym_name:symbol_name type:type_attr is_mutable:unit "
          "initial_value,inlining_policy:attribute?",
          kSymbol)
      .Syntax(ParseGlobal, PrintGlobal)
      .CanPrint([](const Operation& op) {
        const auto visibility = op.GetAttribute("sym_visibility").As<StringAttr>();
        return !visibility || visibility.value() != "public";
      });
  table
      .Op("global.load", "global:flat_symbol_ref is_immutable:unit -> result:any",
          kReadsOrAllocates | kOnlyReads,
          "(`immutable` $is_immutable^)? $global attr-dict `:` type($result)")
      .NameResults([](const Operation& op, ValueNamer set_name) {
        set_name(op.result(0), InherentAttribute(op, 0).As<SymbolRefAttr>().root().value());
      });
  table.Op("global.store", "value:any global:flat_symbol_ref", kNone,
           "$value `,` $global attr-dict `:` type($value)");
  table
      .Op("func",
          "sym_name:symbol_name function_type:function_type tied_operands:array? "
          "sym_visibility:string? arg_attrs,res_attrs:dictionaries? inlining_policy:attribute? "
          "body:region",
          kIsolatedFromAbove | kSymbol)
      .Syntax(ParseFunction, PrintFunction)
      .Verify(VerifyFunction);
  table.Op("initializer", "function_type:function_type? body:region", kIsolatedFromAbove,
           "attr-dict-with-keyword $body");
  table.Op("call",
           "callee:flat_symbol_ref operands:any* tied_operands:array? "
           "arg_attrs,res_attrs:dictionaries? -> results:any*",
           kNone, "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)");
  table.Op("return", "operands:any*", kPure | kTerminator,
           "attr-dict ($operands^ `:` type($operands))?");
  table
      .Op("optimization_barrier", "operands:any* -> results:any*", kNone,
          "attr-dict ($operands^ `:` type($operands))?")
      .Infer([](const OperationParts& parts, llvm::SmallVectorImpl<Type>& types) {
        llvm::append_range(types, parts.operands.types());
        return true;
      })
      .Verify(VerifyInferredResults);
  table.Op("unfoldable_constant", "value:typed_attr -> result:any", kNone, "attr-dict $value")
      .SameTypes("value result");
}

}  // namespace graft::internal
