// Writes IR as text, byte for byte as upstream MLIR does.

#ifndef GRAFT_IR_TEXT_PRINTER_H_
#define GRAFT_IR_TEXT_PRINTER_H_

#include <cstdint>
#include <string>

#include "ir/operation.h"

namespace graft {

struct PrintOptions {
  // No op gets its custom syntax.
  bool generic = false;
  // Ops and block arguments are followed by their locations.
  bool debug_info = false;
  // No aliases and no resource section, unless debug information is too large to write out.
  bool local_scope = false;
  // Threads; 0 means one per core. The text does not depend on it.
  uint32_t jobs = 1;
  // A module that was parsed is written as its source, with the comments, names and aliases, and
  // changes only where the IR has. `generic` and `debug_info` then apply to the ops that are
  // printed anew. Should the result not read back as the same IR, there is a warning and the usual
  // text.
  bool preserve_text = false;

  // Constants with more elements, other than splats, become `dense_resource<__elided__>`.
  uint64_t elide_elements_above = UINT64_MAX;
  // Resources with more characters, quotes included, are left out.
  uint64_t elide_resources_above = UINT64_MAX;
  // Constants with more elements are written in hexadecimal.
  uint64_t hex_elements_above = 100;
  // A value is named after its location, if that is a name such as `loc("sum")`.
  bool names_from_locations = false;
  // A value keeps the name that it has in its source, unless that is a number.
  bool names_from_source = false;
};

// The IR must verify; `out << op` is safe on any. An op in no block is written as a whole file,
// with aliases, resources and final newlines. Printing numbers the values in place, so it counts
// as working on the op and on its nearest ancestor that is isolated from above.
void Print(const Operation& op, llvm::raw_ostream& out, const PrintOptions& options = {});
std::string ToString(const Operation& op, const PrintOptions& options = {});

}  // namespace graft

#endif  // GRAFT_IR_TEXT_PRINTER_H_
