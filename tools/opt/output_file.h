// Writes a file whole or not at all.

#ifndef GRAFT_TOOLS_OPT_OUTPUT_FILE_H_
#define GRAFT_TOOLS_OPT_OUTPUT_FILE_H_

#include <string>

#include "absl/status/status.h"
#include "ir/context.h"
#include "ir/input_file.h"
#include "ir/source.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft::opt {

using Writer = llvm::function_ref<void(llvm::raw_ostream&)>;

struct ReadFile {
  const internal::InputFile& file;
  const Source& source;
};

// "-" is standard output. A file keeps its owner, permissions and links. If `read` is given, it
// came from this file, which is replaced only if it still holds that text. A failure is reported.
absl::Status WriteFile(Context& context, const std::string& path, Writer write,
                       const ReadFile* read = nullptr);

// "-" is standard output.
bool IsTerminal(const std::string& path);

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_OUTPUT_FILE_H_
