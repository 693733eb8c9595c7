// Operators, names, tuples and calls.

#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {
namespace {

struct BinaryOperator {
  std::string_view spelling;
  int precedence;
  std::string_view native;
};

constexpr int kComparison = 1;

// Longer spellings first. Unlike in C, comparisons bind less tightly than bitwise operators.
constexpr BinaryOperator kOperators[] = {
    {"==", kComparison, "any.eq"}, {"!=", kComparison, "any.eq"}, {"<=", kComparison, "num.le"},
    {">=", kComparison, "num.ge"}, {"<<", 5, "int.shl"},          {">>", 5, "num.shr"},
    {"<", kComparison, "num.lt"},  {">", kComparison, "num.gt"},  {"|", 2, "int.or"},
    {"^", 3, "int.xor"},           {"&", 4, "int.and"},           {"+", 6, "num.add"},
    {"-", 6, "num.sub"},           {"*", 7, "num.mul"},           {"/", 7, "num.div"},
    {"%", 7, "num.rem"},
};

// Null if the token starts none. A source ends with a NUL, so there is a byte after any token.
const BinaryOperator* OperatorAt(const Token& token) {
  if (token.kind != Token::kPunctuation || token.text.size() != 1) return nullptr;
  const auto* found = llvm::find_if(kOperators, [&](const BinaryOperator& candidate) {
    return std::string_view(token.text.data(), 2).starts_with(candidate.spelling);
  });
  return found == std::end(kOperators) ? nullptr : found;
}

}  // namespace

bool Parser::AtAssignment(const Token& token) const {
  return token.text == "=" && !OperatorAt(token);
}

const Expr* Parser::ParseOperators(int least_precedence) {
  const llvm::SaveAndRestore nesting(depth_);
  const Expr* left = ParseUnary();
  for (const BinaryOperator* next = OperatorAt(token_);
       next && next->precedence >= least_precedence; next = OperatorAt(token_)) {
    Deepen();
    const Location location = Here();
    const char* end = token_.text.data() + next->spelling.size();
    while (token_.kind == Token::kPunctuation && token_.end() <= end) Advance();
    const llvm::SaveAndRestore expected(expected_attribute_, left->type.declared);
    left = Operator(next->spelling, next->native, next->precedence == kComparison, location, left,
                    ParseOperators(next->precedence + 1));
  }
  return left;
}

const Expr* Parser::ParseUnary() {
  if (!At("-") && !At("~")) return ParsePostfix();
  const llvm::SaveAndRestore nesting(depth_);
  Deepen();
  const Location location = Here();
  const std::string_view spelling = token_.text;
  Advance();
  if (spelling == "-" && (token_.kind == Token::kInteger || AtWord("inf"))) {
    return ParseScalar(/*is_negative=*/true);
  }
  return Operator(spelling, spelling == "-" ? "num.neg" : "int.not", /*is_comparison=*/false,
                  location, ParseUnary(), nullptr);
}

const Expr* Parser::ParsePostfix() {
  const llvm::SaveAndRestore nesting(depth_);
  Deepen();
  const Expr* expr = ParsePrimary();
  while (At(".") || At("(") || At("[")) {
    expr = Accept(".") ? ParseMember(expr) : At("(") ? ParseCall(expr) : ParseSubscript(expr);
    Deepen();
  }
  return expr;
}

const Expr* Parser::ParsePrimary() {
  if (AtCursor()) CompleteExpression();
  const llvm::SaveAndRestore expected(expected_attribute_, At("[") ? expected_attribute_ : nullptr);
  if (const Expr* scalar = ParseScalar(/*is_negative=*/false)) return scalar;
  if (const Expr* call = ParseBuiltIn()) return call;
  if (At("(")) return ParseTuple();
  if (At("[")) return ParseListLiteral();
  if (const Location location = Here(); At("{")) return DictionaryOf(ParseEntries(), location);
  if (AtClass()) return ParseInstance();
  if (At("op") && Peek().text == "<") return ParseOperation();
  if ((At("attr") || At("type")) && Peek().text == "<") return ParseLiteral();
  if (token_.kind == Token::kIdentifier || At("_")) return ParseName();
  Expr* expr = NewExpr(Expr::kTuple, Here());
  if (At("Constraint") || At("Rewrite")) {
    expr->kind = Expr::kCallable;
    expr->type = {At("Constraint") ? ExprType::kConstraint : ExprType::kRewrite};
    expr->callable = ParseCallable(/*is_inline=*/true);
  } else {
    Expected("an expression");
  }
  return expr;
}

const Expr* Parser::ParseName() {
  const std::string_view name = token_.text;
  Expr* expr = NewExpr(Expr::kVariable, Here());
  Advance();
  if (name == "_" && !At(":")) Expected("':' and a constraint after '_'");
  if (!(in_subscript_ && Find(name)) && Accept(":")) {
    Variable* variable = NewVariable(name, expr->location);
    ParseConstraints(*variable);
    Declare(name, {expr->location, variable});
    expr->variable = variable;
    expr->type = variable->type;
    return expr;
  }
  const Symbol symbol = Resolve(name, expr->location);
  if (symbol.variable) {
    expr->variable = symbol.variable;
    expr->type = symbol.narrowed.value_or(symbol.variable->type);
  } else if (symbol.callable) {
    expr->kind = Expr::kCallable;
    expr->callable = symbol.callable;
    expr->type = {symbol.callable->is_constraint ? ExprType::kConstraint : ExprType::kRewrite};
  } else {
    Fail(expr->location, StrCat("'", name, "' is a pattern, which nothing can refer to"));
  }
  return expr;
}

const Expr* Parser::ParseTuple() {
  Expr* tuple = NewExpr(Expr::kTuple, Here());
  Advance();
  if (Accept(")")) return tuple;
  std::vector<TupleElement> elements;
  do {
    std::string_view label;
    if (token_.kind == Token::kIdentifier && AtAssignment(Peek())) {
      label = token_.text;
      if (std::ranges::count(elements, label, &TupleElement::label) > 0) {
        Fail(Here(), StrCat("the tuple already has an element called '", label, "'"));
      }
      Advance();
      Advance();
    }
    const Expr* element = tuple->operands.emplace_back(ParseExpr());
    // Parentheses around an operator, a condition or what is computed only group.
    const bool groups = element->kind == Expr::kOperator || element->kind >= Expr::kNative ||
                        (element->kind == Expr::kLiteral && element->type.is_loose) ||
                        (element->kind == Expr::kCall && element->type.is_nothing());
    if (groups && elements.empty() && label.empty() && Accept(")")) return element;
    if (!element->type.is_entity()) {
      Fail(element->location, StrCat("a tuple cannot hold a ", ToString(element->type)));
    }
    elements.push_back({label, element->type});
    if (elements.size() > kMaxTupleSize) {
      Fail(element->location, StrCat("this is past the limit of ", kMaxTupleSize, " elements"));
    }
  } while (Accept(","));
  Expect(")", "after the tuple's elements");
  tuple->type = ExprType::Tuple(std::move(elements));
  return tuple;
}

std::vector<const Expr*> Parser::ParseList(std::string_view close, std::string_view purpose) {
  const llvm::SaveAndRestore header(in_header_, false), subscript(in_subscript_, false);
  std::vector<const Expr*> list;
  if (Accept(close)) return list;
  do {
    list.push_back(ParseExpr());
  } while (Accept(","));
  Expect(close, purpose);
  return list;
}

Expr* Parser::ParseCall(const Expr* callee) {
  Expr* call = NewExpr(Expr::kCall, callee->location);
  Advance();
  call->operands = ParseList(")", "after the arguments");
  const Callable* callable = call->callable = callee->callable;
  if (callee->kind != Expr::kCallable) {
    Fail(call->location, StrCat("only the name of a 'Constraint' or a 'Rewrite' can be called, "
                                "and this is ",
                                ToString(callee->type)));
    return call;
  }
  const bool in_rewrite = section_ == Section::kRewrite;
  const bool serves_both = callable->body ? callable->result_type.is_entity()
                                          : callable->is_bound && !callable->results.empty();
  if (callable->is_constraint ? in_rewrite && !serves_both : !in_rewrite) {
    Fail(call->location, StrCat("'", callable->name, "' is a ", ToString(callee->type),
                                ", which a ", in_rewrite ? "rewrite" : "match", " cannot call"));
  }
  if (call->operands.size() != callable->parameters.size()) {
    Fail(call->location,
         StrCat("'", callable->name, "' takes ", Count(callable->parameters.size(), "argument"),
                ", but is given ", call->operands.size()))
        .AddNote(callable->location, "it is declared here");
    return call;
  }
  for (auto [argument, parameter] : llvm::zip(call->operands, callable->parameters)) {
    argument = Convert(argument, parameter->type,
                       StrCat("the argument '", parameter->name, "' of '", callable->name, "'"));
  }
  call->type = callable->result_type;
  return call;
}

}  // namespace graft::internal::pdll
