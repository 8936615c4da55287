"""A Reasoner's deductions, cut into arguments of one idea each, in an order that a player can follow.

A player writes *marks*, such as a digit or a line, and *pencil marks*, which rule out some of a cell's options. What is
written, and the bookkeeping that follows from it, is *seen*. An argument rests only on what is seen and on its own
lead-up. Pencil marks are made only where the next mark needs them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

from puzzlecore._native.logic import Reasoner
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import ADVANCED, BOOKKEEPING, Encoding, Retold, Spotted, Use

_MARKS_COMPARED = 24
_MOST_ALIKE = 200


class Step(NamedTuple):
    """One literal, and what Reasoner.why says of it."""

    literal: int
    means: str
    uses: list[Use]
    grounds: list[int]
    size: Any
    spotted: Spotted | None = None


class Argument(NamedTuple):
    """`alike` are the steps that one reason decides. `lead_up` are earlier ones that cannot be written down.

    `open` has, for each step that pencil marks can show, the options that its cell had before.
    What is `retold` stands in for the rules' own sentences.
    """

    alike: list[Step]
    lead_up: list[Step]
    open: Mapping[int, tuple[int, ...]]
    retold: Retold | None = None

    def outcome(self) -> tuple[list[int], list[list[int]]]:
        """The marks to write, and the options that are left in each pencilled cell.

        Where a plain rule leaves a cell one option, a player writes that in.
        """
        marks = [step.literal for step in self.alike if step.literal not in self.open]
        struck, notes = {-step.literal for step in self.alike}, []
        for before in dict.fromkeys(self.open[step.literal] for step in self.alike if step.literal in self.open):
            left = [option for option in before if option not in struck]
            if len(left) == 1 and (self.alike[0].means == "ruled" or left[0] in marks):
                marks += left * (left[0] not in marks)
            else:
                notes.append(left)
        return marks, notes


class Walk:
    def __init__(self, encoding: Encoding, reasoner: Reasoner) -> None:
        self._encoding, self._reasoner, self._is_seen = encoding, reasoner, reasoner.is_seen
        self._steps: dict[int, Step] = {}  # the last first
        self._found_with: dict[int, list[int]] = {}

    def arguments(self, run: Run) -> Iterator[Argument]:
        """The caller writes down what it tells of each, which must take in the argument's first step."""
        while marks := self._reasoner.next_marks(run, search=True)[:_MARKS_COMPARED]:
            run.check()
            self._explain(marks)
            self._reasoner.settle(())
            proof = min(map(self._proof, marks), key=len)
            # The other marks follow at once if they need nothing more, which saves finding them again.
            for step in proof + [self._steps[mark] for mark in marks]:
                is_ready = step in proof or (step.means == "ruled" and all(map(self._is_seen, step.grounds)))
                while is_ready and self._can_be_written(step.literal) and not self._is_seen(step.literal):
                    yield self._argument(step, marks)
        run.raise_if_stopped()

    def write_down(self, literals: Iterable[int]) -> None:
        self._reasoner.settle(literals)

    def cells(self, literals: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(sorted({cell for literal in literals for cell in self._encoding.cells(literal)}))

    def grounds(self, argument: Argument) -> set[int]:
        """The literals to look at. What is mere bookkeeping gives way to what it follows from."""
        literals: set[int] = set()
        waiting = argument.lead_up + argument.alike
        passed = {step.literal for step in waiting}
        for step in waiting:
            if step.spotted:  # its own cells are what to look at
                literals.update(step.spotted.literals)
                continue
            for use in step.uses:
                if use.wording.rank == ADVANCED or not step.grounds or step.means == "confined":
                    literals.update(each for each in use.literals if step.means == "ruled" or not self._is_seen(-each))
                elif use.forced and not is_untold(self._encoding, use):
                    literals.add(use.forced)
            for ground in set(step.grounds) - passed:
                passed.add(ground)
                earlier = self._why(ground) if self._is_seen(ground) else self._steps[ground]
                if earlier.means == "given":
                    literals.add(ground)
                else:
                    waiting.append(earlier)
        return literals

    def _why(self, literal: int) -> Step:
        means, uses, grounds, size = self._reasoner.why(literal)
        spotted = self._encoding.pattern_told(*size) if means == "spotted" else None
        return Step(literal, means, [Use(*use) for use in uses], grounds, size, spotted)

    def _explain(self, marks: list[int]) -> None:
        """Every deduction that the marks rest on, and those that came with them. `why` must go from last to first."""
        reasoner, needed = self._reasoner, set(marks)
        self._steps, self._found_with, waiting = {}, {}, list[tuple[int, int]]()

        def meet(literal: int) -> None:
            if literal not in self._found_with:
                found = reasoner.found_with(literal)
                at = max(0, found.index(literal) - _MOST_ALIKE // 2)
                found = [each for each in found[at : at + _MOST_ALIKE] if each not in self._found_with]
                for each in found:
                    self._found_with[each] = found
                    heappush(waiting, (-reasoner.position(each), each))

        for mark in marks:
            meet(mark)
        while waiting:
            _, literal = heappop(waiting)
            found = self._found_with[literal]
            if (last := self._steps.get(found[-1])) and last.means != "ruled":
                step = last._replace(literal=literal)  # asking again would find the pattern partly undone
            else:
                step = self._why(literal)
            self._steps[literal] = step
            for ground in step.grounds if literal in needed else ():
                if ground not in needed and not self._is_seen(ground):
                    needed.add(ground)
                    meet(ground)

    def _can_be_written(self, literal: int) -> bool:
        step = self._steps[literal]
        return self._reasoner.is_mark(literal) or (bool(self._encoding.options(literal)) and not self._is_silent(step))

    def _is_silent(self, step: Step) -> bool:
        return step.means == "ruled" and is_untold(self._encoding, step.uses[0])

    def _proof(self, literal: int) -> list[Step]:
        """The steps worth telling on the way to `literal` that are not yet seen, in order."""
        if all(map(self._is_seen, self._steps[literal].grounds)):
            return [self._steps[literal]]
        needed, proof = {literal}, []
        for step in self._steps.values():
            if step.literal in needed and not self._is_seen(step.literal):
                needed.update(step.grounds)
                if self._reasoner.is_mark(step.literal) or step.literal == literal or not self._is_silent(step):
                    proof.append(step)
        return proof[::-1]

    def _argument(self, step: Step, marks: Sequence[int]) -> Argument:
        others = dict.fromkeys([*self._found_with[step.literal], *marks])
        alike = [step] + [
            other
            for other in map(self._steps.__getitem__, others)
            if other is not step and self._has_same_reason(step, other) and not self._is_seen(other.literal)
        ]
        alike, retold = self._retold(alike)
        options = ((each.literal, self._encoding.options(each.literal)) for each in alike)
        still_open = {it: tuple(x for x in facts if not self._is_seen(-x)) for it, facts in options if facts}
        return Argument(alike, self._proof(step.literal)[:-1], still_open, retold)

    def _retold(self, alike: list[Step]) -> tuple[list[Step], Retold | None]:
        first, grounds = alike[0], {ground for step in alike for ground in step.grounds}
        if first.means not in ("ruled", "refuted"):
            return alike, None
        steps = {step.literal: step for step in alike}
        retold = self._encoding.retold(
            first.uses, list(steps), lambda each: each in grounds or self._is_seen(each), first.means == "refuted"
        )
        if not retold:
            return alike, None
        return [steps.get(each) or first._replace(literal=each) for each in retold.literals], retold

    def _has_same_reason(self, step: Step, other: Step) -> bool:
        if other.means != step.means or not self._can_be_written(other.literal):
            return False
        if step.means != "ruled":
            return other.uses is step.uses
        use, its = step.uses[0], other.uses[0]
        if use.wording != its.wording:
            return False
        # A rule of the whole board, or one whose sentence names no place, is one idea only for the same grounds.
        if not use.literals or "{" not in use.wording.reason:
            if step.grounds == other.grounds:
                return True
            if not use.literals:
                return False
        return use[:5] == its[:5] and all(each in step.grounds or self._is_seen(each) for each in other.grounds)


def is_untold(encoding: Encoding, use: Use) -> bool:
    return use.wording.rank == BOOKKEEPING or encoding.is_aside(use)
