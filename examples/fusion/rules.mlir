// A matmul adds to its output, so it can start from the bias instead of from zeros.
pdl.pattern @fuse_bias : benefit(1) {
  %type = type
  %scalar = type : f32
  %zero_value = attribute = 0.0 : f32
  %constant = operation "arith.constant" {"value" = %zero_value} -> (%scalar : !pdl.type)
  %zero = result 0 of %constant
  %filled = operand
  %fill = operation "linalg.fill"(%zero, %filled : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  %zeros = result 0 of %fill

  %left = operand
  %right = operand
  %maps = attribute
  %matmul = operation "linalg.matmul"(%left, %right, %zeros : !pdl.value, !pdl.value, !pdl.value) {"indexing_maps" = %maps} -> (%type : !pdl.type)
  %product = result 0 of %matmul
  apply_native_constraint "value.has_one_use"(%product : !pdl.value)

  %bias = operand : %type
  %added = operand
  %add = operation "linalg.add"(%product, %bias, %added : !pdl.value, !pdl.value, !pdl.value) -> (%type : !pdl.type)
  rewrite %add {
    // One entry for each of the op's groups: its inputs and its outputs.
    %inputs = range %left, %right : !pdl.value, !pdl.value
    %fused = operation "linalg.matmul"(%inputs, %bias : !pdl.range<value>, !pdl.value) {"indexing_maps" = %maps} -> (%type : !pdl.type)
    replace %add with %fused
  }
}
