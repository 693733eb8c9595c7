#include "python/core/node.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "ir/affine.h"
#include "ir/elements.h"
#include "ir/support/limits.h"
#include "ir/text/parser.h"
#include "llvm/ADT/APFloat.h"

namespace graft::python {
namespace {

using internal::Storage;

class Dissector {
 public:
  explicit Dissector(const SessionPtr& session) : session_(session) {}

  Parts Run(const Storage* storage) && {
    const Type type = Type(storage).As<Type>();
    type ? OfType(type) : OfAttribute(Attribute(storage));
    return std::move(parts_);
  }

 private:
  template <typename... Handles>
  void Add(Handles... handles) {
    (parts_.nodes.push_back(NodeOf(session_, handles)), ...);
  }
  template <typename Handle>
  void AddAll(llvm::ArrayRef<Handle> handles) {
    for (const Handle handle : handles) Add(handle);
  }

  void OfType(Type type) {
    if (const auto integer = type.As<IntegerType>()) {
      parts_.numbers = {integer.width(), static_cast<int64_t>(integer.signedness())};
    } else if (type.Is<FloatType>() || type.Is<IndexType>()) {
      parts_.numbers = {type.BitWidth()};
    } else if (const auto complex = type.As<ComplexType>()) {
      Add(complex.element_type());
    } else if (const auto tuple = type.As<TupleType>()) {
      AddAll(tuple.types());
    } else if (const auto function = type.As<FunctionType>()) {
      AddAll(function.inputs());
      AddAll(function.results());
      parts_.numbers = {std::ssize(function.inputs())};
    } else if (const auto opaque = type.As<OpaqueType>()) {
      const auto shaped = type.As<ShapedType>();
      Add(shaped ? shaped.element_type() : Type(), opaque.parameters());
      if (shaped && shaped.has_rank()) {
        parts_.numbers = shaped.shape();
        parts_.numbers.push_back(std::ssize(shaped.shape()));
      }
      parts_.bytes = internal::StrCat(opaque.dialect(), ".", opaque.body());
    } else if (const auto shaped = type.As<ShapedType>()) {
      OfShaped(shaped);
    }
  }

  void OfShaped(ShapedType type) {
    Add(type.element_type());
    parts_.numbers = type.shape();
    if (const auto vector = type.As<VectorType>()) {
      for (size_t i = 0; i < type.rank(); ++i) parts_.bytes += char{vector.IsScalableDimension(i)};
    } else if (const auto tensor = type.As<RankedTensorType>()) {
      Add(tensor.encoding());
    } else if (const auto memref = type.As<MemRefType>()) {
      Add(memref.memory_space(), memref.layout());
    } else if (const auto unranked = type.As<UnrankedMemRefType>()) {
      Add(unranked.memory_space());
    }
  }

  void OfAttribute(Attribute attribute) {
    if (const auto typed = attribute.As<TypedAttr>()) {
      OfTyped(typed);
    } else if (const auto location = attribute.As<LocationAttr>()) {
      OfLocation(location);
    } else if (const auto type = attribute.As<TypeAttr>()) {
      Add(type.value());
    } else if (const auto array = attribute.As<ArrayAttr>()) {
      AddAll(array.elements());
    } else if (const auto dictionary = attribute.As<DictionaryAttr>()) {
      for (const NamedAttribute& entry : dictionary.entries()) Add(entry.name, entry.value);
    } else if (const auto symbol = attribute.As<SymbolRefAttr>()) {
      AddAll(symbol.path());
    } else if (const auto dense = attribute.As<DenseArrayAttr>()) {
      Add(dense.element_type());
    } else if (const auto map = attribute.As<AffineMapAttr>()) {
      parts_.numbers = {map.num_dimensions(), map.num_symbols(), std::ssize(map.results())};
    } else if (const auto layout = attribute.As<StridedLayoutAttr>()) {
      parts_.numbers = layout.strides();
      parts_.numbers.push_back(layout.offset());
    }
  }

  void OfTyped(TypedAttr attribute) {
    Add(attribute.type());
    if (const auto integer = attribute.As<IntegerAttr>()) {
      const llvm::APInt value = integer.value();
      parts_.bytes = internal::AsBytes<uint64_t>({value.getRawData(), value.getNumWords()});
    } else if (const auto real = attribute.As<FloatAttr>()) {
      const FloatType f64 = FloatType::Get(real.context(), FloatFormat::kF64);
      parts_.bytes =
          internal::AsBytes<double>(FloatAttr::Get(f64, real.value()).value().convertToDouble());
    } else if (const auto text = attribute.As<StringAttr>()) {
      parts_.bytes = text.value();
    } else if (const auto opaque = attribute.As<OpaqueAttr>()) {
      Add(opaque.parameters());
      parts_.bytes = internal::StrCat(opaque.dialect(), ".", opaque.body());
    } else if (const auto dense = attribute.As<DenseElementsAttr>()) {
      parts_.numbers = {dense.is_splat()};
    } else if (const auto resource = attribute.As<DenseResourceElementsAttr>()) {
      parts_.bytes = resource.key();
    }
  }

  void OfLocation(LocationAttr location) {
    if (const auto file = location.As<FileLineColLoc>()) {
      Add(file.file());
      parts_.numbers = {file.line(), file.column(), file.end_line(), file.end_column()};
    } else if (const auto named = location.As<NameLoc>()) {
      Add(named.name(), named.inner());
    } else if (const auto call = location.As<CallSiteLoc>()) {
      Add(call.callee(), call.caller());
    } else if (const auto fused = location.As<FusedLoc>()) {
      AddAll(fused.locations());
    }
  }

  const SessionPtr& session_;
  Parts parts_;
};

void Require(bool holds, const char* problem) {
  if (!holds) throw std::invalid_argument(problem);
}

// `bytes` are little-endian, and cut to the type's width.
Attribute MakeInteger(Type type, std::string_view bytes) {
  Require(type.Is<IntegerType>() || type.Is<IndexType>(), "an integer needs an integer type");
  llvm::SmallVector<uint64_t, 2> words(bytes.size() / 8 + 1);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return IntegerAttr::Get(type, llvm::APInt(words.size() * 64, words));
}

Attribute MakeFloat(FloatType type, double value) {
  using llvm::APFloat;
  const llvm::fltSemantics& format = type.semantics();
  Require((!std::isnan(value) || APFloat::semanticsHasNaN(format)) &&
              (!std::isinf(value) || APFloat::semanticsHasInf(format)) &&
              (!std::signbit(value) || APFloat::semanticsHasSignedRepr(format)) &&
              (value != 0 || APFloat::semanticsHasZero(format)),
          "the float type has no such value");
  return FloatAttr::Get(type, value);
}

std::string RawData(Type type, llvm::ArrayRef<Attribute> elements) {
  Require(type.BitWidth() > 0, "elements must be integers or floats");
  std::string data;
  for (const Attribute element : elements) {
    Require((element.Is<IntegerAttr>() || element.Is<FloatAttr>()) &&
                element.As<TypedAttr>().type() == type,
            "an element is not of the element type");
    data += element.storage()->bytes().substr(0, ElementByteSize(type));
  }
  return data;
}

Attribute MakeElements(ShapedType type, llvm::ArrayRef<Attribute> elements) {
  const auto vector = type.As<VectorType>();
  Require((vector || type.Is<RankedTensorType>()) && type.HasStaticShape(),
          "elements need a vector or tensor type of static shape");
  Require(elements.size() == 1 ||
              (std::ssize(elements) == type.NumElements() && !(vector && vector.is_scalable())),
          "the number of elements does not fit the shape");
  return DenseElementsAttr::Get(type, RawData(type.element_type(), elements));
}

Attribute MakeDenseArray(Type type, llvm::ArrayRef<Attribute> elements) {
  Require(!type.Is<IndexType>() && (type.BitWidth() % 8 == 0 || type.IsSignlessInteger(1)),
          "the elements of a dense array must be i1, or whole bytes wide");
  return DenseArrayAttr::Get(type, RawData(type, elements));
}

Attribute MakeDictionary(Context& context, llvm::ArrayRef<Attribute> names_and_values) {
  std::vector<NamedAttribute> entries;
  for (size_t i = 0; i + 1 < names_and_values.size(); i += 2) {
    const auto name = names_and_values[i].As<StringAttr>();
    Require(name && !name.value().empty(), "an attribute's name cannot be empty");
    entries.push_back({name, names_and_values[i + 1]});
  }
  return DictionaryAttr::Get(context, entries);
}

const Storage* Make(Session& session, std::string_view name, const std::vector<Node>& nodes,
                    const std::vector<int64_t>& numbers, std::string_view bytes) {
  Context& context = session.context();
  const auto first = [&]<typename T>(T) { return nodes.at(0).As<T>(session); };
  const auto rest = [&] { return AllAs<Attribute>(session, {nodes.begin() + 1, nodes.end()}); };
  if (name == "IntegerAttr") return MakeInteger(first(Type()), bytes).storage();
  if (name == "StringAttr") return StringAttr::Get(context, bytes).storage();
  if (name == "TypeAttr") return TypeAttr::Get(first(Type())).storage();
  if (name == "FloatAttr") {
    return MakeFloat(first(FloatType()), std::bit_cast<double>(numbers.at(0))).storage();
  }
  if (name == "ArrayAttr") {
    return ArrayAttr::Get(context, AllAs<Attribute>(session, nodes)).storage();
  }
  if (name == "DictionaryAttr") {
    return MakeDictionary(context, AllAs<Attribute>(session, nodes)).storage();
  }
  if (name == "SymbolRefAttr") {
    Require(!nodes.empty(), "a symbol reference needs a name");
    return SymbolRefAttr::Get(AllAs<StringAttr>(session, nodes)).storage();
  }
  if (name == "DenseArrayAttr" || name == "DenseElementsAttr") {
    const Type type = first(Type());
    if (name == "DenseArrayAttr") return MakeDenseArray(type, rest()).storage();
    return MakeElements(first(ShapedType()), rest()).storage();
  }
  if (name == "TupleType") return TupleType::Get(context, AllAs<Type>(session, nodes)).storage();
  if (name == "FunctionType") {
    const std::vector<Type> types = AllAs<Type>(session, nodes);
    const llvm::ArrayRef<Type> inputs = llvm::ArrayRef(types).take_front(numbers.at(0));
    return FunctionType::Get(context, inputs, llvm::ArrayRef(types).drop_front(inputs.size()))
        .storage();
  }
  if (name == "FileLineColLoc") {
    Require(llvm::all_of(numbers, llvm::isUInt<32>), "a line or column is out of range");
    return FileLineColLoc::Get(first(StringAttr()), numbers.at(0), numbers.at(1)).storage();
  }
  if (name == "FusedLoc") {
    return FusedLoc::Get(context, AllAs<LocationAttr>(session, nodes)).storage();
  }
  const auto second = nodes.at(1).As<LocationAttr>(session);
  if (name == "NameLoc") return NameLoc::Get(first(StringAttr()), second).storage();
  Require(name == "CallSiteLoc", "no such class");
  return CallSiteLoc::Get(first(LocationAttr()), second).storage();
}

}  // namespace

std::string_view Node::ClassName() const {
  // clang-format off
#define GRAFT_CLASSES(X)                                                                         \
  X(IntegerType) X(IndexType) X(FloatType) X(NoneType) X(ComplexType) X(TupleType)               \
  X(FunctionType) X(OpaqueType) X(VectorType) X(RankedTensorType) X(UnrankedTensorType)          \
  X(MemRefType) X(UnrankedMemRefType) X(UnitAttr) X(TypeAttr) X(ArrayAttr) X(DictionaryAttr)     \
  X(SymbolRefAttr) X(DenseArrayAttr) X(AffineMapAttr) X(StridedLayoutAttr) X(IntegerAttr)        \
  X(FloatAttr) X(StringAttr) X(OpaqueAttr) X(DenseElementsAttr) X(UnknownLoc) X(FileLineColLoc)  \
  X(NameLoc) X(CallSiteLoc) X(FusedLoc) X(DenseResourceElementsAttr)
#define GRAFT_CASE(Class) if (Class(storage).Is<Class>()) return #Class;
  GRAFT_CLASSES(GRAFT_CASE)
  return "Attribute";
  // clang-format on
}

std::string Node::Print() const {
  std::string text;
  Session::Call([&] {
    const Type type = Type(storage).As<Type>();
    text = type ? internal::StrCat(type) : internal::StrCat(Attribute(storage));
  });
  return text;
}

Parts PartsOf(const Node& node) { return Dissector(node.session).Run(node.storage); }

Node MakeNode(const SessionPtr& session, std::string_view class_name,
              const std::vector<Node>& nodes, const std::vector<int64_t>& numbers,
              std::string_view bytes) {
  const Storage* made = Make(*session, class_name, nodes, numbers, bytes);
  if (made->depth > kMaxNesting || made->expanded_size > kMaxExpandedSize) {
    Refuse("the ", class_name, " is past the limit of ", kMaxNesting, " levels or ",
           kMaxExpandedSize, " bytes");
  }
  return {session, made};
}

Node ParseNode(const SessionPtr& session, std::string_view text, bool is_type) {
  Node node = {session};
  Session::Call([&] {
    node.storage = is_type ? Check(ParseType(session->context(), text)).storage()
                           : Check(ParseAttribute(session->context(), text)).storage();
  });
  return node;
}

int64_t NumElements(const Node& node) {
  const Attribute attribute(node.storage);
  if (const auto array = attribute.As<ArrayAttr>()) return std::ssize(array.elements());
  if (const auto dense = attribute.As<DenseArrayAttr>()) return dense.size();
  return node.As<DenseElementsAttr>(*node.session).type().NumElements();
}

Node ElementOf(const Node& node, int64_t index) {
  if (index < 0 || index >= NumElements(node)) throw std::out_of_range("no such element");
  const Attribute attribute(node.storage);
  const auto array = attribute.As<ArrayAttr>();
  const auto dense = attribute.As<DenseArrayAttr>();
  const Attribute element = array   ? array.elements()[index]
                            : dense ? dense.Element(index)
                                    : attribute.As<DenseElementsAttr>().Element(index);
  return {node.session, element.storage()};
}

}  // namespace graft::python
