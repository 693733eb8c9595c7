// From the statements of a pattern to a term.

#include "rewrite/check/rule_term.h"

#include "ir/definition/spelling.h"
#include "ir/op_definition.h"
#include "llvm/ADT/SetVector.h"
#include "pdl/rule/op_checks.h"

namespace graft::internal {
namespace {

// A value of each type, and a range of values for each range of types.
NodeList ValuesOfTypes(Term& term, const NodeList& types) {
  NodeList values;
  for (const NodeId type : term.Flatten(types)) {
    values.push_back(
        term.Add(IsRange(term[type].kind) ? EntityKind::kValueRange : EntityKind::kValue, type));
  }
  return values;
}

NodeList ResultsFor(Term& term, const Rule::Pick& pick, NodeId definer) {
  NodeList results = term.Flatten(term[definer].results);
  if (pick.extent == Rule::Pick::Extent::kAll) return results;
  const size_t count = size_t{pick.index} + 1;
  const auto is_single = [&](NodeId id) { return !IsRange(term[id].kind); };
  const bool is_listed = !pick.is_any && count <= results.size() &&
                         llvm::all_of(llvm::ArrayRef(results).take_front(count), is_single) &&
                         (!pick.result()->is_range() || count == results.size());
  if (is_listed) return {results[pick.index]};
  const NodeId value = term.Add(pick.result()->kind);
  term[value].definer = definer;
  // Nothing here can tell one group from another.
  term[value].is_computed = pick.extent == Rule::Pick::Extent::kGroup;
  if (!term[value].is_computed && !pick.is_any)
    term[value].index = static_cast<int32_t>(pick.index);
  return {value};
}

// Without segments each range runs to the end of the list, so an earlier one holds a later one.
std::string DescribeClashingRanges(const Rule::Op& op) {
  OperationName first;
  for (const Rule::Handle* operand : op.operands) {
    const auto* pick = operand->DefinedBy<Rule::Pick>();
    const auto* definer = pick && operand->is_range() ? pick->op()->DefinedBy<Rule::Op>() : nullptr;
    if (!definer) continue;
    if (first && definer->name && definer->name != first) {
      return StrCat(
          "'", op.name, "' has no segments, so the results of '", first,
          "' would have to be all its operands from there on; take result 0 of it instead");
    }
    if (!first) first = definer->name;
  }
  return "";
}

size_t SizeOf(llvm::ArrayRef<const Rule::Statement*> statements) {
  size_t size = 0;
  for (const Rule::Statement* statement : statements) {
    size += 1 + statement->arguments.size() + statement->results.size();
    if (statement->As<Rule::Constant>() && statement->result()->is_range()) {
      size += statement->result()->constant().As<ArrayAttr>().elements().size();
    }
  }
  return size;
}

// Whether it leads to IR that a term has no way to link to the root.
bool LeavesTerm(const Rule::Statement* statement) {
  const auto is_structure = [](const Rule::Handle* result) {
    return ElementOf(result->kind) == EntityKind::kOperation || result->kind >= EntityKind::kBlock;
  };
  return statement->As<Rule::Match>() ||
         (statement->As<Rule::Call>() && llvm::any_of(statement->results, is_structure));
}

class TermBuilder {
 public:
  TermBuilder(const Catalog& catalog, uint32_t variant)
      : catalog_(catalog),
        rule_(*catalog.separate.rules[variant]),
        plan_(catalog.separate.plans[variant]),
        out_{variant, Term(), HandleNodes(rule_.num_handles)} {}

  RuleTerm Run(Inference& inference) && {
    if (SizeOf(rule_.match) + SizeOf(rule_.rewrite) > kMaxRuleSize) Refute(*plan_.root, "");
    out_.is_partial = llvm::any_of(rule_.match, LeavesTerm);
    if (out_.is_partial) FindFeeders();
    for (const Rule::Statement* statement : rule_.match) {
      if (!out_.contradiction) Add(*statement);
    }
    if (out_.contradiction) return std::move(out_);
    out_.term.root = out_.handles[plan_.root->result()->id].front();
    out_.contradiction = inference.Complete(out_.term);
    return std::move(out_);
  }

 private:
  void Refute(const Rule::Statement& statement, std::string problem) {
    if (!out_.contradiction) out_.contradiction = {&statement, std::move(problem)};
  }

  void FindFeeders() {
    feeders_.insert(plan_.root);
    for (size_t i = 0; i < feeders_.size(); ++i) {
      for (const Rule::Handle* argument : feeders_[i]->arguments) {
        if (!argument->DefinedBy<Rule::Call>()) feeders_.insert(argument->definition);
      }
    }
  }

  // Of a partial term, all but the root and what feeds it is unknown.
  bool IsLeftOut(const Rule::Statement& statement) const {
    if (!out_.is_partial || statement.As<Rule::Variable>() || statement.As<Rule::Constant>()) {
      return false;
    }
    const auto* pick = statement.As<Rule::Pick>();
    return !feeders_.contains(&statement) || (pick && !pick->op()->DefinedBy<Rule::Op>());
  }

  void Add(const Rule::Statement& statement) {
    if (IsLeftOut(statement)) {
      if (const auto* op = statement.As<Rule::Op>()) CheckMatched(*op);
      for (const Rule::Handle* result : statement.results) {
        const NodeId node = out_.term.Add(result->kind);
        out_.term[node].is_computed = true;
        out_.handles[result->id] = {node};
      }
      return;
    }
    if (const auto* op = statement.As<Rule::Op>()) return AddMatched(*op);
    if (const auto* call = statement.As<Rule::Call>()) return AddConstraint(*call);
    if (const auto* pick = statement.As<Rule::Pick>()) CheckIndex(*pick);
    AddHandle(out_.term, statement, out_.handles);
  }

  void CheckIndex(const Rule::Pick& pick) {
    const auto* op = pick.op()->DefinedBy<Rule::Op>();
    const std::optional<uint32_t> count = op ? op->num_results() : std::nullopt;
    if (pick.extent != Rule::Pick::Extent::kOne || !count || pick.index < *count) return;
    Refute(pick, StrCat("it takes result ", pick.index, " of an op that it gives ",
                        Count(*count, "result")));
  }

  void AddMatched(const Rule::Op& op) {
    CheckMatched(op);
    if (!out_.contradiction) AddOp(out_.term, op, NodesOf(op.types, out_.handles), out_.handles);
  }

  void CheckMatched(const Rule::Op& op) {
    const OpDefinition* definition = op.name ? op.name.definition() : nullptr;
    std::string problem = op.name && !definition ? DescribeUnknownOp(op.name) : "";
    if (problem.empty()) problem = DescribeBadCounts(op, /*with_results=*/true);
    if (problem.empty()) problem = DescribeBadConstants(op);
    if (!problem.empty()) return Refute(op, problem);
    if (definition && op.operands.size() > op.operands.num_singles() + 1 &&
        !op.name.HasTrait(Trait::kOperandSegments)) {
      Refute(op, DescribeClashingRanges(op));
    }
  }

  void AddConstraint(const Rule::Call& call) {
    Term& term = out_.term;
    const Vocabulary& vocabulary = catalog_.separate.vocabulary;
    const auto condition = llvm::find_if(plan_.conditions, [&](const Condition& entry) {
      return entry.origin == &call &&
             vocabulary.questions[entry.question].kind == Question::kNative;
    });
    const uint32_t id = vocabulary.questions[condition->question].number;
    Fact fact = {id, &call, call.name, call.is_negated, vocabulary.calls[id].site.sees_ir};
    if (call.name.value() == "value.type" && call.results.size() == 1 &&
        call.arguments.size() == 1 && call.arguments[0]->kind == EntityKind::kValue) {
      out_.handles[call.result()->id] = term.TypesOf(out_.handles[call.arguments[0]->id]);
      return;
    }
    for (const Rule::Handle* argument : call.arguments) {
      for (const NodeId node : fact.arguments.emplace_back(out_.handles[argument->id])) {
        term[node].is_computed |= !fact.sees_ir;
      }
    }
    for (const Rule::Handle* result : call.results) {
      const NodeId node = term.Add(result->kind);
      term[node].is_computed = true;
      out_.handles[result->id] = fact.results.emplace_back(NodeList{node});
    }
    term.facts.push_back(std::move(fact));
  }

  const Catalog& catalog_;
  const Rule& rule_;
  const MatchPlan& plan_;
  RuleTerm out_;
  llvm::SetVector<const Rule::Statement*> feeders_;
};

}  // namespace

RuleTerm TermOf(const Catalog& catalog, uint32_t variant, Inference& inference) {
  return TermBuilder(catalog, variant).Run(inference);
}

NodeList NodesOf(Rule::Handles list, const HandleNodes& handles) {
  NodeList nodes;
  for (const Rule::Handle* handle : list) nodes.append(handles[handle->id]);
  return nodes;
}

void AddHandle(Term& term, const Rule::Statement& statement, HandleNodes& handles) {
  const EntityKind kind = statement.result()->kind;
  const NodeList given = NodesOf(statement.arguments, handles);
  NodeList nodes;
  if (const Attribute constant = statement.result()->constant()) {
    if (kind == EntityKind::kAttribute) nodes = {term.Constant(constant)};
    if (kind == EntityKind::kType) nodes = {term.Constant(constant.As<TypeAttr>().value())};
    if (kind == EntityKind::kTypeRange) {
      for (const Attribute type : constant.As<ArrayAttr>().elements()) {
        nodes.push_back(term.Constant(type.As<TypeAttr>().value()));
      }
    }
  } else if (const auto* pick = statement.As<Rule::Pick>()) {
    nodes = ResultsFor(term, *pick, given.front());
  } else if (statement.As<Rule::Range>()) {
    nodes = given;
  } else if (kind == EntityKind::kValueRange && !statement.arguments.empty()) {
    nodes = ValuesOfTypes(term, given);
  } else {
    nodes = {term.Add(kind, given.empty() ? kNoNode : given.front())};
  }
  handles[statement.result()->id] = std::move(nodes);
}

NodeId AddOp(Term& term, const Rule::Op& op, const NodeList& types, HandleNodes& handles) {
  const NodeList results = ValuesOfTypes(term, types);
  const NodeId id = term.Add(EntityKind::kOperation);
  bool is_counted = true;
  for (int32_t i = 0; i < std::ssize(results); ++i) {
    Node& result = term[results[i]];
    is_counted &= !IsRange(result.kind);
    result.definer = id;
    result.index = is_counted ? i : results.size() == 1 ? Node::kAllResults : Node::kSomeResult;
  }
  Node& node = term[id];
  node.constant = op.name.storage();
  node.origin = &op;
  node.elements = NodesOf(op.operands, handles);
  node.results = results;
  for (const auto [name, handle] : llvm::zip(op.attribute_names, op.attributes)) {
    // One that is optional asks for nothing.
    const auto* variable = handle->DefinedBy<Rule::Variable>();
    if (variable && variable->is_optional) continue;
    node.attributes.emplace_back(name, handles[handle->id].front());
  }
  term.ops.push_back(id);
  handles[op.result()->id] = {id};
  return id;
}

}  // namespace graft::internal
