// The `cf` dialect.

#include "ir/dialects/built_in.h"
#include "ir/dialects/common/branches.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/op_table.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "ir/text/format/op_syntax.h"

namespace graft::internal {
namespace {

using enum Trait;

std::string VerifyEdge(const Operation& op, size_t successor, ValueRange operands) {
  const Block* block = op.successors()[successor];
  if (!block || operands.types() == block->arguments().types()) return {};
  return CompareTypes(operands.types(), "branch operand", block->arguments().types(),
                      StrCat("successor #", successor, " takes"));
}

std::string VerifyConditionalBranch(const Operation& op) {
  const auto weights = InherentAttribute(op, 0).As<DenseArrayAttr>();
  if (weights && weights.size() != 0 && weights.size() != 2) {
    return StrCat("has 2 successors, but ", Count(weights.size(), "weight"));
  }
  const std::string problem = VerifyEdge(op, 0, OperandGroup(op, 1));
  return problem.empty() ? VerifyEdge(op, 1, OperandGroup(op, 2)) : problem;
}

void PrintTarget(OpPrinter& printer, const Block* block, ValueRange operands) {
  printer << ": " << block;
  if (!operands.empty()) printer << '(' << operands << " : " << operands.types() << ')';
}

bool ParseSwitch(OpParser& parser, ParsedOp& op) {
  return ParseSwitchFlag(parser, op) && parser.Expect('[') && parser.ExpectKeyword("default") &&
         parser.Expect(':') && ParseBranchTarget(parser, op) &&
         ParseSwitchCases(parser, op, /*starts_with_comma=*/true);
}

llvm::ArrayRef<uint32_t> CaseLengths(const Operation& op) {
  return InherentAttribute(op, 1).As<DenseArrayAttr>().values<uint32_t>();
}

void PrintSwitch(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operand(0) << " : " << op.operand(0).type() << ", [";
  printer.PrintNewline();
  printer << "  default";
  PrintTarget(printer, op.successors()[0], OperandGroup(op, 1));
  const auto values = InherentAttribute(op, 0).As<DenseElementsAttr>();
  const ValueRange operands = OperandGroup(op, 2);
  uint32_t first = 0;
  for (size_t i = 0; const uint32_t length : CaseLengths(op)) {
    printer << ',';
    printer.PrintNewline();
    const IntegerAttr value = values.Element(i).As<IntegerAttr>();
    printer << "  ";
    if (value.type().BitWidth() <= 64) {
      printer << value.value().getZExtValue();
    } else {
      printer.PrintAttributeWithoutType(value);
    }
    PrintTarget(printer, op.successors()[++i], operands.Slice(first, length));
    first += length;
  }
  if (values) printer.PrintNewline();
  printer << ']';
  PrintAttributes(printer, op, {"case_values", "case_operand_segments"});
}

std::string VerifySwitch(const Operation& op) {
  const auto values = InherentAttribute(op, 0).As<DenseElementsAttr>();
  if (values && values.type().element_type() != op.operand(0).type()) {
    return StrCat("has a flag of type ", op.operand(0).type(), ", but cases of type ",
                  values.type().element_type());
  }
  const size_t num_cases = op.successors().size() - 1;
  const size_t num_values = values ? values.type().NumElements() : 0;
  if (num_values != num_cases || CaseLengths(op).size() != num_cases) {
    return StrCat("has ", Count(num_cases, "case"), ", but ", Count(num_values, "case value"),
                  " and ", Count(CaseLengths(op).size(), "list"), " of case operands");
  }
  std::string problem = VerifyEdge(op, 0, OperandGroup(op, 1));
  const ValueRange operands = OperandGroup(op, 2);
  uint32_t first = 0;
  for (size_t i = 0; const uint32_t length : CaseLengths(op)) {
    if (problem.empty()) problem = VerifyEdge(op, ++i, operands.Slice(first, length));
    first += length;
  }
  return problem;
}

}  // namespace

void DefineCf(Dialect& dialect) {
  OpTable table(dialect);
  table.DefineType("integer", "an integer", [](Type type) { return type.Is<IntegerType>(); });
  table.DefineType("case_operands", {.lengths_attribute = "case_operand_segments"});
  table.DefineAttribute("elements", {.constraint = {"dense elements", [](Attribute attribute) {
                                                      return attribute.Is<DenseElementsAttr>();
                                                    }}});
  table.Op("assert", "arg:i1 msg:string", kNone, "$arg `,` $msg attr-dict");
  table
      .Op("br", "destOperands:any* dest:successor", kPure | kTerminator,
          "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict")
      .Forwards("destOperands")
      .Verify([](const Operation& op) { return VerifyEdge(op, 0, op.operands()); });
  table
      .Op("cond_br",
          "condition:i1 trueDestOperands,falseDestOperands:any* branch_weights:i32_array? "
          "trueDest,falseDest:successor",
          kPure | kTerminator | kOperandSegments,
          "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
          "$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` "
          "$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict")
      .Forwards("trueDestOperands falseDestOperands")
      .Verify(VerifyConditionalBranch);
  table
      .Op("switch",
          "flag:integer defaultOperands:any* caseOperands:case_operands* case_values:elements? "
          "case_operand_segments:i32_array defaultDestination:successor "
          "caseDestinations:successor*",
          kPure | kTerminator | kOperandSegments)
      .Syntax(ParseSwitch, PrintSwitch)
      .Forwards("defaultOperands caseOperands")
      .Verify(VerifySwitch);
}

}  // namespace graft::internal
