// Binds a program's calls to natives.

#ifndef GRAFT_INTERPRETER_LINKER_H_
#define GRAFT_INTERPRETER_LINKER_H_

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "interpreter/program.h"

namespace graft {
class Natives;
}  // namespace graft

namespace graft::internal {

struct Native;

// Immutable, and shared by all threads that run it.
struct LinkedProgram {
  Program program;
  // One for each of `program.calls`.
  std::vector<std::shared_ptr<const Native>> natives;
};

// By the name of a native: what to add to the error if there is none.
using NativeNotes = std::map<std::string, Diagnostic, std::less<>>;

// What a native needs to serve the call: "(operation, value) -> type".
std::string SignatureText(const NativeCallSite& call);

// Fills `linked.natives`. A function of the program hides a native of its name. Returns an error
// for each different way in which a call names no native or does not fit its native's signature.
std::vector<Diagnostic> Link(LinkedProgram& linked, const Natives& registered,
                             const NativeNotes& notes = {});

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_LINKER_H_
