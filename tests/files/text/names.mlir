// A module is a graph: values may be used before they are defined.
"demo.use"(%late#1, %99999999999, %007) : (i8, i1, i1) -> ()
%late:2, %single = "demo.three"() : () -> (i1, i8, i16)
%99999999999 = "demo.source"() : () -> i1
%007 = "demo.source"() : () -> i1
%7 = "demo.source"(%single#0) : (i16) -> i1
"demo.unnamed"() : () -> (i1, i1)

func.func @blocks(%arg1: i32, %argument: i32) {
  "demo.br"(%arg1)[^loop, ^loop] : (i32) -> ()
^exit:
  "demo.use"(%inside) : (i32) -> ()
  return
^loop(%i: i32):
  %inside = "demo.regions"() ({
  ^exit(%a: i1):
    %c = arith.constant 1 : i32
    "demo.br"()[^loop] : () -> ()
  ^loop:
    "demo.end"(%c, %a) : (i32, i1) -> ()
  }, {
  }, {
  ^empty:
  }, {
    %c = arith.constant 1 : i32
    %d = arith.constant 2 : i32
    "demo.end"(%c, %d) : (i32, i32) -> ()
  }) : () -> i32
  %one = arith.constant 1 : i32
  %again = arith.constant 1 : i32
  "demo.br"()[^loop, ^exit] : () -> ()
^unreachable:
  "demo.br"()[^loop] : () -> ()
}

module @inner {
  func.func @sibling(%x: i32) {
    %one = arith.constant 1 : i32
    "demo.scope"() ({
      builtin.module {}
      "demo.end"() : () -> ()
    }) : () -> ()
    return
  }
}
