"""Zukei as a kind of puzzle."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.kind import Kind, Option
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.text import Source
from puzzlecore.zukei.grading import DIFFICULTIES
from puzzlecore.zukei.puzzle import ANY_SHAPE, Zukei
from puzzlecore.zukei.shapes import SHAPES, shape_named


class ZukeiKind(Kind):
    name = "zukei"
    label = "Zukei"
    rules = (
        "Find the dots that are the corners of the named shape. It may be tilted, and other dots may lie on or in it."
    )
    difficulties = DIFFICULTIES
    default_difficulty = "medium"
    options = (
        Option("find", "the shape to find; to generate a mix, several with commas", ("read", "generate"), str, "SHAPE"),
        Option("inclusive", "give a figure every name that fits, so that a square is a rectangle", ("read",)),
    )

    def recognises_text(self, source: Source) -> bool:
        return re.search(r'^[ \t"]*find[ \t]*:', source.text, re.MULTILINE | re.IGNORECASE) is not None

    def recognises_json(self, data: Mapping[str, Any]) -> bool:
        return "find" in data

    def read_text(self, source: Source, **options: Any) -> Sequence[Zukei]:
        from puzzlecore.zukei.reading import read_text

        return [_overridden(puzzle, options) for puzzle in read_text(source)]

    def read_json(self, data: Mapping[str, Any], source: Source, **options: Any) -> Zukei:
        from puzzlecore.zukei.reading import read_json

        return _overridden(read_json(data, source), options)

    def generate(
        self, size: tuple[int, int] | None, difficulty: str | None, random: Random, run: Run, **options: Any
    ) -> Zukei:
        from puzzlecore.zukei.generating import generate_zukei

        wanted = options.get("find")
        if wanted is None or wanted == ANY_SHAPE:
            wanted = SHAPES
        shapes = sorted(map(shape_named, wanted if isinstance(wanted, (list, tuple, set)) else str(wanted).split(",")))
        if not shapes:
            raise PuzzleError("find must name at least one shape")
        return generate_zukei(size, difficulty or self.default_difficulty, shapes, random, run)


def _overridden(puzzle: Zukei, options: Mapping[str, Any]) -> Zukei:
    given = {name: value for name, value in options.items() if value is not None}
    return replace(puzzle, **given) if given else puzzle


def names() -> list[str]:
    return [ZukeiKind.name]


def find(name: str) -> Kind | None:
    return ZukeiKind() if name == ZukeiKind.name else None
