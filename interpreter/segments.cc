#include "interpreter/segments.h"

#include <algorithm>

#include "ir/elements.h"
#include "ir/op_definition.h"

namespace graft::internal {
namespace {

using Sizes = llvm::SmallVector<int32_t, 4>;

// An op without a definition has segments if it looks as if it had.
[[gnu::always_inline]] inline DenseArrayAttr SegmentSizes(const Operation* op, Side side,
                                                          StringAttr name) {
  if (op->name().definition() && !op->HasTrait(SegmentsTrait(side))) return {};
  const auto sizes = op->GetAttribute(name).As<DenseArrayAttr>();
  return sizes && sizes.element_type().IsSignlessInteger(32) ? sizes : DenseArrayAttr();
}

// The op all of whose operands, or results, `range` views; else null.
const Operation* WholeSideOwner(const Register& range, Side side) {
  const Operation* op = nullptr;
  if (side == kOperands && range.stride == sizeof(Use)) {
    op = static_cast<const Use*>(range.base)->owner();
  } else if (side == kResults && range.stride == sizeof(ValueStorage)) {
    op = ValueRange(range).front().defining_op();
  }
  return op && ValuesOf(op, side).size() == range.size ? op : nullptr;
}

}  // namespace

Register SelectGroup(const Operation* op, Side side, StringAttr sizes_name,
                     GroupSelector selector) {
  const ValueRange values = ValuesOf(op, side);
  int64_t begin = selector.from_end ? int64_t{values.size()} - selector.from_end : selector.index;
  int64_t end = int64_t{values.size()} - selector.to_end;
  if (const DenseArrayAttr attribute = SegmentSizes(op, side, sizes_name)) {
    const llvm::ArrayRef<int32_t> sizes = attribute.values<int32_t>();
    if (selector.index >= sizes.size()) return {};
    begin = 0;
    for (const int32_t size : sizes.take_front(selector.index)) begin += size;
    end = begin + sizes[selector.index];
  }
  if (begin < 0 || begin > end || end > values.size()) return {};
  return values.Slice(begin, end - begin).items();
}

std::optional<Sizes> SplitIntoSegments(const OpDefinition& definition, Side side,
                                       llvm::ArrayRef<Register> entries) {
  const std::vector<ValueDefinition>& groups =
      side == kOperands ? definition.operands : definition.results;
  Sizes sizes;
  int64_t total = 0;
  for (const Register& entry : entries) total += sizes.emplace_back(entry.size);
  if (sizes.size() == groups.size()) return sizes;

  const int64_t singles = std::ranges::count(groups, Arity::kSingle, &ValueDefinition::arity);
  if (total == singles || (total > singles && std::ssize(groups) == singles + 1)) {
    sizes.clear();
    for (const ValueDefinition& group : groups) {
      sizes.push_back(group.arity == Arity::kSingle ? 1 : total - singles);
    }
    return sizes;
  }
  const Operation* model =
      entries.size() == 1 && total ? WholeSideOwner(entries[0], side) : nullptr;
  if (!model) return std::nullopt;
  const DenseArrayAttr copied =
      SegmentSizes(model, side, StringAttr::Get(model->context(), SegmentSizesName(side)));
  if (!copied || copied.size() != groups.size()) return std::nullopt;
  return Sizes(copied.values<int32_t>());
}

}  // namespace graft::internal
