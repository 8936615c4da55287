"""Which of an answer's clues a new puzzle keeps. A clue is a number, and a group of them stays or goes as one.

First every group goes that the level can do without. Where that misses a rare level, a technique or a low count, the
choice is changed a little at a time for as long as it gets no worse. Last, spare clues come back where the board has
fewest, as many as the level or the user wants, but none that would spoil the level.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from puzzlecore._native.drafting import spread
from puzzlecore._native.logic import Reasoner
from puzzlecore.logic.engine.encoding import EASY, MEDIUM, Encoding, Rung

if TYPE_CHECKING:
    from puzzlecore.logic.generators.request import Request

Groups: TypeAlias = Sequence[Sequence[int]]
Miss: TypeAlias = tuple[int, int]  # what is wrong, and by how much; less is better

SPARE_SHARES = {EASY: 1 / 4, MEDIUM: 1 / 10}  # of the clues that a level can do without, those that it is given
_NO_MISS, _TOO_MANY, _TOO_HARD, _TOO_EASY = range(4)
# Fruitless changes in a row, for each group. A fresh aim is cheap, and a technique once found is precious.
_PATIENCE, _PATIENCE_WITH_AN_AIM, _PATIENCE_ONCE_FOUND = 1, 0.5, 6
_PADDINGS_TRIED = 40


@dataclass
class Effort:
    """What the drafts of one request share."""

    changes_left: int = 0
    last_count: int | None = None  # of the clues in the latest draft
    is_off_level: bool = False  # known of the latest draft, which then need not be graded


class Thinning(ABC):
    def __init__(self, request: Request, groups: Groups, fixed: Sequence[int] = ()) -> None:
        """`fixed` clues count, and always stay."""
        self.request, self.groups, self.fixed = request, groups, fixed
        self.technique = request.technique
        self.easier_rungs = [rung for rung in request.rungs if rung.level != request.level]
        self.distance: Callable[[list[int]], int] | None = None  # to the technique, from what is open before its rung

    @abstractmethod
    def needed(self, groups: Groups) -> Groups | None:
        """Those that are left when each that can go is dropped in turn; None if even all of them are too few."""

    @abstractmethod
    def reasoner(self, groups: Groups, rungs: Sequence[Rung]) -> tuple[Encoding, Reasoner]:
        """For the puzzle with just these clues, which has one solution."""

    @abstractmethod
    def areas(self, clue: int) -> Sequence[Hashable]:
        """The lines, boxes, values and so on that the clue counts towards."""

    def deduced(self, kept: Groups, spare: Groups) -> Groups:
        """Spare groups that easier levels work out anyway, and that so give nothing away."""
        return ()

    def is_too_hard(self, groups: Groups) -> bool:
        """For a `needed` that does not go by the level's reasoning."""
        return False

    def kept(self, *, is_level_rare: bool = False) -> set[int] | None:
        request = self.request
        request.run.check()
        request.effort.last_count, request.effort.is_off_level = None, True
        kept = self.needed(self.groups)
        request.run.raise_if_stopped()
        if kept is None:
            return None
        if is_level_rare or self.technique or self._excess(kept):
            kept = self._climbed(kept)
        if self._holds(kept):
            kept = self._padded(kept)
            request.effort.is_off_level = self.is_too_hard(kept)
        request.run.raise_if_stopped()
        request.effort.last_count = self._count(kept)
        return {*self.fixed, *chain(*kept)}

    def _count(self, groups: Groups) -> int:
        return len(self.fixed) + sum(map(len, groups))

    def _excess(self, groups: Groups) -> int:
        return max(0, self._count(groups) - self.request.clues[-1]) if self.request.clues else 0

    def _spare(self, kept: Groups) -> list[Sequence[int]]:
        firsts = {group[0] for group in kept}
        return [group for group in self.groups if group[0] not in firsts]

    def _miss(self, groups: Groups) -> Miss:
        from puzzlecore.logic.engine.grading import effort, techniques_in

        request, rungs = self.request, self.request.rungs
        encoding, reasoner = self.reasoner(groups, rungs)
        uses, steps = reasoner.climb(request.run)
        request.run.raise_if_stopped()
        if self.technique and self.technique.name not in techniques_in(encoding, steps):
            if self.distance:
                _, reasoner = self.reasoner(groups, rungs[: self.technique.rung])
                reasoner.climb(request.run)
                return _TOO_EASY, self.distance(reasoner.open_answers())
            # Each time that the reasoning gets as far as its rung, the technique has a chance.
            return _TOO_EASY, -sum(uses[self.technique.rung :])
        if stuck := len(reasoner.open_answers()):
            return _TOO_HARD, stuck
        if not request.is_needed(uses):
            return _TOO_EASY, -effort(uses[2:])
        return (_TOO_MANY, excess) if (excess := self._excess(groups)) else (_NO_MISS, 0)

    def _climbed(self, kept: Groups) -> Groups:
        request, random = self.request, self.request.random
        miss, idle = self._miss(kept), 0
        while miss[0] and request.effort.changes_left > 0 and (spare := self._spare(kept)):
            if self.technique and miss[0] != _TOO_EASY:
                patience: float = _PATIENCE_ONCE_FOUND
            else:
                patience = _PATIENCE_WITH_AN_AIM if self.distance else _PATIENCE
            if idle >= patience * len(self.groups):
                break
            request.run.check()
            request.effort.changes_left -= 1
            added = list({group[0]: group for group in (random.choice(spare) for _ in range(3))}.values())
            if miss[0] == _TOO_HARD and random.below(2):
                other: Groups | None = [*kept, added[0]]
            else:
                other = self.needed([*random.shuffled(kept), *added])
            idle += 1
            if other is not None and set(chain(*other)) != set(chain(*kept)) and (new := self._miss(other)) <= miss:
                kept, miss, idle = other, new, idle * (new == miss)
        return kept

    def _padded(self, kept: Groups) -> Groups:
        request, count = self.request, self._count(kept)
        wanted = count + int(SPARE_SHARES.get(request.level, 0) * (self._count(self.groups) - count))
        most = wanted
        if request.clues:
            wanted, most = min(max(wanted, request.clues[0]), request.clues[-1]), request.clues[-1]
        if wanted <= count:
            return kept
        if request.level != EASY and not self.technique:
            kept = [*kept, *self._evenly(kept, self.deduced(kept, self._spare(kept)), wanted, most)]
        spare, refused = self._spare(kept), 0
        # The last clue is not worth a search, unless the user counts.
        while spare and refused < _PADDINGS_TRIED and self._count(kept) + (not request.clues) < wanted:
            added = self._evenly(kept, spare, wanted, most)
            # All at once as a rule; or else find the first that gives too much away, and choose again without it.
            safe, unsafe = (len(added), 0) if self._holds([*kept, *added]) else (0, len(added))
            while safe + 1 < unsafe:
                middle = (safe + unsafe) // 2
                safe, unsafe = (middle, unsafe) if self._holds([*kept, *added[:middle]]) else (safe, middle)
            kept = [*kept, *added[:safe]]
            if not unsafe:
                break
            spare, refused = [group for group in spare if group not in added[:unsafe]], refused + 1
        return kept

    def _holds(self, groups: Groups) -> bool:
        """Whether these clues still need the level and the technique."""
        if self.technique:
            return self._miss(groups)[0] <= _TOO_MANY
        if self.request.level == EASY:
            return True
        return bool(self.reasoner(groups, self.easier_rungs)[1].close(self.request.run))

    def _evenly(self, kept: Groups, spare: Groups, wanted: int, most: int) -> Groups:
        count = self._count(kept)
        return spread(chain(self.fixed, *kept), spare, self.areas, wanted - count, most - count)


def cell_areas(row: int, col: int) -> tuple[Hashable, ...]:
    return ("row", row), ("column", col), ("box", row // 3, col // 3)
