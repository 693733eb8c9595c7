#include "tools/opt/output_file.h"

#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>

#include "ir/status.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::opt {
namespace {

namespace fs = llvm::sys::fs;

// What went wrong; empty if nothing did.
using Problem = std::string;

Problem Describe(std::error_code error) {
  return error ? "cannot write the file: " + error.message() : "";
}

Problem Fill(llvm::raw_fd_ostream& out, Writer write) {
  write(out);
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return Describe(error);
}

// Times are too coarse to tell, so this compares the bytes if there is a copy to compare with.
bool StillHolds(const std::string& path, const ReadFile& read) {
  if (read.file.is_mapped()) return read.file.IsAt(path) && !read.file.IsTextStale();
  const auto now = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                               /*RequiresNullTerminator=*/false,
                                               /*IsVolatile=*/true);
  return now && std::string_view((*now)->getBuffer()) == read.source.bytes();
}

Problem CheckStillHolds(const std::string& path, const ReadFile& read) {
  return StillHolds(path, read) ? ""
                                : "the file changed after it was read, so it is left as it is now";
}

// Access control lists are among them. Those that only the system may set are left out.
void CopyExtendedAttributes(const std::string& from, int to) {
  constexpr size_t kLargest = 64 << 10;
  if (listxattr(from.c_str(), nullptr, 0) <= 0) return;
  std::string names(kLargest, '\0'), value(kLargest, '\0');
  names.resize(std::max<ssize_t>(listxattr(from.c_str(), names.data(), names.size()), 0));
  for (const llvm::StringRef name : llvm::split(names, '\0')) {
    const std::string key = name.str();
    const ssize_t size = getxattr(from.c_str(), key.c_str(), value.data(), value.size());
    if (size >= 0) fsetxattr(to, key.c_str(), value.data(), size, 0);
  }
}

// Makes a new file the same as the old one in all but its contents. False if that cannot be.
bool Imitate(const std::string& path, const fs::file_status& old, int descriptor) {
  if (old.getLinkCount() > 1 || fchown(descriptor, old.getUser(), old.getGroup()) != 0) {
    return false;
  }
  CopyExtendedAttributes(path, descriptor);
  return !fs::setPermissions(descriptor, old.permissions());
}

// Copies `temporary` into the file. The room is reserved first and signals wait, so that only a
// fault of the device can leave it half written.
Problem Overwrite(const std::string& path, fs::TempFile& temporary) {
  const auto text = llvm::MemoryBuffer::getOpenFile(temporary.FD, temporary.TmpName, -1);
  if (!text) return Describe(text.getError());
  const llvm::StringRef bytes = (*text)->getBuffer();
  int descriptor;
  if (const std::error_code error = fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting)) {
    return Describe(error);
  }
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  if (!bytes.empty() && fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, bytes.size()) != 0 &&
      errno != EOPNOTSUPP) {
    return Describe(llvm::errnoAsErrorCode());
  }
  sigset_t all, earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &earlier);
  Problem problem = Fill(out, [&](llvm::raw_ostream& file) { file << bytes; });
  if (problem.empty()) problem = Describe(fs::resize_file(descriptor, bytes.size()));
  if (!problem.empty()) {
    problem += "; its new text is in " + temporary.TmpName;
    llvm::consumeError(temporary.keep());
  }
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  return problem;
}

// `old` is null if there is no such file yet.
Problem Replace(const std::string& path, const fs::file_status* old, Writer write,
                const ReadFile* read) {
  const unsigned mode = old ? fs::owner_read | fs::owner_write : fs::all_read | fs::all_write;
  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(path + ".tmp-%%%%%%", mode);
  if (!temporary) return Describe(llvm::errorToErrorCode(temporary.takeError()));
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  Problem problem = Fill(out, write);
  const bool can_rename = !old || Imitate(path, *old, temporary->FD);
  if (problem.empty() && read) {
    // There is no other copy, should the machine stop.
    problem = fsync(temporary->FD) != 0 && errno != EINVAL ? Describe(llvm::errnoAsErrorCode())
                                                           : CheckStillHolds(path, *read);
  }
  if (problem.empty() && can_rename) return Describe(llvm::errorToErrorCode(temporary->keep(path)));
  if (problem.empty()) problem = Overwrite(path, *temporary);
  llvm::consumeError(temporary->discard());
  return problem;
}

Problem Write(const std::string& path, Writer write, const ReadFile* read) {
  fs::file_status status;
  const bool exists = !fs::status(path, status);
  const bool is_stream =
      path == "-" || (exists && !fs::is_regular_file(status)) || path.starts_with("/dev/std");
  if (is_stream && !read) {
    std::error_code error;
    llvm::raw_fd_ostream out(path, error);
    return error ? Describe(error) : Fill(out, write);
  }
  if (!exists) return Replace(path, nullptr, write, read);
  if (!fs::is_regular_file(status)) return "only a regular file can be rewritten in place";
  llvm::SmallString<256> target;
  if (const std::error_code error = fs::real_path(path, target)) return Describe(error);
  return Replace(std::string(target), &status, write, read);
}

}  // namespace

bool IsTerminal(const std::string& path) {
  if (path == "-") return isatty(STDOUT_FILENO);
  if (fs::get_file_type(path) != fs::file_type::character_file) return false;
  const int descriptor = open(path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool is_terminal = isatty(descriptor);
  close(descriptor);
  return is_terminal;
}

absl::Status WriteFile(Context& context, const std::string& path, Writer write,
                       const ReadFile* read) {
  Problem problem = Write(path, write, read);
  if (problem.empty()) return absl::OkStatus();
  const StringAttr name = StringAttr::Get(context, path == "-" ? "<stdout>" : path);
  return Report(context, Diagnostic::Error(FileLineColLoc::Get(name, 1, 1), std::move(problem)));
}

}  // namespace graft::opt
