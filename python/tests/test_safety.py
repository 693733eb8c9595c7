"""Misuse raises, and leaves the interpreter standing. test_random.py mixes all of this."""

import copy
import gc
import pickle
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import MLIR_INCLUDE, SAMPLE, TestCase, find, names_in, ops_in

import graft
from graft import ir

FOLD = Path("examples/fold/rules.mlir")
FOLD_INPUT = Path("examples/fold/named.mlir").read_text()


def on_each(name, function):
    """Patterns that call `function` from within a constraint on each op of that name."""
    patterns = graft.PatternSet().add_text(
        f"Constraint look(x: Op); Pattern {{ let x = op<{name}>; look(x); erase x; }}",
        "pdll",
    )

    @patterns.constraint
    def look(op: ir.Operation) -> bool:
        function(op)
        return False

    return patterns


class SafetyTest(TestCase):
    def setUp(self):
        super().setUp()
        self.module = ir.Module.parse(SAMPLE)
        self.add, self.branch = find(self.module, "arith.addi"), find(self.module, "scf.if")

    def test_objects_keep_their_owners_alive(self):
        value = find(ir.Module.parse(SAMPLE, ir.Context()), "arith.muli").result
        type = ir.Type.parse("tensor<2xi7>", ir.Context())
        gc.collect()
        self.assertEqual(
            (value.owner.parent.parent.sym_name.value, str(type)), ("f", "tensor<2xi7>")
        )

    def test_erased_ir_raises_even_when_its_memory_is_used_again(self):
        function = self.add.parent
        block, region, operands = self.add.block, function.body, self.add.operands
        argument, result, point = block.arguments[0], self.add.result, ir.InsertionPoint(self.add)
        function.erase()
        reborn = ir.Module.parse(SAMPLE)
        for touch in (
            lambda: self.add.name,
            lambda: self.add.lhs,
            lambda: str(self.add),
            lambda: self.add.walk(print),
            function.erase,
            lambda: operands[0],
            lambda: result.type,
            lambda: argument.uses,
            lambda: list(block),
            lambda: region.owner,
            lambda: ir.Operation.create("t.late", ip=point),
            lambda: ir.Operation.create(
                "t.use", [], [result], ip=ir.InsertionPoint(self.module.body)
            ),
        ):
            with self.refused("has been erased"):
                touch()
        self.assertEqual(repr(self.add), "<AddIOp erased>")
        self.assertNotIn(self.add, set(ops_in(reborn)))

    def test_what_a_driver_erases_on_any_thread(self):
        functions = [FOLD_INPUT.replace("@scale", f"@f{i}") for i in range(200)]
        module = ir.Module.parse(
            "".join(functions) + "func.func @g() { return\n^dead(%x: i1): return }"
        )
        before = [(op, op.name) for op in ops_in(module)]
        dead = module.body.operations[-1].body.blocks[1]
        argument = dead.arguments[0]
        graft.PatternSet(FOLD).apply(module, jobs=4)
        after = set(ops_in(module))
        for op, name in before:
            self.assertEqual(op.is_erased, op not in after)
            self.assertTrue(op.is_erased or not name.startswith("arith"))
        self.assertTrue(dead.is_erased and argument.is_erased)

    def test_the_memory_of_a_freed_module_is_used_again_around_what_lives(self):
        text = "".join(FOLD_INPUT.replace("@scale", f"@f{i}") for i in range(2000))
        expected, kept = graft.rewrite(text, FOLD), []
        for jobs in (1, 2, 1, 2):
            kept.append(ir.Module.parse(SAMPLE))
            self.assertEqual(graft.rewrite(text, FOLD, jobs=jobs), expected)
        self.assertEqual({str(module) for module in kept}, {str(self.module)})

    def test_memory_levels_off_when_a_lasting_thread_only_rewrites(self):
        text = '"t.old"() : () -> ()\n"t.keep"() : () -> ()\n' * 5000
        rules = graft.PatternSet().add_text("Pattern => erase op<t.old>;", language="pdll")

        def pages_after(rounds):
            for _ in range(rounds):
                pool.submit(rules.apply, ir.Module.parse(text, ir.Context()), jobs=1).result()
            return int(Path("/proc/self/statm").read_text().split()[1])

        with ThreadPoolExecutor(1) as pool:
            before = pages_after(50)
            self.assertLess((pages_after(200) - before) * 4096, 20 << 20)

    def test_edits_that_would_leave_a_hole(self):
        before = str(self.module)
        multiply = find(self.module, "arith.muli")
        with self.refused("still used by 'arith.muli'"):
            self.add.erase()
        with self.refused("into itself"):
            self.branch.move_before(multiply)
        with self.refused("into itself"):
            multiply.block.region.take_blocks(self.add.block.region)
        with self.refused("its own value"):
            self.branch.replace_with(multiply)
        with self.refused("own region"):
            ir.Operation.create(
                "t.jump", successors=[multiply.block], ip=ir.InsertionPoint(self.add)
            )
        with self.refused("top-level op"):
            self.module.operation.erase()
        with self.refused("top-level op"):
            self.add.move_before(self.module.operation)
        self.assertEqual(str(self.module), before)
        self.branch.next.operands[0] = multiply
        with self.refused("still used by 'func.return'"):
            self.branch.erase()

    def test_other_modules_and_contexts(self):
        for context, problem in [(self.context, "modules"), (ir.Context(), "contexts")]:
            other = find(ir.Module.parse(SAMPLE, context), "arith.addi")
            with self.refused(f"different {problem}"):
                self.add.lhs = other.result
            with self.refused(f"different {problem}"):
                other.move_before(self.add)
            with self.refused("another module|different contexts"):
                other.clone(ir.InsertionPoint(self.add))
        with self.refused("another context"):
            self.add.attributes["unit"] = ir.UnitAttr.get(context)
        with self.refused("another context"):
            self.add.result.set_type(other.result.type)

    def test_changes_during_a_walk(self):
        seen = []

        def visit(op):
            seen.append(op.name)
            if op == self.add:
                self.branch.replace_with(self.add)

        self.module.operation.walk(visit)
        self.assertEqual(seen[:3], ["arith.constant", "arith.addi", "func.return"])

    def test_a_constraint_can_only_read(self):
        seen = []
        on_each("arith.addi", lambda op: seen.append(str(op))).apply(self.module)
        self.assertEqual(seen[0], str(self.add))
        with self.refused("only a rewrite may change"):
            on_each("arith.addi", lambda op: op.attributes.update(a=1)).apply(self.module)

    def test_reentry(self):
        fold, outputs = graft.PatternSet(FOLD), []
        on_each("arith.addi", lambda op: outputs.append(graft.rewrite(FOLD_INPUT, fold))).apply(
            self.module
        )
        self.assertIn("arith.shli", outputs[0])
        with self.refused("already in use"):
            on_each("arith.addi", lambda op: fold.apply(op.parent)).apply(self.module)
        with self.refused("cannot load dialects"):
            on_each("arith.addi", lambda op: op.context.load_dialect("any.td")).apply(self.module)
        endless = on_each("arith.addi", lambda op: graft.rewrite(SAMPLE, endless))
        with self.assertRaises(RecursionError):
            endless.apply(self.module)

    def test_other_threads_are_kept_out_of_a_module_being_rewritten(self):
        with ThreadPoolExecutor(1) as pool, self.refused("in use by a driver"):
            on_each("arith.addi", lambda op: pool.submit(op.erase).result()).apply(self.module)
        self.assertIn("arith.addi", names_in(self.module))

    def test_the_gil_is_released_while_a_driver_runs(self):
        # The rule never settles, so only a thread that gets to run meanwhile can find it at work.
        patterns = graft.PatternSet().add_text(
            "Pattern with recursion => replace op<t.a> with op<t.a>;", "pdll"
        )
        module, found = ir.Module.parse('"t.a"() : () -> ()'), threading.Event()

        def rewrite():
            for _ in range(1000):
                with self.refused("does not settle"):
                    patterns.apply(module, max_rewrites=100_000)
                if found.is_set():
                    return

        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(rewrite)
            with self.refused("in use by a driver"):
                while not running.done():
                    str(module)
            found.set()
            running.result()

    def test_threads_share_a_context_and_patterns(self):
        patterns = graft.PatternSet("examples/pdll/rules.pdll", FOLD)
        patterns.pattern("func.return")(lambda op: False)
        with ThreadPoolExecutor(4) as pool:
            outputs = set(
                pool.map(
                    lambda _: graft.rewrite(FOLD_INPUT, patterns, context=self.context), range(100)
                )
            )
        self.assertEqual(outputs, {graft.rewrite(FOLD_INPUT, FOLD)})

    def test_a_late_dialect_makes_ir_doubtful_again(self):
        module = ir.Module.parse('"stream.mix"() : () -> ()')
        self.context.load_dialect("examples/own_dialect/Stream.td", include_dirs=[MLIR_INCLUDE])
        self.assertIn('"stream.mix"()', str(module))
        with self.refused("takes 2 operands"):
            graft.PatternSet(FOLD).apply(module)

    def test_a_file_may_be_overwritten_once_it_is_read(self):
        with tempfile.NamedTemporaryFile("w") as file:
            Path(file.name).write_text("\n" * 100_001 + SAMPLE)
            add = find(ir.Module.parse_file(file.name), "arith.addi")
            file.truncate()
            self.assertEqual(add.location.start_line, 100_005)

    def test_a_module_outlives_the_text_that_it_was_parsed_from(self):
        def text():
            return '// \udcff é\n"t.op"() : () -> ()\n' * 20_000

        module = ir.Module.parse(text())
        _in_its_place = [b"x" * len(text()) for _ in range(4)]
        self.assertEqual(module.operation.get_asm(preserve_text=True), text())

    def test_objects_cannot_be_forged(self):
        for subject in (self.add, self.i32, self.context):
            for forge in (copy.deepcopy, lambda x: pickle.dumps(x, 0), pickle.dumps):
                with self.assertRaises(TypeError):
                    forge(subject)
        with self.assertRaises(TypeError):
            ir.Block()

    def test_the_deepest_ir_on_the_smallest_stack(self):
        self.assert_script_passes("""
            import threading, graft

            def nest(step, start):
                try:
                    for _ in range(3000):
                        start = step(start)
                except graft.Error as error:
                    assert "limit" in str(error)
                    return start
                raise AssertionError("there is no limit")

            def enter(block):
                ip = graft.InsertionPoint(block)
                return graft.Operation.create("t.a", regions=1, ip=ip).regions[0].blocks.append()

            def run():
                with graft.Context():
                    module = graft.Module.create()
                    innermost = nest(enter, module.body)
                    deep = nest(lambda a: graft.ArrayAttr.get([a]), graft.UnitAttr.get())
                    ip = graft.InsertionPoint(innermost)
                    graft.Operation.create("t.b", attributes={"a": deep[0]}, ip=ip)
                    assert str(graft.Module.parse(str(module))) == str(module) and str(deep)
                    outermost = module.body.operations[0]
                    outermost.clone(graft.InsertionPoint(outermost))
                    patterns = graft.PatternSet()
                    patterns.pattern("t.a")(lambda op: op.erase() is None)
                    patterns.apply(module, top_down=True)
                    assert not module.body.operations

            threading.stack_size(64 * 1024)
            threading.Thread(target=run).start()
        """)

    def test_exit_while_daemon_threads_rewrite(self):
        self.assert_script_passes("""
            import threading, graft
            patterns, started = graft.PatternSet(), threading.Semaphore(0)
            patterns.pattern("t.a")(lambda op: False)

            def run(patterns):
                while True:
                    graft.rewrite('"t.a"() : () -> ()' * 100, patterns)
                    started.release()

            for chosen in (patterns, None) * 2:
                threading.Thread(target=run, args=[chosen], daemon=True).start()
            for _ in range(20):
                started.acquire()
        """)
