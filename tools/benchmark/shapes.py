"""Inputs shaped unlike the workloads, on which a design could fall off a cliff."""

import random

import workloads
from workloads import Workload

RULES = """pdl.pattern @foo_to_bar : benefit(1) {
  %t = pdl.type
  %x = pdl.operand
  %root = pdl.operation "demo.foo"(%x : !pdl.value) -> (%t : !pdl.type)
  pdl.rewrite %root {
    %new = pdl.operation "demo.bar"(%x : !pdl.value) -> (%t : !pdl.type)
    pdl.replace %root with %new
  }
}
"""


def function(body: str, name: str = "f") -> str:
    return f"func.func @{name}(%v0: i32) {{\n{body}return\n}}\n"


def step(index: int) -> str:
    return f'%v{index + 1} = "demo.foo"(%v{index}) : (i32) -> i32\n'


def one_function(rng: random.Random, ops: int, _rules: int) -> Workload:
    """The peephole rules on one function, five times the size of a workload."""
    rules = workloads.peephole_rules()
    body = workloads.Function(rng)
    while len(body.lines) < 5 * ops:
        noise = (rng.choice(workloads.ARITH), "a", "b")
        body.plant(rng.choice(rules)[0] if rng.random() < 0.2 else noise)
    return Workload(workloads.peephole(rng, 1, 0).patterns, body.text(0))


def deep_nests(_rng: random.Random, ops: int, _rules: int) -> Workload:
    """Regions 100 deep, with a few rewrites at each level."""
    opening = "".join(step(i) + ('"demo.scope"() ({\n' if i % 4 == 3 else "") for i in range(400))
    nest = opening + step(400) + "}) : () -> ()\n" * 100
    return Workload(RULES, "".join(function(nest, f"f{i}") for i in range(max(1, ops // 500))))


def many_blocks(rng: random.Random, ops: int, _rules: int) -> Workload:
    """One function whose blocks each use a value of the one before, and also branch back."""
    blocks = [
        f'{step(i)}"demo.br"()[^b{i}, ^b{rng.randint(max(0, i - 8), i)}] : () -> ()\n^b{i}:\n'
        for i in range(ops // 2)
    ]
    return Workload(RULES, function("".join(blocks)))


def attribute_rules(rng: random.Random, ops: int, rules: int) -> Workload:
    """Thousands of rules under one root name, each testing an attribute of its own."""
    patterns = "".join(
        f"pdl.pattern : benefit({i + 1}) {{\n  %a = pdl.attribute = {i}\n"
        f'  %root = pdl.operation "demo.op" {{"key{i}" = %a}}\n  pdl.rewrite %root {{\n'
        f'    %new = pdl.operation "demo.done{i}"\n    pdl.erase %root\n  }}\n}}\n'
        for i in range(rules)
    )

    def op() -> str:
        key = rng.randrange(rules)
        return f'"demo.op"() {{key{key} = {key + rng.randrange(2)}}} : () -> ()\n'

    bodies = ("".join(op() for _ in range(200)) for _ in range(max(1, ops // 1000)))
    return Workload(patterns, "".join(function(body, f"f{i}") for i, body in enumerate(bodies)))


def weights(rng: random.Random, ops: int, _rules: int) -> Workload:
    """Few ops, and 500 hex digits of dense data for each op that a workload has."""
    count = max(101, ops // 2)
    constants = "".join(
        f'"demo.weights"() {{value = dense<"0x{rng.randbytes(4 * count).hex().upper()}"> '
        f": tensor<{count}xf32>}} : () -> ()\n{step(i)}"
        for i in range(125)
    )
    return Workload(RULES, function(constants))


def small_job(rng: random.Random, _ops: int, _rules: int) -> Workload:
    """Ten lines and about a hundred rules: mostly start-up."""
    return workloads.peephole(rng, 6, 0)


SHAPES = {
    shape.__name__: shape
    for shape in (one_function, deep_nests, many_blocks, attribute_rules, weights, small_job)
}
