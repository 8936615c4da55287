"""Jigsaw Sudoku as Tatham's Solo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlecore.logic.exchange import solo
from puzzlecore.logic.exchange.caged import CagedExchange
from puzzlecore.logic.exchange.walls import write_walls
from puzzlecore.logic.formats import tatham

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.jigsaw_sudoku import JigsawSudoku


class JigsawSudokuExchange(CagedExchange["JigsawSudoku"]):
    code = "JS"
    example = "A=4 B B B=2\nA A B C\nA D C C\nD=2 D D C=1\n"
    tatham_pattern = r"\d+(x\d+)?j(?![kx])\w*:"
    tatham_game = "solo"
    tatham_sides = (4, 31)

    def from_tatham(self, params: str, body: str) -> JigsawSudoku:
        game = solo.game_in(params, body, self.kind.max_side, only="j")
        return self.kind(game.size, game.regions, [given or None for given in game.givens])

    def to_tatham(self, puzzle: JigsawSudoku) -> str:
        givens = tatham.write_numbers(given or 0 for given in puzzle.givens)
        return f"{puzzle.size}j:{givens},{write_walls(puzzle.regions)}"
