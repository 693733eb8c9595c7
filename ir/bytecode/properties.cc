#include "ir/bytecode/properties.h"

#include <algorithm>
#include <functional>

#include "ir/bytecode/format.h"
#include "ir/definition/dialect_contents.h"
#include "ir/definition/prepared_op.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::bytecode {
namespace {

constexpr uint32_t kMostIndexBits = 8;

// Either all sizes, or for each that is not zero a number with its index in the low bits.
Attribute ReadSegmentSizes(FieldReader& in, size_t num_groups) {
  llvm::SmallVector<int32_t, 8> sizes(num_groups);
  const auto [count, is_sparse] = in.ReadFlagged();
  const uint64_t index_bits = is_sparse && count > 0 ? in.ReadNumber() : 0;
  if (count > num_groups || index_bits > kMostIndexBits) {
    in.Damaged(StrCat("these are not the sizes of ", Count(num_groups, "group")));
  }
  for (uint64_t i = 0; i < count && in.ok(); ++i) {
    const uint64_t number = in.ReadNumber();
    const uint64_t index = is_sparse ? number & ((1U << index_bits) - 1) : i;
    if (int32_t* size = in.Pick(sizes, index, "group")) {
      *size = static_cast<int32_t>(std::min<uint64_t>(number >> index_bits, INT32_MAX));
    }
  }
  return DenseArrayAttr::GetI32(in.context(), sizes);
}

bool IsLater(const OpDefinition& op, std::string_view attribute) {
  const DialectEncoding* encoding = op.dialect->contents().encoding;
  return encoding && llvm::any_of(encoding->later_attributes, [&](const LaterAttribute& later) {
           return later.op == op.name && later.name == attribute;
         });
}

size_t CountNumbers(ByteReader in) {
  size_t count = 0;
  for (; in.ok() && in.remaining() > 0; ++count) in.ReadNumber();
  return count;
}

}  // namespace

// Attributes go by their names, native properties follow as declared, and segment sizes are last.
// Before those were compact they were attributes, and had other names.
PropertyLayout::PropertyLayout(const OpDefinition& definition, uint32_t version) {
  if (!definition.uses_properties) return;
  const PreparedOp& prepared = Prepare(definition);
  std::vector<std::pair<std::string_view, Field>> by_name;
  std::vector<Field> segments;
  for (const auto& [declared, name] : llvm::zip(definition.attributes, prepared.attribute_names)) {
    if (declared.is_native_property) continue;
    const bool is_optional = declared.optional || declared.default_value;
    by_name.push_back({name.value(),
                       {.name = name,
                        .form = is_optional ? Form::kOptionalAttribute : Form::kAttribute,
                        .is_later = IsLater(definition, declared.name)}});
  }
  for (const auto& [groups, old_name] : {std::pair(&prepared.operands, "operand_segment_sizes"),
                                         std::pair(&prepared.results, "result_segment_sizes")}) {
    if (!groups->sizes_name) continue;
    if (version < kCompactSegmentSizes) {
      by_name.push_back({old_name, {groups->sizes_name, Form::kAttribute}});
    } else {
      segments.push_back({groups->sizes_name, Form::kSegmentSizes, {}, groups->groups.size()});
    }
  }
  llvm::sort(by_name, llvm::less_first());
  llvm::append_range(fields_, llvm::make_second_range(by_name));
  for (const auto& [declared, name] : llvm::zip(definition.attributes, prepared.attribute_names)) {
    if (declared.is_native_property) AddNative(declared, name);
  }
  llvm::append_range(fields_, segments);
}

void PropertyLayout::AddNative(const AttributeDefinition& declared, StringAttr name) {
  has_native_ = true;
  const Type type = declared.value_type;
  Form form = Form::kNumber;
  if (declared.syntax == AttributeSyntax::kUnit) {
    form = Form::kUnit;
  } else if (declared.syntax == AttributeSyntax::kString) {
    form = Form::kString;
  } else if (!type.Is<IntegerType>()) {
    unknown_ = name.value();
  } else if (declared.syntax == AttributeSyntax::kDenseArray) {
    form = Form::kNumbers;
  } else if (type.BitWidth() == 1) {
    form = Form::kBool;
  }
  fields_.push_back({name, form, type, 0, declared.default_value});
}

Attribute PropertyLayout::ReadField(FieldReader& in, const Field& field) {
  switch (field.form) {
    case Form::kAttribute:
      return in.ReadAttribute();
    case Form::kOptionalAttribute:
      return in.ReadOptionalAttribute();
    case Form::kSegmentSizes:
      return ReadSegmentSizes(in, field.num_groups);
    case Form::kUnit:
      return in.ReadBool() ? UnitAttr::Get(in.context()) : Attribute();
    case Form::kBool:
      return IntegerAttr::Get(field.type, in.ReadBool());
    case Form::kNumber:
      return IntegerAttr::Get(field.type, static_cast<int64_t>(in.ReadNumber()));
    case Form::kNumbers: {
      std::string raw;
      for (const uint64_t number : in.ReadList([&] { return in.ReadNumber(); })) {
        raw += AsBytes<uint64_t>(number).substr(0, ElementByteSize(field.type));
      }
      return DenseArrayAttr::Get(field.type, raw);
    }
    case Form::kString:
      return in.ReadString();
  }
  return {};
}

DictionaryAttr PropertyLayout::Read(FieldReader& in) const {
  llvm::SmallVector<NamedAttribute, 8> entries;
  const bool is_older =
      llvm::any_of(fields_, std::mem_fn(&Field::is_later)) && CountNumbers(in) < fields_.size();
  for (const Field& field : fields_) {
    if (is_older && field.is_later) continue;
    if (const Attribute value = ReadField(in, field)) entries.push_back({field.name, value});
  }
  return in.ok() && !entries.empty() ? DictionaryAttr::Get(in.context(), entries)
                                     : DictionaryAttr();
}

bool PropertyLayout::WriteField(FieldWriter& out, const Field& field, Attribute value) {
  const auto write_integer = [&](Attribute integer) {
    out.WriteNumber(integer.As<IntegerAttr>().ToInt64());
  };
  if (!value) value = field.default_value;
  switch (field.form) {
    case Form::kAttribute:
      if (value) out.WriteAttribute(value);
      return !!value;
    case Form::kOptionalAttribute:
      out.WriteOptionalAttribute(value);
      return true;
    case Form::kUnit:
      out.WriteBool(value && value != IntegerAttr::GetBool(value.context(), false));
      return true;
    case Form::kBool:
    case Form::kNumber:
      if (!value.Is<IntegerAttr>()) return false;
      field.form == Form::kBool ? out.WriteBool(value.As<IntegerAttr>().ToInt64() != 0)
                                : write_integer(value);
      return true;
    case Form::kSegmentSizes:
    case Form::kNumbers: {
      if (!value.Is<DenseArrayAttr>()) return false;
      const auto numbers = ElementsOf(value);
      field.form == Form::kNumbers ? out.WriteNumber(numbers.size())
                                   : out.WriteFlagged(numbers.size(), /*flag=*/false);
      for (const Attribute number : numbers) write_integer(number);
      return true;
    }
    case Form::kString:
      if (value.Is<StringAttr>()) out.WriteString(value.As<StringAttr>());
      return value.Is<StringAttr>();
  }
  return false;
}

std::string_view PropertyLayout::Write(FieldWriter& out, DictionaryAttr properties) const {
  for (const Field& field : fields_) {
    if (!WriteField(out, field, properties.Find(field.name))) return field.name.value();
  }
  return {};
}

}  // namespace graft::internal::bytecode
