#include "tools/lsp/positions.h"

#include <algorithm>

#include "llvm/Support/JSON.h"

namespace graft::lsp {
namespace {

// The first byte of a character counts for all of it.
int UnitsOf(unsigned char byte) { return byte >= 0xF0 ? 2 : (byte & 0xC0) != 0x80; }

}  // namespace

Positions::Positions(std::string_view text) : text_(text), line_starts_{0} {
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) {
      line_starts_.push_back(i + 1);
    }
  }
}

size_t Positions::OffsetOf(protocol::Position position) const {
  if (position.line < 0) return 0;
  if (position.line >= std::ssize(line_starts_)) return text_.size();
  size_t offset = line_starts_[position.line];
  for (int64_t units = 0; offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r';
       ++offset) {
    units += UnitsOf(text_[offset]);
    if (units > position.character) break;
  }
  return offset;
}

protocol::Position Positions::At(size_t offset) const {
  const auto line = std::ranges::upper_bound(line_starts_, offset) - 1;
  int units = 0;
  for (const char byte : text_.substr(*line, offset - *line)) units += UnitsOf(byte);
  return {static_cast<int>(line - line_starts_.begin()), units};
}

protocol::Range Positions::RangeOf(std::string_view part) const {
  const size_t offset = part.data() - text_.data();
  return {At(offset), At(offset + part.size())};
}

std::string AsUtf8(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

}  // namespace graft::lsp
