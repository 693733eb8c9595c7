"""SSA values and their uses."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, Union

from graft import _core, _node
from graft._handle import Handle, HandleList, unwrap
from graft._locations import Location
from graft._types import Type

if TYPE_CHECKING:
    from graft._blocks import Block
    from graft._operations import Operation

# An op stands for its only result.
ValueLike = Union["Value", "Operation"]


def unwrap_value(value: ValueLike) -> _core.Handle:
    is_op = isinstance(value, Handle) and not isinstance(value, Value)
    return unwrap(getattr(value, "result", value) if is_op else value, Value)


@dataclass(frozen=True)
class OpOperand:
    """One use of a value."""

    owner: Operation
    operand_number: int


class Value(Handle):
    @property
    def type(self) -> Type:
        return Type(_node.wrap(self._handle.type(), self._context))

    def set_type(self, type: Type) -> None:
        self._handle.set_type(_node.unwrap(type, Type))

    @property
    def location(self) -> Location:
        return Location(_node.wrap(self._handle.location(), self._context))

    @property
    def owner(self) -> Operation | Block:
        owner: Operation | Block = self._wrap(self._handle.parent())
        return owner

    @property
    def uses(self) -> list[OpOperand]:
        """Newest first."""
        return [OpOperand(self._wrap(user), index) for user, index in self._handle.uses()]

    @property
    def has_uses(self) -> bool:
        return self._handle.has_uses()

    @property
    def has_one_use(self) -> bool:
        return self._handle.has_one_use()

    def replace_all_uses_with(self, with_: ValueLike) -> None:
        self._handle.replace_uses(unwrap_value(with_))

    def replace_all_uses_except(
        self, with_: ValueLike, exceptions: Operation | Iterable[Operation]
    ) -> None:
        kept = {exceptions} if isinstance(exceptions, Handle) else set(exceptions)
        for use in self.uses:
            if use.owner not in kept:
                use.owner.operands[use.operand_number] = with_

    def _describe(self) -> str:
        return f"{self._handle.index()} of {self.owner!r}: {self.type}"


class OpResult(Value, kind=3):
    @property
    def owner(self) -> Operation:
        owner: Operation = self._wrap(self._handle.parent())
        return owner

    @property
    def result_number(self) -> int:
        return self._handle.index()

    def __str__(self) -> str:
        return str(self.owner)


class BlockArgument(Value, kind=4):
    @property
    def owner(self) -> Block:
        owner: Block = self._wrap(self._handle.parent())
        return owner

    @property
    def arg_number(self) -> int:
        return self._handle.index()

    def __str__(self) -> str:
        return f"<block argument> of type '{self.type}' at index: {self.arg_number}"


V = TypeVar("V", bound=Value)


class ValueList(HandleList[V]):
    @property
    def types(self) -> list[Type]:
        return [value.type for value in self]


class OperandList(ValueList[Value]):
    def __setitem__(self, index: int, value: ValueLike) -> None:
        self._owner._handle.set_operand(range(len(self))[index], unwrap_value(value))
