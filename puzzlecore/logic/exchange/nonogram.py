"""Nonograms as lists of clues, as Tatham's Pattern, and on puzz.link."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange.base import Exchange
from puzzlecore.logic.exchange.run_lists import read_lists
from puzzlecore.logic.formats import puzzlink, sheets, tatham
from puzzlecore.logic.limits import check_shape

if TYPE_CHECKING:
    from puzzlecore.logic.formats import pzprv3
    from puzzlecore.logic.kinds.nonogram import Nonogram


class NonogramExchange(Exchange["Nonogram"]):
    code = "NO"
    example = "+ + . 1 .\n+ + 3 1 1\n. 2 . . .\n1 1 . . .\n. 2 . . .\n"
    tatham_pattern = r"\d+x\d+:[\d.]*/[\d./]*$"
    tatham_game = "pattern"
    tatham_sides = (1, Exchange.tatham_sides[1])
    puzzlink_types = ("nonogram",)

    def _of(self, rows: int, cols: int, clues: Sequence[Sequence[int]]) -> Nonogram:
        return self.kind(rows, cols, {"top": clues[:cols], "left": clues[cols:]})

    def from_own_layout(self, source: Source) -> list[Nonogram]:
        if "#" in source.text and "." in source.text and not source.text.strip("#. \t\n"):
            raise PuzzleError("this is a picture; to make clues for it, use generate nonogram --picture")
        puzzles = []
        for lists in read_lists(source):
            check_shape(len(lists.left), len(lists.top), self.kind.max_side)
            clues = {"top": lists.top, "left": lists.left}
            puzzles.append(self.kind(len(lists.left), len(lists.top), clues, title=lists.title))
        return puzzles

    def from_pzprv3(self, file: pzprv3.File) -> Nonogram:
        """One block holds the board with its margins, which have room for the longest clue."""
        height, width = (file.rows + 1) // 2, (file.cols + 1) // 2
        grid = file.cells(height + file.rows, width + file.cols)
        lines = [*list(zip(*grid[:height], strict=True))[width:], *(row[:width] for row in grid[height:])]
        for text in (text for line in lines for text in line if text != "." and not sheets.is_number(text)):
            raise PuzzleError(f"expected . or the length of a run in the margin, not {quoted(text)}")
        return self._of(file.rows, file.cols, [[int(text) for text in line if text.strip(".0")] for line in lines])

    def from_tatham(self, params: str, body: str) -> Nonogram:
        rows, cols, _ = tatham.read_params(params, self.kind.max_side)
        if "," in body:
            raise PuzzleError("a Pattern game with cells that are given is not supported")
        fields = body.split("/")
        if len(fields) != rows + cols:
            raise PuzzleError(f"the game ID has {len(fields)} clues, but the board has {rows + cols} lines")
        for index, field in enumerate(fields, 1):
            if not re.fullmatch(r"([0-9]{1,4}(\.[0-9]{1,4})*)?", field):
                raise PuzzleError(f"clue {index} of the game ID must be numbers parted by dots, not {quoted(field)}")
        return self._of(rows, cols, [[int(run) for run in field.split(".") if run] for field in fields])

    def to_tatham(self, puzzle: Nonogram) -> str:
        clues = (".".join(map(str, runs)) for runs in puzzle.runs.top + puzzle.runs.left)
        return f"{puzzle.cols}x{puzzle.rows}:{'/'.join(clues)}"

    def from_puzzlink(self, link: puzzlink.Link) -> Nonogram:
        slots = _slots(link.rows, link.cols)
        if "." in link.body:
            raise PuzzleError('a nonogram with a "?" among its clues is not supported')
        values, rest = puzzlink.read_hex_list(link.body, sum(slots))
        puzzlink.check_finished(rest)
        unread = iter(values)
        lines = [[next(unread) for _ in range(count)] for count in slots]
        return self._of(link.rows, link.cols, [[run for run in reversed(line) if run] for line in lines])

    def to_puzzlink(self, puzzle: Nonogram) -> str:
        values: list[int | None] = []
        for runs, count in zip(puzzle.runs.top + puzzle.runs.left, _slots(*puzzle.shape), strict=True):
            if len(runs) > count or sum(runs) > self.kind.max_side:
                raise puzzlink.cannot_hold("a clue that is too long for its line")
            values += [*reversed(runs), *[None] * (count - len(runs))]
        return puzzlink.write_hex_list(values)


def _slots(rows: int, cols: int) -> list[int]:
    return [(rows + 1) // 2] * cols + [(cols + 1) // 2] * rows
