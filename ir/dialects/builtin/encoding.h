// How MLIR bytecode holds the builtin types and attributes.

#ifndef GRAFT_IR_DIALECTS_BUILTIN_ENCODING_H_
#define GRAFT_IR_DIALECTS_BUILTIN_ENCODING_H_

#include "ir/bytecode/encoding.h"

namespace graft::internal::builtin {

// As the hooks of a DialectEncoding.

Type ReadType(bytecode::FieldReader& in, uint64_t code);
bool WriteType(bytecode::FieldWriter& out, Type type);

Attribute ReadAttribute(bytecode::FieldReader& in, uint64_t code);
bool WriteAttribute(bytecode::FieldWriter& out, Attribute attribute);

}  // namespace graft::internal::builtin

#endif  // GRAFT_IR_DIALECTS_BUILTIN_ENCODING_H_
