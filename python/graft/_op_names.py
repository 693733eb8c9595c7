"""Python's names for what a dialect defines."""

import keyword
import re
from collections.abc import Iterable

from graft._definitions import OpDefinition

# MLIR's class names for built-in ops, where they do not follow from the ops' own names.
_CAPITALISED = {
    "arith": """AddF AddI AddUIExtended AndI CeilDivSI CeilDivUI CmpF CmpI DivF DivSI DivUI ExtF
        ExtSI ExtUI FPToSI FPToUI FloorDivSI IndexCastUI MaxNumF MaxSI MaxUI MaximumF MinNumF MinSI
        MinUI MinimumF MulF MulI MulSIExtended MulUIExtended NegF OrI RemF RemSI RemUI SIToFP
        ScalingExtF ScalingTruncF ShLI ShRSI ShRUI SubF SubI TruncF TruncI UIToFP XOrI""",
    "index": """CastS CastU CeilDivS CeilDivU DivS DivU FloorDivS MaxS MaxU MinS MinU RemS RemU
        ShrS ShrU SizeOf XOr""",
    "math": """AbsF AbsI ClampF CopySign CtPop ExpM1 FPowI IPowI IsFinite IsInf IsNaN IsNormal PowF
        RoundEven""",
    "memref": "AtomicRMW GenericAtomicRMW SubView",
    "pdl_interp": "ForEach",
}
_RENAMED = {
    "cf.br": "Branch",
    "cf.cond_br": "CondBranch",
    "math.ctlz": "CountLeadingZeros",
    "math.cttz": "CountTrailingZeros",
    "scf.forall.in_parallel": "InParallel",
}


def class_name(op: OpDefinition) -> str:
    if op.class_name:
        return op.class_name
    dialect, _, name = op.name.partition(".")
    regular = "".join(word.capitalize() for word in re.split(r"[._]", name))
    special = {word.lower(): word for word in _CAPITALISED.get(dialect, "").split()}
    return _RENAMED.get(op.name, special.get(regular.lower(), regular)) + "Op"


class Namespace:
    """Hands out public identifiers, each once. A clash is settled by appending `_`."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._taken = set(reserved)

    def claim(self, wanted: str) -> str:
        name = re.sub(r"\W", "_", wanted, flags=re.ASCII)
        if not name[:1].isalpha():
            name = "x" + name
        while name in self._taken or keyword.iskeyword(name):
            name += "_"
        self._taken.add(name)
        return name
