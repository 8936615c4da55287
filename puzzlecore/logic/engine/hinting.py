"""Hints: a mistake if there is one, or else each step of the easiest way on from the player's grid."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Reasoner, Solver
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, Hint
from puzzlecore.core.running import Run
from puzzlecore.logic.engine import sentences
from puzzlecore.logic.engine.arguments import Walk
from puzzlecore.logic.engine.encoding import Encoding
from puzzlecore.logic.engine.grading import SEARCH
from puzzlecore.logic.engine.mistakes import can_hold, is_true, mistake
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.engine.tracing import trace
from puzzlecore.logic.geometry import UNDECIDED, all_cells

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind


class _Known:
    """What every hint for a puzzle needs, kept so that a whole chain of them is quick."""

    def __init__(self, puzzle: Kind) -> None:
        self.encoding = puzzle._encoded()
        self.model = self.encoding.reasoning_model()
        self.solution: frozenset[int] | None = None
        self.is_unique = False  # as far as is known


_known = lru_cache(maxsize=4)(_Known)


def hints(puzzle: Kind, grid: Grid, run: Run) -> Iterator[Hint]:
    known = _known(puzzle)
    encoding = known.encoding
    if known.solution is None:
        found = list(islice(solutions(encoding.model, run), 2 if encoding.rungs[-1].patterns else 1))
        if not found:
            reason = puzzle._why_unsolvable(run)
            raise PuzzleError("this puzzle has no solution" + (f": {reason}" if reason else ""))
        known.solution, known.is_unique = frozenset(found[0]), bool(encoding.rungs[-1].patterns) and not found[1:]
    while True:
        solution, facts, hint = known.solution, [literal for _, literal in encoding.read(grid)], None
        if not all(is_true(literal, solution) for literal in facts):
            # The player may be on the way to another solution.
            solver = Solver(encoding.model)
            if can_hold(solver, facts, run):
                solution = frozenset(solver.solution())
            else:
                hint = mistake(puzzle, encoding, solution, solver, grid, run)
        if not (hint := hint or encoding.free_step(grid, solution)):
            break
        yield hint
        grid = hint.grid
    yield from _reasoned(known, grid, facts, solution, run)


def hinted_encoding(puzzle: Kind) -> Encoding:
    """The one that the literals of a hint's trace belong to."""
    return _known(puzzle).encoding


def sight(puzzle: Kind, grid: Grid) -> Callable[[int], bool]:
    """Whether a player sees a literal on a grid that has no mistake."""
    known = _known(puzzle)
    model = known.model.copy()
    model.give([literal for _, literal in known.encoding.read(grid)])
    reasoner = Reasoner(model, (), known.encoding.rungs)
    reasoner.settle(())
    return reasoner.is_seen


def _reasoned(known: _Known, grid: Grid, facts: list[int], solution: frozenset[int], run: Run) -> Iterator[Hint]:
    encoding, model = known.encoding, known.model.copy()
    model.give(facts)
    walk = Walk(encoding, Reasoner(model, solution, encoding.rungs, is_unique=known.is_unique))
    for argument in walk.arguments(run):
        first = argument.alike[0]
        if first.means == "searched":
            is_free = can_hold(Solver(model), [-first.literal], run)
            model.give([first.literal])
            told = sentences.searched(encoding, first.literal, is_free)
            technique = "choice" if is_free else SEARCH
        else:
            argument, told = sentences.within_limit(encoding, argument)
            technique = sentences.technique(encoding, argument)
        marks, notes = argument.outcome()
        before, grid = grid, encoding.write(encoding.pencil(grid, notes) if notes else grid, marks)
        if grid != before:  # one token can say several things, such as that there is no first bridge nor a second
            cells = walk.cells(step.literal for step in argument.alike)
            grounds = walk.grounds(argument)
            looked_at = sorted({*argument.retold.because}) if argument.retold else ()
            because = tuple(cell for cell in looked_at or walk.cells(grounds) if cell not in cells)
            traced = trace(encoding, argument, marks, grounds)
            yield Hint(told.message, technique, grid, cells, because, steps=told.steps, _trace=traced)
        walk.write_down([*marks, *(step.literal for step in argument.alike)])
    if cells := tuple((row, col) for row, col in all_cells(len(grid), len(grid[0])) if UNDECIDED in grid[row][col]):
        yield Hint("Everything is decided: fill in the rest.", "finish", encoding.answer(sorted(solution)), cells)
