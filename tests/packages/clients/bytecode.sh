#!/usr/bin/env bash
# As flags.sh, for MLIR bytecode. Add to it and change nothing.
set -euo pipefail
trap 'echo "bytecode.sh:$LINENO failed" >&2' ERR

graft-opt examples/fold/input.mlir --emit-bytecode --emit-bytecode-version=5 -o input.mlirbc
graft-opt examples/fold/rules.mlir --emit-bytecode -o rules.mlirbc
graft-opt input.mlirbc --in-place --patterns=rules.mlirbc
[[ $(head -c 2 input.mlirbc) == ML ]]
graft-opt input.mlirbc | cmp - clients/folded.mlir
