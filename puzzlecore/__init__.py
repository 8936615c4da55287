"""Solve, count, generate and print puzzles.

Everything loads on first use, so that importing the package costs next to nothing.
"""

from __future__ import annotations

import sys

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
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.core.errors import PuzzleError, PuzzleWarning, SearchTimeout
    from puzzlecore.core.generating import generate, generate_many
    from puzzlecore.core.loading import load, parse
    from puzzlecore.core.puzzle import Grade, Hint, Puzzle, Solution, Violation
    from puzzlecore.render import save
else:
    _HOMES = {
        "core.errors": ("PuzzleError", "PuzzleWarning", "SearchTimeout"),
        "core.generating": ("generate", "generate_many"),
        "core.loading": ("load", "parse"),
        "core.puzzle": ("Grade", "Hint", "Puzzle", "Solution", "Violation"),
        "render": ("save",),
    }
    _SUBMODULES = ("exact_cover", "iqfit", "iqlove", "jigsaw", "logic", "packing", "paths", "zukei")

    def _submodule(name: str) -> object:
        __import__(f"{__name__}.{name}")
        return sys.modules[f"{__name__}.{name}"]

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _submodule(name)
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = value = getattr(_submodule(home), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*__all__, *_SUBMODULES])
