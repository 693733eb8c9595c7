// What PDLL's operators stand for. A pattern does not know the type of an attribute, so these pick
// an `int.` or `float.` native by the type that they meet.

#include "rewrite/natives/operators.h"

#include "ir/elements.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "rewrite/natives/built_in.h"

namespace graft::internal {
namespace {

using llvm::APFloat;

struct Overloads {
  std::string_view name;
  std::string_view summary;
  std::string_view if_signed;
  std::string_view if_unsigned;
  std::string_view if_float;
};

constexpr Overloads kOverloads[] = {
    {"num.add", "a + b, for integers or floats", "int.add", "int.add", "float.add"},
    {"num.sub", "a - b", "int.sub", "int.sub", "float.sub"},
    {"num.mul", "a * b", "int.mul", "int.mul", "float.mul"},
    {"num.div", "a / b; unsigned for i1 and unsigned types", "int.sdiv", "int.udiv", "float.div"},
    {"num.rem", "a % b, likewise", "int.srem", "int.urem", "float.rem"},
    {"num.shr", "a >> b, likewise", "int.ashr", "int.lshr", "int.ashr"},
    {"num.lt", "a < b, likewise", "int.slt", "int.ult", "float.lt"},
    {"num.le", "a <= b, likewise", "int.sle", "int.ule", "float.le"},
    {"num.gt", "a > b, likewise", "int.sgt", "int.ugt", "float.gt"},
    {"num.ge", "a >= b, likewise", "int.sge", "int.uge", "float.ge"},
    {"num.neg", "-a", "int.neg", "int.neg", "float.neg"},
};

// Null if the attribute has no type.
Type ScalarTypeOf(Attribute attribute) {
  const auto typed = attribute.As<TypedAttr>();
  return typed ? typed.type().ElementTypeOrSelf() : Type();
}

bool IsUnsigned(Type type) {
  const auto integer = type.As<IntegerType>();
  return integer && (integer.signedness() == Signedness::kUnsigned || type.BitWidth() == 1);
}

const Native& Pick(const Operator& overloads, Attribute operand) {
  const Type type = ScalarTypeOf(operand);
  return type.Is<FloatType>() ? *overloads.if_float
         : IsUnsigned(type)   ? *overloads.if_unsigned
                              : *overloads.if_signed;
}

Operator FindOperator(const Natives& natives, const Overloads& row) {
  const auto find = [&](std::string_view name) { return natives.Find(name, /*in_match=*/true); };
  const NativeSignature& signature = *find(row.if_signed)->bound.signature;
  return {find(row.if_signed), find(row.if_unsigned), find(row.if_float),
          signature.parameters.size(), signature.results.empty()};
}

void AddOverloads(Natives& natives, const Overloads& row) {
  const Operator overloads = FindOperator(natives, row);
  const auto invoke = [overloads](NativeCall& call) {
    return Pick(overloads, *call.arguments()[0].As<Attribute>()).bound.invoke(call);
  };
  natives.Add(row.name, /*is_constraint=*/true, {overloads.if_signed->bound.signature, invoke},
              BuiltIn(std::string(row.summary)));
}

// Rounded to nearest. Empty if it is outside the format's range.
std::optional<APFloat> ToFloat(int64_t value, const llvm::fltSemantics& format) {
  if (value == 0 && !APFloat::semanticsHasZero(format)) return std::nullopt;
  if (value < 0 && !APFloat::semanticsHasSignedRepr(format)) return std::nullopt;
  constexpr auto kRounding = APFloat::rmNearestTiesToEven;
  bool loses_information = false;
  APFloat number(APFloat::IEEEquad()), largest = APFloat::getLargest(format);
  number.convertFromAPInt(llvm::APInt(64, value, /*isSigned=*/true), /*IsSigned=*/true, kRounding);
  largest.convert(APFloat::IEEEquad(), kRounding, &loses_information);
  if (abs(number) > largest) return std::nullopt;
  number.convert(format, kRounding, &loses_information);
  return number;
}

std::optional<Attribute> Like(int64_t value, TypedAttr model) {
  const Type type = ScalarTypeOf(model);
  const uint32_t width = type.BitWidth();
  Attribute scalar;
  if (const auto real = type.As<FloatType>()) {
    const std::optional<APFloat> number = ToFloat(value, real.semantics());
    if (!number) return std::nullopt;
    scalar = FloatAttr::Get(real, *number);
  } else if (width > 0 && (IsUnsigned(type) ? value >= 0 && llvm::isUIntN(width, value)
                                            : llvm::isIntN(width, value))) {
    scalar = IntegerAttr::Get(type, value);
  } else {
    return std::nullopt;
  }
  const auto dense = model.As<DenseElementsAttr>();
  return dense ? DenseElementsAttr::GetSplat(dense.type(), scalar) : scalar;
}

bool AreSame(Entity a, Entity b) {
  if (a.kind() != b.kind()) return false;
  if (IsRange(a.kind())) {
    if (a.size() != b.size()) return false;
    for (uint32_t i = 0; i < a.size(); ++i) {
      if (!AreSame(a[i], b[i])) return false;
    }
    return true;
  }
  return a.content().base == b.content().base;
}

// Of floats, or of complex numbers that are made of them.
bool HoldsFloats(DenseElementsAttr dense) {
  const Type element = dense.type().element_type();
  const auto complex = element.As<ComplexType>();
  return (complex ? complex.element_type() : element).Is<FloatType>();
}

bool AreEqualAttributes(Attribute a, Attribute b) {
  if (const auto x = a.As<FloatAttr>(), y = b.As<FloatAttr>(); x && y) {
    return x.type() == y.type() && x.value() == y.value();
  }
  const auto x = a.As<DenseElementsAttr>(), y = b.As<DenseElementsAttr>();
  if (!x || !y || x.type() != y.type() || !HoldsFloats(x)) return a == b;
  const int64_t count = x.is_splat() && y.is_splat() ? 1 : x.type().NumElements();
  for (int64_t i = 0; i < count; ++i) {
    const Attribute left = x.Element(i), right = y.Element(i);
    const bool is_equal = left.Is<ArrayAttr>()
                              ? llvm::equal(left.As<ArrayAttr>().elements(),
                                            right.As<ArrayAttr>().elements(), AreEqualAttributes)
                              : AreEqualAttributes(left, right);
    if (!is_equal) return false;
  }
  return true;
}

bool AreEqual(Entity a, Entity b) {
  const auto x = a.As<Attribute>(), y = b.As<Attribute>();
  return x && y ? AreEqualAttributes(*x, *y) : AreSame(a, b);
}

}  // namespace

Attribute Operator::operator()(Attribute a, Attribute b) const {
  return FromWord<Attribute>(Pick(*this, a).bound.shortcut(WordOf(a), WordOf(b)));
}

Operators FindOperators(const Natives& natives) {
  Operators operators;
  for (const Overloads& row : kOverloads) operators[row.name] = FindOperator(natives, row);
  for (const std::string_view name : {"int.and", "int.or", "int.xor", "int.shl", "int.not"}) {
    operators[name] = FindOperator(natives, {name, "", name, name, name});
  }
  return operators;
}

void AddOperatorNatives(Natives& natives) {
  for (const Overloads& row : kOverloads) AddOverloads(natives, row);
  natives.AddConstraint("num.like", Like,
                        BuiltIn("The integer a in the type of b; fails if it is out of range"));
  natives.AddConstraint("any.is", AreSame, BuiltIn("a and b are the same, bit for bit"));
  natives.AddConstraint(
      "any.eq", AreEqual,
      BuiltIn("a and b are the same; floats compare as numbers, in dense data too"));
}

}  // namespace graft::internal
