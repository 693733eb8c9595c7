#include "rewrite/prove.h"

#include "ir/status.h"
#include "ir/support/parallel.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "pdl/rule/variants.h"
#include "rewrite/catalog.h"
#include "rewrite/prove/trial.h"
#include "rewrite/prove/typings.h"

namespace graft {
namespace internal::prove {
namespace {

// Then a proof for one shape says nothing of another. The name of a native for C++ holds its text.
bool MayReadShape(const Rule& rule) {
  static const llvm::Regex reader(
      "^type[.](dim|is_static|num_elements|rank|shape)$|"
      "^c[+][+] .*(Dim|NumElements|Rank|Scalable|Shape[^d]|size)");
  const auto reads = [](const Rule::Statement* statement) {
    const auto* call = statement->As<Rule::Call>();
    return call && reader.match(call->name.value());
  };
  return llvm::any_of(rule.match, reads) || llvm::any_of(rule.rewrite, reads);
}

// Gathers the trials of all variants of one pattern into its proof.
class PatternProver {
 public:
  PatternProver(Context& context, const ProofOptions& options, const Lowerings& lowerings,
                Solver& solver, Proof& proof)
      : context_(context),
        options_(options),
        lowerings_(lowerings),
        solver_(solver),
        proof_(proof),
        execution_options_{options.index_width, std::bind_front(&Lowerings::Run, &lowerings)} {}

  void GiveUp(std::string reason) {
    if (proof_.reason.empty()) proof_.reason = std::move(reason);
  }

  void Add(const Subject& subject) {
    if (proof_.counterexample) return;
    const std::string problem = FindUnsupported(subject.rule);
    const absl::StatusOr<Sketch> sketch = problem.empty()
                                              ? MakeSketch(context_, subject.rule, lowerings_)
                                              : absl::UnimplementedError(problem);
    if (!sketch.ok()) {
      has_blind_spot_ = true;
      return GiveUp(std::string(sketch.status().message()));
    }
    if (const Rule::Op* op = FindOverlappingResults(subject.rule)) overlapping_ = op;
    const Typings typings = FindTypings(context_, *sketch, options_.widths, execution_options_);
    GiveUp(typings.problem);
    const TypingNames names(*sketch, typings.all);
    std::vector<Typing> proved;
    for (const Typing& typing : typings.all) {
      Trial trial = Try(context_, subject, *sketch, typing, execution_options_, solver_);
      if (trial.result == Trial::Result::kHolds) proved.push_back(typing);
      if (trial.result == Trial::Result::kInvalidRewrite && invalid_.empty())
        invalid_ = StrCat("for ", names.Of(typing), " the rewrite is not valid: ", trial.reason);
      if (trial.result == Trial::Result::kUnknown) {
        undecided_.insert(names.Of(typing));
        GiveUp(proved.empty() ? trial.reason
                              : StrCat("for ", names.Of(typing), ", ", trial.reason));
      }
      if (trial.counterexample) {
        proof_.counterexample = std::move(trial.counterexample);
        return;
      }
    }
    // The variants mostly agree. Otherwise the one that holds for the fewest types speaks for all.
    if (proved.empty() || (!proof_.types.empty() && proof_.types.size() <= proved.size())) return;
    proof_.types.clear();
    for (const Typing& typing : proved) {
      if (!llvm::is_contained(proof_.types, names.Of(typing)))
        proof_.types.push_back(names.Of(typing));
    }
    summary_ =
        MayReadShape(subject.rule) ? llvm::join(proof_.types, ", ") : names.Summarize(proved);
  }

  void Finish() {
    const PatternSummary& pattern = *proof_.pattern;
    if (proof_.counterexample) return Refute();
    if (proof_.types.empty())
      GiveUp(invalid_.empty() ? "it matches no valid IR of the types that were tried"
                              : std::exchange(invalid_, ""));
    if (has_blind_spot_ || llvm::any_of(proof_.types, [&](const std::string& name) {
          return undecided_.contains(name);
        })) {
      proof_.types.clear();
    }
    if (proof_.reason.empty()) {
      proof_.verdict = Proof::Verdict::kProved;
      proof_.diagnostic = {Severity::kRemark, pattern.location,
                           StrCat(Describe(pattern), " is proved for ", summary_)};
    } else {
      proof_.diagnostic = Diagnostic::Warning(
          pattern.location, StrCat(Describe(pattern), " is unknown: ", proof_.reason));
      if (!proof_.types.empty()) proof_.diagnostic.AddNote({}, "it is proved for " + summary_);
    }
    if (!invalid_.empty()) proof_.diagnostic.AddNote({}, invalid_);
    if (overlapping_) {
      proof_.diagnostic.AddNote(overlapping_->location,
                                "as written this op never matches, since several of its operands "
                                "are ranges; in PDLL, add '.0' to the ops that give them");
    }
  }

 private:
  void Refute() {
    const Counterexample& example = *proof_.counterexample;
    proof_.verdict = Proof::Verdict::kRefuted;
    proof_.reason.clear();
    proof_.types.clear();
    std::string values;
    for (const auto [i, argument] : llvm::enumerate(example.arguments))
      values += StrCat(i ? "" : "for ", "%arg", i, " = ", argument, ", ");
    proof_.diagnostic =
        Diagnostic::Error(proof_.pattern->location,
                          StrCat(Describe(*proof_.pattern), " is refuted: ", values, "it turns ",
                                 example.result, " into ", example.rewritten_result))
            .AddNote({}, StrCat("it rewrites\n", example.ir, "to\n",
                                llvm::StringRef(example.rewritten_ir).rtrim()));
  }

  Context& context_;
  const ProofOptions& options_;
  const Lowerings& lowerings_;
  Solver& solver_;
  Proof& proof_;
  const Execution::Options execution_options_;
  std::string summary_;
  // About the first types for which the driver would refuse the rewrite.
  std::string invalid_;
  const Rule::Op* overlapping_ = nullptr;
  std::set<std::string> undecided_;
  // Whether a variant was not tried at all.
  bool has_blind_spot_ = false;
};

absl::Status CheckOptions(const CompiledPatterns& patterns, const ProofOptions& options) {
  const auto is_width = [](uint32_t width) { return width >= 1 && width <= kMaxWidth; };
  if (options.widths.empty() || !llvm::all_of(options.widths, is_width)) {
    return absl::InvalidArgumentError(StrCat("a proof needs widths from 1 to ", kMaxWidth));
  }
  if (options.index_width != 32 && options.index_width != 64)
    return absl::InvalidArgumentError("an index has 32 or 64 bits");
  if (options.time_limit <= std::chrono::seconds(0) || options.time_limit > std::chrono::days(1)) {
    return absl::InvalidArgumentError(
        "the solver's time limit must be from a millisecond to a day");
  }
  if (options.meanings && &options.meanings->context() != &patterns.context()) {
    return absl::InvalidArgumentError("the meanings and the patterns belong to different contexts");
  }
  const std::error_code error = options.query_folder.empty()
                                    ? std::error_code()
                                    : llvm::sys::fs::create_directories(options.query_folder);
  return error ? absl::InvalidArgumentError(StrCat("cannot make the folder '", options.query_folder,
                                                   "': ", error.message()))
               : absl::OkStatus();
}

// Of the pattern's name, only plain characters get into the file's name and its comment.
absl::Status WriteQuery(const std::string& folder, const PatternSummary& pattern, size_t number,
                        const std::string& query) {
  std::string name = pattern.name.substr(0, 100);
  std::ranges::replace_if(name, std::not_fn(llvm::isAlnum), '_');
  const std::string path = StrCat(folder, "/", pattern.index, "-", name, "-", number, ".smt2");
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (!error) {
    out << "; Values that may break " << name << "\n" << query;
    out.close();
    error = out.error();
    out.clear_error();
  }
  return error ? absl::InvalidArgumentError(StrCat("cannot write '", path, "': ", error.message()))
               : absl::OkStatus();
}

absl::StatusOr<std::vector<Proof>> ProveAll(const CompiledPatterns& patterns,
                                            const ProofOptions& options) {
  if (absl::Status status = CheckOptions(patterns, options); !status.ok()) return status;
  const absl::StatusOr<std::string> path = FindSolver(options.solver);
  if (!path.ok()) return path.status();
  const Catalog& catalog = patterns.state().catalog();
  const Lowerings lowerings(options.meanings ? &*options.meanings : nullptr);
  std::vector<Operation*> ops;
  for (const auto& module : patterns.state().modules)
    llvm::append_range(ops, PatternsIn(module.get()));

  std::vector<Proof> proofs(catalog.patterns.size());
  std::vector<absl::Status> statuses(proofs.size());
  ParallelFor(options.jobs, proofs.size(), [&](uint32_t /*worker*/, size_t i) {
    const PatternSummary& pattern = catalog.patterns[i];
    proofs[i].pattern = &pattern;
    size_t num_queries = 0;
    Solver solver(*path, options.time_limit, [&](const std::string& query) {
      if (!options.query_folder.empty())
        statuses[i].Update(WriteQuery(options.query_folder, pattern, ++num_queries, query));
    });
    PatternProver prover(patterns.context(), options, lowerings, solver, proofs[i]);
    for (const uint32_t variant : catalog.variants[i]) {
      if (pattern.kind == PatternSummary::Kind::kPdl) {
        prover.Add({*catalog.separate.rules[variant], *ops[variant], catalog.linked});
      } else {
        prover.GiveUp(pattern.kind == PatternSummary::Kind::kNative
                          ? "it is code, and no rule"
                          : "it is already lowered to 'pdl_interp'");
      }
    }
    prover.Finish();
    return statuses[i].ok();
  });
  for (const absl::Status& status : statuses) {
    if (!status.ok()) return status;
  }
  return proofs;
}

}  // namespace
}  // namespace internal::prove

absl::StatusOr<std::vector<Proof>> ProvePatterns(const CompiledPatterns& patterns,
                                                 const ProofOptions& options) {
  absl::StatusOr<std::vector<Proof>> proofs = internal::prove::ProveAll(patterns, options);
  if (proofs.ok()) return proofs;
  return Report(patterns.context(), Diagnostic::Error({}, std::string(proofs.status().message())));
}

}  // namespace graft
