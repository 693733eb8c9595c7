// Fills the index: where names are, and what may stand at the cursor.

#include <set>

#include "interpreter/natives.h"
#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/definition/enum_definition.h"
#include "ir/definition/fields.h"
#include "ir/dialect.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {

using enum Candidate::Kind;

void Parser::NoteName(Occurrence occurrence) {
  // What a .td file declares is not in this source, nor is the name of what has none.
  const std::string_view text = source_->text();
  if (index_ && occurrence.text.data() >= text.data() &&
      occurrence.text.data() < text.data() + text.size()) {
    index_->occurrences.push_back(std::move(occurrence));
  }
}

void Parser::NoteSymbol(std::string_view text, const Symbol& symbol) {
  NoteName({.kind = symbol.variable   ? Occurrence::Kind::kVariable
                    : symbol.callable ? Occurrence::Kind::kCallable
                                      : Occurrence::Kind::kPattern,
            .text = text,
            .definition = symbol.location,
            .type = symbol.variable ? symbol.narrowed.value_or(symbol.variable->type) : ExprType(),
            .callable = symbol.callable});
}

bool Parser::AtCursor() const {
  if (!index_ || !index_->cursor || fault_ || index_->cursor < previous_end_) return false;
  if (token_.kind == Token::kString) return index_->cursor < token_.end();
  return index_->cursor <= (token_.is_word() ? token_.end() : token_.text.data());
}

void Parser::Offer(Candidate::Kind kind, std::string label, std::string detail) {
  index_->candidates.push_back({kind, std::move(label), std::move(detail)});
}

void Parser::Stop() {
  const char* start = token_.text.data() + (token_.kind == Token::kString);
  if (!index_->candidate_start) index_->candidate_start = std::min(start, index_->cursor);
  is_stopped_ = true;
  Abandon();
}

void Parser::CompleteWords(std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) Offer(kKeyword, std::string(word));
  Stop();
}

void Parser::CompleteExpression() {
  const bool is_quoted = token_.kind == Token::kString && token_.text.data() < index_->cursor;
  if (expected_attribute_) {
    for (const std::string& name : CasesOf(context_, *expected_attribute_)) {
      Offer(kCase, is_quoted ? name : StrCat("\"", name, "\""));
    }
  }
  if (is_quoted) return Stop();
  const bool in_rewrite = section_ == Section::kRewrite;
  for (const std::string_view name : declared_) {
    const Symbol* symbol = Find(name);
    if (symbol && symbol->variable)
      Offer(kVariable, std::string(name), ToString(symbol->variable->type));
    const Callable* callable = symbol ? symbol->callable : nullptr;
    if (callable &&
        (callable->is_constraint ? !in_rewrite || callable->result_type.is_entity() : in_rewrite)) {
      Offer(kFunction, std::string(name), ToString(*callable));
    }
  }
  OfferBuiltIns();
  if (in_rewrite)
    return CompleteWords(
        {"op", "attr", "type", "let", "if", "for", "at", "after", "erase", "replace"});
  CompleteWords({"op", "attr", "type", "let", "if", "for", "not", "either", "all", "any", "exists",
                 "dynamic", "erase", "replace", "rewrite", "return"});
}

void Parser::CompleteConstraint() {
  for (const std::string_view name : declared_) {
    const Callable* callable = Find(name) ? Find(name)->callable : nullptr;
    if (callable && callable->is_constraint && callable->parameters.size() == 1) {
      Offer(kFunction, std::string(name), ToString(*callable));
    }
  }
  CompleteWords({"Op", "Value", "ValueRange", "Type", "TypeRange", "Attr", "Block", "Region"});
}

// The name is several tokens. Until it has a dialect, those are offered, since they have thousands
// of ops between them.
void Parser::CompleteOpName() {
  const char* start = std::min(token_.text.data(), index_->cursor);
  const llvm::StringRef typed(start, index_->cursor - start);
  if (!llvm::all_of(typed, [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; })) return;
  index_->candidate_start = start;
  std::set<std::string> names;
  const auto [dialect_name, rest] = typed.split('.');
  for (const llvm::StringRef op : ops_.keys()) {
    const llvm::StringRef own = op.split('.').first;
    if (!typed.contains('.') || own == dialect_name) names.emplace(typed.contains('.') ? op : own);
  }
  if (!typed.contains('.')) {
    for (const std::string_view name : context_.RegisteredDialects()) names.emplace(name);
  } else if (const Dialect* dialect = context_.LoadDialect(dialect_name)) {
    for (std::string& name : dialect->contents().OpNames()) names.insert(std::move(name));
  }
  for (const std::string& name : names) Offer(typed.contains('.') ? kOp : kClass, name);
  Stop();
}

void Parser::CompleteClass(const ExprType& type) {
  const Family family = type.kind == ExprType::kType ? Family::kType : Family::kAttribute;
  for (const std::string_view name : BuiltInClassNames(family)) Offer(kClass, std::string(name));
  Stop();
}

void Parser::CompleteEntry(const ExprType& owner) {
  const Family family = owner.kind == ExprType::kType ? Family::kType : Family::kAttribute;
  if (const OpDefinition* definition = KnownDefinition(owner)) {
    for (const AttributeDefinition& declared : definition->attributes) {
      Offer(kField, declared.name, std::string(declared.constraint.summary()));
    }
  } else if (auto fields = FieldsOfClass(context_, family, owner.class_name)) {
    for (std::string& name : *fields) Offer(kField, std::move(name));
  } else if (owner.kind == ExprType::kType) {
    for (std::string& name : BuiltInFields(family)) Offer(kField, std::move(name));
  }
  Stop();
}

void Parser::CompleteMember(const Expr* parent) {
  std::vector<std::string> names;
  for (const TupleElement& element : parent->type.elements()) names.emplace_back(element.label);
  if (parent->type.is_entity()) FindField(parent, "?", Here(), names);
  if (parent->type.kind <= ExprType::kAttr && parent->type.kind != ExprType::kValue) {
    names.emplace_back("with");
  }
  for (std::string& name : names) {
    if (!name.empty()) Offer(kField, std::move(name));
  }
  Stop();
}

void Parser::CompleteNative(bool is_constraint) {
  for (const NativeInfo& native : environment_.natives.List()) {
    if (native.is_constraint != is_constraint) continue;
    Offer(kFunction, token_.kind == Token::kString ? native.name : StrCat("\"", native.name, "\""),
          StrCat(native.signature, "  ", native.options.summary));
  }
  Stop();
}

}  // namespace graft::internal::pdll
