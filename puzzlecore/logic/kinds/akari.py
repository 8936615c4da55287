"""Akari: lamps that light every white cell, and never each other."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from itertools import chain, combinations, compress, groupby, repeat
from operator import add
from typing import Self

from puzzlecore.core.puzzle import cell_name, in_rows
from puzzlecore.core.scene import ANSWER_INK, INK, PAPER, Cell, Dot, Polygon, Shape, Text, centre_of, rectangle
from puzzlecore.logic.engine.encoding import ANY_LENGTH, DIRECT, EASY, EXTREME, HARD, MEDIUM, PATTERN, Retold, ladder
from puzzlecore.logic.engine.symmetry import canonical
from puzzlecore.logic.exchange.akari import AkariExchange
from puzzlecore.logic.generators.request import SYMMETRIC, Request
from puzzlecore.logic.language.board import Groups
from puzzlecore.logic.language.choices import Symbols
from puzzlecore.logic.language.clues import Tokens
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import count
from puzzlecore.logic.puzzle import Kind
from puzzlecore.logic.tellers.position import Position

_GLOW = "#ffe27a"
_NUMBERS = {str(number): number for number in range(5)}
_WHITE = re.compile(b"\0+")


def _wall(cell: Cell, clue: str) -> Iterator[Shape]:
    yield Polygon(rectangle(cell[1], cell[0]), INK, medium="picture")
    yield Text(centre_of(cell), "█" if clue == "x" else clue, bold=True, medium="terminal")
    if clue != "x":
        yield Text(centre_of(cell), clue, fill=PAPER, bold=True, medium="picture")


def _lamp(cell: Cell, is_given: bool) -> Iterator[Shape]:
    yield Dot(centre_of(cell), 0.32, _GLOW, ANSWER_INK, 0.06, medium="picture")
    yield Text(centre_of(cell), "o", fill=ANSWER_INK, medium="terminal")


def _left_dark(position: Position) -> Retold | None:
    supposed = -position.decided[0]
    if not all(use.rule.statement.name == "glare" and supposed in use.literals for use in position.uses[:-1]):
        return None
    return Retold(f"a lamp there shines on every cell that could still light {position.place}", position.decided)


def _at_corner(position: Position) -> Retold:
    corner = position.statement.when[position.use.place]
    if -corner in position.decided:
        return Retold(f"a lamp there lights two sides of {position.place}, and too few are left for it", [-corner])
    lamp = position.name([position.cell_of(corner)])
    return Retold(f"the lamp at {lamp} lights two sides of {position.place}, which needs the rest", position.decided)


class Akari(Kind):
    """Put lamps in white cells so that every white cell is lit. A lamp shines along its row and column as far as a
    black wall, and may not shine on another lamp. A number counts the lamps that share a side with its wall."""

    walls = Tokens("x", "0", "1", "2", "3", "4", spellings={"X": "x", "B": "x", "#": "x"}, look=_wall)
    cell = Symbols(
        lamp="o",
        empty=".",
        except_at=walls,
        blocked="#",
        nouns=("a lamp", "empty"),
        spellings={"*": "o", "-": "."},
        looks={"o": _lamp},
    )

    usual_side = 10
    _exchange = AkariExchange
    _proven_levels = (EASY,)
    _rungs = ladder(
        (EASY, {"rank": DIRECT}),
        (MEDIUM, {"rank": PATTERN}),
        (MEDIUM, {"waves": 2}),
        (HARD, {"waves": 3}),
        (EXTREME, {"waves": 8}),
        (EXTREME, {"waves": ANY_LENGTH}),
    )
    _options = (SYMMETRIC,)
    _usually_symmetric = True

    def instructions(self) -> Iterator[str]:
        yield (
            "Put lamps in some of the white cells, so that every white cell is lit. A lamp lights its own cell, "
            "and shines along its row and its column as far as a black cell or the edge. No lamp may shine on "
            "another."
        )
        yield (
            "A number says how many lamps are directly above, below or beside its black cell. A black cell with "
            "no number may have any number of lamps next to it."
        )

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        lamps, cells, walls = self.cell.lamp, board.cells, self.walls
        numbered = [at for at in compress(range(len(walls)), walls) if walls[at] != "x"]
        sides = Groups(
            board.cell_space,
            list(map(board.around.numbers.__getitem__, numbered)),
            lambda index: f"the {walls[numbered[index]]} at {cell_name(cells[numbered[index]])}",
            lambda index: cells[numbered[index]],
        )
        facts = list(map(lamps.over(board.around).__getitem__, numbered))
        yield count(facts, exactly=[_NUMBERS[walls[at]] for at in numbered], groups=sides).named(
            "number",
            technique=("full wall", "last sides"),
            reason=("{place} needs no more lamps", "{place} has just enough room for {n:lamp}"),
            breach=("{place} would have too many lamps", "{place} would have too few lamps"),
            fault="{place} has {found:lamp} beside it",
            page="A {n} has {n:lamp} beside it.",
            pattern="wall pattern",
        )
        is_wall, cols = bytes(map(bool, walls)), self.cols
        across = self._corridors(board.rows, [is_wall[at : at + cols] for at in range(0, len(walls), cols)])
        down = self._corridors(board.columns, [is_wall[col::cols] for col in range(cols)])
        corridors = [corridor for corridor in across + down if len(corridor) > 1]

        def name(fact: int) -> str:
            return cell_name(cells[lamps.facts.index(fact)])

        yield count(corridors, most=1).named(
            "glare",
            place=lambda index: f"from {name(corridors[index][0])} to {name(corridors[index][-1])}",
            technique="lit cells",
            reason="a lamp already lights the cells {place}",
            breach="two lamps would shine on each other in the cells {place}",
            fault="lamps shine on each other in the cells {place}",
            page="Lamps may not shine on each other.",
            pattern="glare pattern",
        )
        # A cell sees all of its corridor across, and the rest of its corridor down. Combinations omit the last first.
        white = list(chain.from_iterable(across))
        rests = chain.from_iterable([combinations(corridor, len(corridor) - 1) for corridor in reversed(down)])
        rest_of = dict(zip(reversed([*chain.from_iterable(down)]), rests, strict=True))
        wholes = chain.from_iterable(map(repeat, across, map(len, across)))
        yield (
            count(map(add, wholes, map(rest_of.__getitem__, white)), least=1, most=self.rows + self.cols)
            .named(
                "lit",
                place=lambda index: name(white[index]),
                rank="direct",
                technique="only light",
                reason="only one cell is left that can light {place}",
                breach="nothing could light {place}",
                fault="nothing lights {place}",
                page="Every white cell must be lit.",
                pattern="dark cell",
            )
            .told_by(trials=_left_dark)
        )

    def _beams(self) -> Iterator[list[Cell]]:
        rows = [[(row, col) for col in range(self.cols)] for row in range(self.rows)]
        walls = set(self.walls.cells)
        for line in chain(rows, zip(*rows, strict=True)):
            yield from (list(run) for is_wall, run in groupby(line, walls.__contains__) if not is_wall)

    def hint_rules(self, board: Draft) -> Iterator[Statement]:
        """A lamp at a wall's corner lights two of its sides, so the other two must be enough."""
        corners = [
            ((row, col), _NUMBERS[clue], (row + down, col + across), [(row - down, col), (row, col - across)])
            for (row, col), clue in self.walls.items()
            for down in (-1, 1)
            for across in (-1, 1)
            if _NUMBERS.get(clue) and (row + down, col + across) in board
        ]
        others = self.cell.lamp.count(
            [filter(board.__contains__, sides) for *_, sides in corners],
            least=[number for _, number, _, _ in corners],
            when=[self.cell.lamp[corner] for _, _, corner, _ in corners],
        )
        yield (
            others.implied()
            .named(
                "corner",
                place=lambda index: f"the {corners[index][1]} at {cell_name(corners[index][0])}",
                rank="pattern",
                technique="wall's corner",
                breach="{place} would have a lamp at its corner, which leaves too few of its sides free",
            )
            .told_by(_at_corner)
        )

    def _corridors(self, lines: Groups, is_wall: list[bytes]) -> list[tuple[int, ...]]:
        """The lamp facts of each stretch of white cells from wall to wall."""
        pairs = zip(map(tuple, self.cell.lamp.over(lines)), is_wall, strict=True)
        return [facts[run.start() : run.end()] for facts, line in pairs for run in _WHITE.finditer(line)]

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.lamps import drafts

        return drafts(cls, request)

    def _fingerprint(self) -> Hashable:
        return self.name, canonical(in_rows([ord(wall or ".") for wall in self.walls], self.cols))
