"""Tours by a chess piece's move, and the puzzles made by numbering them: Kixote, Hidato and Numbrix."""

from __future__ import annotations

__all__ = ["PathPuzzle", "Tour", "count_tours", "tour", "why_no_tour"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.paths.puzzle import PathPuzzle
    from puzzlecore.paths.tours import Tour, count_tours, tour, why_no_tour
else:
    from puzzlecore.core.lazy import lazy_names

    __getattr__, __dir__ = lazy_names(
        __name__, {"puzzle": ["PathPuzzle"], "tours": ["Tour", "count_tours", "tour", "why_no_tour"]}
    )
