"""Calcudoku: a Latin square whose cages make their targets by adding, subtracting, multiplying or dividing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

from puzzlecore.core.errors import PuzzleError
from puzzlecore.logic.engine.encoding import EASY, HARD, MEDIUM, Retold
from puzzlecore.logic.exchange.calcudoku import CalcudokuExchange
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.kinds._cage_clues import in_corner, in_first_cells
from puzzlecore.logic.kinds._latin import LATIN_LADDER, each_number_once, latin_square
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Cages, Tokens
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.machines import is_made, make_target
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.puzzle import Kind
from puzzlecore.logic.tellers.fillings import combinations
from puzzlecore.logic.tellers.position import Position

_TARGET = re.compile(r"[1-9][0-9]{0,17}[-+*/xX×÷−]?")
_SPELLINGS = str.maketrans("xX×÷−", "***/-")
_PRINTED = str.maketrans("*/-", "×÷–")
_DEMANDS = {
    "+": "add up to",
    "-": "have a difference of",
    "*": "multiply to",
    "/": "have a quotient of",
    "": "come to",
}
_MEANINGS = {
    "+": "For a target with +, add the numbers.",
    "-": "For a target with –, take the smaller number from the larger.",
    "*": "For a target with ×, multiply the numbers.",
    "/": "For a target with ÷, divide the larger number by the smaller.",
    "": "For a target with no sign, add or multiply; in a cage of two cells you may also subtract or divide.",
    "alone": "A cage of one cell simply holds its target.",
}
_MOST_TRACKED = 4  # a larger cage has too many states if it remembers its digits


class _Targets(Tokens):
    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and _TARGET.fullmatch(text) is not None

    def typed(self) -> Sequence[str]:
        return ["a target such as 12+, 2-, 30*, 3/ or 7"]


class Calcudoku(Kind):
    """Fill the grid so that every row and column holds each number once. The numbers in a cage make its target by the
    operation shown, or by any of the four if none is. A number may be repeated in a cage."""

    cages = Cages()
    targets = _Targets(pattern=_TARGET.pattern, look=lambda cell, clue: in_corner(cell, clue.translate(_PRINTED)))
    cell = Digits()

    square = True
    max_side = 16
    usual_side = 6
    _exchange = CalcudokuExchange
    _rungs = LATIN_LADDER
    _proven_levels = (EASY, MEDIUM, HARD)
    _example_sides = (4, 5, 6)

    def instructions(self) -> Iterator[str]:
        yield each_number_once(self.size)
        yield (
            "The numbers in each outlined cage must make the target in its corner. A number may be repeated in a "
            "cage, but not in the same row or column."
        )

    def _legend(self) -> dict[str, str]:
        cages = zip(self.cages.groups.numbers, self._cage_targets(), strict=True)
        used = {sign if cage[1:] else "alone" for cage, (_, sign) in cages}
        return super()._legend() | {sign: meaning for sign, meaning in _MEANINGS.items() if sign in used}

    def _likenesses(self, draft: Self) -> Iterator[Self]:
        if "" not in (used := self._legend()):
            return
        targets = list(draft.targets)
        bare = [text and text.rstrip("+-*/") for text in targets]
        yield draft._with(targets=bare)
        for at in range(len(targets)) if used.keys() & set("+-*/") else ():
            yield draft._with(targets=[*targets[:at], bare[at], *targets[at + 1 :]])

    def __post_init__(self) -> None:
        super().__post_init__()
        targets = in_first_cells(self.cages, self.targets, "target")
        for index, cage in enumerate(self.cages.groups.numbers):
            target = targets[cage[0]].translate(_SPELLINGS)
            if target[-1] in "-/" and len(cage) != 2:
                raise PuzzleError(f"{self.cages.groups.name(index)} has the target {target}, which needs two cells")
            targets[cage[0]] = target if cage[1:] else target.rstrip("+*")
        vars(self)["targets"] = Calcudoku.targets.settle(targets, *self.shape)

    def _cage_targets(self) -> list[tuple[int, str]]:
        return [(int(text.rstrip("+-*/")), text.lstrip("0123456789")) for text in self.targets if text]

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        return latin_square(self.cell, board)

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        cages, targets = self.cages.groups, self._cage_targets()
        lines = (_later_in_line(self.size, *cage) for cage in cages.numbers)
        starts = [
            (_goals(target, sign, len(seen)), self.size, seen, (0,) * len(seen))
            for seen, (target, sign) in zip(lines, targets, strict=True)
        ]
        rule = self.cell.walk(cages, make_target, starts=starts, accept=is_made)
        fault = "{place} {demand}, with no repeat in a row or column"
        yield (
            rule.described("must {n}", [f"{_DEMANDS[sign]} {target}" for target, sign in targets])
            .named("cage", technique="cage target", pattern="cage needs it", fault=fault, page=f"{fault}.")
            .told_by(_ways_to_target)
        )

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        from puzzlecore.logic.generators.latin_clues import caged

        return caged(cls, request, "1")


def _ways_to_target(position: Position) -> Retold | None:
    (sign, target), *others = position.statement.starts[position.use.place][0]
    if len(position.statement.groups.numbers[position.use.place]) == 1:
        return Retold(f"it is a cage of its own, with the target {target}", position.decided)
    between = " & " if others or sign in "-/" else sign.translate(_PRINTED)
    return combinations(position, between, position.encoding.sentence(position.use), target)


def _goals(target: int, sign: str, cells: int) -> tuple[tuple[str, int], ...]:
    return ((sign, target),) if sign else tuple((each, target) for each in ("+*-/" if cells == 2 else "+*"))


@lru_cache(maxsize=4096)
def _later_in_line(side: int, *cage: int) -> tuple[int, ...]:
    if len(cage) > _MOST_TRACKED:
        return (0,) * len(cage)
    cells = [divmod(at, side) for at in cage]
    return tuple(
        sum(1 << later for later, other in enumerate(cells[at + 1 :]) if row == other[0] or col == other[1])
        for at, (row, col) in enumerate(cells)
    )
