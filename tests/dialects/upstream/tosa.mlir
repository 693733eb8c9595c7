// FILES: Tosa/IR/TosaOps Complex/IR/ComplexOps
func.func @tosa(%t: tensor<2x3xf32>, %c: tensor<i1>, %z: complex<f32>) {
  %0 = tosa.maximum %t, %t {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.reshape %1, %2 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  %4 = tosa.cond_if %c : tensor<i1> -> tensor<6xf32> {
    tosa.yield %3 : tensor<6xf32>
  } else {
    tosa.yield %3 : tensor<6xf32>
  }
  %5 = tosa.cond_if %c (%a = %3) : tensor<i1> (tensor<6xf32>) -> tensor<6xf32> {
  ^bb0(%a: tensor<6xf32>):
    tosa.yield %a : tensor<6xf32>
  } else {
  ^bb0(%a: tensor<6xf32>):
    tosa.yield %a : tensor<6xf32>
  }
  %6 = tosa.while_loop (%a = %3) : (tensor<6xf32>) -> tensor<6xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<6xf32>):
    tosa.yield %a : tensor<6xf32>
  }
  %7 = complex.abs %z fastmath<fast> : complex<f32>
  %8 = complex.create %7, %7 : complex<f32>
  return
}
