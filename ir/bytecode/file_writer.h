// Gathers the lists of a bytecode file as the ops name things, and then lays the file out.
//
// Each thing gets the next place in its list when it is first named, so the ops are walked once.

#ifndef GRAFT_IR_BYTECODE_FILE_WRITER_H_
#define GRAFT_IR_BYTECODE_FILE_WRITER_H_

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ir/bytecode/class_encoding.h"
#include "ir/bytecode/format.h"
#include "ir/resources.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace graft::internal::bytecode {

class FileWriter {
 public:
  FileWriter(const Operation& root, uint32_t version);

  Context& context() const { return root_.context(); }
  uint32_t version() const { return version_; }
  const Fault& fault() const { return fault_; }
  // Only the first error is kept.
  void Fail(Location location, std::string message);

  // Each gives a place in a list.
  [[gnu::always_inline]] uint32_t AddAttribute(Attribute attribute) {
    return Add(attribute.storage(), attributes_);
  }
  [[gnu::always_inline]] uint32_t AddType(Type type) { return Add(type.storage(), types_); }
  uint32_t AddLocation(Location location);
  uint32_t AddString(StringAttr text);
  uint32_t AddOpName(OperationName name, bool is_registered);
  uint32_t AddProperties(std::string_view bytes);
  uint32_t AddResource(std::string_view key);

  // The whole file, unless there is a fault.
  ByteWriter Finish(const ByteWriter& ops);

 private:
  // Sections have the things of one dialect in runs, each after that dialect and its length.
  class Runs {
   public:
    // Where to write one more thing.
    ByteWriter& Add(uint32_t dialect);
    const ByteWriter& Finish();

   private:
    ByteWriter finished_;
    ByteWriter open_;
    uint32_t dialect_ = 0;
    uint32_t length_ = 0;
  };
  struct EntryList {
    explicit EntryList(FileWriter& file) : data(file) {}

    // Null for a point.
    std::vector<const Storage*> nodes;
    size_t num_written = 0;
    Runs sizes;
    FieldWriter data;
  };
  struct DialectEntry {
    StringAttr name;
    // Null if its types and attributes are written as text.
    const DialectEncoding* encoding;
  };
  struct ClassEntry {
    uint32_t dialect;
    std::vector<ClassLayout> layouts;
  };
  struct TextPrinter;

  [[gnu::always_inline]] uint32_t Add(const Storage* node, EntryList& list) {
    if (node->serial >= places_.size()) places_.resize(2 * size_t{node->serial} + 1);
    uint32_t& place = places_[node->serial];
    if (place == 0) {
      list.nodes.push_back(node);
      place = list.nodes.size();
    }
    return place - 1;
  }
  uint32_t AddString(std::string_view text) { return AddString(StringAttr::Get(context(), text)); }
  uint32_t AddDialect(std::string_view name);

  // entry_writer.cc
  void WriteEntries();
  void WriteEntry(EntryList& list, const Storage* node);
  const ClassEntry& FindClass(const Storage* node);
  void WritePoint();
  void WriteAsText(FieldWriter& out, const Storage* node);

  // file_writer.cc
  void WriteResources(ByteWriter& file);
  ByteWriter DialectSection();
  ByteWriter StringSection() const;

  const Operation& root_;
  const uint32_t version_;
  Fault fault_;
  // By Storage::serial, one more than the place of a type or attribute.
  std::vector<uint32_t> places_;
  EntryList attributes_;
  EntryList types_;
  // The place of the file, the line and the column of each point that is not written yet.
  std::deque<std::array<uint32_t, 3>> points_;
  // By the second child of their instances.
  llvm::DenseMap<const Storage*, ClassEntry> classes_;
  llvm::DenseMap<const Storage*, uint32_t> string_places_;
  std::vector<std::string_view> strings_;
  llvm::StringMap<uint32_t> dialect_places_;
  std::vector<DialectEntry> dialects_;
  uint32_t builtin_dialect_;
  uint32_t num_op_names_ = 0;
  Runs op_names_;
  llvm::StringMap<uint32_t> property_places_;
  ByteWriter properties_;
  llvm::StringMap<uint32_t> resource_places_;
  std::vector<std::string_view> resource_keys_;
  std::shared_ptr<TextPrinter> text_;
};

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_FILE_WRITER_H_
