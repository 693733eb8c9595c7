// Natives on values, operations and ranges.

#include <optional>

#include "ir/analysis/op_completion.h"
#include "ir/edit/transaction.h"
#include "ir/op_definition.h"
#include "ir/support/effort.h"
#include "ir/support/str_cat.h"
#include "rewrite/natives/built_in.h"
#include "rewrite/natives/rebuild.h"

namespace graft::internal {
namespace {

// Segment sizes describe the op that they are on, and no other.
bool IsSegmentSizes(const NamedAttribute& entry) {
  return entry.name.value() == "operandSegmentSizes" || entry.name.value() == "resultSegmentSizes";
}

// All at once, since each change makes a new dictionary.
void CopyAttributes(Rewriter& rewriter, Operation* from, Operation* to) {
  std::vector<NamedAttribute> entries = AttributesOf(*from);
  std::erase_if(entries, IsSegmentSizes);
  OperationParts parts;
  if (Fault fault = WithAttributes(*to, entries, parts)) {
    return rewriter.transaction().Fail(*std::move(fault));
  }
  rewriter.transaction().SetAttributes(to, parts.properties, parts.attributes);
}

void MergeAttributes(Rewriter& rewriter, Operation* from, Operation* to) {
  for (const auto& [name, value] : from->discardable_attributes().entries()) {
    if (!to->GetAttribute(name)) rewriter.SetAttribute(to, name.value(), value);
  }
}

// A new op like `model` but called `name`, with the successors and regions of `donor`.
Operation* Rebuild(Rewriter& rewriter, OperationName name, const Operation* model,
                   Operation* donor) {
  Operation* op = CreateLike(rewriter, name, *model, model->operands(), model->results().types(),
                             donor->successors(), donor->regions().size());
  for (size_t i = 0; i < donor->regions().size(); ++i) {
    Region& region = op->region(i);
    if (donor->region(i).empty()) continue;
    ClearRegion(rewriter, region);
    rewriter.MoveRegion(donor->region(i), region);
  }
  return op;
}

void AddValueNatives(Natives& natives) {
  natives.AddConstraint(
      "value.has_one_use", [](Value a) { return a.HasOneUse(); },
      BuiltIn("a is used exactly once"));
  natives.AddConstraint(
      "value.is_unused", [](Value a) { return !a.has_uses(); }, BuiltIn("a is not used"));
  natives.AddConstraint(
      "value.num_uses",
      [](Value a) -> int64_t {
        const int64_t count = std::distance(a.uses().begin(), a.uses().end());
        SpendEffort(count);
        return count;
      },
      BuiltIn("How often a is used"));
  natives.AddConstraint(
      "value.is_argument", [](Value a) { return a.is_block_argument(); },
      BuiltIn("a is a block argument"));
  natives.AddConstraint("value.type", [](Value a) { return a.type(); }, BuiltIn("The type of a"));
  natives.AddRewrite(
      "value.replace_uses",
      [](Rewriter& rewriter, Value from, Value to) {
        rewriter.ReplaceUses(from, to, to.defining_op());
      },
      BuiltIn("Makes all users of a, but the op that defines b, use b"));
}

void AddOperationNatives(Natives& natives) {
  natives.AddConstraint(
      "op.is_unused", [](Operation* a) { return !a->HasUses(); },
      BuiltIn("No result of a is used"));
  natives.AddConstraint(
      "op.is_before",
      [](Operation* a, Operation* b) { return a->block() == b->block() && a->IsBefore(b); },
      BuiltIn("a comes before b, in the same block"));
  natives.AddConstraint(
      "op.name", [](Operation* a) { return a->name().storage()->name; },
      BuiltIn("The name of a, as a string"));
  natives.AddConstraint(
      "op.has_attr", [](Operation* a, std::string_view name) { return !!a->GetAttribute(name); },
      BuiltIn("a has a property or attribute called b"));
  natives.AddConstraint(
      "op.get_attr",
      [](Operation* a, std::string_view name) {
        const Attribute value = a->GetAttribute(name);
        return value ? std::optional(value) : std::nullopt;
      },
      BuiltIn("The property or attribute b of a"));
  natives.AddConstraint(
      "op.get_attr_or",
      [](Operation* a, std::string_view name, Attribute otherwise) {
        const Attribute value = a->GetAttribute(name);
        return value ? value : otherwise;
      },
      BuiltIn("The property or attribute b of a, or c if it has none"));
  natives.AddRewrite(
      "op.set_attr",
      [](Rewriter& rewriter, Operation* a, std::string_view name, Attribute value) {
        rewriter.SetAttribute(a, name, value);
      },
      BuiltIn("Sets the property or attribute b of a to c"));
  natives.AddRewrite(
      "op.remove_attr",
      [](Rewriter& rewriter, Operation* a, std::string_view name) {
        rewriter.RemoveAttribute(a, name);
      },
      BuiltIn("Removes the property or attribute b of a, if it is there"));
  natives.AddRewrite(
      "op.copy_attrs", CopyAttributes,
      BuiltIn("Sets all properties and attributes of a on b, but for segment sizes"));
  natives.AddRewrite("op.merge_attrs", MergeAttributes,
                     BuiltIn("Gives b the discardable attributes of a that it lacks"));
  natives.AddRewrite(
      "op.move_regions",
      [](Rewriter& rewriter, Operation* from, Operation* to) {
        if (from->regions().size() != to->regions().size()) {
          return absl::InvalidArgumentError(StrCat(
              "'", from->name(), "' has ", Count(from->regions().size(), "region"), " and '",
              to->name(), "' has ", to->regions().size(), "; 'op.adopt' gives a new op regions"));
        }
        for (size_t i = 0; i < from->regions().size(); ++i)
          rewriter.MoveRegion(from->region(i), to->region(i));
        return absl::OkStatus();
      },
      BuiltIn("Moves the blocks of each region of a to that region of b"));
  natives.AddRewrite(
      "op.adopt",
      [](Rewriter& rewriter, Operation* op, Operation* donor) {
        Operation* rebuilt = Rebuild(rewriter, op->name(), op, donor);
        rewriter.Replace(op, rebuilt);
        return rebuilt;
      },
      BuiltIn("Replaces the new op a with one that also has the regions and successors of b, and "
              "gives that"));
  natives.AddRewrite(
      "op.rename",
      [](Rewriter& rewriter, Operation* op, std::string_view name) -> std::optional<Operation*> {
        if (name.empty() || name.find('\0') != name.npos) return std::nullopt;
        rewriter.set_insertion_point(InsertionPoint::Before(op));
        Operation* renamed = Rebuild(rewriter, OperationName::Get(op->context(), name), op, op);
        rewriter.Replace(op, renamed);
        return renamed;
      },
      BuiltIn("Replaces a with an op called b that has all the rest of it, regions and successors "
              "too, and gives that"));
}

void AddRangeNatives(Natives& natives) {
  natives.AddConstraint(
      "range.size",
      [](Entity a) { return IsRange(a.kind()) ? std::optional<int64_t>(a.size()) : std::nullopt; },
      BuiltIn("The length of a range"));
  natives.AddConstraint(
      "range.get",
      [](Entity a, int64_t index) {
        const std::optional<size_t> at = ResolveIndex(index, IsRange(a.kind()) ? a.size() : 0);
        return at ? std::optional(a[*at]) : std::nullopt;
      },
      BuiltIn("Element b of a range; a negative index counts from the end"));
}

}  // namespace

void AddIrNatives(Natives& natives) {
  AddValueNatives(natives);
  AddOperationNatives(natives);
  AddRangeNatives(natives);
}

}  // namespace graft::internal
