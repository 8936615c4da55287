"""9x9 Sudoku on its own kernel: many puzzles at once, or one without numpy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from puzzlecore import _native
from puzzlecore.core.errors import PuzzleError, SearchTimeout, quoted
from puzzlecore.core.limits import solution_limit
from puzzlecore.core.running import Run

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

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


def solve_many(
    puzzles: Iterable[str | bytes] | ArrayLike,
    limit: int | None = 2,
    threads: int | None = None,
    *,
    timeout: float | None = None,
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The first solutions, shape (n, 81), and the counts up to `limit`, shape (n,), of many 9x9 puzzles.

    `puzzles` are 81-character strings with "." or "0" for a blank, or an (n, 81) array of integers with 0 for one.
    A puzzle with no solution gets a row of zeros. A SearchTimeout's `found` holds the same two arrays for as many of
    the first puzzles as were finished.
    """
    import numpy as np

    run = Run(timeout, threads)
    limit = solution_limit(limit)
    givens = _grids(puzzles).reshape(-1)
    size = len(givens) // CELLS
    solutions, counts = np.zeros((size, CELLS), np.uint8), np.zeros(size, np.int64)
    if limit != 0:
        done = solve_grids(givens.data, solutions.reshape(-1).data, counts.data, limit, run)
        if done < size:
            run.raise_if_stopped((solutions[:done], counts[:done]))
    return solutions, counts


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
    waiting = iter(parts)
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


def _grids(puzzles: Any) -> NDArray[np.uint8]:
    import numpy as np

    if isinstance(puzzles, (str, bytes)):
        raise PuzzleError("solve_many takes a list of puzzles, not one text: use [line] or text.split()")
    if hasattr(puzzles, "__array__") or isinstance(puzzles, memoryview):
        puzzles = np.asarray(puzzles)
        if puzzles.dtype.kind not in "OSTU":
            return _from_numbers(puzzles)
        puzzles = puzzles.tolist()
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, (str, bytes)):
        raise PuzzleError(f"solve_many takes strings or an (n, 81) array, not {quoted(puzzles)}")
    items = list(puzzles)
    return _from_strings(items) if not items or isinstance(items[0], (str, bytes)) else _from_rows(items)


def _from_strings(lines: list[Any]) -> NDArray[np.uint8]:
    import numpy as np

    from puzzlecore.logic._sudoku_lines import read_lines

    grids = np.empty(CELLS * len(lines), np.uint8)
    index, error = read_lines(lines, grids.data)
    if error is not None:
        place = f", character {error.column}" if error.column else ""
        raise PuzzleError(f"puzzles[{index}]{place}: {error.message}")
    return grids


def _from_rows(rows: list[Any]) -> NDArray[np.uint8]:
    import numpy as np

    try:
        numbers = np.array(rows)
    except ValueError:
        numbers = None
    if numbers is not None and numbers.dtype.kind in "iu":
        return _from_numbers(numbers)
    for index, row in enumerate(rows):
        cells = np.array(row, dtype=object).reshape(-1).tolist()
        if len(cells) != CELLS:
            raise PuzzleError(f"puzzles[{index}] is {quoted(row)}, not a row of 81 numbers")
        for cell, value in enumerate(cells):
            if isinstance(value, bool) or not hasattr(value, "__index__") or not 0 <= value <= 9:
                raise _bad_cell(index, cell, value)
        rows[index] = cells
    return np.array(rows, np.uint8)


def _from_numbers(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    import numpy as np

    if numbers.shape == (0,):
        return np.empty(0, np.uint8)
    if numbers.shape[1:] not in ((CELLS,), (9, 9)):
        raise PuzzleError(f"an array of puzzles has shape (n, 81) or (n, 9, 9), not {numbers.shape}")
    if numbers.dtype.kind not in "iu":
        raise PuzzleError(f"an array of puzzles holds integers, not {numbers.dtype}")
    if numbers.size and (numbers.max() > 9 or (numbers.dtype.kind == "i" and numbers.min() < 0)):
        first = int(np.argmax((numbers < 0) | (numbers > 9)))
        raise _bad_cell(first // CELLS, first % CELLS, int(numbers.flat[first]))
    # Always a copy: the kernel must not see another thread change a grid that it has checked.
    return np.array(numbers, np.uint8, order="C")


def _bad_cell(index: int, cell: int, value: object) -> PuzzleError:
    return PuzzleError(f"puzzles[{index}], cell {divmod(cell, 9)}: {quoted(value)} is not 1 to 9, or 0 for a blank")
