#include "tools/opt/output_file.h"

#include "ir/status.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::opt {
namespace {

namespace fs = llvm::sys::fs;

std::error_code Finish(llvm::raw_fd_ostream& out,
                       llvm::function_ref<void(llvm::raw_ostream&)> write) {
  write(out);
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code Write(const std::string& path, llvm::function_ref<void(llvm::raw_ostream&)> write) {
  fs::file_status status;
  const bool exists = !fs::status(path, status);
  if (path == "-" || (exists && !fs::is_regular_file(status)) || path.starts_with("/dev/std")) {
    std::error_code error;
    llvm::raw_fd_ostream out(path, error);
    return error ? error : Finish(out, write);
  }
  // The new file takes the place of the old one, behind any link and with its permissions.
  llvm::SmallString<256> target(path);
  if (const std::error_code error = exists ? fs::real_path(path, target) : std::error_code())
    return error;
  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(target + ".tmp-%%%%%%");
  if (!temporary) return llvm::errorToErrorCode(temporary.takeError());
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  std::error_code error = Finish(out, write);
  if (!error && exists) error = fs::setPermissions(temporary->FD, status.permissions());
  const std::error_code closing =
      llvm::errorToErrorCode(error ? temporary->discard() : temporary->keep(target));
  return error ? error : closing;
}

}  // namespace

absl::Status WriteFile(Context& context, const std::string& path,
                       llvm::function_ref<void(llvm::raw_ostream&)> write) {
  const std::error_code error = Write(path, write);
  if (!error) return absl::OkStatus();
  const StringAttr name = StringAttr::Get(context, path == "-" ? "<stdout>" : path);
  return Report(context, Diagnostic::Error(FileLineColLoc::Get(name, 1, 1),
                                           "cannot write the file: " + error.message()));
}

}  // namespace graft::opt
