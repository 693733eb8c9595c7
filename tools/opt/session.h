// One run of graft-opt.

#ifndef GRAFT_TOOLS_OPT_SESSION_H_
#define GRAFT_TOOLS_OPT_SESSION_H_

#include <optional>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "rewrite/pattern_set.h"
#include "tools/opt/console.h"
#include "tools/opt/in_place.h"
#include "tools/opt/inspection.h"
#include "tools/opt/options.h"
#include "tools/opt/stopwatch.h"

namespace graft::opt {

class Session {
 public:
  explicit Session(Options options);

  // Returns whether it succeeded. If not, it has written diagnostics, and no IR for what failed.
  bool Run();

 private:
  // The file that is being worked on.
  struct Input {
    size_t index = 0;
    std::string_view name;
    // One for each part; null for one that fails.
    std::vector<OwningOp> modules;
    bool is_changed = false;
    // For --in-place.
    Comments comments;
    bool has_locations = false;
    // As printed, for --diff and --report.
    std::string before;
    std::string after;
  };

  void Handle(Diagnostic diagnostic);
  // Whether all is well so far. With --verify-diagnostics this is where they are compared.
  bool Settle();
  bool Write(llvm::function_ref<void(llvm::raw_ostream&)> write);

  bool RunSteps();
  bool LoadPatterns();
  bool EmitPatterns();
  bool Check();
  bool RewriteInputs();
  // Leaves the outcome in `input_`. False if the file cannot be read or parsed.
  bool RewriteInput(size_t index);
  bool Rewrite(Operation* module);
  void WriteBack();
  void PrintInput(llvm::raw_ostream& out) const;
  void SetActivity(std::string_view verb);

  const Options options_;
  Stopwatch stopwatch_;
  Console console_;
  Context context_;
  ScopedDiagnosticHandler handler_;
  PatternSet pattern_set_;
  std::optional<CompiledPatterns> patterns_;
  std::optional<Inspection> inspection_;
  Input input_;
  // Kept back for --verify-diagnostics.
  std::optional<std::vector<Diagnostic>> withheld_;
  uint64_t num_errors_ = 0;
};

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_SESSION_H_
