#include "tools/opt/session.h"

#include <unistd.h>

#include <set>

#include "ir/bytecode/writer.h"
#include "ir/definition/spelling.h"
#include "ir/dialect.h"
#include "ir/ods/loader.h"
#include "ir/resources.h"
#include "ir/source.h"
#include "ir/status.h"
#include "ir/support/str_cat.h"
#include "ir/text/format/format.h"
#include "ir/text/parser.h"
#include "ir/text/preserve/preserve.h"
#include "ir/verifier.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/check/whole_set.h"
#include "rewrite/format/diff.h"
#include "rewrite/format/json.h"
#include "rewrite/plugin.h"
#include "tools/opt/expectations.h"

namespace graft::opt {
namespace {

#ifdef NDEBUG
constexpr bool kVerifiesResult = false;
#else
constexpr bool kVerifiesResult = true;
#endif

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

Session::Session(Options options, Context& context, NativesLoader load_natives)
    : options_(std::move(options)),
      context_(context),
      load_natives_(std::move(load_natives)),
      handler_(context_, [this](const Diagnostic& diagnostic) {
        Handle(diagnostic);
        return true;
      }) {
  if (options_.verify_diagnostics != Expectations::kOff) withheld_.emplace();
}

void Session::Handle(Diagnostic diagnostic) {
  if (options_.warnings_as_errors && diagnostic.severity == Severity::kWarning) {
    diagnostic.severity = Severity::kError;
  }
  if (withheld_) return withheld_->push_back(std::move(diagnostic));
  const std::string text = diagnostic.Render(context_);
  console_.Write(text);
  if (diagnostic.severity != Severity::kError) return;
  ++num_errors_;
  if (inspection_ && inspection_->report()) inspection_->report()->AddError(text);
}

void Session::ReportUnexpectedly(llvm::function_ref<void()> report) {
  auto withheld = std::exchange(withheld_, std::nullopt);
  report();
  withheld_ = std::move(withheld);
}

bool Session::Settle() {
  if (const auto withheld = std::exchange(withheld_, std::nullopt)) {
    const bool only_expected = options_.verify_diagnostics == Expectations::kOnlyExpected;
    for (Diagnostic& error : CheckExpectations(context_, *withheld, only_expected))
      Handle(std::move(error));
  }
  return num_errors_ == 0;
}

bool Session::Write(Writer write) {
  // Standard output may go to the terminal too, or to a pager on it.
  console_.SetActivity(options_.output == "-" ? "" : "writing " + options_.output);
  return Settle() && WriteFile(context_, options_.output, write).ok();
}

bool Session::Run() {
  const bool has_succeeded = RunSteps();
  console_.Close();
  if (has_succeeded && inspection_) stopwatch_.Write(options_.timing, llvm::errs());
  return has_succeeded;
}

bool Session::RunSteps() {
  console_.SetActivity("loading the patterns");
  if (!LoadPatterns()) return Settle();
  if (options_.list_natives) {
    return Write([&](llvm::raw_ostream& out) { ListNatives(pattern_sets_[0].natives(), out); });
  }
  if (options_.list_dialects) {
    return Write([&](llvm::raw_ostream& out) { ListDialects(context_, out); });
  }
  if (options_.emit != Emit::kIr || options_.stubs) return EmitPatterns();
  if (options_.check) {
    for (const auto [set, stage] : llvm::zip(pattern_sets_, options_.stages))
      Check(set, stage.driver);
  }
  if (options_.prove != Format::kOff) return Prove();
  if (options_.check) return Settle();
  const bool is_ready =
      CompileStages() && inspection_.emplace(options_, context_, console_).Attach(stages_);
  return is_ready ? RewriteInputs() : Settle();
}

bool Session::CompileStages() {
  for (const auto [set, flags] : llvm::zip(pattern_sets_, options_.stages)) {
    absl::StatusOr<CompiledPatterns> patterns = set.Compile();
    if (!patterns.ok()) return false;
    stages_.push_back({flags.name, *std::move(patterns), flags.driver, flags.driving, flags.cse});
    stages_.back().options.jobs = options_.jobs;
    stages_.back().options.budget = &budget_;
  }
  stopwatch_.Lap(Phase::kCompile);
  return num_errors_ == 0;
}

bool Session::LoadPlugins(const StageOptions& stage, PatternSet& set) {
  if (!(load_natives_ ? stage.plugins : stage.natives).empty()) {
    Handle(Diagnostic::Error(
        {}, load_natives_ ? "Python cannot load a --plugin; run graft-opt"
                          : "--natives needs Python; run 'python -m graft' with the same flags"));
    return false;
  }
  return llvm::all_of(stage.plugins,
                      [&](const auto& path) { return LoadPlugin(path, set).ok(); }) &&
         llvm::all_of(stage.natives, [&](const auto& path) { return load_natives_(path, set); });
}

bool Session::LoadStage(const StageOptions& stage, PatternSet& set) {
  return LoadPlugins(stage, set) &&
         llvm::all_of(stage.patterns, [&](const auto& path) { return set.AddFile(path).ok(); }) &&
         set.Select(stage.enabled, stage.disabled).ok();
}

bool Session::LoadPatterns() {
  PatternSet& common = pattern_sets_.emplace_back(context_);
  for (const std::string& folder : options_.include_dirs) common.AddIncludeDir(folder);
  const auto load_dialect = [&](const auto& path) {
    return LoadDialectFile(context_, path, options_.include_dirs).ok();
  };
  const auto disable_dialect = [&](const std::string& name) {
    if (context_.DisableDialect(name)) return true;
    Handle(Diagnostic::Error(
        {},
        internal::StrCat("--disable-dialect: '", name, "' is no dialect that can be switched off",
                         context_.IsDialectRegistered(name)
                             ? ""
                             : internal::DidYouMean(name, context_.RegisteredDialects()))));
    return false;
  };
  const std::set<std::string> disabled(options_.disabled_dialects.begin(),
                                       options_.disabled_dialects.end());
  if (!llvm::all_of(disabled, disable_dialect) || !llvm::all_of(options_.dialects, load_dialect) ||
      !LoadPlugins(options_.defaults, common)) {
    return false;
  }
  while (pattern_sets_.size() < options_.stages.size()) pattern_sets_.push_back(pattern_sets_[0]);
  for (const auto [set, stage] : llvm::zip(pattern_sets_, options_.stages)) {
    if (!LoadStage(stage, set)) return false;
    if (options_.skip_unlinked) set.SkipUnlinked();
  }
  return true;
}

bool Session::EmitPatterns() {
  std::string text;
  llvm::raw_string_ostream stream(text);
  const PatternSet& pattern_set = pattern_sets_[0];
  absl::Status status;
  if (options_.emit == Emit::kPdl) pattern_set.PrintPdl(stream, options_.printing);
  if (options_.emit == Emit::kRules) status = pattern_set.PrintRules(stream);
  if (options_.emit == Emit::kBytecode) status = pattern_set.PrintBytecode(stream);
  if (options_.stubs) status = pattern_set.PrintStubs(stream, *options_.stubs);
  if (!status.ok()) return Settle();
  return Write([&](llvm::raw_ostream& out) { out << text; });
}

void Session::Check(PatternSet& pattern_set, Driver driver) {
  console_.SetActivity("checking the patterns");
  for (Diagnostic& each : internal::CheckWholeSet(pattern_set, {driver == Driver::kGreedy})) {
    Handle(std::move(each));
  }
}

bool Session::Prove() {
  console_.SetActivity("proving the patterns");
  ProofOptions proving = options_.proving;
  proving.jobs = options_.jobs;
  if (!options_.meanings.empty()) {
    PatternSet set(context_);
    for (const std::string& folder : options_.include_dirs) set.AddIncludeDir(folder);
    if (!LoadStage({.patterns = options_.meanings}, set)) return Settle();
    set.StandInForUnlinked();
    const absl::StatusOr<CompiledPatterns> meanings = set.Compile();
    if (!meanings.ok()) return Settle();
    proving.meanings = *meanings;
  }
  std::string lines;
  llvm::raw_string_ostream json(lines);
  bool has_failed = false;
  for (PatternSet& set : pattern_sets_) {
    set.StandInForUnlinked();
    const absl::StatusOr<CompiledPatterns> patterns = set.Compile();
    if (!patterns.ok()) return Settle();
    const absl::StatusOr<std::vector<Proof>> proofs = ProvePatterns(*patterns, proving);
    if (!proofs.ok()) return Settle();
    for (const Proof& proof : *proofs) {
      if (options_.prove == Format::kText) {
        Handle(proof.diagnostic);
        continue;
      }
      WriteJson(proof, json);
      has_failed |= proof.verdict == Proof::Verdict::kRefuted ||
                    (proof.verdict == Proof::Verdict::kUnknown && options_.warnings_as_errors);
    }
  }
  if (options_.prove == Format::kText) return Settle();
  console_.SetActivity("");
  const auto write = [&](llvm::raw_ostream& out) { out << lines; };
  return WriteFile(context_, options_.output, write).ok() && Settle() && !has_failed;
}

bool Session::RewriteInputs() {
  const bool is_alone = options_.inputs.size() == 1;
  const size_t num_resource_keys = context_.resources().num_keys();
  std::string diffs;
  bool has_run = false;
  for (input_index_ = 0; input_index_ < options_.inputs.size(); ++input_index_) {
    const uint64_t errors_before = num_errors_;
    input_.emplace(context_, options_.inputs[input_index_]);
    context_.resources().KeepKeys(num_resource_keys);
    has_run |= RewriteInput();
    if (is_alone && has_run) inspection_->Finish();
    if (is_alone) Settle();
    if (num_errors_ > errors_before) continue;
    if (options_.diff) {
      llvm::raw_string_ostream out(diffs);
      WriteUnifiedDiff(input_->source->name(), input_->before, input_->after, out,
                       UsesColor(options_.color, options_.output == "-" ? STDOUT_FILENO : -1));
    } else if (input_->is_replaced) {
      WriteBack();
    }
    stopwatch_.Lap(Phase::kPrint);
  }
  if (!is_alone && has_run) inspection_->Finish();
  if (input_->is_replaced) return Settle();
  if (options_.diff && options_.output == "-") {
    // The inputs that did not fail have their diffs.
    console_.SetActivity("");
    return WriteFile(context_, "-", [&](llvm::raw_ostream& out) { out << diffs; }).ok() && Settle();
  }
  const bool is_written = Write([&](llvm::raw_ostream& out) {
    if (!options_.diff) PrintInput(out);
    out << diffs;
  });
  stopwatch_.Lap(Phase::kPrint);
  return is_written;
}

bool Session::RewriteInput() {
  Input& input = *input_;
  // Someone may be typing it.
  if (input.path == "-") console_.SetActivity("");
  input.is_replaced = options_.in_place || (options_.output != "-" && !options_.diff &&
                                            input.file.IsAt(options_.output));
  ReportUnexpectedly([&] {
    // Weights stay in their file. If that is replaced, no later input may share them.
    const bool may_map = (!input.is_replaced && !options_.preserves_text()) ||
                         (options_.inputs.size() == 1 && input.file.IsBytecode());
    input.source = input.file.Read(may_map).value_or(nullptr);
  });
  if (!input.source) return false;
  input.preserves_text = options_.preserves_text() && !input.source->is_bytecode();
  if (!options_.split_marker.empty() && !input.source->is_bytecode()) {
    input.parts = Split(input.source->text(), options_.split_marker);
  } else {
    input.parts.push_back({.text = input.source->text()});
  }
  bool has_run = false;
  for (Part& part : input.parts) has_run |= RewritePart(part);
  if (input.file.IsTextStale())
    ReportUnexpectedly([&] { input.file.ReportChange().IgnoreError(); });
  EncodeBytecode();
  if (input.preserves_text) input.before = input.source->bytes();
  if (HtmlReport* report = inspection_->report(); report && has_run) {
    report->AddInput(input.source->name(), input.before, input.after);
  }
  return has_run;
}

bool Session::RewritePart(Part& part) {
  const auto record = [&](std::string& text) {
    if (input_->preserves_text || (!options_.diff && !inspection_->report())) return;
    if (!part.marker.empty()) (text += MarkerBetweenParts()) += '\n';
    if (part.module) text += ToString(*part.module, options_.printing);
    stopwatch_.Lap(Phase::kPrint);
  };
  SetActivity("parsing");
  part.module =
      ParseModule(*input_->source, {.jobs = options_.jobs, .part = part.text}).value_or(nullptr);
  stopwatch_.Lap(Phase::kParse);
  const bool is_parsed = part.module != nullptr;
  record(input_->before);
  const std::optional<bool> is_changed = is_parsed ? Rewrite(part.module.get()) : std::nullopt;
  record(input_->after);
  if (!is_changed) part.module = nullptr;
  input_->is_changed |= is_changed.value_or(false);
  if (input_->preserves_text) AddPreservedText(part, is_changed.value_or(false));
  return is_parsed;
}

std::optional<bool> Session::Rewrite(Operation* module) {
  SetActivity("rewriting");
  size_t num_done = 0;
  const absl::StatusOr<DriverSummary> summary =
      ApplyStages(module, stages_, [&](size_t /*index*/, const DriverSummary& /*summary*/) {
        AfterStage(stages_[num_done++], *module);
      });
  if (!summary.ok()) {
    stopwatch_.Lap(Phase::kRewrite);
    const std::string& name = stages_[num_done].name;
    if (!name.empty() && !withheld_) Handle({Severity::kNote, {}, "in the stage '" + name + "'"});
    return std::nullopt;
  }
  // Each rewrite has been checked, so only a build with assertions checks the whole again.
  const bool is_valid = !kVerifiesResult || !summary->changed || Verify(module, options_.jobs).ok();
  stopwatch_.Lap(Phase::kVerify);
  return is_valid ? std::optional(summary->changed) : std::nullopt;
}

void Session::AfterStage(const Stage& stage, const Operation& module) {
  stopwatch_.LapStage(stage.name);
  if (!options_.print_after_all && !llvm::is_contained(options_.print_after, stage.name)) return;
  std::string text;
  llvm::raw_string_ostream out(text);
  internal::WriteInert(
      out, internal::StrCat("// -----// IR Dump After ",
                            stage.name.empty() ? "rewriting" : stage.name, " //----- //\n"));
  Print(module, out, options_.printing);
  console_.Write(text);
  stopwatch_.Lap(Phase::kPrint);
}

std::string_view Session::MarkerBetweenParts() const {
  // A file that is written back must split as it did.
  return input_->is_replaced ? options_.split_marker : options_.output_split_marker;
}

void Session::AddPreservedText(const Part& part, bool is_changed) {
  std::string& text = input_->after;
  text += part.marker;
  if (!is_changed) {
    if (part.marker.empty()) text += input_->source->byte_order_mark();
    text += part.text;
  } else if (Fault fault = internal::PrintPreserving(*part.module, options_.printing, text)) {
    fault->AddNote({}, "--preserve-text=false prints all of it anew");
    ReportUnexpectedly([&] { Handle(*std::move(fault)); });
  }
  stopwatch_.Lap(Phase::kPrint);
}

void Session::EncodeBytecode() {
  Input& input = *input_;
  const bool keeps_form = options_.in_place && input.source->is_bytecode();
  if (!input.parts[0].module || !(options_.emit_bytecode || keeps_form)) return;
  const uint32_t version = options_.emit_bytecode
                               ? options_.bytecode_version.value_or(kBytecodeVersion)
                               : internal::VersionOfBytecode(*input.source);
  ReportUnexpectedly([&] {
    input.write_bytecode =
        internal::EncodeBytecode(*input.parts[0].module, {version}).value_or(nullptr);
  });
  stopwatch_.Lap(Phase::kPrint);
}

void Session::WriteBack() {
  const Input& input = *input_;
  const bool only_formats = !options_.Transforms();
  const bool is_needed = input.preserves_text
                             ? input.after != input.before
                             : input.is_changed || !options_.in_place || options_.emit_bytecode ||
                                   (only_formats && !input.write_bytecode);
  if (!is_needed) return;
  const auto has_resources = [&](const Part& part) {
    return part.module && (context_.resources().HasKeys() ||
                           !context_.resources().Groups(part.module->location()).empty());
  };
  if (options_.printing.local_scope && !input.preserves_text && !input.write_bytecode &&
      llvm::any_of(input.parts, has_resources)) {
    return Handle(Diagnostic::Error(
        input.source->LocationAt(input.source->text().data()),
        "--mlir-print-local-scope would drop the resources from this file; write to another"));
  }
  SetActivity("writing");
  const auto print = [&](llvm::raw_ostream& out) { PrintInput(out); };
  const ReadFile read = {input.file, *input.source};
  WriteFile(context_, options_.in_place ? input.path : options_.output, print, &read).IgnoreError();
}

void Session::PrintInput(llvm::raw_ostream& out) const {
  if (input_->write_bytecode) return input_->write_bytecode(out);
  if (input_->preserves_text) {
    out << input_->after;
    return;
  }
  for (const Part& part : input_->parts) {
    if (!part.marker.empty()) out << MarkerBetweenParts() << "\n";
    if (part.module) {
      Print(*part.module, out, options_.printing);
    } else if (input_->is_replaced) {
      out << part.text;
    }
  }
}

void Session::SetActivity(std::string_view verb) {
  const size_t count = options_.inputs.size();
  console_.SetActivity(
      internal::StrCat(count > 1 ? internal::StrCat(input_index_ + 1, " of ", count, ": ") : "",
                       verb, " ", input_->source->name()));
}

}  // namespace graft::opt
