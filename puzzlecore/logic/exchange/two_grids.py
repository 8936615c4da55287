"""A puzzle with regions as a grid of clues and then a grid of each cell's region, as janko has under "ROWS COLS"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from puzzlecore.core.errors import quoted
from puzzlecore.core.text import Source
from puzzlecore.logic.formats import sheets
from puzzlecore.logic.formats.entries import PADDING
from puzzlecore.logic.language.clues import Cages

_SIZE = re.compile(r'\s*"?([1-9][0-9]?)"?[ \t,;x]+"?\1"?[\s,;]*')
_BLANKS = (*sheets.BLANKS, "0", "")


class TwoGrids(NamedTuple):
    side: int
    clues: list[Any]
    regions: list[str]
    title: str
    line: int


class _Part(NamedTuple):
    title: str
    line: int
    side: int
    has_size: bool
    rows: list[tuple[int, str]]


def read_two_grids(source: Source, clue_in: Callable[[str], Any], expected: str) -> list[TwoGrids]:
    """Nothing, unless the text opens with two grids: under a size line, or the first of them with blanks."""
    if "=" in source.text and any("=" in line and not sheets.is_words(line) for _, line in source.content()):
        return []
    parts: list[_Part] = []
    title = ""
    for number, line in source.content():
        size = _SIZE.fullmatch(line)
        is_between = not parts or len(parts[-1].rows) >= 2 * parts[-1].side
        if size and (is_between or (int(size[1]) > 2 and parts[-1].side > 2)):
            parts.append(_Part(title, number, int(size[1]), True, []))
            title = ""
        elif sheets.is_words(line):
            title = f"{title} {line.strip(PADDING)}".strip()
        elif not sheets.is_rule(line):
            if is_between and not (parts and parts[-1].has_size):
                parts.append(_Part(title, number, len(_cells(line, None)), False, []))
                title = ""
            parts[-1].rows.append((number, line))
    if not parts or len(parts[0].rows) <= parts[0].side:
        return []
    first = parts[0]
    texts = (text for _, line in first.rows[: first.side] for _, text in _cells(line, first.side))
    if not first.has_size and (len(first.rows) < 2 * first.side or set(texts).isdisjoint((*sheets.BLANKS, "0"))):
        return []
    return [_read(source, part, clue_in, expected) for part in parts]


def _cells(line: str, side: int | None) -> list[tuple[int, str]]:
    """With their columns. Cells of one character need nothing between them."""
    fields = sheets.fields_of(line.replace("|", " "))
    if len(fields) == 1 or (len(fields) != side and all(len(text) > 1 for _, text in fields) and len(fields) < 4):
        return [(column + at, character) for column, text in fields for at, character in enumerate(text)]
    while side and len(fields) > side and not fields[-1][1]:
        fields.pop()
    return fields


def _read(source: Source, part: _Part, clue_in: Callable[[str], Any], expected: str) -> TwoGrids:
    side, rows = part.side, part.rows
    if len(rows) != 2 * side:
        message = f"expected {side} rows of clues and {side} of regions, but found {len(rows)} rows"
        raise source.error(message, part.line)

    def cells(own: list[tuple[int, str]], read: Callable[[str], Any], wanted: str, blanks: Iterable[str]) -> list[Any]:
        texts: list[str] = []
        meant = dict.fromkeys(blanks)
        for number, line in own:
            row = line.split()
            if len(row) != side or '"' in line or "," in line or ";" in line or "|" in line:
                row = [text for _, text in _cells(line, side)]
            for at, text in enumerate(row):
                if text not in meant and not meant.setdefault(text, read(text)):
                    raise source.error(f"expected {wanted}, not {quoted(text)}", number, _cells(line, side)[at][0])
            if len(row) != side:
                whose = "the size line says" if part.has_size else "the first has"
                raise source.error(f"this row has {len(row)} cells, but {whose} {side}", number)
            texts += row
        return list(map(meant.__getitem__, texts))

    clues = cells(rows[:side], clue_in, f"{expected} or -", _BLANKS)
    regions = cells(rows[side:], lambda text: Cages.NAME.fullmatch(text) and text, "a region's letter or number", ())
    return TwoGrids(side, clues, regions, part.title, part.line)
