"""Listing and counting the paths that fit some placed numbers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from puzzlecore._native import tour as tour_kernel
from puzzlecore._native.path import Search
from puzzlecore.core.running import Run
from puzzlecore.paths.board import Board, packed, unpacked
from puzzlecore.paths.clashes import board_reason
from puzzlecore.paths.touring import begun_at, count_on

_ALL = (1 << 63) - 1
_SPARSE = 8  # cells to a clue, from which a look at the bare board is worth its time
_WALKS = 4
_ROUNDS = 64
_FEW_SOLUTIONS = 10_000


def paths(board: Board, placed: Sequence[int], run: Run) -> Iterator[bytes]:
    """Each solution once: every number's cell, packed."""
    if _is_hopeless(board, placed, run):
        return
    if (known := next(_walks(board, placed, run), None)) is not None:
        yield known
    search = Search(board.for_kernel, packed(placed), run, known=known)
    while search.advance(1):
        yield search.solution
    if not search.exhausted:
        run.raise_if_stopped()


def path_within(board: Board, placed: Sequence[int], marks: Mapping[int, Sequence[int]], run: Run) -> bytes | None:
    """A solution that has one of its pencil marks, counted from 0, in each marked cell."""
    if not marks:
        return next(paths(board, placed, run), None)
    search = Search(board.for_kernel, packed(placed), run)
    for cell, numbers in marks.items():
        search.keep(cell, numbers)
    while search.advance(1):
        if fits(search.solution, marks):
            return search.solution
    if not search.exhausted:
        run.raise_if_stopped()
    return None


def fits(path: bytes, marks: Mapping[int, Sequence[int]]) -> bool:
    cells = unpacked(path)
    return all(any(cells[number] == cell for number in numbers) for cell, numbers in marks.items())


def count(board: Board, placed: Sequence[int], limit: int | None, run: Run) -> int:
    if _is_hopeless(board, placed, run):
        return 0
    wanted = _ALL if limit is None else min(limit, _ALL)
    if wanted > _FEW_SOLUTIONS and max(placed) < 0 and (tours := count_on(board, False, run)) is not None:
        return tours if limit is None else min(tours, limit)
    walks = list(dict.fromkeys(islice(_walks(board, placed, run), wanted if wanted <= _WALKS else 1)))
    if len(walks) == wanted:
        return wanted
    known = walks[0] if walks else None
    search = Search(board.for_kernel, packed(placed), run, known=known)
    found = int(known is not None)
    found += search.advance(wanted - found)
    if found < wanted and not search.exhausted:
        run.raise_if_stopped(found)
    return found


def _is_hopeless(board: Board, placed: Sequence[int], run: Run) -> bool:
    shown = len(placed) - placed.count(-1)
    return shown * _SPARSE <= len(placed) and board_reason(board, placed, run) is not None


def _walks(board: Board, placed: Sequence[int], run: Run) -> Iterator[bytes]:
    """A few solutions, perhaps repeated, where only the ends or one number are given: such a puzzle is just a tour."""
    if len(placed) - placed.count(-1) > 2 or len(placed) < 3:
        return
    inner = [number for number, index in enumerate(placed[1:-1], 1) if index >= 0]
    start, end = sorted((placed[0], placed[-1]), reverse=True)
    if len(inner) > 1 or (inner and start >= 0):
        return
    first = start if start >= 0 else board.index(next(board.open_cells()))
    for seed in range(_WALKS):
        order = tour_kernel.find(board.for_kernel, first, start, end, bool(inner), seed, _ROUNDS, run)
        run.raise_if_stopped()
        if order is False:
            break
        if order and inner:
            yield begun_at(order, placed[inner[0]], inner[0])
        elif order:
            yield order if start == placed[0] else packed(unpacked(order)[::-1])
