"""What a dialect's definitions say about its ops."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

from graft import _core
from graft._arguments import encode


@dataclass(frozen=True)
class Group:
    """Of operands, results, regions or successors."""

    name: str
    arity: Literal["single", "optional", "variadic"]
    # For a group of groups, the attribute that holds their lengths.
    lengths_attribute: str = ""


@dataclass(frozen=True)
class AttributeDefinition:
    name: str
    form: Literal["plain", "enum", "unit", "symbol", "string", "array", "dense_array"]
    # The text of the type of every value, or of a dense array's elements. May be empty.
    value_type: str
    optional: bool
    operands_before: int


@dataclass(frozen=True)
class OpDefinition:
    name: str
    class_name: str
    infers_results: bool
    has_operand_segments: bool
    has_result_segments: bool
    operands: list[Group]
    results: list[Group]
    regions: list[Group]
    successors: list[Group]
    attributes: dict[str, AttributeDefinition]


def read_dialect(session: _core.Session, name: str) -> dict[str, OpDefinition]:
    """By the ops' full names. Empty if there is no such dialect."""
    ops = {}
    for fields in json.loads(session.describe_dialect(encode(name))).get("ops", ()):
        for key in ("operands", "results", "regions", "successors"):
            fields[key] = [Group(**group) for group in fields[key]]
        fields["attributes"] = {a["name"]: AttributeDefinition(**a) for a in fields["attributes"]}
        ops[fields["name"]] = OpDefinition(**fields)
    return ops
