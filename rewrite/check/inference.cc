#include "rewrite/check/inference.h"

#include "interpreter/native_binding.h"
#include "ir/definition/prepared_op.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "rewrite/observe/op_text.h"

namespace graft::internal {
namespace {

// What one op gains can matter to those before it.
constexpr int kRounds = 2;

// Compares one op of a term with its definition.
class DefinitionApplier {
 public:
  DefinitionApplier(Term& term, NodeId op, const OpDefinition& definition)
      : term_(term), op_(op), definition_(definition), prepared_(Prepare(definition)) {}

  // Empty if it fits.
  std::optional<std::string> Run(bool is_new) {
    if (!SpellOut(term_[op_].elements, prepared_.operands, operands_) ||
        !SpellOut(term_[op_].results, prepared_.results, results_)) {
      return bad_count_;
    }
    AddAttributes(is_new);
    if (HasAny(definition_.traits, Trait::kSameOperandsAndResultType)) {
      NodeList types = term_.TypesOf(term_[op_].elements);
      types.append(term_.TypesOf(term_[op_].results));
      if (!UnifyAll(types)) return Clash("the operands and results");
    }
    for (const std::vector<Member>& members : prepared_.same_types) {
      NodeList types;
      std::string names;
      for (const Member member : members) {
        if (const NodeId type = TypeOf(member); type != kNoNode) types.push_back(type);
        names += StrCat(names.empty() ? "'" : " and '", NameOf(definition_, member), "'");
      }
      if (!UnifyAll(types)) return Clash(names);
    }
    for (const TypeStep& step : prepared_.derivations) {
      if (!Derive(step)) return Clash(StrCat("'", NameOf(definition_, step.to), "'"));
    }
    return FindBadType();
  }

 private:
  // If all groups are single, makes the list so, and gives it in `values`.
  bool SpellOut(const NodeList& list, const GroupLayout& layout, NodeList& values) {
    if (layout.num_variables > 0) return true;
    values = term_.Flatten(list);
    if (llvm::none_of(values, [&](NodeId id) { return IsRange(term_[id].kind); })) {
      const bool is_operands = &layout == &prepared_.operands;
      if (values.size() == layout.groups.size()) return true;
      bad_count_ = StrCat("'", definition_.name, "' needs ",
                          Count(layout.groups.size(), is_operands ? "operand" : "result"),
                          ", but the pattern gives it ", values.size());
      return false;
    }
    const NodeList given = std::exchange(values, {});
    for (size_t i = 0; i < layout.groups.size(); ++i)
      values.push_back(term_.Add(EntityKind::kValue));
    return term_.UnifyLists(values, given);
  }

  void AddAttributes(bool is_new) {
    for (const auto [declared, name] :
         llvm::zip(definition_.attributes, prepared_.attribute_names)) {
      const bool has_default = declared.default_value && declared.stores_default;
      if (term_[op_].FindAttribute(name) != kNoNode || (declared.optional && !has_default))
        continue;
      const NodeId value = is_new && has_default ? term_.Constant(declared.default_value)
                                                 : term_.Add(EntityKind::kAttribute);
      term_[op_].attributes.emplace_back(name, value);
    }
  }

  NodeId TypeOf(Member member) {
    if (member.kind != Member::Kind::kAttribute) {
      const NodeList& values = member.kind == Member::Kind::kOperand ? operands_ : results_;
      return member.index < values.size() ? term_[values[member.index]].type : kNoNode;
    }
    const NodeId attribute = term_[op_].FindAttribute(prepared_.attribute_names[member.index]);
    if (attribute == kNoNode) return kNoNode;
    if (term_[attribute].type == kNoNode && !term_[attribute].constant) {
      const NodeId type = term_.Add(EntityKind::kType);
      term_[attribute].type = type;
    }
    return term_[attribute].type;
  }

  Type ConstantTypeOf(Member member) {
    const NodeId type = TypeOf(member);
    return type == kNoNode ? Type() : FromWord<Type>(term_[type].constant);
  }

  bool UnifyAll(NodeList types) {
    llvm::erase_if(types, [&](NodeId type) { return IsRange(term_[type].kind); });
    return llvm::all_of(types, [&](NodeId type) { return term_.Unify(types[0], type); });
  }

  bool Derive(const TypeStep& step) {
    const Type from = ConstantTypeOf(step.from);
    const NodeId to = TypeOf(step.to);
    llvm::SmallVector<Type, 1> derived;
    if (!from || to == kNoNode || !step.derivation->derive(from, derived) || derived.size() != 1) {
      return true;
    }
    return term_.Unify(to, term_.Constant(derived[0]));
  }

  std::string Clash(std::string_view what) const {
    if (term_.clash().empty()) return "";
    return StrCat("the type of ", what, " of '", definition_.name, "' would have to be both ",
                  term_.clash());
  }

  std::optional<std::string> FindBadType() {
    for (const auto kind : {Member::Kind::kOperand, Member::Kind::kResult}) {
      const bool is_operand = kind == Member::Kind::kOperand;
      for (uint32_t i = 0; i < (is_operand ? operands_ : results_).size(); ++i) {
        const Type type = ConstantTypeOf({kind, i});
        const TypeConstraint& constraint = ValueOf(definition_, {kind, i}).constraint;
        if (!type || constraint.Accepts(type)) continue;
        return StrCat(is_operand ? "operand " : "result ", i, " of '", definition_.name,
                      "' must be ", constraint.summary(), ", not ", BriefText(type));
      }
    }
    return std::nullopt;
  }

  Term& term_;
  const NodeId op_;
  const OpDefinition& definition_;
  const PreparedOp& prepared_;
  // One for each group; empty if some group is variable.
  NodeList operands_;
  NodeList results_;
  std::string bad_count_;
};

// Two ops of a pattern may be the same op, unless their names differ.
size_t LeastUses(const Term& term, NodeId value) {
  llvm::SmallDenseMap<const void*, size_t> by_name;
  for (const NodeId op : term.ops) {
    size_t& most = by_name[term[op].constant];
    most = std::max<size_t>(most, llvm::count(term.Flatten(term[op].elements), term.Find(value)));
  }
  size_t named = 0;
  for (const auto& [name, count] : by_name) named += name ? count : 0;
  return std::max(named, by_name.lookup(nullptr));
}

// What the term's own shape says about the built-in constraints that look at it.
std::optional<bool> DecideByShape(const Term& term, std::string_view native,
                                  llvm::ArrayRef<NodeList> arguments) {
  if (arguments.empty() || arguments.front().size() != 1) return std::nullopt;
  const NodeId first = arguments.front().front();
  if ((native == "value.has_one_use" && LeastUses(term, first) > 1) ||
      (native == "value.is_unused" && LeastUses(term, first) > 0) ||
      (native == "value.is_argument" && term[first].definer != kNoNode)) {
    return false;
  }
  if (arguments.size() != 2 || arguments.back().size() != 1) return std::nullopt;
  const NodeId second = arguments.back().front();
  const bool has_attribute =
      native == "op.has_attr" &&
      term[first].FindAttribute(FromWord<Attribute>(term[second].constant)) != kNoNode;
  if (has_attribute || (native == "any.is" && term.AreSame(first, second))) return true;
  return std::nullopt;
}

bool IsSameCall(const Term& term, const Fact& known, StringAttr name,
                llvm::ArrayRef<NodeList> arguments, size_t num_results) {
  return known.name == name && known.results.size() == num_results &&
         std::ranges::equal(known.arguments, arguments, [&](const NodeList& a, const NodeList& b) {
           return term.AreSame(a, b);
         });
}

// After a failure to unify.
Contradiction Both(const Term& term, const Rule::Statement* origin) {
  return {origin, term.clash().empty()
                      ? ""
                      : "with what its ops demand, it needs one thing to be both " + term.clash()};
}

std::string DescribeFalse(const Term& term, const Fact& fact) {
  std::string constants, form = FormOfNative(fact.name.value());
  for (const NodeList& argument : fact.arguments) {
    if (fact.sees_ir || argument.size() != 1 || !term[argument[0]].constant) continue;
    const Node& node = term[argument[0]];
    if (form.empty() && fact.name.value() == kApplyOperator &&
        node.kind == EntityKind::kAttribute) {
      form = FormOfNative(kApplyOperator, FromWord<Attribute>(node.constant));
      continue;
    }
    constants += constants.empty() ? " for " : ", ";
    constants += node.kind == EntityKind::kType ? BriefText(FromWord<Type>(node.constant))
                                                : BriefText(FromWord<Attribute>(node.constant));
  }
  return StrCat(form.empty() ? StrCat("the constraint '", fact.name.value(), "'") : form, " ",
                fact.is_negated ? "is negated, but always holds" : "cannot hold",
                constants.empty() ? " where the rest of the pattern does" : constants);
}

}  // namespace

Inference::Inference(const Catalog& catalog)
    : catalog_(catalog),
      rewriter_(*catalog.linked.program.context),
      frame_(catalog.linked, rewriter_) {
  for (const auto [i, site] : llvm::enumerate(catalog.linked.program.calls)) {
    if (site.is_constraint || !catalog.linked.natives[i]->is_constraint) continue;
    pure_calls_.emplace(std::pair(site.location.SourceOffset(), site.name.storage()), i);
  }
}

std::optional<Contradiction> Inference::Complete(Term& term) {
  for (int round = 0; round < kRounds; ++round) {
    for (const NodeId op : term.ops) {
      if (auto contradiction = ApplyDefinition(term, op)) return contradiction;
    }
    if (!term.LinkResults()) return Both(term, term[term.root].origin);
    if (auto contradiction = ApplyFacts(term)) return contradiction;
  }
  return std::nullopt;
}

std::optional<Contradiction> Inference::ApplyDefinition(Term& term, NodeId op, bool is_new) {
  const OperationName name = term[op].name();
  if (!name || !name.definition()) return std::nullopt;
  auto problem = DefinitionApplier(term, op, *name.definition()).Run(is_new);
  if (!problem) return std::nullopt;
  return Contradiction{term[op].origin, *std::move(problem)};
}

std::optional<Contradiction> Inference::ApplyFacts(Term& term) {
  for (Fact& fact : std::exchange(term.facts, {})) {
    const bool equates = fact.name.value() == "any.is" && !fact.is_negated && !fact.sees_ir &&
                         fact.arguments.size() == 2 && fact.results.empty();
    std::vector<NodeList> results;
    const std::optional<bool> holds = Decide(term, fact, fact.arguments, results);
    if (holds == fact.is_negated) return Contradiction{fact.origin, DescribeFalse(term, fact)};
    if (equates && !holds) {
      fact.results = {fact.arguments[0]};
      results = {fact.arguments[1]};
    } else if (!holds) {
      term.facts.push_back(std::move(fact));
      continue;
    }
    for (Fact& known : term.facts) {
      known.is_shared |= known.is_appended != fact.is_appended &&
                         IsSameCall(term, known, fact.name, fact.arguments, fact.results.size());
    }
    for (const auto [wanted, given] : llvm::zip(fact.results, results)) {
      if (!term.UnifyLists(wanted, given)) return Both(term, fact.origin);
    }
  }
  return std::nullopt;
}

std::optional<bool> Inference::Decide(Term& term, const Fact& fact,
                                      llvm::ArrayRef<NodeList> arguments,
                                      std::vector<NodeList>& results) {
  for (const Fact& known : term.facts) {
    if (!IsSameCall(term, known, fact.name, arguments, fact.results.size())) continue;
    results = known.results;
    return !known.is_negated;
  }
  if (const std::optional<bool> holds = DecideByShape(term, fact.name.value(), arguments)) {
    return holds;
  }
  return Call(term, fact.call, arguments, results);
}

std::optional<bool> Inference::Compute(Term& term, const Rule::Call& call,
                                       llvm::ArrayRef<NodeList> arguments,
                                       std::vector<NodeList>& results) {
  const NativeCallSite wanted = call.Site({});
  const auto found = pure_calls_.find({wanted.location.SourceOffset(), wanted.name.storage()});
  if (found == pure_calls_.end()) return std::nullopt;
  const NativeCallSite& site = catalog_.linked.program.calls[found->second];
  if (site.arguments != wanted.arguments || site.results != wanted.results) return std::nullopt;
  return Call(term, found->second, arguments, results);
}

std::optional<bool> Inference::Call(Term& term, uint32_t call, llvm::ArrayRef<NodeList> arguments,
                                    std::vector<NodeList>& results) {
  const NativeCallSite& site = catalog_.linked.program.calls[call];
  const auto is_plain = [](EntityKind kind) {
    return kind == EntityKind::kType || kind == EntityKind::kAttribute;
  };
  if (arguments.empty() || !llvm::all_of(site.arguments, is_plain) ||
      !llvm::all_of(site.results, is_plain)) {
    return std::nullopt;
  }
  llvm::SmallVector<Register, 4> constants, given;
  for (const NodeList& argument : arguments) {
    if (argument.size() != 1 || !term[argument[0]].constant) return std::nullopt;
    constants.push_back({term[argument[0]].constant});
  }
  const NativeOutcome outcome = frame_.CallConstraint(call, constants, given);
  if (outcome == NativeOutcome::kFailed) return std::nullopt;
  for (const auto [kind, result] : llvm::zip(site.results, given)) {
    results.push_back({term.Constant(kind, result.base)});
  }
  return outcome == NativeOutcome::kSucceeded;
}

}  // namespace graft::internal
