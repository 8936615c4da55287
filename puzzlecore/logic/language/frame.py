"""What all the puzzles of one kind, size and settings share: the board, the bound layers and the shape rules."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from puzzlecore.core.errors import quoted
from puzzlecore.core.puzzle import Grid, in_rows
from puzzlecore.core.scene import Cell
from puzzlecore.logic.geometry import UNDECIDED
from puzzlecore.logic.language.board import Board, Groups, RulesError
from puzzlecore.logic.language.layers import AnswerLayer, FactLayer, Layer
from puzzlecore.logic.language.statements import Count, Facts, Helpers, Paired, Statement

_REMEMBERED = 4096
LAYER_JOINER = ":"  # between the tokens of a cell's layers


class Draft(Board):
    """The board as a kind's rules get it. It shares the board's geometry, and numbers the helpers that they ask for."""

    __slots__ = ("made", "next_fact")

    def __init__(self, board: Board, next_fact: int) -> None:
        self.__dict__ = board.__dict__
        self.next_fact, self.made = next_fact, list[Helpers]()

    def helpers(self, about: Facts | int, noun: str = "", states: tuple[str, str] = ("true", "false")) -> range:
        """New facts for implied rules: one about each list of facts, or so many that hints never speak of."""
        lists = [()] * about if isinstance(about, int) else about
        if isinstance(lists, Groups):
            raise RulesError("helpers() takes a number or lists of facts, such as term.over(groups)")
        facts = range(self.next_fact, self.next_fact + len(lists))
        self.next_fact = facts.stop
        self.made.append(Helpers(facts, lists, noun, states))
        return facts


class Stated:
    """What one of a kind's methods says, with the helpers that it made."""

    __slots__ = ("helpers", "next_fact", "statements")

    def __init__(self, rules: Callable[[Draft], Iterable[Statement] | None], board: Board, next_fact: int) -> None:
        draft = Draft(board, next_fact)
        try:
            if (stated := rules(draft)) is None:
                raise RulesError(f"{rules.__name__} yields nothing; put `yield` before each statement")
            self.statements: list[Statement] = [stated] if isinstance(stated, Statement) else list(stated)
        except RulesError as error:
            raise error.placed() from None
        for statement in self.statements:
            if not isinstance(statement, Statement):
                raise RulesError(f"{rules.__name__} must yield statements, not {quoted(statement)}")
            if not statement.name and not statement.is_implied:
                raise RulesError(
                    f'{rules.__name__} yields a {type(statement).__name__} with no name; add .named("...")'
                )
            if type(statement) is Paired:
                self.statements += _pairing(statement, draft)
        self.helpers, self.next_fact = draft.made, draft.next_fact


def _pairing(paired: Paired, board: Draft) -> Iterator[Statement]:
    """A helper for each anchor and cell that could be a pair."""
    groups, name = paired.groups, paired.name
    pairs = iter(board.helpers([(fact,) for facts in paired.term.over(groups) for fact in facts]))
    by_anchor = [[next(pairs) for _ in cells] for cells in groups.numbers]
    by_cell = [[-fact] for fact in paired.term.facts]
    for cells, helpers in zip(groups.numbers, by_anchor, strict=True):
        for at, helper in zip(cells, helpers, strict=True):
            by_cell[at].append(helper)
    yield (
        Count(by_anchor, 1, 1, groups=groups)
        .implied()
        .named(
            f"{name} (by anchor)",
            technique="pairing",
            breach=("the clue at {place} would have two partners", "the clue at {place} would have no partner"),
        )
    )
    yield (
        Count(by_cell, 1, 1, groups=board.each_cell)
        .implied()
        .named(
            f"{name} (by cell)",
            technique=("only partner", "no partner"),
            reason=("a clue beside {place} has no other partner left", "no clue beside {place} still needs a partner"),
            breach=("a clue beside {place} would have no partner", "no clue would be left for {place}"),
        )
    )


class Frame:
    shape: Stated
    compiled: Any = None  # kept by the compiler

    def __init__(self, board: Board, layers: Mapping[str, AnswerLayer[Any]]) -> None:
        self.board, self.next_fact = board, 1
        self.layers: dict[str, Layer] = {}
        for name, layer in layers.items():
            bound = self.layers[name] = layer.bind(board, self.next_fact)
            self.next_fact += sum(run.number for run in bound.variables)
        self.bound = list(self.layers.values())
        self.with_facts = [layer for layer in self.bound if isinstance(layer, FactLayer)]
        self._firsts = [layer.first for layer in self.with_facts]
        # Hints ask about the same facts again and again, and puzzles of one size share the answers.
        self.layer_of = lru_cache(_REMEMBERED)(self._layer_of)
        self.cells = lru_cache(_REMEMBERED)(self._cells)
        self.subjects = lru_cache(_REMEMBERED)(self._subjects)

    def _cells(self, fact: int) -> tuple[Cell, ...]:
        """A helper has none here."""
        return layer.cells(fact) if (layer := self.layer_of(fact)) else ()

    def _subjects(self, facts: tuple[int, ...]) -> tuple[str, ...]:
        """A name for each layer's share of the facts."""
        shares = ((layer, [fact for fact in facts if self.layer_of(fact) is layer]) for layer in self.with_facts)
        return tuple(layer.subject(share) for layer, share in shares if share)

    def _layer_of(self, fact: int) -> FactLayer | None:
        """None for a helper."""
        return self.with_facts[bisect_right(self._firsts, abs(fact)) - 1] if abs(fact) < self.next_fact else None

    def token(self, text: str) -> str | None:
        """The token that a person means by `text`, if any."""
        parts = text.split(LAYER_JOINER) if self.bound[1:] else [text]
        if len(parts) != len(self.bound):
            return None
        tokens = [
            layer.token(part) or (UNDECIDED if part == UNDECIDED else "")
            for layer, part in zip(self.bound, parts, strict=True)
        ]
        return _joined(tokens) if all(tokens) else None

    def split(self, grid: Grid) -> list[Grid]:
        """Each layer's own grid."""
        if not self.bound[1:]:
            return [grid]
        count = len(self.bound)
        cells = [(token.split(LAYER_JOINER) + [UNDECIDED] * count)[:count] for row in grid for token in row]
        return [in_rows(tokens, self.board.width) for tokens in zip(*cells, strict=True)]

    def pencil_marks(self, grid: Grid) -> Iterator[tuple[Cell, Sequence[str], Sequence[str]]]:
        """Each cell that has some, with its marks and all its layer's values."""
        for layer, own in zip(self.bound, self.split(grid), strict=True):
            if marked := {token: marks for token in set(chain(*own)) if (marks := layer.pencilled(token))}:
                tokens = zip(self.board.cells, chain(*own), strict=True)
                yield from ((cell, marked[token], tuple(layer.tokens)) for cell, token in tokens if token in marked)

    def without_pencil_marks(self, grid: Grid) -> Grid:
        if not any(self.pencil_marks(grid)):
            return grid
        layers = zip(self.bound, self.split(grid), strict=True)
        return self.join([[UNDECIDED if layer.pencilled(it) else it for it in chain(*own)] for layer, own in layers])

    def join(self, layers: Sequence[Iterable[str]]) -> Grid:
        """One grid, from each layer's tokens in reading order."""
        return in_rows(map(_joined, zip(*layers, strict=True)) if layers[1:] else layers[0], self.board.width)


def _joined(tokens: Sequence[str]) -> str:
    return UNDECIDED if set(tokens) == {UNDECIDED} else LAYER_JOINER.join(tokens)
