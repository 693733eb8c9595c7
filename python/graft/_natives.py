"""Turns annotated functions into natives."""

from __future__ import annotations

import collections.abc
import inspect
import types
import typing
from collections.abc import Callable
from typing import Any

from graft import _core, _handle, _node
from graft._attributes import (
    Attribute,
    BoolAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    to_attribute,
)
from graft._blocks import Block, Region
from graft._context import Context
from graft._operations import Operation
from graft._types import Type
from graft._values import Value, unwrap_value

# An argument or result as the extension passes it: a range's elements, or else one.
Entities = list[_core.Handle | _core.Node]

# The values of EntityKind.
_KINDS = {Operation: 0, Value: 1, Type: 2, Attribute: 3, Block: 8, Region: 9}
_RANGE = 4
_PLAIN = {bool: BoolAttr, int: IntegerAttr, float: FloatAttr, str: StringAttr}
_MISMATCH = object()


def _strip_none(annotation: Any) -> tuple[Any, bool]:
    """`X | None` gives X and True."""
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        rest = [option for option in typing.get_args(annotation) if option is not type(None)]
        if len(rest) == 1:
            return rest[0], True
    return annotation, False


def _is_range(annotation: Any) -> bool:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    return origin in (list, collections.abc.Sequence) or (origin is tuple and ... in arguments)


class _Slot:
    """One parameter or result."""

    def __init__(self, annotation: Any, what: str) -> None:
        element, self._takes_absent = _strip_none(annotation)
        self._container = None
        if _is_range(element):
            self._container = tuple if typing.get_origin(element) is tuple else list
            element = typing.get_args(element)[0]
        self._is_plain = element in _PLAIN
        self._class: Any = _PLAIN.get(element, element)
        bases = self._class.__mro__ if isinstance(self._class, type) else ()
        self._base = next((base for base in _KINDS if base in bases), None)
        if self._base is None or (self._takes_absent and self._base is not Attribute):
            raise TypeError(
                f"{what} is annotated {annotation!r}, but must be an Operation, Value, Type, "
                "Attribute, Block or Region, a subclass or a list of one, or bool, int, float or str"
            )
        self.is_bool_attribute = self._class is BoolAttr and self._container is None
        self.kind = _KINDS[self._base] + _RANGE * (self._container is not None)

    def take(self, entities: Entities, context: Context) -> Any:
        items = []
        for entity in entities:
            if isinstance(entity, _core.Node):
                item = _node.wrap(entity, context)
            else:
                item = _handle.wrap(entity, context)
            if self._takes_absent and isinstance(item, OpaqueAttr) and str(item) == "#graft.absent":
                return None
            if not isinstance(item, self._class):
                return _MISMATCH
            items.append(item.value if self._is_plain else item)
        return self._container(items) if self._container else items[0]

    def give(self, result: Any, context: Context) -> Entities:
        if result is None and self._takes_absent:
            result = Attribute.parse("#graft.absent", context)
        return [self._unwrap(item, context) for item in (result if self._container else [result])]

    def _unwrap(self, item: Any, context: Context) -> _core.Handle | _core.Node:
        if self._base is Operation or self._base is Block or self._base is Region:
            return _handle.unwrap(item, self._base)
        if self._base is Value:
            return unwrap_value(item)
        if self._base is Type:
            return _node.unwrap(item, Type)
        return to_attribute(item, context)._node


class Native:
    def __init__(self, function: Callable[..., Any], name: str, is_constraint: bool) -> None:
        self.function, self.name, self.is_constraint = function, name, is_constraint
        signature = inspect.signature(function, eval_str=True)
        self.parameters = []
        for parameter in signature.parameters.values():
            what = f"the parameter '{parameter.name}' of the native '{name}'"
            if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
                if parameter.default is not parameter.empty:
                    continue
                raise TypeError(f"{what} must be a plain positional one")
            if parameter.annotation is parameter.empty:
                raise TypeError(f"{what} needs a type annotation")
            self.parameters.append(_Slot(parameter.annotation, what))

        returned, _ = _strip_none(signature.return_annotation)
        if returned is signature.empty:
            returned = bool if is_constraint else None
        if returned is None and is_constraint:
            raise TypeError(f"the constraint '{name}' must return whether it holds")
        self._returned = returned
        self._is_tuple = typing.get_origin(returned) is tuple and not _is_range(returned)
        results = typing.get_args(returned) if self._is_tuple else [returned]
        self.results = [
            _Slot(annotation, f"a result of the native '{name}'")
            for annotation in (() if returned in (None, bool) else results)
        ]
        self._gives_bool = not self._is_tuple and any(s.is_bool_attribute for s in self.results)

    def __call__(self, entities: list[Entities], context: Context) -> list[Entities] | None:
        """None if it declines."""
        slots = zip(self.parameters, entities, strict=True)
        arguments = [slot.take(argument, context) for slot, argument in slots]
        if any(argument is _MISMATCH for argument in arguments):
            return None
        result = self.function(*arguments)
        if result is False and not self._gives_bool:
            return None
        if not self.results:
            return [] if self._returned is None or result else None
        if result is None:
            return None
        results = result if self._is_tuple else [result]
        if len(results) != len(self.results):
            raise TypeError(f"the native '{self.name}' must return {len(self.results)} results")
        return [slot.give(item, context) for slot, item in zip(self.results, results, strict=True)]


def _place_of(function: Callable[..., Any], name: str) -> tuple[str, int]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (name, 1)


class PythonPattern:
    def __init__(self, function: Callable[[Any], bool], name: str, root: str, benefit: int) -> None:
        if not 0 <= benefit < 2**16:
            raise ValueError("a benefit must be from 0 to 65535")
        self.function, self.name, self.root, self.benefit = function, name, root, benefit
        self.place = _place_of(function, name)

    def __call__(self, entities: list[Entities], context: Context) -> list[Entities] | None:
        ((root,),) = entities
        assert isinstance(root, _core.Handle)
        applies = self.function(_handle.wrap(root, context))
        # MLIR's bindings take None for success, so it must not pass for either answer.
        if not isinstance(applies, bool):
            raise TypeError(f"the pattern '{self.name}' must return whether it applied, as a bool")
        return [] if applies else None


class PythonFolder:
    def __init__(self, function: Callable[..., Any], root: str) -> None:
        self.function, self.root = function, root
        self.place = _place_of(function, root)

    def __call__(self, entities: list[Entities], context: Context) -> list[Entities] | None:
        (root,), *operands = entities
        assert isinstance(root, _core.Handle)
        constants = [
            _node.wrap(found[0], context) if found and isinstance(found[0], _core.Node) else None
            for found in operands
        ]
        answer = self.function(_handle.wrap(root, context), constants)
        if answer is None:
            return None
        results: Entities = []
        for item in answer if isinstance(answer, (list, tuple)) else [answer]:
            if isinstance(item, Attribute):
                results.append(item._node)
            elif isinstance(item, Value):
                results.append(unwrap_value(item))
            else:
                raise TypeError(
                    f"the folder of '{self.root}' must return None, or a Value or an Attribute "
                    f"for each result, not {type(item).__name__}"
                )
        return [results]
