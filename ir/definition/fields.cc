#include "ir/definition/fields.h"

#include "ir/definition/built_in_classes.h"
#include "ir/definition/enum_definition.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

// What follows from the fields, and can only be read.
constexpr std::string_view kDerivedOfTypes[] = {"rank", "num_elements", "width", "element_type"};
constexpr std::string_view kDerivedOfAttributes[] = {"type", "splat", "name"};

// One class, built-in or of a dialect. It is false if it is neither.
struct Class {
  explicit operator bool() const { return built_in || defined; }

  std::string name() const {
    return defined ? StrCat(defined->mnemonic.dialect, ".", defined->mnemonic.name)
                   : std::string(built_in->name);
  }

  llvm::SmallVector<llvm::StringRef, 8> fields() const {
    llvm::SmallVector<llvm::StringRef, 8> names;
    if (built_in) llvm::SplitString(built_in->fields, names);
    if (!defined) return names;
    for (const ParameterDefinition& parameter : defined->parameters)
      names.push_back(parameter.name);
    return names;
  }

  std::optional<size_t> IndexOf(std::string_view field) const {
    for (const auto [i, each] : llvm::enumerate(fields())) {
      if (IsSameField(each, field)) return i;
    }
    return std::nullopt;
  }

  const BuiltInClass* built_in = nullptr;
  const NodeDefinition* defined = nullptr;
};

const Storage* Unwrap(Attribute node) {
  return node.Is<TypeAttr>() ? node.As<TypeAttr>().value().storage() : node.storage();
}

Class ClassOfNode(Attribute node) {
  if (const DialectNode defined(Unwrap(node)); defined) return {.defined = &defined.definition()};
  const auto* found =
      llvm::find_if(BuiltInClasses(), [&](const BuiltInClass& each) { return each.has(node); });
  return {found == BuiltInClasses().end() ? nullptr : found};
}

Class FindClass(Context& context, Family family, std::string_view name) {
  for (const BuiltInClass& each : BuiltInClasses()) {
    if (each.family == family && each.name == name) return {&each};
  }
  const auto [dialect, mnemonic] = llvm::StringRef(name).split('.');
  return {.defined = FindNodeDefinition(context, family, dialect, mnemonic)};
}

AttributeList ValuesOf(const Class& of, Attribute node) {
  if (of.defined) return AttributeList(DialectNode(Unwrap(node)).parameters());
  return of.built_in->read ? of.built_in->read(node) : AttributeList();
}

Attribute ReadParameter(const ParameterDefinition& declared, Attribute value) {
  if (!value || !declared.is_list || !declared.enumeration) return CaseOrSelf(declared, value);
  AttributeList cases = ElementsOf(value);
  for (Attribute& each : cases) each = CaseOrSelf(declared, each);
  return ArrayAttr::Get(value.context(), cases);
}

Attribute FitParameter(const ParameterDefinition& declared, Attribute value) {
  if (!declared.is_list) return FitAttribute(declared, value);
  std::optional<AttributeList> elements = ListElements(value);
  if (!elements) return {};
  for (Attribute& element : *elements) {
    element = FitAttribute(declared, element);
    if (!element) return {};
  }
  return MakeList(value.context(), declared, *elements);
}

Attribute DerivedField(Type type, std::string_view name) {
  const auto shaped = type.As<ShapedType>();
  const Type element = type.ElementTypeOrSelf();
  Context& context = type.context();
  if (name == "element_type") return TypeAttr::Get(element);
  if (name == "width" && (element.Is<IntegerType>() || element.Is<FloatType>())) {
    return PlainInteger(context, element.BitWidth());
  }
  if (!shaped || !shaped.has_rank()) return {};
  if (name == "shape") return DenseArrayAttr::GetI64(context, shaped.shape());
  if (name == "rank") return PlainInteger(context, std::ssize(shaped.shape()));
  const bool is_count = name == "num_elements" && shaped.HasStaticShape();
  return is_count ? PlainInteger(context, shaped.NumElements()) : Attribute();
}

absl::StatusOr<Attribute> Build(Context& context, const Class& of, AttributeList values,
                                DictionaryAttr fields, Type type) {
  const auto fail = [&](const auto&... parts) {
    return absl::InvalidArgumentError(StrCat("'", of.name(), "' ", parts...));
  };
  values.resize(of.fields().size());
  for (const auto& [name, value] : fields.entries()) {
    const std::optional<size_t> index = of.IndexOf(name.value());
    if (!index) return fail("has no field '", name.value(), "'");
    values[*index] = of.defined ? FitParameter(of.defined->parameters[*index], value) : value;
    if (values[*index]) continue;
    return fail("has the field '", name.value(), "', which ",
                DescribeMisfit(of.defined->parameters[*index], value));
  }
  Attribute built;
  if (of.defined) {
    const DialectNode node = DialectNode::Get(*of.defined, values, type);
    if (const std::string problem = node.FindProblem(); !problem.empty()) return fail(problem);
    built = of.defined->family == Family::kType ? TypeAttr::Get(node.AsType()) : node.AsAttribute();
  } else if (of.built_in->build) {
    built = of.built_in->build(context, values);
  }
  if (!built) return fail("cannot be built from ", DictionaryAttr::Get(context, fields.entries()));
  if (built.storage()->depth > kMaxNesting || built.storage()->expanded_size > kMaxExpandedSize) {
    return fail("would pass the limit on nesting or size");
  }
  return built;
}

}  // namespace

bool IsSameField(std::string_view a, std::string_view b) {
  const auto letters = [](std::string_view name) {
    return llvm::make_filter_range(name, [](char c) { return c != '_'; });
  };
  return llvm::equal(letters(a), letters(b),
                     [](char x, char y) { return llvm::toLower(x) == llvm::toLower(y); });
}

std::string ClassNameOf(Attribute node) {
  if (const Class of = ClassOfNode(node)) return of.name();
  const Storage* inner = Unwrap(node);
  const bool is_text = Type(inner).Is<OpaqueType>() || Attribute(inner).Is<OpaqueAttr>();
  return is_text ? StrCat(DialectOf(inner), ".", MnemonicOf(inner)) : "";
}

std::optional<std::vector<std::string>> FieldsOfClass(Context& context, Family family,
                                                      std::string_view name) {
  const Class of = FindClass(context, family, name);
  if (!of) return std::nullopt;
  std::vector<std::string> names;
  for (const llvm::StringRef field : of.fields()) {
    names.push_back(llvm::convertToSnakeFromCamelCase(field));
  }
  return names;
}

std::vector<std::string> BuiltInFields(Family family) {
  std::vector<std::string> names(std::begin(kDerivedOfTypes), std::end(kDerivedOfTypes));
  if (family == Family::kAttribute) {
    names.insert(names.end(), std::begin(kDerivedOfAttributes), std::end(kDerivedOfAttributes));
  }
  for (const BuiltInClass& each : BuiltInClasses()) {
    if (each.family != family && family == Family::kType) continue;
    for (const llvm::StringRef field : Class{&each}.fields()) names.emplace_back(field);
  }
  return names;
}

std::vector<std::string_view> BuiltInClassNames(Family family) {
  std::vector<std::string_view> names;
  for (const BuiltInClass& each : BuiltInClasses()) {
    if (each.family == family) names.push_back(each.name);
  }
  return names;
}

std::vector<std::string> CasesOf(Context& context, const AttributeDefinition& declared) {
  const EnumDefinition* cases = declared.enumeration.get();
  if (!cases && declared.mnemonic) {
    const NodeDefinition* node = FindNodeDefinition(
        context, Family::kAttribute, declared.mnemonic.dialect, declared.mnemonic.name);
    if (node && node->parameters.size() == 1) cases = node->parameters[0].enumeration.get();
  }
  std::vector<std::string> names;
  if (!cases) return names;
  for (const EnumDefinition::Case& each : cases->cases) names.push_back(each.spelling);
  return names;
}

Attribute GetField(Attribute node, std::string_view name) {
  if (const auto dictionary = node.As<DictionaryAttr>()) return dictionary.Find(name);
  const Class of = ClassOfNode(node);
  if (const std::optional<size_t> index = of.IndexOf(name)) {
    const Attribute value = ValuesOf(of, node)[*index];
    return of.defined ? ReadParameter(of.defined->parameters[*index], value) : value;
  }
  if (const auto type = node.As<TypeAttr>()) return DerivedField(type.value(), name);
  if (const auto symbol = node.As<SymbolRefAttr>(); symbol && name == "name") {
    return symbol.path().back();
  }
  if (const auto dense = node.As<DenseElementsAttr>(); dense && name == "splat") {
    return dense.is_splat() ? dense.Element(0) : Attribute();
  }
  if (!node.Is<TypedAttr>()) return {};
  const Attribute type = TypeAttr::Get(node.As<TypedAttr>().type());
  return name == "type" ? type : GetField(type, name);
}

absl::StatusOr<Attribute> WithFields(Attribute node, DictionaryAttr fields) {
  Context& context = node.context();
  if (const auto dictionary = node.As<DictionaryAttr>()) {
    llvm::SmallVector<NamedAttribute, 8> entries(dictionary.entries());
    llvm::append_range(entries, fields.entries());
    return DictionaryAttr::Get(context, entries);
  }
  // A scalar is its own element.
  const Attribute element = fields.Find("element_type");
  if (node.Is<TypeAttr>() && node.As<TypeAttr>().value().BitWidth() > 0 && element.Is<TypeAttr>() &&
      fields.entries().size() == 1) {
    return element;
  }
  const Class of = ClassOfNode(node);
  if (!of) return absl::InvalidArgumentError(StrCat(node, " has no fields"));
  return Build(context, of, ValuesOf(of, node), fields,
               node.Is<TypedAttr>() ? node.As<TypedAttr>().type() : Type());
}

absl::StatusOr<Attribute> BuildFromFields(Context& context, Family family, std::string_view name,
                                          DictionaryAttr fields) {
  const Class of = FindClass(context, family, name);
  if (!of) return absl::InvalidArgumentError(StrCat("there is no class '", name, "'"));
  const auto type = of.defined && of.defined->is_typed && !of.IndexOf("type")
                        ? fields.Find("type").As<TypeAttr>()
                        : TypeAttr();
  if (type) fields = fields.With(StringAttr::Get(context, "type"), {});
  return Build(context, of, {}, fields, type ? type.value() : Type());
}

}  // namespace graft::internal
