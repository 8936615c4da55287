"""Fitting people's text into a given width."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from puzzlecore.core.errors import printable

# The width of a text, plain or bold, at a font size of 1.
Measure: TypeAlias = Callable[[str, bool], float]

LEADING = 1.4
DIRECTION_MARKS = "\u200e\u200f\u061c"
JOINERS = "\u200c\u200d"
# The Indic scripts; Tibetan and Myanmar; Khmer and Mongolian.
_JOINED_SCRIPTS = (range(0x900, 0xE00), range(0xF00, 0x10A0), range(0x1780, 0x18B0))


def needs_shaping(text: str) -> bool:
    """Whether setting one glyph after another, left to right, would garble the text."""
    return not text.isascii() and any(
        right_to_left(char) or any(ord(char) in block for block in _JOINED_SCRIPTS) for char in text
    )


def right_to_left(text: str) -> bool:
    """Whether a paragraph starts on the right, as its first letter decides."""
    return next((way != "L" for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL")), False)


def clings(char: str) -> bool:
    """Whether this is a mark or a joiner, which belongs with the letter before it."""
    return char in JOINERS or unicodedata.category(char).startswith("M")


def one_line(text: str) -> str:
    """`text` with its line breaks as spaces, and other control characters spelt out."""
    return text if text.isprintable() else printable(" ".join(text.split()))


@lru_cache(maxsize=4096)
def estimate(text: str, bold: bool) -> float:
    """A Measure that needs no font: close to Vera, which is wider than most."""
    return sum(map(_rough_width, text)) * (1.11 if bold else 1)


def _rough_width(char: str) -> float:
    if char in " !'(),-./:;Ifijlrt":
        return 0.36
    if char in "%@MWmw" or unicodedata.east_asian_width(char) in "WF":
        return 1
    return 0.74 if char.isupper() else 0.64


def wrap(text: str, width: float, size: float, measure: Measure, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    text = one_line(text)
    lines = []
    line = ""
    for word in text.split(" "):
        if line and measure(f"{line} {word}", bold) * size <= width:
            line += f" {word}"
            continue
        lines += [line] if line else []
        line = ""
        if measure(word, bold) * size <= width:
            line = word
            continue
        for char in word:
            if line and not clings(char) and measure(line + char, bold) * size > width:
                lines.append(line)
                line = ""
            line += char
    # Each line is drawn alone, so one that opens in another script is marked with its paragraph's direction.
    backwards = right_to_left(text)
    return [
        line if right_to_left(line) == backwards else DIRECTION_MARKS[backwards] + line
        for line in ([*lines, line] if line else lines)
    ]


def fit(
    text: str, width: float, size: float, measure: Measure, bold: bool = False, lines: int = 1
) -> tuple[list[str], float]:
    """The whole text as lines, with their size: shrunk a little to save a line, and further to stay within `lines`."""
    text = one_line(text)
    natural = measure(text, bold) * size
    if natural <= width:
        return [text] if text else [], size
    if lines == 1 or natural * 0.85 <= width:
        return [text], size * width / natural
    size *= min(0.85, lines * width / natural)
    while len(wrapped := wrap(text, width, size, measure, bold)) > lines:
        size *= 0.95
    return wrapped, size


def paragraphs(text: str, width: float, height: float, size: float, measure: Measure) -> tuple[list[str], float]:
    """Running text as lines LEADING apart, with their size: smaller if they would be higher than `height`."""
    while True:
        lines = [line for part in text.strip().splitlines() for line in wrap(part, width, size, measure) or [""]]
        if len(lines) * size * LEADING <= height:
            return lines, size
        size *= 0.9
