// Declarations and statements.

#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {
namespace {

constexpr uint32_t kMaxBenefit = 32767;

bool IsReturn(const Expr* statement) { return statement->kind == Expr::kReturn; }

}  // namespace

void Parser::ParseDeclaration() {
  if (AtCursor()) {
    return CompleteWords(
        {"Pattern", "Constraint", "Rewrite", "export", "Convert", "Legal", "Illegal", "Cast"});
  }
  if (At("Pattern")) return ParsePattern();
  if (At("export")) return ParseExport();
  if (At("Convert")) return ParseTypeConversion();
  if (At("Legal") || At("Illegal")) return ParseLegality();
  if (At("Cast")) return ParseCast();
  if (const Location location = Here(); !At("Constraint") && !At("Rewrite")) {
    const std::string hint = DidYouMean(token_.text, std::initializer_list<std::string_view>{
                                                         "Pattern", "Constraint", "Rewrite",
                                                         "export", "Convert", "Legal", "Illegal"});
    Expected("'Pattern', 'Constraint', 'Rewrite' or '#include'");
    if (!errors_.empty() && errors_.back().location == location) errors_.back().message += hint;
    return;
  }
  ParseCallable(/*is_inline=*/false);
}

void Parser::ParsePattern() {
  Pattern pattern = {.location = Here()};
  const uint32_t num_failures = num_failures_;
  Advance();
  const Location name_location = Here();
  if (token_.kind == Token::kIdentifier) pattern.name = ExpectIdentifier("a name");
  if (Accept("with")) ParseMetadata(pattern);
  if (Accept("=>")) {
    const Scope scope(*this);
    pattern.body = {ParseStatement()};
    Expect(";", "after the statement");
  } else {
    if (!At("{")) Expected("'{' or '=>' to begin the pattern's body");
    pattern.body = ParseBlock();
  }
  RejectReturns(pattern.body);
  const auto rewrite = llvm::find_if(pattern.body, std::mem_fn(&Expr::is_rewrite_statement));
  if (rewrite == pattern.body.end()) {
    if (num_failures_ == num_failures) {
      Fail(pattern.location, "a pattern must end with 'erase', 'replace' or 'rewrite'");
    }
  } else if (rewrite + 1 != pattern.body.end()) {
    Fail(rewrite[1]->location,
         "nothing may follow the statement that rewrites; put several in a 'rewrite' block");
  }
  Declare(pattern.name, {name_location});
  module_.patterns.push_back(std::move(pattern));
}

void Parser::ParseMetadata(Pattern& pattern) {
  llvm::SmallVector<std::string_view, 3> seen;
  do {
    if (llvm::is_contained(seen, token_.text)) {
      Fail(Here(), StrCat("'", token_.text, "' is given twice"));
    }
    seen.push_back(token_.text);
    if (Accept("benefit")) {
      Expect("(", "before the benefit");
      if (token_.kind != Token::kInteger) Expected(StrCat("a benefit from 0 to ", kMaxBenefit));
      if (llvm::StringRef(token_.text).getAsInteger(10, pattern.benefit) ||
          pattern.benefit > kMaxBenefit) {
        Fail(Here(),
             StrCat("the benefit ", token_.text, " is outside the range 0 to ", kMaxBenefit));
      }
      Advance();
      Expect(")", "after the benefit");
    } else if (Accept("commutative")) {
      pattern.is_commutative = true;
    } else if (!Accept("recursion")) {
      Expected("'benefit', 'recursion' or 'commutative'");
    }
  } while (Accept(","));
}

const Callable* Parser::ParseCallable(bool is_inline) {
  Callable& callable = module_.callables.emplace_back();
  callable.is_constraint = At("Constraint");
  const uint32_t num_failures = num_failures_;
  const llvm::SaveAndRestore section(
      section_, callable.is_constraint ? Section::kConstraint : Section::kRewrite);
  const llvm::SaveAndRestore nesting(depth_);
  Deepen();
  Advance();
  callable.location = Here();
  if (is_inline && token_.kind != Token::kIdentifier) {
    callable.name = Intern(StrCat("<anonymous_", callable.is_constraint ? "constraint" : "rewrite",
                                  "_", num_anonymous_++, ">"));
  } else {
    callable.name = ExpectIdentifier("a name");
  }
  {
    // The results are named before the parameters come into scope, and may share their names.
    {
      const Scope scope(*this);
      ParseParameters(callable);
    }
    if (Accept("->")) ParseResults(callable);
    const Scope scope(*this);
    for (const Variable* parameter : callable.parameters) {
      Declare(parameter->name, {parameter->location, parameter});
    }
    if (At("{") || At("=>")) {
      ParseBody(callable, is_inline);
    } else {
      ParseNativeBinding(callable, is_inline);
    }
  }
  if (fault_) return &callable;
  Declare(callable.name, {.location = callable.location,
                          .callable = &callable,
                          .is_faulty = num_failures_ > num_failures});
  return &callable;
}

void Parser::ParseParameters(Callable& callable) {
  Expect("(", "before the parameters");
  if (Accept(")")) return;
  do {
    const Location location = Here();
    Variable* parameter = NewVariable(ExpectIdentifier("the name of a parameter"), location);
    Expect(":", "before the parameter's constraint");
    ParseConstraint(*parameter, /*is_first=*/true, /*in_signature=*/true);
    Declare(parameter->name, {location, parameter});
    callable.parameters.push_back(parameter);
  } while (Accept(","));
  Expect(")", "after the parameters");
}

void Parser::ParseResults(Callable& callable) {
  const Scope scope(*this);
  const bool is_list = Accept("(");
  std::vector<TupleElement> elements;
  do {
    Variable* result = NewVariable("", Here());
    const Symbol* symbol = Find(token_.text);
    if (token_.kind == Token::kIdentifier && !(symbol && symbol->callable) &&
        (!FurtherKindHere() || Peek().text == ":")) {
      if (Peek().text != ":") Resolve(token_.text, Here());
      result->name = ExpectIdentifier("a name");
      Expect(":", "before the result's constraint");
    }
    ParseConstraint(*result, /*is_first=*/true, /*in_signature=*/true);
    Declare(result->name, {result->location, result});
    callable.results.push_back(result);
    elements.push_back({result->name, result->type});
    if (elements.size() > kMaxTupleSize) {
      Fail(result->location, StrCat("this is past the limit of ", kMaxTupleSize, " results"));
    }
  } while (is_list && Accept(","));
  if (is_list) Expect(")", "after the results");
  if (elements.size() == 1 && !elements[0].label.empty()) {
    Fail(callable.results[0]->location, "a single result cannot have a name");
  }
  callable.result_type =
      elements.size() == 1 ? elements[0].type : ExprType::Tuple(std::move(elements));
}

void Parser::ParseBody(Callable& callable, bool is_inline) {
  std::vector<const Expr*>& body = callable.body.emplace();
  const size_t num_dropped = num_dropped_;
  if (Accept("=>")) {
    if (At("let") || At("return")) Expected("an expression after '=>'");
    const Expr* only = ParseStatement();
    body = {only->is_rewrite_statement() ? only
                                         : NewExpr(Expr::kReturn, only->location, {}, {only})};
    if (!is_inline) Expect(";", "after the declaration");
  } else {
    body = ParseBlock();
  }
  const auto first_return = llvm::find_if(body, IsReturn);
  if (first_return == body.end()) {
    // The statement that was dropped may have told what it gives.
    if (num_dropped_ > num_dropped && callable.results.empty()) Abandon();
    if (num_dropped_ > num_dropped || callable.results.empty()) return;
    Fail(callable.location,
         StrCat("'", callable.name, "' must end by returning ", ToString(callable.result_type)));
    return;
  }
  if (first_return + 1 != body.end()) {
    Fail(first_return[1]->location, "nothing may follow 'return'");
  }
  const Expr* result = (*first_return)->operands[0];
  if (callable.results.empty()) {
    callable.result_type = result->type;
  } else {
    *first_return = NewExpr(Expr::kReturn, result->location, {},
                            {Convert(result, callable.result_type, "the result")});
  }
}

void Parser::ParseNativeBinding(Callable& callable, bool is_inline) {
  callable.native = callable.name;
  if (Accept("=")) {
    callable.is_bound = true;
    if (AtCursor()) CompleteNative(callable.is_constraint);
    callable.native = Intern(ExpectString("the name of a native, in quotes"));
  } else if (token_.kind == Token::kString) {
    callable.has_code = true;
    // Unnamed declarations of two files would share a native.
    if (!is_inline) OfferCode(callable, token_.StringValue());
    Advance();
  } else if (is_inline) {
    Fail(callable.location, "a declaration without a body must be at the top level of the file");
  }
  // Upstream wants this `;` even where the declaration is part of a statement, which has its own.
  if (!is_inline) {
    Expect(";", "after the declaration");
  } else if (At(";") && llvm::is_contained({";", "(", ")", ",", "]", "="}, Peek().text)) {
    Advance();
  }
}

Variable* Parser::NewVariable(std::string_view name, Location location) {
  return &module_.variables.emplace_back(Variable{name, location});
}

void Parser::ParseConstraints(Variable& variable) {
  const bool is_list = Accept("[");
  ParseConstraint(variable, /*is_first=*/true, /*in_signature=*/false);
  if (!is_list) return;
  while (Accept(",")) ParseConstraint(variable, /*is_first=*/false, /*in_signature=*/false);
  Expect("]", "after the constraints");
}

void Parser::ParseConstraint(Variable& variable, bool is_first, bool in_signature) {
  if (AtCursor()) CompleteConstraint();
  const Location location = Here();
  ExprType type;
  if (const std::optional<ExprType::Kind> kind = FurtherKindHere()) {
    type = {*kind};
    Advance();
  } else if (At("Constraint") || token_.kind == Token::kIdentifier) {
    const std::string_view name = token_.text;
    const Callable* callable = At("Constraint")
                                   ? ParseCallable(/*is_inline=*/true)
                                   : Resolve(ExpectIdentifier("a constraint"), location).callable;
    if (!callable || !callable->is_constraint) {
      Fail(location, StrCat("'", name, "' is not a constraint"));
      return;
    }
    if (callable->parameters.size() != 1) {
      Fail(location, StrCat("a variable's constraint must take 1 argument, but '", callable->name,
                            "' takes ", callable->parameters.size()));
      return;
    }
    variable.constraints.push_back({callable, location});
    type = callable->parameters[0]->type;
  } else {
    type = ParseCoreConstraint(variable, in_signature);
  }
  if (const std::optional<ExprType> both = is_first ? type : Refine(variable.type, type)) {
    variable.type = *both;
    return;
  }
  Fail(location, StrCat("this constraint is for ", ToString(type), ", but those before it are for ",
                        ToString(variable.type)));
}

ExprType Parser::ParseCoreConstraint(Variable& variable, bool in_signature) {
  if (Accept("Op")) return Accept("<") ? ParseOpName() : ExprType{ExprType::kOp};
  if (Accept("Type")) return {ExprType::kType};
  if (Accept("TypeRange")) return {ExprType::kTypeRange};
  const ExprType::Kind kind = At("Attr")    ? ExprType::kAttr
                              : At("Value") ? ExprType::kValue
                                            : ExprType::kValueRange;
  if (kind == ExprType::kValueRange && !At("ValueRange")) Expected("a constraint");
  Advance();
  if (!At("<")) return {kind};
  if (in_signature) Fail(Here(), "a parameter or result cannot have a type in angle brackets");
  if (variable.entity_type) Fail(Here(), "the variable's type is already given");
  Advance();
  variable.entity_type =
      Coerce(ParsePostfix(), kind == ExprType::kValueRange ? ExprType::kTypeRange : ExprType::kType,
             "what stands in these angle brackets");
  Expect(">", "after the type");
  return {kind};
}

std::optional<ExprType::Kind> Parser::FurtherKindHere() const {
  if (token_.kind != Token::kIdentifier || Find(token_.text)) return std::nullopt;
  for (const ExprType::Kind kind : {ExprType::kBlock, ExprType::kRegion, ExprType::kOpRange,
                                    ExprType::kBlockRange, ExprType::kRegionRange}) {
    if (At(ToString({kind}))) return kind;
  }
  return std::nullopt;
}

std::vector<const Expr*> Parser::ParseBlock() {
  const Scope scope(*this);
  return ParseStatements();
}

std::vector<const Expr*> Parser::ParseStatements(uint32_t* gap) {
  const llvm::SaveAndRestore nesting(depth_);
  const llvm::SaveAndRestore header(in_header_, false), subscript(in_subscript_, false);
  Deepen();
  Expect("{", "to begin the block");
  std::vector<const Expr*> statements;
  while (!fault_ && !At("}") && token_.kind != Token::kEnd && !At("Pattern") && !has_overrun_) {
    const Token start = token_;
    const size_t num_declared = declared_.size();
    const Expr* statement = nullptr;
    if (gap && At(".")) {
      if (*gap != Expr::kNoGap) Fail(Here(), "a region may hold only one '...'");
      for (int i = 0; i < 3; ++i) Expect(".", "in '...'");
      *gap = statements.size();
      Accept(";");
    } else if (statement = ParseCompoundStatement(); statement) {
      if (!statement->type.is_nothing() || At(";")) Expect(";", "after the statement");
    } else {
      statement = ParseStatement();
      if (!At(";") && !fault_ &&
          llvm::StringRef(previous_end_, token_.text.data() - previous_end_).contains('\n') &&
          (At("}") || At("let") || At("replace") || At("rewrite") || At("erase") || At("return"))) {
        // Nothing else can have been meant, so the statement counts.
        const Token next = token_;
        Expected("';' after the statement");
        if (!is_stopped_) fault_ = false, token_ = next;
      } else {
        Expect(";", "after the statement");
      }
    }
    if (!fault_ && statement) statements.push_back(statement);
    if (!fault_) continue;
    ++num_dropped_;
    Recover(start, num_declared, /*is_declaration=*/false);
  }
  if (AtCursor()) CompleteExpression();
  if (has_overrun_) Abandon();
  Expect("}", "to end the block");
  return statements;
}

void Parser::RejectReturns(llvm::ArrayRef<const Expr*> statements) {
  const auto* found = llvm::find_if(statements, IsReturn);
  if (found == statements.end()) return;
  Fail((*found)->location, "'return' may only end the body of a 'Constraint' or a 'Rewrite'");
}

const Expr* Parser::ParseStatement() {
  const Location location = Here();
  if (Accept("let")) return ParseLet();
  if (Accept("return")) return NewExpr(Expr::kReturn, location, {}, {ParseExpr()});
  if (At("erase") || At("replace") || At("rewrite")) return ParseRewriteStatement();
  return ParseExpr();
}

const Expr* Parser::ParseLet() {
  const Location location = Here();
  Variable* variable = NewVariable(ExpectIdentifier("the name of a variable"), location);
  const bool is_constrained = Accept(":");
  if (is_constrained) ParseConstraints(*variable);
  if (Accept("=")) {
    if (variable->entity_type) {
      Fail(variable->entity_type->location,
           "a variable with an initializer cannot have a type in angle brackets");
    }
    const Expr* value = variable->initializer = ParseExpr();
    const auto both = is_constrained ? Refine(variable->type, value->type) : value->type;
    if (!both || (value->type.is_loose && both->op_name != value->type.op_name)) {
      variable->initializer = Convert(value, variable->type, "the initializer");
    }
    if (both) variable->type = *both;
    variable->type.is_loose = value->type.is_loose;
  } else if (!is_constrained) {
    Expected("':' and a constraint, or '=' and a value");
  }
  if (variable->type.kind > ExprType::kTuple) {
    Fail(location, StrCat("a variable cannot hold a ", ToString(variable->type)));
  }
  Declare(variable->name, {location, variable});
  Expr* let = NewUse(variable, location);
  let->is_let = true;
  return let;
}

const Expr* Parser::ParseRewriteStatement() {
  Expr* statement = NewExpr(At("erase")     ? Expr::kErase
                            : At("replace") ? Expr::kReplace
                                            : Expr::kRewrite,
                            Here());
  const std::string role = StrCat("the root of '", token_.text, "'");
  if (section_ == Section::kConstraint) {
    Fail(Here(), StrCat("a 'Constraint' cannot change the IR with '", token_.text, "'"));
  }
  Advance();
  statement->operands = {ParseExpr()};
  Require(statement->operands[0], ExprType::kOp, role);
  if (statement->kind == Expr::kErase) return statement;
  Expect("with", "after the root");
  const llvm::SaveAndRestore section(section_, Section::kRewrite);
  if (statement->kind == Expr::kReplace) {
    ParseReplacements(*statement);
  } else {
    llvm::append_range(statement->operands, ParseBlock());
    RejectReturns(statement->operands);
  }
  return statement;
}

void Parser::ParseReplacements(Expr& statement) {
  std::vector<const Expr*> values;
  const bool is_list = Accept("(");
  if (is_list && At(")")) Fail(Here(), "there is no replacement; use 'erase' to remove an op");
  do {
    values.push_back(ParseExpr());
  } while (is_list && Accept(","));
  if (is_list) Expect(")", "after the replacements");
  for (const Expr* value : values) {
    const bool is_lone_op = values.size() == 1 && value->type.kind == ExprType::kOp;
    statement.operands.push_back(
        is_lone_op ? value : Convert(value, {ExprType::kValueRange}, "a replacement"));
  }
}

}  // namespace graft::internal::pdll
