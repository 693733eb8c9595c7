"""The symbols of an op such as a module."""

from __future__ import annotations

from graft import _node
from graft._attributes import StringAttr
from graft._handle import unwrap
from graft._operations import Operation


class SymbolTable:
    """A live view. Looking a name up costs the number of ops in the table."""

    def __init__(self, operation: Operation) -> None:
        unwrap(operation, Operation)
        self._operation = operation

    def __getitem__(self, name: str) -> Operation:
        wanted = StringAttr.get(name, self._operation.context)
        for region in self._operation.regions:
            for block in region:
                for op in block:
                    if op.attributes.get("sym_name") == wanted:
                        return op
        raise KeyError(name)

    def __contains__(self, name: str) -> bool:
        try:
            self[name]
        except KeyError:
            return False
        return True

    def insert(self, operation: Operation) -> StringAttr:
        """Moves a new op to the end of the table, and returns the name that it has there.

        If its own is taken, it gets a suffix such as `_0`. Uses of the old name stay as they are.
        """
        name = unwrap(operation, Operation).insert_symbol(self._operation._handle)
        return StringAttr(_node.wrap(name, operation.context))
