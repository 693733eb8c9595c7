// a * b + c becomes fma(a, b, c).
pdl.pattern @fuse_multiply_add : benefit(1) {
  %type = type
  %a = operand
  %b = operand
  %c = operand
  // One handle for both ops: their flags must be equal, and the new op gets them.
  %flags = attribute
  %mul = operation "arith.mulf"(%a, %b : !pdl.value, !pdl.value) {"fastmath" = %flags} -> (%type : !pdl.type)
  %product = result 0 of %mul
  %add = operation "arith.addf"(%product, %c : !pdl.value, !pdl.value) {"fastmath" = %flags} -> (%type : !pdl.type)

  // Fusing drops a rounding step, which only these flags allow.
  %allowing = attribute = [#arith.fastmath<contract>, #arith.fastmath<fast>]
  apply_native_constraint "array.contains"(%allowing, %flags : !pdl.attribute, !pdl.attribute)
  // With another user the multiplication would have to stay.
  apply_native_constraint "value.has_one_use"(%product : !pdl.value)

  rewrite %add {
    %fma = operation "math.fma"(%a, %b, %c : !pdl.value, !pdl.value, !pdl.value) {"fastmath" = %flags}
    replace %add with %fma
  }
}
