#include "rewrite/natives/conversion.h"

#include "ir/definition/fields.h"
#include "rewrite/natives/language.h"

namespace graft::internal {
namespace {

NativeOutcome Converted(LanguageCall& call) {
  Frame& frame = call.frame();
  const FunctionInfo* function = frame.program().FindFunction(kConvertFunction);
  TypeConverter converter([&](Type type) -> Type {
    Items results;
    if (!function || !call.ok()) return {};
    if (frame.CallFunction(*function, EntityOf(type), results) == NativeOutcome::kFailed) {
      call.Fail(std::string(frame.reason()));
    }
    return results.size() == 1 ? results[0].As<Type>().value_or(Type()) : Type();
  });
  Items types;
  for (const Type type : call.Get<TypeRange>(0)) {
    const Type converted = converter.Convert(type);
    if (!converted)
      return call.Decline("'", type, "' cannot hold the converted types of its parts");
    types.push_back(EntityOf(converted));
  }
  return call.GiveItems(types);
}

NativeOutcome Cast(LanguageCall& call) {
  const auto values = call.Get<ValueRange>(0);
  const auto types = call.Get<TypeRange>(1);
  if (call.ok() && values.size() != types.size()) {
    call.Fail("it is given ", Count(values.size(), "value"), " and ", Count(types.size(), "type"));
  }
  if (!call.ok()) return call.outcome();
  llvm::SmallVector<Value, 4> results;
  for (const auto [value, type] : llvm::zip(values, types)) {
    results.push_back(CastTo(call.rewriter(), value, type));
  }
  return call.GiveAll(results);
}

}  // namespace

Type TypeConverter::Convert(Type type) {
  if (const auto found = known_.find(type.storage()); found != known_.end()) return found->second;
  Type converted = by_rule_(type);
  if (!converted) converted = ConvertParts(type);
  return known_[type.storage()] = converted;
}

Type TypeConverter::ConvertParts(Type type) {
  Context& context = type.context();
  const Attribute node = TypeAttr::Get(type);
  const auto names = FieldsOfClass(context, Family::kType, ClassNameOf(node));
  llvm::SmallVector<NamedAttribute, 2> changes;
  for (const std::string& name : names.value_or(std::vector<std::string>())) {
    const Attribute part = GetField(node, name);
    if (!part) continue;
    const Attribute converted = ConvertTypesIn(part);
    if (!converted) return {};
    if (converted != part) changes.push_back({StringAttr::Get(context, name), converted});
  }
  if (changes.empty()) return type;
  const absl::StatusOr<Attribute> built = WithFields(node, DictionaryAttr::Get(context, changes));
  return built.ok() ? built->As<TypeAttr>().value() : Type();
}

Attribute TypeConverter::ConvertTypesIn(Attribute attribute) {
  if (const auto held = attribute.As<TypeAttr>()) {
    const Type converted = Convert(held.value());
    return converted ? TypeAttr::Get(converted) : Attribute();
  }
  if (const auto dictionary = attribute.As<DictionaryAttr>()) {
    std::vector<NamedAttribute> entries = dictionary.entries().vec();
    for (NamedAttribute& entry : entries) {
      entry.value = ConvertTypesIn(entry.value);
      if (!entry.value) return {};
    }
    return DictionaryAttr::Get(attribute.context(), entries);
  }
  const auto array = attribute.As<ArrayAttr>();
  if (!array) return attribute;
  AttributeList elements;
  for (const Attribute element : array.elements()) {
    if (!elements.emplace_back(ConvertTypesIn(element))) return {};
  }
  return ArrayAttr::Get(attribute.context(), elements);
}

Value CastTo(Builder& builder, Value value, Type type) {
  if (value.type() == type) return value;
  const Operation* cast = value.defining_op();
  if (cast && IsCast(cast) && cast->operand(0).type() == type) return cast->operand(0);
  return builder.Create(kCastOp, {.operands = {value}, .result_types = {type}})->result(0);
}

void AddConversionNatives(Natives& natives) {
  AddLanguageNatives(natives, Access::kReads,
                     {{"conversion.type", 1, Converted, "`converted(a)`"}});
  AddLanguageNatives(natives, Access::kWrites, {{"conversion.cast", 2, Cast, "`cast(a, b)`"}});
}

}  // namespace graft::internal
