#include "pdl/pdll/lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::pdll {
namespace {

using llvm::StringRef;

constexpr StringRef kKeywords[] = {"_",       "Attr", "Constraint", "Op",         "Pattern",
                                   "Rewrite", "Type", "TypeRange",  "ValueRange", "Value",
                                   "erase",   "let",  "replace",    "return",     "rewrite",
                                   "not",     "with"};

bool IsWordPart(char c) { return llvm::isAlnum(c) || c == '_'; }

// Takes the escape that `text` starts with, after a backslash. Empty if there is none.
std::optional<char> TakeEscape(StringRef& text) {
  if (text.size() >= 2 && llvm::isHexDigit(text[0]) && llvm::isHexDigit(text[1])) {
    const char byte = static_cast<char>(llvm::hexFromNibbles(text[0], text[1]));
    text = text.drop_front(2);
    return byte;
  }
  const size_t index = text.empty() ? StringRef::npos : StringRef("\"\\nt").find(text[0]);
  if (index == StringRef::npos) return std::nullopt;
  text = text.drop_front();
  return "\"\\\n\t"[index];
}

Token LexQuoted(StringRef text) {
  for (StringRef rest = text.drop_front(); !rest.empty() && rest[0] != '\n';) {
    if (rest.consume_front("\"")) return {Token::kString, text.drop_back(rest.size())};
    if (!rest.consume_front("\\")) {
      rest = rest.drop_front();
    } else if (!TakeEscape(rest)) {
      return {Token::kError, StringRef(rest.data() - 1, 1),
              R"(unknown escape; a string may hold \", \\, \n, \t and \ with two hex digits)"};
    }
  }
  return {Token::kError, text.take_front(), "this string does not end on its line"};
}

}  // namespace

std::string Token::StringValue() const {
  const size_t delimiter = text.front() == '"' ? 1 : 2;
  std::string value;
  for (StringRef rest = StringRef(text).drop_front(delimiter).drop_back(delimiter);
       !rest.empty();) {
    const char c = rest.front();
    rest = rest.drop_front();
    value += c == '\\' ? TakeEscape(rest).value_or(c) : c;
  }
  return value;
}

Token Lex(std::string_view text) {
  StringRef rest = StringRef(text).ltrim();
  while (rest.starts_with("//")) rest = rest.substr(rest.find_first_of("\r\n")).ltrim();
  if (rest.empty()) return {Token::kEnd, rest};
  const char first = rest.front();
  if (llvm::isDigit(first)) return {Token::kInteger, rest.take_while(llvm::isDigit)};
  if (IsWordPart(first)) {
    const StringRef word = rest.take_while(IsWordPart);
    return {llvm::is_contained(kKeywords, word) ? Token::kKeyword : Token::kIdentifier, word};
  }
  if (first == '#') {
    return {Token::kDirective,
            rest.take_front(1 + rest.drop_front().take_while(IsWordPart).size())};
  }
  if (first == '"') return LexQuoted(rest);
  if (rest.starts_with("[{")) {
    const size_t end = rest.find("}]");
    if (end != StringRef::npos) return {Token::kString, rest.take_front(end + 2)};
    return {Token::kError, rest.take_front(2), "this code block has no closing '}]'"};
  }
  if (rest.starts_with("->") || rest.starts_with("=>")) {
    return {Token::kPunctuation, rest.take_front(2)};
  }
  if (StringRef("()[]{}<>,.:;=+-*/%&|^~!?").contains(first)) {
    return {Token::kPunctuation, rest.take_front()};
  }
  return {Token::kError, rest.take_front(),
          llvm::isPrint(first) ? "unexpected character"
                               : "unexpected byte; the file must be UTF-8 text, and ASCII outside "
                                 "strings and comments"};
}

}  // namespace graft::internal::pdll
