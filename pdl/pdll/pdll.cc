#include "pdl/pdll/pdll.h"

#include "ir/mutate.h"
#include "ir/status.h"
#include "ir/verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/pdll/lowering.h"
#include "pdl/pdll/parser.h"
#include "pdl/rule/variants.h"

namespace graft::internal {
namespace {

void EraseInvalid(Operation* module, std::vector<Diagnostic>& errors) {
  std::vector<Diagnostic> found;
  const ScopedDiagnosticHandler collector(module->context(), [&](const Diagnostic& error) {
    found.push_back(error);
    return true;
  });
  if (Verify(module).ok()) return;
  found.clear();
  for (Operation* rule = module->region(0).front()->front(); rule;) {
    Operation* next = rule->next();
    if (!Verify(rule).ok()) {
      Mutate::Remove(rule);
      Mutate::Destroy(rule);
    }
    rule = next;
  }
  llvm::append_range(errors, found);
}

// What is included comes where it is included, which for errors to make sense is first.
void Arrange(const Source& source, std::vector<Diagnostic>& all) {
  const auto key = [&](const Diagnostic& each) {
    const uint64_t offset = each.location.SourceOffset();
    return std::pair(offset - source.first_offset() <= source.text().size(), offset);
  };
  std::ranges::stable_sort(all, {}, key);
  // A constraint has its faults in each rule that calls it.
  const auto repeats = std::ranges::unique(all, [&](const Diagnostic& a, const Diagnostic& b) {
    return key(a) == key(b) && a.severity == b.severity;
  });
  all.erase(repeats.begin(), repeats.end());
  size_t num_errors = 0;
  std::erase_if(all, [&](const Diagnostic& each) {
    return (num_errors += each.severity == Severity::kError) > pdll::kMaxErrors;
  });
}

}  // namespace

std::vector<Diagnostic> ParsePdll(const Source& source, const Environment& environment,
                                  pdll::Module& module, pdll::Index* index) {
  std::vector<Diagnostic> diagnostics = pdll::Parser(source, environment, module, index).Run();
  Arrange(source, diagnostics);
  return diagnostics;
}

OwningOp LowerPdll(const Source& source, const Environment& environment, const pdll::Module& module,
                   std::vector<Diagnostic>& diagnostics) {
  PdlBuilder out(source.context(), source.LocationAt(source.text().data()));
  llvm::append_range(diagnostics, pdll::Lower(module, environment, out));
  OwningOp patterns = std::move(out).Finish();
  EraseInvalid(patterns.get(), diagnostics);
  NameVariants(patterns.get());
  Arrange(source, diagnostics);
  return patterns;
}

absl::StatusOr<OwningOp> TranslatePdll(const Source& source, const Environment& environment) {
  pdll::Module module;
  std::vector<Diagnostic> diagnostics = ParsePdll(source, environment, module);
  OwningOp patterns = LowerPdll(source, environment, module, diagnostics);
  std::vector<std::string> errors;
  for (const Diagnostic& each : diagnostics) {
    const absl::Status status = Report(source.context(), each);
    if (each.severity == Severity::kError) errors.emplace_back(status.message());
  }
  if (errors.empty()) return patterns;
  return absl::InvalidArgumentError(llvm::join(errors, "\n"));
}

}  // namespace graft::internal
