"""Irregular regions that are sure to have an answer: neighbours only ever trade two cells that hold the same digit.

A set of cells is a number with a bit for each, and an unused bit after each row so that no step wraps round.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from puzzlecore.logic.formats.sudoku_forms import usual_box
from puzzlecore.logic.language.board import board_of

if TYPE_CHECKING:
    from puzzlecore.logic.generators.request import Request
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")

_FEWEST_ROUNDS, _MOST_ROUNDS = 4, 60


def irregular(kind: type[P], request: Request) -> P:
    """A puzzle with no givens. Each round takes a new answer, which opens new trades."""
    side = request.rows
    layout = _Layout(side)
    for done in range(_MOST_ROUNDS):
        if done >= _FEWEST_ROUNDS and layout.is_irregular():
            break
        request.run.check()
        holders: list[list[int]] = [[] for _ in range(side)]
        for at, fact in enumerate(request.any_solution(kind(side, layout.owners)._encoded())):
            holders[(fact - 1) % side].append(at)
        for cells in request.random.shuffled(holders):
            layout.trade_among(cells)
    return kind(side, layout.owners)


class _Layout:
    def __init__(self, side: int) -> None:
        board, self._stride = board_of(side, side), side + 1
        self._bits = [1 << row * self._stride + col for row, col in board.cells]
        self._beside = list(map(self._spread, self._bits))
        self._lines = [sum(self._bits[at] for at in line) for line in board.lines.numbers]
        boxes = board.boxes(*usual_box(side)).numbers
        self._regions = [sum(self._bits[at] for at in cells) for cells in boxes]
        self.owners = [region for _, region in sorted((at, box) for box, cells in enumerate(boxes) for at in cells)]

    def trade_among(self, cells: list[int]) -> None:
        owners, regions, beside = self.owners, self._regions, self._beside
        for index, given in enumerate(cells):
            for taken in cells[:index]:
                one, other = owners[given], owners[taken]
                if regions[one] & beside[taken] and regions[other] & beside[given]:
                    both = self._bits[given] | self._bits[taken]
                    if self._is_fit(regions[one] ^ both) and self._is_fit(regions[other] ^ both):
                        regions[one] ^= both
                        regions[other] ^= both
                        owners[given], owners[taken] = other, one

    def is_irregular(self) -> bool:
        """No region is a rectangle, and no straight wall runs right across the board."""
        side, regions = len(self._regions), self._regions
        for step, lines in ((self._stride, self._lines[: side - 1]), (1, self._lines[side:-1])):
            crossings = sum(region & region >> step for region in regions)
            if not all(line & crossings for line in lines):
                return False
        return not any(map(self._is_rectangle, regions))

    def _is_fit(self, region: int) -> bool:
        """A region that became a straight line could hardly trade again."""
        reached, before = region & -region, 0
        while reached != before:
            reached, before = self._spread(reached) & region, reached
        return reached == region and not self._is_rectangle(region)

    def _is_rectangle(self, region: int) -> bool:
        tops, lefts = region & ~(region << self._stride), region & ~(region << 1)
        return tops.bit_count() * lefts.bit_count() == region.bit_count()

    def _spread(self, cells: int) -> int:
        return cells | cells << 1 | cells >> 1 | cells << self._stride | cells >> self._stride
