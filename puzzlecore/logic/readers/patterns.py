"""Sudoku's named patterns, from fish to chains: the kernel's view of a Latin square, and words for what it spots.

pyx/logic/patterns/pencil.pxi says what candidates, houses and open sets are.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from puzzlecore._native.logic import PencilGrid
from puzzlecore.logic.engine.encoding import PATTERNS, Spotted
from puzzlecore.logic.engine.notation import shortened
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.language.frame import Frame
from puzzlecore.logic.readers import wording

_LARGEST_SIDE = 25
_ALL_PAIRS = "every cell has two candidates and every number two places in a group, which never has just one solution"
_FISH = ("X-wing", "swordfish", "jellyfish", "finned X-wing", "finned swordfish")


@lru_cache(maxsize=8)
def latin_square(frame: Frame, clue_statements: tuple[said.Statement, ...]) -> LatinSquare:
    return LatinSquare(frame, clue_statements)


class LatinSquare:
    def __init__(self, frame: Frame, clue_statements: Sequence[said.Statement]) -> None:
        statements = [*frame.shape.statements, *clue_statements]
        differents = [each for each in statements if isinstance(each, said.Different)]
        layer, side = differents[0].layer, frame.board.width
        self._first, self._side, self._cells = layer.first, side, side * side
        groups = {tuple(cells): (each, at) for each in differents for at, cells in enumerate(each.groups.numbers)}
        lines = dict.fromkeys(map(tuple, frame.board.lines.numbers))
        self._houses = [groups[cells] for cells in lines | groups if len(cells) == side]
        is_plain = all(map(side.__eq__, map(len, groups))) and all(
            isinstance(each, (said.Different, said.OneValue, said.Confine)) for each in statements
        )
        self.grid = PencilGrid(layer.first, side, groups, is_plain) if side <= _LARGEST_SIDE else None

    def name(self, sort: int, sets: Sequence[int], nodes: Sequence[int]) -> str:
        if PATTERNS[sort] == "XY-wing" and len(sets) != 3:
            return "naked pair"
        if PATTERNS[sort] != "turbot fish":
            return PATTERNS[sort]
        ways = sorted((each - self._cells) // self._cells for each in sets)  # 0 for a row, and 1 for a column
        one, other = (divmod(node // self._side, self._side) for node in nodes[1:3])
        if ways in ([0, 0], [1, 1]) and one[1 - ways[0]] == other[1 - ways[0]]:
            return "skyscraper"
        return "two-string kite" if ways == [0, 1] and one[0] != other[0] and one[1] != other[1] else "turbot fish"

    def told(self, sort: int, sets: Sequence[int], nodes: Sequence[int], members: list[list[int]]) -> Spotted:
        name, steps, chain = self.name(sort, sets, nodes), list[str](), list[int]()
        if name in _FISH:
            reason = self._fish(sets, nodes, members)
        elif name == "XYZ-wing":
            cells = listed([f"{self._cell(own[0])} is {self._values(own)}" for own in members], between="; ")
            reason = f"{cells}. The first sees both others, so one of the three is {self._value(nodes[0])}"
        elif name == "unique rectangle":
            reason = self._rectangle(sets, nodes, members)
        elif name == "BUG+1":
            reason = f"unless {self._is(nodes[0])}, {_ALL_PAIRS}"
        else:
            chain = [(self._first + node) * (1 if at % 2 else -1) for at, node in enumerate(nodes)]
            if "chain" in name:
                ends = f"{self._is(nodes[0])} or {self._is(nodes[-1])}"
                reason, steps = (
                    f"{self._eureka(nodes)}. It shows that {ends}",
                    [*self._steps(sets, nodes), f"So {ends}."],
                )
            else:
                reason = self._short_chain(name, sets, nodes)
        article = "" if name in ("simple colouring", "BUG+1") else "an " if name[0] in "aX" else "a "
        literals = [self._first + node for own in members for node in own]
        return Spotted(f"of {article}{name}: {reason}", literals, steps, chain)

    def _fish(self, sets: Sequence[int], fins: Sequence[int], members: list[list[int]]) -> str:
        is_across = sets[0] < 2 * self._cells
        places = [divmod(node // self._side, self._side) for own in members for node in own if node not in fins]
        lines = (
            f"{noun}s {listed(sorted({place[way] + 1 for place in places}))}"
            for way, noun in enumerate(("row", "column"))
        )
        base, cover = list(lines)[:: 1 if is_across else -1]
        value = self._value(members[0][0])
        fish = f"in {base}, {value} can only go in {cover}"
        if fins:
            return f"either {self._cells_of(fins, 'or')} is {value}, or else {fish}"
        return f"{fish}, which leaves those no {value} to spare"

    def _rectangle(self, sets: Sequence[int], extras: Sequence[int], members: list[list[int]]) -> str:
        corners = sorted(own[0] for own in members[:4])
        pair = next(own for own in members if len(own) == 2)
        danger = f"if {self._cells_of(corners)} held only {self._values(pair, 'and')}, they could swap"
        danger += ", giving two solutions"
        if sets[4:]:
            one_of = f"{self._cells_of(members[4], 'or')} is the {self._value(members[4][0])} of {self._house(sets[4])}"
            return f"{danger}. And {one_of}"
        if len({node // self._side for node in extras}) > 1:
            return f"{danger}. So {self._cells_of(extras, 'or')} is {self._value(extras[0])}"
        return danger

    def _short_chain(self, name: str, sets: Sequence[int], nodes: Sequence[int]) -> str:
        first, last, value = self._cell(nodes[0]), self._cell(nodes[-1]), self._value(nodes[0])
        if name == "naked pair":
            return f"{first} and {last} must use up {self._values(nodes[:2], 'and')}"
        if name == "XY-wing":
            one, other = self._value(nodes[2]), self._value(nodes[3])
            cases = f"If it is {one}, then {first} is {value}; if it is {other}, then {last} is {value}"
            return f"{self._cell(nodes[2])} is {one} or {other}. {cases}"
        if name == "W-wing":
            other = self._value(nodes[1])
            both = f"If both were {other}, {self._house(sets[1])} would have no place for {other}"
            return f"{first} and {last} are each {self._values(nodes[:2])}. {both}, so one of them is {value}"
        if name == "simple colouring":
            colours = f"either all of {self._cells_of(nodes[::2])} are {value}, or all of {self._cells_of(nodes[1::2])}"
            return f"following the groups that have just two places for {value}, {colours}"
        houses = f"{value} has two places in {self._house(sets[0])}, and two in {self._house(sets[1])}"
        return f"{houses}. As {self._cells_of(nodes[1:3])} cannot both be {value}, {first} or {last} is"

    def _steps(self, sets: Sequence[int], nodes: Sequence[int]) -> Iterable[str]:
        for at, (open_set, off, on) in enumerate(zip(sets, nodes[::2], nodes[1::2], strict=True)):
            why = "it has no other candidate"
            if open_set >= self._cells:
                why = f"{self._house(open_set)} has no other place for {self._value(on)}"
            if at:
                yield f"Then {self._is(off, 'is not')}, so {self._is(on)}, because {why}."
            else:
                yield f"If {self._is(off, 'is not')}, then {self._is(on)}, because {why}."

    def _eureka(self, nodes: Sequence[int]) -> str:
        """Eureka notation, where = is a strong link and - a weak one."""
        text = f"({self._value(nodes[0])}"
        for at, (node, after) in enumerate(pairwise(nodes)):
            link, is_same_cell = "=-"[at % 2], node // self._side == after // self._side
            text += link if is_same_cell else f"){self._cell(node)}{link}("
            text += str(self._value(after))
        return f"{text}){self._cell(nodes[-1])}"

    def _house(self, open_set: int) -> str:
        statement, index = self._houses[(open_set - self._cells) // self._side]
        return shortened([wording.place_of(statement, index, lambda: statement.groups[index])], always=True)[0]

    def _cell(self, node: int) -> str:
        row, col = divmod(node // self._side, self._side)
        return f"r{row + 1}c{col + 1}"

    def _value(self, node: int) -> int:
        return node % self._side + 1

    def _is(self, node: int, verb: str = "is") -> str:
        return f"{self._cell(node)} {verb} {self._value(node)}"

    def _cells_of(self, nodes: Iterable[int], last: str = "and") -> str:
        return listed(list(dict.fromkeys(map(self._cell, nodes))), last)

    def _values(self, nodes: Iterable[int], last: str = "or") -> str:
        return listed(sorted(map(self._value, nodes)), last)
