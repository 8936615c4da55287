from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Self, TypeAlias, final

from typing_extensions import disjoint_base

# A rule is any object with `at_most.rank` and `at_least.rank`; explanations hand it back.
_Rule: TypeAlias = Any
_Groups: TypeAlias = Iterable[Iterable[int]]
_Means: TypeAlias = Literal["given", "ruled", "confined", "spotted", "refuted", "searched"]
# The rule, the group's place, whether it is the "at least" side, its number, its literals, and the literal forced.
_Use: TypeAlias = tuple[_Rule, int, bool, int, list[int], int, list[int], Sequence[_Use]]

STRETCH_METHODS: tuple[str, ...]
SUM_METHODS: tuple[str, ...]

class ModelTooLarge(ValueError): ...

@final
class Diagram:
    def __new__(cls, layers: Iterable[Iterable[tuple[int, int, int]]]) -> Self:
        """For each cell, its arcs (from state, option, to state). Walks start at state 0 and may end anywhere."""

@final
class PencilGrid:
    def __new__(cls, first: int, side: int, groups: _Groups, can_swap: bool) -> Self:
        """A Latin square whose variables run from `first`, and its other groups of cells that all differ.

        Its houses are its rows, its columns, and then the groups of `side` cells. With `can_swap` it has no other rule.
        """

@final
class Model:
    pencil_grid: Callable[[], PencilGrid | None] | None
    @property
    def rules(self) -> list[_Rule]: ...
    @property
    def variable_count(self) -> int: ...
    def copy(self) -> Model: ...
    def remainder(self) -> tuple[Model, list[int], list[int]] | None:
        """A model of what the givens leave open, the number here of each variable there, and those already true.

        None where two givens are opposites, or some constraint is not a count.
        """
    def variables(self, count: int, *, answer: bool = True, marks: int = 2, likely: bool = True) -> range:
        """Solutions differ in `answer` variables. A player marks neither value (0), true alone (1) or both (2)."""
    def switches(self, count: int) -> range:
        """Variables that turn a clue on when they are assumed, and are otherwise left alone."""
    def give(self, literals: Iterable[int]) -> None: ...
    def choose(self, first: int, options: int, choices: Iterable[int]) -> None:
        """Give option k, from 1, of each run of `options` variables; 0 gives none. Of one variable, 2 is false."""
    def count(
        self,
        rule: _Rule,
        groups: _Groups,
        least: int | Sequence[int],
        most: int | Sequence[int],
        switches: Sequence[int] | None = None,
    ) -> None:
        """Bound each group's true literals; one listed twice counts twice. A negative `most` skips the group.

        Here and below, a group holds only while its switch, which may be any literal, is true. A broken count or sum
        makes that literal false, unless its variable came from `switches`.
        """
    def exactly(
        self, rule: _Rule, groups: _Groups, number: int | Sequence[int], switches: Sequence[int] | None = None
    ) -> None: ...
    def different(self, rule: _Rule, groups: _Groups, first: int, options: int) -> None:
        """A count for each group of cells and each option: one at most, and one if there are as many cells as options.

        Cell k has `options` variables from `first + k * options`.
        """
    def even(self, rule: _Rule, groups: _Groups) -> None: ...
    def distinct(self, rule: _Rule, lines: _Groups) -> None: ...
    def sights(
        self,
        rule: _Rule,
        lines: _Groups,
        seen: Sequence[int],
        switches: Sequence[int] | None = None,
        *,
        ordered: bool = False,
    ) -> None:
        """Each line, n cells of n heights that form a permutation, shows `seen` new tallest; 0 skips the line.

        `ordered` is the stronger and slower form, for n up to 12. Only a Reasoner uses it.
        """
    def loop(self, rule: _Rule, edges: Iterable[int], ends: Iterable[tuple[int, int]]) -> None:
        """The true edges never fork, and a cycle holds them all. Add `even` at each point to close the paths."""
    def figures(
        self, rule: _Rule, figures: Sequence[Iterable[tuple[int, int]]], facts: array[int], clues: array[int]
    ) -> None:
        """For a Reasoner: lay each figure wherever its clues stand. See statements.Figures."""
    def connected(
        self, rule: _Rule, nodes: Iterable[int], ends: Iterable[tuple[int, int]], links: Iterable[int] | None = None
    ) -> None:
        """The true nodes, if any, form one piece along the edges whose links are true. 0 is always true."""
    def islands(
        self,
        rule: _Rule,
        nodes: Iterable[int],
        ends: Iterable[tuple[int, int]],
        sizes: Iterable[int],
        steps: Iterable[_Rule] = (),
    ) -> None:
        """Clues are true, and each piece of true nodes has one, and its size. Size 0 is no clue, and -1 any size.

        `steps` name a Reasoner's simplest uses of this: a finished island, islands kept apart, an island's only way
        out, a node out of reach, and the only way to a piece with no clue.
        """
    def sums(
        self,
        rule: _Rule,
        groups: _Groups,
        weights: Sequence[Sequence[int]],
        least: int | Sequence[int],
        most: int | Sequence[int],
        switches: Sequence[int] | None = None,
    ) -> None:
        """As `count`, with a positive weight beside each literal."""
    def diagrams(
        self,
        rule: _Rule,
        groups: _Groups,
        options: int,
        diagrams: Sequence[Diagram | None],
        switches: Sequence[int] | None = None,
    ) -> None:
        """Each group, cells of `options` literals of which the model makes one true, walks its diagram, if any."""
    def stretches(
        self,
        rule: _Rule,
        groups: _Groups,
        lengths: Sequence[Sequence[int] | None],
        method: str = "",
        switches: Sequence[int] | None = None,
    ) -> None:
        """The runs of true literals in each group, of 256 at most, have these lengths. A method finds less."""
    def digit_sums(
        self,
        rule: _Rule,
        groups: _Groups,
        first: int,
        options: int,
        totals: Sequence[int | None],
        method: str = "",
        switches: Sequence[int] | None = None,
    ) -> None:
        """Each group's cells hold different digits up to 9 with this total. Cells are as for `different`."""
    def half_turn_regions(
        self,
        rules: tuple[_Rule, _Rule, _Rule, _Rule],
        rows: int,
        cols: int,
        centres: Iterable[tuple[int, int]],
        holes: Iterable[tuple[int, int]],
    ) -> tuple[list[int], list[int]]:
        """Rules for one owner a cell, a centre's own cells, connection, and bottlenecks. Centres are in half cells.

        Gives each centre's first variable, and for each variable one cell of its pair.
        """
    def rectangles(self, clue_rule: _Rule, other_rule: _Rule, cols: int, clues: Iterable[object]) -> list[int]:
        """Cover the board with rectangles that each hold one clue, which is their area if it is an int.

        A cell with no clue is None. Gives the first and the last cell of each new variable's rectangle in turn.
        """
    def spans(self, rule: _Rule, first: int, cols: int, islands: Iterable[object]) -> None:
        """Of each cell's four variables, only bridges between islands may be true, and a second needs a first."""
    def network(self, rules: Sequence[_Rule], first: int, cols: int, islands: Iterable[object]) -> None:
        """Uncrossed bridges join all the islands, and meet those clues that are ints. See bridges.pxi for `rules`."""
    def confine(self, inner: _Rule, outer: _Rule) -> None:
        """Let a Reasoner set the needs of `inner` groups against the room in `outer`. Neither's groups overlap."""

@disjoint_base
class _Loaded: ...

@final
class Solver(_Loaded):
    def __new__(cls, model: Model, *, seed: int | None = None, aiming: bool = False) -> Self:
        """With `aiming`, it looks for its first solution in the way that suits a large Latin square."""
    @property
    def conflicts(self) -> int: ...
    @property
    def decisions(self) -> int: ...
    def restart(self, assumptions: Iterable[int] = ()) -> None:
        """Begin again from the first solution, with these literals true."""
    def advance(self, most: int, run: object) -> int:
        """Go on by up to `most` solutions. Gives how many there were."""
    def solution(self) -> list[int]:
        """The true variables."""
    def open_answers(self) -> list[int] | None:
        """The answer variables with no value yet, or None where no solution is left."""

@final
class Reasoner(_Loaded):
    def __new__(
        cls, model: Model, solution: Iterable[int], rungs: Iterable[tuple[Any, ...]], *, is_unique: bool = False
    ) -> Self:
        """A rung begins with its rank, groups in a confinement, rules in a row in a trial, and a trial's rank.

        It may also have `patterns`, the hardest sort to spot. Some sorts hold only if the solution `is_unique`.
        With `inner`, a trial may hold others of so many rules in a row.
        """
    def open_answers(self) -> list[int]: ...
    def close(self, run: object) -> int:
        """Deduce all that the top rung can. Gives the number of answer variables left open."""
    def thin(self, groups: _Groups, run: object) -> list[tuple[int, ...]] | None:
        """Drop, in order, each group of clues that the top rung can do without. None if all together are too few."""
    def climb(
        self, run: object, *, search: bool = False
    ) -> tuple[list[int], dict[tuple[_Means, _Rule, _Rule, int], int]]:
        """Reason by the lowest rung that helps. Gives the uses of each rung, then of search, and the steps taken."""
    def next_marks(self, run: object, *, search: bool = False) -> list[int]:
        """Reason until a player has something to write down."""
    def settle(self, literals: Iterable[int]) -> None:
        """Go back to what the player has written, and add these true literals to it."""
    def is_seen(self, number: int) -> bool:
        """Whether the player has written this literal, or it is mere bookkeeping from what is written."""
    def is_mark(self, number: int) -> bool: ...
    def found_with(self, number: int) -> list[int]:
        """The literals that one use of a rule or a pattern decided, this one among them."""
    def position(self, number: int) -> int: ...
    def why(self, number: int) -> tuple[_Means, list[_Use], list[int], Any]:
        """The means, the rules used, the literals that it rests on, and its inner groups or its rules in a row.

        For a pattern the last is its sort, its open sets, its candidates, and each set's open members.
        This may take back later deductions, so ask from the last `position` to the first.
        """

@disjoint_base
class _LineDesign:
    """A draft is the clue of each line, or None for a failed try.

    `methods` finish it, perhaps with `what_ifs`. The `easier` ones, if any, leave some cells open: `wanted`, if that
    can be had. A climb ends after `patience` changes in a row that gain nothing.
    """

    def __new__(cls, lines: _Groups, seed: int) -> Self:
        """The cells are numbered from 0, and each lies in two lines."""

@final
class PictureDesign(_LineDesign):
    def draft(
        self,
        percent: int,
        methods: Iterable[str],
        easier: Iterable[str],
        what_ifs: bool,
        wanted: int,
        patience: int,
        run: object,
    ) -> tuple[tuple[int, ...], ...] | None:
        """It starts from blots that shade `percent` of the cells."""
    def retouched(self, shaded: Iterable[int], choices: int, run: object) -> list[int]:
        """Cells to change so that a picture can be solved line by line. Each is the best of so many choices."""

@final
class SumsDesign(_LineDesign):
    def draft(
        self, methods: Iterable[str], easier: Iterable[str], what_ifs: bool, wanted: int, patience: int, run: object
    ) -> list[int] | None: ...

@final
class HalfTurnTiling:
    def __new__(cls, rows: int, cols: int, largest: int, tries: int, seed: int) -> Self:
        """Each region is the largest of `tries`, which grow to about `largest` cells at most."""
    def regions(self) -> dict[tuple[int, int], int]:
        """Each centre, in half cells, with its region's size."""
    def chosen(self, cells: Iterable[int], firsts: Iterable[int]) -> list[int]:
        """This tiling's true variables, from what Model.half_turn_regions gave for its centres."""
    def patch(self, cells: Iterable[tuple[int, int]]) -> None:
        """Lay the regions at and round these cells again."""
    def revert(self) -> None:
        """Take back the last patch."""

def rectangle_tiling(
    rows: int, cols: int, largest: int, kept: Iterable[tuple[int, int, int, int]], seed: int
) -> list[tuple[int, int, int, int]] | None:
    """`kept`, and random rectangles round them: first cell, last cell, clue's cell, area. None for a failed try."""

def bridge_network(rows: int, cols: int, cycles: int, level: int, seed: int) -> list[tuple[int, int, int]] | None:
    """Two islands and their bridges, for each joined pair. None if it does not reach all four borders.

    No islands are side by side. A bridge that would close a cycle is built `cycles` times in a hundred.
    A `level` from 0 to 2 gives a puzzle that needs just that level, or None; -1 gives any network.
    """
