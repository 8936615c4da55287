"""A kind of puzzle: how to read one and how to make one. Loading and the command line know kinds only by this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle
    from puzzlecore.core.randomness import Random
    from puzzlecore.core.running import Run
    from puzzlecore.core.text import Source

Use = Literal["read", "generate", "search"]


@dataclass(frozen=True)
class Option:
    """A kind's own keyword argument, which is also its --flag.

    `uses` says who takes it: parse and load, generate, or a puzzle's count and solutions. `convert` reads the flag's
    value; without it the flag is a switch, with a --no- form.
    """

    name: str
    help: str
    uses: tuple[Use, ...]
    convert: Callable[[str], object] | None = None
    metavar: str | None = None


class Kind:
    name: str
    label: str
    rules: str
    difficulties: tuple[str, ...] = ()
    default_difficulty: str | None = None
    formats: tuple[str, ...] = ()  # for to_text(), beside "text" and "json"
    options: tuple[Option, ...] = ()

    def recognises_text(self, source: Source) -> bool:
        """Whether the text shows that it is of this kind, as a game ID does and a bare grid of numbers does not."""
        return False

    def recognises_json(self, data: Mapping[str, Any]) -> bool:
        return False

    def read_text(self, source: Source, **options: Any) -> Sequence[Puzzle]:
        """Every puzzle in text that is not JSON."""
        raise source.error(f"{self.name} puzzles cannot be read from plain text")

    def read_json(self, data: Mapping[str, Any], source: Source, **options: Any) -> Puzzle:
        """One puzzle from its object, less the keys that every kind shares: kind, title, difficulty and answer."""
        raise source.error(f"{self.name} puzzles cannot be read from JSON")

    def read_path(self, path: str, **options: Any) -> Sequence[Puzzle] | None:
        """The puzzles in a folder or an archive, or None where `path` should be read as text."""
        return None

    def blank(self, **options: Any) -> Puzzle | None:
        """The puzzle meant when no input is given, such as a packing game's empty board."""
        return None

    def generate(
        self, size: tuple[int, int] | None, difficulty: str | None, random: Random, run: Run, **options: Any
    ) -> Puzzle:
        """A new puzzle with one solution. `size` is width then height; `difficulty` is one of `difficulties`."""
        raise PuzzleError(f"{self.name} puzzles cannot be generated")

    def usual_difficulty(self, size: tuple[int, int] | None, run: Run, options: Mapping[str, Any]) -> str | None:
        """The level to make where none is named, which an option may decide."""
        return self.default_difficulty

    def check_options(self, options: Mapping[str, object], use: Use) -> None:
        known = [option.name for option in self.options if use in option.uses]
        for name in options:
            if name not in known:
                what = f"option for {self.name}"
                raise PuzzleError(unknown_name(what, name, known) if known else f"unknown {what}: {quoted(name)}")
