"""Headings, running text and worked examples, flowing from page to page."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from puzzlecore.core.puzzle import Solution
from puzzlecore.render.boards import CAPTION_HEIGHT, QUIET_INK, Board, draw_board
from puzzlecore.render.document import Document, Primer
from puzzlecore.render.lettering import Measure, fit, right_to_left, wrap
from puzzlecore.render.page import Box, Label, Page, Picture
from puzzlecore.render.preflight import least_scale_of

Turn: TypeAlias = Callable[[], tuple[Page, Box]]  # begins the next page, and gives the area inside its margins

_BODY = 1.15  # running text, in sizes of a caption
_LEADING = 1.48
_LONGEST_LINE = 44  # in sizes of the text: about 80 letters
_EXAMPLE_CELL, _SMALLEST_EXAMPLE_CELL = 3.4, 1.7  # in sizes of a caption


class Prose:
    """A pen that moves down `page`, and turns to a new one when that is full."""

    def __init__(self, page: Page, area: Box, turn: Turn, size: float, document: Document, measure: Measure) -> None:
        self._page, self._area, self._turn = page, area, turn
        self._size, self._document, self._measure = size, document, measure
        self._y = area.top

    def rest(self) -> Box:
        """What is left of the page."""
        top = max(self._y, self._area.top)
        return self._area._replace(top=top, height=self._area.bottom - top)

    def banner(self, heading: str, rise: float) -> None:
        """A heading that leaves the page to boards, by standing `rise` above the area, where a running head would."""
        area, self._page.bookmark = self._area, heading
        self._y = area.top - rise
        self._title(heading, min(self._size * 2.1, rise * 1.1))
        self._y += self._size * 0.5
        self._page.rule(area.left, area.right, self._y, 1.2)
        self._y += self._size * 1.2

    def opening(self, heading: str, summary: str) -> None:
        """The head of a page of text, sunk below the top margin."""
        area, self._page.bookmark = self._area, heading
        self._y = area.top + area.height * (0 if self._document.large_print else 0.035)
        self._title(heading, min(self._size * 3, area.width / 12))
        self._y += self._size * 0.8
        self._page.rule(area.left, area.right, self._y, 1.5)
        self._y += self._size * 0.4
        for line in wrap(summary, area.width, self._size, self._measure):
            self._y += self._size * _LEADING
            self._page.labels.append(Label(line, area.left, self._y, self._size, fill=QUIET_INK))
        self._y += self._size * 1.8

    def text(self, text: str, size: float | None = None) -> None:
        """Each line is a paragraph. One that starts with "# " is a subheading, and with "- " an item of a list."""
        for paragraph in filter(None, map(str.strip, text.splitlines())):
            if paragraph.startswith("# "):
                self.subheading(paragraph[2:])
            else:
                self._paragraph(paragraph, size)

    def subheading(self, heading: str) -> None:
        size = self._size * _BODY * 1.2
        lines = wrap(heading, self._area.width, size, self._measure, bold=True)
        self._y += size * 0.6 * (self._y > self._area.top)
        self._need(size * _LEADING * (len(lines) + 3))
        for line in lines:
            self._line(line, 0, size, right_to_left(heading), bold=True)
        self._y += size * 0.25

    def primer(self, primer: Primer) -> None:
        self.subheading(primer.heading)
        self.text(primer.rules)
        if primer.example is not None:
            self._example(primer.example)

    def _title(self, heading: str, size: float) -> None:
        lines, size = fit(heading, self._area.width, size, self._measure, bold=True, lines=3)
        for line in lines:
            self._y += size * 1.2
            self._page.labels.append(
                self._label(line, 0, size, right_to_left(heading), True)._replace(baseline=self._y - size * 0.25)
            )

    def _paragraph(self, text: str, small: float | None) -> None:
        size = small or self._size * _BODY
        width = self._area.width if small else min(self._area.width, size * _LONGEST_LINE)
        indent = size * 1.2 * text.startswith("- ")
        lines = wrap(text.removeprefix("- "), width - indent, size, self._measure)
        for index, line in enumerate(lines):
            # Neither the first line nor the last is left alone on a page.
            left = len(lines) - index
            self._need(size * _LEADING * (left if left <= 3 - bool(index) else 1 if index else 2))
            self._line(line, indent, size, right_to_left(text))
            if indent and not index:
                self._page.labels.append(self._label("\u2022", 0, size, right_to_left(text)))
        self._y += size * 0.6

    def _line(self, line: str, indent: float, size: float, from_right: bool, bold: bool = False) -> None:
        self._need(size * _LEADING)
        self._y += size * _LEADING
        self._page.labels.append(self._label(line, indent, size, from_right, bold))

    def _label(self, line: str, indent: float, size: float, from_right: bool, bold: bool = False) -> Label:
        x = self._area.right - indent if from_right else self._area.left + indent
        return Label(line, x, self._y - size * 0.4, size, "right" if from_right else "left", bold)

    def _example(self, answer: Solution) -> None:
        """The puzzle beside its answer, or above it where they would be too small."""
        letters, press = self._document.letters, self._document.press
        pictures = [Picture.of(item.scene(), letters, press) for item in (answer.puzzle, answer)]
        width, height = max(it.box.width for it in pictures), max(it.box.height for it in pictures)
        size, area = self._size, self._area
        gap, caption = size * 2.6, size * CAPTION_HEIGHT
        least = max(map(least_scale_of, pictures))
        is_beside = (area.width - gap) / 2 >= width * least
        across = (area.width - gap) / 2 if is_beside else area.width
        scale = min(max(size * _EXAMPLE_CELL, least), across / width, (area.height - caption) / height)
        self._y += size
        # It shrinks somewhat to stay on the page of its rules.
        squeezed = ((area.bottom - self._y) / (1 if is_beside else 2) - caption - gap * (not is_beside) / 2) / height
        if squeezed >= max(least, min(size * _SMALLEST_EXAMPLE_CELL, scale * 0.7)):
            scale = min(scale, squeezed)
        tall, wide = height * scale + caption, min(max(width * scale, size * 7), across)
        for index, (picture, name) in enumerate(zip(pictures, ("Example", "Answer"), strict=True)):
            if not (is_beside and index):
                self._need(tall)
            shift = (index - 0.5) * min(wide + 2 * gap, area.width - wide) if is_beside else 0
            slot = Box(self._area.left + (area.width - wide) / 2 + shift, self._y, wide, tall)
            draw_board(self._page, Board(picture, name, "", ""), slot, scale, size, self._measure)
            if index or not is_beside:
                self._y += tall + gap / 2

    def _need(self, height: float) -> None:
        if self._y + height > self._area.bottom + 1e-6 and self._y > self._area.top:
            self._page, self._area = self._turn()
            self._y = self._area.top
