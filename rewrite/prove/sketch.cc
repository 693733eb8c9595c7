#include "rewrite/prove/sketch.h"

#include "ir/definition/prepared_op.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "rewrite/prove/matchers.h"
#include "rewrite/prove/meaning.h"

namespace graft::internal::prove {
namespace {

using Handle = Rule::Handle;
using Ids = std::vector<uint32_t>;

bool AreSingle(llvm::ArrayRef<ValueDefinition> groups) {
  return llvm::all_of(groups,
                      [](const ValueDefinition& group) { return group.arity == Arity::kSingle; });
}

class Sketcher {
 public:
  Sketcher(Context& context, const Rule& rule, const Lowerings& lowerings)
      : context_(context), rule_(rule), lowerings_(lowerings) {}

  absl::StatusOr<Sketch> Run() && {
    for (const Rule::Statement* statement : rule_.match) {
      const auto* call = statement->As<Rule::Call>();
      if (!call || call->arguments.empty()) continue;
      calls_.push_back(call);
      if (call->name.value() == "any.is" && !call->is_negated)
        Identify(call->arguments.front(), call->arguments.back());
    }
    AddOp(*rule_.roots[0]);
    if (problem_.empty()) MergeSlots();
    if (!problem_.empty()) return absl::UnimplementedError(problem_);
    return std::move(sketch_);
  }

 private:
  void Fail(std::string problem) {
    if (problem_.empty()) problem_ = std::move(problem);
  }

  const Handle* Resolve(const Handle* handle) const {
    while (const Handle* other = aliases_.lookup(handle)) handle = other;
    return handle;
  }

  // The match requires the two to be one. Building them so spares the solver an equation.
  void Identify(const Handle* a, const Handle* b) {
    a = Resolve(a), b = Resolve(b);
    if (a == b || a->kind != EntityKind::kValue || b->kind != a->kind) return;
    if (!a->DefinedBy<Rule::Variable>()) std::swap(a, b);
    if (a->DefinedBy<Rule::Variable>()) aliases_[a] = b;
  }

  uint32_t AddSlot(Type fixed = {}) {
    slots_.push_back({fixed});
    classes_.grow(slots_.size());
    return slots_.size() - 1;
  }

  Ids AddValues(size_t count) {
    Ids ids;
    for (size_t i = 0; i < count; ++i) {
      ids.push_back(sketch_.values.size());
      sketch_.values.push_back(AddSlot());
    }
    return ids;
  }

  Ids SlotsOf(llvm::ArrayRef<uint32_t> values) const {
    Ids slots;
    for (const uint32_t value : values) slots.push_back(sketch_.values[value]);
    return slots;
  }

  void Tie(llvm::ArrayRef<uint32_t> slots) {
    for (const uint32_t slot : slots) classes_.join(slots[0], slot);
  }

  // The handle, which may be null, stands for the types of these slots.
  void BindTypes(const Handle* handle, const Ids& slots) {
    if (!handle) return;
    const auto [entry, is_new] = types_.try_emplace(handle, slots);
    if (const Attribute constant = handle->constant(); constant && is_new) {
      entry->second.clear();
      for (const Attribute type :
           handle->is_range() ? constant.As<ArrayAttr>().elements() : llvm::ArrayRef(constant)) {
        entry->second.push_back(AddSlot(type.As<TypeAttr>().value()));
      }
    }
    for (const auto [a, b] : llvm::zip(entry->second, slots)) classes_.join(a, b);
  }

  // `count` is how many a range has, should that be open.
  Ids ValuesOf(const Handle* written, size_t count) {
    const Handle* handle = Resolve(written);
    if (!values_.contains(handle)) {
      const auto* pick = handle->DefinedBy<Rule::Pick>();
      const auto* producer = pick ? pick->op()->DefinedBy<Rule::Op>() : nullptr;
      Ids ids = producer ? AddOp(*producer) : AddValues(count);
      if (!producer && MustBeConstant(handle)) AddConstant(ids);
      if (producer && pick->extent != Rule::Pick::Extent::kAll) {
        if (pick->index >= ids.size() || (pick->is_any && ids.size() > 1))
          Fail("it takes a result that its op may not have");
        ids = problem_.empty() ? Ids{ids[pick->index]} : Ids();
      }
      values_[handle] = ids;
    }
    const Ids ids = values_[handle];
    if (const auto* variable = written->DefinedBy<Rule::Variable>())
      BindTypes(variable->type(), SlotsOf(ids));
    return ids;
  }

  bool MustBeConstant(const Handle* handle) const {
    return !handle->is_range() && llvm::any_of(calls_, [&](const Rule::Call* call) {
      const std::optional<ConstantMatcher> matcher = ConstantMatcher::Of(*call);
      if (call->is_negated || (!matcher && call->name.value() != "op.constant_value")) return false;
      return Resolve(call->arguments[matcher ? matcher->subject() : 0]) == handle;
    });
  }

  // That of the root's dialect stands for any.
  OperationName ConstantName() const {
    const OperationName root = rule_.roots[0]->name;
    return OperationName::Get(context_,
                              llvm::StringSwitch<std::string_view>(root ? root.dialect() : "")
                                  .Case("stablehlo", "stablehlo.constant")
                                  .Case("llvm", "llvm.mlir.constant")
                                  .Case("comb", "hw.constant")
                                  .Default("arith.constant"));
  }

  void AddConstant(const Ids& results) {
    Sketch::Op op = {.name = ConstantName(), .results = results};
    AddAttribute(op, "value", nullptr);
    sketch_.ops.push_back(op);
  }

  size_t CountOperands(const Rule::Op& op, OperationName name) {
    if (op.operands.is_exact()) return op.operands.size();
    if (name.definition() && AreSingle(name.definition()->operands))
      return name.definition()->operands.size();
    const Meaning* meaning = FindMeaning(name);
    if (meaning && meaning->num_operands != Meaning::kOneOrMore) return meaning->num_operands;
    llvm::SmallVector<size_t> counts;
    for (const Rule* rule : meaning ? llvm::ArrayRef<const Rule*>() : lowerings_.For(name)) {
      counts.push_back(rule->roots[0]->operands.is_exact() ? rule->roots[0]->operands.size()
                                                           : SIZE_MAX);
    }
    if (!counts.empty() && llvm::all_equal(counts) && counts[0] != SIZE_MAX) return counts[0];
    if (llvm::none_of(op.operands, [](const Handle* entry) {
          return entry->is_range() && entry->DefinedBy<Rule::Pick>();
        })) {
      Fail(StrCat("the number of operands of '", name, "' is open"));
    }
    return 0;
  }

  size_t CountResults(const Rule::Op& op, OperationName name) const {
    if (op.types.is_exact()) return op.types.size();
    if (name.definition() && AreSingle(name.definition()->results))
      return name.definition()->results.size();
    size_t count = std::max(1U, op.types.num_singles());
    for (const Rule* rule : lowerings_.For(name))
      count = std::max<size_t>(count, rule->roots[0]->types.num_singles());
    return count;
  }

  // Gives its results.
  Ids AddOp(const Rule::Op& pattern) {
    if (const auto [entry, is_new] = results_.try_emplace(&pattern); !is_new) {
      if (entry->second.empty()) Fail("an op depends on itself");
      return entry->second;
    }
    Sketch::Op op = {!pattern.name && MustBeConstant(pattern.result()) ? ConstantName()
                                                                       : pattern.name};
    if (!op.name) Fail("it matches an op of any name");
    if (op.name && !FindMeaning(op.name) && lowerings_.For(op.name).empty())
      Fail(StrCat("the op '", op.name, "' has no meaning"));
    if (!problem_.empty()) return {};
    const size_t num_singles = pattern.operands.num_singles();
    const size_t num_ranged = std::max(CountOperands(pattern, op.name), num_singles) - num_singles;
    for (const Handle* entry : pattern.operands)
      llvm::append_range(op.operands, ValuesOf(entry, entry->is_range() ? num_ranged : 1));
    op.results = AddValues(CountResults(pattern, op.name));
    if (op.results.empty() || op.results.size() < pattern.types.num_singles())
      Fail(StrCat("'", op.name, "' is given a wrong number of results"));
    if (!problem_.empty()) return {};
    llvm::ArrayRef<uint32_t> rest = op.results;
    for (const Handle* entry : pattern.types) {
      const size_t count = entry->is_range() ? op.results.size() - pattern.types.num_singles() : 1;
      BindTypes(entry, SlotsOf(rest.take_front(count)));
      rest = rest.drop_front(count);
    }
    RelateTypes(op);
    AddAttributes(pattern, op);
    sketch_.ops.push_back(op);
    return results_[&pattern] = op.results;
  }

  // This only shortens the search for types, which verifies each op.
  void RelateTypes(const Sketch::Op& op) {
    const Meaning* meaning = FindMeaning(op.name);
    const Ids operands = SlotsOf(op.operands), results = SlotsOf(op.results);
    if ((meaning && meaning->kind == Meaning::kUniform) ||
        op.name.HasTrait(Trait::kSameOperandsAndResultType)) {
      Tie(llvm::to_vector(llvm::concat<const uint32_t>(operands, results)));
    }
    if (op.name.HasTrait(Trait::kSameTypeOperands)) Tie(operands);
    if (op.name.str().ends_with(".select") && !operands.empty())
      slots_[operands[0]].is_condition = true;
    const OpDefinition* definition = op.name.definition();
    if (!definition || !AreSingle(definition->operands) || !AreSingle(definition->results) ||
        definition->operands.size() != operands.size() ||
        definition->results.size() != results.size()) {
      return;
    }
    for (const auto [slot, declared] : llvm::zip(operands, definition->operands))
      slots_[slot].constraints.push_back(declared.constraint);
    for (const auto [slot, declared] : llvm::zip(results, definition->results))
      slots_[slot].constraints.push_back(declared.constraint);
    for (const std::vector<Member>& members : Prepare(*definition).same_types) {
      Ids same;
      for (const Member member : members) {
        if (member.kind == Member::Kind::kOperand) same.push_back(operands[member.index]);
        if (member.kind == Member::Kind::kResult) same.push_back(results[member.index]);
      }
      Tie(same);
    }
  }

  void AddAttributes(const Rule::Op& pattern, Sketch::Op& op) {
    for (const auto [name, handle] : llvm::zip(pattern.attribute_names, pattern.attributes))
      AddAttribute(op, name.value(), handle);
    const auto lacks = [&](std::string_view name) {
      return llvm::none_of(op.attributes,
                           [&](const Sketch::Attribute& each) { return each.name == name; });
    };
    for (const Rule::Call* call : calls_) {
      const auto name = call->arguments.back()->constant().As<StringAttr>();
      if (call->name.value() == "op.has_attr" && call->is_negated &&
          call->arguments[0] == pattern.result() && name && lacks(name.value())) {
        op.attributes.push_back({name.value(), Sketch::Attribute::Kind::kConstant});
      }
    }
    if (const OpDefinition* definition = op.name.definition()) {
      for (const AttributeDefinition& declared : definition->attributes) {
        if (lacks(declared.name)) AddAttribute(op, declared.name, nullptr);
      }
    } else if (op.name.str() == "hw.constant" && lacks("value")) {
      AddAttribute(op, "value", nullptr);
    }
  }

  void AddAttribute(Sketch::Op& op, std::string_view name, const Handle* handle) {
    using enum Sketch::Attribute::Kind;
    const AttributeDefinition* declared =
        op.name.definition() ? op.name.definition()->FindAttribute(name) : nullptr;
    const auto* variable = handle ? handle->DefinedBy<Rule::Variable>() : nullptr;
    const Meaning* meaning = FindMeaning(op.name);
    const bool is_value = meaning && meaning->kind == Meaning::kLiteral && name == "value";
    const bool is_always_there =
        declared && (!declared->optional || (declared->default_value && declared->stores_default));
    Sketch::Attribute attribute = {
        .name = name,
        .kind = kNumber,
        .declared = declared,
        .handle = handle,
        .may_be_absent =
            !is_always_there && !is_value && (!handle || (variable && variable->is_optional))};
    if (handle && handle->constant()) {
      attribute.kind = kConstant;
      attribute.constant = handle->constant();
      const auto typed = attribute.constant.As<TypedAttr>();
      if (is_value && typed) preferred_.emplace_back(sketch_.values[op.results[0]], typed.type());
    } else if (declared && declared->enumeration) {
      attribute.kind = kCase;
    } else if (declared ? declared->syntax == AttributeSyntax::kUnit : name == "twoState") {
      attribute.kind = kUnit;
    } else {
      const Type type =
          declared && declared->syntax == AttributeSyntax::kPlain ? declared->value_type : Type();
      // It stays unknown, and whatever asks for it gives up.
      if (!type && !handle && declared && declared->optional) return;
      attribute.slot = is_value ? sketch_.values[op.results[0]] : AddSlot(type);
      if (variable) BindTypes(variable->type(), {attribute.slot});
      if (handle) BindTypes(handle, {attribute.slot});
    }
    op.attributes.push_back(attribute);
  }

  void MergeSlots() {
    classes_.compress();
    sketch_.slots.resize(classes_.getNumClasses());
    for (const auto [i, slot] : llvm::enumerate(slots_)) {
      Sketch::Slot& merged = sketch_.slots[classes_[i]];
      if (slot.fixed && merged.fixed && slot.fixed != merged.fixed) {
        Fail(StrCat("it needs one type to be both ", merged.fixed, " and ", slot.fixed));
      }
      if (slot.fixed) merged.fixed = slot.fixed;
      merged.is_condition |= slot.is_condition;
      llvm::append_range(merged.constraints, slot.constraints);
    }
    for (const auto& [slot, type] : preferred_) {
      if (Type& fixed = sketch_.slots[classes_[slot]].fixed; !fixed) fixed = type;
    }
    for (uint32_t& slot : sketch_.values) slot = classes_[slot];
    for (Sketch::Op& op : sketch_.ops) {
      for (Sketch::Attribute& attribute : op.attributes) attribute.slot = classes_[attribute.slot];
    }
  }

  Context& context_;
  const Rule& rule_;
  const Lowerings& lowerings_;
  std::vector<const Rule::Call*> calls_;
  Sketch sketch_;
  std::string problem_;
  // Until MergeSlots, each value and attribute has a slot of its own.
  std::vector<Sketch::Slot> slots_;
  llvm::IntEqClasses classes_;
  // The types of constants, for slots that nothing else fixes.
  std::vector<std::pair<uint32_t, Type>> preferred_;
  llvm::DenseMap<const Handle*, const Handle*> aliases_;
  std::map<const Handle*, Ids> values_;
  std::map<const Handle*, Ids> types_;
  std::map<const Rule::Op*, Ids> results_;
};

}  // namespace

absl::StatusOr<Sketch> MakeSketch(Context& context, const Rule& rule, const Lowerings& lowerings) {
  return Sketcher(context, rule, lowerings).Run();
}

}  // namespace graft::internal::prove
