"""The interface that every puzzle has, and the values that it answers with."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from inspect import CO_VARKEYWORDS, isfunction, unwrap
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from puzzlecore.core.errors import PuzzleError, SearchTimeout, checking_keywords, printable, quoted, unknown_name
from puzzlecore.core.kind import Kind
from puzzlecore.core.limits import solution_limit
from puzzlecore.core.registry import find_kind, renderer
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell, Scene
from puzzlecore.core.text import Source

if TYPE_CHECKING:
    from puzzlecore.core.play import Play

T = TypeVar("T")
Grid: TypeAlias = tuple[tuple[str, ...], ...]


class _Worded:
    """Has a sentence for people. It may quote users' names, so their control characters are spelt out."""

    message: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", printable(self.message))

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Violation(_Worded):
    """A broken rule: its short name, the cells that break it, and a sentence for a player."""

    rule: str
    cells: tuple[Cell, ...]
    message: str


@dataclass(frozen=True)
class Hint(_Worded):
    """The next step and why.

    `grid` is the player's grid after the step, to hand to the next `hint()`. `cells` are those that the step decides
    and `because` those that it follows from. With `mistake`, the step takes back something wrong. Where the argument
    is too long for `message`, `steps` gives all of it, a sentence at a time.
    """

    message: str
    technique: str
    grid: Grid
    cells: tuple[Cell, ...]
    because: tuple[Cell, ...] = ()
    mistake: bool = False
    steps: tuple[str, ...] = ()
    # Whatever the family's `_hint_scene` needs, such as a chain's links, as plain data.
    _trace: Any = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "steps", tuple(map(printable, self.steps)))


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is. `score` orders puzzles of one kind; `techniques` counts the steps that it took."""

    difficulty: str
    score: float
    techniques: tuple[tuple[str, int], ...] = ()

    def __str__(self) -> str:
        return self.difficulty


class _Pictured(ABC):
    """Prints as a board, and shows as a picture in Jupyter."""

    @abstractmethod
    def scene(self) -> Scene: ...

    def __str__(self) -> str:
        text: str = renderer("terminal").to_text(self.scene())
        return text

    def _repr_svg_(self) -> str:
        text: str = renderer("svg").to_svg(self.scene())
        return text


@dataclass(frozen=True)
class Solution(_Pictured):
    puzzle: Puzzle = field(repr=False)
    grid: Grid

    def scene(self) -> Scene:
        return self.puzzle.scene(self.grid)

    def to_text(self) -> str:
        """What `check()` reads back."""
        return self.puzzle._answer_text(self.grid)


Answer: TypeAlias = Solution | Sequence[Sequence[str]] | str


@dataclass(frozen=True)
class Puzzle(_Pictured):
    """An immutable puzzle. `title` and `difficulty` are labels: they take no part in comparisons.

    A family subclasses this as a frozen dataclass and fills in the methods that begin with an underscore.
    """

    title: str = field(default="", compare=False, kw_only=True)
    difficulty: str = field(default="", compare=False, kw_only=True)

    def __init_subclass__(cls) -> None:
        """A family's own public methods refuse wrong keywords too. Their `**options` are those of `solutions`."""
        super().__init_subclass__()
        for name, method in list(vars(cls).items()):
            if isfunction(method) and not name.startswith("_"):
                is_open = method.__code__.co_flags & CO_VARKEYWORDS
                options = unwrap(cls.solutions).__kwdefaults__ if is_open else None
                setattr(cls, name, checking_keywords(*options or ())(method))

    @property
    @abstractmethod
    def kind(self) -> str:
        """The name that `parse` and the command line know this kind of puzzle by."""

    @property
    def rules(self) -> str:
        """The rules in full, as they hold for this very puzzle."""
        return " ".join([*self._instructions(), *self._legend().values()])

    @checking_keywords()
    def solve(self, *, timeout: float | None = None) -> Solution | None:
        """A solution, or None where there is none."""
        return next(self.solutions(limit=1, timeout=timeout), None)

    @checking_keywords()
    def solutions(
        self, limit: int | None = None, *, threads: int | None = None, timeout: float | None = None
    ) -> Iterator[Solution]:
        """Each solution once, found as it is asked for. The time limit runs from this call."""
        limit, run = solution_limit(limit), Run(timeout, threads)
        return (Solution(self, grid) for grid in _first(self._search(limit, run), limit, run))

    @checking_keywords()
    def count(self, limit: int | None = None, *, threads: int | None = None, timeout: float | None = None) -> int:
        """The exact number of solutions, or `limit` once that many are found."""
        limit, run = solution_limit(limit), Run(timeout, threads)
        return 0 if limit == 0 else self._count(limit, run)

    @checking_keywords()
    def is_unique(self, *, timeout: float | None = None) -> bool:
        return self.count(2, timeout=timeout) == 1

    def check(self, answer: Answer) -> list[Violation]:
        """The rules that `answer` breaks: none when it is right."""
        return list(self._violations(self._grid_of(answer)))

    @checking_keywords()
    def hint(self, so_far: Answer | None = None, *, timeout: float | None = None) -> Hint | None:
        """The next step from the player's grid, or None when it is finished."""
        return self._hint(None if so_far is None else self._grid_of(so_far), Run(timeout))

    @checking_keywords()
    def grade(self, *, timeout: float | None = None) -> Grade:
        return self._grade(Run(timeout))

    @checking_keywords()
    def why_unsolvable(self, *, timeout: float | None = None) -> str | None:
        """For a puzzle with no solution, the reason where it is plain."""
        reason = self._why_unsolvable(Run(timeout))
        return reason and printable(reason)

    def to_text(self, format: str = "text") -> str:
        """What `parse()` reads back: "text", "json", or one of the kind's exchange formats."""
        formats = ("text", "json", *self._kind().formats)
        if format not in formats:
            raise PuzzleError(unknown_name(f"format for {self.kind}", format, formats))
        if format == "json":
            import json

            return json.dumps(self.to_json()) + "\n"
        return self._text(format)

    def to_json(self) -> dict[str, Any]:
        labels = {"kind": self.kind, "title": self.title, "difficulty": self.difficulty}
        return {key: label for key, label in labels.items() if label} | self._json()

    def scene(self, answer: Answer | None = None) -> Scene:
        """The puzzle as shapes, filled in with a whole or partial `answer` if given."""
        return self._scene(None if answer is None else self._grid_of(answer))

    @abstractmethod
    def _search(self, limit: int | None, run: Run) -> Iterator[Grid]:
        """Lazily, each solution once. No more than `limit` will be asked for."""

    def _count(self, limit: int | None, run: Run) -> int:
        found = 0
        try:
            for _ in _first(self._search(limit, run), limit, run):
                found += 1
        except SearchTimeout as timeout:
            timeout.found = found
            raise
        return found

    @abstractmethod
    def _violations(self, grid: Grid) -> Iterator[Violation]:
        """Plain Python from the rules, sharing nothing with the solver. A grid of another shape is a PuzzleError."""

    def _hint(self, grid: Grid | None, run: Run) -> Hint | None:
        raise PuzzleError(f"{self.kind} puzzles have no hints")

    def _hints(self, grid: Grid | None, run: Run) -> Iterator[Hint]:
        """Every step from `grid` to the end."""
        while hint := self._hint(grid, run):
            yield hint
            run.check()
            grid = hint.grid

    def _hint_scene(self, hint: Hint, so_far: Grid | None) -> Scene:
        """The board with the step from `so_far` marked on it."""
        from puzzlecore.core.marking import marked_hint

        return marked_hint(self._scene(so_far if hint.mistake else hint.grid), hint)

    def _run_scene(self, hints: Sequence[Hint], first: int) -> Scene:
        """The board after some routine steps, with their numbers from `first` where they act."""
        from puzzlecore.core.marking import marked_run

        return marked_run(self._scene(hints[-1].grid), hints, first)

    def _is_routine(self, hint: Hint) -> bool:
        """Whether the step is so plain that it can share a picture with others."""
        return not (hint.steps or hint.because[2:])

    def _grade(self, run: Run) -> Grade:
        raise PuzzleError(f"{self.kind} puzzles have no grades")

    def _play(self, run: Run, hints: bool) -> tuple[Play, ...]:
        """The tabs of the puzzle's page, the main one first. Without `hints`, their guides may be left empty."""
        raise PuzzleError(f"{self.kind} puzzles cannot be played")

    def _why_unsolvable(self, run: Run) -> str | None:
        return None

    @abstractmethod
    def _text(self, format: str) -> str: ...

    @abstractmethod
    def _json(self) -> dict[str, Any]: ...

    @abstractmethod
    def _scene(self, grid: Grid | None) -> Scene: ...

    @abstractmethod
    def _read_answer(self, source: Source) -> Grid:
        """A whole or partial answer as a person types it."""

    def _answer_text(self, grid: Grid) -> str:
        from puzzlecore.core.grids import format_grid

        return format_grid(grid)

    def _instructions(self) -> Iterable[str]:
        """What to do, a sentence or two at a time. Puzzles on one page print once those that they share."""
        return (self._kind().rules,)

    def _legend(self) -> dict[str, str]:
        """What each mark or term that only some puzzles have means, in words that do no harm to those without it."""
        return {}

    def _example(self) -> Solution | None:
        """The answer to a small puzzle (its `.puzzle`) of this kind and these settings; None where there is none."""
        return None

    def _fingerprint(self) -> Hashable:
        """Equal for puzzles that are the same up to symmetry, so that a book can leave out repeats."""
        return self

    def _kind(self) -> Kind:
        return find_kind(self.kind)

    def _grid_of(self, answer: Answer | Source) -> Grid:
        if isinstance(answer, Solution):
            return answer.grid
        if isinstance(answer, (str, Source)):
            return self._read_answer(Source(answer) if isinstance(answer, str) else answer)
        try:
            return tuple(tuple(map(str, row)) for row in answer)
        except TypeError:
            raise PuzzleError(f"an answer is a Solution, rows of cells or text, not {quoted(answer)}") from None


def cell_name(cell: Cell) -> str:
    """A cell as players count, from 1. Messages use this; the `cells` beside them count from 0."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def in_rows(values: Iterable[T], cols: int) -> tuple[tuple[T, ...], ...]:
    return tuple(zip(*[iter(values)] * cols, strict=True))


def require_shape(grid: Grid, rows: int, cols: int) -> None:
    if len(grid) != rows:
        raise PuzzleError(f"the answer has {len(grid)} rows, but the puzzle has {rows}")
    for number, row in enumerate(grid, 1):
        if len(row) != cols:
            raise PuzzleError(f"row {number} of the answer has {len(row)} cells, but the puzzle has {cols}")


def _first(grids: Iterator[Grid], limit: int | None, run: Run) -> Iterator[Grid]:
    for index, grid in enumerate(grids if limit is None or limit >> 62 else islice(grids, limit)):
        # A kernel that finds solutions quickly returns before it ever looks at the clock.
        if index:
            run.check()
        yield grid
