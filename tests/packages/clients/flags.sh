#!/usr/bin/env bash
# A script written against the first release's flags. It must pass with every later one, so add to it
# and change nothing. It runs beside the examples, with graft-opt on the PATH.
set -euo pipefail
trap 'echo "flags.sh:$LINENO failed" >&2' ERR

input=examples/fold/input.mlir
fold=("$input" --patterns=examples/fold/rules.mlir)
has() { grep -F -- "$1" >/dev/null; }
is_folded() { cmp - clients/folded.mlir; }
fails() {
  local status=0
  graft-opt "$@" >output 2>errors || status=$?
  [[ $status == 1 && ! -s output ]] && has "error: " <errors
}
# The Python expression must hold of `lines`, the JSON Lines on standard input.
json() { python3 -c "import json, sys; lines = [*map(json.loads, sys.stdin)]; assert $1, lines"; }

graft-opt "${fold[@]}" | is_folded
graft-opt - --patterns=examples/fold/rules.mlir <$input | is_folded
graft-opt "${fold[@]}" -o folded --driver=greedy --top-down --max-iterations=5 --max-rewrites=2 \
  --jobs=2 --emit=ir --warnings-as-errors --allow-unregistered-dialect
is_folded <folded
graft-opt "${fold[@]}" --driver=walk | has "arith.constant 8"
fails "${fold[@]}" --max-rewrites=1
fails missing.mlir

graft-opt $input --mlir-print-op-generic | has '"arith.addi"'
graft-opt $input --mlir-print-debuginfo --mlir-print-local-scope | has 'input.mlir":4:12)'
printf '// expected-error @+1 {{}}\nnonsense\n// -----\n' |
  graft-opt --split-input-file --verify-diagnostics | has module

graft-opt --patterns=examples/pdll/rules.pdll --emit=pdl | has pdl.pattern
graft-opt --patterns=examples/pdll/rules.pdll --emit=bytecode | has MergeShifts
graft-opt examples/lowering/input.mlir --patterns=examples/lowering/rules.mlir --skip-unlinked 2>errors | has toy.pow
fails --plugin=missing.so
graft-opt --list-natives | has int.add
mkdir -p included
echo 'class Dialect { string name = "mine"; } class Op { Dialect opDialect; string opName = "op"; }' >included/base.td
echo 'include "base.td" def Mine : Dialect; def : Op { let opDialect = Mine; }' >mine.td
graft-opt --dialect=mine.td -I included --list-dialects | has mine

graft-opt "${fold[@]}" --timing=json -o folded 2>&1 |
  json '{"compile", "parse", "rewrite", "verify", "print"} <= set(lines[-1])'
graft-opt "${fold[@]}" --trace=json -o folded 2>&1 |
  json '[(s["step"], s["pattern"], s["location"]["line"]) for s in lines] == [(1, "fold_add", 4), (2, "mul_to_shift", 5)]'
graft-opt "${fold[@]}" --trace=json -o folded 2>&1 |
  json '{"source", "root", "matched", "removed", "added", "modified", "replaced"} <= set(lines[0])'
graft-opt "${fold[@]}" --stats=json -o folded 2>&1 |
  json '(lines[0]["rewrites"], lines[0]["never_fired"]) == (2, ["fold_div"]) and {"name", "source", "attempts", "applications", "native_seconds"} <= set(lines[0]["patterns"][0])'

graft-opt --version | has "graft-opt"
graft-opt --help | has --patterns
graft-opt --patterns=examples/fold/rules.mlir --check
graft-opt "${fold[@]}" --explain=fold_add --at=4 -o folded 2>&1 | has fold_add
graft-opt "${fold[@]}" --stop-after=1 | has arith.muli
graft-opt "${fold[@]}" --enable-patterns='fold_*' --disable-patterns=fold_div | has arith.muli
graft-opt "${fold[@]}" --diff --color=never | has "+    %0 = arith.shli"
graft-opt "${fold[@]}" --report=report.html | is_folded
has mul_to_shift <report.html
cp $input one.mlir
cp $input two.mlir
graft-opt one.mlir two.mlir --in-place --patterns=examples/fold/rules.mlir
is_folded <two.mlir
