"""Reading 9x9 Sudoku lines in bulk: from a list, or from a file of any length, a batch at a time."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

from puzzlecore._native import sudoku_text
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.text import Source, encoding_of
from puzzlecore.logic._sudoku_bulk import CELLS

CHUNK_BYTES = 1 << 20
MAX_LINE_CHARS = 1_000_000

_BLANKS = "0.-_*?"
_TO_DIGITS = bytes.maketrans(f"{_BLANKS}123456789".encode(), bytes(len(_BLANKS)) + bytes(range(1, 10)))
_FIRST_FIELD = re.compile(r'[\s\ufeff"]*([^\s",;:|#]*)')
# Words, but no puzzle in any other format and no setting.
_TITLE = re.compile(r"(?!.*(?:[\w.*?-]{16}|:\S|\bbox *[:=]))(?=.*[^\W\d_]{2})", re.IGNORECASE)
_LINES_SAMPLED = 100


@dataclass(frozen=True)
class Batch:
    givens: memoryview
    line_numbers: Sequence[int]


def read_lines(lines: list[Any], grids: memoryview) -> tuple[int, PuzzleError | None]:
    """Read each line into its row of `grids`. Returns how many were read, and what is wrong with the next if any."""
    index = 0
    while (index := sudoku_text.read_lines(lines, index, grids)) < len(lines):
        try:
            grids[CELLS * index : CELLS * (index + 1)] = _read_untidy(lines[index])
        except PuzzleError as error:
            return index, error
        index += 1
    return index, None


def _read_untidy(line: object) -> bytes:
    if isinstance(line, bytes):
        line = line.decode("utf-8", "replace")
    if not isinstance(line, str):
        raise PuzzleError(f"expected a string like those before it, not {quoted(line)}")
    if len(line.strip().splitlines()) > 1:
        raise PuzzleError("expected one line of 81 cells, not several lines")
    field = _FIRST_FIELD.match(line)
    assert field is not None
    if rest := field[1].lstrip(f"{_BLANKS}123456789"):
        raise PuzzleError(f"expected 1 to 9 or ., not {quoted(rest[0])}", column=field.end() - len(rest) + 1)
    if len(field[1]) != CELLS:
        where = f" before the {quoted(line[field.end()])}" if line[field.end() :].strip() else ""
        raise PuzzleError(f"expected 81 cells, not {len(field[1])}{where}")
    return field[1].encode().translate(_TO_DIGITS)


def count_lines(head: bytes) -> int:
    """How many puzzles show in a file's first chunk; 0 if it is not a file of 9x9 lines.

    A short file must hold nothing else, since the general reader can take it. A long one is judged by its start.
    """
    source = Source(head.decode(encoding_of(head), "replace"))
    lines = [line for _, line in _without_title(source.content())]
    if len(head) < CHUNK_BYTES:
        return len(lines) if _are_readable(lines) else 0
    sample = lines[:_LINES_SAMPLED]
    return len(lines) if 2 * sum(_are_readable([line]) for line in sample) > len(sample) else 0


def read_batches(head: bytes, rest: BinaryIO, name: str) -> Iterator[Batch]:
    """A file's puzzles. A bad line is raised once the puzzles before it have been given out."""
    at_start = True
    for source in _sources(head, rest, name):
        lines = source.text.removesuffix("\n").split("\n")
        numbers: Sequence[int] = range(source.first_line, source.first_line + len(lines))
        grids = memoryview(bytearray(CELLS * len(lines)))
        size, error = sudoku_text.read_lines(lines, 0, grids), None
        if size < len(lines):
            content = _without_title(source.content()) if at_start else source.content()
            numbers, lines = [number for number, _ in content], [line for _, line in content]
            size, error = read_lines(lines, grids[: CELLS * len(lines)])
        if size:
            at_start = False
            yield Batch(grids[: CELLS * size], numbers[:size])
        if error is not None:
            raise source.error(error.message, numbers[size], error.column)


def _sources(head: bytes, rest: BinaryIO, name: str) -> Iterator[Source]:
    """The text, in runs of whole lines."""
    chunks = chain([head], iter(partial(rest.read, CHUNK_BYTES), b""))
    text, line = "", 1
    for more in codecs.iterdecode(chunks, encoding_of(head), "replace"):
        text += more
        # A carriage return at the very end may be the first part of a line end.
        end = max(text.rfind("\n"), text.rstrip("\r").rfind("\r")) + 1
        if end:
            source = Source(text[:end], name, line)
            yield source
            text, line = text[end:], line + source.text.count("\n")
        if len(text) > MAX_LINE_CHARS:
            raise PuzzleError(f"the line is too long; the limit is {MAX_LINE_CHARS:,} characters", name, line)
    yield Source(text, name, line)


def _without_title(content: list[tuple[int, str]]) -> list[tuple[int, str]]:
    return content[1:] if content and _TITLE.match(content[0][1][:1000]) else content


def _are_readable(lines: list[str]) -> bool:
    # The length is tried first so that a file of short lines is given no room.
    return (
        all(len(line) >= CELLS for line in lines)
        and not read_lines(lines, memoryview(bytearray(CELLS * len(lines))))[1]
    )
