// The instructions that change the IR.

#include "interpreter/frame.h"
#include "interpreter/natives.h"
#include "interpreter/segments.h"
#include "ir/elements.h"
#include "ir/limits.h"
#include "ir/op_completion.h"
#include "ir/op_definition.h"
#include "ir/str_cat.h"
#include "ir/transaction.h"

namespace graft::internal {

const Word* Frame::Fail(std::string message) {
  transaction_.Fail(root_, std::move(message));
  return nullptr;
}

void Frame::FuseLocations() {
  if (std::exchange(has_location_, true)) return;
  llvm::SmallVector<Location, 8> locations;
  for (uint32_t i = num_recorded_ - best_->num_matched_ops; i < num_recorded_; ++i) {
    if (const auto* op = FromWord<Operation*>(recorded_[i].base))
      locations.push_back(op->location());
  }
  rewriter_.set_location(Location::Fuse(rewriter_.context(), locations));
}

bool Frame::AddSegmentSizes(OperationName name, Side side, const Word* list,
                            llvm::SmallVectorImpl<NamedAttribute>& attributes) {
  const StringAttr key = segment_sizes_names_[side];
  const auto is_given = [&](const NamedAttribute& entry) { return entry.name == key; };
  if (!name.HasTrait(SegmentsTrait(side)) || llvm::any_of(attributes, is_given)) return true;
  llvm::SmallVector<Register, 4> entries;
  for (const Word word : llvm::ArrayRef(list + 1, *list)) {
    const GroupEntry entry = GroupEntry::Decode(word);
    entries.push_back(entry.is_range ? registers_[entry.index] : Register{.size = 1});
  }
  if (const auto sizes = SplitIntoSegments(*name.definition(), side, entries)) {
    attributes.push_back({key, DenseArrayAttr::GetI32(name.context(), *sizes)});
    return true;
  }
  const OpDefinition& definition = *name.definition();
  const size_t groups = (side == kOperands ? definition.operands : definition.results).size();
  Fail(StrCat("cannot tell how the ", side == kOperands ? "operands" : "results", " of the new '",
              name, "' split into its ", groups, " groups; give one entry for each"));
  return false;
}

bool Frame::SortAttributes(Word creation, const Word* operand_list, const Word* attribute_list,
                           const Word* type_list, OperationParts& parts) {
  const Creation& site = program_.creations[creation];
  const Attribute first = *attribute_list ? Read<Attribute>(attribute_list[1]) : Attribute();
  const size_t hash = creation + (first ? first.storage()->hash : 0);
  SortedAttributes& last = sorted_attributes_[hash & (sorted_attributes_.size() - 1)];
  if (last.creation != creation || last.given != first) {
    llvm::SmallVector<NamedAttribute, 4> attributes;
    for (Word i = 0; i < *attribute_list; ++i) {
      const auto value = Read<Attribute>(attribute_list[1 + i]);
      if (value && !IsAbsent(value)) attributes.push_back({site.attribute_names[i], value});
    }
    if (!AddSegmentSizes(site.name, kOperands, operand_list, attributes) ||
        (!site.infers_types && !AddSegmentSizes(site.name, kResults, type_list, attributes))) {
      return false;
    }
    if (Fault fault = internal::SortAttributes(site.name, attributes, parts)) {
      transaction_.Fail(*std::move(fault));
      return false;
    }
    const bool repeats = *attribute_list <= 1 &&
                         !site.name.HasTrait(Trait::kOperandSegments | Trait::kResultSegments);
    last = {repeats ? creation : -1, first, parts.properties, parts.attributes,
            NumRequiredRegions(site.name)};
  }
  parts.properties = last.properties;
  parts.attributes = last.discardable;
  parts.num_regions = last.num_regions;
  return true;
}

const Word* Frame::Create(const Word* operands) {
  const Creation& site = program_.creations[operands[1]];
  const Word* operand_list = operands + 2;
  const Word* attribute_list = Gather(operand_list, values_);
  if (!attribute_list)
    return Fail(StrCat("an operand of the new '", site.name, "' does not exist"));
  const Word* type_list = attribute_list + 1 + *attribute_list;
  const Word* end = Gather(type_list, types_);
  if (!end) return Fail(StrCat("a result type of the new '", site.name, "' does not exist"));
  if (values_.size() > kMaxArity || types_.size() > kMaxArity) {
    return Fail(StrCat("the new '", site.name, "' passes the limit of ", kMaxArity,
                       " operands or results"));
  }

  FuseLocations();
  OperationParts parts = {.name = site.name, .location = rewriter_.location(), .operands = values_};
  if (!SortAttributes(operands[1], operand_list, attribute_list, type_list, parts)) return nullptr;
  if (site.infers_types && !(site.name.definition() && InferResultTypes(parts, types_))) {
    return Fail(StrCat("the result types of the new '", site.name, "' cannot be inferred from its ",
                       Count(values_.size(), "operand"), " and its attributes"));
  }
  parts.result_types = types_;
  Operation* op = Mutate::Create(parts);
  if (parts.num_regions) BuildImpliedRegions(op);
  transaction_.Insert(op);
  registers_[operands[0]].base = op;
  return end;
}

const Word* Frame::Replace(const Word* operands) {
  const Word* end = Gather(operands + 1, values_);
  if (!end) return Fail("a replacement value does not exist");
  rewriter_.Replace(Read<Operation*>(operands[0]), values_);
  return transaction_.failed() ? nullptr : end;
}

const Word* Frame::Erase(const Word* operands) {
  rewriter_.Erase(Read<Operation*>(operands[0]));
  return transaction_.failed() ? nullptr : operands + 1;
}

}  // namespace graft::internal
