// MLIR's own classes of types and attributes: what each derives from, and what belongs to it.

#include "ir/affine.h"
#include "ir/definition/node_definition.h"
#include "ir/definition/shapes.h"
#include "ir/elements.h"
#include "ir/location.h"
#include "ir/ods/cpp/cpp_type.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

template <typename T, typename Subject>
bool Is(Subject subject) {
  return subject.template Is<T>();
}

template <bool Scalable>
bool IsVector(Type type) {
  return type.Is<VectorType>() && type.As<VectorType>().is_scalable() == Scalable;
}

template <FloatFormat Format>
bool IsFloat(Type type) {
  return type.Is<FloatType>() && type.As<FloatType>().format() == Format;
}

template <uint32_t Width, bool Float = false>
bool IsDenseArray(Attribute attribute) {
  if (!attribute.Is<DenseArrayAttr>()) return false;
  const Type element = attribute.As<DenseArrayAttr>().element_type();
  if (!Float) return element.IsSignlessInteger(Width);
  return Width == 32 ? IsFloat<FloatFormat::kF32>(element) : IsFloat<FloatFormat::kF64>(element);
}

template <bool Float>
bool IsDenseNumbers(Attribute attribute) {
  if (!attribute.Is<DenseElementsAttr>()) return false;
  const Type element = attribute.As<DenseElementsAttr>().type().element_type();
  return Float ? element.Is<FloatType>() : element.Is<IntegerType>() || element.Is<IndexType>();
}

template <typename Subject>
struct Class {
  std::string_view name;
  // Whose methods it has too.
  std::string_view base;
  bool (*test)(Subject);
  // Whether those of other dialects can belong to it.
  bool is_interface = false;
};

constexpr Class<Type> kTypeClasses[] = {
    {"Type", "", Is<Type>},
    {"IntegerType", "Type", Is<IntegerType>},
    {"IndexType", "Type", Is<IndexType>},
    {"FloatType", "Type", Is<FloatType>, true},
    {"NoneType", "Type", Is<NoneType>},
    {"ComplexType", "Type", Is<ComplexType>},
    {"TupleType", "Type", Is<TupleType>},
    {"FunctionType", "Type", Is<FunctionType>},
    {"ShapedType", "Type", Is<ShapedType>, true},
    {"VectorType", "ShapedType", Is<VectorType>},
    {"FixedVectorType", "VectorType", IsVector<false>},
    {"ScalableVectorType", "VectorType", IsVector<true>},
    {"TensorType", "ShapedType", IsTensor},
    {"RankedTensorType", "TensorType", Is<RankedTensorType>},
    {"UnrankedTensorType", "TensorType", Is<UnrankedTensorType>},
    {"BaseMemRefType", "ShapedType", IsMemRef},
    {"MemRefType", "BaseMemRefType", Is<MemRefType>},
    {"UnrankedMemRefType", "BaseMemRefType", Is<UnrankedMemRefType>},
    {"ValueSemantics", "Type", [](Type type) { return type.Is<VectorType>() || IsTensor(type); },
     true},
    {"BFloat16Type", "FloatType", IsFloat<FloatFormat::kBF16>},
    {"FloatTF32Type", "FloatType", IsFloat<FloatFormat::kTF32>},
    {"Float16Type", "FloatType", IsFloat<FloatFormat::kF16>},
    {"Float32Type", "FloatType", IsFloat<FloatFormat::kF32>},
    {"Float64Type", "FloatType", IsFloat<FloatFormat::kF64>},
    {"Float80Type", "FloatType", IsFloat<FloatFormat::kF80>},
    {"Float128Type", "FloatType", IsFloat<FloatFormat::kF128>},
    {"Float4E2M1FNType", "FloatType", IsFloat<FloatFormat::kF4E2M1FN>},
    {"Float6E2M3FNType", "FloatType", IsFloat<FloatFormat::kF6E2M3FN>},
    {"Float6E3M2FNType", "FloatType", IsFloat<FloatFormat::kF6E3M2FN>},
    {"Float8E3M4Type", "FloatType", IsFloat<FloatFormat::kF8E3M4>},
    {"Float8E4M3Type", "FloatType", IsFloat<FloatFormat::kF8E4M3>},
    {"Float8E4M3FNType", "FloatType", IsFloat<FloatFormat::kF8E4M3FN>},
    {"Float8E4M3FNUZType", "FloatType", IsFloat<FloatFormat::kF8E4M3FNUZ>},
    {"Float8E4M3B11FNUZType", "FloatType", IsFloat<FloatFormat::kF8E4M3B11FNUZ>},
    {"Float8E5M2Type", "FloatType", IsFloat<FloatFormat::kF8E5M2>},
    {"Float8E5M2FNUZType", "FloatType", IsFloat<FloatFormat::kF8E5M2FNUZ>},
    {"Float8E8M0FNUType", "FloatType", IsFloat<FloatFormat::kF8E8M0FNU>},
};

constexpr Class<Attribute> kAttributeClasses[] = {
    {"Attribute", "", Is<Attribute>},
    {"TypedAttr", "Attribute", Is<TypedAttr>, true},
    {"UnitAttr", "Attribute", Is<UnitAttr>},
    {"TypeAttr", "Attribute", Is<TypeAttr>},
    {"IntegerAttr", "TypedAttr", Is<IntegerAttr>},
    {"BoolAttr", "IntegerAttr",
     [](Attribute a) {
       return a.Is<IntegerAttr>() && a.As<IntegerAttr>().type().IsSignlessInteger(1);
     }},
    {"FloatAttr", "TypedAttr", Is<FloatAttr>},
    {"StringAttr", "TypedAttr", Is<StringAttr>},
    {"ArrayAttr", "Attribute", Is<ArrayAttr>},
    {"DictionaryAttr", "Attribute", Is<DictionaryAttr>},
    {"SymbolRefAttr", "Attribute", Is<SymbolRefAttr>},
    {"FlatSymbolRefAttr", "SymbolRefAttr",
     [](Attribute a) { return a.Is<SymbolRefAttr>() && a.As<SymbolRefAttr>().is_flat(); }},
    {"AffineMapAttr", "Attribute", Is<AffineMapAttr>},
    {"IntegerSetAttr", "Attribute", Is<IntegerSetAttr>},
    {"StridedLayoutAttr", "Attribute", Is<StridedLayoutAttr>},
    {"DistinctAttr", "Attribute", Is<DistinctAttr>},
    {"LocationAttr", "Attribute", Is<LocationAttr>, true},
    {"ElementsAttr", "TypedAttr", Is<ElementsAttr>, true},
    {"DenseElementsAttr", "ElementsAttr",
     [](Attribute a) { return a.Is<DenseElementsAttr>() || a.Is<DenseStringElementsAttr>(); }},
    {"SplatElementsAttr", "DenseElementsAttr",
     [](Attribute a) {
       return (a.Is<DenseElementsAttr>() && a.As<DenseElementsAttr>().is_splat()) ||
              (a.Is<DenseStringElementsAttr>() && a.As<DenseStringElementsAttr>().is_splat());
     }},
    {"DenseIntOrFPElementsAttr", "DenseElementsAttr", Is<DenseElementsAttr>},
    {"DenseIntElementsAttr", "DenseIntOrFPElementsAttr", IsDenseNumbers<false>},
    {"DenseFPElementsAttr", "DenseIntOrFPElementsAttr", IsDenseNumbers<true>},
    {"DenseStringElementsAttr", "DenseElementsAttr", Is<DenseStringElementsAttr>},
    {"DenseResourceElementsAttr", "ElementsAttr", Is<DenseResourceElementsAttr>},
    {"SparseElementsAttr", "ElementsAttr", Is<SparseElementsAttr>},
    {"DenseArrayAttr", "Attribute", Is<DenseArrayAttr>},
    {"DenseBoolArrayAttr", "DenseArrayAttr", IsDenseArray<1>},
    {"DenseI8ArrayAttr", "DenseArrayAttr", IsDenseArray<8>},
    {"DenseI16ArrayAttr", "DenseArrayAttr", IsDenseArray<16>},
    {"DenseI32ArrayAttr", "DenseArrayAttr", IsDenseArray<32>},
    {"DenseI64ArrayAttr", "DenseArrayAttr", IsDenseArray<64>},
    {"DenseF32ArrayAttr", "DenseArrayAttr", IsDenseArray<32, true>},
    {"DenseF64ArrayAttr", "DenseArrayAttr", IsDenseArray<64, true>},
};

template <typename Subject, size_t N>
const Class<Subject>* Find(const Class<Subject> (&classes)[N], std::string_view name) {
  const auto* found = std::ranges::find(classes, name, &Class<Subject>::name);
  return found == std::end(classes) ? nullptr : found;
}

// Unknown without a definition.
Datum Implements(DialectNode node, std::string_view interface) {
  if (!node) return {};
  const NodeDefinition& definition = node.definition();
  return Datum::Bool(
      llvm::is_contained(definition.interfaces, interface) ||
      (interface == "TypedAttr" && definition.is_typed) ||
      (interface == "LocationAttr" && llvm::is_contained(definition.interfaces, "IsLocation")));
}

}  // namespace

CppType CppType::BuiltinClass(llvm::StringRef name) {
  if (const auto* known = Find(kTypeClasses, name)) {
    return {.kind = Kind::kType, .builtin = known->name};
  }
  const auto* known = Find(kAttributeClasses, name);
  return known ? CppType{.kind = Kind::kAttribute, .builtin = known->name} : CppType();
}

bool CppType::DerivesFrom(const CppType& base) const {
  if (!is_nullable() || kind != base.kind) return false;
  if (!base.name.empty()) return name == base.name;
  if (!is_class()) return true;
  std::string_view ancestor = builtin;
  while (!ancestor.empty() && ancestor != base.builtin) {
    ancestor = kind == Kind::kType ? Find(kTypeClasses, ancestor)->base
                                   : Find(kAttributeClasses, ancestor)->base;
  }
  return !ancestor.empty();
}

Function FindBuiltinClassTest(llvm::StringRef name) {
  if (const auto* known = Find(kTypeClasses, name)) {
    return [known](Context&, llvm::ArrayRef<Datum> arguments) {
      const Type type = arguments[0].type();
      if (!type) return Datum();
      if (known->test(type)) return Datum::Bool(true);
      const bool is_open = known->is_interface && type.Is<OpaqueType>();
      return is_open ? Implements(DialectNode(type), known->name) : Datum::Bool(false);
    };
  }
  const auto* known = Find(kAttributeClasses, name);
  if (!known) return nullptr;
  return [known](Context&, llvm::ArrayRef<Datum> arguments) {
    const Attribute attribute = arguments[0].attribute();
    if (!attribute) return Datum();
    const bool is_open = known->is_interface && attribute.Is<OpaqueAttr>();
    return is_open ? Implements(DialectNode(attribute), known->name)
                   : Datum::Bool(known->test(attribute));
  };
}

}  // namespace graft::internal
