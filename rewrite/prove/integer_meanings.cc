// The ops of `arith`, `index`, `math`, `llvm` and `ub` on integers, and those that only move bits.

#include "ir/support/str_cat.h"
#include "rewrite/prove/meaning.h"

namespace graft::internal::prove {
namespace {

using enum Operator;
using enum Sign;
using enum Meaning::Kind;

Term MayNotWrap(Step& s, Sign sign) {
  return s.Has("overflowFlags", sign == kSigned ? "nsw" : "nuw");
}

template <Operator kOp>
void Wrapping(Step& s) {
  for (const Sign sign : {kSigned, kUnsigned})
    s.PoisonIf(MayNotWrap(s, sign) & Overflows(kOp, s[0], s[1], sign));
  s.Give(Apply(kOp, {s[0], s[1]}));
}

// A poison operand may be any value.
Term MayOverflow(Step& s) { return (s.IsPoison(0) & Is(s[1], -1)) | QuotientOverflows(s[0], s[1]); }

template <Sign kSign, Rounding kRounding = Rounding::TowardZero>
void Divide(Step& s) {
  s.UndefinedIf(s.IsPoison(1) | Is(s[1], 0));
  if (kSign == kSigned) s.UndefinedIf(MayOverflow(s));
  const Term quotient = Quotient(s[0], s[1], kSign),
             is_inexact = ~Is(Remainder(s[0], s[1], kSign), 0);
  const Term is_negative = kSign == kSigned ? SignBit(s[0] ^ s[1]) : s.formula().Truth(false);
  s.PoisonIf(s.Has("isExact") & is_inexact);
  s.Give(kRounding == Rounding::TowardPositive
             ? If(is_inexact & ~is_negative, quotient + Like(quotient, 1), quotient)
         : kRounding == Rounding::TowardNegative
             ? If(is_inexact & is_negative, quotient - Like(quotient, 1), quotient)
             : quotient);
}

template <Sign kSign>
void TakeRemainder(Step& s) {
  s.UndefinedIf(s.IsPoison(1) | Is(s[1], 0));
  if (kSign == kSigned) {
    Effects& effects = s.execution().effects();
    (s.op().name().dialect() == "llvm" ? effects.is_undefined : effects.is_disputed) |=
        MayOverflow(s);
  }
  s.Give(Remainder(s[0], s[1], kSign));
}

Term LosesBits(Term a, Term amount, Sign sign) {
  return ~Equal(ShiftRight(a << amount, amount, sign), a);
}

void ShiftLeft(Step& s) {
  s.PoisonIf(~CanShiftBy(s[1]));
  for (const Sign sign : {kSigned, kUnsigned})
    s.PoisonIf(MayNotWrap(s, sign) & LosesBits(s[0], s[1], sign));
  s.Give(s[0] << s[1]);
}

template <Sign kSign>
void Shift(Step& s) {
  const Term result = ShiftRight(s[0], s[1], kSign);
  s.PoisonIf(~CanShiftBy(s[1]) | (s.Has("isExact") & ~Equal(result << s[1], s[0])));
  s.Give(result);
}

template <bool kIsLeft>
void FunnelShift(Step& s) {
  const Term both = Concat(s[0], s[1]);
  const Term amount =
      Resize(Remainder(s[2], Like(s[2], s.width()), kUnsigned), both->width, kUnsigned);
  s.Give(kIsLeft ? Extract(both << amount, s.width(), s.width())
                 : Extract(ShiftRight(both, amount, kUnsigned), 0, s.width()));
}

template <Operator kOp, Sign kSign>
void Saturating(Step& s) {
  const Term is_low = kSign == kSigned ? SignBit(s[0]) : s.formula().Truth(kOp == kSubtract);
  s.Give(If(Overflows(kOp, s[0], s[1], kSign),
            If(is_low, Least(s[0], kSign), Greatest(s[0], kSign)), Apply(kOp, {s[0], s[1]})));
}

template <Sign kSign>
void MultiplyExtended(Step& s) {
  const uint32_t width = s.width();
  s.Give(s[0] * s[1]);
  s.Give(Extract(Resize(s[0], 2 * width, kSign) * Resize(s[1], 2 * width, kSign), width, width));
}

template <Sign kSign>
void Cast(Step& s) {
  s.PoisonIf(s.Has("nonNeg") & SignBit(s[0]));
  s.Give(Resize(s[0], s.width(), kSign));
}

void Truncate(Step& s) {
  const Term result = Resize(s[0], s.width(), kUnsigned);
  for (const Sign sign : {kSigned, kUnsigned}) {
    s.PoisonIf(MayNotWrap(s, sign) & ~Equal(Resize(result, s[0]->width, sign), s[0]));
  }
  s.Give(result);
}

void Bitcast(Step& s) {
  if (s[0]->width != s.width())
    s.execution().GiveUp(
        StrCat("'", s.op().name(), "' between two widths does not work by element"));
  s.Give(s[0]);
}

// An attribute of type i1, which only the ops of `llvm` have.
Term IsSet(Step& s, std::string_view attribute) {
  return s.op().name().dialect() == "llvm" ? s.Integer(attribute, 1) : s.formula().Truth(false);
}

template <bool kIsLeading>
void CountZeros(Step& s) {
  s.PoisonIf(IsSet(s, "is_zero_poison") & Is(s[0], 0));
  s.Give(CountLeadingZeros(kIsLeading ? s[0] : Reverse(s[0])));
}

void CompareBy(Step& s, std::string_view attribute) {
  const Term predicate = s.Integer(attribute, 64);
  s.MeaninglessIf(Less(Like(predicate, 9), predicate, kUnsigned));
  s.Give(Compare(predicate, s[0], s[1]));
}

template <Sign kSign>
void ThreeWay(Step& s) {
  if (!s.Fits(s.width() > 1 && s[0]->width == s[1]->width)) return;
  s.Give(Resize(Less(s[1], s[0], kSign), s.width(), kUnsigned) -
         Resize(Less(s[0], s[1], kSign), s.width(), kUnsigned));
}

void Freeze(Step& s) {
  const Term any = s.execution().effects().lasting_choices.emplace_back(s.Choose(s.width()));
  s.Give(If(s.IsPoison(0), any, s[0]));
  s.SetPoison(s.formula().Truth(false));
}

void Poison(Step& s) {
  s.Ignore("value");
  s.Give(s.formula().Integer(s.width(), 0));
  s.SetPoison(s.formula().Truth(true));
}

constexpr Meaning kMeanings[] = {
    {"arith.constant index.constant index.bool.constant llvm.mlir.constant hw.constant "
     "stablehlo.constant",
     0, kLiteral, [](Step& s) { s.Give(s.Value()); }},
    {"llvm.mlir.zero", 0, kPlain, [](Step& s) { s.Give(s.formula().Integer(s.width(), 0)); }},
    {"index.sizeof", 0, kPlain, [](Step& s) { s.Give(s.formula().Integer(s.width(), s.width())); }},
    {"ub.poison llvm.mlir.poison", 0, kPlain, Poison},
    {"llvm.freeze", 1, kUniform, Freeze},
    {"arith.select llvm.select stablehlo.select", 3, kPlain, [](Step& s) { s.GiveChosen(); }},
    {"arith.bitcast llvm.bitcast stablehlo.bitcast_convert", 1, kPlain, Bitcast},

    {"arith.addi index.add llvm.add", 2, kUniform, Wrapping<kAdd>},
    {"arith.subi index.sub llvm.sub", 2, kUniform, Wrapping<kSubtract>},
    {"arith.muli index.mul llvm.mul", 2, kUniform, Wrapping<kMultiply>},
    {"arith.divsi index.divs llvm.sdiv", 2, kUniform, Divide<kSigned>},
    {"arith.divui index.divu llvm.udiv", 2, kUniform, Divide<kUnsigned>},
    {"arith.ceildivsi index.ceildivs", 2, kUniform, Divide<kSigned, Rounding::TowardPositive>},
    {"arith.ceildivui index.ceildivu", 2, kUniform, Divide<kUnsigned, Rounding::TowardPositive>},
    {"arith.floordivsi index.floordivs", 2, kUniform, Divide<kSigned, Rounding::TowardNegative>},
    {"arith.remsi index.rems llvm.srem", 2, kUniform, TakeRemainder<kSigned>},
    {"arith.remui index.remu llvm.urem", 2, kUniform, TakeRemainder<kUnsigned>},
    {"arith.addui_extended", 2, kPlain,
     [](Step& s) {
       s.Give(s[0] + s[1]);
       s.Give(Overflows(kAdd, s[0], s[1], kUnsigned));
     }},
    {"arith.mulsi_extended", 2, kUniform, MultiplyExtended<kSigned>},
    {"arith.mului_extended", 2, kUniform, MultiplyExtended<kUnsigned>},
    {"llvm.intr.sadd.sat", 2, kUniform, Saturating<kAdd, kSigned>},
    {"llvm.intr.uadd.sat", 2, kUniform, Saturating<kAdd, kUnsigned>},
    {"llvm.intr.ssub.sat", 2, kUniform, Saturating<kSubtract, kSigned>},
    {"llvm.intr.usub.sat", 2, kUniform, Saturating<kSubtract, kUnsigned>},
    {"math.absi llvm.intr.abs", 1, kUniform,
     [](Step& s) {
       s.PoisonIf(IsSet(s, "is_int_min_poison") & Equal(s[0], Least(s[0], kSigned)));
       s.Give(Abs(s[0]));
     }},

    {"arith.andi index.and llvm.and stablehlo.and", 2, kUniform,
     [](Step& s) { s.Give(s[0] & s[1]); }},
    {"arith.xori index.xor llvm.xor stablehlo.xor", 2, kUniform,
     [](Step& s) { s.Give(s[0] ^ s[1]); }},
    {"arith.ori index.or llvm.or stablehlo.or", 2, kUniform,
     [](Step& s) {
       s.PoisonIf(s.Has("isDisjoint") & ~Is(s[0] & s[1], 0));
       s.Give(s[0] | s[1]);
     }},
    {"arith.shli index.shl llvm.shl", 2, kUniform, ShiftLeft},
    {"arith.shrsi index.shrs llvm.ashr", 2, kUniform, Shift<kSigned>},
    {"arith.shrui index.shru llvm.lshr", 2, kUniform, Shift<kUnsigned>},
    {"llvm.intr.fshl", 3, kUniform, FunnelShift<true>},
    {"llvm.intr.fshr", 3, kUniform, FunnelShift<false>},
    {"math.ctlz llvm.intr.ctlz stablehlo.count_leading_zeros", 1, kUniform, CountZeros<true>},
    {"math.cttz llvm.intr.cttz", 1, kUniform, CountZeros<false>},
    {"math.ctpop llvm.intr.ctpop stablehlo.popcnt", 1, kUniform,
     [](Step& s) { s.Give(CountOnes(s[0])); }},
    {"llvm.intr.bitreverse comb.reverse", 1, kUniform, [](Step& s) { s.Give(Reverse(s[0])); }},
    {"llvm.intr.bswap", 1, kUniform,
     [](Step& s) {
       if (s.Fits(s.width() % 16 == 0)) s.Give(Reverse(s[0], 8));
     }},

    {"arith.cmpi llvm.icmp", 2, kPlain, [](Step& s) { CompareBy(s, "predicate"); }},
    {"index.cmp", 2, kPlain, [](Step& s) { CompareBy(s, "pred"); }},
    {"llvm.intr.scmp", 2, kPlain, ThreeWay<kSigned>},
    {"llvm.intr.ucmp", 2, kPlain, ThreeWay<kUnsigned>},
    {"arith.minsi index.mins llvm.intr.smin", 2, kUniform,
     [](Step& s) { s.Give(Min(s[0], s[1], kSigned)); }},
    {"arith.maxsi index.maxs llvm.intr.smax", 2, kUniform,
     [](Step& s) { s.Give(Max(s[0], s[1], kSigned)); }},
    {"arith.minui index.minu llvm.intr.umin", 2, kUniform,
     [](Step& s) { s.Give(Min(s[0], s[1], kUnsigned)); }},
    {"arith.maxui index.maxu llvm.intr.umax", 2, kUniform,
     [](Step& s) { s.Give(Max(s[0], s[1], kUnsigned)); }},

    {"arith.extsi arith.index_cast index.casts llvm.sext", 1, kPlain, Cast<kSigned>},
    {"arith.extui arith.index_castui index.castu llvm.zext", 1, kPlain, Cast<kUnsigned>},
    {"arith.trunci llvm.trunc", 1, kPlain, Truncate},
};

}  // namespace

llvm::ArrayRef<Meaning> IntegerMeanings() { return kMeanings; }

}  // namespace graft::internal::prove
