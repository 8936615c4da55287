"""The Encoding of regions that a half turn leaves as they are. An answer names each by its centre's index."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count

from puzzlecore._native.logic import Model
from puzzlecore.core.puzzle import Grid, Hint, cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import BOOKKEEPING, DIRECT, OBVIOUS, PATTERN, Encoding, Rule, Rung, Use, Wording
from puzzlecore.logic.geometry import UNDECIDED, all_cells, cells_name, with_tokens
from puzzlecore.logic.language.regions import HOLE, REGION_NAME, touched

_OWNER = Rule(
    Wording(BOOKKEEPING, breach="{cell} would be in two galaxies"),
    Wording(
        OBVIOUS,
        "only galaxy",
        "no other galaxy can take both {cell} and its half-turn partner",
        "no galaxy could take {cell}",
    ),
    pattern="stranded cell",
)
_CENTRE = Rule(
    Wording(BOOKKEEPING, "centre", "a galaxy holds the cells that its circle touches", "a circle would be cut")
)
_JOINED = Rule(
    Wording(DIRECT, "out of reach", "{galaxy} is in one piece", "{galaxy} would be in pieces"),
    pattern="only way through",
)
_NARROWS = Rule(
    Wording(
        PATTERN, "only way through", "{galaxy} has just one way to join up its parts", "{galaxy} would be in pieces"
    )
)
_FIRST_STEP = "Each galaxy holds the cells that its circle touches. Hints call a galaxy after the first of those cells."


class HalfTurnEncoding(Encoding):
    """A variable puts a cell and its opposite in one galaxy."""

    def __init__(
        self,
        rows: int,
        cols: int,
        rungs: tuple[Rung, ...],
        centres: Sequence[tuple[int, int]],
        holes: Sequence[Cell] = (),
    ) -> None:
        self.rungs = rungs
        self.rows, self.cols, self.centres, self.holes, self.model = rows, cols, centres, holes, Model()
        self.firsts, self.one_cell = self.model.half_turn_regions(
            (_OWNER, _CENTRE, _JOINED, _NARROWS), rows, cols, centres, holes
        )

    def galaxy(self, literal: int) -> int:
        return bisect_right(self.firsts, abs(literal)) - 1

    def cells(self, literal: int) -> tuple[Cell, ...]:
        galaxy = self.galaxy(literal)
        (y, x), (row, col) = self.centres[galaxy], divmod(self.one_cell[abs(literal) - 1], self.cols)
        return (*touched((y, x)),) if abs(literal) == self.firsts[galaxy] else ((row, col), (y - row, x - col))

    def answer(self, true: Sequence[int]) -> Grid:
        rows = [[HOLE] * self.cols for _ in range(self.rows)]
        for variable in true:
            name = str(self.galaxy(variable))
            for row, col in self.cells(variable):
                rows[row][col] = name
        return tuple(map(tuple, rows))

    @cached_property
    def _variables(self) -> dict[tuple[Cell, int], int]:
        variables = range(1, len(self.one_cell) + 1)
        return {(cell, self.galaxy(variable)): variable for variable in variables for cell in self.cells(variable)}

    def _names(self, grid: Grid) -> dict[int, str]:
        """One name for each galaxy that has one: a name that its circle touches, or else its index if that is free."""
        touching = [(galaxy, grid[r][c]) for galaxy, centre in enumerate(self.centres) for r, c in touched(centre)]
        indexes = [(galaxy, str(galaxy)) for galaxy in range(len(self.centres))]
        names: dict[int, str] = {}
        taken = set()
        for galaxy, name in chain((pair for pair in touching if pair[1] == str(pair[0])), touching, indexes):
            if galaxy not in names and name not in taken and REGION_NAME.fullmatch(name):
                names[galaxy] = name
                taken.add(name)
        return names

    def _bare_centres(self, grid: Grid) -> list[int]:
        """The galaxies whose circles touch nothing that is written."""
        cells = enumerate(map(touched, self.centres))
        return [galaxy for galaxy, around in cells if all(grid[row][col] == UNDECIDED for row, col in around)]

    def read(self, grid: Grid) -> Iterator[tuple[Cell, int]]:
        named, holes = {name: galaxy for galaxy, name in self._names(grid).items()}, set(self.holes)
        # While some circle is bare, a name that touches none may yet be meant for it.
        must_be_named = holes.union(*map(touched, self.centres)) if self._bare_centres(grid) else None
        for cell, name in zip(all_cells(self.rows, self.cols), chain.from_iterable(grid), strict=True):
            if name == (HOLE if cell in holes else UNDECIDED):
                continue
            if name in named or must_be_named is None or cell in must_be_named or not REGION_NAME.fullmatch(name):
                yield cell, self._variables.get((cell, named.get(name, -1)), 0)

    def write(self, grid: Grid, literals: Iterable[int]) -> Grid:
        names = self._names(grid)
        return with_tokens(
            grid, {cell: names[self.galaxy(literal)] for literal in literals for cell in self.cells(literal)}
        )

    def _all_names(self, grid: Grid, solution: frozenset[int]) -> dict[int, str]:
        """A bare circle takes the name that the player has used in its galaxy, or else one that is not in use."""
        names, used = self._names(grid), set(chain.from_iterable(grid))
        bare = {galaxy for galaxy in self._bare_centres(grid) if names.get(galaxy) not in used}
        loose = set(filter(REGION_NAME.fullmatch, used)).difference(names.values())
        for name, owner in zip(chain(*grid), chain(*self.answer(sorted(solution))), strict=True):
            if name in loose and int(owner) in bare:
                names[int(owner)] = name
                loose.remove(name)
                bare.remove(int(owner))
        spare = (name for name in map(str, count(len(self.centres))) if name not in used)
        return {galaxy: names.get(galaxy) or next(spare) for galaxy in range(len(self.centres))}

    def free_step(self, grid: Grid, solution: frozenset[int]) -> Hint | None:
        entries = dict(self.read(grid))
        around = ((cell, galaxy) for galaxy, centre in enumerate(self.centres) for cell in touched(centre))
        if blanks := {cell: galaxy for cell, galaxy in around if cell not in entries}:
            names = self._all_names(grid, solution)
            after = with_tokens(grid, {cell: names[galaxy] for cell, galaxy in blanks.items()})
            return Hint(_FIRST_STEP, "centre", after, tuple(blanks))
        for cell, variable in self._unwritten(entries).items():
            opposite = tuple(other for other in self.cells(variable) if other != cell)
            message = f"A half turn takes {cells_name(opposite)} to {cell_name(cell)}, so they are in the same galaxy."
            return Hint(message, "symmetry", self.write(grid, [variable]), (cell,), opposite)
        return None

    def _unwritten(self, entries: dict[Cell, int]) -> dict[Cell, int]:
        return {cell: variable for variable in entries.values() for cell in self.cells(variable) if cell not in entries}

    def _name(self, galaxy: int) -> str:
        y, x = self.centres[galaxy]
        return f"the galaxy at {cell_name((y // 2, x // 2))}"

    def is_aside(self, use: Use) -> bool:
        """A player sees at a glance which cells a galaxy cannot reach."""
        return use.rule is _JOINED and use.forced < 0

    def state(self, literal: int) -> tuple[bool, str]:
        return literal > 0, f"in {self._name(self.galaxy(literal))}"

    def words(self, use: Use) -> dict[str, object]:
        if use.rule is _OWNER:
            return {"cell": cell_name(divmod(use.place, self.cols))}
        return {"galaxy": self._name(use.place)}
