#include "ir/ods/tablegen.h"

#include <csetjmp>
#include <mutex>
#include <vector>

#include "ir/context.h"
#include "ir/status.h"
#include "ir/str_cat.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

namespace graft::internal {
namespace {

// TableGen's parser recurses on brackets and follows includes without looking for cycles.
constexpr size_t kMaxBracketNesting = 256;
constexpr size_t kMaxIncludeNesting = 256;

// Refuses to open a file once includes are nested too deep.
class IncludeGuard : public llvm::vfs::ProxyFileSystem {
 public:
  IncludeGuard() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    size_t depth = 0;
    for (unsigned buffer = llvm::SrcMgr.getNumBuffers(); buffer > 1; ++depth) {
      buffer = llvm::SrcMgr.FindBufferContainingLoc(llvm::SrcMgr.getParentIncludeLoc(buffer));
    }
    is_too_deep_ = depth >= kMaxIncludeNesting;
    if (is_too_deep_) return std::make_error_code(std::errc::too_many_links);
    return ProxyFileSystem::openFileForRead(path);
  }

  bool is_too_deep() const { return is_too_deep_; }

 private:
  bool is_too_deep_ = false;
};

// The bracket that passes the limit, or null.
const char* FindExcessNesting(llvm::StringRef text) {
  size_t depth = 0;
  const auto skip_past = [&](llvm::StringRef end) { text = text.split(end).second; };
  while (!text.empty()) {
    if (text.consume_front("//")) {
      skip_past("\n");
    } else if (text.consume_front("/*")) {
      skip_past("*/");
    } else if (text.consume_front("[{")) {
      skip_past("}]");
    } else if (text.consume_front("\"")) {
      while (!text.empty() && !text.consume_front("\""))
        text = text.substr(text[0] == '\\' ? 2 : 1);
    } else {
      if (llvm::StringRef("([{<").contains(text[0]) && ++depth > kMaxBracketNesting)
        return text.data();
      if (llvm::StringRef(")]}>").contains(text[0]) && depth > 0) --depth;
      text = text.drop_front();
    }
  }
  return nullptr;
}

}  // namespace

// TableGen ends the process after reporting some errors, such as a failed `!cast`. To be of use in
// a library it is abandoned at its first error, which leaks what its parser holds at that point.
class TableGenRun {
 public:
  TableGenRun(const Source& source, llvm::ArrayRef<std::string> include_dirs)
      : file_(new TableGenFile(source)) {
    std::vector<std::string> folders = {llvm::sys::path::parent_path(source.name()).str()};
    llvm::append_range(folders, include_dirs);
    llvm::SourceMgr& buffers = file_->buffers_;
    buffers.setIncludeDirs(folders);
    buffers.setVirtualFileSystem(includes_);
    buffers.setDiagHandler(Handle, this);
    buffers.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(source.text(), source.name()), {});
  }

  absl::StatusOr<std::shared_ptr<TableGenFile>> Run() {
    static std::mutex mutex;  // TableGen keeps its state in globals.
    std::unique_lock lock(mutex);
#if LLVM_ADDRESS_SANITIZER_BUILD
    const __lsan::ScopedDisabler allow_leaks;
#endif
    if (Parse()) return file_;
    llvm::SrcMgr = llvm::SourceMgr();
    lock.unlock();
    return Report(file_->main_.context(), error_);
  }

 private:
  bool Parse() {
    if (setjmp(escape_) != 0)
      return false;  // NOLINT(cert-err52-cpp,modernize-avoid-setjmp-longjmp)
    return !llvm::TableGenParseFile(file_->buffers_, file_->records_);
  }

  static void Handle(const llvm::SMDiagnostic& diagnostic, void* self) {
    if (diagnostic.getKind() != llvm::SourceMgr::DK_Error) return;
    auto& run = *static_cast<TableGenRun*>(self);
    run.Keep(diagnostic);
    std::longjmp(run.escape_, 1);  // NOLINT(cert-err52-cpp,modernize-avoid-setjmp-longjmp)
  }

  void Keep(const llvm::SMDiagnostic& diagnostic) {
    error_ = Diagnostic::Error(file_->Locate(llvm::SrcMgr, diagnostic.getLoc()),
                               diagnostic.getMessage().rtrim().str());
    if (includes_->is_too_deep()) {
      error_.message = StrCat("includes are nested deeper than the limit of ", kMaxIncludeNesting,
                              "; does a file include itself?");
    } else if (diagnostic.getMessage().contains("find include file")) {
      error_.message += "; name the folder that holds it with -I";
    }
  }

  std::shared_ptr<TableGenFile> file_;
  llvm::IntrusiveRefCntPtr<IncludeGuard> includes_ = llvm::makeIntrusiveRefCnt<IncludeGuard>();
  Diagnostic error_ = Diagnostic::Error(file_->Locate({}), "this is not valid TableGen");
  std::jmp_buf escape_ = {};
};

Location TableGenFile::Locate(const llvm::SourceMgr& buffers, llvm::SMLoc place) {
  const unsigned id = place.isValid() ? buffers.FindBufferContainingLoc(place) : 0;
  if (id <= 1) return main_.LocationAt(id == 1 ? place.getPointer() : main_.text().data());
  const llvm::MemoryBuffer& buffer = *buffers.getMemoryBuffer(id);
  const Source*& source = included_[id];
  if (!source)
    source = &main_.context().AddSource(buffer.getBuffer(), buffer.getBufferIdentifier());
  // Counting from the end leaves out a byte-order mark.
  const size_t left =
      std::min<size_t>(buffer.getBufferEnd() - place.getPointer(), source->text().size());
  return source->LocationAt(source->text().data() + source->text().size() - left);
}

absl::StatusOr<std::shared_ptr<TableGenFile>> ParseTableGen(
    const Source& source, llvm::ArrayRef<std::string> include_dirs) {
  if (const char* bracket = FindExcessNesting(source.text())) {
    return Report(source.context(),
                  Diagnostic::Error(
                      source.LocationAt(bracket),
                      StrCat("brackets are nested deeper than the limit of ", kMaxBracketNesting)));
  }
  return TableGenRun(source, include_dirs).Run();
}

}  // namespace graft::internal
