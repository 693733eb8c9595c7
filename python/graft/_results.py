"""What a driver did, as data that outlives the IR."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from graft._diagnostics import Place, read_place


@dataclass(frozen=True)
class PatternSummary:
    name: str
    """Without `@`. A pattern that has no name goes by `FILE:LINE`."""
    root: str
    """The name of the ops that it is tried on; empty for any."""
    benefit: int
    place: Place | None


@dataclass(frozen=True)
class TracedOp:
    name: str
    text: str
    """One line, with values named as in the input."""
    place: Place | None


@dataclass(frozen=True)
class TraceStep:
    number: int
    """Counts rewrites from 1. It is 0, and `pattern` is None, where a dead op was erased."""
    pattern: PatternSummary | None
    matched: tuple[TracedOp, ...]
    """The root first."""
    removed: tuple[TracedOp, ...]
    added: tuple[TracedOp, ...]
    modified: tuple[TracedOp, ...]
    replaced: dict[str, str]
    """From the names of values to those that took their uses."""


@dataclass(frozen=True)
class PatternStats:
    pattern: PatternSummary
    attempts: int
    applications: int
    native_seconds: float


@dataclass(frozen=True)
class Result:
    num_rewrites: int
    changed: bool
    """Removing dead ops counts too."""
    stopped: bool
    """Whether `stop_after` ended the run."""
    trace: tuple[TraceStep, ...]
    stats: tuple[PatternStats, ...]


def _with_place(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"place": read_place(fields["place"])}


def read_patterns(text: str) -> list[PatternSummary]:
    return [PatternSummary(**_with_place(fields)) for fields in json.loads(text)["patterns"]]


def _read_step(fields: dict[str, Any], patterns: Sequence[PatternSummary]) -> TraceStep:
    for key in ("matched", "removed", "added", "modified"):
        fields[key] = tuple(TracedOp(**_with_place(op)) for op in fields[key])
    fields["pattern"] = None if fields["pattern"] is None else patterns[fields["pattern"]]
    fields["replaced"] = {names["old"]: names["new"] for names in fields["replaced"]}
    return TraceStep(**fields)


def read_result(fields: dict[str, Any], patterns: Sequence[PatternSummary]) -> Result:
    return Result(
        fields["num_rewrites"],
        fields["changed"],
        fields["stopped"],
        tuple(_read_step(step, patterns) for step in fields["trace"]),
        tuple(PatternStats(**s | {"pattern": patterns[s["pattern"]]}) for s in fields["stats"]),
    )
