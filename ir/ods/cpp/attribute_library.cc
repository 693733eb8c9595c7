// The library's part on attributes other than dense data.

#include <cmath>

#include "ir/definition/node_definition.h"
#include "ir/ods/cpp/binding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace graft::internal::cpp {
namespace {

using llvm::APFloat;
using llvm::APInt;
using std::optional;

struct BoolAttr : IntegerAttr {
  using IntegerAttr::IntegerAttr;
  static constexpr std::string_view kClassName = "BoolAttr";
};

struct FlatSymbolRefAttr : SymbolRefAttr {
  using SymbolRefAttr::SymbolRefAttr;
  static constexpr std::string_view kClassName = "FlatSymbolRefAttr";
};

template <typename T>
struct DenseArrayOf : DenseArrayAttr {
  using DenseArrayAttr::DenseArrayAttr;
  static constexpr std::string_view kClassName = std::is_same_v<T, bool>      ? "DenseBoolArrayAttr"
                                                 : std::is_same_v<T, int8_t>  ? "DenseI8ArrayAttr"
                                                 : std::is_same_v<T, int16_t> ? "DenseI16ArrayAttr"
                                                 : std::is_same_v<T, int32_t> ? "DenseI32ArrayAttr"
                                                 : std::is_same_v<T, int64_t> ? "DenseI64ArrayAttr"
                                                 : std::is_same_v<T, float>   ? "DenseF32ArrayAttr"
                                                                              : "DenseF64ArrayAttr";
};

// The signless or float type that holds a `T`.
template <typename T>
Type TypeFor(Context& context) {
  constexpr NumberType kNumber = NumberType::Of<T>();
  if (!kNumber.is_float()) return IntegerType::Get(context, kNumber.width);
  return FloatType::Get(context, kNumber.width == 32 ? FloatFormat::kF32 : FloatFormat::kF64);
}

bool IsIntOrIndex(Type type) { return type.Is<IntegerType>() || type.Is<IndexType>(); }

// Past 64 bits, only a signed type takes the sign along.
optional<IntegerAttr> MakeInteger(Type type, int64_t value) {
  if (!IsIntOrIndex(type)) return std::nullopt;
  const bool is_signed =
      type.Is<IntegerType>() && type.As<IntegerType>().signedness() == Signedness::kSigned;
  return IntegerAttr::Get(type, APInt(type.BitWidth(), value, is_signed, /*implicitTrunc=*/true));
}

optional<IntegerAttr> MakeInteger(Type type, const APInt& value) {
  if (!IsIntOrIndex(type) || type.BitWidth() != value.getBitWidth()) return std::nullopt;
  return IntegerAttr::Get(type, value);
}

optional<FloatAttr> MakeFloat(Type type, double value) {
  const auto real = type.As<FloatType>();
  if (!real || (!std::isfinite(value) && !APFloat::semanticsHasNaN(real.semantics())) ||
      (std::signbit(value) && !APFloat::semanticsHasSignedRepr(real.semantics()))) {
    return std::nullopt;
  }
  return FloatAttr::Get(real, value);
}

optional<FloatAttr> MakeFloat(Type type, const APFloat& value) {
  const auto real = type.As<FloatType>();
  if (!real || &real.semantics() != &value.getSemantics()) return std::nullopt;
  return FloatAttr::Get(real, value);
}

template <typename T>
auto MakeScalar(Context& context, const T& value) {
  if constexpr (std::is_same_v<T, std::string>) {
    return StringAttr::Get(context, value);
  } else if constexpr (std::is_same_v<T, Type>) {
    return TypeAttr::Get(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return BoolAttr(IntegerAttr::GetBool(context, value).storage());
  } else if constexpr (std::is_floating_point_v<T>) {
    return FloatAttr::Get(TypeFor<T>(context).template As<FloatType>(), value);
  } else {
    return IntegerAttr::Get(TypeFor<T>(context), value);
  }
}

template <typename T>
DenseArrayOf<T> MakeDenseArray(Context& context, llvm::ArrayRef<T> values) {
  return DenseArrayOf<T>(DenseArrayAttr::Get(TypeFor<T>(context), AsBytes<T>(values)).storage());
}

// What a dialect without a definition means by a type after its attribute is unknown.
optional<Type> TypeOf(TypedAttr attribute) {
  const DialectNode node{Attribute(attribute)};
  return If(!attribute.Is<OpaqueAttr>() || (node && node.definition().is_typed), attribute.type());
}

FlatSymbolRefAttr MakeSymbolRef(Context* context, const std::string& name) {
  return FlatSymbolRefAttr(SymbolRefAttr::Get(StringAttr::Get(*context, name)).storage());
}

template <typename T>
constexpr auto kBuildScalar =
    [](BuilderRef b, const T& value) { return MakeScalar(b.context, value); };
template <typename T>
constexpr auto kGetScalar = [](Context* c, const T& value) { return MakeScalar(*c, value); };
template <typename T>
constexpr auto kBuildArray = [](BuilderRef b, const ListOf<T>& values) {
  ListOf<Attribute> elements;
  for (const T& value : values) elements.push_back(MakeScalar(b.context, value));
  return ArrayAttr::Get(b.context, elements);
};
template <typename T>
constexpr auto kBuildDenseArray =
    [](BuilderRef b, const ListOf<T>& values) { return MakeDenseArray<T>(b.context, values); };
template <typename T>
constexpr auto kGetDenseArray =
    [](Context* c, const ListOf<T>& values) { return MakeDenseArray<T>(*c, values); };
template <typename T>
constexpr auto kAsArrayRef = [](DenseArrayOf<T> array) {
  return llvm::ArrayRef(reinterpret_cast<const T*>(array.raw_data().data()), array.size());
};
template <typename T>
constexpr auto kAsRange = [](ArrayAttr array) -> optional<ListOf<T>> {
  ListOf<T> elements;
  for (const Attribute element : array.elements()) {
    if (!elements.emplace_back(element.As<T>())) return std::nullopt;
  }
  return elements;
};
constexpr auto kSignedValue = [](IntegerAttr integer) {
  return integer.type().BitWidth() > 0 ? integer.value().trySExtValue() : 0;
};

constexpr LibraryEntry kEntries[] = {
    // Reading them.
    Entry(".getContext", [](Attribute attribute) { return &attribute.context(); }),
    Entry(".getType", [](TypedAttr attribute) { return TypeOf(attribute); }),
    Entry("getElementTypeOrSelf",
          [](TypedAttr attribute) {
            const optional<Type> type = TypeOf(attribute);
            return type ? optional(type->ElementTypeOrSelf()) : std::nullopt;
          }),
    Entry(".getValue", [](BoolAttr truth) { return truth.ToInt64() != 0; }),
    Entry(".getValue", [](IntegerAttr integer) { return integer.value(); }),
    Entry(".getValue", [](FloatAttr real) { return real.value(); }),
    Entry(".getValue", [](StringAttr text) { return std::string(text.value()); }),
    Entry(".getValue", [](TypeAttr type) { return type.value(); }),
    Entry(".getValue", [](ArrayAttr array) { return array.elements(); }),
    Entry(".getValue", [](FlatSymbolRefAttr symbol) { return std::string(symbol.root().value()); }),
    Entry(".getInt", kSignedValue),
    Entry(".getSInt", kSignedValue),
    Entry(".getUInt", [](IntegerAttr integer) { return integer.value().tryZExtValue(); }),
    Entry(".getValueAsDouble",
          [](FloatAttr real) {
            APFloat value = real.value();
            bool loses_information = false;
            value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &loses_information);
            return value.convertToDouble();
          }),
    Entry(".strref", [](StringAttr text) { return std::string(text.value()); }),
    Entry(".str", [](StringAttr text) { return std::string(text.value()); }),
    Entry(".size", [](StringAttr text) { return text.value().size(); }),
    Entry(".size", [](ArrayAttr array) { return array.elements().size(); }),
    Entry(".size", [](DictionaryAttr dictionary) { return dictionary.entries().size(); }),
    Entry(".size", [](DenseArrayAttr array) -> int64_t { return array.size(); }),
    Entry(".empty", [](StringAttr text) { return text.value().empty(); }),
    Entry(".empty", [](ArrayAttr array) { return array.elements().empty(); }),
    Entry(".empty", [](DictionaryAttr dictionary) { return dictionary.empty(); }),
    Entry(".empty", [](DenseArrayAttr array) { return array.size() == 0; }),
    Entry(".get",
          [](DictionaryAttr dictionary, const std::string& name) { return dictionary.Find(name); }),
    Entry(".contains",
          [](DictionaryAttr dictionary, const std::string& name) {
            return static_cast<bool>(dictionary.Find(name));
          }),
    Entry(".isIdentity", [](AffineMapAttr map) { return map.IsIdentity(); }),
    Entry(".asArrayRef", kAsArrayRef<bool>),
    Entry(".asArrayRef", kAsArrayRef<int8_t>),
    Entry(".asArrayRef", kAsArrayRef<int16_t>),
    Entry(".asArrayRef", kAsArrayRef<int32_t>),
    Entry(".asArrayRef", kAsArrayRef<int64_t>),
    Entry(".asArrayRef", kAsArrayRef<float>),
    Entry(".asArrayRef", kAsArrayRef<double>),
    Entry(".getAsRange<IntegerAttr>", kAsRange<IntegerAttr>),
    Entry(".getAsRange<FloatAttr>", kAsRange<FloatAttr>),
    Entry(".getAsRange<StringAttr>", kAsRange<StringAttr>),
    Entry(".getAsValueRange<IntegerAttr>",
          [](ArrayAttr array) -> optional<ListOf<APInt>> {
            const auto integers = kAsRange<IntegerAttr>(array);
            if (!integers) return std::nullopt;
            return llvm::map_to_vector<4>(*integers, [](IntegerAttr n) { return n.value(); });
          }),

    // Making them.
    Entry("UnitAttr::get", [](Context* context) { return UnitAttr::Get(*context); }),
    Entry("TypeAttr::get", [](Type type) { return TypeAttr::Get(type); }),
    Entry("BoolAttr::get", kGetScalar<bool>),
    Entry("StringAttr::get", kGetScalar<std::string>),
    Entry("IntegerAttr::get", [](Type type, int64_t value) { return MakeInteger(type, value); }),
    Entry("IntegerAttr::get",
          [](Type type, const APInt& value) { return MakeInteger(type, value); }),
    Entry("FloatAttr::get", [](Type type, double value) { return MakeFloat(type, value); }),
    Entry("FloatAttr::get", [](Type type, const APFloat& value) { return MakeFloat(type, value); }),
    Entry("ArrayAttr::get",
          [](Context* c, const ListOf<Attribute>& all) { return ArrayAttr::Get(*c, all); }),
    Entry("SymbolRefAttr::get",
          [](Context* c, const std::string& name) { return MakeSymbolRef(c, name); }),
    Entry("FlatSymbolRefAttr::get",
          [](Context* c, const std::string& name) { return MakeSymbolRef(c, name); }),
    Entry("DenseBoolArrayAttr::get", kGetDenseArray<bool>),
    Entry("DenseI32ArrayAttr::get", kGetDenseArray<int32_t>),
    Entry("DenseI64ArrayAttr::get", kGetDenseArray<int64_t>),
    Entry(".getUnitAttr", [](BuilderRef b) { return UnitAttr::Get(b.context); }),
    Entry(".getBoolAttr", kBuildScalar<bool>),
    Entry(".getStringAttr", kBuildScalar<std::string>),
    Entry(".getIntegerAttr",
          [](BuilderRef, Type type, int64_t value) { return MakeInteger(type, value); }),
    Entry(".getIntegerAttr",
          [](BuilderRef, Type type, const APInt& value) { return MakeInteger(type, value); }),
    Entry(".getIndexAttr",
          [](BuilderRef b, int64_t value) {
            return IntegerAttr::Get(IndexType::Get(b.context), value);
          }),
    Entry(".getI8IntegerAttr", kBuildScalar<int8_t>),
    Entry(".getI16IntegerAttr", kBuildScalar<int16_t>),
    Entry(".getI32IntegerAttr", kBuildScalar<int32_t>),
    Entry(".getI64IntegerAttr", kBuildScalar<int64_t>),
    Entry(".getSI32IntegerAttr",
          [](BuilderRef b, int32_t value) {
            return MakeInteger(IntegerType::Get(b.context, 32, Signedness::kSigned), value);
          }),
    Entry(".getUI32IntegerAttr",
          [](BuilderRef b, uint32_t value) {
            return MakeInteger(IntegerType::Get(b.context, 32, Signedness::kUnsigned), value);
          }),
    Entry(".getFloatAttr",
          [](BuilderRef, Type type, double value) { return MakeFloat(type, value); }),
    Entry(".getFloatAttr",
          [](BuilderRef, Type type, const APFloat& value) { return MakeFloat(type, value); }),
    Entry(".getF16FloatAttr",
          [](BuilderRef b, float value) {
            return FloatAttr::Get(FloatType::Get(b.context, FloatFormat::kF16), value);
          }),
    Entry(".getF32FloatAttr", kBuildScalar<float>),
    Entry(".getF64FloatAttr", kBuildScalar<double>),
    Entry(
        ".getArrayAttr",
        [](BuilderRef b, const ListOf<Attribute>& all) { return ArrayAttr::Get(b.context, all); }),
    Entry(".getBoolArrayAttr", kBuildArray<bool>),
    Entry(".getI32ArrayAttr", kBuildArray<int32_t>),
    Entry(".getI64ArrayAttr", kBuildArray<int64_t>),
    Entry(".getIndexArrayAttr",
          [](BuilderRef b, const ListOf<int64_t>& values) {
            ListOf<Attribute> elements;
            for (const int64_t value : values)
              elements.push_back(IntegerAttr::Get(IndexType::Get(b.context), value));
            return ArrayAttr::Get(b.context, elements);
          }),
    Entry(".getF32ArrayAttr", kBuildArray<float>),
    Entry(".getF64ArrayAttr", kBuildArray<double>),
    Entry(".getStrArrayAttr", kBuildArray<std::string>),
    Entry(".getTypeArrayAttr", kBuildArray<Type>),
    Entry(".getDenseBoolArrayAttr", kBuildDenseArray<bool>),
    Entry(".getDenseI8ArrayAttr", kBuildDenseArray<int8_t>),
    Entry(".getDenseI16ArrayAttr", kBuildDenseArray<int16_t>),
    Entry(".getDenseI32ArrayAttr", kBuildDenseArray<int32_t>),
    Entry(".getDenseI64ArrayAttr", kBuildDenseArray<int64_t>),
    Entry(".getDenseF32ArrayAttr", kBuildDenseArray<float>),
    Entry(".getDenseF64ArrayAttr", kBuildDenseArray<double>),
    // Of lists whose elements graft has no type for, only `{}` can be given.
    Entry(".getAffineMapArrayAttr",
          [](BuilderRef b, Nothing) { return ArrayAttr::Get(b.context, {}); }),
    Entry(".getDictionaryAttr",
          [](BuilderRef b, Nothing) { return DictionaryAttr::Get(b.context, {}); }),
};

}  // namespace

llvm::ArrayRef<LibraryEntry> AttributeLibrary() { return kEntries; }

}  // namespace graft::internal::cpp
