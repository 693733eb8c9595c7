"""What a driver did, as data that outlives the IR.

What graft-opt's JSON also holds goes by the same name here.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from graft._diagnostics import Diagnostic, Place, read_diagnostic, read_place

# Each is in the order of its C++ enum.
Outcome = Literal["applied", "lost", "erased", "spoiled", "not_applied", "no_match"]
CleanUp = Literal["fold", "hoist", "merge", "dead_arguments"]
FindingKind = Literal["never_matches", "shadowed", "overlap", "loop", "not_checked"]


@dataclass(frozen=True)
class PatternSummary:
    name: str
    """Without `@`. A pattern that has no name goes by `FILE:LINE`."""
    root: str
    """The name of the ops that it is tried on; empty for any."""
    benefit: int
    source: Place | None

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class TracedOp:
    name: str
    text: str
    """One line, with values named as in the input."""
    location: Place | None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Replacement:
    """The name of a value, and of the one that took its uses."""

    from_: str
    to: str


@dataclass(frozen=True)
class TraceStep:
    step: int
    """Counts rewrites from 1. It is 0, and `pattern` is None, for a dead op and a clean-up."""
    pattern: PatternSummary | None
    matched: tuple[TracedOp, ...]
    """The root first."""
    removed: tuple[TracedOp, ...]
    added: tuple[TracedOp, ...]
    modified: tuple[TracedOp, ...]
    replaced: tuple[Replacement, ...]
    clean_up: CleanUp | None = None

    @property
    def source(self) -> Place | None:
        """Where the pattern is written."""
        return self.pattern.source if self.pattern else None

    @property
    def root(self) -> str:
        """The name of the matched root, or of the dead op."""
        return (self.matched or self.removed)[0].name

    @property
    def location(self) -> Place | None:
        """Where that op is."""
        return (self.matched or self.removed)[0].location


@dataclass(frozen=True)
class PatternStats:
    pattern: PatternSummary
    attempts: int
    applications: int
    native_seconds: float

    @property
    def name(self) -> str:
        return self.pattern.name

    @property
    def source(self) -> Place | None:
        return self.pattern.source


@dataclass(frozen=True)
class CleanUpStats:
    kind: CleanUp
    op: str
    count: int


@dataclass(frozen=True)
class Mismatch:
    """The first condition of a pattern that an op fails."""

    message: str
    expected: str
    found: str
    in_pattern: Place | None
    in_input: Place | None
    num_met: int
    num_conditions: int
    matches_swapped: bool
    """Whether the op has two operands, and would match if they changed places."""


@dataclass(frozen=True)
class Attempt:
    """What became of a pattern at one op."""

    outcome: Outcome
    op: str
    location: Place | None
    creator: PatternSummary | None
    """The pattern that made the op; None for an op of the input."""
    rival: PatternSummary | None
    """The pattern that it lost to, or that erased the op first."""
    mismatch: Mismatch | None
    later_mismatch: Mismatch | None
    """At the op's last turn, if rewrites made it fail another condition."""


@dataclass(frozen=True)
class Explanation:
    pattern: PatternSummary
    num_in_input: int
    """The ops of the input with the name of its root; `num_created` counts those made later."""
    num_created: int
    num_applied: int
    similar_root: str
    """If there are no such ops, a name in the input that is nearly that of the root."""
    attempts: tuple[Attempt, ...]
    """By outcome, and the closest first."""
    text: str
    """As graft-opt shows it."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class CheckFinding:
    kind: FindingKind
    patterns: tuple[PatternSummary, ...]
    diagnostic: Diagnostic


@dataclass(frozen=True)
class Counterexample:
    ir: str
    """A function on which the rule fires."""
    rewritten_ir: str
    arguments: tuple[str, ...]
    """Such as `-1 : i8` or `poison`."""
    result: str
    rewritten_result: str


@dataclass(frozen=True)
class Proof:
    pattern: PatternSummary
    verdict: Literal["proved", "refuted", "unknown"]
    types: tuple[str, ...]
    """Those for which it is proved."""
    reason: str
    """Why it is unknown."""
    counterexample: Counterexample | None
    diagnostic: Diagnostic

    def __str__(self) -> str:
        return str(self.diagnostic)


@dataclass(frozen=True)
class Result:
    rewrites: int
    changed: bool
    """Removing dead ops counts too."""
    stopped: bool
    """Whether `stop_after` ended the run."""
    trace: tuple[TraceStep, ...]
    stats: tuple[PatternStats, ...]
    explanations: tuple[Explanation, ...]
    folds: int = 0
    merged: int = 0
    """Ops that gave way to an equal one, constants included."""
    clean_ups: tuple[CleanUpStats, ...] = ()


def _with_place(fields: dict[str, Any], key: str = "location") -> dict[str, Any]:
    return fields | {key: read_place(fields[key])}


def read_patterns(text: str) -> list[PatternSummary]:
    return [
        PatternSummary(**_with_place(entry, "source")) for entry in json.loads(text)["patterns"]
    ]


def _read_step(fields: dict[str, Any], patterns: Sequence[PatternSummary]) -> TraceStep:
    for key in ("matched", "removed", "added", "modified"):
        fields[key] = tuple(TracedOp(**_with_place(op)) for op in fields[key])
    fields["pattern"] = None if fields["pattern"] is None else patterns[fields["pattern"]]
    fields["replaced"] = tuple(Replacement(**names) for names in fields["replaced"])
    if fields["clean_up"] is not None:
        fields["clean_up"] = get_args(CleanUp)[fields["clean_up"]]
    return TraceStep(**fields)


def _read_attempt(fields: dict[str, Any], patterns: Sequence[PatternSummary]) -> Attempt:
    fields["outcome"] = get_args(Outcome)[fields["outcome"]]
    for key in ("creator", "rival"):
        fields[key] = None if fields[key] is None else patterns[fields[key]]
    for key in ("mismatch", "later_mismatch"):
        if mismatch := fields[key]:
            places = {name: read_place(mismatch[name]) for name in ("in_pattern", "in_input")}
            fields[key] = Mismatch(**mismatch | places)
    return Attempt(**_with_place(fields))


def _read_explanation(fields: dict[str, Any], patterns: Sequence[PatternSummary]) -> Explanation:
    fields["pattern"] = patterns[fields["pattern"]]
    fields["attempts"] = tuple(_read_attempt(attempt, patterns) for attempt in fields["attempts"])
    return Explanation(**fields)


def read_proofs(text: str, patterns: Sequence[PatternSummary]) -> list[Proof]:
    def read_example(fields: dict[str, Any]) -> Counterexample:
        fields["arguments"] = tuple(fields["arguments"])
        return Counterexample(**fields)

    return [
        Proof(
            patterns[fields["pattern"]],
            fields["verdict"],
            tuple(fields["types"]),
            fields["reason"],
            fields["counterexample"] and read_example(fields["counterexample"]),
            read_diagnostic(fields["diagnostic"]),
        )
        for fields in json.loads(text)["proofs"]
    ]


def read_findings(text: str, patterns: Sequence[PatternSummary]) -> list[CheckFinding]:
    return [
        CheckFinding(
            get_args(FindingKind)[fields["kind"]],
            tuple(patterns[index] for index in fields["patterns"]),
            read_diagnostic(fields["diagnostic"]),
        )
        for fields in json.loads(text)["findings"]
    ]


def read_result(fields: dict[str, Any], patterns: Sequence[PatternSummary]) -> Result:
    return Result(
        fields["rewrites"],
        fields["changed"],
        fields["stopped"],
        tuple(_read_step(step, patterns) for step in fields["trace"]),
        tuple(PatternStats(**s | {"pattern": patterns[s["pattern"]]}) for s in fields["stats"]),
        tuple(_read_explanation(entry, patterns) for entry in fields["explanations"]),
        fields["folds"],
        fields["merged"],
        tuple(
            CleanUpStats(**s | {"kind": get_args(CleanUp)[s["kind"]]}) for s in fields["clean_ups"]
        ),
    )
