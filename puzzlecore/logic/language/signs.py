"""The layer of signs that stand between neighbouring cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any, Self, overload

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell, Line, Shape, Text
from puzzlecore.logic.language.clues import CellClues, Tokens

_TOKENS = ("<", ">", "^", "v", "<^", "<v", ">^", ">v")
# From the cell that holds a sign to the other, and whether the holder is the smaller.
_WAYS = {"<": (0, 1, True), ">": (0, 1, False), "^": (1, 0, True), "v": (1, 0, False)}
_SIGNS = {(0, 1): "<", (0, -1): ">", (1, 0): "^", (-1, 0): "v"}
_DEPTH, _SPREAD = 0.08, 0.15


class SignClues(CellClues):
    @property
    def pairs(self) -> list[tuple[Cell, Cell]]:
        """For each sign, the cell at its point and the cell at its open end."""
        return [_pair(cell, sign) for cell, signs in self.items() for sign in signs]


class Signs(Tokens):
    """A cell holds the sign on its right, < or >, and then the sign below it, ^ or v."""

    def __init__(self, *, key: str = "") -> None:
        spellings = {token[::-1]: token for token in _TOKENS} | {token.upper(): token for token in _TOKENS}
        super().__init__(*_TOKENS, key=key, spellings=spellings, look=_drawn)

    if TYPE_CHECKING:

        @overload
        def __get__(self, puzzle: None, owner: type) -> Self: ...
        @overload
        def __get__(self, puzzle: object, owner: type) -> SignClues: ...
        def __get__(self, puzzle: object, owner: type) -> Any: ...

    def typed(self) -> Sequence[str]:
        return ["signs such as 3<v"]

    def expected(self, side: int) -> str:
        return "< or >, ^ or v, or one of each"

    def settle(self, value: Any, rows: int, cols: int) -> SignClues:
        """`value` may be a list of pairs, as in `SignClues.pairs`."""
        if isinstance(value, list) and all(map(isinstance, value, repeat(tuple))):
            value = _by_cell(value)
        clues = SignClues(super().settle(value, rows, cols))
        clues.width, clues.blank = cols, self.blank
        count = len(clues)
        for places, outward in ((range(cols - 1, count, cols), set("<>")), (range(count - cols, count), set("^v"))):
            for at in places:
                if (signs := clues[at]) and not outward.isdisjoint(signs):
                    raise PuzzleError(f"the sign at {cell_name(divmod(at, cols))} has no cell on its other side")
        return clues


def _pair(cell: Cell, sign: str) -> tuple[Cell, Cell]:
    down, across, is_smaller = _WAYS[sign]
    other = cell[0] + down, cell[1] + across
    return (cell, other) if is_smaller else (other, cell)


def _by_cell(pairs: Iterable[tuple[Cell, Cell]]) -> dict[Cell, str]:
    signs: dict[Cell, str] = {}
    for small, large in pairs:
        sign, cell = _SIGNS.get((large[0] - small[0], large[1] - small[1])), small if small < large else large
        if sign is None:
            raise PuzzleError(f"a sign stands between neighbours, not {cell_name(small)} and {cell_name(large)}")
        signs[cell] = "".join(sorted({*signs[cell], sign})) if cell in signs else sign
        if signs[cell] not in _TOKENS:
            raise PuzzleError(f"there are two signs between {cell_name(small)} and {cell_name(large)}")
    return signs


def _drawn(cell: Cell, signs: str) -> Iterator[Shape]:
    for sign in signs:
        small, large = _pair(cell, sign)
        down, across = large[0] - small[0], large[1] - small[1]
        x, y = (small[1] + large[1] + 1) / 2, (small[0] + large[0] + 1) / 2
        one, other = (
            (x + _DEPTH * across + side * down, y + _DEPTH * down + side * across) for side in (_SPREAD, -_SPREAD)
        )
        yield Line((one, (x - _DEPTH * across, y - _DEPTH * down), other), width=0.04, rounded=True, medium="picture")
        yield Text((x, y), sign, bold=True, medium="terminal")
