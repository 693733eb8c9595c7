// The ops of CIRCT's `comb`, on bits that are 0 or 1.

#include "ir/elements.h"
#include "rewrite/prove/meaning.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using enum Sign;
using enum Meaning::Kind;

constexpr uint32_t kOneOrMore = Meaning::kOneOrMore;
constexpr uint32_t kMaxTableInputs = 8;

template <Operator kOp>
void Join(Step& s) {
  Term result = s[0];
  for (size_t i = 1; i < s.op().num_operands(); ++i) result = Apply(kOp, {result, s[i]});
  s.Give(result);
}

template <Operator kOp>
void Divide(Step& s) {
  s.Give(If(Is(s[1], 0), s.Choose(s.width()), Apply(kOp, {s[0], s[1]})));
}

Term AllOperands(Step& s) {
  Term all = s[0];
  for (size_t i = 1; i < s.op().num_operands(); ++i) all = Concat(all, s[i]);
  return all;
}

void CompareBits(Step& s) {
  const Term predicate = s.Integer("predicate", 64);
  if (!s.Fits(s[0]->width == s[1]->width)) return;
  s.MeaninglessIf(Less(Like(predicate, 13), predicate, kUnsigned));
  // Those after the usual ten differ from `eq` and `ne` only for unknown bits.
  s.Give(Compare(If(Less(predicate, Like(predicate, 10), kUnsigned), predicate,
                    predicate & Like(predicate, 1)),
                 s[0], s[1]));
}

void TakeBits(Step& s) {
  const Term lowest = s.Integer("lowBit", 32);
  if (!s.Fits(s.width() <= s[0]->width)) return;
  s.MeaninglessIf(Less(Like(lowest, s[0]->width - s.width()), lowest, kUnsigned));
  s.Give(
      Extract(ShiftRight(s[0], Resize(lowest, s[0]->width, kUnsigned), kUnsigned), 0, s.width()));
}

void Replicate(Step& s) {
  Term result = s[0];
  while (result->width < s.width()) result = Concat(result, s[0]);
  s.Give(result);
}

void LookUp(Step& s) {
  const Term index = AllOperands(s);
  if (s.op().num_operands() > kMaxTableInputs)
    return s.execution().GiveUp("a truth table has too many inputs");
  const auto table = s.Read("lookupTable").sample.As<DenseArrayAttr>();
  if (!s.Fits(index->width == s.op().num_operands() && table &&
              table.element_type().IsSignlessInteger(1) &&
              table.size() == size_t{1} << index->width)) {
    return;
  }
  Term result = s.formula().Truth(false);
  for (size_t i = 0; i < table.size(); ++i) {
    if (table.Element(i).As<IntegerAttr>().ToInt64()) result |= Is(index, static_cast<int64_t>(i));
  }
  s.Give(result);
}

constexpr Meaning kMeanings[] = {
    {"comb.add", kOneOrMore, kUniform, Join<kAdd>},
    {"comb.mul", kOneOrMore, kUniform, Join<kMultiply>},
    {"comb.and", kOneOrMore, kUniform, Join<kAnd>},
    {"comb.or", kOneOrMore, kUniform, Join<kOr>},
    {"comb.xor", kOneOrMore, kUniform, Join<kXor>},
    {"comb.sub", 2, kUniform, Join<kSubtract>},
    {"comb.divs", 2, kUniform, Divide<kDivideSigned>},
    {"comb.divu", 2, kUniform, Divide<kDivideUnsigned>},
    {"comb.mods", 2, kUniform, Divide<kRemainderSigned>},
    {"comb.modu", 2, kUniform, Divide<kRemainderUnsigned>},
    {"comb.shl stablehlo.shift_left", 2, kUniform, Join<kShiftLeft>},
    {"comb.shrs stablehlo.shift_right_arithmetic", 2, kUniform, Join<kShiftRightSigned>},
    {"comb.shru stablehlo.shift_right_logical", 2, kUniform, Join<kShiftRightUnsigned>},
    {"comb.icmp", 2, kPlain, CompareBits},
    {"comb.parity", 1, kPlain, [](Step& s) { s.Give(Extract(CountOnes(s[0]), 0, 1)); }},
    {"comb.extract", 1, kPlain, TakeBits},
    {"comb.concat", kOneOrMore, kPlain, [](Step& s) { s.Give(AllOperands(s)); }},
    {"comb.replicate", 1, kPlain, Replicate},
    {"comb.truth_table", kOneOrMore, kPlain, LookUp},
    {"comb.mux", 3, kPlain,
     [](Step& s) {
       if (s.Fits(s[0]->width == 1 && s[1]->width == s[2]->width)) s.GiveChosen();
     }},
};

}  // namespace

llvm::ArrayRef<Meaning> CombMeanings() { return kMeanings; }

}  // namespace graft::internal::prove
