"""Playing a logic puzzle: values in its cells, lines along or across its edges, or both."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from puzzlecore.core import play
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.play import Cells, Edges, Guide, Identity, Links, Marks, Mixture, Play, Step, edge_between, slots
from puzzlecore.core.scene import Cell, Scene
from puzzlecore.logic.geometry import UNDECIDED, changed_cells, with_tokens
from puzzlecore.logic.language.bridges import BoundBridges
from puzzlecore.logic.language.lines import BoundLines, BoundLinks
from puzzlecore.logic.language.regions import touched
from puzzlecore.logic.language.statements import HalfTurns
from puzzlecore.logic.readers.marks import CellMarks, bridge_slot, line_slot
from puzzlecore.logic.readers.page import PageRules

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Grid
    from puzzlecore.core.running import Run
    from puzzlecore.logic.puzzle import Kind

_IN_FIRST_RELEASE = {"binox", "troix", "sudoku", "star-battle", "slitherlink", "galaxies", "mirror-maze", "skyscrapers"}
_BORDERS_TOO = "The borders and joins that follow from this are drawn too."

_Notes: TypeAlias = dict[Cell, Sequence[str]]
# What a grid says of the slots at these cells, at least. A hint changes few cells, so the rest need no reading.
_Reader: TypeAlias = Callable[["Grid", Sequence[Cell]], Marks]
_Guider: TypeAlias = Callable[..., Guide]


def play_of(puzzle: Kind, run: Run, hints: bool) -> Play:
    play.check_playable_size(puzzle.rows * puzzle.cols)
    frame, start = puzzle._frame, puzzle._start()
    lines = [layer for layer in frame.bound if isinstance(layer, BoundLines)]
    if lines[1:]:
        raise PuzzleError(f"{puzzle.label} cannot be played on a page: it has {len(lines)} layers of lines, not one")
    marks = CellMarks(frame, start)
    checks = PageRules(frame, start, marks).rules(puzzle._statements())
    guide_for = partial(_guide, puzzle, run, hints)
    tab: Cells | Edges | Mixture
    if isinstance(frame.bound[0], BoundBridges):
        tab = _on_bridges(puzzle, frame.bound[0], checks, guide_for)
    elif marks.layers:
        tab = _in_cells(puzzle, marks, lines[0] if lines else None, checks, guide_for)
    else:
        tab = _on_lines(puzzle, lines[0], checks, guide_for) if lines else _in_regions(puzzle, checks, guide_for)
    return replace(tab, identity=Identity(f"{puzzle.name} {puzzle._json()}", adopts=puzzle.name in _IN_FIRST_RELEASE))


def _in_cells(
    puzzle: Kind, marks: CellMarks, lines: BoundLines | None, checks: list[play.Rule], guide_for: _Guider
) -> Cells | Mixture:
    start, scene = puzzle._start(), puzzle.scene()
    sample = min(marks.open, key=lambda cell: start[cell[0]][cell[1]] != UNDECIDED, default=(0, 0))
    unmarked, open_cells = set(scene.shapes), set(marks.open)

    def drawn(value: str) -> Scene:
        shapes = puzzle._scene(with_tokens(start, {sample: marks.pictured(value)})).shapes
        return Scene(tuple(shape for shape in shapes if shape not in unmarked))

    line_slots, line_marks = _line_marks(puzzle, lines) if lines else ([], lambda grid, cells: {})

    def candidates(grid: Grid) -> _Notes:
        """A page has pencil marks only for whole marks, so for one layer of values."""
        return {} if marks.layers[1:] else {cell: values for cell, values, _ in puzzle._frame.pencil_marks(grid)}

    def marks_of(grid: Grid, cells: Sequence[Cell]) -> Marks:
        return {**marks.of(grid, [cell for cell in cells if cell in open_cells]), **line_marks(grid, cells)}

    guide = guide_for(marks_of, candidates)
    looks = [(value, drawn(value)) for value in marks.values]
    cells = slots(marks.open), marks.givens, looks, play.slot(sample), marks.blank, checks, guide
    if lines:
        return Mixture("Play", puzzle.rules, scene, *cells, line_slots, lines.space.noun)
    return Cells("Play", puzzle.rules, scene, *cells, beams=list(map(slots, puzzle._beams())))


def _on_lines(puzzle: Kind, layer: BoundLines, checks: list[play.Rule], guide_for: _Guider) -> Edges:
    lines, marks_of = _line_marks(puzzle, layer)
    sort = Links if isinstance(layer, BoundLinks) else Edges
    return sort("Play", puzzle.rules, puzzle.scene(), lines, False, checks, guide_for(marks_of))


def _on_bridges(puzzle: Kind, layer: BoundBridges, checks: list[play.Rule], guide_for: _Guider) -> Edges:
    spans = layer.spans_of(puzzle)
    names = {fact: bridge_slot(layer, fact) for span in spans for fact in (span.one, span.two)}

    def marks_of(grid: Grid, cells: Sequence[Cell]) -> Marks:
        known = (pair for cell in cells for pair in layer.known_at(grid, cell))
        return {names[fact]: play.ON if on else play.OFF for fact, on in known if fact in names}

    ends = [(*slots((span.start, span.end)), names[span.one], names[span.two]) for span in spans]
    guide = guide_for(marks_of)
    return play.Bridges("Play", puzzle.rules, puzzle.scene(), list(names.values()), False, checks, guide, spans=ends)


def _line_marks(puzzle: Kind, layer: BoundLines) -> tuple[list[play.Slot], _Reader]:
    """The layer's slots, and what a grid says of them."""
    frame = puzzle._frame
    names = {fact: line_slot(layer, fact) for facts in layer.around for fact in facts if fact}

    def marks_of(grid: Grid, cells: Sequence[Cell]) -> Marks:
        own = frame.split(grid)[frame.bound.index(layer)]
        return {names[fact]: play.ON if on else play.OFF for cell in cells for fact, on in layer.lines_at(own, cell)}

    return list(names.values()), marks_of


def _in_regions(puzzle: Kind, checks: list[play.Rule], guide_for: _Guider) -> Edges:
    start = puzzle._start()
    cells = {(row, col) for row, col in puzzle._frame.board.cells if start[row][col] == UNDECIDED}
    pairs = [((r, c), other) for r, c in sorted(cells) for other in ((r, c + 1), (r + 1, c)) if other in cells]
    edges = [edge_between(*pair) for pair in pairs]
    pairs_at: dict[Cell, list[tuple[Cell, Cell]]] = {}
    for pair in pairs:
        for cell in pair:
            pairs_at.setdefault(cell, []).append(pair)

    # Regions with centres grow cell by cell. Any other is placed whole, so that all its borders are known at once.
    centres = [centre for rule in puzzle._statements() if isinstance(rule, HalfTurns) for centre in rule.centres]
    apart = sorted(cells.difference(*map(touched, centres))) if centres else []
    is_open = any if centres else all

    def marks_of(grid: Grid, cells: Sequence[Cell]) -> Marks:
        near = sorted({pair for cell in cells for pair in pairs_at.get(cell, ())})
        sides = {edge_between(*pair): {grid[row][col] for row, col in pair} for pair in near}
        known = ((edge, two) for edge, two in sides.items() if not is_open(name == UNDECIDED for name in two))
        return {edge: play.ON if len(two) > 1 else play.OFF for edge, two in known}

    def owners(grid: Grid) -> _Notes:
        """A hint names a region by its centre's index."""
        return {(row, col): [grid[row][col]] for row, col in apart if grid[row][col] != UNDECIDED}

    guide = guide_for(marks_of, owners, points_at_cells=True, aside=_BORDERS_TOO if centres else "")
    return Edges("Play", puzzle.rules, puzzle.scene(), edges, True, checks, guide)


def _guide(
    puzzle: Kind,
    run: Run,
    hints: bool,
    marks_of: _Reader,
    notes_of: Callable[[Grid], _Notes] = lambda grid: {},
    points_at_cells: bool = False,
    aside: str = "",
) -> Guide:
    """`notes_of` gives a grid's pencil marks. `aside` tells of a step's marks, where the hint itself does not."""
    if not puzzle._count(1, run):
        return Guide.unsolvable(puzzle._why_unsolvable(run))
    if not hints:
        return Guide(exhaustive=False)
    steps: list[Step] = []
    known: dict[play.Slot, str] = {}
    everywhere, before = puzzle._frame.board.cells, None
    because: list[Cell] = []
    pencilled: _Notes = {}
    choices, said, argument = [], [], list[str]()
    for hint in puzzle._hints(None, run):
        marks = marks_of(hint.grid, changed_cells(before, hint.grid) if before else everywhere)
        before = hint.grid
        choices += [len(steps)] * (hint.technique == "choice")
        said.append(hint.message)
        argument += hint.steps
        because += hint.because
        noted = notes_of(hint.grid)
        pencil = {play.slot(cell): values for cell, values in noted.items() if values != pencilled.get(cell)}
        # A step that leaves nothing to mark yet is told with the next one that does.
        if (new := {name: value for name, value in marks.items() if name not in known}) or pencil:
            text = " ".join([*said, aside] if aside and new else said)
            told = text, new, slots(dict.fromkeys(because)), slots(hint.cells) if points_at_cells else None
            steps.append(play.ArguedStep(*told, pencil, argument) if pencil or argument else Step(*told))
            known |= new
            pencilled, said, argument, because = noted, [], [], []
    answers = (marks_of(answer, everywhere) for answer in puzzle._search(None, run))
    return Guide.of(answers, steps, min(choices, default=len(steps)))
