"""The answer layer of single and double bridges between islands that face each other.

Water holds ".". An island's token is two digits: its bridges to the right, then downwards. Until it is decided it is
"?", perhaps followed by two signs, each a digit, "+" for at least one, "<" for at most one, or "_" for not known.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, product
from typing import Any, NamedTuple

from puzzlecore.core.puzzle import Grid, Violation, cell_name
from puzzlecore.core.scene import ANSWER_INK, INK, PAPER, Cell, Line, Polygon, Shape, Text, centre_of, rectangle
from puzzlecore.logic.geometry import UNDECIDED, listed, with_tokens
from puzzlecore.logic.language.board import Board, Groups, RulesError, Space
from puzzlecore.logic.language.clues import CellClues, CellLayer
from puzzlecore.logic.language.layers import AnswerLayer, FactLayer, Truths, Variables
from puzzlecore.logic.language.statements import Connected, Count, Statement
from puzzlecore.logic.language.terms import Term

WATER = "."
_SIGNS = {"0": (False, False), "1": (True, False), "2": (True, True), "+": (True, None), "<": (None, False)}
_TRUTHS: dict[str, tuple[bool | None, ...]] = {**_SIGNS, "_": (None, None)}
_MEANT = {
    ("" if (right + down).isdigit() else UNDECIDED) + right + down: _TRUTHS[right] + _TRUTHS[down]
    for right, down in product(_TRUTHS, repeat=2)
} | {UNDECIDED: (None,) * 4}
_TOKENS = {truths: token for token, truths in _MEANT.items()}
_FAINT = "#e4e4e4"


class Span(NamedTuple):
    """Two islands that face each other, with the facts for "they have a bridge" and "they have a second"."""

    start: Cell
    end: Cell
    one: int
    two: int


class SpanTerm(Term):
    """Whether each span has a bridge."""

    def __init__(self, layer: BoundBridges, spans: Sequence[Span]) -> None:
        self.layer, self.space = layer, Space("span", spans)
        self.facts = tuple(span.one for span in spans)  # type: ignore[assignment]

    def touching(self) -> Sequence[tuple[int, int]]:
        at_islands: dict[Cell, list[int]] = {}
        for index, span in enumerate(self.space.places):
            at_islands.setdefault(span.start, []).append(index)
            at_islands.setdefault(span.end, []).append(index)
        return [pair for spans in at_islands.values() for pair in combinations(spans, 2)]


class Network(Statement):
    """Bridges that never cross join all the islands, and an island with a number has so many."""

    def __init__(self, layer: BoundBridges, islands: CellClues) -> None:
        self.layer, self.islands, cells = layer, islands, layer.board.each_cell

        def name(at: int) -> str:
            clue, place = islands[at], cell_name(layer.board.cells[at])
            return place if clue == islands.blank else f"the {clue} at {place}"

        self.groups: Groups = Groups(cells.space, cells.numbers, name, layer.board.cells.__getitem__)

    def parts(self) -> Sequence[Statement]:
        layer, clues = self.layer, dict(self.islands.items())
        spans, ways = layer.spans(clues), {cell: list[int]() for cell in clues}
        for span in spans:
            ways[span.start] += span.one, span.two
            ways[span.end] += span.one, span.two
        cells, crossings = layer.board.cells, layer.crossings(spans)
        least = [clue if isinstance(clue, int) else int(len(clues) > 1) for clue in self.islands]
        most = [None if cell not in clues else clues[cell] if isinstance(clues[cell], int) else 8 for cell in cells]
        return (
            Count([ways.get(cell, ()) for cell in cells], least, most, groups=self.groups).named(
                "island",
                fault="{place} has {found:bridge}",
                page="{place} has the wrong number of bridges.",
                blame="clue",
            ),
            Count([(level.one, upright.one) for level, upright in crossings], 0, 1).named(
                "crossing",
                place=lambda index: cell_name((crossings[index][0].start[0], crossings[index][1].start[1])),
                fault="two bridges cross at {place}",
                page="Bridges may not cross.",
            ),
            Connected(SpanTerm(layer, spans)).named(
                "connected",
                fault="the islands round {cell} are cut off from the rest",
                page="The islands must all be linked.",
            ),
        )


class Bridges(AnswerLayer["BoundBridges"]):
    """Up to two bridges between each two cells with a clue in `between` that face each other."""

    def __init__(self, *, between: CellLayer[Any]) -> None:
        self.between = between

    def bind(self, board: Board, first: int) -> BoundBridges:
        return BoundBridges(self, board, first)


class BoundBridges(FactLayer):
    """Every cell has four facts: a first and a second bridge to the right, and the same downwards."""

    noun = "bridge"
    tokens = (WATER, *filter(str.isdigit, _MEANT))

    def __init__(self, layer: Bridges, board: Board, first: int) -> None:
        self.declared, self.board, self.first = layer, board, first
        self.facts = range(first, first + 4 * len(board.cells))
        self.variables = [Variables(len(self.facts))]

    def spans(self, islands: Iterable[Cell]) -> list[Span]:
        spans, last = [], dict[tuple[int, int], Cell]()
        for cell in sorted(islands):
            for way in (0, 1):
                if start := last.get((way, cell[way])):
                    one = self.first + 4 * (start[0] * self.board.width + start[1]) + 2 * way
                    spans.append(Span(start, cell, one, one + 1))
                last[way, cell[way]] = cell
        return spans

    def crossings(self, spans: Sequence[Span]) -> list[tuple[Span, Span]]:
        level = {(it.start[0], col): it for it in spans for col in range(it.start[1] + 1, it.end[1])}
        upright = ((it, (row, it.start[1])) for it in spans for row in range(it.start[0] + 1, it.end[0]))
        return [(level[cell], span) for span, cell in upright if cell in level]

    def network(self, islands: CellClues) -> Network:
        if not isinstance(islands, CellClues):
            raise RulesError(f"network() takes the layer of islands, self.{self.declared.between.name}")
        return Network(self, islands)

    def islands(self, puzzle: Any) -> CellClues:
        clues: CellClues = getattr(puzzle, self.declared.between.name)
        return clues

    def spans_of(self, puzzle: Any) -> list[Span]:
        return self.spans(self.islands(puzzle).cells)

    def token(self, text: str) -> str | None:
        return text if text in _MEANT or text == WATER else None

    def start(self, puzzle: Any) -> Sequence[str]:
        truths: Truths = [False] * len(self.facts)
        for span in self.spans_of(puzzle):
            truths[span.one - self.first] = truths[span.two - self.first] = None
        return [token if token.isdigit() or token == WATER else UNDECIDED for token in self._tokens(truths, puzzle)]

    def answer(self, true: Sequence[int], puzzle: Any) -> Sequence[str]:
        return self._tokens(list(map(set(true).__contains__, self.facts)), puzzle)

    def _tokens(self, truths: Truths, puzzle: Any) -> list[str]:
        clues = self.islands(puzzle)
        fours = (WATER if clue == clues.blank else truths[4 * at : 4 * at + 4] for at, clue in enumerate(clues))
        return [four if isinstance(four, str) else _TOKENS[tuple(four)] for four in fours]

    def _spans_in(self, grid: Grid) -> list[Span]:
        return self.spans((row, col) for row, col in self.board.cells if grid[row][col] != WATER)

    def truths(self, grid: Grid) -> Truths:
        return [truth for token in chain(*grid) for truth in _MEANT.get(token, (False,) * 4)]

    def known_at(self, grid: Grid, cell: Cell) -> Iterator[tuple[int, bool]]:
        first = self.first + 4 * (cell[0] * self.board.width + cell[1])
        truths = _MEANT.get(grid[cell[0]][cell[1]], ())
        return ((fact, truth) for fact, truth in enumerate(truths, first) if truth is not None)

    def read(self, grid: Grid, start: Grid) -> Iterator[tuple[Cell, int]]:
        for cell, token, first in zip(self.board.cells, chain(*grid), chain(*start), strict=True):
            if token != first and (first == WATER or token not in _MEANT):
                yield cell, 0
            elif token != first:
                yield from ((cell, fact if truth else -fact) for fact, truth in self.known_at(grid, cell))

    def faults(self, grid: Grid, start: Grid) -> Iterator[Violation]:
        used = {fact for span in self._spans_in(start) for fact in (span.one, span.two)}
        for cell, fact in self.read(grid, start):
            if not fact:
                yield Violation("value", (cell,), f"{cell_name(cell)} cannot hold {grid[cell[0]][cell[1]]}")
            elif fact > 0 and fact not in used:
                yield Violation("value", (cell,), f"{self.subject([fact])} leads to no island")

    def write(self, grid: Grid, facts: Iterable[int]) -> Grid:
        for fact in facts:
            ((row, col),), place = self.cells(fact), (abs(fact) - self.first) % 4
            truths = list(_MEANT[grid[row][col]])
            truths[place] = fact > 0
            if (fact > 0) == place % 2:  # a second bridge brings a first, and no first brings no second
                truths[place ^ 1] = fact > 0
            other_way = grid[row][col + 1 :] if place & 2 else [line[col] for line in grid[row + 1 :]]
            if all(token == WATER for token in other_way):
                truths[place & 2 ^ 2] = truths[place & 2 ^ 3] = False
            grid = with_tokens(grid, {(row, col): _TOKENS[tuple(truths)]})
        return grid

    def cells(self, fact: int) -> tuple[Cell, ...]:
        return (self.board.cells[(abs(fact) - self.first) // 4],)

    def state(self, fact: int) -> tuple[bool, str]:
        return True, "built" if fact > 0 else "left out"

    def subject(self, facts: Sequence[int]) -> str:
        names, places = [], sorted({abs(fact) - self.first for fact in facts})
        for place in places:
            if place % 2 == 0 or place - 1 not in places:
                what = "a second bridge" if place % 2 else "both bridges" if place + 1 in places else "a bridge"
                names.append(
                    f"{what} {'below' if place & 2 else 'to the right of'} {cell_name(self.board.cells[place // 4])}"
                )
        return listed(names)

    def background(self, grid: Grid | None) -> list[Shape]:
        height, width = self.board.height, self.board.width
        ends = [((0.5, row + 0.5), (width - 0.5, row + 0.5)) for row in range(height)]
        ends += [((col + 0.5, 0.5), (col + 0.5, height - 0.5)) for col in range(width)]
        frame = Polygon(rectangle(0, 0, width, height), stroke=INK)
        return [*(Line(line, _FAINT, 0.02, medium="picture") for line in ends), frame]

    def draw(self, grid: Grid | None, start: Grid) -> list[Shape]:
        truths = self.truths(grid or start)
        shapes: list[Shape] = []
        for span in self._spans_in(start):
            if not truths[span.one - self.first]:
                continue
            is_double, is_level = bool(truths[span.two - self.first]), span.start[0] == span.end[0]
            (x, y), (last_x, last_y) = centre_of(span.start), centre_of(span.end)
            if is_double:
                # The guide line between the two would read as a third.
                shapes.append(Line(((x, y), (last_x, last_y)), PAPER, 0.2, medium="picture"))
            for aside in (-0.14, 0.14) if is_double else (0,):
                dx, dy = (0, aside) if is_level else (aside, 0)
                shapes.append(Line(((x + dx, y + dy), (last_x + dx, last_y + dy)), ANSWER_INK, 0.07, medium="picture"))
            glyph = ("│║", "─═")[is_level][is_double]
            for step in range(1, round(2 * (last_x - x + last_y - y))):
                place = (x + step / 2, y) if is_level else (x, y + step / 2)
                shapes.append(Text(place, glyph, fill=ANSWER_INK, medium="terminal"))
        return shapes
