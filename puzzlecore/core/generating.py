"""Making a puzzle of any kind."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, unknown_name
from puzzlecore.core.kind import Kind
from puzzlecore.core.limits import width_and_height
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.core.randomness import Random
from puzzlecore.core.registry import find_kind
from puzzlecore.core.running import Run

if TYPE_CHECKING:
    from puzzlecore.core.files import FilePath


def generate(
    kind: FilePath | Kind,
    *,
    size: int | tuple[int, int] | str | None = None,
    difficulty: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Puzzle:
    """A new puzzle with one solution. The same arguments and seed give the same puzzle everywhere."""
    found = find_kind(kind)
    found.check_options(options, "generate")
    if difficulty is not None and difficulty not in found.difficulties:
        if not found.difficulties:
            raise PuzzleError(f"{found.name} puzzles have no levels of difficulty")
        raise PuzzleError(unknown_name(f"difficulty for {found.name}", difficulty, found.difficulties))
    difficulty = difficulty or found.default_difficulty
    sides = None if size is None else width_and_height(size)
    puzzle = found.generate(sides, difficulty, Random(seed), Run(timeout), **options)
    return replace(puzzle, difficulty=difficulty) if difficulty else puzzle
