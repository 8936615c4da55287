"""9x9 Sudoku on its own kernel: many puzzles at once, or one without numpy."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzlecore import _native
from puzzlecore.core.errors import SearchTimeout
from puzzlecore.core.running import Run
from puzzlecore.core.sharing import shared_iterator

if TYPE_CHECKING:
    from puzzlecore._native import sudoku as kernel
else:
    kernel = _native.load("sudoku")

CELLS = 81
_NO_LIMIT = (1 << 63) - 1
_LEAST_IN_A_PART, _MOST_IN_A_PART = 256, 16384


def solve_one(givens: bytes, limit: int | None, run: Run) -> tuple[int, bytes | None]:
    """The count up to `limit` and the first solution, for 81 bytes that are 0 (blank) to 9.

    If `run` stops the search, this is what was found by then: the caller asks `run.raise_if_stopped`.
    """
    return (0, None) if limit == 0 else kernel.solve_one(givens, _kernel_limit(limit), run)


def solve_grids(
    givens: memoryview,
    solutions: memoryview,
    counts: memoryview,
    limit: int | None,
    run: Run,
    *,
    is_whole_job: bool = True,
) -> int:
    """Fill flat buffers. Returns how many of the first puzzles are done: all, unless time ran out."""
    size, most = len(counts), _kernel_limit(limit)
    # Under a high limit one puzzle can be a long job, so even a few are worth sharing out.
    least = _LEAST_IN_A_PART if most <= 100 else 1
    parts = list(_parts(size, run.threads, least))
    waiting = shared_iterator(parts)
    done = {part.start: part.start for part in parts}

    def work(_: int) -> None:
        for part in waiting:
            if run.poll(part.start / size if is_whole_job else -1):
                return
            cells = slice(CELLS * part.start, CELLS * part.stop)
            done[part.start] += kernel.solve_batch(givens[cells], solutions[cells], counts[part], most, run)[0]

    run.together(work, max(1, min(run.threads, len(parts))))
    if not isinstance(run.failure, SearchTimeout):
        run.raise_if_stopped()
    return next((done[part.start] for part in parts if done[part.start] < part.stop), size)


def _parts(size: int, threads: int, least: int) -> Iterator[slice]:
    """Large parts keep the kernel's lanes full, and small ones at the end let the threads finish together."""
    start = 0
    while start < size:
        share = size if threads == 1 else (size - start) // (2 * threads)
        stop = min(start + min(max(share, least), _MOST_IN_A_PART), size)
        yield slice(start, stop)
        start = stop


def _kernel_limit(limit: int | None) -> int:
    return _NO_LIMIT if limit is None else min(limit, _NO_LIMIT)
