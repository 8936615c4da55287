"""Cages with a clue each. An answer is cut at random, and then mended until it is of the level.

Where the level's reasoning gets stuck, the cages there are cut again. While it is too easy, neighbours merge.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from puzzlecore._native.logic import Reasoner
from puzzlecore.logic.engine.encoding import EASY, EXTREME, HARD, LEVELS, MEDIUM, Encoding
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.generators.latin_clues import digits_of
from puzzlecore.logic.language.board import board_of
from puzzlecore.logic.language.frame import Stated
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.generators.request import Request
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")
Cage: TypeAlias = tuple[int, ...]
ClueFor: TypeAlias = Callable[[Sequence[int]], Any]


class _Style(NamedTuple):
    sizes: tuple[int, ...]  # a new cage aims at one of these
    largest: int
    telling: float  # the share of cages that gather high or low digits, which few other sets could match
    lone: float  # the share of cells that may be made cages by themselves


_STYLES = {
    EASY: _Style((2, 2, 2, 2, 3), 3, 1.0, 0.06),
    MEDIUM: _Style((2, 2, 2, 3, 3), 4, 0.4, 0.03),
    HARD: _Style((2, 2, 3, 3, 4), 4, 0.1, 0),
    EXTREME: _Style((2, 3, 3, 3, 4), 4, 0, 0),
}
_CELLS_PER_MEND = 30
_MENDS_PER_CELL = 2
_MOST_WAVES = 5
_LONGEST_SEARCHED = 9  # a longer side begins with easy cages, as a search or a what-if could get lost in others
_PATIENCE = 10  # so many tries allow one more cage of one cell


def merged_cages(kind: type[P], request: Request, clue_for: ClueFor) -> Iterator[P | None]:
    """The kind's first layers are its cages and their clues. `clue_for` gives None for digits that make no cage."""
    side = request.rows
    blank = _blank(kind, side, clue_for([1]))
    easier = replace(request, level=LEVELS[max(LEVELS.index(request.level) - 1, 0)])
    # The longest what-ifs take most of a second to grade.
    brisk = replace(request, ladder=tuple(rung for rung in request.ladder if rung.waves <= _MOST_WAVES))
    is_searched = request.level != EASY and side <= _LONGEST_SEARCHED
    while True:
        solution = request.any_solution(blank)
        cutting = _Cutting(request, digits_of(solution, side), clue_for)
        for tries in range(1, _MENDS_PER_CELL * side**2):
            puzzle = kind(side, *cutting.layers())
            encoding = puzzle._encoded()
            stuck = (_ambiguous if is_searched else _undecided)(request, encoding, solution)
            if not stuck and (request.level == EASY or (stuck := _undecided(easier, encoding, solution))):
                if request.level != EXTREME or not _undecided(brisk, encoding, solution):
                    yield puzzle  # if another is asked for, this one was too hard
            elif tries % side == 0:
                yield None
            if stuck:
                cutting.ease(stuck, tries)
            elif not cutting.merge(1 + side**2 // _CELLS_PER_MEND):
                break
        yield None


@cache
def _blank(kind: type[Kind], side: int, any_clue: object) -> Encoding:
    any_board = kind(side, range(side**2), [any_clue] * side**2)
    frame = any_board._frame
    return RulesEncoding(any_board, Stated(lambda board: (), frame.board, frame.shape.next_fact))


def _undecided(request: Request, encoding: Encoding, solution: list[int]) -> list[int]:
    """The cells that the level leaves open. Where it has what-ifs, a kind's hint rules can shorten them."""
    rungs = request.rungs
    reasoner = Reasoner(encoding.reasoning_model() if rungs[-1].waves else encoding.model, solution, rungs)
    reasoner.close(request.run)
    request.run.check()
    return sorted({(fact - 1) // request.rows for fact in reasoner.open_answers()})


def _ambiguous(request: Request, encoding: Encoding, solution: list[int]) -> list[int]:
    """The cells where a second answer differs. A search finds one sooner than what-ifs give up."""
    other = next((each for each in solutions(encoding.model, request.run) if each != solution), solution)
    return [at for at, fact in enumerate(solution) if fact != other[at]]


@cache
def _neighbours(side: int) -> list[list[int]]:
    board = board_of(side, side)
    return [board.cell_space.numbers(board.neighbours(cell)) for cell in board.cells]


class _Cutting:
    def __init__(self, request: Request, digits: list[int], clue_for: ClueFor) -> None:
        self._random, self._style = request.random, _STYLES[request.level]
        if request.rows > _LONGEST_SEARCHED:
            self._style = _STYLES[EASY]._replace(largest=self._style.largest)
        self._digits, self._clue_for = digits, clue_for
        self._side, self._beside = request.rows, _neighbours(request.rows)
        self._cages: list[Cage] = [()] * len(digits)  # each cell's
        self._clues: dict[Cage, Any] = {}
        self._fill(range(len(digits)))

    def layers(self) -> tuple[list[int], list[Any]]:
        clues = [self._clues[cage] if at == cage[0] else None for at, cage in enumerate(self._cages)]
        return [cage[0] for cage in self._cages], clues

    def ease(self, stuck: list[int], tries: int) -> None:
        cages, lone = self._cages, self._style.lone
        allowed = int(lone * len(cages)) + tries // _PATIENCE if lone else 0
        if list(map(len, cages)).count(1) < allowed:
            at = self._random.choice(stuck)
            self._fill(self._free(cages[at]), (at,))
        else:
            for _ in range(1 + len(stuck) // _CELLS_PER_MEND):
                self._cut_again(self._random.choice(stuck))

    def _free(self, cells: Cage) -> list[int]:
        for at in cells:
            self._cages[at] = ()
        return sorted(set(cells))

    def _cut_again(self, at: int) -> None:
        """The cell pairs off across a wall of its cage, and the rest of both cages is cut afresh."""
        cages = self._cages
        others = [other for other in self._beside[at] if cages[other] != cages[at]] or self._beside[at]
        other = self._next((at,), others)
        self._fill(self._free(cages[at] + cages[other]), (at, other))

    def merge(self, most: int) -> bool:
        cages, made = self._cages, 0
        for at in self._random.shuffled(range(len(cages))):
            for other in self._beside[at]:
                both = cages[at] + cages[other]
                made += cages[at] != cages[other] and len(both) <= self._style.largest and self._make(both)
                if made == most:
                    return True
        return made > 0

    def _fill(self, cells: Iterable[int], chosen: Cage = ()) -> None:
        cages, random, lone = self._cages, self._random, []
        if chosen:
            self._make(chosen)
        for first in random.shuffled(cells):
            if cages[first]:
                continue
            cage: Cage = (first,)
            for _ in range(random.choice(self._style.sizes) - 1):
                free = [other for at in cage for other in self._beside[at] if not cages[other] and other not in cage]
                if not (free and self._make(grown := (*cage, self._next(cage, free)))):
                    break
                cage = grown
            if not cages[first]:
                lone.append(first)
        for at in lone:
            hosts = sorted((cages[other] for other in self._beside[at] if cages[other] != chosen), key=len)
            if not any(0 < len(host) < self._style.largest and self._make((*host, at)) for host in hosts):
                self._make((at,))

    def _next(self, cage: Cage, free: list[int]) -> int:
        if not self._random.chance(self._style.telling):
            return self._random.choice(free)
        digits = self._digits
        lean = sum([2 * digits[at] - self._side - 1 for at in cage]) - self._side - 1
        return max(free, key=lambda at: abs(lean + 2 * digits[at]))

    def _make(self, cells: Cage) -> bool:
        cage = tuple(sorted(cells))
        self._clues[cage] = clue = self._clue_for([self._digits[at] for at in cage])
        for at in cage if clue is not None else ():
            self._cages[at] = cage
        return clue is not None
