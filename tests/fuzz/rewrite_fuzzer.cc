// Patterns, a line `// -----`, and IR. Whatever the patterns do, the IR still verifies.

#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/driver.h"
#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using graft::test::Require;
  const auto [rules, ir] =
      llvm::StringRef(reinterpret_cast<const char*>(data), size).split("// -----");
  graft::Context context;
  const graft::ScopedDiagnosticHandler handler(context, [&](const graft::Diagnostic& diagnostic) {
    Require(diagnostic.message.find("compiled these patterns wrongly") == std::string::npos,
            diagnostic.message);
    return true;
  });
  graft::PatternSet set(context);
  if (!set.AddText(rules).ok() || !set.PrintBytecode(llvm::nulls()).ok()) return 0;
  const auto patterns = set.Compile();
  const auto module = ParseModule(context, ir);
  if (!patterns.ok() || !module.ok()) return 0;
  const auto apply = size % 4 == 0 ? graft::ApplyInWalk : graft::ApplyGreedily;
  apply(module->get(), *patterns, {.top_down = size % 2 == 1, .max_rewrites = 16}).IgnoreError();
  const absl::Status status = Verify(module->get());
  Require(status.ok(), status.ToString());
  Print(**module, llvm::nulls(), {.debug_info = true});
  return 0;
}
