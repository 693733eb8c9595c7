"""Applies rewrite patterns to MLIR-format IR.

    graft.rewrite(ir_text, patterns=pdl_text)

Names that start with `_` are internal.
"""

from graft import _core, ir
from graft._diagnostics import Diagnostic, DiagnosticWarning, Error, Place
from graft._patterns import PatternSet, rewrite
from graft._results import PatternStats, PatternSummary, Result, TracedOp, TraceStep
from graft.ir import *  # noqa: F403

__version__ = _core.VERSION
__all__ = [
    "Diagnostic",
    "DiagnosticWarning",
    "Error",
    "PatternSet",
    "PatternStats",
    "PatternSummary",
    "Place",
    "Result",
    "TraceStep",
    "TracedOp",
    "rewrite",
]
__all__ += ir.__all__
