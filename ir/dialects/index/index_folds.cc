// The folders of `index`. An index has 32 or 64 bits, so a fold must be right for both.

#include "ir/dialects/common/fold_elements.h"
#include "ir/dialects/common/fold_shapes.h"
#include "ir/dialects/index/index.h"

namespace graft::internal {
namespace {

using llvm::APInt;

constexpr uint32_t kNarrow = 32, kWide = 64;

template <integers::Binary kFunction>
bool AtBothWidths(Folding& folding) {
  const auto a = folding.constant(0).As<IntegerAttr>(), b = folding.constant(1).As<IntegerAttr>();
  if (!a || !b) return false;
  const MaybeInteger wide = kFunction(a.value(), b.value());
  const MaybeInteger narrow = kFunction(a.value().trunc(kNarrow), b.value().trunc(kNarrow));
  return wide && narrow && wide->trunc(kNarrow) == *narrow &&
         folding.Give(IntegerAttr::Get(folding.type(), *wide));
}

// The least and the greatest that a value can be.
struct Bounds {
  APInt low;
  APInt high;
  bool is_signed;
};

// Of a constant, or of a maximum or minimum with one.
std::optional<Bounds> BoundsOf(Value value, uint32_t width) {
  if (const auto constant = ConstantOf(value).As<IntegerAttr>()) {
    return Bounds{constant.value().trunc(width), constant.value().trunc(width), true};
  }
  const Operation* op = value.defining_op();
  const llvm::StringRef name = op ? op->name().str() : "";
  const bool is_maximum = name.starts_with("index.max"), is_signed = name.ends_with("s");
  if (!is_maximum && !name.starts_with("index.min")) return std::nullopt;
  const auto limit = ConstantOf(op->operand(1)).As<IntegerAttr>();
  if (!limit) return std::nullopt;
  Bounds bounds =
      is_signed ? Bounds{APInt::getSignedMinValue(width), APInt::getSignedMaxValue(width), true}
                : Bounds{APInt::getMinValue(width), APInt::getMaxValue(width), false};
  (is_maximum ? bounds.low : bounds.high) = limit.value().trunc(width);
  return bounds;
}

std::optional<bool> Decide(uint64_t predicate, Value value, const APInt& other) {
  const std::optional<Bounds> bounds = BoundsOf(value, other.getBitWidth());
  if (!bounds) return std::nullopt;
  const auto& [low, high, is_signed] = *bounds;
  const bool at_low = integers::Compare(predicate, low, other);
  if (low == high) return at_low;
  if (predicate < 2) {
    const bool is_outside =
        is_signed ? other.slt(low) || other.sgt(high) : other.ult(low) || other.ugt(high);
    return is_outside ? std::optional(at_low) : std::nullopt;
  }
  // Bounds of one sign are in order whether they are read as signed or not.
  const bool is_ordered = is_signed == (predicate < 6) || low.isNegative() == high.isNegative();
  if (!is_ordered || at_low != integers::Compare(predicate, high, other)) return std::nullopt;
  return at_low;
}

bool FoldComparison(Folding& folding) {
  const auto attribute = InherentAttribute(folding.op(), 0).As<OpaqueAttr>();
  const uint64_t predicate = attribute.parameters().Find("value").As<IntegerAttr>().ToInt64();
  std::optional<bool> answer;
  if (folding.operand(0) == folding.operand(1)) {
    answer = integers::HoldsForEquals(predicate);
  } else if (const auto other = folding.constant(1).As<IntegerAttr>()) {
    answer = Decide(predicate, folding.operand(0), other.value());
    if (answer != Decide(predicate, folding.operand(0), other.value().trunc(kNarrow))) return false;
  }
  return answer && folding.Give(IntegerAttr::Get(folding.type(), *answer), "index.bool.constant");
}

// The dialect has constants only of index and of i1.
template <bool kIsSigned>
bool FoldCast(Folding& folding) {
  const auto input = folding.constant(0).As<IntegerAttr>();
  if (!input || input.type().BitWidth() == 0) return false;
  if (folding.type().IsSignlessInteger(1)) {
    return folding.Give(IntegerAttr::Get(folding.type(), input.value()), "index.bool.constant");
  }
  const APInt value =
      kIsSigned ? input.value().sextOrTrunc(kWide) : input.value().zextOrTrunc(kWide);
  return folding.type().Is<IndexType>() && folding.Give(IntegerAttr::Get(folding.type(), value));
}

}  // namespace

void DefineIndexFolds(OpTable& table) {
  namespace op = integers;
  table.Amend("add").Fold(AtBothWidths<op::Add>).Fold("x, 0 -> x");
  table.Amend("sub").Fold(AtBothWidths<op::Subtract>).Fold("x, 0 -> x");
  table.Amend("mul").Fold(AtBothWidths<op::Multiply>).Fold("x, 1 -> x; _, k=0 -> k");
  table.Amend("divs").Fold(AtBothWidths<op::DivideSigned>);
  table.Amend("divu").Fold(AtBothWidths<op::DivideUnsigned>);
  table.Amend("ceildivs").Fold(AtBothWidths<op::CeilDivideSigned>);
  table.Amend("ceildivu").Fold(AtBothWidths<op::CeilDivideUnsigned>);
  table.Amend("floordivs").Fold(AtBothWidths<op::FloorDivideSigned>);
  table.Amend("rems").Fold(AtBothWidths<op::RemainderSigned>);
  table.Amend("remu").Fold(AtBothWidths<op::RemainderUnsigned>);
  table.Amend("maxs").Fold(AtBothWidths<op::MaxSigned>);
  table.Amend("maxu").Fold(AtBothWidths<op::MaxUnsigned>);
  table.Amend("mins").Fold(AtBothWidths<op::MinSigned>);
  table.Amend("minu").Fold(AtBothWidths<op::MinUnsigned>);
  table.Amend("shl").Fold(AtBothWidths<op::ShiftLeft>);
  table.Amend("shrs").Fold(AtBothWidths<op::ShiftRightSigned>);
  table.Amend("shru").Fold(AtBothWidths<op::ShiftRightUnsigned>);
  table.Amend("and").Fold(AtBothWidths<op::And>);
  table.Amend("or").Fold(AtBothWidths<op::Or>);
  table.Amend("xor").Fold(AtBothWidths<op::Xor>);
  table.Amend("cmp").Fold(FoldComparison);
  table.Amend("casts").Fold(FoldCast<true>);
  table.Amend("castu").Fold(FoldCast<false>);
}

}  // namespace graft::internal
