"""Working out the board from its pieces, or which piece is missing or extra."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isqrt

from puzzlecore.core.errors import PuzzleError
from puzzlecore.jigsaw.limits import MAX_SIDE
from puzzlecore.jigsaw.pieces import RIM_BYTES, numbered_name, total_area

_NUMBERED = re.compile(r"p(\d{4}|[1-9]\d{4,5})\.pbm", re.ASCII)
_NAMES_SHOWN = 5


def board_size(names: Sequence[str], rims: bytes, edge: int, size: tuple[int, int] | None) -> tuple[int, int]:
    """`size` if the pieces suit it. Without one: the wider way round of the board that they would cover."""
    count, area = len(names), total_area(rims, edge)
    exact = _board_near(count, area, edge, 0, 0)
    if size is not None:
        wanted, shape = size[0] * size[1], f"{size[0]}x{size[1]}"
        if count == wanted and (exact is None or sorted(exact) == sorted(size)):
            return size
        fault = _numbering_fault(names, wanted) if count != wanted else None
        whole = f"these {count} pieces make a {exact[0]}x{exact[1]} board, not {shape}" if exact else None
        raise PuzzleError("; ".join(filter(None, (whole or f"{shape} takes {wanted} pieces, not {count}", fault))))
    if exact:
        return exact
    if fault := _numbering_fault(names, _likely_count(names, rims, edge)):
        raise PuzzleError(f"these {count} pieces make no whole board; {fault}")
    # A cell or two out is a damaged piece, which the solver names.
    if near := _board_near(count, area, edge, 2 - edge, edge - 2):
        return near
    raise PuzzleError(
        f"these {count} pieces, of {area} cells in all, make no board: some are missing, extra or damaged"
    )


def _board_near(count: int, area: int, edge: int, least: int, most: int) -> tuple[int, int] | None:
    """A board of `count` pieces that has from `least` to `most` more cells than `area`."""
    for height in range(2, isqrt(count) + 1):
        width, spare = divmod(count, height)
        cells = (width * (edge - 1) + 1) * (height * (edge - 1) + 1)
        if not spare and width <= MAX_SIDE and least <= cells - area <= most:
            return width, height
    return None


def _likely_count(names: Sequence[str], rims: bytes, edge: int) -> int:
    count, area = len(names), total_area(rims, edge)
    numbers = _numbers(names)
    if len(numbers) < count:
        return max(numbers, default=-1) + 1
    if _board_near(count - 1, area - total_area(rims[-RIM_BYTES:], edge), edge, 0, 0):
        return count - 1
    if max(numbers) >= count:
        return max(numbers) + 1
    return count + 1 if _board_near(count + 1, area, edge, (edge - 2) ** 2, edge**2) else count


def _numbering_fault(names: Sequence[str], count: int) -> str | None:
    """Where pieces are numbered from p0000.pbm, those that a set of `count` lacks or should not have."""
    if 2 * len(_numbers(names)) <= len(names):
        return None
    expected, present = dict.fromkeys(map(numbered_name, range(count))), set(names)
    faults = {
        "missing": [name for name in expected if name not in present],
        "extra": [name for name in names if name not in expected],
    }
    return "; ".join(f"{_listed(which)} {fault}" for fault, which in faults.items() if which) or None


def _numbers(names: Sequence[str]) -> list[int]:
    return [int(match[1]) for match in map(_NUMBERED.fullmatch, names) if match]


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if names[_NAMES_SHOWN:] else ""
    return f"{', '.join(names[:_NAMES_SHOWN])}{more} {'are' if names[1:] else 'is'}"
