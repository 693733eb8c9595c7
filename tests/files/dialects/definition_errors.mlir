// ARGS: --split-input-file
// Ops that break their definition or their dialect's rules.
func.func @f(%a: i32) {
  %0 = "arith.addi"(%a) : (i32) -> i32
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.addf %a, %a : i32
  return
}
// -----
func.func @f(%a: i32) {
  %0 = "arith.addi"(%a, %a) : (i32, i32) -> i64
  return
}
// -----
func.func @f(%a: i32) {
  %0 = "arith.cmpi"(%a, %a) : (i32, i32) -> i1
  return
}
// -----
func.func @f(%a: i32) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i32, i32) -> i1
  return
}
// -----
func.func @f(%a: i32) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 0}> : (i32, i32) -> vector<2xi1>
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.cmpi less, %a, %a : i32
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a overflow<wrap> : i32
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a overflow<nsw> {overflowFlags = #arith.overflow<nuw>} : i32
  return
}
// -----
%0 = "arith.constant"() <{value = 1}> : () -> i32
// -----
%0 = arith.constant 1 : ui8
// -----
%0 = arith.constant [1]
// -----
func.func @f(%a: i32) {
  %0 = arith.extsi %a : i32 to i8
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.extsi %a : i32 to vector<2xi64>
  return
}
// -----
func.func @f(%c: i1) {
  "cf.cond_br"(%c)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^end:
  return
}
// -----
func.func @f(%c: i1) {
  "cf.cond_br"(%c)[^end, ^end] <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (i1) -> ()
^end:
  return
}
// -----
func.func @f(%c: i1) {
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}
// -----
func.func @f(%n: index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
  }
  return
}
// -----
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %0 = memref.load %m[] : memref<2xf32>
  return
}
// -----
func.func @f() {
  %0 = memref.alloc() : memref<?xf32>
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %0 = memref.subview %m[1] [1] [1] : memref<2xf32> to memref<1xf32>
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %0 = tensor.extract_slice %t[1] [2] [1] : tensor<2xf32> to tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<5xf32>
  return
}
// -----
func.func @f(%a: i32) {
  %0 = tensor.from_elements %a : tensor<2xi32>
  return
}
