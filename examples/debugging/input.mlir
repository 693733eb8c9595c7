func.func @scale(%x: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %eight = arith.constant 8 : i64
  %sum = arith.addi %x, %zero : i64
  %product = arith.muli %sum, %eight : i64
  return %product : i64
}
