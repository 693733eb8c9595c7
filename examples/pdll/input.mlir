func.func @scale(%x: i32) -> i32 {
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %0 = arith.muli %x, %c4 : i32
  %1 = arith.muli %c8, %0 : i32
  return %1 : i32
}
