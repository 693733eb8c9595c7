// What PDLL's operators stand for. A pattern does not know the type of an attribute, so these pick
// an `int.` or `float.` native by the type that they meet.

#include "ir/elements.h"
#include "llvm/ADT/APFloat.h"
#include "rewrite/natives/built_in.h"

namespace graft::internal {
namespace {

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

void AddOverloads(Natives& natives, const Overloads& row) {
  const auto find = [&](std::string_view name) { return natives.Find(name, /*in_match=*/true); };
  const auto invoke = [if_signed = find(row.if_signed), if_unsigned = find(row.if_unsigned),
                       if_float = find(row.if_float)](NativeCall& call) {
    const Type type = ScalarTypeOf(*call.arguments()[0].As<Attribute>());
    const auto& native = type.Is<FloatType>() ? if_float
                         : IsUnsigned(type)   ? if_unsigned
                                              : if_signed;
    return native->bound.invoke(call);
  };
  natives.Add(row.name, /*is_constraint=*/true, {find(row.if_signed)->bound.signature, invoke},
              BuiltIn(std::string(row.summary)));
}

std::optional<Attribute> Like(int64_t value, TypedAttr model) {
  const Type type = ScalarTypeOf(model);
  const uint32_t width = type.BitWidth();
  Attribute scalar;
  if (const auto real = type.As<FloatType>()) {
    if (value == 0 && !llvm::APFloat::semanticsHasZero(real.semantics())) return std::nullopt;
    if (value < 0 && !llvm::APFloat::semanticsHasSignedRepr(real.semantics())) return std::nullopt;
    scalar = FloatAttr::Get(real, static_cast<double>(value));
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

bool AreEqual(Entity a, Entity b) {
  const auto x = a.As<FloatAttr>(), y = b.As<FloatAttr>();
  return x && y && x->type() == y->type() ? x->value() == y->value() : AreSame(a, b);
}

}  // namespace

void AddOperatorNatives(Natives& natives) {
  for (const Overloads& row : kOverloads) AddOverloads(natives, row);
  natives.AddConstraint("num.like", Like,
                        BuiltIn("The integer a in the type of b; fails if it is out of range"));
  natives.AddConstraint("any.is", AreSame, BuiltIn("a and b are the same, bit for bit"));
  natives.AddConstraint("any.eq", AreEqual,
                        BuiltIn("a and b are the same; two floats compare as numbers"));
}

}  // namespace graft::internal
