// `op<...>`, with its successors and regions.

#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {

ExprType Parser::ParseOpName() {
  if (index_ && index_->cursor >= previous_end_ && index_->cursor && !fault_) CompleteOpName();
  if (Accept(">")) return {ExprType::kOp};
  const char* start = token_.text.data();
  if (!token_.is_word()) Expected("the name of an op");
  std::string name(token_.text);
  Advance();
  Expect(".", "after the op's dialect");
  name += '.';
  if (!token_.is_word()) Expected("the rest of the op's name");
  for (; token_.is_word() || token_.kind == Token::kInteger || At("."); Advance()) {
    if (name.back() != '.' && token_.text.data()[-1] != name.back()) break;
    name += token_.text;
  }
  const ExprType type = {ExprType::kOp, Intern(name), DefinitionOf(name)};
  if (index_ && !fault_) {
    index_->occurrences.push_back(
        {.kind = Occurrence::Kind::kOp,
         .text = {start, previous_end_},
         .definition = type.definition ? WhereDefined(*type.definition) : Location(),
         .type = type,
         .op = KnownDefinition(type)});
  }
  Expect(">", "after the op's name");
  return type;
}

const Expr* Parser::ParseOperation() {
  Expr* op = NewExpr(Expr::kOperation, Here());
  Advance();
  Advance();
  const bool is_created = section_ == Section::kRewrite;
  op->type = ParseOpName();
  NoteSpelling(op->location, op->type);
  if (is_created && op->type.op_name.empty()) Fail(op->location, "a new op must have a name");
  // In a match, a list that is left out stands for any.
  const auto any = [&](ExprType::Kind kind) {
    Variable* variable = NewVariable("_", op->location);
    variable->type = {kind};
    return NewUse(variable, op->location);
  };

  if (Accept("(")) {
    ParseOperands(*op);
  } else if (!is_created) {
    op->operands = {any(ExprType::kValueRange)};
  }
  if (Accept("[")) {
    op->successors = ParseList("]", "after the successors");
    for (const Expr*& successor : *op->successors) {
      if (successor->type.kind == ExprType::kBlockRange) continue;
      successor = Coerce(successor, ExprType::kBlock, "a successor");
    }
  }
  if (AtEntries() && Accept("{")) {
    do {
      ParseAttributeEntry(*op);
    } while (Accept(","));
    Expect("}", "after the attributes");
  }
  const bool has_types = Accept("->");
  if (has_types) {
    Expect("(", "before the result types");
    op->result_types = ParseList(")", "after the result types");
  } else if (!is_created) {
    op->result_types = {any(ExprType::kTypeRange)};
  }
  CheckEntries(*op, op->operands, /*are_operands=*/true);
  if (has_types) CheckEntries(*op, op->result_types, /*are_operands=*/false);
  while (At("region") || At("move") || At("clone")) op->regions.push_back(ParseRegion(*op));
  return op;
}

const Expr* Parser::ParseRegion(const Expr& op) {
  const Location location = Here();
  const bool is_created = section_ == Section::kRewrite;
  const OpDefinition* definition = KnownDefinition(op.type);
  if (definition && op.regions.size() >= definition->regions.size() &&
      (definition->regions.empty() || definition->regions.back().arity == Arity::kSingle)) {
    Fail(location,
         StrCat("'", op.type.op_name, "' has ", Count(definition->regions.size(), "region"),
                ", so this is one too many"));
  }
  if (!Accept("region")) {
    if (!is_created) Fail(location, StrCat("only a rewrite can ", token_.text, " a region"));
    const std::string_view native = At("move") ? "region.move" : "region.clone";
    Advance();
    Expect("(", "before the region");
    const Expr* source = Coerce(ParseExpr(), ExprType::kRegion, "this");
    Expect(")", "after the region");
    return NewNative(native, location, {}, {source});
  }
  Expr* region = NewExpr(Expr::kRegion, location);
  region->index = Expr::kNoGap;
  // What a match binds in a region is there for the rewrite.
  std::optional<Scope> scope;
  if (is_created) scope.emplace(*this);
  ParseBlockArguments(*region);
  CheckBlockArguments(op, *region);
  const llvm::SaveAndRestore section(section_, is_created ? section_ : Section::kConstraint);
  region->operands = ParseStatements(is_created ? nullptr : &region->index);
  RejectReturns(region->operands);
  for (const Variable* argument : region->variables) {
    const auto declared = llvm::find(declared_, argument->name);
    if (declared == declared_.end()) continue;
    symbols_.erase(argument->name);
    *declared = "";
  }
  return region;
}

void Parser::ParseBlockArguments(Expr& region) {
  const bool is_created = section_ == Section::kRewrite;
  const auto add = [&](std::string_view name, Location location, ExprType::Kind kind) {
    Variable* argument = NewVariable(name, location);
    argument->type = {kind};
    region.variables.push_back(argument);
    return argument;
  };
  if (!Accept("(")) {
    if (!is_created) add("_", region.location, ExprType::kValueRange);
    return;
  }
  if (Accept(")")) return;
  do {
    const Location location = Here();
    Variable* argument =
        add(Accept("_") ? "_" : ExpectIdentifier("a block argument"), location, ExprType::kValue);
    if (Accept(":")) ParseConstraints(*argument);
    if (ElementOf(argument->type.entity_kind()) != EntityKind::kValue) {
      Fail(location, "a block argument must be a Value or a ValueRange");
    } else if (is_created && !argument->entity_type) {
      Fail(location, StrCat("a new block argument needs its type, as in '", argument->name,
                            ": Value<TYPE>'"));
    }
    Declare(argument->name, {location, argument});
  } while (Accept(","));
  Expect(")", "after the block arguments");
}

void Parser::CheckBlockArguments(const Expr& op, const Expr& region) {
  const size_t num_ranges =
      llvm::count_if(region.variables, [](const Variable* each) { return each->type.is_range(); });
  if (num_ranges > 1 && section_ != Section::kRewrite) {
    Fail(region.location, "only one of the block arguments may be a range");
  }
  const OpDefinition* definition = KnownDefinition({ExprType::kOp, op.type.op_name});
  if (!definition || op.regions.size() >= definition->regions.size() || num_ranges > 0) return;
  const RegionDefinition& declared = definition->regions[op.regions.size()];
  if (!declared.arguments_per_operand) return;
  int64_t expected = declared.extra_arguments;
  for (const Expr* operand :
       *declared.arguments_per_operand ? op.operands : std::vector<const Expr*>()) {
    const OpDefinition* producer =
        operand->kind == Expr::kAllResults ? KnownDefinition(operand->operands[0]->type) : nullptr;
    const bool has_one_result =
        producer && producer->results.size() == 1 && producer->results[0].arity == Arity::kSingle;
    if (operand->type.kind != ExprType::kValue && !has_one_result) return;
    expected += *declared.arguments_per_operand;
  }
  if (expected >= 0 && expected != std::ssize(region.variables)) {
    Fail(region.location,
         StrCat("this region of '", op.type.op_name, "' has ", Count(expected, "argument"),
                ", but is given ", region.variables.size()));
  }
}

void Parser::ParseOperands(Expr& op) {
  const llvm::SaveAndRestore header(in_header_, false), subscript(in_subscript_, false);
  if (Accept(")")) return;
  do {
    const bool is_either = At("either") && !Find("either") && Peek().text == "(";
    if (is_either) {
      if (section_ == Section::kRewrite) Fail(Here(), "'either' cannot be used in a rewrite");
      Advance();
      Advance();
      op.swaps.push_back(static_cast<int32_t>(op.operands.size()));
      op.operands.push_back(ParseExpr());
      Expect(",", "between the two operands of 'either'");
    }
    op.operands.push_back(ParseExpr());
    if (!is_either) continue;
    Expect(")", "after the two operands of 'either'");
    // Each stands for one value, so an op means its first result.
    for (size_t i = op.operands.size() - 2; i < op.operands.size(); ++i) {
      op.operands[i] = Convert(op.operands[i], {ExprType::kValue}, "an operand of 'either'");
    }
  } while (Accept(","));
  Expect(")", "after the operands");
}

void Parser::ParseAttributeEntry(Expr& op) {
  const Location location = Here();
  if (AtCursor()) CompleteEntry(op.type);
  if (!token_.is_word() && token_.kind != Token::kString) Expected("the name of an attribute");
  AttributeEntry entry = {StringAttr::Get(
      context_, token_.kind == Token::kString ? token_.StringValue() : std::string(token_.text))};
  const OpDefinition* definition = KnownDefinition(op.type);
  const auto* declared = definition ? definition->FindAttribute(entry.name.value()) : nullptr;
  if (!declared && definition) NoteSpelling(op.location, op.type, entry.name.value());
  if (declared && index_)
    NoteName({Occurrence::Kind::kField, token_.text, {}, TypeOfAttribute(declared)});
  const llvm::SaveAndRestore expected(expected_attribute_, declared);
  Advance();
  if (At("?") && section_ == Section::kRewrite) {
    Fail(Here(), "only a match can mark an attribute optional; a new op leaves out an absent one");
  }
  entry.is_optional = Accept("?");
  if (Accept("=")) {
    constexpr std::string_view kRole = "the value of an attribute";
    entry.value = entry.is_optional ? ParseOr() : ParseExpr();
    if (section_ == Section::kRewrite || entry.value->type.is_loose) {
      entry.value = AsAttribute(entry.value, kRole);
    }
    Require(entry.value, ExprType::kAttr, kRole);
    // In a match a number also stands for a splat.
    const Attribute constant = entry.value->constant;
    if (section_ == Section::kRewrite ||
        !(constant.Is<IntegerAttr>() || constant.Is<FloatAttr>())) {
      CheckFit(declared, entry.value);
    }
    if (declared && section_ != Section::kRewrite) {
      ExprType type = TypeOfAttribute(declared);
      type.is_loose = entry.value->type.is_loose;
      Narrow(entry.value, type);
    }
  } else {
    Expr* unit = NewExpr(Expr::kLiteral, location, {ExprType::kAttr});
    unit->constant = UnitAttr::Get(context_);
    entry.value = unit;
  }
  if (entry.is_optional && Accept("else")) {
    if (!At("attr") || Peek().text != "<") Expected("an attribute literal after 'else'");
    entry.default_value = ParseLiteral()->constant;
  }
  op.attributes.push_back(entry);
}

}  // namespace graft::internal::pdll
