// The folders of `arith`.

#include "ir/dialects/arith/arith.h"
#include "ir/dialects/common/fold_elements.h"
#include "ir/dialects/common/fold_shapes.h"

namespace graft::internal {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Elements = llvm::ArrayRef<APInt>;

// The bits of `#arith.overflow` and of `#arith.fastmath`.
constexpr uint64_t kNoSignedWrap = 1, kNoUnsignedWrap = 2;
constexpr uint64_t kNoNans = 2, kNoSignedZeros = 8, kContract = 32;

constexpr uint64_t kEqual = 0, kNotEqual = 1;

bool HasFlags(const Operation& op, std::string_view attribute, uint64_t wanted) {
  const auto flags = op.GetAttribute(attribute).As<OpaqueAttr>();
  const auto bits = flags ? flags.parameters().Find("value").As<IntegerAttr>() : IntegerAttr();
  return bits && (bits.ToInt64() & wanted) == wanted;
}

uint64_t PredicateOf(const Operation& op) {
  return InherentAttribute(op, 0).As<IntegerAttr>().ToInt64();
}

uint32_t WidthOf(Type type) { return type.ElementTypeOrSelf().BitWidth(); }

// (a * b) / b is a, unless the product may wrap.
template <uint64_t kFlag>
bool FoldDividedProduct(Folding& folding) {
  const Operation* product = DefinedBy(folding.operand(0), "arith.muli");
  if (!product || !HasFlags(*product, "overflowFlags", kFlag)) return false;
  if (product->operand(0) == folding.operand(1)) return folding.Give(product->operand(1));
  return product->operand(1) == folding.operand(1) && folding.Give(product->operand(0));
}

// Upstream works on magnitudes, so it leaves the least integer alone.
MaybeInteger CeilDivideSigned(const APInt& a, const APInt& b) {
  if (!a.isZero() && (a.isMinSignedValue() || b.isMinSignedValue())) return std::nullopt;
  return integers::CeilDivideSigned(a, b);
}

APInt Carry(const APInt& a, const APInt& b) { return {1, (a + b).ult(a)}; }

// For an op with two results.
template <integers::Binary kLow, APInt kHigh(const APInt&, const APInt&)>
bool FoldExtended(Folding& folding) {
  const Attribute low =
      Evaluate(folding, folding.type(), [](Elements x) { return kLow(x[0], x[1]); });
  const Attribute high = Evaluate(folding, folding.op().result(1).type(),
                                  [](Elements x) { return kHigh(x[0], x[1]); });
  return high && folding.Give(low) && folding.Give(high);
}

MaybeFloat MaxNumber(const APFloat& a, const APFloat& b) { return llvm::maxnum(a, b); }
MaybeFloat MinNumber(const APFloat& a, const APFloat& b) { return llvm::minnum(a, b); }

bool FoldProductWithZero(Folding& folding) {
  const MaybeFloat factor = UniformFloat(folding.constant(1));
  return factor && factor->isZero() &&
         HasFlags(folding.op(), "fastmath", kNoNans | kNoSignedZeros) &&
         folding.Give(folding.operand(1));
}

// The folder of a cast that takes an element, its type and the new one.
template <MaybeInteger kCast(const APInt&, Type, Type)>
bool Casting(Folding& folding) {
  return folding.constant(0) && folding.Give(Evaluate(folding, folding.type(), [&](Elements x) {
    return kCast(x[0], folding.operand(0).type(), folding.type());
  }));
}

template <bool kIsSigned>
MaybeInteger Resize(const APInt& bits, Type /*from*/, Type to) {
  return kIsSigned ? bits.sextOrTrunc(WidthOf(to)) : bits.zextOrTrunc(WidthOf(to));
}

template <bool kIsSigned>
MaybeInteger ToFloat(const APInt& bits, Type /*from*/, Type to) {
  return IntegerToFloat(bits, kIsSigned, to);
}

template <bool kIsSigned>
MaybeInteger ToInteger(const APInt& bits, Type from, Type to) {
  return FloatToInteger({SemanticsOf(from), bits}, kIsSigned, to);
}

// Only where nothing is lost, so the mode of rounding does not matter.
MaybeInteger Reformat(const APInt& bits, Type from, Type to) {
  APFloat value(SemanticsOf(from), bits);
  const llvm::fltSemantics& format = SemanticsOf(to);
  if ((value.isNegative() && !APFloat::semanticsHasSignedRepr(format)) ||
      (value.isZero() && !APFloat::semanticsHasZero(format)) ||
      (!value.isFinite() && !APFloat::semanticsHasNaN(format))) {
    return std::nullopt;
  }
  bool is_lossy = false;
  const auto status = value.convert(format, APFloat::rmNearestTiesToEven, &is_lossy);
  return is_lossy || status != APFloat::opOK ? std::nullopt : MaybeInteger(value.bitcastToAPInt());
}

bool FoldTruncatedExtension(Folding& folding) {
  const Operation* extension = DefinedBy(folding.operand(0), "arith.extui");
  if (!extension) extension = DefinedBy(folding.operand(0), "arith.extsi");
  return extension && WidthOf(extension->operand(0).type()) > WidthOf(folding.type()) &&
         folding.SetOperand(0, extension->operand(0));
}

// A flag of the outer op alone says nothing of the bits that the inner one drops.
bool FoldTruncatedTwice(Folding& folding) {
  const Operation* inner = DefinedBy(folding.operand(0), "arith.trunci");
  if (!inner) return false;
  for (const uint64_t flag : {kNoSignedWrap, kNoUnsignedWrap}) {
    if (HasFlags(folding.op(), "overflowFlags", flag) && !HasFlags(*inner, "overflowFlags", flag))
      return false;
  }
  return folding.SetOperand(0, inner->operand(0));
}

bool FoldNarrowedFloat(Folding& folding) {
  const Operation* extension = DefinedBy(folding.operand(0), "arith.extf");
  if (!extension) return false;
  const Value source = extension->operand(0);
  if (!APFloat::isRepresentableBy(SemanticsOf(source.type()),
                                  SemanticsOf(folding.operand(0).type()))) {
    return false;
  }
  if (source.type() == folding.type()) return folding.Give(source);
  return WidthOf(source.type()) > WidthOf(folding.type()) && folding.SetOperand(0, source);
}

// `contract` on both allows the rounding between them to be skipped.
bool FoldWidenedFloat(Folding& folding) {
  const Operation* truncation = DefinedBy(folding.operand(0), "arith.truncf");
  return truncation && truncation->operand(0).type() == folding.type() &&
         HasFlags(*truncation, "fastmath", kContract) &&
         HasFlags(folding.op(), "fastmath", kContract) && folding.Give(truncation->operand(0));
}

// A comparison of a truth value, perhaps extended, that asks whether it is true.
Value TestedTruthValue(const Folding& folding, uint64_t predicate) {
  const MaybeInteger bound = UniformInteger(folding.constant(1));
  if (!bound || predicate > kNotEqual || *bound != (predicate == kEqual)) return {};
  const Value tested = folding.operand(0);
  if (tested.type() == folding.type()) return tested;
  const Operation* extension = DefinedBy(tested, "arith.extui");
  if (!extension) extension = DefinedBy(tested, "arith.extsi");
  const bool is_extended = extension && extension->operand(0).type() == folding.type() &&
                           !folding.type().Is<RankedTensorType>();
  return is_extended && predicate == kNotEqual ? extension->operand(0) : Value();
}

bool FoldIntegerComparison(Folding& folding) {
  if (folding.operand(0) != folding.operand(1) && !HasConstantOperand(folding)) return false;
  const uint64_t predicate = PredicateOf(folding.op());
  if (folding.operand(0) == folding.operand(1)) {
    return folding.Give(UniformConstant(folding.type(), integers::HoldsForEquals(predicate)));
  }
  if (folding.Give(TestedTruthValue(folding, predicate))) return true;
  if (!folding.constant(1)) {
    constexpr int64_t kMirrored[] = {0, 1, 4, 5, 2, 3, 8, 9, 6, 7};
    const Type type = InherentAttribute(folding.op(), 0).As<IntegerAttr>().type();
    return folding.SetAttribute("predicate", IntegerAttr::Get(type, kMirrored[predicate])) &&
           folding.SetOperand(0, folding.operand(1)) && folding.SetOperand(1, folding.operand(0));
  }
  return folding.constant(0).Is<TypedAttr>() && !IsPoison(folding.constant(0)) &&
         folding.Give(Evaluate(folding, folding.type(), [&](Elements x) {
           return APInt(1, integers::Compare(predicate, x[0], x[1]));
         }));
}

bool FoldFloatComparison(Folding& folding) {
  const auto a = folding.constant(0).As<FloatAttr>(), b = folding.constant(1).As<FloatAttr>();
  const bool has_nan = (a && a.value().isNaN()) || (b && b.value().isNaN());
  if (!has_nan && !(a && b)) return false;
  // For each predicate, the orders that satisfy it, as bits numbered by APFloat::cmpResult.
  constexpr uint8_t kOrders[] = {0, 2, 4, 6, 1, 3, 5, 7, 10, 12, 14, 9, 11, 13, 8, 15};
  const APFloat::cmpResult order = has_nan ? APFloat::cmpUnordered : a.value().compare(b.value());
  return folding.Give(
      UniformConstant(folding.type(), kOrders[PredicateOf(folding.op())] >> order & 1));
}

bool FoldSelect(Folding& folding) {
  const Value condition = folding.operand(0), chosen = folding.operand(1),
              other = folding.operand(2);
  if (folding.type().IsSignlessInteger(1) && ConstantInteger(chosen) == -1 &&
      ConstantInteger(other) == 0) {
    return folding.Give(condition);
  }
  // Between two values that it finds equal, the choice makes no difference.
  if (const Operation* test = DefinedBy(condition, "arith.cmpi");
      test && PredicateOf(*test) <= kNotEqual && llvm::is_contained(test->operands(), chosen) &&
      llvm::is_contained(test->operands(), other)) {
    return folding.Give(PredicateOf(*test) == kEqual ? other : chosen);
  }
  return folding.constant(0).Is<DenseElementsAttr>() &&
         folding.Give(
             Evaluate(folding, folding.type(), [](Elements x) { return x[x[0].isOne() ? 1 : 2]; }));
}

void DefineIntegerFolds(OpTable& table) {
  namespace op = integers;
  table.Amend("addi").Fold("x, 0 -> x; subi(a, b), b -> a; b, subi(a, b) -> a").Fold(By<op::Add>);
  table.Amend("subi")
      .Fold("x, x -> 0; x, 0 -> x; addi(a, b), b -> a; addi(a, b), a -> b")
      .Fold(By<op::Subtract>);
  table.Amend("muli").Fold("_, k=0 -> k; x, 1 -> x").Fold(By<op::Multiply>);
  table.Amend("addui_extended").Fold("x, 0 -> x, 0").Fold(FoldExtended<op::Add, Carry>);
  table.Amend("mulsi_extended")
      .Fold("_, k=0 -> 'k, 'k")
      .Fold(FoldExtended<op::Multiply, llvm::APIntOps::mulhs>);
  table.Amend("mului_extended")
      .Fold("_, k=0 -> 'k, 'k; x, 1 -> x, 0")
      .Fold(FoldExtended<op::Multiply, llvm::APIntOps::mulhu>);

  table.Amend("divsi divui ceildivsi ceildivui floordivsi").Fold("x, 1 -> x");
  table.Amend("divsi").Fold(FoldDividedProduct<kNoSignedWrap>).Fold(By<op::DivideSigned>);
  table.Amend("divui").Fold(FoldDividedProduct<kNoUnsignedWrap>).Fold(By<op::DivideUnsigned>);
  table.Amend("ceildivsi").Fold(By<CeilDivideSigned>);
  table.Amend("ceildivui").Fold(By<op::CeilDivideUnsigned>);
  table.Amend("floordivsi").Fold(By<op::FloorDivideSigned>);
  table.Amend("remsi").Fold("_, 1 -> 0").Fold(By<op::RemainderSigned>);
  table.Amend("remui").Fold("_, 1 -> 0").Fold(By<op::RemainderUnsigned>);

  table.Amend("andi")
      .Fold(
          "_, k=0 -> k; x, -1 -> x; x, xori(x, -1) -> 0; xori(x, -1), x -> 0;"
          "p=andi(x, _), x -> p; p=andi(_, x), x -> p; x, p=andi(x, _) -> p; x, p=andi(_, x) -> p")
      .Fold(By<op::And>);
  table.Amend("ori")
      .Fold("x, 0 -> x; _, k=-1 -> 'k; x, xori(x, k=-1) -> k; xori(x, k=-1), x -> k")
      .Fold(By<op::Or>);
  table.Amend("andi ori").Fold([](Folding& folding) {
    return folding.operand(0) == folding.operand(1) && folding.Give(folding.operand(0));
  });
  table.Amend("xori")
      .Fold(
          "x, 0 -> x; x, x -> 0; xori(x, a), a -> x; xori(a, x), a -> x;"
          "a, xori(x, a) -> x; a, xori(a, x) -> x")
      .Fold(By<op::Xor>);
  table.Amend("shli").Fold("x, 0 -> x").Fold(By<op::ShiftLeft>);
  table.Amend("shrsi").Fold("x, 0 -> x").Fold(By<op::ShiftRightSigned>);
  table.Amend("shrui").Fold("x, 0 -> x").Fold(By<op::ShiftRightUnsigned>);

  table.Amend("maxsi").Fold("x, x -> x; _, k=max -> k; x, min -> x").Fold(By<op::MaxSigned>);
  table.Amend("minsi").Fold("x, x -> x; _, k=min -> k; x, max -> x").Fold(By<op::MinSigned>);
  table.Amend("maxui").Fold("x, x -> x; _, k=-1 -> k; x, 0 -> x").Fold(By<op::MaxUnsigned>);
  table.Amend("minui").Fold("x, x -> x; _, k=0 -> k; x, -1 -> x").Fold(By<op::MinUnsigned>);
  table.Amend("cmpi").Fold(FoldIntegerComparison);
}

void DefineFloatFolds(OpTable& table) {
  namespace op = floats;
  table.Amend("negf").Fold("negf(x) -> x").Fold(By<op::Negate>);
  table.Amend("addf").Fold("x, -0. -> x").Fold(By<op::Add>);
  table.Amend("subf").Fold("x, +0. -> x").Fold(By<op::Subtract>);
  table.Amend("mulf").Fold("x, 1. -> x").Fold(FoldProductWithZero).Fold(By<op::Multiply>);
  table.Amend("divf").Fold("x, 1. -> x").Fold(By<op::Divide>);
  table.Amend("remf").Fold(By<op::Remainder>);
  table.Amend("maximumf").Fold("x, x -> x; x, -inf -> x").Fold(By<op::Maximum>);
  table.Amend("minimumf").Fold("x, x -> x; x, +inf -> x").Fold(By<op::Minimum>);
  table.Amend("maxnumf").Fold("x, x -> x; x, nan -> x").Fold(By<MaxNumber>);
  table.Amend("minnumf").Fold("x, x -> x; x, nan -> x").Fold(By<MinNumber>);
  table.Amend("cmpf").Fold(FoldFloatComparison);
}

void DefineCastFolds(OpTable& table) {
  table.Amend("extsi").Fold("extsi(x) => x");
  table.Amend("extui").Fold("extui(x) => x");
  table.Amend("trunci")
      .Fold("extui(x) -> x; extsi(x) -> x")
      .Fold(FoldTruncatedTwice)
      .Fold(FoldTruncatedExtension);
  table.Amend("extsi index_cast").Fold(Casting<Resize<true>>);
  table.Amend("extui index_castui trunci bitcast").Fold(Casting<Resize<false>>);
  table.Amend("bitcast").Fold(FoldSameType);
  table.Amend("sitofp").Fold(Casting<ToFloat<true>>);
  table.Amend("uitofp").Fold(Casting<ToFloat<false>>);
  table.Amend("fptosi").Fold(Casting<ToInteger<true>>);
  table.Amend("fptoui").Fold(Casting<ToInteger<false>>);
  table.Amend("extf").Fold(FoldWidenedFloat).Fold(Casting<Reformat>);
  table.Amend("truncf").Fold(FoldNarrowedFloat).Fold(Casting<Reformat>);
}

}  // namespace

void DefineArithFolds(OpTable& table) {
  DefineIntegerFolds(table);
  DefineFloatFolds(table);
  DefineCastFolds(table);
  table.Amend("select")
      .Fold("_, x, x -> x; 1, x, _ -> x; 0, _, x -> x; _, poison, x -> x; _, x, poison -> x")
      .Fold(FoldSelect);
}

}  // namespace graft::internal
