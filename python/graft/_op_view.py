"""The base of the op classes, which leaves little to the code that `graft.generate` writes."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any, ClassVar

from graft._attributes import DenseI32ArrayAttr
from graft._blocks import InsertionPoint, resolve_ip
from graft._context import Context
from graft._definitions import Group, OpDefinition
from graft._diagnostics import Error
from graft._locations import Location
from graft._operations import Operation

_SEGMENT_SIZES = {"operands": "operandSegmentSizes", "results": "resultSegmentSizes"}


class _ByName(type):
    """A class stands for an op's name, so a written-out one fits the ops of any context."""

    def __instancecheck__(cls, instance: object) -> bool:
        name = cls.__dict__.get("OPERATION_NAME")
        if name is None or not type.__instancecheck__(OpView, instance):
            return super().__instancecheck__(instance)
        return bool(name == getattr(instance, "OPERATION_NAME", None))


def _definition_of(name: str, context: Context) -> OpDefinition:
    definition = context._definition(name)
    if definition is None:
        raise Error(f"the context does not define '{name}'; load its .td file with `load_dialect`")
    return definition


def _has_segments(definition: OpDefinition, kind: str) -> bool:
    if kind == "operands":
        return definition.has_operand_segments
    return kind == "results" and definition.has_result_segments


def _flatten(
    definition: OpDefinition,
    kind: str,
    given: Sequence[Any],
    attributes: dict[str, Any],
    context: Context,
) -> list[Any]:
    """Joins a builder's arguments for groups, and adds the attributes that tell them apart."""
    lists = []
    for group, argument in zip(getattr(definition, kind), given, strict=True):
        if group.lengths_attribute:
            inner = [list(items) for items in argument]
            attributes[group.lengths_attribute] = DenseI32ArrayAttr.get(map(len, inner), context)
            lists.append([item for items in inner for item in items])
        elif group.arity == "variadic":
            lists.append(list(argument.results if isinstance(argument, Operation) else argument))
        else:
            lists.append([] if argument is None and group.arity == "optional" else [argument])
    if _has_segments(definition, kind):
        attributes[_SEGMENT_SIZES[kind]] = DenseI32ArrayAttr.get(map(len, lists), context)
    else:
        groups = zip(getattr(definition, kind), lists, strict=True)
        if len({len(items) for group, items in groups if group.arity != "single"}) > 1:
            raise ValueError(f"the groups of {kind} of '{definition.name}' must be of one length")
    return [item for items in lists for item in items]


class OpView(Operation, metaclass=_ByName):
    """An op that has a definition. Calling its class builds one."""

    OPERATION_NAME: ClassVar[str]

    def _build(
        self,
        results: Sequence[Any] | None,
        operands: Sequence[Any],
        attributes: dict[str, Any],
        successors: Sequence[Any],
        num_variadic_regions: int,
        loc: Location | None,
        ip: InsertionPoint | None,
    ) -> None:
        """Each list has an item for each group, but `results` is flat if they can be inferred."""
        ip = resolve_ip(ip)
        context = ip._place.context
        definition = _definition_of(self.OPERATION_NAME, context)
        if results is not None and not definition.infers_results:
            results = _flatten(definition, "results", results, attributes, context)
        op = Operation.create(
            definition.name,
            results,
            _flatten(definition, "operands", operands, attributes, context),
            attributes,
            _flatten(definition, "successors", successors, attributes, context),
            sum(group.arity == "single" for group in definition.regions) + num_variadic_regions,
            loc=loc,
            ip=ip,
        )
        self._handle, self._context = op._handle, context

    def _lengths(self, name: str, total: int) -> list[int]:
        lengths = self.attributes.get(name)
        if (
            not isinstance(lengths, DenseI32ArrayAttr)
            or min(lengths, default=0) < 0
            or sum(lengths) != total
        ):
            raise Error(f"'{self.name}' is not valid: its '{name}' does not fit")
        return list(lengths)

    def _span(self, kind: str, index: int) -> tuple[Group, range]:
        """Where a group is among the op's operands, results, regions or successors."""
        definition = _definition_of(self.OPERATION_NAME, self._context)
        groups: list[Group] = getattr(definition, kind)
        total = self._handle.count(kind)
        if _has_segments(definition, kind):
            lengths = self._lengths(_SEGMENT_SIZES[kind], total)
        else:
            num_variable = sum(group.arity != "single" for group in groups)
            each = (total - len(groups) + num_variable) // max(num_variable, 1)
            lengths = [1 if group.arity == "single" else max(each, 0) for group in groups]
        group, is_whole = groups[index], len(lengths) == len(groups) and sum(lengths) == total
        if not is_whole or (
            group.arity != "variadic" and lengths[index] not in (1, group.arity == "single")
        ):
            raise Error(f"'{self.name}' is not valid: its {kind} do not fit its definition")
        first = sum(lengths[:index])
        return group, range(first, first + lengths[index])

    def _group(self, kind: str, index: int) -> Any:
        group, span = self._span(kind, index)
        items = [self._wrap(self._handle.item(kind, i)) for i in span]
        if group.lengths_attribute:
            rest = iter(items)
            lengths = self._lengths(group.lengths_attribute, len(items))
            return [list(itertools.islice(rest, length)) for length in lengths]
        return items if group.arity == "variadic" else items[0] if items else None

    def _set_operand(self, index: int, value: Any) -> None:
        self.operands[self._span("operands", index)[1][0]] = value

    def _attribute(self, name: str, optional: bool) -> Any:
        attribute = self.attributes.get(name)
        if attribute is None and not optional:
            raise Error(f"'{self.name}' is not valid: it lacks the attribute '{name}'")
        return attribute
