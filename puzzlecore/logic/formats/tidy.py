"""A quick reader for a grid as `to_text` or janko writes it. Reading otherwise takes longer than solving.

It keeps no places, so whatever it cannot read, or finds wrong, is for the full reader in `sheets`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import chain

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.grids import Token, TokenGrid
from puzzlecore.core.margins import Fitting, any_shape
from puzzlecore.core.text import Source
from puzzlecore.logic.formats.sheets import CORNER, Sheet
from puzzlecore.logic.geometry import Sides
from puzzlecore.logic.limits import MAX_PUZZLE_CHARS

_CELL = re.compile(r"[0-9]{1,2}|[A-Za-z]{1,2}|[./\\+>@]")
_SETTINGS = re.compile(r"(?:[a-z-]++: [0-9a-z]++\n)*+")


class TidySheet(Sheet):
    """Known settings or janko's "ROWS COLS", then rows of short cells between spaces, and nothing else."""

    def __init__(self, source: Source, settings: Sequence[str], max_side: int) -> None:
        text = source.text
        head = _SETTINGS.match(text) if len(text) <= MAX_PUZZLE_CHARS and text.isascii() and "\t" not in text else None
        if head is None:
            raise PuzzleError("the grid is not tidy")
        named = [line.partition(": ") for line in head[0].splitlines()]
        self._source, self._max_side, self.title = source, max_side, ""
        self._settings = {name: (value, 0) for name, _, value in named if name in settings}
        self._lines, self._rows = [], [line.split() for line in text[head.end() :].removesuffix("\n").split("\n")]
        first, *rest = self._rows
        is_janko = bool(rest) and not named and first == [str(len(rest)), str(len(rest[0]))]
        self._rows = rest if is_janko else self._rows
        widths = set(map(len, self._rows))
        if len(self._settings) < len(named) or len(widths) > 1 or min(len(self._rows), *widths) < 3:
            raise PuzzleError("the grid is not tidy")
        self._texts = set[str]().union(*self._rows)
        if not all(map(_CELL.fullmatch, self._texts - {"-"} if is_janko else self._texts)):
            raise PuzzleError("the grid is not tidy")

    def tokens(self) -> list[list[str]]:
        return self._rows

    def cells(
        self, is_cell: Callable[[str], object], expected: str, fitting: Fitting = any_shape
    ) -> tuple[int, int, list[str]]:
        return self._checked(self._rows, self._texts, is_cell)

    def framed_cells(
        self, is_cell: Callable[[str], object], expected: str, is_square: bool = False
    ) -> tuple[int, int, list[str], Sides]:
        top, *inner, bottom = self._rows
        edges = top[1:-1], bottom[1:-1], [row[0] for row in inner], [row[-1] for row in inner]
        if {top[0], top[-1], bottom[0], bottom[-1]} != {CORNER} or not "".join(chain(*edges)).replace(
            ".", "0"
        ).isdigit():
            raise PuzzleError("the frame is not tidy")
        sides = Sides(*[tuple([None if clue == "." else int(clue) for clue in edge]) for edge in edges])
        rows = [row[1:-1] for row in inner]
        return *self._checked(rows, set[str]().union(*rows), is_cell), sides

    def _checked(
        self, rows: list[list[str]], used: set[str], is_cell: Callable[[str], object]
    ) -> tuple[int, int, list[str]]:
        if not all(map(is_cell, used)):
            raise PuzzleError("the grid is not tidy")
        return len(rows), len(rows[0]), list(chain.from_iterable(rows))

    def drawn_box(self, grid: TokenGrid) -> None:
        return None

    def _read(
        self,
        lines: list[tuple[int, str]],
        is_cell: Callable[[str], object],
        expected: str,
        ruled: bool,
        fitting: Fitting,
    ) -> TokenGrid:
        tokens = {text: Token(text, 0, 0) for text in self._texts}
        if not all(map(is_cell, tokens)):
            raise PuzzleError(f"expected {expected}")
        return TokenGrid(self._source, tuple(tuple(map(tokens.__getitem__, row)) for row in self._rows))
