#include "rewrite/prove/search.h"

#include <cmath>
#include <random>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "rewrite/prove/identities.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using enum Answer::Kind;
using llvm::APFloat;
using llvm::APInt;

// Each copies the term.
constexpr size_t kMaxCases = 256;
constexpr size_t kMaxExpandedChoices = 6;
// Nodes that are computed for the samples of one term, and the most samples.
constexpr size_t kSampleWork = 200'000, kMaxSamples = 400;

// The terms that `op` joins into `term`, each once.
std::vector<Term> Flatten(Term term, Operator op) {
  std::vector<Term> pending = {term}, leaves;
  llvm::SmallPtrSet<const Node*, 16> seen;
  while (!pending.empty()) {
    const Term next = pending.back();
    pending.pop_back();
    if (!seen.insert(next.node()).second) continue;
    next->op == op ? llvm::append_range(pending, next->inputs) : leaves.push_back(next);
  }
  return leaves;
}

// A variable, and the only constants for which a condition holds.
struct Cases {
  Term variable;
  std::vector<Term> values;
};

// It has no values unless the condition is such a list.
Cases CasesOf(Term condition) {
  if (condition->op == kVariable) return {condition, {Like(condition, 1)}};
  if (condition->op == kNot && condition->inputs[0]->op == kVariable) {
    return {condition->inputs[0], {Like(condition, 0)}};
  }
  Cases cases;
  for (const Term option : Flatten(condition, kOr)) {
    if (option->op != kEqual || !option->inputs[1]->is_constant()) return {};
    Term subject = option->inputs[0];
    if (subject->op == kConcat && subject->inputs[0]->is_zero()) subject = subject->inputs[1];
    if (subject->op != kVariable || (cases.variable && cases.variable != subject)) return {};
    cases.variable = subject;
    cases.values.push_back(Extract(option->inputs[1], 0, subject->width));
  }
  return cases;
}

// Takes out the variables that can have but one value, which go to `fixed`.
Term Propagate(Term term, llvm::ArrayRef<Term> for_all, Model& fixed) {
  while (true) {
    Substitution substitution;
    for (const Term condition : Flatten(term, kAnd)) {
      const auto [variable, values] = CasesOf(condition);
      if (values.size() != 1 || llvm::is_contained(for_all, variable)) continue;
      substitution[variable.node()] = values[0];
      fixed[variable.node()] = values[0]->value;
    }
    if (substitution.empty()) return term;
    term = Substitute(term, std::move(substitution));
  }
}

// An equal term, with a copy for each value of a variable that has few. A division by each power of
// two is far easier than one by any of them.
Term Split(Term term) {
  size_t num_copies = 1;
  for (const Term condition : Flatten(term, kAnd)) {
    const auto [variable, values] = CasesOf(condition);
    if (values.empty() || num_copies * values.size() > kMaxCases) continue;
    num_copies *= values.size();
    Term any = Like(term, 0);
    for (const Term value : values)
      any |= Equal(variable, value) & Substitute(term, {{variable.node(), value}});
    term = any;
  }
  return term;
}

// Values at which something tends to change.
std::vector<APInt> EdgesOf(uint32_t width, llvm::ArrayRef<Term> parts) {
  std::vector<APInt> edges;
  const auto add = [&](const APInt& value) {
    edges.insert(edges.end(), {value, value + 1, value - 1});
  };
  for (const uint64_t small : {0, 1, 3}) add(APInt(64, small).zextOrTrunc(width));
  add(APInt::getSignedMinValue(width));
  for (const Term part : parts) {
    if (part->is_constant() && part->width == width) add(part->value);
    if (part->op != kFromBits || part->width != width) continue;
    const llvm::fltSemantics& format = *part->format;
    for (const APFloat& number :
         {APFloat(format, 1), APFloat(format, 3), APFloat::getInf(format), APFloat::getQNaN(format),
          APFloat::getSmallestNormalized(format)}) {
      add(number.bitcastToAPInt());
      edges.push_back((-number).bitcastToAPInt());
    }
  }
  return edges;
}

std::optional<Model> Sample(Term term) {
  const std::vector<Term> parts = PartsOf(term), variables = VariablesOf(term);
  std::map<uint32_t, std::vector<APInt>> edges;
  for (const Term variable : variables) {
    if (!edges.contains(variable->width)) edges[variable->width] = EdgesOf(variable->width, parts);
  }
  std::mt19937_64 random(1);
  Evaluator evaluate(term);
  Model model;
  for (size_t i = 0; i < std::min(kMaxSamples, kSampleWork / parts.size()); ++i) {
    for (const Term variable : variables) {
      const uint32_t width = variable->width;
      const std::vector<APInt>& likely = edges[width];
      APInt& value = model[variable.node()];
      const uint64_t kind = random() % 8;
      // Poison is among the single bits, and comes late since it makes the less telling example.
      if (width == 1) {
        value = APInt(1, i >= kMaxSamples / 4 && kind < 3);
      } else if (kind < 5) {
        value = likely[random() % likely.size()];
      } else if (kind == 5) {
        value = APInt::getOneBitSet(width, random() % width);
      } else {
        value = APInt::getSplat(std::max(width, 64U), APInt(64, random())).trunc(width);
      }
    }
    if (evaluate(model).isOne()) return model;
  }
  return std::nullopt;
}

// Plainest first.
std::vector<APInt> PlainValues(Term variable, llvm::ArrayRef<Term> parts) {
  const auto reader = llvm::find_if(
      parts, [&](Term part) { return part->op == kFromBits && part->inputs[0] == variable; });
  if (reader == parts.end()) return {APInt(variable->width, 0), APInt(variable->width, 1)};
  const llvm::fltSemantics& format = *(*reader)->format;
  std::vector<APInt> values;
  for (const APFloat& number :
       {APFloat(format, 0), APFloat(format, 1), APFloat(format, 3), APFloat::getQNaN(format)}) {
    values.push_back(number.bitcastToAPInt());
  }
  return values;
}

void Shrink(Term term, Model& model) {
  Evaluator evaluate(term);
  const std::vector<Term> parts = PartsOf(term);
  for (const Term variable : VariablesOf(term)) {
    APInt& value = model.try_emplace(variable.node(), variable->width, 0).first->second;
    std::vector<APInt> candidates = PlainValues(variable, parts);
    candidates.push_back(value);
    for (const APInt& candidate : candidates) {
      value = candidate;
      if (candidate == candidates.back() || evaluate(model).isOne()) break;
    }
  }
}

Answer SearchFreely(Term term, Solver& solver) {
  if (term->is_constant()) return {term->is_zero() ? kImpossible : kFound};
  Answer answer = {kFound};
  if (std::optional<Model> model = Sample(term)) {
    answer.model = *std::move(model);
  } else {
    const Term split = ApplyIdentities(Split(term));
    answer = split->is_zero() ? Answer{kImpossible} : solver.Solve(Query(split));
  }
  if (answer.kind == kFound) Shrink(term, answer.model);
  return answer;
}

}  // namespace

Answer Search(Term term, const Choices& choices, Solver& solver) {
  Model fixed;
  term = Propagate(term, choices.for_all, fixed);
  std::vector<Term> quantified;
  Substitution guesses;
  size_t num_expanded = 0;
  const std::vector<Term> variables = VariablesOf(term);
  for (const auto [choice, guess] : llvm::zip(choices.for_all, choices.guesses)) {
    if (!llvm::is_contained(variables, choice)) continue;
    if (choice->width == 1 && num_expanded++ < kMaxExpandedChoices) {
      term = Substitute(term, {{choice.node(), Like(choice, 0)}}) &
             Substitute(term, {{choice.node(), Like(choice, 1)}});
    } else {
      quantified.push_back(choice);
      guesses[choice.node()] = guess;
    }
  }
  // What is impossible for the guesses is so for all, and needs no quantifier.
  Answer answer = SearchFreely(Substitute(term, guesses), solver);
  if (answer.kind == kFound && !quantified.empty()) {
    Substitution found;
    for (const Term variable : VariablesOf(term)) {
      if (!guesses.contains(variable.node()))
        found[variable.node()] = term->formula->Constant(Evaluate(variable, answer.model));
    }
    const bool holds_for_all = SearchFreely(~Substitute(term, found), solver).kind == kImpossible;
    if (!holds_for_all) answer = solver.Solve(Query(term, quantified));
  }
  for (const auto& [variable, value] : fixed) answer.model[variable] = value;
  return answer;
}

}  // namespace graft::internal::prove
