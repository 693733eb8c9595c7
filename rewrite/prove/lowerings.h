// The meanings that a user gives to ops, as rules that lower them.

#ifndef GRAFT_REWRITE_PROVE_LOWERINGS_H_
#define GRAFT_REWRITE_PROVE_LOWERINGS_H_

#include <vector>

#include "rewrite/pattern_set.h"
#include "rewrite/prove/rule_run.h"

namespace graft::internal::prove {

class Lowerings {
 public:
  // Of `patterns`, which may be null, it takes those that match one named op.
  explicit Lowerings(const CompiledPatterns* patterns);

  // Best first.
  llvm::ArrayRef<const Rule*> For(OperationName name) const;
  // An Execution::Fallback. The first rule that applies gives the results.
  bool Run(Execution& execution, Operation* op) const;

 private:
  const LinkedProgram* linked_ = nullptr;
  llvm::StringMap<std::vector<const Rule*>> rules_;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_LOWERINGS_H_
