#!/usr/bin/env python3
"""Holds --fold and --cse against mlir-opt, on seeded random programs. SEED=N picks others."""

import os
import random
import re
import struct
import subprocess
import unittest

SEED = int(os.environ.get("SEED", "1"))
GRAFT = os.environ.get("GRAFT_OPT", "tools/graft-opt")
LLVM_CONFIG = os.environ.get("LLVM_CONFIG", "llvm-config-22")
MLIR = subprocess.check_output([LLVM_CONFIG, "--bindir"], text=True).strip() + "/mlir-opt"
# Its greedy driver, with patterns only for ops of its test dialect.
FOLD = "--test-greedy-patterns"
# Where MLIR may fold wrongly, as docs/folding.md lists.
MISFOLDED = (
    r"%1 = .*dense<\[.*\n.*arith\.(floordivsi|sh)|%1 = .* -1 : index\n.*index\.\w*divs"
    r"|%0 = .* -9223372036854775808 : index\n.*\n.*index\.ceildivs"
)

INTEGERS = {"i1": 1, "i7": 7, "i8": 8, "i32": 32, "i64": 64, "i65": 65, "i128": 128, "index": 64}
# The bits in all, and those of the fraction.
FLOATS = {"f16": (16, 10), "bf16": (16, 7), "f32": (32, 23), "f64": (64, 52), "f8E5M2": (8, 2)}
ORDERS = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_ORDERS = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()


def named(dialect, names):
    return [f"{dialect}.{name}" for name in names.split()]


TOTAL = named("arith", "addi subi muli andi ori xori maxsi maxui minsi minui")
PARTIAL = named("arith", "divsi divui ceildivsi ceildivui floordivsi remsi remui shli shrsi shrui")
INDEX = named("index", "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu")
INDEX += named("index", "mins minu shl shrs shru and or xor")
REAL = named("arith", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf")
UNARY = named("math", "absf acos acosh asin asinh atan atanh ceil cos cosh erf erfc exp exp2 expm1")
UNARY += named("math", "floor log log2 log10 log1p round roundeven sin sinh sqrt tan tanh trunc")


def run(program, text, *flags):
    done = subprocess.run([program, *flags], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:4000]
    return done.stdout


def functions_in(text):
    return re.findall(r"(?ms)^  func\.func @.*?^  }", text)


def edge(rng, kind):
    """The text of a number, which is mostly one where something changes."""
    if kind in INTEGERS:
        width = INTEGERS[kind]
        top = 1 << width - 1
        near = rng.choice([0, 0, 0, top, width, 1 << 31, 1 << 32, rng.getrandbits(width)])
        return str((near + rng.randint(-1, 1) + top) % (2 * top) - top)
    width, fraction = FLOATS[kind]
    unit, top = 1 << fraction, 1 << width - 1
    infinity = top - unit
    one = infinity >> 1 & infinity
    edges = [0, 0, 1, unit, one, one, one + 1, one - unit, one + unit + unit // 2, infinity - 1]
    edges += [infinity, infinity + unit // 2, rng.randrange(infinity)]
    return f"0x{rng.choice(edges) + rng.choice([0, top]):0{width // 4}X}"


def constant(rng, kind, shape="{}"):
    if shape == "{}":
        number = edge(rng, kind)
        return f"arith.constant {number} : {kind}"
    data = rng.choice([edge(rng, kind), f"[{edge(rng, kind)}, {edge(rng, kind)}]"])
    return f"arith.constant dense<{data}> : {shape.format(kind)}"


def forms():
    """Each op as its text, the types of its operands, and those of its results."""
    for t in INTEGERS:
        for op in TOTAL + PARTIAL + (INDEX if t == "index" else []):
            yield f"{op} %0, %1" + " : {0}" * (op not in INDEX), [t, t], [t]
        for order in ORDERS:
            yield f"arith.cmpi {order}, %0, %1 : {{0}}", [t, t], ["i1"]
        for op in named("math", "absi ctlz cttz ctpop"):
            yield f"{op} %0 : {{0}}", [t], [t]
        for op in named("arith", "mulsi_extended mului_extended"):
            yield f"{op} %0, %1 : {{0}}", [t, t], [t, t]
        yield "arith.addui_extended %0, %1 : {0}, {3}", [t, t], [t, "i1"]
        yield "arith.select %0, %1, %2 : {0}, {1}", ["i1", t, t], [t]
    for order in ORDERS:
        yield f"index.cmp {order}(%0, %1)", ["index", "index"], ["i1"]
    for t in FLOATS:
        for op in REAL + named("math", "copysign powf"):
            yield f"{op} %0, %1 : {{0}}", [t, t], [t]
        for op in ["arith.negf", *UNARY]:
            yield f"{op} %0 : {{0}}", [t], [t]
        for order in FLOAT_ORDERS:
            yield f"arith.cmpf {order}, %0, %1 : {{0}}", [t, t], ["i1"]
    widths = INTEGERS | {name: width for name, (width, _) in FLOATS.items()}
    for a, b in ((a, b) for a in widths for b in widths if a != b):
        wider, narrower = widths[b] > widths[a], widths[b] < widths[a]
        if "index" in (a, b):
            casts = "index_cast index_castui" * (a in INTEGERS and b in INTEGERS)
        elif a in INTEGERS and b in INTEGERS:
            casts = "extsi extui" if wider else "trunci"
        elif a in FLOATS and b in FLOATS:
            casts = "extf" if wider else "truncf" if narrower else "bitcast"
        else:
            casts = "sitofp uitofp" if a in INTEGERS else "fptosi fptoui"
            casts += " bitcast" * (widths[a] == widths[b])
        for op in named("arith", casts):
            yield f"{op} %0 : {{0}} to {{1}}", [a], [b]


def on_constants(rng):
    for index, (text, operands, results) in enumerate(list(forms()) * 4):
        shapes = ["{}", "{}", "vector<2x{}>", "tensor<2x{}>"]
        shape = "{}" if text.startswith("index.") else rng.choice(shapes)
        types = [shape.format(t) for t in operands + results]
        returned = ", ".join(types[len(operands) :])
        names = ", ".join(f"%r{i}" for i in range(len(results)))
        lines = [f"%{i} = {constant(rng, t, shape)}" for i, t in enumerate(operands)]
        lines += [f"{names} = {text.format(*types)}", f"return {names} : {returned}"]
        body = "\n".join(lines)
        if not re.search(MISFOLDED, body):
            yield f"func.func @f{index}() -> ({returned}) {{\n{body}\n}}\n"


def expression(rng, index):
    """A few ops on two arguments and some constants, which invite identities."""
    t = rng.choice(["i1", "i8", "i32", "i65", "f16", "f32"])
    ops = rng.sample(TOTAL + PARTIAL[:3] if t in INTEGERS else REAL, 3)
    values, lines = ["%a", "%b"], []
    for i in range(8):
        x, y = (rng.choice(values[-4:] + values[:1]) for _ in range(2))
        choice = rng.random()
        if choice < 0.25:
            text = constant(rng, t)
        elif choice < 0.35 and t in INTEGERS:
            lines.append(f"%c{i} = arith.cmpi {rng.choice(ORDERS[:4])}, {x}, {y} : {t}")
            text = f"arith.select %c{i}, {rng.choice([x, y])}, {rng.choice(values)} : {t}"
        else:
            text = f"{rng.choice(ops)} {x}, {y} : {t}"
        values.append(f"%{i}")
        lines.append(f"%{i} = {text}")
    lines.append(f"return %5, %6, %7 : {t}, {t}, {t}")
    head = f"func.func @f{index}(%a: {t}, %b: {t}) -> ({t}, {t}, {t})"
    return head + " {\n" + "\n".join(lines) + "\n}\n"


def statements(rng, values, depth, names):
    """Few different ops, so that many are equal; among them reads, writes and regions."""
    values, lines = list(values), []
    for _ in range(rng.randint(2, 10 - 3 * depth)):
        x, y = rng.choice(values[:2] + values[-2:]), rng.choice(values[:2])
        name, memory, choice = f"%v{next(names)}", rng.choice(["%m", "%n"]), rng.random()
        if choice < 0.1:
            lines.append(f"memref.store {x}, {memory}[] : memref<i32>")
            continue
        if choice < 0.3:
            text = f"memref.load {memory}[] : memref<i32>"
        elif choice < 0.4:
            text = f"arith.constant {rng.randrange(3)} : i32"
        elif choice < 0.45:
            text = f"func.call @unknown({x}) : (i32) -> i32"
        elif choice < 0.6 and depth < 2:
            arms = [statements(rng, values, depth + 1, names) for _ in range(2)]
            then, other = (f"{{\n{body}\nscf.yield {seen[-1]} : i32\n}}" for body, seen in arms)
            text = f"scf.if %c -> i32 {then} else {other}"
        else:
            text = f"{rng.choice(TOTAL[:3])} {x}, {y} : i32"
        values.append(name)
        lines.append(f"{name} = {text}")
    return "\n".join(lines), values


def control_flow(rng, index):
    names, count = iter(range(10**6)), rng.randint(1, 4)
    text, shared = statements(rng, ["%a", "%b"], 0, names)
    values = shared
    for block in range(1, count + 1):
        other = f"^b{rng.randint(1, count)}({rng.choice(values)} : i32)"
        text += f"\ncf.cond_br %c, ^b{block}({values[-1]} : i32), {other}\n"
        body, values = statements(rng, [*shared, f"%p{block}"], 0, names)
        # MLIR's test pass would merge blocks that are alike.
        text += f"^b{block}(%p{block}: i32):\nfunc.call @mark{block}() : () -> ()\n{body}"
    head = f"func.func @f{index}(%a: i32, %b: i32, %c: i1, %m: memref<i32>, %n: memref<i32>)"
    return f"{head} -> i32 {{\n{text}\nreturn {values[-1]} : i32\n}}\n"


DECLARATIONS = "func.func private @unknown(i32) -> i32\n"
DECLARATIONS += "".join(f"func.func private @mark{i}()\n" for i in range(1, 5))


def returned_constants(function):
    """The text of each result, or None where it is not a constant."""
    constants = dict(re.findall(r"(%\S+) = arith\.constant (.*)", function))
    return [constants.get(name) for name in re.findall(r"%[^, ]+", function.split("return")[1])]


def is_nan(text):
    match = re.fullmatch(r"0x(\w+) : (f16|f32)", text)
    code = match and {"f16": ">e", "f32": ">f"}[match[2]]
    return match and (number := struct.unpack(code, bytes.fromhex(match[1]))[0]) != number


class CleanUpsTest(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(SEED)

    def assert_as_mlir(self, sources, ours, theirs, prelude=""):
        text = prelude + "".join(sources)
        results = functions_in(run(GRAFT, text, *ours)), functions_in(run(MLIR, text, *theirs))
        for source, got, expected in zip(sources, *results, strict=True):
            self.assertEqual(got, expected, source)
        changed = set(results[0]) - set(functions_in(run(GRAFT, text)))
        self.assertGreater(len(changed), len(sources) / 2)

    def test_constants_at_the_edges_fold_as_in_mlir(self):
        self.assert_as_mlir(list(on_constants(self.rng)), ["--fold"], [FOLD])

    def test_identities_fold_as_in_mlir(self):
        sources = [expression(self.rng, i) for i in range(1500)]
        self.assert_as_mlir(sources, ["--fold"], [FOLD])
        self.assert_as_mlir(sources, ["--fold", "--top-down"], [f"{FOLD}=top-down=true"])

    def test_long_chains_of_identities_fold_as_in_mlir(self):
        def chain(index):
            links = "addi %v{0}, %zero", "addi %zero, %v{0}", "andi %v{0}, %v{0}", "subi %v{0}, %k"
            lines = ["%zero = arith.constant 0 : i32", "%k = arith.constant 5 : i32"]
            for i, link in enumerate(self.rng.choices(links, [99, 99, 99, 1], k=400)):
                lines.append(f"%v{i + 1} = arith.{link.format(i)} : i32")
                lines.append(f"%u{i} = func.call @unknown(%v{i + 1}) : (i32) -> i32")
            return f"func.func @f{index}(%v0: i32) {{\n" + "\n".join(lines) + "\nreturn\n}\n"

        self.assert_as_mlir(list(map(chain, range(8))), ["--fold"], [FOLD], DECLARATIONS)

    def test_identities_keep_the_values(self):
        text = "".join(expression(self.rng, i) for i in range(1500))

        def evaluate(module):
            rng = random.Random(SEED)

            def bind(head):
                lines = (f"%arg{i} = {constant(rng, head[1])}\n" for i in range(2))
                return f"() {head[2]}\n" + "".join(lines)

            bound = re.sub(r"\(%arg0: (\w+), %arg1: \w+\) (.*)", bind, module)
            return [c for f in functions_in(run(MLIR, bound, FOLD)) for c in returned_constants(f)]

        before, after = (evaluate(run(GRAFT, text, *flags)) for flags in ([], ["--fold", "--cse"]))
        # Division by zero has no value, and the bits of a NaN are free.
        pairs = [(a, b) for a, b in zip(before, after, strict=True) if a and not is_nan(a)]
        self.assertGreater(len(pairs), 3000)
        self.assertEqual([pair for pair in pairs if pair[0] != pair[1]], [])

    def test_cse_gives_the_result_of_mlir(self):
        sources = [control_flow(self.rng, i) for i in range(400)]
        self.assert_as_mlir(sources, ["--cse"], ["--cse"], DECLARATIONS)


if __name__ == "__main__":
    unittest.main()
