// Expands a linear interpolation into three ops that feed one another; all
// three are inserted before the root, in the order they are created.
pdl.pattern @expand_lerp : benefit(1) {
  %t = type
  %a = operand
  %b = operand
  %w = operand
  %root = operation "demo.lerp"(%a, %b, %w : !pdl.value, !pdl.value, !pdl.value) -> (%t : !pdl.type)
  rewrite %root {
    %sub = operation "demo.sub"(%b, %a : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %d = result 0 of %sub
    %mul = operation "demo.mul"(%d, %w : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    %m = result 0 of %mul
    %add = operation "demo.add"(%a, %m : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    replace %root with %add
  }
}
// -----
func.func @f(%a: f32, %b: f32, %w: f32) -> f32 {
  %0 = "demo.lerp"(%a, %b, %w) : (f32, f32, f32) -> f32
  return %0 : f32
}
