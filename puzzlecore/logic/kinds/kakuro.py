"""Kakuro: a crossword of sums, in which no run repeats a digit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, compress
from operator import not_
from typing import NamedTuple, Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import INK, Cell, Line, Polygon, Shape, Text, centre_of, rectangle
from puzzlecore.logic.engine.encoding import ADVANCED, ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, PATTERN, ladder
from puzzlecore.logic.exchange.kakuro import BLOCK, KakuroExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.board import Groups
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Numbers, Tokens
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind
from puzzlecore.logic.tellers import fillings

_WHITES = re.compile(b"\x01+")
_BREACH = "{place} could not make {n}"
_FITTING = "{place} has to make {n} from the digits that its cells can still take"
_SHORT_CUTS = (
    ("one open", "obvious", "last cell", "{place} has to make {n} and has one cell left"),
    ("combinations", "direct", "unique combination", "{place} can only make {n}"),
    ("combinations", "direct", "combinations", "{place} can make {n} only with certain digits"),
    ("two open", "direct", "pair", "the two open cells of {place} have to bring it to {n}"),
    ("three open", "pattern", "fitting three cells", _FITTING),
)
_GREY, _DARK = "#dcdcdc", "#555555"


class Run(NamedTuple):
    cells: range  # by their places in reading order
    way: str
    total: int | None


class Kakuro(Kind):
    """Put a digit from 1 to 9 in each white cell. Each run across adds up to the number on its left,
    and each run down to the number above it. No digit is repeated within a run."""

    blocks = Tokens(BLOCK, look=lambda cell, clue: ())
    down = Numbers(1, 45, look=lambda cell, clue: ())
    across = Numbers(1, 45, look=lambda cell, clue: ())
    cell = Digits(9, except_at=blocks, blocked="#")

    usual_side = 8
    max_side = 100
    _exchange = KakuroExchange
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"rank": PATTERN}),
        (HARD, {"rank": ADVANCED}),
        (EXTREME, {"waves": 3, "trial_rank": ADVANCED}),
        (EXTREME, {"waves": 8}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def instructions(self) -> Iterator[str]:
        yield (
            "Write a digit from 1 to 9 in each white cell. A run is an unbroken line of white cells, across or "
            "down, and no digit is repeated within a run."
        )
        yield (
            "A number above a diagonal line is the sum of the run to its right. A number below a diagonal line is"
            " the sum of the run beneath it."
        )

    def _legend(self) -> dict[str, str]:
        is_open = any(run.total is None and len(run.cells) > 1 for run in self._runs())
        return super()._legend() | ({"no sum": "A run with no number may have any sum."} if is_open else {})

    def __post_init__(self) -> None:
        super().__post_init__()
        for sums in (self.down, self.across):
            if not all(compress(self.blocks, sums)):
                cell = next(cell for cell in sums.cells if not self.blocks.at(cell))
                raise PuzzleError(f"{cell_name(cell)} has a sum, so it must be one of the blocks")

    def _runs(self) -> list[Run]:
        cols, size = self.cols, len(self.blocks)
        whites, runs = bytes(map(not_, self.blocks)), []
        rows, columns = (
            (range(at, at + cols) for at in range(0, size, cols)),
            (range(at, size, cols) for at in range(cols)),
        )
        for way, totals, lines in (("across", self.across, rows), ("down", self.down, columns)):
            for line in lines:
                for found in _WHITES.finditer(whites[line.start : line.stop : line.step]):
                    start, end = found.span()
                    runs.append(Run(line[start:end], way, totals[line[start - 1]] if start else None))
        return runs

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        runs = self._runs()
        groups = _groups(board, runs)
        yield self.cell.different(groups).named("repeat")
        yield (
            self.cell.sums(groups, [run.total for run in runs], different=True)
            .named("sum", rank="advanced", technique="fitting a long run", reason=_FITTING, breach=_BREACH)
            .told_by(fillings.usual)
        )

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        runs = [run for run in self._runs() if run.total]
        fixed = [run for run in runs if len(_combinations(len(run.cells), run.total)) == 1]
        for by, rank, technique, reason in _SHORT_CUTS:
            own = fixed if technique == "unique combination" else runs
            sums = self.cell.sums(_groups(board, own), [run.total for run in own], different=True, by=by)
            if own is fixed:
                sums.numbers = [f"{run.total} as {_combinations(len(run.cells), run.total)[0]}" for run in own]
            yield sums.named(technique, rank=rank, technique=technique, reason=reason, breach=_BREACH).told_by(
                fillings.usual
            )

    def draw(self, grid: Grid | None) -> Iterator[Shape]:
        for cell in self.blocks.cells:
            yield from _block(cell, self.down.at(cell), self.across.at(cell))

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.cross_sums import drafts

        return drafts(cls, request)


def _groups(board: Draft, runs: Sequence[Run]) -> Groups:
    def name(index: int) -> str:
        return f"the run {runs[index].way} from {cell_name(board.cells[runs[index].cells[0]])}"

    return Groups(board.cell_space, [run.cells for run in runs], name)


@cache
def _combinations(length: int, total: int) -> list[str]:
    return ["+".join(map(str, digits)) for digits in combinations(range(1, 10), length) if sum(digits) == total]


def _block(cell: Cell, down: int | None, across: int | None) -> Iterator[Shape]:
    y, x = cell
    yield Polygon(rectangle(x, y), _DARK, INK, 0.02, medium="picture")
    for total, corner, place in ((down, (x, y + 1), (x + 0.31, y + 0.77)), (across, (x + 1, y), (x + 0.69, y + 0.23))):
        if total:
            yield Polygon(((x, y), corner, (x + 1, y + 1)), _GREY, INK, 0.02, medium="picture")
            yield Text(place, str(total), 0.36, bold=True, medium="picture")
    if down or across:
        yield Line(((x, y), (x + 1, y + 1)), INK, 0.03, medium="picture")
    text = f"{down or '':>2}\\{across or '':<2}" if down or across else "█████"
    yield Text(centre_of(cell), text, bold=True, medium="terminal")
