#!/usr/bin/env python3
"""Races graft-opt on MLIR bytecode: against mlir-opt without weights, and against cp with them."""

import argparse
import random
import subprocess
import tempfile
import time
from pathlib import Path

from real import REAL
from shapes import SHAPES
from workloads import WORKLOADS

ROOT = Path(__file__).resolve().parents[2]
GRAFT = ROOT / "bazel-bin/tools/graft-opt"
MLIR_OPT = ["mlir-opt-22", "--allow-unregistered-dialect", "--mlir-disable-threading"]
CASES = REAL | WORKLOADS | SHAPES
WITHOUT_WEIGHTS = ("peephole", "fusion", "many_blocks", "clang_O0", "clang_O2_g")
RULE = "Pattern => replace op<demo.old>(x: Value) with op<demo.new>(x);"
Command = list[str | Path]


def measure(command: Command, output: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    run = subprocess.run(["/usr/bin/time", "-f%M", *command], stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - start, int(run.stderr.split()[-1]) / 1024


def race(name: str, theirs: Command, ours: Command, output: Path, repeats: int) -> None:
    """Leaves graft's output."""
    rounds = [(*measure(theirs, output), *measure(ours, output)) for _ in range(repeats)]
    their_time, _, our_time, memory = (min(each[i] for each in rounds) for i in range(4))
    ratio = f"{their_time / our_time:.1f}× ({our_time * 1000:.0f} ms)"
    print(f"| {name} | `{theirs[0]}` | {ratio} | {memory:.0f} MB |", flush=True)


def text_of(bytecode: Path) -> bytes:
    return subprocess.check_output([*MLIR_OPT, "--mlir-print-op-generic", bytecode])


def write_model(path: Path, as_resources: bool, megabytes: int, rng: random.Random) -> None:
    """A chain of layers with 16 MB of weights each, as text."""
    layers, size = range(megabytes // 16), 16 << 20
    tensor, noise = f"tensor<{size // 4}xf32>", rng.randbytes(size - 4).hex()
    with path.open("w") as file:
        for i in layers:
            value = f"dense_resource<w{i}>" if as_resources else f'dense<"0x{i:08x}{noise}">'
            file.write(f"%w{i} = arith.constant {value} : {tensor}\n")
            file.write(f'"demo.old"(%w{i}) : ({tensor}) -> ()\n')
        for i in layers if as_resources else ():
            file.write(
                f'{{-# dialect_resources: {{builtin: {{w{i}: "0x40000000{i:08x}{noise}"}}}} #-}}\n'
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=200_000)
    parser.add_argument("--megabytes", type=int, default=2048, help="of weights")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    subprocess.run([ROOT / "tools/install", "debian", "mlir-22-tools", "time"], check=True)
    subprocess.run([ROOT / "tools/bazel", "build", "//tools:graft-opt"], cwd=ROOT, check=True)

    print("| case | peer | peer / graft | graft's memory |\n|---|---|---:|---:|")
    with tempfile.TemporaryDirectory() as temporary:
        text, given, output, rules = (
            Path(temporary, name) for name in ("text", "given", "output", "rules.pdll")
        )
        flags: Command = [given, "--emit-bytecode", "-o", output]
        for name in WITHOUT_WEIGHTS:
            text.write_text(CASES[name](random.Random(1), args.ops, 2000).input)
            subprocess.run([*MLIR_OPT, text, "--emit-bytecode", "-o", given], check=True)
            race(name, [*MLIR_OPT, *flags], [GRAFT, "--jobs=1", *flags], output, args.repeats)
            if text_of(output) != text_of(given):
                raise SystemExit(f"mlir-opt reads graft's output for {name} as other IR")
        rules.write_text(RULE)
        for name in ("dense_weights", "resource_weights"):
            write_model(text, name == "resource_weights", args.megabytes, random.Random(1))
            subprocess.run([GRAFT, text, "--emit-bytecode", "-o", given], check=True)
            text.unlink()
            copy: Command = ["cp", "--reflink=never", given, output]
            race(
                name, copy, [GRAFT, "--jobs=1", f"--patterns={rules}", *flags], output, args.repeats
            )
            if output.stat().st_size < args.megabytes // 16 << 24:
                raise SystemExit(f"graft's output for {name} lacks weights")


if __name__ == "__main__":
    main()
