// The library's part on types.

#include "ir/definition/layouts.h"
#include "ir/definition/shapes.h"
#include "ir/ods/cpp/binding.h"
#include "ir/support/limits.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::cpp {

template <>
struct Binding<Signedness> {
  static CppType Describe() { return SignednessType(); }
  static std::optional<Signedness> Read(Context& /*context*/, const Datum& datum) {
    return If(*datum.integer() <= 2, static_cast<Signedness>(*datum.integer()));
  }
  static Datum Write(Signedness value) { return static_cast<int64_t>(value); }
};

namespace {

using enum FloatFormat;
using enum Signedness;
using std::optional;

bool IsIntOrFloat(Type type) { return type.Is<IntegerType>() || type.Is<FloatType>(); }

bool CanBeInVector(Type type) {
  return IsIntOrFloat(type) || type.Is<IndexType>() || type.Is<OpaqueType>();
}

bool CanBeInTensor(Type type) {
  return CanBeInVector(type) || type.Is<ComplexType>() || type.Is<VectorType>();
}

optional<IntegerType> MakeInteger(Context& context, unsigned width, Signedness signedness) {
  if (width > kMaxIntegerWidth) return std::nullopt;
  return IntegerType::Get(context, width, signedness);
}

optional<VectorType> MakeVector(llvm::ArrayRef<int64_t> shape, Type element,
                                llvm::ArrayRef<bool> scalable) {
  if (!CanBeInVector(element) || (!scalable.empty() && scalable.size() != shape.size()) ||
      llvm::any_of(shape, [](int64_t extent) { return extent <= 0; })) {
    return std::nullopt;
  }
  return VectorType::Get(shape, element, scalable);
}

optional<RankedTensorType> MakeTensor(llvm::ArrayRef<int64_t> shape, Type element) {
  const auto is_extent = [](int64_t extent) { return extent >= 0 || extent == kDynamic; };
  if (!CanBeInTensor(element) || !llvm::all_of(shape, is_extent)) return std::nullopt;
  return RankedTensorType::Get(shape, element);
}

optional<ShapedType> WithElements(ShapedType type, Type element) {
  const bool fits = type.Is<VectorType>()
                        ? CanBeInVector(element)
                        : CanBeInTensor(element) || (!IsTensor(type) && IsMemRef(element));
  return fits ? optional(type.WithElementType(element)) : std::nullopt;
}

ListOf<bool> ScalableDimensions(VectorType type) {
  ListOf<bool> flags;
  for (size_t i = 0; i < type.rank(); ++i) flags.push_back(type.IsScalableDimension(i));
  return flags;
}

optional<ShapedType> WithShape(ShapedType type, llvm::ArrayRef<int64_t> shape, Type element) {
  if (const auto vector = type.As<VectorType>()) {
    return MakeVector(shape, element,
                      vector.is_scalable() ? ScalableDimensions(vector) : ListOf<bool>());
  }
  if (!IsTensor(type)) return std::nullopt;
  const optional<RankedTensorType> plain = MakeTensor(shape, element);
  const auto ranked = type.As<RankedTensorType>();
  return plain && ranked ? RankedTensorType::Get(shape, element, ranked.encoding()) : plain;
}

optional<int64_t> Extent(ShapedType type, unsigned index) {
  return index < type.rank() ? optional(type.shape()[index]) : std::nullopt;
}

void Flatten(TupleType tuple, ListOf<Type>& leaves) {
  for (const Type type : tuple.types()) {
    type.Is<TupleType>() ? Flatten(type.As<TupleType>(), leaves) : leaves.push_back(type);
  }
}

// NOLINTBEGIN(google-readability-casting): it takes each enum that is filled in for a cast.
template <Signedness kSignedness>
constexpr auto kIsInteger = [](Type type) {
  return type.Is<IntegerType>() && type.As<IntegerType>().signedness() == kSignedness;
};
template <Signedness kSignedness>
constexpr auto kIsIntegerOfWidth = [](Type type, unsigned width) {
  return kIsInteger<kSignedness>(type) && type.BitWidth() == width;
};
template <Signedness kSignedness>
constexpr auto kHasSignedness = [](IntegerType type) { return type.signedness() == kSignedness; };
template <FloatFormat kFormat>
constexpr auto kIsFloat =
    [](Type type) { return type.Is<FloatType>() && type.As<FloatType>().format() == kFormat; };

template <uint32_t kWidth>
constexpr auto kBuildInteger = [](BuilderRef b) { return IntegerType::Get(b.context, kWidth); };
template <FloatFormat kFormat>
constexpr auto kBuildFloat = [](BuilderRef b) { return FloatType::Get(b.context, kFormat); };
template <FloatFormat kFormat>
constexpr auto kGetFloat = [](Context* context) { return FloatType::Get(*context, kFormat); };
// NOLINTEND(google-readability-casting)

constexpr LibraryEntry kEntries[] = {
    Entry(".getContext", [](Type type) { return &type.context(); }),
    Entry(".getContext", [](BuilderRef b) { return &b.context; }),
    Entry(".getUnknownLoc", [](BuilderRef) { return SomeLocation(); }),

    // Any type.
    Entry(".isIndex", [](Type type) { return type.Is<IndexType>(); }),
    Entry(".isInteger", [](Type type) { return type.Is<IntegerType>(); }),
    Entry(".isInteger",
          [](Type type, unsigned width) {
            return type.Is<IntegerType>() && type.BitWidth() == width;
          }),
    Entry(".isSignlessInteger", kIsInteger<kSignless>),
    Entry(".isSignlessInteger", kIsIntegerOfWidth<kSignless>),
    Entry(".isSignedInteger", kIsInteger<kSigned>),
    Entry(".isSignedInteger", kIsIntegerOfWidth<kSigned>),
    Entry(".isUnsignedInteger", kIsInteger<kUnsigned>),
    Entry(".isUnsignedInteger", kIsIntegerOfWidth<kUnsigned>),
    Entry(".isFloat", [](Type type) { return type.Is<FloatType>(); }),
    Entry(".isBF16", kIsFloat<kBF16>),
    Entry(".isTF32", kIsFloat<kTF32>),
    Entry(".isF16", kIsFloat<kF16>),
    Entry(".isF32", kIsFloat<kF32>),
    Entry(".isF64", kIsFloat<kF64>),
    Entry(".isF80", kIsFloat<kF80>),
    Entry(".isF128", kIsFloat<kF128>),
    Entry(".isIntOrFloat", [](Type type) { return IsIntOrFloat(type); }),
    Entry(".isIntOrIndex",
          [](Type type) { return type.Is<IntegerType>() || type.Is<IndexType>(); }),
    Entry(".isIntOrIndexOrFloat",
          [](Type type) { return IsIntOrFloat(type) || type.Is<IndexType>(); }),
    Entry(".isSignlessIntOrIndex", [](Type type) { return IsSignlessIntegerOrIndex(type); }),
    Entry(".isSignlessIntOrFloat",
          [](Type type) { return type.IsSignlessInteger() || type.Is<FloatType>(); }),
    Entry(".isSignlessIntOrIndexOrFloat",
          [](Type type) { return IsSignlessIntegerOrIndex(type) || type.Is<FloatType>(); }),
    Entry(".getIntOrFloatBitWidth",
          [](Type type) { return If(IsIntOrFloat(type), type.BitWidth()); }),
    Entry("getElementTypeOrSelf", [](Type type) { return type.ElementTypeOrSelf(); }),
    Entry("getElementTypeOrSelf", [](Value value) { return value.type().ElementTypeOrSelf(); }),
    Entry("getI1SameShape", [](Type type) { return BoolOfSameShape(type); }),

    // Scalars, tuples and functions.
    Entry(".getWidth", [](IntegerType type) { return type.width(); }),
    Entry(".getWidth", [](FloatType type) { return type.width(); }),
    Entry(".getSignedness", [](IntegerType type) { return type.signedness(); }),
    Entry(".isSignless", kHasSignedness<kSignless>),
    Entry(".isSigned", kHasSignedness<kSigned>),
    Entry(".isUnsigned", kHasSignedness<kUnsigned>),
    Entry(".getElementType", [](ComplexType type) { return type.element_type(); }),
    Entry(".getTypes", [](TupleType type) { return type.types(); }),
    Entry(".size", [](TupleType type) { return type.types().size(); }),
    Entry("getFlattenedTypes",
          [](TupleType type) {
            ListOf<Type> leaves;
            Flatten(type, leaves);
            return leaves;
          }),
    Entry(".getInputs", [](FunctionType type) { return type.inputs(); }),
    Entry(".getResults", [](FunctionType type) { return type.results(); }),
    Entry(".getNumInputs", [](FunctionType type) -> unsigned { return type.inputs().size(); }),
    Entry(".getNumResults", [](FunctionType type) -> unsigned { return type.results().size(); }),

    // Shaped types.
    Entry(".getElementType", [](ShapedType type) { return type.element_type(); }),
    Entry(".getElementTypeBitWidth",
          [](ShapedType type) {
            return If(IsIntOrFloat(type.element_type()), type.element_type().BitWidth());
          }),
    Entry(".hasRank", [](ShapedType type) { return type.has_rank(); }),
    Entry(".getRank",
          [](ShapedType type) { return If(type.has_rank(), std::ssize(type.shape())); }),
    Entry(".getShape", [](ShapedType type) { return If(type.has_rank(), type.shape()); }),
    Entry(".hasStaticShape", [](ShapedType type) { return type.HasStaticShape(); }),
    Entry(".hasStaticShape",
          [](ShapedType type, const ListOf<int64_t>& shape) {
            return type.HasStaticShape() && type.shape().equals(shape);
          }),
    Entry(".getNumElements",
          [](ShapedType type) {
            const int64_t count = type.HasStaticShape() ? type.NumElements() : INT64_MAX;
            return If(count != INT64_MAX, count);
          }),
    Entry(".getNumDynamicDims",
          [](ShapedType type) {
            return If<size_t>(type.has_rank(), llvm::count(type.shape(), kDynamic));
          }),
    Entry(".getDimSize", [](ShapedType type, unsigned i) { return Extent(type, i); }),
    Entry(".isDynamicDim",
          [](ShapedType type, unsigned i) {
            return If(i < type.rank(), Extent(type, i) == kDynamic);
          }),
    Entry("ShapedType::isDynamic", [](int64_t extent) { return extent == kDynamic; }),
    Entry("ShapedType::isStatic", [](int64_t extent) { return extent != kDynamic; }),
    Entry(".clone", [](ShapedType type, Type element) { return WithElements(type, element); }),
    Entry(".cloneWith",
          [](ShapedType type, Nothing, Type element) { return WithElements(type, element); }),
    Entry(".clone",
          [](ShapedType type, const ListOf<int64_t>& shape) {
            return WithShape(type, shape, type.element_type());
          }),
    Entry(".clone", [](ShapedType type, const ListOf<int64_t>& shape,
                       Type element) { return WithShape(type, shape, element); }),
    Entry(".getEncoding", [](RankedTensorType type) { return type.encoding(); }),
    Entry(".getMemorySpace", [](MemRefType type) { return type.memory_space(); }),
    Entry(".isStrided",
          [](MemRefType type) {
            return If(!type.layout().Is<OpaqueAttr>(), StridedLayoutOf(type).has_value());
          }),
    Entry(".isScalable", [](VectorType type) { return type.is_scalable(); }),
    Entry(".getScalableDims", [](VectorType type) { return ScalableDimensions(type); }),
    Entry(".allDimsScalable",
          [](VectorType type) {
            return type.is_scalable() && !llvm::is_contained(ScalableDimensions(type), false);
          }),

    // Making types.
    Entry("IntegerType::get",
          [](Context* c, unsigned width) { return MakeInteger(*c, width, kSignless); }),
    Entry("IntegerType::get",
          [](Context* c, unsigned width, Signedness sign) { return MakeInteger(*c, width, sign); }),
    Entry("IndexType::get", [](Context* context) { return IndexType::Get(*context); }),
    Entry("NoneType::get", [](Context* context) { return NoneType::Get(*context); }),
    Entry("ComplexType::get",
          [](Type part) {
            return IsIntOrFloat(part) ? optional(ComplexType::Get(part)) : std::nullopt;
          }),
    Entry("TupleType::get",
          [](Context* c, const ListOf<Type>& types) { return TupleType::Get(*c, types); }),
    Entry("VectorType::get", [](const ListOf<int64_t>& shape,
                                Type element) { return MakeVector(shape, element, {}); }),
    Entry("VectorType::get",
          [](const ListOf<int64_t>& shape, Type element, const ListOf<bool>& scalable) {
            return MakeVector(shape, element, scalable);
          }),
    Entry("RankedTensorType::get",
          [](const ListOf<int64_t>& shape, Type element) { return MakeTensor(shape, element); }),
    Entry("UnrankedTensorType::get",
          [](Type element) {
            return CanBeInTensor(element) ? optional(UnrankedTensorType::Get(element))
                                          : std::nullopt;
          }),
    Entry("BFloat16Type::get", kGetFloat<kBF16>),
    Entry("FloatTF32Type::get", kGetFloat<kTF32>),
    Entry("Float16Type::get", kGetFloat<kF16>),
    Entry("Float32Type::get", kGetFloat<kF32>),
    Entry("Float64Type::get", kGetFloat<kF64>),
    Entry("Float80Type::get", kGetFloat<kF80>),
    Entry("Float128Type::get", kGetFloat<kF128>),
    Entry("Float4E2M1FNType::get", kGetFloat<kF4E2M1FN>),
    Entry("Float6E2M3FNType::get", kGetFloat<kF6E2M3FN>),
    Entry("Float6E3M2FNType::get", kGetFloat<kF6E3M2FN>),
    Entry("Float8E3M4Type::get", kGetFloat<kF8E3M4>),
    Entry("Float8E4M3Type::get", kGetFloat<kF8E4M3>),
    Entry("Float8E4M3FNType::get", kGetFloat<kF8E4M3FN>),
    Entry("Float8E4M3FNUZType::get", kGetFloat<kF8E4M3FNUZ>),
    Entry("Float8E4M3B11FNUZType::get", kGetFloat<kF8E4M3B11FNUZ>),
    Entry("Float8E5M2Type::get", kGetFloat<kF8E5M2>),
    Entry("Float8E5M2FNUZType::get", kGetFloat<kF8E5M2FNUZ>),
    Entry("Float8E8M0FNUType::get", kGetFloat<kF8E8M0FNU>),
    Entry(".getIntegerType",
          [](BuilderRef b, unsigned width) { return MakeInteger(b.context, width, kSignless); }),
    Entry(".getIntegerType",
          [](BuilderRef b, unsigned width, bool is_signed) {
            return MakeInteger(b.context, width, is_signed ? kSigned : kUnsigned);
          }),
    Entry(".getIndexType", [](BuilderRef b) { return IndexType::Get(b.context); }),
    Entry(".getNoneType", [](BuilderRef b) { return NoneType::Get(b.context); }),
    Entry(".getI1Type", kBuildInteger<1>),
    Entry(".getI2Type", kBuildInteger<2>),
    Entry(".getI4Type", kBuildInteger<4>),
    Entry(".getI8Type", kBuildInteger<8>),
    Entry(".getI16Type", kBuildInteger<16>),
    Entry(".getI32Type", kBuildInteger<32>),
    Entry(".getI64Type", kBuildInteger<64>),
    Entry(".getBF16Type", kBuildFloat<kBF16>),
    Entry(".getTF32Type", kBuildFloat<kTF32>),
    Entry(".getF16Type", kBuildFloat<kF16>),
    Entry(".getF32Type", kBuildFloat<kF32>),
    Entry(".getF64Type", kBuildFloat<kF64>),
    Entry(".getF80Type", kBuildFloat<kF80>),
    Entry(".getF128Type", kBuildFloat<kF128>),
};

}  // namespace

llvm::ArrayRef<LibraryEntry> TypeLibrary() { return kEntries; }

}  // namespace graft::internal::cpp
