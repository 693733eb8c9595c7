#include "ir/input_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "ir/context.h"
#include "ir/status.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"

namespace graft::internal {

InputFile::InputFile(Context& context, std::string_view path)
    : context_(context),
      path_(path),
      descriptor_(path == "-" ? STDIN_FILENO : llvm::sys::RetryAfterSignal(-1, [&] {
        return open(path_.c_str(), O_RDONLY | O_CLOEXEC);
      })) {
  if (descriptor_ < 0 || fstat(descriptor_, &opened_) != 0) error_ = errno;
}

InputFile::~InputFile() {
  if (descriptor_ >= 0 && path_ != "-") close(descriptor_);
}

absl::StatusOr<const Source*> InputFile::Read(bool may_map) {
  using llvm::MemoryBuffer;
  constexpr uint64_t kUnknownSize = -1;
  auto buffer = error_ ? std::error_code(error_, std::generic_category())
                : path_ == "-"
                    ? MemoryBuffer::getSTDIN()
                    : MemoryBuffer::getOpenFile(descriptor_, path_, kUnknownSize,
                                                /*RequiresNullTerminator=*/!IsBytecode(), !may_map);
  if (!buffer) return Fail(StrCat("cannot read the file: ", buffer.getError().message()));
  if (HasChanged()) return ReportChange();
  is_mapped_ = (*buffer)->getBufferKind() == MemoryBuffer::MemoryBuffer_MMap;
  return &context_.AddSource(std::move(*buffer));
}

bool InputFile::IsBytecode() const {
  std::string start(kBytecodeMagic.size(), '\0');
  return pread(descriptor_, start.data(), start.size(), 0) > 0 && start == kBytecodeMagic;
}

bool InputFile::HasChanged() const {
  struct stat now;
  return S_ISREG(opened_.st_mode) && fstat(descriptor_, &now) == 0 &&
         (now.st_size != opened_.st_size || now.st_mtim.tv_sec != opened_.st_mtim.tv_sec ||
          now.st_mtim.tv_nsec != opened_.st_mtim.tv_nsec);
}

bool InputFile::IsAt(const std::string& path) const {
  struct stat other;
  return S_ISREG(opened_.st_mode) && stat(path.c_str(), &other) == 0 &&
         other.st_dev == opened_.st_dev && other.st_ino == opened_.st_ino;
}

absl::Status InputFile::ReportChange() const { return Fail(kChangeMessage); }

absl::Status InputFile::Fail(std::string_view message) const {
  const Location start = FileLineColLoc::Get(StringAttr::Get(context_, path_), 1, 1);
  return Report(context_, Diagnostic::Error(start, std::string(message)));
}

}  // namespace graft::internal
