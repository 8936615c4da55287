from typing import Self, final

from typing_extensions import disjoint_base

# A cell is its place in reading order.

@disjoint_base
class _Draft:
    def __new__(cls, rows: int, cols: int, seed: int) -> Self: ...

@final
class LampDraft(_Draft):
    @property
    def walls(self) -> int: ...
    def add_walls(self, number: int, symmetric: bool) -> None:
        """In cells that are still open, and with `symmetric` in their opposites too."""
    def relight(self, tries: int) -> int:
        """Lay the doubtful lamps again, up to so often. Gives how many cells plain reasoning leaves open."""
    def rub_out(self, wall: int) -> bool:
        """Do without this wall's number from now on, if plain reasoning can."""
    def numbers(self) -> dict[int, int]:
        """Each wall, with the number of lamps beside it."""
    def lamps(self) -> list[int]: ...

@final
class RepeatDraft(_Draft):
    def reshade(self) -> int:
        """Shade again round each cell that only a distant cut shows to be clear. Gives how many there were."""
    def shaded(self) -> list[int]: ...
    def random_numbers(self, avoids_triples: bool) -> list[int]:
        """With few sandwiches to start from, and perhaps with few numbers that are three times in a line."""
    def chained_numbers(self, by_cuts: bool) -> list[int]:
        """From a few sandwiches on, each shaded cell repeats a cell that a player would by then know to be clear."""

@final
class SeaDraft(_Draft):
    def lay(self) -> bool:
        """Raise the first islands. Gives whether that worked; if not, the draft is of no use."""
    def mend(self, tries: int) -> int:
        """Try up to so many changes, keeping those that do no harm. Gives the cells that plain reasoning leaves."""
    def changed(self, near: int, seed: int) -> SeaDraft | None:
        """Another that differs a little near this cell, or None where the attempt fails."""
    def sizes(self) -> list[int | None]: ...
