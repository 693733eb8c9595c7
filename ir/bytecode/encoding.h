// How a dialect gives its types and attributes an encoding of their own in MLIR bytecode.
//
// Each such entry is a code for its class and then its fields. Most classes need only a row in a
// table; the rest are read and written by hooks. What a dialect does not encode is stored as text.

#ifndef GRAFT_IR_BYTECODE_ENCODING_H_
#define GRAFT_IR_BYTECODE_ENCODING_H_

#include <cstdint>
#include <string_view>

#include "ir/bytecode/byte_reader.h"
#include "ir/bytecode/byte_writer.h"
#include "ir/definition/node_definition.h"
#include "ir/elements.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal {
namespace bytecode {

class FileReader;
class FileWriter;

// Reads fields that may name other things in the file. Each is null or empty after an error.
class FieldReader : public ByteReader {
 public:
  FieldReader(FileReader& file, ByteReader bytes) : ByteReader(bytes), file_(file) {}

  template <typename T = Attribute>
  T ReadAttribute() {
    return Require<T>(Find(Family::kAttribute, ReadNumber()));
  }
  // Null if it is absent.
  Attribute ReadOptionalAttribute();
  template <typename T = Type>
  T ReadType() {
    return Require<T>(Find(Family::kType, ReadNumber()));
  }
  StringAttr ReadString();
  // The context's key for a resource of the builtin dialect.
  std::string_view ReadResourceKey();
  llvm::APInt ReadBits(uint32_t width);
  // Of an f64.
  FloatAttr ReadDouble();

  // A count, and that many results of `read`.
  template <typename Read>
  auto ReadList(Read read) {
    llvm::SmallVector<decltype(read()), 4> items;
    for (size_t left = ReadCount(); left > 0 && ok(); --left) items.push_back(read());
    return items;
  }
  llvm::SmallVector<int64_t, 4> ReadIntegers();

  // An instance that meets its definition, or else null after an error.
  const Storage* Instantiate(const NodeDefinition& definition,
                             llvm::ArrayRef<Attribute> parameters);

 private:
  const Storage* Find(Family family, uint64_t index);
  template <typename T>
  T Require(const Storage* node) {
    if (node && !T(node).template Is<T>()) {
      Damaged("a type or attribute of another kind belongs before this");
      return {};
    }
    return T(node);
  }

  FileReader& file_;
};

// The counterpart of FieldReader.
class FieldWriter : public ByteWriter {
 public:
  explicit FieldWriter(FileWriter& file) : file_(file) {}

  void WriteAttribute(Attribute attribute);
  void WriteOptionalAttribute(Attribute attribute);
  void WriteType(Type type);
  void WriteString(StringAttr text);
  void WriteResourceKey(std::string_view key);
  void WriteBits(const llvm::APInt& bits);
  // Any float, as an f64.
  void WriteDouble(Attribute real);

  template <typename List, typename Write>
  void WriteList(const List& items, Write write) {
    WriteNumber(items.size());
    for (const auto& item : items) write(item);
  }
  void WriteIntegers(llvm::ArrayRef<int64_t> values);

 private:
  FileWriter& file_;
};

}  // namespace bytecode

// A class with a definition, whose parameters are stored in their order. `fields` has a letter for
// each; an instance with any further parameter is stored otherwise.
//
//   n  a number        i  a signed number   b  a truth value   d  an f64
//   s  a string        t  a type            a  an attribute
//   m  a number, or none, in one flagged number      o  likewise an attribute
//
// A capital stands for a count and that many. A `?` before a letter stands for a truth value,
// and for the field only if that is true.
struct ClassEncoding {
  uint32_t code;
  std::string_view mnemonic;
  std::string_view fields;
};

// An optional attribute that older versions of an op lack. Their properties are a number shorter.
struct LaterAttribute {
  std::string_view op;
  std::string_view name;
};

struct DialectEncoding {
  llvm::ArrayRef<ClassEncoding> attributes;
  llvm::ArrayRef<ClassEncoding> types;
  // Only of ops that have neither segment sizes nor native properties.
  llvm::ArrayRef<LaterAttribute> later_attributes;
  // For the codes that no row has. Null after an error, and for a code that is unknown.
  const Storage* (*read)(bytecode::FieldReader&, Family, uint64_t code) = nullptr;
  // Writes the code too. False, with nothing written, for what is stored as text.
  bool (*write)(bytecode::FieldWriter&, const Storage*) = nullptr;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_BYTECODE_ENCODING_H_
