// The file that graft-opt is working on, and its parts.

#ifndef GRAFT_TOOLS_OPT_INPUT_H_
#define GRAFT_TOOLS_OPT_INPUT_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/input_file.h"
#include "ir/operation.h"
#include "ir/source.h"
#include "tools/opt/fatal.h"

namespace graft::opt {

struct Part {
  // The line before it, as written; empty for the first part.
  std::string_view marker;
  std::string_view text;
  // Null if it has failed.
  OwningOp module;
};

// The pieces between lines that hold just the marker.
std::vector<Part> Split(std::string_view text, std::string_view marker);

struct Input {
  Input(Context& context, const std::string& path)
      : path(path),
        file(context, path),
        fatal_errors(file, path == "-" ? "<stdin>" : path.c_str()) {}

  const std::string& path;
  internal::InputFile file;
  FatalErrorScope fatal_errors;
  // Null if it cannot be read.
  const Source* source = nullptr;
  std::vector<Part> parts;
  // Whether the output takes its place.
  bool is_replaced = false;
  bool is_changed = false;
  bool preserves_text = false;
  // Set if the output is bytecode.
  std::function<void(llvm::raw_ostream&)> write_bytecode;
  // For --diff and --report. If the text is preserved, the latter is also the output.
  std::string before;
  std::string after;
};

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_INPUT_H_
