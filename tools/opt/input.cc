#include "tools/opt/input.h"

#include <algorithm>

#include "llvm/ADT/StringRef.h"

namespace graft::opt {

std::vector<Part> Split(std::string_view text, std::string_view marker) {
  std::vector<Part> parts;
  parts.push_back({.text = text});
  for (llvm::StringRef rest = text; !rest.empty();) {
    const llvm::StringRef line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest = rest.drop_front(line.size());
    if (line.trim() != llvm::StringRef(marker)) continue;
    parts.back().text = {parts.back().text.begin(), line.begin()};
    parts.push_back({.marker = line, .text = rest});
  }
  return parts;
}

}  // namespace graft::opt
