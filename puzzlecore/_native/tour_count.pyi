from collections.abc import Iterable
from typing import Literal, Self, final

from puzzlecore._native.tour import _Board
from puzzlecore.core.running import Run

@final
class Sweep:
    def __new__(
        cls,
        shape: _Board,
        goal: Literal["open tours", "closed tours", "loops"],
        most_bytes: int,
        run: Run,
        gates: Iterable[tuple[int, int, bytes]] = (),
    ) -> Self: ...
    def advance(self, states: int = ...) -> bool: ...
    @property
    def count(self) -> int | None: ...
