"""The argument behind a step that distances cannot give: a few facts, each of which follows from those before it.

Facts are drawn on the kernel's sketch in waves until something follows, and then the needless ones are dropped.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from puzzlecore._native.path import Sketch
from puzzlecore.core.running import Run
from puzzlecore.paths.board import packed
from puzzlecore.paths.hints.position import Position

MOST_MARKS = 9  # in a cell
_FEW_LINKS = 2  # an argument with more is split where pencil marks can carry a part of it
_TRIED_ALONE = 48


class Sort(Enum):
    MARKS = auto()  # the cell is pencilled with these numbers
    LINKS = auto()  # it must be joined to these cells
    ENTRY = auto()  # it holds this number


class Fact(NamedTuple):
    sort: Sort
    cell: int
    items: Sequence[int]


class Arguer:
    def __init__(self, position: Position, run: Run) -> None:
        self.position, self.run = position, run
        self.sketch = Sketch(position.board.for_kernel, packed(position.placed), run)
        run.raise_if_stopped()
        self.marks = [Fact(Sort.MARKS, cell, numbers) for cell, numbers in sorted(position.marks.items())]

    def by_distance(self) -> Sketch:
        return Sketch(self.position.board.for_kernel, packed(self.position.placed), self.run, may_turn_back=True)

    def draw(self, fact: Fact) -> bool:
        """False at a contradiction."""
        if fact.sort is Sort.LINKS:
            is_sound = self.sketch.join(fact.cell, fact.items)
        elif fact.sort is Sort.MARKS:
            is_sound = self.sketch.keep(fact.cell, fact.items)
        else:
            is_sound = self.sketch.place(fact.cell, fact.items[0])
        if not is_sound:
            self.run.raise_if_stopped()
        return is_sound

    def redraw(self, facts: Sequence[Fact]) -> bool:
        self.sketch.undo(0)
        return all(map(self.draw, facts))

    def for_an_entry(self) -> list[Fact] | None:
        """The facts that leave some number one cell or some cell one number. Without any, all links are left drawn."""
        sketch, facts = self.sketch, list(self.marks)
        self.redraw(facts)
        while not sketch.singles():
            wave = self.forced_links()
            if not wave:
                return None
            point = sketch.save()
            for fact in wave[:_TRIED_ALONE]:
                self.draw(fact)
                is_enough = sketch.singles()
                sketch.undo(point)
                if is_enough:
                    wave = [fact]
                    break
            facts += wave
            all(map(self.draw, wave))
        return self.needed((), facts, sketch.singles)

    def first_part(self, facts: list[Fact]) -> tuple[int, list[int], list[Fact]] | None:
        """Pencil marks that would shorten a long argument: their cell, their numbers, and their own argument."""
        sketch, links = self.sketch, [fact for fact in facts if fact.sort is Sort.LINKS]
        if len(links) <= _FEW_LINKS:
            return None
        self.redraw(facts)
        target, number = sketch.singles()[0]
        self.redraw(self.marks)
        rivals = {target, *sketch.places(number)}
        for count, last in enumerate(links[:-1], 1):
            cells = sorted(rivals.union(self.position.neighbours[last.cell]).difference(self.position.number_at))
            self.redraw(self.marks)
            before = [len(sketch.numbers(cell)) for cell in cells]
            all(map(self.draw, links[:count]))
            for cell, had, left in list(zip(cells, before, map(sketch.numbers, cells), strict=True)):
                if 1 < len(left) < min(had, MOST_MARKS + 1):
                    self.redraw([*self.marks, Fact(Sort.MARKS, cell, left)])
                    if self.leads([*links[: count - 1], *links[count:]], sketch.singles):
                        return cell, left, self._for_marks(cell, left, [*self.marks, *links[:count]])
        return None

    def _for_marks(self, cell: int, left: list[int], facts: list[Fact]) -> list[Fact]:
        return self.needed((), facts, lambda: len(self.sketch.numbers(cell)) <= len(left))

    def forced_links(self) -> list[Fact]:
        return [Fact(Sort.LINKS, cell, others) for cell, others in self.sketch.forced_links()]

    def _follows(self, fact: Fact) -> bool:
        if fact.sort is Sort.LINKS:
            return set(fact.items).issubset(self.sketch.ways(fact.cell)[1])
        if fact.sort is Sort.ENTRY:
            return self.sketch.places(fact.items[0]) == [fact.cell] or self.sketch.numbers(fact.cell) == [*fact.items]
        return True

    def leads(self, facts: Sequence[Fact], goal: Callable[[], object]) -> bool:
        """Whether each fact follows in turn from the sketch as it is, and they end in the goal or a contradiction."""
        for fact in facts:
            if not self._follows(fact):
                return False
            if not self.draw(fact):
                return True
        return bool(goal())

    def needed(self, supposed: Sequence[Fact], facts: list[Fact], goal: Callable[[], object]) -> list[Fact]:
        """The facts that an argument cannot do without. Each is found by halving, from the last to the first."""
        needed: list[Fact] = []
        if not self.redraw(supposed):
            return needed
        points = [self.sketch.save()]  # after so many facts

        def is_enough(count: int) -> bool:
            del points[count + 1 :]
            self.sketch.undo(points[-1])
            for fact in facts[len(points) - 1 : count]:
                if not self.draw(fact):
                    return True
                points.append(self.sketch.save())
            return self.leads(needed, goal)

        count = len(facts)
        while count := bisect_left(range(count), True, key=is_enough):
            count -= 1
            needed.insert(0, facts[count])
        return needed
