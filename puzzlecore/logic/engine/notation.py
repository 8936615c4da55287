"""How a hint names cells: "row 2, column 3" where it has few, and the players' "r2c3" where it has many."""

from __future__ import annotations

import re
from collections.abc import Sequence

from puzzlecore.logic.geometry import listed

_MOST_SPELT_OUT = 3
_NUMBERS = r"(?:s \d+(?:, \d+)* and \d+| \d+)"
_LINE = rf"(?:[Rr]ow \d+, column{_NUMBERS}|[Cc]olumn \d+, rows \d+(?:, \d+)* and \d+)"
_ONE = re.compile(_LINE)
_LIST = re.compile(rf"{_LINE}(?:(?:; {_LINE})*, and {_LINE})?")
_SHORT = re.compile(r"\br\d+c\d")


def shortened(texts: Sequence[str], always: bool = False) -> Sequence[str]:
    """The parts of one hint, all in the same notation."""
    whole = " ".join(texts).lower()
    if always or ", and row" in whole or _SHORT.search(whole) or len(set(_ONE.findall(whole))) > _MOST_SPELT_OUT:
        return [_LIST.sub(_short_list, text) for text in texts]
    return texts


def _short_list(match: re.Match[str]) -> str:
    cells: list[str] = []
    for line in _ONE.findall(match[0]):
        first, *others = re.findall(r"\d+", line)
        cells += (f"r{first}c{other}" if line[0] in "Rr" else f"r{other}c{first}" for other in others)
    text = listed(cells)
    return text.capitalize() if match[0][0].isupper() else text
