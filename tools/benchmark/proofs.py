#!/usr/bin/env python3
"""Times graft-opt --prove on the peephole rules, with one job."""

import collections
import json
import random
import subprocess
import time
from pathlib import Path

import workloads

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    subprocess.run([ROOT / "tools/install", "debian", "z3"], check=True)
    subprocess.run([ROOT / "tools/bazel", "build", "//tools:graft-opt"], cwd=ROOT, check=True)
    rules = workloads.peephole(random.Random(1), 1, 0).patterns
    command = [f"{ROOT}/bazel-bin/tools/graft-opt", "--prove=json", "--patterns=-", "--jobs=1"]
    start = time.perf_counter()
    lines = subprocess.check_output(command, input=rules, text=True).splitlines()
    seconds = time.perf_counter() - start
    verdicts = collections.Counter(json.loads(line)["verdict"] for line in lines)
    print(", ".join(f"{count} {name}" for name, count in verdicts.items()), f"in {seconds:.1f} s")


if __name__ == "__main__":
    main()
