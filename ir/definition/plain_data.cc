#include "ir/definition/plain_data.h"

#include <cstring>

#include "ir/definition/enum_definition.h"
#include "ir/definition/node_definition.h"
#include "ir/support/effort.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

using llvm::APFloat;
using llvm::APInt;

constexpr auto kRounding = APFloat::rmNearestTiesToEven;
constexpr uint32_t kMaxConvertedWidth = 1 << 12;

bool IsUnsigned(Type type) {
  const auto integer = type.As<IntegerType>();
  return integer && (integer.signedness() == Signedness::kUnsigned || integer.width() == 1);
}

bool IsConvertible(Type type) { return type.BitWidth() - 1 < kMaxConvertedWidth; }

// Some small formats lack a sign, a zero or a NaN.
bool CanHold(const llvm::fltSemantics& format, const APFloat& value) {
  return (!value.isNegative() || APFloat::semanticsHasSignedRepr(format)) &&
         (!value.isZero() || APFloat::semanticsHasZero(format)) &&
         (value.isFinite() || APFloat::semanticsHasNaN(format));
}

std::optional<APInt> ConvertBits(const APInt& bits, Type from, Type to) {
  const auto source = from.As<FloatType>(), target = to.As<FloatType>();
  if (!source && !target) {
    return IsUnsigned(from) ? bits.zextOrTrunc(to.BitWidth()) : bits.sextOrTrunc(to.BitWidth());
  }
  bool ignored = false;
  if (!target) {
    llvm::APSInt result(to.BitWidth(), IsUnsigned(to));
    const APFloat::opStatus status =
        APFloat(source.semantics(), bits).convertToInteger(result, APFloat::rmTowardZero, &ignored);
    return status == APFloat::opInvalidOp ? std::nullopt : std::optional<APInt>(result);
  }
  if (!source) {
    if (!CanHold(target.semantics(), APFloat(bits.roundToDouble(!IsUnsigned(from))))) {
      return std::nullopt;
    }
    APFloat result(target.semantics(), APFloat::uninitialized);
    result.convertFromAPInt(bits, !IsUnsigned(from), kRounding);
    return result.bitcastToAPInt();
  }
  APFloat value(source.semantics(), bits);
  if (!CanHold(target.semantics(), value)) return std::nullopt;
  value.convert(target.semantics(), kRounding, &ignored);
  return value.bitcastToAPInt();
}

void AppendBits(std::string& data, const APInt& bits, Type type) {
  data.append(reinterpret_cast<const char*>(bits.getRawData()), ElementByteSize(type));
}

std::optional<APInt> BitsOf(Attribute number) {
  if (const auto integer = number.As<IntegerAttr>()) return integer.value();
  if (const auto real = number.As<FloatAttr>()) return real.value().bitcastToAPInt();
  return std::nullopt;
}

Attribute ConvertDense(DenseElementsAttr dense, Type element) {
  Type from = dense.type().element_type(), to = element;
  if (from.Is<ComplexType>() && to.Is<ComplexType>()) {
    from = from.As<ComplexType>().element_type();
    to = to.As<ComplexType>().element_type();
  }
  if (!IsConvertible(from) || !IsConvertible(to)) return {};
  const std::string_view source = dense.raw_data();
  const size_t size = ElementByteSize(from);
  SpendEffort(source.size() / size);
  llvm::SmallVector<uint64_t, 2> words(llvm::divideCeil(size, sizeof(uint64_t)));
  std::string data;
  for (size_t at = 0; at < source.size(); at += size) {
    std::memcpy(words.data(), source.data() + at, size);
    const std::optional<APInt> bits = ConvertBits(APInt(from.BitWidth(), words), from, to);
    if (!bits) return {};
    AppendBits(data, *bits, to);
  }
  return DenseElementsAttr::Get(dense.type().WithElementType(element), data);
}

// A complex number is a list of its two parts.
std::optional<std::string> RawDataOf(Type type, llvm::ArrayRef<Attribute> elements) {
  std::string data;
  const auto complex = type.As<ComplexType>();
  for (const Attribute element : elements) {
    const auto parts = complex ? ListElements(element) : AttributeList{element};
    if (!parts || parts->size() != (complex ? 2 : 1)) return std::nullopt;
    const Type scalar = complex ? complex.element_type() : type;
    for (const Attribute part : *parts) {
      const std::optional<APInt> bits = BitsOf(FitNumber(part, scalar));
      if (!bits) return std::nullopt;
      AppendBits(data, *bits, scalar);
    }
  }
  return ElementByteSize(type) ? std::optional(data) : std::nullopt;
}

Attribute DenseArrayOf(Type type, llvm::ArrayRef<Attribute> elements) {
  const std::optional<std::string> data = RawDataOf(type, elements);
  return data ? DenseArrayAttr::Get(type, *data) : Attribute();
}

// The likeliest first. One that cannot be made is null.
AttributeList FormsOfList(const AttributeDefinition& declared, Attribute list,
                          llvm::ArrayRef<Attribute> elements) {
  Context& context = list.context();
  if (declared.syntax == AttributeSyntax::kDenseArray && declared.value_type) {
    return {DenseArrayOf(declared.value_type, elements)};
  }
  const Attribute array = ArrayAttr::Get(context, elements);
  AttributeList forms = {declared.syntax == AttributeSyntax::kArray ? array : list, array};
  llvm::SmallVector<int64_t, 2> shape = {std::ssize(elements)};
  AttributeList flat;
  for (const Attribute element : elements) {
    const std::optional<AttributeList> row = ListElements(element);
    if (row && shape.size() == 1) shape.push_back(std::ssize(*row));
    const bool is_even = row && std::ssize(*row) == shape[1] && flat.size() < kMaxListSize;
    flat.append(is_even ? *row : AttributeList{element});
  }
  for (const uint32_t width : {64, 32, 1}) {
    const Type type = IntegerType::Get(context, width);
    AttributeList narrow;
    for (const Attribute element : elements) narrow.push_back(FitNumber(element, type));
    if (!llvm::is_contained(narrow, Attribute())) forms.push_back(ArrayAttr::Get(context, narrow));
    forms.push_back(DenseArrayOf(type, elements));
    forms.push_back(DenseOf(RankedTensorType::Get(shape, type), flat));
  }
  return forms;
}

AttributeList FormsOfString(const AttributeDefinition& declared, StringAttr text) {
  if (declared.enumeration) {
    const std::optional<uint64_t> value = declared.enumeration->Parse(text.value());
    return {value ? EnumAttribute(text.context(), declared, *value) : Attribute()};
  }
  if (declared.mnemonic) {
    return {GetEnumAttribute(text.context(), declared.mnemonic.dialect, declared.mnemonic.name,
                             text.value())};
  }
  const Attribute symbol = SymbolRefAttr::Get(text);
  return {declared.syntax == AttributeSyntax::kSymbolRef ? symbol : text, symbol};
}

AttributeList FormsOf(const AttributeDefinition& declared, Attribute value) {
  if (const auto text = value.As<StringAttr>()) return FormsOfString(declared, text);
  if (const auto symbol = value.As<SymbolRefAttr>(); symbol && symbol.is_flat()) {
    return {declared.syntax == AttributeSyntax::kSymbolName ? symbol.root() : value, symbol.root()};
  }
  if (BitsOf(value)) {
    if (declared.value_type) return {FitNumber(value, declared.value_type)};
    Context& context = value.context();
    return {value, FitNumber(value, IntegerType::Get(context, 32)),
            FitNumber(value, IndexType::Get(context)),
            FitNumber(value, FloatType::Get(context, FloatFormat::kF32))};
  }
  if (value.Is<DenseElementsAttr>() && declared.syntax == AttributeSyntax::kPlain &&
      declared.constraint.Accepts(value)) {
    return {value};
  }
  const std::optional<AttributeList> elements = ListElements(value);
  return elements ? FormsOfList(declared, value, *elements) : AttributeList{value};
}

// What a string, a flat symbol or the case of an enum is called.
std::optional<std::string> NameIn(Attribute attribute) {
  if (const auto text = attribute.As<StringAttr>()) return std::string(text.value());
  if (const auto symbol = attribute.As<SymbolRefAttr>(); symbol && symbol.is_flat()) {
    return std::string(symbol.root().value());
  }
  std::string name = DialectNode(attribute).Case();
  return name.empty() ? std::nullopt : std::optional(std::move(name));
}

// The f64 is taken for a literal, and so is rounded to the other's type.
bool AreAlikeFloats(FloatAttr a, Attribute b) {
  const auto other = b.As<FloatAttr>();
  if (other && a.type().BitWidth() > other.type().BitWidth()) return AreAlikeFloats(other, a);
  const auto fitted = FitNumber(b, a.type()).As<FloatAttr>();
  return fitted && fitted.value() == a.value();
}

}  // namespace

std::optional<int64_t> IntegerOf(Attribute number) {
  const auto integer = number.As<IntegerAttr>();
  if (!integer || integer.type().BitWidth() == 0) return std::nullopt;
  const bool fits =
      IsUnsigned(integer.type()) ? integer.value().isIntN(63) : integer.value().isSignedIntN(64);
  return fits ? std::optional(integer.ToInt64()) : std::nullopt;
}

std::optional<int64_t> ListSize(Attribute list) {
  if (const auto array = list.As<ArrayAttr>()) return array.elements().size();
  if (const auto array = list.As<DenseArrayAttr>()) return array.size();
  if (const auto dense = list.As<DenseElementsAttr>()) return dense.type().NumElements();
  return std::nullopt;
}

Attribute ListElement(Attribute list, size_t index) {
  if (const auto array = list.As<ArrayAttr>()) return array.elements()[index];
  if (const auto array = list.As<DenseArrayAttr>()) return array.Element(index);
  return list.As<DenseElementsAttr>().Element(index);
}

std::optional<AttributeList> ListElements(Attribute list) {
  const std::optional<int64_t> size = ListSize(list);
  if (!size || static_cast<size_t>(*size) > kMaxListSize) return std::nullopt;
  SpendEffort(*size);
  AttributeList elements;
  for (int64_t i = 0; i < *size; ++i) elements.push_back(ListElement(list, i));
  return elements;
}

std::optional<IntegerList> ListIntegers(Attribute list) {
  const std::optional<AttributeList> elements = ListElements(list);
  if (!elements) return std::nullopt;
  IntegerList integers;
  for (const Attribute element : *elements) {
    const std::optional<int64_t> value = IntegerOf(element);
    if (!value) return std::nullopt;
    integers.push_back(*value);
  }
  return integers;
}

Attribute ListOf(Context& context, llvm::ArrayRef<Attribute> elements) {
  IntegerList integers;
  for (const Attribute element : elements) {
    const auto integer = element.As<IntegerAttr>();
    if (!integer || !integer.type().IsSignlessInteger(64)) return ArrayAttr::Get(context, elements);
    integers.push_back(integer.ToInt64());
  }
  return DenseArrayAttr::GetI64(context, integers);
}

Attribute ConvertElements(Attribute data, Type element) {
  if (const auto dense = data.As<DenseElementsAttr>()) {
    return dense.type().element_type() == element ? data : ConvertDense(dense, element);
  }
  std::optional<APInt> bits = BitsOf(data);
  if (!bits || !IsConvertible(data.As<TypedAttr>().type()) || !IsConvertible(element)) return {};
  bits = ConvertBits(*bits, data.As<TypedAttr>().type(), element);
  if (!bits) return {};
  const auto real = element.As<FloatType>();
  if (real) return FloatAttr::Get(real, APFloat(real.semantics(), *bits));
  return IntegerAttr::Get(element, *bits);
}

Attribute FitNumber(Attribute number, Type type) {
  if (!BitsOf(number)) return {};
  const Type own = number.As<TypedAttr>().type();
  if (own == type) return number;
  const Attribute converted = ConvertElements(number, type);
  if (const auto real = converted.As<FloatAttr>()) {
    const bool was_finite = !number.Is<FloatAttr>() || number.As<FloatAttr>().value().isFinite();
    return real.value().isFinite() == was_finite ? converted : Attribute();
  }
  return converted && number.Is<IntegerAttr>() && AreAlike(number, converted) ? converted
                                                                              : Attribute();
}

DenseElementsAttr DenseOf(ShapedType type, llvm::ArrayRef<Attribute> elements) {
  if (!type.HasStaticShape() || type.NumElements() != std::ssize(elements)) return {};
  const std::optional<std::string> data = RawDataOf(type.element_type(), elements);
  return data ? DenseElementsAttr::Get(type, *data) : DenseElementsAttr();
}

Attribute FitAttribute(const AttributeDefinition& declared, Attribute value) {
  for (const Attribute form : FormsOf(declared, value)) {
    if (form && declared.constraint.Accepts(form)) return form;
  }
  return {};
}

std::string DescribeMisfit(const AttributeDefinition& declared, Attribute value) {
  return StrCat("must be ",
                declared.enumeration ? declared.enumeration->Describe()
                                     : std::string(declared.constraint.summary()),
                ", not ", value);
}

Attribute CaseOrSelf(const AttributeDefinition& declared, Attribute value) {
  const auto integer = value.As<IntegerAttr>();
  if (!integer || !declared.enumeration) return value;
  const uint64_t number = integer.value().getLimitedValue();
  if (!declared.enumeration->Contains(number)) return value;
  return StringAttr::Get(value.context(), declared.enumeration->Spell(number));
}

bool AreAlike(Attribute a, Attribute b) {
  const auto dense = a.As<DenseElementsAttr>(), other = b.As<DenseElementsAttr>();
  if (dense && other && dense.type().shape() != other.type().shape()) return false;
  if (dense && dense.is_splat() && (other ? other.is_splat() : BitsOf(b).has_value())) {
    return AreAlike(dense.Element(0), other ? other.Element(0) : b);
  }
  if (other && !dense) return AreAlike(b, a);
  if (a.Is<FloatAttr>()) return AreAlikeFloats(a.As<FloatAttr>(), b);
  if (b.Is<FloatAttr>()) return AreAlikeFloats(b.As<FloatAttr>(), a);
  if (const auto x = a.As<IntegerAttr>(), y = b.As<IntegerAttr>(); x && y) {
    return x == y || (x.type().BitWidth() > 0 && y.type().BitWidth() > 0 &&
                      llvm::APSInt::isSameValue(llvm::APSInt(x.value(), IsUnsigned(x.type())),
                                                llvm::APSInt(y.value(), IsUnsigned(y.type()))));
  }
  if (a.Is<StringAttr>() || b.Is<StringAttr>()) return NameIn(a) == NameIn(b);
  if (const auto x = a.As<DictionaryAttr>(), y = b.As<DictionaryAttr>(); x && y) {
    SpendEffort(x.entries().size());
    return std::ranges::equal(x.entries(), y.entries(), [](const auto& left, const auto& right) {
      return left.name == right.name && AreAlike(left.value, right.value);
    });
  }
  const std::optional<int64_t> size = ListSize(a);
  if (!size || size != ListSize(b)) return a == b;
  SpendEffort(*size);
  for (int64_t i = 0; i < *size; ++i) {
    if (!AreAlike(ListElement(a, i), ListElement(b, i))) return false;
  }
  return true;
}

}  // namespace graft::internal
