!pair = tuple<i1, f32>
!signature = (i32) -> ()
"demo.scalars"() {types = [i0, i1, i16777215, si8, ui64, index, none, complex<f32>, complex<i1>]} : () -> ()
"demo.floats"() {types = [f16, bf16, tf32, f32, f64, f80, f128, f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3,
                          f8E4M3FN, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E5M2, f8E5M2FNUZ, f8E8M0FNU]} : () -> ()
"demo.vectors"() {types = [vector<f32>, vector<2x[4]xi8>, vector< [ 2 ] x 3 x index >]} : () -> ()
"demo.tensors"() {types = [tensor<f32>, tensor<0xf32>, tensor<0x0x?xbf16>, tensor<*xcomplex<f64>>,
                           tensor<1x!demo.t, "encoding">, tensor<2xvector<2xi1>, 1>]} : () -> ()
"demo.memrefs"() {types = [memref<f32>, memref<*xf32, 3>, memref<2xf32, 0>, memref<2xf32, 1 : i32>,
                           memref<2xf32, affine_map<(i) -> (i)>, "space">, memref<2xf32, affine_map<(i) -> (i * 2)>>,
                           memref<2x?xf32, strided<[?, -1], offset: ?>, 2>, memref<f32, strided<[], offset: 0>>,
                           memref<1xmemref<*xi8>, {space = 1}>]} : () -> ()
"demo.functions"() {types = [() -> (), (i1) -> (i1), () -> (() -> i1), ((i1) -> i1, !pair) -> (i1, i1)]} : () -> ()
"demo.tuples"() {types = [tuple<>, tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, !pair>]} : () -> ()
"demo.dialects"() {types = [!demo.plain, !demo<plain>, !demo.box<(a) -> [b], "c>">, !demo<"any text">, !demo<a b>]} : () -> ()
%0 = "demo.source"() : () -> i32
"demo.aliased"(%0) : !signature
