// The named parts of types, attributes, values, ops, blocks and regions.

#include "ir/definition/fields.h"

#include "ir/op_definition.h"
#include "llvm/ADT/SetVector.h"
#include "rewrite/natives/language.h"
#include "rewrite/natives/rebuild.h"

namespace graft::internal {
namespace {

// The attribute that holds the fields of a type, an attribute, a value or an op with one result.
Attribute NodeOf(LanguageCall& call) {
  const Entity subject = call.arguments()[0];
  if (subject.kind() != EntityKind::kValue && subject.kind() != EntityKind::kOperation) {
    return call.Get<Attribute>(0);
  }
  const auto value = call.Get<Value>(0);
  return value ? TypeAttr::Get(value.type()) : Attribute();
}

NativeOutcome Get(LanguageCall& call) {
  const Attribute node = NodeOf(call);
  const auto name = call.Get<std::string_view>(1);
  if (!call.ok()) return call.outcome();
  const Attribute value = GetField(node, name);
  return value ? call.Give(value) : call.Decline("there is no field '", name, "' in ", node);
}

NativeOutcome GiveBuilt(LanguageCall& call, const absl::StatusOr<Attribute>& built) {
  return built.ok() ? call.Give(*built) : call.Decline(std::string(built.status().message()));
}

NativeOutcome With(LanguageCall& call) {
  const Attribute node = NodeOf(call);
  const auto fields = call.Get<DictionaryAttr>(1);
  return call.ok() ? GiveBuilt(call, WithFields(node, fields)) : call.outcome();
}

NativeOutcome Build(LanguageCall& call) {
  const auto name = call.Get<std::string_view>(0);
  const auto fields = call.Get<DictionaryAttr>(1);
  const Family family = llvm::is_contained(call.result_kinds(), EntityKind::kType)
                            ? Family::kType
                            : Family::kAttribute;
  return call.ok() ? GiveBuilt(call, BuildFromFields(call.context(), family, name, fields))
                   : call.outcome();
}

NativeOutcome IsOfClass(LanguageCall& call) {
  const Attribute node = NodeOf(call);
  const auto name = call.Get<std::string_view>(1);
  const bool wants_type = call.Integer(2) != 0;
  return call.HoldsIf(node && node.Is<TypeAttr>() == wants_type && ClassNameOf(node) == name);
}

// One that is absent has its default, and an integer that stands for a case is its name.
NativeOutcome AttributeOf(LanguageCall& call) {
  const Operation* op = call.Get<Operation*>(0);
  const auto name = call.Get<std::string_view>(1);
  if (!call.ok()) return call.outcome();
  const OpDefinition* definition = op->name().definition();
  const AttributeDefinition* declared = definition ? definition->FindAttribute(name) : nullptr;
  Attribute value = op->GetAttribute(name);
  if (declared) value = CaseOrSelf(*declared, value ? value : declared->default_value);
  return value ? call.Give(value) : call.Decline("'", op->name(), "' has no '", name, "'");
}

NativeOutcome PartOfValue(LanguageCall& call, Value value, std::string_view name) {
  if (name == "type") return call.Give(value.type());
  if (name == "op") {
    return value.defining_op() ? call.Give(value.defining_op())
                               : call.Decline("a block argument has no 'op'");
  }
  if (name == "block") return call.Give(value.block());
  if (name != "users") return call.Fail("a value has no '", name, "'");
  llvm::SmallSetVector<Operation*, 8> users;
  for (const Use* use : value.uses()) users.insert(use->owner());
  return call.GiveAll(users);
}

NativeOutcome PartOfOp(LanguageCall& call, Operation* op, std::string_view name) {
  if (name == "operands") return call.GiveAll(op->operands());
  if (name == "results") return call.GiveAll(op->results());
  if (name == "regions") return call.GiveAll(llvm::make_pointer_range(op->regions()));
  if (name == "successors") return call.GiveAll(op->successors());
  if (name == "block") return call.Give(op->block());
  if (name == "attributes")
    return call.Give(DictionaryAttr::Get(call.context(), AttributesOf(*op)));
  if (name == "name") return call.Give(op->name().storage()->name);
  if (name == "dialect") {
    const std::string_view dialect = llvm::StringRef(op->name().str()).split('.').first;
    return call.Give(StringAttr::Get(call.context(), dialect));
  }
  return call.Fail("an op has no '", name, "'");
}

NativeOutcome PartOfBlock(LanguageCall& call, Block* block, std::string_view name) {
  if (name == "arguments") return call.GiveAll(block->arguments());
  if (name == "ops") return call.GiveAll(block->ops());
  if (name == "terminator") return call.Give(block->back());
  if (name == "region") return call.Give(block->parent_region());
  if (name != "sinks") return call.Fail("a block has no '", name, "'");
  Items sinks;
  for (Operation* op : block->ops()) {
    SpendEffort(1);
    if (!op->HasUses() || op == block->back()) sinks.push_back(EntityOf(op));
  }
  return call.GiveItems(sinks);
}

NativeOutcome Part(LanguageCall& call) {
  const Entity subject = call.arguments()[0];
  const auto name = call.Get<std::string_view>(1);
  if (const auto value = subject.As<Value>()) return PartOfValue(call, *value, name);
  if (const auto op = subject.As<Operation*>()) return PartOfOp(call, *op, name);
  if (const auto region = subject.As<Region*>()) {
    if (name == "blocks") return call.GiveAll((*region)->blocks());
    if (name == "entry") return call.Give((*region)->front());
  }
  Block* block = call.Get<Block*>(0);
  return call.ok() ? PartOfBlock(call, block, name) : call.outcome();
}

NativeOutcome Parent(LanguageCall& call) {
  const Entity subject = call.arguments()[0];
  if (const auto op = subject.As<Operation*>()) return call.Give((*op)->parent_op());
  if (const auto region = subject.As<Region*>()) return call.Give((*region)->parent_op());
  const Block* block = call.Get<Block*>(0);
  return block ? call.Give(block->parent_op()) : call.outcome();
}

}  // namespace

void AddFieldNatives(Natives& natives) {
  AddLanguageNatives(
      natives, Access::kReads,
      {
          {"field.get", 2, Get, "The field b of a type or attribute, or of the type of a value"},
          {"field.with", 2, With, "a with the fields in the dictionary b"},
          {"field.build", 2, Build, "The type or attribute of the class a with the fields b"},
          {"field.is_class", 3, IsOfClass, "a is of the class b; c is 1 for a class of types"},
          {"field.attribute", 2, AttributeOf,
           "The attribute b of the op a, or its default; the case of an enum by name"},
          {"field.part", 2, Part, "The part b of a value, op, block or region"},
      });
  AddLanguageNatives(natives, Access::kReadsFar,
                     {{"field.parent", 1, Parent, "The op around an op, block or region"}});
}

}  // namespace graft::internal
