// Taking attributes and types apart, and building them.

#include <algorithm>
#include <optional>

#include "ir/definition/plain_data.h"
#include "ir/elements.h"
#include "llvm/ADT/APFloat.h"
#include "rewrite/natives/built_in.h"

namespace graft::internal {
namespace {

using MaybeAttribute = std::optional<Attribute>;
using MaybeNumber = std::optional<int64_t>;
using MaybeType = std::optional<Type>;

// Every version of a growing attribute stays in the context, so a rule that never stops adding to
// one must meet a limit early.
constexpr size_t kMaxBuiltSize = 8192;

template <typename T>
std::optional<T> IfWithinLimits(T built) {
  const Storage& node = *built.storage();
  const bool fits = IsWithinLimits(node) && node.num_children <= kMaxBuiltSize;
  return fits ? std::optional(built) : std::nullopt;
}

MaybeAttribute IfSet(Attribute attribute) {
  return attribute ? MaybeAttribute(attribute) : std::nullopt;
}

MaybeAttribute ElementAt(Attribute list, int64_t index) {
  const std::optional<size_t> at = ResolveIndex(index, ListSize(list).value_or(0));
  return at ? MaybeAttribute(ListElement(list, *at)) : std::nullopt;
}

bool IsNumber(Attribute attribute) {
  return attribute.Is<IntegerAttr>() || attribute.Is<FloatAttr>();
}

MaybeAttribute Append(Attribute list, Attribute element) {
  if (const auto array = list.As<ArrayAttr>()) {
    llvm::SmallVector<Attribute, 8> elements(array.elements());
    elements.push_back(element);
    return IfWithinLimits<Attribute>(ArrayAttr::Get(list.context(), elements));
  }
  const auto array = list.As<DenseArrayAttr>();
  if (!array || array.size() >= kMaxBuiltSize || !IsNumber(element) ||
      element.As<TypedAttr>().type() != array.element_type()) {
    return std::nullopt;
  }
  std::string data(array.raw_data());
  data += element.storage()->bytes().substr(0, ElementByteSize(array.element_type()));
  return DenseArrayAttr::Get(array.element_type(), data);
}

// From any list of integers, in which a negative one is dynamic.
std::optional<llvm::SmallVector<int64_t, 4>> ShapeFrom(Attribute list) {
  const MaybeNumber size = ListSize(list);
  if (!size || *size > static_cast<int64_t>(kMaxBuiltSize)) return std::nullopt;
  llvm::SmallVector<int64_t, 4> shape;
  for (int64_t i = 0; i < *size; ++i) {
    const auto extent = ElementAt(list, i)->As<IntegerAttr>();
    if (!extent) return std::nullopt;
    shape.push_back(extent.ToInt64() < 0 ? kDynamic : extent.ToInt64());
  }
  return shape;
}

bool IsScalar(Type type) { return type.BitWidth() > 0; }
bool IsElement(Type type) {
  return IsScalar(type) || type.Is<ComplexType>() || type.Is<OpaqueType>();
}

MaybeAttribute ConstantOfType(int64_t value, Type type) {
  const Type element = type.ElementTypeOrSelf();
  const auto real = element.As<FloatType>();
  if (!IsScalar(element) ||
      (real && !llvm::APFloat::semanticsHasZero(real.semantics()) && !value)) {
    return std::nullopt;
  }
  const Attribute scalar =
      real ? Attribute(FloatAttr::Get(real, value)) : IntegerAttr::Get(element, value);
  const auto shaped = type.As<ShapedType>();
  if (!shaped) return scalar;
  return shaped.HasStaticShape() ? MaybeAttribute(DenseElementsAttr::GetSplat(shaped, scalar))
                                 : std::nullopt;
}

void AddContainerNatives(Natives& natives) {
  natives.AddConstraint("array.size", ListSize,
                        BuiltIn("The length of an array, dense array or dense attribute"));
  natives.AddConstraint("array.get", ElementAt,
                        BuiltIn("Element b of a; a negative index counts from the end"));
  natives.AddConstraint("array.append", Append,
                        BuiltIn("The array or dense array a, with b at its end"));
  natives.AddConstraint(
      "array.contains",
      [](Attribute list, Attribute wanted) {
        const auto dense = list.As<DenseElementsAttr>();
        const int64_t size = std::min<int64_t>(ListSize(list).value_or(0),
                                               dense && dense.is_splat() ? 1 : INT64_MAX);
        for (int64_t i = 0; i < size; ++i) {
          if (ElementAt(list, i) == wanted) return true;
        }
        return false;
      },
      BuiltIn("b is an element of a"));
  natives.AddConstraint(
      "dict.has",
      [](DictionaryAttr dictionary, std::string_view key) { return !!dictionary.Find(key); },
      BuiltIn("The dictionary a has the key b"));
  natives.AddConstraint(
      "dict.get",
      [](DictionaryAttr dictionary, std::string_view key) { return IfSet(dictionary.Find(key)); },
      BuiltIn("The value of the key b in a"));
  natives.AddConstraint(
      "dict.set",
      [](DictionaryAttr dictionary, std::string_view key, Attribute value) {
        if (key.empty()) return MaybeAttribute();
        return IfWithinLimits<Attribute>(
            dictionary.With(StringAttr::Get(value.context(), key), value));
      },
      BuiltIn("The dictionary a, with the key b set to c"));
  natives.AddConstraint(
      "dict.remove",
      [](DictionaryAttr dictionary, std::string_view key) {
        return dictionary.With(StringAttr::Get(dictionary.context(), key), {});
      },
      BuiltIn("The dictionary a, without the key b"));
}

void AddConstantNatives(Natives& natives) {
  natives.AddConstraint(
      "attr.type", [](TypedAttr a) { return a.type(); }, BuiltIn("The type of a"));
  natives.AddConstraint(
      "attr.as_type", [](TypeAttr a) { return a.value(); },
      BuiltIn("The type that a type attribute holds"));
  natives.AddConstraint(
      "attr.of_type", [](Type a) { return IfWithinLimits(TypeAttr::Get(a)); },
      BuiltIn("The type a, as an attribute"));
  natives.AddConstraint(
      "attr.constant", ConstantOfType,
      BuiltIn("The integer a as a constant of b: an integer or float type, or a splat"));
  natives.AddConstraint(
      "attr.splat",
      [](TypedAttr scalar, ShapedType type) -> MaybeAttribute {
        if (!IsNumber(scalar) || scalar.type() != type.element_type() || !type.HasStaticShape()) {
          return std::nullopt;
        }
        return DenseElementsAttr::GetSplat(type, scalar);
      },
      BuiltIn("The number a in every element of the shaped type b"));
  natives.AddConstraint(
      "attr.splat_value",
      [](DenseElementsAttr a) {
        return a.is_splat() ? MaybeAttribute(a.Element(0)) : std::nullopt;
      },
      BuiltIn("The element of a splat"));
}

void AddTypeNatives(Natives& natives) {
  struct Test {
    std::string_view name;
    std::string_view what;
    bool (*holds)(Type);
  };
  constexpr Test kTests[] = {
      {"type.is_integer", "an integer type", [](Type a) { return a.Is<IntegerType>(); }},
      {"type.is_index", "index", [](Type a) { return a.Is<IndexType>(); }},
      {"type.is_float", "a float type", [](Type a) { return a.Is<FloatType>(); }},
      {"type.is_vector", "a vector type", [](Type a) { return a.Is<VectorType>(); }},
      {"type.is_tensor", "a tensor type",
       [](Type a) { return a.Is<RankedTensorType>() || a.Is<UnrankedTensorType>(); }},
      {"type.is_memref", "a memref type",
       [](Type a) { return a.Is<MemRefType>() || a.Is<UnrankedMemRefType>(); }},
      {"type.is_static", "a shaped type with a rank and no dynamic extent",
       [](Type a) { return a.Is<ShapedType>() && a.As<ShapedType>().HasStaticShape(); }},
  };
  for (const Test& test : kTests) {
    natives.AddConstraint(test.name, test.holds, BuiltIn("a is " + std::string(test.what)));
  }
  natives.AddConstraint(
      "type.rank", [](ShapedType a) { return a.has_rank() ? MaybeNumber(a.rank()) : std::nullopt; },
      BuiltIn("The rank of a shaped type"));
  natives.AddConstraint(
      "type.shape",
      [](ShapedType a) {
        return a.has_rank() ? MaybeAttribute(DenseArrayAttr::GetI64(a.context(), a.shape()))
                            : std::nullopt;
      },
      BuiltIn("The extents as an array<i64>; a dynamic one is the least i64"));
  natives.AddConstraint(
      "type.dim",
      [](ShapedType a, int64_t index) {
        const std::optional<size_t> at = ResolveIndex(index, a.rank());
        return at && a.shape()[*at] != kDynamic ? MaybeNumber(a.shape()[*at]) : std::nullopt;
      },
      BuiltIn("Extent b of a; fails if it is dynamic"));
  natives.AddConstraint(
      "type.num_elements",
      [](ShapedType a) { return a.HasStaticShape() ? MaybeNumber(a.NumElements()) : std::nullopt; },
      BuiltIn("The product of the extents of a static shape"));
  natives.AddConstraint(
      "type.element", [](Type a) { return a.ElementTypeOrSelf(); },
      BuiltIn("The element type of a shaped type; any other type itself"));
  natives.AddConstraint(
      "type.bit_width",
      [](Type a) {
        const Type element = a.ElementTypeOrSelf();
        return IsScalar(element) && !element.Is<IndexType>() ? MaybeNumber(element.BitWidth())
                                                             : std::nullopt;
      },
      BuiltIn("The width of an integer or float type, or of such elements"));
  natives.AddConstraint(
      "type.integer",
      [](Context& context, int64_t width) {
        return width > 0 && width <= kMaxIntegerWidth ? MaybeType(IntegerType::Get(context, width))
                                                      : std::nullopt;
      },
      BuiltIn("The signless integer type of width a"));
  natives.AddConstraint(
      "type.with_element",
      [](Type a, Type element) -> MaybeType {
        if (!(a.Is<VectorType>() ? IsScalar(element) : IsElement(element))) return std::nullopt;
        return a.Is<ShapedType>() ? Type(a.As<ShapedType>().WithElementType(element)) : element;
      },
      BuiltIn("The shaped type a with elements of type b; just b if a is not shaped"));
  natives.AddConstraint(
      "type.tensor",
      [](Attribute extents, Type element) {
        const auto shape = ShapeFrom(extents);
        return shape && IsElement(element) ? MaybeType(RankedTensorType::Get(*shape, element))
                                           : std::nullopt;
      },
      BuiltIn(
          "The tensor type with the extents a and element type b; a negative extent is dynamic"));
  natives.AddConstraint(
      "type.memref",
      [](Attribute extents, Type element) {
        const auto shape = ShapeFrom(extents);
        return shape && IsElement(element) ? MaybeType(MemRefType::Get(*shape, element))
                                           : std::nullopt;
      },
      BuiltIn("As type.tensor, for a memref type"));
  natives.AddConstraint(
      "type.vector",
      [](Attribute extents, Type element) -> MaybeType {
        const auto shape = ShapeFrom(extents);
        if (!shape || !IsScalar(element) ||
            llvm::any_of(*shape, [](int64_t n) { return n <= 0; })) {
          return std::nullopt;
        }
        return VectorType::Get(*shape, element);
      },
      BuiltIn("As type.tensor, for a vector type, whose extents are positive"));
}

}  // namespace

void AddAttributeNatives(Natives& natives) {
  AddContainerNatives(natives);
  AddConstantNatives(natives);
  AddTypeNatives(natives);
}

}  // namespace graft::internal
