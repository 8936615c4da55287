"""What a teller is shown. A cell is its place in reading order, and an option is a value's place in its layer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlecore.logic.engine.encoding import Encoding, Retold, Use
from puzzlecore.logic.geometry import cells_name
from puzzlecore.logic.language.choices import BoundChoice


@dataclass(frozen=True)
class Position:
    """`uses` is the one rule at work, or the rules of a trial up to the one that breaks."""

    encoding: Encoding
    layer: BoundChoice
    uses: Sequence[Use]
    decided: Sequence[int]
    holds: Callable[[int], bool]

    @property
    def use(self) -> Use:
        return self.uses[-1]

    @property
    def statement(self) -> Any:
        return self.use.rule.statement

    @property
    def place(self) -> str:
        return str(self.encoding.words(self.use)["place"])

    def fact(self, cell: int, option: int) -> int:
        return self.layer.terms()[option].facts[cell]

    def cell_of(self, literal: int) -> int:
        return (abs(literal) - self.layer.first) // self.layer.width

    def option_of(self, literal: int) -> int:
        return self.layer.tokens.index(self.layer.token_of(literal))

    def options(self, cell: int) -> list[int]:
        return [option for option in range(len(self.layer.tokens)) if not self.holds(-self.fact(cell, option))]

    def struck(self, literal: int) -> list[int]:
        """The options that a literal takes from its cell."""
        cell = self.cell_of(literal)
        if literal < 0 and self.layer.is_wide:
            return [self.option_of(literal)]
        return [option for option in self.options(cell) if self.fact(cell, option) != literal]

    def name(self, cells: Iterable[int]) -> str:
        return cells_name(map(self.layer.board.cells.__getitem__, cells))

    def explained(self, is_ruled_out: Callable[[int, int], bool], *, any_part: bool = False) -> list[int]:
        """The decided literals that a test of a cell and an option accounts for.

        Unless `any_part` will do, they must include the first, which is the one that the next entry needs.
        """
        tests = ([is_ruled_out(self.cell_of(each), option) for option in self.struck(each)] for each in self.decided)
        own = [each for each, results in zip(self.decided, tests, strict=True) if results and all(results)]
        return own if any_part or self.decided[0] in own else []

    def striking(self, reason: str, cells: Iterable[int], is_ruled_out: Callable[[int, int], bool]) -> Retold | None:
        """All that a test rules out in these cells, if that is any part of what is decided."""
        if not self.explained(is_ruled_out, any_part=True):
            return None
        struck = [-self.fact(cell, x) for cell in cells for x in self.options(cell) if is_ruled_out(cell, x)]
        return Retold(reason, struck)

    def placing(self, reason: str, facts: Iterable[int]) -> Retold | None:
        new = [fact for fact in facts if not self.holds(fact)]
        return Retold(reason, new) if new else None
