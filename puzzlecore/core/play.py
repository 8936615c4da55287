"""How a puzzle is played, as data: what a puzzle hands to the page that lets a person play it.

All that a player does is put *marks*: a value in a *slot*. A slot is named for its place, "row,col", where halves lie
between cells: "2,3.5" is the edge to the right of cell (2, 3). Each subclass of Play is one way of interacting, and is
run by the script of the same name in render/play/.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, TypeAlias

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.scene import Cell, Point, Scene

Slot: TypeAlias = str
Marks: TypeAlias = Mapping[Slot, str]
Term: TypeAlias = tuple[Slot, Sequence[str]]  # it holds where the slot has one of the values

MAX_PLAYED_CELLS = 2500
MAX_PLAYED_PUZZLES = 1000
SET_UP = "Set up your own"  # the tab's name, under which its progress is stored
ON, OFF = "on", "off"  # an edge's or a dot's marks

_MOST_ANSWERS = 200
_MOST_ANSWER_MARKS = 20_000


@lru_cache(maxsize=4 * MAX_PLAYED_CELLS)
def slot(place: tuple[float, float]) -> Slot:
    return f"{place[0]:g},{place[1]:g}"


def slots(places: Iterable[tuple[float, float]]) -> tuple[Slot, ...]:
    return tuple(map(slot, places))


def edge_between(cell: Cell, other: Cell) -> Slot:
    return slot(((cell[0] + other[0]) / 2, (cell[1] + other[1]) / 2))


def check_playable_size(cells: int) -> None:
    if cells > MAX_PLAYED_CELLS:
        raise PuzzleError(f"a board of {cells:,} cells is too large to play; the limit is {MAX_PLAYED_CELLS:,}")


@dataclass(frozen=True)
class Step:
    """A hint: its reason, its marks, and the places that it follows from. It points at `focus`, or else its marks."""

    text: str
    marks: Marks
    because: tuple[Slot, ...] = ()
    focus: tuple[Slot, ...] | None = None


@dataclass(frozen=True)
class ArguedStep(Step):
    """One that also leaves some cells only the values in `pencil`, or whose whole argument is a list of `steps`."""

    pencil: Mapping[Slot, Sequence[str]] = field(default_factory=dict)
    steps: Sequence[str] = ()


@dataclass(frozen=True)
class Guide:
    """What the page knows of the answers.

    `steps` lead to the first answer, and the first `forced` of them hold for every answer. With `exhaustive` there are
    no other answers. `trouble` says why there is none.
    """

    answers: Sequence[Marks] = ()
    exhaustive: bool = True
    steps: Sequence[Step] = ()
    forced: int = 0
    trouble: str = ""

    @classmethod
    def of(cls, answers: Iterable[Marks], steps: Sequence[Step], forced: int) -> Guide:
        """With the answer that `steps` reach, and as many of all `answers` as a page has room for."""
        first = {name: value for step in steps for name, value in step.marks.items()}
        room = min(_MOST_ANSWERS, 1 + _MOST_ANSWER_MARKS // (len(first) + 1))
        others = list(islice((answer for answer in answers if answer != first), room))
        return cls([first, *others[: room - 1]], len(others) < room, steps, forced)

    @classmethod
    def unsolvable(cls, reason: str | None) -> Guide:
        return cls(trouble=f"This puzzle has no solution{f': {reason}' if reason else ''}.")


@dataclass(frozen=True)
class Rule:
    """Something that the page checks after every move. It is broken once no more marks could mend it.

    `text` says so to the player, and `clue` is a place to flag beside the marks at fault.
    """

    text: str
    clue: Slot | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Count(Rule):
    """From `least` to `most` of the terms hold: each is a slot and the values that count there."""

    terms: Sequence[Term]
    least: int
    most: int

    @classmethod
    def of(
        cls, text: str, places: Iterable[Slot], value: str, least: int, most: int, clue: Slot | None = None
    ) -> Count:
        return cls(text, [(place, (value,)) for place in places], least, most, clue=clue)


@dataclass(frozen=True)
class Total(Count):
    """A count in which each term has a weight, or 1, and which binds only once `when` holds, if there is one."""

    weights: Sequence[int] | None
    when: Term | None


@dataclass(frozen=True)
class Even(Rule):
    terms: Sequence[Term]


@dataclass(frozen=True)
class Walks(Rule):
    """Each walk is its text, its slots, its clue and its place in `diagrams`, through which its values must lead.

    A diagram has arcs for each slot, three numbers to an arc: a state, a place in `values`, and the next state.
    """

    values: Sequence[str]
    diagrams: Sequence[Sequence[Sequence[int]]]
    walks: Sequence[tuple[str, Sequence[Slot], Slot | None, int]]


@dataclass(frozen=True)
class Connected(Rule):
    """The slots that have one of the values are all joined up."""

    slots: Sequence[Slot]
    values: Sequence[str]
    sort: str  # "cell", "edge" or "link"


@dataclass(frozen=True)
class Network(Rule):
    """The lines that are on, each given with its two ends, are all joined up."""

    ends: Mapping[Slot, Sequence[Slot]]


@dataclass(frozen=True)
class Islands(Rule):
    """Each connected part of the cells with one of the values holds one of `sizes`, and has that size, or any."""

    slots: Sequence[Slot]
    values: Sequence[str]
    sizes: Mapping[Slot, int | None]


@dataclass(frozen=True)
class Paired(Rule):
    """The cells with one of the values can be paired off with the anchors, each of which lists its possible cells."""

    slots: Sequence[Slot]
    values: Sequence[str]
    anchors: Sequence[tuple[Slot | None, Sequence[Slot]]]


@dataclass(frozen=True)
class OfPart(Rule):
    """Where a cell's value is several with colons between, these rules read only one of them."""

    part: int
    rules: Sequence[Rule]


@dataclass(frozen=True)
class Distinct(Rule):
    slots: Sequence[Slot]


@dataclass(frozen=True)
class Alike(Rule):
    slots: Sequence[Slot]


@dataclass(frozen=True)
class ShortRuns(Rule):
    slots: Sequence[Slot]
    longest: int


@dataclass(frozen=True)
class DistinctLines(Rule):
    lines: Sequence[Sequence[Slot]]


@dataclass(frozen=True)
class Skyline(Rule):
    """Along these heights from 1 to n, `seen` are taller than all before them."""

    slots: Sequence[Slot]
    seen: int


@dataclass(frozen=True)
class OneLoop(Rule):
    """The edges that are on make one closed loop."""


@dataclass(frozen=True)
class OneLinkLoop(Rule):
    """The links that are on make one closed loop."""


@dataclass(frozen=True)
class ListedRegions(Rule):
    """The edges that are on cut `cells` into regions, each of which is one of `shapes`: a list of places in `cells`."""

    cells: Sequence[Slot]
    shapes: Sequence[Sequence[int]]


@dataclass(frozen=True)
class HalfTurnRegions(Rule):
    """The edges that are on cut `cells` into regions, each with one of the centres and symmetric about it."""

    cells: Sequence[Slot]
    centres: Sequence[Slot]


@dataclass(frozen=True)
class Play:
    """One tab of a puzzle's page. This class itself is a picture to look at."""

    name: str
    rules: str
    scene: Scene


@dataclass(frozen=True)
class Identity:
    """What a tab's progress is stored under, where that is not the whole of its puzzle's first tab.

    With `is_shared`, all tabs of this `text` are one. `formerly` is the first tab as release 0.1 wrote it. With
    `adopts`, the page instead recognises that release's work by its marks.
    """

    text: str
    is_shared: bool = False
    formerly: Mapping[str, Any] | None = None
    adopts: bool = False


@dataclass(frozen=True)
class Cells(Play):
    """Put one of `values` in each open cell. Each value is drawn as it looks in the cell `drawn_in`.

    A cell that is left empty counts as holding `blank`, if there is one. Any other value lights up its `beams`.
    """

    open: Sequence[Slot]
    givens: Marks
    values: Sequence[tuple[str, Scene]]
    drawn_in: Slot
    blank: str | None
    checks: Sequence[Rule]
    guide: Guide
    identity: Identity | None = None
    beams: Sequence[Sequence[Slot]] = ()


@dataclass(frozen=True)
class Edges(Play):
    """Turn edges on, or note that they are off. With `joins` that note links two cells, in place of a cross."""

    open: Sequence[Slot]
    joins: bool
    checks: Sequence[Rule]
    guide: Guide
    identity: Identity | None = None


@dataclass(frozen=True)
class Links(Edges):
    """Draw lines between the centres of cells. A link has the slot of the edge that it crosses."""


@dataclass(frozen=True)
class Bridges(Edges):
    """Build bridges. Each span has the slots of its two islands, then those of its first and its second bridge."""

    spans: Sequence[Sequence[Slot]] = ()


@dataclass(frozen=True)
class Mixture(Play):
    """Fill cells as in Cells, and on the same board draw `lines` as in Edges or Links."""

    open: Sequence[Slot]
    givens: Marks
    values: Sequence[tuple[str, Scene]]
    drawn_in: Slot
    blank: str | None
    checks: Sequence[Rule]
    guide: Guide
    lines: Sequence[Slot]
    sort: str  # "edge" or "link"
    identity: Identity | None = None


@dataclass(frozen=True)
class FigureClass:
    """The figures of one name, each as its corners' places in `dots`, in order round it."""

    name: str
    plural: str
    definition: str
    wanted: bool
    figures: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Dots(Play):
    """Pick the corners of a wanted figure. `hints` go by the picked dots' numbers, rising, with spaces between."""

    dots: Sequence[Slot]
    goal: str
    corners: int
    classes: Sequence[FigureClass]
    hints: Mapping[str, Step]
    trouble: str
    identity: Identity | None = None


@dataclass(frozen=True)
class Reveal(Play):
    """Step through the classes of figure among the dots."""

    dots: Sequence[Slot]
    classes: Sequence[FigureClass]


@dataclass(frozen=True)
class Paths(Play):
    """Number the cells along a path, each one of `moves` from the last."""

    cells: Sequence[Slot]
    givens: Marks
    moves: Sequence[Cell]
    move_name: str
    guide: Guide
    identity: Identity | None = None


@dataclass(frozen=True)
class Explorer(Play):
    """Hide and show the numbers of `tour`, and see what other paths fit."""

    tour: Sequence[Slot]
    givens: Marks
    moves: Sequence[Cell]


@dataclass(frozen=True)
class Tourist(Play):
    """Walk a tour of one's own. The page draws the board, since the player may change its size."""

    width: int
    height: int
    moves: Sequence[Cell]
    move_name: str
    no_tour: Mapping[str, str]  # the reason, by "WxH"


@dataclass(frozen=True)
class Spot:
    """What a piece covers one of: a point of the lattice, and where it is drawn. Pieces slide within a `site`."""

    point: tuple[int, int]
    site: int
    centre: Point


@dataclass(frozen=True)
class Pose:
    """One way for a piece to lie, drawn with its first point at `anchor`, and the poses that moves lead to.

    Where colours must match, `anchors` are the only spots for its first point.
    """

    scene: Scene
    points: Sequence[tuple[int, int]]
    anchor: Spot
    grip: Point
    turned: int | None
    flipped: int | None
    other_face: int | None
    anchors: Sequence[int] | None = None


@dataclass(frozen=True)
class Piece:
    letter: str
    name: str
    copies: int | None  # left to place; None for any number
    poses: Sequence[Pose]
    owed: int = 0  # the copies that every answer has
    is_numbered: bool = False  # whether text tells its copies apart
    is_blocker: bool = False


@dataclass(frozen=True)
class Pieces(Play):
    """Cover the open `spots`. A placement's slot is "piece/pose/spot of its anchor", by their places in these lists.

    The page searches for its own hints. The guide holds one answer, for boards where that search finds none in time.
    """

    spots: Sequence[Spot]
    optional: Sequence[int]  # the spots that may stay empty
    faces: Mapping[int, Sequence[Point]]  # by site: a spot's corners, clockwise, measured from its centre
    pieces: Sequence[Piece]
    unit: float  # the side of one square or ball
    guide: Guide
    identity: Identity
    doubtful: Sequence[Slot] = field(default=(), kw_only=True)  # a start with no solution, whose pieces may be moved


@dataclass(frozen=True)
class SetUp(Pieces):
    """Put down a start of one's own on a game's empty board, then play it or copy it as text.

    The text is `settings`, then `rows`. Each place in a row is its token while it is empty, and the spots that a piece
    must cover to be written there. With `interlocked`, each place overlaps half of the next, as hexagons are typed.
    """

    settings: str
    rows: Sequence[Sequence[tuple[str, Sequence[int]]]]
    interlocked: bool
