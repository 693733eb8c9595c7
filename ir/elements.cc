#include "ir/elements.h"

#include <algorithm>

#include "ir/context.h"
#include "ir/resources.h"
#include "ir/source.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

namespace graft {
namespace {

using internal::AsBytes;
using internal::BulkReference;
using internal::DataView;
using internal::Storage;
using internal::Unique;

// Less is quicker to copy than to keep a record of.
constexpr size_t kLeastBulk = 1024;

// Null if the node holds its data itself.
const internal::BulkData* BulkOf(const Storage* node) {
  if (!internal::HoldsBulkData(node->kind, node->num_children)) return nullptr;
  return reinterpret_cast<const BulkReference*>(node->bytes().data())->data;
}

bool IsBool(Type type) { return type.Is<IntegerType>() && type.BitWidth() == 1; }

Attribute ReadElement(Type type, DataView data, size_t index) {
  if (const auto complex = type.As<ComplexType>()) {
    return ArrayAttr::Get(type.context(),
                          {ReadElement(complex.element_type(), data, 2 * index),
                           ReadElement(complex.element_type(), data, 2 * index + 1)});
  }
  const size_t size = ElementByteSize(type);
  llvm::SmallVector<uint64_t, 2> words((size + 7) / 8);
  data.Slice(index * size, size).CopyTo(reinterpret_cast<char*>(words.data()));
  const llvm::APInt bits(type.BitWidth(), words);
  if (const auto real = type.As<FloatType>()) {
    return FloatAttr::Get(real, llvm::APFloat(real.semantics(), bits));
  }
  return IntegerAttr::Get(type, bits);
}

}  // namespace

size_t ElementByteSize(Type element_type) {
  if (const auto complex = element_type.As<ComplexType>()) {
    return 2 * ElementByteSize(complex.element_type());
  }
  if (element_type.Is<IntegerType>() && element_type.BitWidth() == 0) return 1;
  return (element_type.BitWidth() + 7) / 8;
}

DenseArrayAttr DenseArrayAttr::Get(Type element_type, std::string_view raw_data) {
  return DenseArrayAttr(Unique(element_type.context(), kFirst, {element_type.storage()}, raw_data));
}

DenseArrayAttr DenseArrayAttr::GetI32(Context& context, llvm::ArrayRef<int32_t> values) {
  return Get(IntegerType::Get(context, 32), AsBytes(values));
}

DenseArrayAttr DenseArrayAttr::GetI64(Context& context, llvm::ArrayRef<int64_t> values) {
  return Get(IntegerType::Get(context, 64), AsBytes(values));
}

size_t DenseArrayAttr::size() const { return raw_data().size() / ElementByteSize(element_type()); }

Attribute DenseArrayAttr::Element(size_t index) const {
  return ReadElement(element_type(), DataView(raw_data()), index);
}

DenseElementsAttr DenseElementsAttr::Get(ShapedType type, std::string_view raw_data) {
  return Get(type, DataView(raw_data));
}

DenseElementsAttr DenseElementsAttr::Get(ShapedType type, DataView data) {
  Context& context = type.context();
  const size_t size = ElementByteSize(type.element_type());
  // Data equals itself shifted by one element exactly if all elements are equal.
  if (data.size() > size && data.Slice(0, data.size() - size) == data.Slice(size)) {
    data = data.Slice(0, size);
  }
  if (std::string buffer; data.size() < kLeastBulk) {
    return DenseElementsAttr(Unique(context, kFirst, {type.storage()}, data.Read(buffer)));
  }
  const bool is_lasting = internal::SourceHolding(context, data.stored());
  const BulkReference bulk = {data.size(), context.resources().bulk.Intern(data, is_lasting)};
  internal::ReleaseBehind(context, data);
  return DenseElementsAttr(
      Unique(context, kFirst, {type.storage(), nullptr}, AsBytes<BulkReference>(bulk)));
}

DataView DenseElementsAttr::data() const {
  const internal::BulkData* bulk = BulkOf(storage());
  return bulk ? bulk->view() : DataView(storage()->bytes());
}

std::string_view DenseElementsAttr::raw_data() const {
  const internal::BulkData* bulk = BulkOf(storage());
  return bulk ? bulk->bytes() : storage()->bytes();
}

DenseElementsAttr DenseElementsAttr::GetSplat(ShapedType type, Attribute element) {
  return Get(type, element.storage()->bytes().substr(0, ElementByteSize(type.element_type())));
}

Attribute DenseElementsAttr::Element(size_t index) const {
  return ReadElement(type().element_type(), data(), is_splat() ? 0 : index);
}

DenseStringElementsAttr DenseStringElementsAttr::Get(ShapedType type,
                                                     llvm::ArrayRef<StringAttr> values) {
  if (!values.empty() && llvm::all_equal(values)) values = values.take_front();
  llvm::SmallVector<const Storage*, 8> parts = {type.storage()};
  llvm::append_range(parts, internal::AsChildren(values));
  return DenseStringElementsAttr(Unique(type.context(), kFirst, parts));
}

SparseElementsAttr SparseElementsAttr::Get(ShapedType type, DenseElementsAttr indices,
                                           ElementsAttr values) {
  return SparseElementsAttr(
      Unique(type.context(), kFirst, {type.storage(), indices.storage(), values.storage()}));
}

DenseResourceElementsAttr DenseResourceElementsAttr::Get(ShapedType type, std::string_view key) {
  return DenseResourceElementsAttr(Unique(type.context(), kFirst, {type.storage()}, key));
}

// MLIR 22 packs truth values, and the text of later versions gives each a byte.
DenseElementsAttr internal::ElementsFromFile(ShapedType type, DataView data, std::string& problem) {
  const uint64_t count = type.NumElements();
  const auto misfit = [&](const auto&... needed) {
    problem =
        StrCat("the data has ", Count(data.size(), "byte"), ", but ", type, " needs ", needed...);
    return DenseElementsAttr();
  };
  if (!IsBool(type.element_type())) {
    const uint64_t size = ElementByteSize(type.element_type());
    const uint64_t needed = llvm::SaturatingMultiply(count, size);
    return data.size() == size || data.size() == needed ? DenseElementsAttr::Get(type, data)
                                                        : misfit(needed);
  }
  std::string buffer, truths;
  const std::string_view bytes = data.Read(buffer);
  if ((count > 1 && bytes.size() == count) || (bytes == "\1" && count > 8) ||
      (bytes.size() == 1 && (bytes[0] == '\0' || bytes[0] == '\xFF'))) {
    truths.resize(bytes.size());
    std::ranges::transform(bytes, truths.begin(), [](char byte) { return byte != 0; });
  } else if (const uint64_t needed = llvm::divideCeil(count, 8); bytes.size() == needed) {
    truths.resize(count);
    for (size_t i = 0; i < count; ++i) truths[i] = static_cast<char>(bytes[i / 8] >> i % 8 & 1);
  } else {
    return count > 1 ? misfit(needed, " or ", count) : misfit(needed);
  }
  return DenseElementsAttr::Get(type, truths);
}

DataView internal::DataForFile(DenseElementsAttr elements, std::string& buffer) {
  if (!IsBool(elements.type().element_type())) return elements.data();
  const std::string_view truths = elements.raw_data();
  buffer.assign(llvm::divideCeil(truths.size(), 8), '\0');
  for (size_t i = 0; i < truths.size(); ++i) {
    buffer[i / 8] = static_cast<char>(buffer[i / 8] | (truths[i] & 1) << i % 8);
  }
  if (elements.is_splat() && buffer[0]) buffer[0] = '\xFF';
  return DataView(buffer);
}

}  // namespace graft
