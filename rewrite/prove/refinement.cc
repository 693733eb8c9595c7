#include "rewrite/prove/refinement.h"

#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {

void Outcome::AddResults(const Execution& execution, ValueRange values) {
  for (const Value value : values) {
    results.push_back(execution[value]);
    types.push_back(value.type());
  }
}

std::vector<Term> Outcome::terms() const {
  std::vector<Term> all = {effects.is_undefined, effects.is_disputed, effects.is_meaningless,
                           effects.licences};
  for (const Element& result : results) all.insert(all.end(), {result.bits, result.is_poison});
  return all;
}

Refinement::Refinement(const Outcome& before, const Outcome& after) {
  const Effects &was = before.effects, &is = after.effects;
  Term differs = is.is_undefined;
  for (const auto [type, old, now] : llvm::zip(before.types, before.results, after.results)) {
    const Format format = FormatOf(type);
    const Term is_equal = format ? Equal(FromBits(old.bits, format), FromBits(now.bits, format))
                                 : Equal(old.bits, now.bits);
    differs |= ~old.is_poison & (now.is_poison | ~is_equal);
  }
  const Term counts = ~was.is_undefined & ~was.is_meaningless;
  is_broken = counts & differs;
  overreaches = counts & (is.is_meaningless | (is.is_disputed & ~was.is_disputed) |
                          ~Is(is.licences & ~was.licences, 0));
  is_certain = ~is.is_meaningless & ~was.is_disputed & Is(was.licences, 0);
}

Choices ChoicesOf(const Outcome& before, const Outcome& after, std::vector<Term> seen) {
  llvm::append_range(seen, after.terms());
  seen = VariablesOf(seen);
  Choices choices;
  for (const Term choice : before.effects.choices) {
    if (llvm::is_contained(seen, choice)) continue;
    Term guess = Like(choice, 0);
    for (const Term other : after.effects.choices) {
      if (other->width == choice->width) guess = other;
    }
    if (after.results[0].bits->width == choice->width) guess = after.results[0].bits;
    choices.for_all.push_back(choice);
    choices.guesses.push_back(guess);
  }
  return choices;
}

}  // namespace graft::internal::prove
