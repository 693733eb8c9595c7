// Makes the types and attributes of a file, from their dialects' encodings or from text.

#include <memory>

#include "ir/bytecode/class_encoding.h"
#include "ir/bytecode/file_reader.h"
#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "ir/text/attribute_parser.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::bytecode {
namespace {

constexpr std::string_view kThroughText =
    "convert the file to text with a program that has the dialect, as in: mlir-opt "
    "--mlir-print-op-generic input.mlirbc, or in JAX: "
    "module.operation.get_asm(print_generic_op_form=True)";

bool TooDeep(ByteReader& in) {
  return in.Refuse(
      StrCat("types, attributes or locations nest past the limit of ", kMaxNesting, " levels"));
}

}  // namespace

std::string_view FileReader::BytesOf(const Entry& entry) const {
  return {sections_[static_cast<int>(Section::kEntries)]->data() + entry.start,
          (&entry + 1)->start - uint64_t{entry.start}};
}

Location::Point FileReader::FindNewPoint(ByteReader& user, uint64_t index) {
  if (index >= attributes_.size()) return {};
  Entry& entry = attributes_[index];
  if (entry.node || entry.was_point || !entry.is_encoded) return {};
  ByteReader in = user.Part(BytesOf(entry));
  if (dialects_[entry.dialect].name != "builtin" || in.ReadNumber() != kFilePointCode) return {};
  entry.was_point = true;
  const auto file = Attribute(Find(in, Family::kAttribute, in.ReadNumber())).As<StringAttr>();
  const Location::Point point = {file, static_cast<uint32_t>(in.ReadNumber()),
                                 static_cast<uint32_t>(in.ReadNumber())};
  const bool is_plain = file && !file.storage()->children()[0] && in.remaining() == 0;
  return is_plain ? point : Location::Point();
}

const Storage* FileReader::Make(ByteReader& user, Family family, Entry& entry) {
  if (!user.ok()) return nullptr;
  FieldReader in(*this, user.Part(BytesOf(entry)));
  if (entry.is_being_made) {
    user.Damaged("a type or attribute contains itself");
    return nullptr;
  }
  if (depth_ == kMaxNesting) {
    TooDeep(in);
    return nullptr;
  }
  entry.is_being_made = true;
  ++depth_;
  const Storage* node =
      entry.is_encoded ? Decode(in, family, dialects_[entry.dialect]) : Parse(in, family);
  --depth_;
  if (!in.Finish(family == Family::kType ? "a type" : "an attribute")) return nullptr;
  if (node->depth > kMaxNesting) TooDeep(in);
  if (node->expanded_size > kMaxExpandedSize) {
    in.Refuse(StrCat("written out, this is past the limit of ", kMaxExpandedSize, " bytes"));
  }
  return entry.node = in.ok() ? node : nullptr;
}

const Storage* FileReader::Decode(FieldReader& in, Family family, DialectEntry& dialect) {
  const bool is_type = family == Family::kType;
  if (!dialect.loaded) dialect.loaded = in.context().LoadDialect(dialect.name);
  const DialectEncoding* encoding = dialect.loaded ? dialect.loaded->contents().encoding : nullptr;
  if (!encoding) {
    in.Refuse(StrCat("graft lacks the encoding that the dialect '", dialect.name, "' has for its ",
                     is_type ? "types" : "attributes"),
              kThroughText);
    return nullptr;
  }
  const uint64_t code = in.ReadNumber();
  const Storage* node = nullptr;
  const llvm::ArrayRef<ClassEncoding> rows = is_type ? encoding->types : encoding->attributes;
  if (const auto* row = std::ranges::find(rows, code, &ClassEncoding::code); row != rows.end()) {
    auto known = dialect.classes.find({family, code});
    if (known == dialect.classes.end()) {
      const NodeDefinition* definition = dialect.loaded->contents().FindNode(family, row->mnemonic);
      known = dialect.classes.try_emplace({family, code}, *row, definition).first;
    }
    node = known->second.Read(in);
  } else if (encoding->read) {
    node = encoding->read(in, family, code);
  }
  if (!node && in.ok()) {
    in.Refuse(StrCat("graft knows no ", is_type ? "type" : "attribute", " of the dialect '",
                     dialect.name, "' with the code ", code,
                     "; the file is damaged, or from another version of the dialect"),
              kThroughText);
  }
  return node;
}

[[gnu::noinline]] const Storage* FileReader::Parse(ByteReader& in, Family family) {
  std::string_view text = in.ReadBytes(in.remaining());
  if (!text.ends_with('\0')) {
    in.Damaged("a text lacks its end");
    return nullptr;
  }
  text.remove_suffix(1);
  // As in MLIR, each text numbers its own.
  scope_.distinct.clear();
  const SourceText place = {in.context(), text, source().LocationAt(text.data()).SourceOffset()};
  const auto parser = std::make_unique<AttributeParser>(place, scope_);
  Type type;
  Attribute attribute;
  if ((family == Family::kType ? parser->ParseType(type) : parser->ParseAttribute(attribute)) &&
      (parser->AtEnd() || parser->Expected("nothing more"))) {
    return type ? type.storage() : attribute.storage();
  }
  constexpr size_t kLongestShown = 200;
  reading_.fault = parser->fault();
  reading_.fault->AddNote(source().LocationAt(text.data()),
                          StrCat("the bytecode holds this text: ", text.substr(0, kLongestShown)));
  return nullptr;
}

const Storage* FieldReader::Find(Family family, uint64_t index) {
  return file_.Find(*this, family, index);
}

Attribute FieldReader::ReadOptionalAttribute() {
  const auto [index, is_present] = ReadFlagged();
  return Attribute(is_present ? Find(Family::kAttribute, index) : nullptr);
}

StringAttr FieldReader::ReadString() { return file_.FindString(*this, ReadNumber()); }

std::string_view FieldReader::ReadResourceKey() {
  return file_.FindResourceKey(*this, ReadNumber());
}

// One byte, one word, or a list of the words up to the last that is not zero.
llvm::APInt FieldReader::ReadBits(uint32_t width) {
  if (width <= 64) {
    const uint64_t word = width <= 8 ? ReadByte() : ReadSigned();
    return {width, word & llvm::maskTrailingOnes<uint64_t>(width)};
  }
  auto words = ReadList([&] { return static_cast<uint64_t>(ReadSigned()); });
  words.push_back(0);
  Charge(width / 8);
  return {width, words};
}

FloatAttr FieldReader::ReadDouble() {
  const FloatType type = FloatType::Get(context(), FloatFormat::kF64);
  return FloatAttr::Get(type, llvm::APFloat(type.semantics(), ReadBits(64)));
}

llvm::SmallVector<int64_t, 4> FieldReader::ReadIntegers() {
  return ReadList([&] { return ReadSigned(); });
}

const Storage* FieldReader::Instantiate(const NodeDefinition& definition,
                                        llvm::ArrayRef<Attribute> parameters) {
  if (!ok()) return nullptr;
  const DialectNode node = DialectNode::Get(definition, parameters);
  const std::string problem = node.FindProblem();
  if (problem.empty()) return node.storage();
  Refuse(StrCat("'", definition.mnemonic.dialect, ".", definition.mnemonic.name, "' ", problem));
  return nullptr;
}

}  // namespace graft::internal::bytecode
