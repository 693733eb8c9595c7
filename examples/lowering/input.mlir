func.func @polynomial(%x: f32) -> f32 {
  %fifth = "toy.pow"(%x) {exponent = 5} : (f32) -> f32
  %inverse = "toy.pow"(%x) {exponent = -1} : (f32) -> f32
  %sum = "toy.sum"(%fifth, %x, %inverse) : (f32, f32, f32) -> f32
  return %sum : f32
}
