#include "ir/definition/built_in_classes.h"

#include "ir/affine.h"
#include "ir/support/limits.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

using Values = llvm::ArrayRef<Attribute>;

constexpr std::string_view kSignedness[] = {"signless", "signed", "unsigned"};

Type TypeIn(Attribute node) { return node.Is<TypeAttr>() ? node.As<TypeAttr>().value() : Type(); }

template <typename... Classes>
bool IsType(Attribute node) {
  return (TypeIn(node).Is<Classes>() || ...);
}

template <typename... Classes>
bool IsAttribute(Attribute node) {
  return (node.Is<Classes>() || ...);
}

Attribute ListOfTypes(Context& context, llvm::ArrayRef<Type> types) {
  AttributeList elements;
  for (const Type type : types) elements.push_back(TypeAttr::Get(type));
  return ArrayAttr::Get(context, elements);
}

std::optional<llvm::SmallVector<Type, 8>> TypesIn(Attribute list) {
  const std::optional<AttributeList> elements = list ? ListElements(list) : AttributeList();
  if (!elements || !llvm::all_of(*elements, IsAttribute<TypeAttr>)) return std::nullopt;
  return llvm::to_vector<8>(llvm::map_range(*elements, TypeIn));
}

// A negative extent is dynamic.
std::optional<IntegerList> ShapeIn(Attribute list) {
  std::optional<IntegerList> shape = ListIntegers(list);
  if (shape) std::ranges::replace_if(*shape, [](int64_t extent) { return extent < 0; }, kDynamic);
  return shape;
}

bool IsScalar(Attribute type) { return IsType<IntegerType, IndexType, FloatType>(type); }
bool IsElement(Attribute type) {
  return IsScalar(type) || IsType<ComplexType, VectorType, OpaqueType>(type);
}

AttributeList ReadShaped(Attribute node) {
  const auto type = TypeIn(node).As<ShapedType>();
  AttributeList values = {
      type.has_rank() ? DenseArrayAttr::GetI64(node.context(), type.shape()) : Attribute(),
      TypeAttr::Get(type.element_type()),
      {},
      {}};
  if (const auto tensor = type.As<RankedTensorType>()) values[2] = tensor.encoding();
  if (const auto unranked = type.As<UnrankedMemRefType>()) values[3] = unranked.memory_space();
  if (const auto memref = type.As<MemRefType>()) {
    values[2] = memref.layout();
    values[3] = memref.memory_space();
  }
  if (const auto vector = type.As<VectorType>(); vector && vector.is_scalable()) {
    IntegerList scalable;
    for (int64_t i = 0; i < std::ssize(type.shape()); ++i) {
      if (vector.IsScalableDimension(i)) scalable.push_back(i);
    }
    values[2] = DenseArrayAttr::GetI64(node.context(), scalable);
  }
  return values;
}

Attribute BuildTensor(Context& /*context*/, Values values) {
  const std::optional<IntegerList> shape = ShapeIn(values[0]);
  if (!IsElement(values[1]) || (!shape && (values[0] || values[2]))) return {};
  if (!shape) return TypeAttr::Get(UnrankedTensorType::Get(TypeIn(values[1])));
  return TypeAttr::Get(RankedTensorType::Get(*shape, TypeIn(values[1]), values[2]));
}

Attribute BuildMemRef(Context& /*context*/, Values values) {
  const std::optional<IntegerList> shape = ShapeIn(values[0]);
  const Attribute layout = values[2], space = values[3];
  if ((!IsElement(values[1]) && !IsType<MemRefType, UnrankedMemRefType>(values[1])) ||
      (space && !IsAttribute<IntegerAttr, StringAttr, DictionaryAttr, OpaqueAttr>(space)) ||
      (!shape && (values[0] || layout))) {
    return {};
  }
  if (!shape) return TypeAttr::Get(UnrankedMemRefType::Get(TypeIn(values[1]), space));
  const auto map = layout.As<AffineMapAttr>();
  const auto strided = layout.As<StridedLayoutAttr>();
  const bool fits = map       ? map.num_dimensions() == shape->size()
                    : strided ? strided.strides().size() == shape->size()
                              : !layout || layout.Is<OpaqueAttr>();
  return fits ? TypeAttr::Get(MemRefType::Get(*shape, TypeIn(values[1]), layout, space))
              : Attribute();
}

Attribute BuildVector(Context& /*context*/, Values values) {
  const std::optional<IntegerList> shape = ShapeIn(values[0]);
  const std::optional<IntegerList> scalable = values[2] ? ListIntegers(values[2]) : IntegerList();
  if (!shape || !scalable || (!IsScalar(values[1]) && !IsType<OpaqueType>(values[1])) ||
      llvm::any_of(*shape, [](int64_t extent) { return extent <= 0; })) {
    return {};
  }
  llvm::SmallVector<bool, 8> flags(shape->size());
  for (const size_t dimension : *scalable) {
    if (dimension >= flags.size()) return {};
    flags[dimension] = true;
  }
  return TypeAttr::Get(VectorType::Get(*shape, TypeIn(values[1]), flags));
}

AttributeList ReadInteger(Attribute node) {
  const auto type = TypeIn(node).As<IntegerType>();
  return {PlainInteger(node.context(), type.width()),
          StringAttr::Get(node.context(), kSignedness[static_cast<int>(type.signedness())])};
}

Attribute BuildInteger(Context& context, Values values) {
  const int64_t width = IntegerOf(values[0]).value_or(-1);
  const auto text = values[1].As<StringAttr>();
  const auto* found = llvm::find(kSignedness, text ? text.value() : values[1] ? "" : "signless");
  if (width < 0 || width > kMaxIntegerWidth || found == std::end(kSignedness)) return {};
  return TypeAttr::Get(
      IntegerType::Get(context, width, static_cast<Signedness>(found - kSignedness)));
}

// A result that is just a dimension is its number, and any other a map with only that result.
AttributeList ReadMap(Attribute node) {
  const auto map = node.As<AffineMapAttr>();
  Context& context = node.context();
  AttributeList results;
  for (const AffineExpr result : map.results()) {
    results.push_back(
        result.op() == AffineExpr::Op::kDimension
            ? PlainInteger(context, result.value())
            : AffineMapAttr::Get(context, map.num_dimensions(), map.num_symbols(), result));
  }
  return {PlainInteger(context, map.num_dimensions()), PlainInteger(context, map.num_symbols()),
          ListOf(context, results)};
}

Attribute BuildMap(Context& context, Values values) {
  const uint64_t dimensions = IntegerOf(values[0]).value_or(-1);
  const uint64_t symbols = values[1] ? IntegerOf(values[1]).value_or(-1) : 0;
  const std::optional<AttributeList> results = ListElements(values[2]);
  if (dimensions > kMaxListSize || symbols > kMaxListSize || !results) return {};
  llvm::SmallVector<AffineExpr, 8> exprs;
  for (const Attribute result : *results) {
    const auto map = result.As<AffineMapAttr>();
    if (map && map.num_dimensions() <= dimensions && map.num_symbols() <= symbols) {
      llvm::append_range(exprs, map.results());
    } else if (const uint64_t position = IntegerOf(result).value_or(-1); position < dimensions) {
      exprs.push_back(AffineExpr::GetDimension(context, position));
    } else {
      return {};
    }
    if (exprs.size() > kMaxListSize) return {};
  }
  return AffineMapAttr::Get(context, dimensions, symbols, exprs);
}

constexpr BuiltInClass kClasses[] = {
    {Family::kType, "tensor", IsType<RankedTensorType, UnrankedTensorType>,
     "shape element_type encoding", ReadShaped, BuildTensor},
    {Family::kType, "memref", IsType<MemRefType, UnrankedMemRefType>,
     "shape element_type layout memory_space", ReadShaped, BuildMemRef},
    {Family::kType, "vector", IsType<VectorType>, "shape element_type scalable_dims", ReadShaped,
     BuildVector},
    {Family::kType, "integer", IsType<IntegerType>, "width signedness", ReadInteger, BuildInteger},
    {Family::kType, "float", IsType<FloatType>},
    {Family::kType, "index", IsType<IndexType>},
    {Family::kType, "complex", IsType<ComplexType>, "element_type",
     [](Attribute node) -> AttributeList {
       return {TypeAttr::Get(TypeIn(node).As<ComplexType>().element_type())};
     },
     [](Context& /*context*/, Values values) -> Attribute {
       if (!IsType<IntegerType, FloatType>(values[0])) return {};
       return TypeAttr::Get(ComplexType::Get(TypeIn(values[0])));
     }},
    {Family::kType, "tuple", IsType<TupleType>, "types",
     [](Attribute node) -> AttributeList {
       return {ListOfTypes(node.context(), TypeIn(node).As<TupleType>().types())};
     },
     [](Context& context, Values values) -> Attribute {
       const auto types = TypesIn(values[0]);
       return types ? TypeAttr::Get(TupleType::Get(context, *types)) : Attribute();
     }},
    {Family::kType, "function", IsType<FunctionType>, "inputs results",
     [](Attribute node) -> AttributeList {
       const auto type = TypeIn(node).As<FunctionType>();
       return {ListOfTypes(node.context(), type.inputs()),
               ListOfTypes(node.context(), type.results())};
     },
     [](Context& context, Values values) -> Attribute {
       const auto inputs = TypesIn(values[0]), results = TypesIn(values[1]);
       if (!inputs || !results) return {};
       return TypeAttr::Get(FunctionType::Get(context, *inputs, *results));
     }},
    {Family::kAttribute, "affine_map", IsAttribute<AffineMapAttr>, "num_dims num_symbols results",
     ReadMap, BuildMap},
    {Family::kAttribute, "strided", IsAttribute<StridedLayoutAttr>, "offset strides",
     [](Attribute node) -> AttributeList {
       const auto layout = node.As<StridedLayoutAttr>();
       return {PlainInteger(node.context(), layout.offset()),
               DenseArrayAttr::GetI64(node.context(), layout.strides())};
     },
     [](Context& context, Values values) -> Attribute {
       const std::optional<int64_t> offset = values[0] ? IntegerOf(values[0]) : 0;
       const std::optional<IntegerList> strides = ListIntegers(values[1]);
       return offset && strides ? StridedLayoutAttr::Get(context, *offset, *strides) : Attribute();
     }},
    {Family::kAttribute, "symbol", IsAttribute<SymbolRefAttr>, "path",
     [](Attribute node) -> AttributeList {
       return {ArrayAttr::Get(node.context(), AttributeList(node.As<SymbolRefAttr>().path()))};
     },
     [](Context& /*context*/, Values values) -> Attribute {
       llvm::SmallVector<StringAttr, 2> path;
       for (const Attribute name : ListElements(values[0]).value_or(AttributeList())) {
         if (!path.emplace_back(name.As<StringAttr>())) return {};
       }
       return path.empty() ? Attribute() : SymbolRefAttr::Get(path);
     }},
    {Family::kAttribute, "integer", IsAttribute<IntegerAttr>},
    {Family::kAttribute, "float", IsAttribute<FloatAttr>},
    {Family::kAttribute, "string", IsAttribute<StringAttr>},
    {Family::kAttribute, "array", IsAttribute<ArrayAttr, DenseArrayAttr>},
    {Family::kAttribute, "dense", IsAttribute<DenseElementsAttr>},
    {Family::kAttribute, "dictionary", IsAttribute<DictionaryAttr>},
};

}  // namespace

llvm::ArrayRef<BuiltInClass> BuiltInClasses() { return kClasses; }

}  // namespace graft::internal
