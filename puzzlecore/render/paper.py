"""Paper sizes and their margins, in points."""

from __future__ import annotations

import re
from typing import NamedTuple

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.render.page import Box

# Amazon KDP's least inner margin in inches, for books of up to so many pages.
_GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875))
_ROOM_FOR_A_HAND = 0.25  # a reader writes in this book, so its boards stand further out than text need


class Paper(NamedTuple):
    """The inner margin is on the side of the binding: the left of odd pages, and the right of even ones."""

    width: float
    height: float
    inner: float
    outer: float
    top: float
    bottom: float
    type_size: float

    def area(self, page_number: int) -> Box:
        """What lies inside the margins."""
        left = self.inner if page_number % 2 else self.outer
        return Box(left, self.top, self.width - self.inner - self.outer, self.height - self.top - self.bottom)

    def bound(self, pages: int) -> Paper:
        """With an inner margin that clears the binding of a book so thick."""
        gutter = next((inches for most, inches in _GUTTERS if pages <= most), _GUTTERS[-1][1])
        return self._replace(inner=max(self.inner, (gutter + _ROOM_FOR_A_HAND) * 72))


PAPERS = {
    "a4": Paper(595.276, 841.89, inner=60, outer=42, top=66, bottom=60, type_size=10),
    "letter": Paper(612, 792, inner=63, outer=45, top=64, bottom=58, type_size=10),
    "6x9": Paper(432, 648, inner=56, outer=36, top=58, bottom=52, type_size=8.5),
}
_NAMED_SIZES = {"a3": "297x420mm", "a5": "148x210mm", "a6": "105x148mm", "b5": "176x250mm", "legal": "8.5x14"}
_POINTS = {"in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1}
_SIZE = re.compile(r"(\d{1,4}(?:\.\d{1,6})?) *[x\u00d7] *(\d{1,4}(?:\.\d{1,6})?) *(in|mm|cm|pt)?", re.ASCII)
_SHORTEST_SIDE, _LONGEST_SIDE = 4, 48  # inches


def find_paper(name: str) -> Paper:
    """A paper by its name, or by its width and height: "8x10" in inches, or "148x210mm"."""
    key = str(name).strip().lower()
    if key in PAPERS:
        return PAPERS[key]
    if not (size := _SIZE.fullmatch(_NAMED_SIZES.get(key, key))):
        names = ", ".join([*PAPERS, *_NAMED_SIZES])
        raise PuzzleError(f"unknown paper {quoted(name)}; give a size such as 8x10 or 148x210mm, or one of {names}")
    width, height = (float(side) * _POINTS[size[3] or "in"] for side in size.group(1, 2))
    if min(width, height) < _SHORTEST_SIDE * 72 or max(width, height) > _LONGEST_SIDE * 72:
        unit = "" if size[3] else "; a size with no unit is in inches"
        raise PuzzleError(f"paper {quoted(name)} must be {_SHORTEST_SIDE} to {_LONGEST_SIDE} inches each way{unit}")
    return next((paper for paper in PAPERS.values() if paper[:2] == (width, height)), None) or _trimmed(width, height)


def _trimmed(width: float, height: float) -> Paper:
    """Margins and type in the proportions of the papers above, which grow more slowly than the page."""
    growth = (min(width, height) - 432) / 180
    type_size = max(8.25, 8.5 + 1.5 * growth)
    margins = (56 + 7 * growth, 36 + 9 * growth, 58 + 6 * growth, 52 + 6 * growth)
    return Paper(width, height, *margins, type_size)
