// Each builtin type, attribute and location, and each form that its encoding has.
#shared = distinct[0]<"once">
"demo.types"() {
  numbers = [i1, si7, ui64, i200, index, bf16, f16, tf32, f32, f64, f80, f128, f8E5M2, none],
  shaped = [tensor<2x?xf32>, tensor<*xi8>, tensor<4xf32, "encoded">, vector<2x[4]xi1>, vector<f32>],
  memrefs = [memref<f32>, memref<2x?xf32, 3>, memref<4xi8, strided<[2], offset: ?>>,
             memref<*xf32>, memref<*xf32, "far">, memref<2x2xf32, affine_map<(i, j) -> (j, i)>>],
  others = [complex<f32>, tuple<>, tuple<i1, tuple<f32>>, () -> (), (i1, i2) -> (i3, i4),
            !demo.own<"text">]
} : () -> ()
"demo.attributes"() {
  integers = [true, -1 : i8, 255 : ui8, -300 : i16, 9223372036854775807, -2 : index, -1 : i65,
              0 : i128, 18446744073709551616 : i200],
  floats = [1.5 : f8E5M2, -0.0 : bf16, 0x7FC00001 : f32, 2.5, 1.0 : f80, 3.0 : f128],
  strings = ["", "plain", "a\00b", "typed" : i32],
  symbols = [@flat, @outer::@middle::@inner],
  arrays = [array<i1: true, false>, array<i64>, array<f32: 1.0, 2.0>],
  texts = [affine_set<(d0) : (d0 >= 0)>, #demo.own<[1, 2]> : i32, #demo<"any text">],
  distinct = [#shared, #shared, distinct[1]<"once">],
  nested = {a, b = {}}
} : () -> ()
"demo.elements"() {
  dense = [dense<[1, 2]> : tensor<2xi32>, dense<7.0> : vector<3xf16>, dense<> : tensor<0xi32>,
           dense<[-1, 1]> : tensor<2xi4>, dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>],
  truths = [dense<true> : tensor<20xi1>, dense<false> : tensor<3xi1>, dense<true> : tensor<i1>,
            dense<[true, false]> : tensor<2xi1>,
            dense<[true, false, true, true, false, false, true, false, true]> : tensor<9xi1>],
  strings = [dense<"same"> : tensor<2x!demo.string>, dense<["a", "b"]> : tensor<2x!demo.string>],
  sparse = [sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, sparse<> : tensor<2xf32>],
  resources = [dense_resource<small> : tensor<2xi8>, dense_resource<aligned> : tensor<1xi64>]
} : () -> ()
"demo.point"() : () -> () loc("a.py":1:2)
"demo.columns"() : () -> () loc("a.py":1:2 to :9)
"demo.lines"() : () -> () loc("a.py":1:2 to 3:4)
"demo.called"() : () -> () loc(callsite("f"("a.py":1:2) at "g"))
"demo.fused"() : () -> () loc(fused<"why">["a", fused["b", "c"]])
"demo.arguments"() ({
^entry(%known: i32 loc("a.py":5:6), %unknown: i32 loc(unknown)):
  "demo.end"() : () -> () loc(unknown)
}, {}) : () -> ()
{-# dialect_resources: {builtin: {small: "0x010000000102", aligned: "0x100000000102030405060708"}} #-}
