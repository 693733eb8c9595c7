#include "ir/ods/cpp/names.h"

#include <numbers>

#include "ir/ods/cpp/conversions.h"
#include "ir/ods/cpp/library.h"
#include "ir/ods/cpp/operators.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace graft::internal::cpp {
namespace {

using llvm::StringRef;
using Args = llvm::ArrayRef<Datum>;
using TypeKind = CppType::Kind;

constexpr int kMaxListNesting = 8;

CppType ParseType(StringRef text, Scope& scope, int depth) {
  text = text.trim();
  text.consume_front("const ");
  text = text.rtrim("& ").ltrim();
  const auto [outer, inner] = text.split('<');
  const Name name = {outer.rtrim()};
  if (!inner.empty()) {
    const bool is_list = name.is_standard() && inner.ends_with(">") && depth < kMaxListNesting &&
                         llvm::is_contained({"ArrayRef", "SmallVector", "vector"}, name.last());
    if (!is_list) return {};
    const StringRef element = inner.drop_back();
    return CppType::ListOf(
        ParseType(element.contains('<') ? element : element.split(',').first, scope, depth + 1));
  }
  if (name.is_standard()) {
    if (const auto number = NumberType::Named(name.last())) return CppType::Number(*number);
  }
  if (CppType defined = scope.FindType(name.path)) return defined;
  if (!name.is_standard()) return {};
  if (CppType builtin = CppType::BuiltinClass(name.last())) return builtin;
  if (name.last() == "TypeRange") return CppType::ListOf(CppType::BuiltinClass("Type"));
  if (name.last() == "ValueRange") return CppType::ListOf({TypeKind::kValue});
  return {llvm::StringSwitch<TypeKind>(name.last())
              .Cases({"StringRef", "string"}, TypeKind::kString)
              .Case("APInt", TypeKind::kAPInt)
              .Case("APFloat", TypeKind::kAPFloat)
              .Case("Value", TypeKind::kValue)
              .Cases({"Operation *", "Operation*"}, TypeKind::kOperation)
              .Cases({"MLIRContext *", "MLIRContext*"}, TypeKind::kContext)
              .Default(TypeKind::kUnknown)};
}

// As `INT32_MIN` or `UINT_MAX`.
std::optional<Term> FindLimitMacro(StringRef name) {
  const bool is_max = name.consume_back("_MAX");
  if (!is_max && !name.consume_back("_MIN")) return std::nullopt;
  const auto type = NumberType::Named(name == "INT"    ? "int"
                                      : name == "UINT" ? "unsigned"
                                                       : name.lower() + "_t");
  if (!type) return std::nullopt;
  return Term::Constant(CppType::Number(Promote(*type)), is_max ? MaxOf(*type) : LowestOf(*type));
}

std::optional<Term> FindMathMacro(StringRef name) {
  namespace numbers = std::numbers;
  using Limits = std::numeric_limits<double>;
  constexpr std::pair<StringRef, double> kMacros[] = {{"M_E", numbers::e},
                                                      {"M_LN2", numbers::ln2},
                                                      {"M_LN10", numbers::ln10},
                                                      {"M_LOG2E", numbers::log2e},
                                                      {"M_LOG10E", numbers::log10e},
                                                      {"M_PI", numbers::pi},
                                                      {"M_PI_2", numbers::pi / 2},
                                                      {"M_PI_4", numbers::pi / 4},
                                                      {"M_SQRT2", numbers::sqrt2},
                                                      {"M_SQRT1_2", numbers::sqrt2 / 2},
                                                      {"INFINITY", Limits::infinity()},
                                                      {"NAN", Limits::quiet_NaN()}};
  const auto* macro = std::ranges::find(kMacros, name, &std::pair<StringRef, double>::first);
  if (macro == std::end(kMacros)) return FindLimitMacro(name);
  const NumberType type =
      name.starts_with("M_") ? NumberType::Of<double>() : NumberType::Of<float>();
  return Term::Constant(CppType::Number(type), macro->second);
}

// `isa`, `cast` and `dyn_cast`, each also for a subject that may be null.
std::optional<Term> CallCast(const Name& name, const Term& subject, Scope& scope) {
  StringRef kind = name.last();
  const bool allows_null = kind.consume_back("_and_nonnull") || kind.consume_back("_and_present") ||
                           kind.consume_back("_or_null") || kind.consume_back("_if_present");
  if (!llvm::is_contained({"isa", "cast", "dyn_cast"}, kind)) return std::nullopt;
  const bool only_asks = kind == "isa";
  std::vector<Term> calls;
  for (const StringRef each : llvm::split(name.template_arguments, ',')) {
    if (only_asks && subject.type().kind == TypeKind::kValue) {
      calls.push_back(CallLibrary(("isa<" + Name{each.trim()}.last() + ">").str(), subject));
      continue;
    }
    const bool is_of_op = subject.type().kind == TypeKind::kOperation;
    const CppType type = is_of_op ? scope.FindOpClass(each.trim()) : FindType(each, scope);
    const Function test = type.kind == subject.type().kind ? ClassTestOf(type, scope) : nullptr;
    const Datum null = is_of_op ? Datum(static_cast<const Operation*>(nullptr))
                       : type.kind == TypeKind::kType ? Datum(Type())
                                                      : Datum(Attribute());
    const auto apply = [=, must_hold = kind == "cast"](Context& context, Args x) -> Datum {
      if (!x[0].is_present()) {
        return !allows_null ? Datum() : only_asks ? Datum::Bool(false) : null;
      }
      Datum belongs = test(context, x);
      if (only_asks || !belongs.is_known()) return belongs;
      return belongs.is_true() ? x[0] : must_hold ? Datum() : null;
    };
    calls.push_back(test || !subject
                        ? Term::Call(kind, only_asks ? CppType::Bool() : type, apply, {subject})
                        : Term::Opaque(kind + "<" + each.trim() + ">"));
  }
  if (calls.size() == 1) return calls[0];
  return only_asks ? Term::Logic(/*is_any=*/true, std::move(calls)) : Term::Opaque(kind);
}

Term CallStatic(const CppType& owner, StringRef name, llvm::ArrayRef<Term> arguments,
                Scope& scope) {
  if (owner.kind == TypeKind::kAPInt) return CallLibrary(("APInt::" + name).str(), arguments);
  if (owner.name.empty()) {
    // A class of dense data has the `get` of its base, and casts the result.
    const CppType dense = CppType::BuiltinClass("DenseElementsAttr");
    if (owner != dense && owner.DerivesFrom(dense)) {
      return *CallCast({"cast", owner.builtin}, CallStatic(dense, name, arguments, scope), scope);
    }
    return CallLibrary((StringRef(owner.builtin) + "::" + name).str(), arguments);
  }
  return CallOverload((owner.name + "::" + name).str(), scope.FindMember(owner, name), arguments);
}

Term Construct(const CppType& type, StringRef name, llvm::ArrayRef<Term> arguments) {
  if (type.kind == TypeKind::kAPInt || type.kind == TypeKind::kAPFloat) {
    return CallLibrary(name, arguments);
  }
  if (arguments.empty()) return DefaultValue(type);
  // A number would be the size of a vector.
  const bool is_size = type.element && name != "ArrayRef" && arguments[0].type().is_number();
  return arguments.size() == 1 && !is_size ? Cast(arguments[0], type) : Term::Opaque(name);
}

}  // namespace

CppType FindType(StringRef text, Scope& scope) { return ParseType(text, scope, 0); }

bool Name::is_standard() const {
  return llvm::is_contained({"", "llvm", "mlir", "std"}, qualifier().ltrim(':'));
}

std::optional<Term> FindConstant(const Name& name, const CppType& hint, Scope& scope) {
  const StringRef last = name.last();
  if (name.path == "true" || name.path == "false") {
    return Term::Constant(CppType::Bool(), Datum::Bool(last == "true"));
  }
  if (name.path == "nullptr") return Term::Constant({TypeKind::kNullptr}, Attribute());
  if (name.is_standard() && last == "nullopt") return DefaultValue({TypeKind::kNullopt});
  if (name.qualifier().empty()) return FindMathMacro(last);
  if (name.is_standard()) return std::nullopt;

  const bool fits_hint = hint.kind == TypeKind::kEnum &&
                         ("::" + hint.name).ends_with("::" + name.qualifier().ltrim(':').str());
  const CppType owner = fits_hint ? hint : FindType(name.qualifier(), scope);
  if (owner.kind == TypeKind::kEnum) {
    const std::optional<uint64_t> value = scope.FindCase(owner, last);
    if (!value) return std::nullopt;
    return Term::Constant(owner, ConvertNumber(static_cast<int64_t>(*value),
                                               NumberType::Of<uint64_t>(), owner.number));
  }
  if (last == "kDynamic" && owner.DerivesFrom(CppType::BuiltinClass("ShapedType"))) {
    return Term::Constant(CppType::Number(NumberType::Of<int64_t>()), kDynamic);
  }
  if (owner != CppType::BuiltinClass("IntegerType")) return std::nullopt;
  const int64_t signedness = llvm::StringSwitch<int64_t>(last)
                                 .Case("Signless", static_cast<int64_t>(Signedness::kSignless))
                                 .Case("Signed", static_cast<int64_t>(Signedness::kSigned))
                                 .Case("Unsigned", static_cast<int64_t>(Signedness::kUnsigned))
                                 .Default(-1);
  return signedness < 0 ? std::nullopt
                        : std::optional(Term::Constant(SignednessType(), signedness));
}

Term CallFunction(const Name& name, llvm::ArrayRef<Term> arguments, Scope& scope) {
  const StringRef last = name.last();
  const bool is_template = !name.template_arguments.empty();
  if (name.is_standard() && arguments.size() == 1) {
    if (last == "static_cast") {
      const CppType type = FindType(name.template_arguments, scope);
      return type ? Cast(arguments[0], type) : Term::Opaque(name.template_arguments);
    }
    if (last == "ArrayRef" && !is_template) return AsList(arguments[0]);
    if (std::optional<Term> cast = CallCast(name, arguments[0], scope)) return *cast;
  }
  if (const CppType type = FindType(
          is_template ? (name.path + "<" + name.template_arguments + ">").str() : name.path.str(),
          scope)) {
    return Construct(type, last, arguments);
  }
  if (!name.is_standard() && !is_template) {
    const CppType owner = FindType(name.qualifier(), scope);
    if (owner.is_class() || owner.kind == TypeKind::kAPInt)
      return CallStatic(owner, last, arguments, scope);
  }
  if (Name{name.qualifier()}.last() == "APIntOps")
    return CallLibrary(("APIntOps::" + last).str(), arguments);
  // The helpers of an enum are in its namespace. Any other function there is the project's own.
  if (!name.is_standard() && !last.starts_with("bitEnum")) {
    return is_template ? Term::Opaque(name.path)
                       : CallOverload(name.path, scope.FindFunction(name.path), arguments);
  }
  if (!is_template) {
    // Outside `std` these are C's, which take other types.
    const StringRef path = name.path.ltrim(':');
    return CallLibrary(path == "std::abs" || path == "std::sqrt" ? path : last, arguments);
  }
  if (last == "to_vector") return CallLibrary(last, arguments);
  if (last != "min" && last != "max" && last != "seq") return Term::Opaque(name.path);
  std::vector<Term> converted;
  for (const Term& argument : arguments) {
    converted.push_back(Convert(argument, FindType(name.template_arguments, scope)));
  }
  return CallLibrary(last, converted);
}

Term CallMethod(const Name& name, llvm::ArrayRef<Term> arguments, Scope& scope) {
  const Term& object = arguments[0];
  std::string method = "." + name.path.str();
  if (!name.template_arguments.empty()) {
    if (object.type().kind == TypeKind::kBuilder &&
        (method == ".getType" || method == ".getAttr")) {
      const CppType owner = FindType(name.template_arguments, scope);
      std::vector<Term> with_context(arguments);
      with_context[0] = CallLibrary(".getContext", object);
      return owner.is_class() ? CallStatic(owner, "get", with_context, scope)
                              : Term::Opaque(name.template_arguments);
    }
    const bool is_op = object.type().kind == TypeKind::kOperation;
    if (arguments.size() == 1 && is_op && method == ".hasTrait") {
      const StringRef trait = name.template_arguments.trim();
      return Term::Call(trait, CppType::Bool(), scope.FindTraitTest(trait), {object});
    }
    if (method == ".getDefiningOp" || method == ".getAttrOfType") {
      const Term found = CallLibrary(is_op ? ".getAttr" : ".getDefiningOp", arguments);
      return *CallCast({"dyn_cast_or_null", name.template_arguments}, found, scope);
    }
    if (arguments.size() == 1) {
      const Name test = {method == ".hasTrait" ? "isa" : name.path, name.template_arguments};
      if (std::optional<Term> cast = CallCast(test, object, scope)) return *cast;
    }
    method += "<" + Name{name.template_arguments.trim()}.last().str() + ">";
  }
  if (object.type().is_nullable() && !object.type().name.empty()) {
    const std::vector<Overload> own = scope.FindMember(object.type(), method);
    if (!own.empty()) return CallOverload(method, own, arguments);
  }
  return CallLibrary(method, arguments);
}

Term NumericLimit(const CppType& type, StringRef member) {
  if (type.is_number() && member == "max") return Term::Constant(type, MaxOf(type.number));
  if (type.is_number() && (member == "lowest" || (member == "min" && type.is_integer()))) {
    return Term::Constant(type, LowestOf(type.number));
  }
  if (!type.is_number() || type.is_integer()) return Term::Opaque(member);
  if (member == "quiet_NaN") return Term::Constant(type, std::numeric_limits<double>::quiet_NaN());
  if (member != "infinity") return Term::Opaque(member);
  return Term::Constant(type, std::numeric_limits<double>::infinity());
}

}  // namespace graft::internal::cpp
