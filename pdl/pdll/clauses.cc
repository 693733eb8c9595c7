// The declarations that become functions which others call by name.

#include "interpreter/program.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {

void Parser::ParseExport() {
  Advance();
  const std::string_view name = token_.kind == Token::kString ? Intern(ExpectString("")) : "";
  if (!At("Constraint") && !At("Rewrite")) return Expected("'Constraint' or 'Rewrite'");
  const Callable* callable = ParseCallable(/*is_inline=*/false);
  const Location location = callable->location;
  if (!callable->body) Fail(location, "only a declaration with a body can be exported");
  Clause clause = {name.empty() ? callable->name : name, location, callable->is_constraint};
  Expr* call = NewExpr(Expr::kCall, location, callable->result_type);
  call->callable = callable;
  for (const Variable* declared : callable->parameters) {
    Variable* parameter = NewVariable(declared->name, declared->location);
    parameter->type = declared->type;
    clause.parameters.push_back(parameter);
    call->operands.push_back(NewUse(parameter, location));
  }
  if (!call->type.is_entity() && call->type.kind != ExprType::kTuple) {
    Fail(location, StrCat("a native cannot give a ", ToString(call->type)));
  }
  clause.result = call;
  module_.clauses.push_back(std::move(clause));
}

// `PATTERN if CONDITION`, which the only parameter must match.
Clause Parser::ParseClauseHead(std::string_view function, ExprType::Kind kind) {
  Clause clause = {function, Here()};
  Advance();
  Variable* subject = NewVariable("_", clause.location);
  subject->type = {kind};
  clause.parameters = {subject};
  const Expr* use = NewUse(subject, clause.location);
  Expr* condition = NewExpr(Expr::kSequence, clause.location);
  const auto parse_alternative = [&]() -> const Expr* {
    const Location location = Here();
    if (kind != ExprType::kOp || token_.kind != Token::kString) return ParseIs(use, location);
    const std::string_view dialect = Intern(ExpectString("a dialect"));
    if (dialect.empty() || dialect.find('.') != dialect.npos) {
      Fail(location,
           "a string here names a dialect, as in \"scf\"; one op is written 'op<scf.for>'");
    }
    const Expr* name = NewString(dialect, location);
    return NewNative("data.eq", location, {}, {Field(use, "dialect", location), name});
  };
  const size_t num_declared = declared_.size(), num_narrowed = narrowed_.size();
  condition->operands = {parse_alternative()};
  if (At("or")) {
    Expr* choice = NewExpr(Expr::kOr, Here(), {}, condition->operands);
    do {
      Forget(num_declared, num_narrowed);
      if (Accept("or")) choice->operands.push_back(parse_alternative());
    } while (At("or") || declared_.size() > num_declared);
    condition->operands = {choice};
  }
  if (Accept("if")) condition->operands.push_back(ParseCondition());
  clause.condition = condition;
  return clause;
}

void Parser::ParseTypeConversion() {
  const llvm::SaveAndRestore section(section_, Section::kConstraint);
  const Scope scope(*this);
  Clause clause = ParseClauseHead(kConvertFunction, ExprType::kType);
  Expect("=>", "before the type that it becomes");
  clause.result = Coerce(ParseExpr(), ExprType::kType, "what a type becomes");
  Expect(";", "after the conversion");
  module_.clauses.push_back(std::move(clause));
}

void Parser::ParseLegality() {
  const llvm::SaveAndRestore section(section_, Section::kConstraint);
  const Scope scope(*this);
  const Attribute is_legal = IntegerAttr::Get(IntegerType::Get(context_, 1), At("Legal"));
  Clause clause = ParseClauseHead(kLegalityFunction, ExprType::kOp);
  clause.result = NewLiteral(is_legal, clause.location);
  Expect(";", "after the declaration");
  module_.clauses.push_back(std::move(clause));
}

void Parser::ParseCast() {
  const Scope scope(*this);
  Clause clause = {kCastFunction, Here(), /*is_constraint=*/false};
  Advance();
  Callable signature;
  ParseParameters(signature);
  clause.parameters = signature.parameters;
  const auto is_plain = [&](size_t index, ExprType::Kind kind) {
    return clause.parameters[index]->type.kind == kind &&
           clause.parameters[index]->constraints.empty();
  };
  if (clause.parameters.size() != 2 || !is_plain(0, ExprType::kValue) ||
      !is_plain(1, ExprType::kType)) {
    Fail(clause.location, "a 'Cast' takes a Value and the Type that it must get");
  }
  if (Accept("if")) clause.condition = ParseCondition();
  Expect("=>", "before the value of that type");
  const llvm::SaveAndRestore section(section_, Section::kRewrite);
  clause.result = Convert(ParseExpr(), {ExprType::kValue}, "the result");
  Expect(";", "after the cast");
  module_.clauses.push_back(std::move(clause));
}

}  // namespace graft::internal::pdll
