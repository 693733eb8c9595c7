// FILES: GPU/IR/GPUOps Linalg/TransformOps/LinalgTransformOps
// Dialects that graft has no hooks for, but for the directives that they share with others.
func.func @directives(%m: memref<2xf32>, %op: !transform.any_op) {
  %0 = gpu.wait async
  %1 = gpu.memcpy async [%0] %m, %m : memref<2xf32>, memref<2xf32>
  gpu.wait [%0, %1]
  %2 = gpu.thread_id y
  %3 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
  return
}
