// A file that is read into a context, and that another program may change at any time.

#ifndef GRAFT_IR_INPUT_FILE_H_
#define GRAFT_IR_INPUT_FILE_H_

#include <sys/stat.h>

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "ir/source.h"

namespace graft::internal {

class InputFile {
 public:
  // "-" is standard input. If the file cannot be opened, Read says so.
  InputFile(Context& context, std::string_view path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  // A failure is reported, and so is a change during the call. If `may_map`, a large file is mapped
  // and not copied. The text then follows any later change, and reading it may raise a signal.
  absl::StatusOr<const Source*> Read(bool may_map = false);

  // Before it is read. False for a pipe, which cannot be looked into.
  bool IsBytecode() const;
  bool is_mapped() const { return is_mapped_; }

  // Whether the text that Read gave is no longer the same. Safe in a signal handler.
  bool IsTextStale() const { return is_mapped_ && HasChanged(); }
  // Reports that.
  absl::Status ReportChange() const;
  static constexpr std::string_view kChangeMessage = "the file changed while it was being read";

  // Whether `path` names this file, by any link.
  bool IsAt(const std::string& path) const;

 private:
  bool HasChanged() const;
  absl::Status Fail(std::string_view message) const;

  Context& context_;
  const std::string path_;
  const int descriptor_;
  // From errno.
  int error_ = 0;
  struct stat opened_ = {};
  bool is_mapped_ = false;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_INPUT_FILE_H_
