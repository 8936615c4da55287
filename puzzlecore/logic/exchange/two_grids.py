"""The janko layout of a puzzle with regions: "ROWS COLS", a grid of clues, and a grid of each cell's region."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from puzzlecore.core.errors import quoted
from puzzlecore.core.text import Source
from puzzlecore.logic.formats import sheets
from puzzlecore.logic.language.clues import Cages

_SIZE = re.compile(r"\s*([1-9][0-9]?)[ \t]+\1\s*")


class TwoGrids(NamedTuple):
    side: int
    clues: list[Any]
    regions: list[str]
    title: str
    line: int


def read_two_grids(source: Source, clue_in: Callable[[str], Any], expected: str) -> list[TwoGrids]:
    """Nothing, unless the text opens with a size line that has more than one grid under it."""
    parts: list[tuple[str, list[tuple[int, str]]]] = []
    title, wanted = "", 0
    for number, line in source.content():
        size = _SIZE.fullmatch(line)
        if size and (not wanted or int(size[1]) > 2):
            parts.append((title, [(number, line)]))
            title, wanted = "", 2 * int(size[1])
        elif sheets.is_words(line):
            title = f"{title} {line.strip()}".strip()
        elif not parts or "=" in line:
            return []
        else:
            parts[-1][1].append((number, line))
            wanted = max(wanted - 1, 0)
    if not parts or len(parts[0][1]) - 1 <= int(parts[0][1][0][1].split()[0]):
        return []
    return [_read(source, title, lines, clue_in, expected) for title, lines in parts]


def _read(
    source: Source, title: str, lines: list[tuple[int, str]], clue_in: Callable[[str], Any], expected: str
) -> TwoGrids:
    (first, head), *rows = lines
    side = int(head.split()[0])
    if len(rows) != 2 * side:
        raise source.error(f"expected {side} rows of clues and {side} of regions, but found {len(rows)} rows", first)

    def cells(own: list[tuple[int, str]], read: Callable[[str], Any], wanted: str, blanks: Iterable[str]) -> list[Any]:
        texts: list[str] = []
        meant = dict.fromkeys(blanks)
        for number, line in own:
            row = line.split()
            for text in row:
                if text not in meant and not meant.setdefault(text, read(text)):
                    wrong = next(found for found in re.finditer(r"\S+", line) if found[0] == text)
                    raise source.error(f"expected {wanted}, not {quoted(text)}", number, wrong.start() + 1)
            if len(row) != side:
                raise source.error(f"this row has {len(row)} cells, but the size line says {side}", number)
            texts += row
        return list(map(meant.__getitem__, texts))

    clues = cells(rows[:side], clue_in, f"{expected} or -", sheets.BLANKS)
    regions = cells(rows[side:], lambda text: Cages.NAME.fullmatch(text) and text, "a region's number", ())
    return TwoGrids(side, clues, regions, title, first)
