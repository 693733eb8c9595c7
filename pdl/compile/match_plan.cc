#include "pdl/compile/match_plan.h"

#include <array>
#include <optional>

#include "ir/op_definition.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"

namespace graft::internal {
namespace {

using Handle = Rule::Handle;
using Extent = Rule::Pick::Extent;

// Plans the match from one root.
class Planner {
 public:
  Planner(const Rule& rule, Vocabulary& vocabulary, RuleReport& report)
      : rule_(rule), vocabulary_(vocabulary), report_(report), positions_(rule.num_handles) {}

  // Empty if some op cannot be reached from this root within the limit.
  std::optional<MatchPlan> Run(const Rule::Op* root) {
    plan_.root = root;
    for (const Handle* parameter : rule_.parameters) {
      positions_[parameter->id] = vocabulary_.Parameter(*parameter);
    }
    if (root) Descend(root, PositionId::kRoot);
    // A native may lead to an op that nothing else does, and that op to another native's argument.
    llvm::SmallVector<const Rule::Statement*, 32> waiting(rule_.match);
    for (size_t before = SIZE_MAX; waiting.size() < before;) {
      before = waiting.size();
      while (!AreRootsBound() && plan_.num_searches < kMaxSearches && Ascend()) ++before;
      llvm::erase_if(waiting, [&](const Rule::Statement* statement) {
        return IsReady(*statement) && (AddLooseEnd(*statement), true);
      });
      if (waiting.empty() && AreRootsBound()) break;
    }
    if (!AreRootsBound()) return std::nullopt;
    for (const Rule::Statement* statement : waiting) AddLooseEnd(*statement);
    AddDeferred();
    for (const MatchedOp& each : ops_) plan_.recorded.push_back(each.position);
    plan_.num_ops = ops_.size();
    plan_.exports.reserve(rule_.exports.size());
    for (const Handle* handle : rule_.exports) {
      plan_.exports.push_back(LocateOrFail(handle, handle->user_in_rewrite));
    }
    return std::move(plan_);
  }

 private:
  enum Stage : uint8_t { kStructure, kAttributes, kEqualities, kTypes, kNumStages };

  struct MatchedOp {
    const Rule::Op* op;
    PositionId position;
    // From the op that it feeds.
    Reach::Step step;
  };

  PositionId At(const Position& position) { return vocabulary_.positions.Intern(position); }
  PositionId At(Position::Kind kind, PositionId parent) { return At({kind, parent}); }

  void Add(Stage stage, const Question& question, SwitchKey answer = {}) {
    staged_[stage].push_back({vocabulary_.questions.Intern(question), answer, origin_});
  }
  void AddEquality(const Handle* handle, PositionId a, PositionId b) {
    const EntityKind kind = handle->kind;
    // Other ranges are lists of words, as those of types are.
    const Question::Kind question = !IsRange(kind)                    ? Question::kEqual
                                    : kind == EntityKind::kValueRange ? Question::kEqualValues
                                                                      : Question::kEqualTypes;
    if (a != b) Add(ElementOf(kind) == EntityKind::kType ? kTypes : kEqualities, {question, a, b});
  }
  void Flush() {
    for (auto& stage : staged_) {
      llvm::append_range(plan_.conditions, stage);
      stage.clear();
    }
  }

  bool IsBound(const Handle* handle) const { return positions_[handle->id].has_value(); }

  bool AreRootsBound() const {
    return llvm::all_of(rule_.roots, [&](const Rule::Op* op) { return IsBound(op->result()); });
  }

  // Binds `op`, and breadth first all that feeds it.
  void Descend(const Rule::Op* op, PositionId position) {
    Enqueue(op, position);
    DescendFrom(ops_.size() - 1);
  }

  void DescendFrom(size_t next) {
    for (uint32_t depth = 0; next < ops_.size(); ++depth) {
      for (const size_t end = ops_.size(); next < end; ++next) {
        AddOperation(ops_[next], depth);
      }
    }
    Flush();
  }

  void Enqueue(const Rule::Op* op, PositionId position) {
    positions_[op->result()->id] = position;
    ops_.push_back({op, position});
  }

  void AddOperation(MatchedOp matched, uint32_t depth) {
    const Rule::Op& op = *matched.op;
    const PositionId at = matched.position;
    origin_ = &op;
    // What comes after a search is beyond the reach.
    const bool feeds_root = depth > 0 && plan_.num_searches == 0;
    matched.step.producer = op.name;
    if (feeds_root && !op.operands.empty()) plan_.passages.push_back(matched.step);
    if (feeds_root && depth > 1) plan_.tests.push_back(matched.step);
    if (&op == plan_.root) plan_.root_name = op.name;
    AddShape(&op == plan_.root ? OperationName() : op.name, op.operands, op.types, at);
    for (uint32_t i = 0; i < op.operands.size(); ++i) {
      const Handle* handle = op.operands[i];
      const size_t num_ops = ops_.size();
      const bool is_tested = feeds_root && (IsBound(handle) || !IsUntested(handle));
      Bind(handle, EntryAt(at, kOperands, op.operands, i));
      const Reach::Step step = {
          op.name, op.operands.IsFlat(i) ? i : Reach::Step::kAnyOperand, {}, depth};
      if (ops_.size() > num_ops) {
        ops_.back().step = step;
      } else if (is_tested) {
        plan_.tests.push_back(step);
      }
    }
    for (const auto [name, handle] : llvm::zip(op.attribute_names, op.attributes)) {
      Bind(handle, At({.kind = Position::kAttribute, .parent = at, .attribute = name}));
    }
    for (uint32_t i = 0; i < op.types.size(); ++i) {
      Bind(op.types[i], At(op.types[i]->is_range() ? Position::kTypes : Position::kValueType,
                           EntryAt(at, kResults, op.types, i)));
    }
  }

  // Whether the match takes any values for this operand or these operands.
  static bool IsUntested(const Handle* handle) {
    const auto* variable = handle->DefinedBy<Rule::Variable>();
    return variable && !variable->type() && handle->num_uses_in_match == 1;
  }

  void AddShape(OperationName name, const Rule::List& operands, const Rule::List& results,
                PositionId at) {
    const bool is_exact = operands.is_exact() && results.is_exact();
    const uint64_t arity = SwitchKey::Arity(operands.num_singles(), results.num_singles());
    if (name && is_exact) return Add(kStructure, {Question::kShape, at}, {name.storage(), arity});
    if (name) {
      Add(kStructure, {Question::kName, at}, {name.storage()});
    } else if (vocabulary_.positions[at].kind == Position::kDefiningOp) {
      Add(kStructure, {Question::kExists, at});
    }
    if (is_exact) return Add(kStructure, {Question::kArity, at}, {nullptr, arity});
    for (const Side side : {kOperands, kResults}) {
      const Rule::List& list = side == kOperands ? operands : results;
      if (list.is_exact()) {
        Add(kStructure, {Question::kCount, at, {}, side}, {nullptr, list.num_singles()});
      } else if (list.num_singles()) {
        Add(kStructure, {Question::kMinCount, at, {}, side, list.num_singles()});
      }
    }
  }

  PositionId EntryAt(PositionId op, Side side, const Rule::List& list, uint32_t index) {
    const bool is_range = list[index]->is_range();
    if (list.is_lone_range()) return At({Position::kAll, op, side});
    if (list.IsFlat(index)) {
      return At({side == kOperands ? Position::kOperand : Position::kResult, op, kOperands, index});
    }
    return Existing(GroupAt(op, side, list.SelectorOf(index, !is_range), is_range));
  }

  PositionId GroupAt(PositionId op, Side side, GroupSelector selector, bool is_range) {
    const PositionId group =
        At({Position::kGroup, op, side, selector.index, selector.from_end, selector.to_end});
    return is_range ? group : At(Position::kSole, group);
  }

  PositionId Existing(PositionId position, Stage stage = kStructure) {
    Add(stage, {Question::kExists, position});
    return position;
  }

  // The op that it picks from must be bound.
  PositionId PickAt(const Rule::Pick& pick) {
    const PositionId op = *positions_[pick.op()->id];
    if (pick.extent == Extent::kOne) return At({Position::kResult, op, kOperands, pick.index});
    if (pick.extent == Extent::kAll) return At({Position::kAll, op, kResults});
    return GroupAt(op, kResults, pick.group, pick.result()->is_range());
  }

  PositionId ConstantAt(EntityKind kind, Attribute constant) {
    return At(
        {.kind = Position::kConstant, .index = static_cast<uint32_t>(kind), .attribute = constant});
  }

  // Adds the conditions under which `handle` is what lies at `at`.
  void Bind(const Handle* handle, PositionId at) {
    if (const Attribute constant = handle->constant()) {
      const llvm::SaveAndRestore asked_by(origin_, handle->definition);
      return BindConstant(handle->kind, constant, at);
    }
    const auto* pick = handle->DefinedBy<Rule::Pick>();
    const auto* variable = handle->DefinedBy<Rule::Variable>();
    const bool is_computed = pick ? !pick->op()->DefinedBy<Rule::Op>() : !variable;
    if (is_computed) {
      deferred_.emplace_back(handle, at);
      return;
    }
    if (IsBound(handle)) return AddEquality(handle, at, *positions_[handle->id]);
    positions_[handle->id] = at;
    if (pick) return BindPick(*pick, at);
    const bool is_attribute = handle->kind == EntityKind::kAttribute;
    if (is_attribute && !variable->is_optional) Existing(at, kAttributes);
    if (!variable->type()) return;
    Bind(variable->type(), At(is_attribute         ? Position::kAttributeType
                              : handle->is_range() ? Position::kTypes
                                                   : Position::kValueType,
                              at));
  }

  void BindConstant(EntityKind kind, Attribute constant, PositionId at) {
    if (kind == EntityKind::kAttribute) {
      Add(kAttributes, {Question::kIdentity, at}, {constant.storage()});
    } else if (kind == EntityKind::kType) {
      Add(kTypes, {Question::kIdentity, at}, {constant.As<TypeAttr>().value().storage()});
    } else {
      Add(kTypes, {Question::kEqualTypes, at, ConstantAt(kind, constant)});
    }
  }

  void BindPick(const Rule::Pick& pick, PositionId at) {
    if (!IsBound(pick.op())) {
      const auto* op = pick.op()->DefinedBy<Rule::Op>();
      Enqueue(op,
              At(Position::kDefiningOp, pick.result()->is_range() ? At(Position::kFirst, at) : at));
      // The only result of the op that defines a value is that value.
      const bool is_only = pick.extent == Extent::kOne && pick.index == 0 && op->num_results() == 1;
      if (pick.is_any || is_only) return;
    }
    AddEquality(pick.result(), at, PickAt(pick));
  }

  // Where a handle is, given what is bound so far. Empty if nothing tells.
  std::optional<PositionId> Locate(const Handle* handle) {
    if (IsBound(handle)) return positions_[handle->id];
    if (const Attribute constant = handle->constant()) return ConstantAt(handle->kind, constant);
    const auto* pick = handle->DefinedBy<Rule::Pick>();
    return pick && IsBound(pick->op()) ? std::optional(PickAt(*pick)) : std::nullopt;
  }

  PositionId LocateOrFail(const Handle* handle, const Rule::Statement* user) {
    if (const std::optional<PositionId> position = Locate(handle)) return *position;
    report_
        .Error(user->location, StrCat("uses a handle of kind '", NameOf(handle->kind),
                                      "' that nothing in the match binds"))
        .AddNote(handle->definition->location, "the handle is declared here");
    return PositionId::kRoot;
  }

  // Takes one step from a bound value to a user, towards the nearest root that is not bound.
  bool Ascend() {
    struct Route {
      uint32_t steps = UINT32_MAX;
      const Rule::Op* first_user = nullptr;
      const Handle* used = nullptr;
    };
    std::vector<Route> routes(rule_.num_handles);
    for (const Rule::Statement* statement : rule_.match) {
      const auto* op = statement->As<Rule::Op>();
      if (!op || IsBound(op->result())) continue;
      Route& best = routes[op->result()->id];
      for (const Handle* operand : op->operands) {
        Route route;
        if (Locate(operand)) {
          route = {0, op, operand};
        } else if (const auto* pick = operand->DefinedBy<Rule::Pick>()) {
          route = routes[pick->op()->id];
        }
        if (!route.first_user) continue;
        ++route.steps;
        // A range may be empty, and so lead nowhere.
        const bool is_surer = best.used && route.steps == best.steps && best.used->is_range() &&
                              !route.used->is_range();
        if (route.steps < best.steps || is_surer) best = route;
      }
    }
    Route nearest;
    for (const Rule::Op* root : rule_.roots) {
      if (routes[root->result()->id].steps < nearest.steps) nearest = routes[root->result()->id];
    }
    if (!nearest.first_user) return false;

    PositionId used = *Locate(nearest.used);
    if (nearest.used->is_range()) used = At(Position::kFirst, used);
    const PositionId user = At({Position::kUser, used, kOperands, plan_.num_searches++});
    origin_ = nearest.first_user;
    Add(kStructure, {Question::kSearch, user});
    Descend(nearest.first_user, user);
    return true;
  }

  bool IsLocated(const Handle* handle) const {
    const auto* pick = handle->DefinedBy<Rule::Pick>();
    return IsBound(pick ? pick->op() : handle) || IsBound(handle) || handle->constant();
  }

  bool IsReady(const Rule::Statement& statement) const {
    const auto is_located = [&](const Handle* handle) { return IsLocated(handle); };
    if (statement.As<Rule::Match>()) return llvm::any_of(statement.arguments, is_located);
    return (!statement.As<Rule::Call>() && !statement.As<Rule::Pick>()) ||
           llvm::all_of(statement.arguments, is_located);
  }

  // Calls a native, follows a Match, or makes sure of a result that feeds no op of the match.
  void AddLooseEnd(const Rule::Statement& statement) {
    origin_ = &statement;
    if (const auto* call = statement.As<Rule::Call>()) return AddConstraint(*call);
    if (const auto* match = statement.As<Rule::Match>()) return AddMatch(*match);
    const auto* pick = statement.As<Rule::Pick>();
    if (!pick || IsBound(pick->result()) || IsDeclared(*pick)) return;
    Existing(LocateOrFail(pick->result(), pick));
  }

  void AddMatch(const Rule::Match& match) {
    plan_.has_reach = false;
    const Handle *subject = match.subject(), *pattern = match.pattern();
    if (!IsLocated(subject) && IsLocated(pattern)) std::swap(subject, pattern);
    const PositionId at = LocateOrFail(subject, &match);
    // A result is not known to exist until its own statement has had its turn.
    if (subject->DefinedBy<Rule::Pick>() && !IsBound(subject)) Existing(at);
    Flush();
    const size_t first = ops_.size();
    if (const auto* op = pattern->DefinedBy<Rule::Op>(); op && !IsBound(pattern)) {
      Enqueue(op, at);
    } else if (IsBound(pattern)) {
      AddEquality(pattern, at, *positions_[pattern->id]);
    } else {
      Bind(pattern, at);
    }
    DescendFrom(first);
  }

  void AddDeferred() {
    for (const auto& [handle, at] : deferred_) {
      origin_ = handle->definition;
      AddEquality(handle, at, LocateOrFail(handle, origin_));
    }
    Flush();
  }

  static bool IsDeclared(const Rule::Pick& pick) {
    const auto* op = pick.op()->DefinedBy<Rule::Op>();
    return pick.extent == Extent::kAll ||
           (pick.extent == Extent::kOne && op && pick.index < op->types.num_singles());
  }

  void AddConstraint(const Rule::Call& statement) {
    ConstraintCall call = {.site = statement.Site(rule_.name),
                           .is_negated = statement.is_negated,
                           .owner = vocabulary_.owner};
    for (const Handle* argument : statement.arguments) {
      call.arguments.push_back(LocateOrFail(argument, &statement));
    }
    const uint32_t id = vocabulary_.calls.Intern(call);
    Add(kStructure, {.kind = Question::kNative, .number = id});
    for (const auto [index, result] : llvm::enumerate(statement.results)) {
      positions_[result->id] = plan_.recorded.emplace_back(vocabulary_.NativeResult(id, index));
    }
  }

  const Rule& rule_;
  Vocabulary& vocabulary_;
  RuleReport& report_;

  MatchPlan plan_;
  const Rule::Statement* origin_ = nullptr;
  // By the id of a handle.
  llvm::SmallVector<std::optional<PositionId>, 64> positions_;
  llvm::SmallVector<MatchedOp, 16> ops_;
  std::array<llvm::SmallVector<Condition, 16>, kNumStages> staged_;
  // Handles that natives compute, and the places that they must then equal.
  llvm::SmallVector<std::pair<const Handle*, PositionId>, 2> deferred_;
};

}  // namespace

MatchPlan PlanMatch(const Rule& rule, Vocabulary& vocabulary, RuleReport& report) {
  const Rule::Op* named = rule.named_root ? rule.named_root->DefinedBy<Rule::Op>() : nullptr;
  if (rule.named_root && !named) {
    report.Error(rule.rewrite_location, "the root of a rewrite must be a 'pdl.operation'");
    return {};
  }
  std::optional<MatchPlan> best;
  for (const Rule::Op* root :
       named || rule.is_clause ? llvm::ArrayRef(named) : rule.roots.take_front(kMaxSearches + 1)) {
    std::optional<MatchPlan> plan = Planner(rule, vocabulary, report).Run(root);
    if (plan && (!best || plan->num_searches < best->num_searches)) best = std::move(plan);
  }
  if (best) return *std::move(best);
  report.Error(rule.location, StrCat("its ops must be linked to ",
                                     rule.is_clause ? "what is known outside it" : "the root",
                                     " by operands and results, within the limit of ", kMaxSearches,
                                     " steps from a value to a user"));
  return {};
}

}  // namespace graft::internal
