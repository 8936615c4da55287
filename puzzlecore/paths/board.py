"""A rectangle with holes, and the move that joins its cells. A cell's index counts row by row from 0."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.limits import whole_number
from puzzlecore.core.scene import Cell

# A name, or a leaper's two distances, the shorter first.
Move: TypeAlias = str | tuple[int, int]
KernelBoard: TypeAlias = tuple[int, int, tuple[Cell, ...], bytes]

_LEAPS = {"knight": ((1, 2),), "king": ((0, 1), (1, 1)), "orthogonal": ((0, 1),)}
_MAX_LEAP = 1 << 20


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    move: Move
    holes: frozenset[Cell] = frozenset()

    @property
    def total(self) -> int:
        """The number of open cells."""
        return self.width * self.height - len(self.holes)

    @property
    def steps(self) -> tuple[Cell, ...]:
        """Every move, as (rows down, columns across)."""
        return tuple(step for down, across in _forward_steps(self.move) for step in ((down, across), (-down, -across)))

    @property
    def changes_colour(self) -> bool:
        """Whether every move lands on the other colour of a chessboard."""
        return all((down + across) % 2 for down, across in _forward_steps(self.move))

    @property
    def for_kernel(self) -> KernelBoard:
        mask = bytearray(self.width * self.height if self.holes else 0)
        for hole in self.holes:
            mask[self.index(hole)] = 1
        return self.width, self.height, _forward_steps(self.move), bytes(mask)

    def index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def is_open(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width and cell not in self.holes

    def open_cells(self) -> Iterator[Cell]:
        return ((row, col) for row in range(self.height) for col in range(self.width) if (row, col) not in self.holes)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [other for down, across in self.steps if self.is_open(other := (cell[0] + down, cell[1] + across))]

    def colour_counts(self) -> tuple[int, int]:
        """The open cells of the top left corner's colour, and of the other."""
        first = (self.width * self.height + 1) // 2 - sum(colour_of(hole) == 0 for hole in self.holes)
        return first, self.total - first

    def transposed(self) -> Board:
        return Board(self.height, self.width, self.move, frozenset((col, row) for row, col in self.holes))

    def numbered(self, indexes: Iterable[int]) -> tuple[tuple[str, ...], ...]:
        """The grid with 1, 2, 3... at these indexes. A negative index leaves its number out."""
        tokens = ["."] * (self.width * self.height)
        for hole in self.holes:
            tokens[self.index(hole)] = "#"
        for number, index in enumerate(indexes, 1):
            if index >= 0:
                tokens[index] = str(number)
        return tuple(tuple(tokens[first : first + self.width]) for first in range(0, len(tokens), self.width))


def checked_board(width: object, height: object, move: object, holes: object, most_cells: int) -> Board:
    """A board from a caller's arguments."""
    width, height = whole_number(width, "the width", 1, most_cells), whole_number(height, "the height", 1, most_cells)
    if width * height > most_cells:
        raise PuzzleError(f"a {width}x{height} board has {width * height:,} cells; the limit is {most_cells:,}")
    if isinstance(holes, (str, bytes)) or not isinstance(holes, Iterable):
        raise PuzzleError(f"holes are a list of (row, col) cells, not {quoted(holes)}")
    cells = frozenset(checked_cell(hole, "a hole", width, height) for hole in holes)
    if len(cells) == width * height:
        raise PuzzleError("every cell is a hole")
    return Board(width, height, checked_move(move), cells)


def checked_cell(cell: object, what: str, width: int, height: int) -> Cell:
    row, col = _pair(cell, f"{what} is a cell, (row, col)")
    row, col = whole_number(row, f"{what}'s row", 0, height - 1), whole_number(col, f"{what}'s column", 0, width - 1)
    return row, col


def checked_move(move: object) -> Move:
    """A name, or a leaper as (a, b) or "a,b"."""
    if isinstance(move, str):
        if move.lower() in _LEAPS:
            return move.lower()
        if not (leap := re.fullmatch(r"\(?\s*(\d{1,9})\s*[,x]\s*(\d{1,9})\s*\)?", move)):
            raise PuzzleError(unknown_name("move", move, [*_LEAPS, "or a leap such as 2,3"]))
        move = int(leap[1]), int(leap[2])
    sides = _pair(move, "a move is a name or a leap, (a, b)")
    short, long = sorted(whole_number(side, "a leap's length", 0, _MAX_LEAP) for side in sides)
    if long == 0:
        raise PuzzleError("a (0, 0) leap goes nowhere")
    return next((name for name, leaps in _LEAPS.items() if leaps == ((short, long),)), (short, long))


def cells_in(text: str) -> list[Cell]:
    """Cells as the command line writes them, from 1: "r1c2 r3c3", or "1,2 3,3"."""
    pattern = r"\(?(?:r(\d{1,9})c|(\d{1,9})\s*,\s*)(\d{1,9})\)?"
    found = [(int(by_letter or row) - 1, int(col) - 1) for by_letter, row, col in re.findall(pattern, text.lower())]
    if not found or re.sub(pattern, "", text.lower()).strip(" ,;") or min(map(min, found)) < 0:
        raise PuzzleError(f"expected cells such as r1c2, counting rows and columns from 1, not {quoted(text)}")
    return found


def colour_of(cell: Cell) -> int:
    return (cell[0] + cell[1]) % 2


def move_name(move: Move) -> str:
    """One move, as a sentence has it."""
    return "step" if move == "orthogonal" else f"{move}'s move" if isinstance(move, str) else f"{move} leap"


def packed(indexes: Iterable[int]) -> bytes:
    """Indexes as kernels take them."""
    return array("i", indexes).tobytes()


def unpacked(data: bytes) -> memoryview:
    return memoryview(data).cast("i")


def _pair(value: object, expected: str) -> tuple[object, object]:
    try:
        first, second = value  # type: ignore[misc]
    except (TypeError, ValueError):
        raise PuzzleError(f"{expected}, not {quoted(value)}") from None
    return first, second  # type: ignore[has-type]


@cache
def _forward_steps(move: Move) -> tuple[Cell, ...]:
    """One of each pair of opposite steps."""
    leaps = _LEAPS[move] if isinstance(move, str) else (move,)
    steps = {step for a, b in leaps for step in ((a, b), (a, -b), (b, a), (b, -a))}
    return tuple(sorted(step for step in steps if step > (0, 0)))
