"""What the tests share. They run in the project's root."""

import os
import subprocess
import sys
import textwrap
import unittest

import graft

MLIR_INCLUDE = subprocess.check_output(
    [os.environ.get("LLVM_CONFIG", "llvm-config-22"), "--includedir"], text=True
).strip()

SAMPLE = """
func.func @f(%x: i32, %c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %x, %one : i32
  %chosen = scf.if %c -> i32 {
    %product = arith.muli %sum, %sum : i32
    scf.yield %product : i32
  } else {
    scf.yield %x : i32
  }
  return %chosen : i32
}
"""


def ops_in(root):
    ops = []
    root.operation.walk(ops.append, graft.WalkOrder.PRE_ORDER)
    return ops


def find(root, name):
    return next(op for op in ops_in(root) if op.name == name)


def names_in(root):
    return [op.name for op in ops_in(root)[1:]]


class TestCase(unittest.TestCase):
    """Runs within a new context."""

    def setUp(self):
        self.context = self.enterContext(graft.Context())
        self.i32 = graft.IntegerType.get_signless(32)

    def refused(self, message):
        return self.assertRaisesRegex(graft.Error, message)

    def assert_script_passes(self, script):
        run = subprocess.run(
            [sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True
        )
        self.assertEqual((run.returncode, run.stderr), (0, ""))
