// Adds up the steps that the Collatz sequences of 1 to 20 take to reach 1.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c21 = arith.constant 21 : i32
  %total = scf.for %start = %c1 to %c21 step %c1 iter_args(%sum = %c0) -> (i32) : i32 {
    %last:2 = scf.for %i = %c0 to %c21 step %c1 iter_args(%n = %start, %steps = %sum) -> (i32, i32) : i32 {
      %done = arith.cmpi eq, %n, %c1 : i32
      %next:2 = scf.if %done -> (i32, i32) {
        scf.yield %n, %steps : i32, i32
      } else {
        %odd = arith.trunci %n : i32 to i1
        %m = scf.if %odd -> (i32) {
          %triple = arith.muli %n, %c3 : i32
          %up = arith.addi %triple, %c1 : i32
          scf.yield %up : i32
        } else {
          %half = arith.divui %n, %c2 : i32
          scf.yield %half : i32
        }
        %more = arith.addi %steps, %c1 : i32
        scf.yield %m, %more : i32, i32
      }
      scf.yield %next#0, %next#1 : i32, i32
    }
    scf.yield %last#1 : i32
  }
  return %total : i32
}
