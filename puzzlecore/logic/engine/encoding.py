"""What the engine needs of a puzzle: its model, its ladder of techniques, and words for what is found.

A literal is a variable's number, from 1, or its negative for "not".
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from puzzlecore._native.logic import Model
from puzzlecore.core.puzzle import Grid, Hint
from puzzlecore.core.scene import Cell
from puzzlecore.logic.geometry import cells_name, with_tokens

EASY, MEDIUM, HARD, EXTREME = LEVELS = ("easy", "medium", "hard", "extreme")

# Ranks. Bookkeeping, such as striking out pencil marks, is never a step; no person is asked to use SEARCH_ONLY.
RANKS = ("bookkeeping", "obvious", "direct", "pattern", "advanced", "search")
BOOKKEEPING, OBVIOUS, DIRECT, PATTERN, ADVANCED, SEARCH_ONLY = range(len(RANKS))
ANY_LENGTH = 1 << 20

# The patterns of a Latin square, easiest first, as pyx/logic/patterns numbers them.
PATTERNS = (
    *("", "X-wing", "swordfish", "turbot fish", "XY-wing", "XYZ-wing", "unique rectangle", "W-wing", "finned X-wing"),
    *("jellyfish", "simple colouring", "finned swordfish", "BUG+1", "X-chain", "XY-chain", "alternating chain"),
)


class Wording(NamedTuple):
    """One side of a rule: its rank and name, why it forces something, and what goes wrong if it is broken.

    Encoding.sentence fills in their blanks.
    """

    rank: int
    technique: str = ""
    reason: str = ""
    breach: str = ""


class Rule:
    """A rule's wording as "at most" and as "at least". `pattern` names the shortest trials that end by breaking it."""

    __slots__ = ("at_least", "at_most", "pattern", "statement")

    def __init__(
        self, at_most: Wording, at_least: Wording | None = None, pattern: str = "", statement: Any = None
    ) -> None:
        self.at_most, self.at_least, self.pattern, self.statement = at_most, at_least or at_most, pattern, statement


class Use(NamedTuple):
    """A rule at work on one of its groups, from the literals that are `known`.

    Where a trial within a trial decides `forced`, `within` has its steps, and the rule is the one that it breaks.
    """

    rule: Rule
    place: int
    at_least: bool
    number: int
    literals: list[int]
    forced: int
    known: Sequence[int] = ()
    within: Sequence[Any] = ()

    @property
    def wording(self) -> Wording:
        return self.rule.at_least if self.at_least else self.rule.at_most


class Rung(NamedTuple):
    """What a person may use: rules up to `rank`, confinements of so many groups, trials of `waves` rules in a row, and
    PATTERNS up to one. A trial may hold others of `inner` rules. Each use adds `cost` to a puzzle's effort."""

    rank: int
    confined: int
    waves: int
    trial_rank: int
    level: str
    patterns: int = 0
    cost: float = 1
    inner: int = 0


NESTED_WHAT_IFS = ((EXTREME, {"inner": 4}), (EXTREME, {"inner": 16}))


def ladder(*steps: tuple[str, dict[str, Any]]) -> tuple[Rung, ...]:
    """Rungs from each one's level and what it adds to the one below.

    Unless told, trials use direct rules, and a rung costs twice the one below.
    """
    rungs = [Rung(OBVIOUS, 0, 0, 0, EASY)]
    for level, added in steps:
        below = rungs[-1]
        rung = below._replace(level=level, cost=2 * below.cost)._replace(**added)
        if rung.waves and "trial_rank" not in added:
            rung = rung._replace(trial_rank=max(below.trial_rank, min(rung.rank, DIRECT)))
        rungs.append(rung)
    return tuple(rungs)


def rungs_for(rungs: Sequence[Rung], level: str) -> list[Rung]:
    """Those that a new puzzle of this level may need. Even an extreme one's what-ifs come to an end."""
    levels = LEVELS[: LEVELS.index(level) + 1]
    return [rung for rung in rungs if rung.level in levels and rung.waves < ANY_LENGTH]


class Spotted(NamedTuple):
    """A pattern in words: why it rules something out, its literals, and the steps and order of a chain."""

    reason: str
    literals: Sequence[int]
    steps: Sequence[str] = ()
    chain: Sequence[int] = ()


class Retold(NamedTuple):
    """A player's own reason, and what it decides that is not yet seen. The rest of the step gets a later hint.

    It may have `steps` that lead to it, a `technique` of its own, and its own cells to look at.
    """

    reason: str
    literals: Sequence[int]
    steps: Sequence[str] = ()
    technique: str = ""
    because: Sequence[Cell] = ()


USUAL_LADDER = ladder(
    (EASY, {"rank": DIRECT}),
    (MEDIUM, {"rank": PATTERN, "confined": 2}),
    (MEDIUM, {"waves": 2}),
    (HARD, {"rank": ADVANCED, "confined": 4}),
    (HARD, {"waves": 3}),
    (HARD, {"waves": 5}),
    (EXTREME, {"waves": 8}),
    (EXTREME, {"waves": ANY_LENGTH}),
)


class Encoding(ABC):
    """One puzzle as a Model, with the way back from literals to cells and words."""

    rungs: tuple[Rung, ...]
    model: Model

    @abstractmethod
    def answer(self, true: Sequence[int]) -> Grid:
        """The grid of a solution's true variables."""

    @abstractmethod
    def read(self, grid: Grid) -> Iterator[tuple[Cell, int]]:
        """What a player's grid says, cell by cell. The literal is 0 for something that can never be."""

    @abstractmethod
    def write(self, grid: Grid, literals: Iterable[int]) -> Grid: ...

    def options(self, literal: int) -> Sequence[int]:
        """If pencil marks can show this literal: the facts, of which just one is true, that it takes one from."""
        return ()

    def pencil(self, grid: Grid, options: Sequence[Sequence[int]]) -> Grid:
        """With pencil marks for what is left of some lists of `options`."""
        return grid

    @abstractmethod
    def cells(self, literal: int) -> tuple[Cell, ...]: ...

    @abstractmethod
    def state(self, literal: int) -> tuple[bool, str]:
        """Whether the literal's subject "is" or "is not", and what."""

    @abstractmethod
    def words(self, use: Use) -> dict[str, object]:
        """The blanks in a rule's sentences."""

    def sentence(self, use: Use, is_broken: bool = False) -> str:
        """Why the rule forces what it does, or else what goes wrong with it."""
        return (use.wording.breach if is_broken else use.wording.reason).format_map(self.words(use))

    def retold(
        self, uses: Sequence[Use], decided: Sequence[int], holds: Callable[[int], bool], is_trial: bool
    ) -> Retold | None:
        """A better reason than the rules' own sentences, from what the player can see to hold."""
        return None

    def reasoning_model(self) -> Model:
        """The model with any ADVANCED rules that a person uses and a search is quicker without."""
        return self.model

    def is_aside(self, use: Use) -> bool:
        """Whether a hint passes over this step, leaving it to the sentence of the one that it serves."""
        return False

    def subject(self, literals: Sequence[int]) -> str:
        return cells_name(cell for literal in literals for cell in self.cells(literal))

    def erase(self, grid: Grid, cell: Cell, literal: int, start: Grid) -> Grid:
        return with_tokens(grid, {cell: start[cell[0]][cell[1]]})

    def free_step(self, grid: Grid, solution: frozenset[int]) -> Hint | None:
        """A step that the model takes for granted, where the grid does not yet show it. `solution` fits the grid."""
        return None

    def confinement_name(self, inner: Rule, outer: Rule, size: int) -> str:
        raise NotImplementedError("its model confines nothing")

    def confinement_reason(self, inner: Sequence[Use], outer: Sequence[Use]) -> str:
        raise NotImplementedError("its model confines nothing")

    def pattern_name(self, sort: int, sets: Sequence[int], nodes: Sequence[int]) -> str:
        raise NotImplementedError("its model has no pencil grid")

    def pattern_told(self, sort: int, sets: Sequence[int], nodes: Sequence[int], members: list[list[int]]) -> Spotted:
        raise NotImplementedError("its model has no pencil grid")
