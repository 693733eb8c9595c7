// What the parts of the `tensor` dialect share.

#ifndef GRAFT_IR_DIALECTS_TENSOR_TENSOR_H_
#define GRAFT_IR_DIALECTS_TENSOR_TENSOR_H_

#include "ir/dialects/common/op_table.h"

namespace graft::internal {

void DefineTensorFolds(OpTable& table);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_TENSOR_TENSOR_H_
