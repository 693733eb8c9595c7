// Uses graft as a library: registers two natives, compiles a pattern, and rewrites a module.

#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/driver.h"

namespace {

constexpr std::string_view kRules = R"(
pdl.pattern @split_even : benefit(1) {
  %count = attribute
  %root = operation "demo.repeat" {"count" = %count}
  apply_native_constraint "is_even"(%count : !pdl.attribute)
  rewrite %root {
    %half = apply_native_rewrite "halve"(%count : !pdl.attribute) : !pdl.attribute
    %pairs = operation "demo.repeat_pair" {"count" = %half}
    replace %root with %pairs
  }
})";

constexpr std::string_view kInput = R"(
"demo.repeat"() {count = 6 : i32} : () -> ()
"demo.repeat"() {count = 7 : i32} : () -> ())";

absl::Status Run() {
  graft::Context context;
  graft::PatternSet set(context);
  set.natives().AddConstraint("is_even", [](graft::IntegerAttr n) { return !n.value()[0]; });
  set.natives().AddRewrite("halve", [](graft::IntegerAttr n) {
    return graft::IntegerAttr::Get(n.type(), n.value().ashr(1));
  });
  if (absl::Status status = set.AddText(kRules); !status.ok()) return status;
  const absl::StatusOr<graft::CompiledPatterns> patterns = set.Compile();
  if (!patterns.ok()) return patterns.status();

  const absl::StatusOr<graft::OwningOp> module = graft::ParseModule(context, kInput);
  if (!module.ok()) return module.status();
  const absl::StatusOr<graft::DriverSummary> summary =
      graft::ApplyGreedily(module->get(), *patterns);
  if (!summary.ok()) return summary.status();
  graft::Print(**module, llvm::outs());
  return absl::OkStatus();
}

}  // namespace

int main() {
  const absl::Status status = Run();
  if (!status.ok()) llvm::errs() << std::string(status.message()) << "\n";
  return status.ok() ? 0 : 1;
}
