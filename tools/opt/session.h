// One run of graft-opt.

#ifndef GRAFT_TOOLS_OPT_SESSION_H_
#define GRAFT_TOOLS_OPT_SESSION_H_

#include <optional>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "rewrite/pattern_set.h"
#include "tools/opt/options.h"
#include "tools/opt/stopwatch.h"

namespace graft::opt {

class Session {
 public:
  explicit Session(Options options);

  // Returns whether it succeeded. If not, it has written diagnostics and no output.
  bool Run();

 private:
  void Handle(Diagnostic diagnostic);
  // Whether all is well so far. With --verify-diagnostics this is where they are compared.
  bool Settle();
  bool Write(llvm::function_ref<void(llvm::raw_ostream&)> write);

  bool LoadPatterns();
  bool EmitPatterns();
  bool RewriteInput(const CompiledPatterns& patterns);
  // Null if there is an error.
  OwningOp Rewrite(const Source& source, std::optional<std::string_view> part,
                   const CompiledPatterns& patterns);

  const Options options_;
  Stopwatch stopwatch_;
  Context context_;
  ScopedDiagnosticHandler handler_;
  PatternSet pattern_set_;
  std::vector<OwningOp> results_;
  // Kept back for --verify-diagnostics.
  std::optional<std::vector<Diagnostic>> withheld_;
  bool has_error_ = false;
};

}  // namespace graft::opt

#endif  // GRAFT_TOOLS_OPT_SESSION_H_
