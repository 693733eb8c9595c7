"""As names.py, for blocks, regions, symbols and `python -m graft`. Add to it and change nothing."""

import subprocess
import sys
from pathlib import Path

import graft
from graft import ir

with ir.Context():
    module = ir.Module.parse("func.func @f(%x: i32) -> i32 { return %x : i32 }")
symbols = ir.SymbolTable(module.operation)
copy = symbols["f"].clone(ir.InsertionPoint(module.body))
assert symbols.insert(copy).value == "f_0" and "f_0" in symbols

body = symbols["f"].regions[0]
entry = body.blocks[0]
tail = entry.split_before(entry.operations[0])
tail.add_argument(entry.arguments[0].type)
tail.erase_argument(0)
mapping: dict[ir.Value, ir.Value] = {}
body.clone_blocks(copy.regions[0], mapping)
clone = body.blocks[2]
assert list(mapping.values()) == [clone.arguments[0]]
clone.move_before(tail)
clone.append_to(body)
clone.operations[0].erase()
clone.inline(entry.arguments, ip=ir.InsertionPoint(entry))
tail.merge_into(entry)
assert module.operation.verify() and len(body.blocks) == 1

Path("cheap.pdll").write_text(
    "Constraint is_cheap(x: Op); Pattern => erase _: [Op<t.a>, is_cheap];"
)
stubs = graft.PatternSet("cheap.pdll").stubs("python")
Path("cheap.py").write_text(stubs.replace("raise NotImplementedError", "return True"))
command = [sys.executable, "-m", "graft", "--patterns=cheap.pdll", "--natives=cheap.py"]
assert (
    subprocess.check_output(command, input=b'"t.a"() : () -> ()').split() == b"module { }".split()
)
