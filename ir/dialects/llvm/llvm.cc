// The hand-written syntax of the instructions of the `llvm` dialect.

#include "ir/dialects/llvm/llvm.h"

#include "ir/definition/dialect_contents.h"
#include "ir/definition/enum_definition.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/branches.h"
#include "ir/dialects/common/vocabulary.h"
#include "ir/dialects/llvm/llvm_types.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "ir/text/directive.h"
#include "ir/text/format/op_syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"

namespace graft::internal {
namespace {

using Parsed = llvm::MutableArrayRef<ParsedArgument>;
using Printed = llvm::ArrayRef<PrintedArgument>;

Directive GepIndices() {
  const auto parse = [](OpParser& parser, Parsed arguments) {
    llvm::SmallVector<int32_t, 4> constants;
    const auto parse_index = [&] {
      constants.push_back(kDynamicIndex);
      if (parser.AtOperand()) return parser.ParseOperand(arguments[0].operands.emplace_back());
      const char* start = parser.position();
      int64_t value = 0;
      if (!parser.ParseInteger(value)) return false;
      constants.back() = static_cast<int32_t>(value);
      return (value > kDynamicIndex && value <= INT32_MAX) ||
             parser.Error(start, "this index does not fit an i32");
    };
    if (!parser.At(']') && !parser.ParseList(parse_index)) return false;
    arguments[1].attribute = DenseArrayAttr::GetI32(parser.context(), constants);
    return true;
  };
  const auto print = [](OpPrinter& printer, Printed arguments) {
    uint32_t next = 0;
    printer.WriteList(ValuesOf<int32_t>(arguments[1].attribute), [&](int32_t index) {
      index == kDynamicIndex ? printer << arguments[0].operands[next++] : printer << index;
    });
  };
  const auto can_print = [](Printed arguments) {
    return llvm::count(ValuesOf<int32_t>(arguments[1].attribute), kDynamicIndex) ==
           arguments[0].operands.size();
  };
  return {"oa", parse, print, can_print};
}

// Writes nothing: the argument `Found` is a type that follows from the other type and an attribute.
template <size_t Found, Type (*Find)(Type, Attribute)>
Directive ImpliedType() {
  const auto parse = [](OpParser& parser, Parsed arguments) {
    const auto& given = arguments[1 - Found].types;
    const Type type = given.empty() ? Type() : Find(given[0], arguments[2].attribute);
    arguments[Found].types.push_back(type);
    return type || parser.Error(parser.position(), "the positions do not fit the type before this");
  };
  const auto can_print = [](Printed arguments) {
    const TypeRange given = arguments[1 - Found].types;
    return !given.empty() &&
           arguments[Found].types == TypeRange{Find(given[0], arguments[2].attribute)};
  };
  return {"tta", parse, [](OpPrinter&, Printed) {}, can_print};
}

Type ElementAt(Type aggregate, Attribute position) {
  return LlvmElementType(aggregate, ValuesOf<int64_t>(position));
}

Type Shuffled(Type source, Attribute mask) {
  const auto vector = source.As<VectorType>();
  if (!vector || ValuesOf<int32_t>(mask).empty()) return {};
  return VectorType::Get(std::ssize(ValuesOf<int32_t>(mask)), vector.element_type(),
                         vector.is_scalable());
}

Type WithSuccessFlag(Type value) {
  return LlvmStructType(value.context(), {value, IntegerType::Get(value.context(), 1)});
}

bool IsZero(Attribute attribute) {
  return attribute.Is<IntegerAttr>() && attribute.As<IntegerAttr>().value().isZero();
}

// Gives `group` of the op a type that its syntax leaves out.
auto FixType(std::string_view group, std::string_view mnemonic) {
  return [group, mnemonic](OpDefinition& op) {
    for (std::vector<ValueDefinition>* groups : {&op.operands, &op.results}) {
      for (ValueDefinition& value : *groups) {
        if (value.name != group) continue;
        value.fixed_type = GetDialectType(op.dialect->context(), "llvm", mnemonic);
      }
    }
  };
}

// `inalloca %count x type {attributes} : (i32) -> !llvm.ptr`.
bool ParseAlloca(OpParser& parser, ParsedOp& op) {
  if (parser.ConsumeKeyword("inalloca")) {
    AddAttribute(op, "inalloca", UnitAttr::Get(parser.context()));
  }
  Type element;
  if (!parser.ParseOperand(op.unresolved.emplace_back()) || !parser.ExpectKeyword("x") ||
      !parser.ParseType(element) || !parser.ParseOptionalAttributeDict(op.attributes) ||
      !parser.Expect(':') || !parser.ParseSignature(op.types, op.result_types)) {
    return false;
  }
  llvm::erase_if(op.attributes, [](const NamedAttribute& entry) {
    return entry.name.value() == "alignment" && IsZero(entry.value);
  });
  AddAttribute(op, "elem_type", TypeAttr::Get(element));
  return parser.Resolve(op.unresolved, op.types, op.operands);
}

void PrintAlloca(const Operation& op, OpPrinter& printer) {
  if (op.GetAttribute("inalloca")) printer << " inalloca";
  printer << ' ' << op.operand(0) << " x " << op.GetAttribute("elem_type");
  PrintAttributes(printer, op, {"elem_type", "inalloca"});
  (printer << " : ").PrintSignature(op.operands().types(), op.results().types());
}

// `"slt" %a, %b : i32`.
bool ParseCompare(OpParser& parser, ParsedOp& op) {
  const AttributeDefinition* declared = op.name.definition()->FindAttribute("predicate");
  Attribute predicate;
  Type type;
  if (!declared) return parser.Error(op.position, "this op has no predicate");
  if (!ParseDeclaredAttribute(parser, *declared, predicate) ||
      !parser.ParseOperandList(op.unresolved) ||
      !parser.ParseOptionalAttributeDict(op.attributes) || !parser.ParseColonType(type)) {
    return false;
  }
  AddAttribute(op, "predicate", predicate);
  op.result_types.push_back(BoolOfSameShape(type));
  return parser.Resolve(op.unresolved, type, op.operands);
}

void PrintCompare(const Operation& op, OpPrinter& printer) {
  const EnumDefinition& predicates = *op.name().definition()->attributes[0].enumeration;
  (printer << ' ')
      .WriteString(predicates.Spell(InherentAttribute(op, 0).As<IntegerAttr>().ToInt64()));
  printer << ' ' << op.operands();
  PrintAttributes(printer, op, {"predicate", UnsetFastMathFlags(op)});
  printer << " : " << op.operand(0).type();
}

// `%flag : i32, ^default [0: ^first, 1: ^second]`.
bool ParseSwitch(OpParser& parser, ParsedOp& op) {
  return ParseSwitchFlag(parser, op) && ParseBranchTarget(parser, op) && parser.Expect('[') &&
         ParseSwitchCases(parser, op, /*starts_with_comma=*/false);
}

void PrintSwitch(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operand(0) << " : " << op.operand(0).type() << ", ";
  PrintBranchTarget(printer, op.successors()[0], OperandGroup(op, 1));
  printer << " [";
  const auto values = op.GetAttribute("case_values").As<DenseElementsAttr>();
  const auto lengths = ValuesOf<int32_t>(op.GetAttribute("case_operand_segments"));
  for (uint32_t i = 0, first = 0; i < lengths.size(); first += lengths[i++]) {
    if (i > 0) printer << ',';
    printer.PrintNewline();
    llvm::SmallString<24> digits;
    values.Element(i).As<IntegerAttr>().value().toStringSigned(digits);
    printer << "  " << std::string_view(digits.str()) << ": ";
    PrintBranchTarget(printer, op.successors()[i + 1],
                      OperandGroup(op, 2).Slice(first, lengths[i]));
  }
  printer.PrintNewline();
  printer << ']';
  PrintAttributes(printer, op, {"case_operand_segments", "case_values"});
}

std::string VerifySwitch(const Operation& op) {
  const auto values = op.GetAttribute("case_values").As<ElementsAttr>();
  const size_t count = op.successors().size() - 1;
  if ((values ? values.type().NumElements() : 0) != static_cast<int64_t>(count) ||
      ValuesOf<int32_t>(op.GetAttribute("case_operand_segments")).size() != count) {
    return "needs a value and a group of operands for each case";
  }
  if (!values || values.type().element_type() == op.operand(0).type()) return {};
  return StrCat("needs cases of type ", op.operand(0).type());
}

bool CanPrintSwitch(const Operation& op) {
  const Attribute values = op.GetAttribute("case_values");
  return !values || (values.Is<DenseElementsAttr>() &&
                     values.As<ElementsAttr>().type() ==
                         VectorType::Get(std::ssize(op.successors()) - 1, op.operand(0).type()));
}

// `%address : !llvm.ptr, [^first(%a : t), ^second]`.
bool ParseIndirectBranch(OpParser& parser, ParsedOp& op) {
  UnresolvedOperand address;
  Type type;
  llvm::SmallVector<int32_t, 8> lengths;
  const auto parse_target = [&] {
    const size_t first = op.operands.size();
    if (!ParseBranchTarget(parser, op)) return false;
    lengths.push_back(static_cast<int32_t>(op.operands.size() - first));
    return true;
  };
  if (!parser.ParseOperand(address) || !parser.ParseColonType(type) ||
      !parser.Resolve(address, type, op.operands) || !parser.Expect(',') ||
      !parser.ParseList('[', ']', parse_target)) {
    return false;
  }
  AddAttribute(op, "indbr_operand_segments", DenseArrayAttr::GetI32(parser.context(), lengths));
  return parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintIndirectBranch(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operand(0) << " : " << op.operand(0).type() << ", [";
  const auto lengths = ValuesOf<int32_t>(op.GetAttribute("indbr_operand_segments"));
  for (uint32_t i = 0, first = 1; i < lengths.size(); first += lengths[i++]) {
    if (i > 0) printer << ',';
    printer.PrintNewline();
    PrintBranchTarget(printer, op.successors()[i], op.operands().Slice(first, lengths[i]));
  }
  if (!lengths.empty()) printer.PrintNewline();
  printer << ']';
  PrintAttributes(printer, op, {"indbr_operand_segments"});
}

std::string VerifyIndirectBranch(const Operation& op) {
  const auto lengths = ValuesOf<int32_t>(op.GetAttribute("indbr_operand_segments"));
  return lengths.size() == op.successors().size() ? ""
                                                  : "needs a group of operands for each target";
}

// `cleanup (catch %a : t) (filter %b : u) : type`.
bool ParseLandingPad(OpParser& parser, ParsedOp& op) {
  if (parser.ConsumeKeyword("cleanup"))
    AddAttribute(op, "cleanup", UnitAttr::Get(parser.context()));
  while (parser.Consume('(')) {
    if (!(parser.ConsumeKeyword("filter") || parser.ExpectKeyword("catch")) ||
        !ParseTypedOperands(parser, op.operands) || !parser.Expect(')')) {
      return false;
    }
  }
  return parser.ParseColonType(op.result_types.emplace_back());
}

void PrintLandingPad(const Operation& op, OpPrinter& printer) {
  printer << (op.GetAttribute("cleanup") ? " cleanup " : " ");
  for (const Value clause : op.operands()) {
    printer << (DialectNode(clause.type()).Is("llvm", "array") ? "(filter " : "(catch ") << clause
            << " : " << clause.type() << ") ";
  }
  printer << ": " << op.result(0).type();
}

bool IsOrderedLoad(const Operation& op) {
  const auto ordering = op.GetAttribute("ordering").As<IntegerAttr>();
  return op.GetAttribute("volatile_") || (ordering && ordering.ToInt64() > 1);
}

}  // namespace

void PrintBranchTarget(OpPrinter& printer, const Block* block, ValueRange values) {
  printer << block;
  if (!values.empty()) printer << '(' << values << " : " << values.types() << ')';
}

std::string_view UnsetFastMathFlags(const Operation& op) {
  constexpr std::string_view kName = "fastmathFlags";
  const DialectNode flags(op.properties().As<DictionaryAttr>().Find(kName));
  return flags && flags.parameters().size() == 1 && IsZero(flags.parameters()[0]) ? kName : "";
}

void DefineLlvm(Dialect& dialect) {
  dialect.contents().verifies_by_signature = true;
  dialect.contents().encoding = &kLlvmEncoding;
  dialect.AddDirective("GEPIndices", GepIndices());
  dialect.AddDirective("InsertExtractValueElementType", ImpliedType<0, ElementAt>());
  dialect.AddDirective("ShuffleType", ImpliedType<1, Shuffled>());
  OpTable table(dialect);
  DefineLlvmTypes(dialect, table);
  DefineLlvmAttributes(dialect, table);
  DefineLlvmSymbols(dialect, table);
  DefineLlvmCalls(table);
  table.Amend("alloca", "1").Syntax(ParseAlloca, PrintAlloca).CanPrint([](const Operation& op) {
    return !IsZero(op.GetAttribute("alignment"));
  });
  table.Amend("icmp fcmp", "11").Syntax(ParseCompare, PrintCompare);
  table.Amend("cmpxchg").Derive("val", "res", WithSuccessFlag);
  table.Amend("switch", "1**")
      .Syntax(ParseSwitch, PrintSwitch)
      .Verify(VerifySwitch)
      .CanPrint(CanPrintSwitch);
  table.Amend("indirectbr", "1*")
      .Syntax(ParseIndirectBranch, PrintIndirectBranch)
      .Verify(VerifyIndirectBranch);
  // Upstream prints attributes here that it cannot read.
  table.Amend("landingpad")
      .Syntax(ParseLandingPad, PrintLandingPad)
      .CanPrint([](const Operation& op) { return !op.discardable_attributes(); });
  table.Amend("br", "*").Forwards("destOperands");
  table.Amend("cond_br", "1**").Forwards("trueDestOperands falseDestOperands");
  table.Amend("switch", "1**").Forwards("defaultOperands caseOperands");
  table.Amend("invoke").Forwards("normalDestOperands unwindDestOperands");
  table.Amend("load").HasEffectsIf(IsOrderedLoad);
  table.Amend("inline_asm").HasEffectsIf([](const Operation& op) {
    return static_cast<bool>(op.GetAttribute("has_side_effects"));
  });
  table.Amend("intr.coro.suspend").Edit(FixType("save", "token"));
  table.Amend("intr.invariant.start").Edit(FixType("res", "ptr"));
  table.Amend("intr.invariant.end").Edit(FixType("start", "ptr"));
  DefineLlvmChecks(table);
}

}  // namespace graft::internal
