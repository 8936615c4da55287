"""A layer of numbers in which a clue may hide its value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from puzzlecore.logic.language.clues import Numbers

ANY = "?"


class _OrAny(NamedTuple):
    numbers: range

    def __contains__(self, clue: object) -> bool:
        return clue == ANY or clue in self.numbers


class OpenNumbers(Numbers):
    """As Numbers, and a clue may also be "?"."""

    json_type = "open number clues"

    def allowed(self, side: int) -> Any:
        return _OrAny(super().allowed(side))

    def expected(self, side: int) -> str:
        return f"{super().expected(side)} or {ANY}"

    def typed(self) -> Sequence[str]:
        return ["a number" if self.most is None else super().expected(0), ANY]

    def read(self, text: str) -> Any:
        return ANY if text == ANY else super().read(text)

    def legend(self, value: Any) -> dict[str, str]:
        return {ANY: "A question mark stands for a number that you are not told."} if ANY in value else {}
