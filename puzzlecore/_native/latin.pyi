from collections.abc import Iterable, Sequence
from typing import Any, Self, final

from typing_extensions import disjoint_base

from puzzlecore.core.running import Run

# A cell is its place in reading order. A reach is 0 for singles, 1 for pairs too, or the waves that a trial may take.
# A draft is None where the attempt fails.

@disjoint_base
class _Design:
    def __new__(cls, side: int, digits: Sequence[int], regions: Sequence[int], seed: int) -> Self: ...

@final
class ClueDesign(_Design):
    def draft(
        self,
        reach: int,
        below: int,
        late: int,
        has_signs: bool,
        is_symmetric: bool,
        spare_every: int,
        run: Run,
    ) -> tuple[list[int | None], list[tuple[int, int]]] | None:
        """The givens, and each sign's smaller and larger cell, that `reach` needs and `below` cannot finish.

        All but `late` givens go before any sign. One clue comes back for every `spare_every` that are left.
        """

@final
class CageDesign(_Design):
    def __new__(
        cls,
        side: int,
        digits: Sequence[int],
        regions: Sequence[int],
        seed: int,
        sizes: Sequence[int],
        largest: int,
        telling: int,
        lone: int,
    ) -> Self: ...
    def draft(self, reach: int, below: int, tries: int, run: Run) -> tuple[list[int], list[Any]] | None:
        """Each cell's cage and clue, so that `reach` finishes them and `below` does not."""

def target_layers(
    goals: Iterable[tuple[str, int]], side: int, seen: Sequence[int], most_arcs: int
) -> list[list[tuple[int, int, int]]] | None:
    """None where it would take more arcs."""
