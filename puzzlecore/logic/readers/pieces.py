"""The Encoding of regions that are chosen from a list. An answer numbers them in reading order, from 0."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, count
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Model
from puzzlecore.core.puzzle import Grid, cell_name
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import BOOKKEEPING, DIRECT, OBVIOUS, Encoding, Rule, Use, Wording
from puzzlecore.logic.geometry import UNDECIDED, cells_name, listed, with_tokens
from puzzlecore.logic.language.regions import HOLE, REGION_NAME, Rectangles, cells_by_name
from puzzlecore.logic.language.statements import Pieces

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_WORDS = {
    "technique": "only region",
    "reason": "just one region can still take {place}",
    "breach": "no region could take {place}",
}
_RECTANGLE = "the rectangle "
_OVERLAP = Wording(BOOKKEEPING, breach="{place} would be in two regions")


@lru_cache(maxsize=64)
def piece_rules(*words: str | tuple[str, str]) -> tuple[Rule, ...]:
    """For the cells of the clues, which hints look at first, and for the rest."""
    sides = ([word[side] if isinstance(word, tuple) else word for word in words] for side in (0, 1))
    return tuple(
        Rule(_OVERLAP, Wording(rank, *side), pattern="stranded cell")
        for rank, side in zip((OBVIOUS, DIRECT), sides, strict=True)
    )


class PiecesEncoding(Encoding):
    """A variable for each region that there may be."""

    def __init__(self, puzzle: Kind, pieces: Pieces) -> None:
        self.puzzle, self.board, self.rungs = puzzle, puzzle._frame.board, puzzle._rungs
        self.pieces, self.model = pieces, Model()
        self._add(*piece_rules(*(pieces.words.get(name, usual) for name, usual in _WORDS.items())))

    def _add(self, clue_rule: Rule, other_rule: Rule) -> None:
        self.model.variables(len(self.shapes), marks=1)
        tokens, covering = list(chain(*self.start)), list(self.covering.values())
        first = set(self.board.cell_space.numbers(self.pieces.clues) or range(len(tokens)))
        for is_first, rule in ((True, clue_rule), (False, other_rule)):
            numbers = [int(token != HOLE) if (at in first) == is_first else -1 for at, token in enumerate(tokens)]
            self.model.exactly(rule, covering, numbers)

    @cached_property
    def start(self) -> Grid:
        return self.puzzle._start()

    @cached_property
    def shapes(self) -> Sequence[Sequence[int]]:
        """The cells of each variable's region."""
        holes = {at for at, token in enumerate(chain(*self.start)) if token == HOLE}
        listed = (cells for cells in self.pieces.groups.numbers if cells and holes.isdisjoint(cells))
        return sorted({tuple(sorted(set(cells))) for cells in listed})

    @cached_property
    def covering(self) -> dict[Cell, list[int]]:
        covering: list[list[int]] = [[] for _ in self.board.cells]
        for variable, cells in enumerate(self.shapes, 1):
            for at in cells:
                covering[at].append(variable)
        return dict(zip(self.board.cells, covering, strict=True))

    def answer(self, true: Sequence[int]) -> Grid:
        return self.write(self.start, sorted(true, key=self.cells))

    def read(self, grid: Grid) -> Iterator[tuple[Cell, int]]:
        """Cells of one name that make a whole region are taken for it. Otherwise they rule out what would part them."""
        regions = cells_by_name(self.board, grid, self.start)
        free = set(regions.pop(UNDECIDED, ()))
        for name in [name for name in regions if not REGION_NAME.fullmatch(name)]:
            yield from ((cell, 0) for cell in regions.pop(name))
        for cells in regions.values():
            fitting = [each for each in self.covering[cells[0]] if set(self.cells(each)) - free == set(cells)]
            whole = [each for each in fitting if len(self.cells(each)) == len(cells)]
            if whole or not fitting:
                yield from ((cell, whole[0] if whole else 0) for cell in cells)
            else:
                yield from ((cell, -each) for cell in cells for each in self.covering[cell] if each not in fitting)

    def write(self, grid: Grid, literals: Iterable[int]) -> Grid:
        used = set(chain(*grid))
        spare, tokens = (name for name in map(str, count()) if name not in used), dict[Cell, str]()
        for cells in map(self.cells, literals):
            name = next((grid[row][col] for row, col in cells if grid[row][col] != UNDECIDED), None) or next(spare)
            tokens |= dict.fromkeys(cells, name)
        return with_tokens(grid, tokens)

    def cells(self, literal: int) -> tuple[Cell, ...]:
        return tuple(map(self.board.cells.__getitem__, self._shape(abs(literal) - 1)))

    def _shape(self, index: int) -> Sequence[int]:
        return self.shapes[index]

    def subject(self, literals: Sequence[int]) -> str:
        first, *others = (self._name(self.cells(literal)) for literal in literals)
        if others and all(name.startswith(_RECTANGLE) for name in (first, *others)):
            return "the rectangles " + listed([name.removeprefix(_RECTANGLE) for name in (first, *others)])
        return listed([first, *others], between="; ")

    def state(self, literal: int) -> tuple[bool, str]:
        return literal > 0, "drawn"

    def words(self, use: Use) -> dict[str, object]:
        cell, place = cell_name(self.board.cells[use.place]), self.pieces.words.get("place")
        return {"cell": cell, "place": place(use.place) if callable(place) else cell}

    def _name(self, cells: Sequence[Cell]) -> str:
        (top, left), (bottom, right) = cells[0], cells[-1]
        is_box = len(cells) == (bottom - top + 1) * (right - left + 1) and all(left <= col <= right for _, col in cells)
        if is_box and len(cells) > 1:
            return f"{_RECTANGLE}from {cell_name(cells[0])} to {cell_name(cells[-1])}"
        return f"the region of {cells_name(cells)}"


class RectanglesEncoding(PiecesEncoding):
    pieces: Rectangles

    def _add(self, clue_rule: Rule, other_rule: Rule) -> None:
        self._corners = self.model.rectangles(clue_rule, other_rule, self.board.width, self.pieces.areas.or_none())

    @cached_property
    def shapes(self) -> Sequence[Sequence[int]]:
        return list(map(self._shape, range(len(self._corners) // 2)))

    def _shape(self, index: int) -> Sequence[int]:
        (first, last), cols = self._corners[2 * index : 2 * index + 2], self.board.width
        width = (last - first) % cols + 1
        return [at for start in range(first, last + 1, cols) for at in range(start, start + width)]
