"""Counting many solutions by a frontier DP, which takes turns with the search.

The DP's time goes with the board's width, and the search's with the number of solutions, which is unknown. So the
search keeps a small share of the time, and takes all of it once it is about to reach the limit.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING, Protocol

from puzzlecore._native.logic import Model, Solver
from puzzlecore.core.errors import SearchTimeout
from puzzlecore.core.running import Run

if TYPE_CHECKING:
    from puzzlecore._native.tour_count import Sweep

_STATES_PER_TURN = 50_000
_SOLUTIONS_PER_TURN = 200
_SEARCH_SHARE = 0.1  # of the DP's time
_BACKBONE_SECONDS = 2.0


class Sweepable(Protocol):
    """A model's rules, for the DP."""

    @property
    def facts(self) -> range: ...

    def sweep(self, known: set[int], run: Run) -> Sweep | None: ...


def count_by_turns(
    model: Model, rules: Sweepable, solver: Solver, found: int, limit: int | None, run: Run
) -> tuple[int, bool]:
    """Go on from a solver's `found` solutions. Gives the count so far, and whether that is the end of it."""
    searched, at_first, began = 0.0, found, perf_counter()
    with suppress(MemoryError):  # the search needs next to none
        for total in _turns(model, rules, solver.solution(), run):
            if total is not None:
                return min(total, limit or total), True
            swept = perf_counter() - began - searched
            while searched < _SEARCH_SHARE * swept or (
                limit and limit - found < (found - at_first) * swept / max(searched, 1e-6)
            ):
                wanted = _SOLUTIONS_PER_TURN if limit is None else min(_SOLUTIONS_PER_TURN, limit - found)
                turn_began = perf_counter()
                more = solver.advance(wanted, run)
                found, searched = found + more, searched + perf_counter() - turn_began
                if more < wanted or found == limit:
                    return found, True
    return found, run.poll()


def _turns(model: Model, rules: Sweepable, solution: list[int], run: Run) -> Iterator[int | None]:
    """None after each piece of work, and lastly the count, if the DP comes to one."""
    known: set[int] = set()
    for fact in _backbone(model, rules.facts, set(solution), run):
        known.add(fact)
        yield None
    if sweep := rules.sweep(known, run):
        while sweep.advance(_STATES_PER_TURN):
            yield None
        yield sweep.count


def _backbone(model: Model, facts: range, true: set[int], run: Run) -> Iterator[int]:
    """Literals that hold in every solution, as far as they are soon found. They narrow a wide frontier."""
    solver, left = Solver(model), run.seconds_left
    patience = Run(_BACKBONE_SECONDS if left is None else min(left, _BACKBONE_SECONDS))
    unchanged = set(facts)
    with suppress(SearchTimeout):
        while unchanged and not run.poll():
            fact = unchanged.pop()
            literal = fact if fact in true else -fact
            solver.restart((-literal,))
            can_differ = solver.advance(1, patience)
            patience.check()  # a search that was stopped proves nothing
            if can_differ:
                unchanged -= true.symmetric_difference(solver.solution())
            else:
                yield literal
