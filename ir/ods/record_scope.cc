#include "ir/ods/record_scope.h"

#include <string>
#include <utility>

#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/ods/enums.h"
#include "ir/ods/records.h"
#include "ir/ods/stored_values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace graft::internal {
namespace {

using llvm::StringRef;
using Args = llvm::ArrayRef<Datum>;
using TypeKind = CppType::Kind;

// The body of one builder may call the next.
constexpr size_t kMaxBuilderNesting = 4;
// In the body of a builder, what makes an instance from all its parameters.
constexpr StringRef kPlainGet = "$_get";

std::string QualifiedName(const Record* definition) {
  return (Text(Def(definition, "dialect"), "cppNamespace") +
          "::" + Text(definition, "cppClassName"))
      .str();
}

bool IsSelfType(const NamedValue& parameter) {
  return IsA(RecordIn(parameter.value.get()), "AttributeSelfTypeParameter");
}

// A parameter is a C++ type, or a record with one in `field`.
StringRef TypeOfParameter(const NamedValue& parameter, StringRef field) {
  const RecordValue& value = *parameter.value.get();
  return value.kind == RecordValue::Kind::kString ? value.text.get().trim()
                                                  : Text(RecordIn(&value), field);
}

std::string_view BaseOfClass(const Record* definition) {
  if (IsA(definition, "AttrDef")) {
    const bool is_typed = llvm::any_of(DagArguments(Field(definition, "parameters")), IsSelfType);
    return is_typed ? "TypedAttr" : "Attribute";
  }
  const bool is_shaped = llvm::any_of(Defs(definition, "traits"), [](const Record* trait) {
    return Text(trait, "cppInterfaceName") == "ShapedType";
  });
  return is_shaped ? "ShapedType" : "Type";
}

// `is_only_spelling` is false if a hand-written parser may spell the class in other ways too.
Function TestMnemonic(Mnemonic mnemonic, bool is_only_spelling) {
  if (!mnemonic) return nullptr;
  return [mnemonic = std::move(mnemonic), is_only_spelling](Context&, Args arguments) {
    const Type type = arguments[0].type();
    const Attribute attribute = arguments[0].attribute();
    if (IsOfClass(type, mnemonic) || IsOfClass(attribute, mnemonic)) return Datum::Bool(true);
    if (DialectNode(type) || DialectNode(attribute)) return Datum::Bool(false);
    const bool is_of_dialect =
        (type.Is<OpaqueType>() && type.As<OpaqueType>().dialect() == mnemonic.dialect) ||
        (attribute.Is<OpaqueAttr>() && attribute.As<OpaqueAttr>().dialect() == mnemonic.dialect);
    return (type || attribute) && (is_only_spelling || !is_of_dialect) ? Datum::Bool(false)
                                                                       : Datum();
  };
}

// "llvm", for `::mlir::LLVM::Name`.
std::string DialectOfNamespace(StringRef name) {
  StringRef space = name.drop_back(Unqualified(name).size()).trim(':');
  space.consume_front("mlir::");
  return space.lower();
}

Function Apply(CppNames::TypeTest test) {
  return [test](Context&, Args arguments) {
    const Type type = arguments[0].type();
    const std::optional<bool> holds = type ? test(type) : std::nullopt;
    return holds ? Datum::Bool(*holds) : Datum();
  };
}

// `get` of a class of types without parameters.
Overload GetLoneType(const CppType& owner, Mnemonic mnemonic) {
  return {owner, {{TypeKind::kContext}}, [mnemonic = std::move(mnemonic)](Context& context, Args) {
            return Datum(OpaqueType::Get(context, mnemonic.dialect, mnemonic.name));
          }};
}

Datum Build(const NodeDefinition& definition, Context& context, Args arguments) {
  llvm::SmallVector<Attribute, 4> values;
  for (const auto [declared, argument] : llvm::zip(definition.parameters, arguments)) {
    const bool is_null = argument.Get<Attribute>() || argument.Get<Type>();
    if (!values.emplace_back(StoreParameter(context, argument, declared)) && !is_null) return {};
  }
  const DialectNode node = DialectNode::Get(definition, values);
  if (!node.FindProblem().empty()) return {};
  return definition.family == Family::kType ? Datum(node.AsType()) : Datum(node.AsAttribute());
}

Overload Accessor(const CppType& owner, const NodeDefinition& definition, size_t index,
                  const CppType& type) {
  return {type, {owner}, [&definition, index, type](Context&, Args arguments) {
            const Type object = arguments[0].type();
            const DialectNode node(object ? object.storage() : arguments[0].attribute().storage());
            if (!node || &node.definition() != &definition) return Datum();
            return ReadStored(node.parameters()[index], type);
          }};
}

std::vector<Overload> MembersOfEnumClass(Context& context, const Record* info, const CppType& owner,
                                         StringRef name) {
  const CppType enumeration = CppTypeOfEnum(info);
  if (name == ".getValue") {
    return {{enumeration, {owner}, [enumeration](Context&, Args arguments) {
               return ReadStored(arguments[0].attribute(), enumeration);
             }}};
  }
  if (name != "get") return {};
  return {{owner,
           {{TypeKind::kContext}, enumeration},
           [type = StorageTypeOfEnum(context, info)](Context&, Args arguments) {
             return Datum(IntegerAttr::Get(type, *arguments[1].integer()));
           }}};
}

}  // namespace

Mnemonic MnemonicOfClass(const Record* definition) {
  if (Text(definition, "mnemonic").empty()) return {};
  return {Text(Def(definition, "dialect"), "name").str(), Text(definition, "mnemonic").str()};
}

const Record* RecordScope::FindClass(StringRef name) const {
  const Record* found = nullptr;
  for (const Record* each : Lookup(records_, "class", Unqualified(name))) {
    if (!MayName(name, Text(each, "cppType")) && !MayName(name, QualifiedName(each))) continue;
    if (found && Def(found, "dialect") != Def(each, "dialect")) return nullptr;
    found = each;
  }
  return found;
}

const Record* RecordScope::FindEnum(StringRef name) const {
  const Record* found = nullptr;
  for (const Record* each : Lookup(records_, "enum", Unqualified(name))) {
    const std::string qualified = QualifiedNameOfEnum(each);
    if (qualified == name) return each;
    if (!MayName(name, qualified)) continue;
    if (found && QualifiedNameOfEnum(found) != qualified) return nullptr;
    found = each;
  }
  return found;
}

const Record* RecordScope::FindEnumOfClass(StringRef name) const {
  const Record* info = name.consume_back("Attr") ? FindEnum(name) : nullptr;
  return Number(info, "genSpecializedAttr") ? info : nullptr;
}

const CppNames& RecordScope::BuiltInNames(StringRef name) const {
  static const CppNames none;
  const Dialect* dialect = context_.LoadDialect(DialectOfNamespace(name));
  return dialect ? dialect->contents().cpp_names : none;
}

Mnemonic RecordScope::FindBuiltInClass(StringRef name) const {
  const StringRef mnemonic = BuiltInNames(name).types.lookup(Unqualified(name));
  return mnemonic.empty() ? Mnemonic() : Mnemonic{DialectOfNamespace(name), mnemonic.str()};
}

std::vector<Overload> RecordScope::FindFunction(StringRef name) {
  const CppNames::TypeTest test = BuiltInNames(name).functions.lookup(Unqualified(name));
  if (!test) return {};
  return {{CppType::Bool(), {CppType::BuiltinClass("Type")}, Apply(test)}};
}

CppType RecordScope::FindType(StringRef name) {
  const auto derive = [](std::string_view base, std::string own_name) {
    CppType type = CppType::BuiltinClass(base);
    type.name = std::move(own_name);
    return type;
  };
  if (const Record* definition = FindClass(name)) {
    return derive(BaseOfClass(definition), QualifiedName(definition));
  }
  if (const Record* info = FindEnum(name)) return CppTypeOfEnum(info);
  if (const Record* info = FindEnumOfClass(name)) {
    return derive("IntegerAttr", QualifiedNameOfEnum(info) + "Attr");
  }
  const bool is_built_in =
      FindBuiltInClass(name) || BuiltInNames(name).type_families.contains(Unqualified(name));
  return is_built_in ? derive("Type", name.str()) : CppType();
}

std::optional<uint64_t> RecordScope::FindCase(const CppType& enumeration, StringRef name) {
  for (const Record* each : Defs(FindEnum(enumeration.name), "enumerants")) {
    if (Text(each, "symbol") == name) return Number(each, "value");
  }
  return std::nullopt;
}

Function RecordScope::FindClassTest(const CppType& type) {
  if (const Record* definition = FindClass(type.name)) {
    return TestMnemonic(MnemonicOfClass(definition),
                        Number(Def(definition, "dialect"),
                               type.kind == TypeKind::kType ? "useDefaultTypePrinterParser"
                                                            : "useDefaultAttributePrinterParser"));
  }
  if (const auto test = BuiltInNames(type.name).type_families.lookup(Unqualified(type.name))) {
    return Apply(test);
  }
  const Record* info = FindEnumOfClass(type.name);
  if (!info) return TestMnemonic(FindBuiltInClass(type.name), /*is_only_spelling=*/true);
  return
      [storage = StorageTypeOfEnum(context_, info), cases = ConvertEnum(info)](Context&, Args x) {
        const auto integer = x[0].attribute().As<IntegerAttr>();
        return Datum::Bool(integer && integer.type() == storage &&
                           cases.Contains(integer.value().getZExtValue()));
      };
}

std::vector<Overload> RecordScope::FindMember(const CppType& owner, StringRef name) {
  if (owner.kind == TypeKind::kOperation) return MembersOfOp(owner, name);
  if (const Record* definition = FindClass(owner.name))
    return MembersOfClass(*definition, owner, name);
  if (const Record* info = FindEnumOfClass(owner.name)) {
    return MembersOfEnumClass(context_, info, owner, name);
  }
  const CppNames& names = BuiltInNames(owner.name);
  if (const auto method = names.methods.lookup(name); method.get && owner.kind == TypeKind::kType) {
    const CppType type = ParseCppType(method.result_type, *this);
    return {{type, {owner}, [get = method.get, type](Context&, Args arguments) {
               const Attribute result = get(arguments[0].type());
               return result ? ReadStored(result, type) : Datum();
             }}};
  }
  const Mnemonic mnemonic = FindBuiltInClass(owner.name);
  const NodeDefinition* node =
      FindNodeDefinition(context_, Family::kType, mnemonic.dialect, mnemonic.name);
  if (!node) return {};
  if (name == "get" && node->parameters.empty()) return {GetLoneType(owner, mnemonic)};
  for (const auto [i, declared] : llvm::enumerate(node->parameters)) {
    if (!declared.holds_type || declared.is_list || name != "." + AccessorOf(declared.name))
      continue;
    return {Accessor(owner, *node, i, CppType::BuiltinClass("Type"))};
  }
  return {};
}

std::optional<std::vector<CppType>> RecordScope::ParameterTypes(const Record& record,
                                                                const NodeDefinition& node) {
  std::vector<CppType> types;
  for (const NamedValue& parameter : DagArguments(Field(&record, "parameters"))) {
    if (IsSelfType(parameter)) continue;
    if (node.FindParameter(parameter.name.get()) != types.size()) return std::nullopt;
    types.push_back(ParseCppType(TypeOfParameter(parameter, "cppType"), *this));
  }
  return types.size() == node.parameters.size() ? std::optional(types) : std::nullopt;
}

std::vector<Overload> RecordScope::MembersOfClass(const Record& record, const CppType& owner,
                                                  StringRef name) {
  std::vector<Overload> members;
  if (name == "get") members = CustomBuilders(record, owner);
  const bool builds =
      name == kPlainGet || (name == "get" && !Number(&record, "skipDefaultBuilders"));
  const Mnemonic mnemonic = MnemonicOfClass(&record);
  const Family family = owner.kind == TypeKind::kType ? Family::kType : Family::kAttribute;
  if (mnemonic && family == Family::kType && DagArguments(Field(&record, "parameters")).empty()) {
    if (builds) members.push_back(GetLoneType(owner, mnemonic));
    return members;
  }
  const NodeDefinition* node =
      FindNodeDefinition(context_, family, mnemonic.dialect, mnemonic.name);
  std::optional<std::vector<CppType>> types = node ? ParameterTypes(record, *node) : std::nullopt;
  if (!types) return members;
  for (const auto [i, declared] : llvm::enumerate(node->parameters)) {
    if (name == "." + AccessorOf(declared.name)) return {Accessor(owner, *node, i, (*types)[i])};
  }
  if (!builds || node->is_typed) return members;
  types->insert(types->begin(), {TypeKind::kContext});
  members.push_back({owner, *std::move(types), [node](Context& context, Args arguments) {
                       return Build(*node, context, arguments.drop_front());
                     }});
  return members;
}

const std::vector<Overload>& RecordScope::CustomBuilders(const Record& record,
                                                         const CppType& owner) {
  const auto [entry, is_new] = custom_builders_.try_emplace(&record);
  const llvm::SaveAndRestore nesting(builder_nesting_, builder_nesting_ + 1);
  if (!is_new || builder_nesting_ > kMaxBuilderNesting) return entry->second;
  std::vector<Overload> overloads;
  for (const Record* builder : Defs(&record, "builders")) AddBuilder(*builder, owner, overloads);
  return entry->second = std::move(overloads);
}

// Adds an overload for each number of arguments that the builder's defaults allow.
void RecordScope::AddBuilder(const Record& builder, const CppType& owner,
                             std::vector<Overload>& overloads) {
  std::vector<Expression::Variable> variables;
  Datum::List defaults;
  if (!Number(&builder, "hasInferredContextParam")) {
    variables.push_back({"context", {TypeKind::kContext}});
    defaults.emplace_back();
  }
  for (const NamedValue& parameter : DagArguments(Field(&builder, "dagParams"))) {
    const CppType type = ParseCppType(TypeOfParameter(parameter, "type"), *this);
    const StringRef value = Text(RecordIn(parameter.value.get()), "defaultValue");
    variables.push_back({parameter.name.get().str(), type});
    defaults.push_back(type ? Expression(value, *this, {}, type).Evaluate(context_) : Datum());
  }
  StringRef code = Text(&builder, "body");
  if (!code.consume_front("return ")) code = "";
  const Expression body(ReplaceAll(ReplaceAll(code, "Base::get", kPlainGet), kPlainGet,
                                   owner.name + "::" + kPlainGet.str()),
                        *this, variables, owner);
  Overload overload = {.result = owner};
  for (const Expression::Variable& variable : variables)
    overload.parameters.push_back(variable.type);
  if (body.is_understood()) {
    overload.function = [body, defaults](Context& context, Args arguments) {
      return body.Evaluate(
          context, [&](uint32_t i) { return i < arguments.size() ? arguments[i] : defaults[i]; });
    };
  }
  overloads.push_back(overload);
  while (!overload.parameters.empty() && defaults[overload.parameters.size() - 1].is_known()) {
    overload.parameters.pop_back();
    overloads.push_back(overload);
  }
}

}  // namespace graft::internal
