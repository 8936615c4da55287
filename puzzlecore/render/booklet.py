"""A document as paper pages: sections of puzzles, then their answers. Pages are made as they are asked for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from puzzlecore.core.puzzle import Puzzle
from puzzlecore.core.scene import GRID_INK
from puzzlecore.render.arranging import LARGEST_CELL, Arrangement, arrange_answers, arrange_puzzles, typical
from puzzlecore.render.boards import QUIET_INK, Board, answer_board, draw_board, puzzle_board, to_be_answered
from puzzlecore.render.document import Document, Section
from puzzlecore.render.front_pages import Listing, front_page_count, front_pages
from puzzlecore.render.lettering import LEADING, Measure, fit, paragraphs
from puzzlecore.render.page import Box, Label, Page
from puzzlecore.render.paper import find_paper

_SAMPLES = 16
_ANSWERS = "Answers"


@dataclass(frozen=True)
class _Chapter:
    """A section, with the layout that a sample of its boards suggests."""

    section: Section
    heading: str
    rules: str
    samples: list[Board]
    board: Box
    arrangement: Arrangement

    @property
    def per_page(self) -> int:
        return self.arrangement.rows * self.arrangement.columns


class Booklet:
    def __init__(self, document: Document, measure: Measure) -> None:
        self._document = document
        self._measure = measure
        self._paper = find_paper(document.paper)
        self._size = self._paper.type_size
        self._number = 0

    def pages(self) -> Iterator[Page]:
        chapters = [self._chapter(section) for section in self._document.sections]
        answered = [
            chapter for chapter in chapters if self._document.answers and to_be_answered(chapter.section.entries)
        ]
        if self._document.cover is not None:
            listings = self._listings(chapters, bool(answered))
            motif = [chapter.samples[0].picture for chapter in chapters]
            for page in front_pages(self._document, listings, motif, self._measure):
                self._number += 1
                yield page
        for chapter in chapters:
            yield from self._puzzle_pages(chapter)
        if answered:
            yield from self._answer_pages(answered)

    def _chapter(self, section: Section) -> _Chapter:
        entries = section.entries
        chosen = sorted({index * len(entries) // _SAMPLES for index in range(_SAMPLES)})
        samples = [puzzle_board(entries[index], self._document.letters) for index in chosen]
        heading, rules = section.heading, section.rules
        if self._document.cover is None:
            heading = self._document.title or section.common_label()
            rules = section.common_rules() if all(isinstance(entry.item, Puzzle) for entry in entries) else ""
        # Every page of a section takes its size of board from the first, which has the least room.
        area = self._open(Page(0, 0), self._paper.area(1), heading, rules)
        board = typical([sample.picture.box for sample in samples])
        arrangement = arrange_puzzles(board, len(entries), area, self._size, section.rows, section.columns)
        return _Chapter(section, heading, rules, samples, board, arrangement)

    def _listings(self, chapters: list[_Chapter], answers: bool) -> list[Listing]:
        number = front_page_count(len(chapters) + answers, self._paper) + 1
        listings = []
        for chapter in chapters:
            listings.append(Listing(chapter.heading, chapter.section.summary(), number))
            number += ceil(len(chapter.section.entries) / chapter.per_page)
        return [*listings, Listing(_ANSWERS, "", number)] if answers else listings

    def _puzzle_pages(self, chapter: _Chapter) -> Iterator[Page]:
        entries, arrangement = chapter.section.entries, chapter.arrangement
        mixed = not chapter.section.common_label()
        # Boards of one kind look best at one scale; among mixed kinds the small ones may grow.
        cell = min(arrangement.cell * 1.4, LARGEST_CELL) if mixed else arrangement.cell
        for first in range(0, len(entries), chapter.per_page):
            page, area = self._new_page(chapter.heading if first else "")
            if not first:
                area = self._open(page, area, chapter.heading, chapter.rules)
            spacing = arrangement.gap * 0.6
            pitch = min(
                (area.height + spacing) / arrangement.rows, arrangement.height_of(chapter.board) + 4 * arrangement.gap
            )
            for index, entry in enumerate(entries[first : first + chapter.per_page]):
                row, column = divmod(index, arrangement.columns)
                slot = arrangement.slot(area, column, area.top + row * pitch, pitch - spacing)
                board = puzzle_board(entry, self._document.letters, name_kind=mixed)
                draw_board(page, board, slot, cell, arrangement.type_size, self._measure)
            yield page

    def _answer_pages(self, chapters: list[_Chapter]) -> Iterator[Page]:
        """Rows of answers flow on from one section to the next, so that short sections waste no paper."""
        page, area = self._new_page("")
        area = self._open(page, area, _ANSWERS, "")
        top, heading = area.top, ""
        for chapter in chapters:
            entries = to_be_answered(chapter.section.entries)
            arrangement = arrange_answers(chapter.board, chapter.arrangement, area, self._size * 0.85)
            needs_heading = self._document.cover is not None and chapter.heading != heading
            heading = chapter.heading
            for first in range(0, len(entries), arrangement.columns):
                row = [
                    answer_board(entry, self._document.letters)
                    for entry in entries[first : first + arrangement.columns]
                ]
                width = arrangement.slot(area, 0, 0, 0).width
                boxes = [board.picture.box for board in row]
                height = max(
                    arrangement._replace(cell=min(arrangement.cell, width / box.width)).height_of(box) for box in boxes
                )
                above = self._size * 2.4 if needs_heading else 0
                if top > area.top and top + above + height > area.top + area.height:
                    yield page
                    page, area = self._new_page(_ANSWERS)
                    top = area.top
                if needs_heading:
                    self._write(
                        page, heading, area.left, top + self._size * 1.3, area.width, self._size * 1.15, bold=True
                    )
                    page.rule(area.left, area.left + area.width, top + self._size * 1.85, 0.5, GRID_INK)
                    top, needs_heading = top + above, False
                height = min(height, area.top + area.height - top)
                for column, board in enumerate(row):
                    slot = arrangement.slot(area, column, top, height)
                    draw_board(page, board, slot, arrangement.cell, arrangement.type_size, self._measure)
                top += height + arrangement.gap * 0.6
        yield page

    def _new_page(self, running_head: str) -> tuple[Page, Box]:
        """The next page with its number and running head, and the area inside its margins."""
        self._number += 1
        page, area = Page(self._paper.width, self._paper.height), self._paper.area(self._number)
        size, right = self._size * 0.85, area.left + area.width
        foot = area.top + area.height + self._size * 2.8
        if self._number % 2:
            page.labels.append(Label(str(self._number), right, foot, size, "right", fill=QUIET_INK))
        else:
            page.labels.append(Label(str(self._number), area.left, foot, size, fill=QUIET_INK))
        if self._document.cover is not None:
            lines, fitted = fit(self._document.title, area.width * 0.8, size * 0.9, self._measure, lines=2)
            for down, line in enumerate(lines):
                baseline = foot + down * fitted * 1.2
                page.labels.append(Label(line, area.left + area.width / 2, baseline, fitted, "centre", fill=QUIET_INK))
        if running_head:
            lines, fitted = fit(running_head, area.width, size, self._measure, lines=2)
            for up, line in enumerate(reversed(lines)):
                baseline = area.top - self._size * 2.2 - up * fitted * 1.2
                x, align = (right, "right") if self._number % 2 else (area.left, "left")
                page.labels.append(Label(line, x, baseline, fitted, align, fill=QUIET_INK))  # type: ignore[arg-type]
            page.rule(area.left, right, area.top - self._size * 1.6, 0.4, GRID_INK)
        return page, area

    def _open(self, page: Page, area: Box, heading: str, rules: str) -> Box:
        """Put a heading and rules at the top of `area`, and return what is left of it."""
        if not heading and not rules:
            return area
        page.bookmark = heading
        y = area.top - self._size * 2.2
        lines, size = fit(heading, area.width, self._size * 2.1, self._measure, bold=True, lines=3)
        for line in lines:
            y += size * 1.2
            page.labels.append(Label(line, area.left, y - size * 0.25, size, bold=True))
        y += self._size * 0.5
        page.rule(area.left, area.left + area.width, y, 1.2)
        y += self._size * 0.5
        lines, size = paragraphs(rules, area.width, area.height / 3, self._size * 0.9, self._measure)
        for line in lines:
            y += size * LEADING
            page.labels.append(Label(line, area.left, y, size))
        y = max(area.top, y + self._size * (1.6 if lines else 0.9))
        return Box(area.left, y, area.width, area.top + area.height - y)

    def _write(self, page: Page, text: str, x: float, baseline: float, width: float, size: float, bold: bool) -> None:
        lines, size = fit(text, width, size, self._measure, bold)
        page.labels += [Label(line, x, baseline, size, bold=bold) for line in lines]
