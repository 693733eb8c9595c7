"""Errors and warnings, as data that outlives the IR."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from graft import _core


@dataclass(frozen=True)
class Place:
    """A point in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    severity: Literal["error", "warning", "remark", "note"]
    message: str
    location: Place | None
    notes: tuple[Diagnostic, ...]
    text: str
    """As graft-opt shows it, with the source line and the notes."""

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """Bad IR or patterns, or a use of IR that makes no sense."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)
        """At least one error, and the warnings that came with it."""
        if all(diagnostic.severity != "error" for diagnostic in diagnostics):
            self.diagnostics.append(Diagnostic("error", message, None, (), f"error: {message}"))


class DiagnosticWarning(UserWarning):
    """The category under which graft's warnings go through the `warnings` module."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def read_place(fields: dict[str, Any] | None) -> Place | None:
    return Place(**fields) if fields else None


def read_diagnostic(fields: dict[str, Any]) -> Diagnostic:
    notes = tuple(map(read_diagnostic, fields["notes"]))
    location = read_place(fields["location"])
    return Diagnostic(fields["severity"], fields["message"], location, notes, fields["text"])


def _read_all(pending: list[str]) -> list[Diagnostic]:
    return [read_diagnostic(json.loads(text)) for text in pending]


def make_error(message: bytes, pending: list[str]) -> Error:
    """The extension calls this for each error that it raises."""
    return Error(message.decode(errors="replace"), _read_all(pending))


@contextmanager
def reporting(stacklevel: int = 1) -> Iterator[None]:
    """Passes on the warnings of the calls within. `stacklevel` 1 blames the user's caller."""
    try:
        yield
    except BaseException as error:
        # Only a native's own exception leaves diagnostics behind. They say where it was called.
        for diagnostic in _read_all(_core.take_diagnostics()):
            error.add_note(diagnostic.text)
        raise
    for diagnostic in _read_all(_core.take_diagnostics()):
        warnings.warn(DiagnosticWarning(diagnostic), stacklevel=stacklevel + 3)
