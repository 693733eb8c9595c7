// Files, and `#include`.

#include "ir/context.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/pdll/parser.h"
#include "pdl/pdll/prelude.h"

namespace graft::internal::pdll {
namespace {

// Names a file whatever path leads to it.
std::string IdentityOf(llvm::StringRef path) {
  llvm::SmallString<128> real;
  return llvm::sys::fs::real_path(path, real) ? path.str() : std::string(real);
}

// Empty if it is nowhere.
std::string Search(llvm::StringRef name, llvm::StringRef includer,
                   llvm::ArrayRef<std::string> include_dirs) {
  std::vector<llvm::StringRef> folders;
  if (llvm::sys::path::is_relative(name)) {
    folders = {llvm::sys::path::parent_path(includer)};
    llvm::append_range(folders, include_dirs);
  }
  folders.emplace_back();
  for (const llvm::StringRef folder : folders) {
    llvm::SmallString<128> path = folder;
    llvm::sys::path::append(path, name);
    if (llvm::sys::fs::is_regular_file(path)) return std::string(path);
  }
  return "";
}

bool StartsOutline(const Token& token) {
  return llvm::is_contained(
      {"Pattern", "Constraint", "Rewrite", "export", "Convert", "Legal", "Illegal", "Cast"},
      token.text);
}

}  // namespace

void Parser::ParseFile(const Source& source) {
  const llvm::SaveAndRestore in_file(source_, &source);
  // The cursor is in the main file.
  const char* no_cursor = nullptr;
  const llvm::SaveAndRestore cursor(index_ && depth_ > 0 ? index_->cursor : no_cursor, no_cursor);
  const std::string identity = IdentityOf(source.name());
  included_[identity] = true;
  token_ = {Token::kEnd, source.text().substr(0, 0)};
  Advance();
  if (fault_) Recover(failed_at_, declared_.size(), /*is_declaration=*/true);
  while (token_.kind != Token::kEnd) {
    const Token start = token_, name = After(At("export") ? Peek() : token_);
    const size_t num_patterns = module_.patterns.size(), num_clauses = module_.clauses.size();
    const uint32_t num_failures = num_failures_;
    lost_locals_.clear();
    has_overrun_ = false;
    if (token_.kind == Token::kDirective) {
      ParseInclude();
      has_lost_include_ |= fault_;
    } else {
      ParseDeclaration();
      if (num_failures_ > num_failures) {
        module_.patterns.resize(num_patterns);
        module_.clauses.resize(num_clauses);
      }
    }
    if (fault_) Recover(start, declared_.size(), /*is_declaration=*/true);
    if (!index_ || depth_ > 0 || !StartsOutline(start) || previous_end_ < start.end()) continue;
    const bool is_named = name.kind == Token::kIdentifier &&
                          (start.kind == Token::kKeyword || start.text == "export");
    index_->outline.push_back(
        {start.text, is_named ? name.text : "", {start.text.data(), previous_end_}});
  }
  if (AtCursor() && depth_ == 0) ParseDeclaration();
  included_[identity] = false;
}

void Parser::ParseInclude() {
  const llvm::SaveAndRestore nesting(depth_);
  Deepen();
  if (!Accept("#include")) return Expected("'#include', the only directive");
  const Location location = Here();
  const std::string_view quoted = token_.text;
  const std::string name = ExpectString("the name of a file, in quotes");
  if (fault_) return;
  const bool is_tablegen = llvm::StringRef(name).ends_with_insensitive(".td");
  if (!is_tablegen && !llvm::StringRef(name).ends_with_insensitive(".pdll")) {
    Fail(location, "only a .pdll or a .td file can be included");
    return;
  }
  const std::string path =
      name == kPreludeName ? name : Search(name, source_->name(), environment_.include_dirs);
  const auto earlier = included_.find(IdentityOf(path));
  const Token resume = token_;
  const auto unsaved = index_ && index_->read_unsaved ? index_->read_unsaved(path) : std::nullopt;
  const Source* source = nullptr;
  if (path.empty()) {
    Fail(location, StrCat("cannot find '", name, "' beside this file or in an -I folder"));
  } else if (earlier != included_.end()) {
    if (earlier->second) Fail(location, StrCat("include cycle: '", name, "' includes itself"));
  } else if (name == kPreludeName) {
    source = &context_.AddSource(WritePrelude(environment_.add_built_ins), name);
  } else if (unsaved) {
    source = &context_.AddSource(*unsaved, path);
  } else if (auto buffer = llvm::MemoryBuffer::getFileAsStream(path); !buffer) {
    Fail(location, StrCat("cannot read '", path, "': ", buffer.getError().message()));
  } else {
    source = &context_.AddSource(std::move(*buffer));
  }
  if (!source) return;
  NoteName({Occurrence::Kind::kInclude, quoted, source->LocationAt(source->text().data())});
  if (is_tablegen) {
    included_[IdentityOf(path)] = false;
    IncludeTableGen(*source);
  } else {
    ParseFile(*source);
  }
  if (fault_) return;
  token_ = resume;
  previous_end_ = quoted.data() + quoted.size();
}

}  // namespace graft::internal::pdll
