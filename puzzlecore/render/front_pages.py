"""A book's title page, the back of it, and the contents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from math import ceil
from typing import NamedTuple

from puzzlecore.core.scene import INK, Scene
from puzzlecore.render.boards import QUIET_INK, batches
from puzzlecore.render.document import Cover, Document
from puzzlecore.render.lettering import LEADING, Measure, fit, paragraphs
from puzzlecore.render.page import Box, Label, Page, Picture
from puzzlecore.render.paper import Paper
from puzzlecore.render.preflight import least_scale_of
from puzzlecore.render.prose import Prose

_CONTENTS = "Contents"
_LEADER = " ."
_LISTING_HEIGHT = 3.2  # in font sizes


class Listing(NamedTuple):
    heading: str
    summary: str
    page: int


def front_page_count(listings: int, paper: Paper, size: float) -> int:
    return 2 + ceil(listings / _listings_per_page(paper, size))


def front_pages(
    document: Document, paper: Paper, size: float, listings: Sequence[Listing], motif: Sequence[Scene], measure: Measure
) -> Iterator[Page]:
    cover = document.cover or Cover()
    yield _title_page(document, cover, motif, paper, measure)
    yield _imprint_page(cover.imprint, paper, measure)
    pages = ceil(len(listings) / _listings_per_page(paper, size))
    for index, batch in enumerate(batches(listings, ceil(len(listings) / pages))):
        page, area = Page(paper.width, paper.height), paper.area(3 + index)
        if not index:
            prose = Prose(page, area, repeat((page, area)).__next__, size, document, measure)
            prose.opening(_CONTENTS, "")
            area = prose.rest()
        _list_contents(page, batch, area, size, measure)
        yield page


def _listings_per_page(paper: Paper, size: float) -> int:
    return max(int((paper.area(1).height * 0.96 / size - 7) / _LISTING_HEIGHT), 1)


def _title_page(document: Document, cover: Cover, motif: Sequence[Scene], paper: Paper, measure: Measure) -> Page:
    page, area, unit = Page(paper.width, paper.height), paper.area(1), paper.type_size
    middle = area.left + area.width / 2

    def centred(text: str, top: float, size: float, most_lines: int, bold: bool = False, fill: str = INK) -> float:
        lines, size = fit(text, area.width, size, measure, bold, most_lines)
        for line in lines:
            top += size * 1.25
            page.labels.append(Label(line, middle, top - size * 0.3, size, "centre", bold, fill))
        return top

    y = centred(document.title, area.top + area.height * 0.07, unit * 3.8, 3, bold=True) + unit
    page.rule(middle - unit * 5, middle + unit * 5, y, 2)
    y = centred(cover.subtitle, y + unit * 1.4, unit * 1.5, 3, fill=QUIET_INK) + unit * 3
    foot = area.top + area.height * 0.92
    room = Box(area.left + area.width * 0.1, y, area.width * 0.8, foot - unit * 3 - y)
    _draw_motif(page, [Picture.of(scene, press=document.press) for scene in motif], room, document.press)
    centred(cover.author, foot, unit * 1.5, 2)
    return page


def _draw_motif(page: Page, pictures: Sequence[Picture], area: Box, press: bool) -> None:
    """Four boards from across the book in a square, or else one. For a press, only those that can be so small."""
    for side in (2, 1):
        pitch = min(area.width, area.height) / side
        scaled = [(it, pitch * 0.86 / max(it.box.width, it.box.height)) for it in pictures]
        scaled = [(it, scale) for it, scale in scaled if scale > (least_scale_of(it) if press else 0)]
        if len(scaled) < side**2:
            continue
        left, top = area.left + (area.width - pitch * side) / 2, area.top + (area.height - pitch * side) / 2
        for index in range(side**2):
            picture, scale = scaled[index * len(scaled) // side**2]
            x, y = left + (index % side + 0.5) * pitch, top + (index // side + 0.5) * pitch
            page.place(picture, x - picture.box.width * scale / 2, y - picture.box.height * scale / 2, scale)
        return


def _imprint_page(imprint: str, paper: Paper, measure: Measure) -> Page:
    page, area = Page(paper.width, paper.height), paper.area(2)
    lines, size = paragraphs(imprint, area.width, area.height, paper.type_size * 0.85, measure)
    for down, line in enumerate(lines, 1 - len(lines)):
        page.labels.append(Label(line, area.left, area.bottom + down * size * LEADING, size))
    return page


def _list_contents(page: Page, listings: Sequence[Listing], area: Box, unit: float, measure: Measure) -> None:
    """Each heading is led to its page's number by a row of dots."""
    top, height = area.top, min(area.height / len(listings), unit * _LISTING_HEIGHT * 1.25)
    size, dot, end = unit * 1.15, measure(_LEADER, False) * unit, area.right - unit * 3
    spare = area.height - height * len(listings)
    for heading, summary, number in listings:
        most_lines = min(1 + int(spare / (size * 1.2)), 3)
        lines, fitted = fit(heading, area.width - unit * 5, size, measure, bold=True, lines=most_lines)
        more = max(len(lines) - 1, 0) * fitted * 1.2
        top, spare = top + more, spare - more
        baseline = top + size
        for down, line in enumerate(lines, 1 - len(lines)):
            page.labels.append(Label(line, area.left, baseline + down * fitted * 1.2, fitted, bold=True))
        dots = int((end - area.left - measure("".join(lines[-1:]), True) * fitted - unit / 2) / dot)
        page.labels.append(Label(_LEADER * dots, end, baseline, unit, "right", fill=QUIET_INK))
        page.labels.append(Label(str(number), area.right, baseline, size, "right"))
        lines, fitted = fit(summary, area.width, unit * 0.9, measure)
        page.labels += [Label(line, area.left, baseline + unit * 1.3, fitted, fill=QUIET_INK) for line in lines]
        page.links.append((Box(area.left, top, area.width, unit * 2), number))
        top += height - unit * 1.1 * (not summary)
