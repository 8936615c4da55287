"""Cut lines for a laser cutter: an SVG in millimetres, with no transforms and no line drawn twice."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.puzzle import Solution
from puzzlecore.jigsaw.outlines import outline
from puzzlecore.jigsaw.pieces import Layout, placed_rims
from puzzlecore.jigsaw.puzzle import Jigsaw, solved_layout

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from puzzlecore.jigsaw.pieces import Bitmaps, Rims

_LONGEST = 10_000
_PRECISION = 4
# Laser drivers cut along lines of at most a thousandth of an inch, many only if pure red. The rest is engraved.
_HAIRLINE = 0.025
_COLOURS = {"red": "#ff0000", "green": "#00ff00", "blue": "#0000ff", "black": "#000000"}


def laser_svg(
    solution: Solution,
    *,
    cell_size: float = 10,
    stroke_width: float = _HAIRLINE,
    margin: float = 20,
    spacing: float | None = None,
    stroke_colour: str = "red",
) -> str:
    """The cuts of an assembled jigsaw. Lengths are in millimetres.

    Each cut between two pieces is drawn once, as part of a long path. With `spacing`, each piece is a closed path of
    its own instead, at least that far from the next. Lines are red hairlines, which a laser cuts; it engraves wide
    black ones. `stroke_colour` is red, green, blue, black or "#rrggbb".
    """
    puzzle, layout = solved_layout(solution)
    return svg_text(puzzle, layout, cell_size, stroke_width, margin, spacing, stroke_colour)


def svg_text(
    puzzle: Jigsaw,
    layout: Layout,
    cell_size: float = 10,
    stroke_width: float = _HAIRLINE,
    margin: float = 20,
    spacing: float | None = None,
    stroke_colour: str = "red",
) -> str:
    cell, stroke = _length(cell_size, "the cell size", 0.001), _length(stroke_width, "the stroke width", 0.001)
    margin = _length(margin, "the margin", 0)
    colour = _colour(stroke_colour)
    if spacing is None:
        width, height = ((side * (puzzle.edge - 1) + 1) * cell for side in (puzzle.width, puzzle.height))
        frame = f"M{_mm(margin)} {_mm(margin)}h{_mm(width)}v{_mm(height)}h-{_mm(width)}z"
        # The frame comes last, so that the sheet holds the pieces while they are cut.
        paths = [*_shared_cuts(puzzle, layout, cell, margin), frame]
    else:
        spacing = _length(spacing, "the spacing", 0)
        pitch = puzzle.edge * cell + spacing
        width, height = (side * pitch - spacing for side in (puzzle.width, puzzle.height))
        paths = list(_closed_pieces(puzzle, layout, cell, margin, pitch))
    across, down = _mm(width + 2 * margin), _mm(height + 2 * margin)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}mm" height="{down}mm" viewBox="0 0 {across} {down}">\n'
        f'<g fill="none" stroke="{colour}" stroke-width="{_mm(stroke)}">\n'
    )
    return "".join([opening, *(f'<path d="{path}"/>\n' for path in paths), "</g>\n</svg>\n"])


def _colour(given: str) -> str:
    colour = _COLOURS.get(given.lower(), given.lower()) if isinstance(given, str) else ""
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise PuzzleError(f'the stroke colour is {", ".join(_COLOURS)} or "#rrggbb", not {quoted(given)}')
    return colour


def _length(value: float, what: str, least: float) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not least <= value <= _LONGEST:
        raise PuzzleError(f"{what} must be from {least} to {_LONGEST} millimetres, not {quoted(value)}")
    # Steps are relative, so what is added up must be what is written.
    return round(value, _PRECISION)


def _mm(length: float) -> str:
    return f"{length:.{_PRECISION}f}".rstrip("0").rstrip(".")


def _closed_pieces(puzzle: Jigsaw, layout: Layout, cell: float, margin: float, pitch: float) -> Iterator[str]:
    words = memoryview(puzzle.rims).cast("I")
    steps = {step: _mm(step * cell) for step in range(-puzzle.edge, puzzle.edge + 1)}
    for place, placing in enumerate(layout):
        row, col = divmod(place, puzzle.width)
        (x, y), *others = outline(words, placing, puzzle.edge)
        path = [f"M{_mm(margin + col * pitch + x * cell)} {_mm(margin + row * pitch + y * cell)}"]
        for next_x, next_y in others:
            path.append(f"h{steps[next_x - x]}" if next_y == y else f"v{steps[next_y - y]}")
            x, y = next_x, next_y
        yield "".join([*path, "z"])


def _shared_cuts(puzzle: Jigsaw, layout: Layout, cell: float, margin: float) -> Iterator[str]:
    """A whole cut between each two columns of pieces; then one between each two rows, less what those have drawn."""
    import numpy as np

    pitch = puzzle.edge - 1
    rims = placed_rims(puzzle.rims, layout).reshape(puzzle.height, puzzle.width, 4)
    # In the same terms for both: `before` has a cut's cells that go to the pieces left of it, or above it.
    downs = [_cells_before(rims[:, col, 1], rims[:, col, 2], pitch, False) for col in range(puzzle.width - 1)]
    acrosses = [_cells_before(rims[row, :, 2], rims[row, :, 3], pitch, True) for row in range(puzzle.height - 1)]
    lengths = [_mm(cells * cell) for cells in range(max(puzzle.width, puzzle.height) * pitch + 2)]
    pen = _Pen(lengths, "v", "h", "m0 {}", "m{} 0")
    for col, before in enumerate(downs, 1):
        start = f"M{_mm(margin + (col * pitch + int(before[0])) * cell)} {_mm(margin)}"
        yield start + pen.trace(before, np.ones(2 * len(before) - 1, bool))
    pen = _Pen(lengths, "h", "v", "m{} 0", "m0 {}")
    down = np.array(downs)
    for row, before in enumerate(acrosses, 1):
        y, xs = row * pitch, np.arange(1, puzzle.width) * pitch
        drawn = np.ones(2 * len(before) - 1, bool)
        # The two kinds of cut can only coincide on the sides of the cell at which they cross.
        drawn[2 * xs] = np.where(before[xs], down[:, y] == down[:, y + 1], down[:, y] == down[:, y - 1])
        drawn[2 * (xs + down[:, y]) - 1] = False
        yield f"M{_mm(margin)} {_mm(margin + (y + int(before[0])) * cell)}" + pen.trace(before, drawn)


def _cells_before(sides: Rims, next_sides: Rims, pitch: int, backwards: bool) -> Bitmaps:
    """Along a line of pieces' sides, which cells they have. A side's last corner is the first of the next side."""
    import numpy as np

    words = sides | (next_sides & 1) << pitch
    cells = (words[:, None] >> np.arange(pitch + 1, dtype=np.uint32) & 1).astype(np.uint8)[:, :: -1 if backwards else 1]
    before = np.append(cells[:, :-1], np.uint8(0))
    before[pitch::pitch] |= cells[:, -1]
    return before


class _Pen:
    """Path commands for a line that goes straight on, but for steps of one cell to either side."""

    def __init__(self, lengths: list[str], on: str, aside: str, move_on: str, move_aside: str) -> None:
        import numpy as np

        out, back = lengths[1], f"-{lengths[1]}"
        others = [move_on.format(out), aside + out, aside + back, move_aside.format(out), move_aside.format(back)]
        self._commands = np.array([*others, *(on + length for length in lengths)], object)

    def trace(self, before: Bitmaps, drawn: NDArray[np.bool_]) -> str:
        """`drawn` says in turn of each cell's length, and of any step after it, whether the pen is down."""
        import numpy as np

        move_on, step_out, step_back, lifted, straight = 0, 1, 2, 2, 5
        steps = np.diff(before.astype(np.int8))
        kinds = np.empty(len(drawn), np.intp)
        kinds[::2] = np.where(drawn[::2], straight, move_on)
        kinds[1::2] = np.where(steps > 0, step_out, step_back) + lifted * ~drawn[1::2]
        taken = np.ones(len(drawn), bool)
        taken[1::2] = steps != 0
        kinds = kinds[taken]
        starts = np.flatnonzero(np.append(True, (kinds[1:] != straight) | (kinds[:-1] != straight)))
        runs = np.diff(starts, append=len(kinds))
        return "".join(self._commands[kinds[starts] + runs * (kinds[starts] == straight)].tolist())
