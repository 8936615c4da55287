"""Galaxies: cut the board into regions, each unchanged by a half turn about its centre."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import INK, PAPER, Cell, Dot, Shape
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.encoding import ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, PATTERN, ladder
from puzzlecore.logic.engine.symmetry import canonical
from puzzlecore.logic.exchange.galaxies import GalaxiesExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.geometry import check_on_board
from puzzlecore.logic.language.clues import Data
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.regions import Regions, touched
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind

if TYPE_CHECKING:
    from puzzlecore.logic.setting.reshaping import Layout

_HOLE_FILL = "#555555"


class Galaxies(Kind):
    """Cut the board along the grid lines into regions with one circle each.
    Every region looks the same after a half turn about its circle."""

    centres: Data[tuple[tuple[int, int], ...]] = Data(())  # (y, x) in half cells from the middle of the first cell
    holes: Data[tuple[Cell, ...]] = Data((), under=lambda holes: drawing.shaded(holes, _HOLE_FILL))
    region = Regions(holes=holes)

    usual_side = 10
    _exchange = GalaxiesExchange
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"rank": PATTERN}),
        (MEDIUM, {"waves": 1}),
        (HARD, {"waves": 2}),
        (HARD, {"waves": 4}),
        (EXTREME, {"waves": 8}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )

    def instructions(self) -> Iterator[str]:
        yield (
            "Draw along the grid lines to divide the board into regions, each in one piece and with exactly one "
            "circle. The circle is the centre of its region: turned upside down about the circle, the region "
            "covers the same cells."
        )

    def _legend(self) -> dict[str, str]:
        return super()._legend() | ({"holes": "Shaded cells belong to no region."} if self.holes else {})

    def _likenesses(self, draft: Self) -> Iterator[Self]:
        """A circle in a cell becomes a hole, which leaves a solution if that cell was all its region."""
        for y, x in draft.centres if self.holes else ():
            if y % 2 == x % 2 == 0:
                yield draft._with(centres=tuple(set(draft.centres) - {(y, x)}), holes=((y // 2, x // 2),))

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        yield self.region.half_turns(self.centres).named("symmetry")

    def draw(self, grid: Grid | None) -> Iterator[Shape]:
        return (Dot(((x + 1) / 2, (y + 1) / 2), 0.2, PAPER, INK, 0.05) for y, x in self.centres)

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self).update(centres=tuple(sorted(set(self.centres))), holes=tuple(sorted(set(self.holes))))
        check_on_board(self.holes, self.rows, self.cols, "the hole")
        for y, x in self.centres:
            if not (0 <= y < 2 * self.rows - 1 and 0 <= x < 2 * self.cols - 1):
                raise PuzzleError(f"the centre by {cell_name((y // 2, x // 2))} is off the board")

    def _clash(self) -> str | None:
        taken = dict.fromkeys(self.holes, "a centre touches the hole at")
        for centre in self.centres:
            for cell in touched(centre):
                if cell in taken:
                    return f"{taken[cell]} {cell_name(cell)}"
                taken[cell] = "two centres touch"
        return None if self.centres or len(self.holes) == self.rows * self.cols else "there are no centres"

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.spirals import drafts

        return drafts(cls, request)

    def _layout(self) -> type[Layout]:
        from puzzlecore.logic.setting.reshaping import Centres

        return Centres

    def _fingerprint(self) -> Hashable:
        points = [[0] * (2 * self.cols - 1) for _ in range(2 * self.rows - 1)]
        for y, x in self.centres:
            points[y][x] = 1
        for row, col in self.holes:
            points[2 * row][2 * col] += 2
        return self.name, canonical(points)
