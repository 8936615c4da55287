"""A grid in play, a step from it, and the words that all steps share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from puzzlecore.paths.board import Board

MOST_WORDS = 60
_MOST_SPELT_OUT = 2
_SHORT = re.compile(r"r(\d+)c(\d+)")
# What a cell does, and what it must do, to be a move from another.
_NEAR = {
    "knight": ("is a knight's move from", "be a knight's move from"),
    "king": ("touches", "touch"),
    "orthogonal": ("is next to", "be next to"),
}


class Trace(NamedTuple):
    """For a picture: the links that an argument draws, the numbers that it tries in cells, and where it breaks down."""

    links: tuple[tuple[int, int], ...] = ()
    tried: tuple[tuple[int, int], ...] = ()
    broken: tuple[int, ...] = ()
    supposed: tuple[int, ...] = ()  # the cells of the tried numbers that it begins with


class Step(NamedTuple):
    """It leaves `cell` with `numbers`: one is an entry, and more are pencil marks."""

    technique: str
    cell: int
    numbers: Sequence[int]
    message: str
    because: Sequence[int]
    steps: Sequence[str] = ()
    trace: Trace | None = None


@dataclass
class Position:
    board: Board
    placed: list[int]  # each number's cell, or -1
    marks: dict[int, Sequence[int]]

    def __post_init__(self) -> None:
        self.number_at = {cell: number for number, cell in enumerate(self.placed) if cell >= 0}
        self.neighbours = _neighbours(self.board)
        self.is_near, self.be_near = _NEAR[str(self.board.move)]
        self.unit = "moves" if self.board.move == "knight" else "steps"

    def copy(self) -> Position:
        return Position(self.board, list(self.placed), dict(self.marks))

    def write(self, cell: int, numbers: Sequence[int]) -> None:
        if len(numbers) > 1:
            self.marks[cell] = numbers
        else:
            self.marks.pop(cell, None)
            self.placed[numbers[0]], self.number_at[cell] = cell, numbers[0]

    def is_hidden(self, number: int) -> bool:
        return 0 <= number < len(self.placed) and self.placed[number] < 0

    def allowed(self, cell: int, numbers: Iterable[int]) -> list[int]:
        """Those that the cell's pencil marks, if it has any, leave."""
        return [number for number in numbers if number in self.marks.get(cell, (number,))]

    def is_corner(self, cell: int) -> bool:
        row, col = self.board.cell(cell)
        return row in (0, self.board.height - 1) and col in (0, self.board.width - 1)

    def open_neighbours(self, cell: int) -> list[int]:
        """Those that are empty, or whose number still lacks the one before or after it."""
        numbers = ((other, self.number_at.get(other)) for other in sorted(self.neighbours[cell]))
        return [other for other, at in numbers if at is None or self.is_hidden(at - 1) or self.is_hidden(at + 1)]

    def anchors(self, number: int) -> list[int]:
        """The nearest placed numbers below and above, where there are any."""
        placed, below, above = self.placed, number - 1, number + 1
        total = len(placed)
        while below >= 0 and placed[below] < 0:
            below -= 1
        while above < total and placed[above] < 0:
            above += 1
        return [below] * (below >= 0) + [above] * (above < total)

    def span(self, number: int) -> str:
        """The route that a hidden number lies on, as in "from 4 to 9"."""
        ends = [f"{'from' if other < number else 'to'} {other + 1}" for other in self.anchors(number)]
        return " ".join(ends) or "across the board"

    def name(self, cell: int) -> str:
        return f"r{cell // self.board.width + 1}c{cell % self.board.width + 1}"

    def names(self, cells: Iterable[int], last: str = "and") -> str:
        return listed([self.name(cell) for cell in sorted(cells)], last)

    def label(self, cell: int) -> str:
        """A filled cell goes by its number."""
        return str(self.number_at[cell] + 1) if cell in self.number_at else self.name(cell)


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def either(numbers: Iterable[int], last: str = "or") -> str:
    return listed([str(number + 1) for number in numbers], last)


def in_notation(step: Step) -> Step:
    """As in the logic kinds: "row 2, column 3" in a hint that names few cells, and "r2c3" in a chain or among many."""
    if step.steps or "-" in step.message or len(_SHORT.findall(step.message)) > _MOST_SPELT_OUT:
        return step
    message = _SHORT.sub(lambda cell: f"row {cell[1]}, column {cell[2]}", step.message)
    return step._replace(message=message[0].upper() + message[1:]) if len(message.split()) <= MOST_WORDS else step


@lru_cache(maxsize=4)
def _neighbours(board: Board) -> dict[int, frozenset[int]]:
    return {board.index(cell): frozenset(map(board.index, board.neighbours(cell))) for cell in board.open_cells()}
