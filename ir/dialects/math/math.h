// What the parts of the `math` dialect share.

#ifndef GRAFT_IR_DIALECTS_MATH_MATH_H_
#define GRAFT_IR_DIALECTS_MATH_MATH_H_

#include "ir/dialects/common/op_table.h"

namespace graft::internal {

void DefineMathFolds(OpTable& table);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_MATH_MATH_H_
