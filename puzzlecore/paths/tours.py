"""Tours as users ask for them: one, the number of them, or the reason why there is none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, _Pictured, cell_name
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell, Scene
from puzzlecore.paths.board import Board, Move, checked_board, checked_cell, unpacked
from puzzlecore.paths.drawing import draw_tour
from puzzlecore.paths.limits import MAX_COUNT_LAYER_BYTES, MAX_COUNTED_CELLS, MAX_DRAWN_CELLS, MAX_TOUR_CELLS
from puzzlecore.paths.obstacles import NoTour
from puzzlecore.paths.touring import count_on, find_tour


@dataclass(frozen=True)
class Tour(_Pictured):
    """A visit to every open cell. It takes four bytes a cell until `cells` or `grid` is asked for."""

    _board: Board
    closed: bool
    _order: bytes = field(repr=False)

    @property
    def width(self) -> int:
        return self._board.width

    @property
    def height(self) -> int:
        return self._board.height

    @property
    def move(self) -> Move:
        return self._board.move

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Each (row, col) in order. A closed tour does not repeat its first."""
        width, shared = self.width, list(range(max(self.width, self.height)))
        return tuple((shared[index // width], shared[index % width]) for index in unpacked(self._order))

    @cached_property
    def grid(self) -> Grid:
        """The cells' numbers from 1, and "#" for a hole."""
        return self._board.numbered(unpacked(self._order))

    def __len__(self) -> int:
        return self._board.total

    def __repr__(self) -> str:
        return f"<Tour: {self.width}x{self.height}, move={self.move!r}, closed={self.closed}>"

    def __str__(self) -> str:
        return super().__str__() if len(self) <= MAX_DRAWN_CELLS else self.to_text()

    def __reduce__(self) -> tuple[type[Tour], tuple[Board, bool, bytes]]:
        return Tour, (self._board, self.closed, self._order)

    def to_text(self) -> str:
        """The grid, a row to a line."""
        from array import array

        numbers, places = array("i", [0]) * (self.width * self.height), len(str(len(self)))
        for number, index in enumerate(unpacked(self._order), 1):
            numbers[index] = number
        rows = (numbers[first : first + self.width] for first in range(0, len(numbers), self.width))
        return "".join(" ".join([f"{number or '#':>{places}}" for number in row]) + "\n" for row in rows)

    def to_json(self) -> dict[str, Any]:
        return {"shape": [self.height, self.width], "move": self.move, "closed": self.closed, "cells": self.cells}

    def scene(self) -> Scene:
        if self.width * self.height > MAX_DRAWN_CELLS:
            raise PuzzleError(f"a tour of more than {MAX_DRAWN_CELLS:,} cells cannot be drawn; save it as text")
        return draw_tour(self._board, self.cells, self.closed)


def tour(
    width: int,
    height: int,
    move: Move = "knight",
    start: Cell | None = None,
    closed: bool = False,
    holes: Iterable[Cell] = (),
    seed: int | None = None,
    *,
    timeout: float | None = None,
) -> Tour | None:
    """A tour of the board, or None where there is none.

    `move` is "knight", "king", "orthogonal" or a leaper's (a, b). A closed tour ends one move from its start.
    """
    found = tour_or_reason(width, height, move, start, closed, holes, seed, timeout)
    return found if isinstance(found, Tour) else None


def why_no_tour(
    width: int,
    height: int,
    move: Move = "knight",
    start: Cell | None = None,
    closed: bool = False,
    holes: Iterable[Cell] = (),
    *,
    timeout: float | None = None,
) -> str | None:
    """The reason why `tour` gives None, or None where there is a tour."""
    found = tour_or_reason(width, height, move, start, closed, holes, 0, timeout)
    return found if isinstance(found, str) else None


def count_tours(
    width: int,
    height: int,
    move: Move = "knight",
    closed: bool = False,
    holes: Iterable[Cell] = (),
    *,
    timeout: float | None = None,
) -> int:
    """Open tours count once in each direction. Closed ones count once, whatever their start and direction."""
    board = checked_board(width, height, move, holes, MAX_COUNTED_CELLS)
    counted = count_on(board, bool(closed), Run(timeout))
    if counted is None:
        limit = f"{MAX_COUNT_LAYER_BYTES >> 20} MB for each of two tables"
        raise PuzzleError(f"this {width}x{height} board is too wide to count its tours; the limit is {limit}")
    return counted


def tour_or_reason(
    width: int,
    height: int,
    move: Move,
    start: Cell | None,
    closed: bool,
    holes: Iterable[Cell],
    seed: int | None,
    timeout: float | None,
) -> Tour | str:
    board = checked_board(width, height, move, holes, MAX_TOUR_CELLS)
    if start is not None and (start := checked_cell(start, "the start", board.width, board.height)) in board.holes:
        raise PuzzleError(f"the start, {cell_name(start)}, is a hole")
    try:
        return Tour(board, bool(closed), find_tour(board, start, bool(closed), Random(seed), Run(timeout)))
    except NoTour as reason:
        return str(reason)
