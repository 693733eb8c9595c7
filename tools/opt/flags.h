// Reads a command line by a table. It needs no work before `main`, and knows only its own flags.

#ifndef GRAFT_TOOLS_OPT_FLAGS_H_
#define GRAFT_TOOLS_OPT_FLAGS_H_

#include <string>
#include <string_view>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "tools/opt/options.h"

namespace graft::opt {

enum class Repeats : uint8_t { kNever, kFreely, kOncePerStage };

// Written with one dash or two. A value follows `=` or, unless it is optional, is the next word.
struct Flag {
  // Empty for a heading in the help.
  std::string_view name;
  // As the help shows it: nothing for a switch, else such as "=N", " FILE", "=a|b" or "[=a|b]". A
  // value with choices must be one of them; if it is left out, it is the first, or else empty.
  std::string_view value;
  // Empty for a flag that the help leaves out.
  std::string_view help;
  // False if the value is not valid. A switch is given "true" unless it has a value.
  bool (*set)(Options& options, llvm::StringRef value) = nullptr;
  Repeats repeats = Repeats::kNever;
};

// The words that are no flags go to `options.inputs`. Returns what is wrong, or an empty string.
std::string ParseFlags(llvm::ArrayRef<Flag> flags, llvm::ArrayRef<const char*> words,
                       Options& options);

void WriteFlags(llvm::ArrayRef<Flag> flags, llvm::raw_ostream& out);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_FLAGS_H_
