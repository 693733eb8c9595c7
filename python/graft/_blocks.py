"""Blocks, regions, and places within blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from graft import _core, _node
from graft._context import Scope, Scoped, current_scope, scope_of
from graft._diagnostics import Error
from graft._handle import Handle, HandleList, unwrap
from graft._types import Type
from graft._values import BlockArgument, Value, ValueLike, ValueList, unwrap_value

if TYPE_CHECKING:
    from graft._operations import Operation


class Block(Handle, kind=1):
    @staticmethod
    def create_at_start(parent: Region, arg_types: Sequence[Type] = ()) -> Block:
        """Makes the entry block of an empty region."""
        unwrap(parent, Region)
        if len(parent.blocks):
            raise Error("the region has an entry block already; use `region.blocks.append`")
        return parent.blocks.append(*arg_types)

    @property
    def operations(self) -> Sequence[Operation]:
        """`len` and an index cost the length of the block; a loop, [0] and [-1] are cheap."""
        return HandleList(self, "operations")

    @property
    def arguments(self) -> ValueList[BlockArgument]:
        return ValueList(self, "arguments")

    def add_argument(self, type: Type) -> BlockArgument:
        added: BlockArgument = self._wrap(self._handle.add_argument(_node.unwrap(type, Type)))
        return added

    def erase_argument(self, index: int) -> None:
        """The argument must be unused."""
        self._handle.erase_argument(range(len(self.arguments))[index])

    def split_before(self, operation: Operation) -> Block:
        """Moves that op and those after it to a new block, which follows this one."""
        first = unwrap(operation, Handle._classes[0])
        if operation.block != self:
            raise Error("the op is not in this block")
        tail: Block = self._wrap(first.split_block())
        return tail

    def move_before(self, other: Block) -> None:
        """A block with a branch to it or from it stays in its region."""
        self._handle.move_block(unwrap(other, Block))

    def append_to(self, region: Region) -> None:
        """As `move_before`, to the end of a region."""
        self._handle.move_block(unwrap(region, Region))

    def inline(self, arguments: Iterable[ValueLike] = (), ip: InsertionPoint | None = None) -> None:
        """Moves all its ops, the terminator too, and erases it. No op may branch to it.

        `arguments` take the place of its own.
        """
        values = [unwrap_value(value) for value in arguments]
        self._handle.inline_block(resolve_ip(ip)._anchor, values)

    def merge_into(self, other: Block, arguments: Iterable[ValueLike] = ()) -> None:
        """As `inline`, to the end of another block."""
        unwrap(other, Block)
        self.inline(arguments, InsertionPoint(other))

    @property
    def region(self) -> Region:
        region: Region = self._wrap(self._handle.parent())
        return region

    @property
    def owner(self) -> Operation:
        return self.region.owner

    @property
    def terminator(self) -> Operation | None:
        terminator: Operation | None = self._wrap(self._handle.terminator())
        return terminator

    def __iter__(self) -> Iterator[Operation]:
        return iter(self.operations)

    def _describe(self) -> str:
        return f"of {self.owner!r}"


class BlockList(HandleList[Block]):
    def append(self, *arg_types: Type) -> Block:
        """Makes a block at the end of the region."""
        types = [_node.unwrap(type, Type) for type in arg_types]
        block: Block = self._owner._wrap(self._owner._handle.append_block(types))
        return block


class SuccessorList(HandleList[Block]):
    def __setitem__(self, index: int, block: Block) -> None:
        self._owner._handle.set_successor(range(len(self))[index], unwrap(block, Block))


class Region(Handle, kind=2):
    @property
    def blocks(self) -> BlockList:
        return BlockList(self, "blocks")

    @property
    def owner(self) -> Operation:
        owner: Operation = self._wrap(self._handle.parent())
        return owner

    def take_blocks(self, source: Region) -> None:
        """Moves all blocks of `source` to the end of this region."""
        unwrap(source, Region).move_blocks(self._handle)

    def clone_blocks(self, source: Region, mapping: dict[Value, Value] | None = None) -> None:
        """Appends a copy of the blocks of `source`, which is in the same module.

        Operands are looked up in `mapping`, which also learns the values of the copy. A block
        argument that it already holds is left out of the copy.
        """
        given = [(unwrap_value(old), unwrap_value(new)) for old, new in (mapping or {}).items()]
        pairs = unwrap(source, Region).clone_blocks(self._handle, given)
        if mapping is not None:
            mapping.update((self._wrap(old), self._wrap(new)) for old, new in pairs)

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)

    def _describe(self) -> str:
        return f"of {self.owner!r}"


class InsertionPoint(Scoped):
    """Before an op, or at the end of a block. Within `with`, where new ops go.

    Ops that are made at one point stand in the order in which they were made.
    """

    def __init__(self, place: Operation | Block) -> None:
        if not isinstance(place, Handle._classes[0] | Block):
            raise TypeError(f"expected an Operation or a Block, not {type(place).__name__}")
        self._place = place

    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint:
        unwrap(block, Block)
        try:
            return InsertionPoint(block.operations[0])
        except IndexError:
            return InsertionPoint(block)

    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint:
        unwrap(block, Block)
        if block.terminator is None:
            raise Error("the block has no terminator")
        return InsertionPoint(block.terminator)

    @staticmethod
    def after(operation: Operation) -> InsertionPoint:
        place = operation.next or operation.block
        if place is None:
            raise Error("nothing can stand beside the top-level op")
        return InsertionPoint(place)

    def insert(self, operation: Operation) -> None:
        """Moves an op of the same module here."""
        unwrap(operation, Handle._classes[0]).move(self._anchor)

    @property
    def _anchor(self) -> _core.Handle:
        return self._place._handle

    def _narrow(self, scope: Scope | None) -> Scope:
        return scope_of(self._place.context, scope)._replace(ip=self)


def resolve_ip(ip: InsertionPoint | None) -> InsertionPoint:
    if ip is None and (scope := current_scope.get()):
        ip = scope.ip
    if ip is None:
        raise Error("an op needs a place: pass `ip=`, or use `with graft.InsertionPoint(block):`")
    if not isinstance(ip, InsertionPoint):
        raise TypeError(f"expected an InsertionPoint, not {type(ip).__name__}")
    return ip
