"""Calcudoku as Tatham's Keen."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.logic.exchange.caged import CagedExchange
from puzzlecore.logic.exchange.walls import read_walls, write_walls
from puzzlecore.logic.formats import tatham

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.calcudoku import Calcudoku

_SIGNS = {"a": "+", "s": "-", "m": "*", "d": "/"}
_LETTERS = {sign: letter for letter, sign in _SIGNS.items()} | {"": "a"}


class CalcudokuExchange(CagedExchange["Calcudoku"]):
    code = "CD"
    example = "A=2- A B=2/\nC=12* C B\nC D=3* D\n"
    tatham_pattern = r"\d+(d.)?m?:[a-z_\d]+,[asmd]\d"
    tatham_game = "keen"
    tatham_sides = (3, 9)

    def from_tatham(self, params: str, body: str) -> Calcudoku:
        side = self.kind._side_of(*tatham.read_params(params, self.kind.max_side, r"(?:d[a-z])?m?")[:2])
        if body.count(",") != 1:
            raise PuzzleError("this game ID needs 2 parts between commas: cage walls, clues")
        walls, clues = body.split(",")
        cages, targets = read_walls(walls, side, has_repeats=True), []
        for clue in re.findall(r"[^0-9][0-9]*|[0-9]+", clues):
            if clue[0] not in _SIGNS or not clue[1:]:
                raise PuzzleError(f"a clue of the game ID is a, s, m or d and then a number, not {quoted(clue)}")
            targets.append(clue[1:] + _SIGNS[clue[0]])
        firsts = sorted(set(cages))
        if len(targets) != len(firsts):
            raise PuzzleError(f"the game ID has {len(targets)} clues for {len(firsts)} cages")
        return self.kind(side, cages, map(dict(zip(firsts, targets, strict=True)).get, range(side**2)))

    def to_tatham(self, puzzle: Calcudoku) -> str:
        clues = puzzle._cage_targets()
        if any(cage[1:] and not sign for cage, (_, sign) in zip(puzzle.cages.groups, clues, strict=True)):
            raise tatham.cannot_hold("a target with no operation")
        written = "".join(f"{_LETTERS[sign]}{target}" for target, sign in clues)
        return f"{puzzle.size}:{write_walls(puzzle.cages, has_repeats=True)},{written}"
