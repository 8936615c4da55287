"""Finding and counting a model's solutions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Model, Solver
from puzzlecore.core.running import Run
from puzzlecore.core.sharing import shared_iterator

if TYPE_CHECKING:
    from puzzlecore.logic.engine.sweeping import Sweepable

_SOLUTIONS_BEFORE_SPLITTING = 2000
_PARTS_PER_THREAD = 64
_BATCH = 20_000
_LARGE = 5000  # variables, which a Sudoku has from side 18


def _first_solver(model: Model) -> tuple[Solver, Callable[[list[int]], list[int]]]:
    """A solver, and what turns its solutions into the model's. A large Sudoku is cut down to its open candidates."""
    if model.pencil_grid and model.variable_count > _LARGE and (remainder := model.remainder()):
        rest, names, settled = remainder
        return Solver(rest, aiming=True), lambda true: sorted(settled + [names[variable] for variable in true])
    return Solver(model), _unchanged


def _unchanged(true: list[int]) -> list[int]:
    return true


def solutions(model: Model, run: Run, seed: int | None = None) -> Iterator[list[int]]:
    """Each solution's true variables."""
    solver, in_full = _first_solver(model) if seed is None else (Solver(model, seed=seed), _unchanged)
    found = 0
    while solver.advance(1, run):
        found += 1
        yield in_full(solver.solution())
        run.check(found)
    run.raise_if_stopped(found)


def count(model: Model, limit: int | None, run: Run, sweepable: Callable[[], Sweepable | None] | None = None) -> int:
    """`sweepable` is asked for the rules in the frontier DP's form only if there prove to be many solutions."""
    most = 1 << 62 if limit is None else min(limit, 1 << 62)
    solver, _ = _first_solver(model)
    found = solver.advance(min(most, _SOLUTIONS_BEFORE_SPLITTING), run)
    is_done = found < _SOLUTIONS_BEFORE_SPLITTING or found == most
    if not is_done and sweepable and (rules := sweepable()):
        from puzzlecore.logic.engine.sweeping import count_by_turns

        found, is_done = count_by_turns(model, rules, solver, found, limit, run)
    if not is_done:
        if most > 10 * _BATCH and run.threads > 1:
            found = max(found, _count_in_parts(model, most, run))
        else:
            found += solver.advance(most - found, run)
    if found < most:
        run.raise_if_stopped(found)
    return found


def _count_in_parts(model: Model, most: int, run: Run) -> int:
    parts = _split(Solver(model), _PARTS_PER_THREAD * run.threads, run)
    waiting, totals = shared_iterator(enumerate(parts)), [0] * run.threads

    def work(thread: int) -> None:
        solver = Solver(model)
        for number, part in waiting:
            run.progress = number / len(parts)
            solver.restart(part)
            found = _BATCH
            while found == _BATCH:
                if run.poll() or sum(totals) >= most:
                    return
                found = solver.advance(_BATCH, run)
                totals[thread] += found

    run.together(work, run.threads)
    return min(most, sum(totals))


def _split(solver: Solver, wanted: int, run: Run) -> list[tuple[int, ...]]:
    """Sets of assumptions that share the solutions out between them, the largest first."""
    heap: list[tuple[int, int, tuple[int, ...]]] = []

    def add(part: tuple[int, ...]) -> None:
        solver.restart(part)
        if (undecided := solver.open_answers()) is not None:
            heappush(heap, (-len(undecided), undecided[0] if undecided else 0, part))

    add(())
    while 0 < len(heap) < wanted and heap[0][0] and not run.poll():
        _, variable, part = heappop(heap)
        add((*part, variable))
        add((*part, -variable))
    return [part for _, _, part in sorted(heap)]
