// The folders of StableHLO: identities, and small constants whose result no backend can differ on.

#ifndef GRAFT_IR_DIALECTS_STABLEHLO_FOLDS_H_
#define GRAFT_IR_DIALECTS_STABLEHLO_FOLDS_H_

#include <cstdint>

#include "ir/dialects/common/op_table.h"

namespace graft::internal::hlo {

// No fold reads or makes a constant with more elements, unless they are all equal.
inline constexpr int64_t kMaxFoldedElements = 4096;

void DefineElementwiseFolds(OpTable& table);
void DefineShapeFolds(OpTable& table);

}  // namespace graft::internal::hlo

#endif  // GRAFT_IR_DIALECTS_STABLEHLO_FOLDS_H_
