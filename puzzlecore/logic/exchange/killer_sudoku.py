"""Killer Sudoku as Tatham's Solo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlecore.logic.exchange import solo
from puzzlecore.logic.exchange.caged import CagedExchange
from puzzlecore.logic.exchange.walls import write_walls
from puzzlecore.logic.formats import tatham

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.killer_sudoku import KillerSudoku


class KillerSudokuExchange(CagedExchange["KillerSudoku"]):
    code = "KS"
    example = "A=6 B=4 C=7 D=3\nA A C D\nE=6 F=3 F G=7\nE H=4 H G\n"
    tatham_pattern = r"\d+(x\d+)?k(?![jx])\w*:"
    tatham_game = "solo"
    tatham_sides = (4, 9)

    def from_tatham(self, params: str, body: str) -> KillerSudoku:
        game = solo.game_in(params, body, self.kind.max_side, only="k")
        sums, givens = ([value or None for value in values] for values in (game.sums, game.givens))
        return self.kind(game.size, game.cages, sums, givens, game.box and game.box[0])

    def to_tatham(self, puzzle: KillerSudoku) -> str:
        if 1 in puzzle.box:
            raise tatham.cannot_hold("boxes that are single lines")
        givens, sums = (tatham.write_numbers(each or 0 for each in layer) for layer in (puzzle.givens, puzzle.sums))
        return f"{puzzle.box[0]}x{puzzle.box[1]}k:{givens},{write_walls(puzzle.cages)},{sums}"
