func.func @echo(%voice: !stream.signal<f32>) {
  %near = stream.delay %voice by 100 : <f32>
  %far = stream.delay %near by 300 : <f32>
  %now = stream.delay %voice by 0 : <f32>
  %both = stream.mix %now, %far round down : <f32>
  stream.play %both : <f32>
  return
}
