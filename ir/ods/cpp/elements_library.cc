// The library's part on dense data.

#include "ir/ods/cpp/binding.h"
#include "ir/support/effort.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::cpp {
namespace {

using llvm::APFloat;
using llvm::APInt;
using std::optional;

// A splat may stand for more elements than any list could hold.
constexpr int64_t kMaxElementsListed = 1 << 20;

bool IsIntOrIndex(Type type) { return type.Is<IntegerType>() || type.Is<IndexType>(); }

// Whether MLIR takes elements of that type for a `T`, which is a plain number.
template <typename T>
bool Holds(Type element) {
  if (element.BitWidth() != NumberType::Of<T>().width) return false;
  if (std::is_floating_point_v<T>) return element.Is<FloatType>();
  const auto integer = element.As<IntegerType>();
  const auto opposite = std::is_signed_v<T> ? Signedness::kUnsigned : Signedness::kSigned;
  return IsIntOrIndex(element) && !(integer && integer.signedness() == opposite);
}

template <typename T>
optional<T> ElementAs(DenseElementsAttr dense, size_t index) {
  const Attribute element = dense.Element(index);
  const auto integer = element.As<IntegerAttr>();
  const auto real = element.As<FloatAttr>();
  if constexpr (std::derived_from<T, Attribute>) {
    return If(element.Is<T>(), element.As<T>());
  } else if constexpr (std::same_as<T, APInt>) {
    return integer ? optional(integer.value()) : std::nullopt;
  } else if constexpr (std::same_as<T, APFloat>) {
    return real ? optional(real.value()) : std::nullopt;
  } else if (!Holds<T>(dense.type().element_type())) {
    return std::nullopt;
  } else {
    return static_cast<T>(real ? static_cast<T>(real.value().convertToDouble())
                               : static_cast<T>(integer.ToInt64()));
  }
}

template <typename T>
constexpr auto kSplatValue = [](DenseElementsAttr dense) {
  return dense.is_splat() ? ElementAs<T>(dense, 0) : std::nullopt;
};

template <typename T>
constexpr auto kValues = [](DenseElementsAttr dense) -> optional<ListOf<T>> {
  const int64_t count = dense.type().NumElements();
  if (count > kMaxElementsListed) return std::nullopt;
  SpendEffort(count);
  ListOf<T> values;
  for (int64_t i = 0; i < count; ++i) {
    optional<T> value = ElementAs<T>(dense, i);
    if (!value) return std::nullopt;
    values.push_back(*std::move(value));
  }
  return values;
};

// One value makes a splat.
bool Fills(ShapedType type, size_t count) {
  return type.HasStaticShape() && (count == 1 || static_cast<int64_t>(count) == type.NumElements());
}

template <typename T>
optional<DenseElementsAttr> FromNumbers(ShapedType type, llvm::ArrayRef<T> values) {
  if (!Holds<T>(type.element_type()) || !Fills(type, values.size())) return std::nullopt;
  return DenseElementsAttr::Get(type, AsBytes<T>(values));
}

// The bits of a scalar, if it can be an element of that type.
optional<APInt> BitsOf(const APInt& value, Type element) {
  return If(IsIntOrIndex(element) && element.BitWidth() == value.getBitWidth(), value);
}

optional<APInt> BitsOf(const APFloat& value, Type element) {
  const auto real = element.As<FloatType>();
  return If(real && &real.semantics() == &value.getSemantics(), value.bitcastToAPInt());
}

optional<APInt> BitsOf(Attribute value, Type element) {
  if (!value.Is<TypedAttr>() || value.As<TypedAttr>().type() != element) return std::nullopt;
  if (const auto real = value.As<FloatAttr>()) return real.value().bitcastToAPInt();
  return value.Is<IntegerAttr>() ? optional(value.As<IntegerAttr>().value()) : std::nullopt;
}

template <typename T>
optional<DenseElementsAttr> FromScalars(ShapedType type, llvm::ArrayRef<T> values) {
  const size_t size = ElementByteSize(type.element_type());
  if (size == 0 || !Fills(type, values.size())) return std::nullopt;
  std::string raw;
  for (const T& value : values) {
    const optional<APInt> bits = BitsOf(value, type.element_type());
    if (!bits) return std::nullopt;
    raw.append(reinterpret_cast<const char*>(bits->getRawData()), size);
  }
  return DenseElementsAttr::Get(type, raw);
}

template <typename T>
constexpr auto kFromNumbers =
    [](ShapedType type, const ListOf<T>& values) { return FromNumbers<T>(type, values); };
template <typename T>
constexpr auto kFromScalars =
    [](ShapedType type, const ListOf<T>& values) { return FromScalars<T>(type, values); };

template <typename T, bool kIsIndex = false>
constexpr auto kBuildTensor = [](BuilderRef b, const ListOf<T>& values) {
  const Type element = kIsIndex ? Type(IndexType::Get(b.context))
                                : IntegerType::Get(b.context, NumberType::Of<T>().width);
  return FromNumbers<T>(RankedTensorType::Get({std::ssize(values)}, element), values);
};

// The same data with another type.
optional<DenseElementsAttr> Retype(DenseElementsAttr dense, ShapedType type, bool may_resize) {
  if (!type.HasStaticShape() || type.element_type() != dense.type().element_type() ||
      (may_resize ? !dense.is_splat() : type.NumElements() != dense.type().NumElements())) {
    return std::nullopt;
  }
  return DenseElementsAttr::Get(type, dense.data());
}

// `getZeroAttr` and `getOneAttr`, which give null for a type that has no such constant.
template <int kValue>
constexpr auto kBuildConstant = [](BuilderRef, Type type) -> optional<TypedAttr> {
  const bool is_dense = type.Is<VectorType>() || type.Is<RankedTensorType>();
  const Type element = is_dense ? type.ElementTypeOrSelf() : type;
  TypedAttr scalar;
  if (const auto real = element.As<FloatType>()) {
    if (!APFloat::semanticsHasZero(real.semantics())) return std::nullopt;
    scalar = FloatAttr::Get(real, kValue);
  } else if (IsIntOrIndex(element)) {
    scalar = IntegerAttr::Get(element, kValue);
  }
  if (!scalar || !is_dense) return scalar;
  if (!type.As<ShapedType>().HasStaticShape()) return std::nullopt;
  return DenseElementsAttr::GetSplat(type.As<ShapedType>(), scalar);
};

constexpr LibraryEntry kEntries[] = {
    Entry(".getType", [](ElementsAttr elements) { return elements.type(); }),
    Entry(".getShapedType", [](ElementsAttr elements) { return elements.type(); }),
    Entry(".size", [](ElementsAttr elements) { return elements.type().NumElements(); }),
    Entry(".empty", [](ElementsAttr elements) { return elements.type().NumElements() == 0; }),
    Entry(".getNumElements", [](ElementsAttr elements) { return elements.type().NumElements(); }),
    Entry(".getElementType", [](ElementsAttr elements) { return elements.type().element_type(); }),
    Entry(".isSplat",
          [](ElementsAttr elements) {
            if (const auto dense = elements.As<DenseElementsAttr>()) return dense.is_splat();
            const auto strings = elements.As<DenseStringElementsAttr>();
            return strings ? strings.is_splat() : elements.type().NumElements() == 1;
          }),
    Entry(".getSplatValue<APInt>", kSplatValue<APInt>),
    Entry(".getSplatValue<APFloat>", kSplatValue<APFloat>),
    Entry(".getSplatValue<Attribute>", kSplatValue<Attribute>),
    Entry(".getSplatValue<TypedAttr>", kSplatValue<TypedAttr>),
    Entry(".getSplatValue<IntegerAttr>", kSplatValue<IntegerAttr>),
    Entry(".getSplatValue<FloatAttr>", kSplatValue<FloatAttr>),
    Entry(".getSplatValue<bool>", kSplatValue<bool>),
    Entry(".getSplatValue<int32_t>", kSplatValue<int32_t>),
    Entry(".getSplatValue<int64_t>", kSplatValue<int64_t>),
    Entry(".getSplatValue<float>", kSplatValue<float>),
    Entry(".getSplatValue<double>", kSplatValue<double>),
    Entry(".getValues<APInt>", kValues<APInt>),
    Entry(".getValues<APFloat>", kValues<APFloat>),
    Entry(".getValues<Attribute>", kValues<Attribute>),
    Entry(".getValues<IntegerAttr>", kValues<IntegerAttr>),
    Entry(".getValues<bool>", kValues<bool>),
    Entry(".getValues<int32_t>", kValues<int32_t>),
    Entry(".getValues<int64_t>", kValues<int64_t>),
    Entry(".getValues<float>", kValues<float>),
    Entry(".getValues<double>", kValues<double>),

    Entry(".reshape",
          [](DenseElementsAttr dense, ShapedType type) { return Retype(dense, type, false); }),
    Entry(".resizeSplat",
          [](DenseElementsAttr dense, ShapedType type) { return Retype(dense, type, true); }),
    Entry("DenseElementsAttr::get", kFromNumbers<bool>),
    Entry("DenseElementsAttr::get", kFromNumbers<int32_t>),
    Entry("DenseElementsAttr::get", kFromNumbers<int64_t>),
    Entry("DenseElementsAttr::get", kFromNumbers<float>),
    Entry("DenseElementsAttr::get", kFromNumbers<double>),
    Entry("DenseElementsAttr::get", kFromScalars<APInt>),
    Entry("DenseElementsAttr::get", kFromScalars<APFloat>),
    Entry("DenseElementsAttr::get", kFromScalars<Attribute>),
    Entry(".getI32TensorAttr", kBuildTensor<int32_t>),
    Entry(".getI64TensorAttr", kBuildTensor<int64_t>),
    Entry(".getIndexTensorAttr", kBuildTensor<int64_t, true>),
    Entry(".getZeroAttr", kBuildConstant<0>),
    Entry(".getOneAttr", kBuildConstant<1>),
};

}  // namespace

llvm::ArrayRef<LibraryEntry> ElementsLibrary() { return kEntries; }

}  // namespace graft::internal::cpp
