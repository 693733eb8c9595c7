#include "rewrite/prove/symbolic_attribute.h"

#include "interpreter/natives.h"
#include "ir/definition/enum_definition.h"
#include "ir/elements.h"
#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

using llvm::APInt;

constexpr uint32_t kCaseWidth = 64;

std::optional<APInt> BitsOf(Attribute attribute) {
  if (const auto dense = attribute.As<DenseElementsAttr>(); dense && dense.is_splat())
    attribute = dense.Element(0);
  if (const auto typed = attribute.As<TypedAttr>(); typed && IsModelled(typed.type())) {
    if (const auto integer = attribute.As<IntegerAttr>()) return integer.value();
    if (const auto real = attribute.As<FloatAttr>()) return real.value().bitcastToAPInt();
  }
  const auto opaque = attribute.As<OpaqueAttr>();
  const auto parameters = opaque ? opaque.parameters().entries() : llvm::ArrayRef<NamedAttribute>();
  const auto held = parameters.size() == 1 ? parameters[0].value.As<IntegerAttr>() : IntegerAttr();
  return held ? std::optional(held.value().zextOrTrunc(kCaseWidth)) : std::nullopt;
}

bool AreOfOneClass(const SymbolicAttribute& a, const SymbolicAttribute& b) {
  const auto x = a.sample.As<OpaqueAttr>(), y = b.sample.As<OpaqueAttr>();
  if (x && y) return x.dialect() == y.dialect() && x.mnemonic() == y.mnemonic();
  return a.type() && a.type() == b.type();
}

}  // namespace

bool IsModelled(Type type) {
  if (type.Is<VectorType>() || type.Is<RankedTensorType>()) type = type.ElementTypeOrSelf();
  if (const auto real = type.As<FloatType>()) {
    using enum FloatFormat;
    return llvm::is_contained({kF16, kBF16, kF32, kF64}, real.format());
  }
  return type.BitWidth() > 0 && type.BitWidth() <= kMaxWidth;
}

Format FormatOf(Type type) {
  const auto real = type.ElementTypeOrSelf().As<FloatType>();
  return real ? &real.semantics() : nullptr;
}

Attribute NumberAttribute(Type type, const APInt& bits) {
  const Type element = type.ElementTypeOrSelf();
  const auto real = element.As<FloatType>();
  const Attribute scalar =
      real ? Attribute(FloatAttr::Get(real, llvm::APFloat(real.semantics(), bits)))
           : IntegerAttr::Get(element, bits);
  return type == element ? scalar : DenseElementsAttr::GetSplat(type.As<ShapedType>(), scalar);
}

SymbolicAttribute SymbolicAttribute::Of(Formula& formula, Attribute attribute) {
  if (!attribute || IsAbsent(attribute))
    return {{}, formula.Truth(false), {}, formula.Truth(false)};
  const std::optional<APInt> bits = BitsOf(attribute);
  return {attribute, formula.Truth(true), bits ? formula.Constant(*bits) : Term(),
          formula.Truth(!bits && attribute.Is<ElementsAttr>())};
}

SymbolicAttribute SymbolicAttribute::Number(Type type, Term bits) {
  Formula& formula = *bits->formula;
  if (bits->is_constant()) return Of(formula, NumberAttribute(type, bits->value));
  return {NumberAttribute(type, APInt(bits->width, 0)), formula.Truth(true), bits,
          formula.Truth(false), true};
}

SymbolicAttribute SymbolicAttribute::AnyNumber(Formula& formula, Type type) {
  SymbolicAttribute number = Number(type, formula.Variable(type.ElementTypeOrSelf().BitWidth()));
  if (type.Is<ShapedType>() && type.As<ShapedType>().NumElements() > 1)
    number.is_varied = formula.Variable(1);
  return number;
}

SymbolicAttribute SymbolicAttribute::AnyCase(Formula& formula, Context& context,
                                             const AttributeDefinition& declared, Term& is_valid) {
  const EnumDefinition& enumeration = *declared.enumeration;
  SymbolicAttribute any =
      Of(formula, EnumAttribute(context, declared, enumeration.cases.front().value));
  if (!any.value) return any;
  uint64_t all = 1;
  for (const EnumDefinition::Case& each : enumeration.cases) all |= each.value;
  const Term variable = formula.Variable(llvm::bit_width(all));
  if (enumeration.separator.empty()) {
    Term is_case = formula.Truth(false);
    for (const EnumDefinition::Case& each : enumeration.cases)
      is_case |= Is(variable, static_cast<int64_t>(each.value));
    is_valid &= is_case;
  } else {
    is_valid &= Is(variable & Like(variable, static_cast<int64_t>(~all)), 0);
  }
  any.value = Resize(variable, any.value->width, Sign::kUnsigned);
  any.is_open = true;
  any.declared = &declared;
  return any;
}

Type SymbolicAttribute::type() const {
  const bool is_number =
      sample.Is<IntegerAttr>() || sample.Is<FloatAttr>() || sample.Is<ElementsAttr>();
  return is_number ? sample.As<TypedAttr>().type() : Type();
}

Attribute SymbolicAttribute::In(const Model& model) const {
  if (Evaluate(is_present, model).isZero()) return {};
  if (!is_open) return sample;
  const APInt bits = Evaluate(value, model);
  if (declared && declared->enumeration->Contains(bits.getZExtValue())) {
    return EnumAttribute(sample.context(), *declared, bits.getZExtValue());
  }
  if (!type()) return sample;
  const Attribute uniform = NumberAttribute(type(), bits);
  // A larger one would take long to write, and is not confirmed anyway.
  constexpr int64_t kMaxVaried = 1 << 12;
  const auto shaped = type().As<ShapedType>();
  if (Evaluate(is_varied, model).isZero() || shaped.NumElements() > kMaxVaried) return uniform;
  const std::string_view element = uniform.As<DenseElementsAttr>().raw_data();
  std::string data;
  for (int64_t i = 0; i < shaped.NumElements(); ++i) data += element;
  data[data.size() - element.size()] ^= 1;
  return DenseElementsAttr::Get(shaped, data);
}

std::vector<Term> SymbolicAttribute::terms() const {
  return is_open ? std::vector{is_present, value, is_varied} : std::vector{is_present};
}

Term AreSame(const SymbolicAttribute& a, const SymbolicAttribute& b, bool as_numbers) {
  Formula& formula = *a.is_present->formula;
  Term are_equal = formula.Truth(a.sample == b.sample);
  const Format format = as_numbers && a.type() ? FormatOf(a.type()) : nullptr;
  if (a.is_open || b.is_open || format) {
    if (!AreOfOneClass(a, b)) {
      are_equal = formula.Truth(false);
    } else if (!a.value || !b.value) {
      return {};
    } else {
      are_equal = format ? FloatEqual(FromBits(a.value, format), FromBits(b.value, format))
                         : Equal(a.value, b.value);
      // Nothing is known of the other elements.
      const bool is_itself = a.value == b.value && a.is_varied == b.is_varied && !format;
      if (!is_itself)
        are_equal &= Equal(a.is_varied, b.is_varied) & (~a.is_varied | formula.Variable(1));
    }
  }
  return Equal(a.is_present, b.is_present) & (~a.is_present | are_equal);
}

}  // namespace graft::internal::prove
