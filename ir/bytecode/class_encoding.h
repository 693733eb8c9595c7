// Runs the rows of a DialectEncoding.

#ifndef GRAFT_IR_BYTECODE_CLASS_ENCODING_H_
#define GRAFT_IR_BYTECODE_CLASS_ENCODING_H_

#include "ir/bytecode/encoding.h"

namespace graft::internal::bytecode {

// Whether each field has a parameter of its kind, which a user's .td file may have changed.
bool Describes(const ClassEncoding& encoding, const NodeDefinition& definition);

// Starts after the code. Requires Describes. Null after an error.
const Storage* ReadInstance(FieldReader& in, const ClassEncoding& encoding,
                            const NodeDefinition& definition);

// False, with nothing written, if the row cannot express the instance.
bool WriteInstance(FieldWriter& out, const ClassEncoding& encoding, DialectNode node);

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_CLASS_ENCODING_H_
