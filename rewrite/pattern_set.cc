#include "rewrite/pattern_set.h"

#include <algorithm>
#include <set>

#include "ir/mutate.h"
#include "ir/source.h"
#include "ir/status.h"
#include "ir/symbol_table.h"
#include "ir/text/parser.h"
#include "ir/verifier.h"
#include "ir/walk.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/compile/compile.h"
#include "pdl/dialect/dialects.h"
#include "pdl/drr/drr.h"
#include "pdl/pdll/pdll.h"
#include "pdl/rule/dump.h"
#include "pdl/rule/functions.h"
#include "pdl/rule/reader.h"
#include "pdl/rule/variants.h"
#include "rewrite/catalog.h"
#include "rewrite/natives/built_in.h"
#include "rewrite/stubs.h"
#include "rewrite/unlinked.h"

namespace graft {
namespace {

using internal::CompiledState;
using internal::Program;

// Past this many, further errors would only bury the first.
constexpr size_t kMaxErrorsShown = 50;

// The status has the text of all the errors.
absl::Status ReportAll(Context& context, llvm::ArrayRef<Diagnostic> diagnostics,
                       size_t max_errors = kMaxErrorsShown) {
  // The variants of a pattern have the same faults.
  std::set<std::pair<uint64_t, std::string_view>> seen;
  std::string errors;
  size_t num_errors = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    const uint64_t offset = diagnostic.location.SourceOffset();
    if (offset && !seen.emplace(offset, diagnostic.message).second) continue;
    if (diagnostic.severity != Severity::kError) {
      context.diagnostics().Emit(diagnostic);
    } else if (++num_errors <= max_errors) {
      errors += (errors.empty() ? "" : "\n") + std::string(Report(context, diagnostic).message());
    }
  }
  return errors.empty() ? absl::OkStatus() : absl::InvalidArgumentError(errors);
}

absl::StatusOr<Program> CompileModules(Context& context,
                                       llvm::ArrayRef<std::shared_ptr<Operation>> modules,
                                       const Natives& natives) {
  std::vector<Operation*> roots;
  for (const auto& module : modules) roots.push_back(module.get());
  std::vector<Diagnostic> diagnostics;
  std::optional<Program> program = internal::CompilePatterns(
      context, roots, internal::HasBuiltInComparisons(natives), diagnostics);
  if (absl::Status status = ReportAll(context, diagnostics); !status.ok()) return status;
  return *std::move(program);
}

// Their faults are reported when the set is compiled.
internal::Functions FunctionsIn(llvm::ArrayRef<std::shared_ptr<Operation>> modules) {
  std::vector<Operation*> roots;
  for (const auto& module : modules) roots.push_back(module.get());
  std::vector<Diagnostic> ignored;
  return internal::FindFunctions(roots, ignored);
}

// Lists the C++ patterns under each root name, best first.
void IndexNativePatterns(CompiledState& state) {
  for (const CompiledState::NativeEntry& entry : state.native_patterns) {
    (entry.root ? state.native_patterns_by_root[entry.root.storage()]
                : state.native_patterns_for_any)
        .push_back(&entry);
  }
  const auto sort = [&](std::vector<const CompiledState::NativeEntry*>& entries) {
    std::ranges::sort(entries, {}, [&](const CompiledState::NativeEntry* entry) {
      return std::pair(~state.patterns()[entry->index].benefit, entry->index);
    });
  };
  sort(state.native_patterns_for_any);
  for (auto& [root, entries] : state.native_patterns_by_root) {
    llvm::append_range(entries, state.native_patterns_for_any);
    sort(entries);
  }
}

// Registers the signature of each function, for the files that follow and for what looks for
// missing natives. Linking puts the function itself in its place.
void DeclareFunctions(Operation* module, Natives& natives) {
  for (const Operation* clause : internal::ClausesIn(module)) {
    const internal::FunctionInfo function = internal::SignatureOf(clause);
    const auto hidden = natives.Find(function.name.value(), function.is_constraint);
    if (hidden && hidden->is_built_in) continue;
    natives.Add(function.name.value(), function.is_constraint,
                {internal::NativeSignature{{function.parameters.begin(), function.parameters.end()},
                                           {function.results.begin(), function.results.end()}},
                 [](NativeCall&) { return internal::NativeOutcome::kFailed; }},
                {"A function of a rule file", /*concurrent=*/true});
  }
}

// The first op in the module that is the matcher of `pdl_interp`, or null.
const Operation* FindMatcher(Operation* module) {
  const Operation* matcher = nullptr;
  WalkPreOrder(module, [&](const Operation* op) {
    if (op->name().str() != "pdl_interp.func" || SymbolName(op).value() != "matcher") {
      return WalkResult::kAdvance;
    }
    matcher = op;
    return WalkResult::kInterrupt;
  });
  return matcher;
}

}  // namespace

Context& CompiledPatterns::context() const { return *state_->linked.program.context; }

llvm::ArrayRef<PatternSummary> CompiledPatterns::patterns() const {
  return state_->catalog().patterns;
}

absl::StatusOr<std::vector<const PatternSummary*>> CompiledPatterns::Find(
    std::string_view name_or_glob) const {
  std::vector<std::string> labels;
  std::vector<Location> locations;
  for (const PatternSummary& pattern : patterns()) {
    labels.push_back(pattern.name);
    locations.push_back(pattern.location);
  }
  std::vector<bool> is_chosen(labels.size());
  absl::Status status = internal::Choose(context(), name_or_glob, labels, locations, is_chosen);
  if (!status.ok()) return status;
  std::vector<const PatternSummary*> chosen;
  for (const PatternSummary& pattern : patterns()) {
    if (is_chosen[pattern.index]) chosen.push_back(&pattern);
  }
  return chosen;
}

PatternSet::PatternSet(Context& context) : context_(&context) {
  RegisterPdlDialects(context);
  internal::AddBuiltInNatives(natives_);
}

absl::Status PatternSet::AddFile(std::string_view path) {
  const absl::StatusOr<const Source*> source = ReadSource(*context_, path);
  return source.ok() ? AddSource(**source) : source.status();
}

absl::Status PatternSet::AddText(std::string_view text, std::string_view name) {
  return AddSource(context_->AddSource(text, name));
}

absl::Status PatternSet::AddSource(const Source& source) {
  const internal::Environment environment = {
      include_dirs_, natives_, native_notes_, missing_helpers_, internal::AddBuiltInNatives,
      num_sources_++};
  const llvm::StringRef name = source.name();
  absl::StatusOr<OwningOp> module =
      name.ends_with_insensitive(".pdll") ? TranslatePdll(source, environment)
      : name.ends_with_insensitive(".td") ? TranslateDrr(source, environment)
                                          : ParseModule(source);
  return module.ok() ? AddVerified(*std::move(module)) : module.status();
}

absl::Status PatternSet::AddModule(OwningOp module) {
  const absl::Status status = Verify(module.get());
  return status.ok() ? AddVerified(std::move(module)) : status;
}

absl::Status PatternSet::AddVerified(OwningOp module) {
  if (const Fault fault = internal::ExpandVariants(module.get())) return Report(*context_, *fault);
  DeclareFunctions(module.get(), natives_);
  modules_.push_back(std::move(module));
  return absl::OkStatus();
}

void PatternSet::AddFolder(NativeFolder folder, std::source_location where) {
  if (folder.location == Location()) {
    folder.location = FileLineColLoc::Get(StringAttr::Get(*context_, where.file_name()),
                                          where.line(), where.column());
  }
  folders_.push_back(std::move(folder));
}

void PatternSet::Unshare() {
  for (auto& module : modules_) {
    if (module.use_count() > 1) module = Clone(*module);
  }
}

absl::Status PatternSet::Select(llvm::ArrayRef<std::string> enabled,
                                llvm::ArrayRef<std::string> disabled) {
  if (enabled.empty() && disabled.empty()) return absl::OkStatus();
  Unshare();
  std::vector<std::string> labels;
  std::vector<Location> locations;
  for (const auto& module : modules_) {
    for (const Operation* op : internal::PatternsIn(module.get())) {
      labels.push_back(internal::LabelOf(*context_, SymbolName(op), op->location()));
      locations.push_back(op->location());
    }
    if (const Operation* matcher = FindMatcher(module.get())) {
      context_->diagnostics().Emit(Diagnostic::Warning(
          matcher->location(),
          "the patterns of a 'pdl_interp' matcher cannot be chosen by name, so all stay enabled"));
    }
  }
  for (const auto& [pattern, location] : native_patterns_) {
    locations.push_back(location);
    labels.push_back(pattern.name.empty() ? internal::LabelOf(*context_, {}, location)
                                          : pattern.name);
  }
  std::vector<bool> is_enabled(labels.size(), enabled.empty()), is_disabled(labels.size());
  absl::Status status;
  for (const std::string& glob : enabled) {
    status.Update(internal::Choose(*context_, glob, labels, locations, is_enabled));
  }
  for (const std::string& glob : disabled) {
    status.Update(internal::Choose(*context_, glob, labels, locations, is_disabled));
  }
  if (!status.ok()) return status;

  size_t next = 0;
  const auto drops_next = [&] {
    const size_t i = next++;
    return !is_enabled[i] || is_disabled[i];
  };
  for (auto& module : std::exchange(modules_, {})) {
    const std::vector<Operation*> patterns = internal::PatternsIn(module.get());
    size_t num_left = patterns.size();
    for (Operation* op : patterns) {
      if (!drops_next()) continue;
      internal::Mutate::Remove(op);
      internal::Mutate::Destroy(op);
      --num_left;
    }
    if (num_left > 0 || patterns.empty() || FindMatcher(module.get()) ||
        !internal::ClausesIn(module.get()).empty()) {
      modules_.push_back(std::move(module));
    }
  }
  for (LocatedPattern& pattern : std::exchange(native_patterns_, {})) {
    if (!drops_next()) native_patterns_.push_back(std::move(pattern));
  }
  return absl::OkStatus();
}

size_t PatternSet::SkipUnlinked() {
  Unshare();
  size_t count = 0;
  const internal::Functions functions = FunctionsIn(modules_);
  for (const auto& module : modules_) {
    for (const Diagnostic& warning : internal::EraseUnlinked(module.get(), functions, natives_)) {
      context_->diagnostics().Emit(warning);
      ++count;
    }
  }
  return count;
}

void PatternSet::StandInForUnlinked() {
  const internal::Functions functions = FunctionsIn(modules_);
  for (const auto& module : modules_) {
    for (const Diagnostic& remark : internal::AddStandIns(module.get(), functions, natives_)) {
      context_->diagnostics().Emit(remark);
    }
  }
}

void PatternSet::Add(NativePattern pattern, std::source_location where) {
  Location location = pattern.location;
  if (location == Location()) {
    location = FileLineColLoc::Get(StringAttr::Get(*context_, where.file_name()), where.line(),
                                   where.column());
  }
  native_patterns_.push_back({std::move(pattern), location});
}

absl::StatusOr<CompiledPatterns> PatternSet::Compile() const {
  auto state = std::make_shared<CompiledState>();
  absl::StatusOr<Program> program = CompileModules(*context_, modules_, natives_);
  if (!program.ok()) return program.status();
  state->modules = modules_;
  state->has_built_in_comparisons = internal::HasBuiltInComparisons(natives_);
  state->linked.program = *std::move(program);
  // All are shown, since together they are the list of natives to write.
  const std::vector<Diagnostic> errors = Link(state->linked, natives_, native_notes_);
  if (!errors.empty()) return ReportAll(*context_, errors, errors.size());
  for (const auto& native : state->linked.natives)
    state->is_concurrent &= native->options.concurrent;

  std::vector<internal::PatternInfo>& patterns = state->linked.program.patterns;
  for (const auto& [pattern, location] : native_patterns_) {
    if (!pattern.rewrite) {
      return Report(*context_, Diagnostic::Error(location, "the pattern has no rewrite function"));
    }
    state->native_patterns.push_back(
        {static_cast<uint32_t>(patterns.size()), pattern.rewrite,
         pattern.root.empty() ? OperationName() : OperationName::Get(*context_, pattern.root)});
    state->is_concurrent &= pattern.concurrent;
    patterns.push_back(
        {pattern.name.empty() ? StringAttr() : StringAttr::Get(*context_, pattern.name), location,
         pattern.benefit});
  }
  IndexNativePatterns(*state);
  for (const NativeFolder& folder : folders_) {
    if (!folder.fold || folder.root.empty()) {
      return Report(
          *context_,
          Diagnostic::Error(folder.location, "a folder needs a function and the name of an op"));
    }
    state->folders[OperationName::Get(*context_, folder.root).storage()].push_back(folder);
    state->is_concurrent &= folder.concurrent;
  }
  return CompiledPatterns(std::move(state));
}

void PatternSet::PrintPdl(llvm::raw_ostream& out, const PrintOptions& options) const {
  const auto copy = [](const std::shared_ptr<Operation>& module) {
    OwningOp numbered = Clone(*module);
    internal::NumberVariants(numbered.get());
    return numbered;
  };
  if (modules_.size() == 1) return Print(*copy(modules_.front()), out, options);
  // One file, so that aliases are numbered once.
  const OwningOp all = CreateModule(*context_);
  Builder builder(*context_, InsertionPoint::AtEnd(all->region(0).front()));
  for (const auto& module : modules_) builder.Clone(*copy(module));
  Print(*all, out, options);
}

absl::Status PatternSet::PrintRules(llvm::raw_ostream& out) const {
  const absl::StatusOr<Program> program = CompileModules(*context_, modules_, natives_);
  if (!program.ok()) return program.status();
  internal::RuleReader reader(*context_);
  llvm::ListSeparator separator("\n");
  for (const auto& module : modules_) {
    for (const auto& rules :
         {internal::PatternsIn(module.get()), internal::ClausesIn(module.get())}) {
      for (const Operation* rule : rules) {
        reader.Forget();
        internal::Dump(reader.Read(rule), out << separator);
      }
    }
  }
  return absl::OkStatus();
}

absl::Status PatternSet::PrintStubs(llvm::raw_ostream& out, StubLanguage language) const {
  const absl::StatusOr<Program> program = CompileModules(*context_, modules_, natives_);
  if (!program.ok()) return program.status();
  internal::WriteStubs(internal::FindMissing(*program, natives_, native_notes_, missing_helpers_),
                       language, out);
  return absl::OkStatus();
}

absl::Status PatternSet::PrintBytecode(llvm::raw_ostream& out) const {
  const absl::StatusOr<Program> program = CompileModules(*context_, modules_, natives_);
  if (program.ok()) Disassemble(*program, out);
  return program.status();
}

}  // namespace graft
