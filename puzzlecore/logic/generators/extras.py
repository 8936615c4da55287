"""Sudokus with extra rules. The marks are read off a random answer, and then the givens are thinned."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EXTREME, Encoding
from puzzlecore.logic.extras import Cells, numbers_of
from puzzlecore.logic.generators.latin_clues import digits_of
from puzzlecore.logic.generators.literal_clues import ByReasoning, BySearch
from puzzlecore.logic.geometry import connected_parts
from puzzlecore.logic.language.board import Board, board_of

if TYPE_CHECKING:
    from puzzlecore.core.randomness import Random
    from puzzlecore.logic.generators.request import Request
    from puzzlecore.logic.kinds.sudoku import Sudoku

P = TypeVar("P", bound="Sudoku")

_EVERYWHERE = ("diagonals", "anti-knight", "anti-king")
_MARKED = ("arrows", "thermometers", "cages", "kropki", "even", "odd")  # those that are hardest to place come first
VARIANTS = (*_EVERYWHERE, "regions", *_MARKED)
_DRAFTS_PER_ANSWER = 4


def wanted(variant: object) -> set[str]:
    names = re.findall(r"[^\s,+]+", variant) if isinstance(variant, str) else variant
    if not isinstance(names, (list, tuple, set)):
        raise PuzzleError(f'variant must name extra rules, as in "diagonals,cages", not {quoted(variant)}')
    for name in names:
        if name not in VARIANTS:
            raise PuzzleError(unknown_name("variant", name, VARIANTS))
    return set(names)


@lru_cache(maxsize=4)
def _unmarked(plain: P, *everywhere: str) -> tuple[P, Sequence[Cells], Encoding]:
    ruled = plain._with(extras=dict.fromkeys(everywhere, True))
    return ruled, plain._regions(), ruled._encoded()


def drafts(plain: P, names: set[str], request: Request) -> Iterator[P | None]:
    everywhere = {name.replace("-", "_"): True for name in _EVERYWHERE if name in names}
    random, size = request.random, plain.size
    board = board_of(size, size)
    ruled, boxes, unmarked = _unmarked(plain, *everywhere)

    def any_answer(regions: Sequence[Cells]) -> tuple[list[int], dict[Cell, int]]:
        """Its facts, and its numbers."""
        encoding = unmarked if regions is boxes else plain._with(extras=everywhere | {"regions": regions})._encoded()
        try:
            facts = request.any_solution(encoding)[: size * size]
        except PuzzleError:
            rules = " and ".join(name for name in _EVERYWHERE if name in names)
            raise PuzzleError(f"no {size}x{size} Sudoku with its usual boxes can obey {rules}") from None
        return facts, dict(zip(board.cells, digits_of(facts, size), strict=True))

    # A search is the quicker test where a minimal puzzle is seldom too hard for its level.
    way = BySearch if request.level == EXTREME and size <= 9 and names == {"diagonals"} else ByReasoning
    # One answer allows few trades of cells, but another is slow to find on a large or tightly ruled board.
    rounds = 1 if size > 9 or "anti-knight" in names else 4 if len(everywhere) > 1 else 12
    while True:
        regions: Sequence[Cells] = boxes
        givens, answer = any_answer(regions)
        for left in reversed(range(rounds * ("regions" in names))):
            regions = _traded(regions, boxes, answer, board, random)
            givens, answer = any_answer(regions) if left else (givens, answer)
        marks = _Marker(answer, size, random, len(names.intersection(_MARKED))).marks(names)
        marks |= {"regions": regions} if "regions" in names else {}
        blank = plain._with(extras=everywhere | marks) if marks else ruled
        if not all(marks.values()) or ("regions" in names and not (blank.extras and blank.extras.regions)):
            yield None
            continue
        marked = blank._encoded() if marks else unmarked
        for _ in range(_DRAFTS_PER_ANSWER):
            kept = way(request, marked, givens, request.shuffled_groups(givens)).kept() or ()
            yield blank._with(givens=[n * (given in kept) for n, given in zip(answer.values(), givens, strict=True)])


def _traded(
    regions: Sequence[Cells], boxes: Sequence[Cells], answer: dict[Cell, int], board: Board, random: Random
) -> list[Cells]:
    """Two regions may trade cells that hold the same number, if each stays in one piece."""
    owner = dict(zip(board.cells, numbers_of(regions), strict=True))
    home = dict(zip(board.cells, numbers_of(boxes), strict=True))
    holding = [{answer[cell]: cell for cell in box} for box in regions]
    for _ in range(4 * len(owner)):
        cell = random.choice(board.cells)
        own, other = owner[cell], owner[random.choice(board.neighbours(cell))]
        number = answer[cell]
        twin = holding[other][number]
        if own == other or all(owner[near] != own for near in board.neighbours(twin)):
            continue
        if home[cell] == other or home[twin] == own:  # or the regions would drift back to the boxes
            continue
        traded = holding[own] | {number: twin}, holding[other] | {number: cell}
        if all(len(connected_parts(list(region.values()))) == 1 for region in traded):
            holding[own], holding[other] = traded
            owner[cell], owner[twin] = other, own
    return [tuple(sorted(region.values())) for region in holding]


class _Marker:
    """Finds marks that an answer obeys. No two share a cell, so that each can be read."""

    def __init__(self, answer: dict[Cell, int], size: int, random: Random, sorts: int) -> None:
        self.answer, self.size, self.random, self.board = answer, size, random, board_of(size, size)
        self.free = set(answer)
        self.share = len(answer) * (0.5 if sorts < 2 else 0.7) / max(sorts, 1)  # the cells for each sort of mark
        self.corners: set[Cell] = set()  # where a line passes, as the sum of the two cells that it joins

    def marks(self, names: set[str]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if "arrows" in names:
            found["arrows"] = self._scattered(self._arrow)
        if "thermometers" in names:
            found["thermometers"] = self._scattered(self._thermometer)
        if "cages" in names:
            found["cages"] = [(sum(map(self.answer.__getitem__, c)), c) for c in self._scattered(self._cage)]
        if "kropki" in names:
            found["black_dots"] = self._scattered(lambda cell: self._dot(cell, lambda a, b: b == 2 * a), 0.45)
            found["white_dots"] = self._scattered(lambda cell: self._dot(cell, lambda a, b: b == a + 1), 0.55)
        if "even" in names:
            found["even"] = [*chain(*self._scattered(lambda cell: [cell] * (1 - self.answer[cell] % 2), 0.35))]
        if "odd" in names:
            found["odd"] = [*chain(*self._scattered(lambda cell: [cell] * (self.answer[cell] % 2), 0.35))]
        return found

    def _scattered(self, grow: Callable[[Cell], list[Cell]], part: float = 1) -> list[list[Cell]]:
        found: list[list[Cell]] = []
        for start in self.random.shuffled(sorted(self.free)):
            if sum(map(len, found)) >= self.share * part:
                break
            if start in self.free and (cells := grow(start)):
                found.append(cells)
                self.free.difference_update(cells)
        return found

    def _line(self, start: Cell, fits: Callable[[list[int], int], bool], is_done: Callable[..., bool]) -> list[Cell]:
        """The longest of a few random walks that cross no line and never turn sharply."""
        best: list[Cell] = []
        for _ in range(6):
            cells, numbers = [start], [self.answer[start]]
            while len(cells) < 6 and (steps := [c for c in self._steps(cells) if fits(numbers, self.answer[c])]):
                cells.append(self.random.choice(steps))
                numbers.append(self.answer[cells[-1]])
            if len(cells) > max(len(best), 1 + (self.size > 4)) and is_done(numbers):
                best = cells
        self.corners.update(map(_between, best, best[1:]))
        return best

    def _steps(self, cells: list[Cell]) -> Iterator[Cell]:
        for cell in self.board.neighbours(cells[-1], diagonal=True):
            is_clear = all(abs(cell[0] - row) + abs(cell[1] - col) > 1 for row, col in cells[:-1])
            if is_clear and cell in self.free and cell not in cells and _between(cell, cells[-1]) not in self.corners:
                yield cell

    def _thermometer(self, bulb: Cell) -> list[Cell]:
        return self._line(bulb, lambda numbers, new: 0 < new - numbers[-1] <= max(3, self.size // 3), bool)

    def _arrow(self, circle: Cell) -> list[Cell]:
        return self._line(circle, lambda ns, new: sum(ns[1:]) + new <= ns[0], lambda ns: sum(ns[1:]) == ns[0])

    def _cage(self, start: Cell) -> list[Cell]:
        cells = [start]
        for _ in range(self.random.choice((1, 1, 2, 2, 3))):
            used = {self.answer[cell] for cell in cells}
            near = [c for cell in cells for c in self.board.neighbours(cell) if c in self.free]
            if near := [cell for cell in near if self.answer[cell] not in used]:
                cells.append(self.random.choice(near))
        return cells if cells[1:] else []

    def _dot(self, cell: Cell, joins: Callable[[int, int], bool]) -> list[Cell]:
        near = [c for c in self.board.neighbours(cell) if c in self.free and joins(self.answer[cell], self.answer[c])]
        return [cell, self.random.choice(near)] if near else []


def _between(one: Cell, other: Cell) -> Cell:
    return one[0] + other[0], one[1] + other[1]
