"""A smallest set of clues that cannot all hold, by implicit hitting sets.

Dropping clues one by one gives a minimal clash. A *correction* is a set of clues without which there is a solution,
and every clash shares a clue with every correction. So take a smaller set that meets all the corrections found so far:
it either clashes, or grows into a solvable set whose complement is a new correction. When there is no such set, the
clash is a minimum. A set of clues is a number with a bit for each slot.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Solver
from puzzlecore.core.errors import SearchTimeout
from puzzlecore.core.running import Run
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.setting.findings import Clues, clue_in
from puzzlecore.logic.setting.form import Form

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

# Effort is counted in steps of the hitting set search, so that the result is the same on every machine.
_EFFORT, _EFFORT_FOR_A_REASON = 1_000_000, 100_000
_PER_SEARCH, _PER_MODEL, _PER_CONFLICT = 10, 100, 10
_CONFLICTS_AT_FIRST, _MORE_EACH_ROUND = 500, 8
_SECONDS_FOR_A_REASON = 3.0
_MOST_NAMED = 30


class _Spent(Exception):
    """A question costs more effort than it was allowed."""


class _Allowance:
    """Stands in for a run, and also stops a solver that has met too many conflicts."""

    def __init__(self, run: Run, solver: Solver, conflicts: float) -> None:
        self._run, self._solver, self._last = run, solver, solver.conflicts + conflicts

    @property
    def is_spent(self) -> bool:
        return self._solver.conflicts > self._last

    def poll(self, progress: float) -> bool:
        return self.is_spent or self._run.poll(progress)

    @property
    def failure(self) -> BaseException | None:
        return self._run.failure

    @failure.setter
    def failure(self, error: BaseException) -> None:
        self._run.failure = error


def clashing_clues(puzzle: Kind, run: Run, effort: int = _EFFORT) -> Clues | None:
    """A SearchTimeout's `found` is the smallest clash so far, if there is one."""
    if puzzle._count(1, run):
        return None
    search = _Search(Form(puzzle), run)
    if not search.is_solvable(0):
        form = Form(puzzle, with_cages=True)
        form.taken = [at for at in form.taken if at >= len(search.form.slots)]
        search = _Search(form, run)
        if not search.is_solvable(0):
            return Clues(puzzle, (), is_minimum=True)
    try:
        search.shrink(search.every)
        with suppress(_Spent):
            search.prove(effort)
    except SearchTimeout as timeout:
        timeout.found = search.clues()
        raise
    return search.clues()


def reason(puzzle: Kind, run: Run) -> str | None:
    """Hints and pages ask for this too, so it never takes long."""
    left = run.seconds_left
    brief = Run(_SECONDS_FOR_A_REASON, 1) if left is None or left > _SECONDS_FOR_A_REASON else run
    try:
        clash = clashing_clues(puzzle, brief, _EFFORT_FOR_A_REASON)
    except SearchTimeout as timeout:
        if isinstance(timeout.found, Clues):
            return f"{_named(timeout.found)} (fewer may do so)"
        return None
    if not clash:
        return None
    return _named(clash) + f" ({verdict(clash)})" * (len(clash) > 1)


def verdict(clash: Clues) -> str:
    return "no fewer clues clash" if clash.is_minimum else "each is needed for that, but a smaller clash may exist"


def _named(clash: Clues) -> str:
    names = [*map(str, clash)]
    if not names[1:]:
        return f"{names[0]} cannot hold"
    shown = names[:_MOST_NAMED] + [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return f"these {len(names)} clues clash: {listed(shown, between='; ')}"


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


class _Search:
    def __init__(self, form: Form[Kind], run: Run) -> None:
        self.form, self.run, self.effort = form, run, inf
        self.every = self.best = sum(1 << at for at in form.taken)
        self.is_minimum = False
        self._corrections: list[int] = []
        self._facts = {at: form.fact(at, form.values[at]) for at in form.taken}
        self._givens = sum(1 << at for at, fact in self._facts.items() if fact)
        self._solver: tuple[int, Solver] | None = None  # with the clues other than filled cells that it has
        self._satisfied = 0  # by the last solution

    def clues(self) -> Clues:
        clues = (clue_in(self.form.slots[at], self.form.values[at]) for at in _members(self.best))
        return Clues(self.form.puzzle, tuple(clues), self.is_minimum)

    def is_solvable(self, clues: int, conflicts: float = inf) -> bool:
        others = clues & ~self._givens
        if self._solver is None or self._solver[0] != others:
            self._solver = others, Solver(self.form.encoded(self.form.only(set(_members(others)))).model)
            self.effort -= _PER_MODEL
        solver = self._solver[1]
        before = solver.conflicts
        allowance = _Allowance(self.run, solver, min(conflicts, self.effort / _PER_CONFLICT))
        solver.restart(self._facts[at] for at in _members(clues & self._givens))
        is_found = bool(solver.advance(1, allowance))
        self.run.check()
        if allowance.is_spent:  # even if it finished: when it is stopped depends on the clock
            self._solver = None
            raise _Spent
        self.effort -= _PER_SEARCH + _PER_CONFLICT * (solver.conflicts - before)
        if is_found:
            true = set(solver.solution()) if self._givens else set()
            facts = self._facts.items()
            self._satisfied = clues | sum(1 << at for at, fact in facts if fact and (abs(fact) in true) == (fact > 0))
        return is_found

    def shrink(self, clash: int) -> None:
        """Halves go whole where they can. Hard questions wait, as they often get easier once other clues have gone."""
        self.best, waiting, conflicts = clash, [list(_members(clash))], _CONFLICTS_AT_FIRST
        while waiting:
            hard = []
            while waiting:
                part = waiting.pop()
                try:
                    if not self.is_solvable(fewer := self.best & ~sum(1 << at for at in part), conflicts):
                        self.best = fewer
                        continue
                except _Spent:
                    hard += [] if part[1:] else [part]
                waiting += (part[: len(part) // 2], part[len(part) // 2 :]) if part[1:] else ()
            waiting, conflicts = hard, conflicts * _MORE_EACH_ROUND

    def prove(self, effort: float) -> None:
        self.effort = effort
        for at in _members(self.best):
            if self.is_solvable(self.every ^ 1 << at):
                self._corrections.append(1 << at)
        while (clues := self._hitting_set(self._corrections, self.best.bit_count() - 1)) is not None:
            if self.is_solvable(clues):
                self._corrections.append(self.every ^ self._grown())
                self._corrections.sort(key=int.bit_count)
            else:
                left, self.effort = self.effort, inf  # a clash is always made minimal
                self.shrink(clues)
                self.effort = left
        self.is_minimum = True

    def _grown(self) -> int:
        """The last solvable set, with every further clue that leaves it so."""
        clues = self._satisfied
        waiting = [list(_members(self.every ^ clues))]
        while waiting:
            part = [at for at in waiting.pop() if not clues >> at & 1]
            more = clues | sum(1 << at for at in part)
            if part and more != self.every and self.is_solvable(more):
                clues = self._satisfied
            elif part[1:]:
                waiting += part[: len(part) // 2], part[len(part) // 2 :]
        return clues

    def _hitting_set(self, sets: Sequence[int], most: int) -> int | None:
        """Branch on the smallest set; disjoint sets each need a clue of their own."""
        self.effort -= 1 + len(sets) // 16
        if self.effort < 0:
            raise _Spent
        self.run.check()
        forced = 0
        for each in sets:
            forced |= 0 if each & each - 1 else each
        most -= forced.bit_count()
        sets, covered, needed = sorted((each for each in sets if not each & forced), key=int.bit_count), 0, 0
        for each in sets:
            if not each & covered:
                covered, needed = covered | each, needed + 1
        if needed > most or not sets:
            return None if needed > most else forced
        for at in _members(sets[0]):
            if (rest := self._hitting_set([each for each in sets if not each >> at & 1], most - 1)) is not None:
                return forced | rest | 1 << at
            sets = [each & ~(1 << at) for each in sets]
            if not all(sets):
                break
        return None
