#!/usr/bin/env python3
"""Holds --prove against rules whose truth is known, and its meanings against MLIR's folders.

SEED=N picks other numbers.
"""

import os
import random
import re
import subprocess
import sys
import unittest
from pathlib import Path

HERE = Path("tests/rewrite/prove")
sys.path.insert(0, str(HERE))
sys.dont_write_bytecode = True

from meanings import disagreements, prove  # noqa: E402

SEED = int(os.environ.get("SEED", "1"))
GRAFT = os.environ.get("GRAFT_OPT", "tools/graft-opt")
LLVM_CONFIG = os.environ.get("LLVM_CONFIG", "llvm-config-22")
BIN, INCLUDE = subprocess.check_output([LLVM_CONFIG, "--bindir", "--includedir"], text=True).split()

INTEGERS = {"i1": 1, "i7": 7, "i16": 16, "i32": 32, "i64": 64}
# The bits in all, and those of the fraction.
FLOATS = {"f16": (16, 10), "bf16": (16, 7), "f32": (32, 23), "f64": (64, 52)}
WIDTHS = INTEGERS | {"index": 64} | {name: width for name, (width, _) in FLOATS.items()}


def run(tool, text, *flags):
    return subprocess.check_output([f"{BIN}/{tool}", *flags], input=text, text=True)


def prove_file(path, *flags):
    return prove(GRAFT, Path(path).read_text(), f"-I{INCLUDE}", *flags, suffix=Path(path).suffix)


def edge(rng, kind):
    """The text of a number, which is mostly one where something changes."""
    width = WIDTHS[kind]
    top = 1 << width - 1
    if kind not in FLOATS:
        near = rng.choice([0, 0, 3, top, width, 1 << rng.randrange(width), rng.getrandbits(width)])
        return str((near + rng.randint(-1, 1) + top) % (2 * top) - top)
    unit = 1 << FLOATS[kind][1]
    infinity = top - unit
    one = infinity >> 1 & infinity
    edges = [0, 1, unit, one, one + 1, one - unit, one + unit + unit // 4, one + 7 * unit]
    edges += [infinity - 1, infinity, infinity + unit // 2, rng.randrange(infinity)]
    return f"0x{rng.choice(edges) + rng.choice([0, top]):0{width // 4}X}"


def each(dialect, names, operands, results, **attributes):
    return [(f"{dialect}.{name}", attributes, operands, results) for name in names.split()]


def folded_forms():
    """Each op as its name, attributes, and the types of its operands and results."""
    for t in INTEGERS:
        names = "addi subi muli andi ori xori maxsi maxui minsi minui divsi divui ceildivsi "
        yield from each(
            "arith", names + "ceildivui floordivsi remsi remui shli shrsi shrui", [t, t], [t]
        )
        yield from each("arith", "mulsi_extended mului_extended", [t, t], [t, t])
        yield from each("arith", "addui_extended", [t, t], [t, "i1"])
        yield from each("arith", "select", ["i1", t, t], [t])
        yield from each("math", "absi ctlz cttz ctpop", [t], [t])
        for predicate in range(10):
            yield from each("arith", "cmpi", [t, t], ["i1"], predicate=predicate)
        for dialect, names in ("arith", "index_cast index_castui"), ("index", "casts castu"):
            yield from each(dialect, names, [t], ["index"]) + each(dialect, names, ["index"], [t])
        for real in FLOATS:
            yield from each("arith", "sitofp uitofp", [t], [real]) + each(
                "arith", "fptosi fptoui", [real], [t]
            )
            yield from each("arith", "bitcast" * (WIDTHS[t] == WIDTHS[real]), [real], [t])
        for wide in (other for other in INTEGERS if WIDTHS[other] > WIDTHS[t]):
            yield from each("arith", "extsi extui", [t], [wide]) + each(
                "arith", "trunci", [wide], [t]
            )
    names = "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu "
    # These fold only where 32 and 64 bits agree, so they need more tries.
    yield from each("index", names + "shl shrs shru and or xor", ["index"] * 2, ["index"]) * 12
    for order in "eq ne slt sle sgt sge ult ule ugt uge".split():
        yield from each(
            "index", "cmp", ["index"] * 2, ["i1"], pred=f"#index<cmp_predicate {order}>"
        )
    for t in FLOATS:
        yield from each(
            "arith", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf", [t, t], [t]
        )
        yield from each("arith", "negf", [t], [t]) + each("math", "copysign", [t, t], [t])
        yield from each("math", "absf ceil floor round roundeven trunc sqrt", [t], [t])
        yield from each("math", "isnan isinf isfinite isnormal", [t], ["i1"])
        for predicate in range(16):
            yield from each("arith", "cmpf", [t, t], ["i1"], predicate=predicate)
        for wide in (other for other in FLOATS if WIDTHS[other] > WIDTHS[t]):
            yield from each("arith", "extf", [t], [wide]) + each("arith", "truncf", [wide], [t])


def llvm_forms():
    for t in ("i7", "i16", "i64"):
        for flags in range(4):
            yield from each("llvm", "add sub mul shl", [t, t], [t], overflowFlags=f"{flags} : i32")
            yield from each("llvm", "trunc", [t], ["i4"], overflowFlags=f"{flags} : i32")
        yield from each("llvm", "udiv sdiv urem srem and or xor lshr ashr", [t, t], [t])
        yield from each("llvm", "udiv sdiv lshr ashr", [t, t], [t], isExact="unit")
        yield from each("llvm", "or", [t, t], [t], isDisjoint="unit")
        yield from each("llvm", "zext sext", [t], ["i65"]) + each(
            "llvm", "zext", [t], ["i65"], nonNeg="unit"
        )
        yield from each(
            "llvm.intr", "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat", [t, t], [t]
        )
        yield from each("llvm.intr", "fshl fshr", [t, t, t], [t]) + each(
            "llvm.intr", "scmp ucmp", [t, t], ["i2"]
        )
        yield from each("llvm.intr", "ctpop bitreverse" + " bswap" * (t != "i7"), [t], [t])
        for is_poison in ("true", "false"):
            yield from each("llvm.intr", "abs", [t], [t], is_int_min_poison=is_poison)
            yield from each("llvm.intr", "ctlz cttz", [t], [t], is_zero_poison=is_poison)
        for predicate in range(10):
            yield from each("llvm", "icmp", [t, t], ["i1"], predicate=predicate)


def with_numbers(rng, forms):
    return [
        (name, attributes, [(edge(rng, t), t) for t in operands], results)
        for name, attributes, operands, results in forms
    ]


def function(dialect, index, case):
    name, attributes, operands, results = case
    constant = (
        "llvm.mlir.constant({0} : {1}) : {1}" if dialect == "llvm" else "arith.constant {0} : {1}"
    )
    lines = [f"%{i} = {constant.format(*number)}" for i, number in enumerate(operands)]
    names, types = ", ".join(f"%r{i}" for i in range(len(results))), ", ".join(results)
    uses = ", ".join(f"%{i}" for i in range(len(operands)))
    entries = ", ".join(f"{key} = {value}" for key, value in attributes.items())
    signature = f"({', '.join(t for _, t in operands)}) -> ({types})"
    lines += [
        f'{names} = "{name}"({uses}) {{{entries}}} : {signature}',
        f"{dialect}.return {names} : {types}",
    ]
    return f"{dialect}.func @f{index}() -> ({types}) {{\n" + "\n".join(lines) + "\n}\n"


def as_number(text, type_):
    return {"true": "1", "false": "0"}.get(text, text), type_


def fold_rules():
    """The folds of `arith` that are written as rules, in PDLL."""
    source = Path("ir/dialects/arith/arith_folds.cc").read_text()
    for ops, rest in re.findall(r'(?s)table\.Amend\("([^"]*)"\)(.*?);\n', source):
        for rule in filter(
            None,
            "".join(
                text + ";" * (text[-1] != ";") for text in re.findall(r'"([^"]*[-=]>[^"]*)"', rest)
            ).split(";"),
        ):
            for op in ops.split():
                yield fold_in_pdll(op, rule.strip())


CONSTANTS = {
    "0": "IntIsZero(@);",
    "1": "IntIsOne(@);",
    "-1": "IntIsAllOnes(@);",
    "min": "IntIsPow2(@); IntIsNegative(@);",
    "max": "IntIsPow2(~@); IntIsNegative(~@);",
    "+0.": "FloatIsZero(@); not FloatIsNegative(@);",
    "-0.": "FloatIsZero(@); FloatIsNegative(@);",
    "1.": "FloatIsOne(@);",
    "+inf": "FloatEq(@, @); not FloatIsFinite(@); not FloatIsNegative(@);",
    "-inf": "FloatEq(@, @); not FloatIsFinite(@); FloatIsNegative(@);",
    "nan": "FloatIsNan(@);",
}


def fold_in_pdll(op, rule):
    left, arrow, right = re.split(r" ([-=]>) ", rule)
    tokens, lines, bound = re.findall(r"[-+\w.]+|[=()]", f"{op}({left})"), [], set()

    def term():
        word = tokens.pop(0)
        if tokens[:1] == ["="]:
            tokens.pop(0)
            lines.append(f"let {word} = {term()};")
            return word
        if tokens[:1] == ["("]:
            tokens.pop(0)
            operands = [term() for _ in iter(lambda: tokens[0], ")")]
            tokens.pop(0)
            lines.append(f"let op{len(lines)} = op<arith.{word}>({', '.join(operands)});")
            return f"op{len(lines) - 1}.0"
        if word in CONSTANTS:
            n = f"n{len(lines)}"
            lines.append(
                f"let {n}op = op<arith.constant> {{value = {n}: Attr}}; {CONSTANTS[word].replace('@', n)}"
            )
            return f"{n}op.0"
        if word == "poison":
            return "op<ub.poison>.0"
        name = f"any{len(lines)}" if word == "_" else word
        if name not in bound:
            bound.add(name)
            lines.append(f"let {name}: Value;")
        return name

    root, results = term()[:-2], right.replace("'", "").split(", ")
    if arrow == "=>":
        flags = f'{{overflowFlags = OpGetAttr({root}, attr<"\\"overflowFlags\\"">)}}' * (
            op == "trunci"
        )
        results = [f"op<arith.{op}>({right}) {flags} -> (ValueType({root}.0)).0"]
    for i, result in enumerate(results):
        if result == "0":
            results[i] = (
                f'op<arith.constant> {{value = AttrConstant(attr<"0">, ValueType({root}.{i}))}}.0'
            )
        elif arrow == "->":
            lines.append(f"ValueType({result}) == ValueType({root}.{i});")
    return f"Pattern {{ {' '.join(lines)} replace {root} with ({', '.join(results)}); }}\n"


class VerdictsTest(unittest.TestCase):
    maxDiff = None

    def test_rules_get_the_verdicts_that_their_names_say(self):
        for path in sorted((HERE / "rules").iterdir()):
            proofs = prove_file(path)
            wrong = [p for name, p in proofs.items() if not name.lower().startswith(p["verdict"])]
            self.assertEqual(wrong, [])
            examples = [p["counterexample"] for p in proofs.values() if p["verdict"] == "refuted"]
            run(
                "mlir-opt",
                "// -----\n".join(examples),
                "--split-input-file",
                "--allow-unregistered-dialect",
            )

    def test_the_examples_are_right(self):
        for path in "pdll/rules.pdll", "drr/rules.td", "fold/rules.mlir", "fma/rules.mlir":
            self.assertEqual(
                [p for p in prove_file(f"examples/{path}").values() if p["verdict"] != "proved"], []
            )

    def test_the_folds_of_arith_are_right(self):
        rules = list(fold_rules())
        self.assertGreater(len(rules), 70)
        proofs = prove(GRAFT, '#include "graft.pdll"\n' + "".join(rules), "--prove-widths=1,3,8,16")
        wrong = [
            (rule, p)
            for rule, p in zip(rules, proofs.values(), strict=True)
            if p["verdict"] != "proved"
        ]
        self.assertEqual(wrong, [])

    def test_meanings_agree_with_the_folders_of_mlir(self):
        cases = with_numbers(random.Random(SEED), list(folded_forms()) * 5)
        text = run(
            "mlir-opt",
            "".join(function("func", *each) for each in enumerate(cases)),
            "--canonicalize",
        )
        folded = []
        for (*case, types), body in zip(cases, text.split("func.func")[1:], strict=True):
            constants = dict(re.findall(r"(%\S+) = \S+\.constant (\S+)", body))
            numbers = [
                constants.get(name) for name in re.findall(r"%[^, ]+", body.split("return")[1])
            ]
            # MLIR gets the sign of this quotient wrong.
            is_misfolded = case[0] == "index.ceildivs" and case[2][0][0] == str(-(2**63))
            if all(numbers) and not is_misfolded:
                folded.append((*case, list(map(as_number, numbers, types))))
        self.assertEqual({case[0] for case in folded}, {case[0] for case in cases})
        faults, num_defined = disagreements(GRAFT, "arith.constant", folded)
        self.assertEqual(faults, [])
        self.assertGreater(num_defined, 0.97 * len(folded))

    def test_meanings_agree_with_the_folders_of_llvm(self):
        cases = with_numbers(random.Random(SEED), list(llvm_forms()) * 6)
        source = "".join(function("llvm", *each) for each in enumerate(cases))
        text = run(
            "opt", run("mlir-translate", source, "--mlir-to-llvmir"), "-S", "-passes=instsimplify"
        )
        numbers = re.findall(r"ret \w+ (\S+)", text)
        folded = [
            (*case, [as_number(number, types[0])])
            for (*case, types), number in zip(cases, numbers, strict=True)
            if number != "poison"
        ]
        faults, num_defined = disagreements(GRAFT, "arith.constant", folded)
        self.assertEqual(faults, [])
        # The folder ignores most flags, which the rules of the first test are about.
        self.assertGreater(num_defined, 0.7 * len(folded))


if __name__ == "__main__":
    unittest.main()
