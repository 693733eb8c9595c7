#include "pdl/drr/drr.h"

#include "ir/ods/loader.h"
#include "ir/status.h"
#include "ir/verifier.h"
#include "pdl/drr/rule.h"

namespace graft::internal {

absl::StatusOr<OwningOp> TranslateDrr(const Source& source, const Environment& environment) {
  Context& context = source.context();
  const auto file = ParseTableGen(source, environment.include_dirs);
  if (!file.ok()) return file.status();
  const llvm::RecordKeeper& records = (*file)->records();
  const Location start = source.LocationAt(source.text().data());
  if (!records.getClass("Pattern") && !records.getDefs().empty()) {
    return Report(context,
                  Diagnostic::Error(start,
                                    "this file can hold no rule, since it does not include "
                                    "\"mlir/IR/PatternBase.td\""));
  }
  if (const Fault fault = RegisterDialects(context, *file)) return Report(context, *fault);
  PdlBuilder out(context, start);
  drr::RuleFile rules(**file, environment, context);
  std::string errors;
  // Sorted by name, which is how upstream orders rules of equal benefit.
  for (const llvm::Record* rule : records.getAllDerivedDefinitionsIfDefined("Pattern")) {
    if (const Fault fault = drr::Rule(*rule, rules, out).Translate()) {
      errors += (errors.empty() ? "" : "\n") + std::string(Report(context, *fault).message());
      if (rules.is_past_limit()) break;
    }
  }
  if (!errors.empty()) return absl::InvalidArgumentError(errors);
  OwningOp patterns = std::move(out).Finish();
  if (absl::Status status = Verify(patterns.get()); !status.ok()) return status;
  return patterns;
}

}  // namespace graft::internal
