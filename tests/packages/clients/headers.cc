// A program written against the first release's headers. It must build and pass with every later
// one, so add to it and change nothing. Its argument, if any, is the lowering example's plugin.

#include <cstdio>
#include <cstdlib>
#include <source_location>

#include "interpreter/natives.h"
#include "ir/affine.h"
#include "ir/attributes.h"
#include "ir/builder.h"
#include "ir/bytecode/writer.h"
#include "ir/context.h"
#include "ir/diagnostics.h"
#include "ir/dialect.h"
#include "ir/elements.h"
#include "ir/folding.h"
#include "ir/location.h"
#include "ir/ods/loader.h"
#include "ir/op_definition.h"
#include "ir/operation.h"
#include "ir/place.h"
#include "ir/rewriter.h"
#include "ir/symbol_table.h"
#include "ir/text/directive.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/types.h"
#include "ir/value.h"
#include "ir/verifier.h"
#include "ir/version.h"
#include "ir/walk.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/check.h"
#include "rewrite/driver.h"
#include "rewrite/explain.h"
#include "rewrite/format/diff.h"
#include "rewrite/format/json.h"
#include "rewrite/format/report.h"
#include "rewrite/format/text.h"
#include "rewrite/observer.h"
#include "rewrite/pattern_set.h"
#include "rewrite/plugin.h"
#include "rewrite/prove.h"
#include "rewrite/stages.h"
#include "rewrite/stats.h"
#include "rewrite/trace.h"

namespace {

constexpr std::string_view kRules = R"(
Constraint IsEven(n: Attr);
Rewrite Halve(n: Attr) -> Attr;
Pattern Split {
  let root = op<demo.repeat> {count = n: Attr};
  IsEven(n);
  replace root with op<demo.repeat_pair> {count = Halve(n)};
})";

constexpr std::string_view kInput = R"(func.func @f(%x: f32) -> f32 {
  "demo.repeat"() {count = 6 : i32} : () -> ()
  "demo.nop"() : () -> ()
  %sum = "toy.sum"(%x, %x) : (f32, f32) -> f32
  return %sum : f32
})";

void Expect(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: the expectation failed\n", where.file_name(), where.line());
  std::exit(1);
}

template <typename T>
T Take(absl::StatusOr<T> result, std::source_location where = std::source_location::current()) {
  Expect(result.ok(), where);
  return *std::move(result);
}

bool Prints(const graft::Operation& op, std::string_view text) {
  return graft::ToString(op, {.generic = false}).find(text) != std::string::npos;
}

void Build(graft::Context& context) {
  context.RegisterDialect("mine", [](graft::Dialect& dialect) {
    dialect.AddOp({.name = "mine.table", .format = "attr-dict"});
  });
  const graft::OwningOp module = graft::CreateModule(context);
  const auto end = graft::InsertionPoint::AtEnd(module->region(0).front());
  const graft::Type i32 = graft::IntegerType::Get(context, 32);
  const auto splat = graft::DenseElementsAttr::GetSplat(graft::VectorType::Get({4}, i32),
                                                        graft::IntegerAttr::Get(i32, 7));
  graft::Builder builder(context, end);
  graft::Operation* table =
      builder.Create("mine.table", {.attributes = {builder.Named("data", splat)}});
  Expect(graft::Verify(module.get()).ok() && Prints(*module, "mine.table {data = dense<7>"));

  graft::Rewriter rewriter(context);
  rewriter.SetAttribute(table, "map",
                        Take(graft::ParseAttribute(context, "affine_map<(i) -> (i)>")));
  Expect(rewriter.Commit().ok() &&
         table->GetAttribute("map").As<graft::AffineMapAttr>().IsIdentity());

  // The table's hash must be the same here as in the library.
  const graft::OwningOp function = Take(graft::ParseModule(context, kInput));
  graft::ValueMap copies;
  const graft::OwningOp copy = graft::Clone(*function, &copies);
  graft::WalkPreOrder(function.get(), [&](graft::Operation* op) {
    for (const graft::Value operand : op->operands()) Expect(copies.contains(operand));
  });
}

void Diagnose(graft::Context& context) {
  uint32_t line = 0;
  const graft::ScopedDiagnosticHandler handler(context, [&](const graft::Diagnostic& diagnostic) {
    line = graft::PlaceOf(context, diagnostic.location).line;
    return true;
  });
  Expect(!graft::ParseModule(context, "\n\nnonsense").ok() && line == 3);
  Expect(!graft::LoadDialectFile(context, "missing.td").ok());
}

void Rewrite(graft::Context& context, const char* plugin) {
  graft::PatternSet set(context);
  set.natives().AddConstraint("IsEven", [](int64_t n) { return n % 2 == 0; });
  set.natives().AddRewrite("Halve", [](graft::IntegerAttr n) {
    return graft::IntegerAttr::Get(n.type(), n.value().ashr(1));
  });
  set.Add({.name = "drop_nop",
           .root = "demo.nop",
           .rewrite = [](graft::Rewriter& rewriter, graft::Operation* op) {
             rewriter.Erase(op);
             return true;
           }});
  Expect(set.AddText(kRules, "rules.pdll").ok());
  Expect(!plugin || graft::LoadPlugin(plugin, set).ok());
  const graft::CompiledPatterns patterns = Take(set.Compile());

  const graft::OwningOp module = Take(graft::ParseModule(context, kInput));
  uint64_t steps = 0;
  graft::Tracer tracer([&](const graft::TraceStep& step) { steps = step.number; });
  graft::StatsCollector stats(patterns);
  graft::Explainer explainer(patterns, Take(patterns.Find("Split")));
  const graft::DriverSummary summary = Take(
      graft::ApplyGreedily(module.get(), patterns, {.observers = {&tracer, &stats, &explainer}}));
  Expect(summary.num_rewrites == (plugin ? 3 : 2) && steps == summary.num_rewrites);
  Expect(stats.stats()[0].pattern->name == "Split" && stats.stats()[0].applications == 1);
  Expect(Prints(*module, "count = 3 : i32") && Prints(*module, plugin ? "arith.addf" : "toy.sum"));
  Expect(explainer.explanations()[0].num_applied == 1);
  Expect(!graft::ToRemarks(explainer.explanations()[0]).empty());
  for (const graft::CheckFinding& finding : graft::CheckPatterns(patterns)) {
    Expect(finding.kind == graft::CheckFinding::Kind::kNotChecked);
  }

  std::string text;
  llvm::raw_string_ostream out(text);
  graft::WriteJson(stats.stats(), out);
  graft::WriteUnifiedDiff("name", "old\n", "new\n", out);
  graft::HtmlReport().Write(stats.stats(), out);
  for (const char* part : {"never_fired", "+new", "<html"}) Expect(text.find(part) != text.npos);

  Expect(!Take(graft::ApplyInWalk(module.get(), patterns)).changed);
  Expect(graft::SymbolTables().LookupIn(module.get(), graft::StringAttr::Get(context, "f")));
}

void PassThroughBytecode(graft::Context& context) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  const graft::OwningOp module = Take(graft::ParseModule(context, kInput));
  Expect(graft::WriteBytecode(*module, out, {.version = graft::kBytecodeVersion}).ok());
  Expect(Prints(*Take(graft::ParseModule(context, bytes)), "demo.nop"));
}

}  // namespace

int main(int argc, char** argv) {
  Expect(!graft::kVersion.empty());
  graft::Context context;
  Build(context);
  Diagnose(context);
  Rewrite(context, argc > 1 ? argv[1] : nullptr);
  PassThroughBytecode(context);
}
