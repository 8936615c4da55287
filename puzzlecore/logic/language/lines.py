"""Answer layers of lines: Edges along the sides of cells, and Links between their centres.

An undecided cell's token may carry marks for its top, right, bottom and left: "?Tb" has a line at the top, and the
bottom crossed out. A decided cell of a Links layer has the capitals alone, or "." for none. One of an Edges layer says
which side of the lines it is on: "x" inside, "-" outside.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, product
from typing import Any

from puzzlecore.core.puzzle import Grid, Violation, cell_name
from puzzlecore.core.scene import ANSWER_INK, Cell, Dot, Point, Polygon, Shape, Text, centre_of, rectangle
from puzzlecore.logic import drawing
from puzzlecore.logic.geometry import UNDECIDED, all_cells, beside, cells_name, listed, with_tokens
from puzzlecore.logic.language.board import Board, Space
from puzzlecore.logic.language.layers import AnswerLayer, FactLayer, Truths, Variables
from puzzlecore.logic.language.terms import Term

INSIDE, OUTSIDE, NO_LINKS = "x", "-", "."
INSIDE_AND_OUTSIDE = "inside and outside"  # the technique
_SIDES = "trbl"  # in the order of beside()
_SIDE_NAMES = {"top": 0, "bottom": 2, "left": 3, "right": 1}  # in the order that they are spoken
_MOST_LINES_NAMED = 8
_INSIDE_TINT, _OUTSIDE_TINT = "#e3edfb", "#f1f1f1"


def _marks_token(signs: Iterable[int]) -> str:
    return UNDECIDED + "".join(("", side.upper(), side)[sign] for side, sign in zip(_SIDES, signs, strict=True))


@cache
def _with_mark(token: str, side: int, sign: int) -> str:
    return _marks_token(sign if at == side else old for at, old in enumerate(_MARKS[token]))


def _links_token(signs: Iterable[int]) -> str:
    return "".join(side.upper() for side, sign in zip(_SIDES, signs, strict=True) if sign > 0) or NO_LINKS


_MARKS = {_marks_token(signs): signs for signs in product((-1, 0, 1), repeat=4)}
_LINKS = {_links_token(signs): signs for signs in product((-1, 1), repeat=4)}


class Edges(AnswerLayer["BoundEdges"]):
    """Closed lines along the sides of cells. `layer.on` is the term, and `drawn` what hints call it."""

    def __init__(self, drawn: str = "on the loop") -> None:
        self.drawn = drawn

    def bind(self, board: Board, first: int) -> BoundEdges:
        return BoundEdges(board, first, board.edge_space, self.drawn)


class Links(AnswerLayer["BoundLinks"]):
    """Lines between the centres of neighbouring cells. `layer.on` is the term, and `drawn` what hints call it."""

    def __init__(self, drawn: str = "on the loop") -> None:
        self.drawn = drawn

    def bind(self, board: Board, first: int) -> BoundLinks:
        return BoundLinks(board, first, board.link_space, self.drawn)


class BoundLines(FactLayer):
    """The lines' facts come first. Then each face that a loop can go round has one, for being inside it."""

    noun: str
    passes: str  # how a loop runs, where a cell is named for it

    def __init__(self, board: Board, first: int, space: Space, drawn: str) -> None:
        self.board, self.first, self.space, self.drawn = board, first, space, drawn
        self.first_face = first + len(space)
        self.on = Term(self, space, range(first, self.first_face))
        self.variables = [Variables(len(space), is_likely=False), Variables(len(self.faces), False, 0)]

    @property
    @abstractmethod
    def faces(self) -> Sequence[Sequence[int]]:
        """The facts of the lines round each face."""

    @property
    @abstractmethod
    def around(self) -> Sequence[Sequence[int]]:
        """For each cell, the facts at its top, right, bottom and left; 0 where there can be no line."""

    @abstractmethod
    def ends(self) -> list[tuple[int, int]]:
        """The two points that each line joins, by their numbers."""

    @abstractmethod
    def point_name(self, point: int) -> str: ...

    @abstractmethod
    def lines_at(self, grid: Grid, cell: Cell) -> Iterator[tuple[int, bool]]:
        """The lines round a cell that its token decides, and whether each is drawn."""

    @cached_property
    def inside_and_outside(self) -> list[list[int]]:
        """For each line, its fact and those of the faces that it parts, of which an even number are true."""
        parted = [[line] for line in self.on.facts]
        for face, lines in enumerate(self.faces, self.first_face):
            for line in lines:
                parted[line - self.first].append(face)
        return parted

    def token(self, text: str) -> str | None:
        return text if text in _MARKS else super().token(text)

    def is_aside(self, fact: int) -> bool:
        return abs(fact) >= self.first_face

    def state(self, fact: int) -> tuple[bool, str]:
        if abs(fact) >= self.first_face:
            return True, "inside" if fact > 0 else "outside"
        return True, self.drawn if fact > 0 else "crossed out"

    def subject(self, facts: Sequence[int]) -> str:
        names, lines = [], {abs(fact) for fact in facts if abs(fact) < self.first_face}
        if len(lines) > _MOST_LINES_NAMED:
            return f"{len(lines)} more {self.noun}s"
        while lines:
            cells = sorted(cell for line in lines for cell in self.cells(line))
            row, col = max(reversed(cells), key=cells.count)
            around = self.around[row * self.board.width + col]
            named = [name for name, way in _SIDE_NAMES.items() if around[way] in lines]
            which = "four" if len(named) == len(_SIDES) else listed(named)
            names.append(f"the {which} {self.noun}{'s' * (len(named) > 1)} of {cell_name((row, col))}")
            lines.difference_update(around)
        if faces := [fact for fact in facts if abs(fact) >= self.first_face]:
            names.append(cells_name(cell for face in faces for cell in self.cells(face)))
        return listed(names)

    def write(self, grid: Grid, facts: Iterable[int]) -> Grid:
        for fact in facts:
            grid = self._marked(grid, abs(fact), 1 if fact > 0 else -1)
        return grid

    def _line_cells(self, fact: int) -> tuple[Cell, ...]:
        return self._cells_by_line[abs(fact) - self.first]

    @cached_property
    def _cells_by_line(self) -> list[tuple[Cell, ...]]:
        return [tuple(cell for cell in place[::-1] if cell in self.board) for place in self.space.places]

    @abstractmethod
    def _marked(self, grid: Grid, line: int, sign: int) -> Grid: ...


class BoundEdges(BoundLines):
    tokens = (INSIDE, OUTSIDE)
    noun, passes = "side", "round"

    @cached_property
    def faces(self) -> Sequence[Sequence[int]]:
        return self.on.over(self.board.sides)

    @property
    def around(self) -> Sequence[Sequence[int]]:
        return self.faces

    @cached_property
    def leaving(self) -> Sequence[Sequence[Sequence[int]]]:
        """For each corner of each cell, clockwise from the top left, the lines there that are not the cell's sides."""
        width = self.board.width + 1
        at_dots: list[set[int]] = [set() for _ in range(width * (self.board.height + 1))]
        for line, dots in zip(self.on.facts, self.ends(), strict=True):
            for dot in dots:
                at_dots[dot].add(line)
        return [
            [sorted(at_dots[row * width + col + step].difference(sides)) for step in (0, 1, width + 1, width)]
            for (row, col), sides in zip(self.board.cells, self.faces, strict=True)
        ]

    def ends(self) -> list[tuple[int, int]]:
        width = self.board.width + 1
        dots = range((self.board.height + 1) * width)
        return [(dot, dot + 1) for dot in dots if dot % width < width - 1] + [*zip(dots, dots[width:], strict=False)]

    def point_name(self, point: int) -> str:
        height, width = self.board.height, self.board.width
        row, col = divmod(point, width + 1)
        corner = f"{'top' if row < height else 'bottom'} {'left' if col < width else 'right'} corner"
        return f"the {corner} of {cell_name((min(row, height - 1), min(col, width - 1)))}"

    def truths(self, grid: Grid) -> Truths:
        truths: Truths = [None] * (len(self.space) + len(self.faces))
        for at, (row, col) in enumerate(self.board.cells):
            token = grid[row][col]
            truths[len(self.space) + at] = token == INSIDE if token in self.tokens else None
            for edge, is_on in self.lines_at(grid, (row, col)):
                truths[edge - self.first] = is_on
        return truths

    def lines_at(self, grid: Grid, cell: Cell) -> Iterator[tuple[int, bool]]:
        token, edges = grid[cell[0]][cell[1]], self.faces[cell[0] * self.board.width + cell[1]]
        if token in self.tokens:
            sides = zip(edges, self._facing(grid, cell), strict=True)
            return ((edge, token != facing) for edge, facing in sides if facing in self.tokens)
        return ((edge, sign > 0) for edge, sign in zip(edges, _MARKS.get(token, ()), strict=False) if sign)

    def answer(self, true: Sequence[int], puzzle: Any) -> Sequence[str]:
        tokens = [OUTSIDE] * len(self.faces)
        for fact in reversed(true):
            if fact < self.first_face:
                break
            tokens[fact - self.first_face] = INSIDE
        return tokens

    def read(self, grid: Grid, start: Grid) -> Iterator[tuple[Cell, int]]:
        implied = []  # these come last, so that a wrong cell is blamed before the sides that follow from it
        for at, (cell, token) in enumerate(zip(self.board.cells, chain.from_iterable(grid), strict=True)):
            if token in self.tokens:
                yield cell, (self.first_face + at) * (1 if token == INSIDE else -1)
                for edge, facing in zip(self.faces[at], self._facing(grid, cell), strict=True):
                    if facing in self.tokens:
                        implied.append((cell, -edge if facing == token else edge))
            elif token not in _MARKS:
                yield cell, 0
            elif token != UNDECIDED:
                yield from (
                    (cell, sign * edge) for sign, edge in zip(_MARKS[token], self.faces[at], strict=True) if sign
                )
        yield from implied

    def erase(self, grid: Grid, cell: Cell, fact: int, start: Grid) -> Grid:
        if 0 < abs(fact) < self.first_face and grid[cell[0]][cell[1]] in _MARKS:
            return self._marked(grid, abs(fact), 0)
        return super().erase(grid, cell, fact, start)

    def cells(self, fact: int) -> tuple[Cell, ...]:
        return (
            self._line_cells(fact) if abs(fact) < self.first_face else (self.board.cells[abs(fact) - self.first_face],)
        )

    def background(self, grid: Grid | None) -> list[Shape]:
        is_partial = grid is None or any(token.startswith(UNDECIDED) for row in grid for token in row)
        tints = {INSIDE: _INSIDE_TINT} | ({OUTSIDE: _OUTSIDE_TINT} if is_partial else {})
        shapes: list[Shape] = [
            Polygon(rectangle(col, row), tint, tint, medium="picture")
            for row, col in self.board.cells
            if grid and (tint := tints.get(grid[row][col]))
        ]
        return shapes + [Dot((x, y), 0.06, medium="picture") for y, x in self._dots()]

    def draw(self, grid: Grid | None, start: Grid) -> list[Shape]:
        grid = grid or start
        truths, places = self.truths(grid), self.space.places
        known = dict.fromkeys(edge - self.first for face in self.faces for edge in face)
        sides = {drawing.side_between(*places[edge]): truths[edge] for edge in known if truths[edge] is not None}
        on_loop = {point for ends, is_on in sides.items() if is_on for point in ends}
        shapes: list[Shape] = [Text((x, y), "·", medium="terminal") for y, x in self._dots() if (x, y) not in on_loop]
        return shapes + _strokes(sides, grid)

    def _dots(self) -> list[Cell]:
        return all_cells(self.board.height + 1, self.board.width + 1)

    def _facing(self, grid: Grid, cell: Cell) -> list[str]:
        height, width = self.board.height, self.board.width
        return [grid[row][col] if 0 <= row < height and 0 <= col < width else OUTSIDE for row, col in beside(cell)]

    def _marked(self, grid: Grid, line: int, sign: int) -> Grid:
        tokens = {}
        for row, col in self.cells(line):
            if grid[row][col] in _MARKS:
                side = self.around[row * self.board.width + col].index(line)
                tokens[row, col] = _with_mark(grid[row][col], side, sign)
        return with_tokens(grid, tokens)


class BoundLinks(BoundLines):
    tokens = tuple(_LINKS)
    noun, passes = "link", "through"

    @cached_property
    def faces(self) -> Sequence[Sequence[int]]:
        blocks = (((a, b), (b, d), (c, d), (a, c)) for a, b, c, d in self.board.blocks(2, 2))
        return [[self.on[link] for link in links] for links in blocks]

    @cached_property
    def around(self) -> Sequence[Sequence[int]]:
        board = self.board
        return [[self.on[cell, other] if other in board else 0 for other in beside(cell)] for cell in board.cells]

    @cached_property
    def beyond(self) -> Sequence[Sequence[int]]:
        """As `around`, for the links that carry straight on from those."""
        near, steps = self.around, (-self.board.width, 1, self.board.width, -1)
        return [[link and near[at + steps[way]][way] for way, link in enumerate(own)] for at, own in enumerate(near)]

    def ends(self) -> list[tuple[int, int]]:
        return [(one, other) for one, other in self.board.pairs.numbers]

    def point_name(self, point: int) -> str:
        return cell_name(self.board.cells[point])

    def lines_at(self, grid: Grid, cell: Cell) -> Iterator[tuple[int, bool]]:
        token, links = grid[cell[0]][cell[1]], self.around[cell[0] * self.board.width + cell[1]]
        signs = _LINKS.get(token) or _MARKS.get(token, ())
        return ((link, sign > 0) for link, sign in zip(links, signs, strict=False) if sign and link)

    def faults(self, grid: Grid, start: Grid) -> Iterator[Violation]:
        said: dict[int, Cell] = {}
        for cell, fact in self.read(grid, start):
            if not fact:
                yield Violation("value", (cell,), f"a link leaves the board at {cell_name(cell)}")
            elif -fact in said:
                both = said[-fact], cell
                yield Violation(
                    "value", both, f"{' and '.join(map(cell_name, both))} differ about the link between them"
                )
            said[fact] = cell

    def truths(self, grid: Grid) -> Truths:
        truths: Truths = [None] * (len(self.space) + len(self.faces))
        for _, fact in self.read(grid, grid):
            if fact:
                truths[abs(fact) - self.first] = fact > 0
        return truths

    def answer(self, true: Sequence[int], puzzle: Any) -> Sequence[str]:
        on = set(true)
        return [_links_token(link in on for link in links) for links in self.around]

    def read(self, grid: Grid, start: Grid) -> Iterator[tuple[Cell, int]]:
        for cell, token, links in zip(self.board.cells, chain.from_iterable(grid), self.around, strict=True):
            if (signs := _LINKS.get(token) or _MARKS.get(token)) is None:
                yield cell, 0
            else:
                yield from (
                    (cell, sign * link) for sign, link in zip(signs, links, strict=True) if sign > 0 or sign * link
                )

    def erase(self, grid: Grid, cell: Cell, fact: int, start: Grid) -> Grid:
        """A link that both of its cells show goes from both. Otherwise the cell's whole token is the slip."""
        is_shared = fact and any(other != cell and said == fact for other, said in self.read(grid, start))
        return self._marked(grid, abs(fact), 0) if is_shared else super().erase(grid, cell, fact, start)

    def cells(self, fact: int) -> tuple[Cell, ...]:
        return (
            self._line_cells(fact)
            if abs(fact) < self.first_face
            else self.board.blocks(2, 2)[abs(fact) - self.first_face]
        )

    def draw(self, grid: Grid | None, start: Grid) -> list[Shape]:
        known = zip(self.space.places, self.truths(grid or start), strict=False)
        lines = {(centre_of(one), centre_of(other)): is_on for (one, other), is_on in known if is_on is not None}
        return _strokes(lines, grid or start)

    def _marked(self, grid: Grid, line: int, sign: int) -> Grid:
        tokens = {}
        for row, col in self.cells(line):
            links, token = self.around[row * self.board.width + col], grid[row][col]
            olds = _LINKS.get(token) or _MARKS.get(token, (0, 0, 0, 0))
            signs = [sign if link == line else old if link else 0 for link, old in zip(links, olds, strict=True)]
            is_decided = all(each or not link for each, link in zip(signs, links, strict=True))
            tokens[row, col] = _links_token(signs) if is_decided else _marks_token(signs)
        return with_tokens(grid, tokens)


def _strokes(lines: Mapping[tuple[Point, Point], bool | None], grid: Grid) -> list[Shape]:
    """The lines that are on; and, until the grid is finished, a cross on each that is off."""
    is_partial = any(token.startswith(UNDECIDED) for row in grid for token in row)
    shapes: list[Shape] = []
    for ends, is_on in lines.items():
        if is_on:
            shapes.append(drawing.answer_line(ends, 0.12))
        elif is_partial:
            x, y = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
            shapes += drawing.cross((x, y))
            shapes.append(Text((x, y), "×", fill=ANSWER_INK, medium="terminal"))
    return shapes
