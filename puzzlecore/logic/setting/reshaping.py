"""Filling a pattern whose only clues are its layout: cells move between its cages, or centres join its own.

Both climb by small changes, and keep one that brings the board nearer to a unique puzzle of the level.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlecore.core.errors import LevelNotFound, PuzzleError
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.logic.geometry import all_cells, beside, connected_parts, counted
from puzzlecore.logic.language.clues import NO_CAGE
from puzzlecore.logic.language.regions import touched
from puzzlecore.logic.setting.judging import DONE, WORST, Judge, Verdict

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.galaxies import Galaxies
    from puzzlecore.logic.kinds.star_battle import StarBattle
    from puzzlecore.logic.puzzle import Kind

_Owners: TypeAlias = dict[Cell, Any]  # each cell's cage or centre

_MOST_MOVES = 20_000  # where there is no time limit
_PATIENCE = 8  # moves in a row that gain nothing, for each cell
_LARGEST_GALAXY = 12


def reshaped(pattern: Kind, sort: type[Layout], level: str | None, random: Random, run: Run) -> Kind:
    judge = Judge(pattern, level, run)
    if judge.verdict(pattern._encoded()).score == DONE:
        return pattern
    layout = sort(pattern, random, run)
    owners, best, idle = None, Verdict(WORST), 0
    for _ in range(_MOST_MOVES) if run.timeout is None else count():
        run.check()
        if owners is None or idle > _PATIENCE * len(owners):
            owners, idle = layout.start(), 0
            best = judge.verdict(layout.built(owners)._encoded())
        if best.score == DONE:
            return _with_fewer_changes(layout, owners, judge)
        idle += 1
        if (moved := layout.moved(owners, best.doubts)) is not None:
            verdict = judge.verdict(layout.built(moved)._encoded(), best.score)
            if verdict.score <= best.score:
                owners, best, idle = moved, verdict, idle * (verdict.score == best.score)
    raise LevelNotFound(f"found no {level or 'unique'} {pattern.label} near this one; give a timeout to search longer")


def _refuse_a_clash(pattern: Kind) -> None:
    if clash := pattern._clash():
        raise PuzzleError(f"this pattern has no solution: {clash}")


def _with_fewer_changes(layout: Layout, owners: _Owners, judge: Judge) -> Kind:
    while True:
        plainer = (it for it in layout.undone(owners) if judge.verdict(layout.built(it)._encoded(), DONE).score == DONE)
        if (found := next(plainer, None)) is None:
            return layout.built(owners)
        owners = found


class Borders:
    """A cell at a border joins the cage beyond it, if that leaves its own in one piece."""

    def __init__(self, pattern: Any, random: Random, run: Run) -> None:
        _refuse_a_clash(pattern)
        self._pattern: StarBattle = pattern
        self._random = random
        self._drawn = dict(zip(all_cells(*pattern.shape), pattern.cages, strict=True))
        if not pattern._with(cages=[row for row, _ in self._drawn]).count(1, timeout=run.seconds_left):
            raise PuzzleError(f"a board of this size has no room for {counted(pattern.stars, 'star')} in each line")

    @staticmethod
    def changes(pattern: StarBattle, puzzle: StarBattle) -> str:
        shared = Counter(zip(pattern.cages, puzzle.cages, strict=True))
        kept = {old: cells for (old, _), cells in reversed(shared.most_common())}
        return f"moved {counted(len(pattern.cages) - sum(kept.values()), 'cell')} to a neighbouring cage"

    def start(self) -> _Owners:
        return self._drawn

    def built(self, owners: _Owners) -> StarBattle:
        return self._pattern._with(cages=list(owners.values()))

    def moved(self, owners: _Owners, doubts: Sequence[Cell]) -> _Owners | None:
        cell = self._random.choice(doubts if doubts and self._random.below(2) else list(owners))
        return self._given(owners, cell, owners.get(self._random.choice(beside(cell)), NO_CAGE))

    def undone(self, owners: _Owners) -> Iterator[_Owners]:
        changed = [cell for cell in self._random.shuffled(owners) if owners[cell] != self._drawn[cell]]
        return filter(None, (self._given(owners, cell, self._drawn[cell]) for cell in changed))

    def _given(self, owners: _Owners, cell: Cell, cage: int) -> _Owners | None:
        old = owners[cell]
        if NO_CAGE in (old, cage) or cage == old or cage not in map(owners.get, beside(cell)):
            return None
        rest = {other for other, own in owners.items() if own == old and other != cell}
        is_whole = sum(not set(part).isdisjoint(beside(cell)) for part in connected_parts(rest)) <= 1
        return owners | {cell: cage} if is_whole and len(rest) > 1 else None


class Centres:
    """The board is always tiled, so it always has a solution. A move clears some galaxies and lays them again."""

    def __init__(self, pattern: Any, random: Random, run: Run) -> None:
        if pattern.centres:
            _refuse_a_clash(pattern)
        self._pattern: Galaxies = pattern
        self._random, self._own = random, set(pattern.centres)
        self._cells = [cell for cell in all_cells(*pattern.shape) if cell not in pattern.holes]
        self._solution = pattern.solve(timeout=run.seconds_left) if pattern.centres else None

    @staticmethod
    def changes(pattern: Galaxies, puzzle: Galaxies) -> str:
        return f"added {counted(len(puzzle.centres) - len(pattern.centres), 'centre')}"

    def start(self) -> _Owners:
        if self._solution is None:
            return self._tiled({}, self._pattern.centres)
        grid = self._solution.grid
        named = {grid[y // 2][x // 2]: (y, x) for y, x in self._pattern.centres}
        return {(row, col): named[grid[row][col]] for row, col in self._cells}

    def built(self, owners: _Owners) -> Galaxies:
        return self._pattern._with(centres=tuple(owners.values()))

    def moved(self, owners: _Owners, doubts: Sequence[Cell]) -> _Owners | None:
        cell = self._random.choice(doubts or self._cells)
        cleared = {owners[it] for it in (cell, *beside(cell)) if it in owners and (it == cell or self._random.below(2))}
        kept = {cell: centre for cell, centre in owners.items() if centre not in cleared}
        moved = self._tiled(kept, sorted(cleared & self._own))
        old, new = set(owners.values()), set(moved.values())
        # Without this, the climb drifts to a dust of tiny galaxies.
        return moved if new != old and (len(new) <= len(old) or (doubts and not self._random.below(4))) else None

    def undone(self, owners: _Owners) -> Iterator[_Owners]:
        """These are no longer tilings, but they still name the centres."""
        for added in self._random.shuffled(sorted(set(owners.values()) - self._own)):
            yield {cell: centre for cell, centre in owners.items() if centre != added}

    def _tiled(self, owners: _Owners, own: Sequence[Cell]) -> _Owners:
        """The setter's centres grow first, and new ones take the cells that are left."""
        random = self._random
        owners |= {cell: centre for centre in own for cell in touched(centre)}
        free = set(self._cells).difference(owners)
        for centre in random.shuffled(own):
            owners |= dict.fromkeys(grown := self._grown(centre, free), centre)
            free.difference_update(grown)
        for row, col in random.shuffled(sorted(free)):
            if (row, col) in free:
                near = [(2 * row + down, 2 * col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
                galaxies = {it: self._grown(it, free) for it in random.shuffled(near) if free.issuperset(touched(it))}
                centre = max(galaxies, key=lambda it: len(galaxies[it]))
                owners |= dict.fromkeys(galaxies[centre], centre)
                free.difference_update(galaxies[centre])
        return owners

    def _grown(self, centre: Cell, free: set[Cell]) -> list[Cell]:
        cells = touched(centre)
        edge = [other for cell in cells for other in beside(cell)]
        while edge and len(cells) < _LARGEST_GALAXY:
            cell = edge.pop(self._random.below(len(edge)))
            twin = centre[0] - cell[0], centre[1] - cell[1]
            if cell in free and twin in free and cell not in cells:
                cells += cell, twin
                edge += beside(cell)
        return cells


Layout: TypeAlias = Borders | Centres
