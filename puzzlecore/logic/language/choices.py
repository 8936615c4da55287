"""Answer layers with one value in each cell: digits, symbols or shading."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TypeAlias

from puzzlecore.core.errors import unknown_name
from puzzlecore.core.puzzle import Grid, Violation, cell_name
from puzzlecore.core.scene import Cell, Polygon, Shape
from puzzlecore.logic import drawing
from puzzlecore.logic.geometry import UNDECIDED, with_tokens
from puzzlecore.logic.language import machines, statements
from puzzlecore.logic.language.board import AnyGroups, Board, Groups, RulesError, UnknownMember, grouped
from puzzlecore.logic.language.clues import CellLayer, ClueLayer
from puzzlecore.logic.language.layers import AnswerLayer, FactLayer, Truths, Variables
from puzzlecore.logic.language.statements import Statement, Step
from puzzlecore.logic.language.terms import Term, one_each

EMPTY = "."  # as a token, it is drawn only as a note, and a cell left blank on a page holds it
Look: TypeAlias = Callable[[Cell, bool], Iterable[Shape]]


class Symbols(AnswerLayer["BoundChoice"]):
    """One of these tokens in each cell. A keyword gives a token the name that rules and hints call it by.

    `given` is a clue layer of cells that are filled in; a clue there that is none of the tokens is no part of the
    answer, and stands in it as it is. Cells with a clue in `except_at` have the last token from the start,
    or stand in the answer as `blocked`, which no other cell may hold.
    """

    def __init__(
        self,
        *tokens: str,
        given: CellLayer[Any] | None = None,
        except_at: ClueLayer[Any] | None = None,
        blocked: str = "",
        spellings: Mapping[str, str] | None = None,
        nouns: Sequence[str] = (),
        looks: Mapping[str, Look] | None = None,
        words: Mapping[str, Any] | None = None,
        **named: str,
    ) -> None:
        self.tokens, self.names = (*tokens, *named.values()), (*tokens, *named)
        if len(set(self.tokens)) < len(self.tokens) or not all(map(_is_token, self.tokens)):
            raise RulesError(f"a layer's tokens must differ, and hold no space, ? or colon: {self.tokens!r}")
        if blocked and (except_at is None or blocked in self.tokens or not _is_token(blocked)):
            raise RulesError("blocked= goes with except_at=, and is a token that the layer does not have")
        self.blocked = blocked
        if given is not None:
            given.is_given = True
        self.given, self.except_at, self.spellings = given, except_at, dict(spellings or {})
        self.nouns, self.looks, self.words = tuple(nouns) or self.names, dict(looks or {}), dict(words or {})
        self.looks.setdefault(EMPTY, drawing.dotted)
        if len(self.nouns) != len(self.tokens):
            raise RulesError(f"give one noun for each of the tokens {self.tokens!r}")

    def bind(self, board: Board, first: int) -> BoundChoice:
        if len(self.tokens) < 2:
            raise RulesError(f"the layer {self.name!r} needs at least two values")
        return BoundChoice(self, board, first, self.tokens, self.nouns, len(self.tokens) > 2)


class Shading(Symbols):
    """Each cell is shaded (#) or not (.), and these two names say what that means."""

    def __init__(self, shaded: str = "shaded", clear: str = "clear", **options: Any) -> None:
        options["looks"] = {"#": drawing.filled} | options.get("looks", {})
        options["spellings"] = {"x": "#", "X": "#", "█": "#", "-": "."} | options.get("spellings", {})
        options |= {shaded: "#", clear: "."}
        super().__init__(**options)


class Digits(Symbols):
    """A number from 1 to `most` in each cell; by default, to the board's longer side."""

    def __init__(self, most: int | None = None, *too_many: object, **options: Any) -> None:
        if too_many:
            raise RulesError("Digits always begin at 1, so give only the largest, as in Digits(9)")
        super().__init__(spellings={"0": UNDECIDED}, **options)
        self.most = most

    def bind(self, board: Board, first: int) -> BoundChoice:
        tokens = tuple(map(str, range(1, (self.most or max(board.height, board.width)) + 1)))
        return BoundChoice(self, board, first, tokens, tokens, True)


def _is_token(text: object) -> bool:
    return isinstance(text, str) and text.split() == [text] and not {UNDECIDED, ":"} & set(text)


class BoundChoice(FactLayer):
    """A cell has a fact for each token; or, where there are just two, one fact for the first."""

    tokens: tuple[str, ...]

    def __init__(
        self, layer: Symbols, board: Board, first: int, tokens: tuple[str, ...], nouns: Sequence[str], is_wide: bool
    ) -> None:
        self.declared, self.board, self.first = layer, board, first
        self.tokens, self.nouns, self.is_wide = tokens, nouns, is_wide
        self.values: tuple[str | int, ...] = tuple(map(int, tokens)) if isinstance(layer, Digits) else tokens
        self.width = len(tokens) if is_wide else 1
        self.variables = [Variables(self.width * len(board.cells), marks=1 if is_wide else 2)]
        self._options = {token: option for option, token in enumerate(tokens)}
        self._between_marks = "+" if any(token[1:] for token in tokens) else ""
        self._terms = [Term(self, board.cell_space, self._facts(option)) for option in range(len(tokens))]
        self._by_name = dict(zip(layer.names, self._terms, strict=False))
        self._by_name |= dict(zip(tokens, self._terms, strict=True))
        self._choice_of = _Choices(self)

    def __getitem__(self, value: str | int) -> Term:
        if str(value) not in self._by_name:
            raise UnknownMember(f"{self.declared.name}: {unknown_name('value', value, self._by_name)}")
        return self._by_name[str(value)]

    def __getattr__(self, name: str) -> Term:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._by_name and hasattr(Term, name):
            one = f"self.{self.declared.name}[{self.tokens[0]!r}].{name}(...)"
            raise UnknownMember(f"{name}() is said of one value of a layer, as in {one}")
        return self[name]

    def different(self, groups: AnyGroups) -> statements.Different:
        return statements.Different(self, self._grouped(groups))

    def alike(self, groups: AnyGroups) -> statements.Alike:
        return statements.Alike(self, self._grouped(groups))

    def different_lines(self, groups: AnyGroups) -> statements.DifferentLines:
        if self.is_wide:
            raise RulesError("different_lines() is for a layer of two values")
        return statements.DifferentLines(self, self._grouped(groups))

    def runs(self, groups: AnyGroups, *, most: int, of: str | None = None) -> statements.Runs:
        return statements.Runs(self, self._grouped(groups), most, of and self.token_of(self[of].facts[0]))

    def skyline(self, groups: AnyGroups, *, seen: Sequence[int | None]) -> statements.Skyline:
        groups = self._grouped(groups)
        return statements.Skyline(self, groups, one_each(seen, len(groups)))

    def walk(
        self,
        groups: AnyGroups,
        step: Step,
        *,
        start: Hashable = None,
        starts: Sequence[Hashable] | None = None,
        accept: Callable[[Any], bool] = machines.always,
    ) -> statements.Walk:
        """An automaton reads each group's values in turn. With `starts`, one for each group, None skips it."""
        groups = self._grouped(groups)
        if starts is None and start is None:
            raise RulesError("walk() needs start=, or starts= with a state for each group")
        starts = [start] * len(groups) if starts is None else one_each(starts, len(groups))
        return statements.Walk(self, groups, step, starts, accept)

    def sums(
        self, groups: AnyGroups, totals: Sequence[int | None], *, different: bool = False, by: str = ""
    ) -> statements.Walk:
        """A total of None skips its group."""
        self._require_numbers("sums")
        starts = [None if total is None else (total, 0) for total in totals]
        step = machines.add_different if different else machines.add
        walk = self.walk(groups, step, starts=starts, accept=machines.is_spent)
        return walk.described(f"must add up to {{n}}{', with no repeat' * different}", totals, by)

    def increasing(self, groups: AnyGroups) -> statements.Walk:
        self._require_numbers("increasing")
        lines = self._grouped(groups)

        def name(index: int) -> str:
            return f"the numbers from {cell_name(lines[index][0])} to {cell_name(lines[index][-1])}"

        return self.walk(Groups(lines.space, lines.numbers, name), machines.rise, start=0).described("must rise")

    def table(self, groups: AnyGroups, rows: Iterable[Sequence[Any]]) -> statements.Walk:
        """Each group reads as one of the rows."""
        start = frozenset(tuple(self.value_of(self[value].facts[0]) for value in row) for row in rows)
        return self.walk(groups, machines.follow_rows, start=start, accept=machines.has_ended)

    def stretches(
        self, groups: AnyGroups, lengths: Sequence[Sequence[int] | None], *, of: str, by: str = ""
    ) -> statements.Walk:
        """The runs of one value in each group have these lengths, in order."""
        value = self.value_of(self[of].facts[0])
        starts = [None if each is None else (value, tuple(filter(None, each)), 0) for each in lengths]
        walk = self.walk(groups, machines.follow_stretches, starts=starts, accept=machines.has_all_stretches)
        return walk.described(
            "must have runs of {n}", [machines.spelled(each[1] if each else ()) for each in starts], by
        )

    def value_of(self, fact: int) -> str | int:
        return self.values[self._options[self.token_of(fact)]]

    def _require_numbers(self, method: str) -> None:
        if not isinstance(self.declared, Digits):
            raise RulesError(f"{method}() is for a layer of Digits")

    def terms(self) -> list[Term]:
        return self._terms

    def own_rules(self) -> Iterable[Statement]:
        if self.is_wide:
            one_value = statements.OneValue(self, self.board.each_cell)
            yield one_value.named(self.declared.name, **self.declared.words).implied()

    def token(self, text: str) -> str | None:
        text = self.declared.spellings.get(text, text)
        if marks := self.pencilled(text):
            return self._pencil_token(marks)
        return text if text == UNDECIDED or text in self._choice_of.fixtures else super().token(text)

    def pencilled(self, token: str) -> Sequence[str]:
        if not (self.is_wide and token.startswith(UNDECIDED)):
            return ()
        marks = set(token[1:].split(self._between_marks) if self._between_marks else token[1:])
        return [each for each in self.tokens if each in marks] if marks <= self._options.keys() else ()

    def options(self, fact: int) -> Sequence[int]:
        first = -fact - (-fact - self.first) % self.width
        return range(first, first + self.width) if self.is_wide and fact < 0 else ()

    def pencil(self, grid: Grid, options: Iterable[Sequence[int]]) -> Grid:
        tokens = {self.cells(facts[0])[0]: self._pencil_token(map(self.token_of, facts)) for facts in options}
        return with_tokens(grid, tokens)

    def _pencil_token(self, marks: Iterable[str]) -> str:
        return UNDECIDED + self._between_marks.join(marks)

    def token_of(self, fact: int) -> str:
        return self.tokens[(abs(fact) - self.first) % self.width if self.is_wide else fact < 0]

    def choices(self, puzzle: Any) -> Sequence[int]:
        """Each cell's token from the start, as its place among the tokens from 1; 0 for none."""
        given, except_at = self.declared.given, self.declared.except_at
        choices = [] if given is None else list(map(self._choice_of.__getitem__, getattr(puzzle, given.name)))
        for at in () if except_at is None else except_at.excepted(getattr(puzzle, except_at.name)):
            choices = choices or [0] * len(self.board.cells)
            choices[at] = len(self.tokens)
        return choices

    def start(self, puzzle: Any) -> Sequence[str]:
        if not (choices := self.choices(puzzle)):
            return super().start(puzzle)
        return self._with_fixtures(list(map((UNDECIDED, *self.tokens).__getitem__, choices)), puzzle)

    def faults(self, grid: Grid, start: Grid) -> Iterator[Violation]:
        for row, col in self.board.cells if self._choice_of.fixtures else ():
            if grid[row][col] in self._choice_of.fixtures and start[row][col] not in self._choice_of.fixtures:
                yield Violation("value", ((row, col),), f"{cell_name((row, col))} cannot hold {grid[row][col]}")

    def truths(self, grid: Grid) -> Truths:
        unknown: Truths = [None] * self.width
        of_token: dict[str, Truths] = {UNDECIDED: unknown}
        for token, option in self._options.items():
            of_token[token] = [option == each for each in range(self.width)]
        neither: Truths = [False] * self.width
        return list(chain.from_iterable(of_token.get(token, neither) for row in grid for token in row))

    def answer(self, true: Sequence[int], puzzle: Any) -> Sequence[str]:
        tokens, first, width = self.tokens, self.first, self.width
        if self.is_wide:
            chosen = [tokens[(fact - first) % width] for fact in true]
        else:
            chosen = [tokens[1]] * len(self.board.cells)
            for fact in true:
                chosen[fact - first] = tokens[0]
        return self._with_fixtures(chosen, puzzle)

    def _with_fixtures(self, tokens: list[str], puzzle: Any) -> list[str]:
        if self.declared.blocked and (except_at := self.declared.except_at):
            for at in except_at.excepted(getattr(puzzle, except_at.name)):
                tokens[at] = self.declared.blocked
        if self.declared.given is None or not (fixtures := self._choice_of.fixtures):
            return tokens
        clues = getattr(puzzle, self.declared.given.name)
        return [clue if clue in fixtures else token for clue, token in zip(clues, tokens, strict=True)]

    def read(self, grid: Grid, start: Grid) -> Iterator[tuple[Cell, int]]:
        for at, (row, col) in enumerate(self.board.cells):
            token, is_fixture = grid[row][col], start[row][col] in self._choice_of.fixtures
            if token == (start[row][col] if is_fixture else UNDECIDED):
                continue
            if not is_fixture and (marks := self.pencilled(token)):
                terms = zip(self.tokens, self._terms, strict=True)
                yield from (((row, col), -term.facts[at]) for value, term in terms if value not in marks)
            else:
                is_known = token in self._options and not is_fixture
                yield (row, col), self._terms[self._options[token]].facts[at] if is_known else 0

    def write(self, grid: Grid, facts: Iterable[int]) -> Grid:
        return with_tokens(grid, {self.cells(fact)[0]: self.token_of(fact) for fact in facts})

    def cells(self, fact: int) -> tuple[Cell, ...]:
        return (self.board.cells[(abs(fact) - self.first) // self.width],)

    def state(self, fact: int) -> tuple[bool, str]:
        return fact > 0 or not self.is_wide, self.nouns[self._options[self.token_of(fact)]]

    def values_at(self, fact: int) -> tuple[str, ...]:
        """The tokens that make a fact true."""
        token = self.token_of(fact)
        return (token,) if fact > 0 or not self.is_wide else tuple(each for each in self.tokens if each != token)

    def lies_under(self, shape: Shape) -> bool:
        return isinstance(self.declared, Shading) and isinstance(shape, Polygon)

    def draw(self, grid: Grid | None, start: Grid) -> list[Shape]:
        shapes: list[Shape] = []
        looks, is_partial = self.declared.looks, grid is not None and any(UNDECIDED in row for row in grid)
        for row, col in self.board.cells:
            token = (grid or start)[row][col]
            is_given = token == start[row][col]
            if is_given and token == self.declared.blocked:
                continue
            if token == UNDECIDED or (looks.get(token) is drawing.dotted and (is_given or not is_partial)):
                continue
            shapes += (
                looks[token]((row, col), is_given) if token in looks else [drawing.entry((row, col), token, is_given)]
            )
        return shapes

    def _facts(self, option: int) -> range:
        cells = len(self.board.cells)
        if self.is_wide:
            return range(self.first + option, self.first + cells * self.width, self.width)
        return range(-self.first, -self.first - cells, -1) if option else range(self.first, self.first + cells)

    def _grouped(self, groups: AnyGroups) -> Groups:
        return grouped(self.board.cell_space, groups)


class _Choices(dict[Any, int]):
    """A given clue's place among the tokens. A *fixture*, such as a mirror, takes the last and is in no rule."""

    def __init__(self, layer: BoundChoice) -> None:
        given = layer.declared.given
        self.fixtures = frozenset(given.listed() if given else ()).union([layer.declared.blocked]) - {"", *layer.tokens}
        self.update(dict.fromkeys(self.fixtures, len(layer.tokens)))
        for choice, token in enumerate(layer.tokens, 1):
            self[int(token) if given and given.is_numeric and token.isdecimal() else token] = choice
        if given:
            self[given.blank] = 0

    def __missing__(self, clue: object) -> int:
        raise RulesError(f"a given cell holds {clue!r}, which is no value of the answer's layer")
