// ARGS: --split-input-file
// Dominance, isolation, terminators, successors and symbols.
func.func @f(%a: i32) {
  %0 = arith.addi %1, %a : i32
  %1 = arith.addi %a, %a : i32
  return
}
// -----
func.func @f(%c: i1) {
  cf.cond_br %c, ^left, ^end
^left:
  %0 = arith.constant 1 : i32
  cf.br ^end
^end:
  %1 = arith.addi %0, %0 : i32
  return
}
// -----
%0 = arith.constant 1 : i32
"func.func"() <{sym_name = "f", function_type = () -> i32}> ({
  "func.return"(%0) : (i32) -> ()
}) : () -> ()
// -----
func.func @f() {
  %0 = arith.constant 1 : i32
}
// -----
func.func @f() {
  cf.br ^empty
^empty:
}
// -----
func.func @f() {
  return
  return
}
// -----
"demo.region"() ({
^entry:
  "demo.jump"()[^entry] : () -> ()
}) : () -> ()
// -----
func.func @f(%a: i32) {
  cf.br ^next(%a : i32)
^next(%x: f32):
  return
}
// -----
func.return
// -----
func.func private @twice()
func.func private @twice()
// -----
func.func @public()
// -----
func.func @f() {
  func.func private @inner()
  return
}
// -----
func.func @f() {
  call @missing() : () -> ()
  return
}
// -----
func.func @f(%a: i32) {
  call @f() : () -> ()
  return
}
// -----
func.func @f(%a: i32) -> f32 {
  return %a : i32
}
// -----
func.func private @f(i32 {plain})
// -----
module attributes {plain} {
}
// -----
%0 = memref.get_global @missing : memref<f32>
