#include "ir/bytecode/class_encoding.h"

#include <utility>

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::bytecode {
namespace {

using Field = ClassLayout::Field;

Attribute ReadElement(FieldReader& in, const Field& field, const ParameterDefinition& declared) {
  const auto integer = [&](uint64_t number) -> Attribute {
    if (number == 0) return field.zero;
    const auto value = IntegerAttr::Get(declared.value_type, static_cast<int64_t>(number));
    if (static_cast<uint64_t>(value.ToInt64()) != number) {
      in.Damaged(StrCat(number, " is too large for '", declared.name, "'"));
    }
    return value;
  };
  switch (field.kind) {
    case 'n':
      return integer(in.ReadNumber());
    case 'i':
      return integer(in.ReadSigned());
    case 'b':
      return integer(in.ReadBool());
    case 'm': {
      const auto [number, is_present] = in.ReadFlagged();
      return is_present ? integer(number) : Attribute();
    }
    case 'd':
      return in.ReadDouble();
    case 's':
      return in.ReadString();
    case 't': {
      const Type type = in.ReadType();
      return type ? TypeAttr::Get(type) : Attribute();
    }
    case 'o':
      return in.ReadOptionalAttribute();
    default:
      return in.ReadAttribute();
  }
}

Attribute ReadField(FieldReader& in, const Field& field, const ParameterDefinition& declared) {
  if (field.is_guarded && !in.ReadBool()) return {};
  if (field.is_list) {
    const auto elements = in.ReadList([&] { return ReadElement(in, field, declared); });
    if (llvm::is_contained(elements, Attribute())) in.Damaged("a list lacks an element");
    return in.ok() ? MakeList(in.context(), declared, elements) : Attribute();
  }
  const Attribute value = ReadElement(in, field, declared);
  // A number that text may leave out is stored as zero.
  const bool is_left_out = field.is_number && field.kind != 'm' && declared.optional &&
                           !declared.default_value && value == field.zero;
  return is_left_out ? Attribute() : value;
}

bool FitsElement(const Field& field, Attribute value) {
  if (field.is_number) return !value || value.Is<IntegerAttr>();
  switch (field.kind) {
    case 'd':
      return value.Is<FloatAttr>();
    case 's':
      return value.Is<StringAttr>() && value.As<StringAttr>().type().Is<NoneType>();
    case 't':
      return value.Is<TypeAttr>();
    default:
      return value || field.kind == 'o';
  }
}

bool Fits(const Field& field, Attribute value) {
  if (!field.is_list) return (field.is_guarded && !value) || FitsElement(field, value);
  return llvm::all_of(ElementsOf(value), [&](Attribute each) { return FitsElement(field, each); });
}

void WriteElement(FieldWriter& out, const Field& field, Attribute value) {
  const int64_t number =
      field.is_number && value && value != field.zero ? value.As<IntegerAttr>().ToInt64() : 0;
  switch (field.kind) {
    case 'n':
      return out.WriteNumber(number);
    case 'i':
      return out.WriteSigned(number);
    case 'b':
      return out.WriteBool(number != 0);
    case 'm':
      return out.WriteFlagged(number, !!value);
    case 'd':
      return out.WriteDouble(value);
    case 's':
      return out.WriteString(value.As<StringAttr>());
    case 't':
      return out.WriteType(value.As<TypeAttr>().value());
    case 'o':
      return out.WriteOptionalAttribute(value);
    default:
      return out.WriteAttribute(value);
  }
}

void WriteField(FieldWriter& out, const Field& field, Attribute value) {
  if (!field.is_list) {
    if (field.is_guarded) out.WriteBool(!!value);
    if (value || !field.is_guarded) WriteElement(out, field, value);
    return;
  }
  const auto elements = ElementsOf(value);
  if (field.is_guarded) out.WriteBool(!elements.empty());
  if (field.is_guarded && elements.empty()) return;
  out.WriteList(elements, [&](Attribute element) { WriteElement(out, field, element); });
}

}  // namespace

ClassLayout::ClassLayout(const ClassEncoding& row, const NodeDefinition* definition)
    : code_(row.code) {
  char previous = 0;
  for (const char letter : row.fields) {
    const bool is_guarded = std::exchange(previous, letter) == '?';
    if (letter == '?') continue;
    if (!definition || fields_.size() == definition->parameters.size()) return;
    const char kind = llvm::toLower(letter);
    const bool is_number = llvm::is_contained({'n', 'i', 'b', 'm'}, kind);
    const Type type = definition->parameters[fields_.size()].value_type;
    if (is_number && !type.Is<IntegerType>()) return;
    fields_.push_back({kind, is_number, kind != letter, is_guarded,
                       is_number ? IntegerAttr::Get(type, 0) : Attribute()});
  }
  definition_ = definition;
}

const Storage* ClassLayout::Read(FieldReader& in) const {
  if (!definition_) return nullptr;
  llvm::SmallVector<Attribute, 16> parameters;
  for (const auto& [field, declared] : llvm::zip(fields_, definition_->parameters)) {
    parameters.push_back(ReadField(in, field, declared));
  }
  return in.Instantiate(*definition_, parameters);
}

bool ClassLayout::Write(FieldWriter& out, DialectNode node) const {
  if (!definition_) return false;
  for (const auto [i, value] : llvm::enumerate(node.parameters())) {
    const bool fits = i < fields_.size() ? Fits(fields_[i], value)
                                         : value == definition_->parameters[i].default_value;
    if (!fits) return false;
  }
  out.WriteNumber(code_);
  for (const auto& [field, value] : llvm::zip(fields_, node.parameters())) {
    WriteField(out, field, value);
  }
  return true;
}

}  // namespace graft::internal::bytecode
