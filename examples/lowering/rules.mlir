pdl.pattern @lower_pow : benefit(1) {
  %type = type
  %base = operand
  %exponent = attribute
  %root = operation "toy.pow"(%base : !pdl.value) {"exponent" = %exponent} -> (%type : !pdl.type)
  apply_native_constraint "toy.is_small_exponent"(%exponent : !pdl.attribute)
  rewrite %root {
    %power = apply_native_rewrite "toy.build_power"(%base, %exponent : !pdl.value, !pdl.attribute) : !pdl.value
    replace %root with (%power : !pdl.value)
  }
}
