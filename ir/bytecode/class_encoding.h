// Runs the rows of a DialectEncoding.

#ifndef GRAFT_IR_BYTECODE_CLASS_ENCODING_H_
#define GRAFT_IR_BYTECODE_CLASS_ENCODING_H_

#include <cstdint>
#include <vector>

#include "ir/bytecode/encoding.h"

namespace graft::internal::bytecode {

// A row, prepared for a class. It reads and writes nothing if the class is null, or if a user's .td
// file has given it parameters of other kinds.
class ClassLayout {
 public:
  struct Field {
    // A small letter.
    char kind;
    bool is_number;
    bool is_list;
    bool is_guarded;
    // Most numbers are this.
    Attribute zero;
  };

  ClassLayout(const ClassEncoding& row, const NodeDefinition* definition);

  // Starts after the code. Null after an error.
  const Storage* Read(FieldReader& in) const;
  // False, with nothing written, if the row cannot express the instance.
  bool Write(FieldWriter& out, DialectNode node) const;

 private:
  uint32_t code_;
  const NodeDefinition* definition_ = nullptr;
  std::vector<Field> fields_;
};

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_CLASS_ENCODING_H_
