"""What Binox and Troix share: equally many of each symbol in every line, and no long runs."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import ClassVar, Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import in_rows
from puzzlecore.logic.engine.symmetry import canonical, in_order_of_appearance
from puzzlecore.logic.generators.request import SYMMETRIC, Request
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language.clues import Setting
from puzzlecore.logic.limits import MAX_SYMBOL_SIDE
from puzzlecore.logic.puzzle import Kind

USUAL_RUN = 2


def longest_run() -> Setting[int]:
    about, note = "the longest run (symbol_number)", "runs of at most {}".format
    return Setting(USUAL_RUN, most=MAX_SYMBOL_SIDE, key="symbol_number", about=about, note=note)


class _SymbolPuzzle(Kind):
    max_side = MAX_SYMBOL_SIDE
    _symbols: ClassVar[tuple[str, ...]]
    _options = (SYMMETRIC,)

    def __post_init__(self) -> None:
        super().__post_init__()
        for number, what in ((self.rows, "rows"), (self.cols, "columns")):
            if number % len(self._symbols):
                needed = "even" if len(self._symbols) == 2 else f"a multiple of {len(self._symbols)}"
                raise PuzzleError(f"the number of {what} of a {self.label} must be {needed}, not {number}")

    def instructions(self) -> Iterator[str]:
        yield f"Write {listed(self._symbols, 'or')} in each empty cell."
        across, down = (
            listed(
                [
                    f"{length // len(self._symbols)} {each}{'s' * (length > len(self._symbols))}"
                    for each in self._symbols
                ],
                "and",
            )
            for length in (self.cols, self.rows)
        )
        yield (
            f"Every row and every column holds {across}."
            if across == down
            else f"Every row holds {across}, and every column {down}."
        )
        if (most := vars(self)["max_run"]) == 1:
            yield "Two cells that share a side never hold the same symbol."
        else:
            yield f"No more than {most} of the same symbol may stand next to each other, across or down."

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        for grid in request.thinned_givens(cls(request.rows, request.cols, **request.options)):
            yield cls(request.rows, request.cols, [token or "." for token in grid], **request.options)

    def _fingerprint(self) -> Hashable:
        numbers = in_rows(map((".", *self._symbols).index, vars(self)["givens"]), self.cols)
        return self.name, *self._notes(), canonical(numbers, in_order_of_appearance)
