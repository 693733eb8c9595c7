#include "tests/fuzz/rules.h"

#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/stages.h"
#include "tests/fuzz/fuzzer.h"

namespace graft::test {
namespace {

std::string PdlOf(const PatternSet& set) {
  std::string text;
  llvm::raw_string_ostream out(text);
  set.PrintPdl(out);
  return text;
}

void RequirePdlToReadBack(Context& context, const PatternSet& set) {
  const std::string pdl = PdlOf(set);
  PatternSet again(context);
  const absl::Status status = again.AddText(pdl, "printed.mlir");
  Require(status.ok(), pdl + status.ToString());
  Require(PdlOf(again) == pdl, pdl + PdlOf(again));
}

}  // namespace

void ApplyRules(std::string_view input, std::string_view name) {
  const auto [rules, ir] = llvm::StringRef(input).split("// -----");
  Context context;
  const ScopedDiagnosticHandler handler(context, [&](const Diagnostic& diagnostic) {
    Require(diagnostic.message.find("compiled these patterns wrongly") == std::string::npos,
            diagnostic.message);
    return true;
  });
  PatternSet set(context);
  if (!set.AddText(rules, name).ok() || !set.PrintRules(llvm::nulls()).ok() ||
      !set.PrintBytecode(llvm::nulls()).ok())
    return;
  RequirePdlToReadBack(context, set);
  const auto patterns = set.Compile();
  const auto module = ParseModule(context, ir);
  if (!patterns.ok() || !module.ok()) return;
  const size_t dice = input.size();
  const Stage stage = {
      .patterns = *patterns,
      .driver = dice % 4 == 0 ? Driver::kWalk : Driver::kGreedy,
      .options = {.top_down = dice % 2 == 1, .max_rewrites = 16, .fold = dice % 3 == 0},
      .cse = dice % 5 < 2};
  ApplyStages(module->get(), stage).IgnoreError();
  const absl::Status status = Verify(module->get());
  Require(status.ok(), status.ToString());
  Print(**module, llvm::nulls(), {.debug_info = true});
}

}  // namespace graft::test
