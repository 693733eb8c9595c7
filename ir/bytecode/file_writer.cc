#include "ir/bytecode/file_writer.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "ir/text/lexer.h"
#include "ir/version.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::bytecode {
namespace {

void WriteSection(ByteWriter& file, Section id, std::initializer_list<const ByteWriter*> parts,
                  uint32_t alignment = 1) {
  uint64_t size = 0;
  for (const ByteWriter* part : parts) size += part->size();
  file.WriteByte(static_cast<uint8_t>(id) | (alignment > 1 ? kIsAligned : 0));
  file.WriteNumber(size);
  if (alignment > 1) {
    file.WriteNumber(alignment);
    file.Align(alignment);
  }
  for (const ByteWriter* part : parts) file.Append(*part);
}

ByteWriter Numbers(std::initializer_list<uint64_t> numbers) {
  ByteWriter out;
  for (const uint64_t number : numbers) out.WriteNumber(number);
  return out;
}

// As in MLIR, text that looks like a blob is one.
std::optional<Blob> AsBlob(const std::variant<std::string_view, Blob>& value) {
  if (const Blob* blob = std::get_if<Blob>(&value)) return *blob;
  const std::string_view text = std::get<std::string_view>(value);
  if (!text.starts_with("\"0x")) return std::nullopt;
  const DataView digits = DataView::OfLeadingDigits(text.substr(3));
  const std::optional<Blob> blob = BlobFromText(digits);
  const bool is_whole = digits.stored().end() + 1 == text.end();
  return is_whole && blob && std::has_single_bit(blob->alignment) ? blob : std::nullopt;
}

// Requires a well-formed string.
StringAttr Unquote(Context& context, std::string_view quoted) {
  const std::string terminated(quoted);
  Lexer lexer({context, terminated, 0});
  std::string_view value;
  lexer.ParseString(value);
  return StringAttr::Get(context, value);
}

}  // namespace

ByteWriter& FileWriter::Runs::Add(uint32_t dialect) {
  if (dialect != dialect_) Finish();
  dialect_ = dialect;
  ++length_;
  return open_;
}

const ByteWriter& FileWriter::Runs::Finish() {
  if (length_ == 0) return finished_;
  finished_.WriteNumber(dialect_);
  finished_.WriteNumber(std::exchange(length_, 0));
  finished_.Append(open_);
  open_.Clear();
  return finished_;
}

FileWriter::FileWriter(const Operation& root, uint32_t version)
    : root_(root), version_(version), attributes_(*this), types_(*this) {
  builtin_dialect_ = AddDialect("builtin");
}

void FileWriter::Fail(Location location, std::string message) {
  if (!fault_) fault_ = Diagnostic::Error(location, std::move(message));
}

uint32_t FileWriter::AddString(StringAttr text) {
  const auto [entry, is_new] = string_places_.try_emplace(text.storage(), strings_.size());
  if (is_new) strings_.push_back(text.value());
  return entry->second;
}

uint32_t FileWriter::AddDialect(std::string_view name) {
  const auto [entry, is_new] = dialect_places_.try_emplace(name, dialects_.size());
  if (!is_new) return entry->second;
  // Text can be read by a program that lacks the dialect, as mlir-opt does all that are not its
  // own.
  const Dialect* dialect = context().LoadDialect(name);
  const bool is_encoded = dialect && dialect->contents().is_of_mlir();
  dialects_.push_back(
      {StringAttr::Get(context(), name), is_encoded ? dialect->contents().encoding : nullptr});
  return entry->second;
}

uint32_t FileWriter::AddOpName(OperationName name, bool is_registered) {
  const llvm::StringRef rest = llvm::StringRef(name.str()).split('.').second;
  if (rest.empty() && name.str().ends_with('.')) {
    Fail(root_.location(), StrCat("bytecode cannot hold the name '", name, "'"));
  }
  const uint32_t text = AddString(rest);
  ByteWriter& out = op_names_.Add(AddDialect(name.dialect()));
  version_ >= kProperties ? out.WriteFlagged(text, is_registered) : out.WriteNumber(text);
  return num_op_names_++;
}

uint32_t FileWriter::AddProperties(std::string_view bytes) {
  const auto [entry, is_new] = property_places_.try_emplace(bytes, property_places_.size());
  if (is_new) {
    properties_.WriteNumber(bytes.size());
    properties_.WriteBytes(bytes);
  }
  return entry->second;
}

uint32_t FileWriter::AddResource(std::string_view key) {
  const auto [entry, is_new] = resource_places_.try_emplace(key, resource_keys_.size());
  if (is_new) resource_keys_.push_back(entry->getKey());
  return entry->second;
}

void FileWriter::WriteResources(ByteWriter& file) {
  const std::vector<ResourceGroup> groups = context().resources().Groups(root_.location());
  if (groups.empty() && resource_keys_.empty()) return;
  ByteWriter sizes, data;
  uint32_t alignment = 1;
  uint64_t start = 0;
  const auto list = [&](std::string_view key, ResourceKind kind) {
    sizes.WriteNumber(AddString(key));
    sizes.WriteNumber(data.size() - std::exchange(start, data.size()));
    sizes.WriteByte(static_cast<uint8_t>(kind));
  };
  const auto write_blob = [&](std::string_view key, const std::optional<Blob>& blob) {
    if (blob && blob->alignment > kMaxBlobAlignment) {
      Fail(root_.location(), StrCat("the alignment of the resource '", key,
                                    "' is past the limit of ", kMaxBlobAlignment, " bytes"));
    } else if (blob) {
      alignment = std::max(alignment, blob->alignment);
      data.WriteNumber(blob->alignment);
      data.WriteNumber(blob->data.size());
      data.Align(blob->alignment);
      data.WriteLasting(blob->data);
    }
    list(key, ResourceKind::kBlob);
  };
  const auto write_group = [&](const ResourceGroup& group) {
    sizes.WriteNumber(group.is_external ? AddString(group.name) : AddDialect(group.name));
    sizes.WriteNumber(group.entries.size());
    for (const auto& [key, value] : group.entries) {
      if (const std::optional<Blob> blob = AsBlob(value)) {
        write_blob(key, blob);
      } else if (const auto text = std::get<std::string_view>(value); text.starts_with('"')) {
        data.WriteNumber(AddString(Unquote(context(), text)));
        list(key, ResourceKind::kString);
      } else {
        data.WriteBool(text == "true");
        list(key, ResourceKind::kBool);
      }
    }
  };

  sizes.WriteNumber(std::ranges::count(groups, true, &ResourceGroup::is_external));
  for (const ResourceGroup& group : groups) {
    if (group.is_external) write_group(group);
  }
  // The first of the dialects, since attributes name these by their places among all.
  if (!resource_keys_.empty()) {
    sizes.WriteNumber(builtin_dialect_);
    sizes.WriteNumber(resource_keys_.size());
    for (const auto key : resource_keys_) write_blob(key, context().resources().FindBlob(key));
  }
  for (const ResourceGroup& group : groups) {
    if (!group.is_external) write_group(group);
  }
  WriteSection(file, Section::kResourceSizes, {&sizes});
  WriteSection(file, Section::kResources, {&data}, alignment);
}

ByteWriter FileWriter::DialectSection() {
  ByteWriter out = Numbers({dialects_.size()});
  for (const DialectEntry& dialect : dialects_) {
    const uint32_t name = AddString(dialect.name);
    version_ >= kDialectVersions ? out.WriteFlagged(name, /*flag=*/false) : out.WriteNumber(name);
  }
  if (version_ >= kOptionalArgumentLocations) out.WriteNumber(num_op_names_);
  out.Append(op_names_.Finish());
  return out;
}

ByteWriter FileWriter::StringSection() const {
  ByteWriter out = Numbers({strings_.size()});
  for (const std::string_view text : llvm::reverse(strings_)) out.WriteNumber(text.size() + 1);
  for (const std::string_view text : strings_) {
    out.WriteBytes(text);
    out.WriteByte(0);
  }
  return out;
}

// Each section may add to the lists of those after it.
ByteWriter FileWriter::Finish(const ByteWriter& ops) {
  ByteWriter file;
  file.WriteBytes(kBytecodeMagic);
  file.WriteNumber(version_);
  file.WriteBytes(StrCat("graft ", kVersion));
  file.WriteByte(0);
  WriteSection(file, Section::kIr, {&ops});
  if (version_ >= kProperties) {
    const ByteWriter count = Numbers({property_places_.size()});
    WriteSection(file, Section::kProperties, {&count, &properties_});
  }
  WriteEntries();
  const ByteWriter counts = Numbers({attributes_.nodes.size(), types_.nodes.size()});
  WriteSection(file, Section::kEntrySizes,
               {&counts, &attributes_.sizes.Finish(), &types_.sizes.Finish()});
  WriteSection(file, Section::kEntries, {&attributes_.data, &types_.data});
  WriteResources(file);
  const ByteWriter dialects = DialectSection();
  WriteSection(file, Section::kDialects, {&dialects});
  const ByteWriter strings = StringSection();
  WriteSection(file, Section::kStrings, {&strings});
  return file;
}

}  // namespace graft::internal::bytecode
