// The builtin attributes and locations in MLIR bytecode. Reading refuses what the parser would.

#include <array>
#include <string>
#include <tuple>

#include "ir/dialects/builtin/encoding.h"
#include "ir/location.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::builtin {
namespace {

using bytecode::FieldReader;
using bytecode::FieldWriter;

enum Code : uint8_t {
  kArray,
  kDictionary,
  kString,
  kTypedString,
  kFlatSymbolRef,
  kSymbolRef,
  kType,
  kUnit,
  kInteger,
  kFloat,
  kCallSite,
  kFilePoint,
  kFused,
  kFusedWithMetadata,
  kName,
  kUnknownLocation,
  kResource,
  kDenseArray,
  kDenseElements,
  kDenseStrings,
  kSparseElements,
  kDistinct,
  kFileRange,
};

// Without any type that it has.
StringAttr ReadName(FieldReader& in) {
  const auto name = in.ReadAttribute<StringAttr>();
  if (!name || !name.storage()->children()[0]) return name;
  return in.Charge(name.value().size()) ? StringAttr::Get(in.context(), name.value()) : name;
}

Attribute ReadDictionary(FieldReader& in) {
  const auto entries = in.ReadList([&] {
    const StringAttr name = ReadName(in);
    if (name && name.value().empty()) in.Damaged("the name of an attribute is empty");
    return NamedAttribute{name, in.ReadAttribute()};
  });
  if (!in.ok()) return {};
  const auto dictionary = DictionaryAttr::Get(in.context(), entries);
  if (dictionary.entries().size() != entries.size()) in.Damaged("a dictionary has a name twice");
  return dictionary;
}

Attribute ReadSymbolRef(FieldReader& in, bool is_flat) {
  llvm::SmallVector<StringAttr, 4> path = {ReadName(in)};
  for (size_t left = is_flat ? 0 : in.ReadCount(); left > 0 && in.ok(); --left) {
    const auto nested = in.ReadAttribute<SymbolRefAttr>();
    if (nested && !nested.is_flat()) in.Damaged("a part of a symbol's path has parts");
    if (nested) path.push_back(nested.root());
  }
  return in.ok() ? SymbolRefAttr::Get(path) : Attribute();
}

Attribute ReadInteger(FieldReader& in) {
  const Type type = in.ReadType();
  if (!type.Is<IntegerType>() && !type.Is<IndexType>()) {
    in.Damaged("an integer needs an integer or index type");
    return {};
  }
  return IntegerAttr::Get(type, in.ReadBits(type.BitWidth()));
}

Attribute ReadFloat(FieldReader& in) {
  const auto type = in.ReadType<FloatType>();
  if (!type) return {};
  // The bits are kept, though APFloat has only one form of some values.
  const llvm::APInt bits = in.ReadBits(type.width());
  return Attribute(Unique(in.context(), Kind::kFloatAttr, {type.storage()},
                          AsBytes<uint64_t>({bits.getRawData(), bits.getNumWords()})));
}

// Up to four numbers: a line, a column, and then a last column, or a last line and column.
Attribute ReadFileRange(FieldReader& in, bool is_point) {
  const StringAttr file = ReadName(in);
  const uint64_t count = is_point ? 2 : in.ReadNumber();
  std::array<uint32_t, 4> numbers = {};
  if (count > numbers.size()) in.Damaged("a range in a file has more than four numbers");
  if (!in.ok()) return {};
  for (uint64_t i = 0; i < count; ++i) numbers[i] = in.ReadNumber();
  const auto [line, column, third, fourth] = numbers;
  if (count < 3) return FileLineColLoc::Get(file, line, column);
  return count == 3 ? FileLineColLoc::Get(file, line, column, line, third)
                    : FileLineColLoc::Get(file, line, column, third, fourth);
}

// It is not flattened, which its writer has done, and which could take quadratic memory.
Attribute ReadFused(FieldReader& in, bool has_metadata) {
  auto parts = in.ReadList([&] { return in.ReadAttribute<LocationAttr>().storage(); });
  const Attribute metadata = has_metadata ? in.ReadAttribute() : Attribute();
  if (!in.ok()) return {};
  if (parts.empty()) return FusedLoc::Get(in.context(), {}, metadata);
  parts.insert(parts.begin(), metadata.storage());
  return Attribute(Unique(in.context(), Kind::kFusedLoc, parts));
}

ShapedType ReadElementsType(FieldReader& in) {
  const auto type = in.ReadType<ShapedType>();
  if (!type || type.HasStaticShape()) return type;
  in.Damaged(StrCat("elements need a type with a static shape, not ", type));
  return {};
}

Attribute ReadDenseArray(FieldReader& in) {
  const Type type = in.ReadType();
  const uint64_t size = in.ReadNumber();
  const std::string_view raw = in.ReadBlob();
  if (!in.ok()) return {};
  const uint32_t width = type.BitWidth();
  if (width == 0 || (width % 8 != 0 && width != 1) ||
      raw.size() != llvm::SaturatingMultiply<uint64_t>(size, ElementByteSize(type)) ||
      (width == 1 && llvm::any_of(raw, [](uint8_t truth) { return truth > 1; }))) {
    in.Damaged(StrCat("this is no array of ", size, " of ", type));
  }
  return DenseArrayAttr::Get(type, raw);
}

Attribute ReadDenseElements(FieldReader& in) {
  const ShapedType type = ReadElementsType(in);
  const std::string_view raw = in.ReadBlob();
  if (!in.ok()) return {};
  std::string problem;
  if (ElementByteSize(type.element_type()) == 0) {
    problem = StrCat("the elements of ", type, " are no numbers");
  } else if (const Attribute elements = ElementsFromFile(type, DataView(raw), problem)) {
    return elements;
  }
  in.Damaged(problem);
  return {};
}

Attribute ReadDenseStrings(FieldReader& in) {
  const ShapedType type = ReadElementsType(in);
  const bool is_splat = in.ReadNumber() != 0;
  if (!in.ok()) return {};
  if (ElementByteSize(type.element_type()) > 0) {
    in.Damaged(StrCat("the elements of ", type, " are no strings"));
  }
  llvm::SmallVector<StringAttr, 0> values(in.CheckCount(is_splat ? 1 : type.NumElements()));
  for (StringAttr& value : values) value = in.ReadString();
  return in.ok() ? DenseStringElementsAttr::Get(type, values) : Attribute();
}

bool AreIndicesInto(DenseElementsAttr indices, llvm::ArrayRef<int64_t> shape) {
  const llvm::ArrayRef<int64_t> extents = indices.type().shape();
  if (!indices.type().element_type().IsSignlessInteger(64) ||
      (extents.size() == 2 ? extents[1] != std::ssize(shape)
                           : extents.size() != 1 || shape.size() != 1)) {
    return false;
  }
  const int64_t count = indices.type().NumElements();
  for (int64_t i = 0; i < (indices.is_splat() ? std::min(count, std::ssize(shape)) : count); ++i) {
    const int64_t index = indices.Element(i).As<IntegerAttr>().ToInt64();
    if (index < 0 || index >= shape[i % shape.size()]) return false;
  }
  return true;
}

Attribute ReadSparseElements(FieldReader& in) {
  const ShapedType type = ReadElementsType(in);
  const auto indices = in.ReadAttribute<DenseElementsAttr>();
  const auto values = in.ReadAttribute<ElementsAttr>();
  // Text lists all the indices, even if they are one and the same.
  if (!in.ok() || !in.Charge(std::max(indices.type().NumElements(),
                                      indices.type().rank() ? indices.type().shape()[0] : 0))) {
    return {};
  }
  const bool is_dense = values.Is<DenseElementsAttr>() || values.Is<DenseStringElementsAttr>();
  if (!is_dense || !AreIndicesInto(indices, type.shape()) ||
      values.type().shape() != indices.type().shape().take_front() ||
      values.type().element_type() != type.element_type()) {
    in.Damaged(StrCat("these are no indices and values of ", type));
  }
  return SparseElementsAttr::Get(type, indices, values);
}

// `make` applied to the parts, unless reading them failed.
template <typename... Parts>
Attribute Make(FieldReader& in, auto make) {
  // Braces read them in order.
  const std::tuple<Parts...> parts{[&] {
    if constexpr (std::is_base_of_v<Type, Parts>) {
      return in.ReadType<Parts>();
    } else {
      return in.ReadAttribute<Parts>();
    }
  }()...};
  return in.ok() ? Attribute(std::apply(make, parts)) : Attribute();
}

void WriteFileRange(FieldWriter& out, FileLineColLoc range) {
  const bool is_point = range.line() == range.end_line() && range.column() == range.end_column();
  out.WriteNumber(is_point ? kFilePoint : kFileRange);
  out.WriteAttribute(range.file());
  if (!is_point) out.WriteNumber(4);
  out.WriteNumber(range.line());
  out.WriteNumber(range.column());
  if (is_point) return;
  out.WriteNumber(range.end_line());
  out.WriteNumber(range.end_column());
}

void WriteDenseElements(FieldWriter& out, DenseElementsAttr elements) {
  out.WriteType(elements.type());
  std::string packed;
  const DataView data = DataForFile(elements, packed);
  out.WriteNumber(data.size());
  packed.empty() ? out.WriteLasting(data) : out.WriteBytes(packed);
}

template <typename T>
void WriteAttributes(FieldWriter& out, llvm::ArrayRef<T> attributes) {
  out.WriteList(attributes, [&](Attribute attribute) { out.WriteAttribute(attribute); });
}

}  // namespace

Attribute ReadAttribute(FieldReader& in, uint64_t code) {
  Context& context = in.context();
  switch (code) {
    case kArray: {
      const auto elements = in.ReadList([&] { return in.ReadAttribute(); });
      return in.ok() ? ArrayAttr::Get(context, elements) : Attribute();
    }
    case kDictionary:
      return ReadDictionary(in);
    case kString:
      return in.ReadString();
    case kTypedString: {
      const StringAttr text = in.ReadString();
      const Type type = in.ReadType();
      if (!in.ok() || !in.Charge(text.value().size())) return {};
      return StringAttr::Get(context, text.value(), type);
    }
    case kFlatSymbolRef:
    case kSymbolRef:
      return ReadSymbolRef(in, code == kFlatSymbolRef);
    case kType:
      return Make<Type>(in, TypeAttr::Get);
    case kUnit:
      return UnitAttr::Get(context);
    case kInteger:
      return ReadInteger(in);
    case kFloat:
      return ReadFloat(in);
    case kCallSite:
      return Make<LocationAttr, LocationAttr>(in, CallSiteLoc::Get);
    case kFilePoint:
    case kFileRange:
      return ReadFileRange(in, code == kFilePoint);
    case kFused:
    case kFusedWithMetadata:
      return ReadFused(in, code == kFusedWithMetadata);
    case kName:
      return Make<StringAttr, LocationAttr>(in, NameLoc::Get);
    case kUnknownLocation:
      return UnknownLoc::Get(context);
    case kResource: {
      const auto type = in.ReadType<ShapedType>();
      const std::string_view key = in.ReadResourceKey();
      return in.ok() ? DenseResourceElementsAttr::Get(type, key) : Attribute();
    }
    case kDenseArray:
      return ReadDenseArray(in);
    case kDenseElements:
      return ReadDenseElements(in);
    case kDenseStrings:
      return ReadDenseStrings(in);
    case kSparseElements:
      return ReadSparseElements(in);
    case kDistinct:
      return Make<Attribute>(in, DistinctAttr::Create);
    default:
      return {};
  }
}

bool WriteAttribute(FieldWriter& out, Attribute attribute) {
  const Storage* node = attribute.storage();
  // For those whose fields are their children.
  const auto write_parts = [&](Code code) {
    out.WriteNumber(code);
    for (const Storage* part : node->children()) {
      Type(part).Is<Type>() ? out.WriteType(Type(part)) : out.WriteAttribute(Attribute(part));
    }
  };
  switch (node->kind) {
    case Kind::kArrayAttr:
      out.WriteNumber(kArray);
      WriteAttributes(out, attribute.As<ArrayAttr>().elements());
      break;
    case Kind::kDictionaryAttr:
      out.WriteNumber(kDictionary);
      out.WriteList(attribute.As<DictionaryAttr>().entries(), [&](const NamedAttribute& entry) {
        out.WriteAttribute(entry.name);
        out.WriteAttribute(entry.value);
      });
      break;
    case Kind::kStringAttr: {
      const Type type(node->children()[0]);
      out.WriteNumber(type ? kTypedString : kString);
      out.WriteString(attribute.As<StringAttr>());
      if (type) out.WriteType(type);
      break;
    }
    case Kind::kSymbolRefAttr: {
      const auto symbol = attribute.As<SymbolRefAttr>();
      out.WriteNumber(symbol.is_flat() ? kFlatSymbolRef : kSymbolRef);
      out.WriteAttribute(symbol.root());
      if (symbol.is_flat()) break;
      out.WriteList(symbol.path().drop_front(),
                    [&](StringAttr name) { out.WriteAttribute(SymbolRefAttr::Get(name)); });
      break;
    }
    case Kind::kTypeAttr:
      write_parts(kType);
      break;
    case Kind::kUnitAttr:
      write_parts(kUnit);
      break;
    case Kind::kIntegerAttr:
    case Kind::kFloatAttr: {
      write_parts(node->kind == Kind::kIntegerAttr ? kInteger : kFloat);
      const auto* words = reinterpret_cast<const uint64_t*>(node->bytes().data());
      out.WriteBits({attribute.As<TypedAttr>().type().BitWidth(), {words, node->num_bytes / 8U}});
      break;
    }
    case Kind::kCallSiteLoc:
      write_parts(kCallSite);
      break;
    case Kind::kFileLineColLoc:
      WriteFileRange(out, attribute.As<FileLineColLoc>());
      break;
    case Kind::kFusedLoc: {
      const auto fused = attribute.As<FusedLoc>();
      out.WriteNumber(fused.metadata() ? kFusedWithMetadata : kFused);
      WriteAttributes(out, fused.locations());
      if (fused.metadata()) out.WriteAttribute(fused.metadata());
      break;
    }
    case Kind::kNameLoc:
      write_parts(kName);
      break;
    case Kind::kUnknownLoc:
      write_parts(kUnknownLocation);
      break;
    case Kind::kDenseResourceElementsAttr:
      write_parts(kResource);
      out.WriteResourceKey(attribute.As<DenseResourceElementsAttr>().key());
      break;
    case Kind::kDenseArrayAttr:
      write_parts(kDenseArray);
      out.WriteNumber(attribute.As<DenseArrayAttr>().size());
      out.WriteNumber(node->num_bytes);
      out.WriteBytes(node->bytes());
      break;
    case Kind::kDenseElementsAttr:
      out.WriteNumber(kDenseElements);
      WriteDenseElements(out, attribute.As<DenseElementsAttr>());
      break;
    case Kind::kDenseStringElementsAttr: {
      const auto strings = attribute.As<DenseStringElementsAttr>();
      out.WriteNumber(kDenseStrings);
      out.WriteType(strings.type());
      out.WriteNumber(strings.is_splat());
      for (const StringAttr value : strings.values()) out.WriteString(value);
      break;
    }
    case Kind::kSparseElementsAttr:
      write_parts(kSparseElements);
      break;
    case Kind::kDistinctAttr:
      write_parts(kDistinct);
      break;
    default:
      return false;
  }
  return true;
}

}  // namespace graft::internal::builtin
