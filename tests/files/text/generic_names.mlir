// ARGS: --mlir-print-op-generic
// In generic form, one count runs through the file, from the last region to the first.
%0 = "demo.source"() : () -> i32
func.func @first(%a: i32) {
  %c = arith.constant 1 : i32
  "demo.scope"() ({
    %inner:2 = "demo.two"() : () -> (i1, i1)
  }) : () -> ()
  return
}
func.func @second(%a: i32) {
  %c = arith.constant 1 : i32
  return
}
