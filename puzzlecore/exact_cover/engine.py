"""The kernel, as the work that `run_parts` gives to threads and to other processes."""

from __future__ import annotations

from array import array
from functools import lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlecore import _native
from puzzlecore.core.sharing import shared_iterator
from puzzlecore.exact_cover import limits

if TYPE_CHECKING:
    from puzzlecore._native import sparse_cover as kernel
    from puzzlecore.core.running import Run
    from puzzlecore.exact_cover.encoding import Numbers
else:
    kernel = _native.load("sparse_cover")

__all__ = ["Engine", "Part", "Path", "kernel"]

Path = tuple[int, ...]
_MOST_WANTED = (1 << 64) - 1


class Part(NamedTuple):
    """Some of the search tree. A path lists the options taken wherever there was a choice.

    The part begins at `path` and keeps its first `floor` choices; the choice after those stays below `ceiling`.
    """

    path: Path
    floor: int
    ceiling: int

    def resumed(self, path: Path) -> Part:
        return Part(path, self.floor, self.ceiling)


class Engine:
    """One job's searches. A thread borrows one for each part, so that what they remember serves later parts.

    `cap` is the bytes that they may remember together, and the number of searches that share those.
    """

    def __init__(self, numbers: Numbers, matrix: kernel.Matrix, cap: tuple[int, int] | None = None) -> None:
        self.numbers, self._cap = numbers, cap
        shares = repeat(limits.REMEMBERED_BYTES_PER_THREAD) if cap is None else repeat(cap[0] // cap[1], cap[1])
        self._shares = shared_iterator(shares)
        # With multiplicities there is one more choice after the options: to take none.
        self.whole = Part((), 0, len(numbers[3]) - (numbers[5] is None))
        self.entries = len(numbers[4])
        self._matrix = matrix
        self._idle: list[kernel.Search] = []

    def __reduce__(self) -> tuple[Any, ...]:
        primary, items, *lists = self.numbers
        return _received, (self._cap, primary, items, *[bytes(each) for each in lists if each is not None])

    def borrow(self) -> kernel.Search:
        try:
            return self._idle.pop()
        except IndexError:
            return kernel.Search(self._matrix, next(self._shares, 0))

    def give_back(self, search: kernel.Search) -> None:
        self._idle.append(search)

    def count(self, part: Part, run: Run, limit: int | None, microseconds: int = -1) -> tuple[int, Path | None]:
        """The count, which may pass `limit`, and where to go on. It is cut short if `run` has stopped."""
        search = self.borrow()
        result = search.count(part, run, _wanted(limit), microseconds)
        self.give_back(search)
        return result

    def collect(
        self, part: Part, run: Run, limit: int | None, microseconds: int, numbers: int
    ) -> tuple[bytes, Path | None]:
        """Packed solutions, and where to go on. They are cut short if `run` has stopped."""
        search = self.borrow()
        result = search.collect(part, run, _wanted(limit), microseconds, numbers)
        self.give_back(search)
        return result


def _wanted(limit: int | None) -> int:
    return 0 if limit is None or limit > _MOST_WANTED else limit


@lru_cache(maxsize=1)
def _received(cap: tuple[int, int] | None, primary: int, items: int, *lists: bytes) -> Engine:
    """A worker keeps its last engine, since the next part is nearly always of the same job."""
    coloured, starts, entries, *ranges = (array("i", each) for each in lists)
    numbers = (primary, items, coloured, starts, entries, ranges[0] if ranges else None)
    return Engine(numbers, kernel.Matrix(*numbers), cap)
