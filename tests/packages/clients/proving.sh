#!/usr/bin/env bash
# As flags.sh, for the prover. Add to it and change nothing.
set -euo pipefail
trap 'echo "proving.sh:$LINENO failed" >&2' ERR
rules=--patterns=examples/prove/rules.pdll

graft-opt --prove $rules --disable-patterns=Halve --prove-meanings=examples/prove/meanings.pdll \
  --prove-widths=4,8 --prove-time-limit=300 --warnings-as-errors 2>/dev/null
graft-opt --prove=json $rules --enable-patterns=Halve >proofs || [[ $? == 1 ]]
grep -q '"pattern":"Halve","verdict":"refuted".*"counterexample":"func.func' proofs
