"""Finding and counting a model's solutions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from time import perf_counter
from typing import TYPE_CHECKING, TypeAlias

from puzzlecore._native.logic import Model, Solver
from puzzlecore.core.running import Run
from puzzlecore.core.sharing import shared_iterator

if TYPE_CHECKING:
    from puzzlecore._native.tour_count import Sweep

# Makes a frontier DP for the same solutions, where the rules allow one. It may ask for literals that all of them have.
_SweepMaker: TypeAlias = "Callable[[Callable[[range], set[int]], Run], Sweep | None]"

_SOLUTIONS_BEFORE_SPLITTING = 2000
_PARTS_PER_THREAD = 64
_BATCH = 20_000
_OUT_OF_REACH = 1 << 62  # more solutions than any search lists
_STATES_PER_TURN = 50_000
_SOLUTIONS_PER_TURN = 200
_SEARCH_SHARE = 0.1  # of the sweep's time


def solutions(model: Model, run: Run, seed: int | None = None) -> Iterator[list[int]]:
    """Each solution's true variables."""
    solver, found = Solver(model, seed=seed), 0
    while solver.advance(1, run):
        found += 1
        yield solver.solution()
        run.check(found)
    run.raise_if_stopped(found)


def count(model: Model, limit: int | None, run: Run, make_sweep: _SweepMaker | None = None) -> int:
    most = _OUT_OF_REACH if limit is None else min(limit, _OUT_OF_REACH)
    solver = Solver(model)
    found = solver.advance(min(most, _SOLUTIONS_BEFORE_SPLITTING), run)
    is_done = found < _SOLUTIONS_BEFORE_SPLITTING or found == most
    if make_sweep and not is_done:
        found, is_done = _count_by_turns(model, solver, make_sweep, found, limit, run)
    if not is_done:
        if most > 10 * _BATCH and run.threads > 1:
            found = max(found, _count_in_parts(model, most, run))
        else:
            found += solver.advance(most - found, run)
    if found < most:
        run.raise_if_stopped(found)
    return found


def _count_by_turns(
    model: Model, solver: Solver, make_sweep: _SweepMaker, found: int, limit: int | None, run: Run
) -> tuple[int, bool]:
    """The count so far, and whether that is the end of it.

    The sweep's time goes with the board's width, and the search's with the number of solutions, which is unknown. So
    the search keeps a small share of the time, and takes all of it once it is about to reach the limit.
    """
    most = min(limit or _OUT_OF_REACH, _OUT_OF_REACH)
    searched, at_first, began = 0.0, found, perf_counter()
    try:
        sweep = make_sweep(partial(_settled, model, solver.solution()), run)
        while sweep and sweep.advance(_STATES_PER_TURN):
            swept = perf_counter() - began - searched
            while searched < _SEARCH_SHARE * swept or (most - found) * searched < (found - at_first) * swept:
                turn_began = perf_counter()
                more = solver.advance(min(_SOLUTIONS_PER_TURN, most - found), run)
                found, searched = found + more, searched + perf_counter() - turn_began
                if more < _SOLUTIONS_PER_TURN or found == most:
                    return found, True
    except MemoryError:  # the search needs next to none
        return found, False
    total = sweep.count if sweep else None
    return (found, run.poll()) if total is None else (min(total, limit or total), True)


def _settled(model: Model, solution: list[int], answers: range) -> set[int]:
    """The literals that propagation alone decides."""
    solver, true = Solver(model), set(solution)
    solver.restart(())
    undecided = set(solver.open_answers() or ())
    return {fact if fact in true else -fact for fact in answers if fact not in undecided}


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
