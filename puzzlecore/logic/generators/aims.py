"""A place for one of a Latin square's large patterns, which chance almost never gives, and how far a puzzle is from it.

A fish, a naked set and a hidden set are one thing: in a square of facts that has a true one in every line and every
cross line, some *base* lines are open only in the cross lines of their true facts.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence

from puzzlecore.core.randomness import Random

_SIZES = {"swordfish": 3, "jellyfish": 4, "naked triple": 3, "hidden triple": 3, "naked quad": 4, "hidden quad": 4}
_VICTIMS_WANTED = 4


def least_side(technique: str) -> int:
    """With fewer open lines, those beside the base make a pattern that is seen first. 0 if it takes no aim."""
    return 2 * _SIZES.get(technique, 0) + (technique in _SIZES and technique.startswith("hidden"))


class Aim:
    def __init__(
        self, technique: str, side: int, solution: list[int], random: Random, areas: Callable[[int], Sequence[Hashable]]
    ) -> None:
        """`areas` gives a fact's value and its cell's groups."""
        size, true, which, every = _SIZES[technique], set(solution), random.below(side), range(side)
        down, across = random.shuffled((side * side, side))
        if technique.endswith("fish"):
            lines = [[1 + line * down + at * across + which for at in every] for line in every]
        else:
            cell, value = (across, 1) if technique.startswith("naked") else (1, across)
            lines = [[1 + which * down + line * cell + at * value for at in every] for line in every]
        lines = random.shuffled(lines)
        base, others = lines[:size], lines[size:]
        cover = [at for line in base for at in every if line[at] in true]
        self._strays = {line[at] for line in base for at in every if at not in cover}
        self._victims = {line[at] for line in others for at in cover}
        self.unsolved = {true.intersection(line).pop() for line in lines[: least_side(technique)]}
        self._side = side
        self._areas = {fact: set(areas(fact)) for fact in (*solution, *self._strays, *self._victims)}
        self.pinned = self._against_strays([fact for fact in random.shuffled(solution) if fact not in self.unsolved])

    def _against_strays(self, givens: list[int]) -> set[int]:
        """Few givens that rule out the base's other facts, and not what the pattern is to rule out."""
        struck = {given: {fact for fact in self._strays if self._clash(given, fact)} for given in givens}
        harms = {given: sum(self._clash(given, fact) for fact in self._victims) for given in givens if struck[given]}
        left, pinned = set().union(*struck.values()), set()
        while left:
            best = max(harms, key=lambda given: len(struck[given] & left) / (2 + harms[given]))
            pinned.add(best)
            left -= struck[best]
        return pinned

    def _clash(self, one: int, other: int) -> bool:
        (cell, value), (its_cell, its_value) = divmod(one - 1, self._side), divmod(other - 1, self._side)
        return len(self._areas[one] & self._areas[other]) > 1 if value == its_value else cell == its_cell

    def distance(self, open_facts: Collection[int]) -> int:
        """From the facts that easier techniques leave open."""
        solved = len(self.unsolved.difference(open_facts))
        lacking = max(0, _VICTIMS_WANTED - len(self._victims.intersection(open_facts)))
        return 2 * len(self._strays.intersection(open_facts)) + 5 * solved + lacking
