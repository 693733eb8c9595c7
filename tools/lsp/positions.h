#ifndef GRAFT_TOOLS_LSP_POSITIONS_H_
#define GRAFT_TOOLS_LSP_POSITIONS_H_

// Between offsets in UTF-8 text and the protocol's positions, which count UTF-16 units.

#include <string>
#include <string_view>
#include <vector>

#include "llvm/Support/LSP/Protocol.h"

namespace graft::lsp {

namespace protocol = llvm::lsp;

// It only views the text.
class Positions {
 public:
  explicit Positions(std::string_view text);

  // A position outside the text gives the nearest offset in it.
  size_t OffsetOf(protocol::Position position) const;
  protocol::Position At(size_t offset) const;
  // `part` lies in the text.
  protocol::Range RangeOf(std::string_view part) const;

 private:
  std::string_view text_;
  std::vector<size_t> line_starts_;
};

// JSON holds only valid UTF-8, and a file need not.
std::string AsUtf8(std::string_view text);

}  // namespace graft::lsp

#endif  // GRAFT_TOOLS_LSP_POSITIONS_H_
