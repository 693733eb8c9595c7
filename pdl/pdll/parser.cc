#include "pdl/pdll/parser.h"

#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::pdll {

void Parser::Forget(size_t num_declared, size_t num_narrowed) {
  for (; narrowed_.size() > num_narrowed; narrowed_.pop_back()) {
    const auto found = symbols_.find(narrowed_.back().first);
    if (found != symbols_.end()) found->second.narrowed = narrowed_.back().second;
  }
  for (; declared_.size() > num_declared; declared_.pop_back()) symbols_.erase(declared_.back());
}

Token Parser::After(const Token& token) const {
  return fault_ ? token_ : Lex(source_->text().substr(token.end() - source_->text().data()));
}

Token Parser::Peek() const { return After(token_); }

bool Parser::AtWord(std::string_view word) const {
  return At(word) && !Find(word) && (in_subscript_ || Peek().text != ":");
}

bool Parser::AcceptWord(std::string_view word) { return AtWord(word) && Accept(word); }

void Parser::Advance() {
  previous_end_ = token_.end();
  token_ = Peek();
  if (token_.kind == Token::kError) Fail(Here(), std::string(token_.problem));
}

bool Parser::Accept(std::string_view text) {
  if (!At(text)) return false;
  Advance();
  return true;
}

void Parser::Expect(std::string_view text, std::string_view purpose) {
  if (!Accept(text)) Expected(StrCat("'", text, "' ", purpose));
}

void Parser::Expected(std::string_view what) {
  const std::string found = token_.kind == Token::kEnd      ? "the end of the file"
                            : token_.kind == Token::kString ? "a string"
                                                            : StrCat("'", token_.text, "'");
  Fail(Here(), StrCat("expected ", what, ", but found ", found));
}

std::string_view Parser::ExpectIdentifier(std::string_view what) {
  if (token_.kind != Token::kIdentifier) Expected(what);
  const std::string_view name = token_.text;
  Advance();
  return name;
}

std::string Parser::ExpectString(std::string_view what) {
  if (token_.kind != Token::kString) Expected(what);
  std::string value = fault_ ? "" : token_.StringValue();
  Advance();
  return value;
}

Diagnostic& Parser::Fail(Location location, std::string message) {
  const bool is_echo = fault_ || (!errors_.empty() && errors_.back().location == location);
  Abandon();
  if (is_echo) return dropped_ = {};
  is_stopped_ |= errors_.size() + 1 == kMaxErrors;
  return errors_.emplace_back(Diagnostic::Error(location, std::move(message)));
}

void Parser::Deepen() {
  if (++depth_ > kMaxDepth) Fail(Here(), StrCat("this nests past the limit of ", kMaxDepth));
}

std::string_view Parser::Intern(std::string_view text) const {
  return StringAttr::Get(context_, text).value();
}

Expr* Parser::NewExpr(Expr::Kind kind, Location location, ExprType type,
                      std::vector<const Expr*> operands) {
  return &module_.exprs.emplace_back(Expr{.kind = kind,
                                          .location = location,
                                          .type = std::move(type),
                                          .operands = std::move(operands)});
}

Expr* Parser::NewNative(std::string_view native, Location location, ExprType type,
                        std::vector<const Expr*> operands) {
  Expr* call = NewExpr(Expr::kNative, location, std::move(type), std::move(operands));
  call->native = native;
  call->type.is_loose = call->type.is_entity();
  return call;
}

Expr* Parser::NewLiteral(Attribute constant, Location location) {
  Expr* literal = NewExpr(Expr::kLiteral, location, ExprType::Loose(EntityKind::kAttribute));
  literal->constant = constant;
  return literal;
}

Expr* Parser::NewString(std::string_view text, Location location) {
  return NewLiteral(StringAttr::Get(context_, text), location);
}

Expr* Parser::NewUse(const Variable* variable, Location location) {
  Expr* use = NewExpr(Expr::kVariable, location, variable->type);
  use->variable = variable;
  return use;
}

Expr* Parser::Share(const Expr* value) {
  Variable* variable = NewVariable("_", value->location);
  variable->type = value->type;
  variable->initializer = value;
  return NewUse(variable, value->location);
}

void Parser::Narrow(const Expr* expr, const ExprType& type) {
  if (expr->kind != Expr::kVariable || !expr->variable) return;
  const auto found = symbols_.find(expr->variable->name);
  if (found == symbols_.end() || found->second.variable != expr->variable) return;
  narrowed_.emplace_back(found->first, std::exchange(found->second.narrowed, type));
}

void Parser::Declare(std::string_view name, const Symbol& symbol) {
  if (name.empty() || name == "_") return;
  const auto [entry, is_new] = symbols_.try_emplace(name, symbol);
  if (is_new) {
    lost_locals_.erase(name);
    if (index_ && !fault_) NoteSymbol(name, symbol);
    return declared_.push_back(name);
  }
  Fail(symbol.location, StrCat("'", name, "' is already declared"))
      .AddNote(entry->second.location, "the earlier declaration is here");
}

const Parser::Symbol* Parser::Find(std::string_view name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() ? nullptr : &found->second;
}

Parser::Symbol Parser::Resolve(std::string_view name, Location location) {
  if (const Symbol* symbol = lost_locals_.contains(name) ? nullptr : Find(name)) {
    if (index_) NoteSymbol(name, *symbol);
    num_failures_ += symbol->is_faulty;
    return *symbol;
  }
  const bool may_be_included =
      has_lost_include_ && !name.empty() && (At("(") || llvm::isUpper(name[0]));
  if (may_be_included || lost_locals_.contains(name) || lost_globals_.contains(name)) Abandon();
  if (fault_) return {};
  std::vector<std::string_view> known = declared_;
  if (At("(")) llvm::append_range(known, BuiltInNames());
  for (const std::string_view word : {"Attr", "Value", "ValueRange", "Type", "TypeRange", "Block",
                                      "Region", "replace", "rewrite", "erase", "return"}) {
    if (name.size() > 3) known.push_back(word);
  }
  Fail(location, StrCat("'", name, "' is not declared", DidYouMean(name, known)));
  return {};
}

}  // namespace graft::internal::pdll
