"""A class set as pages: each section is one pupil's sheet, and the key at the back goes sheet by sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from puzzlecore.core.scene import GRID_INK
from puzzlecore.render.arranging import Arrangement, Setting, Typical
from puzzlecore.render.boards import QUIET_INK, answer_board, batches, draw_board, puzzle_board
from puzzlecore.render.document import Document, Section
from puzzlecore.render.instructions import rules_for
from puzzlecore.render.lettering import LEADING, Measure, fit, paragraphs, wrap
from puzzlecore.render.page import Box, Label, Page
from puzzlecore.render.paper import find_paper

# The least cell and the least type, in points: enough for a pupil's pencil, and for a teacher's eye.
_TO_WRITE_IN, _TO_READ = (17, 6), (10, 4.5)
_HEAD_HEIGHT = 6.6  # the title and the line for a name, in font sizes
_KEY_HEAD_HEIGHT, _KEY_LABEL_HEIGHT = 4, 2.6
_MOST_ACROSS = 8
_SHEETS_SAMPLED = 8
_MOST_GROWTH = 2


class _Layout(NamedTuple):
    """How a page is set. At a `roominess` of 1 the tightest of its boards is just large enough."""

    roominess: float
    boards: int
    grid: Arrangement
    area: Box


class ClassPages:
    def __init__(self, document: Document, measure: Measure) -> None:
        self._document, self._measure = document, measure
        self._paper = paper = find_paper(document.paper)
        self._size = paper.type_size
        # Loose sheets have no binding, running head or folio, so their margins are even.
        side = (paper.inner + paper.outer) / 2 * 0.9
        self._area = Box(side, side, paper.width - 2 * side, paper.height - 2 * side)
        self._sheets = document.sections
        self._kinds = list(dict.fromkeys(entry.label for entry in self._sheets[0].entries))
        self._is_grid_given = bool(self._sheets[0].rows and self._sheets[0].columns)
        self._title = document.title or (self._kinds[0] if len(self._kinds) == 1 else "Puzzles")

    def pages(self) -> Iterator[Page]:
        """Every sheet has the same layout, and so the same number of pages."""
        rules = [self._rules(sheet) for sheet in self._sheets]
        below = max(labels[-1].baseline for labels in rules) - self._area.top + self._size * 1.8
        areas = _below(self._area, below), _below(self._area, _HEAD_HEIGHT * self._size)
        layouts = list(self._layouts(*areas))
        for sheet, its_rules in zip(self._sheets, rules, strict=True):
            yield from self._sheet_pages(sheet, its_rules, layouts)
        if self._document.answers:
            yield from self._key_pages()

    def _rules(self, sheet: Section) -> list[Label]:
        """Under the line for a name, with the name of each kind in bold."""
        text, area, labels = rules_for(sheet.entries), self._area, []
        width = area.width - self._size * 1.5  # bold type takes the rest
        _, size = paragraphs(text, width, area.height * 0.4, self._size, self._measure)
        y = area.top + (_HEAD_HEIGHT - 0.4) * self._size
        for paragraph in text.splitlines():
            for index, line in enumerate(wrap(paragraph, width, size, self._measure)):
                y += size * LEADING
                kind = "" if index else next((it for it in self._kinds if line.startswith((f"{it}:", f"{it},"))), "")
                labels += [Label(kind, area.left, y, size, bold=True)] if kind else []
                labels.append(Label(line[len(kind) :], area.left + self._measure(kind, True) * size, y, size))
            y += size * 0.35
        return labels

    def _typical(self, answers: bool) -> list[Typical]:
        """What the boards in each place of a sheet are like, since each is drawn at a scale of its own."""
        places = zip(*(sheet.entries for sheet in self._sheets[:_SHEETS_SAMPLED]), strict=True)
        scenes = ([((answers and entry.answer) or entry.item).scene() for entry in place] for place in places)
        return [Typical.of(each, self._document.letters, False, share=1) for each in scenes]

    def _layouts(self, area: Box, later_area: Box) -> Iterator[_Layout]:
        """Each page takes as many boards as leave room to write."""
        boards, first = self._typical(answers=False), 0
        while first < len(boards):
            left = boards[first:]
            layouts = (self._roomiest(left[:count], area) for count in range(len(left), 0, -1))
            chosen = next(it for it in layouts if it and (it.roominess >= 1 or it.boards == 1 or self._is_grid_given))
            yield chosen
            first, area = first + chosen.boards, later_area

    def _roomiest(self, boards: Sequence[Typical], area: Box) -> _Layout | None:
        """The grid in which the tightest of the boards is largest, or None if the given one cannot hold them."""
        sheet, setting, count = self._sheets[0], Setting(area, self._size), len(boards)
        layouts = []
        for columns in [sheet.columns] if sheet.columns else range(1, min(count, _MOST_ACROSS) + 1):
            if (rows := sheet.rows or ceil(count / columns)) * columns >= count:
                each = {board: setting.arranged(board, rows, columns) for board in set(boards)}
                roominess = min(grid.cell / board.scale_for(*_TO_WRITE_IN) for board, grid in each.items())
                layouts.append(_Layout(roominess, count, max(each.values(), key=lambda grid: grid.cell), area))
        return max(layouts, key=lambda layout: layout.roominess, default=None)

    def _sheet_pages(self, sheet: Section, rules: list[Label], layouts: Sequence[_Layout]) -> Iterator[Page]:
        waiting = iter(sheet.entries)
        for index, (_, count, layout, area) in enumerate(layouts):
            entries = list(islice(waiting, count))
            page = self._headed(self._title, sheet.heading + f", page {index + 1}" * (len(layouts) > 1))
            self._name_and_date(page)
            if not index:
                page.bookmark = sheet.heading
                page.labels += rules
            pitch = layout.pitch(area)
            for row, batch in enumerate(batches(entries, layout.columns)):
                for column, entry in enumerate(batch):
                    place = column + (layout.columns - len(batch)) / 2
                    slot = layout.slot(area, place, area.top + row * pitch, pitch - layout.row_gap)
                    board = puzzle_board(entry, self._document.letters, name_kind=len(self._kinds) > 1)
                    draw_board(page, board, slot, layout.cell, layout.type_size, self._measure)
            yield page

    def _key_pages(self) -> Iterator[Page]:
        """A sheet's answers stay on one page, unless they need more than a page."""
        area, label = _below(self._area, _KEY_HEAD_HEIGHT * self._size), _KEY_LABEL_HEIGHT * self._size
        layout, height = self._key_layout(_below(area, label))
        page, top, pitch = self._headed(self._title, "Key"), area.top, height + layout.row_gap
        page.bookmark = "Key"
        for sheet in self._sheets:
            rows = list(batches(sheet.entries, layout.columns))
            for index, batch in enumerate(rows):
                needed = height if index else label + len(rows) * pitch - layout.row_gap
                if top > area.top and top + needed > area.bottom:
                    yield page
                    page, top = self._headed(self._title, "Key"), area.top
                if not index or top == area.top:
                    page.labels.append(Label(sheet.heading, area.left, top + label * 0.5, self._size * 1.1, bold=True))
                    page.rule(area.left, area.right, top + label * 0.72, 0.75, GRID_INK)
                    top += label
                for column, entry in enumerate(batch):
                    board, slot = answer_board(entry, self._document.letters), layout.slot(area, column, top, height)
                    draw_board(page, board, slot, layout.cell, layout.type_size, self._measure)
                top += pitch
        yield page

    def _key_layout(self, area: Box) -> tuple[Arrangement, float]:
        """Even rows, and the height of one: as many sheets to a page as stay readable, grown to fill it."""
        boards, setting = self._typical(answers=True), Setting(area, self._size * 0.85)
        count, label = len(self._sheets[0].entries), _KEY_LABEL_HEIGHT * self._size
        readable = (
            columns
            for columns in range(1, _MOST_ACROSS + 1)
            if all(setting.arranged(it, 1, columns).cell >= it.scale_for(*_TO_READ) for it in boards)
        )
        rows = ceil(count / max(readable, default=1))
        layouts = [setting.arranged(board, 1, ceil(count / rows)) for board in boards]
        layout = max(layouts, key=lambda each: each.cell)
        tallest = max(each.cell * board.box.height for each, board in zip(layouts, boards, strict=True))
        least = min(tallest, max(board.scale_for(*_TO_READ) * board.box.height for board in boards))
        spare = layout.words + layout.row_gap
        if not (per_page := int((area.height + label) / (label + rows * (least + spare)))):
            return layout, least + layout.words
        shared = ((area.height + label) / per_page - label) / rows - spare
        return layout, min(shared, tallest, least * _MOST_GROWTH) + layout.words

    def _headed(self, title: str, corner: str) -> Page:
        page, area, size = Page(self._paper.width, self._paper.height), self._area, self._size
        baseline, room = area.top + size * 1.7, area.width - (self._measure(corner, True) * 1.2 + 2) * size
        lines, fitted = fit(title, room, size * 2.1, self._measure, bold=True)
        page.labels += [Label(line, area.left, baseline, fitted, bold=True) for line in lines]
        page.labels.append(Label(corner, area.right, baseline, size * 1.2, "right", bold=True))
        page.rule(area.left, area.right, baseline + size * 0.8, 1.2)
        return page

    def _name_and_date(self, page: Page) -> None:
        area, size = self._area, self._size
        baseline, split = area.top + size * 5.3, area.left + area.width * 0.68
        for word, left, right in (("Name", area.left, split - size * 1.5), ("Date", split, area.right)):
            page.labels.append(Label(word, left, baseline, size))
            page.rule(left + (self._measure(word, False) + 0.6) * size, right, baseline + size * 0.15, 0.75, QUIET_INK)


def _below(area: Box, height: float) -> Box:
    return area._replace(top=area.top + height, height=area.height - height)
