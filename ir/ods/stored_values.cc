#include "ir/ods/stored_values.h"

#include <string>

#include "ir/definition/enum_definition.h"
#include "ir/elements.h"

namespace graft::internal {
namespace {

Datum ReadNumber(Attribute stored, NumberType type) {
  if (const DialectNode node(stored); node && node.parameters().size() == 1) {
    stored = node.parameters()[0];
  }
  if (const auto real = stored.As<FloatAttr>(); real && real.type().BitWidth() <= 64) {
    return ConvertNumber(real.value().convertToDouble(), NumberType::Of<double>(), type);
  }
  if (!stored.Is<IntegerAttr>() && !stored.Is<UnitAttr>()) return {};
  const int64_t value = stored.Is<UnitAttr>() ? 1 : stored.As<IntegerAttr>().ToInt64();
  return ConvertNumber(value, NumberType::Of<int64_t>(), type);
}

Datum ReadList(Attribute stored, const CppType& element_type) {
  llvm::SmallVector<Attribute, 8> elements;
  if (const auto dense = stored.As<DenseArrayAttr>()) {
    for (size_t i = 0; i < dense.size(); ++i) elements.push_back(dense.Element(i));
  } else if (const auto array = stored.As<ArrayAttr>()) {
    elements.assign(array.elements());
  } else {
    return {};
  }
  Datum::List values;
  for (const Attribute element : elements) {
    if (!values.emplace_back(ReadStored(element, element_type)).is_known()) return {};
  }
  return values;
}

Attribute StoreInteger(Context& context, int64_t value, const AttributeDefinition& declared) {
  if (declared.enumeration) {
    return declared.enumeration->Contains(value) ? EnumAttribute(context, declared, value)
                                                 : Attribute();
  }
  if (declared.syntax == AttributeSyntax::kUnit) {
    return value ? Attribute(UnitAttr::Get(context)) : IntegerAttr::GetBool(context, false);
  }
  return declared.value_type.Is<IntegerType>() ? IntegerAttr::Get(declared.value_type, value)
                                               : Attribute();
}

Attribute StoreIntegers(const Datum::List& values, Type element_type) {
  std::string raw;
  for (const Datum& value : values) {
    if (!value.integer()) return {};
    raw += AsBytes<int64_t>(*value.integer()).substr(0, ElementByteSize(element_type));
  }
  return DenseArrayAttr::Get(element_type, raw);
}

}  // namespace

Datum ReadStored(Attribute stored, const CppType& type) {
  switch (type.kind) {
    case CppType::Kind::kAttribute:
      return stored;
    case CppType::Kind::kType:
      return stored.Is<TypeAttr>() || !stored
                 ? Datum(stored ? stored.As<TypeAttr>().value() : Type())
                 : Datum();
    case CppType::Kind::kNumber:
    case CppType::Kind::kEnum:
      return ReadNumber(stored, type.number);
    case CppType::Kind::kString:
      return stored.Is<StringAttr>() ? std::string(stored.As<StringAttr>().value()) : Datum();
    case CppType::Kind::kAPInt:
      return stored.Is<IntegerAttr>() ? stored.As<IntegerAttr>().value() : Datum();
    case CppType::Kind::kAPFloat:
      return stored.Is<FloatAttr>() ? stored.As<FloatAttr>().value() : Datum();
    case CppType::Kind::kList:
      return ReadList(stored, *type.element);
    default:
      return {};
  }
}

Attribute Store(Context& context, const Datum& value, const AttributeDefinition& declared) {
  if (value.type()) return TypeAttr::Get(value.type());
  if (value.string()) return StringAttr::Get(context, *value.string());
  if (value.integer()) return StoreInteger(context, *value.integer(), declared);
  if (const double* real = value.Get<double>(); real && declared.value_type.Is<FloatType>()) {
    return FloatAttr::Get(declared.value_type.As<FloatType>(), *real);
  }
  if (const auto* real = value.Get<llvm::APFloat>()) {
    const auto type = declared.value_type.As<FloatType>();
    return type && &type.semantics() == &real->getSemantics() ? FloatAttr::Get(type, *real)
                                                              : Attribute();
  }
  if (value.list() && declared.syntax == AttributeSyntax::kDenseArray &&
      declared.value_type.Is<IntegerType>()) {
    return StoreIntegers(*value.list(), declared.value_type);
  }
  return value.attribute();
}

Attribute StoreParameter(Context& context, const Datum& value,
                         const ParameterDefinition& declared) {
  if (!declared.is_list) return Store(context, value, declared);
  if (!value.list()) return {};
  llvm::SmallVector<Attribute, 4> elements;
  for (const Datum& each : *value.list()) {
    if (!elements.emplace_back(Store(context, each, declared))) return {};
  }
  return MakeList(context, declared, elements);
}

}  // namespace graft::internal
