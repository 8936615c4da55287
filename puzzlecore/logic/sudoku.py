"""Sudoku: each number once in every row, column and box."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import isqrt
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, ClassVar, Self

from puzzlecore._native.logic import Model
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.puzzle import Grid, in_rows
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Scene
from puzzlecore.core.text import Source
from puzzlecore.logic import _drawing as drawing
from puzzlecore.logic._board import Group, all_cells
from puzzlecore.logic._latin import CELL, COLUMN, ROW, LatinEncoding, LatinPuzzle, group_rule, latin_model
from puzzlecore.logic.engine.encoding import (
    ANY_LENGTH,
    DIRECT,
    EASY,
    EXTREME,
    HARD,
    MEDIUM,
    OBVIOUS,
    Encoding,
    ladder,
)
from puzzlecore.logic.engine.symmetry import canonical, in_order_of_appearance
from puzzlecore.logic.formats import puzzlink, sheets, tatham
from puzzlecore.logic.formats.objects import clue_objects
from puzzlecore.logic.generators.request import SYMMETRIC, Request

if TYPE_CHECKING:
    from puzzlecore.logic._sudoku_bulk import solve_many
    from puzzlecore.logic.formats.fields import Fields
else:

    def __getattr__(name: str) -> object:
        if name != "solve_many":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from puzzlecore.logic._sudoku_bulk import solve_many

        return solve_many


__all__ = ["Sudoku", "solve_many"]

_BLANKS = dict.fromkeys((*sheets.BLANKS, "0", "*"), 0)
_NUMBERS = _BLANKS | {f"{value}{point}": value for value in range(1, 100) for point in ("", ".0")}
_LINE = re.compile(r"([\w.*?-]{16,})(?:[\s,;:|#].*)?", re.ASCII)
_FEW = 10_000  # a longer count of a 9x9 goes to the engine, which can share it among threads
_VARIANTS = {"k": "killer", "j": "jigsaw", "x": "diagonal (X)"}


def usual_box(size: int) -> tuple[int, int]:
    """Rows and columns of a box as square as `size` allows, and no taller than wide."""
    rows = next(rows for rows in range(isqrt(size), 0, -1) if size % rows == 0)
    return rows, size // rows


@dataclass(frozen=True)
class Sudoku(LatinPuzzle):
    box: tuple[int, int]  # rows, columns

    name = "sudoku"
    label = "Sudoku"
    code = "S"
    example = "1 . . .\n. 4 . 2\n4 . 2 .\n. . . 3\n"
    rules_text = "Fill the grid so that every row, column and box holds each number once."
    settings = ("box",)
    json_keys: ClassVar = {"fixed_cells": "number clues", "box": "pair"}
    tatham_pattern = r"\d+(x\d+)?x?[jk]|\d+x\d+(?!\d|t\d)\w*:[a-z_]*\d\w*$"
    puzzlink_types = ("sudoku",)
    has_lines = True
    usual_side = 9
    usually_symmetric = True
    options = (SYMMETRIC,)

    def __post_init__(self) -> None:
        super().__post_init__()
        rows, cols = self.box
        if rows < 1 or rows * cols != self.size:
            raise PuzzleError(f"a box of {quoted(rows)} rows and {quoted(cols)} columns cannot hold 1 to {self.size}")

    def _boxes(self) -> list[Group]:
        rows, cols = self.box
        inside = all_cells(rows, cols)
        return [
            (f"box {number}", tuple((band * rows + row, stack * cols + col) for row, col in inside))
            for number, (band, stack) in enumerate(all_cells(cols, rows), 1)
        ]

    def _groups(self) -> list[Group]:
        return super()._groups() + self._boxes()

    def _encoding(self) -> Encoding:
        return _Encoding(self, _blank_model(*self.box))

    def _count(self, limit: int | None, run: Run) -> int:
        if self.box != (3, 3) or limit is None or limit > _FEW:
            return super()._count(limit, run)
        from puzzlecore.logic._sudoku_bulk import solve_one

        found, _ = solve_one(bytes(self.givens), limit, run)
        run.raise_if_stopped(found)
        return found

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        size = request.rows
        blank = cls(size, (0,) * size**2, usual_box(size))
        if size == 9 and request.level != EASY:
            yield from (replace(blank, givens=givens) for givens in _minimal_givens(blank, request))
        for grid in request.thinned_givens(blank):
            yield replace(blank, givens=tuple(int(token or 0) for token in grid))

    def _fingerprint(self) -> Hashable:
        rows, (down, across) = in_rows(self.givens, self.size), self.box
        board = zip(*rows, strict=True) if down > across else rows
        return self.name, min(self.box), canonical(board, in_order_of_appearance, may_transpose=down == across)

    def _scene(self, grid: Grid | None) -> Scene:
        boxes = drawing.borders(cells for _, cells in self._boxes())
        return Scene((*drawing.board(*self.shape), *boxes, *drawing.entries(self._entries(grid))))

    def _read_answer(self, source: Source) -> Grid:
        sheets.check_length(source)
        lines = [line.strip() for _, line in source.content()]
        is_line = len(lines) == 1 and self._are_lines(lines)
        filled = (is_line and self._from_line(lines[0])) or self._from_sheet(
            sheets.Sheet(source, (), self.max_side, square=True)
        )
        return filled._start()

    @classmethod
    def _from_sheet(cls, sheet: sheets.Sheet) -> Self:
        grid = sheet.grid(
            lambda text: text in _NUMBERS or text.upper() in set(ascii_uppercase), "a number or .", ruled=True
        )
        size, texts = cls._side_of(grid), sheets.flat(grid)
        givens = _values_of(texts, size)
        if -1 in givens:
            at = givens.index(-1)
            raise grid.error(f"expected 1 to {size} or ., not {quoted(texts[at])}", *divmod(at, size))
        box = sheet.size("box")
        return cls(size, givens, (box[1], box[0]) if box else sheet.drawn_box(grid) or usual_box(size))

    def _sheet(self) -> str:
        box = None if self.box == usual_box(self.size) else f"{self.box[1]}x{self.box[0]}"
        return sheets.write(self._written("."), {"box": box})

    @classmethod
    def _shows_in_sheet(cls, text: str) -> bool:
        return re.search(r"^[|\u2502\u2551]?[\d. ]+[|\u2502\u2503\u2551][\d. ]+", text, re.MULTILINE) is not None

    @classmethod
    def _are_lines(cls, lines: list[str]) -> bool:
        found = [match[1] for match in map(_LINE.fullmatch, lines[:100]) if match]
        if not found:
            return False
        length = len(found[0])
        if length > cls.max_side:
            return True
        # Sixteen characters are a small Sudoku, or a row of a large one.
        size = isqrt(length)
        is_small = len(found) == 1 or -1 not in _values_of("".join(found), size)
        return (
            size * size == length
            and size != 5
            and is_small
            and bool(re.search(r"\d", found[0]) or len(found) != length)
        )

    @classmethod
    def _from_line(cls, line: str) -> Self | None:
        match = _LINE.fullmatch(line)
        if match is None:
            return None
        cells = match[1]
        size = isqrt(len(cells))
        if size * size != len(cells) or size > len(ascii_uppercase):
            raise PuzzleError(f"this line has {len(cells)} cells; a Sudoku line has 81, or 16, 36, 256 and so on")
        givens = _values_of(cells, size)
        if -1 in givens:
            at = givens.index(-1)
            raise PuzzleError(f"expected 1 to {size} or ., not {quoted(cells[at])}", column=at + 1)
        return cls(size, givens, usual_box(size))

    def _line(self) -> str:
        if self.box != usual_box(self.size) or self.box[0] == 1 or self.size > len(ascii_uppercase):
            raise PuzzleError(f"a line cannot hold boxes of {self.box[0]} rows by {self.box[1]}; use text or json")
        symbols = ".123456789" if self.size <= 9 else "." + ascii_uppercase
        return "".join(symbols[value] for value in self.givens)

    @classmethod
    def _from_json(cls, fields: Fields) -> Self:
        size = fields.rows
        givens = fields.clues("fixed_cells", 0, range(1, size + 1), f"1 to {size}")
        return cls(size, tuple(givens), fields.get("box", usual_box(size)))

    def _json(self) -> dict[str, Any]:
        box = {} if self.box == usual_box(self.size) else {"box": list(self.box)}
        return {"shape": self.size, **box, "fixed_cells": clue_objects(self.givens, self.size, self._values)}

    @classmethod
    def _shows_in_json(cls, data: Mapping[str, Any]) -> bool:
        return super()._shows_in_json(data) and set(data) <= {"shape", *cls.json_keys}

    @classmethod
    def _from_tatham(cls, params: str, body: str) -> Self:
        # An ID gives the box's rows first, where other games have the width.
        box_cols, box_rows, flags = tatham.read_params(params, cls.max_side, r"(?:[xjka]|[rm]\d|md\d)*")
        for flag, variant in _VARIANTS.items():
            if flag in flags:
                raise PuzzleError(f"{variant} Sudoku is not supported")
        size = box_rows * box_cols
        if size > cls.max_side:
            raise PuzzleError(f"the side is {size}; the limit is {cls.max_side}")
        return cls(size, tatham.read_numbers(body, size * size), (box_rows, box_cols))

    def _tatham(self) -> str:
        if 1 in self.box:
            raise tatham.cannot_hold("boxes that are single lines")
        return f"{self.box[0]}x{self.box[1]}:{tatham.write_numbers(self.givens)}"

    @classmethod
    def _from_puzzlink(cls, link: puzzlink.Link) -> Self:
        if link.rows != link.cols:
            raise PuzzleError(f"a Sudoku board is square, not {link.cols}x{link.rows}")
        values, rest = puzzlink.read_hex_list(link.body, link.rows**2)
        puzzlink.check_finished(rest)
        return cls(link.rows, tuple(value or 0 for value in values), usual_box(link.rows))

    def _puzzlink(self) -> str:
        if self.box != (2, 3) and self.box[0] != self.box[1]:
            raise puzzlink.cannot_hold(f"boxes of {self.box[0]} rows by {self.box[1]}")
        return puzzlink.write_hex_list(value or None for value in self.givens)


def _values_of(texts: Sequence[str], size: int) -> tuple[int, ...]:
    """The cells' values, with -1 for one that is out of range."""
    used = set(texts)
    meant = {text: _NUMBERS.get(text, -1) for text in used}
    if size > 9 and (letters := [text for text in used if text.isalpha()]):
        has_digits = any(value > 0 for value in meant.values())
        first = 10 if has_digits else 1
        meant |= {letter: ascii_uppercase.index(letter.upper()) + first for letter in letters}
        # Hexadecimal counts from 0, which shows where something else marks the blanks, or nothing is blank.
        has_zero_as_value = "0" in used and (len(used & _BLANKS.keys()) > 1 or texts.count("0") == size)
        if size == 16 and has_digits and has_zero_as_value and max(meant.values()) < size:
            meant = {text: value + text.isalnum() for text, value in meant.items()}
    meant = {text: value if value <= size else -1 for text, value in meant.items()}
    return tuple(map(meant.__getitem__, texts))


def _minimal_givens(blank: Sudoku, request: Request) -> Iterator[tuple[int, ...]]:
    """9x9 puzzles of any level, which the dedicated kernel makes faster than the engine makes one of a given level."""
    from puzzlecore.logic._sudoku_bulk import solve_one

    encoding = blank._encoding()
    while True:
        full = bytes((variable - 1) % 9 + 1 for variable in request.any_solution(encoding))
        givens = bytearray(full)
        for cells in request.shuffled_groups(range(81)):
            givens[cells[0]] = givens[cells[-1]] = 0
            if solve_one(bytes(givens), 2, request.run)[0] != 1:
                givens[cells[0]], givens[cells[-1]] = full[cells[0]], full[cells[-1]]
        request.run.raise_if_stopped()
        yield tuple(givens)


_BOX = group_rule(OBVIOUS, "hidden single")


@lru_cache(maxsize=8)
def _blank_model(rows: int, cols: int) -> Model:
    size = rows * cols
    model = latin_model(size)
    inside = [(row * size + col) * size for row, col in all_cells(rows, cols)]
    corners = [(band * rows * size + stack * cols) * size for band, stack in all_cells(cols, rows)]
    model.exactly(_BOX, (map((at + value).__add__, inside) for at in corners for value in range(1, size + 1)), 1)
    for other in (ROW, COLUMN, CELL):
        model.confine(_BOX, other)
        model.confine(other, _BOX)
    return model


class _Encoding(LatinEncoding):
    rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"confined": 1}),
        (MEDIUM, {"confined": 2}),
        (MEDIUM, {"confined": 3}),
        (HARD, {"confined": 4}),
        (HARD, {"waves": 3}),
        (HARD, {"waves": 4}),
        (EXTREME, {"waves": 6}),
        (EXTREME, {"waves": 10}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )
