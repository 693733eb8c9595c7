"""Where an operation came from."""

from __future__ import annotations

from collections.abc import Sequence

from graft._attributes import Attribute, StringAttr
from graft._context import Context, Scope, Scoped, scope_of
from graft._node import unwrap

_KINDS = ["UnknownLoc", "FileLineColLoc", "NameLoc", "CallSiteLoc", "FusedLoc"]


class Location(Attribute, Scoped, wraps=_KINDS):
    """Within `with`, the location of new ops. A property of another kind raises ValueError."""

    @staticmethod
    def unknown(context: Context | None = None) -> Location:
        return Location.parse("loc(unknown)", context)

    @staticmethod
    def file(filename: str, line: int, col: int, context: Context | None = None) -> Location:
        name = StringAttr.get(filename, context)
        return Location._make("FileLineColLoc", context, [name], [line, col])

    @staticmethod
    def name(
        name: str, child_loc: Location | None = None, context: Context | None = None
    ) -> Location:
        child = Location.unknown(context) if child_loc is None else child_loc
        unwrap(child, Location)
        return Location._make("NameLoc", context, [StringAttr.get(name, child.context), child])

    @staticmethod
    def callsite(callee: Location, frames: Sequence[Location]) -> Location:
        """`frames` lists the callers from the innermost outwards."""
        *inner, location = callee, *frames
        for frame in reversed(inner):
            location = Location._make("CallSiteLoc", None, [frame, location])
        return location

    @staticmethod
    def fused(locations: Sequence[Location], context: Context | None = None) -> Location:
        return Location._make("FusedLoc", context, list(locations))

    def is_a_file(self) -> bool:
        return self._node.class_name() == "FileLineColLoc"

    def is_a_name(self) -> bool:
        return self._node.class_name() == "NameLoc"

    def is_a_callsite(self) -> bool:
        return self._node.class_name() == "CallSiteLoc"

    def is_a_fused(self) -> bool:
        return self._node.class_name() == "FusedLoc"

    @property
    def filename(self) -> str:
        return StringAttr(self._as("FileLineColLoc")._children()[0]).value

    @property
    def start_line(self) -> int:
        return self._as("FileLineColLoc")._numbers()[0]

    @property
    def start_col(self) -> int:
        return self._as("FileLineColLoc")._numbers()[1]

    @property
    def end_line(self) -> int:
        return self._as("FileLineColLoc")._numbers()[2]

    @property
    def end_col(self) -> int:
        return self._as("FileLineColLoc")._numbers()[3]

    @property
    def name_str(self) -> str:
        return StringAttr(self._as("NameLoc")._children()[0]).value

    @property
    def child_loc(self) -> Location:
        return Location(self._as("NameLoc")._children()[1])

    @property
    def callee(self) -> Location:
        return Location(self._as("CallSiteLoc")._children()[0])

    @property
    def caller(self) -> Location:
        return Location(self._as("CallSiteLoc")._children()[1])

    @property
    def locations(self) -> list[Location]:
        return self._as("FusedLoc")._children()

    def __repr__(self) -> str:
        return str(self)

    def _as(self, kind: str) -> Location:
        if self._node.class_name() != kind:
            raise ValueError(f"{self} is no {kind}")
        return self

    def _narrow(self, scope: Scope | None) -> Scope:
        return scope_of(self.context, scope)._replace(loc=self)
