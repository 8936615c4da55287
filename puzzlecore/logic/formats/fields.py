"""A puzzle's JSON object, checked against its kind's keys. Imported on first use, as msgspec is slow to load."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct, defstruct

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.json_input import convert
from puzzlecore.core.scene import Cell
from puzzlecore.core.text import Source
from puzzlecore.logic.formats import extras_json
from puzzlecore.logic.formats.sheets import is_number
from puzzlecore.logic.geometry import Sides, all_cells
from puzzlecore.logic.limits import check_shape

if TYPE_CHECKING:
    from puzzlecore.logic.exchange.base import Exchange

T = TypeVar("T")


class _Cell(Struct, forbid_unknown_fields=True, gc=False):
    row: int
    col: int


class _OpenNumberClue(_Cell):
    val: int | str


class _NumberClue(_Cell):
    val: int


class _SymbolClue(_Cell):
    val: str


class _NumbersClue(_Cell):
    val: list[int]


class _Total(Struct, forbid_unknown_fields=True):
    name: str
    val: int | None


class _Sides(Struct, forbid_unknown_fields=True):
    top: list[int | None] | None = None
    bottom: list[int | None] | None = None
    bot: list[int | None] | None = None
    left: list[int | None] | None = None
    right: list[int | None] | None = None


class _Lists(Struct, forbid_unknown_fields=True):
    top: list[list[int]] | None = None
    left: list[list[int]] | None = None


TYPES: dict[str, Any] = {
    "number": int,
    "switch": bool,
    "pair": tuple[int, int],
    "cells": list[_Cell],
    "cell lists": list[list[_Cell]],
    "open number clues": list[_OpenNumberClue],
    "number clues": list[_NumberClue],
    "number lists": list[_NumbersClue],
    "symbol clues": list[_SymbolClue],
    "margin lists": _Lists,
    "totals": list[_Total],
    "sides": _Sides,
    "extra rules": extras_json.Schema,
}


@cache
def _schema(exchange: Exchange[Any]) -> Any:
    keys = [(key, TYPES[type_name] | None, None) for key, type_name in exchange.json_keys.items()]
    return defstruct("Puzzle", [("shape", int | tuple[int, int]), *keys], forbid_unknown_fields=True)


class Fields:
    """The values by key. A missing list is an empty one."""

    def __init__(self, exchange: Exchange[Any], data: Mapping[str, Any], source: Source) -> None:
        self._values = convert(data, _schema(exchange), source)
        shape = self._values.shape
        self.rows: int = shape if isinstance(shape, int) else shape[0]
        self.cols: int = shape if isinstance(shape, int) else shape[1]
        check_shape(self.rows, self.cols, exchange.kind.max_side)
        if exchange.kind.square and self.rows != self.cols:
            raise PuzzleError(f"shape: a {exchange.kind.label} board is square, not {self.rows} by {self.cols}")

    def get(self, key: str, default: T) -> T:
        value: T | None = getattr(self._values, key)
        return default if value is None else value

    def cells(self, key: str) -> list[Cell]:
        return self._on_board(self.get(key, ()), key)

    def cell_lists(self, key: str) -> list[list[Cell]]:
        lists: list[list[_Cell]] = self.get(key, [])
        return [self._on_board(cells, f"{key}[{index}]") for index, cells in enumerate(lists)]

    def clues(self, key: str, blank: T, allowed: Container[T], expected: str) -> list[T]:
        """The board in reading order."""
        rows, cols = self.rows, self.cols
        board = [blank] * (rows * cols)
        clues: list[Any] = self.get(key, [])
        for index, clue in enumerate(clues):
            row, col, value = clue.row, clue.col, clue.val
            if not (0 <= row < rows and 0 <= col < cols):
                raise self._off_board(clue, f"{key}[{index}]")
            if value not in allowed:
                value = int(value) if is_number(str(value)) and int(value) in allowed else str(value).upper()
            if value not in allowed:
                raise PuzzleError(f"{key}[{index}]: val must be {expected}, not {quoted(clue.val)}")
            at = row * cols + col
            if board[at] != blank and board[at] != value:
                raise PuzzleError(f"{key}[{index}]: row {row}, col {col} is already given as {board[at]}")
            board[at] = value
        return board

    def number_lists(self, key: str, allowed: range) -> list[tuple[int, ...]]:
        """The board in reading order, with all that is allowed wherever there is no list."""
        lists: list[_NumbersClue] = self.get(key, [])
        found: dict[Cell, tuple[int, ...]] = {}
        for index, (cell, clue) in enumerate(zip(self._on_board(lists, key), lists, strict=True)):
            if not all(value in allowed for value in clue.val):
                raise PuzzleError(
                    f"{key}[{index}]: val must list {allowed[0]} to {allowed[-1]}, not {quoted(clue.val)}"
                )
            if cell in found:
                raise PuzzleError(f"{key}[{index}]: row {cell[0]}, col {cell[1]} is listed twice")
            found[cell] = tuple(clue.val)
        every = tuple(allowed)
        return [found.get(cell, every) for cell in all_cells(self.rows, self.cols)]

    def sides(self, key: str) -> Sides:
        sides = self.get(key, _Sides())
        if sides.bottom and sides.bot:
            raise PuzzleError(f"{key} has both bottom and bot")
        across, down = (None,) * self.cols, (None,) * self.rows
        bottom = sides.bottom or sides.bot
        return Sides(*map(tuple, (sides.top or across, bottom or across, sides.left or down, sides.right or down)))

    def totals(self, key: str, names: Sequence[str]) -> list[int | None]:
        found: dict[str, int | None] = {}
        totals: list[_Total] = self.get(key, [])
        for index, total in enumerate(totals):
            name = total.name.upper()
            if name not in names:
                raise PuzzleError(f"{key}[{index}]: name must be one of {', '.join(names)}, not {quoted(total.name)}")
            if found.setdefault(name, total.val) != total.val:
                raise PuzzleError(f"{key}[{index}]: {name} already has the total {found[name]}")
        return [found.get(name) for name in names]

    def _on_board(self, cells: Sequence[_Cell], key: str) -> list[Cell]:
        rows, cols = self.rows, self.cols
        for index, cell in enumerate(cells):
            if not (0 <= cell.row < rows and 0 <= cell.col < cols):
                raise self._off_board(cell, f"{key}[{index}]")
        return [(cell.row, cell.col) for cell in cells]

    def _off_board(self, cell: _Cell, place: str) -> PuzzleError:
        extent = f"row is 0 to {self.rows - 1} and col 0 to {self.cols - 1}"
        return PuzzleError(f"{place}: row {quoted(cell.row)}, col {quoted(cell.col)} is off the board; {extent}")
