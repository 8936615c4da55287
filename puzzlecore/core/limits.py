"""Limits that every family shares, and the checks on numbers that users pass in."""

from __future__ import annotations

from puzzlecore.core.errors import PuzzleError, quoted

MAX_FILE_BYTES = 256 << 20
MAX_JSON_NESTING = 32
MAX_THREADS = 1024


def whole_number(value: object, what: str, least: int = 0, most: int | None = None) -> int:
    """`value` as an int, or a PuzzleError that says what `what` has to be."""
    if type(value) is int and least <= value and (most is None or value <= most):
        return value
    to_index = None if isinstance(value, bool) else getattr(value, "__index__", None)
    if to_index is None:
        raise PuzzleError(f"{what} must be a whole number, not {quoted(value)}")
    number: int = to_index()
    shown = number if number.bit_length() < 128 else "a huge number"
    if number < least:
        raise PuzzleError(f"{what} must be at least {least}, not {shown}")
    if most is not None and number > most:
        raise PuzzleError(f"{what} is {shown}; the limit is {most}")
    return number


def solution_limit(limit: object) -> int | None:
    return None if limit is None else whole_number(limit, "limit")


def width_and_height(size: object) -> tuple[int, int]:
    """A size given as 10, (10, 5) or "10x5"."""
    if isinstance(size, int):
        return (whole_number(size, "the width", 1),) * 2
    if isinstance(size, str):
        words = size.lower().replace("×", "x").split("x")
        sides = [int(word) if word.strip().isdecimal() and len(word) < 20 else word for word in words]
    else:
        sides = list(size) if isinstance(size, (tuple, list)) else [size]  # type: ignore[list-item]
    if len(sides) not in (1, 2) or any(isinstance(side, str) for side in sides):
        raise PuzzleError(f"a size is one number, or width then height as in 10x5, not {quoted(size)}")
    return whole_number(sides[0], "the width", 1), whole_number(sides[-1], "the height", 1)
