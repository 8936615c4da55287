"""Each bundled game as a kind of puzzle, and "packing" for any other."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.kind import Kind, Option
from puzzlecore.packing import catalogue
from puzzlecore.packing.catalogue import CUSTOM

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle
    from puzzlecore.core.randomness import Random
    from puzzlecore.core.running import Run
    from puzzlecore.core.text import Source
    from puzzlecore.packing.game import Game

DIFFICULTIES = ("starter", "junior", "expert", "master", "wizard")

_RULES = "Fill the board with the pieces, leaving no gap and no overlap. The pieces that are shown stay where they are."
_OPTIONS = (
    Option("without", "leave out the pieces with these letters", ("read", "generate"), str, "LETTERS"),
    Option("gaps", "place every piece, and let cells stay empty", ("read",)),
    Option("distinct", "one solution of each class under the board's symmetries", ("search",)),
    Option("memory", "megabytes for remembered states", ("search",), int, "MB"),
)
_SIZE = Option("size", "another box for the pieces, as in 12x5 or 5x4x3", ("read",), str, "WxH")
_DATE = Option("date", "the day to leave showing, as in 2026-01-25 (default: today)", ("read", "generate"), str, "DATE")


def names() -> list[str]:
    return [*catalogue.BUNDLED, CUSTOM]


def find(name: str) -> Kind | None:
    if bundled := catalogue.bundled_name(name):
        return GameKind(bundled)
    if name == CUSTOM:
        return GameKind(CUSTOM)
    if name.lower().endswith((".json", ".json5")) or _holds_a_game(name):
        from puzzlecore.packing.game import load_game

        return GameKind(CUSTOM, load_game(name))
    return None


def _holds_a_game(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return b"abbreviation" in file.read(1 << 16)


class GameKind(Kind):
    difficulties = DIFFICULTIES
    default_difficulty = "junior"
    formats = ("line",)

    def __init__(self, name: str, game: Game | None = None) -> None:
        self.name = name
        self._loaded = game
        self._data = game._data if game is not None else {} if name == CUSTOM else catalogue.read_bundled(name)
        self.label = self._data.get("name") or "Packing puzzle"
        self.rules = self._data.get("rules") or _RULES
        takes_date = not self._data or catalogue.is_calendar(self._data)
        self.options = _OPTIONS + (_SIZE,) * ("board" not in self._data) + (_DATE,) * takes_date

    def game(self, size: Any = None, date: Any = None) -> Game:
        from puzzlecore.packing.game import load_game

        if not self._data:
            raise PuzzleError(f"give a game's file in place of {CUSTOM!r}")
        return load_game(self._loaded or self.name, size=size, date=date)

    def recognises_text(self, source: Source) -> bool:
        if not self._data:
            return re.search(r"^game: *\{", source.text, re.MULTILINE) is not None
        # Other kinds write X, O and I too, so it takes another of the game's letters, in a board that reads as legal.
        letters = "".join(piece["abbreviation"] for piece in self._data["pieces"])
        telling = re.sub("[XOI]", "", letters)
        row = rf"^(?=.*[{telling}])[-_|X{letters}]{{{self._data['width']},}}+(?: 1)?[ \t]*$"
        if not telling or not re.search(row, source.text[:4096], re.MULTILINE):
            return False
        try:
            return bool(self.read_text(source))
        except PuzzleError:
            return False

    def recognises_json(self, data: Mapping[str, Any]) -> bool:
        return not self._data and ("pieces" in data or isinstance(data.get("game"), dict))

    def read_text(self, source: Source, **options: Any) -> Sequence[Puzzle]:
        from puzzlecore.packing.reading import read_text

        return read_text(self.game() if self._data else None, source, **options)

    def read_json(self, data: Mapping[str, Any], source: Source, **options: Any) -> Puzzle:
        from puzzlecore.packing.reading import read_json

        return read_json(self.game() if self._data else None, data, source, **options)

    def blank(self, size: Any = None, date: Any = None, **options: Any) -> Puzzle | None:
        return self.game(size, date).puzzle(**options) if self._data else None

    def generate(
        self, size: tuple[int, int] | None, difficulty: str | None, random: Random, run: Run, **options: Any
    ) -> Puzzle:
        from puzzlecore.packing.challenges import make_challenge

        blank = self.game(size, options.get("date")).puzzle(without=options.get("without", ""))
        return make_challenge(blank, difficulty or self.default_difficulty, random, run)
