func.func @unmask(%byte: i8, %key: i32) -> i8 {
  %0 = arith.extui %byte : i8 to i32
  %1 = arith.xori %key, %0 : i32
  %2 = arith.xori %1, %key : i32
  %3 = arith.trunci %2 : i32 to i8
  return %3 : i8
}
