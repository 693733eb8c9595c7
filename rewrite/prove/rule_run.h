// Applies one rule to the ops of an execution.

#ifndef GRAFT_REWRITE_PROVE_RULE_RUN_H_
#define GRAFT_REWRITE_PROVE_RULE_RUN_H_

#include <optional>
#include <string>
#include <vector>

#include "rewrite/prove/calls.h"

namespace graft::internal::prove {

// Why the rule is of a form that cannot be run, or an empty string.
std::string FindUnsupported(const Rule& rule);

// A matched op with all results of several others as operands, or null. The matcher lets each such
// range run to the end, so it never matches. A RuleRun takes them one after the other.
const Rule::Op* FindOverlappingResults(const Rule& rule);

class RuleRun {
 public:
  // FindUnsupported must have nothing against the rule.
  RuleRun(Execution& execution, const LinkedProgram& linked, const Rule& rule);

  // Whether it may match. The op's operands must be defined.
  bool Match(Operation* root);
  // Runs the new ops, and gives the values that replace the root. The matched IR stays as it is.
  // Empty if it never succeeds, and after an obstacle.
  std::optional<llvm::SmallVector<Value, 2>> Rewrite();
  // Where the steps so far succeed.
  Term condition() const { return condition_; }

 private:
  bool is_alive() const { return !condition_->is_zero() && !execution_.obstacle(); }
  void Require(bool holds);
  // Gives up if it is not bound.
  const Binding& Get(const Rule::Handle* handle);
  // The values or types of all, in one list.
  Binding Join(Rule::Handles handles, EntityKind kind);
  void Bind(const Rule::Handle* handle, const Binding& binding);
  void BindList(const Rule::List& list, const Binding& items);
  void BindConstant(const Rule::Constant& constant);
  void MatchOp(const Rule::Op& pattern, Operation* op);
  void Execute(const Rule::Statement& statement);
  void Pick(const Rule::Pick& pick);
  void Create(const Rule::Op& pattern);

  Execution& execution_;
  const LinkedProgram& linked_;
  const Rule& rule_;
  std::vector<std::optional<Binding>> bindings_;
  Term condition_;
  llvm::SmallVector<Value, 2> replacement_;
};

}  // namespace graft::internal::prove

#endif  // GRAFT_REWRITE_PROVE_RULE_RUN_H_
