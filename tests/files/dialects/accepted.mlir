// ARGS: --jobs=1
// ARGS: --jobs=4 --mlir-print-op-generic
// Valid, though odd.
func.func @unreachable(%a: i32) {
  return
^dead:
  %0 = arith.addi %1, %a : i32
  %1 = arith.addi %a, %a : i32
  return
}
// The custom syntax has one type for all three, so this stays generic.
func.func @compatible(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  %0 = "arith.addf"(%a, %b) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
  "arith.unheard_of"() : () -> ()
  return
}
pdl.pattern : benefit(1) {
  %x = operand
  %root = operation(%x : !pdl.value)
  rewrite %root {
    replace %root with (%x : !pdl.value)
    %after = type : i1
  }
}
