"""puzz.link URLs, TYPE/WIDTH/HEIGHT/BODY, and the codes that their bodies share. A URL is never opened."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.logic.limits import check_shape

HEX = "0123456789abcdef"
SKIPS = {letter: length for length, letter in enumerate("ghijklmnopqrstuvwxyz", 1)}
_BASE32 = "0123456789abcdefghijklmnopqrstuv"
_BITS = {digit: f"{value:05b}" for value, digit in enumerate(_BASE32)}
_URL = re.compile(r"(?:(?:https?://)?[\w.:/-]{1,200}\?([a-z][\w+-]*)|([a-z]{3,20})(?=/(?:\w+/)?\d+/\d+/))/(\S*)")
_HEX_ITEM = re.compile(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.")


class Link(NamedTuple):
    rows: int
    cols: int
    body: str


def type_of(text: str) -> str | None:
    """The type of puzzle that a URL names, or None where `text` is no URL."""
    match = _URL.fullmatch(text) if "/" in text else None
    return re.sub(r"(_edit|_play|\+)$", "", match[1] or match[2]) if match else None


def unsupported(type_name: str) -> str:
    return f"the puzz.link type {quoted(type_name)} is not supported"


def read(text: str, max_side: int) -> Link:
    match = _URL.fullmatch(text)
    parts = (match[3] if match else "").split("/", 2)
    if parts[0] and not parts[0].isdecimal():
        meaning = " (a loop through every point)" if parts[0] == "f" else ""
        raise PuzzleError(f"the puzz.link variant {quoted(parts[0])}{meaning} is not supported")
    if len(parts) < 2 or not all(part.isdecimal() and len(part) < 10 for part in parts[:2]):
        raise PuzzleError("a puzz.link URL has a width and a height after its type")
    rows, cols = int(parts[1]), int(parts[0])
    check_shape(rows, cols, max_side)
    return Link(rows, cols, "".join(parts[2:]).rstrip("/"))


def url(type_name: str, rows: int, cols: int, body: str) -> str:
    return f"https://puzz.link/p?{type_name}/{cols}/{rows}/{body}"


def read_hex_list(body: str, slots: int) -> tuple[list[int | None], str]:
    """The slots' values, None where blank, and the rest of the body."""
    values: list[int | None] = []
    end = 0
    for match in _HEX_ITEM.finditer(body):
        if len(values) >= slots:
            break
        item, end = match[0], match.end()
        if item in SKIPS or item == ".":
            values += [None] * SKIPS.get(item, 1)
        elif item[-1] in HEX:
            values.append(int(item.lstrip("-+"), 16))
        else:
            raise unexpected(item, match.start())
    return values[:slots] + [None] * (slots - len(values)), body[end:]


def write_hex_list(values: Iterable[int | None]) -> str:
    parts = []
    for value, run in groupby(values):
        length = len(list(run))
        parts.append(skip(length) if value is None else (HEX[value] if value < 16 else f"-{value:02x}") * length)
    return "".join(parts)


def read_bits(body: str, count: int) -> tuple[str, str]:
    """`count` bits as "0" and "1", and the rest of the body."""
    length = -(-count // 5)
    try:
        return "".join([_BITS[digit] for digit in body[:length]]).ljust(count, "0")[:count], body[length:]
    except KeyError as error:
        raise PuzzleError(f"unexpected {quoted(error.args[0])} among the URL's base-32 digits") from None


def write_bits(bits: Sequence[bool]) -> str:
    fives = (bits[start : start + 5] for start in range(0, len(bits), 5))
    return "".join(_BASE32[sum(16 >> at for at, bit in enumerate(five) if bit)] for five in fives)


def skip(length: int) -> str:
    full, rest = divmod(length, len(SKIPS))
    return "z" * full + (chr(ord("f") + rest) if rest else "")


def check_finished(rest: str) -> None:
    if rest:
        raise PuzzleError(f"the URL goes on past the end of the board, with {quoted(rest)}")


def unexpected(item: str, index: int) -> PuzzleError:
    return PuzzleError(f"unexpected {quoted(item)} at character {index + 1} of the URL's board")


def cannot_hold(what: str) -> PuzzleError:
    return PuzzleError(f"a puzz.link URL cannot hold {what}; use text or json")
