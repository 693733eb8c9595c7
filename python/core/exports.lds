/* Another copy of LLVM in the process, such as MLIR's, must neither see this one nor replace it. */
{
  global: PyInit__core;
  local: *;
};
