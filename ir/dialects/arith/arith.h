// What the parts of the `arith` dialect share.

#ifndef GRAFT_IR_DIALECTS_ARITH_ARITH_H_
#define GRAFT_IR_DIALECTS_ARITH_ARITH_H_

#include "ir/dialects/common/op_table.h"

namespace graft::internal {

void DefineArithFolds(OpTable& table);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_ARITH_ARITH_H_
