#include "python/core/edits.h"

#include "ir/analysis/op_completion.h"
#include "ir/edit/transaction.h"
#include "ir/op_definition.h"
#include "ir/status.h"
#include "ir/support/limits.h"
#include "ir/walk.h"
#include "python/core/edit_checks.h"

namespace graft::python {
namespace {

using internal::Mutate;

// Calls `build` with a builder at `point`.
template <typename Build>
Handle WithBuilder(const Handle& anchor, InsertionPoint point, Build build) {
  Builder plain(anchor.session()->context(), point);
  Builder* builder = Begin(anchor);
  if (builder) builder->set_insertion_point(point);
  decltype(build(plain)) made = nullptr;
  Session::Call([&] { made = build(builder ? *builder : plain); });
  return {anchor.tree(), made};
}

void CheckFits(const Operation* op, InsertionPoint point) {
  CheckSuccessors(op->successors(), point.block);
  Session::Call([&] { CheckRoom(point.block->parent_op(), HeightOf(op)); });
}

bool Defines(const Operation* op, Value value) {
  return op->Contains(value.is_block_argument() ? value.block()->parent_op() : value.defining_op());
}

void CheckUnusedOutside(const Operation* op, ValueRange values) {
  for (const Value value : values) {
    for (const Use* use : value.uses()) {
      if (op->Contains(use->owner())) continue;
      Check(Report(
          op->context(),
          Diagnostic::Error(op->location(), internal::StrCat("cannot erase '", op->name(),
                                                             "': a value of it is still used by '",
                                                             use->owner()->name(), "'"))
              .AddNote(use->owner()->location(), "the remaining use")));
    }
  }
}

// Checks all but the op's own results.
void CheckErasable(Operation* op) {
  if (!op->block()) Refuse("the top-level op cannot be erased; it goes with its last reference");
  WalkPreOrder(op, [op](const Operation* nested) {
    if (nested != op) CheckUnusedOutside(op, nested->results());
    for (const Region& region : nested->regions()) {
      for (const Block* block : region.blocks()) CheckUnusedOutside(op, block->arguments());
    }
  });
}

void Destroy(Operation* op) {
  Mutate::Remove(op);
  Mutate::Destroy(op);
}

}  // namespace

Handle Create(const Anchor& anchor, std::string_view name, const std::vector<Handle>& operands,
              const std::optional<std::vector<Node>>& result_types, const Node& attributes,
              const std::vector<Handle>& successors, uint32_t num_regions,
              const std::optional<Node>& location) {
  Session& session = *anchor.session();
  const InsertionPoint point = Resolve(anchor);
  if (name.empty() || name.find('\0') != name.npos) {
    throw std::invalid_argument("an op's name cannot be empty or hold a NUL");
  }
  const std::vector<Value> values = ValuesIn(anchor.tree(), operands);
  const auto types = result_types ? AllAs<Type>(session, *result_types) : std::vector<Type>();
  std::vector<Block*> blocks;
  blocks.reserve(successors.size());
  for (const Handle& block : successors) blocks.push_back(block.In(anchor.tree()).block());
  if (std::max({values.size(), types.size(), blocks.size(), size_t{num_regions}}) > kMaxArity) {
    Refuse("the op is past the limit of ", kMaxArity, " operands, results, successors or regions");
  }
  CheckSuccessors(blocks, point.block);
  const OperationState state = {
      .operands = values,
      .result_types = types,
      .attributes = attributes.As<DictionaryAttr>(session).entries(),
      .successors = blocks,
      .num_regions = num_regions,
      .location = location ? location->As<LocationAttr>(session) : Location(),
  };
  return WithBuilder(anchor, point, [&](Builder& builder) {
    const OperationName op_name = OperationName::Get(session.context(), name);
    CheckRoom(point.block->parent_op(), num_regions > 0 || internal::NumRequiredRegions(op_name));
    const OpDefinition* definition = op_name.definition();
    if (result_types || !definition || definition->results.empty()) {
      return builder.Create(op_name, state);
    }
    return Check(builder.CreateInferringTypes(name, state));
  });
}

Handle Clone(const Handle& op, const Anchor& anchor) {
  Operation* original = op.op();
  const InsertionPoint point = Resolve(anchor);
  if (op.session() != anchor.session()) op.In(anchor.tree());
  if (op.tree() != anchor.tree()) {
    WalkPreOrder(original, [&](const Operation* nested) {
      for (const Value operand : nested->operands()) {
        if (Defines(original, operand)) continue;
        Refuse("cannot clone '", original->name(), "' into another module: it uses a value here");
      }
    });
  }
  CheckFits(original, point);
  return WithBuilder(anchor, point, [&](Builder& builder) { return builder.Clone(*original); });
}

void Move(const Handle& op, const Anchor& anchor) {
  Operation* moved = op.op();
  const InsertionPoint point = Resolve(anchor.In(op.tree()));
  if (moved->Contains(point.block->parent_op())) {
    Refuse("cannot move '", moved->name(), "' into itself");
  }
  CheckFits(moved, point);
  if (Rewriter* rewriter = Begin(op)) return rewriter->Move(moved, point);
  if (point.next == moved) return;
  Mutate::Remove(moved);
  Mutate::Insert(moved, point.block, point.next);
}

void Erase(const Handle& op) {
  Operation* erased = op.op();
  CheckErasable(erased);
  CheckUnusedOutside(erased, erased->results());
  Rewriter* rewriter = Begin(op);
  Session::Call([&] { rewriter ? rewriter->Erase(erased) : Destroy(erased); });
}

void Replace(const Handle& op, const std::vector<Handle>& values) {
  Operation* replaced = op.op();
  const std::vector<Value> replacements = ValuesIn(op.tree(), values);
  if (replacements.size() != replaced->num_results()) {
    Refuse("'", replaced->name(), "' has ", internal::Count(replaced->num_results(), "result"),
           " but is replaced with ", internal::Count(replacements.size(), "value"));
  }
  for (const Value value : replacements) {
    if (Defines(replaced, value)) Refuse("'", replaced->name(), "' is replaced with its own value");
  }
  CheckErasable(replaced);
  if (Rewriter* rewriter = Begin(op)) {
    return Session::Call([&] { rewriter->Replace(replaced, replacements); });
  }
  for (size_t i = 0; i < replacements.size(); ++i) {
    Mutate::ReplaceAllUses(replaced->result(i), replacements[i]);
  }
  Destroy(replaced);
}

void ReplaceUses(const Handle& from, const Handle& to) {
  const Value old = from.value(), value = to.In(from.tree()).value();
  if (Rewriter* rewriter = Begin(from)) return rewriter->ReplaceUses(old, value);
  if (old != value) Mutate::ReplaceAllUses(old, value);
}

void SetOperand(const Handle& op, uint32_t index, const Handle& value) {
  Operation* user = op.op();
  const Value operand = value.In(op.tree()).value();
  CheckIndex(index, user->num_operands());
  if (Rewriter* rewriter = Begin(op)) return rewriter->SetOperand(user, index, operand);
  Mutate::Unlink(&user->operand_uses()[index]);
  Mutate::Link(&user->operand_uses()[index], operand);
}

void SetSuccessor(const Handle& op, uint32_t index, const Handle& block) {
  Operation* branch = op.op();
  Block* successor = block.In(op.tree()).block();
  CheckIndex(index, branch->successors().size());
  CheckSuccessors(successor, branch->block());
  if (Rewriter* rewriter = Begin(op)) return rewriter->SetSuccessor(branch, index, successor);
  Mutate::SetSuccessor(branch, index, successor);
}

void SetAttribute(const Handle& op, std::string_view name, const std::optional<Node>& value) {
  Operation* changed = op.op();
  if (name.empty()) throw std::invalid_argument("an attribute's name cannot be empty");
  const Attribute attribute = value ? value->As<Attribute>(*op.session()) : Attribute();
  Rewriter* rewriter = Begin(op);
  Session::Call([&] {
    internal::OperationParts parts;
    if (const Fault fault = WithAttribute(*changed, name, attribute, parts)) {
      Check(Report(changed->context(), *fault));
    }
    if (rewriter) {
      return rewriter->transaction().SetAttributes(changed, parts.properties, parts.attributes);
    }
    Mutate::SetProperties(changed, parts.properties);
    Mutate::SetDiscardableAttributes(changed, parts.attributes);
  });
}

void SetLocation(const Handle& op, const Node& location) {
  Operation* changed = op.op();
  const Location wanted = location.As<LocationAttr>(*op.session());
  Rewriter* rewriter = Begin(op);
  rewriter ? rewriter->SetLocation(changed, wanted) : Mutate::SetLocation(changed, wanted);
}

void SetType(const Handle& value, const Node& type) {
  const Value changed = value.value();
  const Type wanted = type.As<Type>(*value.session());
  Rewriter* rewriter = Begin(value);
  rewriter ? rewriter->SetType(changed, wanted) : Mutate::SetType(changed, wanted);
}

Handle AppendBlock(const Handle& region, const std::vector<Node>& argument_types) {
  Region& home = *region.region();
  const std::vector<Type> types = AllAs<Type>(*region.session(), argument_types);
  return WithBuilder(region, {},
                     [&](Builder& builder) { return builder.CreateBlock(home, types); });
}

Handle AddArgument(const Handle& block, const Node& type) {
  Block* owner = block.block();
  const Type wanted = type.As<Type>(*block.session());
  Rewriter* rewriter = Begin(block);
  return {block.tree(),
          rewriter ? rewriter->AddArgument(owner, wanted) : Mutate::AddArgument(owner, wanted, {})};
}

}  // namespace graft::python
