#ifndef GRAFT_PDL_PDLL_LOWERER_H_
#define GRAFT_PDL_PDLL_LOWERER_H_

// The state of Lower.

#include <string>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "pdl/front_end/environment.h"
#include "pdl/front_end/pdl_builder.h"
#include "pdl/pdll/ast.h"

namespace graft::internal::pdll {

// What an expression comes to.
struct Term {
  // Null for a tuple, and for a range that a match has put together. That is kept in pieces, since
  // PDL has no such range, and the pieces can be matched where they stand in a list.
  Value handle;
  std::vector<Term> parts;
  // Of a range in pieces.
  EntityKind kind = EntityKind::kValueRange;
  // As in ExprType, but it survives being passed to a parameter.
  bool is_loose = false;
};

// After an error the terms mean nothing, so nothing is made of them.
class Lowerer {
 public:
  Lowerer(const Environment& environment, PdlBuilder& out) : environment_(environment), out_(out) {}

  // A rule that has an error leaves nothing in the module.
  std::vector<Diagnostic> Run(const Module& module);

 private:
  using Handles = llvm::SmallVector<Value, 4>;

  // Which alternative each `or` of the pattern or clause takes, in the order that they are met.
  struct Choices {
    struct Choice {
      uint32_t taken;
      uint32_t count;
    };
    llvm::SmallVector<Choice, 4> made;
    size_t next = 0;
    // What alternatives that were not taken would have used.
    llvm::SmallSetVector<Operation*, 4> spare;
  };

  // lowering.cc
  void LowerPattern(const Pattern& pattern);
  void Fail(Location location, std::string message);
  void Charge(size_t steps);
  void Bind(const Variable* variable, Term term);
  void Unbind(size_t keep);
  Term Evaluate(const Expr& expr);
  std::vector<Term> EvaluateAll(llvm::ArrayRef<const Expr*> exprs);
  Term Dispatch(const Expr& expr);
  Term Combine(const Expr& expr, std::vector<Term> operands);
  Term Coerce(const Term& term, EntityKind wanted);
  Term Join(const Term& tuple, EntityKind kind);
  Value HandleOf(const Term& term);
  // Converted when the rule runs, if it is of another kind.
  Value HandleAs(const Term& term, EntityKind kind);
  Term Read(const Variable& variable);
  Term Introduce(const Variable& variable);
  void Constrain(const Variable& variable, const Term& term);
  Term Call(const Callable& callable, llvm::ArrayRef<Term> arguments, bool is_negated);
  Term CallNative(const Callable& callable, llvm::ArrayRef<Term> arguments, bool is_negated);
  Term CallBuiltIn(const Expr& expr, llvm::ArrayRef<Term> operands);
  Term Calculate(const Expr& expr, llvm::ArrayRef<Term> operands);
  void Rewrite(const Expr& statement);

  // lower_control.cc: alternatives become variants of the rule, and all else functions.
  // Calls `lower` for each combination of alternatives, with whether it is the first.
  void ForEachVariant(llvm::function_ref<void(bool)> lower);
  void EraseSpare();
  // The bound variables that `expr` refers to, even through calls.
  llvm::SmallVector<Value, 8> HandlesUsedBy(const Expr& expr);
  std::string NewFunctionName(std::string_view keyword);
  // `body` gives the results.
  void AddClause(PdlBuilder::Closure& closure, std::string_view function,
                 llvm::ArrayRef<const Variable*> parameters, llvm::function_ref<Handles()> body);
  Handles ResultsOf(const Term& term, const ExprType& type);
  // A function of the given clauses, called where the rule is.
  Term CallClauses(std::string_view keyword, const ExprType& type, size_t num_clauses,
                   llvm::function_ref<Term(size_t)> clause, bool is_negated = false);
  void LowerClause(const Clause& clause);
  Term Choose(const Expr& expr);
  Term Branch(const Expr& expr);
  Term Loop(const Expr& expr);
  void Negate(const Expr& condition);

  // lower_operations.cc
  std::vector<int32_t> AddEntries(llvm::ArrayRef<Term> entries, bool has_segments,
                                  llvm::SmallVectorImpl<Value>& list,
                                  llvm::SmallVectorImpl<Term>& groups);
  std::vector<Term> EvaluateEntries(llvm::ArrayRef<const Expr*> entries);
  Value MatchGroup(const Term& group, llvm::SmallVectorImpl<Term>& pending);
  Term Operate(const Expr& expr);
  // Whether the rule uses anything of docs/rule-language.md.
  bool IsExtended();
  void TakeSingleResults(PdlBuilder::OpParts& parts);
  Value Fit(const Expr& op, const AttributeEntry& entry, Value value);
  Value Part(Value subject, std::string_view name, EntityKind kind);
  // Matches `pattern` at `subject`. A variable that has no value yet simply takes that one.
  void MatchAt(Value subject, const Expr& pattern);
  void BindAt(Value subject, const Variable& variable);
  void MatchSuccessors(Value op, llvm::ArrayRef<const Expr*> successors);
  void MatchRegion(Value region, const Expr& pattern);
  void BuildRegion(Value region, const Expr& body);
  Value Extend(Value op, const Expr& expr);

  const Environment& environment_;
  PdlBuilder& out_;
  Fault fault_;
  uint32_t depth_ = 0;
  uint32_t call_depth_ = 0;
  uint64_t expansion_ = 0;
  // Whether what is being lowered may be lowered many times.
  bool is_repeated_ = false;
  uint32_t num_functions_ = 0;
  Choices choices_;
  // Of the pattern.
  const Pattern* pattern_ = nullptr;
  std::optional<bool> is_extended_;
  Value root_;
  llvm::SmallSetVector<const Storage*, 1> outlined_names_;
  llvm::DenseMap<const Variable*, Term> terms_;
  // In order, so that a call can forget its own.
  std::vector<const Variable*> bound_;
};

}  // namespace graft::internal::pdll

#endif  // GRAFT_PDL_PDLL_LOWERER_H_
