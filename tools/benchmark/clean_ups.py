"""Cases for --fold and --cse. In `rewrite` they race MLIR's greedy driver and its CSE."""

import random

import workloads
from workloads import Function, Term, Workload

OPS = sorted(workloads.COMMUTATIVE | {"subi"})


def fold(rng: random.Random, ops: int, _rules: int) -> Workload:
    """No rules, on the code of `peephole`: identities, and constants to gather."""
    return Workload("", workloads.peephole(rng, ops, 0).input, ["--fold"])


def fold_constants(rng: random.Random, ops: int, _rules: int) -> Workload:
    """Nearly every op is a constant or folds to one."""

    def tree(depth: int) -> Term:
        return (rng.choice(OPS), tree(depth - 1), tree(depth - 1)) if depth else rng.randrange(256)

    text = workloads.module(rng, ops, lambda f: f.plant(("subi", "a", tree(rng.randint(1, 3)))))
    return Workload("", text, ["--fold"])


def fold_with_rules(rng: random.Random, ops: int, _rules: int) -> Workload:
    plain = workloads.peephole(rng, ops, 0)
    return Workload(plain.patterns, plain.input, ["--fold"])


def cse(rng: random.Random, ops: int, _rules: int) -> Workload:
    """About one op in three repeats an earlier one."""

    def grow(function: Function) -> None:
        term = (rng.choice(OPS), (rng.choice(OPS), "a", rng.randrange(8)), "b")
        function.plant((rng.choice(OPS), term, term) if rng.random() < 0.3 else term)

    return Workload("", workloads.module(rng, ops, grow), ["--cse"])


CLEAN_UPS = {case.__name__: case for case in (fold, fold_constants, fold_with_rules, cse)}
