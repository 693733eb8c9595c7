// What the parts of the `index` dialect share.

#ifndef GRAFT_IR_DIALECTS_INDEX_INDEX_H_
#define GRAFT_IR_DIALECTS_INDEX_INDEX_H_

#include "ir/dialects/common/op_table.h"

namespace graft::internal {

void DefineIndexFolds(OpTable& table);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_INDEX_INDEX_H_
