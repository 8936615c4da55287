"""The ways that are left to fill a cage, a run or a pair of cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from puzzlecore.logic.engine.encoding import Retold
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language import machines
from puzzlecore.logic.tellers.position import Position

_MOST_NAMED = 4
_MOST_NUMBERS = 24  # in all the combinations that one hint names
_MOST_STATES = 1000


def usual(position: Position) -> Retold | None:
    if position.statement.step in (machines.add, machines.add_different):
        total = position.statement.starts[position.use.place][0]
        return combinations(position, "+", f"{position.place} must add up to {total}")
    cells = position.statement.groups.numbers[position.use.place]
    return _partner(position, cells) if len(cells) == 2 and position.layer.is_wide else None


def combinations(position: Position, sign: str, demand: str) -> Retold | None:
    """The plainest list that accounts for the step: whatever the pencil marks, or else of what fits them."""
    cells = position.statement.groups.numbers[position.use.place]
    options = {cell: position.options(cell) for cell in cells}
    empty = [cell for cell in cells if not position.holds(position.fact(cell, options[cell][0]))]
    filled = sorted(options[cell][0] + 1 for cell in cells if cell not in empty)
    if len(cells) == 1:
        return Retold(demand, position.decided)
    if len(empty) == 1:
        return Retold(
            f"{demand}, and the other cell{'s hold' if filled[1:] else ' holds'} {listed(filled)}", position.decided
        )
    lead = f"{demand}, which {f'with its {listed(filled)} ' * bool(filled)}leaves only"
    anything = options | {cell: list(range(len(position.layer.values))) for cell in empty}
    for allowed, ending in ((anything, ""), (options, " among the numbers that its cells can still take")):
        if found := _fillings(position, allowed, empty, is_ordered=False):
            used = {option for filling in found for option in filling}
            if own := position.explained(lambda _, option: option not in used):  # noqa: B023
                return Retold(f"{lead} {_spelt(found, sign)}{ending}", own)
    if found := _fillings(position, options, empty, is_ordered=True):
        return Retold(f"{lead} {_spelt(found, sign)} for {position.name(empty)}, in that order", position.decided)
    return _bounds(position, options, demand) if sign == "+" else None


def _fillings(
    position: Position, options: dict[int, list[int]], empty: Sequence[int], is_ordered: bool
) -> list[tuple[int, ...]]:
    """What the empty cells can hold, in reading order or else from the least up; nothing if there are many ways."""
    walk, values = position.statement, position.layer.values
    ways: set[tuple[Any, tuple[tuple[int, int], ...]]] = {(walk.starts[position.use.place], ())}
    for cell, allowed in options.items():
        key = cell if is_ordered else 0
        ways = {
            (after, tuple(sorted((*held, (key, option)))) if cell in empty else held)
            for state, held in ways
            for option in allowed
            if (after := walk.step(state, values[option])) is not None
        }
        if len(ways) > _MOST_STATES:
            return []
    found = sorted({tuple(option for _, option in held) for state, held in ways if walk.accept(state)})
    return found if len(found) <= min(_MOST_NAMED, _MOST_NUMBERS // len(empty)) else []


def _bounds(position: Position, options: dict[int, list[int]], demand: str) -> Retold | None:
    """A number is too large or too small for what the other cells of a sum can come to."""
    walk, cell = position.statement, position.cell_of(position.decided[0])
    if walk.step not in (machines.add, machines.add_different):
        return None
    total, is_different = walk.starts[position.use.place][0], walk.step is machines.add_different
    ways = {(0, 0)}
    for allowed in (allowed for other, allowed in options.items() if other != cell):
        ways = {(n + x + 1, used | is_different << x) for n, used in ways for x in allowed if not used >> x & 1}
    least, most = min(ways)[0], max(ways)[0]
    rest = f"{demand}, and the other cells come to"
    if own := position.explained(lambda other, option: other == cell and option + 1 + least > total):
        return Retold(f"{rest} at least {least}", own)
    own = position.explained(lambda other, option: other == cell and option + 1 + most < total)
    return Retold(f"{rest} at most {most}", own) if own else None


def _partner(position: Position, cells: Sequence[int]) -> Retold | None:
    """Of two cells under one rule, the one loses options for what the other can be."""
    cell = position.cell_of(position.decided[0])
    other = cells[cells[0] == cell]
    left = [position.layer.nouns[option] for option in position.options(other)]
    if len(left) == len(position.layer.tokens):
        return None
    if left[1:] and position.statement.step is machines.rise:
        state = f"is at most {left[-1]}" if other == cells[1] else f"is at least {left[0]}"
    else:
        state = f"{'can only be' if left[1:] else 'is'} {listed(left, 'or')}"
    usual, name = position.encoding.sentence(position.use), position.name([other])
    reason = f"{usual}, which {state}" if usual.endswith(f"than {name}") else f"{usual}, and {name} {state}"
    return Retold(reason, position.explained(lambda each, _: each == cell))


def _spelt(fillings: Sequence[Sequence[int]], sign: str) -> str:
    return listed([sign.join(str(option + 1) for option in filling) for filling in fillings], "or")
