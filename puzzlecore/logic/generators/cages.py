"""Star Battles: place the stars, join them into thin cages, and fatten those while the level can still solve it.

A cell in no cage holds no star, so it is a clue, and giving it to a cage takes that clue away.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.limits import whole_number
from puzzlecore.logic._board import all_cells, beside, counted
from puzzlecore.logic.engine.grading import effort
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.star_battle import CAGE, NO_CAGE, StarBattle, StarEncoding, blank_model

Kind = TypeVar("Kind", bound=StarBattle)

_TESTS_PER_CELL = 12
_PASSES = 40


def drafts(cls: type[Kind], request: Request, stars: int | None) -> Iterator[Kind | None]:
    side = request.rows
    if request.cols != side:
        raise PuzzleError(f"a {cls.label} board is square, not {request.cols}x{side}")
    stars = usual_stars(side) if stars is None else whole_number(stars, "the number of stars", 1, side)
    if side < 4 * stars:
        raise PuzzleError(f"a board with {counted(stars, 'star')} a line needs a side of {4 * stars}, not {side}")
    while True:
        placed = next(solutions(blank_model(side, side, stars), request.run, request.random.next_word()))
        layout = _Layout(request, stars, placed)
        if not (any(layout.join_stars() for _ in range(20)) and layout.fill()):
            yield None
            continue
        for _ in range(_PASSES):
            layout.reshape()
            yield cls(side, side, stars, tuple(layout.cages)) if min(map(len, layout.members)) > 1 else None


def usual_stars(side: int) -> int:
    return 1 if side < 10 else 2 if side < 14 else 3


class _Layout:
    def __init__(self, request: Request, stars: int, solution: list[int]) -> None:
        self.request, self.stars, self.side = request, stars, (side := request.rows)
        self.solution, self.rungs = solution, request.rungs(StarEncoding)
        self.starred = {variable - 1 for variable in solution if variable <= side * side}
        self.neighbours = [
            [row * side + col for row, col in beside(cell) if 0 <= row < side and 0 <= col < side]
            for cell in all_cells(side, side)
        ]
        self.cages: list[int] = []
        self.members: list[list[int]] = []  # each cage's variables
        self.tests_left = _TESTS_PER_CELL * side * side

    def join_stars(self) -> bool:
        """Each cage begins as the shortest paths between its stars, taken from the rim inwards."""
        self.cages, self.members = [NO_CAGE] * self.side**2, [[] for _ in range(self.side)]
        random, middle = self.request.random, self.side - 1

        def depth(cell: int) -> int:
            return -abs(cell // self.side * 2 - middle) - abs(cell % self.side * 2 - middle) + random.below(6)

        order = iter(sorted(sorted(self.starred), key=depth))
        for cage in range(self.side):
            self._put(next(star for star in order if self.cages[star] == NO_CAGE), cage)
            if not all(self._reach_next_star(cage) for _ in range(self.stars - 1)):
                return False
        return True

    def _reach_next_star(self, cage: int) -> bool:
        queue = [variable - 1 for variable in self.members[cage]]
        came_from = dict.fromkeys(queue, -1)
        for cell in queue:
            for other in self.request.random.shuffled(self.neighbours[cell]):
                if other not in came_from and self.cages[other] == NO_CAGE:
                    came_from[other] = cell
                    queue.append(other)
                    if other in self.starred:
                        while self.cages[other] == NO_CAGE:
                            self._put(other, cage)
                            other = came_from[other]
                        return True
        return False

    def fill(self) -> bool:
        refused: set[tuple[int, int]] = set()
        if not self._relieve(-1):
            return False
        while NO_CAGE in self.cages and self.tests_left > 0:
            moves = self._moves()
            if untried := [move for move in moves if move not in refused]:
                self._try_all(untried, refused)
                continue
            # Nothing more fits: force one cell in, and take out others that have become uncertain.
            cell, cage = self.request.random.choice(moves)
            self._put(cell, cage)
            if not self._relieve(cell):
                return False
            refused.clear()
        return NO_CAGE not in self.cages

    def reshape(self) -> None:
        """Move cells between cages, to smooth them and even them out, but seldom so that the puzzle gets easier."""
        random, cages, members = self.request.random, self.cages, self.members
        best = self._effort()
        for cell in random.shuffled(range(len(cages))):
            around = [cages[other] for other in self.neighbours[cell]]
            old, new = cages[cell], random.choice(around)
            gain = 4 * (around.count(new) - around.count(old)) + len(members[old]) - len(members[new])
            if new != old and gain + random.below(16) > 6 and self._can_spare(cell):
                self._take(cell)
                self._put(cell, new)
                moved = self._effort()
                if 4 * moved >= 3 * best and moved:
                    best = moved
                else:
                    self._take(cell)
                    self._put(cell, old)

    def _moves(self) -> list[tuple[int, int]]:
        cages = self.cages
        free = (cell for cell, cage in enumerate(cages) if cage == NO_CAGE)
        return [(cell, cages[other]) for cell in free for other in self.neighbours[cell] if cages[other] != NO_CAGE]

    def _try_all(self, moves: list[tuple[int, int]], refused: set[tuple[int, int]]) -> None:
        """One more cell for each cage, the smallest first. A cell is listed once for each side that it shares."""
        chosen = {cage: cell for cell, cage in self.request.random.shuffled(moves)}
        for cage in sorted(chosen, key=lambda cage: len(self.members[cage])):
            if self.cages[cell := chosen[cage]] == NO_CAGE:
                self._put(cell, cage)
                if self._undecided():
                    self._take(cell)
                    refused.add((cell, cage))

    def _relieve(self, kept: int) -> bool:
        while undecided := self._undecided():
            cells = (variable - 1 for variable in self.request.random.shuffled(undecided))
            spare = next((cell for cell in cells if cell != kept and self._can_spare(cell)), kept)
            if spare < 0 or self.cages[spare] == NO_CAGE:
                return False
            self._take(spare)
        return True

    def _can_spare(self, cell: int) -> bool:
        if cell in self.starred:
            return False
        rest = {variable - 1 for variable in self.members[self.cages[cell]]} - {cell}
        reached = [rest.pop()]
        for one in reached:
            reached += (joined := rest.intersection(self.neighbours[one]))
            rest -= joined
        return not rest

    def _reasoner(self) -> Reasoner:
        self.request.run.raise_if_stopped()
        self.tests_left -= 1
        model = blank_model(self.side, self.side, self.stars, False).copy()
        model.choose(1, 1, [2 * (cage == NO_CAGE) for cage in self.cages])
        model.exactly(CAGE, self.members, self.stars)
        return Reasoner(model, self.solution[: len(self.starred)], self.rungs)

    def _undecided(self) -> list[int]:
        reasoner = self._reasoner()
        reasoner.close(self.request.run)
        return reasoner.open_answers()

    def _effort(self) -> int:
        """0 where the level cannot solve it."""
        reasoner = self._reasoner()
        uses, _ = reasoner.climb(self.request.run)
        return 0 if reasoner.open_answers() else effort(uses)

    def _put(self, cell: int, cage: int) -> None:
        self.cages[cell] = cage
        self.members[cage].append(cell + 1)

    def _take(self, cell: int) -> None:
        self.members[self.cages[cell]].remove(cell + 1)
        self.cages[cell] = NO_CAGE
