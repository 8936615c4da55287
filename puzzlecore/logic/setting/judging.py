"""How far a draft is from being a unique puzzle of a level.

A draft is better if it has fewer solutions, and then if it is nearer the level. Up to medium it is judged by what the
level's steps leave open, which leads there sooner than counting solutions does.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from puzzlecore._native.logic import Reasoner, Solver
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EASY, LEVELS, MEDIUM, Encoding, Rung, rungs_for
from puzzlecore.logic.engine.grading import grade

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

Score: TypeAlias = tuple[int, int, float]  # the slots left empty, the solutions too many, and the way to the level

DONE, WORST = (0, 0, 0.0), (1 << 30, 0, 0.0)
SLACK = 6  # how much worse than the best a draft may be, and still be worth a score
_MOST_COUNTED = 200


class Verdict(NamedTuple):
    score: Score
    doubts: Sequence[Cell] = ()  # where a change is likeliest to help


class Judge:
    def __init__(self, puzzle: Kind, level: str | None, run: Run) -> None:
        self._level, self._run = level, run
        self.rungs = rungs_for(puzzle._rungs, level or LEVELS[-1])
        self._plain_rungs = [rung for rung in puzzle._rungs if not rung.waves and not rung.patterns][-1:]

    def verdict(self, encoding: Encoding, best: Score = WORST) -> Verdict:
        """WORST for a draft with no solution, or with many more than the `best` so far."""
        run, level, cap = self._run, self._level, _MOST_COUNTED
        solver, found = Solver(encoding.model), list[list[int]]()
        while len(found) < 2 and solver.advance(1, run):
            found.append(solver.solution())
        run.check()
        if not found:
            return Verdict(WORST)
        if found[1:] and level not in (EASY, MEDIUM):
            most = cap if best[0] else best[1] + SLACK
            others = 1 + solver.advance(min(most, cap - 1), run)
            if others > most:
                return Verdict(WORST)
            left = self._left_open(encoding, found[0], self._plain_rungs or self.rungs[:1])
            differing = set(found[0]).symmetric_difference(found[1]).intersection(left)
            doubts = _cells(encoding, left if others == cap else sorted(differing))
            return Verdict((0, others, len(left) * (others == cap)), doubts)
        if left := self._left_open(encoding, found[0], self.rungs):
            return Verdict((0, 0, len(LEVELS) + len(left)), _cells(encoding, left))
        if level is None or (graded := grade(encoding, run)).difficulty == level:
            return Verdict(DONE)
        return Verdict((0, 0, abs(LEVELS.index(level) + 1.5 - graded.score)))

    def _left_open(self, encoding: Encoding, solution: list[int], rungs: Sequence[Rung]) -> list[int]:
        is_whole = rungs is self.rungs
        model = encoding.reasoning_model() if is_whole else encoding.model
        reasoner = Reasoner(model, solution, rungs, is_unique=is_whole)
        reasoner.close(self._run)
        self._run.check()
        return reasoner.open_answers()


def _cells(encoding: Encoding, facts: Sequence[int]) -> list[Cell]:
    return sorted({cell for fact in facts for cell in encoding.cells(fact)})
