// The builtin attributes that hold bulk data.
//
// Raw data is little-endian, each element in a whole number of bytes: an i1 takes one, and a
// complex number is its real part and then its imaginary part.

#ifndef GRAFT_IR_ELEMENTS_H_
#define GRAFT_IR_ELEMENTS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "ir/attributes.h"
#include "ir/support/bulk_data.h"

namespace graft {

// Bytes per element in raw data; 0 unless the type is an integer, index, float or complex one.
size_t ElementByteSize(Type element_type);

// `array<i32: 1, 2>`, of integers or floats.
class DenseArrayAttr : public Attribute {
 public:
  GRAFT_HANDLE(Attribute, DenseArrayAttr);
  static DenseArrayAttr Get(Type element_type, std::string_view raw_data);
  static DenseArrayAttr GetI32(Context& context, llvm::ArrayRef<int32_t> values);
  static DenseArrayAttr GetI64(Context& context, llvm::ArrayRef<int64_t> values);

  Type element_type() const { return child<Type>(0); }
  std::string_view raw_data() const { return storage()->bytes(); }
  size_t size() const;
  // An IntegerAttr or FloatAttr.
  Attribute Element(size_t index) const;
  // `T` must have the size of an element.
  template <typename T>
  llvm::ArrayRef<T> values() const {
    return payload<T>();
  }
};

// A value of a statically shaped type.
class ElementsAttr : public TypedAttr {
 public:
  GRAFT_HANDLE_RANGE(TypedAttr, DenseElementsAttr, DenseResourceElementsAttr);

  ShapedType type() const { return child<ShapedType>(0); }
};

// `dense<[1, 2]> : tensor<2xi32>`. Data whose elements are all equal is stored as a splat.
class DenseElementsAttr : public ElementsAttr {
 public:
  GRAFT_HANDLE(ElementsAttr, DenseElementsAttr);
  // `raw_data` holds one element or all of them.
  static DenseElementsAttr Get(ShapedType type, std::string_view raw_data);
  // `element` is an IntegerAttr or FloatAttr of the element type.
  static DenseElementsAttr GetSplat(ShapedType type, Attribute element);

  // Aligned to 8. Large data stays in the file that it came from, and the first call may copy it.
  std::string_view raw_data() const;
  bool is_splat() const { return data().size() == ElementByteSize(type().element_type()); }
  // An IntegerAttr or FloatAttr, or for a complex number an ArrayAttr of two.
  Attribute Element(size_t index) const;

  // The rest is internal.

  // As Get. Large data that lies in a source of the context is not copied.
  static DenseElementsAttr Get(ShapedType type, internal::DataView data);
  // The raw data where it lies.
  internal::DataView data() const;
};

// `dense<["a", "b"]> : tensor<2x!demo.string>`.
class DenseStringElementsAttr : public ElementsAttr {
 public:
  GRAFT_HANDLE(ElementsAttr, DenseStringElementsAttr);
  // `values` holds one element or all of them.
  static DenseStringElementsAttr Get(ShapedType type, llvm::ArrayRef<StringAttr> values);

  llvm::ArrayRef<StringAttr> values() const { return children<StringAttr>(1); }
  bool is_splat() const { return values().size() == 1; }
};

// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`.
class SparseElementsAttr : public ElementsAttr {
 public:
  GRAFT_HANDLE(ElementsAttr, SparseElementsAttr);
  static SparseElementsAttr Get(ShapedType type, DenseElementsAttr indices, ElementsAttr values);

  DenseElementsAttr indices() const { return child<DenseElementsAttr>(1); }
  ElementsAttr values() const { return child<ElementsAttr>(2); }
};

// `dense_resource<key> : tensor<2xi32>`, whose data is in the file's `{-# ... #-}` section.
class DenseResourceElementsAttr : public ElementsAttr {
 public:
  GRAFT_HANDLE(ElementsAttr, DenseResourceElementsAttr);
  static DenseResourceElementsAttr Get(ShapedType type, std::string_view key);

  std::string_view key() const { return storage()->bytes(); }
};

namespace internal {

// Files hold raw data too, except that truth values may be packed eight to a byte.

// Null, with `problem` set, if the data is neither one element nor all.
DenseElementsAttr ElementsFromFile(ShapedType type, DataView data, std::string& problem);
// Packs truth values into `buffer`.
DataView DataForFile(DenseElementsAttr elements, std::string& buffer);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_ELEMENTS_H_
