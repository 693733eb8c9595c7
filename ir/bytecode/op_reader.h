// Reads the ops of a bytecode file.

#ifndef GRAFT_IR_BYTECODE_OP_READER_H_
#define GRAFT_IR_BYTECODE_OP_READER_H_

#include "ir/bytecode/file_reader.h"
#include "ir/operation.h"

namespace graft::internal::bytecode {

// The file must be open. Unless its ops are one `builtin.module`, they are wrapped in one. Nothing
// is verified. Null after an error.
OwningOp ReadOps(FileReader& file);

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_OP_READER_H_
