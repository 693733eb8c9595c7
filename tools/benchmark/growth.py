#!/usr/bin/env python3
"""Runs graft-opt on shapes that invite quadratic time, each at two sizes ten times apart."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PRELUDE = '#include "graft.pdll"\n'
RENAME = "Pattern => replace op<demo.foo>(x: Value) with op<demo.bar>(x);\n"


@dataclass
class Job:
    rules: str
    input: str
    flags: tuple[str, ...] = ()


Shape = Callable[[int], Job]
# Each shape, and the larger of its sizes.
SHAPES: dict[str, tuple[Shape, int]] = {}


def shape(size: int) -> Callable[[Shape], Shape]:
    def register(make: Shape) -> Shape:
        SHAPES[make.__name__] = make, size
        return make

    return register


def each(template: str, indices: int | Iterable[int], separator: str = "") -> str:
    """The template for each index, which takes the place of `$`."""
    indices = range(indices) if isinstance(indices, int) else indices
    return separator.join(template.replace("$", str(i)) for i in indices)


def listed(template: str, count: int) -> str:
    return each(template, count, ", ")


def function(body: str) -> str:
    return f"func.func @f(%x: i32, %n: index, %c: i1) {{\n{body}return\n}}\n"


def steps(count: int) -> str:
    return each('%v$ = "demo.foo"(%x) : (i32) -> i32\n', count)


def sink(template: str, count: int) -> str:
    return f'"demo.sink"({listed(template, count)}) : ({listed("i32", count)}) -> ()\n'


@shape(50_000)
def copied_attributes(n: int) -> Job:
    """`op.copy_attrs` on an op with many attributes."""
    rule = "let new = op<demo.new>; OpCopyAttrs(old, new); erase old;"
    return Job(
        f"{PRELUDE}Pattern {{ let old = op<demo.old>; rewrite old with {{ {rule} }}; }}\n",
        f'"demo.old"() {{{listed("k$ = $", n)}}} : () -> ()\n',
    )


def loop(n: int, initial: str, body: str, yielded: str) -> str:
    types = listed("i32", n)
    return (
        f"%r:{n} = scf.for %i = %n to %n step %n iter_args({listed(f'%a$ = {initial}', n)})"
        f" -> ({types}) {{\n{body}scf.yield {listed(yielded, n)} : {types}\n}}\n"
    )


@shape(100_000)
def carried_values(n: int) -> Job:
    """A loop whose carried values are each rewritten, top-down."""
    body = each('%v$ = "demo.foo"(%a$) : (i32) -> i32\n', n)
    return Job(RENAME, function(loop(n, "%x", body, "%v$")), ("--top-down",))


@shape(100_000)
def initial_values(n: int) -> Job:
    """A loop whose initial values are each rewritten."""
    return Job(RENAME, function(steps(n) + loop(n, "%v$", '"demo.effect"() : () -> ()\n', "%a$")))


@shape(100_000)
def affine_values(n: int) -> Job:
    """The same for an affine loop, whose verifier looks at where its bounds come from."""
    job = initial_values(n)
    text = job.input.replace("scf.for %i = %n to %n step %n", "affine.for %i = 0 to %n")
    return Job(job.rules, text.replace("scf.yield", "affine.yield"))


@shape(100_000)
def reduced_values(n: int) -> Job:
    """The same for a parallel loop, whose verifier looks at where its steps come from."""
    types = listed("i32", n)
    regions = listed("{\n^bb0(%a: i32, %b: i32):\nscf.reduce.return %a : i32\n}", n)
    text = (
        f"%r:{n} = scf.parallel (%i) = (%n) to (%n) step (%n) init ({listed('%v$', n)})"
        f' -> ({types}) {{\n"demo.effect"() : () -> ()\n'
        f"scf.reduce({listed('%x', n)} : {types}) {regions}\n}}\n"
    )
    return Job(RENAME, function(steps(n) + text))


@shape(100_000)
def many_results(n: int) -> Job:
    """A pure op whose results lose their users one by one, top-down."""
    cast = f"%r:{n} = builtin.unrealized_conversion_cast %x : i32 to {listed('i32', n)}\n"
    users = each('"demo.drop"(%r#$) : (i32) -> ()\n', n)
    return Job("Pattern => erase op<demo.drop>;\n", function(cast + users), ("--top-down",))


@shape(100_000)
def many_operands(n: int) -> Job:
    """An op that a rule looks at, and whose operands are each rewritten."""
    rules = RENAME + "Pattern => erase op<demo.sink>(xs: ValueRange) {absent = _: Attr};\n"
    return Job(rules, function(steps(n) + sink("%v$", n)))


@shape(100_000)
def returned_values(n: int) -> Job:
    """A function whose results are each rewritten."""
    types = listed("i32", n)
    body = f"{steps(n)}return {listed('%v$', n)} : {types}\n"
    return Job(RENAME, f"func.func @f(%x: i32) -> ({types}) {{\n{body}}}\n")


@shape(100_000)
def branch_operands(n: int) -> Job:
    """A branch whose operands are each rewritten."""
    branch = f"cf.br ^next({listed('%v$', n)} : {listed('i32', n)})\n"
    return Job(RENAME, function(f"{steps(n)}{branch}^next({listed('%b$: i32', n)}):\n"))


@shape(100_000)
def many_regions(n: int) -> Job:
    """An op with many regions, each with a rewrite."""
    cases = each('case $ {\n%v = "demo.foo"(%x) : (i32) -> i32\nscf.yield\n}\n', n)
    return Job(RENAME, function(f"scf.index_switch %n\n{cases}default {{\n}}\n"))


@shape(100_000)
def renamed_regions(n: int) -> Job:
    """`op.rename` on an op with many regions."""
    rule = 'let old = op<demo.old>; rewrite old with { OpRename(old, attr<"\\"demo.new\\"">); };'
    regions = listed('{\n"demo.end"() : () -> ()\n}', n)
    return Job(f"{PRELUDE}Pattern {{ {rule} }}\n", f'"demo.old"() ({regions}) : () -> ()\n')


@shape(100_000)
def dying_body(n: int) -> Job:
    """A loop whose effects are erased one by one, after many pure ops."""
    effects = each('"demo.drop"(%x) : (i32) -> ()\n', n)
    body = effects + "%p0 = arith.addi %x, %x : i32\n"
    body += "".join(f"%p{i + 1} = arith.addi %p{i}, %x : i32\n" for i in range(n))
    return Job("Pattern => erase op<demo.drop>;\n", function(loop(1, "%x", body, f"%p{n}")))


@shape(50_000)
def many_symbols(n: int) -> Job:
    """Functions that call themselves, whose calls are each rewritten."""
    rule = "op<demo.call> {to = to: Attr} with op<func.call> {callee = to} -> ()"
    text = each('func.func @f$() {\n"demo.call"() {to = @f$} : () -> ()\nreturn\n}\n', n)
    return Job(f"Pattern => replace {rule};\n", text)


def parts(n: int, *flags: str) -> Job:
    rules = each('Pattern => replace op<demo.a$> with op<demo.b> {k = attr<"$">};\n', n)
    text = each('"demo.a$"() : () -> ()\n', n, "// -----\n")
    return Job(rules, text, ("--split-input-file", *flags))


@shape(20_000)
def split_input(n: int) -> Job:
    """As many parts as rules."""
    return parts(n)


@shape(20_000)
def split_and_observed(n: int) -> Job:
    """The same, with statistics, a trace and an explanation."""
    return parts(n, "--stats", "--trace", "--explain=rules.pdll:1")


@shape(20_000)
def split_and_preserved(n: int) -> Job:
    """The same, under --preserve-text."""
    return parts(n, "--preserve-text")


@shape(20_000)
def expected_errors(n: int) -> Job:
    """Parts that each have the error that they expect."""
    text = each("// expected-error @+1 {{expected}}\n$\n", n, "// -----\n")
    return Job(RENAME, text, ("--split-input-file", "--verify-diagnostics"))


def comparisons(n: int, test: str) -> Job:
    rule = f"let a = op<demo.op> {{k = k: Attr}}; {test}; replace a with op<demo.b$>;"
    ops = each('"demo.op"() {k = $ : i32} : () -> ()\n', (i % (2 * n) for i in range(10 * n)))
    return Job(PRELUDE + each(f"Pattern {{ {rule} }}\n", n), function(ops))


@shape(10_000)
def compared_literals(n: int) -> Job:
    """Rules that differ only in `k == N`, on ten times as many ops."""
    return comparisons(n, "k == $")


@shape(10_000)
def compared_attributes(n: int) -> Job:
    """The same, with a call of `int.eq`."""
    return comparisons(n, 'IntEq(k, attr<"$ : i32">)')


@shape(100_000)
def preserved_text(n: int) -> Job:
    """One function with comments, each of whose ops becomes two, under --preserve-text."""
    rule = "op<demo.foo>(x: Value) -> (t: Type) with op<demo.bar>(op<demo.new>(x) -> (t))"
    text = function(steps(n).replace("\n", "  // A remark.\n"))
    return Job(f"Pattern => replace {rule};\n", text, ("--preserve-text",))


@shape(200_000)
def folded_chain(n: int) -> Job:
    """One function, each of whose ops folds once the one before it has."""
    links = "".join(f"%v{i + 1} = arith.addi %v{i}, %one : i32\n" for i in range(n))
    start = "%one = arith.constant 1 : i32\n%v0 = arith.constant 0 : i32\n"
    return Job(RENAME, function(f'{start}{links}"demo.use"(%v{n}) : (i32) -> ()\n'), ("--fold",))


@shape(200_000)
def folded_identities(n: int) -> Job:
    """A chain of `x + 0`, each link of which has a user."""
    links = "".join(f"%v{i + 1} = arith.addi %v{i}, %v0 : i32\n" for i in range(n))
    body = "%v0 = arith.constant 0 : i32\n" + links + sink("%v$", n)
    return Job(RENAME, function(body), ("--fold",))


@shape(100_000)
def dead_arguments(n: int) -> Job:
    """Blocks that pass on a value which nothing needs."""
    blocks = "".join(
        f"cf.br ^b{i + 1}(%a{i} : i32)\n^b{i + 1}(%a{i + 1}: i32):\n" for i in range(n)
    )
    return Job(RENAME, function("%a0 = arith.addi %x, %x : i32\n" + blocks), ("--fold",))


@shape(200_000)
def merged_reads(n: int) -> Job:
    """Equal loads in one block, none of which a write separates."""
    loads = each("%v$ = memref.load %m[] : memref<i32>\n", n)
    body = "%m = memref.alloc() : memref<i32>\n" + loads + sink("%v$", n)
    return Job(RENAME, function(body), ("--cse",))


@shape(100_000)
def merged_regions(n: int) -> Job:
    """Ops that differ only inside their regions, each of which occurs twice."""
    body = "%k = arith.constant $ : i32\nscf.yield %k : i32\n"
    pair = "".join(f"%{name}$ = scf.execute_region -> i32 {{\n{body}}}\n" for name in "vw")
    return Job(RENAME, function(each(pair, n) + sink("%v$", n) + sink("%w$", n)), ("--cse",))


def measure(program: Path, job: Job, repeats: int) -> float:
    """The least of the runs, in seconds."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "rules.pdll").write_text(job.rules)
        (Path(folder) / "input.mlir").write_text(job.input)
        command = [str(program), "input.mlir", "--patterns=rules.pdll", "--jobs=1", *job.flags]
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            run = subprocess.run(command, cwd=folder, capture_output=True)
            times.append(time.perf_counter() - start)
            if run.returncode:
                sys.exit(f"graft-opt failed:\n{run.stderr.decode()[:2000]}")
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", help=f"default: all of {', '.join(SHAPES)}")
    parser.add_argument("--scale", type=float, default=1, help="multiplies all sizes")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--graft-opt", type=Path, help="default: build it")
    args = parser.parse_args()
    if unknown := set(args.shapes) - set(SHAPES):
        parser.error(f"no such shape: {', '.join(sorted(unknown))}")
    if not args.graft_opt:
        subprocess.run([ROOT / "tools/bazel", "build", "//tools:graft-opt"], cwd=ROOT, check=True)
    program = (args.graft_opt or ROOT / "bazel-bin/tools/graft-opt").resolve()

    print("| shape | size | a tenth | whole | growth |\n|---|---:|---:|---:|---:|")
    for name in args.shapes or SHAPES:
        make, size = SHAPES[name]
        size = round(size * args.scale)
        small, large = (measure(program, make(n), args.repeats) for n in (size // 10, size))
        cells = f"{size:,} | {small * 1000:.0f} ms | {large * 1000:.0f} ms | {large / small:.1f}×"
        print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
