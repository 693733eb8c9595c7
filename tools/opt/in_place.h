// What printing would drop from a file that is written back over itself.

#ifndef GRAFT_TOOLS_OPT_IN_PLACE_H_
#define GRAFT_TOOLS_OPT_IN_PLACE_H_

#include <string>

#include "ir/operation.h"
#include "ir/source.h"

namespace graft::opt {

struct Comments {
  // The lines of comment that the file starts with, and the blank ones after them.
  std::string header;
  // The first whole line of comment further down; unknown if there is none.
  Location other;
};

// `marker` is a comment that is printed anyway.
Comments FindComments(const Source& source, std::string_view marker);

// Whether any op in the freshly parsed module has a `loc(...)`.
bool HasWrittenLocations(Operation* module);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_IN_PLACE_H_
