"""A document as paper pages: sections of puzzles, then their answers.

Every board is given its place first, so that pages can name one another. Boards are drawn as pages are asked for.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from puzzlecore.core.puzzle import Puzzle
from puzzlecore.core.scene import GRID_INK
from puzzlecore.render.arranging import (
    GROWTH,
    LARGEST_CELL,
    Arrangement,
    Setting,
    Typical,
    arrange_answers,
    arrange_puzzles,
)
from puzzlecore.render.boards import (
    NOTE_SIZE,
    QUIET_INK,
    answer_board,
    batches,
    draw_board,
    puzzle_board,
    to_be_answered,
)
from puzzlecore.render.document import Document, Entry, Section
from puzzlecore.render.figures import Figure
from puzzlecore.render.front_pages import Listing, front_page_count, front_pages
from puzzlecore.render.instructions import rules_for
from puzzlecore.render.lettering import Measure, fit, one_line
from puzzlecore.render.page import Align, Box, Label, Page
from puzzlecore.render.paper import find_paper
from puzzlecore.render.preflight import least_scale_of
from puzzlecore.render.prose import Prose

_SAMPLES = 16
_ANSWERS = "Answers"
_LARGE_TYPE = 14  # captions; running text is then 16 pt
_SUBHEADING_HEIGHT = 2.9  # in font sizes


class _Chapter(NamedTuple):
    """A section, with what its boards and their answers are like."""

    section: Section
    board: Typical | None
    answer: Typical | None


class _Spot(NamedTuple):
    """Where a puzzle or its answer is to be drawn."""

    entry: Entry
    slot: Box
    cell: float
    type_size: float
    is_answer: bool = False
    name_kind: bool = False


@dataclass
class _Leaf:
    """A page with its text, but not yet its boards. An opening page has no running head, and a blank one no number."""

    page: Page
    head: str
    is_blank: bool = False
    spots: list[_Spot] = field(default_factory=list)


class Booklet:
    def __init__(self, document: Document, measure: Measure) -> None:
        self._document, self._measure = document, measure
        self._paper = find_paper(document.paper)
        self._size = max(self._paper.type_size, _LARGE_TYPE * document.large_print)
        self._is_book = document.cover is not None
        self._names_pages = document.answers and (self._is_book or document.press)
        self._chapters = [self._chapter(section) for section in document.sections]
        self._lay_out()
        # A thicker book needs a wider gutter, which may make it thicker still.
        while document.press and (paper := self._paper.bound(self._number + self._number % 2)) != self._paper:
            self._paper = paper
            self._lay_out()

    def pages(self) -> Iterator[Page]:
        if self._is_book:
            motif = [section.entries[0].item.scene() for section in self._document.sections if section.entries]
            yield from front_pages(self._document, self._paper, self._size, self._listings, motif, self._measure)
        numbered = list(enumerate(self._leaves, self._front + 1))
        page_of = {(spot.entry.number, spot.is_answer): number for number, leaf in numbered for spot in leaf.spots}
        for number, leaf in numbered:
            page = replace(leaf.page, pictures=[*leaf.page.pictures], labels=[])
            if not leaf.is_blank:
                self._furnish(page, number, leaf.head)
            page.labels += leaf.page.labels
            for spot in leaf.spots:
                self._draw(page, spot, page_of.get((spot.entry.number, not spot.is_answer)))
            yield page

    @property
    def _number(self) -> int:
        """That of the last page so far."""
        return self._front + len(self._leaves)

    def _chapter(self, section: Section) -> _Chapter:
        document, entries = self._document, section.entries
        if not self._is_book:
            of_one_kind = section.common_label() and all(isinstance(entry.item, Puzzle) for entry in entries)
            rules = rules_for(entries) if of_one_kind else ""
            section = replace(section, heading=document.title or section.common_label(), text=rules)
        if not entries:
            return _Chapter(section, None, None)
        board = Typical.of((entry.item.scene() for entry in self._sample(entries)), document.letters, document.press)
        if not (document.answers and (answered := to_be_answered(entries))):
            return _Chapter(section, board, None)
        scenes = ((entry.answer or entry.item).scene() for entry in self._sample(answered))
        return _Chapter(section, board, Typical.of(scenes, document.letters, document.press, share=1))

    def _sample(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        """The entries that decide a layout. A press allows no exception, so for it that is all of them."""
        chosen = sorted({index * len(entries) // _SAMPLES for index in range(_SAMPLES)})
        return entries if self._document.press else [entries[index] for index in chosen]

    def _lay_out(self) -> None:
        listed = len(self._chapters) + any(chapter.answer for chapter in self._chapters)
        self._front = front_page_count(listed, self._paper, self._size) if self._is_book else 0
        self._leaves: list[_Leaf] = []
        self._listings: list[Listing] = []
        self.faults: list[str] = []
        answered = []
        for section, board, answer in self._chapters:
            area = self._open(section)
            if board is not None:
                arrangement = self._place_puzzles(section, board, area)
                answered += [(section, answer, arrangement)] if answer else []
        if answered:
            self._place_answers(answered)

    def _open(self, section: Section, is_answers: bool = False) -> Box | None:
        """Begin a chapter with its heading and text. Returns the room under them, unless they take whole pages."""
        if self._is_book and self._number % 2:
            self._turn("")
            self._leaves[-1].is_blank = True
        self._listings.append(Listing(section.heading, section.summary(), self._number + 1))
        before = len(self._leaves)
        if is_answers or (section.entries and not section.primers):
            prose = self._prose(section.heading)
            if section.heading or section.text:
                prose.banner(section.heading, self._paper.type_size * 2.2)
                prose.text(section.text, self._size * (1.15 if self._document.large_print else 0.95))
            rest = prose.rest()
            if len(self._leaves) == before + 1 and rest.height >= self._paper.area(1).height * 0.65:
                gap = self._size * 0.6 * bool(section.text)
                return rest._replace(top=rest.top + gap, height=rest.height - gap)
            del self._leaves[before:]
        prose = self._prose(section.heading)
        prose.opening(section.heading, section.summary())
        prose.text(section.text)
        for primer in section.primers:
            prose.primer(primer)
        return None

    def _prose(self, heading: str) -> Prose:
        return Prose(*self._turn(""), lambda: self._turn(heading), self._size, self._document, self._measure)

    def _turn(self, head: str) -> tuple[Page, Box]:
        self._leaves.append(_Leaf(Page(self._paper.width, self._paper.height), head))
        return self._leaves[-1].page, self._paper.area(self._number)

    def _setting(self, section: Section, area: Box) -> Setting:
        is_large = self._document.large_print or section.rows == section.columns == 1
        size = max(self._size, _LARGE_TYPE * is_large)
        return Setting(area, size, self._document.press, is_large, self._names_pages)

    def _place_puzzles(self, section: Section, board: Typical, first: Box | None) -> Arrangement:
        # Every page of a section takes its size of board from the first, which has the least room.
        setting = self._setting(section, first or self._paper.area(1))
        whole = setting._replace(area=self._paper.area(1))
        if not setting.has_room_for(board) and whole.has_room_for(board):
            first, setting = None, whole
        arrangement = arrange_puzzles(board, len(section.entries), setting, section.rows, section.columns)
        if arrangement.rows < (section.rows or 0) or arrangement.columns < (section.columns or 0):
            self.faults.append(
                f"{section.summary().partition(':')[0].lower()} came to {arrangement.rows} down and "
                f"{arrangement.columns} across, since more to a page would be too small for a press"
            )
        mixed = not section.common_label()
        cell = _largest_cell(section, arrangement, setting)
        height = arrangement.height_of(board)
        for index, on_page in enumerate(batches(section.entries, arrangement.per_page)):
            area = first if first and not index else self._turn(section.heading)[1]
            pitch = min(arrangement.pitch(area), height + 4 * arrangement.gap)
            # In a book, spare height is shared above and below; a sheet's boards follow its rules.
            spare = max(area.height - pitch * (arrangement.rows - 1) - height, 0)
            drop = spare * 0.4 if setting.large or (self._is_book and not mixed) else 0
            for row, batch in enumerate(batches(on_page, arrangement.columns)):
                indent, top = (arrangement.columns - len(batch)) / 2, area.top + drop + row * pitch
                tall = area.bottom - top if row == arrangement.rows - 1 else pitch - arrangement.row_gap
                for column, entry in enumerate(batch):
                    slot = arrangement.slot(area, indent + column, top, tall)
                    self._leaves[-1].spots.append(_Spot(entry, slot, cell, arrangement.type_size, name_kind=mixed))
        return arrangement

    def _place_answers(self, answered: list[tuple[Section, Typical, Arrangement]]) -> None:
        """Rows of answers flow on from one section to the next, so that short sections waste no paper."""
        area = self._open(Section((), _ANSWERS), is_answers=True) or self._turn(_ANSWERS)[1]
        above = self._size * _SUBHEADING_HEIGHT if self._is_book and len(answered) > 1 else 0
        room, top, heading = area._replace(height=area.height - above), area.top, None
        for section, board, puzzles in answered:
            setting = self._setting(section, room)
            setting = setting._replace(type_size=setting.type_size * (1 if setting.large else 0.85), footnotes=False)
            arrangement = arrange_answers(board, puzzles, setting)
            height, cell = min(arrangement.height_of(board), room.height), _largest_cell(section, arrangement, setting)
            pitch = min(max(arrangement.pitch(room), height + arrangement.row_gap), height + arrangement.gap * 1.2)
            for batch in batches(to_be_answered(section.entries), arrangement.columns):
                is_new = bool(above) and section.heading != heading
                if top > area.top and top + above * is_new + height > area.bottom + 1e-6:
                    area = self._turn(_ANSWERS)[1]
                    top = area.top
                if is_new:
                    heading = section.heading
                    self._subheading(heading, area._replace(top=top))
                    top += above
                for column, entry in enumerate(batch):
                    slot = arrangement.slot(area, column, top, height)
                    self._leaves[-1].spots.append(_Spot(entry, slot, cell, arrangement.type_size, True))
                top += pitch

    def _subheading(self, heading: str, area: Box) -> None:
        page = self._leaves[-1].page
        lines, size = fit(
            self._shortened(heading, area.width * 0.85, self._size),
            area.width,
            self._size * 1.25,
            self._measure,
            bold=True,
        )
        page.labels += [Label(line, area.left, area.top + self._size * 1.5, size, bold=True) for line in lines]
        page.rule(area.left, area.right, area.top + self._size * 2.1, 0.5, GRID_INK)

    def _draw(self, page: Page, spot: _Spot, other_page: int | None) -> None:
        entry, letters, press = spot.entry, self._document.letters, self._document.press
        other_page = other_page if self._names_pages else None
        if spot.is_answer:
            board = answer_board(entry, letters, press=press)
            board = board._replace(note=f"page {other_page}") if other_page and not board.note else board
        else:
            board = puzzle_board(entry, letters, not isinstance(entry.item, Figure), spot.name_kind, press)
            board = board._replace(footnote=f"Answer on page {other_page}") if other_page else board
        cell = max(spot.cell, least_scale_of(board.picture)) if press else spot.cell
        draw_board(page, board, spot.slot, cell, spot.type_size, self._measure)

    def _furnish(self, page: Page, number: int, head: str) -> None:
        """The page's number at its outer foot, and its running head: the chapter, and on the left the book's title."""
        area, unit = self._paper.area(number), self._paper.type_size
        size = min(self._size * NOTE_SIZE, unit * 1.3)
        x, align = _outer_edge(area, number)
        page.labels.append(Label(str(number), x, area.bottom + unit * 2.8, size * 1.1, align, bold=self._is_book))
        if not head:
            return
        y, head = area.top - unit * 2.2, self._shortened(head, area.width * (0.48 if self._is_book else 1), size)
        page.labels.append(Label(head, x, y, size, align, fill=QUIET_INK))
        if self._is_book and not number % 2:
            title = self._shortened(self._document.title, area.width * 0.48, size)
            page.labels.append(Label(title, area.right, y, size, "right", fill=QUIET_INK))
        page.rule(area.left, area.right, area.top - unit * 1.6, 0.4, GRID_INK)

    def _shortened(self, text: str, width: float, size: float) -> str:
        """A heading that is only being repeated is cut if it is long, not shrunk."""
        text = one_line(text)
        while self._measure(text, False) * size > width:
            text = text[: min(len(text) - 2, len(text) * 9 // 10)].rstrip() + "\u2026"
        return text


def _largest_cell(section: Section, arrangement: Arrangement, setting: Setting) -> float:
    """Boards of one kind look best at one scale; among mixed kinds the small ones may grow."""
    if setting.large and (arrangement.per_page == 1 or not section.common_label()):
        return inf
    return arrangement.cell if section.common_label() else min(arrangement.cell * GROWTH, LARGEST_CELL)


def _outer_edge(area: Box, number: int) -> tuple[float, Align]:
    return (area.right, "right") if number % 2 else (area.left, "left")
