"""Applies rewrite patterns to MLIR-format IR.

    graft.rewrite(ir_text, patterns=pdl_text)

Names that start with `_` are internal.
"""

from graft import _core, _op_modules, ir  # noqa: F401
from graft._diagnostics import Diagnostic, DiagnosticWarning, Error, Place
from graft._patterns import PatternSet, Stage, rewrite
from graft._results import (
    Attempt,
    CheckFinding,
    CleanUpStats,
    Counterexample,
    Explanation,
    Mismatch,
    PatternStats,
    PatternSummary,
    Proof,
    Replacement,
    Result,
    TracedOp,
    TraceStep,
)
from graft.ir import *  # noqa: F403

__version__ = _core.VERSION
__all__ = [
    "Attempt",
    "CheckFinding",
    "CleanUpStats",
    "Counterexample",
    "Diagnostic",
    "DiagnosticWarning",
    "Error",
    "Explanation",
    "Mismatch",
    "PatternSet",
    "PatternStats",
    "PatternSummary",
    "Place",
    "Proof",
    "Replacement",
    "Result",
    "Stage",
    "TraceStep",
    "TracedOp",
    "rewrite",
]
__all__ += ir.__all__
