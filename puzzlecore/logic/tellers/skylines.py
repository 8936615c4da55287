"""The patterns of an edge clue that counts buildings. Heights and distances from the clue count from 0."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from puzzlecore.logic.engine.encoding import Retold
from puzzlecore.logic.geometry import counted, listed
from puzzlecore.logic.tellers.position import Position

_MOST_ORDERS = 4
_MOST_ORDERS_READ = 200
_LONGEST_SEARCHED = 9


def edge_clue(position: Position) -> Retold | None:
    skyline = position.statement
    line, clue = list(skyline.groups.numbers[position.use.place]), position.use.number
    retold = _known_at_sight(position, line, clue) or _too_near(position, line, clue)
    if retold or len(line) > _LONGEST_SEARCHED:
        return retold
    return _first_hides(position, line, clue) or _orders(position, line, clue) or _counts(position, line, clue)


def _known_at_sight(position: Position, line: list[int], clue: int) -> Retold | None:
    side, place, skyline = len(line), position.place, position.statement
    if clue == 1:
        reason = f"{place} is 1, which puts the tallest building first"
        return position.placing(reason, [position.fact(line[0], side - 1)])
    if clue == side:
        reason = f"{place} is {clue}, so it sees every building and they rise in order"
        return position.placing(reason, map(position.fact, line, range(side)))
    facing = (seen for other, seen in zip(skyline.groups.numbers, skyline.seen, strict=True) if [*other] == line[::-1])
    if next(facing, None) == side + 1 - clue and position.explained(
        lambda cell, height: (cell == line[clue - 1]) != (height == side - 1)
    ):
        reason = (
            f"{place} and the clue opposite add up to {side + 1}, one more than the side, "
            f"which puts the tallest building {clue} cells in"
        )
        return position.placing(reason, [position.fact(line[clue - 1], side - 1)])
    return None


def _too_near(position: Position, line: list[int], clue: int) -> Retold | None:
    """Only taller buildings show behind one, so the rest of the count has to stand in front of it."""
    side = len(line)
    retold = position.striking("", line, lambda cell, height: line.index(cell) < clue - side + height)
    if not retold:
        return None
    own = retold.literals
    tallest, *lower = sorted({position.option_of(each) + 1 for each in own}, reverse=True)
    room = counted(clue - 1 - side + tallest, "building")
    reason = f"{position.place} is {clue}, so the {tallest} needs at least {room} in front of it"
    if lower[1:]:
        return Retold(f"{reason}, and each lower height one fewer", own)
    return Retold(reason + "".join(f", and the {each} at least {clue - 1 - side + each}" for each in lower), own)


def _first_hides(position: Position, line: list[int], clue: int) -> Retold | None:
    if clue != 2:
        return None
    side, options = len(line), [position.options(cell) for cell in line]
    nearest = next(at for at in range(1, side) if side - 1 in options[at])

    def is_ruled_out(cell: int, height: int) -> bool:
        at = line.index(cell)
        if at == 0:
            return height < nearest - 1 or any(height <= min(between) for between in options[1:nearest])
        return at <= nearest and side - 1 > height >= max(each for each in options[0] if each < side - 1)

    reason = f"{position.place} is 2, so the first building must hide all the others in front of the {side}"
    return Retold(reason, own) if (own := position.explained(is_ruled_out)) else None


def _orders(position: Position, line: list[int], clue: int) -> Retold | None:
    side, options = len(line), [position.options(cell) for cell in line]
    orders = list(islice(_Line(options).orders(clue), _MOST_ORDERS_READ + 1))
    lead, own = f"{position.place} is {clue}, and from there the line can only", position.decided
    if len(orders) <= _MOST_ORDERS:
        return Retold(f"{lead} read {_spelt(orders)}", own)
    # What stands behind the tallest building does not count.
    starts = list(dict.fromkeys(order[: order.index(side - 1) + 1] for order in orders))
    if len(orders) > _MOST_ORDERS_READ or len(starts) > _MOST_ORDERS:
        return None

    def is_ruled_out(cell: int, height: int) -> bool:
        at = line.index(cell)
        return all(start[at] != height if at < len(start) else height in start for start in starts)

    return Retold(f"{lead} begin {_spelt(starts)}", own) if (own := position.explained(is_ruled_out)) else None


def _counts(position: Position, line: list[int], clue: int) -> Retold | None:
    cell = position.cell_of(position.decided[0])
    seen_with = {
        height: _Line([[height] if each == cell else position.options(each) for each in line]).counts()
        for height in position.options(cell)
    }
    for bound, is_beyond, nearest in (("at most", clue.__gt__, max), ("at least", clue.__lt__, min)):
        wrong = [height for height, counts in seen_with.items() if counts and all(map(is_beyond, counts))]
        if position.explained(lambda other, height: other == cell and height in wrong):  # noqa: B023
            seen, heights = nearest(nearest(seen_with[each]) for each in wrong), listed([x + 1 for x in wrong], "or")
            reason = f"{position.place} is {clue}, but with {heights} there it would see {bound} {seen}"
            return Retold(reason, [-position.fact(cell, height) for height in wrong])
    return None


def _spelt(orders: Sequence[Sequence[int]]) -> str:
    return listed(["".join(str(height + 1) for height in order) for order in orders], "or")


class _Line:
    """The ways to put each height once in cells with these options. `used` has a bit for each height so far."""

    def __init__(self, options: Sequence[Sequence[int]]) -> None:
        self._options, self._counts = options, {(1 << len(options)) - 1: frozenset([0])}

    def _next(self, used: int) -> Iterator[tuple[int, bool]]:
        return ((height, 1 << height > used) for height in self._options[used.bit_count()] if not used >> height & 1)

    def counts(self, used: int = 0) -> frozenset[int]:
        """How many more buildings can come into view."""
        if used not in self._counts:
            ways = self._next(used)
            self._counts[used] = frozenset(n + shows for each, shows in ways for n in self.counts(used | 1 << each))
        return self._counts[used]

    def orders(self, seen: int, used: int = 0) -> Iterator[tuple[int, ...]]:
        if used.bit_count() == len(self._options):
            yield ()
            return
        for height, shows in self._next(used):
            if seen - shows in self.counts(used | 1 << height):
                yield from ((height, *rest) for rest in self.orders(seen - shows, used | 1 << height))
