"""Pattern sets, natives and the drivers."""

import dataclasses
import gc
import json
import subprocess
import weakref
from collections.abc import Sequence
from pathlib import Path

from graft.dialects import arith
from support import MLIR_INCLUDE, TestCase, find, names_in

import graft
from graft import ir

FOLD = Path("examples/fold/rules.mlir")
FOLD_INPUT = Path("examples/fold/named.mlir")
STEPS = """
%0 = "t.source"() : () -> i32
%1 = "t.step"(%0) {n = 1} : (i32) -> i32
%2 = "t.step"(%1) {n = 2} : (i32) -> i32
%3 = "t.step"(%2) {n = "three"} : (i32) -> i32
"t.sink"(%3) : (i32) -> ()
"""
STEP_RULE = """
Constraint holds(n: Attr);
Rewrite build(x: Value, n: Attr) -> Value;
Pattern Step {
  let root = op<t.step>(x: Value) {n = n: Attr};
  holds(n);
  replace root with build(x, n);
}
"""


def step_patterns():
    patterns = graft.PatternSet().add_text(STEP_RULE, "pdll")

    @patterns.constraint
    def holds(n: int) -> bool:
        return n > 0

    return patterns


class RewriteTest(TestCase):
    def test_gives_what_graft_opt_prints(self):
        for example, rules, language in [
            ("fold", "rules.mlir", "pdl"),
            ("pdll", "rules.pdll", "pdll"),
        ]:
            rules, input = Path("examples", example, rules), Path("examples", example, "input.mlir")
            command = ["tools/graft-opt", input, f"--patterns={rules}"]
            expected = subprocess.check_output(command, text=True)
            self.assertEqual(
                graft.rewrite(input.read_text(), rules.read_text(), language=language), expected
            )
            self.assertEqual(graft.rewrite(input.read_bytes(), rules), expected)

    def test_drr(self):
        patterns = graft.PatternSet(include_dirs=[MLIR_INCLUDE])
        patterns.add_text(Path("examples/drr/rules.td").read_text(), "drr")
        self.assertNotIn(
            "xori", graft.rewrite(Path("examples/drr/input.mlir").read_text(), patterns)
        )

    def test_a_dialect_loaded_after_compiling(self):
        folder = Path("examples/own_dialect")
        patterns = graft.PatternSet(folder / "rules.mlir")
        patterns.compile()
        self.context.load_dialect(folder / "Stream.td", include_dirs=[MLIR_INCLUDE])
        module = ir.Module.parse_file(folder / "input.mlir")
        patterns.apply(module)
        self.assertEqual(find(module, "stream.delay").samples.value, 400)
        self.assertEqual(names_in(module).count("stream.delay"), 1)

    def test_faulty_patterns(self):
        with self.refused("<patterns>:1:1: error"):
            graft.rewrite("", patterns="nonsense")
        with self.refused("unknown native rewrite 'build'"):
            step_patterns().compile()
        patterns = graft.PatternSet(skip_unlinked=True).add_text(STEP_RULE, "pdll")
        with self.assertWarns(graft.DiagnosticWarning) as caught:
            patterns.compile()
        self.assertEqual(
            (caught.filename, caught.warning.diagnostic.severity), (__file__, "warning")
        )

    def test_conversion(self):
        text = "func.func @f(%x: f32) -> f32 { %y = math.sqrt %x : f32 return %y : f32 }"
        half = graft.PatternSet().add_text("Convert type<f32> => type<f16>;", "pdll")
        module = ir.Module.parse(text)
        self.assertTrue(half.apply(module, driver="convert").changed)
        self.assertIn("math.sqrt %arg0 : f16", str(module))
        self.assertEqual(half.check(driver="convert"), [])
        self.assertIn("@f(%arg0: f16)", graft.rewrite(text, half, driver="convert"))
        stage = graft.Stage(half, driver="convert")
        self.assertIn("@f(%arg0: f16)", graft.rewrite(text, graft.PatternSet(), stages=[stage]))

        bits = graft.PatternSet().add_text("Convert type<f16> => type<i16>;", "pdll")
        with self.refused("'math.sqrt' remains illegal"):
            bits.apply(module, driver="convert")
        self.assertIn("math.sqrt %arg0 : f16", str(module))

    def test_options(self):
        def run(patterns=None, **options):
            return (patterns or graft.PatternSet(FOLD)).apply(
                ir.Module.parse_file(FOLD_INPUT), **options
            )

        self.assertEqual(run(), graft.Result(2, True, False, (), (), ()))
        self.assertEqual(run(stop_after=1), graft.Result(1, True, True, (), (), ()))
        self.assertEqual(run(graft.PatternSet(FOLD, disable=["mul_*"])).rewrites, 1)
        self.assertEqual(run(driver="walk").rewrites, 2)
        with self.refused("limit of 1 rewrite"):
            run(max_rewrites=1)
        for options in ({"driver": "lazy"}, {"jobs": -1}, {"max_iterations": 0}):
            with self.assertRaises(ValueError):
                run(**options)

    def test_trace_and_stats(self):
        module = ir.Module.parse_file(FOLD_INPUT)
        result = graft.PatternSet(FOLD).apply(module, trace=True, stats=True)
        first, second = (step for step in result.trace if step.pattern)
        self.assertEqual(
            (first.step, first.pattern.name, second.pattern.root), (1, "fold_add", "arith.muli")
        )
        self.assertEqual(first.matched[0].location, graft.Place(str(FOLD_INPUT), 4, 12))
        self.assertEqual([op.text for op in first.added], ["%eight = arith.constant 8 : i32"])
        applications = {entry.pattern.name: entry.applications for entry in result.stats}
        self.assertEqual(applications, {"fold_add": 1, "fold_div": 0, "mul_to_shift": 1})

    def test_explanations(self):
        patterns = step_patterns()

        @patterns.rewrite
        def build(x: ir.Value, n: int) -> ir.Value:
            return x

        (explanation,) = patterns.apply(ir.Module.parse(STEPS), explain="St*").explanations
        self.assertEqual((explanation.pattern.name, explanation.num_in_input), ("Step", 3))
        self.assertEqual(
            [a.outcome for a in explanation.attempts], ["applied", "applied", "no_match"]
        )
        mismatch = explanation.attempts[-1].mismatch
        self.assertIn("holds", mismatch.message)
        self.assertEqual((mismatch.in_pattern.line, explanation.attempts[-1].location.line), (6, 5))
        result = patterns.apply(ir.Module.parse(STEPS), explain="Step", at_line=3)
        self.assertEqual(len(result.explanations[0].attempts), 1)
        with self.refused("Stop"):
            patterns.apply(ir.Module.parse(STEPS), explain="Stop")

    def test_fields_agree_with_graft_opts_json(self):
        def plain(value):
            if isinstance(value, tuple):
                return list(map(plain, value))
            if isinstance(value, graft.Replacement):
                return {"from": value.from_, "to": value.to}
            if isinstance(value, graft.Place):
                return dataclasses.asdict(value)
            return value if isinstance(value, int | float) else str(value)

        command = ["tools/graft-opt", FOLD_INPUT, f"--patterns={FOLD}", "--trace=json"]
        run = subprocess.run([*command, "--stats=json"], capture_output=True, check=True)
        *steps, stats = map(json.loads, run.stderr.splitlines())
        module = ir.Module.parse_file(FOLD_INPUT)
        result = graft.PatternSet(FOLD).apply(module, trace=True, stats=True)
        self.assertEqual((result.rewrites, stats["rewrites"]), (2, 2))
        ours = [step for step in result.trace if step.pattern] + list(result.stats)
        for entry, fields in zip(ours, steps + stats["patterns"], strict=True):
            if fields.pop("native_seconds", None) is not None:
                self.assertIsInstance(entry.native_seconds, int | float)
            self.assertEqual({key: plain(getattr(entry, key)) for key in fields}, fields)
        self.assertEqual({s.root for s in result.trace if not s.pattern}, {"arith.constant"})

    def test_an_empty_list_enables_nothing(self):
        for enable, expected in [(None, 2), (["fold_add"], 1), ([], 0)]:
            patterns = graft.PatternSet(FOLD, enable=enable)
            self.assertEqual(patterns.apply(ir.Module.parse_file(FOLD_INPUT)).rewrites, expected)
        graft.PatternSet(enable=[]).compile()

    def test_explaining_several_patterns(self):
        patterns, module = graft.PatternSet(FOLD), ir.Module.parse_file(FOLD_INPUT)
        with self.assertRaisesRegex(ValueError, "at_line needs explain"):
            patterns.apply(module, at_line=3)
        result = patterns.apply(module, explain=["fold_add", "fold_*"])
        self.assertEqual([e.pattern.name for e in result.explanations], ["fold_add", "fold_div"])

    def test_an_explanation_tells_of_swapped_operands(self):
        rule = "Pattern S => replace op<t.mul>(op<t.one>, x: Value) with x;"
        module = ir.Module.parse("""%x = "t.source"() : () -> i32
            %one = "t.one"() : () -> i32
            "t.mul"(%x, %one) : (i32, i32) -> i32""")
        result = graft.PatternSet().add_text(rule, "pdll").apply(module, explain="S")
        mismatch = result.explanations[0].attempts[0].mismatch
        self.assertTrue(mismatch.matches_swapped)
        self.assertRegex(str(result.explanations[0]), "remark: .*@S")
        self.assertIn(mismatch.message, str(result.explanations[0]))

    def test_texts_have_names_of_their_own(self):
        rule = "Pattern => erase op<t.a>;"
        patterns = graft.PatternSet().add_text(rule, "pdll").add_text(rule, "pdll")
        patterns.add_text(rule, "pdll", name="mine").add_text(rule, name="other.pdll")
        self.assertEqual(
            [entry.source.file for entry in patterns.apply(ir.Module.create(), stats=True).stats],
            ["<patterns>.pdll", "<patterns-2>.pdll", "mine.pdll", "other.pdll"],
        )
        with self.assertRaisesRegex(ValueError, "mine.td"):
            patterns.add_text(rule, "pdll", name="mine.td")

    def test_notes_for_a_path_or_another_language_as_text(self):
        def notes(text, language=None):
            with self.refused("error") as caught:
                graft.rewrite("", text, language=language)
            return "".join(getattr(caught.exception, "__notes__", []))

        self.assertIn("pass a Path", notes("rules.pdll"))
        self.assertIn("pass a Path", notes("my/rules.pdll", "pdll"))
        self.assertIn('language="pdll"', notes(STEP_RULE))
        self.assertEqual(notes("pdl.pattern {") + notes("Pattern {", "pdll"), "")

    def test_check(self):
        patterns = graft.PatternSet().add_text(
            """
            Constraint never(a: Attr);
            Pattern There => replace op<t.a> with op<t.b>;
            Pattern Back => replace op<t.b> with op<t.a>;
            Pattern Never { let root = op<t.c>; never(attr<"1">); erase root; }""",
            "pdll",
        )

        @patterns.constraint
        def never(a: int) -> bool:
            return a != 1

        found = {f.kind: sorted(p.name for p in f.patterns) for f in patterns.check()}
        self.assertEqual(found, {"never_matches": ["Never"], "loop": ["Back", "There"]})
        self.assertEqual(
            [f.diagnostic.severity for f in patterns.check(driver="walk")], ["warning"]
        )


class NativeTest(TestCase):
    def test_natives_build_before_the_root_and_decline_other_classes(self):
        patterns = step_patterns()

        @patterns.rewrite
        def build(x: ir.Value, n: ir.IntegerAttr) -> ir.Value:
            return arith.muli(x, arith.constant(ir.IntegerAttr.get(x.type, n.value)))

        module = ir.Module.parse(STEPS)
        place = find(module, "t.step").location
        # What is current here must not reach the natives.
        with ir.InsertionPoint(ir.Module.create().body), ir.Location.name("outer"):
            self.assertEqual(patterns.apply(module).rewrites, 2)
        expected = ["t.source", *["arith.constant", "arith.muli"] * 2, "t.step", "t.sink"]
        self.assertEqual((names_in(module), find(module, "arith.muli").location), (expected, place))

    def test_every_kind_of_parameter_and_result(self):
        patterns = graft.PatternSet().add_text(
            """
            Constraint look(op: Op, values: ValueRange, types: TypeRange, s: Attr) -> (Attr, Type);
            Rewrite flip(values: ValueRange) -> ValueRange;
            Pattern {
              let root = op<t.in>(values: ValueRange) {s = s: Attr} -> (types: TypeRange);
              let found = look(root, values, types, s);
              replace root with op<t.out>(flip(values)) {n = found.0} -> (found.1);
            }""",
            "pdll",
        )

        @patterns.constraint
        def look(
            op: ir.Operation, values: Sequence[ir.OpResult], types: tuple[ir.Type, ...], s: str
        ) -> tuple[int, ir.Type] | None:
            return (len(op.name + s) + len(values), types[0]) if s else None

        @patterns.rewrite("flip")
        def reverse(values: "list[ir.Value]") -> "list[ir.Value]":
            return values[::-1]

        text = """%a:2 = "t.source"() : () -> (i1, i2)
            "t.in"(%a#0, %a#1) {s = "abc"} : (i1, i2) -> f32
            "t.in"() {s = ""} : () -> f32"""
        output = graft.rewrite(text, patterns)
        self.assertIn('"t.out"(%0#1, %0#0) {n = 9 : i64} : (i2, i1) -> f32', output)
        self.assertIn('"t.in"()', output)

    def test_false_declines(self):
        def value(op: ir.Operation) -> ir.Value:
            return False

        def number(op: ir.Operation) -> int:
            return False

        def unannotated(op: ir.Operation):
            op.erase()
            return False

        def flag(op: ir.Operation) -> ir.BoolAttr:
            return False

        def run(kind, function, result, body):
            rule = f"{kind} f(o: Op) {result}; Pattern {{ let r = op<t.a>; {body} }}"
            patterns = graft.PatternSet().add_text(rule, "pdll")
            getattr(patterns, kind.lower())("f")(function)
            return graft.rewrite('"t.a"() : () -> ()', patterns)

        with_attribute = "let k = f(r); replace r with op<t.b> {k = k};"
        self.assertIn('"t.a"', run("Constraint", number, "-> Attr", with_attribute))
        self.assertIn("{k = false}", run("Constraint", flag, "-> Attr", with_attribute))
        with self.refused("'f' does not apply"):
            run("Rewrite", value, "-> Value", "replace r with op<t.b>(f(r));")
        with self.refused("'f' does not apply"):
            run("Rewrite", unannotated, "", "rewrite r with { f(r); };")

    def test_signatures_are_checked(self):
        patterns = step_patterns()

        def unannotated(x) -> bool: ...
        def unfit(x: dict) -> bool: ...
        def variadic(*x: int) -> bool: ...
        def silent(x: int) -> None: ...

        for function in (unannotated, unfit, variadic, silent):
            with self.assertRaisesRegex(TypeError, function.__name__):
                patterns.constraint(function)

        @patterns.rewrite
        def build(x: ir.Value) -> ir.Value: ...

        with self.refused("takes 1 argument, but is given 2"):
            patterns.compile()

    def test_text_is_preserved_on_request(self):
        source = '// Head.\r\n%mine  = "t.a"() : () -> i32  // Tail.\r\n"t.nop"() : () -> ()\r\n'
        rule = "Pattern => replace op<t.a> with op<t.b>;"
        self.assertEqual(
            graft.rewrite(source, rule, language="pdll", preserve_text=True),
            source.replace('  = "t.a"', ' = "t.b"'),
        )
        module = ir.Module.parse(source)
        module.body.operations[1].erase()
        self.assertEqual(
            module.operation.get_asm(preserve_text=True), source[: source.index('"t.nop"')]
        )

    def test_an_exception_undoes_its_rewrite_and_reaches_the_caller(self):
        for raised in (KeyError("mine"), KeyboardInterrupt(), SystemExit(3)):
            patterns, made = step_patterns(), []

            @patterns.rewrite
            def build(x: ir.Value, n: int, *, made=made, raised=raised) -> ir.Value:
                made.append(ir.Operation.create("t.new", [x.type], [x]))
                if n == 2:
                    raise raised
                return made[-1]

            module = ir.Module.parse(STEPS)
            with self.assertRaises(type(raised)) as caught:
                patterns.apply(module, top_down=True)
            self.assertIs(caught.exception, raised)
            self.assertIn("pattern @Step: the native 'build'", raised.__notes__[0])
            self.assertEqual(names_in(module), ["t.source", "t.new", "t.step", "t.step", "t.sink"])
            self.assertEqual([op.is_erased for op in made], [False, True])

    def test_python_patterns(self):
        patterns = graft.PatternSet()

        @patterns.pattern("t.step", benefit=2)
        def hesitate(op):
            op.replace_with(op.operands[0])
            return False

        @patterns.pattern("t.step")
        def drop_numbered(op):
            if isinstance(op.attributes["n"], ir.StringAttr):
                return False
            op.replace_with(op.operands[0])
            return True

        module = ir.Module.parse(STEPS)
        last = module.body.operations[3]
        self.assertEqual(patterns.apply(module).rewrites, 2)
        self.assertEqual(last.operands[0].owner.name, "t.source")

        @patterns.pattern("t.sink")
        def add_floats(op):
            arith.addf(*op.operands, *op.operands)
            return True

        with self.refused("(?s)test_patterns.py:.*add_floats.*'arith.addf' operand 'lhs' must be"):
            patterns.apply(module)
        self.assertEqual(last.next.name, "t.sink")

        patterns.pattern(None, benefit=9)(lambda op: None)
        with self.assertRaisesRegex(TypeError, "must return whether it applied"):
            patterns.apply(module)

    def test_a_set_keeps_neither_itself_nor_a_context_alive(self):
        patterns, context = graft.PatternSet(), ir.Context()
        patterns.pattern("t.step")(lambda op, kept=patterns: False)
        graft.rewrite(STEPS, patterns, context=context)
        references = weakref.ref(context), weakref.ref(patterns)
        del context
        gc.collect()
        self.assertIsNone(references[0]())
        del patterns
        gc.collect()
        self.assertIsNone(references[1]())
