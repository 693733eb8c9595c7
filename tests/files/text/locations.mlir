// ARGS: --mlir-print-debuginfo
#early = loc("early":1:2)
module {
  func.func @f(%a: i32 loc(#late), %b: i32 loc("name"(#early))) {
    "demo.range"() : () -> () loc("file":1:2 to 3:4)
    "demo.range"() : () -> () loc("file":1:2 to :4)
    "demo.line"() : () -> () loc("file":7)
    "demo.call"() : () -> () loc(callsite("callee" at callsite(#early at "main")))
    "demo.fused"() : () -> () loc(fused["a", unknown, fused["b", "a"]])
    "demo.fused"() : () -> () loc(fused<"metadata">[#early])
    "demo.fused"() : () -> () loc(fused[])
    "demo.br"()[^next] : () -> () loc(#late)
  ^next(%c: i32 loc("argument")):
    return loc(#later)
  } loc(#early)
} loc(unknown)
#late = loc("late")
#later = loc("later"(#late))
