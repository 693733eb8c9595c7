// The parts of the `quant` dialect.

#ifndef GRAFT_IR_DIALECTS_QUANT_QUANT_H_
#define GRAFT_IR_DIALECTS_QUANT_QUANT_H_

#include "ir/definition/dialect_contents.h"

namespace graft::internal {

extern const DialectEncoding kQuantEncoding;

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_QUANT_QUANT_H_
