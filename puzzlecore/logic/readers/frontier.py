"""From statements to the frontier DP, which counts loops without listing them.

It serves rules that are one loop, and counts or parities of its lines. Each group of such a rule becomes a small
decision diagram over the points of the board, in the order of the sweep: see pyx/tours/tour_count.pyx.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import repeat
from typing import NamedTuple

from puzzlecore._native.tour_count import Sweep
from puzzlecore.core.running import Run
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.language.frame import Frame, Stated
from puzzlecore.logic.language.lines import BoundEdges, BoundLines
from puzzlecore.logic.limits import MAX_LOOP_LAYER_BYTES

_STEPS = ((0, 1), (1, 0))
_BROKEN = 255
_MOST_SUMS = 1024  # at one level of a diagram, before those with the same future are merged


class _Unsuited(Exception):
    """These rules are left to the search."""


class _Demand(NamedTuple):
    """What a sum must be. One above `excused` has had the weight of a false condition added, and passes."""

    allowed: range
    excused: int | None = None

    def is_met(self, total: int) -> bool:
        return total in self.allowed or (self.excused is not None and total > self.excused)


class _Sum(NamedTuple):
    terms: Sequence[tuple[int, int]]  # facts with their weights
    demand: _Demand


class LoopRules(NamedTuple):
    layer: BoundLines
    sums: list[_Sum]

    @property
    def facts(self) -> range:
        return self.layer.on.facts

    def sweep(self, known: set[int], run: Run) -> Sweep | None:
        """The rules have a solution, and the `known` literals hold in every one. None if a diagram is too large."""
        width, height, lines = _laid_out(self.layer)
        diagrams = [_diagram(_holding(fact), lines, set()) for fact in known]
        try:
            for each in self.sums:
                if run.poll():
                    return None
                diagrams.append(_diagram(each, lines, known))
        except _Unsuited:
            return None
        return Sweep((width, height, _STEPS, b""), "loops", MAX_LOOP_LAYER_BYTES, run, _gates(diagrams))


def loop_rules(frame: Frame, clues: Stated) -> LoopRules | None:
    """None where the rules are of another sort."""
    layer, *others = frame.bound
    statements = [each for each in (*frame.shape.statements, *clues.statements) if not each.is_implied]
    rules = [each for each in statements if not isinstance(each, said.OneLoop)]
    if others or not isinstance(layer, BoundLines) or len(rules) == len(statements):
        return None
    try:
        sums = [each for rule in rules for each in _sums(rule)]
    except _Unsuited:
        return None
    are_of_lines = all(abs(fact) in layer.on.facts for each in sums for fact, _ in each.terms)
    return LoopRules(layer, sums) if are_of_lines else None


def _holding(fact: int) -> _Sum:
    return _Sum([(fact, 1)], _Demand(range(1, 2)))


def _sums(rule: said.Statement) -> Iterator[_Sum]:
    if isinstance(rule, said.Count):
        for index, facts in enumerate(rule.facts):
            if bounds := rule.bounds(index):
                terms = list(zip(facts, rule.weights[index] if rule.weights else repeat(1), strict=False))
                allowed, reach = range(bounds[0], bounds[1] + 1), sum(abs(weight) for _, weight in terms)
                if rule.when:
                    yield _Sum([*terms, (-rule.when[index], 2 * reach + 1)], _Demand(allowed, reach))
                else:
                    yield _Sum(terms, _Demand(allowed))
    elif isinstance(rule, said.Even):
        for facts in rule.facts:
            yield _Sum([(fact, 1) for fact in facts], _Demand(range(0, len(facts) + 1, 2)))
    elif isinstance(rule, said.Given):
        yield from (_holding(fact) for facts in rule.facts for fact in facts)
    else:
        raise _Unsuited


def _laid_out(layer: BoundLines) -> tuple[int, int, dict[int, tuple[int, int]]]:
    """The points' width and height, turned to make rows short, and each line's first point and step."""
    width, height = (side + isinstance(layer, BoundEdges) for side in (layer.board.width, layer.board.height))
    lines = {}
    for line, ends in zip(layer.on.facts, layer.ends(), strict=True):
        one, other = sorted(end % width * height + end // width if width > height else end for end in ends)
        lines[line] = one, int(other - one > 1)
    return min(width, height), max(width, height), lines


def _diagram(rule: _Sum, lines: dict[int, tuple[int, int]], known: set[int]) -> list[tuple[int, bytes]]:
    """A table for each point where the sum has an undecided line."""
    start, weights = 0, dict[int, list[int]]()
    for fact, weight in rule.terms:
        if fact in known:
            start += weight
        elif -fact not in known:
            point, step = lines[abs(fact)]
            weights.setdefault(point, [0, 0])[step] += weight if fact > 0 else -weight
            start += weight * (fact < 0)
    points = sorted(weights)
    levels = tuple((0, across, down, across + down) for across, down in map(weights.__getitem__, points))
    return list(zip(points, _tables(start, levels, rule.demand), strict=True))


@lru_cache(maxsize=256)
def _tables(start: int, levels: tuple[tuple[int, ...], ...], demand: _Demand) -> list[bytes]:
    """A reduced decision diagram. Each level gives what every choice of links adds to the sum."""
    reached = [{start}]
    for gains in levels:
        reached.append({total + gain for total in reached[-1] for gain in gains})
        if len(reached[-1]) > _MOST_SUMS:
            raise _Unsuited
    nodes = {total: 0 for total in reached.pop() if demand.is_met(total)}
    tables = []
    for gains in reversed(levels):
        rows = {total: bytes(nodes.get(total + gain, _BROKEN) for gain in gains) for total in reached.pop()}
        numbers = {row: node for node, row in enumerate({row for row in rows.values() if min(row) != _BROKEN})}
        if len(numbers) > _BROKEN:
            raise _Unsuited
        nodes = {total: numbers[row] for total, row in rows.items() if row in numbers}
        tables.append(b"".join(numbers))
    return tables[::-1]


def _gates(diagrams: Iterable[list[tuple[int, bytes]]]) -> list[tuple[int, int, bytes]]:
    """Give each diagram a byte of the state, which passes to another when it ends."""
    gates: list[tuple[int, int, bytes]] = []
    ends: list[tuple[int, int]] = []
    for diagram in sorted(filter(None, diagrams), key=lambda each: (each[0][0], each[-1][0])):
        place = heappop(ends)[1] if ends and ends[0][0] <= diagram[0][0] else len(ends)
        heappush(ends, (diagram[-1][0], place))
        gates += [(point, place, table) for point, table in diagram]
    return sorted(gates, key=lambda gate: gate[0])  # stable, so that a byte's old rule ends before its new one begins
