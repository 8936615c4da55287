"""Path puzzles from text and JSON."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.grids import TokenGrid, read_grid
from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.core.text import Source
from puzzlecore.paths.board import Board, checked_board
from puzzlecore.paths.checking import HOLE, is_blank, number_in
from puzzlecore.paths.limits import MAX_PUZZLE_CELLS
from puzzlecore.paths.puzzle import PathPuzzle

_WORD = re.compile(r"[^\W\d_]{2}")


def read_puzzles(source: Source, move: str) -> list[PathPuzzle]:
    """The grids that blank lines part. Where they make no sense apart, they may be one grid with stray blank lines."""
    source = _without_comments(source)
    blocks = _blocks(source)
    if len(blocks) < 2:
        return [_from_grid(block, move) for block in blocks]
    are_rows = all(sum(not _WORD.search(line) for _, line in block.content(None)) == 1 for block in blocks)
    if are_rows:
        return [_from_grid(source, move)]
    try:
        return [_from_grid(block, move) for block in blocks]
    except PuzzleError as error:
        try:
            return [_from_grid(source, move)]
        except PuzzleError:
            raise error from None


def read_answer(source: Source) -> Grid:
    texts = _read_tokens(_without_comments(source)).texts
    return tuple(tuple(HOLE if token == HOLE else str(number_in(token) or ".") for token in row) for row in texts)


def read_object(data: Mapping[str, Any], source: Source, move: str) -> PathPuzzle:
    from puzzlecore.core.json_input import convert
    from puzzlecore.paths.schema import PuzzleObject

    given = convert(data, PuzzleObject, source)
    rows, cols = (given.shape, given.shape) if isinstance(given.shape, int) else given.shape
    _board(cols, rows, move, [], source.error)
    holes, clues = given.holes or [], given.fixed_cells or []
    for key, entries in (("holes", holes), ("fixed_cells", clues)):
        for place, entry in enumerate(entries):
            if not (0 <= entry.row < rows and 0 <= entry.col < cols):
                cell = f"row {quoted(entry.row)}, col {quoted(entry.col)}"
                raise source.error(f"{key}[{place}]: {cell} is outside {rows} rows and {cols} columns, counted from 0")
    board = _board(cols, rows, move, [(hole.row, hole.col) for hole in holes], source.error)
    numbers = [((clue.row, clue.col), clue.val) for clue in clues]
    return PathPuzzle(board, _placed(board, numbers, lambda at, text: source.error(f"fixed_cells[{at}]: {text}")))


def _without_comments(source: Source) -> Source:
    """A line that opens with # is a row, unless it has words."""
    if HOLE not in source.text:
        return source
    lines = source.lines()
    is_comment = [line.lstrip().startswith(HOLE) and _is_prose(line) for _, line in lines]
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


def _is_prose(line: str) -> bool:
    words = re.split(r"[\s,;]+", line.strip())
    return bool(_WORD.search(line)) and (2 * sum(map(_is_token, words[1:])) <= len(words) or "." not in words)


def _blocks(source: Source) -> list[Source]:
    """A block of nothing but words is the next one's title."""
    blocks, title = [], []
    for block in source.blocks(None):
        lines = block.content(None)
        if all(_is_prose(line) for _, line in lines):
            title += lines
        else:
            blocks.append(source.excerpt(title + block.lines()) if title else block)
            title = []
    return [*blocks, source.excerpt(title)] if title else blocks


def _is_token(token: str) -> bool:
    return token == HOLE or is_blank(token) or number_in(token) is not None


def _read_tokens(source: Source) -> TokenGrid:
    return read_grid(source, _is_token, "a number, . for a hidden one or # for a hole", compact=False, comment=None)


def _from_grid(source: Source, move: str) -> PathPuzzle:
    grid = _read_tokens(source)
    tokens = [((row, col), token.text) for row, line in enumerate(grid.rows) for col, token in enumerate(line)]
    holes = [cell for cell, text in tokens if text == HOLE]
    board = _board(len(grid.rows[0]), len(grid.rows), move, holes, lambda text: grid.error(text, 0, 0))
    clues = [(cell, number) for cell, text in tokens if (number := number_in(text))]
    return PathPuzzle(board, _placed(board, clues, lambda at, text: grid.error(text, *clues[at][0])), title=grid.title)


def _board(width: int, height: int, move: str, holes: list[Cell], error: Callable[[str], PuzzleError]) -> Board:
    try:
        return checked_board(width, height, move, holes, MAX_PUZZLE_CELLS)
    except PuzzleError as refusal:
        raise error(refusal.message) from None


def _placed(
    board: Board, clues: Iterable[tuple[Cell, int]], error: Callable[[int, str], PuzzleError]
) -> tuple[int, ...]:
    indexes, taken = [-1] * board.total, set(board.holes)
    for place, (cell, number) in enumerate(clues):
        if not 1 <= number <= board.total:
            raise error(place, f"{quoted(number)} is out of range: the board's numbers run from 1 to {board.total}")
        if (earlier := indexes[number - 1]) >= 0:
            raise error(place, f"{number} is given twice: it is also in {cell_name(board.cell(earlier))}")
        if cell in taken:
            raise error(place, f"{cell_name(cell)} {'is a hole' if cell in board.holes else 'has a number already'}")
        taken.add(cell)
        indexes[number - 1] = board.index(cell)
    return tuple(indexes)
