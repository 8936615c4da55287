"""A grid of numbers as text: its tokens, comments and prose, and an answer written in them."""

from __future__ import annotations

import re

from puzzlecore.core.grids import TokenGrid, read_grid
from puzzlecore.core.labels import without_labels
from puzzlecore.core.margins import Fitting
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.text import Source
from puzzlecore.paths.checking import HOLE, is_blank, marks_in, marks_token, number_in

WORD = re.compile(r"[^\W\d_]{2}")
CROSSES = ("x", "X")
# What stands for a hole in some files and for a hidden number in others, the likeliest hole first.
EITHER = ("-1", "*", "", ".", "-", "0", "_", "?")


def read_answer(source: Source) -> Grid:
    expected = "a number, . for a hidden one, # for a hole or pencil marks such as ?4+12"
    source = without_comments(without_labels(source))
    grid = read_grid(
        source, lambda text: _is_token(text) or marks_in(text), expected, blank="", compact=False, comment=None
    )
    return tuple(tuple(map(_answer_token, row)) for row in grid.texts)


def _answer_token(text: str) -> str:
    if marks := marks_in(text):
        return marks_token(marks)
    return HOLE if text in (HOLE, *CROSSES) else str(number_in(text) or ".")


def read_tokens(source: Source, fitting: Fitting) -> TokenGrid:
    expected = "a number, . for a hidden one or # for a hole"
    return read_grid(source, _is_token, expected, blank="", compact=False, comment=None, fitting=fitting)


def without_comments(source: Source) -> Source:
    """A line that opens with # is a row, unless it has words."""
    if HOLE not in source.text:
        return source
    lines = source.lines()
    is_comment = [line.lstrip().startswith(HOLE) and is_prose(line) for _, line in lines]
    if not any(is_comment):
        return source
    kept = [(number, line) for (number, line), comment in zip(lines, is_comment, strict=True) if not comment]
    return _Lines(source, kept)


class _Lines(Source):
    """Some lines of a source. Unlike an excerpt, it has no blank line where one was left out."""

    def __init__(self, source: Source, lines: list[tuple[int, str]]) -> None:
        super().__init__("\n".join(line for _, line in lines), source.name, source.first_line)
        self._lines = lines

    def lines(self) -> list[tuple[int, str]]:
        return self._lines


def is_prose(line: str) -> bool:
    words = re.split(r"[\s,;]+", line.strip())
    return bool(WORD.search(line)) and (2 * sum(map(_is_token, words[1:])) <= len(words) or "." not in words)


def _is_token(token: str) -> bool:
    return number_in(token) is not None or token in (HOLE, *CROSSES, *EITHER) or is_blank(token)
