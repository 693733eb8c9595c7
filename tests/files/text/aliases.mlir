#unused = affine_map<(i) -> (i + 9)>
#shift = affine_map<(i) -> (i + 1)>
func.func @f(%a: memref<2xf32, affine_map<(i) -> (i + 2)>> {demo.map = affine_map<(i) -> (i + 3)>}) attributes {demo.map = #shift} {
  // Regions come before types, and types before attributes.
  %0 = "demo.op"() <{only_here = affine_map<(i) -> (i + 4)>, also_elsewhere = #shift}> ({
    "demo.inner"() {map = affine_map<(i) -> (i + 5)>, set = affine_set<(i) : (i >= 0)>} : () -> ()
  }) {map = affine_map<(i) -> (i + 6)>, place = loc("a"("b":1:2)), id = distinct[0]<[#shift]>} : () -> memref<2xf32, affine_map<(i) -> (i + 7)>>
  return
}
func.func private @g(i32 {demo.map = affine_map<(i) -> (i + 8)>})
