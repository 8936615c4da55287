"""What a Sudoku's extra rules demand, as statements and as sentences for players."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from puzzlecore.core.puzzle import cell_name
from puzzlecore.logic.extras import DOTS, Cells, Extras
from puzzlecore.logic.language.board import Board
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.language.terms import confine
from puzzlecore.logic.tellers.fillings import arrow

_KNIGHT = ((1, -2), (1, 2), (2, -1), (2, 1))
_KING = ((1, -1), (1, 1))  # rows and columns see to his other moves
_LARGEST_TRACKED = 12  # above this side, a cage's sets of numbers are too many to list
_EVERYWHERE = {
    "anti_knight": "Cells a knight's move apart (two cells one way and one to the side) hold different numbers.",
    "anti_king": "Cells that touch at a corner hold different numbers.",
}
_MARKS = {
    "diagonals": "No number repeats on a marked diagonal.",
    "cages": "The numbers in a dashed cage are all different, and add up to the sum in its corner, if it has one.",
    "thermometers": "Numbers rise along a thermometer from its bulb, by steps of any size.",
    "arrows": "The numbers along an arrow add up to the number in its circle.",
    "white_dots": "A white dot joins numbers that differ by 1.",
    "black_dots": "A black dot joins a number and its double.",
    "even": "A grey square holds an even number.",
    "odd": "A grey circle holds an odd number.",
}


def instructions(extras: Extras) -> list[str]:
    return [_EVERYWHERE[name] for name in extras.used() if name in _EVERYWHERE]


def legend(extras: Extras) -> dict[str, str]:
    marks = {name: _MARKS[name] for name in extras.used() if name in _MARKS}
    return marks | ({"dots": "Not every possible dot is shown."} if extras.white_dots or extras.black_dots else {})


def variant_of(extras: Extras) -> str:
    """What `generate` calls these rules."""
    return ",".join("kropki" if name in DOTS else name.replace("_", "-") for name in extras.used())


def likeness(made: Extras, model: Extras) -> Extras:
    """Without the diagonal or the colour of dot that the model lacks."""
    unused: dict[str, Any] = {name: () for name in DOTS if not getattr(model, name)}
    return made._replace(diagonals=model.diagonals, **unused)


def statements(extras: Extras, cell: BoundChoice, board: Board) -> Iterator[Statement]:
    if extras.regions:
        regions = cell.different(extras.regions)
        yield regions.named("region", place="the region at {first}", rank=("bookkeeping", "obvious"))
        yield from (confine("region", other) for other in ("row", "column", "cell"))
    for name, cells in extras.diagonal_cells(board.width).items():
        yield cell.different([cells]).named("diagonal", place=f"the {name} diagonal")
        yield from (confine("diagonal", other) for other in ("region" if extras.regions else "box", "cell"))
    if extras.anti_knight:
        yield _apart(cell, board, _KNIGHT, "anti-knight", "a knight's move apart")
    if extras.anti_king:
        yield _apart(cell, board, _KING, "anti-king", "corner to corner")
    if extras.cages:
        totals, cages = zip(*extras.cages, strict=True)
        yield cell.different(cages).named("cage", place="the cage at {first}")
        sums = cell.sums(cages, totals, different=board.width <= _LARGEST_TRACKED)
        sums.described("must add up to {n} with no repeat", totals)
        yield sums.named("cage sum", place="the cage at {first}", technique="cage sum")
    if extras.thermometers:
        rising = cell.increasing(extras.thermometers).described("must rise from its bulb")
        yield _named_by_ends(rising, "thermometer", "the thermometer from {} to {}", extras.thermometers)
    if extras.arrows:
        arrows = cell.walk(extras.arrows, _spend_circle, start=-1, accept=_is_spent)
        arrows.described("must add up to the number in its circle").told_by(arrow)
        yield _named_by_ends(arrows, "arrow", "the arrow from {} to {}", extras.arrows)
    numbers = range(1, board.width + 1)
    for name, pairs, rows, demand in (
        ("white dot", extras.white_dots, [(n, n + 1) for n in numbers[:-1]], "must join numbers that differ by 1"),
        ("black dot", extras.black_dots, [(n // 2, n) for n in numbers[1::2]], "must join a number and its double"),
    ):
        if pairs:
            dots = cell.table(pairs, chain(rows, (row[::-1] for row in rows))).described(demand)
            yield _named_by_ends(dots, name, f"the {name} between {{}} and {{}}", pairs)
    for name, mark, cells, allowed in (
        ("even", "square", extras.even, numbers[1::2]),
        ("odd", "circle", extras.odd, numbers[::2]),
    ):
        if cells:
            parity = cell.table([[each] for each in cells], zip(allowed)).described(f"must hold an {name} number")
            yield parity.named(name, place=f"the grey {mark} at {{first}}", technique=f"{name} cell")


def _apart(cell: BoundChoice, board: Board, moves: Cells, name: str, how: str) -> Statement:
    ends = (((row, col), (row + down, col + across)) for row, col in board.cells for down, across in moves)
    pairs = [pair for pair in ends if pair[1] in board]
    return cell.different(pairs).named(
        name,
        place=lambda index: " and ".join(map(cell_name, pairs[index])),
        reason=f"{{place}} are {how}",
        breach=f"{{place}}, which are {how}, would both hold {{value}}",
        fault=f"{{place}} are {how}, and both hold {{value}}",
        page=f"Two cells {how} hold the same number.",
    )


def _named_by_ends(statement: Statement, name: str, place: str, groups: Sequence[Cells]) -> Statement:
    def place_of(index: int) -> str:
        return place.format(cell_name(groups[index][0]), cell_name(groups[index][-1]))

    return statement.named(name, place=place_of, technique=name)


def _spend_circle(left: int, number: int) -> int | None:
    """The state is what is left of the circle's number, or -1 before the circle."""
    return number if left < 0 else left - number if number <= left else None


def _is_spent(left: int) -> bool:
    return left == 0
