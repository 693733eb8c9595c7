// The builtin types in MLIR bytecode. Reading refuses what the parser would.

#include "ir/affine.h"
#include "ir/dialects/builtin/encoding.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace graft::internal::builtin {
namespace {

using bytecode::FieldReader;
using bytecode::FieldWriter;
using enum FloatFormat;

enum Code : uint8_t {
  kInteger,
  kIndex,
  kFunction,
  kFirstFloat,
  kComplex = 9,
  kMemRef,
  kMemRefInSpace,
  kNone,
  kTensor,
  kEncodedTensor,
  kTuple,
  kUnrankedMemRef,
  kUnrankedMemRefInSpace,
  kUnrankedTensor,
  kVector,
  kScalableVector,
  kFirstLaterFloat,
};

constexpr FloatFormat kFloats[] = {kBF16, kF16, kF32, kF64, kF80, kF128};
// MLIR 22 has no codes for these, so they are written as text. JAX has.
constexpr FloatFormat kLaterFloats[] = {kTF32,       kF8E5M2,     kF8E4M3,        kF8E4M3FN,
                                        kF8E5M2FNUZ, kF8E4M3FNUZ, kF8E4M3B11FNUZ, kF8E3M4,
                                        kF4E2M1FN,   kF6E2M3FN,   kF6E3M2FN,      kF8E8M0FNU};

auto ReadTypes(FieldReader& in) {
  return in.ReadList([&] { return in.ReadType(); });
}

auto ReadShape(FieldReader& in, bool is_vector = false) {
  auto shape = in.ReadIntegers();
  for (const int64_t extent : shape) {
    if (is_vector ? extent > 0 : extent >= 0 || extent == kDynamic) continue;
    in.Damaged(StrCat("a type has the extent ", extent));
    break;
  }
  return shape;
}

// A number, or of one of the `Others`.
template <typename... Others>
Type ReadElementType(FieldReader& in) {
  const Type type = in.ReadType();
  if (type && !type.Is<IntegerType>() && !type.Is<FloatType>() && !(type.Is<Others>() || ...)) {
    in.Damaged(StrCat("this type cannot have elements of type ", type));
  }
  return type;
}

Type ReadInteger(FieldReader& in) {
  const uint64_t number = in.ReadNumber();
  const uint64_t width = number >> 2, signedness = number & 3;
  if (width > kMaxIntegerWidth || signedness > static_cast<int>(Signedness::kUnsigned)) {
    in.Damaged("this is no integer type");
    return {};
  }
  return IntegerType::Get(in.context(), width, static_cast<Signedness>(signedness));
}

Type ReadTensor(FieldReader& in, Code code) {
  const Attribute encoding = code == kEncodedTensor ? in.ReadAttribute() : Attribute();
  const auto shape = code == kUnrankedTensor ? llvm::SmallVector<int64_t, 4>() : ReadShape(in);
  const Type element = ReadElementType<IndexType, OpaqueType, ComplexType, VectorType>(in);
  if (!in.ok()) return {};
  if (code == kUnrankedTensor) return UnrankedTensorType::Get(element);
  return RankedTensorType::Get(shape, element, encoding);
}

bool IsLayout(Attribute layout, size_t rank) {
  if (const auto map = layout.As<AffineMapAttr>()) return map.num_dimensions() == rank;
  if (const auto strided = layout.As<StridedLayoutAttr>()) return strided.strides().size() == rank;
  return layout.Is<OpaqueAttr>();
}

Type ReadMemRef(FieldReader& in, bool has_rank, bool has_space) {
  const Attribute space = has_space ? in.ReadAttribute() : Attribute();
  const auto shape = has_rank ? ReadShape(in) : llvm::SmallVector<int64_t, 4>();
  const Type element = ReadElementType<IndexType, OpaqueType, ComplexType, VectorType, MemRefType,
                                       UnrankedMemRefType>(in);
  const Attribute layout = has_rank ? in.ReadAttribute() : Attribute();
  if (layout && !IsLayout(layout, shape.size())) {
    in.Damaged(StrCat(layout, " is no layout of rank ", shape.size()));
  }
  if (space && !space.Is<IntegerAttr>() && !space.Is<StringAttr>() && !space.Is<DictionaryAttr>() &&
      !space.Is<OpaqueAttr>()) {
    in.Damaged(StrCat(space, " cannot be a memory space"));
  }
  if (!in.ok()) return {};
  if (!has_rank) return UnrankedMemRefType::Get(element, space);
  return MemRefType::Get(shape, element, layout, space);
}

Type ReadVector(FieldReader& in, bool is_scalable) {
  llvm::SmallVector<bool, 4> scalable;
  if (is_scalable) scalable = in.ReadList([&] { return in.ReadBool(); });
  const auto shape = ReadShape(in, /*is_vector=*/true);
  const Type element = ReadElementType<IndexType, OpaqueType>(in);
  if (!scalable.empty() && scalable.size() != shape.size()) {
    in.Damaged("a vector does not say of each dimension whether it is scalable");
  }
  return in.ok() ? VectorType::Get(shape, element, scalable) : Type();
}

void WriteTypes(FieldWriter& out, llvm::ArrayRef<Type> types) {
  out.WriteList(types, [&](Type type) { out.WriteType(type); });
}

// The code for a type without `extra`, or the next one and then that.
void WriteCode(FieldWriter& out, Code code, Attribute extra) {
  out.WriteNumber(extra ? code + 1 : code);
  if (extra) out.WriteAttribute(extra);
}

void WriteShapeAndElement(FieldWriter& out, ShapedType type) {
  if (type.has_rank()) out.WriteIntegers(type.shape());
  out.WriteType(type.element_type());
}

Attribute LayoutOf(MemRefType type) {
  if (type.layout()) return type.layout();
  llvm::SmallVector<AffineExpr, 4> dimensions;
  for (uint32_t i = 0; i < type.rank(); ++i) {
    dimensions.push_back(AffineExpr::GetDimension(type.context(), i));
  }
  return AffineMapAttr::Get(type.context(), type.rank(), 0, dimensions);
}

}  // namespace

Type ReadType(FieldReader& in, uint64_t code) {
  Context& context = in.context();
  if (code - kFirstFloat < std::size(kFloats)) {
    return FloatType::Get(context, kFloats[code - kFirstFloat]);
  }
  if (code - kFirstLaterFloat < std::size(kLaterFloats)) {
    return FloatType::Get(context, kLaterFloats[code - kFirstLaterFloat]);
  }
  switch (code) {
    case kInteger:
      return ReadInteger(in);
    case kIndex:
      return IndexType::Get(context);
    case kNone:
      return NoneType::Get(context);
    case kFunction: {
      const auto inputs = ReadTypes(in), results = ReadTypes(in);
      return in.ok() ? FunctionType::Get(context, inputs, results) : Type();
    }
    case kTuple: {
      const auto types = ReadTypes(in);
      return in.ok() ? TupleType::Get(context, types) : Type();
    }
    case kComplex: {
      const Type element = ReadElementType(in);
      return in.ok() ? ComplexType::Get(element) : Type();
    }
    case kTensor:
    case kEncodedTensor:
    case kUnrankedTensor:
      return ReadTensor(in, static_cast<Code>(code));
    case kMemRef:
    case kMemRefInSpace:
      return ReadMemRef(in, /*has_rank=*/true, code == kMemRefInSpace);
    case kUnrankedMemRef:
    case kUnrankedMemRefInSpace:
      return ReadMemRef(in, /*has_rank=*/false, code == kUnrankedMemRefInSpace);
    case kVector:
    case kScalableVector:
      return ReadVector(in, code == kScalableVector);
    default:
      return {};
  }
}

bool WriteType(FieldWriter& out, Type type) {
  if (const auto integer = type.As<IntegerType>()) {
    out.WriteNumber(kInteger);
    out.WriteNumber(integer.width() << 2 | static_cast<uint32_t>(integer.signedness()));
  } else if (const auto real = type.As<FloatType>()) {
    const FloatFormat* format = llvm::find(kFloats, real.format());
    if (format == std::end(kFloats)) return false;
    out.WriteNumber(kFirstFloat + (format - kFloats));
  } else if (type.Is<IndexType>() || type.Is<NoneType>()) {
    out.WriteNumber(type.Is<IndexType>() ? kIndex : kNone);
  } else if (const auto function = type.As<FunctionType>()) {
    out.WriteNumber(kFunction);
    WriteTypes(out, function.inputs());
    WriteTypes(out, function.results());
  } else if (const auto tuple = type.As<TupleType>()) {
    out.WriteNumber(kTuple);
    WriteTypes(out, tuple.types());
  } else if (const auto complex = type.As<ComplexType>()) {
    out.WriteNumber(kComplex);
    out.WriteType(complex.element_type());
  } else if (const auto tensor = type.As<RankedTensorType>()) {
    WriteCode(out, kTensor, tensor.encoding());
    WriteShapeAndElement(out, tensor);
  } else if (const auto unranked = type.As<UnrankedTensorType>()) {
    out.WriteNumber(kUnrankedTensor);
    WriteShapeAndElement(out, unranked);
  } else if (const auto memref = type.As<MemRefType>()) {
    WriteCode(out, kMemRef, memref.memory_space());
    WriteShapeAndElement(out, memref);
    out.WriteAttribute(LayoutOf(memref));
  } else if (const auto any_memref = type.As<UnrankedMemRefType>()) {
    WriteCode(out, kUnrankedMemRef, any_memref.memory_space());
    WriteShapeAndElement(out, any_memref);
  } else if (const auto vector = type.As<VectorType>()) {
    out.WriteNumber(vector.is_scalable() ? kScalableVector : kVector);
    if (vector.is_scalable()) {
      out.WriteList(llvm::seq(vector.rank()),
                    [&](size_t i) { out.WriteBool(vector.IsScalableDimension(i)); });
    }
    WriteShapeAndElement(out, vector);
  } else {
    return false;
  }
  return true;
}

}  // namespace graft::internal::builtin
