"""The kernel, as the work that `run_parts` gives to threads and to other processes."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlecore import _native
from puzzlecore.exact_cover import limits

if TYPE_CHECKING:
    from puzzlecore._native import sparse_cover as kernel
    from puzzlecore.core.running import Run
else:
    kernel = _native.load("sparse_cover")

__all__ = ["Engine", "Part", "Path", "kernel"]

Path = tuple[int, ...]
Numbers = tuple[int, int, "array[int]", "array[int]", "array[int]"]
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
    """One job's searches. A thread borrows one for each part, so that what they remember serves later parts."""

    def __init__(self, numbers: Numbers, matrix: kernel.Matrix) -> None:
        self.numbers = numbers
        self.whole = Part((), 0, len(numbers[3]) - 1)
        self.entries = len(numbers[4])
        self._matrix = matrix
        self._idle: list[kernel.Search] = []

    def __reduce__(self) -> tuple[Any, ...]:
        primary, items, *lists = self.numbers
        return _received, (primary, items, *map(bytes, lists))

    def borrow(self) -> kernel.Search:
        try:
            return self._idle.pop()
        except IndexError:
            return kernel.Search(self._matrix, limits.REMEMBERED_BYTES_PER_THREAD)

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
def _received(primary: int, items: int, coloured: bytes, starts: bytes, entries: bytes) -> Engine:
    """A worker keeps its last engine, since the next part is nearly always of the same job."""
    numbers = (primary, items, array("i", coloured), array("i", starts), array("i", entries))
    return Engine(numbers, kernel.Matrix(*numbers))
