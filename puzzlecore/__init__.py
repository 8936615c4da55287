"""Solve, count, generate and print puzzles.

Everything loads on first use, so that importing the package costs next to nothing.
"""

from __future__ import annotations

__version__ = "0.1.0"

__all__ = [
    "Grade",
    "Hint",
    "Puzzle",
    "PuzzleError",
    "PuzzleWarning",
    "SearchTimeout",
    "Solution",
    "Violation",
    "generate",
    "generate_many",
    "load",
    "parse",
    "save",
    "save_sheets",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.core.errors import PuzzleError, PuzzleWarning, SearchTimeout
    from puzzlecore.core.generating import generate, generate_many
    from puzzlecore.core.loading import load, parse
    from puzzlecore.core.puzzle import Grade, Hint, Puzzle, Solution, Violation
    from puzzlecore.render import save, save_sheets
else:
    from puzzlecore.core.lazy import lazy_names

    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "core.errors": ("PuzzleError", "PuzzleWarning", "SearchTimeout"),
            "core.generating": ("generate", "generate_many"),
            "core.loading": ("load", "parse"),
            "core.puzzle": ("Grade", "Hint", "Puzzle", "Solution", "Violation"),
            "render": ("save", "save_sheets"),
        },
        ("exact_cover", "iqfit", "iqlove", "jigsaw", "logic", "packing", "paths", "rules", "zukei"),
    )
