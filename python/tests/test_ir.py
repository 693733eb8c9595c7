"""Reading, building and changing IR."""

import contextvars
import pickle

from graft.dialects import arith
from support import SAMPLE, TestCase, find, names_in, ops_in

import graft
from graft import ir


class IrTest(TestCase):
    def setUp(self):
        super().setUp()
        self.module = ir.Module.parse(SAMPLE, name="sample.mlir")
        self.add = find(self.module, "arith.addi")
        self.entry = self.add.block

    def test_modules_compare_by_their_op(self):
        module = ir.Module.create()
        self.assertEqual({module}, {ir.Module(module.operation)})
        self.assertNotEqual(module, ir.Module.create())

    def test_values_print_as_ir(self):
        argument, one = find(ir.Module.parse(SAMPLE), "arith.addi").operands
        self.assertEqual(str(argument), "<block argument> of type 'i32' at index: 0")
        self.assertEqual(str(one), "%c1_i32 = arith.constant 1 : i32")

    def test_navigation(self):
        multiply = find(self.module, "arith.muli")
        self.assertEqual(multiply.parent.parent.parent, self.module.operation)
        self.assertIsNone(self.module.operation.parent)
        self.assertEqual(multiply.block.region, multiply.parent.regions[0])
        self.assertEqual((self.add.previous.name, self.add.next.name), ("arith.constant", "scf.if"))
        self.assertEqual(self.entry.operations[-1], self.entry.terminator)
        self.assertEqual((len(self.entry.operations), self.entry.operations[1]), (4, self.add))
        with self.assertRaises(IndexError):
            self.entry.operations[2**70]
        self.assertTrue(self.add.is_before_in_block(self.add.next))
        self.assertEqual(self.add.location, ir.Location.file("sample.mlir", 4, 10))

    def test_values_and_uses(self):
        x, one = self.add.operands
        self.assertEqual((x.owner, x.arg_number, x.type), (self.entry, 0, self.i32))
        self.assertEqual((one.owner, one.result_number), (self.add.previous, 0))
        multiply = find(self.module, "arith.muli")
        uses = {ir.OpOperand(multiply, 0), ir.OpOperand(multiply, 1)}
        self.assertEqual(set(self.add.result.uses), uses)
        self.assertEqual((one.has_one_use, x.has_one_use), (True, False))
        x.replace_all_uses_except(one, self.add)
        self.assertEqual([use.owner for use in x.uses], [self.add])
        self.add.operands[-2] = one
        self.assertFalse(x.has_uses)

    def test_attributes(self):
        attributes = self.add.attributes
        attributes["overflowFlags"] = "nsw"
        attributes["note"] = {"sizes": [1, 2.5, "a"], "type": self.i32}
        self.assertEqual(
            str(self.add),
            '%0 = arith.addi %arg0, %c1_i32 overflow<nsw> {note = {sizes = [1, 2.500000e+00, "a"], '
            "type = i32}} : i32",
        )
        attributes.clear()
        self.assertEqual(
            {k: str(v) for k, v in attributes.items()}, {"overflowFlags": "#arith.overflow<none>"}
        )
        with self.assertRaises(KeyError):
            del attributes["note"]

    def test_walks(self):
        def walk(order, results):
            seen = []
            visit = lambda op: seen.append(op.name.split(".")[1]) or results.get(op.name)  # noqa: E731
            self.entry.owner.walk(visit, order)
            return " ".join(seen)

        pre, post = ir.WalkOrder.PRE_ORDER, ir.WalkOrder.POST_ORDER
        self.assertEqual(walk(post, {}), "constant addi muli yield yield if return func")
        self.assertEqual(walk(pre, {"scf.if": ir.WalkResult.SKIP}), "func constant addi if return")
        self.assertEqual(walk(post, {"arith.muli": ir.WalkResult.INTERRUPT}), "constant addi muli")

    def test_insertion_points(self):
        with ir.InsertionPoint.at_block_begin(self.entry):
            ir.Operation.create("t.first")
            with ir.InsertionPoint.at_block_terminator(self.entry):
                ir.Operation.create("t.last")
            ir.Operation.create("t.second")
        ir.Operation.create("t.before", ip=ir.InsertionPoint(self.add))
        with ir.InsertionPoint.after(self.add), ir.Location.name("here") as here:
            self.assertEqual(ir.Operation.create("t.after").location, here)
        self.assertEqual(
            " ".join(op.name.split(".")[1] for op in self.entry),
            "first second constant before addi after if last return",
        )
        with self.refused("needs a place"):
            ir.Operation.create("t.lost")
        with self.refused("no current context"):
            contextvars.Context().run(ir.Module.parse, "")

    def test_building_control_flow(self):
        module = ir.Module.create()
        holder = ir.Operation.create("t.holder", regions=1, ip=ir.InsertionPoint(module.body))
        entry = ir.Block.create_at_start(holder.regions[0], [self.i32])
        first, second = (holder.regions[0].blocks.append() for _ in range(2))
        branch = ir.Operation.create(
            "cf.br", operands=entry.arguments, successors=[first], ip=ir.InsertionPoint(entry)
        )
        branch.successors[0] = second
        second.add_argument(self.i32)
        for block in (first, second):
            ir.Operation.create("t.end", ip=ir.InsertionPoint(block))
        self.assertTrue(module.operation.verify())
        self.assertIn("cf.br ^bb2(%arg0 : i32)", str(module))
        self.assertEqual(str(ir.Module.parse(str(module))), str(module))

    def test_move_replace_and_clone(self):
        branch = self.add.next
        multiply = find(self.module, "arith.muli")
        multiply.move_before(branch)
        branch.replace_with(multiply)
        self.add.previous.move_after(self.add.previous)
        expected = ["func.func", "arith.constant", "arith.addi", "arith.muli", "func.return"]
        other = ir.Module.create()
        self.entry.owner.clone(ir.InsertionPoint(other.body))
        self.assertEqual((names_in(other), str(other)), (expected, str(self.module)))

    def test_invalid_ir_prints_in_generic_form_and_is_not_rewritten(self):
        self.add.result.set_type(ir.F32Type.get())
        self.assertIn('"arith.addi"', str(self.module))
        self.assertIn('"arith.muli"', str(find(self.module, "arith.muli")))
        for use in (self.module.operation.verify, lambda: graft.PatternSet().apply(self.module)):
            with self.refused("sample.mlir:4:10: error: 'arith.addi'"):
                use()
        self.add.result.set_type(self.i32)
        self.assertIn("= arith.addi", str(self.module))

    def test_errors_carry_diagnostics(self):
        with self.assertRaises(graft.Error) as caught:
            ir.Module.parse('"a.b"() : () -> ()\n"a.c"(%missing) : (i32) -> ()', name="bad.mlir")
        error = pickle.loads(pickle.dumps(caught.exception))
        (diagnostic,) = error.diagnostics
        self.assertEqual((diagnostic.severity, str(diagnostic.location)), ("error", "bad.mlir:2:7"))
        self.assertIn("%missing", diagnostic.message)
        self.assertEqual(str(error), diagnostic.text)

    def test_line_ends_and_byte_order_mark(self):
        variant = "\ufeff" + SAMPLE.strip().replace("\n", "\r\n")
        self.assertEqual(str(ir.Module.parse(variant)), str(self.module))

    def test_printing_options(self):
        op = self.module.operation
        self.assertIn('"func.return"', op.get_asm(print_generic_op_form=True))
        self.assertIn(
            'loc("sample.mlir":4:10)', op.get_asm(enable_debug_info=True, use_local_scope=True)
        )
        self.assertIs(type(ops_in(op)[3]), arith.AddIOp)
