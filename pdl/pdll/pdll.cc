#include "pdl/pdll/pdll.h"

#include "ir/status.h"
#include "ir/verifier.h"
#include "pdl/pdll/lowering.h"
#include "pdl/pdll/parser.h"
#include "pdl/rule/variants.h"

namespace graft::internal {

absl::StatusOr<OwningOp> TranslatePdll(const Source& source, const Environment& environment) {
  Context& context = source.context();
  pdll::Module module;
  PdlBuilder out(context, source.LocationAt(source.text().data()));
  Fault fault = pdll::Parser(source, environment, module).Run();
  if (!fault) fault = pdll::Lower(module, environment, out);
  if (fault) return Report(context, *fault);
  OwningOp patterns = std::move(out).Finish();
  if (absl::Status status = Verify(patterns.get()); !status.ok()) return status;
  NameVariants(patterns.get());
  return patterns;
}

}  // namespace graft::internal
