"""The patterns of a line that holds so many of each symbol and no long run, as in Binox and Troix."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, product

from puzzlecore.logic.engine.encoding import Retold
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.tellers.position import Position

_MOST_WAYS, _MOST_TRIED = 3, 1024


def pair_or_gap(position: Position) -> Retold | None:
    window = sorted(map(position.cell_of, position.use.literals))
    if len(window) != 3:
        return None
    cell = position.cell_of(position.decided[0])
    symbol = position.layer.nouns[position.options(next(other for other in window if other != cell))[0]]
    if " " in symbol:
        return None
    pattern = "in the gap between two" if cell == window[1] else "next to a pair of"
    reason = f"it is {pattern} {symbol}s in {position.place}, and three in a row are not allowed"
    return Retold(reason, position.decided)


def line_pattern(position: Position) -> Retold | None:
    """For a trial that stays within one line. The line must hold equally many of each symbol."""
    uses = [use for use in position.uses if not isinstance(use.rule.statement, said.OneValue)]
    if isinstance(position.statement, said.DifferentLines):
        return _repeat(position)
    runs = next((use.rule.statement for use in uses if isinstance(use.rule.statement, said.Runs)), None)
    cells = {position.cell_of(each) for use in uses for each in (*use.literals, position.decided[0])}
    if not runs:
        return None
    for index, line in enumerate(runs.groups.numbers):
        if cells.issubset(line):
            name = runs.groups.name(index) or "its line"
            return (
                _last_symbols(position, list(line), name, runs.most)
                or _no_room(position, line, name, runs.most)
                or _ways_to_finish(position, line, name, runs.most)
            )
    return None


def _wanted(position: Position, line: Sequence[int], option: int) -> int:
    return len(line) // len(position.layer.tokens) - sum(position.options(cell) == [option] for cell in line)


def _more(number: int, symbol: str) -> str:
    return f"one more {symbol}" if number == 1 else f"{number} more {symbol}s"


def _last_symbols(position: Position, line: list[int], name: str, longest: int) -> Retold | None:
    """Of two symbols, all that are left of one are needed to break up the other."""
    if position.layer.is_wide:
        return None
    cell, (scarce,) = position.cell_of(position.decided[0]), position.struck(position.decided[0])
    stretches: list[list[int]] = []
    window: list[int] = []
    for other in line:
        window = [] if other == cell or position.options(other) == [scarce] else [*window, other]
        if len(window) > longest:
            stretches.append([each for each in window if position.options(each)[1:]])
            window = []
    if len(stretches) != _wanted(position, line, scarce) or not 0 < len(stretches) <= _MOST_WAYS:
        return None
    symbol, plenty = position.layer.nouns[scarce], position.layer.nouns[1 - scarce]
    across = "column" if line[1] - line[0] == 1 else "row"
    places = [f"{across} {listed([line.index(each) + 1 for each in stretch], 'or')}" for stretch in stretches]
    need = (
        f"it needs {listed([f'one in {place}' for place in places])}" if places[1:] else f"that must go in {places[0]}"
    )
    reason = f"{name} takes only {_more(len(places), symbol)}, and {need} to prevent {longest + 1} {plenty}s in a row"
    others = [each for each in line if position.options(each)[1:] and not any(each in it for it in stretches)]
    return position.placing(reason, (position.fact(each, 1 - scarce) for each in dict.fromkeys([cell, *others])))


def _no_room(position: Position, line: Sequence[int], name: str, longest: int) -> Retold | None:
    """Without this cell, a symbol's places lie too close together to hold all that the line needs."""
    cell = position.cell_of(position.decided[0])
    for option in position.options(cell):
        fits = (each != cell and option in position.options(each) for each in line)
        lengths = [len(list(run)) for is_open, run in groupby(fits) if is_open]
        if sum(length - length // (longest + 1) for length in lengths) < len(line) // len(position.layer.tokens):
            symbol = position.layer.nouns[option]
            reason = (
                f"{name} needs {_more(_wanted(position, line, option), symbol)}, "
                f"and its other places cannot take so many without {longest + 1} in a row"
            )
            return position.placing(reason, [position.fact(cell, option)])
    return None


def _ways_to_finish(position: Position, line: Sequence[int], name: str, longest: int) -> Retold | None:
    options, tokens = [position.options(cell) for cell in line], position.layer.tokens
    if len(tokens) ** sum(len(each) > 1 for each in options) > _MOST_TRIED:
        return None
    ways = [
        "".join(tokens[option] for option in way)
        for way in product(*options)
        if all(way.count(option) * len(tokens) == len(line) for option in range(len(tokens)))
        and all(len(list(run)) <= longest for _, run in groupby(way))
    ]
    if len(ways) > _MOST_WAYS:
        return None
    reason = f"with equal numbers and no {longest + 1} in a row, {name} can only read {listed(ways, 'or')}"
    return Retold(reason, position.decided)


def _repeat(position: Position) -> Retold | None:
    groups, supposed = position.statement.groups, -position.decided[0]
    forced = {supposed, *(use.forced for use in position.uses[:-1])}
    cells = {position.cell_of(each) for use in position.uses[:-1] for each in use.literals} | {
        position.cell_of(supposed)
    }

    def reading(line: Sequence[int]) -> list[list[int]]:
        return [[x for x in position.options(cell) if -position.fact(cell, x) not in forced] for cell in line]

    readings = list(map(reading, groups.numbers))
    for index, line in enumerate(groups.numbers):
        twins = [other for other, each in enumerate(readings) if other != index and each == readings[index]]
        if cells.issubset(line) and twins and all(len(each) == 1 for each in readings[index]):
            reason = (
                f"{position.layer.token_of(supposed)} there leaves only one way to finish {groups.name(index)}, "
                f"which is a copy of {groups.name(twins[0])}"
            )
            return Retold(reason, position.decided)
    return None
