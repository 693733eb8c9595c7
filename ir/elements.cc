#include "ir/elements.h"

#include <algorithm>
#include <cstring>

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallVector.h"

namespace graft {
namespace {

using internal::AsBytes;
using internal::Storage;
using internal::Unique;

Attribute ReadElement(Type type, std::string_view raw_data, size_t index) {
  if (const auto complex = type.As<ComplexType>()) {
    return ArrayAttr::Get(type.context(),
                          {ReadElement(complex.element_type(), raw_data, 2 * index),
                           ReadElement(complex.element_type(), raw_data, 2 * index + 1)});
  }
  const size_t size = ElementByteSize(type);
  llvm::SmallVector<uint64_t, 2> words((size + 7) / 8);
  std::memcpy(words.data(), &raw_data[index * size], size);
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
  return ReadElement(element_type(), raw_data(), index);
}

DenseElementsAttr DenseElementsAttr::Get(ShapedType type, std::string_view raw_data) {
  const size_t size = ElementByteSize(type.element_type());
  // Data equals itself shifted by one element exactly if all elements are equal.
  if (raw_data.size() > size && raw_data.starts_with(raw_data.substr(size))) {
    raw_data = raw_data.substr(0, size);
  }
  return DenseElementsAttr(Unique(type.context(), kFirst, {type.storage()}, raw_data));
}

DenseElementsAttr DenseElementsAttr::GetSplat(ShapedType type, Attribute element) {
  return Get(type, element.storage()->bytes().substr(0, ElementByteSize(type.element_type())));
}

Attribute DenseElementsAttr::Element(size_t index) const {
  return ReadElement(type().element_type(), raw_data(), is_splat() ? 0 : index);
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

}  // namespace graft
