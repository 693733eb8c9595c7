"""The builtin attributes. Those of other dialects are OpaqueAttr, made with `Attribute.parse`."""

from __future__ import annotations

import functools
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar, Union

from graft import _core
from graft._arguments import decode, encode
from graft._arrays import array_interface
from graft._context import Context, resolve_context
from graft._definitions import OpDefinition
from graft._node import Node, named_parameters, unwrap, wrap
from graft._types import F64Type, FloatType, IndexType, IntegerType, ShapedType, Type

A = TypeVar("A", bound="Attribute")
# The digits that the parser takes fit this.
_MAX_INTEGER_BITS = 13_600


class Attribute(Node, wraps=["Attribute"]):
    @classmethod
    def parse(cls: type[A], text: str, context: Context | None = None) -> A:
        return cls._parse(text, False, context)


class TypedAttr(Attribute):
    @property
    def type(self) -> Type:
        return Type(self._children()[0])


class UnitAttr(Attribute, wraps=["UnitAttr"]):
    @staticmethod
    def get(context: Context | None = None) -> UnitAttr:
        return UnitAttr.parse("unit", context)


class TypeAttr(Attribute, wraps=["TypeAttr"]):
    @staticmethod
    def get(value: Type) -> TypeAttr:
        return TypeAttr._make("TypeAttr", None, [value])

    @property
    def value(self) -> Type:
        return Type(self._children()[0])


class IntegerAttr(TypedAttr, wraps=["IntegerAttr"]):
    @staticmethod
    def get(type: Type, value: int) -> IntegerAttr:
        """A signless type takes both signed and unsigned values. Any other is a ValueError."""
        if not isinstance(type, IntegerType | IndexType) or not isinstance(value, int):
            raise TypeError(
                f"cannot make an IntegerAttr of {type!r} and a {value.__class__.__name__}"
            )
        width, signedness = [*type._numbers(), 0][:2]
        bits = (~value if value < 0 else value).bit_length()
        needs_sign = value < 0 or (signedness == 1 and value != 0)
        if bits + needs_sign > min(width, _MAX_INTEGER_BITS) or (value < 0 and signedness == 2):
            raise ValueError(f"the integer does not fit {type}")
        data = value.to_bytes(width // 8 + 1, "little", signed=True)
        return IntegerAttr._make("IntegerAttr", None, [type], data=data)

    @property
    def value(self) -> int:
        """Signed, unless the type is unsigned or `i1`."""
        (type,), _, data = self._node.parts()
        assert type
        width, signedness = [*type.parts()[1], 0][:2]
        value = int.from_bytes(data, "little")
        is_signed = signedness == 1 or (signedness == 0 and width > 1)
        return value - (1 << width) if is_signed and width and value >> (width - 1) else value

    def __int__(self) -> int:
        return int(self.value)

    @classmethod
    def _refine(cls, node: _core.Node) -> Any:
        type = node.parts()[0][0]
        return BoolAttr if type and type.parts()[1] == [1, 0] else cls


class BoolAttr(IntegerAttr):
    @staticmethod
    def get(value: bool, context: Context | None = None) -> BoolAttr:  # type: ignore[override]
        return BoolAttr.parse("true" if value else "false", context)

    @property
    def value(self) -> bool:
        return any(self._data())

    def __bool__(self) -> bool:
        return self.value


class FloatAttr(TypedAttr, wraps=["FloatAttr"]):
    @staticmethod
    def get(type: Type, value: float) -> FloatAttr:
        """Rounds to the nearest value of the type."""
        unwrap(type, FloatType)
        if not isinstance(value, int | float):
            raise TypeError(f"expected a number, not {value.__class__.__name__}")
        return FloatAttr._make(
            "FloatAttr", None, [type], struct.unpack("q", struct.pack("d", value))
        )

    @property
    def value(self) -> float:
        return float(struct.unpack("d", self._data())[0])

    def __float__(self) -> float:
        return self.value


class StringAttr(TypedAttr, wraps=["StringAttr"]):
    @staticmethod
    def get(value: str | bytes, context: Context | None = None) -> StringAttr:
        return StringAttr._make("StringAttr", context, data=encode(value))

    @property
    def value(self) -> str:
        return decode(self._data())

    @property
    def value_bytes(self) -> bytes:
        return self._data()


class OpaqueAttr(TypedAttr, wraps=["OpaqueAttr"]):
    """`#arith.overflow<nsw>` has the namespace "arith" and the data "overflow<nsw>"."""

    @property
    def dialect_namespace(self) -> str:
        return decode(self._data()).partition(".")[0]

    @property
    def data(self) -> str:
        return decode(self._data()).partition(".")[2]

    @property
    def parameters(self) -> dict[str, Attribute] | None:
        """As those of an OpaqueType."""
        return named_parameters(self._children()[1])


class ArrayAttr(Attribute, wraps=["ArrayAttr"]):
    @staticmethod
    def get(attributes: Iterable[Attribute], context: Context | None = None) -> ArrayAttr:
        return ArrayAttr._make("ArrayAttr", context, list(attributes))

    def __len__(self) -> int:
        return self._node.num_elements()

    def __getitem__(self, index: int) -> Attribute:
        return Attribute(_element(self, len(self), index))

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self._children())


class DictAttr(Attribute, wraps=["DictionaryAttr"]):
    @staticmethod
    def get(value: Mapping[str, Attribute], context: Context | None = None) -> DictAttr:
        nodes: list[Node] = []
        for name, attribute in value.items():
            unwrap(attribute, Attribute)
            nodes += (StringAttr.get(name, attribute.context), attribute)
        return DictAttr._make("DictionaryAttr", context, nodes)

    @functools.cached_property
    def _entries(self) -> dict[str, Attribute]:
        nodes = self._children()
        return {name.value: value for name, value in zip(nodes[::2], nodes[1::2], strict=True)}

    def items(self) -> list[tuple[str, Attribute]]:
        """Sorted by name."""
        return list(self._entries.items())

    def keys(self) -> list[str]:
        return list(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __getitem__(self, name: str) -> Attribute:
        return self._entries[name]


class SymbolRefAttr(Attribute, wraps=["SymbolRefAttr"]):
    @staticmethod
    def get(symbols: Sequence[str], context: Context | None = None) -> SymbolRefAttr:
        names = [symbols] if isinstance(symbols, str) else symbols
        nodes = [StringAttr.get(name, context) for name in names]
        return SymbolRefAttr._make("SymbolRefAttr", context, nodes)

    @property
    def value(self) -> Sequence[str]:
        """The names from the root to the leaf."""
        return [name.value for name in self._children()]

    @classmethod
    def _refine(cls, node: _core.Node) -> Any:
        return FlatSymbolRefAttr if len(node.parts()[0]) == 1 else cls


class FlatSymbolRefAttr(SymbolRefAttr):
    @property
    def value(self) -> str:
        """The one name."""
        return super().value[0]


class AffineMapAttr(Attribute, wraps=["AffineMapAttr"]):
    @property
    def n_dims(self) -> int:
        return self._numbers()[0]

    @property
    def n_symbols(self) -> int:
        return self._numbers()[1]

    @property
    def n_results(self) -> int:
        return self._numbers()[2]


class StridedLayoutAttr(Attribute, wraps=["StridedLayoutAttr"]):
    @property
    def strides(self) -> list[int]:
        return self._numbers()[:-1]

    @property
    def offset(self) -> int:
        return self._numbers()[-1]


def _element(attribute: Attribute, size: int, index: int) -> Any:
    return wrap(attribute._node.element(range(size)[index]), attribute.context)


def _number(type: Type, value: Any) -> Attribute:
    return (
        FloatAttr.get(type, value) if isinstance(type, FloatType) else IntegerAttr.get(type, value)
    )


class _Numbers(Attribute):
    """Its items are int, bool or float; for a complex type, pairs of those."""

    def __len__(self) -> int:
        return self._node.num_elements()

    def __getitem__(self, index: int) -> Any:
        element = _element(self, len(self), index)
        if isinstance(element, ArrayAttr):
            return tuple(part.value for part in element._children())
        return element.value

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    @property
    def raw_data(self) -> memoryview:
        """Little-endian, each element in whole bytes, and only one for a splat. It is no copy."""
        data = _core.raw_data(self._node)
        assert data is not None
        return data


class DenseArrayAttr(_Numbers, wraps=["DenseArrayAttr"]):
    @staticmethod
    def of(element_type: Type, values: Iterable[float]) -> DenseArrayAttr:
        nodes = [element_type, *(_number(element_type, value) for value in values)]
        return DenseArrayAttr._make("DenseArrayAttr", None, nodes)

    @property
    def element_type(self) -> Type:
        return Type(self._children()[0])

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return array_interface(self.raw_data, [len(self)], self.element_type)

    @classmethod
    def _refine(cls, node: _core.Node) -> Any:
        type = node.parts()[0][0]
        assert type
        return {b"i32": DenseI32ArrayAttr, b"i64": DenseI64ArrayAttr}.get(type.print(), cls)


D = TypeVar("D", bound="_DenseIntegerArrayAttr")


class _DenseIntegerArrayAttr(DenseArrayAttr):
    _WIDTH: ClassVar[int]

    @classmethod
    def get(cls: type[D], values: Iterable[int], context: Context | None = None) -> D:
        return cls(cls.of(IntegerType.get_signless(cls._WIDTH, context), values))


class DenseI32ArrayAttr(_DenseIntegerArrayAttr):
    _WIDTH = 32


class DenseI64ArrayAttr(_DenseIntegerArrayAttr):
    _WIDTH = 64


class DenseElementsAttr(_Numbers, wraps=["DenseElementsAttr"]):
    """Its elements are counted in row-major order."""

    @staticmethod
    def get(values: Iterable[float], *, type: ShapedType) -> DenseElementsAttr:
        unwrap(type, ShapedType)
        element_type = type.element_type
        nodes = [type, *(_number(element_type, value) for value in values)]
        return DenseElementsAttr._make("DenseElementsAttr", None, nodes)

    @staticmethod
    def get_splat(shaped_type: ShapedType, element_attr: Attribute) -> DenseElementsAttr:
        return DenseElementsAttr._make("DenseElementsAttr", None, [shaped_type, element_attr])

    @property
    def type(self) -> ShapedType:
        return ShapedType(self._children()[0])

    @property
    def is_splat(self) -> bool:
        return bool(self._numbers()[0])

    def get_splat_value(self) -> Attribute:
        if not self.is_splat:
            raise ValueError("the elements are not all equal")
        return Attribute(_element(self, len(self), 0))

    @property
    def __array_interface__(self) -> dict[str, Any]:
        type = self.type
        return array_interface(self.raw_data, type.shape, type.element_type, self.is_splat)


class DenseResourceElementsAttr(Attribute, wraps=["DenseResourceElementsAttr"]):
    @property
    def type(self) -> ShapedType:
        return ShapedType(self._children()[0])

    @property
    def key(self) -> str:
        return decode(self._data())

    @property
    def raw_data(self) -> memoryview | None:
        """The resource's data, if its file had any. It is no copy."""
        return _core.raw_data(self._node)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        data, type = self.raw_data, self.type
        if data is None or not type.has_static_shape:
            raise ValueError(f"{self} has no data, or no static shape")
        return array_interface(data, type.shape, type.element_type)


AttributeLike = Union[Attribute, Type, bool, int, float, str, Sequence[Any], Mapping[str, Any]]  # noqa: UP007


def to_attribute(value: AttributeLike, context: Context | None) -> Attribute:
    """An int becomes an i64, a float an f64, a list an ArrayAttr, and so on."""
    if isinstance(value, Attribute):
        return value
    if isinstance(value, Type):
        return TypeAttr.get(value)
    context = resolve_context(context)
    if isinstance(value, bool):
        return BoolAttr.get(value, context)
    if isinstance(value, int):
        return IntegerAttr.get(IntegerType.get_signless(64, context), value)
    if isinstance(value, float):
        return FloatAttr.get(F64Type.get(context), value)
    if isinstance(value, str | bytes):
        return StringAttr.get(value, context)
    if isinstance(value, Mapping):
        return DictAttr.get({k: to_attribute(v, context) for k, v in value.items()}, context)
    if isinstance(value, Sequence):
        return ArrayAttr.get([to_attribute(item, context) for item in value], context)
    raise TypeError(f"cannot make an attribute of a {type(value).__name__}")


def to_op_attribute(
    value: AttributeLike | None, name: str, op: OpDefinition | None, context: Context
) -> Attribute | None:
    """As `to_attribute`, but of the class that the op declares. None stands for no attribute."""
    if value is None:
        return None
    declared = op.attributes.get(name) if op else None
    if op is None or declared is None or isinstance(value, Attribute):
        return to_attribute(value, context)
    if declared.form == "unit" and isinstance(value, bool):
        return UnitAttr.get(context) if value else None
    if declared.form == "enum" and isinstance(value, str):
        return Attribute(wrap(context._session.enum_case(op.name, name, value), context))
    if declared.form == "symbol" and isinstance(value, Sequence):
        return SymbolRefAttr.get(value, context)
    value_type = Type.parse(declared.value_type, context) if declared.value_type else None
    if isinstance(value_type, IntegerType | IndexType | FloatType):
        if declared.form == "dense_array" and isinstance(value, list | tuple | range):
            return DenseArrayAttr.of(value_type, value)
        if isinstance(value, int | float):
            return _number(value_type, value)
    return to_attribute(value, context)
