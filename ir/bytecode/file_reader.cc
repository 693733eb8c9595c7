#include "ir/bytecode/file_reader.h"

#include <algorithm>
#include <string>

#include "ir/bytecode/writer.h"
#include "ir/context.h"
#include "ir/support/characters.h"
#include "ir/support/str_cat.h"
#include "ir/text/text_writer.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::bytecode {
namespace {

constexpr std::string_view kSectionNames[kNumSections] = {
    "strings",   "dialects",  "types and attributes", "sizes of types and attributes",
    "ops",       "resources", "resource sizes",       "a dialect's version",
    "properties"};

std::string_view ReadSectionData(ByteReader& in, uint8_t header) {
  const uint64_t size = in.ReadNumber();
  if (header & kIsAligned) in.Align(in.ReadNumber());
  return in.ReadBytes(size);
}

// In quotes, and kept by the context.
std::string_view Quote(Context& context, std::string_view value) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  TextWriter(stream).WriteString(value);
  return StringAttr::Get(context, text).value();
}

}  // namespace

ByteReader ReadSection(ByteReader& in, Section id) {
  const uint8_t header = in.ReadByte();
  if ((header & ~kIsAligned) != static_cast<uint8_t>(id)) {
    in.Damaged(StrCat("a section of ", kSectionNames[static_cast<int>(id)], " should start here"));
  }
  return in.Part(ReadSectionData(in, header));
}

ByteReader FileReader::Reader(Section id) { return {reading_, *sections_[static_cast<int>(id)]}; }

bool FileReader::Open() {
  return ReadSections() && ReadStrings() && ReadDialects() && ReadEntrySizes() &&
         ReadProperties() && ReadResources();
}

bool FileReader::ReadSections() {
  ByteReader in(reading_, source().text().substr(kBytecodeMagic.size()));
  const uint64_t version = in.ReadNumber();
  if (version > kBytecodeVersion) {
    return in.Refuse(StrCat("this is MLIR bytecode of version ", version,
                            ", and graft reads up to version ", kBytecodeVersion),
                     StrCat("convert it with the program that wrote it, as in: mlir-opt "
                            "--emit-bytecode --emit-bytecode-version=",
                            kBytecodeVersion));
  }
  version_ = version;
  // The producer's name.
  while (in.ReadByte() != 0) {
  }
  while (in.ok() && in.remaining() > 0) {
    const uint8_t header = in.ReadByte();
    auto* section = in.Pick(sections_, header & ~kIsAligned, "kind of section");
    if (!section) return false;
    if (*section) return in.Damaged("a section comes twice");
    *section = ReadSectionData(in, header);
  }
  const auto has = [&](Section id) { return sections_[static_cast<int>(id)].has_value(); };
  for (uint8_t id = 0; id < kNumSections && in.ok(); ++id) {
    const auto section = static_cast<Section>(id);
    const bool is_optional = section == Section::kDialectVersion ||
                             (section == Section::kProperties && version_ < kProperties) ||
                             (section == Section::kResources && !has(Section::kResourceSizes)) ||
                             (section == Section::kResourceSizes && !has(Section::kResources));
    if (is_optional || has(section)) continue;
    in.Refuse(StrCat("the bytecode is cut short: it ends at offset ", source().text().size(),
                     " without its section of ", kSectionNames[id]));
  }
  return in.ok();
}

bool FileReader::ReadStrings() {
  ByteReader in = Reader(Section::kStrings);
  strings_.resize(in.ReadCount());
  const char* end = in.position() + in.remaining();
  for (String& string : llvm::reverse(strings_)) {
    const uint64_t size = in.ReadNumber();
    if (size == 0 || end < in.position() || size > static_cast<uint64_t>(end - in.position())) {
      return in.Damaged(StrCat("there is no room for a string of ", Count(size, "byte")));
    }
    end -= size;
    string.text = {end, size - 1};
  }
  return in.ok() && (end == in.position() || in.Damaged("the strings do not fill their section"));
}

std::string_view FileReader::ReadText(ByteReader& in, uint64_t index) {
  const String* string = in.Pick(strings_, index, "string");
  return string && in.Charge(string->text.size()) ? string->text : std::string_view();
}

StringAttr FileReader::FindString(ByteReader& in, uint64_t index) {
  String* string = in.Pick(strings_, index, "string");
  if (!string) return {};
  if (!string->attribute) string->attribute = StringAttr::Get(in.context(), string->text);
  return string->attribute;
}

bool FileReader::ReadDialects() {
  ByteReader in = Reader(Section::kDialects);
  const auto read_flagged_since = [&](Version version) {
    return version_ >= version ? in.ReadFlagged() : Flagged{in.ReadNumber(), false};
  };
  const size_t count = in.ReadCount();
  if (count >> kDialectBits) return in.Damaged(StrCat("no file has ", count, " dialects"));
  dialects_.resize(count);
  std::string_view versioned;
  for (DialectEntry& dialect : dialects_) {
    const auto [name, has_version] = read_flagged_since(kDialectVersions);
    dialect.name = ReadText(in, name);
    if (dialect.name == "vhlo") {
      return in.Refuse(
          "this is a StableHLO portable artifact, whose dialect 'vhlo' graft does not read",
          "convert it with `stablehlo-translate --deserialize`, or in JAX with "
          "jaxlib.mlir.dialects.stablehlo.deserialize_portable_artifact; an exported function "
          "gives its text as mlir_module()");
    }
    if (!has_version) continue;
    ReadSection(in, Section::kDialectVersion);
    versioned = dialect.name;
  }
  if (!versioned.empty()) {
    return in.Refuse(StrCat("the dialect '", versioned,
                            "' has a version of its own here, and graft lacks its upgrades"),
                     "convert the file to text with a program that has the dialect");
  }
  if (version_ >= kOptionalArgumentLocations) op_names_.reserve(in.ReadCount());
  while (in.ok() && in.remaining() > 0) {
    const DialectEntry* dialect = in.Pick(dialects_, in.ReadNumber(), "dialect");
    for (size_t left = in.ReadCount(); left > 0 && in.ok(); --left) {
      const auto [name, is_registered] = read_flagged_since(kProperties);
      in.Charge(dialect->name.size());
      op_names_.push_back({dialect->name, ReadText(in, name), is_registered});
    }
  }
  return in.ok();
}

bool FileReader::ReadEntrySizes() {
  ByteReader in = Reader(Section::kEntrySizes), data = Reader(Section::kEntries);
  const size_t num_attributes = in.ReadCount(), count = num_attributes + in.ReadCount();
  const char* first = data.position();
  const auto start = [&] { return static_cast<uint64_t>(data.position() - first); };
  entries_.reserve(count + 1);
  while (in.ok() && entries_.size() < count) {
    const uint64_t dialect = in.ReadNumber();
    in.Pick(dialects_, dialect, "dialect");
    const size_t group_size = in.ReadCount();
    if (group_size > count - entries_.size()) return in.Damaged("a group is longer than its list");
    for (size_t i = 0; i < group_size; ++i) {
      const auto [size, is_encoded] = in.ReadFlagged();
      entries_.push_back({.start = start(), .dialect = dialect, .is_encoded = is_encoded});
      data.ReadBytes(size);
    }
  }
  if (!in.Finish("the list of types and attributes")) return false;
  entries_.push_back({.start = start()});
  attributes_ = llvm::MutableArrayRef(entries_).take_front(num_attributes);
  types_ = llvm::MutableArrayRef(entries_).drop_front(num_attributes).drop_back();
  return true;
}

bool FileReader::ReadProperties() {
  if (version_ < kProperties) return true;
  ByteReader in = Reader(Section::kProperties);
  if (in.remaining() > 0) properties_.resize(in.ReadCount());
  for (std::string_view& bytes : properties_) bytes = in.ReadBlob();
  return in.Finish("the list of properties");
}

bool FileReader::ReadResources() {
  if (!sections_[static_cast<int>(Section::kResources)]) return true;
  ByteReader sizes = Reader(Section::kResourceSizes), data = Reader(Section::kResources);
  for (size_t left = sizes.ReadCount(); left > 0 && sizes.ok(); --left) {
    ReadResourceGroup(sizes, data, {true, std::string(ReadText(sizes, sizes.ReadNumber()))});
  }
  while (sizes.ok() && sizes.remaining() > 0) {
    const DialectEntry* dialect = sizes.Pick(dialects_, sizes.ReadNumber(), "dialect");
    if (dialect && sizes.Charge(dialect->name.size())) {
      ReadResourceGroup(sizes, data, {false, std::string(dialect->name)});
    }
  }
  return sizes.ok();
}

void FileReader::ReadResourceGroup(ByteReader& sizes, ByteReader& data, ResourceGroup group) {
  Resources& resources = sizes.context().resources();
  const bool is_builtin = !group.is_external && group.name == "builtin";
  for (size_t left = sizes.ReadCount(); left > 0 && sizes.ok(); --left) {
    std::string_view key = ReadText(sizes, sizes.ReadNumber());
    ByteReader in = data.Part(data.ReadBytes(sizes.ReadNumber()));
    const auto kind = static_cast<ResourceKind>(sizes.ReadByte());
    if (is_builtin) key = scope_.resource_keys[std::string(key)] = resources.AddKey(key);
    if (!group.is_external)
      resource_keys_.push_back(is_builtin ? std::optional(key) : std::nullopt);
    // It is only declared.
    if (in.remaining() == 0) continue;
    if (kind == ResourceKind::kBlob) {
      const uint64_t alignment = in.ReadNumber(), size = in.ReadNumber();
      in.Align(alignment);
      const Blob blob = {static_cast<uint32_t>(alignment), DataView(in.ReadBytes(size))};
      ReleaseBehind(in.context(), blob.data);
      is_builtin ? resources.SetBlob(key, blob) : void(group.entries.emplace_back(key, blob));
    } else if (kind == ResourceKind::kBool && !is_builtin) {
      group.entries.emplace_back(key, in.ReadBool() ? "true" : "false");
    } else if (kind == ResourceKind::kString && !is_builtin) {
      group.entries.emplace_back(key, Quote(in.context(), ReadText(in, in.ReadNumber())));
    } else {
      sizes.Damaged("a resource is of no kind that its owner has");
    }
    in.Finish("a resource");
  }
  if (group.entries.empty()) return;
  const bool is_keyword = !group.name.empty() && IsA(group.name[0], kWordStart) &&
                          llvm::all_of(group.name, [](char c) { return IsA(c, kWordPart); });
  if (!is_keyword) sizes.Damaged("the name of a group of resources is no word");
  resource_groups_.push_back(std::move(group));
}

std::string_view FileReader::FindResourceKey(ByteReader& in, uint64_t index) {
  const auto* key = in.Pick(resource_keys_, index, "resource");
  if (key && !*key) in.Damaged("the resource belongs to another dialect");
  return in.ok() && in.Charge((*key)->size()) ? **key : std::string_view();
}

}  // namespace graft::internal::bytecode
