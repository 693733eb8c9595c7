#include "ir/dialects/loops.h"

#include "llvm/ADT/Sequence.h"

namespace graft::internal {

bool ParseInductionVariables(OpParser& parser, ParsedOp& op) {
  return parser.ParseList('(', ')', [&] {
    if (!parser.ParseArgument(op.arguments.emplace_back())) return false;
    op.arguments.back().type = IndexType::Get(parser.context());
    return true;
  });
}

bool ParseCarriedValues(OpParser& parser, ParsedOp& op, std::string_view keyword) {
  if (!parser.ConsumeKeyword(keyword)) return true;
  const size_t first = op.arguments.size();
  llvm::SmallVector<UnresolvedOperand, 4> values;
  if (!parser.ParseAssignmentList(op.arguments, values) ||
      !ParseOptionalArrowTypes(parser, op.result_types) ||
      !parser.Resolve(values, op.result_types, op.operands)) {
    return false;
  }
  for (size_t i = 0; i < values.size(); ++i) op.arguments[first + i].type = op.result_types[i];
  return true;
}

void PrintAssignments(OpPrinter& printer, std::string_view prefix, const Block& block,
                      ValueRange values) {
  if (values.empty()) return;
  const ValueRange arguments = ArgumentsAfter(block, block.arguments().size() - values.size());
  printer << prefix << '(';
  printer.WriteList(llvm::seq(values.size()),
                    [&](uint32_t i) { printer << arguments[i] << " = " << values[i]; });
  printer << ')';
}

bool ParseBody(OpParser& parser, ParsedOp& op) {
  Region& body = op.AddRegion();
  if (!parser.ParseRegion(body, op.arguments)) return false;
  EnsureTerminator(parser, op, body);
  return true;
}

void PrintBody(OpPrinter& printer, const Region& region) {
  printer.PrintRegion(region,
                      {.entry_arguments = false, .terminator = !HasImpliedTerminator(region)});
}

bool ParseBranches(OpParser& parser, ParsedOp& op) {
  if (!ParseOptionalArrowTypes(parser, op.result_types) || !ParseBody(parser, op)) return false;
  if (!parser.ConsumeKeyword("else")) {
    op.AddRegion();
  } else if (!ParseBody(parser, op)) {
    return false;
  }
  return parser.ParseOptionalAttributeDict(op.attributes);
}

}  // namespace graft::internal
