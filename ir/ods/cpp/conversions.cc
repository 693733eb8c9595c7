#include "ir/ods/cpp/conversions.h"

#include <optional>

#include "ir/ods/cpp/library.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::cpp {
namespace {

using Args = llvm::ArrayRef<Datum>;
using TypeKind = CppType::Kind;

// How far a conversion may go. Each level includes those before it.
enum class Reach : uint8_t {
  // To a base class, or from braces whose elements need no more than that.
  kExact,
  kImplicit,
  // From mlir::Type or mlir::Attribute to any class. C++ has no such conversion, but graft does not
  // see which class a native returns. An argument of another class makes the result unknown.
  kDowncast,
};

Term NoConversion() { return Term::Opaque("a conversion"); }

Term ConvertNumbers(const Term& term, const CppType& to) {
  const NumberType from = term.type().number;
  if (from == to.number) return term.As(to);
  const auto convert = [from, target = to.number](Context&, Args arguments) {
    return ConvertNumber(arguments[0], from, target);
  };
  return Term::Call("a conversion", to, convert, {term});
}

bool IsSameOrBase(const CppType& from, const CppType& to) {
  return from == to || from.DerivesFrom(to);
}

Term ConvertWithin(const Term& term, const CppType& to, Reach reach);

Term ConvertBraces(llvm::ArrayRef<Term> elements, const CppType& to, Reach reach) {
  if (elements.empty()) return DefaultValue(to);
  const CppType& element_type = to.element ? *to.element : to;
  std::vector<Term> converted;
  for (const Term& element : elements) {
    const bool narrows =
        element.type().is_number() && element.type().number.is_float() && element_type.is_integer();
    converted.push_back(narrows ? NoConversion() : ConvertWithin(element, element_type, reach));
  }
  if (to.element) return Term::List(to, std::move(converted));
  return converted.size() == 1 ? converted[0] : NoConversion();
}

Term ConvertWithin(const Term& term, const CppType& to, Reach reach) {
  const CppType& from = term.type();
  if (!term) return term;
  if (from.kind == TypeKind::kBraces) return ConvertBraces(term.elements(), to, reach);
  if (IsSameOrBase(from, to)) return term.As(to);
  if (from.element && to.element && IsSameOrBase(*from.element, *to.element)) return term.As(to);
  if (reach == Reach::kExact) return NoConversion();

  if (from.is_number() && to.is_number()) return ConvertNumbers(term, to);
  if (from.kind == TypeKind::kNullptr && to.is_nullable()) return DefaultValue(to);
  if (to.element && IsSameOrBase(from, *to.element)) return Term::List(to, {term});
  if (to.element && from.kind == TypeKind::kAttribute &&
      !from.DerivesFrom(CppType::BuiltinClass("ElementsAttr"))) {
    return ConvertWithin(AsList(term), to, Reach::kExact);
  }
  const bool may_downcast = reach == Reach::kDowncast && from.is_root_class();
  if (to.kind == TypeKind::kString && from.kind == TypeKind::kAttribute &&
      (from.builtin == "StringAttr" || may_downcast)) {
    return CallLibrary(".getValue", {term.As(CppType::BuiltinClass("StringAttr"))});
  }
  return may_downcast && from.kind == to.kind ? term.As(to) : NoConversion();
}

std::optional<Term> TryCall(llvm::StringRef name, const Overload& overload,
                            llvm::ArrayRef<Term> arguments, Reach reach) {
  if (overload.parameters.size() != arguments.size()) return std::nullopt;
  // An object is never converted to call a method on it.
  if (name.starts_with(".") && arguments[0].type().kind != overload.parameters[0].kind) {
    return std::nullopt;
  }
  std::vector<Term> converted;
  for (const auto [argument, parameter] : llvm::zip(arguments, overload.parameters)) {
    if (!converted.emplace_back(ConvertWithin(argument, parameter, reach))) return std::nullopt;
  }
  return Term::Call(name.ltrim('.'), overload.result, overload.function, std::move(converted));
}

}  // namespace

Term Convert(const Term& term, const CppType& to) {
  return ConvertWithin(term, to, Reach::kDowncast);
}

Term ConvertToBool(const Term& term) {
  if (!term.type().is_nullable()) return Convert(term, CppType::Bool());
  const auto is_present = [](Context&, Args arguments) {
    return Datum::Bool(arguments[0].is_present());
  };
  return Term::Call("bool", CppType::Bool(), is_present, {term});
}

Term Cast(const Term& term, const CppType& to) {
  const auto is_scalar = [](const CppType& type) {
    return type.is_number() || type.kind == TypeKind::kEnum;
  };
  if (is_scalar(term.type()) && is_scalar(to)) return ConvertNumbers(term, to);
  return to == CppType::Bool() ? ConvertToBool(term) : ConvertWithin(term, to, Reach::kImplicit);
}

Term DefaultValue(const CppType& type) {
  switch (type.kind) {
    case TypeKind::kNumber:
    case TypeKind::kEnum:
    case TypeKind::kNullopt:
      return Term::Constant(type, type.number.is_float() ? Datum(0.0) : Datum(int64_t{0}));
    case TypeKind::kString:
      return Term::Constant(type, std::string());
    case TypeKind::kType:
      return Term::Constant(type, Type());
    case TypeKind::kAttribute:
      return Term::Constant(type, Attribute());
    case TypeKind::kOperation:
      return Term::Constant(type, static_cast<const Operation*>(nullptr));
    case TypeKind::kList:
      return Term::List(type, {});
    default:
      return NoConversion();
  }
}

Term AsList(const Term& term) {
  const CppType& type = term.type();
  if (type.kind == TypeKind::kBraces && !term.elements().empty()) {
    return ConvertWithin(term, CppType::ListOf(term.elements()[0].type()), Reach::kExact);
  }
  if (type.builtin == "ArrayAttr") return CallLibrary(".getValue", {term});
  if (type.builtin == "DenseIntElementsAttr") return CallLibrary(".getValues<APInt>", {term});
  if (type.builtin == "DenseFPElementsAttr") return CallLibrary(".getValues<APFloat>", {term});
  if (type.kind == TypeKind::kAttribute) return CallLibrary(".asArrayRef", {term});
  return !term || type.kind == TypeKind::kList ? term : NoConversion();
}

Term CallOverload(llvm::StringRef name, llvm::ArrayRef<Overload> overloads,
                  llvm::ArrayRef<Term> arguments) {
  for (const Term& argument : arguments) {
    if (!argument) return argument;
  }
  for (const Reach reach : {Reach::kExact, Reach::kImplicit, Reach::kDowncast}) {
    std::optional<Term> chosen;
    for (const Overload& overload : overloads) {
      std::optional<Term> call = TryCall(name, overload, arguments, reach);
      if (!call) continue;
      if (reach == Reach::kExact) return *call;
      if (chosen) return Term::Opaque(name.ltrim('.'));
      chosen = std::move(call);
    }
    if (chosen) return *chosen;
  }
  return Term::Opaque(name.ltrim('.'));
}

}  // namespace graft::internal::cpp
