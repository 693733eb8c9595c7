"""Folds seeded random StableHLO with the given graft-opt, and runs both versions on XLA.

The original gets its constants as arguments, so XLA computes with them and folds nothing itself.
"""

import os
import random
import re
import subprocess
import sys

import jax
import ml_dtypes
import numpy as np
from jax.extend.backend import get_backend, get_compile_options

DTYPES = {
    "i1": np.bool_,
    "i8": np.int8,
    "ui8": np.uint8,
    "i32": np.int32,
    "ui32": np.uint32,
    "i64": np.int64,
    "ui64": np.uint64,
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "f32": np.float32,
    "f64": np.float64,
}
SHAPE = (2, 3)
SHIFTS = "shift_left shift_right_arithmetic shift_right_logical"
rng = random.Random(int(os.environ.get("SEED", "1")))


def edge(kind):
    if kind == "i1":
        return rng.random() < 0.5
    if "f" in kind:
        info = ml_dtypes.finfo(DTYPES[kind])
        sizes = [0, 0, 1, 1, 2, 0.5, 2.5, 300, 1 + float(info.eps), rng.uniform(0, 9), np.inf]
        sizes += [float(info.max), float(info.tiny), float(info.smallest_subnormal), np.nan]
        return rng.choice(sizes) * rng.choice([1.0, -1.0])
    info = np.iinfo(DTYPES[kind])
    edges = [0, 0, 1, 1, 2, 7, info.bits - 1, info.bits, info.min, info.max]
    return rng.choice([*edges, -1 if info.min else info.max, rng.randint(info.min, info.max)])


def tensor(kind, shape=SHAPE):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{kind}>"


class Program:
    """Independent ops, whose operands are each a constant or an argument."""

    def __init__(self):
        self.data, self.constants, self.lines, self.types = [], set(), [], []

    def operand(self, kind, is_constant=True, shape=SHAPE):
        pool = [edge(kind) for _ in range(rng.choice([1, 1, 2, 3]) if is_constant else 6)]
        numbers = [rng.choice(pool) for _ in range(int(np.prod(shape)))]
        if is_constant:
            self.constants.add(len(self.data))
        self.data.append((tensor(kind, shape), np.array(numbers, DTYPES[kind]).reshape(shape)))
        return f"%a{len(self.data) - 1}"

    def add(self, text, operand_types, result):
        name = f"%r{len(self.lines)}"
        self.lines.append(f"{name} = stablehlo.{text} : ({', '.join(operand_types)}) -> {result}")
        self.types.append(result)
        return name

    def text(self, inlined):
        """With the operands of those numbers as constants, in place of their arguments."""
        arguments, lines = [], []
        for i, (type_, array) in enumerate(self.data):
            arguments.append(f"%{'unused' if i in inlined else 'a'}{i}: {type_}")
            if i in inlined:
                digits = f'"0x{array.tobytes().hex()}"'
                literal = str(array.tolist()).lower() if array.dtype == np.bool_ else digits
                lines.append(f"%a{i} = stablehlo.constant dense<{literal}> : {type_}")
        names, types = ", ".join(f"%r{i}" for i in range(len(self.lines))), ", ".join(self.types)
        body = "\n".join([*lines, *self.lines, f"return {names} : {types}"])
        return f"func.func @main({', '.join(arguments)}) -> ({types}) {{\n{body}\n}}\n"

    def run(self, text):
        backend = get_backend()
        compiled = backend.compile_and_load(text, backend.devices()[:1], get_compile_options(1, 1))
        return compiled.execute([jax.device_put(array) for _, array in self.data])


def add_elementwise(program, kind):
    t, is_float = tensor(kind), "f" in kind
    binary = "add multiply maximum minimum " + ("" if is_float else "and or xor ")
    unary = "" if is_float else "not "
    if kind != "i1":
        binary += "subtract divide remainder " + ("" if is_float else SHIFTS)
        unary += "negate " + "abs " * (kind[0] != "u") + "ceil floor" * is_float
    for op in binary.split():
        for _ in range(2):
            program.add(f"{op} {program.operand(kind)}, {program.operand(kind)}", [t, t], t)
        x = program.operand(kind, is_constant=False)
        for other in (x, program.operand(kind), program.operand(kind)):
            program.add(f"{op} {x}, {other}", [t, t], t)
    for op in unary.split():
        program.add(f"{op} {program.operand(kind)}", [t], t)
        inner = program.add(f"{op} {program.operand(kind, is_constant=False)}", [t], t)
        program.add(f"{op} {inner}", [t], t)
    for order in "LT LE EQ NE GE GT".split():
        operands = f"{program.operand(kind)}, {program.operand(kind)}"
        program.add(f"compare {order}, {operands}", [t, t], tensor("i1"))
    for target in DTYPES:
        program.add(f"convert {program.operand(kind)}", [t], tensor(target))
    operands = ", ".join(program.operand(each) for each in ("i1", kind, kind))
    program.add(f"select {operands}", [tensor("i1"), t, t], t)


def add_moves(program, kind):
    t = tensor(kind)
    for text, shape in (
        ("reshape {}", (3, 2)),
        ("transpose {}, dims = [1, 0]", (3, 2)),
        ("broadcast_in_dim {}, dims = [2, 0]", (3, 2, 2)),
        ("slice {} [1:2, 0:3:2]", (1, 2)),
        ("reverse {}, dims = [1]", SHAPE),
    ):
        program.add(text.format(program.operand(kind)), [t], tensor(kind, shape))
    for dimension, shape in enumerate([(4, 3), (2, 6)]):
        operands = f"{program.operand(kind)}, {program.operand(kind)}"
        program.add(f"concatenate {operands}, dim = {dimension}", [t, t], tensor(kind, shape))
    value, shape = program.operand(kind, False, (2, 3, 4)), (2, 3, 4)
    for _ in range(2):
        order, before = rng.sample(range(3), 3), tensor(kind, shape)
        shape = [shape[d] for d in order]
        value = program.add(f"transpose {value}, dims = {order}", [before], tensor(kind, shape))


def canonical(array):
    """XLA may give any NaN, and may flush a subnormal number to zero."""
    array = np.array(array)
    if array.dtype.kind not in "biu":
        with np.errstate(invalid="ignore"):
            tiny, array = float(ml_dtypes.finfo(array.dtype).tiny), array.astype(np.float64)
        array = np.where(abs(array) < tiny, np.copysign(0, array), array)
        array[np.isnan(array)] = np.nan
    return array.tobytes()


def hide_constants(text):
    """XLA would fold them itself, and its compiler dies of a constant divisor that is zero."""
    hidden = r"%hidden\1 = \2 : \3\n%\1 = stablehlo.optimization_barrier %hidden\1 : \3"
    return re.sub(r"%(\w+) = (stablehlo\.constant .*) : (.*)", hidden, text)


def main():
    jax.config.update("jax_enable_x64", True)
    program = Program()
    for kind in DTYPES:
        add_elementwise(program, kind)
        add_moves(program, kind)
    source = program.text(program.constants)
    flags = "--fold", "--cse"
    folded = subprocess.check_output([sys.argv[1], *flags], input=source, text=True)
    left = len(re.findall(r"= stablehlo\.(?!constant)", folded))
    if left > len(program.lines) * 2 / 3:
        sys.exit(f"{left} of {len(program.lines)} ops are left")
    results = program.run(program.text(set())), program.run(hide_constants(folded))
    faults = [
        f"{line}\n  is {before.tolist()},\n  not {after.tolist()}"
        for line, before, after in zip(program.lines, *results, strict=True)
        if canonical(before) != canonical(after)
    ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"XLA computes the same, with {left} of {len(program.lines)} ops left.")


if __name__ == "__main__":
    main()
