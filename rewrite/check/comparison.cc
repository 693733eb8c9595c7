// Matches a rule against a term, and unifies two rules.

#include <algorithm>

#include "rewrite/check/rule_term.h"

namespace graft::internal {
namespace {

// Each method returns false where the rule certainly does not match the most general IR.
class Coverer {
 public:
  Coverer(const RuleTerm& rule, Term& subject, Inference& inference, Binding& binding)
      : rule_(rule), own_(rule.term), subject_(subject), inference_(inference), binding_(binding) {}

  Certainty Run(NodeId op) {
    binding_.assign(own_.size(), std::nullopt);
    if (!Bind(own_.root, op) || !llvm::all_of(own_.ops, [&](NodeId id) { return Search(id); }) ||
        !llvm::all_of(own_.facts, [&](const Fact& fact) { return Holds(fact); })) {
      return Certainty::kNo;
    }
    return is_in_doubt_ || rule_.is_partial ? Certainty::kMaybe : Certainty::kYes;
  }

 private:
  // For nodes that are not known to be what the rule asks for.
  bool MayYetFit(llvm::ArrayRef<NodeId> found) {
    const bool may = llvm::any_of(subject_.Flatten(found), [&](NodeId id) {
      return subject_[id].is_computed && !subject_[id].constant;
    });
    is_in_doubt_ |= may;
    return may;
  }

  bool BindList(llvm::ArrayRef<NodeId> own_list, llvm::ArrayRef<NodeId> found_list) {
    const NodeList own_flat = own_.Flatten(own_list), found_flat = subject_.Flatten(found_list);
    llvm::ArrayRef<NodeId> own = own_flat, found = found_flat;
    const auto is_range = [&](NodeId id) { return IsRange(own_[id].kind); };
    if (llvm::count_if(own, is_range) != 1) {
      if (own.size() != found.size()) return HasComputedRange(found);
      return std::ranges::equal(own, found, [&](NodeId a, NodeId b) { return Bind(a, b); });
    }
    if (found.size() + 1 < own.size()) return HasComputedRange(found);
    while (!is_range(own.front())) {
      if (!Bind(own.consume_front(), found.consume_front())) return false;
    }
    while (!is_range(own.back())) {
      if (!Bind(own.consume_back(), found.consume_back())) return false;
    }
    return Bind(own.front(), found);
  }

  bool HasComputedRange(llvm::ArrayRef<NodeId> found) {
    return llvm::any_of(found,
                        [&](NodeId id) { return IsRange(subject_[id].kind) && MayYetFit(id); });
  }

  bool Bind(NodeId id, llvm::ArrayRef<NodeId> found) {
    const Node& node = own_[id];
    if (!IsRange(node.kind) && IsRange(subject_[found.front()].kind)) return MayYetFit(found);
    if (node.constant) {
      if (node.constant != subject_[found.front()].constant) return MayYetFit(found);
      if (node.kind != EntityKind::kOperation) return true;
    }
    std::optional<NodeList>& bound = binding_[own_.Find(id)];
    if (bound) return subject_.AreSame(*bound, found) || MayYetFit(found) || MayYetFit(*bound);
    bound = NodeList(found);
    if (node.kind == EntityKind::kOperation) return BindOp(node, subject_[found.front()]);
    if (node.type != kNoNode) {
      if (node.kind == EntityKind::kAttribute && subject_[found.front()].type == kNoNode) {
        return MayYetFit(found);
      }
      if (!BindList(node.type, subject_.TypesOf(found))) return false;
    }
    if (node.definer == kNoNode) return true;
    if (found.empty()) return false;
    const Node& first = subject_[found.front()];
    if (first.definer == kNoNode) return MayYetFit(found);
    if (node.index >= 0 && node.index != first.index) return MayYetFit(found);
    is_in_doubt_ |= node.is_computed;
    return Bind(node.definer, first.definer);
  }

  bool BindOp(const Node& op, const Node& found) {
    if (!BindList(op.elements, found.elements) || !BindList(op.results, found.results))
      return false;
    return llvm::all_of(op.attributes, [&](const auto& entry) {
      const NodeId value = found.FindAttribute(entry.first);
      return value != kNoNode && Bind(entry.second, value);
    });
  }

  // Finds an op that the root does not lead to.
  bool Search(NodeId op) {
    if (binding_[own_.Find(op)]) return true;
    const Binding before = binding_;
    const bool was_in_doubt = is_in_doubt_;
    for (const NodeId candidate : subject_.ops) {
      if (Bind(op, candidate)) return true;
      binding_ = before;
      is_in_doubt_ = was_in_doubt;
    }
    return was_in_doubt;
  }

  bool Holds(const Fact& fact) {
    std::vector<NodeList> arguments, results;
    for (const NodeList& argument : fact.arguments) {
      std::optional<NodeList> found = Translate(rule_, argument, subject_, binding_);
      if (!found) return is_in_doubt_ = true;
      arguments.push_back(*std::move(found));
    }
    const std::optional<bool> holds = inference_.Decide(subject_, fact, arguments, results);
    if (!holds) return is_in_doubt_ = true;
    if (*holds == fact.is_negated) return false;
    return llvm::all_of(llvm::zip(fact.results, results), [&](const auto& pair) {
      return BindList(std::get<0>(pair), std::get<1>(pair));
    });
  }

  const RuleTerm& rule_;
  const Term& own_;
  Term& subject_;
  Inference& inference_;
  Binding& binding_;
  bool is_in_doubt_ = false;
};

// Whether a native may well refuse the op or value, given what else is now known of it.
bool MayObject(const Term& term, const Fact& fact) {
  return llvm::any_of(fact.arguments, [&](const NodeList& argument) {
    return llvm::any_of(term.Flatten(argument), [&](NodeId id) {
      return term[id].kind == EntityKind::kOperation || term[id].definer != kNoNode;
    });
  });
}

}  // namespace

Certainty Covers(const RuleTerm& rule, Term& subject, NodeId op, Inference& inference,
                 Binding& binding) {
  return Coverer(rule, subject, inference, binding).Run(op);
}

std::optional<NodeList> Translate(const RuleTerm& rule, const NodeList& nodes, Term& subject,
                                  const Binding& binding) {
  NodeList found;
  for (const NodeId id : rule.term.Flatten(nodes)) {
    const Node& node = rule.term[id];
    if (binding[id]) {
      found.append(*binding[id]);
    } else if (node.constant && node.kind != EntityKind::kOperation) {
      found.push_back(subject.Constant(node.kind, node.constant));
    } else {
      return std::nullopt;
    }
  }
  return found;
}

std::optional<std::string> FindOverlap(const RuleTerm& a, const RuleTerm& b, Inference& inference) {
  if (a.is_partial || b.is_partial) return std::nullopt;
  Term both = a.term;
  const NodeId offset = both.Append(b.term);
  if (!both.Unify(both.root, b.term.root + offset) || inference.Complete(both) || both.HasCycle()) {
    return std::nullopt;
  }
  // What one pattern alone asks of natives can be had, unless the other has a say in it too.
  bool asks[2] = {};
  for (const Fact& fact : both.facts) {
    if (fact.is_shared || fact.name.value() == "value.has_one_use") continue;
    if (MayObject(both, fact)) return std::nullopt;
    asks[fact.is_appended] = true;
  }
  if (asks[0] && asks[1]) return std::nullopt;
  return both.Sketch(both.root);
}

}  // namespace graft::internal
