"""Path puzzles from text and JSON."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

from puzzlecore.core import saved_games
from puzzlecore.core.errors import PuzzleError, PuzzleWarning, quoted
from puzzlecore.core.labels import without_labels
from puzzlecore.core.margins import Extent, Fit, any_shape
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell
from puzzlecore.core.size_lines import read_sized
from puzzlecore.core.text import Source
from puzzlecore.paths.board import Board, checked_board
from puzzlecore.paths.checking import HOLE, number_in
from puzzlecore.paths.clashes import plain_reason
from puzzlecore.paths.limits import MAX_PUZZLE_CELLS
from puzzlecore.paths.names import KIND_OF_MOVE
from puzzlecore.paths.puzzle import PathPuzzle
from puzzlecore.paths.tokens import CROSSES, EITHER, WORD, is_prose, read_tokens, without_comments


def read_puzzles(source: Source, move: str) -> list[PathPuzzle]:
    saved_games.refuse(source, KIND_OF_MOVE[move])
    return read_sized(
        without_labels(source),
        lambda part, _: _read_grids(part, move),
        lambda puzzle: (puzzle.height, puzzle.width),
        lambda line: WORD.search(line) and is_prose(line),
    )


def _read_grids(source: Source, move: str) -> list[PathPuzzle]:
    """The grids that blank lines part. Where they make no sense apart, they may be one grid with stray blank lines."""
    source = without_comments(source)
    blocks = _blocks(source)
    if len(blocks) < 2:
        return [_from_grid(block, move) for block in blocks]
    are_rows = all(sum(not WORD.search(line) for _, line in block.content(None)) == 1 for block in blocks)
    if are_rows:
        return [_from_grid(source, move)]
    try:
        return [_from_grid(block, move) for block in blocks]
    except PuzzleError as error:
        try:
            return [_from_grid(source, move)]
        except PuzzleError:
            raise error from None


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


def _blocks(source: Source) -> list[Source]:
    """A block of nothing but words is the next one's title."""
    blocks, title = [], []
    for block in source.blocks(None):
        lines = block.content(None)
        if all(is_prose(line) for _, line in lines):
            title += lines
        else:
            blocks.append(source.excerpt(title + block.lines()) if title else block)
            title = []
    return [*blocks, source.excerpt(title)] if title else blocks


def _fit(extent: Extent) -> Fit:
    """No number is given twice, and the largest is mostly the last."""
    numbers = {number: times for text, times in extent.written.items() if (number := number_in(text))}
    room = extent.rows * extent.cols - sum(extent.written[mark] for mark in (HOLE, *CROSSES))
    if max(numbers.values(), default=0) > 1 or max(numbers, default=0) > room:
        return Fit.IMPOSSIBLE
    return Fit.CERTAIN if max(numbers, default=0) == room else any_shape(extent)


def _from_grid(source: Source, move: str) -> PathPuzzle:
    grid = read_tokens(source, _fit)
    tokens = {(row, col): token.text for row, line in enumerate(grid.rows) for col, token in enumerate(line)}
    numbers = {text: number for text in set(tokens.values()) if (number := number_in(text))}
    spellings = {text: _mark(text) for text in set(tokens.values()).difference(numbers)}
    clues = [(cell, numbers[text]) for cell, text in tokens.items() if text in numbers]
    marks = {cell: spellings[text] for cell, text in tokens.items() if text in spellings}

    def with_holes(hole_marks: Container[str]) -> PathPuzzle:
        holes = [cell for cell, mark in marks.items() if mark in hole_marks]
        board = _board(len(grid.rows[0]), len(grid.rows), move, holes, lambda text: grid.error(text, 0, 0))
        placed = _placed(board, clues, lambda at, text: grid.error(text, *clues[at][0]))
        return PathPuzzle(board, placed, title=grid.title)

    used, largest = Counter(marks.values()), max((number for _, number in clues), default=0)
    if len(used) < 2 or not used.keys().isdisjoint((HOLE, *CROSSES)) or largest >= len(tokens):
        return with_holes((HOLE, *CROSSES))
    # Two marks, and no #. The holes are those that leave as many cells as the largest number.
    readings = {mark: with_holes([mark]) for mark in EITHER if used[mark] == len(tokens) - largest}
    if len(readings) > 1:
        run = Run()
        sound = {mark: each for mark, each in readings.items() if not plain_reason(each._board, each._placed, run)}
        readings = sound or readings
    hole = next(iter(readings), next((mark for mark in ("-1", "*") if used[mark]), HOLE))
    if len(readings) != 1:
        read_as = "all are read as hidden numbers" if hole == HOLE else f"{_named(hole)} is read as a hole"
        doubt = f"the largest number does not show which of {' and '.join(map(_named, used))} marks a hole, if any"
        warnings.warn(str(grid.error(f"{doubt}, and {read_as}; write holes as #", 0, 0)), PuzzleWarning, stacklevel=2)
    return readings.get(hole) or with_holes([hole])


def _mark(text: str) -> str:
    """One spelling for "_" and "__", and for "0" and "00"."""
    return text[:1] if len(set(text)) == 1 else text


def _named(mark: str) -> str:
    return quoted(mark) if mark else "an empty cell"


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
