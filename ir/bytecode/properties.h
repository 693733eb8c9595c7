// The encoding that MLIR derives from an op's definition for its properties. It has no names: only
// a reader with the same definition can tell what is what.

#ifndef GRAFT_IR_BYTECODE_PROPERTIES_H_
#define GRAFT_IR_BYTECODE_PROPERTIES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "ir/bytecode/encoding.h"

namespace graft::internal::bytecode {

class PropertyLayout {
 public:
  PropertyLayout(const OpDefinition& definition, uint32_t version);

  // Whether some are no attributes to MLIR, and so can be stored in no other way.
  bool has_native() const { return has_native_; }
  // The name of one whose encoding only C++ knows. Read and Write require that it is empty.
  std::string_view unknown() const { return unknown_; }

  // Null if none is present, or after an error.
  DictionaryAttr Read(FieldReader& in) const;
  // Returns the name of one that is not as its definition says, or nothing.
  std::string_view Write(FieldWriter& out, DictionaryAttr properties) const;

 private:
  enum class Form : uint8_t {
    kAttribute,
    kOptionalAttribute,
    kSegmentSizes,
    kUnit,
    kBool,
    kNumber,
    kNumbers,
    kString,
  };
  struct Field {
    StringAttr name;
    Form form;
    // Of a number, or of each.
    Type type;
    // Of segment sizes.
    size_t num_groups = 0;
    Attribute default_value;
    // See LaterAttribute.
    bool is_later = false;
  };

  void AddNative(const AttributeDefinition& declared, StringAttr name);
  static Attribute ReadField(FieldReader& in, const Field& field);
  static bool WriteField(FieldWriter& out, const Field& field, Attribute value);

  std::vector<Field> fields_;
  bool has_native_ = false;
  std::string_view unknown_;
};

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_PROPERTIES_H_
