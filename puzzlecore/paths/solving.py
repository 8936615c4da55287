"""Listing and counting the paths that fit some placed numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlecore._native.path import Search
from puzzlecore.core.running import Run
from puzzlecore.paths.board import Board, packed

_ALL = (1 << 63) - 1


def paths(board: Board, placed: Sequence[int], run: Run) -> Iterator[bytes]:
    search = Search(board.for_kernel, packed(placed), run)
    while search.advance(1):
        yield search.solution
    run.raise_if_stopped()


def count(board: Board, placed: Sequence[int], limit: int | None, run: Run) -> int:
    search = Search(board.for_kernel, packed(placed), run)
    found = search.advance(_ALL if limit is None else min(limit, _ALL))
    if found != limit and not search.exhausted:
        run.raise_if_stopped(found)
    return found
