#include "pdl/front_end/code_natives.h"

#include <utility>

#include "ir/elements.h"
#include "ir/ods/stored_values.h"
#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

using TypeKind = CppType::Kind;

Datum DatumOf(const Entity& entity, const CppType& type) {
  if (const auto attribute = entity.As<Attribute>()) {
    return ReadStored(IsAbsent(*attribute) ? Attribute() : *attribute, type);
  }
  if (CppTypeOf(entity.kind()).kind != type.kind) return {};
  if (const auto value = entity.As<Value>()) return *value;
  if (const auto single = entity.As<Type>()) return *single;
  if (const auto op = entity.As<Operation*>()) return static_cast<const Operation*>(*op);
  Datum::List elements;
  for (uint32_t i = 0; i < entity.size(); ++i) {
    if (!elements.emplace_back(DatumOf(entity[i], *type.element)).is_known()) return {};
  }
  return elements;
}

Datum Evaluate(const EvaluatedCode& code, const NativeCall& call) {
  return code.expression.Evaluate(call.context(), [&](uint32_t i) {
    return i < call.arguments().size() ? DatumOf(call.arguments()[i], code.parameters[i]) : Datum();
  });
}

Attribute DataAttribute(Context& context, const Datum& value, const CppType& type) {
  if (const int64_t* integer = value.integer()) {
    if (type == CppType::Bool()) return IntegerAttr::GetBool(context, *integer);
    const bool is_wide = type.number == NumberType::Of<uint64_t>();
    return IntegerAttr::Get(
        IntegerType::Get(context, 64, is_wide ? Signedness::kUnsigned : Signedness::kSignless),
        *integer);
  }
  if (const double* real = value.Get<double>())
    return FloatAttr::Get(FloatType::Get(context, FloatFormat::kF64), *real);
  if (const auto* wide = value.Get<llvm::APInt>()) {
    return IntegerAttr::Get(IntegerType::Get(context, wide->getBitWidth()), *wide);
  }
  if (value.string()) return StringAttr::Get(context, *value.string());
  if (!value.list()) return value.attribute();
  if (type.element->is_integer() && *type.element != CppType::Bool()) {
    llvm::SmallVector<int64_t, 8> integers;
    for (const Datum& each : *value.list()) integers.push_back(*each.integer());
    return DenseArrayAttr::GetI64(context, integers);
  }
  llvm::SmallVector<Attribute, 8> elements;
  for (const Datum& each : *value.list()) {
    if (!elements.emplace_back(DataAttribute(context, each, *type.element))) return {};
  }
  return ArrayAttr::Get(context, elements);
}

template <typename T>
bool AddRange(NativeCall& call, const Datum::List& list) {
  llvm::SmallVector<T, 8> elements;
  for (const Datum& each : list) {
    if (!elements.emplace_back(std::get<T>(each))) return false;
  }
  call.AddResult(elements);
  return true;
}

// False if the value is unknown or null.
bool AddResult(NativeCall& call, const EvaluatedCode& code, const Datum& value) {
  const auto add = [&](auto single) {
    if (single) call.AddResult(single);
    return static_cast<bool>(single);
  };
  switch (KindOfHandle(code.expression.type()).value_or(EntityKind::kAttribute)) {
    case EntityKind::kOperation:
      return add(value.op());
    case EntityKind::kValue:
      return value.is_known() && add(std::get<Value>(value));
    case EntityKind::kType:
      return add(value.type());
    case EntityKind::kValueRange:
      return value.list() && AddRange<Value>(call, *value.list());
    case EntityKind::kTypeRange:
      return value.list() && AddRange<Type>(call, *value.list());
    default:
      return add(ToAttribute(call.context(), code, value));
  }
}

}  // namespace

NativeOptions CodeOptions() { return {"C++ from a rule file", /*concurrent=*/true}; }

std::optional<EntityKind> KindOfHandle(const CppType& type) {
  if (type.kind == TypeKind::kAttribute || type.kind == TypeKind::kNullptr)
    return EntityKind::kAttribute;
  if (type.kind == TypeKind::kOperation) return EntityKind::kOperation;
  const TypeKind element = type.element ? type.element->kind : type.kind;
  if (element != TypeKind::kValue && element != TypeKind::kType) return std::nullopt;
  const EntityKind kind = element == TypeKind::kValue ? EntityKind::kValue : EntityKind::kType;
  return type.element ? RangeOf(kind) : kind;
}

bool IsData(const CppType& type) {
  if (type.element) return IsData(*type.element) || type.element->kind == TypeKind::kAttribute;
  return llvm::is_contained(
      {TypeKind::kNumber, TypeKind::kEnum, TypeKind::kString, TypeKind::kAPInt}, type.kind);
}

Attribute ToAttribute(Context& context, const EvaluatedCode& code, const Datum& value) {
  if (value.Get<Attribute>() && !value.attribute()) return AbsentAttribute(context);
  return code.stored_as ? Store(context, value, *code.stored_as)
                        : DataAttribute(context, value, code.expression.type());
}

CppType CppTypeOf(EntityKind kind) {
  if (IsRange(kind)) return CppType::ListOf(CppTypeOf(ElementOf(kind)));
  if (kind == EntityKind::kValue) return {CppType::Kind::kValue};
  if (kind == EntityKind::kOperation) return {CppType::Kind::kOperation};
  return CppType::BuiltinClass(kind == EntityKind::kType ? "Type" : "Attribute");
}

void AddCodeConstraint(Natives& natives, std::string_view name, EvaluatedCode code) {
  const auto holds = [code = std::move(code)](NativeCall& call) -> absl::StatusOr<bool> {
    return Evaluate(code, call).is_true();
  };
  natives.AddConstraint(name, holds, CodeOptions());
}

void AddCodeFunction(Natives& natives, std::string_view name, EvaluatedCode code,
                     bool is_constraint) {
  const auto compute = [code = std::move(code),
                        is_constraint](NativeCall& call) -> absl::StatusOr<bool> {
    const Datum value = Evaluate(code, call);
    if (AddResult(call, code, value)) return true;
    if (is_constraint) return false;
    const std::string_view step = value.is_known() ? "" : std::get<Unknown>(value).step;
    return absl::InvalidArgumentError(
        step.empty() ? "the C++ gives nothing for these arguments"
                     : StrCat("'", step, "' is not defined for these arguments"));
  };
  is_constraint ? natives.AddConstraint(name, compute, CodeOptions())
                : natives.AddRewrite(name, compute, CodeOptions());
}

}  // namespace graft::internal
