// Conditions, alternatives and loops.

#include "ir/definition/fields.h"
#include "ir/definition/plain_data.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {

const Expr* Parser::ParseExpr() {
  const llvm::SaveAndRestore nesting(depth_);
  if (AtWord("if")) return ParseIf(/*is_statement=*/false);
  const Expr* value = ParseOr();
  if (value->type.kind == ExprType::kInteger) value = AsEntity(value, "this");
  const Location location = Here();
  if (!Accept("else")) return value;
  Deepen();
  Expr* either = NewExpr(Expr::kElse, location, {}, {value, ParseExpr()});
  either->type = Unify(either->operands, "else");
  if (!either->type.is_entity()) Fail(location, "'else' takes values; for conditions write 'or'");
  return either;
}

const Expr* Parser::ParseOr() {
  // It is known to be an alternative only once it has been parsed.
  const size_t num_declared = declared_.size(), num_narrowed = narrowed_.size();
  const Expr* first = ParseAnd();
  if (!At("or")) return first;
  Expr* choice = NewExpr(Expr::kOr, Here(), {}, {first});
  if (section_ == Section::kRewrite) {
    Fail(Here(), "a rewrite can hold 'or' only in the condition of an 'if'");
  }
  Forget(num_declared, num_narrowed);
  while (Accept("or")) {
    const Scope scope(*this);
    choice->operands.push_back(ParseAnd());
  }
  choice->type = Unify(choice->operands, "or");
  return choice;
}

const Expr* Parser::ParseAnd() {
  const Expr* first = ParseNot();
  if (!At("and")) return first;
  Expr* both = NewExpr(Expr::kSequence, Here(), {}, {AsCondition(first)});
  while (Accept("and")) both->operands.push_back(AsCondition(ParseNot()));
  return both;
}

const Expr* Parser::ParseNot() {
  const llvm::SaveAndRestore nesting(depth_);
  const size_t num_declared = declared_.size(), num_narrowed = narrowed_.size();
  Location location = Here();
  if (At("not")) {
    if (section_ == Section::kRewrite) Fail(location, "'not' cannot be used in a rewrite");
    Deepen();
    Advance();
    const Expr* condition = AsCondition(ParseNot());
    // A negated native may declare its arguments, as upstream.
    const bool is_native = condition->kind == Expr::kCall && !fault_ && !condition->callable->body;
    if (!is_native) Forget(num_declared, num_narrowed);
    return Negate(condition, location);
  }
  const Expr* left = ParseOperators();
  location = Here();
  const bool is_membership = At("in") || (At("not") && Peek().text == "in");
  if (!is_membership && !At("is")) return left;
  if (section_ == Section::kRewrite) {
    Fail(location, "a comparison is a constraint, which a rewrite cannot hold");
  }
  Accept("is");
  const bool is_negated = Accept("not");
  std::optional<Scope> scope;
  if (is_negated) scope.emplace(*this);
  const Expr* test = nullptr;
  if (is_membership) {
    Advance();
    left = AsEntity(left, "what 'in' looks for");
    const llvm::SaveAndRestore expected(expected_attribute_, left->type.declared);
    const Expr* list = FitCases(*left, AsList(ParseOperators(), "what follows 'in'"));
    test = NewNative("list.contains", location, {}, {list, left});
  } else {
    test = ParseIs(AsEntity(left, "the subject of 'is'"), location);
  }
  return is_negated ? Negate(test, location) : test;
}

const Expr* Parser::Negate(const Expr* condition, Location location) {
  if (fault_ || condition->kind != Expr::kCall || condition->callable->body ||
      condition->is_negated) {
    return NewExpr(Expr::kNot, location, {}, {condition});
  }
  Expr& call = module_.exprs.emplace_back(*condition);
  call.is_negated = true;
  return &call;
}

const Expr* Parser::ParseIs(const Expr* subject, Location location) {
  using enum ExprType::Kind;
  if (AtClass()) {
    const Token start = token_;
    const ExprType type = ParseClass();
    const Family family = type.kind == kType ? Family::kType : Family::kAttribute;
    // A dialect that graft does not define has classes too.
    const bool is_class = FieldsOfClass(context_, family, type.class_name) ||
                          llvm::StringRef(type.class_name).contains('.');
    if (is_class && !AtEntries()) {
      if (subject->type.kind == type.kind) Narrow(subject, type);
      const Expr* of_types = NewLiteral(PlainInteger(context_, type.kind == kType), location);
      return NewNative("field.is_class", location, {},
                       {subject, NewString(type.class_name, location), of_types});
    }
    if (!fault_) token_ = start;
  }
  const Expr* pattern = AsEntity(ParseOperators(), "the pattern of 'is'");
  if (pattern->type.kind == kOp && !pattern->type.op_name.empty() && subject->type.kind == kOp) {
    Narrow(subject, {kOp, pattern->type.op_name, subject->type.definition});
  }
  if (subject->type.kind == kValue && pattern->type.kind != kValue) {
    subject = Field(subject, pattern->type.kind == kOp ? "op" : "type", location);
  }
  if (pattern->type.is_loose && pattern->kind != Expr::kOr) {
    return Operator("is", "any.eq", /*is_comparison=*/true, location, subject, pattern);
  }
  subject = subject->type.kind == kOp ? Convert(subject, {pattern->type.kind}, "the subject")
                                      : Coerce(subject, pattern->type.kind, "the subject");
  return NewExpr(Expr::kIs, location, {}, {subject, pattern});
}

const Expr* Parser::ParseCondition() {
  const llvm::SaveAndRestore section(section_, Section::kConstraint);
  return AsCondition(ParseOr());
}

const Expr* Parser::AsCondition(const Expr* expr) {
  if (expr->type.is_nothing() || expr->kind == Expr::kCall) return expr;
  Fail(expr->location,
       StrCat("this must be a condition, but is ", ToString(expr->type),
              expr->type.kind == ExprType::kOp ? "; to match an op write 'VALUE is op<...>'"
              : expr->type.is_entity()         ? "; compare it, or write 'exists(...)'"
                                               : ""));
  return expr;
}

ExprType Parser::Unify(llvm::MutableArrayRef<const Expr*> alternatives, std::string_view keyword) {
  using enum ExprType::Kind;
  const auto is_condition = [](const Expr* each) {
    return each->type.is_nothing() && each->kind != Expr::kTuple;
  };
  if (llvm::any_of(alternatives, is_condition)) {
    for (const Expr* each : alternatives) AsCondition(each);
    return {};
  }
  const std::string role = StrCat("each alternative of '", keyword, "'");
  for (const Expr*& each : alternatives) each = AsEntity(each, role);
  // The others convert to the most specific kind.
  const auto rank = [](const Expr* each) {
    return each->type.kind == kAttr ? 0
           : each->type.kind == kOp ? 1
           : each->type.is_range()  ? 3
                                    : 2;
  };
  ExprType type = (*std::ranges::max_element(alternatives, {}, rank))->type;
  type.definition = nullptr;
  for (const Expr* each : alternatives) {
    if (each->type.op_name != type.op_name) type.op_name = {};
    if (each->type.class_name != type.class_name) type.class_name = {};
    if (each->type.declared != type.declared) type.declared = nullptr;
    type.is_loose |= each->type.is_loose || keyword != "or";
  }
  for (const Expr*& each : alternatives) each = Convert(each, type, role);
  return type;
}

const Expr* Parser::ParseIf(bool is_statement) {
  const llvm::SaveAndRestore nesting(depth_);
  Deepen();
  Expr* choice = NewExpr(Expr::kIf, Here());
  Advance();
  {
    const Scope scope(*this);
    {
      const llvm::SaveAndRestore header(in_header_, is_statement || in_header_);
      choice->operands.push_back(ParseCondition());
    }
    is_statement &= At("{");
    if (!is_statement) Expect("then", "after the condition");
    choice->operands.push_back(is_statement ? ParseBranch() : ParseOr());
  }
  const Scope scope(*this);
  if (!is_statement) {
    Expect("else", "and a value for when the condition does not hold");
    choice->operands.push_back(ParseExpr());
    choice->type = Unify(llvm::MutableArrayRef(choice->operands).drop_front(), "if");
  } else if (!Accept("else")) {
    choice->operands.push_back(NewExpr(Expr::kSequence, choice->location));
  } else {
    choice->operands.push_back(AtWord("if") ? ParseIf(/*is_statement=*/true) : ParseBranch());
  }
  return choice;
}

const Expr* Parser::ParseBranch() {
  const llvm::SaveAndRestore section(
      section_, section_ == Section::kRewrite ? section_ : Section::kConstraint);
  Expr* block = NewExpr(Expr::kSequence, Here());
  block->operands = ParseBlock();
  RejectReturns(block->operands);
  return block;
}

const Expr* Parser::ParseCompoundStatement() {
  const Location location = Here();
  if (AtWord("if")) return ParseIf(/*is_statement=*/true);
  if (AtWord("for")) {
    const Scope scope(*this);
    Expr* loop = [&] {
      const llvm::SaveAndRestore header(in_header_, true);
      return ParseLoopHeader();
    }();
    loop->operands[0] = ParseBranch();
    return loop;
  }
  if (!AtWord("at") && !AtWord("after")) return nullptr;
  const std::string role = StrCat("the place of '", token_.text, "'");
  const std::string_view native = At("at") ? "place.at" : "place.after";
  if (section_ != Section::kRewrite) Fail(location, "only a rewrite has a place to create ops at");
  Advance();
  const Expr* place = [&] {
    const llvm::SaveAndRestore header(in_header_, true);
    return ParseExpr();
  }();
  if (place->type.kind != ExprType::kOp && place->type.kind != ExprType::kValue) {
    if (native == "place.after") Require(place, ExprType::kOp, role);
    place = Coerce(place, ExprType::kBlock, role);
  }
  Expr* block = NewExpr(Expr::kSequence, location, {}, {NewNative(native, location, {}, {place})});
  llvm::append_range(block->operands, ParseStatements());
  RejectReturns(block->operands);
  block->operands.push_back(NewNative("place.leave", location, {}, {NewString(native, location)}));
  return block;
}

std::optional<Token> Parser::FindFor() const {
  int depth = 0;
  for (Token token = token_; token.kind != Token::kEnd && token.kind != Token::kError;) {
    const Token next = After(token);
    if (token.kind == Token::kPunctuation) {
      depth += llvm::StringRef("([{").contains(token.text[0]);
      depth -= llvm::StringRef(")]}").contains(token.text[0]);
    }
    if (depth < 0 || depth > static_cast<int>(kMaxDepth) || (depth == 0 && token.text == ","))
      break;
    if (depth == 0 && token.text == "for" && next.is_word()) return token;
    token = next;
  }
  return std::nullopt;
}

Expr* Parser::ParseLoopHeader() {
  Expr* loop = NewExpr(Expr::kLoop, Here(), {}, {nullptr, nullptr});
  loop->native = "list.map";
  Advance();
  std::vector<Variable*> variables;
  do {
    const Location location = Here();
    variables.push_back(NewVariable(Accept("_") ? "_" : ExpectIdentifier("a name"), location));
  } while (Accept(","));
  Expect("in", "before the list");
  const Location location = Here();
  std::vector<const Expr*> lists;
  if (AcceptWord("zip")) {
    Expect("(", "after 'zip'");
    lists = ParseList(")", "after the lists");
  } else {
    lists = {ParseOperators()};
  }
  if (lists.size() != variables.size()) {
    Fail(location, StrCat("there must be one name for each list, as in 'for a, b in zip(x, y)'"));
  }
  for (const auto [variable, given] : llvm::zip(variables, lists)) {
    const Expr* list = loop->operands.emplace_back(AsList(given, "what 'for' runs over"));
    variable->type = ExprType::Loose(ElementOf(list->type.entity_kind()));
    Declare(variable->name, {variable->location, variable});
    loop->variables.push_back(variable);
  }
  if (Accept("if")) {
    const Scope scope(*this);
    loop->operands[1] = ParseCondition();
  }
  return loop;
}

Expr* Parser::ParseComprehension(const Token& keyword, bool is_test) {
  const llvm::SaveAndRestore header(in_header_, false), subscript(in_subscript_, false);
  const Scope scope(*this);
  const Token start = std::exchange(token_, keyword);
  Expr* loop = ParseLoopHeader();
  const Token end = token_;
  if (!fault_) token_ = start;
  const Expr* element = is_test ? ParseCondition() : AsEntity(ParseExpr(), "an element");
  if (token_.text.data() != keyword.text.data()) Expected("'for'");
  if (!fault_) token_ = end;
  loop->operands[0] = element;
  if (!is_test) loop->type = ListType(element, loop->location);
  return loop;
}

}  // namespace graft::internal::pdll
