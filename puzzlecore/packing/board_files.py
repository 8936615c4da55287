"""Files with one board a line, which can have millions of lines."""

from __future__ import annotations

import os
import re
from itertools import islice
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.running import Run
from puzzlecore.core.text import Source
from puzzlecore.packing.boards import Boards, SolutionBoards, StartBoards
from puzzlecore.packing.limits import MAX_BOARDS_BYTES
from puzzlecore.packing.native import as_numbers, kernel, numbers

if TYPE_CHECKING:
    from puzzlecore.packing.game import Game
    from puzzlecore.packing.model.layout import Layout

_LINES_WORTH_A_THREAD = 10_000
_FIRST_WORD = re.compile(r'[^\s,;"]+')


def read_boards(game: Game, path: str, limit: int | None) -> Boards[Any]:
    return boards_in(game, read_bytes(path), path, limit)


def boards_in(game: Game, data: bytes, path: str, limit: int | None) -> Boards[Any]:
    layout = game._layout
    records, width = None, layout.gap + 1
    if layout.name_length == 1 and all(piece.copies == 1 for piece in layout.pieces):
        records = _read_clean_lines(layout, data, limit)
        if records is None:
            records = _read_untidy_lines(layout, Source(data, path), limit)
    titles: list[str] = []
    if records is None:
        records, width, titles = _read_any_boards(layout, Source(data, path), limit)
    first = {layout.piece_of_row[row] for row in as_numbers(records)[:width] if row < len(layout.rows)}
    covered = {c for row in as_numbers(records)[:width] if row < len(layout.rows) for c in layout.rows.cells_of(row)}
    missing = game._letters([piece.letter for at, piece in enumerate(layout.pieces) if at not in first and piece.least])
    has_gaps = not covered | layout.optional_cells >= set(range(len(layout.points)))
    has_optional_pieces = any(piece.least < (piece.copies or 0) for piece in layout.pieces)
    if records and has_gaps and (missing or has_optional_pieces):
        return StartBoards(game, records, width, "", titles)
    return SolutionBoards(game, records, width, (), missing if records else "", has_gaps)


def read_bytes(path: str) -> bytes:
    if not os.path.isfile(path):  # a pipe has no size to check beforehand
        return Source.from_file(path).text.encode()
    if os.path.getsize(path) > MAX_BOARDS_BYTES:
        raise PuzzleError(f"the file is too large; the limit is {MAX_BOARDS_BYTES >> 30} GB", path)
    with open(path, "rb") as file:
        return file.read()


def _read_lines(layout: Layout, data: bytes, stride: int) -> tuple[bytes, int]:
    """The records of the lines before the first unsound one, and how many those are."""
    run, count = Run(), len(data) // stride
    reader = kernel.Reader(layout.solution_painter, len(layout.blank), b"-_.", b"X#")
    shares = max(1, min(run.threads, count // _LINES_WORTH_A_THREAD))
    bounds = [count * share // shares for share in range(shares + 1)]
    text = memoryview(data)
    parts = run.together(
        lambda at: reader.read(text[bounds[at] * stride : bounds[at + 1] * stride], stride, run), shares
    )
    run.raise_if_stopped()
    last = next((at for at, (_, sound) in enumerate(parts) if bounds[at] + sound < bounds[at + 1]), shares - 1)
    return b"".join([records for records, _ in parts[: last + 1]]), bounds[last] + parts[last][1]


def _read_clean_lines(layout: Layout, data: bytes, limit: int | None) -> bytes | None:
    """The records of lines that are all sound and end alike, straight from the file's bytes; else None."""
    length, stride = len(layout.blank), data.find(b"\n") + 1
    if stride <= length or data[length:stride] not in (b"\n", b"\r\n", b" 1\n", b" 1\r\n"):
        return None
    data = data if limit is None else data[: limit * stride]
    count = len(data) // stride
    if len(data) % stride or any(data[at::stride].count(data[at : at + 1]) != count for at in range(length, stride)):
        return None
    records, sound = _read_lines(layout, data, stride)
    return records if sound == count else None


def _read_untidy_lines(layout: Layout, source: Source, limit: int | None) -> bytes | None:
    """The same after tidying, with an error for the first line at fault. None if most lines are not whole boards."""
    from puzzlecore.packing.text.drawings import drawing_of_line
    from puzzlecore.packing.text.placing import rows_of

    length = len(layout.blank)
    lines = [(number, _FIRST_WORD.findall(line)[:1]) for number, line in source.content(None)]
    words = [(number, word[0]) for number, word in lines if word]
    if 2 * sum(len(word) == length for _, word in words) <= len(words):
        return None
    has_title = len(words[0][1]) < length // 2 and not set(words[0][1]) <= {*layout.piece_index, *"-_X"}
    words = words[has_title:][:limit]
    text = "".join([word if len(word) == length else "?" * length for _, word in words])
    records, sound = _read_lines(layout, text.encode("ascii", "replace"), length)
    if sound == len(words):
        return records
    rows_of(layout, drawing_of_line(layout, *words[sound], source))
    return None


def _read_any_boards(layout: Layout, source: Source, limit: int | None) -> tuple[bytes, int, list[str]]:
    from puzzlecore.packing.text.drawings import drawings
    from puzzlecore.packing.text.placing import rows_of

    drawn = [(rows_of(layout, drawing), drawing.title) for drawing in islice(drawings(layout, source), limit)]
    boards = [rows for rows, _ in drawn]
    width = max([1, *map(len, boards)])
    padding = (len(layout.rows),) * width
    records = numbers([row for rows in boards for row in (rows + padding)[:width]]).tobytes()
    return records, width, [title for _, title in drawn]
