"""Checks and converts plain values on their way to the extension and back."""

import operator
import os
from collections.abc import Iterable

StrPath = str | os.PathLike[str]


def encode(text: str | bytes) -> bytes:
    """IR is bytes, which need not be UTF-8. None is lost between this and `decode`."""
    if isinstance(text, bytes):
        return text
    if not isinstance(text, str):
        raise TypeError(f"expected str or bytes, not {type(text).__name__}")
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode_paths(paths: Iterable[StrPath]) -> list[bytes]:
    if isinstance(paths, str | os.PathLike):
        raise TypeError("expected a list of paths, not one path")
    return [os.fsencode(path) for path in paths]


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        least = 1 if name in ("max_iterations", "at_line") else 0
        most = 2**64 if name in ("max_rewrites", "stop_after") else 2**32
        if count is not None and not least <= operator.index(count) < most:
            raise ValueError(f"{name} cannot be {count}")
