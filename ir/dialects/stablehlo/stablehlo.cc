// The `stablehlo` dialect.

#include "ir/dialects/stablehlo/stablehlo.h"

#include "ir/definition/dialect_contents.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/stablehlo/folds.h"

namespace graft::internal {

void DefineStableHlo(Dialect& dialect) {
  dialect.contents().verifies_by_signature = true;
  dialect.contents().encoding = &hlo::kStableHloEncoding;
  OpTable table(dialect);
  hlo::DefineWords(table);
  hlo::DefineAttributesAndTypes(table);
  hlo::AddDirectives(dialect);
  hlo::DefineConvolutionSyntax(dialect, table);

  hlo::DefineCalls(table);
  hlo::DefineCollectives(table);
  hlo::DefineConstant(table);
  hlo::DefineControlFlow(table);
  hlo::DefineElementwiseOps(table);
  hlo::DefineIndexingOps(table);
  hlo::DefineNumericOps(table);
  hlo::DefineProducts(table);
  hlo::DefineReductions(table);
  hlo::DefineShapeOps(table);
  hlo::DefineSlicingOps(table);

  hlo::DefineElementwiseFolds(table);
  hlo::DefineShapeFolds(table);
}

}  // namespace graft::internal
