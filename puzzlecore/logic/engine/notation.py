"""How a hint names cells: "row 2, column 3" where it has few, and the players' "r2c3" where it has many.

A run of cells is named by its ends, and a thing that has just been named is "that galaxy" or "that cage".
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from puzzlecore.logic.geometry import listed

_MOST_SPELT_OUT = 3
_NUMBERS = r"(?:s \d+(?:, \d+)* and \d+| \d+)"
_LINE = rf"(?:[Rr]ow \d+, column{_NUMBERS}|[Cc]olumn \d+, rows \d+(?:, \d+)* and \d+)"
_ONE = re.compile(_LINE)
_LIST = re.compile(rf"{_LINE}(?:(?:; {_LINE})*, and {_LINE})?")
_SHORT = re.compile(
    r"\br\d+c\d|, and row|, and column \d+, row"
)  # in use already, or else two lists would run together
_SERIES = re.compile(r"(?:(?<=[Rr]ows )|(?<=[Cc]olumns ))\d+(?:, \d+)+ and \d+")
_THING = re.compile(r"\b[Tt]he ([a-z]+) at (r\d+c\d+|row \d+, column \d+)\b")
_SHORTEST_RUN = 4


def polished(texts: Sequence[str], always: bool = False) -> list[str]:
    return list(_polished(tuple(texts), always))


@lru_cache(maxsize=4096)
def _polished(texts: tuple[str, ...], always: bool) -> tuple[str, ...]:
    return tuple(_named_once(_SERIES.sub(_series, text)) for text in shortened(texts, always))


def shortened(texts: Sequence[str], always: bool = False) -> Sequence[str]:
    """The parts of one hint, all in the same notation."""
    whole = " ".join(texts).lower()
    if always or _SHORT.search(whole) or len(set(_ONE.findall(whole))) > _MOST_SPELT_OUT:
        return [_LIST.sub(_short_list, text) for text in texts]
    return texts


def _short_list(match: re.Match[str]) -> str:
    cells: list[str] = []
    for line in _ONE.findall(match[0]):
        first, *others = map(int, re.findall(r"\d+", line))
        cells += _runs(others, f"r{first}c{{}}" if line[0] in "Rr" else f"r{{}}c{first}")
    text = listed(cells)
    return text.capitalize() if match[0][0].isupper() else text


def _series(match: re.Match[str]) -> str:
    return listed(_runs([int(number) for number in re.findall(r"\d+", match[0])], "{}"))


def _runs(numbers: Sequence[int], form: str) -> list[str]:
    names: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [form.format(number) for _, number in pairs]
        names += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return names


def _named_once(text: str) -> str:
    def name(match: re.Match[str]) -> str:
        before, noun = text[: match.start()].lower(), match[1]
        is_repeat = (at := before.rfind(noun)) >= 0 and re.match(rf"{noun} at {match[2]}\b", before[at:])
        return f"{match[0][0]}hat {noun}" if is_repeat else match[0]

    return _THING.sub(name, text)
