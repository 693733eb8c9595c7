// The ops and types of the `pdl` dialect.

#include "ir/analysis/op_completion.h"
#include "ir/analysis/op_verifier.h"
#include "ir/context.h"
#include "ir/dialects/common/vocabulary.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "pdl/dialect/handles.h"
#include "pdl/dialect/op_views.h"
#include "pdl/dialect/shared.h"

namespace graft::internal {
namespace {

using enum Trait;
using OpSet = llvm::SmallPtrSet<const Operation*, 32>;

[[gnu::always_inline]] inline bool Is(const Operation* op, std::string_view name) {
  return op && op->name().str() == name;
}
bool IsResult(const Operation* op) { return Is(op, "pdl.result") || Is(op, "pdl.results"); }
// Whether it stands for an op or for values of the matched IR.
bool IsMatched(const Operation* op) {
  return Is(op, "pdl.operation") || Is(op, "pdl.operand") || Is(op, "pdl.operands") || IsResult(op);
}

template <typename Predicate>
bool HasUser(const Operation& op, Predicate predicate) {
  return op.num_results() > 0 && llvm::any_of(op.result(0).uses(), [&](const Use* use) {
           return predicate(*use->owner());
         });
}

// Taking a result binds an op only if that result is used.
std::string VerifyIsBound(const Operation& op) {
  const auto binds = [](const Operation& user) { return !IsResult(&user) || user.HasUses(); };
  if (!Is(op.parent_op(), "pdl.pattern") || HasUser(op, binds)) return {};
  return "is not used, so a match could not bind it";
}

std::string VerifyTypeHandle(const Operation& op) {
  return InherentAttribute(op, 0) ? std::string() : VerifyIsBound(op);
}

std::string VerifyAttribute(const Operation& op) {
  if (InherentAttribute(op, 0)) {
    return op.num_operands() == 0 ? "" : "may have a type or a value, but not both";
  }
  return Is(op.parent_op(), "pdl.rewrite") ? "needs a value in a rewrite" : VerifyIsBound(op);
}

std::string VerifyOperationHandle(const Operation& op) {
  if (Is(op.parent_op(), "pdl.rewrite") && !InherentAttribute(op, 0)) {
    return "needs the name of the op to create";
  }
  const std::string problem = VerifyAttributeNames(op);
  return problem.empty() ? VerifyIsBound(op) : problem;
}

std::string VerifyResult(const Operation& op) {
  const auto index = InherentAttribute(op, 0).As<IntegerAttr>();
  if (index) return index.ToInt64() < 0 ? StrCat("has the negative index ", index.ToInt64()) : "";
  if (KindOfHandle(op.result(0).type()) == EntityKind::kValueRange) return {};
  return "has no index, so its type must be !pdl.range<value>";
}

bool FindsIr(const Operation& op) { return !!op.discardable_attributes().Find(kFindsMark); }

std::string VerifyConstraint(const Operation& op) {
  if (op.num_operands() == 0) return "needs at least one argument";
  if (FindsIr(op)) return {};
  for (const Type type : op.results().types()) {
    if (KindOfHandle(type) == EntityKind::kOperation) return "cannot give an operation as a result";
  }
  return {};
}

std::string VerifyNativeRewrite(const Operation& op) {
  return op.num_operands() + op.num_results() > 0 ? "" : "needs an argument or a result";
}

std::string VerifyReplace(const Operation& op) {
  if (OperandGroup(op, 1).empty() || OperandGroup(op, 2).empty()) return {};
  return "replaces with an op or with values, but not with both";
}

std::string VerifyRewrite(const Operation& op) {
  if (InherentAttribute(op, 0)) {
    return op.region(0).empty() ? "" : "names an external rewriter, so it cannot have a body";
  }
  if (op.region(0).empty()) return "needs a body that is not empty, or an external rewriter";
  return OperandGroup(op, 1).empty() ? "" : "has a body, so it takes no arguments";
}

// Whether `created` takes the place of an op that exists by then, whose types it can have.
bool ReplacesEarlierOp(const Operation& created) {
  return llvm::any_of(created.result(0).uses(), [&](const Use* use) {
    if (!Is(use->owner(), "pdl.replace") || use->operand_index() == 0) return false;
    const Operation* replaced = use->owner()->operand(0).defining_op();
    return !replaced || (replaced->block() != created.block() || replaced->IsBefore(&created));
  });
}

// Whether the types of a handle are known when a rewrite starts, or come from a native.
bool IsResolved(const Operation* handle, const Block* rewrite) {
  if (!Is(handle, "pdl.type") && !Is(handle, "pdl.types")) return true;
  return InherentAttribute(*handle, 0) || HasUser(*handle, [&](const Operation& user) {
           return user.block() != rewrite && IsMatched(&user);
         });
}

// As upstream, this judges only ops whose dialect is in use already. For any other, a rewrite that
// lacks types fails when it is applied.
Fault VerifyCreatedTypes(const Operation& rewrite) {
  if (rewrite.region(0).empty()) return std::nullopt;
  Context& context = rewrite.context();
  OpSet resolved;
  for (const Operation* op : rewrite.region(0).front()->ops()) {
    if (!Is(op, "pdl.operation")) continue;
    const std::string_view name = InherentAttribute(*op, 0).As<StringAttr>().value();
    if (!context.IsDialectLoaded(name.substr(0, name.find('.')))) continue;
    const OpDefinition* definition = OperationName::Get(context, name).definition();
    if (!definition || HasAny(definition->traits, kDeclaresInference) ||
        CanInferResultTypes(*definition) || ReplacesEarlierOp(*op)) {
      continue;
    }
    const auto is_known = [&](Value type) {
      return !resolved.insert(type.defining_op()).second ||
             IsResolved(type.defining_op(), op->block());
    };
    const auto is_single = [](const ValueDefinition& group) {
      return group.arity == Arity::kSingle;
    };
    const ValueRange types = OperandGroup(*op, 2);
    if (types.empty() ? llvm::any_of(definition->results, is_single)
                      : !llvm::all_of(types, is_known)) {
      return OpError(*op, StrCat("creates '", name,
                                 "', which cannot infer its result types; give "
                                 "constant ones, or ones that the match binds"));
    }
  }
  return std::nullopt;
}

std::string VerifyPattern(const Operation& op) {
  const Block* body = op.region(0).front();
  if (!body->arguments().empty()) return "cannot have block arguments";
  return Is(body->back(), "pdl.rewrite") ? "" : "must end with 'pdl.rewrite'";
}

// The ops of the match that are linked to `start` by operands, results and uses.
void FindComponent(const Operation* start, OpSet& component) {
  llvm::SmallVector<const Operation*, 32> pending;
  const auto reach = [&](const Operation* op) {
    if (op && op->block() == start->block() && op->next() && component.insert(op).second) {
      pending.push_back(op);
    }
  };
  reach(start);
  while (!pending.empty()) {
    const Operation* op = pending.pop_back_val();
    if (Is(op, "pdl.operation") || IsResult(op)) {
      for (const Value operand : OperandGroup(*op, 0)) reach(operand.defining_op());
    }
    for (const Value result : op->results()) {
      for (const Use* use : result.uses()) reach(use->owner());
    }
  }
}

Fault VerifyOnlyPdl(const Block& block) {
  for (const Operation* op : block.ops()) {
    if (Is(op, "pdl.pattern") || Is(op, "pdl.function")) {
      return OpError(*op, "cannot be inside another pattern");
    }
    if (op->name().definition() && op->name().str().starts_with("pdl.")) continue;
    return OpError(*op, "is not an op of the pdl dialect, so it cannot be in a pattern");
  }
  return std::nullopt;
}

Fault VerifyStatements(const Operation& rule) {
  const Block& body = *rule.region(0).front();
  if (Fault fault = VerifyOnlyPdl(body)) return fault;
  const Block* rewrite = body.back()->regions().empty() ? nullptr : body.back()->region(0).front();
  return rewrite ? VerifyOnlyPdl(*rewrite) : std::nullopt;
}

std::string VerifyFunction(const Operation& op) {
  const Block* body = op.region(0).front();
  for (const Type type : body->arguments().types()) {
    if (!KindOfHandle(type)) return StrCat("cannot take ", type, ", which is no handle");
  }
  return ReturnOf(&op) ? "" : "must end with 'pdl.return', or with a 'pdl.rewrite' that does";
}

std::string VerifyReturn(const Operation& op) {
  const Operation* parent = op.parent_op();
  if (Is(parent, "pdl.rewrite")) parent = parent->parent_op();
  return Is(parent, "pdl.function") ? "" : "can only end a 'pdl.function'";
}

Fault VerifyPatternBody(const Operation& pattern) {
  const Block& body = *pattern.region(0).front();
  const Operation* rewrite = body.back();
  if (Fault fault = VerifyStatements(pattern)) return fault;
  if (llvm::none_of(body.ops(), [](const Operation* op) { return Is(op, "pdl.operation"); })) {
    return OpError(pattern, "needs at least one 'pdl.operation' to match");
  }
  // With these, only the compiler can tell what leads where.
  const auto leads_on = [](const Operation* op) { return Is(op, "pdl.match") || FindsIr(*op); };
  if (llvm::any_of(body.ops(), leads_on)) return std::nullopt;
  const auto is_in_rewrite = [&](const Operation& user) {
    return &user == rewrite || user.block() != &body;
  };
  OpSet component;
  for (const Operation* op : body.ops()) {
    if (!IsMatched(op) || component.contains(op) || !HasUser(*op, is_in_rewrite)) continue;
    if (!component.empty()) {
      return OpError(*op, "is used by the rewrite, but is not connected to the rest of the match");
    }
    FindComponent(op, component);
  }
  return std::nullopt;
}

bool ParseResultsType(OpParser& parser, llvm::MutableArrayRef<ParsedArgument> arguments) {
  Type& type = arguments[1].types.emplace_back();
  if (arguments[0].attribute) return parser.Expect("->") && parser.ParseType(type);
  type = HandleType(parser.context(), EntityKind::kValueRange);
  return true;
}

void PrintResultsType(OpPrinter& printer, llvm::ArrayRef<PrintedArgument> arguments) {
  if (arguments[0].attribute) printer << " -> " << arguments[1].types;
}

void DefineMatchOps(OpTable& table) {
  table
      .Op("pattern", "benefit:benefit sym_name:symbol_name? bodyRegion:block",
          kIsolatedFromAbove | kSingleBlock | kSymbol,
          "($sym_name^)? `:` `benefit` `(` `` custom<Benefit>($benefit) `)` attr-dict-with-keyword "
          "$bodyRegion")
      .DefaultDialect("pdl")
      .Verify(VerifyPattern)
      .VerifyRegions(VerifyPatternBody);
  table
      .Op("operation",
          "opName:string? operandValues:value_s* attributeValues:attr* "
          "attributeValueNames:strings typeValues:type_s* -> op:op",
          kOperandSegments,
          "($opName^)? (`(` $operandValues^ `:` type($operandValues) `)`)? "
          "custom<NamedAttributes>($attributeValues, $attributeValueNames) "
          "(`->` `(` $typeValues^ `:` type($typeValues) `)`)? attr-dict")
      .Verify(VerifyOperationHandle);
  table.Op("operand", "valueType:type? -> value:value", kNone, "(`:` $valueType^)? attr-dict")
      .Parents("pdl.pattern pdl.function")
      .Verify(VerifyIsBound);
  table.Op("operands", "valueType:types? -> value:values", kNone, "(`:` $valueType^)? attr-dict")
      .Parents("pdl.pattern pdl.function")
      .Verify(VerifyIsBound);
  table.Op("result", "parent:op index:i32 -> val:value", kPure, "$index `of` $parent attr-dict")
      .Verify(VerifyResult);
  table
      .Op("results", "parent:op index:i32? -> val:value_s", kPure,
          "($index^)? `of` $parent custom<ResultsType>(ref($index), type($val)) attr-dict")
      .Verify(VerifyResult);
  table
      .Op("type", "constantType:type_attr? -> result:type", kNone,
          "attr-dict (`:` $constantType^)?")
      .Verify(VerifyTypeHandle);
  table
      .Op("types", "constantTypes:type_array? -> result:types", kNone,
          "attr-dict (`:` $constantTypes^)?")
      .Verify(VerifyTypeHandle);
  table
      .Op("attribute", "valueType:type? value:attribute? -> attr:attr", kNone,
          "(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword")
      .Verify(VerifyAttribute);
  table
      .Op("apply_native_constraint", "name:string args:handle* isNegated:false -> results:handle*",
          kNone, "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict")
      .Parents("pdl.pattern pdl.function")
      .Verify(VerifyConstraint);
}

void DefineRewriteOps(OpTable& table) {
  table
      .Op("rewrite", "root:op? name:string? externalArgs:handle* bodyRegion:region",
          kTerminator | kNoTerminator | kNoRegionArguments | kSingleBlock | kOperandSegments,
          "($root^)? (`with` $name^ (`(` $externalArgs^ `:` type($externalArgs) `)`)?)? "
          "($bodyRegion^)? attr-dict-with-keyword")
      .Parents("pdl.pattern pdl.function")
      .DefaultDialect("pdl")
      .Verify(VerifyRewrite)
      .VerifyRegions(VerifyCreatedTypes);
  table
      .Op("apply_native_rewrite", "name:string args:handle* -> results:handle*", kNone,
          "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict")
      .Parents("pdl.rewrite")
      .Verify(VerifyNativeRewrite);
  table
      .Op("range", "arguments:handle* -> result:buildable_range", kPure,
          "($arguments^ `:` type($arguments))? "
          "custom<RangeType>(ref(type($arguments)), type($result)) attr-dict")
      .Parents("pdl.rewrite")
      .Verify(VerifyRange);
  table
      .Op("replace", "opValue:op replOperation:op? replValues:value_s*", kOperandSegments,
          "$opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? "
          "attr-dict")
      .Parents("pdl.rewrite")
      .Verify(VerifyReplace);
  table.Op("erase", "opValue:op", kNone, "$opValue attr-dict").Parents("pdl.rewrite");
}

// Upstream has none of these.
void DefineExtensions(OpTable& table) {
  table
      .Op("function", "name:string bodyRegion:block", kIsolatedFromAbove | kSingleBlock,
          "$name attr-dict-with-keyword $bodyRegion")
      .DefaultDialect("pdl")
      .Verify(VerifyFunction)
      .VerifyRegions(VerifyStatements);
  table.Op("return", "values:handle*", kTerminator, "($values^ `:` type($values))? attr-dict")
      .Verify(VerifyReturn);
  table
      .Op("match", "subject,pattern:handle", kSameTypeOperands,
          "$subject `with` $pattern `:` type($subject) attr-dict")
      .Parents("pdl.pattern pdl.function");
}

}  // namespace

void DefinePdl(Dialect& dialect) {
  dialect.AddDirective("Benefit", BenefitDirective());
  dialect.AddDirective("NamedAttributes", NamedAttributesDirective());
  dialect.AddDirective("RangeType", RangeTypeDirective());
  dialect.AddDirective("ResultsType", {"at", ParseResultsType, PrintResultsType});
  OpTable table(dialect);
  table.DefineAttribute("element", EnumKind(IntegerType::Get(dialect.context(), 64),
                                            Cases("operation value type attribute block region")));
  table.TypeClass("range", "element:element", "`<` $element `>`");
  DefineHandleWords(table);
  DefineMatchOps(table);
  DefineRewriteOps(table);
  DefineExtensions(table);
  dialect.set_complete(true);
}

}  // namespace graft::internal
