// The lists of a bytecode file: all but its ops. Types and attributes are made on first use.

#ifndef GRAFT_IR_BYTECODE_FILE_READER_H_
#define GRAFT_IR_BYTECODE_FILE_READER_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/bytecode/class_encoding.h"
#include "ir/bytecode/format.h"
#include "ir/resources.h"
#include "ir/text/file_scope.h"

namespace graft::internal::bytecode {

// A section's data, without its header. Checks its `id`.
ByteReader ReadSection(ByteReader& in, Section id);

// Follows the conventions of ByteReader. Each function that takes one reports its errors there.
class FileReader {
 public:
  struct OpName {
    std::string_view dialect;
    // Empty if the whole name has no dot.
    std::string_view rest;
    // Whether the writer knew the op's definition, and so used its encoding of properties.
    bool is_registered;
  };

  explicit FileReader(const Source& source) : reading_(source) {}

  // Reads the lists. The rest requires that this succeeded.
  bool Open();

  const Source& source() const { return reading_.source; }
  const Fault& fault() const { return reading_.fault; }
  uint32_t version() const { return version_; }
  ByteReader ops() { return Reader(Section::kIr); }
  const std::vector<OpName>& op_names() const { return op_names_; }
  const std::vector<std::string_view>& properties() const { return properties_; }
  std::vector<ResourceGroup>& resource_groups() { return resource_groups_; }

  [[gnu::always_inline]] const Storage* Find(ByteReader& in, Family family, uint64_t index) {
    const bool is_type = family == Family::kType;
    Entry* entry = in.Pick(is_type ? types_ : attributes_, index, is_type ? "type" : "attribute");
    if (!entry) return nullptr;
    return entry->node ? entry->node : Make(in, family, *entry);
  }
  // Without a file unless the attribute is a point that nothing has asked for before.
  Location::Point FindNewPoint(ByteReader& user, uint64_t index);
  StringAttr FindString(ByteReader& in, uint64_t index);
  std::string_view FindResourceKey(ByteReader& in, uint64_t index);

 private:
  static constexpr int kDialectBits = 21;

  struct String {
    std::string_view text;
    StringAttr attribute;
  };
  struct DialectEntry {
    std::string_view name;
    // Looked up when an entry needs it.
    const Dialect* loaded = nullptr;
    // By Family and code.
    std::map<std::pair<Family, uint64_t>, ClassLayout> classes;
  };
  struct Entry {
    const Storage* node = nullptr;
    // In its section. It ends where the next starts.
    uint64_t start : 40;
    uint64_t dialect : kDialectBits;
    uint64_t is_encoded : 1;
    uint64_t is_being_made : 1;
    uint64_t was_point : 1;
  };

  // file_reader.cc
  ByteReader Reader(Section id);
  bool ReadSections();
  bool ReadStrings();
  std::string_view ReadText(ByteReader& in, uint64_t index);
  bool ReadDialects();
  bool ReadEntrySizes();
  bool ReadProperties();
  bool ReadResources();
  void ReadResourceGroup(ByteReader& sizes, ByteReader& data, ResourceGroup group);

  // entry_reader.cc
  std::string_view BytesOf(const Entry& entry) const;
  const Storage* Make(ByteReader& user, Family family, Entry& entry);
  const Storage* Decode(FieldReader& in, Family family, DialectEntry& dialect);
  const Storage* Parse(ByteReader& in, Family family);

  Reading reading_;
  uint32_t version_ = 0;
  std::array<std::optional<std::string_view>, kNumSections> sections_;
  std::vector<String> strings_;
  std::vector<DialectEntry> dialects_;
  std::vector<OpName> op_names_;
  // Attributes, types, and one for the end.
  std::vector<Entry> entries_;
  llvm::MutableArrayRef<Entry> attributes_;
  llvm::MutableArrayRef<Entry> types_;
  std::vector<std::string_view> properties_;
  // Of all dialects. None for a resource that is not the builtin dialect's.
  std::vector<std::optional<std::string_view>> resource_keys_;
  std::vector<ResourceGroup> resource_groups_;
  FileScope scope_;
  uint32_t depth_ = 0;
};

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_FILE_READER_H_
