"""What-ifs, for a position where no argument leads straight to an entry.

The kernel finds a *fork*, the few places of a number or the few numbers of a cell, whose wrong options are easiest to
refute. Hints rule those out one by one, so that each is a step towards an entry. A what-if that runs dry before it
reaches a contradiction splits into cases at a fork of its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from puzzlecore.paths.board import unpacked
from puzzlecore.paths.hints.arguing import MOST_MARKS, Arguer, Fact, Sort

FEW_FORKS, MANY_FORKS = 8, 32
_MOST_OPTIONS = 4
_MOST_INNER_OPTIONS = 3
_LESSONS_ARGUED = 3


class WhatIf(NamedTuple):
    """With `number` in `cell`, the facts end in a contradiction, or else in a fork whose `cases` all do."""

    cell: int
    number: int
    facts: Sequence[Fact] = ()
    cases: Sequence[WhatIf] = ()

    @property
    def supposed(self) -> Fact:
        return Fact(Sort.ENTRY, self.cell, (self.number,))

    @property
    def length(self) -> int:
        return 2 + len(self.facts) + sum(case.length for case in self.cases)

    @property
    def endings(self) -> int:
        return sum(case.endings for case in self.cases) or 1


# What one hint refutes: an option whose loss can be written in the grid, or else all the wrong places of a number.
Lesson = Sequence[WhatIf]


class Supposer:
    def __init__(self, arguer: Arguer, solution: bytes, forks_weighed: int) -> None:
        self.arguer, self.sketch, self.cell_of = arguer, arguer.sketch, unpacked(solution)
        self._unfold()
        forks = self.sketch.forks(forks_weighed, _MOST_OPTIONS, solution)
        arguer.run.raise_if_stopped()
        self.doubtful = {(cell, number) for fork in forks for cell, number, fails in fork if not fails}
        # In a settled fork, only the right option does not fail.
        settled = [fork for fork in forks if sum(not fails for _, _, fails in fork) == 1]
        arguer.redraw(arguer.marks)
        self.lessons = [lesson for fork in forks for lesson in self._lessons([option[:2] for option in fork])]
        self.surest = [lesson for fork in settled for lesson in self._lessons([option[:2] for option in fork])]

    def without_cases(self) -> Lesson | None:
        plain = [each for each in self.lessons if self.doubtful.isdisjoint(what_if[:2] for what_if in each)]
        argued = filter(None, map(self._argued, (self.surest or plain)[:_LESSONS_ARGUED]))
        return min(argued, key=lambda lesson: sum(each.length for each in lesson), default=None)

    def with_cases(self, most_cases: int) -> Lesson | None:
        """The one with the fewest, if they are no more than so many."""
        self._unfold()
        best = None
        for lesson in self.lessons:
            if (split := self._split(lesson, most_cases)) is not None:
                best, most_cases = split, sum(each.endings for each in split) - 1
        return best and self._argued(best)

    def _unfold(self) -> None:
        self.arguer.redraw(self.arguer.marks)
        self.sketch.unfold()

    def _lessons(self, fork: Sequence[tuple[int, int]]) -> list[Lesson]:
        """They are yet to be argued. The links that narrowed the fork are not in the grid, so it may widen again."""
        wrong = [WhatIf(cell, number) for cell, number in fork if self.cell_of[number] != cell]
        if writable := [each for each in wrong if self._is_writable(each.cell, each.number)]:
            return [[each] for each in writable]
        options = self._options(*fork[:2])
        wrong = [WhatIf(cell, number) for cell, number in options if self.cell_of[number] != cell]
        return [wrong] if len(wrong) <= MOST_MARKS else []  # so never those of one cell, which could be pencilled

    def _is_writable(self, cell: int, number: int) -> bool:
        return len(self.sketch.numbers(cell)) <= MOST_MARKS + 1 or len(self.sketch.places(number)) == 2

    def _options(self, one: tuple[int, int], other: tuple[int, int]) -> list[tuple[int, int]]:
        """All of the fork that has these two."""
        cell, number = one
        if other[0] == cell:
            return [(cell, each) for each in self.sketch.numbers(cell)]
        return [(each, number) for each in self.sketch.places(number)]

    def _split(self, what_ifs: Sequence[WhatIf], most_cases: int) -> list[WhatIf] | None:
        """Each with the cases that it needs, if they come to no more than so many."""
        found: list[WhatIf] = []
        spare = most_cases - len(what_ifs)
        if spare < 0:
            return None
        point = self.sketch.save()
        for each in what_ifs:
            cases: list[WhatIf] | None = []
            if self.arguer.draw(each.supposed) and self.sketch.unfold():
                forks = self.sketch.forks(1, _MOST_INNER_OPTIONS) if spare else []
                cases = self._split([WhatIf(*option[:2]) for option in forks[0]], spare + 1) if forks else None
            self.arguer.run.raise_if_stopped()
            self.sketch.undo(point)
            if cases is None:
                return None
            found.append(each._replace(cases=cases))
            spare -= found[-1].endings - 1
        return found

    def _argued(self, lesson: Lesson) -> Lesson | None:
        """With its facts. The kernel drew them in another order, so the whole is checked as it will be told."""
        argued = [self._with_facts([], self.arguer.marks, each) for each in lesson]
        self.arguer.redraw(())
        return argued if all(map(self._fails, argued)) else None

    def _with_facts(self, before: Sequence[Fact], marks: Sequence[Fact], what_if: WhatIf) -> WhatIf:
        """The facts that a what-if needs, besides those `before` it."""
        given = [*before, what_if.supposed]
        facts = list(marks)
        is_open = self.arguer.redraw([*given, *facts]) and self._draw_waves(given, facts)
        cases = [self._with_facts([*given, *facts], (), case) for case in what_if.cases if is_open]
        return what_if._replace(facts=self.arguer.needed(given, facts, partial(self._all_fail, cases)), cases=cases)

    def _draw_waves(self, given: Sequence[Fact], facts: list[Fact]) -> bool:
        """Add to `facts` all that follows, entries before links. False at a contradiction."""
        filled = {fact.cell for fact in given if fact.sort is Sort.ENTRY}
        while True:
            entries = [Fact(Sort.ENTRY, at, (held,)) for at, held in self.sketch.singles() if at not in filled]
            filled.update(entry.cell for entry in entries)
            if not (wave := entries or self.arguer.forced_links()):
                return True
            for fact in wave:
                facts.append(fact)
                if not self.arguer.draw(fact):
                    return False

    def _all_fail(self, cases: Sequence[WhatIf]) -> bool:
        """Whether these are a whole fork of the sketch as it is, and each leads to its contradiction."""
        options = [case[:2] for case in cases]
        return bool(cases) and set(options).issuperset(self._options(*options[:2])) and all(map(self._fails, cases))

    def _fails(self, what_if: WhatIf) -> bool:
        point, rest = self.sketch.save(), partial(self._all_fail, what_if.cases)
        fails = not self.arguer.draw(what_if.supposed) or self.arguer.leads(what_if.facts, rest)
        self.sketch.undo(point)
        return fails
