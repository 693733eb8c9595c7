// StableHLO's branches and loops, and the tuples, tokens and futures that order a program.

#include <utility>

#include "ir/context.h"
#include "ir/dialects/stablehlo/stablehlo.h"
#include "ir/source.h"
#include "ir/text/format/op_syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace graft::internal::hlo {
namespace {

using enum Trait;
using enum Domain;

bool BranchRule(OpCheck& check) {
  const size_t count = check.op()->regions().size();
  if (count == 0) return check.Fail("has no branches");
  if (!check.IsScalar(check.op()->name().definition()->operands[0].name, 0)) return false;
  const TypeRange first = check.region(0).results;
  for (size_t i = 0; i < count; ++i) {
    const Signature branch = check.region(i);
    if (!branch.arguments.empty()) return check.Fail("has arguments in branch #", i);
    if (!check.Match("later branch result", branch.results, "first branch result", first)) {
      return false;
    }
  }
  return check.Results(first);
}

bool WhileRule(OpCheck& check) {
  if (!check.op()) return check.Results(check.types());
  const Signature condition = check.region(0), body = check.region(1);
  if (!check.Match("condition argument", condition.arguments, "operand", check.types()) ||
      !check.Match("body argument", body.arguments, "operand", check.types()) ||
      !check.Match("body result", body.results, "operand", check.types())) {
    return false;
  }
  const Type truth = RankedTensorType::Get({}, IntegerType::Get(check.context(), 1));
  if (condition.results.size() != 1 || !CanMatch(condition.results[0], truth)) {
    return check.Fail("region 'cond' must return one tensor<i1>");
  }
  return check.Results(check.types());
}

// The syntax has no place for the locations of a loop's arguments, so JAX's exports lack them and a
// reader gives each its place in the text. Text from a pipe is named as JAX's reader names it.
void LocateAsJaxDoes(Context& context, Location& location) {
  const uint64_t offset = location.SourceOffset();
  const Source* source = offset ? context.FindSource(offset) : nullptr;
  if (!source || source->name() != "<stdin>") return;
  const FileLineColLoc place = source->Resolve(offset);
  Location::Written* record = nullptr;
  location = Location::FromWritten(context, location, record);
  record->attribute =
      FileLineColLoc::Get(StringAttr::Get(context, "-"), place.line(), place.column());
}

// `(%a = %x) : type attributes {...} cond {...} do {...}`. Both regions use the same names.
bool ParseWhile(OpParser& parser, ParsedOp& op) {
  if (!parser.ParseAssignmentList(op.arguments, op.unresolved) ||
      (!op.arguments.empty() && !(parser.Expect(':') && parser.ParseTypeList(op.result_types))) ||
      !parser.Resolve(op.unresolved, op.result_types, op.operands)) {
    return false;
  }
  for (auto [argument, type] : llvm::zip(op.arguments, op.result_types)) {
    argument.type = type;
    LocateAsJaxDoes(parser.context(), argument.location);
  }
  return parser.ParseOptionalAttributeDictWithKeyword(op.attributes) &&
         parser.ExpectKeyword("cond") && parser.ParseRegion(op.AddRegion(), op.arguments) &&
         parser.ExpectKeyword("do") && parser.ParseRegion(op.AddRegion(), op.arguments);
}

void PrintWhile(const Operation& op, OpPrinter& printer) {
  const Block& body = *op.region(1).front();
  printer << '(';
  printer.WriteList(llvm::seq(op.num_operands()),
                    [&](uint32_t i) { printer << body.argument(i) << " = " << op.operand(i); });
  printer << ')';
  if (op.num_operands() > 0) printer << " : " << op.operands().types();
  printer.PrintOptionalAttributeDictWithKeyword(op.discardable_attributes().entries());
  printer.PrintNewline();
  printer << "cond ";
  printer.PrintRegion(op.region(0), {.entry_arguments = false});
  printer << " do ";
  printer.PrintRegion(op.region(1), {.entry_arguments = false});
}

// The syntax has one list of types for the operands, the arguments and the results.
bool HasOneListOfTypes(const Operation& op) {
  const TypeRange types = op.operands().types();
  return op.results().types() == types && llvm::all_of(op.regions(), [&](const Region& region) {
           return region.front()->arguments().types() == types;
         });
}

void NameLoopArguments(const Operation& /*op*/, const Region& region, ValueNamer set_name) {
  if (region.empty()) return;
  for (const Value argument : region.front()->arguments()) set_name(argument, "iterArg");
}

bool BarrierRule(OpCheck& check) {
  return check.Results(check.types()) &&
         (!check.op() || check.op()->results().types() == check.types() ||
          check.Fail("must give each result exactly the type of its operand"));
}

bool TupleRule(OpCheck& check) {
  return check.Result(TupleType::Get(check.context(), llvm::to_vector(check.types())));
}

bool GetTupleElementRule(OpCheck& check) {
  const auto tuple = check.types()[0].As<TupleType>();
  const int64_t index = check.integer("index");
  if (!tuple || index < 0 || std::cmp_greater_equal(index, tuple.types().size())) {
    return check.Fail("has the index ", index, ", but ", check.types()[0], " has no such element");
  }
  return check.Result(tuple.types()[index]);
}

llvm::SmallVector<Type, 2> AwaitedTypes(Type future) {
  llvm::SmallVector<Type, 2> types;
  for (const Attribute type : DialectNode(future).ListAt("types")) {
    types.push_back(type.As<TypeAttr>().value());
  }
  return types;
}

bool AsyncStartRule(OpCheck& check) {
  const Signature body = check.region(0);
  return check.Match("body argument", body.arguments, "operand", check.types()) &&
         check.Match("body result", body.results, "awaited value",
                     AwaitedTypes(check.op()->result(0).type()));
}

bool AsyncDoneRule(OpCheck& check) { return check.Results(AwaitedTypes(check.types()[0])); }

}  // namespace

void DefineControlFlow(OpTable& table) {
  table.Op("return", "results:carried*", kPure | kTerminator,
           "$results attr-dict (`:` type($results)^)?");
  VerifiedWithRegions<BranchRule, kAnyTypes>(
      table.Op("if", "pred:bools true_branch,false_branch:block -> :branched*", kRecursiveEffects))
      .BlockArguments(0)
      .ImplicitTerminator(kReturn);
  VerifiedWithRegions<BranchRule, kAnyTypes>(
      table.Op("case", "index:i32s branches:block* -> :branched*", kRecursiveEffects))
      .BlockArguments(0)
      .ImplicitTerminator(kReturn);
  InferredWithRegions<WhileRule, kAnyTypes>(
      table.Op("while", "operand:carried* cond,body:block -> :carried*", kRecursiveEffects))
      .ImplicitTerminator(kReturn)
      .BlockArguments(1)
      .Syntax(ParseWhile, PrintWhile)
      .CanPrint(HasOneListOfTypes)
      .NameBlockArguments(NameLoopArguments);
  Inferred<BarrierRule, kAnyTypes>(
      table.Op("optimization_barrier", "operand:ordered* -> result:ordered*", kPure,
               "attr-dict ($operand^ `:` custom<PairwiseOpType>(type($operand), "
               "type($result))):(`(` `)`)?"));

  Inferred<TupleRule, kAnyTypes>(
      table.Op("tuple", "val:member* -> result:tuple", kPure,
               "$val attr-dict `:` custom<TupleOpType>(type($val), type($result))"));
  Inferred<GetTupleElementRule, kAnyTypes>(
      table.Op("get_tuple_element", "operand:tuple index:natural32 -> :member", kPure,
               "$operand `[` $index `]` attr-dict `:` functional-type(operands, results)"));

  Inferred<TokenRule, kAnyTypes>(
      table.Op("create_token", "-> output:token", kPure, "attr-dict `:` type(results)"));
  Inferred<TokenRule, kAnyTypes>(
      table.Op("after_all", "inputs:token* -> result:token", kPure,
               "$inputs attr-dict `:` custom<VariadicSameOperandsAndResultType>(ref($inputs), "
               "type($inputs), type($result))"));

  VerifiedWithRegions<AsyncStartRule, kAnyTypes>(
      table.Op("async_start", "operands:values* body:block -> :future", kIsolatedFromAbove))
      .ImplicitTerminator(kReturn);
  Inferred<AsyncDoneRule, kAnyTypes>(table.Op("async_done", "operand:future -> :values"));
}

bool TokenRule(OpCheck& check) {
  return check.Result(GetDialectType(check.context(), "stablehlo", "token"));
}

}  // namespace graft::internal::hlo
