"""Futoshiki as Tatham's Unequal, and typed as it is printed, with its signs between the cells."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.margins import Extent, Fit, any_shape
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange.base import Exchange
from puzzlecore.logic.exchange.printed_signs import read_printed
from puzzlecore.logic.formats import tatham
from puzzlecore.logic.geometry import all_cells, beside

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.futoshiki import Futoshiki

_SIDES = "URDL"  # in the order of `beside`
_FIELD = re.compile(r"([0-9]{1,3})([URDL]*)")


class FutoshikiExchange(Exchange["Futoshiki"]):
    code = "FU"
    example = "1 2^ . .\n. . .v .\n3 . . .\n. . .> .\n"
    tatham_pattern = r"\d+(d.)?:(\d+[URDL]*,){3,}\d+[URDL]*,?$"
    tatham_game = "unequal"
    tatham_sides = (3, 32)

    def fit(self, extent: Extent) -> Fit:
        return any_shape(extent) if extent.rows == extent.cols else Fit.IMPOSSIBLE

    def shows_in_json(self, data: Mapping[str, Any]) -> bool:
        return "signs" in data and self.has_only_own_keys(data)

    def from_own_layout(self, source: Source) -> list[Futoshiki]:
        return [self.kind(it.side, it.givens, it.signs, title=it.title) for it in read_printed(source)]

    def from_tatham(self, params: str, body: str) -> Futoshiki:
        rows, cols, is_adjacent = tatham.read_params(params, self.kind.max_side, "a?")
        if is_adjacent:
            raise PuzzleError(tatham.unsupported("Unequal (Adjacent)"))
        side, fields = self.kind._side_of(rows, cols), body.removesuffix(",").split(",")
        if len(fields) != side**2:
            raise PuzzleError(f"the game ID describes {len(fields)} cells, but the board has {side**2}")
        givens: list[int | None] = [None] * side**2
        pairs = []
        for at, field in enumerate(fields):
            if field == "0":
                continue
            cell = divmod(at, side)
            if not (found := _FIELD.fullmatch(field)):
                raise PuzzleError(f"{cell_name(cell)} must be a number and any of U, R, D and L, not {quoted(field)}")
            givens[at] = int(found[1]) or None
            for letter in found[2]:
                pairs.append((beside(cell)[_SIDES.index(letter)], cell))
        return self.kind(side, givens, pairs)

    def to_tatham(self, puzzle: Futoshiki) -> str:
        pairs = set(puzzle.signs.pairs)

        def field(cell: Cell) -> str:
            smaller = (letter for letter, other in zip(_SIDES, beside(cell), strict=True) if (other, cell) in pairs)
            return f"{puzzle.givens.at(cell) or 0}{''.join(smaller)},"

        return f"{puzzle.size}:{''.join(map(field, all_cells(*puzzle.shape)))}"
