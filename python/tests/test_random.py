"""Random actions on whatever objects earlier ones gave, outside natives and within them.

GRAFT_SEEDS sets the number of runs.
"""

import collections
import os
import random
import unittest
import warnings

from support import SAMPLE, ops_in

import graft
from graft import ir

SOURCE = (
    SAMPLE
    + """
func.func @g(%c: i1, %m: memref<4xi32>, %n: index) -> i32 {
  %three = arith.constant 3 : i32
  %six = arith.addi %three, %three : i32
  %sum = scf.for %i = %n to %n step %n iter_args(%s = %six) -> i32 {
    %x = memref.load %m[%i] : memref<4xi32>
    %y = func.call @f(%x, %c) : (i32, i1) -> i32
    scf.yield %y : i32
  }
  cf.cond_br %c, ^done(%sum : i32), ^done(%six : i32)
^dead(%unused: i32):
  cf.br ^done(%unused : i32)
^done(%r: i32):
  return %r : i32
}
%a = "t.a"() ({ ^entry(%x: i32): "t.b"(%x) : (i32) -> () }, {}) : () -> i32
module { "t.b"() {sym_name = "b"} : () -> () }
"""
)
RULES = """
Constraint look(x: Op);
Rewrite change(x: Op) -> Op;
Pattern { let x = op<>; look(x); rewrite x with { op<t.b>(change(x)); }; }
"""
TYPES = ["i32", "i32", "i1", "index", "memref<4xi32>", "tensor<?xf32>", "(i32, i1) -> i32", "none"]
ATTRIBUTES = ["1 : i32", '"f"', "@g", "unit", "[]", "array<i32: 1, 0, 1>", "array<i64: 2>", "i32"]
ATTRIBUTE_NAMES = ["value", "sym_name", "callee", "operandSegmentSizes", "function_type", "other"]


class Abandon(Exception):
    pass


class Monkey:
    def __init__(self, seed, successes):
        self.random, self.successes = random.Random(seed), successes
        contexts = [ir.Context(), ir.Context()]
        self.modules = [ir.Module.parse(SOURCE, contexts[i // 2]) for i in range(3)]
        self.classes = [
            class_
            for name in contexts[0].dialect_names
            for class_ in contexts[0].dialect(name).OPS.values()
        ]
        self.known = {kind: [] for kind in (ir.Operation, ir.Value, ir.Block, ir.Region)}
        for module in (*self.modules, *self.modules[:1] * 9):
            for op in ops_in(module):
                self.learn(op)
        self.context, self.depth = contexts[0], 0
        self.patterns = graft.PatternSet("examples/fold/rules.mlir").add_text(RULES, "pdll")
        self.patterns.constraint(self.look)
        self.patterns.rewrite(self.change)
        self.patterns.pattern(None)(self.attempt)
        self.patterns.compile(contexts[0])

    def learn(self, found):
        if isinstance(found, ir.Operation):
            self.learn([*found.results, *found.regions])
        elif isinstance(found, ir.Region | ir.Block):
            self.learn(found.blocks[:] if isinstance(found, ir.Region) else found.arguments[:])
        elif isinstance(found, list):
            for item in found:
                self.learn(item)
        for kind, known in self.known.items():
            if isinstance(found, kind):
                known.append(found)

    def pick(self, kind):
        return self.random.choice(self.known[kind])

    def some(self, make):
        return [make() for _ in range(self.random.choice([0, 1, 1, 2, 3]))]

    def make_actions(self):
        choice = self.random.choice
        op, value, block, region = (lambda kind=kind: self.pick(kind) for kind in self.known)

        def type():
            return ir.Type.parse(choice(TYPES), self.context)

        def attribute():
            return ir.Attribute.parse(choice(ATTRIBUTES), self.context)

        def point():
            return (
                None if self.depth and choice([0, 1]) else ir.InsertionPoint(choice([op, block])())
            )

        def create():
            name = choice([choice(self.classes).OPERATION_NAME, "t.a", "arith.addi"])
            definition = self.context._definition(name)
            declared = definition.attributes if definition else ()
            return ir.Operation.create(
                name,
                choice([None, self.some(type)]),
                self.some(value),
                {key: attribute() for key in declared if choice([0, 1])},
                self.some(block) if self.random.random() < 0.1 else [],
                choice([0, 0, 0, 1, 2]),
                ip=point(),
            )

        def insert_symbol():
            new = ir.Operation.create("t.b", attributes={"sym_name": "f"}, ip=point())
            ir.SymbolTable(choice([op(), self.modules[0].operation])).insert(choice([new, op()]))

        def read():
            subject = choice([op, value, block, region])()
            names = [name for name in dir(subject) if not name.startswith("_")]
            found = getattr(subject, choice(names))
            return list(found) if isinstance(found, collections.abc.Sequence) else found

        return {
            "create": create,
            "create plain": lambda: ir.Operation.create("t.a", self.some(type), ip=point()),
            "read": read,
            "print": lambda: op().get_asm(enable_debug_info=choice([False, True])),
            "verify": lambda: op().verify(),
            "erase": lambda: op().erase(),
            "replace": lambda: op().replace_with(self.some(value)),
            "move": lambda: (point() or ir.InsertionPoint(op())).insert(op()),
            "clone": lambda: op().clone(point()),
            "replace uses": lambda: value().replace_all_uses_with(value()),
            "set operand": lambda: op().operands.__setitem__(choice([0, 1, -1]), value()),
            "set successor": lambda: (op := block().terminator) and op.successors.__setitem__(0, choice(op.block.region.blocks[:] + [block()])),
            "set attribute": lambda: op().attributes.update({choice(ATTRIBUTE_NAMES): choice([attribute(), None])}),
            "set type": lambda: value().set_type(type()),
            "add block": lambda: region().blocks.append(*self.some(type)),
            "add argument": lambda: block().add_argument(type()),
            "take blocks": lambda: region().take_blocks(region()),
            "clone blocks": lambda: region().clone_blocks(region(), dict(self.some(lambda: (value(), value())))),
            "erase argument": lambda: block().erase_argument(choice([0, -1])),
            "split block": lambda: (first := op()).block and first.block.split_before(first),
            "move block": lambda: choice([lambda: block().move_before(block()), lambda: block().append_to(region())])(),
            "inline block": lambda: (inlined := block()).inline([value() for _ in inlined.arguments], point()),
            "insert symbol": insert_symbol,
            "walk": lambda: op().walk(lambda _: self.act(0.05), choice(list(ir.WalkOrder))),
            "apply": self.apply,
        }  # fmt: skip

    def act(self, chance=1.0, only=None):
        if self.random.random() >= chance:
            return
        actions = self.make_actions()
        name = only or self.random.choice(list(actions))
        try:
            self.learn(actions[name]())
            self.successes[name, self.depth > 0] += 1
        except (graft.Error, IndexError, ValueError, Abandon):
            pass

    def look(self, op: ir.Operation) -> bool:
        self.learn(op)
        self.act(0.1)
        return self.random.random() < 0.02

    def change(self, op: ir.Operation) -> ir.Operation:
        self.attempt(op, 1.0)
        return self.pick(ir.Operation)

    def attempt(self, op, chance=0.2):
        if self.random.random() >= chance:
            return False
        self.learn(op)
        self.some(self.act)
        if self.random.random() < 0.05:
            raise Abandon
        return self.random.random() < 0.3

    def apply(self):
        module = self.modules[0]
        if self.depth:
            self.patterns.apply(module)
        module.operation.verify()
        choice = self.random.choice
        self.depth += 1
        try:
            self.patterns.apply(
                choice([module, module, *module.body.operations]),
                driver=choice(["greedy", "walk"]),
                top_down=choice([False, True]),
                max_rewrites=20,
                explain=choice([None, None, None, "*"]),
                trace=choice([False, False, True]),
            )
        finally:
            self.depth -= 1
            try:
                module.operation.verify()
            except graft.Error as error:
                raise AssertionError(f"a driver left invalid IR: {error}") from None


class RandomTest(unittest.TestCase):
    def test_random_actions(self):
        self.enterContext(
            warnings.catch_warnings(action="ignore", category=graft.DiagnosticWarning)
        )
        successes = collections.Counter()
        for seed in range(int(os.environ.get("GRAFT_SEEDS", 60))):
            with self.subTest(seed=seed):
                monkey = Monkey(seed, successes)
                # Drivers come first, since they take only valid IR.
                for step in range(200):
                    monkey.act(only="apply" if step < 12 else None)
                live = {op for module in monkey.modules for op in ops_in(module)}
                for op in monkey.known[ir.Operation]:
                    self.assertEqual(op.is_erased, op not in live)
                for op in live:
                    for index, operand in enumerate(op.operands):
                        self.assertIn(ir.OpOperand(op, index), operand.uses)
                    self.assertTrue(all(b.region == op.block.region for b in op.successors))
        for name in monkey.make_actions():
            self.assertTrue(successes[name, False], name)
            self.assertTrue(successes[name, True] or name == "apply", f"{name} in a native")
