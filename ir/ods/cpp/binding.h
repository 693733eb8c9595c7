// Makes an entry of the library from a lambda, whose own signature gives that of the C++ function.
//
//   Entry(".getDimSize", [](ShapedType type, unsigned index) -> std::optional<int64_t> { ... })
//
// The result is unknown where the lambda gives an empty optional, and where an argument is null or
// not of the parameter's class.

#ifndef GRAFT_IR_ODS_CPP_BINDING_H_
#define GRAFT_IR_ODS_CPP_BINDING_H_

#include <concepts>
#include <optional>
#include <tuple>
#include <utility>

#include "ir/affine.h"
#include "ir/elements.h"
#include "ir/ods/cpp/library.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal::cpp {

// What MLIR calls the class that graft's handle stands for.
template <typename Handle>
inline constexpr std::string_view kClassName = Handle::kClassName;

#define GRAFT_SAME_NAME_IN_MLIR(Handle) \
  template <>                           \
  inline constexpr std::string_view kClassName<Handle> = #Handle

GRAFT_SAME_NAME_IN_MLIR(Type);
GRAFT_SAME_NAME_IN_MLIR(IntegerType);
GRAFT_SAME_NAME_IN_MLIR(IndexType);
GRAFT_SAME_NAME_IN_MLIR(FloatType);
GRAFT_SAME_NAME_IN_MLIR(NoneType);
GRAFT_SAME_NAME_IN_MLIR(ComplexType);
GRAFT_SAME_NAME_IN_MLIR(TupleType);
GRAFT_SAME_NAME_IN_MLIR(FunctionType);
GRAFT_SAME_NAME_IN_MLIR(ShapedType);
GRAFT_SAME_NAME_IN_MLIR(VectorType);
GRAFT_SAME_NAME_IN_MLIR(RankedTensorType);
GRAFT_SAME_NAME_IN_MLIR(UnrankedTensorType);
GRAFT_SAME_NAME_IN_MLIR(MemRefType);
GRAFT_SAME_NAME_IN_MLIR(Attribute);
GRAFT_SAME_NAME_IN_MLIR(TypedAttr);
GRAFT_SAME_NAME_IN_MLIR(UnitAttr);
GRAFT_SAME_NAME_IN_MLIR(TypeAttr);
GRAFT_SAME_NAME_IN_MLIR(IntegerAttr);
GRAFT_SAME_NAME_IN_MLIR(FloatAttr);
GRAFT_SAME_NAME_IN_MLIR(StringAttr);
GRAFT_SAME_NAME_IN_MLIR(ArrayAttr);
GRAFT_SAME_NAME_IN_MLIR(DictionaryAttr);
GRAFT_SAME_NAME_IN_MLIR(SymbolRefAttr);
GRAFT_SAME_NAME_IN_MLIR(AffineMapAttr);
GRAFT_SAME_NAME_IN_MLIR(ElementsAttr);
GRAFT_SAME_NAME_IN_MLIR(DenseElementsAttr);
GRAFT_SAME_NAME_IN_MLIR(DenseArrayAttr);

#undef GRAFT_SAME_NAME_IN_MLIR

// `$_builder`, which only supplies the context.
struct BuilderRef {
  Context& context;
};

// `std::nullopt` or `{}`.
struct Nothing {};

// `$_loc`, or any other location, of which nothing can be asked.
struct SomeLocation {};

template <typename T>
using ListOf = llvm::SmallVector<T, 4>;

// How values of a C++ type are held: its `Describe()`, `Read(context, datum)` and `Write(value)`.
template <typename T>
struct Binding;

template <typename T>
  requires std::is_arithmetic_v<T>
struct Binding<T> {
  using Held = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;

  static CppType Describe() { return CppType::Number(NumberType::Of<T>()); }
  static std::optional<T> Read(Context& /*context*/, const Datum& datum) {
    return static_cast<T>(std::get<Held>(datum));
  }
  static Datum Write(T value) { return static_cast<Held>(value); }
};

// A class that is narrower than any of graft's derives from the nearest, and has a `kClassName`.
template <typename T>
  requires std::derived_from<T, Type> || std::derived_from<T, Attribute>
struct Binding<T> {
  using Root = std::conditional_t<std::derived_from<T, Type>, Type, Attribute>;

  static CppType Describe() { return CppType::BuiltinClass(kClassName<T>); }
  static std::optional<T> Read(Context& context, const Datum& datum) {
    const Root root = std::get<Root>(datum);
    if (!root.template Is<T>()) return std::nullopt;
    if constexpr (requires { T::kClassName; }) {
      if (!FindBuiltinClassTest(T::kClassName)(context, datum).is_true()) return std::nullopt;
    }
    return T(root.storage());
  }
  static Datum Write(T value) { return Root(value); }
};

template <typename T, CppType::Kind kKind>
struct PlainBinding {
  static CppType Describe() { return {kKind}; }
  static std::optional<T> Read(Context& /*context*/, const Datum& datum) {
    return std::get<T>(datum);
  }
  static Datum Write(T value) { return value; }
};

template <>
struct Binding<std::string> : PlainBinding<std::string, CppType::Kind::kString> {};
template <>
struct Binding<llvm::APInt> : PlainBinding<llvm::APInt, CppType::Kind::kAPInt> {};
template <>
struct Binding<llvm::APFloat> : PlainBinding<llvm::APFloat, CppType::Kind::kAPFloat> {};
template <>
struct Binding<Value> : PlainBinding<Value, CppType::Kind::kValue> {};
template <>
struct Binding<const Operation*> : PlainBinding<const Operation*, CppType::Kind::kOperation> {
  static std::optional<const Operation*> Read(Context& /*context*/, const Datum& datum) {
    return datum.op() ? std::optional(datum.op()) : std::nullopt;
  }
};

template <>
struct Binding<SomeLocation> {
  static CppType Describe() { return {CppType::Kind::kLocation}; }
  static Datum Write(SomeLocation /*location*/) { return int64_t{0}; }
};

template <>
struct Binding<Context*> {
  static CppType Describe() { return {CppType::Kind::kContext}; }
  static std::optional<Context*> Read(Context& context, const Datum& /*datum*/) { return &context; }
  static Datum Write(Context* /*context*/) { return int64_t{0}; }
};

template <>
struct Binding<BuilderRef> {
  static CppType Describe() { return {CppType::Kind::kBuilder}; }
  static std::optional<BuilderRef> Read(Context& context, const Datum& /*datum*/) {
    return BuilderRef{context};
  }
};

template <>
struct Binding<Nothing> {
  static CppType Describe() { return {CppType::Kind::kNullopt}; }
  static std::optional<Nothing> Read(Context& /*context*/, const Datum& /*datum*/) {
    return Nothing();
  }
};

template <typename T>
struct Binding<ListOf<T>> {
  static CppType Describe() { return CppType::ListOf(Binding<T>::Describe()); }
  static std::optional<ListOf<T>> Read(Context& context, const Datum& datum) {
    ListOf<T> values;
    for (const Datum& item : *datum.list()) {
      std::optional<T> value = Binding<T>::Read(context, item);
      if (!value) return std::nullopt;
      values.push_back(*std::move(value));
    }
    return values;
  }
  static Datum Write(llvm::ArrayRef<T> values) {
    Datum::List items;
    for (const T& value : values) items.push_back(Binding<T>::Write(value));
    return items;
  }
};

template <typename T>
struct Binding<llvm::ArrayRef<T>> : Binding<ListOf<T>> {};

template <typename T>
struct Binding<std::optional<T>> : Binding<T> {
  static Datum Write(const std::optional<T>& value) {
    return value ? Binding<T>::Write(*value) : Datum();
  }
};

// Calls with one signature share this, which keeps the library small.
template <typename Result, typename... Parameters>
Overload Bind(Result (*function)(Parameters...)) {
  const auto call = [function](Context& context, llvm::ArrayRef<Datum> arguments) {
    [[maybe_unused]] const Datum* next = arguments.begin();
    const std::tuple<std::optional<std::remove_cvref_t<Parameters>>...> read{
        Binding<std::remove_cvref_t<Parameters>>::Read(context, *next++)...};
    const auto invoke = [&](const auto&... each) {
      return (each && ...) ? Binding<Result>::Write(function(*each...)) : Datum();
    };
    return std::apply(invoke, read);
  };
  return {
      Binding<Result>::Describe(), {Binding<std::remove_cvref_t<Parameters>>::Describe()...}, call};
}

template <typename Lambda>
constexpr LibraryEntry Entry(std::string_view name, Lambda /*lambda*/) {
  return {name, [] { return Bind(+Lambda()); }};
}

// For a lambda that gives `value` only if a precondition of the C++ function holds.
template <typename T>
std::optional<T> If(bool holds, T value) {
  return holds ? std::optional<T>(std::move(value)) : std::nullopt;
}

}  // namespace graft::internal::cpp

#endif  // GRAFT_IR_ODS_CPP_BINDING_H_
