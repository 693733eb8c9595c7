#include "pdl/rule/variants.h"

#include <vector>

#include "interpreter/program.h"
#include "ir/builder.h"
#include "ir/elements.h"
#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "pdl/dialect/handles.h"
#include "pdl/dialect/op_views.h"
#include "pdl/rule/marks.h"

namespace graft::internal {
namespace {

// Whether to swap an operand entry with the next, or whether an attribute is absent.
struct Choice {
  static constexpr uint32_t kAbsence = UINT32_MAX;

  Value handle;
  uint32_t entry = kAbsence;
};

void Unmark(Operation* op, std::string_view mark) {
  if (!FindMark(op, mark)) return;
  Mutate::SetDiscardableAttributes(
      op, op->discardable_attributes().With(StringAttr::Get(op->context(), mark), {}));
}

void Delete(Operation* op) {
  Mutate::Remove(op);
  Mutate::Destroy(op);
}

void Swap(Operation* op, uint32_t entry) {
  const Value values[] = {op->operand(entry + 1), op->operand(entry)};
  for (const uint32_t i : {0, 1}) {
    Mutate::Unlink(&op->operand_uses()[entry + i]);
    Mutate::Link(&op->operand_uses()[entry + i], values[i]);
  }
}

class Expander {
 public:
  explicit Expander(Context& context) : context_(context), pdl_ops_(context) {}

  Fault Expand(Operation* pattern) {
    choices_.clear();
    if (Fault fault = FindChoices(pattern)) return fault;
    if (choices_.empty()) return std::nullopt;
    if (choices_.size() > kMaxChoices) {
      return Error(pattern, pattern,
                   StrCat("its ", choices_.size(),
                          " commutative pairs and tested optional attributes pass the limit of ",
                          kMaxChoices));
    }
    WalkPreOrder(pattern, [&](Operation*) { num_ops_ += uint64_t{1} << choices_.size(); });
    if (num_ops_ > kMaxVariantOps) {
      return Error(
          pattern, pattern,
          StrCat("the variants of the file's patterns pass the limit of ", kMaxVariantOps, " ops"));
    }
    for (uint32_t taken = 0; taken < 1U << choices_.size(); ++taken) {
      if (Fault fault = AddVariant(pattern, taken)) return fault;
    }
    Delete(pattern);
    return std::nullopt;
  }

 private:
  static Diagnostic Error(const Operation* pattern, const Operation* at, std::string_view problem) {
    return Diagnostic::Error(at->location(), StrCat(Describe(SymbolName(pattern)), ": ", problem));
  }

  Fault FindChoices(Operation* pattern) {
    const bool is_commutative = !!FindMark(pattern, kCommutativeMark);
    Unmark(pattern, kCommutativeMark);
    for (Operation* op : pattern->region(0).front()->ops()) {
      if (!is_commutative && !op->discardable_attributes()) continue;
      const PdlOp kind = pdl_ops_.Of(op);
      if (kind == PdlOp::kOperation && !FindSwaps(op, is_commutative)) {
        return Error(pattern, op,
                     StrCat("'", kCommutativeMark,
                            "' needs two operand entries, or an array<i32> that lists the first "
                            "entries of separate pairs in order"));
      }
      if (kind == PdlOp::kAttribute &&
          (FindMark(op, kDefaultMark) || (FindMark(op, kOptionalMark) && !IsOnlyHandedOn(op)))) {
        choices_.push_back({op->result(0)});
      }
    }
    return std::nullopt;
  }

  bool FindSwaps(Operation* op, bool by_definition) {
    const OperationView view(op);
    const Attribute mark = FindMark(op, kCommutativeMark);
    Unmark(op, kCommutativeMark);
    const auto add = [&](uint32_t entry) {
      if (view.operands[entry] != view.operands[entry + 1])
        choices_.push_back({op->result(0), entry});
    };
    if (!mark || mark.Is<UnitAttr>()) {
      if (view.operands.size() != 2) return !mark;
      if (mark || (by_definition && view.name && view.name.HasTrait(Trait::kCommutative))) add(0);
      return true;
    }
    const auto entries = mark.As<DenseArrayAttr>();
    if (!entries) return false;
    int64_t least = 0;
    for (int64_t i = 0; i < static_cast<int64_t>(entries.size()); ++i) {
      const auto number = entries.Element(i).As<IntegerAttr>();
      const int64_t entry = number ? number.ToInt64() : -1;
      if (entry < least || entry >= static_cast<int64_t>(view.operands.size()) - 1) return false;
      add(entry);
      least = entry + 2;
    }
    return true;
  }

  // Whether one op of the match binds the attribute, and nothing looks at it.
  bool IsOnlyHandedOn(const Operation* attribute) const {
    if (attribute->num_operands() > 0 || attribute->GetAttribute("value")) return false;
    uint32_t uses_in_match = 0;
    for (const Use* use : attribute->result(0).uses()) {
      if (pdl_ops_.Of(use->owner()) != PdlOp::kOperation) return false;
      uses_in_match += use->owner()->block() == attribute->block();
    }
    return uses_in_match == 1;
  }

  Fault AddVariant(Operation* pattern, uint32_t taken) {
    ValueMap copies;
    Operation* variant =
        Builder(context_, InsertionPoint::Before(pattern)).Clone(*pattern, &copies);
    if (taken > 0 && !ReturnOf(variant)) {
      Mutate::SetDiscardableAttributes(
          variant, variant->discardable_attributes().With(StringAttr::Get(context_, kVariantMark),
                                                          UnitAttr::Get(context_)));
    }
    absent_.clear();
    defaults_.clear();
    for (size_t i = 0; i < choices_.size(); ++i) {
      const Value handle = copies[choices_[i].handle];
      Operation* op = handle.defining_op();
      if (taken >> i & 1) {
        if (choices_[i].entry != Choice::kAbsence) {
          Swap(op, choices_[i].entry);
        } else if (const Attribute value = FindMark(op, kDefaultMark)) {
          defaults_[handle.storage()] = value;
        } else {
          absent_.insert(handle.storage());
        }
      }
      Unmark(op, kOptionalMark);
      Unmark(op, kDefaultMark);
    }
    return absent_.empty() && defaults_.empty() ? std::nullopt : DropAbsent(variant);
  }

  bool IsAbsent(Value handle) const { return absent_.contains(handle.storage()); }

  // Takes out the absent attributes, and all calls and attributes that depend on them.
  Fault DropAbsent(Operation* variant) {
    std::vector<Operation*> ops, dead;
    WalkPreOrder(variant, [&](Operation* op) { ops.push_back(op); });
    for (Operation* op : ops) {
      const PdlOp kind = pdl_ops_.Of(op);
      if (kind == PdlOp::kOperation) op = DropEntries(op, op->parent_op() == variant);
      if (kind == PdlOp::kAttribute && IsAbsent(op->result(0))) {
        dead.push_back(op);
      } else if (llvm::any_of(op->operands(), [&](Value handle) { return IsAbsent(handle); })) {
        if (kind != PdlOp::kConstraint && kind != PdlOp::kNativeRewrite) {
          return Error(variant, op, "this needs an optional attribute, which has no default");
        }
        for (const Value result : op->results()) absent_.insert(result.storage());
        dead.push_back(op);
      }
      // What constrains the type of an absent attribute drops out too, unless more binds it.
      if (kind == PdlOp::kType && IsTypeOfAbsent(op)) {
        absent_.insert(op->result(0).storage());
        dead.push_back(op);
      }
    }
    for (const auto& [handle, value] : defaults_) {
      Operation* op = Value(handle).defining_op();
      Builder builder(context_, InsertionPoint::Before(op));
      const Operation* constant =
          builder.Create("pdl.attribute", {.result_types = op->results().types(),
                                           .attributes = {builder.Named("value", value)},
                                           .location = op->location()});
      Mutate::ReplaceAllUses(Value(handle), constant->result(0));
      Delete(op);
    }
    for (Operation* op : llvm::reverse(dead)) Delete(op);
    return std::nullopt;
  }

  bool IsMissing(Value handle) const {
    return IsAbsent(handle) || defaults_.contains(handle.storage());
  }

  bool IsTypeOfAbsent(const Operation* type) const {
    if (type->GetAttribute("constantType")) return false;
    bool has_absent = false;
    for (const Use* use : type->result(0).uses()) {
      const Operation* user = use->owner();
      const PdlOp kind = pdl_ops_.Of(user);
      if (user->block() != type->block() || kind == PdlOp::kConstraint) continue;
      if (kind != PdlOp::kAttribute || !IsMissing(user->result(0))) return false;
      has_absent = true;
    }
    return has_absent;
  }

  // Rebuilds a `pdl.operation` without its absent attributes. A matched op must then lack them.
  Operation* DropEntries(Operation* op, bool is_matched) {
    const OperationView view(op);
    llvm::SmallVector<Value, 8> handles(view.operands.begin(), view.operands.end());
    llvm::SmallVector<Attribute, 4> kept, dropped;
    for (size_t i = 0; i < view.attributes.size(); ++i) {
      const bool drops = is_matched ? IsMissing(view.attributes[i]) : IsAbsent(view.attributes[i]);
      (drops ? dropped : kept).push_back(view.attribute_names[i]);
      if (!drops) handles.push_back(view.attributes[i]);
    }
    if (dropped.empty()) return op;
    llvm::append_range(handles, view.types);
    Builder builder(context_, InsertionPoint::Before(op));
    builder.set_location(op->location());
    const int32_t sizes[] = {static_cast<int32_t>(view.operands.size()),
                             static_cast<int32_t>(kept.size()),
                             static_cast<int32_t>(view.types.size())};
    Operation* rebuilt = builder.Create(
        op->name(),
        {.operands = handles,
         .result_types = op->results().types(),
         .attributes = {builder.Named("attributeValueNames", ArrayAttr::Get(context_, kept)),
                        builder.Named("operandSegmentSizes",
                                      DenseArrayAttr::GetI32(context_, sizes))},
         .properties = op->properties()});
    Mutate::ReplaceAllUses(op->result(0), rebuilt->result(0));
    if (is_matched) {
      for (const Attribute name : dropped) RequireAbsence(builder, rebuilt->result(0), name);
    }
    Delete(op);
    return rebuilt;
  }

  void RequireAbsence(Builder& builder, Value op, Attribute name) {
    const Operation* constant = builder.Create(
        "pdl.attribute", {.result_types = {HandleType(context_, EntityKind::kAttribute)},
                          .attributes = {builder.Named("value", name)}});
    builder.Create(
        "pdl.apply_native_constraint",
        {.operands = {op, constant->result(0)},
         .attributes = {builder.Named("name", StringAttr::Get(context_, "op.has_attr")),
                        builder.Named("isNegated", IntegerAttr::GetBool(context_, true))}});
  }

  Context& context_;
  const PdlOps pdl_ops_;
  std::vector<Choice> choices_;
  uint64_t num_ops_ = 0;
  llvm::DenseSet<const ValueStorage*> absent_;
  llvm::DenseMap<ValueStorage*, Attribute> defaults_;
};

std::vector<Operation*> RulesIn(Operation* module, std::string_view kind) {
  const OperationName name = OperationName::Get(module->context(), kind);
  const OperationName pattern = OperationName::Get(module->context(), "pdl.pattern");
  std::vector<Operation*> rules;
  WalkPreOrder(module, [&](Operation* op) {
    if (op->name() == name && op->block()) rules.push_back(op);
    return op->name() == name || op->name() == pattern ? WalkResult::kSkip : WalkResult::kAdvance;
  });
  return rules;
}

}  // namespace

std::vector<Operation*> PatternsIn(Operation* module) { return RulesIn(module, "pdl.pattern"); }

std::vector<Operation*> ClausesIn(Operation* module) { return RulesIn(module, "pdl.function"); }

Fault ExpandVariants(Operation* module) {
  Expander expander(module->context());
  for (const auto& rules : {PatternsIn(module), ClausesIn(module)}) {
    for (Operation* rule : rules) {
      if (Fault fault = expander.Expand(rule)) return fault;
    }
  }
  return std::nullopt;
}

void NameVariants(Operation* module) {
  Attribute properties;
  for (Operation* pattern : PatternsIn(module)) {
    if (FindMark(pattern, kVariantMark) && properties) Mutate::SetProperties(pattern, properties);
    properties = pattern->properties();
  }
}

void NumberVariants(Operation* module) {
  Context& context = module->context();
  const std::vector<Operation*> patterns = PatternsIn(module);
  llvm::StringSet<> names;
  for (const Operation* pattern : patterns) {
    if (const StringAttr name = SymbolName(pattern)) names.insert(name.value());
  }
  StringAttr shared;
  uint32_t number = 0;
  for (Operation* pattern : patterns) {
    Unmark(pattern, kVariantMark);
    const StringAttr name = SymbolName(pattern);
    if (std::exchange(shared, name) != name || !name || !pattern->previous()) {
      number = 0;
      continue;
    }
    std::string numbered;
    do {
      numbered = StrCat(name.value(), ".", ++number);
    } while (!names.insert(numbered).second);
    Mutate::SetProperties(
        pattern, pattern->properties().As<DictionaryAttr>().With(
                     StringAttr::Get(context, "sym_name"), StringAttr::Get(context, numbered)));
  }
}

}  // namespace graft::internal
