"""The packing kernel that suits this processor, and the flat buffers that it takes."""

from __future__ import annotations

from array import array

from puzzlecore import _native

__all__ = ["as_numbers", "kernel", "numbers"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from puzzlecore._native import bitboard as kernel
else:
    kernel = _native.load("bitboard")


def numbers(values: Iterable[int] | bytes = ()) -> array[int]:
    return array("i", values)


def as_numbers(records: bytes | bytearray) -> memoryview:
    """What a kernel returned, as a buffer to hand to the next, without a copy."""
    return memoryview(records).cast("i")
