// ARGS: --split-input-file
// Patterns that are not well formed.
pdl.pattern @rule : benefit(1) {
  %root = operation
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  rewrite %root {
  }
}
// -----
pdl.pattern @rule : benefit(1) {
  %unused = operand
  %root = operation
  rewrite %root with "native"
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  %other = operation
  rewrite %root with "native"(%other : !pdl.operation)
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  rewrite %root {
    %new = operation
  }
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  rewrite %root {
    %type = type
    %new = operation "builtin.unrealized_conversion_cast" -> (%type : !pdl.type)
  }
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  rewrite %root {
    %any = attribute
  }
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  %0 = apply_native_constraint "find"(%root : !pdl.operation) : !pdl.operation
  rewrite %root with "native"
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  rewrite %root {
    %0 = range : !pdl.range<blob>
  }
}
// -----
pdl.pattern @rule : benefit(1) {
  %root = operation
  %0 = arith.constant true
  rewrite %root with "native"
}
// -----
pdl.pattern : benefit(-1) {
}
// -----
pdl_interp.func @matcher(%op: !pdl.operation) {
  pdl_interp.switch_operation_name of %op to ["a", "b"](^end) -> ^end
^end:
  pdl_interp.finalize
}
