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
        return combinations(position, "+", f"{position.place} must add up to {total}", total)
    if position.statement.step is machines.rise:
        return _rise(position)
    cells = position.statement.groups.numbers[position.use.place]
    if len(cells) != 2 or not position.layer.is_wide:
        return None
    return _partner(position, cells, position.encoding.sentence(position.use))


def combinations(position: Position, sign: str, demand: str, total: int) -> Retold | None:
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
            reason = f"{lead} {_spelt(found, sign)}{ending}"
            if retold := position.striking(reason, empty, lambda _, option: option not in used):  # noqa: B023
                return retold
    if found := _fillings(position, options, empty, is_ordered=True):
        return Retold(f"{lead} {_spelt(found, sign)} for {position.name(empty)}, in that order", position.decided)
    if sign == "+" and (retold := _bounds(position, options, demand, total)):
        return retold
    return _partner(position, empty, demand) if len(empty) == 2 else _remainder(position, sign, demand, total)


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


def _bounds(position: Position, options: dict[int, list[int]], demand: str, total: int) -> Retold | None:
    """A number is too large or too small for what the other cells of a sum can come to."""
    cell, is_different = position.cell_of(position.decided[0]), position.statement.step is machines.add_different
    ways = {(0, 0)}
    for allowed in (allowed for other, allowed in options.items() if other != cell):
        ways = {(n + x + 1, used | is_different << x) for n, used in ways for x in allowed if not used >> x & 1}
    least, most = min(ways)[0], max(ways)[0]
    rest = f"{demand}, and the other cells come to"
    if own := position.explained(lambda other, option: other == cell and option + 1 + least > total):
        return Retold(f"{rest} at least {least}", own)
    own = position.explained(lambda other, option: other == cell and option + 1 + most < total)
    return Retold(f"{rest} at most {most}", own) if own else None


def _remainder(position: Position, sign: str, demand: str, total: int) -> Retold | None:
    cell = position.cell_of(position.decided[0])
    own = position.explained(lambda other, _: other == cell)
    numbers = sorted(option + 1 for each in own for option in position.struck(each))
    if not own or sign not in ("+", "×") or (sign == "×" and any(total % number for number in numbers)):
        return None
    rest = listed([total - number if sign == "+" else total // number for number in numbers], "or")
    return Retold(f"{demand}, and what the other cells can still take does not make the remaining {rest}", own)


def _partner(position: Position, cells: Sequence[int], demand: str) -> Retold | None:
    """Of two cells under one rule, the one loses options for what the other can be."""
    cell = position.cell_of(position.decided[0])
    other = cells[cells[0] == cell]
    left = [position.layer.nouns[option] for option in position.options(other)]
    gone = [noun for noun in position.layer.nouns if noun not in left]
    if not gone or not (own := position.explained(lambda each, _: each == cell)):
        return None
    if len(left) > max(len(gone), _MOST_NAMED):
        state = f"cannot be {listed(gone, 'or')}"
    else:
        state = f"{'can only be' if left[1:] else 'is'} {listed(left, 'or')}"
    return Retold(f"{demand}, and {position.name([other])} {state}", own)


def inequality(position: Position) -> Retold | None:
    """For a rise from one cell to another."""
    cells, cell = position.statement.groups.numbers[position.use.place], position.cell_of(position.decided[0])
    other, is_lower = cells[cells[0] == cell], cells[0] == cell
    left = position.options(other)
    bound = (max if is_lower else min)(left) + 1
    state = f"at {'most' if is_lower else 'least'} {bound}" if left[1:] else bound
    reason = f"a sign makes it {'less' if is_lower else 'greater'} than {position.name([other])}, which is {state}"
    return Retold(reason, own) if (own := position.explained(lambda each, _: each == cell)) else None


def _rise(position: Position) -> Retold | None:
    cells, cell = position.statement.groups.numbers[position.use.place], position.cell_of(position.decided[0])
    at, low, high = cells.index(cell), -1, len(position.layer.values)
    for other in cells[:at]:
        low = min(option for option in position.options(other) if option > low)
    for other in cells[:at:-1]:
        high = max(option for option in position.options(other) if option < high)
    lead = f"{position.encoding.sentence(position.use)}, and the number"
    return position.striking(
        f"{lead} before this one is at least {low + 1}", [cell], lambda each, x: each == cell and x <= low
    ) or position.striking(
        f"{lead} after this one is at most {high + 1}", [cell], lambda each, x: each == cell and x >= high
    )


def arrow(position: Position) -> Retold | None:
    """For a first cell that is the sum of the others."""
    circle, *shaft = position.statement.groups.numbers[position.use.place]
    cell, lead = position.cell_of(position.decided[0]), position.encoding.sentence(position.use)
    others = [[option + 1 for option in position.options(each)] for each in shaft if each != cell]
    totals = [option + 1 for option in position.options(circle)]
    for pick, opposite, sign in ((min, max, 1), (max, min, -1)):
        rest, is_fixed = sum(map(pick, others)), all(len(each) == 1 for each in others)
        comes_to = f"{'' if is_fixed else 'at least ' if sign > 0 else 'at most '}{rest}"
        if cell == circle:
            wrong = [x for x in position.options(cell) if sign * (rest - x - 1) > 0]
            reason = f"{lead}, and comes to {comes_to}"
        else:
            wrong = [x for x in position.options(cell) if sign * (rest + x + 1 - opposite(totals)) > 0]
            bound = "" if not totals[1:] else "at most " if sign > 0 else "at least "
            reason = f"{lead}, which is {bound}{opposite(totals)}" + f", and has {comes_to} elsewhere" * bool(others)
        if position.explained(lambda each, x: each == cell and x in wrong):  # noqa: B023
            return Retold(reason, [-position.fact(cell, x) for x in wrong])
    return None


def _spelt(fillings: Sequence[Sequence[int]], sign: str) -> str:
    return listed([sign.join(str(option + 1) for option in filling) for filling in fillings], "or")
