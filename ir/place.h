// A location as the file, line and column that a user is shown.

#ifndef GRAFT_IR_PLACE_H_
#define GRAFT_IR_PLACE_H_

#include <cstdint>
#include <string_view>

#include "ir/location.h"

namespace graft {

struct Place {
  // Lives as long as the context. Empty if the place is not known.
  std::string_view file;
  // Both count from 1.
  uint32_t line = 0;
  uint32_t column = 0;
};

// Where a diagnostic at `location` points. An op that a rewrite made has the place of its root.
Place PlaceOf(Context& context, Location location);

// `FILE:LINE:COL`, or `<unknown>`.
llvm::raw_ostream& operator<<(llvm::raw_ostream& out, const Place& place);

namespace internal {

// Control characters from a user's file must not reach a terminal as commands.
void WriteInert(llvm::raw_ostream& out, std::string_view text);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_PLACE_H_
