"""The values that each place takes over all of a puzzle's solutions.

Each solution that turns up vouches for a value in every place. A search is begun only for a value that has none yet.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlecore._native.logic import Solver
from puzzlecore.core.errors import printable
from puzzlecore.core.puzzle import Grid, _Pictured
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell, Line, Point, Scene, Shape, Text, centre_of
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.encoding import Encoding
from puzzlecore.logic.geometry import UNDECIDED
from puzzlecore.logic.language.bridges import BoundBridges
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.layers import Layer
from puzzlecore.logic.language.lines import INSIDE, OUTSIDE, BoundEdges, BoundLines
from puzzlecore.logic.readers.half_turns import HalfTurnEncoding
from puzzlecore.logic.setting.findings import MARK_INK, tinted

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_LISTED_FIRST = 8  # if there are no more solutions than this, nothing is left to search for


class Option(NamedTuple):
    """A value of a place, which is a cell or the two cells that a line joins or parts."""

    layer: Layer
    place: Any
    value: Any
    facts: tuple[int, ...]

    @property
    def is_line(self) -> bool:
        return isinstance(self.place[0], tuple)

    def ends(self) -> tuple[Point, Point]:
        one, other = self.place
        is_side = isinstance(self.layer, BoundEdges)
        return drawing.side_between(one, other) if is_side else (centre_of(one), centre_of(other))


@dataclass(frozen=True)
class Possibilities(_Pictured):
    """`values` has every place's values, and `cells` lists the cells that differ between solutions."""

    puzzle: Kind = field(repr=False)
    values: Mapping[Any, tuple[Any, ...]] = field(repr=False, hash=False)
    cells: tuple[Cell, ...]
    grid: Grid = field(repr=False)  # what all the solutions share, as a partial answer with pencil marks
    _marks: tuple[Shape, ...] = field(repr=False, compare=False)

    def to_text(self) -> str:
        return self.puzzle._answer_text(self.grid)

    def scene(self) -> Scene:
        return Scene((*tinted(self.cells), *self.puzzle._scene(self.grid).shapes, *self._marks))


def possibilities(puzzle: Kind, run: Run) -> Possibilities | None:
    encoding = puzzle._encoded()
    if (options := possible_options(puzzle, encoding, run)) is None:
        return None
    places, values = by_place(options), dict[Any, tuple[Any, ...]]()
    names = {layer: name for name, layer in puzzle._frame.layers.items()}
    for (layer, place), own in places.items():
        values[(names[layer], place) if place in values else place] = tuple([option.value for option in own])
    varying = [own for own in places.values() if own[1:]]
    cells = {cell for own in varying for cell in _cells_changed(own[0])}
    shared = [fact for own in places.values() if not own[1:] for fact in own[0].facts]
    if varying:
        wide = (own for own in varying if isinstance(own[0].layer, BoundChoice) and own[0].layer.is_wide)
        shared += (fact for own in varying if (fact := own[0].facts[0]) in own[-1].facts)  # at least one bridge
        grid = encoding.write(puzzle._start(), dict.fromkeys(_writable(puzzle, shared)))
        grid = encoding.pencil(grid, [[option.facts[0] for option in own] for own in wide])
    else:
        grid = next(puzzle._search(1, run))
    return Possibilities(puzzle, values, tuple(sorted(cells)), grid, tuple(chain(*map(_marks, varying))))


def by_place(options: Sequence[Option]) -> dict[tuple[Layer, Any], list[Option]]:
    places: dict[tuple[Layer, Any], list[Option]] = {}
    for option in options:
        places.setdefault(option[:2], []).append(option)
    return places


def possible_options(puzzle: Kind, encoding: Encoding, run: Run) -> list[Option] | None:
    solver, options = Solver(encoding.model), list(_options(puzzle, encoding))
    undecided = set(solver.open_answers() or ())
    ever, solutions = set[int](), list[set[int]]()

    def find() -> bool:
        if is_found := bool(solver.advance(1, run)):
            solutions.append(set(solver.solution()))
            ever.update(solutions[-1])
        run.check()
        return is_found

    def is_seen(facts: tuple[int, ...]) -> bool:
        if facts[0] > 0 and (facts[0] not in ever or not facts[1:]):
            return facts[0] in ever
        return any(all((abs(fact) in true) == (fact > 0) for fact in facts) for true in reversed(solutions))

    is_all = not all(find() for _ in range(_LISTED_FIRST))
    if not solutions:
        return None

    def is_possible(option: Option) -> bool:
        if not (facts := option.facts) or is_seen(facts):
            return True
        is_helper = isinstance(option.layer, BoundEdges) and not option.is_line
        if is_all or (not is_helper and undecided.isdisjoint(map(abs, facts))):
            return False
        solver.restart(facts)
        return find()

    return list(filter(is_possible, options))


def _options(puzzle: Kind, encoding: Encoding) -> Iterator[Option]:
    frame = puzzle._frame
    for layer in frame.bound:
        if isinstance(layer, BoundChoice):
            for cell, token, own in zip(frame.board.cells, layer.start(puzzle), _choices(layer), strict=True):
                yield from own if token == UNDECIDED else [Option(layer, cell, token, ())]
        elif isinstance(layer, BoundLines):
            for place, fact in zip(layer.space.places, layer.on.facts, strict=True):
                yield from (Option(layer, place, "off", (-fact,)), Option(layer, place, "on", (fact,)))
            for fact, cell in enumerate(frame.board.cells if isinstance(layer, BoundEdges) else (), layer.first_face):
                yield from (Option(layer, cell, OUTSIDE, (-fact,)), Option(layer, cell, INSIDE, (fact,)))
        elif isinstance(layer, BoundBridges):
            for start, end, one, two in layer.spans_of(puzzle):
                for bridges, facts in enumerate(((-one, -two), (one, -two), (one, two))):
                    yield Option(layer, (start, end), str(bridges), facts)
        else:
            yield from _regions(layer, encoding)


@lru_cache(maxsize=8)
def _choices(layer: BoundChoice) -> list[list[Option]]:
    terms = list(zip(layer.tokens, layer.terms(), strict=True))
    cells = enumerate(layer.board.cells)
    return [[Option(layer, cell, token, (term.facts[at],)) for token, term in terms] for at, cell in cells]


def _regions(layer: Layer, encoding: Any) -> Iterator[Option]:
    """A region is known by its centre's number, or else by its cells."""
    has_centres = isinstance(encoding, HalfTurnEncoding)
    for fact in range(1, 1 + len(encoding.one_cell if has_centres else encoding.shapes)):
        cells = encoding.cells(fact)
        value = str(encoding.galaxy(fact)) if has_centres else cells
        yield from (Option(layer, cell, value, (fact,)) for cell in dict.fromkeys(cells))


def _writable(puzzle: Kind, facts: Sequence[int]) -> Iterator[int]:
    """A player marks the lines, and not the sides of them that the cells are on."""
    layer_of = puzzle._frame.layer_of
    return (fact for fact in facts if not ((layer := layer_of(fact)) and layer.is_aside(fact)))


def _cells_changed(option: Option) -> Sequence[Cell]:
    return (option.place,) if not option.is_line else () if isinstance(option.layer, BoundEdges) else option.place


def _marks(own: Sequence[Option]) -> Iterator[Shape]:
    """For a place that varies. Pictures get their pencil marks from the grid."""
    layer, place = own[0][:2]
    if own[0].is_line:
        (x, y), (last_x, last_y) = own[0].ends()
        middle, inset = ((x + last_x) / 2, (y + last_y) / 2), 0.45 * isinstance(layer, BoundBridges)
        right, down = inset * (last_x > x), inset * (last_y > y)
        ends = (x + right, y + down), (last_x - right, last_y - down)
        yield Line(ends, MARK_INK, 0.06, dashed=True, medium="picture")
        counts = "/".join(option.value for option in own)
        yield Text(middle, counts if inset else UNDECIDED, fill=MARK_INK, medium="terminal")
        if inset:
            yield Text((middle[0] + 0.8 * down, middle[1] - 0.6 * right), counts, 0.24, MARK_INK, medium="picture")
    elif isinstance(layer, BoundChoice) and layer.is_wide:
        between = "," * any(token[1:] for token in layer.tokens)
        text = printable(between.join(option.value for option in own))
        yield Text(centre_of(place), text, fill=MARK_INK, medium="terminal")
    elif not isinstance(layer, BoundEdges):
        yield Text((place[1] + 0.8, place[0] + 0.78), UNDECIDED, 0.3, MARK_INK)
