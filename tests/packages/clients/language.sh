#!/usr/bin/env bash
# Rules written against the first release of the rule language and of --driver=convert. They must
# work with every later one, so add to this and change nothing.
set -euo pipefail
trap 'echo "language.sh:$LINENO failed" >&2' ERR
has() { grep -F -- "$1" >/dev/null; }

cat >language.mlir <<'END'
func.func @f(%x: tensor<2x3xf32>) -> tensor<3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.reduce(%0 init: %zero) applies stablehlo.add across dimensions = [1]
    : (tensor<3x2xf32>, tensor<f32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
END
cat >language.pdll <<'END'
Convert type<f32> => type<f64>;
Pattern SumInPlace {
  let moved = op<stablehlo.transpose>(x: Value);
  let root = op<stablehlo.reduce>(moved, op<stablehlo.constant> {value = 0}) region(a, b) {
    op<stablehlo.return>(op<stablehlo.add>(a, b) or op<stablehlo.add>(b, a));
  };
  x.rank == 2 and not (dynamic in x.shape);
  rewrite root with {
    let sum = root.with(x, root.init_values) {dimensions = [moved.permutation[d] for d in root.dimensions]};
    replace root with op<func.call>(x) {callee = outline("sum", x, sum)} -> (root.types);
  };
}
END
graft-opt language.mlir --patterns=language.pdll | tee language.out | has "call @sum(%arg0)"
has "across dimensions = [0]" <language.out
graft-opt language.out --patterns=language.pdll --driver=convert | has "@sum(%arg0: tensor<2x3xf64>)"
