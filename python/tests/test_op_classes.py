"""The classes that are made from op definitions."""

import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

from graft.dialects import arith, cf, func, memref, scf
from support import MLIR_INCLUDE, TestCase

from graft import ir

SHAPES_TD = """
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
def D_SegmentedOp : Op<D, "segmented", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Variadic<I32>:$many, I16Attr:$count, Optional<I32>:$maybe, I32:$one,
                       UnitAttr:$flag, OptionalAttr<F32Attr>:$scale);
  let results = (outs Optional<I32>:$first, Variadic<I32>:$rest);
}
def D_EvenOp : Op<D, "even", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$left, I32:$middle, Variadic<I32>:$right);
  let regions = (region AnyRegion:$head, VariadicRegion<AnyRegion>:$cases);
}
def D_Awkward : Op<D, "class"> {
  let arguments = (ins I32:$name, I32:$in, I32:$loc, I32:$self, I32:$property, I32:$_handle, I32);
  let results = (outs I1);
}
def D_Quoted : Op<D, "a\\"\\nimport b">;
"""


class OpClassTest(TestCase):
    def setUp(self):
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.module = ir.Module.create()
        self.enterContext(ir.InsertionPoint(self.module.body))
        self.values = list(ir.Operation.create("t.values", [self.i32] * 7).results)

    def load(self):
        (self.folder / "d.td").write_text(SHAPES_TD)
        self.context.load_dialect(self.folder / "d.td", include_dirs=[MLIR_INCLUDE])
        return self.context.dialect("d")

    def test_builders_infer_types_and_convert_attributes(self):
        a, b = self.values[:2]
        compare = arith.CmpIOp("slt", a, arith.AddIOp(a, b, overflowFlags="nuw"))
        self.assertEqual(str(compare), "%2 = arith.cmpi slt, %0#0, %1 : i32")
        self.assertEqual((compare.lhs, compare.predicate.value), (a, 2))
        compare.rhs, compare.predicate = b, "eq"
        self.assertEqual(str(compare), "%2 = arith.cmpi eq, %0#0, %0#1 : i32")
        self.assertEqual(str(arith.extsi(ir.IntegerType.get_signless(64), a).type), "i64")
        self.assertEqual(len(arith.mulsi_extended(a, b)), 2)
        with self.assertRaisesRegex(ValueError, "must be one of eq, ne"):
            arith.CmpIOp("less", a, b)
        with self.refused("cannot be inferred"):
            ir.Operation.create("arith.extsi", operands=[a])

    def test_regions_successors_and_groups_of_groups(self):
        function = func.FuncOp("f", ir.FunctionType.get([self.i32], []), sym_visibility="private")
        entry, one, other = (function.body.blocks.append(self.i32) for _ in range(3))
        (x,) = entry.arguments
        with ir.InsertionPoint(entry):
            zero = arith.constant(ir.IntegerAttr.get(ir.IndexType.get(), 0))
            loop = scf.ForOp([], zero, zero, zero, [])
            scf.yield_([], ip=ir.InsertionPoint(loop.region.blocks.append(zero.type)))
            allocation = memref.AllocOp(ir.Type.parse("memref<?xi8>"), [zero], [], alignment=8)
            func.call([], "f", [x])
            cases = ir.DenseElementsAttr.get([1, 2], type=ir.Type.parse("vector<2xi32>"))
            switch = cf.SwitchOp(x, [x], [[x], [x]], one, [other, one], case_values=cases)
        for block in (one, other):
            func.return_([], ip=ir.InsertionPoint(block))
        self.assertTrue(self.module.operation.verify())
        self.assertEqual((allocation.dynamicSizes, allocation.symbolOperands), ([zero], []))
        self.assertEqual((switch.caseOperands, switch.caseDestinations), ([[x], [x]], [other, one]))

    def test_segments(self):
        d, (a, b, c, *_) = self.load(), self.values
        op = d.SegmentedOp([self.i32] * 2, [a, b], 5, c, flag=True)
        self.assertEqual((op.many, op.maybe, op.one, op.first), ([a, b], None, c, None))
        self.assertEqual(
            (op.rest, str(op.count), op.flag, op.scale), (op.results[:], "5 : i16", True, None)
        )
        op.flag, op.scale = False, 2
        self.assertEqual((op.flag, str(op.scale)), (False, "2.000000e+00 : f32"))
        self.assertEqual(d.SegmentedOp([], [], 0, a, first=self.i32, maybe=b).maybe, b)
        self.assertTrue(self.module.operation.verify())
        op.attributes["operandSegmentSizes"] = ir.DenseI32ArrayAttr.get([9, -7, 1])
        with self.refused("not valid"):
            _ = op.one

    def test_groups_of_one_length(self):
        d, (a, b, c, e, f, *_) = self.load(), self.values
        op = d.EvenOp([a, b], c, [e, f], num_cases=2)
        self.assertEqual((op.left, op.middle, op.right), ([a, b], c, [e, f]))
        self.assertEqual([op.head, *op.cases], op.regions[:3])
        with self.assertRaisesRegex(ValueError, "one length"):
            d.EvenOp([a, b], c, [], 0)
        with self.refused("not valid"):
            _ = ir.Operation.create("d.even", operands=[a, b]).middle

    def test_awkward_names(self):
        d = self.load()
        op = d.class_(*self.values).owner
        self.assertIsInstance(op, d.Awkward)
        self.assertEqual(op.name, "d.class")
        self.assertEqual(
            [op.name_, op.in_, op.loc, op.self, op.property, op.x_handle], self.values[:6]
        )
        self.assertEqual(d.Quoted().name, 'd.a"\nimport b')

    def test_written_module_fits_the_ops_of_any_context(self):
        made = self.load().EvenOp([], self.values[0], [], 0)
        output = self.folder / "d.py"
        command = [sys.executable, "-m", "graft.generate", "d", "-o", output]
        failed = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual((failed.returncode, output.exists()), (1, False))
        self.assertIn("load its .td file", failed.stderr)
        subprocess.run([*command, f"--dialect={self.folder}/d.td", "-I", MLIR_INCLUDE], check=True)
        written = runpy.run_path(output)
        self.assertIsInstance(made, written["EvenOp"])
        self.assertNotIsInstance(made, written["SegmentedOp"])
        elsewhere = ir.InsertionPoint(ir.Module.create(context=ir.Context()).body)
        with self.refused("does not define"):
            written["Quoted"](ip=elsewhere)

    def test_built_in_classes_have_mlirs_names(self):
        upstream = {}
        for (
            folder
        ) in "Arith ControlFlow Func Index Math MemRef PDL PDLInterp SCF Tensor UB".split():
            text = Path(MLIR_INCLUDE, f"mlir/Dialect/{folder}/IR/{folder}Ops.h.inc").read_text()
            found = re.findall(
                r'class (\w+) : public ::mlir::Op<.*?StringLiteral\("(.+?)"', text, re.S
            )
            upstream |= {name: class_ for class_, name in found}
        for dialect in set(self.context.dialect_names) & {n.split(".")[0] for n in upstream}:
            for name, class_ in self.context.dialect(dialect).OPS.items():
                # graft's `pdl` has some ops of its own.
                if name in upstream or dialect != "pdl":
                    self.assertEqual(class_.__name__, upstream[name])
        self.assertIn("arith.addi", upstream)
