// Two roots: the op created at the first uses the result of the later one.
pdl.pattern @fuse : benefit(1) {
  %t = pdl.type
  %x = pdl.operand
  %root = pdl.operation "demo.first"(%x : !pdl.value) -> (%t : !pdl.type)
  %other = pdl.operation "demo.second"(%x : !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %r = pdl.result 0 of %other
    %new = pdl.operation "demo.bar"(%r : !pdl.value) -> (%t : !pdl.type)
    pdl.replace %root with %new
  }
}
// -----
module {
  func.func @f(%a: i32) {
    %0 = "demo.first"(%a) : (i32) -> i32
    %1 = "demo.second"(%a) : (i32) -> i32
    "demo.use"(%0, %1) : (i32, i32) -> ()
    return
  }
}
