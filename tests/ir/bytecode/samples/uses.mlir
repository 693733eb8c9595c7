// Values that are used before their definitions, and lists of uses in no natural order.
"demo.graph"() ({
  "demo.early"(%late#1, %late#1, %late#0) : (i32, i32, i32) -> ()
  "demo.outer"(%late#0) ({
    "demo.inner"(%late#0, %late#1) : (i32, i32) -> ()
  }) : (i32) -> ()
  %late:2 = "demo.late"(%late#0) : (i32) -> (i32, i32)
  "demo.after"(%late#1) : (i32) -> ()
}) : () -> ()
func.func @blocks(%x: i32, %c: i1) -> i32 {
  "demo.outer"(%x) ({
    "demo.inner"(%x) : (i32) -> ()
  }) : (i32) -> ()
  "demo.many"(%x, %x, %x, %x, %x, %x) : (i32, i32, i32, i32, i32, i32) -> ()
  cf.br ^define
^use:
  %square = arith.muli %y, %y : i32
  cf.cond_br %c, ^use, ^end(%square : i32)
^define:
  %y = arith.addi %x, %x : i32
  cf.br ^use
^end(%result: i32):
  return %result : i32
}
