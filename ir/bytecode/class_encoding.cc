#include "ir/bytecode/class_encoding.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::bytecode {
namespace {

struct Field {
  bool is_number() const { return llvm::is_contained({'n', 'i', 'b', 'm'}, kind); }

  // A small letter.
  char kind;
  bool is_list;
  bool is_guarded;
};

llvm::SmallVector<Field, 16> FieldsOf(const ClassEncoding& encoding) {
  llvm::SmallVector<Field, 16> fields;
  char previous = 0;
  for (const char letter : encoding.fields) {
    if (letter != '?') fields.push_back({llvm::toLower(letter), letter < 'a', previous == '?'});
    previous = letter;
  }
  return fields;
}

Attribute ReadElement(FieldReader& in, Field field, const ParameterDefinition& declared) {
  const auto integer = [&](uint64_t number) {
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

Attribute ReadField(FieldReader& in, Field field, const ParameterDefinition& declared) {
  if (field.is_guarded && !in.ReadBool()) return {};
  if (field.is_list) {
    const auto elements = in.ReadList([&] { return ReadElement(in, field, declared); });
    if (llvm::is_contained(elements, Attribute())) in.Damaged("a list lacks an element");
    return in.ok() ? MakeList(in.context(), declared, elements) : Attribute();
  }
  const Attribute value = ReadElement(in, field, declared);
  // A number that text may leave out is stored as zero.
  const bool is_left_out = field.is_number() && field.kind != 'm' && declared.optional &&
                           !declared.default_value && value.As<IntegerAttr>().ToInt64() == 0;
  return is_left_out ? Attribute() : value;
}

bool FitsElement(Field field, Attribute value) {
  if (field.is_number()) return !value || value.Is<IntegerAttr>();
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

bool Fits(Field field, Attribute value) {
  if (!field.is_list) return (field.is_guarded && !value) || FitsElement(field, value);
  return llvm::all_of(ElementsOf(value), [&](Attribute each) { return FitsElement(field, each); });
}

void WriteElement(FieldWriter& out, Field field, Attribute value) {
  const int64_t number = value.Is<IntegerAttr>() ? value.As<IntegerAttr>().ToInt64() : 0;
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

void WriteField(FieldWriter& out, Field field, Attribute value) {
  const auto elements = field.is_list ? ElementsOf(value) : llvm::SmallVector<Attribute, 8>();
  if (field.is_guarded) {
    const bool is_present = field.is_list ? !elements.empty() : !!value;
    out.WriteBool(is_present);
    if (!is_present) return;
  }
  if (!field.is_list) return WriteElement(out, field, value);
  out.WriteList(elements, [&](Attribute element) { WriteElement(out, field, element); });
}

}  // namespace

bool Describes(const ClassEncoding& encoding, const NodeDefinition& definition) {
  const auto fields = FieldsOf(encoding);
  return fields.size() <= definition.parameters.size() &&
         llvm::all_of(llvm::zip(fields, definition.parameters), [](const auto& pair) {
           const auto& [field, declared] = pair;
           return !field.is_number() || declared.value_type.template Is<IntegerType>();
         });
}

const Storage* ReadInstance(FieldReader& in, const ClassEncoding& encoding,
                            const NodeDefinition& definition) {
  llvm::SmallVector<Attribute, 16> parameters;
  for (const auto [field, declared] : llvm::zip(FieldsOf(encoding), definition.parameters)) {
    parameters.push_back(ReadField(in, field, declared));
  }
  return in.Instantiate(definition, parameters);
}

bool WriteInstance(FieldWriter& out, const ClassEncoding& encoding, DialectNode node) {
  if (!Describes(encoding, node.definition())) return false;
  const auto fields = FieldsOf(encoding);
  for (const auto [i, value] : llvm::enumerate(node.parameters())) {
    const bool fits = i < fields.size() ? Fits(fields[i], value)
                                        : value == node.definition().parameters[i].default_value;
    if (!fits) return false;
  }
  out.WriteNumber(encoding.code);
  for (const auto [field, value] : llvm::zip(fields, node.parameters())) {
    WriteField(out, field, value);
  }
  return true;
}

}  // namespace graft::internal::bytecode
