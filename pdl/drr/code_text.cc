#include "pdl/drr/code_text.h"

#include <algorithm>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::drr {
namespace {

using llvm::StringRef;

constexpr int kMaxEnclosingPairs = 8;

// Of the comment or string that the code starts with, or 0.
size_t LengthOfInert(StringRef code) {
  if (code.starts_with("//")) return std::min(code.find('\n'), code.size());
  if (code.starts_with("/*")) return std::min(code.find("*/", 2), code.size() - 2) + 2;
  if (!code.starts_with("\"")) return 0;
  size_t end = 1;
  while (end < code.size() && code[end] != '"') end += code[end] == '\\' ? 2 : 1;
  return std::min(end + 1, code.size());
}

// The code with spaces for its comments and for all within brackets, and with `"` for its strings.
std::string TopLevel(StringRef code) {
  std::string top;
  for (int depth = 0; top.size() < code.size();) {
    const char c = code[top.size()];
    if (const size_t length = LengthOfInert(code.substr(top.size()))) {
      top.append(length, depth == 0 && c == '"' ? '"' : ' ');
      continue;
    }
    depth -= StringRef(")]}").contains(c);
    top += depth == 0 ? c : ' ';
    depth += StringRef("([{").contains(c);
  }
  return top;
}

llvm::SmallVector<StringRef, 4> Split(StringRef code, StringRef separator) {
  llvm::SmallVector<StringRef, 4> parts;
  const std::string top = TopLevel(code);
  for (const StringRef part : llvm::split(top, separator)) {
    parts.push_back(Unwrapped(code.substr(part.data() - top.data(), part.size())));
  }
  return parts;
}

}  // namespace

std::string OnOneLine(StringRef code) {
  llvm::SmallVector<StringRef, 16> words;
  llvm::SplitString(code, words);
  return llvm::join(words, " ");
}

StringRef Unwrapped(StringRef code) {
  code = code.trim();
  for (int pairs = 0; pairs < kMaxEnclosingPairs && code.starts_with("("); ++pairs) {
    if (TopLevel(code).find(')') != code.size() - 1) break;
    code = code.drop_front().drop_back().trim();
  }
  return code;
}

llvm::SmallVector<StringRef, 4> Conjuncts(StringRef code) {
  if (TopLevel(code).find_first_of("|?") != std::string::npos) return {code};
  return Split(code, "&&");
}

llvm::SmallVector<StringRef, 4> Statements(StringRef code) {
  llvm::SmallVector<StringRef, 4> statements = Split(code, ";");
  llvm::erase(statements, StringRef());
  return statements;
}

std::optional<CallText> AsCall(StringRef code) {
  const std::string top = TopLevel(code);
  const StringRef all = StringRef(top).rtrim("; \t\r\n");
  const size_t open = all.rfind('(');
  if (!all.ends_with(")") || open == StringRef::npos || all.contains('?')) return std::nullopt;
  const auto original = [&](StringRef part) {
    return code.substr(part.data() - top.data(), part.size());
  };
  CallText call;
  const StringRef list = code.slice(open + 1, all.size() - 1);
  if (!list.trim().empty()) call.arguments = Split(list, ",");
  StringRef head = all.take_front(open).trim();
  if (head.ends_with(">") && head.contains('<')) {
    call.template_arguments = original(head.drop_back().substr(head.rfind('<') + 1).trim());
    head = head.take_front(head.rfind('<')).rtrim();
  }
  const auto is_of_path = [](char c) { return llvm::isAlnum(c) || c == '_' || c == ':'; };
  const size_t length = llvm::find_if_not(llvm::reverse(head), is_of_path) - head.rbegin();
  call.function = original(head.take_back(length));
  head = head.drop_back(length).rtrim();
  if (head.consume_back(".") || head.consume_back("->")) {
    call.object = original(head.rtrim());
    if (call.object.empty()) return std::nullopt;
  } else if (!head.empty()) {
    return std::nullopt;
  }
  return call.function.empty() ? std::nullopt : std::optional(std::move(call));
}

}  // namespace graft::internal::drr
