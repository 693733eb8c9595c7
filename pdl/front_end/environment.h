// What a front end is given besides its file.

#ifndef GRAFT_PDL_FRONT_END_ENVIRONMENT_H_
#define GRAFT_PDL_FRONT_END_ENVIRONMENT_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "interpreter/linker.h"
#include "interpreter/natives.h"
#include "llvm/ADT/ArrayRef.h"

namespace graft::internal {

// By the name of a native that stands for C++: the functions that it calls, if those would do.
using MissingHelpers = std::map<std::string, std::vector<Native>, std::less<>>;

struct Environment {
  // Searched after the including file's own folder.
  llvm::ArrayRef<std::string> include_dirs;
  // Gains the ODS constraints that the patterns call, unless it has natives of those names.
  Natives& natives;
  // Gains a note for each native that stands for C++ in the file.
  NativeNotes& notes;
  MissingHelpers& helpers;
  void (*add_built_ins)(Natives&);
  // Tells the file from the others of its set, in the names of the functions made for it.
  uint32_t serial = 0;
};

}  // namespace graft::internal

#endif  // GRAFT_PDL_FRONT_END_ENVIRONMENT_H_
