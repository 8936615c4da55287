"""Where the parts of a paperback's cover lie, by Amazon KDP's figures. Lengths are points from the sheet's top left."""

from __future__ import annotations

from typing import NamedTuple

from puzzlecore.render.page import Box

INCH = 72
BLEED = 0.125 * INCH
FOLD_DRIFT = 0.0625 * INCH  # how far either fold of the spine may stray
FEWEST_PAGES_FOR_SPINE_TEXT = 80
SMALLEST_TYPE = 7
THINNEST_LINE = 0.75
_BARCODE_SIZE, _BARCODE_MARGIN = (2 * INCH, 1.2 * INCH), 0.25 * INCH


class Stock(NamedTuple):
    inches_a_page: float
    fewest_pages: int
    most_pages: tuple[int, int, int, int]  # in a narrow book, and from each of the _WIDE_TRIMS on


_WIDE_TRIMS = (8.25 * INCH, 8.26 * INCH, 8.5 * INCH)  # the second is for A4
STOCKS = {
    "white": Stock(0.002252, 24, (828, 800, 780, 590)),
    "cream": Stock(0.0025, 24, (776, 750, 730, 550)),
    "colour": Stock(0.002347, 24, (828, 800, 590, 590)),
    "standard-colour": Stock(0.002252, 72, (600, 600, 600, 600)),
}


class Sheet(NamedTuple):
    """From left to right: bleed, back, spine, front, bleed."""

    trim_width: float
    trim_height: float
    pages: int
    stock: Stock

    @property
    def most_pages(self) -> int:
        return self.stock.most_pages[sum(self.trim_width >= width for width in _WIDE_TRIMS)]

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.front.right + BLEED, self.trim_height + 2 * BLEED)

    @property
    def back(self) -> Box:
        return Box(BLEED, BLEED, self.trim_width, self.trim_height)

    @property
    def spine(self) -> Box:
        # A leaf has two pages, so an odd count gains a blank one.
        width = (self.pages + self.pages % 2) * self.stock.inches_a_page * INCH
        return Box(self.back.right, BLEED, width, self.trim_height)

    @property
    def front(self) -> Box:
        return self.back._replace(left=self.spine.right)

    @property
    def front_with_bleed(self) -> Box:
        return Box(self.front.left, 0, self.trim_width + BLEED, self.whole.height)

    @property
    def barcode(self) -> Box:
        width, height = _BARCODE_SIZE
        return Box(
            self.back.right - _BARCODE_MARGIN - width, self.back.bottom - _BARCODE_MARGIN - height, width, height
        )

    def safe(self, panel: Box) -> Box:
        """The part of the front or back that words may use, well clear of the knife and the folds."""
        return inset(panel, max(0.375 * INCH, min(self.trim_width, self.trim_height) * 0.075))


def inset(box: Box, by: float) -> Box:
    return Box(box.left + by, box.top + by, box.width - 2 * by, box.height - 2 * by)
