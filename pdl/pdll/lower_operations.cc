// Lowers `op<...>`, with its successors and regions.

#include "ir/definition/plain_data.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "pdl/dialect/handles.h"
#include "pdl/pdll/lowerer.h"
#include "pdl/rule/marks.h"

namespace graft::internal::pdll {
namespace {

using enum EntityKind;

const AttributeDefinition* DeclarationOf(Context& context, const Expr& op,
                                         const AttributeEntry& entry) {
  const OpDefinition* definition =
      op.type.op_name.empty() ? nullptr : OperationName::Get(context, op.type.op_name).definition();
  return definition ? definition->FindAttribute(entry.name.value()) : nullptr;
}

// Whether it is a case of an enum that the op always stores. That is matched as a literal, which a
// switch can test, and the lint and the prover can read.
bool HasOneForm(const AttributeDefinition* declared, Attribute constant) {
  return declared && (declared->enumeration || declared->mnemonic) && !declared->optional &&
         !declared->default_value && constant.Is<StringAttr>() && FitAttribute(*declared, constant);
}

// Adds the matched op that `handle` is or comes from, and those that feed it.
void AddFeeders(Value handle, llvm::SmallSetVector<Operation*, 16>& seen) {
  size_t next = seen.size();
  if (handle.defining_op()) seen.insert(handle.defining_op());
  for (; next < seen.size(); ++next) {
    const std::string_view name = seen[next]->name().str();
    if (name != "pdl.operation" && name != "pdl.result" && name != "pdl.results") continue;
    for (const Value operand : seen[next]->operands()) {
      if (operand.defining_op()) seen.insert(operand.defining_op());
    }
  }
}

bool IsCallOf(const Expr& expr, std::string_view native) {
  return expr.kind == Expr::kNative && expr.native == native;
}

// Narrows a handle for all results of an op to the first.
Value FirstResultOrSelf(PdlBuilder& out, Value handle) {
  const Operation* pick = handle.defining_op();
  const bool is_all = pick && pick->name().str() == "pdl.results" && !pick->GetAttribute("index");
  return is_all ? out.Result(pick->operand(0), 0) : handle;
}

}  // namespace

// In a match, a list that is written out is a pattern for its elements, as a tuple is.
std::vector<Term> Lowerer::EvaluateEntries(llvm::ArrayRef<const Expr*> entries) {
  std::vector<Term> terms;
  for (const Expr* entry : entries) {
    const Expr* list = IsCallOf(*entry, "data.as") ? entry->operands[0] : entry;
    const bool is_pattern = !out_.in_rewrite() && IsCallOf(*list, "list.of") &&
                            list->type.is_range() && !list->operands.empty() &&
                            llvm::none_of(list->operands, [](const Expr* element) {
                              return element->type.kind == ExprType::kOpRange;
                            });
    if (!is_pattern) {
      terms.push_back(Evaluate(*entry));
      continue;
    }
    const Term tuple = {.parts = EvaluateAll(list->operands)};
    terms.push_back(fault_ ? Term() : Join(tuple, entry->type.entity_kind()));
  }
  return terms;
}

// PDL has one handle for a group of an op with segments, so the pieces are matched inside that.
Value Lowerer::MatchGroup(const Term& group, llvm::SmallVectorImpl<Term>& pending) {
  Term pieces = group;
  const auto is_range = [](const Term& piece) { return IsRange(piece.handle); };
  if (llvm::count_if(pieces.parts, is_range) > 1) {
    for (Term& piece : pieces.parts) piece.handle = FirstResultOrSelf(out_, piece.handle);
  }
  if (llvm::count_if(pieces.parts, is_range) > 1) return HandleOf(group);
  pieces.handle = out_.Wildcard(group.kind, Value());
  return pending.emplace_back(std::move(pieces)).handle;
}

// Returns where each entry starts. `groups` gains those whose pieces are yet to be matched.
std::vector<int32_t> Lowerer::AddEntries(llvm::ArrayRef<Term> entries, bool has_segments,
                                         llvm::SmallVectorImpl<Value>& list,
                                         llvm::SmallVectorImpl<Term>& groups) {
  std::vector<int32_t> starts;
  for (const Term& entry : entries) {
    starts.push_back(static_cast<int32_t>(list.size()));
    if (entry.handle || out_.in_rewrite()) {
      list.push_back(HandleOf(entry));
    } else if (has_segments && entries.size() > 1) {
      list.push_back(MatchGroup(entry, groups));
    } else {
      for (const Term& piece : entry.parts) list.push_back(piece.handle);
    }
  }
  return starts;
}

Term Lowerer::Operate(const Expr& expr) {
  PdlBuilder::OpParts parts = {.name = expr.type.op_name};
  const std::vector<Term> operands = EvaluateEntries(expr.operands);
  llvm::SmallVector<std::pair<const AttributeEntry*, Value>, 2> compared;
  for (const AttributeEntry& entry : expr.attributes) {
    const Term term = Evaluate(*entry.value);
    if (fault_) return {};
    Value value = term.handle;
    if (term.is_loose && !out_.in_rewrite() && !entry.is_optional &&
        !HasOneForm(DeclarationOf(out_.context(), expr, entry), PdlBuilder::ConstantOf(value))) {
      compared.emplace_back(&entry, value);
      continue;
    }
    if (term.is_loose) value = Fit(expr, entry, value);
    parts.attribute_names.push_back(entry.name);
    parts.attributes.push_back(value);
    if (!entry.is_optional) continue;
    if (!value.defining_op() || value.defining_op()->name().str() != "pdl.attribute") {
      Fail(entry.value->location, "an optional attribute must be a variable or a literal");
      return {};
    }
    out_.Mark(value.defining_op(), entry.default_value ? kDefaultMark : kOptionalMark,
              entry.default_value);
  }
  const std::vector<Term> types = EvaluateEntries(expr.result_types);
  if (fault_) return {};
  const auto has = [&](llvm::ArrayRef<Term> entries, Trait trait) {
    return !parts.name.empty() && llvm::any_of(entries, [](const Term& t) { return !t.handle; }) &&
           OperationName::Get(out_.context(), parts.name).HasTrait(trait);
  };
  llvm::SmallVector<Term, 0> groups;
  const std::vector<int32_t> starts =
      AddEntries(operands, has(operands, Trait::kOperandSegments), parts.operands, groups);
  AddEntries(types, has(types, Trait::kResultSegments), parts.types, groups);
  for (const int32_t entry : expr.swaps) parts.swaps.push_back(starts[entry]);
  if (!out_.in_rewrite()) TakeSingleResults(parts);
  const Value op = out_.Op(parts);
  for (const Term& group : groups) {
    const auto kinds =
        llvm::map_to_vector(group.parts, [](const Term& piece) { return KindOf(piece.handle); });
    const ValueRange found = out_.Call("list.unpack", {group.handle}, kinds);
    for (const auto [subject, piece] : llvm::zip(found, group.parts)) {
      out_.Match(subject, piece.handle);
    }
  }
  for (const auto& [entry, value] : compared) {
    out_.set_location(entry->value->location);
    const Value own = out_.Compute("field.attribute", {op, out_.Constant(entry->name)}, kAttribute);
    out_.Call("data.eq", {own, value});
  }
  return {Extend(op, expr)};
}

bool Lowerer::IsExtended() {
  if (out_.in_function()) return true;
  if (is_extended_) return *is_extended_;
  bool found = false;
  Walk(pattern_->body, [&](const Expr& each) {
    Charge(1);
    found |= each.kind >= Expr::kNative || each.type.is_loose || each.successors;
    return !found && !fault_;
  });
  return is_extended_.emplace(found);
}

// Upstream takes an op for the range of its results, and lets each of several ranges run to the end
// of the list, so that `op<a.f>(op<a.g>, op<a.h>)` matches nothing. Its rules keep that meaning.
void Lowerer::TakeSingleResults(PdlBuilder::OpParts& parts) {
  if (llvm::count_if(parts.operands, [](Value handle) { return IsRange(handle); }) < 2 ||
      (!parts.name.empty() &&
       OperationName::Get(out_.context(), parts.name).HasTrait(Trait::kOperandSegments)) ||
      !IsExtended()) {
    return;
  }
  for (Value& operand : parts.operands) operand = FirstResultOrSelf(out_, operand);
}

Value Lowerer::Fit(const Expr& op, const AttributeEntry& entry, Value value) {
  const AttributeDefinition* declared = DeclarationOf(out_.context(), op, entry);
  if (!declared) return value;
  const Attribute constant = PdlBuilder::ConstantOf(value);
  if (const Attribute fitted = constant ? FitAttribute(*declared, constant) : Attribute()) {
    return out_.Constant(fitted);
  }
  return out_.Compute("data.fit", {out_.String(op.type.op_name), out_.Constant(entry.name), value},
                      kAttribute);
}

Value Lowerer::Part(Value subject, std::string_view name, EntityKind kind) {
  return out_.Compute("field.part", {subject, out_.String(name)}, kind);
}

void Lowerer::BindAt(Value subject, const Variable& variable) {
  if (variable.entity_type || variable.type.kind == ExprType::kOp) {
    const Term term = Read(variable);
    if (!fault_) out_.Match(HandleAs({subject}, KindOf(term.handle)), term.handle);
    return;
  }
  const Term term = {HandleAs({subject}, variable.type.entity_kind())};
  Constrain(variable, term);
  Bind(&variable, term);
}

void Lowerer::MatchAt(Value subject, const Expr& pattern) {
  const Variable* variable = pattern.kind == Expr::kVariable ? pattern.variable : nullptr;
  if (variable && !variable->initializer && !terms_.contains(variable)) {
    return BindAt(subject, *variable);
  }
  const Term term = Evaluate(pattern);
  if (fault_) return;
  const Value handle = HandleOf(term);
  if (term.is_loose && KindOf(handle) == kAttribute) {
    out_.Call("data.eq", {subject, handle});
  } else {
    out_.Match(HandleAs({subject}, KindOf(handle)), handle);
  }
}

void Lowerer::MatchSuccessors(Value op, llvm::ArrayRef<const Expr*> successors) {
  const auto kinds =
      llvm::map_to_vector(successors, [](const Expr* each) { return each->type.entity_kind(); });
  const ValueRange blocks = out_.Call("list.unpack", {Part(op, "successors", kBlockRange)}, kinds);
  for (const auto [block, pattern] : llvm::zip(blocks, successors)) MatchAt(block, *pattern);
}

// The statements that give ops stand for those whose results are unused, in order. The other ops
// are reached from these.
void Lowerer::MatchRegion(Value region, const Expr& pattern) {
  const Value block = out_.Compute("data.as", {region}, kBlock);
  auto kinds = llvm::map_to_vector(pattern.variables,
                                   [](const Variable* each) { return each->type.entity_kind(); });
  const ValueRange arguments =
      out_.Call("list.unpack", {Part(block, "arguments", kValueRange)}, kinds);
  for (const auto [argument, variable] : llvm::zip(arguments, pattern.variables)) {
    BindAt(argument, *variable);
  }

  const auto is_sink = [](const Expr* statement) {
    return statement->type.kind == ExprType::kOp && !statement->is_let;
  };
  const bool is_exact = pattern.index == Expr::kNoGap;
  const llvm::ArrayRef<const Expr*> statements = pattern.operands;
  const size_t num_first = llvm::count_if(statements.take_front(pattern.index), is_sink);
  kinds.assign(llvm::count_if(statements, is_sink), kOperation);
  if (!is_exact) kinds.insert(kinds.begin() + num_first, kOperationRange);
  const ValueRange all = out_.Call("list.unpack", {Part(block, "sinks", kOperationRange)}, kinds);
  Handles sinks(all.begin(), all.end());
  if (!is_exact) sinks.erase(sinks.begin() + num_first);

  llvm::SmallSetVector<Operation*, 16> matched;
  const Value* next = sinks.begin();
  for (const Expr* statement : statements) {
    const Term term = Evaluate(*statement);
    if (fault_) return;
    if (!is_sink(statement)) continue;
    out_.Match(*next++, term.handle);
    AddFeeders(term.handle, matched);
  }
  if (!is_exact) return;
  // What `is` matches at a variable counts too.
  for (Operation* op = block.defining_op(); op; op = op->next()) {
    if (op->name().str() == "pdl.match") AddFeeders(op->operand(1), matched);
  }
  Handles held = {block};
  held.append(sinks);
  for (const Operation* op : matched) {
    if (op->name().str() == "pdl.operation") held.push_back(op->result(0));
  }
  out_.Call("block.holds_only", held);
}

void Lowerer::BuildRegion(Value region, const Expr& body) {
  if (body.kind == Expr::kNative) {
    const Term source = Evaluate(*body.operands[0]);
    if (!fault_) out_.Call(body.native, {source.handle, region});
    return;
  }
  Handles types;
  for (const Variable* argument : body.variables) {
    if (!argument->constraints.empty())
      Fail(argument->location, "a rewrite cannot apply a constraint");
    const Term type = Evaluate(*argument->entity_type);
    if (fault_) return;
    types.push_back(HandleAs(type, argument->entity_type->type.entity_kind()));
  }
  const Value block = out_.Compute("block.create", {region, out_.Range(kTypeRange, types)}, kBlock);
  Value rest = Part(block, "arguments", kValueRange);
  for (const auto [argument, type] : llvm::zip(body.variables, types)) {
    const bool is_range = IsRange(type);
    const Value count = is_range ? out_.Compute("list.size", {type}, kAttribute) : out_.Integer(1);
    Bind(argument, {out_.Compute("list.slice", {rest, out_.Integer(0), count},
                                 is_range ? kValueRange : kValue)});
    if (argument == body.variables.back()) break;
    rest = out_.Compute("list.slice", {rest, count, out_.Integer(INT64_MAX)}, kValueRange);
  }
  out_.Call("place.at", {block});
  EvaluateAll(body.operands);
  out_.Call("place.leave", {out_.String("place.at")});
}

// Gives the op that has the successors and regions.
Value Lowerer::Extend(Value op, const Expr& expr) {
  if (!out_.in_rewrite()) {
    if (expr.successors) MatchSuccessors(op, *expr.successors);
  } else if (expr.successors || !expr.regions.empty()) {
    const std::vector<Term> terms =
        EvaluateAll(expr.successors.value_or(std::vector<const Expr*>()));
    if (fault_) return {};
    const auto blocks = llvm::map_to_vector(terms, std::mem_fn(&Term::handle));
    op = out_.Compute(
        "op.extend",
        {op, out_.Integer(std::ssize(expr.regions)), out_.Compute("list.of", blocks, kBlockRange)},
        kOperation);
  }
  const Value regions = expr.regions.empty() ? Value() : Part(op, "regions", kRegionRange);
  for (const auto [i, body] : llvm::enumerate(expr.regions)) {
    if (fault_) break;
    out_.set_location(body->location);
    const Value region =
        out_.Compute("list.get", {regions, out_.Integer(static_cast<int64_t>(i))}, kRegion);
    out_.in_rewrite() ? BuildRegion(region, *body) : MatchRegion(region, *body);
  }
  return op;
}

}  // namespace graft::internal::pdll
