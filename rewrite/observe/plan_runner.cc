#include "rewrite/observe/plan_runner.h"

#include "interpreter/native_binding.h"
#include "ir/edit/transaction.h"

namespace graft::internal {

PlanRunner::PlanRunner(const Catalog& catalog)
    : catalog_(catalog),
      vocabulary_(catalog.separate.vocabulary),
      rewriter_(*catalog.linked.program.context),
      frame_(catalog.linked, rewriter_) {
  frame_.set_is_explaining(true);
}

PlanRunner::Result PlanRunner::Run(const PatternSummary& pattern, Operation* root,
                                   bool swaps_operands) {
  swapped_.clear();
  if (swaps_operands) swapped_ = {root->operand(1), root->operand(0)};
  frame_.FreeRanges();
  arena_.Reset();
  // Another rewriter changes the IR.
  rewriter_.transaction().checker().symbols().Reset();
  best_ = {};
  best_score_ = INT64_MIN;
  bool is_cut_short = false;
  for (const uint32_t variant : catalog_.variants[pattern.index]) {
    const MatchPlan& plan = catalog_.separate.plans[variant];
    entities_.clear();
    loaded_.clear();
    users_left_ = kMaxUsersTried;
    Set(PositionId::kRoot, {root});
    if (RunFrom(plan, 0)) return {&plan};
    is_cut_short |= users_left_ == 0;
  }
  entities_ = best_entities_;
  best_.is_cut_short = is_cut_short;
  return best_;
}

std::optional<PlanRunner::Result> PlanRunner::Enter(uint32_t call) {
  const Program& program = catalog_.linked.program;
  const FunctionInfo* function = program.FindFunction(vocabulary_.calls[call].site.name.value());
  if (!function) return std::nullopt;
  llvm::SmallVector<Register, 4> arguments;
  for (const PositionId argument : vocabulary_.calls[call].arguments) {
    if (!arguments.emplace_back(At(argument)).base) return std::nullopt;
  }
  const Entities outer = entities_;
  const Register root = At(PositionId::kRoot);
  best_ = {};
  best_score_ = INT64_MIN;
  for (const auto& [rule, plan] : catalog_.separate.clauses[function - program.functions.data()]) {
    entities_.clear();
    loaded_.clear();
    users_left_ = kMaxUsersTried;
    Set(PositionId::kRoot, root);
    for (const auto [parameter, argument] : llvm::zip(rule->parameters, arguments)) {
      Set(vocabulary_.positions.Find({.kind = Position::kParameter,
                                      .index = parameter->id,
                                      .from_end = static_cast<uint32_t>(parameter->kind)}),
          argument);
    }
    if (!RunFrom(plan, 0)) continue;
    entities_ = outer;
    return std::nullopt;
  }
  entities_ = best_entities_;
  return best_;
}

std::string PlanRunner::ReasonOf(uint32_t call) {
  NativeHolds(call);
  return std::string(frame_.reason());
}

bool PlanRunner::RunFrom(const MatchPlan& plan, uint32_t first) {
  for (uint32_t i = first; i < plan.conditions.size(); ++i) {
    const Condition& condition = plan.conditions[i];
    if (vocabulary_.questions[condition.question].kind == Question::kSearch) return Search(plan, i);
    if (Holds(condition)) continue;
    NoteFailure(plan, i);
    return false;
  }
  return true;
}

bool PlanRunner::Search(const MatchPlan& plan, uint32_t index) {
  const PositionId user = vocabulary_.questions[plan.conditions[index].question].position;
  const auto value = FromWord<Value>(At(vocabulary_.positions[user].parent).base);
  NoteFailure(plan, index);
  if (!value) return false;
  const size_t num_loaded = loaded_.size();
  for (const Use* use : value.uses()) {
    if (users_left_ == 0) break;
    --users_left_;
    Set(user, {use->owner()});
    if (RunFrom(plan, index + 1)) return true;
    for (; loaded_.size() > num_loaded; loaded_.pop_back()) entities_.erase(loaded_.back());
  }
  return false;
}

void PlanRunner::NoteFailure(const MatchPlan& plan, uint32_t index) {
  const int64_t score = ScoreOf(plan, index);
  if (score <= best_score_) return;
  best_score_ = score;
  best_ = {&plan, &plan.conditions[index], index};
  best_entities_ = entities_;
}

// Of the variants for an optional attribute, the one that fits the op must win. A user with the
// right name is closer than one without.
int64_t PlanRunner::ScoreOf(const MatchPlan& plan, uint32_t index) {
  const Condition& condition = plan.conditions[index];
  const Question& question = vocabulary_.questions[condition.question];
  if (question.kind == Question::kSearch) return 2 * int64_t{index};
  if (question.kind == Question::kNative) {
    const ConstraintCall& call = vocabulary_.calls[question.number];
    const bool wants_absence = call.is_negated && call.site.name.value() == "op.has_attr";
    return wants_absence && best_.plan && best_.plan != &plan ? -2 : 2 * int64_t{index};
  }
  const void* subject = At(question.position).base;
  const bool has_wrong_name =
      question.kind == Question::kShape && subject &&
      FromWord<Operation*>(subject)->name().storage() != condition.answer.word;
  return 2 * int64_t{index} - (!subject || has_wrong_name);
}

bool PlanRunner::Holds(const Condition& condition) {
  const Question& question = vocabulary_.questions[condition.question];
  if (question.kind == Question::kNative) return NativeHolds(question.number);
  const Register subject = At(question.position);
  const auto* op = FromWord<Operation*>(subject.base);
  const SwitchKey answer = condition.answer;
  const auto arity = [&] { return SwitchKey::Arity(op->num_operands(), op->num_results()); };
  switch (question.kind) {
    case Question::kShape:
      return op && answer == SwitchKey{op->name().storage(), arity()};
    case Question::kName:
      return op && op->name().storage() == answer.word;
    case Question::kArity:
      return op && arity() == answer.number;
    case Question::kCount:
      return op && ValuesOf(op, question.side).size() == answer.number;
    case Question::kMinCount:
      return op && ValuesOf(op, question.side).size() >= question.number;
    case Question::kIdentity:
      return subject.base == answer.word;
    case Question::kEqual:
      return subject.base == At(question.other).base;
    case Question::kEqualValues:
    case Question::kEqualTypes: {
      const Register other = At(question.other);
      if (!subject.base || !other.base) return subject.base == other.base;
      return question.kind == Question::kEqualValues ? ValueRange(subject) == ValueRange(other)
                                                     : TypeRange(subject) == TypeRange(other);
    }
    default:
      return subject.base != nullptr;
  }
}

bool PlanRunner::NativeHolds(uint32_t id) {
  const ConstraintCall& call = vocabulary_.calls[id];
  llvm::SmallVector<Register, 4> arguments, results;
  for (const PositionId argument : call.arguments) {
    if (!arguments.emplace_back(At(argument)).base) return false;
  }
  const NativeOutcome outcome = frame_.CallConstraint(id, arguments, results);
  for (uint32_t i = 0; i < results.size(); ++i) {
    Set(vocabulary_.positions.Find({.kind = Position::kNativeResult, .index = i, .from_end = id}),
        results[i]);
  }
  return outcome == (call.is_negated ? NativeOutcome::kDeclined : NativeOutcome::kSucceeded);
}

void PlanRunner::Set(PositionId id, Register entity) {
  entities_[id] = entity;
  loaded_.push_back(id);
}

Register PlanRunner::At(PositionId id) {
  if (const auto found = entities_.find(id); found != entities_.end()) return found->second;
  const Register entity = Load(vocabulary_.positions[id]);
  Set(id, entity);
  return entity;
}

Register PlanRunner::Load(const Position& position) {
  if (position.kind == Position::kNativeResult || position.kind == Position::kUser ||
      position.kind == Position::kParameter) {
    return {};
  }
  if (position.kind == Position::kConstant) {
    const auto kind = static_cast<EntityKind>(position.index);
    if (kind == EntityKind::kAttribute) return {WordOf(position.attribute)};
    if (!IsRange(kind)) return {WordOf(position.attribute.As<TypeAttr>().value())};
    llvm::SmallVector<Type, 4> types;
    for (const Attribute element : position.attribute.As<ArrayAttr>().elements()) {
      types.push_back(element.As<TypeAttr>().value());
    }
    return CopyRange(types, arena_);
  }
  const Register parent = At(position.parent);
  if (!parent.base) return {};
  const auto* op = FromWord<Operation*>(parent.base);
  const auto element = [&](ValueRange values, uint32_t index) {
    return Register{index < values.size() ? WordOf(values[index]) : nullptr};
  };
  const bool is_swapped = !swapped_.empty() && position.parent == PositionId::kRoot;
  switch (position.kind) {
    case Position::kOperand:
      return element(is_swapped ? ValueRange(swapped_) : op->operands(), position.index);
    case Position::kResult:
      return element(op->results(), position.index);
    case Position::kAll:
      return ValuesOf(op, position.side).items();
    case Position::kGroup: {
      const Register group = SelectGroup(
          op, position.side, StringAttr::Get(op->context(), SegmentSizesName(position.side)),
          {position.index, position.from_end, position.to_end});
      if (!is_swapped || position.side != kOperands || !group.base || group.size != 1) return group;
      return op->operands().Slice(ValueRange(group)[0] == op->operand(0), 1).items();
    }
    case Position::kAttribute:
      return {WordOf(op->GetAttribute(position.attribute.As<StringAttr>()))};
    case Position::kSole:
      return parent.size == 1 ? element(ValueRange(parent), 0) : Register();
    case Position::kFirst:
      return element(ValueRange(parent), 0);
    case Position::kDefiningOp:
      return {FromWord<Value>(parent.base).defining_op()};
    case Position::kValueType:
      return {WordOf(FromWord<Value>(parent.base).type())};
    case Position::kAttributeType: {
      const auto typed = FromWord<TypedAttr>(parent.base);
      return {typed ? WordOf(typed.type()) : nullptr};
    }
    default:
      // A range of values reads as the range of their types.
      return parent;
  }
}

}  // namespace graft::internal
