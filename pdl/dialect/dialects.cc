#include "pdl/dialect/dialects.h"

#include "pdl/dialect/shared.h"

namespace graft {

void RegisterPdlDialects(Context& context) {
  if (context.IsDialectRegistered("pdl_interp")) return;
  context.RegisterDialect("pdl", internal::DefinePdl);
  context.RegisterDialect("pdl_interp", internal::DefinePdlInterp);
}

}  // namespace graft
