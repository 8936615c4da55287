"""Akari as Tatham's Light Up, and on puzz.link."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from puzzlecore.logic.exchange.base import Exchange
from puzzlecore.logic.formats import puzzlink, tatham

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.akari import Akari

_URL_CELLS = {digit: "01234"[at % 5] + "." * (at // 5) for at, digit in enumerate(puzzlink.HEX[:15])}
_URL_CELLS |= {letter: "." * length for letter, length in puzzlink.SKIPS.items()} | {".": "B"}


class AkariExchange(Exchange["Akari"]):
    code = "AK"
    example = ". . . x\n. 4 . .\n. . . 0\n"
    tatham_pattern = r"\d+x\d+(b\d+)?(s\d)?(d\d)?:[a-z0-4B]*$"
    tatham_game = "lightup"
    tatham_sides = (2, Exchange.tatham_sides[1])
    puzzlink_types = ("akari", "lightup")

    def shows_in_id(self, game_id: str) -> bool:
        """It takes a number, and a plain wall or a 0, to tell its IDs from those of several other games."""
        marks = set(game_id.partition(":")[2])
        is_own = "B" in marks or "0" in tatham.cell_marks(game_id)
        return tatham.begins_as(self.tatham_pattern, game_id) and is_own and not marks.isdisjoint("01234")

    def _from_characters(self, rows: int, cols: int, board: str) -> Akari:
        return self.kind(rows, cols, [{".": None, "B": "x"}.get(text, text) for text in board])

    def _characters(self, puzzle: Akari) -> str:
        return "".join(wall or "." for wall in puzzle.walls).replace("x", "B")

    def from_tatham(self, params: str, body: str) -> Akari:
        rows, cols, _ = tatham.read_params(params, self.kind.max_side, r"(b\d+)?(s\d)?(d\d)?")
        return self._from_characters(rows, cols, tatham.read_characters(body, rows * cols, "B01234"))

    def to_tatham(self, puzzle: Akari) -> str:
        return f"{puzzle.cols}x{puzzle.rows}:{tatham.write_characters(self._characters(puzzle))}"

    def from_puzzlink(self, link: puzzlink.Link) -> Akari:
        cells, board = link.rows * link.cols, ""
        for index, character in enumerate(link.body):
            if character not in _URL_CELLS:
                raise puzzlink.unexpected(character, index)
            if len(board) >= cells and character not in puzzlink.SKIPS:
                puzzlink.check_finished(link.body[index:])
            board += _URL_CELLS[character]
        return self._from_characters(link.rows, link.cols, board[:cells].ljust(cells, "."))

    def to_puzzlink(self, puzzle: Akari) -> str:
        codes = {cells: character for character, cells in _URL_CELLS.items()}
        return "".join(codes[cells] for cells in re.findall(r"B|\d\.{0,2}|\.{1,20}", self._characters(puzzle)))
