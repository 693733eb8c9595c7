// Runs LLVM's TableGen parser, with errors as graft's diagnostics.

#ifndef GRAFT_IR_ODS_TABLEGEN_H_
#define GRAFT_IR_ODS_TABLEGEN_H_

#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "ir/source.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Record.h"

namespace graft::internal {

// The records of one file and all that it includes.
class TableGenFile {
 public:
  const llvm::RecordKeeper& records() const { return records_; }
  // Of a place that a record or field gives. Not thread-safe.
  Location Locate(llvm::SMLoc place) { return Locate(buffers_, place); }

 private:
  friend class TableGenRun;
  explicit TableGenFile(const Source& source) : main_(source) {}

  Location Locate(const llvm::SourceMgr& buffers, llvm::SMLoc place);

  const Source& main_;
  llvm::SourceMgr buffers_;
  llvm::RecordKeeper records_;
  // Included files, by buffer, once a location in them is wanted.
  std::map<unsigned, const Source*> included_;
};

// Includes are looked for beside `source`, then in `include_dirs`. The first error is reported.
absl::StatusOr<std::shared_ptr<TableGenFile>> ParseTableGen(
    const Source& source, llvm::ArrayRef<std::string> include_dirs);

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_TABLEGEN_H_
