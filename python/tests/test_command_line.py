"""`python -m graft`, and the stubs of natives."""

import subprocess
import sys
import tempfile
from pathlib import Path

from support import MLIR_INCLUDE, TestCase

import graft

RULES = """
include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
def Small : Constraint<CPred<"mine::isBelow(cast<IntegerAttr>($0).getInt(), /*limit=*/4)">>;
def Unroll : Pat<(Arith_MulIOp $x, (Arith_ConstantOp APIntAttr:$n), $_),
                 (NativeCodeCall<"mine::repeat($_builder, $_loc, $0, $1)"> $x, $n), [(Small $n)]>;
"""
INPUT = """func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %product = arith.muli %x, %two : i32  // Kept.
  return %product : i32
}
"""
NATIVES = """
import graft
from graft import ir
from graft.dialects import arith

patterns = graft.PatternSet()

@patterns.constraint
def isBelow(n: int, limit: int) -> bool:
    print("asked")
    try:
        ir.Type.parse("no type")
    except graft.Error:
        pass
    return 4 // n > 0 and n < limit

@patterns.rewrite
def repeat(x: ir.Value, n: int) -> ir.Value:
    return arith.addi(x, x) if n == 2 else x
"""


class CommandLineTest(TestCase):
    def setUp(self):
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in {"rules.td": RULES, "input.mlir": INPUT, "natives.py": NATIVES}.items():
            (self.folder / name).write_text(text)

    def run_graft(self, *flags, program=(sys.executable, "-m", "graft")):
        run = subprocess.run(
            [*program, "--patterns=rules.td", "-I", MLIR_INCLUDE, *flags],
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        return run.returncode, run.stdout, run.stderr

    def assert_fails(self, message, *flags, **options):
        code, out, errors = self.run_graft("input.mlir", *flags, **options)
        self.assertEqual((code, out), (1, ""))
        self.assertRegex(errors, message)

    def test_rewrites(self):
        code, out, errors = self.run_graft("input.mlir", "--natives=natives.py", "--jobs=4")
        self.assertEqual((code, set(errors.split())), (0, {"asked"}))
        self.assertIn("%0 = arith.addi %arg0, %arg0", out)
        self.assertNotIn("asked", out)

    def test_takes_the_other_flags(self):
        natives = "--natives=natives.py"
        self.assertIn("arith.addi", self.run_graft("input.mlir", natives, "--trace")[2])
        self.assertIn("applied", self.run_graft("input.mlir", natives, "--explain=Unroll")[2])
        self.assertEqual(self.run_graft(natives, "--check")[0], 0)
        self.assertIn("isBelow(attribute, attribute)", self.run_graft(natives, "--list-natives")[1])
        self.assertIn("--natives=FILE.py", self.run_graft("--help")[1])

    def test_an_exception_fails_only_its_input(self):
        zero = INPUT.replace("constant 2", "constant 0")
        (self.folder / "zero.mlir").write_text(zero)
        code, _, errors = self.run_graft(
            "zero.mlir", "input.mlir", "--in-place", "--natives=natives.py"
        )
        self.assertEqual(code, 1)
        self.assertRegex(errors, r'File "natives.py", line \d+, in isBelow')
        self.assertRegex(errors, r"rules.td:5:\d+: error: .*'isBelow'.*it raised ZeroDivisionError")
        self.assertEqual((self.folder / "zero.mlir").read_text(), zero)
        self.assertIn("arith.addi %x, %x : i32  // Kept.", (self.folder / "input.mlir").read_text())

    def test_a_file_may_hold_patterns_too(self):
        (self.folder / "more.py").write_text(
            "import graft\nfrom natives import patterns\n"
            "patterns.add_text('Pattern => replace op<arith.addi>(a: Value, a) with op<t.twice>(a);', 'pdll')\n"
            "@patterns.pattern('t.twice')\ndef drop(op):\n    op.replace_with(op.operands[:])\n    return True\n"
        )
        self.assertIn("return %arg0", self.run_graft("input.mlir", "--natives=more.py")[1])

    def test_bad_files(self):
        self.assert_fails(
            "No such file.*\n.*cannot load the natives of 'none.py'", "--natives=none.py"
        )
        for text, message in {
            "def f(:": "SyntaxError",
            "x = 1": "no global such as",
            "raise SystemExit": "cannot load",
        }.items():
            (self.folder / "bad.py").write_text(text)
            self.assert_fails(message, "--natives=bad.py")
        self.assert_fails("names a file that is read", "--natives=natives.py", "-o", "natives.py")
        self.assert_fails("cannot load a --plugin", "--plugin=lib.so")
        graft_opt = [Path("tools/graft-opt").resolve()]
        self.assert_fails("run 'python -m graft'", "--natives=natives.py", program=graft_opt)

    def test_stubs_link_and_then_ask_to_be_written(self):
        code, stubs, _ = self.run_graft("--print-stubs=python")
        patterns = graft.PatternSet(self.folder / "rules.td", include_dirs=[MLIR_INCLUDE])
        self.assertEqual((code, stubs), (0, patterns.stubs()))
        (self.folder / "stubs.py").write_text(stubs)
        self.assert_fails("'isBelow'.*NotImplementedError", "--natives=stubs.py")
        self.assertNotIn("def ", self.run_graft("--print-stubs=python", "--natives=stubs.py")[1])
