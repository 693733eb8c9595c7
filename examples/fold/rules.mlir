// Constant folding and strength reduction, with built-in natives only.

// a + b, for constants of any integer type, and for splats.
pdl.pattern @fold_add : benefit(2) {
  %type = type
  %a = attribute
  %b = attribute
  %a_op = operation "arith.constant" {"value" = %a} -> (%type : !pdl.type)
  %b_op = operation "arith.constant" {"value" = %b} -> (%type : !pdl.type)
  %lhs = result 0 of %a_op
  %rhs = result 0 of %b_op
  %root = operation "arith.addi"(%lhs, %rhs : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  %sum = apply_native_constraint "int.add"(%a, %b : !pdl.attribute, !pdl.attribute) : !pdl.attribute
  rewrite %root {
    %folded = operation "arith.constant" {"value" = %sum}
    replace %root with %folded
  }
}

// a / b. `int.udiv` fails the match for a zero divisor, so that division stays.
pdl.pattern @fold_div : benefit(2) {
  %type = type
  %a = attribute
  %b = attribute
  %a_op = operation "arith.constant" {"value" = %a} -> (%type : !pdl.type)
  %b_op = operation "arith.constant" {"value" = %b} -> (%type : !pdl.type)
  %lhs = result 0 of %a_op
  %rhs = result 0 of %b_op
  %root = operation "arith.divui"(%lhs, %rhs : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  %quotient = apply_native_constraint "int.udiv"(%a, %b : !pdl.attribute, !pdl.attribute) : !pdl.attribute
  rewrite %root {
    %folded = operation "arith.constant" {"value" = %quotient}
    replace %root with %folded
  }
}

// x * 2^n becomes x << n.
pdl.pattern @mul_to_shift : benefit(1) {
  %type = type
  %x = operand
  %factor = attribute
  %factor_op = operation "arith.constant" {"value" = %factor} -> (%type : !pdl.type)
  %rhs = result 0 of %factor_op
  %root = operation "arith.muli"(%x, %rhs : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  apply_native_constraint "int.is_pow2"(%factor : !pdl.attribute)
  rewrite %root {
    %n = apply_native_rewrite "int.log2"(%factor : !pdl.attribute) : !pdl.attribute
    %n_op = operation "arith.constant" {"value" = %n}
    %amount = result 0 of %n_op
    %shift = operation "arith.shli"(%x, %amount : !pdl.value, !pdl.value)
    replace %root with %shift
  }
}
