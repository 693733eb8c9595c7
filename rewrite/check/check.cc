#include "rewrite/check.h"

#include <algorithm>
#include <numeric>

#include "ir/support/str_cat.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "rewrite/check/loops.h"

namespace graft {
namespace internal {
namespace {

using Kind = CheckFinding::Kind;
using Patterns = std::vector<const PatternSummary*>;

constexpr size_t kMaxPatternsNamed = 8;

// The work on one variant is its share of a total, which keeps large sets from being quadratic.
struct Budget {
  size_t ShareOf(size_t num_variants) const { return std::max(least, total / (num_variants + 1)); }

  size_t total;
  size_t least;
};
constexpr Budget kLookups = {1'500'000, 400}, kUnifications = {40'000, 8};

// Finds the variants that give no other answer than a given one to any question that both ask.
class RivalIndex {
 public:
  explicit RivalIndex(const SeparatePatterns& patterns) : patterns_(patterns), nodes_(1) {}

  void Add(uint32_t variant) {
    uint32_t node = 0;
    for (const auto& [question, answer] : AnswersOf(variant)) {
      const auto [edge, is_new] =
          edges_.try_emplace({node, question, answer.word, answer.number}, nodes_.size());
      if (is_new) nodes_[node].branches[question].push_back(edge->second);
      node = edge->second;
      if (is_new) nodes_.emplace_back();
    }
    nodes_[node].variants.push_back(variant);
  }

  std::vector<uint32_t> RivalsOf(uint32_t variant, size_t limit) const {
    const Answers answers = AnswersOf(variant);
    std::vector<uint32_t> rivals, nodes = {0};
    const auto append = [&](std::vector<uint32_t>& to, llvm::ArrayRef<uint32_t> more) {
      llvm::append_range(to, more.take_front(limit - to.size()));
    };
    for (size_t i = 0, steps = 0; i < nodes.size(); ++i) {
      const uint32_t node = nodes[i];
      append(rivals, nodes_[node].variants);
      for (const auto& [question, targets] : nodes_[node].branches) {
        if (++steps > limit) break;
        const auto* answer = answers.find(question);
        if (answer == answers.end()) {
          append(nodes, targets);
          continue;
        }
        const auto edge = edges_.find({node, question, answer->second.word, answer->second.number});
        if (edge != edges_.end()) append(nodes, edge->second);
      }
    }
    return rivals;
  }

 private:
  static constexpr uint32_t kRootName = UINT32_MAX - 2;
  using Answers = llvm::SmallMapVector<uint32_t, SwitchKey, 16>;
  struct TrieNode {
    llvm::SmallMapVector<uint32_t, llvm::SmallVector<uint32_t, 1>, 1> branches;
    llvm::SmallVector<uint32_t, 1> variants;
  };

  Answers AnswersOf(uint32_t variant) const {
    const MatchPlan& plan = patterns_.plans[variant];
    Answers answers;
    if (plan.root_name) answers[kRootName] = {plan.root_name.storage()};
    for (const Condition& condition : plan.conditions) {
      const Question::Kind kind = patterns_.vocabulary.questions[condition.question].kind;
      if (kind == Question::kSearch) break;
      if (kind > Question::kIdentity) continue;
      answers[static_cast<uint32_t>(condition.question)] = condition.answer;
    }
    return answers;
  }

  const SeparatePatterns& patterns_;
  std::vector<TrieNode> nodes_;
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, const void*, uint64_t>, uint32_t> edges_;
};

std::string ListOf(llvm::ArrayRef<const PatternSummary*> patterns) {
  std::string text;
  const size_t num_named = std::min(patterns.size(), kMaxPatternsNamed);
  for (size_t i = 0; i < num_named; ++i) {
    text += StrCat(i == 0 ? "" : i + 1 == patterns.size() ? " and " : ", ", Describe(*patterns[i]));
  }
  return num_named < patterns.size() ? StrCat(text, " and ", patterns.size() - num_named, " more")
                                     : text;
}

class Checker {
 public:
  explicit Checker(const CompiledPatterns& patterns)
      : catalog_(patterns.state().catalog()),
        inference_(catalog_),
        shadows_(catalog_.separate.plans.size()),
        overlaps_(catalog_.patterns.size()) {
    for (uint32_t variant = 0; variant < shadows_.size(); ++variant) {
      rules_.push_back(TermOf(catalog_, variant, inference_));
    }
  }

  std::vector<CheckFinding> Run(const CheckOptions& options) && {
    CompareAll();
    Patterns left_out;
    for (const PatternSummary& pattern : catalog_.patterns) {
      IsAnalysed(pattern) ? Judge(pattern) : left_out.push_back(&pattern);
    }
    if (options.greedy) FindLoops();
    if (!left_out.empty()) {
      const std::string message =
          StrCat(ListOf(left_out), left_out.size() == 1 ? " is" : " are",
                 " not checked: graft cannot see into 'pdl_interp', C++, or a pattern that is too "
                 "large or too loosely shaped");
      findings_.push_back(
          {Kind::kNotChecked, left_out, {Severity::kRemark, left_out[0]->location, message}});
    }
    std::ranges::stable_sort(findings_, {}, &CheckFinding::kind);
    return std::move(findings_);
  }

 private:
  struct Overlap {
    uint32_t loser;
    uint32_t winner;
    std::string example;
  };

  const PatternInfo& InfoOf(uint32_t variant) const {
    return catalog_.linked.program.patterns[variant];
  }

  bool IsAnalysed(const PatternSummary& pattern) const {
    return llvm::all_of(catalog_.variants[pattern.index], [&](uint32_t variant) {
      if (variant >= rules_.size()) return false;
      const std::optional<Contradiction>& contradiction = rules_[variant].contradiction;
      return !contradiction || !contradiction->problem.empty();
    });
  }

  void CompareAll() {
    std::vector<uint32_t> ranked(rules_.size());
    std::iota(ranked.begin(), ranked.end(), 0);
    const auto rank = [&](uint32_t variant) { return InfoOf(variant).rank; };
    std::ranges::sort(ranked, {}, rank);
    RivalIndex index(catalog_.separate);
    for (const uint32_t variant : ranked) {
      if (rules_[variant].contradiction) continue;
      std::vector<uint32_t> rivals = index.RivalsOf(variant, kLookups.ShareOf(rules_.size()));
      std::erase_if(rivals, [&](uint32_t rival) {
        return catalog_.owners[rival] == catalog_.owners[variant];
      });
      std::ranges::sort(rivals, {}, rank);
      Compare(variant, rivals);
      if (!shadows_[variant] && !rules_[variant].is_partial) index.Add(variant);
    }
  }

  void Compare(uint32_t variant, llvm::ArrayRef<uint32_t> rivals) {
    RuleTerm& rule = rules_[variant];
    std::optional<Overlap>& overlap = overlaps_[catalog_.owners[variant]];
    size_t unifications = kUnifications.ShareOf(rules_.size());
    for (const uint32_t rival : rivals) {
      if (Covers(rules_[rival], rule.term, rule.term.root, inference_, binding_) ==
          Certainty::kYes) {
        shadows_[variant] = &catalog_.PatternOf(rival);
      }
      const bool is_tied = InfoOf(rival).benefit == InfoOf(variant).benefit;
      if (is_tied && !overlap && unifications > 0) {
        --unifications;
        if (auto example = FindOverlap(rules_[rival], rule, inference_)) {
          overlap = {variant, rival, *std::move(example)};
        }
      }
      if (shadows_[variant]) return;
    }
  }

  void Judge(const PatternSummary& pattern) {
    llvm::SetVector<const PatternSummary*> shadows;
    bool can_win = false;
    for (const uint32_t variant : catalog_.variants[pattern.index]) {
      if (shadows_[variant]) shadows.insert(shadows_[variant]);
      can_win |= !shadows_[variant] && !rules_[variant].contradiction;
    }
    if (can_win) {
      if (const std::optional<Overlap>& overlap = overlaps_[pattern.index]) AddOverlap(*overlap);
    } else if (!shadows.empty()) {
      AddShadowed(pattern, shadows.getArrayRef());
    } else if (const auto& contradiction =
                   rules_[catalog_.variants[pattern.index][0]].contradiction) {
      findings_.push_back({Kind::kNeverMatches,
                           {&pattern},
                           Diagnostic::Warning(contradiction->origin->location,
                                               StrCat(Describe(pattern), " can never match: ",
                                                      contradiction->problem))});
    }
  }

  void Add(Kind kind, Patterns patterns, std::string message) {
    Diagnostic warning = Diagnostic::Warning(patterns[0]->location, std::move(message));
    for (const auto* other : llvm::ArrayRef(patterns).take_front(kMaxPatternsNamed).drop_front()) {
      warning.AddNote(other->location,
                      StrCat(Describe(*other), ", of benefit ", other->benefit, ", is here"));
    }
    findings_.push_back({kind, std::move(patterns), std::move(warning)});
  }

  void AddShadowed(const PatternSummary& pattern, llvm::ArrayRef<const PatternSummary*> shadows) {
    Patterns all = {&pattern};
    llvm::append_range(all, shadows);
    Add(Kind::kShadowed, all,
        StrCat(Describe(pattern), " never applies: it is shadowed by ", ListOf(shadows), ", which ",
               shadows.size() == 1 ? "matches wherever it does and wins"
                                   : "match wherever it does and win"));
  }

  void AddOverlap(const Overlap& overlap) {
    const PatternSummary& loser = catalog_.PatternOf(overlap.loser);
    const PatternSummary& winner = catalog_.PatternOf(overlap.winner);
    const bool is_larger =
        InfoOf(overlap.winner).num_matched_ops > InfoOf(overlap.loser).num_matched_ops &&
        !catalog_.separate.rules[overlap.winner]->is_in_order;
    Add(Kind::kOverlap, {&loser, &winner},
        StrCat(Describe(loser), " overlaps ", Describe(winner), " at an equal benefit of ",
               loser.benefit, ": both match ", overlap.example, ", where ", Describe(winner),
               " wins as it ", is_larger ? "matches more ops" : "comes first"));
  }

  void FindLoops() {
    LoopFinder finder(catalog_, rules_, inference_);
    std::vector<bool> is_reported(catalog_.patterns.size());
    for (const RuleTerm& rule : rules_) {
      const uint32_t owner = catalog_.owners[rule.variant];
      if (rule.contradiction || shadows_[rule.variant] || is_reported[owner]) continue;
      llvm::SetVector<const PatternSummary*, Patterns> loop;
      for (const uint32_t variant : finder.LoopFrom(rule))
        loop.insert(&catalog_.PatternOf(variant));
      if (loop.empty()) continue;
      for (const PatternSummary* pattern : loop) is_reported[pattern->index] = true;
      const std::string message =
          ListOf(loop.getArrayRef()) +
          (loop.size() == 1 ? " feeds itself forever: what it leaves behind matches it again"
                            : " feed each other forever: each makes what the next one matches");
      Add(Kind::kLoop, loop.takeVector(), message);
    }
  }

  const Catalog& catalog_;
  Inference inference_;
  Binding binding_;
  // For each variant of a PDL pattern: its rule, and a pattern that always beats it.
  std::vector<RuleTerm> rules_;
  Patterns shadows_;
  // For each pattern.
  std::vector<std::optional<Overlap>> overlaps_;
  std::vector<CheckFinding> findings_;
};

}  // namespace
}  // namespace internal

std::vector<CheckFinding> CheckPatterns(const CompiledPatterns& patterns,
                                        const CheckOptions& options) {
  return internal::Checker(patterns).Run(options);
}

}  // namespace graft
