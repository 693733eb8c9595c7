import tempfile
import unittest
from pathlib import Path

import graft
from graft import ir

RULES = "examples/prove/rules.pdll"


class ProvingTest(unittest.TestCase):
    def test_each_pattern_gets_a_verdict(self):
        halve, divide, fuse = graft.PatternSet(RULES).prove(widths=[8])
        self.assertEqual((halve.pattern.name, halve.verdict), ("Halve", "refuted"))
        self.assertEqual(halve.diagnostic.severity, "error")
        example = halve.counterexample
        self.assertEqual(len(example.arguments), 1)
        self.assertNotEqual(example.result, example.rewritten_result)
        self.assertIn("arith.shrsi", graft.rewrite(example.ir, Path(RULES)))
        self.assertEqual(divide.verdict, "proved")
        self.assertEqual(divide.types, ("i8", "vector<2xi8>", "tensor<2xi8>"))
        self.assertIsNone(divide.counterexample)
        self.assertEqual(fuse.verdict, "unknown")
        self.assertIn("'dsp.multiply_add' has no meaning", fuse.reason)
        self.assertIn(fuse.reason, str(fuse))

    def test_meanings_and_queries(self):
        meanings = graft.PatternSet("examples/prove/meanings.pdll")
        with tempfile.TemporaryDirectory() as folder, ir.Context():
            patterns = graft.PatternSet(RULES, disable="Halve")
            proofs = patterns.prove(widths=[4], meanings=meanings, query_folder=folder)
            self.assertEqual([proof.verdict for proof in proofs], ["proved", "proved"])
            self.assertIn("(check-sat)", next(Path(folder).iterdir()).read_text())

    def test_a_native_in_python_is_not_called(self):
        patterns = graft.PatternSet().add_text(
            """Constraint Mine(t: Type);
            Pattern { let r = op<arith.ori>(x: Value<t: Type>, x); Mine(t); replace r with x; }""",
            "pdll",
        )

        @patterns.constraint("Mine")
        def mine(type_: ir.Type) -> bool:
            raise AssertionError

        self.assertEqual(patterns.prove()[0].reason, "the native 'Mine' has no meaning")

    def test_wrong_options(self):
        patterns = graft.PatternSet(RULES)
        with self.assertRaisesRegex(graft.Error, "is no program"):
            patterns.prove(solver="./missing")
        with self.assertRaisesRegex(graft.Error, "widths from 1 to 512"):
            patterns.prove(widths=[])
        for options in {"widths": [-1]}, {"time_limit": float("nan")}, {"jobs": -1}:
            with self.assertRaises(ValueError):
                patterns.prove(**options)
        with self.assertRaises(TypeError):
            patterns.prove(meanings=RULES)
