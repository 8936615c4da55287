"""Inside and outside, told as a walk between the two sides of a line that counts how often it crosses the loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from puzzlecore.logic.engine.encoding import Retold, Use
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language.lines import BoundLines

_OFF_BOARD = 0  # in place of a face
_MOST_IN_A_SENTENCE = 5
_TIMES = ("no line", "one line", "two lines")


def reason(layer: BoundLines, use: Use) -> str:
    """In a what-if, where the walk is left to the reader."""
    sides = [f"{_name(layer, abs(face))} is {layer.state(face)[1]}" for face in use.known if layer.is_aside(face)]
    return f"{listed(sides)} the loop, as counting the lines from there to the edge of the board shows"


def retold(layer: BoundLines, use: Use, is_seen: Callable[[int], bool]) -> Retold:
    one, other, *_ = *map(abs, use.literals[1:]), _OFF_BOARD
    walk = _walk(layer, one, other, is_seen)
    faces, lines = [face for face, _ in walk] or [one, other], [line for _, line in walk if line and is_seen(line)]
    first, *between, last = (_name(layer, face) for face in faces)
    sides = "opposite sides" if use.forced > 0 else "the same side"
    so = f"{first} and {last} are on {sides} of the loop"
    if other == _OFF_BOARD:
        so = f"{first} is {'inside' if use.forced > 0 else 'outside'} the loop"
    crossed = _TIMES[len(lines)] if len(lines) < len(_TIMES) else f"{len(lines)} lines"
    cells = [cell for face in faces if face for cell in layer.cells(face)]
    way = f"from {first} {'through ' + listed(between) + ' ' if between else ''}to {last}"
    if not walk:
        return Retold(f"{so}, by what you have marked as inside and outside", [use.forced], because=cells)
    if len(between) <= _MOST_IN_A_SENTENCE and layer.noun == "side":
        return Retold(f"{so}: the walk {way} crosses {crossed}", [use.forced], because=cells)
    steps = (
        "Crossing a line leads from inside the loop to outside, or back, and passing a cross does not.",
        f"Walk {way}, over nothing but lines and crosses.",
        f"That crosses {crossed}, an {'odd' if len(lines) % 2 else 'even'} number, so {so}.",
    )
    return Retold(f"{so}: a walk from {first} to {last} crosses {crossed}", [use.forced], steps, because=cells)


def _walk(layer: BoundLines, start: int, end: int, is_seen: Callable[[int], bool]) -> Sequence[tuple[int, int]]:
    """The shortest over decided lines, as each face and the line after it."""
    parted = layer.inside_and_outside
    came_by, queue = {start: (start, 0)}, [start]
    for face in queue:
        lines = layer.faces[face - layer.first_face] if face else [line for line, *faces in parted if not faces[1:]]
        ways = [(sum(parted[line - layer.first][1:]) - face, line) for line in lines if is_seen(line) or is_seen(-line)]
        for beyond, line in ways:
            if beyond not in came_by:
                came_by[beyond] = face, line
                queue.append(beyond)
        if end in came_by:
            walk = [(end, 0)]
            while walk[-1][0] != start:
                walk.append(came_by[walk[-1][0]])
            return walk[::-1]
    return ()


def _name(layer: BoundLines, face: int) -> str:
    if face == _OFF_BOARD:
        return "the outside"
    first, *others = (f"r{row + 1}c{col + 1}" for row, col in layer.cells(face))
    return f"the point between {first} and {others[-1]}" if others else first
