#!/usr/bin/env bash
# Runs the Python that the package is built for, with the package on its path.
#
#   run.sh INTERPRETER SITE ARGUMENT...    the first two are relative to the runfiles
set -euo pipefail
runfiles=${TEST_SRCDIR:-$0.runfiles}
export PYTHONPATH=$runfiles/$2${PYTHONPATH:+:$PYTHONPATH} PYTHONDONTWRITEBYTECODE=1
exec "$runfiles/$1" "${@:3}"
