#include "tools/lsp/workspace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

namespace graft::lsp {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

// So that a root such as the home folder does not stall a request.
constexpr size_t kMaxEntriesSearched = 200'000;

std::string Under(llvm::StringRef folder, llvm::StringRef name) {
  llvm::SmallString<128> joined = name;
  path::make_absolute(folder, joined);
  return std::string(joined);
}

// Each document of the stream has a `filepath`, and `includes` that semicolons separate.
void ReadDatabase(const std::string& database, const std::string& file,
                  std::vector<std::string>& dirs) {
  const auto buffer =
      llvm::MemoryBuffer::getFile(database, /*IsText=*/true,
                                  /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!buffer) return;
  llvm::SourceMgr manager;
  llvm::yaml::Stream stream((*buffer)->getMemBufferRef(), manager);
  const llvm::StringRef folder = path::parent_path(database);
  for (llvm::yaml::Document& document : stream) {
    auto* entry = llvm::dyn_cast_if_present<llvm::yaml::MappingNode>(document.getRoot());
    if (!entry) continue;
    std::map<std::string, std::string> fields;
    const auto text_of = [](llvm::yaml::Node* node) {
      llvm::SmallString<128> storage;
      const auto* scalar = llvm::dyn_cast_if_present<llvm::yaml::ScalarNode>(node);
      return scalar ? scalar->getValue(storage).str() : "";
    };
    for (llvm::yaml::KeyValueNode& field : *entry) {
      const std::string key = text_of(field.getKey());
      fields[key] = text_of(field.getValue());
    }
    if (RealPath(Under(folder, fields["filepath"])) != file) continue;
    for (const llvm::StringRef dir : llvm::split(fields["includes"], ';')) {
      if (!dir.empty()) dirs.push_back(Under(folder, dir));
    }
  }
}

}  // namespace

std::string RealPath(std::string_view name) {
  llvm::SmallString<128> real;
  return fs::real_path(name, real) ? std::string(name) : std::string(real);
}

std::vector<std::string> Workspace::IncludeDirsOf(std::string_view name) const {
  std::vector<std::string> dirs = dirs_from_flags;
  for (const std::string& dir : dirs_from_settings) {
    dirs.push_back(roots.empty() ? dir : Under(roots[0], dir));
  }
  const std::string file = RealPath(name);
  for (const std::string& database : databases) ReadDatabase(database, file, dirs);
  for (llvm::StringRef folder = path::parent_path(name); !folder.empty();
       folder = path::parent_path(folder)) {
    for (const char* database : {"pdll_compile_commands.yml", "build/pdll_compile_commands.yml"}) {
      ReadDatabase(Under(folder, database), file, dirs);
    }
  }
  return dirs;
}

std::vector<Document> Workspace::RuleFilesWith(std::string_view word) const {
  std::map<std::string, Document> found = documents;
  size_t num_entries = 0;
  for (const std::string& root : roots) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(root, error, /*follow_symlinks=*/false), end;
         entry != end && ++num_entries < kMaxEntriesSearched; entry.increment(error)) {
      const llvm::StringRef name = entry->path();
      if (path::filename(name).starts_with(".")) entry.no_push();
      if (!name.ends_with_insensitive(".pdll") || !fs::is_regular_file(name)) continue;
      const auto buffer = llvm::MemoryBuffer::getFileAsStream(name);
      const std::optional<protocol::URIForFile> uri = UriOf(name);
      if (!buffer || !uri || !(*buffer)->getBuffer().contains(word)) continue;
      found.try_emplace(RealPath(name), Document{*uri, 0, (*buffer)->getBuffer().str()});
    }
  }
  return {llvm::make_second_range(found).begin(), llvm::make_second_range(found).end()};
}

std::optional<protocol::URIForFile> Workspace::UriOf(std::string_view name) const {
  const auto open = documents.find(RealPath(name));
  if (open != documents.end()) return open->second.uri;
  llvm::SmallString<128> absolute(name);
  if (fs::make_absolute(absolute)) return std::nullopt;
  path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return llvm::expectedToOptional(protocol::URIForFile::fromFile(absolute));
}

}  // namespace graft::lsp
