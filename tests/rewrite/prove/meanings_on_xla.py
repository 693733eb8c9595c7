"""Holds the given graft-opt's meanings of StableHLO against XLA, on seeded random numbers."""

import itertools
import sys
from pathlib import Path

import jax
import ml_dtypes
import numpy as np
from meanings import disagreements

sys.path.insert(0, str(Path(__file__).parents[1] / "driver"))

from folds_on_xla import DTYPES, SHIFTS, Program, edge, tensor

NUM_SAMPLES = 24


def forms(kind):
    """Each op as its name, its attributes, its number of operands and its result's type."""
    is_float, is_number, is_signed = "f" in kind, kind != "i1", kind[0] != "u" and kind != "i1"
    binary = (
        "add multiply maximum minimum "
        + "and or xor " * (not is_float)
        + "subtract divide remainder " * is_number
    )
    unary = "not " * (not is_float) + "negate " * is_number + "abs sign " * is_signed
    if is_float:
        unary += "ceil floor round_nearest_afz round_nearest_even sqrt"
        yield "is_finite", {}, 1, "i1"
    elif is_number:
        binary, unary = binary + SHIFTS, unary + "popcnt count_leading_zeros"
    yield from ((name, {}, 2, kind) for name in binary.split())
    yield from ((name, {}, 1, kind) for name in unary.split())
    yield from (("convert", {}, 1, target) for target in DTYPES)
    yield "clamp", {}, 3, kind
    # A rule that leaves it out would be about both orders.
    names = ["FLOAT"] + ["TOTALORDER"] * (kind in ("f32", "f64"))
    orders = (
        [{"compare_type": f"#stablehlo<comparison_type {name}>"} for name in names]
        if is_float
        else [{}]
    )
    for direction, order in itertools.product("LT LE EQ NE GE GT".split(), orders):
        yield (
            "compare",
            {"comparison_direction": f"#stablehlo<comparison_direction {direction}>"} | order,
            2,
            "i1",
        )


def is_subnormal(number):
    """XLA may flush it to zero."""
    return number.dtype.kind not in "biu" and 0 < abs(float(number)) < float(
        ml_dtypes.finfo(number.dtype).tiny
    )


def literal(number, kind):
    text = (
        str(bool(number)).lower()
        if kind == "i1"
        else f"0x{number.tobytes()[::-1].hex()}"
        if "f" in kind
        else str(number)
    )
    return f"dense<{text}>", tensor(kind, ())


def main():
    jax.config.update("jax_enable_x64", True)
    program, ops, shape = Program(), [], (NUM_SAMPLES,)
    for kind in DTYPES:
        for name, attributes, count, result in forms(kind):
            uses = ", ".join(f"%a{len(program.data) + i}" for i in range(count))
            arrays = [
                np.array([edge(kind) for _ in range(NUM_SAMPLES)], DTYPES[kind])
                for _ in range(count)
            ]
            program.data += [(tensor(kind, shape), array) for array in arrays]
            entries = ", ".join(f"{key} = {value}" for key, value in attributes.items())
            signature = f"({', '.join([tensor(kind, shape)] * count)}) -> {tensor(result, shape)}"
            program.lines.append(
                f'%r{len(ops)} = "stablehlo.{name}"({uses}) {{{entries}}} : {signature}'
            )
            program.types.append(tensor(result, shape))
            ops.append((f"stablehlo.{name}", attributes, arrays, kind, result))
    cases = []
    for (name, attributes, arrays, kind, result), output in zip(
        ops, program.run(program.text(set())), strict=True
    ):
        for *operands, number in zip(*arrays, np.array(output), strict=True):
            # A zero that comes of floats that are not may have been flushed too.
            may_be_flushed = (
                "f" in kind
                and "f" in result
                and number == 0
                and all(operands)
                and name.endswith(("multiply", "divide", "convert", "remainder"))
            )
            if not may_be_flushed and not any(map(is_subnormal, [*operands, number])):
                cases.append(
                    (
                        name,
                        attributes,
                        [literal(x, kind) for x in operands],
                        [literal(number, result)],
                    )
                )
    faults, num_defined = disagreements(sys.argv[1], "stablehlo.constant", cases)
    if faults or num_defined != len(cases):
        sys.exit("\n".join([*faults, f"{len(cases) - num_defined} of {len(cases)} results differ"]))
    print(f"XLA agrees with the meanings in {len(cases)} cases.")


if __name__ == "__main__":
    main()
