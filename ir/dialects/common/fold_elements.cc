#include "ir/dialects/common/fold_elements.h"

#include <cstring>
#include <string>

#include "ir/support/effort.h"
#include "llvm/ADT/APSInt.h"

namespace graft::internal {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Elements = llvm::ArrayRef<APInt>;

// Wider integers are left alone, since dividing them takes quadratic time.
constexpr uint32_t kMaxWidth = 1 << 14;

bool IsReal(Type type) { return type.BitWidth() > 0 && type.BitWidth() <= kMaxWidth; }

// The raw data of a number, or of dense real data.
struct Data {
  explicit Data(Attribute attribute) {
    if (attribute.Is<IntegerAttr>() || attribute.Is<FloatAttr>()) {
      type = attribute.As<TypedAttr>().type();
    } else if (const auto dense = attribute.As<DenseElementsAttr>()) {
      type = dense.type().element_type();
      is_uniform = dense.is_splat();
    }
    if (type && !IsReal(type)) type = {};
    if (!type) return;
    width = type.BitWidth();
    bytes = attribute.storage()->bytes();
  }

  size_t size() const { return is_uniform ? 1 : bytes.size() / stride(); }
  size_t stride() const { return (width + 7) / 8; }
  APInt operator[](size_t index) const {
    const char* element = bytes.data() + (is_uniform ? 0 : index * stride());
    llvm::SmallVector<uint64_t, 2> words((width + 63) / 64);
    std::memcpy(words.data(), element, stride());
    return {width, words};
  }

  // Of an element; null if the attribute is anything else.
  Type type;
  uint32_t width = 0;
  bool is_uniform = true;
  std::string_view bytes;
};

void Append(const APInt& bits, std::string& raw) {
  raw.append(reinterpret_cast<const char*>(bits.getRawData()), (bits.getBitWidth() + 7) / 8);
}

MaybeInteger BitsOf(const MaybeFloat& value) {
  return value ? MaybeInteger(value->bitcastToAPInt()) : std::nullopt;
}

MaybeInteger Unless(bool declines, const APInt& value) {
  return declines ? std::nullopt : MaybeInteger(value);
}

}  // namespace

MaybeInteger UniformInteger(Attribute attribute) {
  if (const auto integer = attribute.As<IntegerAttr>()) return integer.value();
  const Data data(attribute);
  if (!data.type || !data.is_uniform || data.type.Is<FloatType>()) return std::nullopt;
  return data[0];
}

MaybeFloat UniformFloat(Attribute attribute) {
  const Data data(attribute);
  if (!data.is_uniform || !data.type.Is<FloatType>()) return std::nullopt;
  return APFloat(SemanticsOf(data.type), data[0]);
}

Attribute UniformConstant(Type type, int64_t value) {
  const Type element = type.ElementTypeOrSelf();
  if (!element.Is<IntegerType>() && !element.Is<IndexType>()) return {};
  const auto shaped = type.As<ShapedType>();
  if (!shaped) return IntegerAttr::Get(type, value);
  if (!shaped.HasStaticShape() || type.Is<MemRefType>()) return {};
  return DenseElementsAttr::GetSplat(shaped, IntegerAttr::Get(element, value));
}

Attribute Evaluate(const Folding& folding, Type type, ElementFunction function) {
  llvm::SmallVector<Data, 3> operands;
  size_t count = 1;
  for (const Value operand : folding.op().operands()) {
    const Attribute constant = ConstantOf(operand);
    if (IsPoison(constant)) return constant;
    if (!operands.emplace_back(constant).is_uniform && operands.back().type) {
      count = operands.back().size();
    }
  }
  const auto shaped = type.As<ShapedType>();
  if (!llvm::all_of(operands, [](const Data& data) { return bool{data.type}; }) ||
      !IsReal(type.ElementTypeOrSelf()) || (shaped && !shaped.HasStaticShape())) {
    return {};
  }
  SpendEffort(count);
  std::string raw;
  llvm::SmallVector<APInt, 3> elements(operands.size());
  for (size_t i = 0; i < count; ++i) {
    for (const auto [element, data] : llvm::zip(elements, operands)) element = data[i];
    const MaybeInteger bits = function(elements);
    if (!bits) return {};
    if (const auto real = type.As<FloatType>()) {
      return FloatAttr::Get(real, APFloat(real.semantics(), *bits));
    }
    if (!shaped) return IntegerAttr::Get(type, *bits);
    Append(*bits, raw);
  }
  return DenseElementsAttr::Get(shaped, raw);
}

bool FoldWith(Folding& folding, MaybeInteger (*function)(const APInt&)) {
  return folding.Give(
      Evaluate(folding, folding.type(), [&](Elements x) { return function(x[0]); }));
}

bool FoldWith(Folding& folding, MaybeInteger (*function)(const APInt&, const APInt&)) {
  return folding.Give(
      Evaluate(folding, folding.type(), [&](Elements x) { return function(x[0], x[1]); }));
}

bool FoldWith(Folding& folding, MaybeFloat (*function)(const APFloat&)) {
  return folding.Give(Evaluate(folding, folding.type(), [&](Elements x) {
    const llvm::fltSemantics& format = SemanticsOf(folding.type());
    return APFloat::semanticsHasSignedRepr(format) ? BitsOf(function({format, x[0]}))
                                                   : std::nullopt;
  }));
}

bool FoldWith(Folding& folding, MaybeFloat (*function)(const APFloat&, const APFloat&)) {
  return folding.Give(Evaluate(folding, folding.type(), [&](Elements x) {
    const llvm::fltSemantics& format = SemanticsOf(folding.type());
    return floats::IsClosed(format) ? BitsOf(function({format, x[0]}, {format, x[1]}))
                                    : std::nullopt;
  }));
}

bool FoldWith(Folding& folding, MaybeInteger (*function)(const APFloat&)) {
  return folding.Give(Evaluate(folding, folding.type(), [&](Elements x) {
    return function({SemanticsOf(folding.operand(0).type()), x[0]});
  }));
}

namespace integers {

MaybeInteger Add(const APInt& a, const APInt& b) { return a + b; }
MaybeInteger Subtract(const APInt& a, const APInt& b) { return a - b; }
MaybeInteger Multiply(const APInt& a, const APInt& b) { return a * b; }
MaybeInteger And(const APInt& a, const APInt& b) { return a & b; }
MaybeInteger Or(const APInt& a, const APInt& b) { return a | b; }
MaybeInteger Xor(const APInt& a, const APInt& b) { return a ^ b; }
MaybeInteger MaxSigned(const APInt& a, const APInt& b) { return a.sgt(b) ? a : b; }
MaybeInteger MaxUnsigned(const APInt& a, const APInt& b) { return a.ugt(b) ? a : b; }
MaybeInteger MinSigned(const APInt& a, const APInt& b) { return a.slt(b) ? a : b; }
MaybeInteger MinUnsigned(const APInt& a, const APInt& b) { return a.ult(b) ? a : b; }

MaybeInteger DivideSigned(const APInt& a, const APInt& b) {
  if (b.isZero()) return std::nullopt;
  return Unless(a.isMinSignedValue() && b.isAllOnes(), a.sdiv(b));
}

MaybeInteger DivideUnsigned(const APInt& a, const APInt& b) {
  return b.isZero() ? std::nullopt : MaybeInteger(a.udiv(b));
}

MaybeInteger RemainderSigned(const APInt& a, const APInt& b) {
  return b.isZero() ? std::nullopt : MaybeInteger(a.srem(b));
}

MaybeInteger RemainderUnsigned(const APInt& a, const APInt& b) {
  return b.isZero() ? std::nullopt : MaybeInteger(a.urem(b));
}

MaybeInteger CeilDivideSigned(const APInt& a, const APInt& b) {
  if (!DivideSigned(a, b)) return std::nullopt;
  return llvm::APIntOps::RoundingSDiv(a, b, APInt::Rounding::UP);
}

MaybeInteger CeilDivideUnsigned(const APInt& a, const APInt& b) {
  if (b.isZero()) return std::nullopt;
  return llvm::APIntOps::RoundingUDiv(a, b, APInt::Rounding::UP);
}

MaybeInteger FloorDivideSigned(const APInt& a, const APInt& b) {
  if (!DivideSigned(a, b)) return std::nullopt;
  return llvm::APIntOps::RoundingSDiv(a, b, APInt::Rounding::DOWN);
}

MaybeInteger ShiftLeft(const APInt& a, const APInt& b) {
  return Unless(b.uge(a.getBitWidth()), a.shl(b));
}

MaybeInteger ShiftRightSigned(const APInt& a, const APInt& b) {
  return Unless(b.uge(a.getBitWidth()), a.ashr(b));
}

MaybeInteger ShiftRightUnsigned(const APInt& a, const APInt& b) {
  return Unless(b.uge(a.getBitWidth()), a.lshr(b));
}

bool Compare(uint64_t predicate, const APInt& a, const APInt& b) {
  const bool truths[] = {a == b,   a != b,   a.slt(b), a.sle(b), a.sgt(b),
                         a.sge(b), a.ult(b), a.ule(b), a.ugt(b), a.uge(b)};
  return truths[predicate];
}

bool HoldsForEquals(uint64_t predicate) { return Compare(predicate, APInt(1, 0), APInt(1, 0)); }

}  // namespace integers

MaybeInteger IntegerToFloat(const APInt& bits, bool is_signed, Type to) {
  if (!floats::IsClosed(SemanticsOf(to))) return std::nullopt;
  APFloat value(SemanticsOf(to));
  value.convertFromAPInt(bits, is_signed, APFloat::rmNearestTiesToEven);
  return value.bitcastToAPInt();
}

MaybeInteger FloatToInteger(const APFloat& value, bool is_signed, Type to) {
  llvm::APSInt integer(to.ElementTypeOrSelf().BitWidth(), !is_signed);
  bool is_exact = false;
  const auto status = value.convertToInteger(integer, APFloat::rmTowardZero, &is_exact);
  return Unless(status == APFloat::opInvalidOp, integer);
}

namespace floats {

MaybeFloat Add(const APFloat& a, const APFloat& b) { return a + b; }
MaybeFloat Subtract(const APFloat& a, const APFloat& b) { return a - b; }
MaybeFloat Multiply(const APFloat& a, const APFloat& b) { return a * b; }
MaybeFloat Divide(const APFloat& a, const APFloat& b) { return a / b; }
MaybeFloat Maximum(const APFloat& a, const APFloat& b) { return llvm::maximum(a, b); }
MaybeFloat Minimum(const APFloat& a, const APFloat& b) { return llvm::minimum(a, b); }
MaybeFloat Negate(const APFloat& a) { return -a; }
MaybeFloat Absolute(const APFloat& a) { return llvm::abs(a); }

MaybeFloat Remainder(const APFloat& a, const APFloat& b) {
  APFloat rest = a;
  rest.mod(b);
  return rest;
}

bool IsClosed(const llvm::fltSemantics& format) {
  return APFloat::semanticsHasZero(format) && APFloat::semanticsHasSignedRepr(format) &&
         APFloat::semanticsHasNaN(format);
}

}  // namespace floats
}  // namespace graft::internal
