"""Prints what the workloads cost from Python, over what they cost in graft-opt.

tools/bazel build //tools:graft-opt && tools/bazel run //python -- tools/benchmark/from_python.py
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from workloads import WORKLOADS

import graft

GRAFT_OPT = Path(__file__).resolve().parents[2] / "bazel-bin/tools/graft-opt"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(input: Path, rules: Path) -> tuple[float, float, float, float]:
    """The rewrite alone from C++ and from Python, then the whole job from each."""
    command = [str(GRAFT_OPT), str(input), f"--patterns={rules}", "--jobs=1", "--timing=json"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    phases = json.loads(run.stderr.splitlines()[-1])

    with graft.Context():
        patterns, module = graft.PatternSet(rules), graft.Module.parse_file(input, jobs=1)
        patterns.compile()
        rewrite = seconds(lambda: patterns.apply(module, jobs=1))
    text, outputs = input.read_text(), []
    whole = seconds(lambda: outputs.append(graft.rewrite(text, rules, jobs=1)))
    if outputs != [run.stdout]:
        raise SystemExit("the outputs differ")
    return phases["rewrite"], rewrite, sum(phases.values()), whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=200_000)
    parser.add_argument("--repeats", type=int, default=9)
    args = parser.parse_args()

    print("| case | `PatternSet.apply` | `graft.rewrite` |\n|---|---:|---:|")
    for name, generate in WORKLOADS.items():
        case = generate(random.Random(1), args.ops, 2_000)
        with tempfile.TemporaryDirectory() as folder:
            input, rules = Path(folder, "input.mlir"), Path(folder, "rules.mlir")
            input.write_text(case.input)
            rules.write_text(case.patterns)
            # Noise only adds, so each figure is the least of its runs.
            runs = [race(input, rules) for _ in range(args.repeats)]
        best = [min(times) for times in zip(*runs, strict=True)]
        cells = (f"{best[i + 1] / best[i]:.2f}× ({best[i + 1] * 1000:.1f} ms)" for i in (0, 2))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
