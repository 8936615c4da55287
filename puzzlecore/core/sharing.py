"""What threads may share without counting on the GIL. Kernels have pyx/common/claims.pxd."""

from __future__ import annotations

from _thread import allocate_lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import TypeVar

    T = TypeVar("T")


def shared_iterator(items: Iterable[T]) -> Iterator[T]:
    """An iterator that any threads may read at once. Each item goes to just one of them."""
    return _Locked(iter(items))  # type: ignore[return-value]


class _Locked:
    def __init__(self, items: Iterator[object]) -> None:
        self._items, self._lock = items, allocate_lock()

    def __iter__(self) -> _Locked:
        return self

    def __next__(self) -> object:
        with self._lock:
            return next(self._items)
