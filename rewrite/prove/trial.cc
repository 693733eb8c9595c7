#include "rewrite/prove/trial.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/refinement.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

using enum Trial::Result;

std::optional<Trial> CompareTypes(TypeRange before, TypeRange after) {
  if (before.size() != after.size())
    return Trial{kInvalidRewrite, "it gives a wrong number of values"};
  for (const auto [old, now] : llvm::zip(before, after)) {
    if (old == now) continue;
    // A scalar in the place of a vector fails with nearly any user. Another width may pass.
    return Trial{old.ElementTypeOrSelf() == now.ElementTypeOrSelf() ? kInvalidRewrite : kUnknown,
                 StrCat("it replaces a value of type ", old, " with one of type ", now)};
  }
  return std::nullopt;
}

// A flag that only makes the original less defined is at its worst when it is off, unless `seen`
// depend on it.
Substitution WithoutRelaxations(const Instance& instance, llvm::ArrayRef<Term> seen) {
  const std::vector<Term> kept = VariablesOf(seen);
  Substitution substitution;
  for (const Term flag : instance.relaxations()) {
    if (!llvm::is_contained(kept, flag)) substitution[flag.node()] = Like(flag, 0);
  }
  return substitution;
}

// Why a model that is no certain fault stands in the way of a proof.
std::string DescribeDoubt(const Effects& was, const Effects& is, const Model& model) {
  if (Evaluate(is.is_meaningless, model).isOne())
    return "a new op has attributes that no meaning covers";
  const llvm::APInt had = Evaluate(was.licences, model),
                    gained = Evaluate(is.licences, model) & ~had;
  if (!gained.isZero())
    return StrCat("it adds the flag '", kLicences[gained.countr_zero()],
                  "', whose effect is not modelled");
  if (!had.isZero())
    return StrCat("it may rely on the flag '", kLicences[had.countr_zero()],
                  "', whose effect is not modelled");
  return "it depends on the signed remainder of the least integer and -1, which MLIR leaves open";
}

}  // namespace

Trial Try(Context& context, const Subject& subject, const Sketch& sketch, const Typing& typing,
          const Execution::Options& options, Solver& solver) {
  Instance instance(context, sketch, typing, options);
  Execution& execution = instance.execution();
  const std::optional<Obstacle>& obstacle = execution.obstacle();
  // Other users may have seen what an inner op has chosen.
  std::vector<Term> settled;
  for (const Sketch::Op& op : sketch.ops) {
    settled = execution.effects().lasting_choices;
    if (!instance.Add(op))
      return {obstacle->kind == Obstacle::Kind::kUnknown ? kUnknown : kNeverMatches,
              obstacle->reason};
  }
  Operation* root = instance.ops().back();
  Outcome before = {execution.TakeEffects()};
  before.AddResults(execution, root->results());

  RuleRun run(execution, subject.linked, subject.rule);
  if (before.effects.is_meaningless->is_all_ones() || !run.Match(root)) {
    return obstacle ? Trial{kUnknown, obstacle->reason} : Trial{kNeverMatches};
  }
  const auto replacement = run.Rewrite();
  if (obstacle)
    return {obstacle->kind == Obstacle::Kind::kInvalid ? kInvalidRewrite : kUnknown,
            obstacle->reason};
  if (!replacement) return {kInvalidRewrite, "a native does not apply to its arguments"};
  if (std::optional<Trial> trial =
          CompareTypes(root->results().types(), ValueRange(*replacement).types()))
    return *trial;
  Outcome after = {execution.TakeEffects()};
  after.AddResults(execution, *replacement);

  const Term applies = instance.is_valid() & run.condition();
  std::vector<Term> seen = after.terms();
  seen.push_back(applies);
  const Substitution strict = WithoutRelaxations(instance, seen);
  settled.push_back(applies);
  const Choices choices = ChoicesOf(before, after, settled);
  const Refinement refinement(before, after);
  const Term suspect =
      Substitute(applies & (refinement.is_broken | refinement.overreaches), strict);
  const Term faulty = Substitute(applies & refinement.is_broken & refinement.is_certain, strict);

  Answer answer = Search(suspect, choices, solver);
  if (answer.kind == Answer::Kind::kImpossible) return {kHolds};
  if (answer.kind == Answer::Kind::kFound && faulty != suspect) {
    const std::string doubt = DescribeDoubt(before.effects, after.effects, answer.model);
    answer = Search(faulty, choices, solver);
    if (answer.kind == Answer::Kind::kImpossible) return {kUnknown, doubt};
  }
  if (answer.kind == Answer::Kind::kUndecided) return {kUnknown, answer.reason};
  absl::StatusOr<Counterexample> example =
      Confirm(subject, instance, answer.model, options, solver);
  if (example.ok()) return {kBreaks, "", *std::move(example)};
  return {kUnknown, StrCat("a counterexample could not be confirmed, since ",
                           std::string(example.status().message()))};
}

}  // namespace graft::internal::prove
