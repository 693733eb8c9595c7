"""Edits of whole blocks, regions and symbols, by themselves and within a rewrite."""

from graft.dialects import cf, func
from support import SAMPLE, TestCase, find, names_in

import graft
from graft import ir


def lower_if(op):
    head = op.block
    tail = head.split_before(op)
    results = [tail.add_argument(result.type) for result in op.results]
    arms = [region.blocks[0] for region in op.regions]
    for arm in arms:
        arm.move_before(tail)
        end = arm.terminator
        cf.br(end.operands[:], tail, ip=ir.InsertionPoint(arm))
        end.erase()
    cf.cond_br(op.operands[0], [], [], *arms, ip=ir.InsertionPoint(head))
    op.replace_with(results)
    return True


def inline_then(op):
    arm = op.regions[0].blocks[0]
    end = arm.terminator
    arm.inline(ip=ir.InsertionPoint(op))
    op.replace_with(end.operands[:])
    end.erase()
    return True


def outline_then(op):
    i32 = op.result.type
    total = op.previous.result
    callee = func.FuncOp("f", ir.FunctionType.get([i32], [i32]), ip=ir.InsertionPoint(op))
    name = ir.SymbolTable(op.parent.parent).insert(callee)
    entry = ir.Block.create_at_start(callee.body, [i32])
    mapping = {total: entry.arguments[0]}
    callee.body.clone_blocks(op.regions[0], mapping)
    callee.body.blocks[1].merge_into(entry)
    entry.operations[-1].erase()
    func.return_([mapping[find(op, "arith.muli").result]], ip=ir.InsertionPoint(entry))
    op.replace_with(func.CallOp([i32], name.value, [total], ip=ir.InsertionPoint(op)).results[:])
    return True


EXPECTED = {
    lower_if: """cf.cond_br %arg1, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %1 = arith.muli %0, %0 : i32
    cf.br ^bb3(%1 : i32)
  ^bb2:  // pred: ^bb0
    cf.br ^bb3(%arg0 : i32)
  ^bb3(%2: i32):  // 2 preds: ^bb1, ^bb2
    return %2 : i32""",
    inline_then: """%1 = arith.muli %0, %0 : i32
    return %1 : i32""",
    outline_then: """%1 = call @f_0(%0) : (i32) -> i32
    return %1 : i32
  }
  func.func @f_0(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    return %0 : i32""",
}


def as_pattern(function):
    patterns = graft.PatternSet()
    patterns.pattern("scf.if")(function)
    return patterns


class BlocksTest(TestCase):
    def setUp(self):
        super().setUp()
        self.module = ir.Module.parse(SAMPLE)
        self.entry = find(self.module, "arith.addi").block
        self.branch = find(self.module, "scf.if")

    def test_edits(self):
        for edit, expected in EXPECTED.items():
            with self.subTest(edit.__name__):
                module = ir.Module.parse(SAMPLE)
                edit(find(module, "scf.if"))
                self.assertIn(expected, str(module))
                self.assertEqual(graft.rewrite(SAMPLE, as_pattern(edit)), f"{module}\n")

    def test_undo(self):
        before = str(self.module)
        for edit in EXPECTED:
            as_pattern(lambda op, edit=edit: not edit(op)).apply(self.module)
            self.assertEqual(str(self.module), before)

    def test_a_faulty_rewrite_is_refused(self):
        before = str(self.module)
        with self.refused("terminator"):
            as_pattern(lambda op: bool(op.block.split_before(op))).apply(self.module)
        self.assertEqual(str(self.module), before)

    def test_erase_argument(self):
        first, second = self.entry.add_argument(self.i32), self.entry.add_argument(self.i32)
        self.entry.erase_argument(-2)
        self.assertEqual((first.is_erased, second.arg_number), (True, 2))
        with self.refused("still used by 'scf.if'"):
            self.entry.erase_argument(1)
        self.assertRaises(IndexError, self.entry.erase_argument, 3)

    def test_an_erased_argument_comes_back(self):
        module = ir.Module.parse('"t.holder"() ({ ^a(%x: i32): "t.end"() : () -> () }) : () -> ()')
        argument = find(module, "t.end").block.arguments[0]
        patterns = graft.PatternSet()

        @patterns.pattern("t.end")
        def attempt(op):
            op.block.erase_argument(0)
            self.assertTrue(argument.is_erased)
            return False

        patterns.apply(module)
        self.assertEqual(argument.arg_number, 0)

    def test_refusals(self):
        arm = self.branch.regions[0].blocks[0]
        with self.refused("into itself"):
            self.entry.append_to(arm.region)
        with self.refused("into itself"):
            arm.region.clone_blocks(self.entry.region)
        with self.refused("into itself"):
            self.entry.merge_into(arm, self.entry.arguments)
        with self.refused("has 0 arguments but is given 2"):
            arm.merge_into(self.entry, self.entry.arguments)
        with self.refused("not in this block"):
            arm.split_before(self.branch)
        with self.refused("different modules"):
            ir.Module.create().body.region.clone_blocks(arm.region)
        with self.refused("no 'sym_name'"):
            ir.SymbolTable(self.module.operation).insert(self.branch)
        self.assertEqual(str(self.module), str(ir.Module.parse(SAMPLE)))
        lower_if(self.branch)
        with self.refused("while 'cf.cond_br' branches to it"):
            arm.merge_into(self.entry)
        with self.refused("its own region"):
            self.entry.append_to(self.module.body.region)

    def test_symbol_table(self):
        symbols = ir.SymbolTable(self.module.operation)
        copy = symbols["f"].clone(ir.InsertionPoint.at_block_begin(self.module.body))
        self.assertEqual(symbols.insert(copy).value, "f_0")
        self.assertEqual((symbols["f_0"], "g" in symbols), (self.module.body.operations[1], False))

    def test_natives_take_and_give_blocks_and_regions(self):
        patterns = graft.PatternSet().add_text("""
            pdl.pattern : benefit(1) {
              %operands = operands
              %types = types
              %root = operation "scf.if"(%operands : !pdl.range<value>) -> (%types : !pdl.range<type>)
              %regions = apply_native_constraint "regions"(%root : !pdl.operation) : !pdl.range<region>
              %block = apply_native_constraint "last"(%regions : !pdl.range<region>) : !pdl.block
              rewrite %root {
                %values = apply_native_rewrite "splice"(%block : !pdl.block) : !pdl.range<value>
                replace %root with (%values : !pdl.range<value>)
              }
            }""")

        @patterns.constraint
        def regions(op: ir.Operation) -> list[ir.Region]:
            return op.regions[:1]

        @patterns.constraint
        def last(regions: list[ir.Region]) -> ir.Block:
            return regions[-1].blocks[0]

        @patterns.rewrite
        def splice(block: ir.Block) -> list[ir.Value]:
            values = block.terminator.operands[:]
            block.terminator.erase()
            block.inline()
            return values

        patterns.apply(self.module)
        self.assertEqual(names_in(self.module)[-3:], ["arith.addi", "arith.muli", "func.return"])
