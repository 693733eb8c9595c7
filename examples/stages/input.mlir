func.func @area(%side: i32, %margin: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  %width = arith.addi %side, %margin : i32
  %height = arith.addi %margin, %side : i32
  %square = arith.muli %width, %height : i32
  %all = arith.muli %four, %square : i32
  return %all : i32
}
