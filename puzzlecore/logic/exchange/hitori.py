"""Hitori as Tatham's Singles, and on puzz.link."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.margins import Extent, Fit, any_shape
from puzzlecore.logic.exchange.base import Exchange
from puzzlecore.logic.formats import puzzlink, tatham
from puzzlecore.logic.formats.tatham import DIGITS

if TYPE_CHECKING:
    from puzzlecore.logic.kinds.hitori import Hitori

_URL_BASE = 36


class HitoriExchange(Exchange["Hitori"]):
    code = "HI"
    example = "3 2 2 3\n1 2 4 3\n2 1 1 2\n2 1 3 2\n"
    tatham_pattern = r"\d+x\d+(d[a-z])?:\w"
    tatham_game = "singles"
    tatham_sides = (2, len(DIGITS) - 1)
    puzzlink_types = ("hitori",)

    def fit(self, extent: Extent) -> Fit:
        """A whole row or column without numbers is a margin."""
        return Fit.CERTAIN if extent.written.total() == extent.rows * extent.cols else any_shape(extent)

    def shows_in_id(self, game_id: str) -> bool:
        """A character for each cell, and none above the longer side."""
        width, height, body = tatham.plain_board(game_id)
        is_in_range = set(body) <= set(DIGITS[1 : 1 + max(width, height)])
        return is_in_range and len(body) == width * height and not set(body).isdisjoint(DIGITS[:10])

    def from_tatham(self, params: str, body: str) -> Hitori:
        rows, cols, _ = tatham.read_params(params, self.kind.max_side)
        for index, character in enumerate(body, 1):
            if character not in DIGITS:
                raise PuzzleError(f"unexpected {quoted(character)} at character {index} of the game ID's board")
        if len(body) != rows * cols:
            raise PuzzleError(f"the game ID describes {len(body)} cells, but the board has {rows * cols}")
        return self.kind(rows, cols, list(map(DIGITS.index, body)))

    def to_tatham(self, puzzle: Hitori) -> str:
        if None in puzzle.numbers or max(puzzle.numbers) >= len(DIGITS):
            raise tatham.cannot_hold(f"a cell with no number, or with one above {len(DIGITS) - 1}")
        return f"{puzzle.cols}x{puzzle.rows}:{''.join(DIGITS[number] for number in puzzle.numbers)}"

    def tatham_limit(self, puzzle: Hitori) -> str | None:
        fits = min(puzzle.numbers) >= 1 and max(puzzle.numbers) <= max(puzzle.shape)
        return super().tatham_limit(puzzle) or (None if fits else f"numbers from 1 to {max(puzzle.shape)}")

    def from_puzzlink(self, link: puzzlink.Link) -> Hitori:
        numbers: list[int | None] = []
        cells = link.rows * link.cols
        for item in re.finditer(r"(-[0-9a-z]{2}|[0-9a-z])|([.%@])|.", link.body):
            if len(numbers) == cells:
                puzzlink.check_finished(link.body[item.start() :])
            if not item.lastindex:
                raise puzzlink.unexpected(item[0], item.start())
            numbers.append(int(item[1].lstrip("-"), _URL_BASE) if item[1] else None)
        return self.kind(link.rows, link.cols, numbers + [None] * (cells - len(numbers)))

    def to_puzzlink(self, puzzle: Hitori) -> str:
        def written(number: int) -> str:
            high, low = divmod(number, _URL_BASE)
            if high >= _URL_BASE:
                raise puzzlink.cannot_hold(f"a number above {_URL_BASE**2 - 1}")
            return f"-{DIGITS[high]}{DIGITS[low]}" if high else DIGITS[low]

        return "".join("." if number is None else written(number) for number in puzzle.numbers)
