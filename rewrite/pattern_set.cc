#include "rewrite/pattern_set.h"

#include <algorithm>
#include <set>

#include "ir/source.h"
#include "ir/status.h"
#include "ir/text/parser.h"
#include "ir/verifier.h"
#include "pdl/compile.h"
#include "pdl/dialect/dialects.h"
#include "pdl/drr/drr.h"
#include "pdl/pdll/pdll.h"
#include "pdl/variants.h"
#include "rewrite/compiled_state.h"
#include "rewrite/natives/built_in.h"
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

absl::StatusOr<Program> CompileModules(Context& context, llvm::ArrayRef<OwningOp> modules) {
  std::vector<Operation*> roots;
  for (const OwningOp& module : modules) roots.push_back(module.get());
  std::vector<Diagnostic> diagnostics;
  std::optional<Program> program = internal::CompilePatterns(context, roots, diagnostics);
  if (absl::Status status = ReportAll(context, diagnostics); !status.ok()) return status;
  return *std::move(program);
}

// Lists the C++ patterns under each root name, best first.
void IndexNativePatterns(CompiledState& state, llvm::ArrayRef<OperationName> roots) {
  for (size_t i = 0; i < roots.size(); ++i) {
    (roots[i] ? state.native_patterns_by_root[roots[i].storage()] : state.native_patterns_for_any)
        .push_back(&state.native_patterns[i]);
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

}  // namespace

size_t CompiledPatterns::size() const { return state_->patterns().size(); }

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
  const internal::Environment environment = {include_dirs_, natives_, native_notes_,
                                             internal::AddBuiltInNatives};
  absl::StatusOr<OwningOp> module =
      source.name().ends_with(".pdll") ? TranslatePdll(source, environment)
      : source.name().ends_with(".td") ? TranslateDrr(source, environment)
                                       : ParseModule(source);
  return module.ok() ? AddVerified(*std::move(module)) : module.status();
}

absl::Status PatternSet::AddModule(OwningOp module) {
  const absl::Status status = Verify(module.get());
  return status.ok() ? AddVerified(std::move(module)) : status;
}

absl::Status PatternSet::AddVerified(OwningOp module) {
  if (const Fault fault = internal::ExpandVariants(module.get())) return Report(*context_, *fault);
  modules_.push_back(std::move(module));
  return absl::OkStatus();
}

size_t PatternSet::SkipUnlinked() {
  size_t count = 0;
  for (const OwningOp& module : modules_) {
    for (const Diagnostic& warning : internal::EraseUnlinked(module.get(), natives_)) {
      context_->diagnostics().Emit(warning);
      ++count;
    }
  }
  return count;
}

void PatternSet::Add(NativePattern pattern, std::source_location where) {
  const Location location = FileLineColLoc::Get(StringAttr::Get(*context_, where.file_name()),
                                                where.line(), where.column());
  native_patterns_.push_back({std::move(pattern), location});
}

absl::StatusOr<CompiledPatterns> PatternSet::Compile() const {
  absl::StatusOr<Program> program = CompileModules(*context_, modules_);
  if (!program.ok()) return program.status();
  auto state = std::make_shared<CompiledState>();
  state->linked.program = *std::move(program);
  // All are shown, since together they are the list of natives to write.
  const std::vector<Diagnostic> errors = Link(state->linked, natives_, native_notes_);
  if (!errors.empty()) return ReportAll(*context_, errors, errors.size());
  for (const auto& native : state->linked.natives)
    state->is_concurrent &= native->options.concurrent;

  std::vector<internal::PatternInfo>& patterns = state->linked.program.patterns;
  std::vector<OperationName> roots;
  for (const auto& [pattern, location] : native_patterns_) {
    if (!pattern.rewrite) {
      return Report(*context_, Diagnostic::Error(location, "the pattern has no rewrite function"));
    }
    state->native_patterns.push_back({static_cast<uint32_t>(patterns.size()), pattern.rewrite});
    state->is_concurrent &= pattern.concurrent;
    patterns.push_back(
        {pattern.name.empty() ? StringAttr() : StringAttr::Get(*context_, pattern.name), location,
         pattern.benefit});
    roots.push_back(pattern.root.empty() ? OperationName()
                                         : OperationName::Get(*context_, pattern.root));
  }
  IndexNativePatterns(*state, roots);
  return CompiledPatterns(std::move(state));
}

void PatternSet::PrintPdl(llvm::raw_ostream& out, const PrintOptions& options) const {
  const auto copy = [](const OwningOp& module) {
    OwningOp numbered = Clone(*module);
    internal::NumberVariants(numbered.get());
    return numbered;
  };
  if (modules_.size() == 1) return Print(*copy(modules_.front()), out, options);
  // One file, so that aliases are numbered once.
  const OwningOp all = CreateModule(*context_);
  Builder builder(*context_, InsertionPoint::AtEnd(all->region(0).front()));
  for (const OwningOp& module : modules_) builder.Clone(*copy(module));
  Print(*all, out, options);
}

absl::Status PatternSet::PrintBytecode(llvm::raw_ostream& out) const {
  const absl::StatusOr<Program> program = CompileModules(*context_, modules_);
  if (program.ok()) Disassemble(*program, out);
  return program.status();
}

}  // namespace graft
