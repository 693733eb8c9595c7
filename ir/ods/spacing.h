// Gives the types and attributes of a loaded dialect one spelling, however they are spaced.

#ifndef GRAFT_IR_ODS_SPACING_H_
#define GRAFT_IR_ODS_SPACING_H_

#include "ir/dialect.h"
#include "llvm/TableGen/Record.h"

namespace graft::internal {

// For a TypeDef or AttrDef. Does nothing unless its syntax is a format that leaves spacing to MLIR,
// since hand-written syntax may give spaces a meaning.
void NormalizeSpacing(Dialect& dialect, const llvm::Record& definition);

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_SPACING_H_
