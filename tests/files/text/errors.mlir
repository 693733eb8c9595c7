// ARGS: --split-input-file
demo.loop %i
// -----
"demo.op"() : () -> i32 )
// -----
module {
// -----
"demo.op
// -----
"demo.\q"() : () -> ()
// -----
""() : () -> ()
// -----
“demo.op”() : () -> ()
// -----
%0 = "demo.source"() : () -> i32
%0 = "demo.source"() : () -> i32

// -----
%0 = "demo.source"() : () -> i32
"demo.use"(%0) : (f32) -> ()
// -----
"demo.use"(%0) : (f32) -> ()
%0 = "demo.source"() : () -> i32

// -----
"demo.use"(%x, %x) : (i1, i8) -> ()
// -----
"demo.use"(%x) : (i1) -> ()
// -----
%0 = "demo.source"() : () -> i32
"demo.use"(%0#1) : (i32) -> ()
// -----
%0 = "demo.source"() : () -> i32
"demo.use"(%0) : () -> ()
// -----
%a, %b = "demo.op"() : () -> i32
// -----
%a:0 = "demo.op"() : () -> ()
// -----
"demo.scope"() ({
  %0 = "demo.source"() : () -> i32
}) : () -> ()
"demo.use"(%0) : (i32) -> ()
// -----
"demo.scope"() ({
  "demo.br"()[^gone] : () -> ()
}) : () -> ()
// -----
"demo.scope"() ({
^a:
^a:
}) : () -> ()
// -----
func.func @f(%a: i32) {
^entry:
  return
}
// -----
#a = 1
#a = 2
// -----
#demo.a = 1
// -----
"demo.op"() {a = #a} : () -> ()
// -----
"demo.op"() : () -> () loc(#never)
// -----
"demo.op"() : () -> () loc(#a)
#a = 1
// -----
"demo.op"() {a, a} : () -> ()
// -----
"demo.op"() {a = i16777216} : () -> ()
// -----
"demo.op"() {a = vector<0xf32>} : () -> ()
// -----
"demo.op"() {a = tensor<2xtuple<>>} : () -> ()
// -----
"demo.op"() {a = complex<index>} : () -> ()
// -----
"demo.op"() {a = memref<2xf32, affine_map<(i, j) -> (i)>>} : () -> ()
// -----
"demo.op"() {a = memref<2xf32, [1]>} : () -> ()
// -----
"demo.op"() {a = 256 : i8} : () -> ()
// -----
"demo.op"() {a = 128 : si8} : () -> ()
// -----
"demo.op"() {a = -1 : ui8} : () -> ()
// -----
"demo.op"() {a = 1 : f32} : () -> ()
// -----
"demo.op"() {a = 1.0 : i32} : () -> ()
// -----
"demo.op"() {a = 0x1FFFF : f16} : () -> ()
// -----
"demo.op"() {a = -1.0 : f8E8M0FNU} : () -> ()
// -----
"demo.op"() {a = 1 : tuple<>} : () -> ()
// -----
"demo.op"() {a = array<i3: 1>} : () -> ()
// -----
"demo.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()
// -----
"demo.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()
// -----
"demo.op"() {a = dense<[[1], [2, 3]]> : tensor<2x1xi8>} : () -> ()
// -----
"demo.op"() {a = dense<1> : tensor<?xi8>} : () -> ()
// -----
"demo.op"() {a = dense<true> : tensor<2xi8>} : () -> ()
// -----
"demo.op"() {a = dense<"0x0G"> : tensor<1xi8>} : () -> ()
// -----
"demo.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()
// -----
"demo.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()
// -----
"demo.op"() {a = sparse<[[0, 0]], [1]> : tensor<2xi8>} : () -> ()
// -----
"demo.op"() {a = affine_map<(i, i) -> ()>} : () -> ()
// -----
"demo.op"() {a = affine_map<(i) -> (j)>} : () -> ()
// -----
"demo.op"() {a = affine_map<(i) -> (i * i)>} : () -> ()
// -----
"demo.op"() {a = affine_map<(i) -> (2 mod i)>} : () -> ()
// -----
"demo.op"() {a = affine_set<(i) : (i)>} : () -> ()
// -----
"demo.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()
// -----
"demo.op"() {a = #demo.box<(]>} : () -> ()
// -----
{-# dialect_resources: { builtin: { a: "0x03000000" } } #-}
// -----
{-# dialect_resources: { builtin: { a: "0x01" } } #-}
// -----
{-# unknown: {} #-}
