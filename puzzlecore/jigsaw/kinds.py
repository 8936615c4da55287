"""Jigsaws as a kind of puzzle."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from puzzlecore.core.kind import Kind, Option
from puzzlecore.core.limits import width_and_height
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.text import Source
from puzzlecore.jigsaw.cutting import DEFAULT_EDGE, DEFAULT_SIZE, cut_pieces
from puzzlecore.jigsaw.puzzle import Jigsaw


class JigsawKind(Kind):
    name = "jigsaw"
    label = "Jigsaw"
    rules = "Turn the pieces and lay each one once, so that they cover the board with no gap or overlap."
    options = (
        Option("size", "the board's width and height in pieces", ("read",), width_and_height, "WxH"),
        Option("edge", "the cells along a piece's side, from 3 to 32", ("read", "generate"), int, "N"),
        Option("unique", "make every seam different, so that there is one solution", ("generate",)),
        Option("password", "for an encrypted zip", ("read",), str, "TEXT"),
    )

    def recognises_text(self, source: Source) -> bool:
        return re.search(r"^[ \t]*P1\s+[#\d]", source.text, re.MULTILINE) is not None

    def recognises_json(self, data: Mapping[str, Any]) -> bool:
        return "bitmaps" in data

    def read_text(self, source: Source, **options: Any) -> Sequence[Jigsaw]:
        from puzzlecore.jigsaw.reading import from_text

        return [from_text(source, options.get("size"), options.get("edge"))]

    def read_json(self, data: Mapping[str, Any], source: Source, **options: Any) -> Jigsaw:
        from puzzlecore.jigsaw.reading import from_json

        return from_json(data, source, options.get("size"), options.get("edge"))

    def read_path(self, path: str, **options: Any) -> Sequence[Jigsaw] | None:
        from puzzlecore.jigsaw.archives import is_archive, read_archive
        from puzzlecore.jigsaw.folders import read_folder
        from puzzlecore.jigsaw.reading import from_files

        if os.path.isdir(path):
            files = read_folder(path)
        elif is_archive(path):
            files = read_archive(path, options.get("password"))
        else:
            return None
        return [from_files(files, path, options.get("size"), options.get("edge"))]

    def generate(
        self, size: tuple[int, int] | None, difficulty: str | None, random: Random, run: Run, **options: Any
    ) -> Jigsaw:
        edge, unique = options.get("edge", DEFAULT_EDGE), options.get("unique", False)
        return cut_pieces(*size or DEFAULT_SIZE, edge, unique, random, run)[0]


def names() -> list[str]:
    return [JigsawKind.name]


def find(name: str) -> Kind | None:
    return JigsawKind() if name == JigsawKind.name else None
