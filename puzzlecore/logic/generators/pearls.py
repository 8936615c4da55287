"""Masyus: grow a winding loop, put in every pearl that it allows, reshape it until they fix it, and thin them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.logic.exchange.masyu import BLACK, WHITE
from puzzlecore.logic.generators.loops import CAN_FLIP, Region
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.geometry import all_cells
from puzzlecore.logic.language.frame import Draft, Stated
from puzzlecore.logic.language.statements import Count, Statement
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.masyu import Masyu

Kind = TypeVar("Kind", bound="Masyu")

_WORTH = {BLACK: 8, WHITE: 2, None: 0}
_ALLOWED_LOSSES = (6, 3)  # of worth by one flip, in each pass
_MENDS, _MEND_LOSS = 30, 12
_THINNINGS = 3


class Loop:
    """The border of a region whose cells lie between the board's. With its margin it has four round each of them."""

    def __init__(self, request: Request) -> None:
        self.rows, self.cols = request.rows, request.cols
        self.region = Region(self.rows - 1, self.cols - 1)
        self.region.grow(request.random, request.run)
        self.steps = (-self.cols, 1, self.cols, -1)
        self.ways = [self._ways(at) for at in range(self.rows * self.cols)]
        self.pearls = [self._pearl(at) for at in range(len(self.ways))]

    def _ways(self, at: int) -> tuple[bool, ...]:
        """Whether the loop leaves a cell at its top, right, bottom and left."""
        inside, first = self.region.inside, at + at // self.cols
        a, b, c, d = inside[first], inside[first + 1], inside[first + self.cols + 2], inside[first + self.cols + 1]
        return a != b, b != c, c != d, d != a

    def _pearl(self, at: int) -> str | None:
        ways, own = self.ways, self.ways[at]
        runs_on = sum([ways[at + step][way] for way, step in enumerate(self.steps) if own[way]])
        if own[0] != own[2]:
            return BLACK if runs_on == 2 else None
        return WHITE if runs_on < 2 and (own[0] or own[1]) else None

    def flip(self, row: int, col: int) -> int:
        """Move the loop over the corner below and to the right of a cell, if it can be. Gives the pearls' gain."""
        corner, first = (row + 1) * (self.cols + 1) + col + 1, row * self.cols + col
        if not (0 <= row < self.rows - 1 and 0 <= col < self.cols - 1 and CAN_FLIP[self.region.rings[corner]]):
            return 0
        self.region.flip(corner)
        four, gain = (first, first + 1, first + self.cols, first + self.cols + 1), 0
        for at in four:
            self.ways[at] = self._ways(at)
        for at in {at + step for at in four for step in self.steps if 0 <= at + step < len(self.ways)}:
            before, self.pearls[at] = self.pearls[at], self._pearl(at)
            gain += _WORTH[self.pearls[at]] - _WORTH[before]
        return gain

    def polish(self, random: Random, run: Run) -> None:
        """Thin arms leave no room for black pearls, so anneal the loop towards more of them."""
        for allowed in _ALLOWED_LOSSES:
            run.check()
            for row, col in all_cells(self.rows - 1, self.cols - 1):
                if (gain := self.flip(row, col)) < 0 and -gain > random.below(allowed):
                    self.flip(row, col)

    def solution(self, puzzle: Masyu) -> list[int]:
        links = zip(chain(*puzzle.line.around), chain(*self.ways), strict=True)
        faces = enumerate(self.region.cells, puzzle.line.first_face)
        return [link for link, is_on in links if is_on] + [face for face, at in faces if self.region.inside[at]]


def drafts(cls: type[Kind], request: Request) -> Iterator[Kind | None]:
    random = request.random
    while True:
        loop = Loop(request)
        loop.polish(random, request.run)
        for _ in range(_MENDS + request.rows + request.cols):
            full = cls(request.rows, request.cols, loop.pearls)
            encoding, solution = full._encoded(), loop.solution(full)
            reasoner = Reasoner(encoding.reasoning_model(), solution, request.rungs)
            if not reasoner.close(request.run):
                yield from (_thinned(full, solution, request) for _ in range(_THINNINGS))
                break
            # Even every pearl is too few for this level: reshape the loop where the reasoning stops.
            request.run.raise_if_stopped()
            stuck = sorted({cell for link in reasoner.open_answers() for cell in encoding.cells(link)})
            for row, col in random.shuffled(stuck)[: 3 + len(stuck) // 2]:
                corner = row - random.below(2), col - random.below(2)
                if loop.flip(*corner) < -random.below(_MEND_LOSS):
                    loop.flip(*corner)
        else:
            yield None


def _thinned(full: Kind, solution: list[int], request: Request) -> Kind | None:
    encoding, switches = _switched(full)
    order = request.random.shuffled(switches)
    if not (kept := request.thin(encoding, solution, [(switches[at],) for at in order])):
        return None
    return full._with(pearls=[pearl if switches.get(at) in kept else None for at, pearl in enumerate(full.pearls)])


def _switched(puzzle: Masyu) -> tuple[RulesEncoding, dict[int, int]]:
    """The rules and patterns, with those of each pearl under one switch."""
    frame = puzzle._frame

    def rules(board: Draft) -> Iterator[Statement]:
        return chain(puzzle.clue_rules(board), puzzle.hint_rules(board))

    stated = Stated(rules, frame.board, frame.shape.next_fact)
    statements, stated.statements = stated.statements, []
    encoding = RulesEncoding(puzzle, stated)
    places = [at for at, pearl in enumerate(puzzle.pearls) if pearl]
    switches = dict(zip(places, encoding.model.switches(len(places)), strict=True))
    by_cell = {divmod(at, puzzle.cols): switch for at, switch in switches.items()}
    for rule in statements:
        if isinstance(rule, Count) and rule.groups is not None:
            rule.when = [by_cell[rule.groups.anchor(index) or (0, 0)] for index in range(len(rule.facts))]
    stated.statements, stated.helpers = statements, []
    encoding.compiled.add(stated)
    return encoding, switches
