"""Grids of tokens as people type them and spreadsheets save them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.text import Source

_SEPARATORS = "\t;,"
_WORD = re.compile(r"[^\W\d_]{2}")
_RULE = re.compile(r"[\s\-=+|*.:_\u2500-\u257f]*[-=\u2500\u2501\u2550]{3}[\s\-=+|*.:_\u2500-\u257f]*")
_BAR = re.compile(r"[|!\u2502\u2503\u2551]")


class Token(NamedTuple):
    text: str
    line: int
    column: int


@dataclass(frozen=True)
class TokenGrid:
    """Rows of equal length, and the title that stood above them."""

    source: Source
    rows: tuple[tuple[Token, ...], ...]
    title: str = ""

    @property
    def texts(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(token.text for token in row) for row in self.rows)

    def error(self, message: str, row: int, col: int) -> PuzzleError:
        token = self.rows[row][col]
        return self.source.error(message, token.line, token.column)


def read_grid(
    source: Source,
    is_cell: Callable[[str], object],
    expected: str,
    *,
    blank: str = ".",
    compact: bool = True,
    ruled: bool = False,
    comment: str | None = "#",
) -> TokenGrid:
    """One grid, its cells parted by spaces, tabs, commas, semicolons or, if `compact`, nothing.

    `is_cell` says which tokens belong, and `expected` describes them in errors. A spreadsheet's empty cell becomes
    `blank`. With `ruled`, box lines drawn in are passed over.
    """
    lines = _grid_lines(source, ruled, comment)
    if not lines:
        raise source.error("there is no grid here")
    split = _splitter([line for _, line in lines], blank, compact)
    rows = [tuple(Token(text, number, column) for text, column in split(line)) for number, line in lines]
    titles = []
    while len(rows) > 1 and _is_title(lines[len(titles)][1], rows[0], len(rows[-1]), is_cell, blank):
        titles.append(lines[len(titles)][1].strip(_SEPARATORS + ' "'))
        del rows[0]
    widths = [len(row) for row in rows]
    width = max(dict.fromkeys(widths), key=widths.count)
    for row in rows:
        for token in row:
            if not is_cell(token.text):
                raise source.error(f"expected {expected}, not {quoted(token.text)}", token.line, token.column)
        if len(row) != width:
            raise source.error(f"this row has {len(row)} cells, but the others have {width}", row[0].line)
    return TokenGrid(source, tuple(rows), " ".join(titles))


def format_grid(rows: Iterable[Iterable[str]]) -> str:
    """Tokens in aligned columns, as `read_grid` reads them."""
    table = [list(row) for row in rows]
    width = max((len(token) for row in table for token in row), default=1)
    return "".join(" ".join(token.rjust(width) for token in row) + "\n" for row in table)


def _grid_lines(source: Source, ruled: bool, comment: str | None) -> list[tuple[int, str]]:
    # A row of nothing but tabs is a spreadsheet's row of empty cells, where other rows have as many.
    kept = dict(source.content(comment))
    tab_counts = {line.count("\t") for line in kept.values()} - {0}
    lines = [(number, line) for number, line in source.lines() if number in kept or line.count("\t") in tab_counts]
    if ruled:
        return [(number, _BAR.sub(" ", line)) for number, line in lines if not _RULE.fullmatch(line)]
    return lines


def _splitter(lines: list[str], blank: str, compact: bool) -> Callable[[str], list[tuple[str, int]]]:
    def mostly(holds: Callable[[str], object]) -> bool:
        return 2 * sum(bool(holds(line)) for line in lines) > len(lines)

    def by_pattern(pattern: str) -> Callable[[str], list[tuple[str, int]]]:
        return lambda line: [(match[0], match.start() + 1) for match in re.finditer(pattern, line)]

    for separator in _SEPARATORS:
        # Tabs that only indent or trail a spaced grid part nothing.
        if mostly(re.compile(separator).search) and not mostly(
            re.compile(rf"[^\s{separator}] +[^\s{separator}]").search
        ):
            return lambda line: _split_fields(line, separator, blank)
    if compact and not mostly(re.compile(r"\S\s+\S").search):
        return by_pattern(r"\S")
    return by_pattern(r"\S+")


def _split_fields(line: str, separator: str, blank: str) -> list[tuple[str, int]]:
    fields, column = [], 1
    for field in line.split(separator):
        fields.append((field.strip().strip('"').strip() or blank, column))
        column += len(field) + 1
    return fields


def _is_title(line: str, row: tuple[Token, ...], width: int, is_cell: Callable[[str], object], blank: str) -> bool:
    """Whether a leading line is words. A first row with a slip in it must stay a row, and be reported."""
    written = [token.text for token in row if token.text != blank]
    strangers = sum(not is_cell(text) for text in written)
    return bool(_WORD.search(line)) and strangers > 0 and (len(row) != width or 2 * strangers > len(written))
