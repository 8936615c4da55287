"""What the layers of an answer share.

A kind declares a layer once. For each size it is *bound* to a board, which gives it its facts, numbered on from those
of the layers before it. A bound layer goes between those facts and the tokens that a player writes in the cells.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

from puzzlecore.core.puzzle import Grid, Violation
from puzzlecore.core.scene import Cell, Shape
from puzzlecore.logic import drawing
from puzzlecore.logic.geometry import UNDECIDED, cells_name, with_tokens
from puzzlecore.logic.language.board import Board
from puzzlecore.logic.language.statements import Statement

Truths = list[bool | None]


class Variables(NamedTuple):
    """A run of facts, as Model.variables takes them."""

    number: int
    is_answer: bool = True
    marks: int = 2
    is_likely: bool = True


class Layer(ABC):
    """An answer layer, bound to a board."""

    board: Board
    first: int
    variables: Sequence[Variables]
    tokens: Collection[str]  # what a decided cell may hold

    def own_rules(self) -> Iterable[Statement]:
        return ()

    def token(self, text: str) -> str | None:
        """The token that a person means by `text`, if any."""
        return next((each for each in (text, text.upper(), text.lower()) if each in self.tokens), None)

    def start(self, puzzle: Any) -> Sequence[str]:
        """Each cell's token before the first move, in reading order."""
        return (UNDECIDED,) * len(self.board.cells)

    def faults(self, grid: Grid, start: Grid) -> Iterator[Violation]:
        """What is wrong with the tokens themselves."""
        return iter(())

    def pencilled(self, token: str) -> Sequence[str]:
        """The values that a token's pencil marks leave open, if it is such a token."""
        return ()

    def lies_under(self, shape: Shape) -> bool:
        """Whether the clues are drawn over this shape of its own."""
        return True

    def background(self, grid: Grid | None) -> list[Shape]:
        return drawing.board(self.board.height, self.board.width)

    @abstractmethod
    def draw(self, grid: Grid | None, start: Grid) -> list[Shape]: ...


class FactLayer(Layer):
    """One whose facts do not depend on the clues."""

    @abstractmethod
    def truths(self, grid: Grid) -> Truths:
        """What a grid says of each of the layer's facts; None where it does not say."""

    @abstractmethod
    def answer(self, true: Sequence[int], puzzle: Any) -> Sequence[str]:
        """Each cell's token, from those of the layer's facts that are true, in order."""

    @abstractmethod
    def read(self, grid: Grid, start: Grid) -> Iterator[tuple[Cell, int]]:
        """What a player's grid says, cell by cell. The fact is 0 for something that can never be."""

    @abstractmethod
    def write(self, grid: Grid, facts: Iterable[int]) -> Grid: ...

    def options(self, fact: int) -> Sequence[int]:
        """If pencil marks can show that this fact is false: it and its rivals, of which just one is true."""
        return ()

    def pencil(self, grid: Grid, options: Iterable[Sequence[int]]) -> Grid:
        """With pencil marks for each cell's remaining options."""
        return grid

    def erase(self, grid: Grid, cell: Cell, fact: int, start: Grid) -> Grid:
        return with_tokens(grid, {cell: start[cell[0]][cell[1]]})

    @abstractmethod
    def cells(self, fact: int) -> tuple[Cell, ...]: ...

    @abstractmethod
    def state(self, fact: int) -> tuple[bool, str]:
        """Whether the fact's subject "is" or "is not", and what."""

    def subject(self, facts: Sequence[int]) -> str:
        return cells_name(cell for fact in facts for cell in self.cells(fact))

    def is_aside(self, fact: int) -> bool:
        """Whether a hint passes over the step that finds this fact."""
        return False


B = TypeVar("B", bound=Layer)


class AnswerLayer(ABC, Generic[B]):
    """As a class attribute of a kind. On a puzzle, the attribute is the layer bound to that puzzle's board."""

    name: str

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, puzzle: None, owner: type) -> Self: ...
    @overload
    def __get__(self, puzzle: object, owner: type) -> B: ...
    def __get__(self, puzzle: Any, owner: type) -> Any:
        return self if puzzle is None else puzzle._frame.layers[self.name]

    @abstractmethod
    def bind(self, board: Board, first: int) -> B: ...
