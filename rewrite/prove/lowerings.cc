#include "rewrite/prove/lowerings.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "rewrite/catalog.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {

Lowerings::Lowerings(const CompiledPatterns* patterns) {
  if (!patterns) return;
  const Catalog& catalog = patterns->state().catalog();
  linked_ = &catalog.linked;
  std::vector<const Rule*> rules = catalog.separate.rules;
  std::ranges::stable_sort(rules, std::greater(), &Rule::benefit);
  const auto is_op = [](const Rule::Statement* statement) {
    return statement->kind == Rule::Statement::kOp;
  };
  for (const Rule* rule : rules) {
    if (llvm::count_if(rule->match, is_op) != 1 || rule->roots.size() != 1 || !rule->roots[0]->name)
      continue;
    rules_[rule->roots[0]->name.str()].push_back(rule);
  }
}

llvm::ArrayRef<const Rule*> Lowerings::For(OperationName name) const {
  const auto found = rules_.find(name.str());
  return found == rules_.end() ? llvm::ArrayRef<const Rule*>() : llvm::ArrayRef(found->second);
}

bool Lowerings::Run(Execution& execution, Operation* op) const {
  if (For(op->name()).empty()) return false;
  Effects effects = execution.TakeEffects();
  Term is_left = execution.formula().Truth(true);
  std::vector<Element> results;
  std::optional<Obstacle>& obstacle = execution.obstacle();
  for (const Rule* rule : For(op->name())) {
    if (is_left->is_zero()) break;
    if (const std::string problem = FindUnsupported(*rule); !problem.empty()) {
      execution.GiveUp(StrCat("a meaning of '", op->name(), "' cannot be used, since ", problem));
      break;
    }
    RuleRun run(execution, *linked_, *rule);
    const auto values = run.Match(op) ? run.Rewrite() : std::nullopt;
    if (obstacle && obstacle->kind == Obstacle::Kind::kUnknown) break;
    obstacle.reset();
    const Effects own = execution.TakeEffects();
    if (!values || !llvm::equal(ValueRange(*values).types(), op->results().types())) continue;
    const Term is_taken = is_left & run.condition();
    effects.Add(own, is_taken);
    is_left &= ~run.condition();
    for (const auto [i, value] : llvm::enumerate(*values)) {
      const Element given = execution[value];
      if (i == results.size()) results.push_back(given);
      results[i] = {If(is_taken, given.bits, results[i].bits),
                    If(is_taken, given.is_poison, results[i].is_poison)};
    }
  }
  if (results.empty())
    execution.Stop(Obstacle::Kind::kUncovered,
                   StrCat("no meaning of '", op->name(), "' fits its types and attributes"));
  for (const auto [i, result] : llvm::enumerate(results)) execution.Define(op->result(i), result);
  effects.is_meaningless |= is_left;
  execution.effects() = std::move(effects);
  return true;
}

}  // namespace graft::internal::prove
