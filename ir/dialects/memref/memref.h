// What the parts of the `memref` dialect, and others that access memory, share.

#ifndef GRAFT_IR_DIALECTS_MEMREF_MEMREF_H_
#define GRAFT_IR_DIALECTS_MEMREF_MEMREF_H_

#include "ir/definition/enum_definition.h"
#include "ir/dialects/common/op_table.h"

namespace graft::internal {

void DefineMemRefViews(OpTable& table);
void DefineMemRefFolds(OpTable& table);

inline bool IsOneDimensionalMemRef(Type type) {
  return type.Is<MemRefType>() && type.As<MemRefType>().rank() == 1;
}

// The ways to combine a value with one in memory.
EnumDefinition AtomicKinds();

// `, read, locality<3>, data`, for the attributes `isWrite`, `localityHint` and `isDataCache`.
bool ParsePrefetchHints(OpParser& parser, ParsedOp& op);
void PrintPrefetchHints(const Operation& op, OpPrinter& printer);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_MEMREF_MEMREF_H_
