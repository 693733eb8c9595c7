// Splits PDLL into tokens.

#ifndef GRAFT_PDL_PDLL_LEXER_H_
#define GRAFT_PDL_PDLL_LEXER_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace graft::internal::pdll {

struct Token {
  enum Kind : uint8_t {
    kEnd,
    kError,
    // Includes `attr`, `op` and `type`, which are keywords only before a `<`.
    kIdentifier,
    kKeyword,
    kDirective,
    kInteger,
    // Quoted, or between `[{` and `}]`.
    kString,
    // One character, `->` or `=>`. The parser joins the characters of other operators, since `>>`
    // and `>=` also end a list in angle brackets.
    kPunctuation,
  };

  bool is_word() const { return kind == kIdentifier || kind == kKeyword; }
  const char* end() const { return text.data() + text.size(); }
  // Of a string: its bytes without the delimiters, with escapes resolved.
  std::string StringValue() const;

  Kind kind = kEnd;
  std::string_view text;
  // Of an error.
  std::string_view problem;
};

// The first token of `text`.
Token Lex(std::string_view text);

}  // namespace graft::internal::pdll

#endif  // GRAFT_PDL_PDLL_LEXER_H_
