from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from typing_extensions import disjoint_base

_T = TypeVar("_T")

@disjoint_base
class Stream:
    """SplitMix64."""

    def __init__(self, state: int) -> None: ...
    def __reduce__(self) -> tuple[Any, ...]: ...
    def next_word(self) -> int: ...
    def below(self, bound: int) -> int: ...
    def choice(self, items: Sequence[_T]) -> _T: ...
    def shuffled(self, items: Iterable[_T]) -> list[_T]: ...

def spread(
    kept: Iterable[int],
    spare: Iterable[Sequence[int]],
    areas: Callable[[int], Iterable[Hashable]],
    wanted: int,
    most: int,
) -> list[Sequence[int]]:
    """Spare groups with `wanted` clues in all and `most` at most, each the one whose areas have the fewest by then."""
