// Lines for a terminal.

#ifndef GRAFT_REWRITE_FORMAT_COLORS_H_
#define GRAFT_REWRITE_FORMAT_COLORS_H_

#include <string_view>

#include "ir/place.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::internal {

inline constexpr std::string_view kBold = "\x1B[1m", kDim = "\x1B[2m", kRed = "\x1B[31m",
                                  kGreen = "\x1B[32m", kYellow = "\x1B[33m", kCyan = "\x1B[36m",
                                  kPlain = "\x1B[0m";

// `color` may be empty. The text can give the terminal no command of its own.
inline void WriteLine(llvm::raw_ostream& out, std::string_view color, std::string_view text) {
  out << color;
  WriteInert(out, text);
  out << (color.empty() ? "" : kPlain) << '\n';
}

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_FORMAT_COLORS_H_
