#include "ir/ods/spacing.h"

#include "ir/context.h"
#include "ir/ods/records.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

using llvm::StringRef;

// Deeper text is left as it is, which bounds the recursion.
constexpr size_t kMaxDepth = 32;

size_t SizeOfString(StringRef text) {
  size_t size = 1;
  while (size < text.size() && text[size] != '"') size += text[size] == '\\' ? 2 : 1;
  return std::min(size + 1, text.size());
}

// A string, an operator of two signs, or one character.
StringRef TakeToken(StringRef& text) {
  const bool is_pair = llvm::is_contained({"->", "<=", ">=", "=="}, text.take_front(2));
  const StringRef token = text.take_front(text[0] == '"' ? SizeOfString(text) : 1 + is_pair);
  text = text.drop_front(token.size());
  return token;
}

// Takes `<...>` if the text starts with that. Returns how deep such brackets nest in it.
size_t SkipBrackets(StringRef& text) {
  size_t deepest = 0;
  for (size_t depth = 0; !text.empty() && (depth > 0 || (deepest == 0 && text[0] == '<'));) {
    const StringRef token = TakeToken(text);
    depth += (token == "<") - (token == ">");
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

// Takes what follows `sigil` in a nested type or attribute, whose own dialect decides its spelling.
std::string TakeNested(Context& context, char sigil, StringRef& text) {
  const StringRef whole = text;
  text = text.drop_while([](char c) { return llvm::isAlnum(c) || StringRef("_.$").contains(c); });
  const StringRef name = whole.drop_back(text.size());
  SkipBrackets(text);
  const StringRef written = whole.drop_back(text.size());
  const auto [prefix, body] = written.split('.');
  const Dialect* dialect = name.contains('.') ? context.LoadDialect(prefix) : nullptr;
  if (!dialect) return written.str();
  std::string error;
  const auto spell = [&](auto nested) {
    return nested ? prefix.str() + "." + std::string(nested.body()) : written.str();
  };
  return sigil == '!' ? spell(dialect->ParseTypeBody(body, error).As<OpaqueType>())
                      : spell(dialect->ParseAttributeBody(body, {}, error).As<OpaqueAttr>());
}

// As MLIR prints: no space just inside brackets or before a comma, one after a comma and around
// `=` and `->`, and elsewhere one if there was any.
std::string Respace(Context& context, StringRef text) {
  const auto is_among = [](StringRef token, StringRef signs) {
    return token.size() == 1 && signs.contains(token[0]);
  };
  std::string result;
  for (StringRef last = "<"; !text.trim().empty();) {
    const bool had_space = llvm::isSpace(text[0]);
    text = text.ltrim();
    const StringRef token = TakeToken(text);
    const bool wants_space =
        had_space || is_among(last, ",=") || token == "=" || token == "->" || last == "->";
    if (wants_space && !is_among(last, "<([{") && !is_among(token, ">)]},")) result += ' ';
    result += last = token;
    if (is_among(token, "!#")) result += TakeNested(context, token[0], text);
  }
  return result;
}

}  // namespace

void NormalizeSpacing(Dialect& dialect, const llvm::Record& definition) {
  const StringRef mnemonic = Text(&definition, "mnemonic");
  const StringRef format = Text(&definition, "assemblyFormat");
  // Of the pieces between backticks, every second one is a literal.
  bool is_literal = false;
  for (const StringRef piece : llvm::split(format, '`')) {
    if (is_literal ? piece.trim().empty() || piece == "\\n" : piece.contains("custom<")) return;
    is_literal = !is_literal;
  }
  if (mnemonic.empty() || !format.contains("`<`")) return;
  const auto normalize = [&context = dialect.context()](std::string& text) {
    StringRef rest = text;
    if (SkipBrackets(rest) <= kMaxDepth && rest.empty()) text = Respace(context, text);
    return true;
  };
  IsA(&definition, "TypeDef") ? dialect.AddType(mnemonic, normalize)
                              : dialect.AddAttribute(mnemonic, normalize);
}

}  // namespace graft::internal
