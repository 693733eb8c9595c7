#!/usr/bin/env bash
# As flags.sh, for folding, CSE and stages. Add to it and change nothing.
set -euo pipefail
trap 'echo "stages.sh:$LINENO failed" >&2' ERR
input=examples/fold/input.mlir

graft-opt $input --fold --cse | grep -F 'arith.muli %arg0, %c8_i32' >/dev/null
graft-opt $input --stage=constants --fold --stage=shifts --patterns=examples/fold/rules.mlir --cse \
  --print-after=constants 2>between | cmp - clients/folded.mlir
grep -qF arith.muli between
graft-opt $input --keep-names | grep -F '%sum = ' >/dev/null
