"""Pages made fit for a print service, and what still falls short of Amazon KDP's guidelines for a paperback."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from puzzlecore.core.scene import THIN, Line, Text
from puzzlecore.render.page import Page, Picture, Placed, shown_shapes
from puzzlecore.render.press import LEAST_LINE, LEAST_TYPE, for_press, least_scale

_LEAST_PAGES, _MOST_PAGES = 24, 828
_WIDTHS, _HEIGHTS = (4, 8.5), (6, 11.7)  # inches
_BLACK = "#000000"  # type or a rule in grey would print as a screen of dots
_SLACK = 1 - 1e-6


class Preflight:
    """For pages whose pictures were made with `press`. `faults` is complete once all of `pages` have been taken."""

    def __init__(self) -> None:
        self.faults: list[str] = []

    def pages(self, pages: Iterable[Page]) -> Iterator[Page]:
        small_boards, small_type, number, page = [], [], 0, Page(0, 0)
        for number, page in enumerate(pages, 1):
            if any(placed.scale < least_scale_of(placed.picture) * _SLACK for placed in page.pictures):
                small_boards.append(number)
            if any(label.size < LEAST_TYPE * _SLACK for label in page.labels):
                small_type.append(number)
            labels = [label._replace(fill=_BLACK) for label in page.labels]
            yield Page(page.width, page.height, [*map(_pressed, page.pictures)], labels)
        if number % 2:
            number += 1
            yield Page(page.width, page.height)
        if small_boards:
            fault = f"a board is too large to print legibly, with no type under {LEAST_TYPE:g} pt"
            self.faults.append(f"on {_listed(small_boards)} {fault}; choose a larger paper or a smaller board")
        if small_type:
            self.faults.append(f"on {_listed(small_type)} a title is too long to set in {LEAST_TYPE:g} pt; shorten it")
        if not _LEAST_PAGES <= number <= _MOST_PAGES:
            self.faults.append(f"it has {number} pages, and Amazon KDP binds {_LEAST_PAGES} to {_MOST_PAGES}")
        if not (_WIDTHS[0] <= page.width / 72 <= _WIDTHS[1] and _HEIGHTS[0] <= page.height / 72 <= _HEIGHTS[1]):
            self.faults.append("Amazon KDP trims pages to between 4x6 and 8.5x11.69 inches")


def least_scale_of(picture: Picture) -> float:
    """The fewest points to a unit at which a press may print it."""
    if picture.scene is None:
        return 0
    if picture.text_sizes():
        return least_scale(picture.scene)
    # A board with no fine line, its frame aside, is drawn in small units, several to a cell.
    widths = sorted(it.width for it in picture.shapes if not isinstance(it, Text) and it.stroke)
    return least_scale(picture.scene) * THIN / max([THIN, *widths[1:2]])


def _pressed(placed: Placed) -> Placed:
    scene = placed.picture.scene
    if scene is None:
        rules = (
            replace(it, stroke=_BLACK, width=max(it.width, LEAST_LINE))
            for it in placed.picture.shapes
            if isinstance(it, Line)
        )
        return placed._replace(picture=replace(placed.picture, shapes=tuple(rules)))
    return placed._replace(
        picture=Picture(tuple(shown_shapes(for_press(scene, placed.scale), True)), placed.picture.box)
    )


def _listed(pages: Sequence[int]) -> str:
    numbers = ", ".join(map(str, pages[:10])) + (", ..." if pages[10:] else "")
    return f"pages {numbers}" if pages[1:] else f"page {numbers}"
