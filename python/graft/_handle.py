"""What ops, blocks, regions and values have in common, and the lists that hold them."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, TypeVar, overload

from graft import _core
from graft._context import Context

H = TypeVar("H", bound="Handle")


class Handle:
    """Keeps its module alive. Once the IR is erased it can still be compared, hashed and shown
    with `repr`, and all else raises graft.Error."""

    __slots__ = ("__weakref__", "_context", "_handle")
    _context: Context
    _handle: _core.Handle
    # By the values of Handle::Kind.
    _classes: ClassVar[dict[int, type[Handle]]] = {}

    def __init_subclass__(cls, kind: int | None = None) -> None:
        if kind is not None:
            Handle._classes[kind] = cls

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} cannot be made by calling its class")

    @property
    def context(self) -> Context:
        return self._context

    @property
    def is_erased(self) -> bool:
        return self._handle.is_erased()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self._handle.is_same(other._handle)

    def __hash__(self) -> int:
        return self._handle.hash()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'erased' if self.is_erased else self._describe()}>"

    def _describe(self) -> str:
        raise NotImplementedError

    @classmethod
    def _refine(cls, handle: _core.Handle, context: Context) -> type[Handle]:
        """The subclass for a handle of this class."""
        return cls

    def _wrap(self, handle: _core.Handle | None) -> Any:
        return handle and wrap(handle, self._context)


def wrap(handle: _core.Handle, context: Context) -> Any:
    wrapper = object.__new__(Handle._classes[handle.kind()]._refine(handle, context))
    wrapper._handle, wrapper._context = handle, context
    return wrapper


def unwrap(wrapper: object, expected: type[Handle]) -> _core.Handle:
    if not isinstance(wrapper, expected):
        raise TypeError(f"expected {expected.__name__}, not {type(wrapper).__name__}")
    return wrapper._handle


class HandleList(Sequence[H]):
    """A live view. A loop over it sees the items that it had at the start, less any erased since."""

    def __init__(self, owner: Handle, name: str) -> None:
        self._owner, self._name = owner, name

    def __len__(self) -> int:
        return self._owner._handle.count(self._name)

    @overload
    def __getitem__(self, index: int) -> H: ...
    @overload
    def __getitem__(self, index: slice) -> list[H]: ...
    def __getitem__(self, index: int | slice) -> Any:
        owner = self._owner
        if isinstance(index, slice):
            return [owner._wrap(item) for item in owner._handle.items(self._name)[index]]
        index = max(-sys.maxsize, min(operator.index(index), sys.maxsize))
        return owner._wrap(owner._handle.item(self._name, index))

    def __iter__(self) -> Iterator[H]:
        return self._iterate(self._owner._handle.items(self._name))

    def __reversed__(self) -> Iterator[H]:
        return self._iterate(self._owner._handle.items(self._name)[::-1])

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        return self[:].index(value, start, stop)

    def __repr__(self) -> str:
        return repr(list(self))

    def _iterate(self, items: list[_core.Handle]) -> Iterator[H]:
        # An operand keeps its place even if its value is gone, as it can be within a rewrite.
        keeps_all = self._name == "operands"
        return (self._owner._wrap(item) for item in items if keeps_all or not item.is_erased())
