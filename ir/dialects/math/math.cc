// The `math` dialect.

#include "ir/dialects/math/math.h"

#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/op_table.h"
#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

using enum Trait;

constexpr Trait kUniform = kPure | kElementwise | kSameOperandsAndResultType;

}  // namespace

void DefineMath(Dialect& dialect) {
  OpTable table(dialect);
  DefineMathFolds(table);
  const auto fast = [](std::string_view operands, std::string_view types = "type($result)") {
    return StrCat(operands, " (`fastmath` `` $fastmath^)? attr-dict `:` ", types);
  };
  table.Op(
      "absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log "
      "log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc",
      "operand:float_like fastmath:fastmath -> result:float_like", kUniform, fast("$operand"));
  table.Op("atan2 copysign powf", "lhs,rhs:float_like fastmath:fastmath -> result:float_like",
           kUniform, fast("$lhs `,` $rhs"));
  table.Op("fma", "a,b,c:float_like fastmath:fastmath -> result:float_like", kUniform,
           fast("$a `,` $b `,` $c"));
  table.Op("clampf", "value,min,max:float_like fastmath:fastmath -> result:float_like", kUniform,
           fast("$value `to` ` ` `[` $min `,` $max `]`"));
  table
      .Op("fpowi", "lhs:float_like rhs:int_like fastmath:fastmath -> result:float_like",
          kPure | kElementwise | kSameOperandsAndResultShape,
          fast("$lhs `,` $rhs", "type($lhs) `,` type($rhs)"))
      .SameTypes("lhs result");
  table
      .Op("sincos", "operand:float_like fastmath:fastmath -> sin,cos:float_like",
          kPure | kElementwise | kSameOperandsAndResultShape, fast("$operand", "type($operand)"))
      .SameTypes("operand sin cos");
  table
      .Op("isfinite isinf isnan isnormal",
          "operand:float_like fastmath:fastmath -> result:bool_like", kPure | kElementwise,
          "$operand attr-dict `:` type($operand)")
      .Derive("operand", "result", BoolOfSameShape);
  table.Op("absi ctlz ctpop cttz", "operand:int_like -> result:int_like", kUniform,
           "$operand attr-dict `:` type($result)");
  table.Op("ipowi", "lhs,rhs:int_like -> result:int_like", kUniform,
           "$lhs `,` $rhs attr-dict `:` type($result)");
}

}  // namespace graft::internal
