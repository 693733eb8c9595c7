#include "tools/opt/session.h"

#include "ir/dialect.h"
#include "ir/ods/loader.h"
#include "ir/source.h"
#include "ir/status.h"
#include "ir/text/format.h"
#include "ir/text/parser.h"
#include "ir/verifier.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/plugin.h"
#include "tools/opt/expectations.h"
#include "tools/opt/output_file.h"

namespace graft::opt {
namespace {

#ifdef NDEBUG
constexpr bool kVerifiesResult = false;
#else
constexpr bool kVerifiesResult = true;
#endif

constexpr llvm::StringLiteral kSplitMarker = "// -----";

// The pieces between lines that hold just the marker.
std::vector<std::optional<std::string_view>> Split(llvm::StringRef text) {
  std::vector<std::optional<std::string_view>> parts;
  const char* start = text.begin();
  for (llvm::StringRef rest = text; !rest.empty();) {
    const llvm::StringRef line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest = rest.drop_front(line.size());
    if (line.trim() != kSplitMarker) continue;
    parts.emplace_back(std::string_view(std::exchange(start, line.end()), line.begin()));
  }
  parts.emplace_back(std::string_view(start, text.end()));
  return parts;
}

void ListNatives(const Natives& natives, llvm::raw_ostream& out) {
  for (const NativeInfo& native : natives.List()) {
    out << (native.is_constraint ? "constraint " : "rewrite    ") << native.name
        << native.signature;
    out << (native.options.summary.empty() ? "" : "  // ") << native.options.summary << "\n";
  }
}

void ListDialects(Context& context, llvm::raw_ostream& out) {
  for (const std::string_view name : context.RegisteredDialects()) {
    const auto& ops = context.LoadDialect(name)->ops();
    if (ops.empty()) continue;
    out << llvm::left_justify(name, 15) << llvm::format_decimal(std::ssize(ops), 5) << " ops,"
        << llvm::format_decimal(llvm::count_if(ops, internal::HasCustomSyntax), 5)
        << " with custom syntax\n";
  }
}

}  // namespace

Session::Session(Options options)
    : options_(std::move(options)),
      handler_(context_,
               [this](const Diagnostic& diagnostic) {
                 Handle(diagnostic);
                 return true;
               }),
      pattern_set_(context_) {
  if (options_.verify_diagnostics != Expectations::kOff) withheld_.emplace();
}

void Session::Handle(Diagnostic diagnostic) {
  if (options_.warnings_as_errors && diagnostic.severity == Severity::kWarning) {
    diagnostic.severity = Severity::kError;
  }
  if (withheld_) return withheld_->push_back(std::move(diagnostic));
  has_error_ |= diagnostic.severity == Severity::kError;
  llvm::errs() << diagnostic.Render(context_);
}

bool Session::Settle() {
  if (const auto withheld = std::exchange(withheld_, std::nullopt)) {
    const bool only_expected = options_.verify_diagnostics == Expectations::kOnlyExpected;
    for (Diagnostic& error : CheckExpectations(context_, *withheld, only_expected))
      Handle(std::move(error));
  }
  return !has_error_;
}

bool Session::Write(llvm::function_ref<void(llvm::raw_ostream&)> write) {
  return Settle() && WriteFile(context_, options_.output, write).ok();
}

bool Session::Run() {
  if (!LoadPatterns()) return Settle();
  if (options_.skip_unlinked) pattern_set_.SkipUnlinked();
  if (options_.list_natives) {
    return Write([&](llvm::raw_ostream& out) { ListNatives(pattern_set_.natives(), out); });
  }
  if (options_.list_dialects) {
    return Write([&](llvm::raw_ostream& out) { ListDialects(context_, out); });
  }
  if (options_.emit != Emit::kIr) return EmitPatterns();
  const absl::StatusOr<CompiledPatterns> patterns = pattern_set_.Compile();
  stopwatch_.Lap(Phase::kCompile);
  if (!patterns.ok() || has_error_) return Settle();
  if (!RewriteInput(*patterns)) return false;
  stopwatch_.Write(options_.timing, llvm::errs());
  return true;
}

bool Session::LoadPatterns() {
  for (const std::string& folder : options_.include_dirs) pattern_set_.AddIncludeDir(folder);
  const auto load_dialect = [&](const auto& path) {
    return LoadDialectFile(context_, path, options_.include_dirs).ok();
  };
  return llvm::all_of(options_.dialects, load_dialect) &&
         llvm::all_of(options_.plugins,
                      [&](const auto& path) { return LoadPlugin(path, pattern_set_).ok(); }) &&
         llvm::all_of(options_.patterns,
                      [&](const auto& path) { return pattern_set_.AddFile(path).ok(); });
}

bool Session::EmitPatterns() {
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (options_.emit == Emit::kPdl) {
    pattern_set_.PrintPdl(stream, options_.printing);
  } else if (!pattern_set_.PrintBytecode(stream).ok()) {
    return Settle();
  }
  return Write([&](llvm::raw_ostream& out) { out << text; });
}

bool Session::RewriteInput(const CompiledPatterns& patterns) {
  const absl::StatusOr<const Source*> source = ReadSource(context_, options_.input);
  if (!source.ok()) return Settle();
  std::vector<std::optional<std::string_view>> parts = {std::nullopt};
  if (options_.split_input_file) parts = Split((*source)->text());
  for (const auto& part : parts) results_.push_back(Rewrite(**source, part, patterns));
  const bool is_written = Write([&](llvm::raw_ostream& out) {
    for (const OwningOp& module : results_) {
      if (&module != results_.data()) out << kSplitMarker << "\n";
      if (module) Print(*module, out, options_.printing);
    }
  });
  stopwatch_.Lap(Phase::kPrint);
  return is_written;
}

OwningOp Session::Rewrite(const Source& source, std::optional<std::string_view> part,
                          const CompiledPatterns& patterns) {
  absl::StatusOr<OwningOp> module =
      ParseModule(source, {.jobs = options_.driving.jobs, .part = part});
  stopwatch_.Lap(Phase::kParse);
  if (!module.ok()) return nullptr;
  const auto apply = options_.driver == Driver::kWalk ? ApplyInWalk : ApplyGreedily;
  const absl::StatusOr<DriverSummary> summary = apply(module->get(), patterns, options_.driving);
  stopwatch_.Lap(Phase::kRewrite);
  if (!summary.ok()) return nullptr;
  // Each rewrite has been checked, so only a build with assertions checks the whole again.
  const bool is_valid =
      !kVerifiesResult || !summary->changed || Verify(module->get(), options_.driving.jobs).ok();
  stopwatch_.Lap(Phase::kVerify);
  return is_valid ? *std::move(module) : nullptr;
}

}  // namespace graft::opt
