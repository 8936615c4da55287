"""Paper sizes and their margins, in points."""

from __future__ import annotations

from typing import NamedTuple

from puzzlecore.core.errors import PuzzleError, unknown_name
from puzzlecore.render.page import Box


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


PAPERS = {
    "a4": Paper(595.276, 841.89, inner=60, outer=42, top=66, bottom=60, type_size=10),
    "letter": Paper(612, 792, inner=63, outer=45, top=64, bottom=58, type_size=10),
    "6x9": Paper(432, 648, inner=56, outer=36, top=58, bottom=52, type_size=8.5),
}


def find_paper(name: str) -> Paper:
    if (paper := PAPERS.get(str(name).lower())) is None:
        raise PuzzleError(unknown_name("paper", name, PAPERS))
    return paper
