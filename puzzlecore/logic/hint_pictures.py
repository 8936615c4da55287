"""A logic puzzle's hints as scenes. Each literal is marked where a player would write it: in a cell or on a line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from puzzlecore.core.errors import printable
from puzzlecore.core.marking import (
    BROKEN,
    CHAIN_INK,
    CHAIN_TINT,
    CONSEQUENCES,
    DECIDED,
    GROUND,
    GROUP,
    LINKS,
    QUIET_INK,
    WRONG,
    Marking,
    Role,
    middle,
    node,
)
from puzzlecore.core.puzzle import Grid, Hint
from puzzlecore.core.scene import (
    ANSWER_INK,
    INK,
    PAPER,
    Cell,
    Dot,
    Line,
    Medium,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
    centre_of,
    inset_outlines,
    moved,
)
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.hinting import hinted_encoding, sight
from puzzlecore.logic.engine.tracing import Trace
from puzzlecore.logic.geometry import UNDECIDED, with_tokens
from puzzlecore.logic.language.bridges import BoundBridges
from puzzlecore.logic.language.choices import BoundChoice, Digits
from puzzlecore.logic.language.lines import BoundLines, BoundLinks
from puzzlecore.logic.language.regions import BoundRegions, cells_by_name
from puzzlecore.logic.readers.half_turns import HalfTurnEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_ISLAND_RADIUS = 0.3


def hint_scene(puzzle: Kind, hint: Hint, before: Grid) -> Scene:
    picture = _Picture(puzzle)
    if hint._trace:
        return picture.of_step(hint, hint._trace, before)
    picture.marking.cells(hint.because, GROUND)
    if hint.mistake:
        kept = {literal for _, literal in picture.encoding.read(hint.grid)}
        taken = [literal for _, literal in picture.encoding.read(before) if literal and literal not in kept]
        lines = [literal for literal in taken if picture.ends(literal)]
        if len({picture.ends(line) for line in lines}) == 1:
            picture.mark(lines, WRONG)
        else:
            picture.marking.cells(hint.cells, WRONG)
    elif hint.technique != "finish":
        picture.marking.cells(hint.cells, DECIDED)
    return picture.drawn(before if hint.mistake else hint.grid)


def run_scene(puzzle: Kind, hints: Sequence[Hint], first: int) -> Scene:
    picture = _Picture(puzzle)
    marking = picture.marking
    for number, hint in enumerate(hints, first):
        decided = hint._trace.decided if hint._trace else ()
        if lines := [(literal, ends) for literal in decided if (ends := picture.ends(literal))]:
            picture.mark(decided, DECIDED)
            # One number a step, on a line that is drawn if there is one, so that the crosses still show.
            literal, ends = max(lines, key=lambda line: line[0] > 0)
            marking.number(middle(*ends) if literal > 0 else _beside(*ends), number)
        elif hint.technique != "finish":
            marking.cells(hint.cells, DECIDED)
            marking.number_cells(hint.cells, number)
    picture.show_candidates(hints[-1].grid, ())
    return picture.drawn(hints[-1].grid)


class _Picture:
    def __init__(self, puzzle: Kind) -> None:
        self.puzzle, self.frame, self.encoding = puzzle, puzzle._frame, hinted_encoding(puzzle)
        self.marking = Marking(*puzzle.shape)
        self._candidates: dict[int, tuple[Point, float, str]] = {}
        self._marked: set[int] = set()  # lines
        self._lettered = {
            it.centre for it in puzzle._scene(None).shapes if isinstance(it, Text) and it.medium != "terminal"
        }
        self._cornered = {(int(y), int(x)) for x, y in self._lettered if y % 1 < 0.3}  # such as by a cage's total
        self._wide = [layer for layer in self.frame.bound if isinstance(layer, BoundChoice) and layer.is_wide]
        bridges = (layer for layer in self.frame.bound if isinstance(layer, BoundBridges))
        self._spans = {fact: it for layer in bridges for it in layer.spans_of(puzzle) for fact in (it.one, it.two)}

    def of_step(self, hint: Hint, trace: Trace, before: Grid) -> Scene:
        marking, links = self.marking, [literal for literal, _ in trace.chain]
        has_lines = any(map(self.ends, chain(trace.decided, trace.grounds)))
        marking.cells(trace.clues, GROUND)
        if has_lines:
            supposed = set(map(abs, links))
            self.mark((each for each in trace.grounds if abs(each) not in supposed), GROUND, is_shown=before)
        else:
            marking.cells(hint.because, GROUND)
            if self.frame.with_facts:
                marking.cells(self._cells(trace.group), GROUP)
        marking.cells(trace.broken_clues, BROKEN)
        if self.frame.with_facts and not (has_lines and trace.broken_clues):
            self.mark(trace.broken, BROKEN)
        self.mark(trace.decided, DECIDED)
        # Where a chain runs through a cell, it stays in view in place of the new entry.
        in_chain = self._cells(literal for literal in links if self._choice_layer(literal))
        grid = with_tokens(hint.grid, {(row, col): before[row][col] for row, col in in_chain})
        if self._wide:
            self.show_candidates(before, self._cells_with_candidates(hint, trace), grid)
            self._mark_candidates(trace, links)
        self._show_chain(trace.chain, is_trial=trace.means == "refuted")
        return self.drawn(grid, hint.grid)

    def ends(self, literal: int) -> tuple[Point, Point] | None:
        """Where its line runs, if it is about one."""
        if span := self._spans.get(abs(literal)):
            (x, y), (last_x, last_y) = centre_of(span.start), centre_of(span.end)
            dx, dy = (_ISLAND_RADIUS, 0.0) if y == last_y else (0.0, _ISLAND_RADIUS)
            return (x + dx, y + dy), (last_x - dx, last_y - dy)
        layer = self.frame.layer_of(literal) if self.frame.with_facts else None
        if not isinstance(layer, BoundLines) or abs(literal) >= layer.first_face:
            return None
        one, other = layer.space.places[abs(literal) - layer.first]
        return (centre_of(one), centre_of(other)) if isinstance(layer, BoundLinks) else drawing.side_between(one, other)

    def mark(self, literals: Iterable[int], role: Role, is_shown: Grid | None = None) -> None:
        """With `is_shown`, only the lines that this grid decides, and cells that hold a value."""
        written = None if is_shown is None else {abs(literal) for _, literal in self.encoding.read(is_shown)}
        for literal in literals:
            if written is not None and abs(literal) not in written:
                continue
            if ends := self.ends(literal):
                self.marking.line(ends, role)
                self._marked.add(abs(literal))
                if role in (DECIDED, WRONG):
                    glyph = "*" if literal > 0 else "X"
                    self.marking.shapes.append(Text(middle(*ends), glyph, fill=role.ink, medium="terminal"))
            elif not (self.frame.with_facts and isinstance(self.frame.layer_of(literal), BoundBridges)):
                self.marking.cells(self.encoding.cells(literal), role)

    def show_candidates(self, grid: Grid, cells: Iterable[Cell], shown: Grid | None = None) -> None:
        """Those that a player sees on `grid`, in these cells and in pencilled ones, where `shown` has no entry."""
        wanted = {*cells, *(cell for cell, _, _ in self.frame.pencil_marks(shown or grid))}
        if not wanted:
            return
        is_seen = sight(self.puzzle, grid)
        for layer in self._wide:
            own = self.frame.split(shown or grid)[self.frame.bound.index(layer)]
            for at, (row, col) in enumerate(self.frame.board.cells):
                if (row, col) in wanted and own[row][col].startswith(UNDECIDED):
                    for fact in (term.facts[at] for term in layer.terms()):
                        if not is_seen(-fact):
                            self._candidates[fact] = self._spot(layer, fact)

    def drawn(self, grid: Grid, in_terminal: Grid | None = None) -> Scene:
        """A terminal shows nothing that is on trial, so it may be given a grid of its own."""
        shapes = list(self.puzzle._scene(self.frame.without_pencil_marks(grid) if self._candidates else grid).shapes)
        if in_terminal and in_terminal != grid:
            shapes = [*_only_in("picture", shapes), *_only_in("terminal", self.puzzle._scene(in_terminal).shapes)]
        plain = (Text(at, token, size, QUIET_INK, medium="picture") for at, size, token in self._candidates.values())
        notes = (*plain, *self._owners(grid), *self._absent_bridges(grid))
        return self.marking.on(Scene((*map(self._clear_of_clues, shapes), *notes)))

    def _clear_of_clues(self, shape: Shape) -> Shape:
        """Where the dot for "stays empty" would lie on a number, players ring that number."""
        if isinstance(shape, Dot) and shape.fill == ANSWER_INK and shape.centre in self._lettered:
            return replace(shape, radius=0.38, fill=None, stroke=ANSWER_INK, width=0.03)
        return shape

    def _cells(self, literals: Iterable[int]) -> set[Cell]:
        return {cell for literal in literals for cell in self.encoding.cells(literal)}

    def _choice_layer(self, literal: int) -> BoundChoice | None:
        layer = self.frame.layer_of(literal) if self.frame.with_facts else None
        return layer if isinstance(layer, BoundChoice) else None

    def _spot(self, layer: BoundChoice, literal: int) -> tuple[Point, float, str]:
        token = layer.token_of(literal)
        (cell,) = layer.cells(literal)
        (x, y), size = drawing.pencil_spot(cell, layer.tokens.index(token), len(layer.tokens))
        if cell in self._cornered:
            y, size = cell[0] + 0.62 + 0.78 * (y - cell[0] - 0.56), 0.85 * size
        return (x, y), size, printable(token)

    def _cells_with_candidates(self, hint: Hint, trace: Trace) -> Iterable[Cell]:
        """A pattern among digits rests on where a value cannot go, so it needs them all. A plain entry needs none."""
        if trace.means in ("spotted", "confined") and isinstance(self._wide[0].declared, Digits):
            return self.frame.board.cells
        if trace.means == "ruled" and all(UNDECIDED not in hint.grid[row][col] for row, col in hint.cells):
            return ()
        return {*hint.cells, *hint.because, *self._cells([*trace.group, *trace.broken, *dict(trace.chain)])}

    def _mark_candidates(self, trace: Trace, links: Sequence[int]) -> None:
        shapes, taken = self.marking.shapes, {*map(abs, links), *map(abs, trace.decided)}
        for fact in sorted(set(trace.grounds) - taken) if trace.means in ("spotted", "confined") else ():
            if fact in self._candidates:
                point, size, token = self._candidates[fact]
                shapes.append(Dot(point, size * 0.56, "#ffc533", GROUND.ink, 0.015, medium="picture"))
                shapes.append(Text(point, token, size * 0.9, INK, bold=True, medium="picture"))
        for literal in dict.fromkeys(trace.decided):
            if abs(literal) in self._candidates and abs(literal) not in map(abs, links):
                point, size, token = self._candidates[abs(literal)]
                if literal > 0:
                    shapes.append(Dot(point, size * 0.56, PAPER, DECIDED.ink, medium="picture"))
                shapes.append(Text(point, token, size, (DECIDED if literal > 0 else WRONG).ink, medium="picture"))
                if literal < 0:
                    self.marking.strike(point, size)

    def _show_chain(self, links: Sequence[tuple[int, int]], is_trial: bool) -> None:
        points: list[Point] = []
        for literal, cause in links:
            holds = self.encoding.state(literal)[0]
            point, shapes = self._supposed(literal, holds)
            (self.marking.on_trial if is_trial else self.marking.shapes.extend)(shapes)
            points.append(point)
            if is_trial and cause < 0 and holds and (layer := self._choice_layer(literal)):
                self.marking.strike(point, 0.3 if layer.is_wide else 0.5)
            if cause >= 0:
                clear = 0.16 if self._choice_layer(literal) in self._wide or self.ends(literal) else 0.27
                self.marking.arrow(points[cause], point, holds, clear, CONSEQUENCES if is_trial else LINKS)

    def _supposed(self, literal: int, holds: bool) -> tuple[Point, list[Shape]]:
        """What a player would pencil in on trial, and where its arrows meet."""
        choice = self._choice_layer(literal)
        if choice and choice.is_wide:
            point, size, token = self._spot(choice, literal)
            return point, node(point, token, size, holds)
        if ends := self.ends(literal):
            point, inks = middle(*ends), ((CHAIN_INK, 0.14), (CHAIN_TINT, 0.08))
            if literal > 0:
                return point, [Line(ends, ink, width, rounded=True, medium="picture") for ink, width in inks]
            return point, [Dot(point, 0.15, CHAIN_TINT, CHAIN_INK, medium="picture"), *drawing.cross(point, CHAIN_INK)]
        cells = self.encoding.cells(literal) or ((0, 0),)
        if isinstance(self.encoding, HalfTurnEncoding):
            name = _letters(self.encoding.galaxy(literal))
            return _corner(cells[0]), [it for cell in cells for it in node(_corner(cell), name, 0.3, holds)]
        if not choice:
            rings = ((*ring, ring[0]) for ring in inset_outlines(cells, 0.17))
            point = middle(centre_of(cells[0]), centre_of(cells[-1]))
            return point, [Line(ring, CHAIN_INK, 0.05, dashed=not holds, medium="picture") for ring in rings]
        token, (x, y) = choice.token_of(literal), centre_of(cells[0])
        look = choice.declared.looks.get(token)
        entry = look(cells[0], False) if look else [drawing.entry(cells[0], token, False)]
        point, radius = (_corner(cells[0]), 0.19) if (x, y) in self._lettered else ((x, y), 0.27)
        scale = radius * (1.3 if any(isinstance(it, Polygon) for it in entry) else 2.3)
        small = moved(_only_in("picture", entry), scale=scale, by=(point[0] - x * scale, point[1] - y * scale))
        return point, [Dot(point, radius, CHAIN_TINT, CHAIN_INK, medium="picture"), *map(_in_chain_ink, small)]

    def _absent_bridges(self, grid: Grid) -> Iterator[Shape]:
        """A board shows nothing for a bridge that is left out, though a step may rest on that."""
        layer = self.frame.bound[0]
        if not isinstance(layer, BoundBridges) or not any(UNDECIDED in token for token in chain(*grid)):
            return
        truths, spans = dict(zip(layer.facts, layer.truths(grid), strict=True)), layer.spans_of(self.puzzle)
        built = Counter(cell for it in spans for fact in (it.one, it.two) if truths[fact] for cell in it[:2])
        full = {cell for cell, clue in layer.islands(self.puzzle).items() if built[cell] == clue}
        for span in spans:
            ends, is_marked = (centre_of(span.start), centre_of(span.end)), {span.one, span.two} & self._marked
            if truths[span.one] is False and (is_marked or full.isdisjoint(span[:2])):
                yield from drawing.cross(_along(*ends), width=0.04)
            elif truths[span.two] is False and is_marked:
                yield Dot(middle(*ends), 0.21, PAPER, medium="picture")
                yield Text(middle(*ends), "≤1", 0.26, ANSWER_INK, bold=True, medium="picture")

    def _owners(self, grid: Grid) -> Iterator[Shape]:
        """A galaxy's known cells may lie apart, so each has its letter. Other regions are whole, and are outlined."""
        if not isinstance(self.frame.bound[0], BoundRegions) or not any(UNDECIDED in row for row in grid):
            return
        if isinstance(self.encoding, HalfTurnEncoding):
            for (row, col), literal in self.encoding.read(grid):
                name = _letters(self.encoding.galaxy(literal)) if literal else UNDECIDED
                yield Text((col + 0.27, row + 0.28), name, 0.3, QUIET_INK, bold=True, medium="picture")
            return
        for name, cells in cells_by_name(self.frame.board, grid, self.puzzle._start()).items():
            yield from drawing.answer_borders(cells) if name != UNDECIDED else ()


def _only_in(medium: Medium, shapes: Iterable[Shape]) -> Iterator[Shape]:
    return (replace(shape, medium=medium) for shape in shapes if shape.medium in ("any", medium))


def _in_chain_ink(shape: Shape) -> Shape:
    if isinstance(shape, Line):
        return replace(shape, stroke=CHAIN_INK)
    return shape if shape.fill in (None, PAPER) else replace(shape, fill=CHAIN_INK)


def _corner(cell: Cell) -> Point:
    return cell[1] + 0.78, cell[0] + 0.78


def _along(one: Point, other: Point) -> Point:
    """Near the middle of a span, but off the cells' centres, where another span may cross it."""
    x, y = middle(one, other)
    return (x // 1, y) if one[1] == other[1] else (x, y // 1)


def _beside(one: Point, other: Point) -> Point:
    x, y = middle(one, other)
    return (x, y - 0.25) if one[1] == other[1] else (x + 0.3, y)


def _letters(number: int) -> str:
    """A to Z, then AA."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)
