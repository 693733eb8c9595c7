// One run of graft-opt.

#ifndef GRAFT_TOOLS_OPT_SESSION_H_
#define GRAFT_TOOLS_OPT_SESSION_H_

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "rewrite/driver/work_budget.h"
#include "rewrite/pattern_set.h"
#include "tools/opt/console.h"
#include "tools/opt/input.h"
#include "tools/opt/inspection.h"
#include "tools/opt/options.h"
#include "tools/opt/output_file.h"
#include "tools/opt/stopwatch.h"

namespace graft::opt {

// Adds what a file of --natives holds. If it cannot, it reports why.
using NativesLoader = std::function<bool(const std::string& path, PatternSet&)>;

class Session {
 public:
  // A program with a loader of --natives has none of --plugin.
  Session(Options options, Context& context, NativesLoader load_natives);

  // Returns whether it succeeded. If not, it has written diagnostics, and no IR for what failed.
  bool Run();

 private:
  void Handle(Diagnostic diagnostic);
  // For errors about a file itself, which fail the run whatever its comments expect.
  void ReportUnexpectedly(llvm::function_ref<void()> report);
  // Whether all is well so far. With --verify-diagnostics this is where they are compared.
  bool Settle();
  bool Write(Writer write);

  bool RunSteps();
  bool LoadPatterns();
  bool LoadPlugins(const StageOptions& stage, PatternSet& set);
  bool LoadStage(const StageOptions& stage, PatternSet& set);
  bool EmitPatterns();
  void Check(PatternSet& pattern_set, Driver driver);
  bool Prove();
  bool CompileStages();
  bool RewriteInputs();
  // Leaves the outcome in `input_`. False if no part of the file can be read and parsed.
  bool RewriteInput();
  // False if it cannot be parsed.
  bool RewritePart(Part& part);
  // Whether the module has changed; empty after an error.
  std::optional<bool> Rewrite(Operation* module);
  void AfterStage(const Stage& stage, const Operation& module);
  void AddPreservedText(const Part& part, bool is_changed);
  // Writes the result over the input.
  // If the output is to be bytecode, does all of writing it that can fail.
  void EncodeBytecode();
  void WriteBack();
  void PrintInput(llvm::raw_ostream& out) const;
  std::string_view MarkerBetweenParts() const;
  void SetActivity(std::string_view verb);

  const Options options_;
  Stopwatch stopwatch_;
  Console console_;
  Context& context_;
  const NativesLoader load_natives_;
  ScopedDiagnosticHandler handler_;
  // One for each stage.
  std::vector<PatternSet> pattern_sets_;
  std::vector<Stage> stages_;
  std::optional<Inspection> inspection_;
  std::optional<Input> input_;
  size_t input_index_ = 0;
  // One for all inputs and their parts.
  internal::WorkBudget budget_;
  // Kept back for --verify-diagnostics.
  std::optional<std::vector<Diagnostic>> withheld_;
  uint64_t num_errors_ = 0;
};

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_SESSION_H_
