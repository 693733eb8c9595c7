// Goes on after an error, so that each independent one is reported and none twice.

#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"
#include "pdl/pdll/parser.h"

namespace graft::internal::pdll {

std::vector<Diagnostic> Parser::Run() {
  ParseFile(*source_);
  std::vector<Diagnostic> all = std::move(errors_);
  if (all.empty()) return all;
  for (const auto& [location, op, attribute] : spellings_) {
    const OperationName name = OperationName::Get(context_, op);
    std::string problem =
        attribute.empty() ? DescribeUnknownOp(name) : DescribeUnknownAttribute(name, attribute);
    if (!problem.empty()) all.push_back(Diagnostic::Warning(location, std::move(problem)));
  }
  return all;
}

void Parser::NoteSpelling(Location location, const ExprType& op, std::string_view attribute) {
  if (!op.op_name.empty() && !fault_) spellings_.push_back({location, op.op_name, attribute});
}

void Parser::Abandon() {
  if (!std::exchange(fault_, true)) failed_at_ = token_;
  ++num_failures_;
  token_ = {Token::kEnd, source_->text().substr(0, 0)};
}

// The words that may also stand inside a rule count only at the start of a line.
bool Parser::StartsDeclaration(const Token& token) const {
  if (token.kind == Token::kDirective || token.text == "Pattern") return true;
  return token.is_word() &&
         (token.text.data() == source_->text().data() || token.text.data()[-1] == '\n') &&
         llvm::is_contained(
             {"Constraint", "Rewrite", "export", "Convert", "Legal", "Illegal", "Cast"},
             token.text);
}

void Parser::Recover(const Token& start, size_t num_declared, bool is_declaration) {
  if (is_stopped_) return;
  fault_ = false;
  auto& lost = is_declaration ? lost_globals_ : lost_locals_;
  lost.insert_range(llvm::ArrayRef(declared_).drop_front(num_declared));
  Forget(num_declared, narrowed_.size());
  // A statement ends at its `;` even if a parenthesis or a list of attributes is still open.
  llvm::SmallVector<bool, 8> is_block;
  // Only a declaration whose body is a block ends at a `}`.
  bool ends_at_brace =
      is_declaration && !llvm::is_contained({"Convert", "Legal", "Illegal", "Cast"}, start.text);
  Token token = start, previous;
  for (; token.kind != Token::kEnd; previous = std::exchange(token, After(token))) {
    if (token.kind == Token::kError && token.text == "\"") {
      const llvm::StringRef rest =
          source_->text().substr(token.text.data() - source_->text().data());
      token.text = rest.take_until([](char c) { return c == '\n' || c == ';'; });
    }
    const bool is_first = token.text.data() == start.text.data();
    const bool is_past = !is_first && token.text.data() >= failed_at_.text.data();
    if (is_past && StartsDeclaration(token)) break;
    const bool has_ended = previous.text == ";" || (previous.text == "}" && ends_at_brace);
    const bool starts_line =
        llvm::StringRef(previous.end(), is_first ? 0 : token.text.data() - previous.end())
            .contains('\n');
    const bool starts_statement =
        starts_line && !is_declaration &&
        llvm::is_contained({"let", "return", "erase", "replace", "rewrite"}, token.text);
    if (is_past && is_block.empty() && token.kind != Token::kError &&
        (is_declaration ? has_ended && token.is_word()
                        : has_ended || starts_statement || token.text == "}")) {
      break;
    }
    if (token.text == "=>" && is_block.empty()) ends_at_brace = false;
    if (token.text == "{") is_block.push_back(!StartsEntries(token));
    if (token.text == "}" && !is_block.empty()) is_block.pop_back();
    while (token.text == ";" && !is_block.empty() && !is_block.back()) is_block.pop_back();
    const bool is_named =
        is_declaration
            ? is_block.empty() && llvm::is_contained({"Constraint", "Rewrite"}, previous.text)
            : previous.text == "let" || After(token).text == ":";
    if (token.kind == Token::kIdentifier && is_named) lost.insert(token.text);
  }
  has_overrun_ = !is_declaration && (token.kind == Token::kEnd || StartsDeclaration(token));
  previous_end_ = previous.end();
  token_ = token;
}

}  // namespace graft::internal::pdll
