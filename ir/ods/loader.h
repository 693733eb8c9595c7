// Dialects from their ODS files, at run time.

#ifndef GRAFT_IR_ODS_LOADER_H_
#define GRAFT_IR_ODS_LOADER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "ir/context.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class RecordKeeper;
}  // namespace llvm

namespace graft {

// Registers the ops that the TableGen file, or any file that it includes, defines. Includes are
// looked for beside the file, then in `include_dirs`. An op that the context knows already keeps
// its definition. Call this before reading IR of the dialect. An error is reported.
absl::Status LoadDialectFile(Context& context, std::string_view path,
                             llvm::ArrayRef<std::string> include_dirs = {});

namespace internal {

// The same for records from ParseTableGen (tablegen.h). They are kept until each dialect in them
// is first used. converter.h turns their constraints into graft's.
void RegisterDialects(Context& context, const std::shared_ptr<const llvm::RecordKeeper>& records);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_ODS_LOADER_H_
