"""Finding the entry to take back from a player's grid that leads to no solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Solver
from puzzlecore.core.errors import quoted
from puzzlecore.core.puzzle import Grid, Hint, cell_name
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import Encoding
from puzzlecore.logic.geometry import with_tokens

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind


def is_true(literal: int, solution: frozenset[int]) -> bool:
    return literal in solution if literal >= 0 else -literal not in solution


def can_hold(solver: Solver, literals: Sequence[int], run: Run) -> bool:
    """If so, the solver is left at a solution that has them all."""
    if not all(literals):
        return False
    run.check()
    solver.restart(literals)
    if solver.advance(1, run):
        return True
    run.raise_if_stopped()
    return False


def mistake(puzzle: Kind, encoding: Encoding, solution: frozenset[int], solver: Solver, grid: Grid, run: Run) -> Hint:
    """For a grid that cannot be finished."""
    return _taken_back(puzzle, encoding, grid, *_culprit(puzzle, encoding, solution, solver, grid, run))


def _culprit(
    puzzle: Kind, encoding: Encoding, solution: frozenset[int], solver: Solver, grid: Grid, run: Run
) -> tuple[Cell, int]:
    """A cell without which the rest can be finished, or else the first entry that cannot follow those before it."""
    start, entries = puzzle._start(), list(encoding.read(grid))
    facts = [literal for _, literal in entries]

    def is_mended_without(cells: list[Cell]) -> bool:
        rest = with_tokens(grid, {(row, col): start[row][col] for row, col in cells})
        return can_hold(solver, [literal for _, literal in encoding.read(rest)], run)

    def lone_slip(cells: list[Cell]) -> Cell | None:
        if not is_mended_without(cells):
            return None
        half = len(cells) // 2
        return (lone_slip(cells[half:]) or lone_slip(cells[:half])) if half else cells[0]

    for at, literal in enumerate(facts):
        if not is_true(literal, solution):
            if not can_hold(solver, facts[: at + 1], run):
                break
            solution = frozenset(solver.solution())
    # An early slip may suit some other solution, and only clash with the right entries that come after it.
    suspects = list(dict.fromkeys(cell for cell, _ in entries[: at + 1]))
    slip = lone_slip([entries[at][0]]) or lone_slip(suspects)
    if slip is None:
        return entries[at]
    solution = frozenset(solver.solution())
    return slip, next((literal for cell, literal in entries if cell == slip and not is_true(literal, solution)), 0)


def _taken_back(puzzle: Kind, encoding: Encoding, grid: Grid, cell: Cell, literal: int) -> Hint:
    wrong = f"{cell_name(cell)} cannot be {quoted(grid[cell[0]][cell[1]])}"
    if literal and encoding.options(literal):
        wrong = f"the pencil marks at {cell_name(cell)} rule out too much"
    elif literal:
        wrong = f"{encoding.subject([literal])} cannot be {encoding.state(literal)[1]}"
    plain = (fault for fault in puzzle._violations(grid) if cell in fault.cells and fault.rule != "incomplete")
    fault = next(plain, None)
    message = f"There is a mistake: {wrong}, as {fault or 'that leaves no way to finish'}."
    mended = encoding.erase(grid, cell, literal, puzzle._start())
    because = tuple(other for other in fault.cells if other != cell) if fault else ()
    return Hint(message, "mistake", mended, (cell,), because, mistake=True)
