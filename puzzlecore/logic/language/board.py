"""A board's places, and the groups of them that rules speak of.

A cell is (row, col), and may lie just off the board where it stands for the outside. An edge or a link is the pair of
cells that it parts or joins. Inside the library a place is its number in a Space.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.geometry import all_cells, beside, cells_name

Pair: TypeAlias = tuple[Cell, Cell]
Place: TypeAlias = Cell | Pair


class RulesError(PuzzleError):
    """A mistake in a kind's definition, as opposed to one in a puzzle."""

    def placed(self) -> RulesError:
        """With the last line of the user's own code that it came through."""
        from traceback import walk_tb

        for frame, line in walk_tb(self.__traceback__):
            if not frame.f_globals.get("__name__", "").startswith("puzzlecore."):
                self.file, self.line = os.path.basename(frame.f_code.co_filename), line
        return self


class UnknownMember(RulesError, AttributeError):
    pass


class Space:
    """The cells, the edges or the links of a board, numbered from 0."""

    def __init__(self, noun: str, places: Sequence[Any]) -> None:
        self.noun, self.places = noun, places

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        numbers = {place: number for number, place in enumerate(self.places)}
        return numbers if self.noun == "cell" else numbers | {(b, a): number for (a, b), number in numbers.items()}

    def numbers(self, places: Iterable[Place]) -> list[int]:
        try:
            return list(map(self._numbers.__getitem__, places))
        except KeyError as error:
            hint = (
                "; the groups are a list of lists of them, so put a lone group in [ ]"
                if isinstance(error.args[0], int)
                else ""
            )
            raise RulesError(f"{quoted(error.args[0])} is no {self.noun} of this board{hint}") from None
        except TypeError:
            form = "(row, col)" if self.noun == "cell" else "a pair of cells"
            raise RulesError(f"a group is a list of {self.noun}s, each {form}, not {quoted(places)}") from None


class Groups:
    """A list of groups of places, each with a name for hints and perhaps the place of its clue."""

    __slots__ = ("_anchor", "_name", "facts", "numbers", "space")

    def __init__(
        self,
        space: Space,
        numbers: Sequence[Sequence[int]],
        name: Callable[[int], str] | None = None,
        anchor: Callable[[int], Cell] | None = None,
    ) -> None:
        self.space, self.numbers, self._name, self._anchor = space, numbers, name, anchor
        self.facts: dict[range, Sequence[Sequence[int]]] = {}  # kept by Term

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: int) -> tuple[Any, ...]:
        return tuple([self.space.places[number] for number in self.numbers[index]])

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return map(self.__getitem__, range(len(self)))

    def __add__(self, more: AnyGroups) -> Groups:
        other = grouped(self.space, more)

        def name(index: int) -> str:
            return (self.name(index) if index < len(self) else other.name(index - len(self))) or ""

        return Groups(self.space, [*self.numbers, *other.numbers], name)

    def name(self, index: int) -> str | None:
        return self._name and self._name(index)

    def anchor(self, index: int) -> Cell | None:
        return self._anchor and self._anchor(index)

    def windows(self, length: int) -> Groups:
        """Every stretch of so many places in a row, named for its group."""
        owners = [index for index, group in enumerate(self.numbers) for _ in range(len(group) - length + 1)]
        stretches = [group[at : at + length] for group in self.numbers for at in range(len(group) - length + 1)]
        return Groups(self.space, stretches, self._name and (lambda index: self.name(owners[index]) or ""))


AnyGroups: TypeAlias = Groups | Mapping[Cell, Iterable[Place]] | Iterable[Iterable[Place]]


def grouped(space: Space, groups: AnyGroups) -> Groups:
    """A dict has each group under the cell of its clue, which names it."""
    if isinstance(groups, Groups):
        if groups.space.noun != space.noun:
            raise RulesError(f"these are groups of {groups.space.noun}s, but the layer is on {space.noun}s")
        return groups
    if isinstance(groups, Mapping):
        clues, numbers = list(groups), list(map(space.numbers, groups.values()))
        return Groups(space, numbers, lambda index: f"the clue at {cell_name(clues[index])}", clues.__getitem__)
    if callable(groups):
        raise RulesError(f"{groups.__name__} takes a size, as in board.blocks(2, 2)")
    return Groups(space, [space.numbers(group) for group in groups])


class Board:
    """The geometry of a grid. Its lists are worked out once for each size."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.cells = all_cells(height, width)
        self.cell_space = Space("cell", self.cells)
        self._blocks: dict[tuple[int, int], Groups] = {}

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            known = [
                each for each in (*dir(type(self)), *vars(self)) if not each.startswith("_") and "space" not in each
            ]
            raise UnknownMember(unknown_name("part of the board", name, known))

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, tuple) and 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    @cached_property
    def rows(self) -> Groups:
        numbers = range(len(self.cells))
        lines = [numbers[at : at + self.width] for at in numbers[:: self.width]]
        return Groups(self.cell_space, lines, lambda row: f"row {row + 1}")

    @cached_property
    def columns(self) -> Groups:
        lines = [range(col, len(self.cells), self.width) for col in range(self.width)]
        return Groups(self.cell_space, lines, lambda col: f"column {col + 1}")

    @cached_property
    def lines(self) -> Groups:
        return self.rows + self.columns

    @cached_property
    def sightlines(self) -> Groups:
        """What each place of a Margins layer looks along: from the top, the bottom, the left and then the right."""
        lines = [line[::way] for groups in (self.columns, self.rows) for way in (1, -1) for line in groups.numbers]
        across, down = range(self.width), range(self.height)
        names = [f"the {side} clue of column {col + 1}" for side in ("top", "bottom") for col in across]
        names += [f"the {side} clue of row {row + 1}" for side in ("left", "right") for row in down]
        anchors = [(row, col) for row in (-1, self.height) for col in across]
        anchors += [(row, col) for col in (-1, self.width) for row in down]
        return Groups(self.cell_space, lines, names.__getitem__, anchors.__getitem__)

    @cached_property
    def pairs(self) -> Groups:
        """Every two cells that share a side."""
        links = self.link_space.places
        pairs = [self.cell_space.numbers(link) for link in links]
        return Groups(self.cell_space, pairs, lambda index: f"the pair at {cells_name(links[index])}")

    @cached_property
    def each_cell(self) -> Groups:
        """Every cell as a group by itself."""
        cells = [(at,) for at in range(len(self.cells))]
        return Groups(self.cell_space, cells, self._cell_name, self.cells.__getitem__)

    @cached_property
    def around(self) -> Groups:
        """For each cell, the cells that share a side with it."""
        width, count = self.width, len(self.cells)
        steps = [[-width, width] + [-1] * (col > 0) + [1] * (col + 1 < width) for col in range(width)]
        near = [[at + step for step in steps[at % width] if 0 <= at + step < count] for at in range(count)]
        return Groups(self.cell_space, near, self._cell_name, self.cells.__getitem__)

    def blocks(self, height: int, width: int) -> Groups:
        """Every rectangle of this size, wherever it fits."""
        if (height, width) not in self._blocks:
            corners = all_cells(self.height - height + 1, self.width - width + 1)
            groups = self._rectangles(corners, height, width)
            self._blocks[height, width] = Groups(
                self.cell_space, groups, lambda index: f"the block from {cell_name(corners[index])}"
            )
        return self._blocks[height, width]

    def boxes(self, height: int, width: int) -> Groups:
        """The rectangles of this size that tile the board."""
        if min(height, width) < 1 or self.height % height or self.width % width:
            raise RulesError(f"boxes of {height} rows by {width} do not tile a board of {self.height} by {self.width}")
        corners = [(row, col) for row in range(0, self.height, height) for col in range(0, self.width, width)]
        return Groups(self.cell_space, self._rectangles(corners, height, width), lambda index: f"box {index + 1}")

    def neighbours(self, cell: Cell, *, diagonal: bool = False) -> list[Cell]:
        row, col = cell
        corners = [(row + down, col + across) for down in (-1, 1) for across in (-1, 1)] if diagonal else []
        return [other for other in (*beside(cell), *corners) if other in self]

    def ray(self, cell: Cell, step: tuple[int, int]) -> list[Cell]:
        """The cells from the one after `cell` to the board's edge, going by (rows, cols)."""
        cells = []
        while any(step) and (cell := (cell[0] + step[0], cell[1] + step[1])) in self:
            cells.append(cell)
        return cells

    @cached_property
    def edge_space(self) -> Space:
        """The sides of cells: those that run across, and then those that run down."""
        across = [((row - 1, col), (row, col)) for row, col in all_cells(self.height + 1, self.width)]
        down = [((row, col - 1), (row, col)) for row, col in all_cells(self.height, self.width + 1)]
        return Space("edge", across + down)

    @cached_property
    def link_space(self) -> Space:
        """The steps between cells: those that run across, and then those that run down."""
        across = [((row, col), (row, col + 1)) for row, col in all_cells(self.height, self.width - 1)]
        down = [((row, col), (row + 1, col)) for row, col in all_cells(self.height - 1, self.width)]
        return Space("link", across + down)

    @cached_property
    def sides(self) -> Groups:
        """For each cell, its top, right, bottom and left edges."""
        width, first_down = self.width, (self.height + 1) * self.width
        lefts = (first_down + at + at // width for at in range(len(self.cells)))
        edges = [(top, left + 1, top + width, left) for top, left in enumerate(lefts)]
        return Groups(self.edge_space, edges, self._cell_name, self.cells.__getitem__)

    @cached_property
    def links(self) -> Groups:
        """For each cell, its links to its neighbours."""
        links = [self.link_space.numbers((cell, other) for other in self.neighbours(cell)) for cell in self.cells]
        return Groups(self.link_space, links, self._cell_name, self.cells.__getitem__)

    def _cell_name(self, index: int) -> str:
        return cell_name(self.cells[index])

    def _rectangles(self, corners: list[Cell], height: int, width: int) -> list[list[int]]:
        return [
            [row * self.width + col for row in range(top, top + height) for col in range(left, left + width)]
            for top, left in corners
        ]


board_of = lru_cache(maxsize=32)(Board)
