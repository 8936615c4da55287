"""Nonogram: a picture, from the lengths of the shaded runs in each line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

from puzzlecore.core.puzzle import Grid
from puzzlecore.core.scene import INK, THICK, Line, Shape
from puzzlecore.logic.engine.encoding import ADVANCED, ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, PATTERN, ladder
from puzzlecore.logic.exchange.nonogram import NonogramExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.language.choices import Shading
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.margin_lists import MarginLists
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind

_BOLD_EVERY = 5
_BREACH = "the clue {n} would not fit into {place}"
_SHORT_CUTS = (
    ("total", "obvious", "finished line", "{place} has all the shaded cells of its clue {n}"),
    (
        "overlap",
        "direct",
        "overlap",
        "a run of the clue {n} covers that part of {place} whether it slides as far as it can one way or the other",
    ),
    (
        "ends",
        "direct",
        "from the end",
        "the marks at one end of {place} show where a run of its clue {n} begins and stops",
    ),
    ("packing", "pattern", "reach of a run", "the marks in {place} limit how far each run of its clue {n} can reach"),
)


class Nonogram(Kind):
    """Shade cells to make a picture. The numbers of a row or column are the lengths of its shaded runs, in order,
    with at least one unshaded cell between two runs."""

    runs = MarginLists()
    cell = Shading("shaded", "unshaded")

    max_side = 100
    usual_side = 10
    _proven_levels = (EASY, MEDIUM, HARD)
    _exchange = NonogramExchange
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
            "Shade some cells. The numbers beside a row or above a column are the lengths of its runs of shaded "
            "cells, in order, from the left or from the top."
        )
        yield (
            "There is at least one unshaded cell between two runs: 3 1 means three shaded cells together, then a "
            "gap, then one more."
        )

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.cell.stretches(board.lines, self.runs.lines, of="shaded").named(
            "runs",
            rank="advanced",
            technique="every fit",
            reason="that is so in every way of fitting the clue {n} round the marks in {place}",
            breach=_BREACH,
            fault="{place} does not match its clue {n}",
            page="{place} must match its clue {n}.",
        )

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        for by, rank, technique, reason in _SHORT_CUTS:
            stretches = self.cell.stretches(board.lines, self.runs.lines, of="shaded", by=by)
            yield stretches.named(technique, rank=rank, technique=technique, reason=reason, breach=_BREACH)

    def draw(self, grid: Grid | None) -> Iterator[Shape]:
        for x in range(_BOLD_EVERY, self.cols, _BOLD_EVERY):
            yield Line(((x, 0), (x, self.rows)), INK, THICK)
        for y in range(_BOLD_EVERY, self.rows, _BOLD_EVERY):
            yield Line(((0, y), (self.cols, y)), INK, THICK)

    def _clash(self) -> str | None:
        across, down = (sum(map(sum, lists)) for lists in (self.runs.left, self.runs.top))
        if across != down:
            return f"the clues of the rows add up to {across}, but those of the columns to {down}"
        return super()._clash()

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.pictures import drafts

        return drafts(cls, request)
