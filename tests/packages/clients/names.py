"""A program written against the first release's Python names.

It must pass with every later one, so add to it and change nothing. It runs beside the examples.
"""

import subprocess
import sys
from pathlib import Path

from graft.dialects import arith, func

import graft
from graft import ir

# Each of these stays, with its parameters and what it returns.
NAMES = {
    "": """
        AffineMapAttr ArrayAttr Attribute AttributeLike BF16Type Block BlockArgument BoolAttr
        ComplexType Context DenseArrayAttr DenseElementsAttr DenseI32ArrayAttr DenseI64ArrayAttr
        Diagnostic DiagnosticWarning DictAttr Error F16Type F32Type F64Type FlatSymbolRefAttr
        FloatAttr FloatType FunctionType IndexType InsertionPoint IntegerAttr IntegerType
        Location MemRefType Module NoneType OpOperand OpResult OpView OpaqueAttr OpaqueType
        Operation PatternSet PatternStats PatternSummary Place RankedTensorType Region Result
        ShapedType StridedLayoutAttr StringAttr SymbolRefAttr TraceStep TracedOp TupleType Type
        TypeAttr UnitAttr UnrankedMemRefType UnrankedTensorType Value ValueLike VectorType
        WalkOrder WalkResult rewrite""",
    "AffineMapAttr": "n_dims n_results n_symbols",
    "ArrayAttr": "get",
    "Attempt": "creator later_mismatch location mismatch op outcome rival",
    "Attribute": "context parse",
    "BF16Type": "get",
    "Block": """
        add_argument arguments create_at_start is_erased operations owner region
        terminator""",
    "BlockArgument": "arg_number is_erased owner",
    "BoolAttr": "get type value",
    "CheckFinding": "diagnostic kind patterns",
    "ComplexType": "element_type get",
    "Context": "dialect dialect_names load_dialect",
    "DenseArrayAttr": "element_type of",
    "DenseElementsAttr": "get get_splat get_splat_value is_splat type",
    "DenseI32ArrayAttr": "get",
    "DenseI64ArrayAttr": "get",
    "Diagnostic": "location message notes severity text",
    "DictAttr": "get items keys",
    "Explanation": "attempts num_applied num_created num_in_input pattern similar_root text",
    "F16Type": "get",
    "F32Type": "get",
    "F64Type": "get",
    "FlatSymbolRefAttr": "value",
    "FloatAttr": "get type value",
    "FloatType": "width",
    "FunctionType": "get inputs results",
    "IndexType": "get",
    "InsertionPoint": "after at_block_begin at_block_terminator insert",
    "IntegerAttr": "get type value",
    "IntegerType": """
        get_signed get_signless get_unsigned is_signed is_signless is_unsigned width""",
    "Location": """
        callee caller callsite child_loc end_col end_line file filename fused
        is_a_callsite is_a_file is_a_fused is_a_name locations name name_str start_col start_line
        unknown""",
    "MemRefType": "get layout memory_space",
    "Mismatch": "expected found in_input in_pattern matches_swapped message num_conditions num_met",
    "Module": "body context create operation parse parse_file",
    "NoneType": "get",
    "OpOperand": "operand_number owner",
    "OpResult": "is_erased owner result_number",
    "OpaqueAttr": "data dialect_namespace type",
    "OpaqueType": "data dialect_namespace",
    "Operation": """
        attributes block clone context create erase get_asm is_before_in_block is_erased location
        move_after move_before name next operands operation opview parent previous regions
        replace_with result results successors verify walk""",
    "PatternSet": "add_file add_text apply check compile constraint pattern rewrite",
    "PatternStats": "applications attempts name native_seconds pattern source",
    "PatternSummary": "benefit name root source",
    "Place": "column file line",
    "RankedTensorType": "encoding get",
    "Region": "blocks is_erased owner take_blocks",
    "Replacement": "from_ to",
    "Result": "changed explanations rewrites stats stopped trace",
    "ShapedType": """
        element_type get_dynamic_size has_rank has_static_shape is_dynamic_dim rank shape""",
    "StridedLayoutAttr": "offset strides",
    "StringAttr": "get type value value_bytes",
    "SymbolRefAttr": "get value",
    "TraceStep": "added location matched modified pattern removed replaced root source step",
    "TracedOp": "location name text",
    "TupleType": "get_tuple types",
    "Type": "context parse",
    "TypeAttr": "get value",
    "UnitAttr": "get",
    "UnrankedMemRefType": "get memory_space",
    "UnrankedTensorType": "get",
    "Value": """
        has_one_use has_uses is_erased location owner replace_all_uses_except
        replace_all_uses_with set_type type uses""",
    "VectorType": "get scalable_dims",
    "WalkOrder": "POST_ORDER PRE_ORDER",
    "WalkResult": "ADVANCE INTERRUPT SKIP",
}

for owner, names in NAMES.items():
    for name in names.split():
        subject = getattr(graft, owner) if owner else graft
        assert hasattr(subject, name) or name in subject.__annotations__, f"{owner}.{name} is gone"

text = Path("examples/fold/input.mlir").read_text()
rules = Path("examples/fold/rules.mlir")
assert graft.rewrite(text, patterns=rules.read_text()) == Path("clients/folded.mlir").read_text()

try:
    graft.rewrite("\nnonsense")
    raise AssertionError("nonsense was accepted")
except graft.Error as error:
    assert error.diagnostics[0].location == graft.Place("<string>", 2, 1)

patterns = graft.PatternSet(rules).add_text(
    """
    Constraint IsLarge(n: Attr);
    Rewrite Twice(x: Value) -> Value;
    Pattern Double {
      let root = op<demo.double>(x: Value) {size = n: Attr};
      IsLarge(n);
      replace root with Twice(x);
    }""",
    language="pdll",
)


@patterns.constraint("IsLarge")
def is_large(n: int) -> bool:
    return n > 10


@patterns.rewrite("Twice")
def twice(x: ir.Value) -> ir.Value:
    return arith.addi(x, x)


@patterns.pattern(arith.SubIOp, benefit=2)
def cancel(op: arith.SubIOp) -> bool:
    if op.lhs != op.rhs:
        return False
    op.replace_with(arith.constant(ir.IntegerAttr.get(op.result.type, 0)))
    return True


with ir.Context(), ir.Location.unknown():
    module = ir.Module.create()
    i32 = ir.IntegerType.get_signless(32)
    with ir.InsertionPoint(module.body):
        function = func.FuncOp("f", ir.FunctionType.get([i32], [i32, i32]))
    entry = function.body.blocks.append(i32)
    with ir.InsertionPoint(entry):
        double = ir.Operation.create("demo.double", [i32], entry.arguments, {"size": 11})
        func.ReturnOp([double, arith.subi(double, double)])

result = patterns.apply(
    module, driver="greedy", top_down=True, jobs=1, trace=True, stats=True, explain="Double"
)
assert [step.pattern.name for step in result.trace if step.pattern] == ["Double", "cancel"]
assert sum(entry.applications for entry in result.stats) == result.rewrites == 2
assert result.explanations[0].attempts[0].outcome == "applied"
assert {finding.kind for finding in patterns.check(module.context)} <= {"not_checked"}
assert double.is_erased and module.operation.verify()
assert [op.name for op in entry.operations] == ["arith.addi", "arith.constant", "func.return"]

generated = subprocess.check_output([sys.executable, "-m", "graft.generate", "arith"], text=True)
assert "class AddIOp(" in generated


folders = graft.PatternSet()


@folders.folder("demo.same")
def same(op: ir.Operation, constants: list[ir.Attribute | None]) -> ir.Value | ir.Attribute:
    return constants[0] or op.operands[0]


staged = graft.rewrite(
    'func.func @f(%x: i32) -> i32 { %y = "demo.same"(%x) : (i32) -> i32 return %y : i32 }',
    fold=True,
    stages=[graft.Stage(folders, name="mine", fold=True, cse=True)],
)
assert "return %arg0" in staged

proofs: list[graft.Proof] = graft.PatternSet("examples/prove/rules.pdll").prove(widths=[8])
assert [proof.verdict for proof in proofs] == ["refuted", "proved", "unknown"]
refutation: graft.Counterexample | None = proofs[0].counterexample
assert refutation and "arith.divsi" in refutation.ir and "i8" in proofs[1].types
