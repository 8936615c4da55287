"""Tours by a chess piece's move, and the puzzles made by numbering them: Kixote, Hidato and Numbrix."""

from __future__ import annotations

__all__ = ["PathPuzzle", "Tour", "count_tours", "tour", "why_no_tour"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.paths.puzzle import PathPuzzle
    from puzzlecore.paths.tours import Tour, count_tours, tour, why_no_tour
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "puzzle" if name == "PathPuzzle" else "tours"
        return getattr(__import__(f"{__name__}.{home}", fromlist=[name]), name)

    def __dir__() -> list[str]:
        return __all__
