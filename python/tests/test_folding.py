"""Folding, CSE and stages."""

from support import TestCase, find, names_in

import graft
from graft import ir

SOURCE = """
func.func @f(%x: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %six = "demo.twice"(%three) : (i32) -> i32
  %nine = arith.addi %six, %three : i32
  %a = arith.muli %x, %nine : i32
  %b = arith.muli %nine, %x : i32
  return %a, %b : i32, i32
}
"""
LOWER = "Pattern => replace op<demo.twice>(x: Value) with op<arith.addi>(x, x);"
SELECT = "Pattern => replace op<arith.muli>(x: Value, op<arith.constant>) with op<demo.scale>(x);"


def with_folder(function, **options):
    patterns = graft.PatternSet(**options)
    patterns.folder("demo.twice")(function)
    return patterns


def twice(op, constants):
    return ir.IntegerAttr.get(op.result.type, 2 * constants[0].value)


class FoldingTest(TestCase):
    def setUp(self):
        super().setUp()
        self.module = ir.Module.parse(SOURCE)

    def test_folder_feeds_the_built_in_ones(self):
        result = with_folder(twice).apply(self.module, fold=True, cse=True, trace=True, stats=True)
        self.assertEqual(
            names_in(self.module), ["func.func", "arith.constant", "arith.muli", "func.return"]
        )
        self.assertEqual(find(self.module, "arith.constant").value.value, 9)
        self.assertEqual((result.rewrites, result.folds, result.merged), (0, 3, 1))
        self.assertIn(("fold", "demo.twice"), [(s.clean_up, s.root) for s in result.trace])
        self.assertIn(graft.CleanUpStats("merge", "arith.muli", 1), result.clean_ups)

    def test_folder_runs_only_with_fold_even_if_no_pattern_is_enabled(self):
        patterns = with_folder(twice, enable=[])
        self.assertFalse(patterns.apply(self.module).changed)
        patterns.apply(self.module, fold=True)
        self.assertNotIn("demo.twice", names_in(self.module))

    def test_folder_gives_a_value_and_sees_none_for_a_variable(self):
        patterns = graft.PatternSet()

        @patterns.folder("arith.muli")
        def keep_the_variable(op, constants):
            return [op.operands[constants.index(None)]]

        patterns.apply(self.module, fold=True)
        self.assertNotIn("arith.muli", names_in(self.module))

    def test_faulty_folder_leaves_its_op(self):
        for function, error, message in (
            (lambda op, _: 1 // 0, ZeroDivisionError, "zero"),
            (lambda op, _: 6, TypeError, "a Value or an Attribute for each result, not int"),
            (lambda op, _: op.erase(), graft.Error, "."),
            (lambda op, c: c * 2, graft.Error, "gives 2 results"),
            (lambda op, _: op.next.result, graft.Error, "the folder of 'demo.twice'"),
        ):
            with self.subTest(message), self.assertRaisesRegex(error, message):
                with_folder(function).apply(self.module, fold=True)
            self.assertIn("demo.twice", names_in(self.module))
            self.assertTrue(self.module.operation.verify())

    def test_handles_of_folded_and_merged_ops_are_erased(self):
        held = find(self.module, "arith.addi"), find(self.module, "func.return").previous
        with_folder(twice).apply(self.module, fold=True, cse=True)
        self.assertEqual([op.is_erased for op in held], [True, True])

    def test_stages_equal_separate_runs(self):
        lowered = graft.rewrite(SOURCE, LOWER, language="pdll", fold=True, cse=True)
        expected = graft.rewrite(lowered, SELECT, language="pdll")
        self.assertEqual(expected.count("demo.scale"), 1)
        stages = [
            graft.Stage(LOWER, language="pdll", fold=True, cse=True),
            graft.Stage(SELECT, language="pdll"),
        ]
        self.assertEqual(graft.rewrite(SOURCE, stages=stages), expected)

    def test_error_names_its_stage(self):
        stage = graft.Stage(LOWER, name="lower", language="pdll", max_rewrites=0)
        with self.refused("does not settle") as caught:
            graft.rewrite(SOURCE, stages=[stage])
        self.assertIn("in the stage 'lower'", caught.exception.__notes__)
