#include "rewrite/explain.h"

#include <algorithm>
#include <set>

#include "ir/place.h"
#include "ir/walk.h"
#include "llvm/ADT/DenseSet.h"
#include "rewrite/observe/mismatch.h"

namespace graft {
namespace {

using internal::Catalog;
using internal::PlanRunner;
using Outcome = Attempt::Outcome;

// The attempts that are kept whatever they are: in all, and at least for each pattern.
constexpr size_t kAttemptBudget = 400'000;
constexpr size_t kMinAttemptsKept = 64;

uint32_t Closeness(const Attempt& attempt) {
  return !attempt.mismatch                   ? UINT32_MAX
         : attempt.mismatch->matches_swapped ? attempt.mismatch->num_conditions
                                             : attempt.mismatch->num_met;
}

// The name that is fewest slips of the hand away, or empty.
std::string Nearest(llvm::StringRef name, const std::set<std::string_view>& names) {
  unsigned least = 3;
  std::string nearest;
  for (const std::string_view other : names) {
    const unsigned distance = name.edit_distance(other, /*AllowReplacements=*/true, least);
    if (distance == 0) return "";
    if (distance >= least) continue;
    least = distance;
    nearest = other;
  }
  return nearest;
}

}  // namespace

class Explainer::State {
 public:
  State(CompiledPatterns patterns, llvm::ArrayRef<const PatternSummary*> chosen,
        ExplainOptions options)
      : patterns_(std::move(patterns)),
        catalog_(patterns_.state().catalog()),
        line_(options.line),
        budget_(std::max(kMinAttemptsKept, kAttemptBudget / std::max<size_t>(chosen.size(), 1))),
        runner_(catalog_),
        closest_(chosen.size()) {
    for (const PatternSummary* pattern : chosen) {
      const uint32_t index = explanations_.size();
      explanations_.push_back({.pattern = pattern, .line = line_});
      by_pattern_[pattern].push_back(index);
      if (pattern->root.empty()) {
        for_any_op_.push_back(index);
      } else {
        by_root_[OperationName::Get(patterns_.context(), pattern->root).storage()].push_back(index);
      }
    }
  }

  std::vector<Explanation> explanations() const {
    std::vector<Explanation> all = explanations_;
    for (Explanation& explanation : all) {
      std::ranges::stable_sort(explanation.attempts, {}, [](const Attempt& attempt) {
        return std::tuple(attempt.outcome, attempt.creator != nullptr, ~Closeness(attempt));
      });
      if (explanation.num_in_input + explanation.num_created > 0) continue;
      // A name that a dialect defines is no slip.
      const std::string& root = explanation.pattern->root;
      if (root.empty() || OperationName::Get(patterns_.context(), root).definition()) continue;
      explanation.similar_root = Nearest(explanation.pattern->root, names_);
    }
    return all;
  }

  void Start(Operation* root) {
    text_.emplace();
    watches_.clear();
    is_changed_ = false;
    llvm::DenseSet<const void*> seen;
    std::vector<Operation*> on_line;
    WalkPreOrder(root, [&](Operation* op) {
      if (op == root) return;
      if (seen.insert(op->name().storage()).second) names_.insert(op->name().str());
      if (!IsWanted(op)) return;
      if (line_) on_line.push_back(op);
      Meet(op, nullptr);
    });
    for (Explanation& explanation : explanations_) {
      if (explanation.num_in_input > 0 || !IsTransparent(*explanation.pattern)) continue;
      for (const Operation* op : on_line) {
        explanation.attempts.push_back(
            {.op = text_->LineOf(*op),
             .location = op->location(),
             .mismatch = DescribeWrongRoot(catalog_, *explanation.pattern, op)});
      }
    }
  }

  void Visit(Operation* op) {
    const auto found = watches_.find(op);
    if (!is_changed_ || found == watches_.end()) return;
    for (Watch& watch : found->second) {
      Attempt& attempt = AttemptOf(watch);
      if (attempt.outcome == Outcome::kApplied || attempt.outcome == Outcome::kLost) continue;
      const PlanRunner::Result result = runner_.Run(*explanations_[watch.explanation].pattern, op);
      if (std::exchange(watch.failed, result.failed) == result.failed) continue;
      attempt.later_mismatch.reset();
      if (result.failed && result.failed != watch.failed_first) {
        attempt.later_mismatch = Describe(watch.explanation, op, result);
      }
      attempt.outcome = !result.failed     ? Outcome::kNotApplied
                        : attempt.mismatch ? Outcome::kNoMatch
                                           : Outcome::kSpoiled;
    }
  }

  void Rewrote(const Match& match, const Changes& changes) {
    const auto watches = watches_.lookup(match.root);
    for (const Watch& watch : watches) {
      Attempt& attempt = AttemptOf(watch);
      const PatternSummary* pattern = explanations_[watch.explanation].pattern;
      if (pattern == &match.pattern) {
        attempt.outcome = Outcome::kApplied;
        attempt.rival = nullptr;
      } else if (attempt.outcome == Outcome::kNotApplied &&
                 pattern->benefit <= match.pattern.benefit) {
        attempt.outcome = Outcome::kLost;
        attempt.rival = &match.pattern;
      }
    }
    if (by_pattern_.contains(&match.pattern) && IsWanted(match.root)) CountApplication(match);
    Follow(changes, &match.pattern);
  }

  // `author` is null for a clean-up, whose ops count as the input's.
  void Follow(const Changes& changes, const PatternSummary* author) {
    is_changed_ = true;
    text_->NameNewValues(changes);
    for (Operation* op : changes.erased) Forget(op, author);
    for (Operation* op : changes.created) {
      if (IsWanted(op)) Meet(op, author);
    }
  }

  void Forget(Operation* erased, const PatternSummary* rival) {
    is_changed_ = true;
    WalkPreOrder(erased, [&](Operation* op) {
      const auto found = watches_.find(op);
      if (found == watches_.end()) return;
      for (const Watch& watch : found->second) {
        Attempt& attempt = AttemptOf(watch);
        if (attempt.outcome != Outcome::kNotApplied) continue;
        attempt.outcome = Outcome::kErased;
        attempt.rival = rival;
      }
      watches_.erase(found);
    });
    text_->Forget(erased);
  }

 private:
  // An attempt whose op is still there.
  struct Watch {
    uint32_t explanation;
    uint32_t attempt;
    // At first and now; null if the pattern matches.
    const internal::Condition* failed_first;
    const internal::Condition* failed;
  };

  static bool IsTransparent(const PatternSummary& pattern) {
    return pattern.kind == PatternSummary::Kind::kPdl;
  }
  Attempt& AttemptOf(const Watch& watch) {
    return explanations_[watch.explanation].attempts[watch.attempt];
  }
  bool IsWanted(const Operation* op) const {
    return line_ == 0 || PlaceOf(op->context(), op->location()).line == line_;
  }

  void Meet(Operation* op, const PatternSummary* creator) {
    for (const uint32_t index : by_root_.lookup(op->name().storage())) Meet(op, creator, index);
    for (const uint32_t index : for_any_op_) Meet(op, creator, index);
  }

  void Meet(Operation* op, const PatternSummary* creator, uint32_t index) {
    Explanation& explanation = explanations_[index];
    ++(creator ? explanation.num_created : explanation.num_in_input);
    if (!IsTransparent(*explanation.pattern)) return;
    const PlanRunner::Result result = runner_.Run(*explanation.pattern, op);
    const uint32_t closeness = result.failed ? result.num_met : UINT32_MAX;
    if (explanation.attempts.size() >= budget_ && closeness <= closest_[index]) return;
    closest_[index] = std::max(closest_[index], closeness);
    watches_[op].push_back(
        {index, static_cast<uint32_t>(explanation.attempts.size()), result.failed, result.failed});
    explanation.attempts.push_back(
        {.outcome = result.failed ? Outcome::kNoMatch : Outcome::kNotApplied,
         .op = text_->LineOf(*op),
         .location = op->location(),
         .creator = creator});
    if (result.failed) {
      explanation.attempts.back().mismatch = Describe(index, op, result);
    }
  }

  Mismatch Describe(uint32_t index, Operation* op, const PlanRunner::Result& result) {
    Mismatch mismatch = DescribeMismatch(runner_, result, *text_);
    mismatch.matches_swapped =
        op->num_operands() == 2 &&
        !runner_.Run(*explanations_[index].pattern, op, /*swaps_operands=*/true).failed;
    return mismatch;
  }

  void CountApplication(const Match& match) {
    for (const uint32_t index : by_pattern_[&match.pattern]) {
      Explanation& explanation = explanations_[index];
      ++explanation.num_applied;
      if (IsTransparent(match.pattern) || explanation.attempts.size() >= budget_) continue;
      explanation.attempts.push_back(
          {Outcome::kApplied, text_->LineOf(*match.root), match.root->location()});
    }
  }

  const CompiledPatterns patterns_;
  const Catalog& catalog_;
  const uint32_t line_;
  const size_t budget_;
  PlanRunner runner_;
  std::vector<Explanation> explanations_;
  // These three hold indexes of explanations.
  llvm::DenseMap<const PatternSummary*, llvm::SmallVector<uint32_t, 1>> by_pattern_;
  llvm::DenseMap<const void*, llvm::SmallVector<uint32_t, 2>> by_root_;
  std::vector<uint32_t> for_any_op_;
  std::vector<uint32_t> closest_;
  std::set<std::string_view> names_;

  // Of the present run.
  std::optional<internal::OpText> text_;
  llvm::DenseMap<const Operation*, llvm::SmallVector<Watch, 1>> watches_;
  bool is_changed_ = false;
};

Explainer::Explainer(CompiledPatterns patterns, llvm::ArrayRef<const PatternSummary*> chosen,
                     ExplainOptions options)
    : state_(std::make_unique<State>(std::move(patterns), chosen, options)) {}

Explainer::~Explainer() = default;

std::vector<Explanation> Explainer::explanations() const { return state_->explanations(); }

void Explainer::OnStart(Operation* root) { state_->Start(root); }

void Explainer::OnVisit(Operation* op) { state_->Visit(op); }

void Explainer::OnRewrite(const Match& match, const Changes& changes) {
  state_->Rewrote(match, changes);
}

void Explainer::OnDeadOp(Operation* op) { state_->Forget(op, nullptr); }

void Explainer::OnCleanedUp(CleanUp /*kind*/, Operation* /*op*/, const Changes& changes) {
  state_->Follow(changes, nullptr);
}

}  // namespace graft
