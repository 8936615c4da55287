"""A book's title page, the back of it, and the contents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from puzzlecore.core.scene import GRID_INK, INK, Scene
from puzzlecore.render.boards import QUIET_INK, batches
from puzzlecore.render.document import Cover, Document
from puzzlecore.render.lettering import LEADING, Measure, fit, paragraphs
from puzzlecore.render.page import Box, Label, Page, Picture
from puzzlecore.render.paper import Paper, find_paper

_CONTENTS = "Contents"
_LISTING_HEIGHT = 3.5  # in font sizes
_MOTIF_BOARDS = 4


class Listing(NamedTuple):
    heading: str
    summary: str
    page: int


def front_page_count(listings: int, paper: Paper) -> int:
    return 2 + ceil(listings / _listings_per_page(paper))


def front_pages(
    document: Document, listings: Sequence[Listing], motif: Sequence[Scene], measure: Measure
) -> Iterator[Page]:
    paper, cover = find_paper(document.paper), document.cover or Cover()
    yield _title_page(document.title, cover, motif, paper, measure)
    yield _imprint_page(cover.imprint, paper, measure)
    for index, batch in enumerate(batches(listings, _listings_per_page(paper))):
        page = _contents_page(batch, paper, paper.area(3 + index), measure)
        page.bookmark = "" if index else _CONTENTS
        yield page


def _listings_per_page(paper: Paper) -> int:
    return int(paper.area(1).height / paper.type_size / _LISTING_HEIGHT) - 1


def _title_page(title: str, cover: Cover, motif: Sequence[Scene], paper: Paper, measure: Measure) -> Page:
    page, area, unit = Page(paper.width, paper.height), paper.area(1), paper.type_size
    middle = area.left + area.width / 2

    def centred(text: str, top: float, size: float, most_lines: int, bold: bool = False, fill: str = INK) -> float:
        lines, size = fit(text, area.width, size, measure, bold, most_lines)
        for line in lines:
            top += size * 1.25
            page.labels.append(Label(line, middle, top - size * 0.3, size, "centre", bold, fill))
        return top

    y = centred(title, area.top + area.height * 0.07, unit * 3.8, 3, bold=True) + unit
    page.rule(middle - unit * 5, middle + unit * 5, y, 2)
    y = centred(cover.subtitle, y + unit * 1.4, unit * 1.5, 3, fill=QUIET_INK) + unit * 3
    foot = area.top + area.height * 0.92
    _draw_motif(page, motif, Box(area.left + area.width * 0.1, y, area.width * 0.8, foot - unit * 3 - y))
    centred(cover.author, foot, unit * 1.5, 2)
    return page


def _draw_motif(page: Page, scenes: Sequence[Scene], area: Box) -> None:
    """Boards from across the book, in a square."""
    count = _MOTIF_BOARDS if len(scenes) >= _MOTIF_BOARDS else min(len(scenes), 2)
    columns, rows = min(count, 2), ceil(count / 2)
    pitch = min(area.width / columns, area.height / rows)
    left, top = area.left + (area.width - pitch * columns) / 2, area.top + (area.height - pitch * rows) / 2
    for index in range(count):
        picture = Picture.of(scenes[index * len(scenes) // count])
        scale = pitch * 0.86 / max(picture.box.width, picture.box.height)
        x, y = left + (index % 2 + 0.5) * pitch, top + (index // 2 + 0.5) * pitch
        page.place(picture, x - picture.box.width * scale / 2, y - picture.box.height * scale / 2, scale)


def _imprint_page(imprint: str, paper: Paper, measure: Measure) -> Page:
    page, area = Page(paper.width, paper.height), paper.area(2)
    lines, size = paragraphs(imprint, area.width, area.height, paper.type_size * 0.85, measure)
    for down, line in enumerate(lines, 1 - len(lines)):
        page.labels.append(Label(line, area.left, area.bottom + down * size * LEADING, size))
    return page


def _contents_page(listings: Sequence[Listing], paper: Paper, area: Box, measure: Measure) -> Page:
    page, unit, right = Page(paper.width, paper.height), paper.type_size, area.right
    page.labels.append(Label(_CONTENTS, area.left, area.top - unit * 0.2, unit * 2.1, bold=True))
    top = area.top + unit * 0.82
    page.rule(area.left, right, top, 1.2)
    height = min((area.height - unit) / len(listings), unit * _LISTING_HEIGHT * 1.3)
    for listing in listings:
        middle = top + height / 2
        baseline = middle - unit * 0.15 if listing.summary else middle + unit * 0.4
        lines, size = fit(listing.heading, area.width - unit * 5, unit * 1.15, measure, bold=True)
        page.labels += [Label(line, area.left, baseline, size, bold=True) for line in lines]
        lines, size = fit(listing.summary, area.width - unit * 5, unit * 0.85, measure)
        page.labels += [Label(line, area.left, middle + unit * 1.1, size, fill=QUIET_INK) for line in lines]
        page.labels.append(Label(str(listing.page), right, middle + unit * 0.4, unit * 1.15, "right"))
        page.links.append((Box(area.left, top, area.width, height), listing.page))
        top += height
        page.rule(area.left, right, top, 0.4, GRID_INK)
    return page
