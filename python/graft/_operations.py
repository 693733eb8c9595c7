"""Operations and modules."""

from __future__ import annotations

import enum
import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from graft import _core, _node
from graft._arguments import StrPath, check_counts, decode, encode
from graft._attributes import Attribute, AttributeLike, DictAttr, to_op_attribute
from graft._blocks import Block, InsertionPoint, Region, SuccessorList, resolve_ip
from graft._context import Context, current_scope, resolve_context, scope_of
from graft._diagnostics import reporting
from graft._handle import Handle, HandleList, unwrap, wrap
from graft._locations import Location
from graft._types import Type
from graft._values import OperandList, OpResult, ValueLike, ValueList, unwrap_value


class WalkOrder(enum.Enum):
    PRE_ORDER = enum.auto()
    POST_ORDER = enum.auto()


class WalkResult(enum.Enum):
    ADVANCE = enum.auto()
    INTERRUPT = enum.auto()
    SKIP = enum.auto()
    """Leaves out the op's regions, in pre-order."""


class OpAttributeMap(MutableMapping[str, Attribute]):
    """An op's properties and discardable attributes. Plain Python values are converted."""

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __getitem__(self, name: str) -> Attribute:
        node = self._op._handle.attribute(encode(name))
        if node is None:
            raise KeyError(name)
        attribute: Attribute = _node.wrap(node, self._op.context)
        return attribute

    def __setitem__(self, name: str, value: AttributeLike | None) -> None:
        op, context = self._op, self._op.context
        attribute = to_op_attribute(value, name, context._definition(op.name), context)
        op._handle.set_attribute(encode(name), None if attribute is None else attribute._node)

    def __delitem__(self, name: str) -> None:
        """An attribute that has a default goes back to it."""
        if name not in self:
            raise KeyError(name)
        self[name] = None

    def __iter__(self) -> Iterator[str]:
        return iter({decode(name.parts()[2]): None for name in self._op._handle.attribute_names()})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def clear(self) -> None:
        for name in self:
            self[name] = None

    def __repr__(self) -> str:
        return repr(dict(self))


class Operation(Handle, kind=0):
    """An op that has a definition is of a subclass, with named accessors."""

    @staticmethod
    def create(
        name: str,
        results: Iterable[Type] | None = None,
        operands: Iterable[ValueLike] = (),
        attributes: Mapping[str, AttributeLike | None] | None = None,
        successors: Iterable[Block] = (),
        regions: int = 0,
        *,
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> Operation:
        """Without `results`, they are inferred from the op's definition, if it has one.

        The op also gets the regions that its definition requires. It is not verified.
        """
        check_counts(regions=regions)
        ip = resolve_ip(ip)
        context = ip._place.context
        if loc is None:
            loc = scope_of(context, current_scope.get()).loc
        encoded, definition = encode(name), context._definition(name)
        converted = {
            key: attribute
            for key, value in (attributes or {}).items()
            if (attribute := to_op_attribute(value, key, definition, context)) is not None
        }
        handle = ip._anchor.create(
            encoded,
            list(map(unwrap_value, operands)),
            None if results is None else [_node.unwrap(type, Type) for type in results],
            DictAttr.get(converted, context)._node,
            [unwrap(block, Block) for block in successors],
            regions,
            None if loc is None else _node.unwrap(loc, Location),
        )
        op: Operation = wrap(handle, context)
        return op

    @property
    def name(self) -> str:
        return decode(self._handle.name())

    @property
    def operation(self) -> Operation:
        """The op itself, as is `opview`: MLIR's bindings have two objects where graft has one."""
        return self

    @property
    def opview(self) -> Operation:
        return self

    @property
    def operands(self) -> OperandList:
        return OperandList(self, "operands")

    @property
    def results(self) -> ValueList[OpResult]:
        return ValueList(self, "results")

    @property
    def result(self) -> OpResult:
        """The only result."""
        results = self.results[:]
        if len(results) != 1:
            raise ValueError(f"'{self.name}' has {len(results)} results, not one")
        return results[0]

    @property
    def attributes(self) -> OpAttributeMap:
        return OpAttributeMap(self)

    @property
    def regions(self) -> Sequence[Region]:
        return HandleList(self, "regions")

    @property
    def successors(self) -> SuccessorList:
        return SuccessorList(self, "successors")

    @property
    def location(self) -> Location:
        return Location(_node.wrap(self._handle.location(), self._context))

    @location.setter
    def location(self, location: Location) -> None:
        self._handle.set_location(_node.unwrap(location, Location))

    @property
    def block(self) -> Block | None:
        block: Block | None = self._wrap(self._handle.parent())
        return block

    @property
    def parent(self) -> Operation | None:
        block = self.block
        return None if block is None else block.owner

    @property
    def next(self) -> Operation | None:
        op: Operation | None = self._wrap(self._handle.neighbour(True))
        return op

    @property
    def previous(self) -> Operation | None:
        op: Operation | None = self._wrap(self._handle.neighbour(False))
        return op

    def is_before_in_block(self, other: Operation) -> bool:
        return self._handle.is_before(unwrap(other, Operation))

    def walk(
        self,
        callback: Callable[[Operation], WalkResult | None],
        walk_order: WalkOrder = WalkOrder.POST_ORDER,
    ) -> None:
        """Visits this op and all in it. The callback may change anything.

        The ops directly in an op are listed when the walk enters it. Those erased since are skipped.
        """
        is_pre_order = WalkOrder(walk_order) is WalkOrder.PRE_ORDER
        self._handle.name()  # Raises if it is erased.
        pending = [(self._handle, False)]
        while pending:
            handle, is_entered = pending.pop()
            if handle.is_erased():
                continue
            if is_pre_order or is_entered:
                result = callback(self._wrap(handle))
                if result is WalkResult.INTERRUPT:
                    return
                if is_entered or result is WalkResult.SKIP or handle.is_erased():
                    continue
            else:
                pending.append((handle, True))
            pending += ((child, False) for child in reversed(handle.children()))

    def erase(self) -> None:
        """Raises if a value of the op, or of one in it, is used outside it."""
        self._handle.erase()

    def replace_with(self, replacement: Operation | ValueLike | Iterable[ValueLike]) -> None:
        """Redirects the uses of each result, and erases the op."""
        if isinstance(replacement, Operation):
            replacement = replacement.results
        values = [replacement] if isinstance(replacement, Handle) else replacement
        self._handle.replace(list(map(unwrap_value, values)))

    def clone(self, ip: InsertionPoint | None = None) -> Operation:
        """Inserts a deep copy, which may be in another module if it uses no value of this one."""
        copy: Operation = self._wrap(self._handle.clone(resolve_ip(ip)._anchor))
        return copy

    def move_before(self, other: Operation) -> None:
        if unwrap(other, Operation).parent() is None:
            InsertionPoint.after(other)  # Raises, for the same reason.
        InsertionPoint(other).insert(self)

    def move_after(self, other: Operation) -> None:
        unwrap(other, Operation)
        InsertionPoint.after(other).insert(self)

    def verify(self) -> bool:
        """Returns True, or raises graft.Error."""
        self._handle.verify()
        return True

    def get_asm(
        self,
        *,
        print_generic_op_form: bool = False,
        enable_debug_info: bool = False,
        use_local_scope: bool = False,
        jobs: int = 0,
        preserve_text: bool = False,
    ) -> str:
        """IR that does not verify is written in generic form.

        With `preserve_text`, a parsed module is its source, changed only where the IR has changed.
        """
        check_counts(jobs=jobs)
        with reporting() if preserve_text else nullcontext():
            text = self._handle.print(
                print_generic_op_form,
                enable_debug_info,
                use_local_scope,
                jobs,
                preserve_text,
                False,
            )
        return text[:-1] if text.endswith("\n\n") and not preserve_text else text

    def get_bytecode(self, desired_version: int | None = None) -> bytes:
        """The op as a file of MLIR bytecode. It must verify, and use no value from outside."""
        file = io.BytesIO()
        self.write_bytecode(file, desired_version)
        return file.getvalue()

    def write_bytecode(self, file: BinaryIO, desired_version: int | None = None) -> None:
        """As `get_bytecode`, but the weights pass through in small pieces."""
        check_counts(desired_version=desired_version)
        with reporting():
            _core.write_bytecode(self._handle, desired_version, file.write)

    def __str__(self) -> str:
        return self.get_asm()

    def _describe(self) -> str:
        return f"'{self.name}'"

    @classmethod
    def _refine(cls, handle: _core.Handle, context: Context) -> Any:
        if handle.is_erased():
            return cls
        key = handle.name()
        if found := context._classes.get(key):
            return found
        name, chosen = decode(key), cls
        if context._definition(name):
            chosen = context.dialect(name.partition(".")[0]).OPS[name]
        context._classes[key] = chosen
        return chosen


class Module:
    """A top-level `builtin.module`. It is freed once nothing refers to it or to anything in it."""

    def __init__(self, operation: Operation) -> None:
        unwrap(operation, Operation)
        if operation.block is not None:
            raise ValueError(f"{operation!r} is not a top-level op")
        self._operation = operation

    @staticmethod
    def parse(
        asm: str | bytes, context: Context | None = None, *, name: str = "<string>", jobs: int = 0
    ) -> Module:
        """Reads text or bytecode, and verifies. `name` is the file that diagnostics give."""
        check_counts(jobs=jobs)
        context = resolve_context(context)
        with reporting():
            return Module(wrap(context._session.parse(encode(asm), encode(name), jobs), context))

    @staticmethod
    def parse_file(path: StrPath, context: Context | None = None, *, jobs: int = 0) -> Module:
        with open(path, "rb") as file:
            # Only a plain file can be opened again, by the library, which then holds the one copy.
            if os.fspath(path) == "-" or not Path(path).is_file():
                return Module.parse(file.read(), context, name=os.fspath(path), jobs=jobs)
        context = resolve_context(context)
        check_counts(jobs=jobs)
        with reporting():
            return Module(wrap(context._session.parse_file(os.fsencode(path), jobs), context))

    @staticmethod
    def create(loc: Location | None = None, context: Context | None = None) -> Module:
        """An empty module."""
        if loc is None:
            context = resolve_context(context)
            loc = scope_of(context, current_scope.get()).loc or Location.unknown(context)
        return Module(wrap(_core.new_module(_node.unwrap(loc, Location)), loc.context))

    @property
    def operation(self) -> Operation:
        return self._operation

    @property
    def context(self) -> Context:
        return self._operation.context

    @property
    def body(self) -> Block:
        return self._operation.regions[0].blocks[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Module) and self._operation == other._operation

    def __hash__(self) -> int:
        return hash(self._operation)

    def __str__(self) -> str:
        return str(self._operation)
