"""The statements that rules are made of. Each is plain data, and readers/ has what reads it.

A *fact* is something that an answer makes true or false, such as "this cell is shaded": a number from 1, or its
negative for the opposite. A *term* is one such fact for every place, such as "is shaded".
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from puzzlecore.core.errors import unknown_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.language.board import Groups, RulesError

if TYPE_CHECKING:
    from array import array

    from puzzlecore.logic.language.choices import BoundChoice
    from puzzlecore.logic.language.lines import BoundLines
    from puzzlecore.logic.language.terms import Term

Facts: TypeAlias = Sequence[Sequence[int]]
Bound: TypeAlias = int | Sequence[int | None]
Step: TypeAlias = Callable[[Any, Any], Hashable]
Teller: TypeAlias = Callable[[Any], Any]

WORDS = frozenset(
    ("place", "fault", "partly", "blame", "page", "rank", "technique", "reason", "breach", "pattern", "aside")
)


class Statement:
    """One rule over all of its groups. `named` gives it the name that `check` reports, and its own words."""

    name = ""
    words: dict[str, Any] = {}  # noqa: RUF012 - replaced, never changed
    is_implied = False
    groups: Groups | None = None
    teller: Teller | None = None
    trial_teller: Teller | None = None

    def named(self, name: str, **words: Any) -> Self:
        if not WORDS.issuperset(words):
            raise RulesError(f"rule {name!r}: {unknown_name('word', min(words.keys() - WORDS), sorted(WORDS))}")
        self.name, self.words = name, words
        return self

    def implied(self) -> Self:
        """It follows from the other rules: searches and hints use it, and checks pass it over."""
        self.is_implied = True
        return self

    def told_by(self, teller: Teller | None = None, *, trials: Teller | None = None) -> Self:
        """What words its own steps, and the trials that end by breaking it: see logic/tellers."""
        self.teller, self.trial_teller = teller, trials
        return self

    def parts(self) -> Sequence[Statement]:
        """What checks and pages read in its place, where the kernel takes several rules as one."""
        return (self,)


class Count(Statement):
    """From `least` to `most` of each group's facts are true. A bound of None, or a negative one, skips the group.

    With `when`, a group's bounds hold only if its fact there is true. With `weights`, a fact counts for so many.
    """

    __slots__ = ("facts", "least", "most", "weights", "when")

    def __init__(
        self,
        facts: Facts,
        least: Bound,
        most: Bound,
        when: Sequence[int] | None = None,
        groups: Groups | None = None,
        weights: Facts | None = None,
    ) -> None:
        self.facts, self.least, self.most = facts, least, most
        self.when, self.groups, self.weights = when, groups, weights

    def bounds(self, index: int) -> tuple[int, int] | None:
        least, most = (bound if isinstance(bound, int) else bound[index] for bound in (self.least, self.most))
        return None if least is None or most is None or most < 0 else (least, most)


class Even(Statement):
    """Each group has an even number of true facts."""

    def __init__(self, facts: Facts, groups: Groups | None = None) -> None:
        self.facts, self.groups = facts, groups


class Given(Statement):
    """These facts are true from the start, as printed clues are. No hint speaks of them."""

    def __init__(self, facts: Facts, groups: Groups | None = None) -> None:
        self.facts, self.groups = facts, groups


class OnValues(Statement):
    """A statement about the values of a layer that has one in each cell."""

    groups: Groups

    def __init__(self, layer: BoundChoice, groups: Groups) -> None:
        self.layer, self.groups = layer, groups


class OneValue(OnValues):
    """Each cell has one value. The layer says so itself."""


class Different(OnValues):
    """No value is repeated in a group. A group with as many cells as there are values therefore has each once."""


class Alike(OnValues):
    """The cells of a group all have one value."""


class DifferentLines(OnValues):
    """No two of the groups read the same."""


class Runs(OnValues):
    """No more than `most` cells in a row have the same value: `token`, or any if that is None."""

    def __init__(self, layer: BoundChoice, groups: Groups, most: int, token: str | None) -> None:
        self.layer, self.groups, self.most, self.token = layer, groups, most, token


class Skyline(OnValues):
    """Along each group, which holds each digit once, so many are larger than all before them."""

    def __init__(self, layer: BoundChoice, groups: Groups, seen: Sequence[int | None]) -> None:
        self.layer, self.groups, self.seen = layer, groups, seen


class Walk(OnValues):
    """An automaton gets from each group's start, through its values, to a state that it accepts."""

    demand = "must hold values that its rule allows"
    numbers: Sequence[object] | None = None
    by = ""  # a short cut, which finds only a part of what follows

    def __init__(
        self, layer: BoundChoice, groups: Groups, step: Step, starts: Sequence[Hashable], accept: Callable[[Any], bool]
    ) -> None:
        self.layer, self.groups, self.step, self.starts, self.accept = layer, groups, step, starts, accept

    def described(self, demand: str, numbers: Sequence[object] | None = None, by: str = "") -> Self:
        self.demand, self.numbers, self.by = demand, numbers, by
        self.is_implied = bool(by)
        return self


class Connected(Statement):
    """The places where the term is true are all joined up, or there are none."""

    def __init__(self, term: Term) -> None:
        self.term = term


class Islands(Statement):
    """Each connected part of the term's cells holds one of the clues, and has that size; any, for a clue of None."""

    def __init__(self, term: Term, sizes: Mapping[Cell, int | None]) -> None:
        self.term, self.sizes = term, sizes


class Paired(Statement):
    """The term's cells can be paired off with the anchors, one of the cells in its group for each."""

    groups: Groups

    def __init__(self, term: Term, groups: Groups) -> None:
        self.term, self.groups = term, groups


class OneLoop(Statement):
    """The lines that are on make one closed loop, which never meets itself."""

    def __init__(self, layer: BoundLines) -> None:
        self.layer = layer


class HalfTurns(Statement):
    """There is a connected region for each centre, which a half turn about that centre leaves as it is."""

    def __init__(self, centres: Sequence[tuple[int, int]]) -> None:
        self.centres = centres


class Pieces(Statement):
    """Every region is one of the groups. Hints look first at the cells of `clues`."""

    groups: Groups

    def __init__(self, groups: Groups, clues: Sequence[Cell] = ()) -> None:
        self.groups, self.clues = groups, clues


class Figures(Statement):
    """Patterns that players know by sight, for hints alone. Each holds wherever its clues stand.

    The board is a row of spots, each with a fact or 0, and a clue or BLANK. A figure is a list of (offset, what it says
    of that spot): a clue, the first of them at offset 0; IS_TRUE or IS_FALSE; and lastly GETS_TRUE or GETS_FALSE.
    Its place is `figure * spots + anchor`. A spot with no fact is false, and a clue's spot may have a switch.
    With IS_TRUE or IS_FALSE for a fact's clue, the figures that need its opposite are left out.
    """

    IS_TRUE, IS_FALSE, GETS_TRUE, GETS_FALSE, BLANK = -1, -2, -3, -4, -5
    is_implied = True

    def __init__(self, figures: Sequence[Sequence[tuple[int, int]]], facts: array[int], clues: array[int]) -> None:
        self.figures, self.facts, self.clues = figures, facts, clues


class Confine(Statement):
    """Hints may set what some groups of one rule need against the room in as many groups of another."""

    is_implied = True

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names


class Helpers(Statement):
    """More facts, for implied rules to use. Each is about some other facts, and hints call it `noun` if it has one."""

    is_implied = True

    def __init__(self, facts: range, about: Facts, noun: str, states: tuple[str, str]) -> None:
        self.facts, self.about, self.noun, self.states = facts, about, noun, states
