from array import array
from typing import TypeVar

_Point = TypeVar("_Point")

def search(
    points: array[int], shape: int, inclusive: bool, first: int, last: int, run: object
) -> tuple[int, bytes]: ...
def corners(figures: bytes, points: tuple[_Point, ...]) -> list[tuple[_Point, ...]]: ...
