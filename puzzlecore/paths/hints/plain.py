"""The words for a step that follows from the placed numbers and the distances between them."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlecore.core.puzzle import cell_name
from puzzlecore.paths.hints.position import Position, Step, in_notation

_LONGEST_TRACED = 24
_LONGEST_LISTED = 8


def plain_step(position: Position, technique: str, number: int, cell: int) -> Step:
    if technique in ("between", "only-neighbour"):
        return _beside(position, technique, number, cell)
    anchors = position.anchors(number)
    others: Sequence[int] = ()
    if technique == "only-number":
        why = (
            f"no other number can reach that cell: only the route {position.span(number)} can pass through it, "
            f"and only with {number + 1} there"
        )
    else:
        why, others = _only_route(position, number, cell, anchors)
    message = f"{number + 1} goes in {position.name(cell)}, because {why}."
    because = [*(position.placed[other] for other in anchors), *others]
    return in_notation(Step(technique, cell, (number,), message, because))


def _beside(position: Position, technique: str, number: int, cell: int) -> Step:
    placed = position.placed
    if technique == "between":
        numbers, because = f"both {number} and {number + 2}", [placed[number - 1], placed[number + 1]]
    else:
        other = number - 1 if number and placed[number - 1] >= 0 else number + 1
        numbers, because = str(other + 1), [placed[other]]
    place = cell_name(position.board.cell(cell))
    message = f"{number + 1} goes in {place}, because no other empty cell {position.is_near} {numbers}."
    return Step(technique, cell, (number,), message, because)


def route_cells(position: Position, below: int, above: int) -> list[set[int]] | None:
    """For each number between two placed ones, the cells at the right distance from both. None if it is a long way."""
    if above - below > _LONGEST_TRACED:
        return None
    layers = _spread(position, below, above - below - 1)
    beside = position.neighbours[position.placed[above]]
    for layer in reversed(layers):
        layer &= beside
        beside = frozenset().union(*map(position.neighbours.__getitem__, layer))
    return layers


def _spread(position: Position, start: int, moves: int) -> list[set[int]]:
    """The cells where a walk through empty cells can be after each move from a placed number."""
    layers = [{position.placed[start]}]
    for _ in range(moves):
        layers.append(set().union(*map(position.neighbours.__getitem__, layers[-1])).difference(position.number_at))
    return layers[1:]


def _only_route(position: Position, number: int, cell: int, anchors: list[int]) -> tuple[str, Sequence[int]]:
    """The reason, and the empty cells that it names."""
    layers = route_cells(position, *anchors) if len(anchors) == 2 else None
    if layers is None:
        return f"every route {position.span(number)} has it there", ()
    if len(layers) <= _LONGEST_LISTED and all(len(layer) == 1 for layer in layers):
        route = [only for (only,) in layers]
        chain = "-".join([str(anchors[0] + 1), *map(position.name, route), str(anchors[1] + 1)])
        return f"only one route fits {position.span(number)}: {chain}", [each for each in route if each != cell]
    near, far = sorted(anchors, key=lambda other: abs(other - number))
    moves, unit = abs(far - number), position.unit
    if abs(near - number) > 1:
        distances = f"{abs(near - number)} {unit} from {near + 1} and {moves} {unit} from {far + 1}"
        return f"no other cell is {distances}, going through empty cells", ()
    rivals = position.neighbours[position.placed[near]].difference(position.number_at, (cell,))
    there = f"it must {position.be_near} {near + 1}, and"
    if any(layer & rivals for layer in _spread(position, far, moves)):
        stuck = f"no route of just {moves} {unit} leads from {position.names(rivals, 'or')} to {far + 1}"
        return f"{there} {stuck}", sorted(rivals)
    too_far = f"{far + 1} is too far from {position.names(rivals)} to reach in {moves} {unit} through empty cells"
    return f"{there} {too_far}", sorted(rivals)
