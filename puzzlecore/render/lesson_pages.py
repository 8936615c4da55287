"""Lessons laid out: on paper, with each passage's words beside its picture, or as one sheet."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, sqrt

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.scene import GRID_INK, INK, Text
from puzzlecore.render.boards import QUIET_INK
from puzzlecore.render.document import Document
from puzzlecore.render.lessons import Lesson, Passage
from puzzlecore.render.lettering import LEADING, Measure, fit, wrap
from puzzlecore.render.limits import MAX_SHEET_PAGES
from puzzlecore.render.page import Label, Page, Picture
from puzzlecore.render.paper import find_paper
from puzzlecore.render.preflight import least_scale_of
from puzzlecore.render.press import LEAST_TYPE

_HINT_CELL = 56  # pixels, enough to read a cell's candidates
_NARROWEST_HINT = 460
_PICTURE_SHARE = 0.44  # of the width, where words go beside it
_SMALLEST_TYPE, _SMALLEST_CELL, _LARGEST_CELL = 0.42, 1.25, 3.2  # in font sizes
_SHEET_ZOOM = 1.2

_Row = tuple[float, list[Label]]  # a line of words: its height, and labels placed from its left end and its foot


def lesson_sheet(document: Document, measure: Measure) -> Page:
    """A lone hint over its words, or else the paper's pages side by side."""
    if not document.lessons[0].title:
        return _hint_sheet(document.lessons[0].passages[0], document.letters, measure)
    pages = list(lesson_pages(document, measure))
    if len(pages) > MAX_SHEET_PAGES:
        raise PuzzleError(f"one picture holds at most {MAX_SHEET_PAGES} pages, not {len(pages)}; save a .pdf")
    across, zoom = min(len(pages), ceil(sqrt(1.5 * len(pages)))), _SHEET_ZOOM
    width, height = pages[0].width * zoom, pages[0].height * zoom
    sheet = Page(across * width, ceil(len(pages) / across) * height)
    for at, page in enumerate(pages):
        x, y = at % across * width, at // across * height
        sheet.pictures += (
            it._replace(left=x + it.left * zoom, top=y + it.top * zoom, scale=it.scale * zoom) for it in page.pictures
        )
        sheet.labels += (
            it._replace(x=x + it.x * zoom, baseline=y + it.baseline * zoom, size=it.size * zoom) for it in page.labels
        )
    return sheet


def lesson_pages(document: Document, measure: Measure) -> Iterator[Page]:
    flow = _Flow(document, measure)
    for lesson in document.lessons:
        flow.add(lesson)
    return iter(flow.pages)


def _hint_sheet(passage: Passage, letters: bool, measure: Measure) -> Page:
    picture = Picture.of(passage.scene, letters)
    drawn = picture.box.width * _HINT_CELL
    width = max(drawn, _NARROWEST_HINT)
    size = max(15, width / 50)
    page = Page(width + 2 * size, picture.box.height * _HINT_CELL + 1.6 * size)
    page.place(picture, size + (width - drawn) / 2, size, _HINT_CELL)
    for height, labels in _rows(passage, width, size, measure):
        page.height += height
        page.labels += (label._replace(x=label.x + size, baseline=page.height) for label in labels)
    page.height += 1.2 * size
    return page


def _rows(passage: Passage, width: float, size: float, measure: Measure) -> list[_Row]:
    rows: list[_Row] = []

    def add(text: str, mark: str, indent: float, space: float, bold: bool = False, fill: str = INK) -> None:
        for at, line in enumerate(wrap(text, width - indent, size, measure, bold)):
            hanging = [Label(mark, indent - 0.5 * size, 0, size, "right", fill == INK, fill)] if mark and not at else []
            rows.append((size * (LEADING + space * (not at)), [*hanging, Label(line, indent, 0, size, bold=bold)]))

    add(passage.heading, "", 0, 0, bold=True)
    indent = max((measure(each.mark, True) + 0.5 for each in passage.paragraphs if each.mark), default=0) * size
    for text, mark, steps in passage.paragraphs:
        add(text, mark, indent, 0.25 if mark else 0.5)
        inner = indent + (measure(f"({len(steps)})", False) + 0.5) * size
        for number, step in enumerate(steps, 1):
            add(step, f"({number})", inner, 0.15, fill=QUIET_INK)
    return rows


class _Flow:
    """Fills pages from the top. A passage starts a new page if it would fit there and not here."""

    def __init__(self, document: Document, measure: Measure) -> None:
        self._document, self._measure, self._paper = document, measure, find_paper(document.paper)
        self._size = max(self._paper.type_size * 0.82, LEAST_TYPE * document.press)
        self.pages: list[Page] = []
        self._area, self._y = self._paper.area(1), 0.0

    def add(self, lesson: Lesson) -> None:
        self._turn()
        page, area = self.pages[-1], self._area
        page.bookmark = title = lesson.title
        lines, size = fit(title, area.width, self._size * 2.2, self._measure, bold=True, lines=3)
        for line in lines:
            self._y += size * 1.2
            page.labels.append(Label(line, area.left, self._y - size * 0.5, size, bold=True))
        for passage in lesson.passages:
            self._passage(passage, is_alone=not title)

    def _turn(self) -> None:
        page, area = Page(self._paper.width, self._paper.height), self._paper.area(len(self.pages) + 1)
        self.pages.append(page)
        self._area, self._y = area, area.top - 2 * self._size
        foot = area.bottom + 3.4 * self._size
        page.labels.append(Label(str(len(self.pages)), area.left + area.width / 2, foot, self._size, "centre"))

    def _passage(self, passage: Passage, is_alone: bool) -> None:
        picture, size, area = (
            Picture.of(passage.scene, self._document.letters, self._document.press),
            self._size,
            self._area,
        )
        box, column = picture.box, area.width * _PICTURE_SHARE
        finest = min((shape.size for shape in picture.shapes if isinstance(shape, Text)), default=1)
        legible = size * max(_SMALLEST_CELL, _SMALLEST_TYPE / finest)
        legible = max(legible, least_scale_of(picture)) if self._document.press else legible
        is_beside = column / box.width >= legible and not is_alone
        if is_beside:  # three passages fill a page, unless that would make a tall board too small
            scale = min(column / box.width, max((area.height / 3 - size) / box.height, legible), _LARGEST_CELL * size)
        else:
            scale = min(area.width / box.width, 2 * _LARGEST_CELL * size if is_alone else 1.4 * legible)
        if self._document.press:
            scale = max(scale, min(legible, area.width / box.width))
        scale = min(scale, (0.85 if self._document.press else 0.62) * area.height / box.height)
        indent, drawn = (column + 1.6 * size) * is_beside, box.height * scale
        rows = _rows(passage, area.width - indent, size * (1.5 if is_alone else 1), self._measure)
        written = sum(height for height, _ in rows)
        needed = size + (max(drawn, written) if is_beside else drawn + written)
        if self._y + (needed if needed <= area.height * 0.7 else drawn + 4 * size) > area.bottom + size:
            self._turn()
        page = self.pages[-1]
        if not is_alone:
            page.rule(self._area.left, self._area.right, self._y, 0.4, GRID_INK)
        page.place(picture, self._area.left, self._y + 0.8 * size, scale)
        foot = self._y + 0.8 * size + drawn
        self._y = self._y + 0.3 * size if is_beside else foot + 0.5 * size
        for height, labels in rows:
            if self._y + height > area.bottom + size:
                self._turn()
                foot = 0
            self._y += height
            self.pages[-1].labels += (it._replace(x=it.x + self._area.left + indent, baseline=self._y) for it in labels)
        self._y = max(self._y, foot) + size
