// Writes the types and attributes of a file, in their dialects' encodings or as text.

#include <string>

#include "ir/bytecode/class_encoding.h"
#include "ir/bytecode/file_writer.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "ir/text/aliases.h"
#include "ir/text/attribute_printer.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::bytecode {

// With an empty table of aliases a printer writes everything out, however long.
struct FileWriter::TextPrinter {
  static Aliases None() {
    Aliases aliases;
    aliases.Settle();
    return aliases;
  }

  std::string text;
  llvm::raw_string_ostream stream{text};
  Aliases aliases = None();
  AttributePrinter printer{stream, &aliases};
};

// An entry only names its parts, which join the lists, so nothing recurses.
void FileWriter::WriteEntries() {
  const auto is_pending = [](const EntryList& list) {
    return list.num_written < list.nodes.size();
  };
  while (is_pending(attributes_) || is_pending(types_)) {
    for (EntryList* list : {&attributes_, &types_}) {
      while (is_pending(*list)) {
        const Storage* node = list->nodes[list->num_written++];
        node ? WriteEntry(*list, node) : WritePoint();
      }
    }
  }
  if (!text_) return;
  for (const std::string_view key : text_->printer.resource_keys()) AddResource(key);
}

uint32_t FileWriter::AddLocation(Location location) {
  const auto [file, line, column] = location.AsPoint(context());
  if (!file) return AddAttribute(location.Resolve(context()));
  points_.push_back({AddAttribute(file), line, column});
  attributes_.nodes.push_back(nullptr);
  return attributes_.nodes.size() - 1;
}

void FileWriter::WritePoint() {
  FieldWriter& out = attributes_.data;
  const uint64_t start = out.size();
  out.WriteNumber(kFilePointCode);
  for (const uint32_t number : points_.front()) out.WriteNumber(number);
  points_.pop_front();
  attributes_.sizes.Add(builtin_dialect_).WriteFlagged(out.size() - start, /*flag=*/true);
}

const FileWriter::ClassEntry& FileWriter::FindClass(const Storage* node) {
  const auto [entry, is_new] = classes_.try_emplace(node->children()[1]);
  if (!is_new) return entry->second;
  entry->second.dialect = AddDialect(DialectOf(node));
  const DialectEncoding* encoding = dialects_[entry->second.dialect].encoding;
  if (const DialectNode defined(node); defined && encoding) {
    const NodeDefinition& definition = defined.definition();
    const bool is_type = definition.family == Family::kType;
    for (const ClassEncoding& row : is_type ? encoding->types : encoding->attributes) {
      if (row.mnemonic == definition.mnemonic.name) {
        entry->second.layouts.emplace_back(row, &definition);
      }
    }
  }
  return entry->second;
}

void FileWriter::WriteEntry(EntryList& list, const Storage* node) {
  const uint64_t start = list.data.size();
  uint32_t dialect = builtin_dialect_;
  bool is_encoded = false;
  if (Type(node).Is<OpaqueType>() || Attribute(node).Is<OpaqueAttr>()) {
    const ClassEntry& entry = FindClass(node);
    dialect = entry.dialect;
    is_encoded = llvm::any_of(entry.layouts, [&](const ClassLayout& layout) {
      return layout.Write(list.data, DialectNode(node));
    });
  }
  const DialectEncoding* encoding = dialects_[dialect].encoding;
  is_encoded = is_encoded || (encoding && encoding->write && encoding->write(list.data, node));
  if (!is_encoded) WriteAsText(list.data, node);
  list.sizes.Add(dialect).WriteFlagged(list.data.size() - start, is_encoded);
}

void FileWriter::WriteAsText(FieldWriter& out, const Storage* node) {
  constexpr uint64_t kShared = KindSet(Kind::kAliasedClass, Kind::kAliasedPart);
  if ((node->kinds_within & kShared) && node->unaliased_size > kMaxTextInBytecode) {
    return Fail(root_.location(),
                StrCat("bytecode has no aliases, and without them a type or attribute that it "
                       "holds as text is past the limit of ",
                       kMaxTextInBytecode, " bytes"));
  }
  if (!text_) text_ = std::make_shared<TextPrinter>();
  text_->printer.PrintInFull(node);
  text_->printer.Flush();
  out.WriteBytes(text_->text);
  out.WriteByte(0);
  text_->text.clear();
}

void FieldWriter::WriteAttribute(Attribute attribute) {
  WriteNumber(file_.AddAttribute(attribute));
}

void FieldWriter::WriteOptionalAttribute(Attribute attribute) {
  WriteFlagged(attribute ? file_.AddAttribute(attribute) : 0, !!attribute);
}

void FieldWriter::WriteType(Type type) { WriteNumber(file_.AddType(type)); }

void FieldWriter::WriteString(StringAttr text) { WriteNumber(file_.AddString(text)); }

void FieldWriter::WriteResourceKey(std::string_view key) { WriteNumber(file_.AddResource(key)); }

void FieldWriter::WriteBits(const llvm::APInt& bits) {
  const auto write_word = [&](uint64_t word) { WriteSigned(static_cast<int64_t>(word)); };
  if (bits.getBitWidth() <= 8) return WriteByte(bits.getZExtValue());
  if (bits.getBitWidth() <= 64) return write_word(bits.getZExtValue());
  WriteList(llvm::ArrayRef(bits.getRawData(), bits.getActiveWords()), write_word);
}

void FieldWriter::WriteDouble(Attribute real) {
  const FloatType f64 = FloatType::Get(real.context(), FloatFormat::kF64);
  WriteBits(FloatAttr::Get(f64, real.As<FloatAttr>().value()).value().bitcastToAPInt());
}

void FieldWriter::WriteIntegers(llvm::ArrayRef<int64_t> values) {
  WriteList(values, [&](int64_t value) { WriteSigned(value); });
}

}  // namespace graft::internal::bytecode
