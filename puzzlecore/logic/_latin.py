"""What Sudoku and Skyscrapers share: each of the numbers 1 to n once in every row and column."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

from puzzlecore._native.logic import Model
from puzzlecore.core import play
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.grids import TokenGrid
from puzzlecore.core.puzzle import Grid, Violation, cell_name, in_rows
from puzzlecore.core.scene import Cell
from puzzlecore.logic._board import UNDECIDED, Group, check_values, lines_of, listed
from puzzlecore.logic.base import LogicPuzzle
from puzzlecore.logic.engine.encoding import (
    BOOKKEEPING,
    DIRECT,
    Rule,
    TokenEncoding,
    Use,
    Wording,
    columns,
    pieces,
)
from puzzlecore.logic.limits import MAX_LATIN_SIDE, check_shape


@dataclass(frozen=True)
class LatinPuzzle(LogicPuzzle):
    size: int
    givens: tuple[int, ...]  # in reading order, 0 where blank

    max_side = MAX_LATIN_SIDE
    always_square = True

    def __post_init__(self) -> None:
        check_shape(self.size, self.size, self.max_side)
        check_values(self.givens, self.size, self.size, range(self.size + 1), f"1 to {self.size}")

    @property
    def shape(self) -> tuple[int, int]:
        return self.size, self.size

    @property
    def _values(self) -> range:
        return range(1, self.size + 1)

    def _tokens(self) -> tuple[str, ...]:
        return _numerals(self.size)

    def _token(self, text: str) -> str | None:
        return UNDECIDED if text == "0" else super()._token(text)

    def _start(self) -> Grid:
        return self._written(UNDECIDED)

    def _written(self, blank: str) -> Grid:
        return in_rows((str(value) if value else blank for value in self.givens), self.size)

    def _groups(self) -> list[Group]:
        return lines_of(self.size, self.size)

    def _broken_rules(self, grid: Grid) -> Iterator[Violation]:
        for name, cells in self._groups():
            holders: dict[str, list[Cell]] = {}
            for row, col in cells:
                holders.setdefault(grid[row][col], []).append((row, col))
            for token, alike in holders.items():
                if token != UNDECIDED and len(alike) > 1:
                    places = " and ".join(map(cell_name, alike[:2]))
                    yield Violation(name.split()[0], tuple(alike), f"{name} has more than one {token}: at {places}")

    def _checks(self) -> Iterator[play.Rule]:
        for name, cells in self._groups():
            yield play.Distinct(f"{name.capitalize()} has the same number twice.", play.slots(cells))

    @classmethod
    def _side_of(cls, grid: TokenGrid) -> int:
        rows, cols = len(grid.rows), len(grid.rows[0])
        if rows != cols:
            raise PuzzleError(f"a {cls.label} board is square, but this has {rows} rows of {cols} cells")
        return rows


@cache
def _numerals(size: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, size + 1)))


def group_rule(rank: int, technique: str) -> Rule:
    """Each number once in a row, column or box."""
    return Rule(
        Wording(BOOKKEEPING, breach="{place} would have {value} twice"),
        Wording(
            rank, technique, "{place} has only one place left for {value}", "{place} would have no place for {value}"
        ),
    )


CELL = Rule(
    Wording(BOOKKEEPING, breach="{cell} would hold two numbers"),
    Wording(DIRECT, "naked single", "every other number is ruled out at {cell}", "no number would fit {cell}"),
)
ROW, COLUMN = group_rule(DIRECT, "hidden single"), group_rule(DIRECT, "hidden single")
_TUPLES = {2: "pair", 3: "triple", 4: "quad"}
_FISH = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}


def latin_model(size: int) -> Model:
    model = Model()
    options = model.variables(size**3, marks=1)
    model.exactly(CELL, pieces(options, size), 1)
    model.exactly(ROW, [places for row in pieces(options, size * size) for places in columns(row, size)], 1)
    model.exactly(COLUMN, columns(options, size * size), 1)
    for inner, outer in permutations((CELL, ROW, COLUMN), 2):
        model.confine(inner, outer)
    return model


class LatinEncoding(TokenEncoding):
    def __init__(self, puzzle: LatinPuzzle, blank: Model) -> None:
        super().__init__(puzzle, _numerals(puzzle.size), blank.copy())
        self.model.choose(1, puzzle.size, puzzle.givens)

    def words(self, use: Use) -> dict[str, object]:
        noun = "row" if use.rule is ROW else "column" if use.rule is COLUMN else "box"
        first = use.literals[0]
        place = f"{noun} {use.place // self.width + 1}"
        return {"place": place, "value": self.token(first), "cell": self.subject([first])}

    def confinement_name(self, inner: Rule, outer: Rule, size: int) -> str:
        if CELL in (inner, outer):
            return f"{'naked' if inner is CELL else 'hidden'} {_TUPLES.get(size, 'single')}"
        return _FISH.get(size, "hidden single") if {inner, outer} == {ROW, COLUMN} else "locked candidates"

    def confinement_reason(self, inner: Sequence[Use], outer: Sequence[Use]) -> str:
        def all_of(word: str, uses: Sequence[Use]) -> str:
            if word == "cell":
                return self.subject([use.literals[0] for use in uses])
            return listed(list(dict.fromkeys(self.words(use)[word] for use in sorted(uses, key=lambda use: use.place))))

        if inner[0].rule is CELL:
            return f"{all_of('cell', inner)} must use up {all_of('value', outer)} in {all_of('place', outer)}"
        where = all_of("cell" if outer[0].rule is CELL else "place", outer)
        return f"in {all_of('place', inner)}, {all_of('value', inner)} can only go in {where}"
