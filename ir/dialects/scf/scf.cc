// The `scf` dialect.

#include "ir/analysis/op_verifier.h"
#include "ir/definition/dialect_contents.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/fold_shapes.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/loops.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/common/slices.h"
#include "ir/elements.h"
#include "ir/support/str_cat.h"
#include "ir/text/format/index_list.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

using enum Trait;

const Block& Body(const Operation& op, size_t region = 0) { return *op.region(region).front(); }

bool EndsWith(const Block& block, std::string_view name) {
  return !block.empty() && block.back()->name().str() == name;
}

bool ParseFor(OpParser& parser, ParsedOp& op) {
  if (parser.ConsumeKeyword("unsigned")) {
    AddAttribute(op, "unsignedCmp", UnitAttr::Get(parser.context()));
  }
  op.unresolved.resize(3);
  if (!parser.ParseArgument(op.arguments.emplace_back()) || !parser.Expect('=') ||
      !parser.ParseOperand(op.unresolved[0]) || !parser.ExpectKeyword("to") ||
      !parser.ParseOperand(op.unresolved[1]) || !parser.ExpectKeyword("step") ||
      !parser.ParseOperand(op.unresolved[2]) || !ParseCarriedValues(parser, op, "iter_args")) {
    return false;
  }
  Type& type = op.arguments[0].type = IndexType::Get(parser.context());
  if (parser.Consume(':') && !parser.ParseType(type)) return false;
  if (!parser.Resolve(op.unresolved, type, op.operands)) return false;
  std::rotate(op.operands.begin(), op.operands.end() - 3, op.operands.end());
  return ParseBody(parser, op) && parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintFor(const Operation& op, OpPrinter& printer) {
  if (InherentAttribute(op, 0)) printer << " unsigned";
  const Value variable = Body(op).argument(0);
  printer << ' ' << variable << " = " << op.operand(0) << " to " << op.operand(1) << " step "
          << op.operand(2);
  PrintAssignments(printer, " iter_args", Body(op), OperandGroup(op, 3));
  if (op.num_results() > 0) printer << " -> (" << op.results().types() << ')';
  printer << ' ';
  if (!variable.type().Is<IndexType>()) printer << " : " << variable.type() << ' ';
  PrintBody(printer, op.region(0));
  PrintAttributes(printer, op, {"unsignedCmp"});
}

std::string VerifyFor(const Operation& op) {
  const ValueRange initial = OperandGroup(op, 3);
  const std::string problem = VerifyCarried(op, initial);
  return problem.empty() ? VerifyLoopBody(op, 1, op.operand(0).type(), initial) : problem;
}

bool ParseIf(OpParser& parser, ParsedOp& op) {
  UnresolvedOperand condition;
  return parser.ParseOperand(condition) &&
         parser.Resolve(condition, IntegerType::Get(parser.context(), 1), op.operands) &&
         ParseBranches(parser, op);
}

void PrintIf(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operand(0);
  if (op.num_results() > 0) printer << " -> (" << op.results().types() << ')';
  PrintBody(printer << ' ', op.region(0));
  if (!op.region(1).empty()) PrintBody(printer << " else ", op.region(1));
  PrintAttributes(printer, op);
}

std::string VerifyIf(const Operation& op) {
  return op.num_results() > 0 && op.region(1).empty() ? "has results, so it needs an else" : "";
}

std::string VerifyWhile(const Operation& op) {
  if (!EndsWith(Body(op, 0), "scf.condition"))
    return "must end its first region with 'scf.condition'";
  if (!EndsWith(Body(op, 1), "scf.yield")) return "must end its second region with 'scf.yield'";
  std::string problem = VerifyLoopBody(op, 0, {}, op.operands());
  if (!problem.empty()) return problem;
  return CompareTypes(op.results().types(), "result", Body(op, 1).arguments().types(),
                      "its second region takes");
}

std::string VerifyCondition(const Operation& op) {
  return CompareTypes(OperandGroup(op, 1).types(), "forwarded operand",
                      op.parent_op()->results().types(), "the loop returns");
}

std::string VerifyYield(const Operation& op) {
  const Operation& parent = *op.parent_op();
  if (parent.name().str() == "scf.while") {
    return CompareTypes(op.operands().types(), "operand", parent.operands().types(),
                        "the loop carries");
  }
  return VerifyYieldToParent(op);
}

bool ParseExecuteRegion(OpParser& parser, ParsedOp& op) {
  if (!ParseOptionalArrowTypes(parser, op.result_types)) return false;
  if (parser.ConsumeKeyword("no_inline")) {
    AddAttribute(op, "no_inline", UnitAttr::Get(parser.context()));
  }
  return parser.ParseRegion(op.AddRegion()) && parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintExecuteRegion(const Operation& op, OpPrinter& printer) {
  PrintOptionalArrowTypes(printer, op.results().types());
  PrintBody(printer << (InherentAttribute(op, 0) ? " no_inline " : " "), op.region(0));
  PrintAttributes(printer, op, {"no_inline"});
}

std::string VerifyExecuteRegion(const Operation& op) {
  if (op.region(0).empty()) return "needs at least one block";
  return Body(op).arguments().empty() ? "" : "cannot have block arguments";
}

bool ParseIndexSwitch(OpParser& parser, ParsedOp& op) {
  UnresolvedOperand flag;
  if (!parser.ParseOperand(flag) ||
      !parser.Resolve(flag, IndexType::Get(parser.context()), op.operands) ||
      !parser.ParseOptionalAttributeDict(op.attributes) ||
      (parser.Consume("->") && !parser.ParseTypeList(op.result_types))) {
    return false;
  }
  Region& otherwise = op.AddRegion();
  llvm::SmallVector<int64_t, 4> cases;
  while (parser.ConsumeKeyword("case")) {
    if (!parser.ParseInteger(cases.emplace_back()) || !ParseBody(parser, op)) return false;
  }
  AddAttribute(op, "cases", DenseArrayAttr::GetI64(parser.context(), cases));
  if (!parser.ExpectKeyword("default") || !parser.ParseRegion(otherwise)) return false;
  EnsureTerminator(parser, op, otherwise);
  return true;
}

void PrintIndexSwitch(const Operation& op, OpPrinter& printer) {
  printer << ' ' << op.operand(0);
  PrintAttributes(printer, op, {"cases"});
  if (op.num_results() > 0) printer << " -> " << op.results().types();
  printer << ' ';
  for (size_t i = 0; const int64_t value : Integers(op, 0)) {
    printer.PrintNewline();
    printer << "case " << value << ' ';
    printer.PrintRegion(op.region(++i));
  }
  printer.PrintNewline();
  PrintBody(printer << "default ", op.region(0));
}

std::string VerifyIndexSwitch(const Operation& op) {
  llvm::SmallVector<int64_t, 8> cases(Integers(op, 0));
  if (cases.size() + 1 != op.regions().size()) {
    return StrCat("has ", Count(cases.size(), "case value"), ", but ",
                  Count(op.regions().size() - 1, "case region"));
  }
  for (const Region& region : op.regions()) {
    if (!region.front()->arguments().empty()) return "cannot have block arguments";
  }
  llvm::sort(cases);
  const auto* twice = std::ranges::adjacent_find(cases);
  return twice == cases.end() ? "" : StrCat("has the case ", *twice, " twice");
}

bool ParseParallel(OpParser& parser, ParsedOp& op) {
  const auto parse_bounds = [&] {
    const char* start = parser.position();
    op.unresolved.clear();
    if (!parser.ParseOperandList('(', ')', op.unresolved)) return false;
    return op.unresolved.size() == op.arguments.size()
               ? parser.Resolve(op.unresolved, IndexType::Get(parser.context()), op.operands)
               : parser.Error(start, "expected one value for each induction variable");
  };
  if (!ParseInductionVariables(parser, op) || !parser.Expect('=') || !parse_bounds() ||
      !parser.ExpectKeyword("to") || !parse_bounds() || !parser.ExpectKeyword("step") ||
      !parse_bounds()) {
    return false;
  }
  op.unresolved.clear();
  if (parser.ConsumeKeyword("init") && !parser.ParseOperandList('(', ')', op.unresolved))
    return false;
  const size_t rank = op.arguments.size();
  AddOperandSegments(op, {rank, rank, rank, op.unresolved.size()});
  return ParseOptionalArrowTypes(parser, op.result_types) &&
         parser.Resolve(op.unresolved, op.result_types, op.operands) && ParseBody(parser, op) &&
         parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintParallel(const Operation& op, OpPrinter& printer) {
  printer << " (" << Body(op).arguments() << ") = (" << OperandGroup(op, 0) << ") to ("
          << OperandGroup(op, 1) << ") step (" << OperandGroup(op, 2) << ')';
  if (op.num_results() > 0) printer << " init (" << OperandGroup(op, 3) << ')';
  PrintOptionalArrowTypes(printer, op.results().types());
  printer << ' ';
  printer.PrintRegion(op.region(0), {.entry_arguments = false});
  PrintAttributes(printer, op);
}

std::string VerifyParallel(const Operation& op) {
  const uint32_t rank = OperandGroup(op, 2).size();
  if (rank == 0 || OperandGroup(op, 0).size() != rank || OperandGroup(op, 1).size() != rank) {
    return "needs as many lower bounds, upper bounds and steps, and at least one of each";
  }
  for (const Value step : OperandGroup(op, 2)) {
    const Operation* source = step.defining_op();
    if (!source || !source->HasTrait(kConstantLike)) continue;
    const auto constant = source->GetAttribute("value").As<IntegerAttr>();
    if (constant && constant.ToInt64() <= 0) return "needs positive steps";
  }
  const std::string problem = VerifyCarried(op, OperandGroup(op, 3));
  return problem.empty() ? VerifyLoopBody(op, rank, op.operand(0).type(), {}) : problem;
}

std::string VerifyReduce(const Operation& op) {
  if (op.regions().size() != op.num_operands()) return "needs one region for each operand";
  for (uint32_t i = 0; i < op.num_operands(); ++i) {
    const Type type = op.operand(i).type();
    if (Body(op, i).arguments().types() != TypeRange{type, type} ||
        !EndsWith(Body(op, i), "scf.reduce.return")) {
      return StrCat("region #", i, " must take two ", type, " and end with 'scf.reduce.return'");
    }
  }
  return CompareTypes(op.operands().types(), "operand", op.parent_op()->results().types(),
                      "the loop returns");
}

std::string VerifyReduceReturn(const Operation& op) {
  const ValueRange arguments = op.block()->arguments();
  if (arguments.empty()) return {};
  return CompareTypes(op.operands().types(), "operand", {arguments[0].type()}, "the reduction has");
}

constexpr std::string_view kForallBounds[] = {"staticLowerBound", "staticUpperBound", "staticStep"};

bool ParseForall(OpParser& parser, ParsedOp& op) {
  if (!ParseInductionVariables(parser, op)) return false;
  std::array<IndexList, 3> bounds;
  if (parser.ConsumeKeyword("in")) {
    bounds[0].constants.assign(op.arguments.size(), 0);
    bounds[2].constants.assign(op.arguments.size(), 1);
    if (!ParseIndexList(parser, "()", bounds[1])) return false;
  } else if (!parser.Expect('=') || !ParseIndexList(parser, "()", bounds[0]) ||
             !parser.ExpectKeyword("to") || !ParseIndexList(parser, "()", bounds[1]) ||
             !parser.ExpectKeyword("step") || !ParseIndexList(parser, "()", bounds[2])) {
    return false;
  }
  for (const auto [list, name] : llvm::zip(bounds, kForallBounds)) {
    AddAttribute(op, name, DenseArrayAttr::GetI64(parser.context(), list.constants));
    if (!parser.Resolve(list.operands, IndexType::Get(parser.context()), op.operands)) return false;
  }
  if (!ParseCarriedValues(parser, op, "shared_outs")) return false;
  AddOperandSegments(op, {bounds[0].operands.size(), bounds[1].operands.size(),
                          bounds[2].operands.size(), op.result_types.size()});
  return ParseBody(parser, op) && parser.ParseOptionalAttributeDict(op.attributes);
}

void PrintForall(const Operation& op, OpPrinter& printer) {
  const auto print_bounds = [&](std::string_view prefix, size_t index) {
    PrintIndexList(printer << prefix, "()", OperandGroup(op, index), Integers(op, index));
  };
  const ptrdiff_t rank = std::ssize(Integers(op, 0));
  printer << " (" << Body(op).arguments().Slice(0, rank) << ')';
  if (llvm::count(Integers(op, 0), 0) == rank && llvm::count(Integers(op, 2), 1) == rank) {
    print_bounds(" in ", 1);
  } else {
    print_bounds(" = ", 0);
    print_bounds(" to ", 1);
    print_bounds(" step ", 2);
  }
  PrintAssignments(printer, " shared_outs", Body(op), OperandGroup(op, 3));
  if (op.num_results() > 0) printer << " -> (" << op.results().types() << ')';
  printer << ' ';
  printer.PrintRegion(op.region(0),
                      {.entry_arguments = false,
                       .terminator = op.num_results() > 0 || !HasImpliedTerminator(op.region(0))});
  PrintAttributes(printer, op, kForallBounds);
}

std::string VerifyForall(const Operation& op) {
  const size_t rank = Integers(op, 0).size();
  for (size_t i = 0; i < 3; ++i) {
    std::string problem = VerifyIndexList(op, i, i, rank);
    if (!problem.empty()) return problem;
  }
  const auto mapping = op.GetAttribute("mapping").As<ArrayAttr>();
  const auto is_mask = [](Attribute entry) { return DialectNode(entry).Is("gpu", "mask"); };
  if (mapping && !mapping.elements().empty() &&
      mapping.elements().size() - llvm::count_if(mapping.elements(), is_mask) != rank) {
    return "needs a mapping for each of its loops";
  }
  const ValueRange outputs = OperandGroup(op, 3);
  const std::string problem = VerifyCarried(op, outputs);
  return problem.empty() ? VerifyLoopBody(op, rank, IndexType::Get(op.context()), outputs)
                         : problem;
}

Fault VerifyParallelInserts(const Operation& op) {
  for (const Operation* insert : Body(op).ops()) {
    if (insert->name().str() != "tensor.parallel_insert_slice") {
      // An op of another dialect may combine results too.
      const OpDefinition* definition = insert->name().definition();
      if (!definition || definition->dialect->contents().standing() != Standing::kCore) continue;
      return OpError(*insert, StrCat("cannot be in an '", op.name(), "'"));
    }
    const Value destination = insert->operand(1);
    if (destination.is_block_argument() && destination.block() == op.block()) continue;
    return OpError(*insert, "may insert only into an output of its 'scf.forall'");
  }
  return std::nullopt;
}

bool FoldNegatedCondition(Folding& folding) {
  const Operation* negation = DefinedBy(folding.operand(0), "arith.xori");
  return negation && ConstantInteger(negation->operand(1)) == -1 &&
         !folding.op().region(1).empty() && folding.SetOperand(0, negation->operand(0)) &&
         folding.SwapRegions();
}

void DefineLoops(OpTable& table) {
  table
      .Op("for",
          "lowerBound,upperBound,step:int_or_index initArgs:any* unsignedCmp:unit "
          "-> results:any* region:block",
          kRecursiveEffects)
      .SameTypes("lowerBound upperBound step")
      .ImplicitTerminator("scf.yield")
      .BlockArguments(1, -2)
      .Syntax(ParseFor, PrintFor)
      .Verify(VerifyFor);
  table
      .Op("while", "inits:any* -> results:any* before,after:block",
          kRecursiveEffects | kSingleBlock)
      .BlockArguments(1)
      .Syntax(ParseWhile, PrintWhile)
      .Verify(VerifyWhile);
  table
      .Op("condition", "condition:i1 args:any*", kPure | kTerminator,
          "`(` $condition `)` attr-dict ($args^ `:` type($args))?")
      .Parents("scf.while")
      .Verify(VerifyCondition);
  table
      .Op("parallel",
          "lowerBound,upperBound,step:index* initVals:any* -> results:any* region:block",
          kRecursiveEffects | kOperandSegments | kInspectsOperands | kCarriesValues)
      .ImplicitTerminator("scf.reduce")
      .Syntax(ParseParallel, PrintParallel)
      .Verify(VerifyParallel);
  table
      .Op("reduce", "operands:any* reductions:block*", kRecursiveEffects | kTerminator,
          "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict")
      .Parents("scf.parallel")
      .Verify(VerifyReduce);
  table
      .Op("reduce.return", "result:any", kPure | kTerminator, "$result attr-dict `:` type($result)")
      .Parents("scf.reduce")
      .Verify(VerifyReduceReturn);
  table
      .Op("forall",
          "dynamicLowerBound,dynamicUpperBound,dynamicStep:index* "
          "staticLowerBound,staticUpperBound,staticStep:i64_array outputs:ranked_tensor* "
          "mapping:array? -> results:any* region:block",
          kRecursiveEffects | kOperandSegments)
      .ImplicitTerminator("scf.forall.in_parallel")
      .Syntax(ParseForall, PrintForall)
      .Verify(VerifyForall);
  table
      .Op("forall.in_parallel", "region:block",
          kPure | kTerminator | kNoTerminator | kSingleBlock | kGraphRegions, "$region attr-dict")
      .Parents("scf.forall")
      .VerifyRegions(VerifyParallelInserts);
}

}  // namespace

void DefineScf(Dialect& dialect) {
  OpTable table(dialect);
  DefineLoops(table);
  table
      .Op("if", "condition:i1 -> results:any* thenRegion:block elseRegion:region",
          kRecursiveEffects | kNoRegionArguments | kDeclaresInference)
      .ImplicitTerminator("scf.yield")
      .Syntax(ParseIf, PrintIf)
      .Verify(VerifyIf)
      .Fold(FoldNegatedCondition);
  table
      .Op("index_switch",
          "arg:index cases:i64_array -> results:any* defaultRegion:block caseRegions:block*",
          kRecursiveEffects)
      .ImplicitTerminator("scf.yield")
      .Syntax(ParseIndexSwitch, PrintIndexSwitch)
      .Verify(VerifyIndexSwitch);
  table.Op("execute_region", "no_inline:unit -> :any* region:region", kRecursiveEffects)
      .Syntax(ParseExecuteRegion, PrintExecuteRegion)
      .Verify(VerifyExecuteRegion);
  table
      .Op("yield", "results:any*", kPure | kTerminator, "attr-dict ($results^ `:` type($results))?")
      .Parents("scf.execute_region scf.for scf.if scf.index_switch scf.while")
      .Verify(VerifyYield);
}

}  // namespace graft::internal
