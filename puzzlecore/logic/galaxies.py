"""Galaxies: cut the board into regions, each unchanged by a half turn about its centre.

A centre is a point (y, x) in half cells from the middle of the first cell, so it pairs cell (row, col) with
(y - row, x - col). An answer gives each cell its centre's index; the checker takes any names for the regions.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, Violation, cell_name
from puzzlecore.core.scene import INK, PAPER, Cell, Dot, Scene
from puzzlecore.logic import _drawing as drawing
from puzzlecore.logic._board import UNDECIDED, all_cells, check_on_board, connected_parts, counted, in_rows
from puzzlecore.logic.base import LogicPuzzle
from puzzlecore.logic.formats import puzzlink, sheets, tatham
from puzzlecore.logic.formats.objects import cell_objects
from puzzlecore.logic.limits import check_shape

if TYPE_CHECKING:
    from puzzlecore.logic.formats.fields import Fields

HOLE = "@"
# In a text grid, a mark stands in the first cell that its centre touches: this is how far on the centre lies.
_MARKS = {"o": (0, 0), ">": (0, 1), "v": (1, 0), "+": (1, 1)}
_SHEET_CELL = re.compile(r"[._-]|(?=.)@?o?>?v?\+?", re.IGNORECASE)
_REGION_NAME = re.compile(r"[0-9]{1,6}|[A-Za-z]{1,2}")
_HOLE_FILL = "#555555"


def touched(centre: tuple[int, int]) -> list[Cell]:
    y, x = centre
    return [(row, col) for row in range(y // 2, (y + 3) // 2) for col in range(x // 2, (x + 3) // 2)]


@dataclass(frozen=True)
class Galaxies(LogicPuzzle):
    rows: int
    cols: int
    centres: tuple[tuple[int, int], ...]  # in reading order
    holes: tuple[Cell, ...] = ()  # cells that are no part of the board, in reading order

    name = "galaxies"
    label = "Galaxies"
    code = "G"
    example = ". o . v\nv > . .\n. . o .\n"
    rules_text = (
        "Cut the board along the grid lines into regions with one circle each. "
        "Every region looks the same after a half turn about its circle."
    )
    json_keys: ClassVar = {"galaxies": "cell lists", "holes": "cells"}
    tatham_pattern = r"\d+(x\d+)?(d.)?:[A-Za-z]+$"
    puzzlink_types = ("tentaisho",)

    def __post_init__(self) -> None:
        check_shape(self.rows, self.cols)
        object.__setattr__(self, "centres", tuple(sorted(set(self.centres))))
        object.__setattr__(self, "holes", tuple(sorted(set(self.holes))))
        check_on_board(self.holes, self.rows, self.cols, "the hole")
        for y, x in self.centres:
            if not (0 <= y < 2 * self.rows - 1 and 0 <= x < 2 * self.cols - 1):
                raise PuzzleError(f"the centre by {cell_name((y // 2, x // 2))} is off the board")

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    def _tokens(self) -> tuple[str, ...]:
        return tuple(map(str, range(len(self.centres))))

    def _token(self, text: str) -> str | None:
        if text == HOLE or _REGION_NAME.fullmatch(text):
            return text
        return UNDECIDED if text in sheets.BLANKS else None

    def _start(self) -> Grid:
        holes = set(self.holes)
        return in_rows((HOLE if cell in holes else UNDECIDED for cell in all_cells(*self.shape)), self.cols)

    def _broken_rules(self, grid: Grid) -> Iterator[Violation]:
        holes = set(self.holes)
        names = {(row, col): grid[row][col] for row, col in all_cells(*self.shape) if (row, col) not in holes}
        regions: dict[str, list[Cell]] = {}
        for cell, name in names.items():
            regions.setdefault(name, []).append(cell)
        is_whole = regions.pop(UNDECIDED, None) is None
        centres: dict[str, list[tuple[int, int]]] = {name: [] for name in regions}
        for centre in self.centres:
            cells = touched(centre)
            owners = {names.get(cell, HOLE) for cell in cells} - {UNDECIDED}
            if len(owners) > 1 or HOLE in owners:
                yield Violation("centre", tuple(cells), f"a border runs through the centre by {cell_name(cells[0])}")
            elif owners:
                centres[owners.pop()].append(centre)
        for cell in regions.pop(HOLE, ()):
            yield Violation("value", (cell,), f"{cell_name(cell)} is no hole")
        for name, cells in regions.items():
            region, held = f"the region at {cell_name(cells[0])}", centres[name]
            if len(held) > 1 or (is_whole and not held):
                yield Violation("centre", tuple(cells), f"{region} holds {counted(len(held), 'centre')}")
            elif held:
                y, x = held[0]
                if lone := tuple((r, c) for r, c in cells if names.get((y - r, x - c)) not in (name, UNDECIDED)):
                    yield Violation("symmetry", lone, f"in {region}, no cell lies opposite {cell_name(lone[0])}")
            if is_whole and len(parts := connected_parts(cells)) > 1:
                yield Violation("connected", tuple(cells), f"{region} is in {len(parts)} parts")

    def _clash(self) -> str | None:
        taken = dict.fromkeys(self.holes, "a centre touches the hole at")
        for centre in self.centres:
            for cell in touched(centre):
                if cell in taken:
                    return f"{taken[cell]} {cell_name(cell)}"
                taken[cell] = "two centres touch"
        return None if self.centres or len(self.holes) == self.rows * self.cols else "there are no centres"

    def _scene(self, grid: Grid | None) -> Scene:
        shapes = drawing.shaded(self.holes, _HOLE_FILL) + drawing.board(*self.shape)
        names = {cell: name for cell, name, _ in self._entries(grid)}
        for (row, col), name in names.items():
            for other in ((row, col + 1), (row + 1, col)):
                if names.get(other, name) != name:
                    shapes.append(drawing.answer_line(drawing.side_between((row, col), other)))
        if grid is not None and len(names) < self.rows * self.cols:
            shapes = drawing.shaded(cell for cell, name in names.items() if name != HOLE) + shapes
        return Scene((*shapes, *(Dot(((x + 1) / 2, (y + 1) / 2), 0.2, PAPER, INK, 0.05) for y, x in self.centres)))

    @classmethod
    def _from_sheet(cls, sheet: sheets.Sheet) -> Self:
        grid = sheet.grid(_SHEET_CELL.fullmatch, "o, >, v, +, @ or .")
        rows, cols = len(grid.rows), len(grid.rows[0])
        cells = list(zip(all_cells(rows, cols), (text.lower() for text in sheets.flat(grid)), strict=True))
        centres = [
            (2 * row + down, 2 * col + across)
            for (row, col), text in cells
            for mark, (down, across) in _MARKS.items()
            if mark in text
        ]
        return cls(rows, cols, tuple(centres), tuple(cell for cell, text in cells if HOLE in text))

    def _sheet(self) -> str:
        marks = {offset: mark for mark, offset in _MARKS.items()}
        texts = dict.fromkeys(all_cells(*self.shape), "") | dict.fromkeys(self.holes, HOLE)
        for y, x in self.centres:
            texts[y // 2, x // 2] += marks[y % 2, x % 2]
        return sheets.write(in_rows((text or "." for text in texts.values()), self.cols))

    @classmethod
    def _shows_in_sheet(cls, text: str) -> bool:
        used = set(sheets.cells_in(text))
        return used <= {*_MARKS, HOLE, "."} and not used.isdisjoint(">v")

    @classmethod
    def _from_json(cls, fields: Fields) -> Self:
        centres: dict[tuple[int, int], int] = {}
        for index, cells in enumerate(fields.cell_lists("galaxies")):
            cells.sort()
            centre = (cells[0][0] + cells[-1][0], cells[0][1] + cells[-1][1]) if cells else (0, 0)
            if cells != touched(centre):
                raise PuzzleError(f"galaxies[{index}] must be one cell, two side by side, or a square of four")
            if centres.setdefault(centre, index) != index:
                raise PuzzleError(f"galaxies[{index}] repeats galaxies[{centres[centre]}]")
        return cls(fields.rows, fields.cols, tuple(centres), tuple(fields.cells("holes")))

    def _json(self) -> dict[str, Any]:
        holes = {"holes": cell_objects(self.holes)} if self.holes else {}
        return {"shape": list(self.shape), "galaxies": [cell_objects(touched(at)) for at in self.centres], **holes}

    def _positions(self) -> list[int]:
        return [y * (2 * self.cols - 1) + x for y, x in self.centres]

    @classmethod
    def _shows_in_id(cls, game_id: str) -> bool:
        return super()._shows_in_id(game_id) and not tatham.marks_end_with_board(game_id)

    @classmethod
    def _from_tatham(cls, params: str, body: str) -> Self:
        rows, cols, _ = tatham.read_params(params, cls.max_side)
        return cls(rows, cols, tuple(divmod(position, 2 * cols - 1) for position, _ in tatham.read_marks(body)))

    def _tatham(self) -> str:
        if self.holes:
            raise tatham.cannot_hold("a board with holes")
        return f"{self.cols}x{self.rows}:{tatham.write_marks((position, False) for position in self._positions())}"

    @classmethod
    def _from_puzzlink(cls, link: puzzlink.Link) -> Self:
        rows, cols, body = link
        centres, position, index = [], 0, 0
        while index < len(body) and position < (2 * rows - 1) * (2 * cols - 1):
            if body[index] in puzzlink.HEX:
                centres.append(divmod(position, 2 * cols - 1))
                position += int(body[index], 16) // 2 + 1
            elif body[index] in puzzlink.SKIPS:
                position += puzzlink.SKIPS[body[index]]
            else:
                raise puzzlink.unexpected(body[index], index)
            index += 1
        mask, rest = puzzlink.read_bits(body[index:], rows * cols)
        puzzlink.check_finished(rest)
        return cls(rows, cols, tuple(centres), tuple(divmod(hole.start(), cols) for hole in re.finditer("1", mask)))

    def _puzzlink(self) -> str:
        stops = [*self._positions(), (2 * self.rows - 1) * (2 * self.cols - 1)]
        body = puzzlink.skip(stops[0])
        for position, following in pairwise(stops):
            step = min(following - position, 8)
            body += puzzlink.HEX[2 * step - 2] + puzzlink.skip(following - position - step)
        holes = set(self.holes)
        return body + (puzzlink.write_bits([cell in holes for cell in all_cells(*self.shape)]) if holes else "")
