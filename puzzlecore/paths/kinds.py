"""Kixote, Hidato and Numbrix: one puzzle with three moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, unknown_name
from puzzlecore.core.kind import Kind, Option
from puzzlecore.core.wishes import CLUES, TECHNIQUE, clue_counts
from puzzlecore.paths.names import DIFFICULTIES, KIND_OF_MOVE, TECHNIQUES

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle
    from puzzlecore.core.randomness import Random
    from puzzlecore.core.running import Run
    from puzzlecore.core.scene import Cell
    from puzzlecore.core.text import Source


def _holes_in(word: str) -> int | list[Cell]:
    from puzzlecore.paths.board import cells_in

    return int(word) if word.strip().isdecimal() else cells_in(word)


def _technique_in(options: Mapping[str, Any]) -> str | None:
    if (word := options.get("technique")) is None:
        return None
    if (name := "-".join(str(word).lower().replace("_", " ").split())) not in TECHNIQUES:
        raise PuzzleError(unknown_name("technique", word, list(TECHNIQUES)))
    return name


class PathKind(Kind):
    difficulties = DIFFICULTIES
    default_difficulty = "medium"
    options = (
        Option("holes", "how many holes, or which, as in 'r1c1 r4c5'", ("generate",), _holes_in, "HOLES"),
        CLUES,
        TECHNIQUE,
    )

    def __init__(self, move: str, side: int, apart: str) -> None:
        self.name = KIND_OF_MOVE[move]
        self.label = self.name.capitalize()
        self.rules = f"Write a number in each empty cell, so that they run from 1 to the last, each {apart}."
        self.move = move
        self._side = side

    def read_text(self, source: Source, **options: Any) -> Sequence[Puzzle]:
        from puzzlecore.paths.reading import read_puzzles

        return read_puzzles(source, self.move)

    def read_json(self, data: Mapping[str, Any], source: Source, **options: Any) -> Puzzle:
        from puzzlecore.paths.reading import read_object

        return read_object(data, source, self.move)

    def generate(
        self, size: tuple[int, int] | None, difficulty: str | None, random: Random, run: Run, **options: Any
    ) -> Puzzle:
        from puzzlecore.paths.setting import Wish, make_puzzle

        holes, clues = options.get("holes"), options.get("clues")
        counts = None if clues is None else clue_counts(clues)
        wish = Wish(difficulty or "medium", counts, _technique_in(options))
        return make_puzzle(
            self.move, size or (self._side, self._side), () if holes is None else holes, wish, random, run
        )

    def usual_difficulty(self, size: tuple[int, int] | None, run: Run, options: Mapping[str, Any]) -> str | None:
        technique = _technique_in(options)
        return DIFFICULTIES[TECHNIQUES[technique]] if technique else self.default_difficulty


_KINDS = (
    PathKind("knight", 8, "a knight's move from the one before"),
    PathKind("king", 8, "touching the one before at a side or a corner"),
    PathKind("orthogonal", 9, "directly above, below or beside the one before"),
)


def names() -> list[str]:
    return [kind.name for kind in _KINDS]


def find(name: str) -> Kind | None:
    return next((kind for kind in _KINDS if kind.name == name), None)
