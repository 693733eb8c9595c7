"""Describes raw data to NumPy, which graft does not import."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from graft._types import ComplexType, FloatType, IndexType, IntegerType, Type


def _size_of(type: Type) -> int:
    if isinstance(type, ComplexType):
        return 2 * _size_of(type.element_type)
    if isinstance(type, IntegerType | FloatType):
        return max(1, (type.width + 7) // 8)
    if isinstance(type, IndexType):
        return 8
    raise TypeError(f"elements of type {type} are no numbers")


def _kind_of(type: Type) -> str:
    """Plain bytes, where NumPy has no such type."""
    if isinstance(type, IntegerType) and type.width in (1, 8, 16, 32, 64):
        return "b" if type.width == 1 else "u" if type.is_unsigned else "i"
    kinds = {"index": "i", "f16": "f", "f32": "f", "f64": "f"}
    return (kinds | {"complex<f32>": "c", "complex<f64>": "c"}).get(str(type), "V")


def array_interface(
    data: memoryview, shape: Sequence[int], element_type: Type, is_splat: bool = False
) -> dict[str, Any]:
    size = _size_of(element_type)
    needed = size if is_splat else size * math.prod(shape)
    if len(data) != needed:
        raise ValueError(f"the data has {len(data)} bytes, but its type needs {needed}")
    return {
        "version": 3,
        "data": data,
        "shape": tuple(shape),
        "typestr": f"<{_kind_of(element_type)}{size}",
        "strides": (0,) * len(shape) if is_splat else None,
    }
