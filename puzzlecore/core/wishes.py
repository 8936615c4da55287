"""What a user may ask of a new puzzle in more than one family: its number of clues, and a technique that it needs."""

from __future__ import annotations

import re
from typing import Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.kind import Option, Use
from puzzlecore.core.limits import whole_number

_COUNTS = re.compile(r"(\d{1,9})(?:\s*(?:[-–,]|\.\.|to)\s*(\d{1,9}))?")
_USES: tuple[Use, ...] = ("generate",)
CLUES = Option("clues", "how many clues: a number, or a range such as 30-34", _USES, str, "N")
TECHNIQUE = Option("technique", "one that the puzzle's grade must list; it also sets the level", _USES, str, "NAME")


def clue_counts(value: Any) -> range:
    """From a number, a pair of the least and the most, a range, or text such as "30-34"."""
    if isinstance(value, str) and (match := _COUNTS.fullmatch(value.strip())):
        value = int(match[1]), int(match[2] or match[1])
    elif isinstance(value, range) and value.step == 1:
        value = value.start, value.stop - 1
    ends = value if isinstance(value, (tuple, list)) else (value, value)
    if isinstance(value, (str, range)) or len(ends) != 2:
        raise PuzzleError(f"clues must be a number, or a range such as 30-34, not {quoted(value)}")
    least, most = (whole_number(end, "the number of clues", 0, 10**9) for end in ends)
    if least > most:
        raise PuzzleError(f"the range of clues from {least} to {most} is empty")
    return range(least, most + 1)


def counts_named(counts: range) -> str:
    return f"{counts[0]} to {counts[-1]} clues" if counts[1:] else f"{counts[0]} clue{'s' * (counts[0] != 1)}"
