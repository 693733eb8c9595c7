// ARGS: --patterns=features.td -I "$(llvm-config-22 --includedir)" --mlir-print-debuginfo --mlir-print-local-scope
func.func @symbols(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0 = arith.maxsi %a, %a : i32
  %1 = arith.maxsi %a, %b : i32
  %2 = arith.addi %a, %b overflow<nsw> : i32
  %3 = arith.subi %2, %b overflow<nsw> : i32
  %4 = arith.subi %2, %b : i32
  return %0, %1, %3, %4 : i32, i32, i32, i32
}
func.func @either(%a: i32) -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %0 = arith.ori %a, %zero : i32
  %1 = arith.ori %zero, %a : i32
  %2 = arith.ori %a, %a : i32
  return %0, %1, %2 : i32, i32, i32
}
func.func @constraints(%a: i32, %w: i64, %t: tensor<2xi8>, %u: tensor<2xi32>, %c: i1) {
  %0 = arith.minsi %a, %a : i32
  %1 = arith.minsi %w, %w : i64
  %2 = arith.maxui %t, %t : tensor<2xi8>
  %3 = arith.maxui %u, %u : tensor<2xi32>
  %seven = arith.constant 7 : i32
  %eight = arith.constant 8 : i32
  %4 = arith.remsi %a, %seven : i32
  %5 = arith.remsi %a, %eight : i32
  %6 = arith.cmpi sgt, %a, %seven : i32
  %7 = arith.cmpi sge, %a, %seven : i32
  %wide = arith.extsi %a : i32 to i64
  %8 = arith.trunci %wide : i64 to i32
  %other = arith.extsi %a : i32 to i64
  %9 = arith.trunci %other : i64 to i16
  %10 = math.absi %c : i1
  %11 = math.absi %a : i32
  %12 = arith.divui %a, %seven : i32
  %13 = arith.divui %seven, %a : i32
  "t.use"(%0, %1, %2, %3) : (i32, i64, tensor<2xi8>, tensor<2xi32>) -> ()
  "t.use"(%4, %5, %6, %7, %8, %9) : (i32, i32, i1, i1, i32, i16) -> ()
  "t.use"(%10, %11, %12, %13) : (i1, i32, i32, i32) -> ()
  return
}
func.func @results(%a: i32, %b: i32, %m: memref<i32>) {
  %0:2 = arith.mulsi_extended %a, %b : i32
  %1:2 = arith.mulsi_extended %b, %a : i32
  %2:2 = arith.mului_extended %a, %a : i32
  %3 = math.ctpop %2#1 : i32
  %4 = arith.ceildivui %a, %b : i32
  %5 = math.ctlz %a : i32
  %loaded = memref.load %m[] : memref<i32>
  %6 = math.cttz %loaded : i32
  %7 = arith.floordivsi %a, %b : i32
  %shifted = arith.shrsi %a, %b : i32
  %8 = arith.ceildivsi %shifted, %b : i32
  "t.use"(%0#0, %1#1, %3, %4, %5, %6, %7, %8) : (i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}
func.func @groups(%x: f32, %y: f32, %t: tensor<2x2xf32>, %i: index, %j: index) {
  %minus = arith.negf %y : f32
  %0 = tensor.from_elements %x, %minus : tensor<2xf32>
  %1 = tensor.from_elements %x, %minus, %x : tensor<3xf32>
  %cast = tensor.cast %t : tensor<2x2xf32> to tensor<?x?xf32>
  %2 = tensor.extract %cast[%i, %i] : tensor<?x?xf32>
  %3 = tensor.extract %cast[%i, %j] : tensor<?x?xf32>
  %4 = memref.alloc(%i) {alignment = 16} : memref<?xf32>
  %5 = memref.alloc(%j) : memref<?xf32>
  memref.copy %4, %4 : memref<?xf32> to memref<?xf32>
  memref.copy %4, %5 : memref<?xf32> to memref<?xf32>
  "t.use"(%0, %1, %2, %3) : (tensor<2xf32>, tensor<3xf32>, f32, f32) -> ()
  return
}
func.func @benefits(%x: f32) -> (f32, f32, f32, f32) {
  %0 = math.asin %x : f32
  %1 = math.sin %0 : f32
  %2 = math.sin %x fastmath<fast> : f32
  %3 = math.acos %x : f32
  %4 = math.cos %3 : f32
  %5 = math.exp %x : f32
  return %1, %2, %4, %5 : f32, f32, f32, f32
}
