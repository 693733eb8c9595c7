#!/usr/bin/env python3
"""Races graft-opt against upstream MLIR 22, and prints each phase as MLIR's time over graft's."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from clean_ups import CLEAN_UPS
from real import REAL
from shapes import SHAPES
from workloads import WORKLOADS

ROOT = Path(__file__).resolve().parents[2]
CASES = REAL | WORKLOADS | SHAPES | CLEAN_UPS
COLUMNS = ("whole", "compile", "parse", "rewrite", "print", "memory")
Figures = dict[str, float]


def build() -> tuple[Path, Path]:
    """Returns the peer and graft-opt."""
    subprocess.run([ROOT / "tools/install", "debian", "mlir-22-tools", "time"], check=True)
    targets = ["//tools/benchmark:mlir_reference", "//tools:graft-opt"]
    subprocess.run([ROOT / "tools/bazel", "build", *targets], cwd=ROOT, check=True)
    return ROOT / "bazel-bin/tools/benchmark/mlir_reference", ROOT / "bazel-bin/tools/graft-opt"


def measure(command: list[str], output: Path) -> Figures:
    # A child's own peak would include this script's memory at the fork; GNU time's does not.
    timed = ["/usr/bin/time", "-f%M", *command, "--timing=json"]
    with output.open("wb") as file:
        start = time.perf_counter()
        run = subprocess.run(timed, stdout=file, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
    if run.returncode:
        sys.exit(f"{command[0]} failed:\n{run.stderr}")
    *_, phases, peak_kb = run.stderr.splitlines()
    figures: Figures = json.loads(phases)
    # A peer that gives its own total is part of a larger program, whose memory says nothing.
    return (
        figures
        if "whole" in figures
        else figures | {"whole": seconds, "memory": int(peak_kb) / 1024}
    )


def without_locations(output: Path) -> bytes:
    """The parts of a fused location are in another order on purpose, and so are their aliases."""
    return re.sub(rb"(?m)^#loc.*\n|loc\([^\n)]*\)", b"", output.read_bytes()).strip()


def race(commands: list[list[str]], folder: Path, repeats: int) -> list[Figures]:
    """The programs take turns. Noise only adds, so each figure is the least of its runs."""
    outputs = [folder / f"output{i}.mlir" for i in range(len(commands))]
    rounds = [list(map(measure, commands, outputs)) for _ in range(repeats)]
    if len(set(map(without_locations, outputs))) != 1:
        sys.exit(f"the outputs differ for {commands[0]}")
    return [
        {column: min(run[column] for run in runs) for column in COLUMNS if column in runs[0]}
        for runs in zip(*rounds, strict=True)
    ]


def cell(column: str, theirs: float | None, ours: float) -> str:
    if theirs is None:
        return ""
    scale, unit = (1, "MB") if column == "memory" else (1000, "ms")
    return f"{theirs / max(ours, 1e-6):.1f}× ({ours * scale:.1f} {unit})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"default: all of {', '.join(CASES)}")
    parser.add_argument("--ops", type=int, default=200_000)
    parser.add_argument("--rules", type=int, default=2_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")

    peer, graft = build()
    print(f"MLIR / graft (graft's own figure), --jobs={args.jobs} on {os.cpu_count()} cores\n")
    print(f"| case | {' | '.join(COLUMNS)} |\n|---|{'---:|' * len(COLUMNS)}")
    for name in args.cases or CASES:
        case = CASES[name](random.Random(args.seed), args.ops, args.rules)
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "patterns.mlir").write_text(case.patterns)
            (folder / "input.mlir").write_text(case.input)
            flags = [f"{folder}/input.mlir", f"--jobs={args.jobs}", *case.flags]
            flags += [f"--patterns={folder}/patterns.mlir"] if case.patterns else []
            rival = case.peer or [
                str(peer),
                "--per-function",
                *(["--load=llvm"] * ("llvm." in case.patterns)),
            ]
            commands = [[*rival, *flags], [str(graft), *flags]]
            theirs, ours = race(commands, folder, args.repeats)
        cells = (cell(column, theirs.get(column), ours[column]) for column in COLUMNS)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
