#include "rewrite/prove/rule_run.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/terms.h"

namespace graft::internal::prove {
namespace {

using enum EntityKind;
using Statement = Rule::Statement;

constexpr size_t kMaxStatements = 1024;

bool HasSeveralRanges(const Rule::List& list) { return list.size() > list.num_singles() + 1; }

std::string FindUnsupported(const Rule& rule, const Statement& statement) {
  if (!llvm::is_contained(
          {Statement::kVariable, Statement::kConstant, Statement::kOp, Statement::kPick,
           Statement::kRange, Statement::kCall, Statement::kReplace, Statement::kErase},
          statement.kind)) {
    return "it matches in a way that is not modelled";
  }
  for (const Rule::Handle* handle : statement.results) {
    if (!llvm::is_contained({kOperation, kValue, kType, kAttribute, kValueRange, kTypeRange},
                            handle->kind)) {
      return StrCat("it works with '", NameOf(handle->kind), "', which is not modelled");
    }
  }
  if (const auto* op = statement.As<Rule::Op>()) {
    if (op->arguments.size() != op->operands.size() + op->attributes.size() + op->types.size()) {
      return "an op has parts that are not modelled";
    }
    const auto is_open = [](const Rule::Handle* entry) {
      return entry->is_range() && !entry->DefinedBy<Rule::Pick>();
    };
    for (const Rule::List& list : {op->operands, op->types}) {
      if (op->in_match && HasSeveralRanges(list) && llvm::any_of(list, is_open))
        return "a list has several ranges";
    }
  }
  const auto* replace = statement.As<Rule::Replace>();
  return replace && replace->op() != rule.roots[0]->result()
             ? "it replaces another op than its root"
             : "";
}

}  // namespace

std::string FindUnsupported(const Rule& rule) {
  if (rule.match.size() + rule.rewrite.size() > kMaxStatements)
    return StrCat("it has more than ", kMaxStatements, " statements");
  if (rule.roots.size() != 1) return "it has several roots";
  for (const auto statements : {rule.match, rule.rewrite}) {
    for (const Statement* statement : statements) {
      if (std::string problem = FindUnsupported(rule, *statement); !problem.empty()) return problem;
    }
  }
  return "";
}

const Rule::Op* FindOverlappingResults(const Rule& rule) {
  for (const Statement* statement : rule.match) {
    if (const auto* op = statement->As<Rule::Op>(); op && HasSeveralRanges(op->operands)) return op;
  }
  return nullptr;
}

RuleRun::RuleRun(Execution& execution, const LinkedProgram& linked, const Rule& rule)
    : execution_(execution),
      linked_(linked),
      rule_(rule),
      bindings_(rule.num_handles),
      condition_(execution.formula().Truth(true)) {}

void RuleRun::Require(bool holds) { condition_ &= execution_.formula().Truth(holds); }

const Binding& RuleRun::Get(const Rule::Handle* handle) {
  std::optional<Binding>& binding = bindings_[handle->id];
  if (binding) return *binding;
  execution_.GiveUp("nothing gives one of its handles a value");
  return binding.emplace(
      Binding{.kind = handle->kind, .attribute = SymbolicAttribute::Of(execution_.formula(), {})});
}

Binding RuleRun::Join(Rule::Handles handles, EntityKind kind) {
  Binding all = {kind};
  for (const Rule::Handle* handle : handles) {
    all.values.append(Get(handle).values);
    all.types.append(Get(handle).types);
  }
  return all;
}

void RuleRun::Bind(const Rule::Handle* handle, const Binding& binding) {
  if (!is_alive()) return;
  if (const std::optional<Binding>& earlier = bindings_[handle->id]) {
    condition_ &= AreSame(execution_, *earlier, binding);
    return;
  }
  bindings_[handle->id] = binding;
  if (const auto* variable = handle->DefinedBy<Rule::Variable>(); variable && variable->type()) {
    Binding types = {variable->type()->kind};
    for (const Value value : binding.values) types.types.push_back(value.type());
    if (binding.kind == kAttribute) {
      const auto typed = binding.attribute.sample.As<TypedAttr>();
      if (!typed) return Require(variable->is_optional && !binding.attribute.sample);
      types.types = {typed.type()};
    }
    Bind(variable->type(), types);
  }
  const auto* pick = handle->DefinedBy<Rule::Pick>();
  if (!pick || bindings_[pick->op()->id]) return;
  const auto* pattern = pick->op()->DefinedBy<Rule::Op>();
  Operation* producer = binding.values.empty() ? nullptr : binding.values[0].defining_op();
  pattern&& producer ? MatchOp(*pattern, producer) : Require(false);
}

void RuleRun::BindList(const Rule::List& list, const Binding& items) {
  const size_t size = items.values.size() + items.types.size();
  Require(list.is_exact() ? size == list.size() : size >= list.num_singles());
  size_t next = 0;
  for (const Rule::Handle* entry : list) {
    if (!is_alive()) return;
    size_t count = entry->is_range() ? size - list.num_singles() : 1;
    if (entry->is_range() && HasSeveralRanges(list)) {
      const Operation* producer = next < size ? items.values[next].defining_op() : nullptr;
      count = producer ? producer->num_results() : 1;
    }
    if (next + count > size) return Require(false);
    Binding part = {entry->kind};
    for (const size_t end = next + count; next < end; ++next) {
      items.values.empty() ? part.types.push_back(items.types[next])
                           : part.values.push_back(items.values[next]);
    }
    Bind(entry, part);
  }
  Require(next == size);
}

void RuleRun::BindConstant(const Rule::Constant& constant) {
  Binding binding = {constant.result()->kind};
  if (binding.kind == kAttribute) {
    binding.attribute = SymbolicAttribute::Of(execution_.formula(), constant.value);
  } else if (binding.kind == kType) {
    binding.types = {constant.value.As<TypeAttr>().value()};
  } else {
    for (const Attribute type : constant.value.As<ArrayAttr>().elements())
      binding.types.push_back(type.As<TypeAttr>().value());
  }
  Bind(constant.result(), binding);
}

void RuleRun::MatchOp(const Rule::Op& pattern, Operation* op) {
  Require(!pattern.name || pattern.name == op->name());
  Bind(pattern.result(), {kOperation, op});
  BindList(pattern.operands, {.kind = kValueRange, .values = llvm::to_vector<2>(op->operands())});
  BindList(pattern.types, {.kind = kTypeRange, .types = llvm::to_vector<2>(op->results().types())});
  for (const auto [name, handle] : llvm::zip(pattern.attribute_names, pattern.attributes)) {
    if (!is_alive()) return;
    const SymbolicAttribute attribute = execution_.AttributeOf(op, name.value());
    const auto* variable = handle->DefinedBy<Rule::Variable>();
    if (!variable || !variable->is_optional) condition_ &= attribute.is_present;
    Bind(handle, {.kind = kAttribute, .attribute = attribute});
  }
}

bool RuleRun::Match(Operation* root) {
  for (const Statement* statement : rule_.match) {
    if (const auto* constant = statement->As<Rule::Constant>()) BindConstant(*constant);
  }
  MatchOp(*rule_.roots[0], root);
  for (const Statement* statement : rule_.match) {
    if (is_alive() && statement->kind != Statement::kConstant && statement->kind != Statement::kOp)
      Execute(*statement);
  }
  return is_alive();
}

std::optional<llvm::SmallVector<Value, 2>> RuleRun::Rewrite() {
  for (const Statement* statement : rule_.rewrite) {
    if (is_alive()) Execute(*statement);
  }
  if (is_alive() && replacement_.empty()) execution_.GiveUp("it does not replace its root");
  return is_alive() ? std::optional(replacement_) : std::nullopt;
}

void RuleRun::Execute(const Statement& statement) {
  if (const auto* constant = statement.As<Rule::Constant>()) return BindConstant(*constant);
  if (const auto* pick = statement.As<Rule::Pick>()) return Pick(*pick);
  if (const auto* op = statement.As<Rule::Op>()) return Create(*op);
  if (statement.kind == Statement::kRange)
    return Bind(statement.result(), Join(statement.arguments, statement.result()->kind));
  if (const auto* replace = statement.As<Rule::Replace>()) {
    const Operation* op = replace->new_op ? Get(replace->new_op).op : nullptr;
    replacement_ =
        op ? llvm::to_vector<2>(op->results()) : Join(replace->values, kValueRange).values;
  }
  const auto* call = statement.As<Rule::Call>();
  if (!call) return;
  std::vector<Binding> arguments;
  for (const Rule::Handle* argument : call->arguments) arguments.push_back(Get(argument));
  if (!is_alive()) return;
  const CallResult outcome = Call(execution_, linked_, *call, arguments);
  if (call->is_negated && !call->results.empty())
    execution_.GiveUp("it negates a native that has results");
  condition_ &= call->is_negated ? ~outcome.holds : outcome.holds;
  for (const auto [handle, result] : llvm::zip(call->results, outcome.results))
    Bind(handle, result);
}

void RuleRun::Pick(const Rule::Pick& pick) {
  const Operation* op = Get(pick.op()).op;
  if (!op || (pick.is_any && bindings_[pick.result()->id])) return;
  Binding picked = {.kind = pick.result()->kind, .values = llvm::to_vector<2>(op->results())};
  if (pick.extent != Rule::Pick::Extent::kAll) {
    if (pick.index >= op->num_results()) return Require(false);
    if (IsRange(picked.kind) && pick.index + 1 < op->num_results())
      execution_.GiveUp("it takes a group of several results");
    picked.values = {op->result(pick.index)};
  }
  Bind(pick.result(), picked);
}

void RuleRun::Create(const Rule::Op& pattern) {
  using enum Rule::Op::TypeSource;
  Attributes attributes;
  for (const auto [name, handle] : llvm::zip(pattern.attribute_names, pattern.attributes)) {
    attributes.known[name.value()] = Get(handle).attribute;
  }
  llvm::SmallVector<Type, 2> types;
  if (pattern.type_source == kWritten) types = Join(pattern.types, kTypeRange).types;
  if (pattern.type_source == kReplacedOp && Get(pattern.replaced).op)
    types = llvm::to_vector<2>(Get(pattern.replaced).op->results().types());
  if (pattern.type_source == kUnknown)
    execution_.GiveUp(StrCat("the types of the new '", pattern.name, "' are not known"));
  Operation* op = execution_.Create(
      pattern.name, Join(pattern.operands, kValueRange).values, std::move(attributes),
      pattern.type_source == kDefinition ? std::nullopt : std::optional(llvm::ArrayRef(types)));
  if (!op) return;
  execution_.Run(op);
  Bind(pattern.result(), {kOperation, op});
  // The types that were open stand for those of the new op, and the others have no say.
  for (const auto [i, handle] : llvm::enumerate(pattern.types)) {
    if (bindings_[handle->id]) continue;
    if (handle->is_range() ? pattern.types.size() > 1
                           : !pattern.types.is_exact() || i >= op->num_results())
      continue;
    const TypeRange all = op->results().types();
    Bind(handle, {.kind = handle->kind,
                  .types = llvm::to_vector<2>(handle->is_range() ? all : all.Slice(i, 1))});
  }
}

}  // namespace graft::internal::prove
