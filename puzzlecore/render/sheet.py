"""One board or many on a single page that is just large enough, measured in pixels."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, sqrt

from puzzlecore.core.errors import PuzzleError
from puzzlecore.render.boards import (
    CAPTION_HEIGHT,
    Board,
    answer_board,
    batches,
    draw_board,
    puzzle_board,
    to_be_answered,
)
from puzzlecore.render.document import Document
from puzzlecore.render.lesson_pages import lesson_sheet
from puzzlecore.render.lettering import Measure, fit
from puzzlecore.render.limits import MAX_SHEET_BOARDS
from puzzlecore.render.page import Box, Label, Page, Picture

CELL_PIXELS = 40
_MARGIN = 12
_GAP = 32
_SMALLEST_SLOT = 160


def lone_picture(picture: Picture, cell: float = CELL_PIXELS) -> Page:
    margin = _MARGIN * cell / CELL_PIXELS
    page = Page(picture.box.width * cell + 2 * margin, picture.box.height * cell + 2 * margin)
    page.place(picture, margin, margin, cell)
    return page


def sheet(document: Document, measure: Measure) -> Page:
    if document.lessons:
        return lesson_sheet(document, measure)
    entries = document.entries
    if len(entries) > MAX_SHEET_BOARDS:
        raise PuzzleError(f"one picture holds at most {MAX_SHEET_BOARDS} boards, not {len(entries)}; save a .pdf")
    several = len(entries) > 1
    name_kinds = len({entry.label for entry in entries}) > 1
    boards = [puzzle_board(entry, document.letters, several, name_kinds) for entry in entries]
    solved = to_be_answered(entries) if document.answers else []
    answers = [answer_board(entry, document.letters, several) for entry in solved]
    if not (several or answers or document.title or boards[0].title):
        return lone_picture(boards[0].picture)
    rows, columns = document.sections[0].rows, document.sections[0].columns
    if answers and not several:
        boards, answers = [*boards, answers[0]._replace(title="Answer")], []
        columns = columns or (None if rows else 2)
    width = max(_SMALLEST_SLOT, *(board.picture.box.width * CELL_PIXELS for board in boards + answers))
    height = max(board.picture.box.height * CELL_PIXELS for board in boards + answers)
    if columns is None:
        columns = ceil(len(boards) / rows) if rows else ceil(sqrt(len(boards) * height / width))
    columns = min(columns, len(boards))
    size = max(15, width / 28)
    gap = _GAP * size / 15
    page = Page(columns * (width + gap) + gap, gap * 0.75)

    def add_heading(text: str, scale: float) -> None:
        lines, fitted = fit(text, page.width - 2 * gap, size * scale, measure, bold=True, lines=3)
        for line in lines:
            page.labels.append(Label(line, page.width / 2, page.height + fitted, fitted, "centre", bold=True))
            page.height += fitted * 1.3
        page.height += gap / 2 if lines else 0

    def add_row(row: Sequence[Board]) -> None:
        tall = max(board.picture.box.height for board in row) * CELL_PIXELS + CAPTION_HEIGHT * size
        for column, board in enumerate(row):
            slot = Box(gap + column * (width + gap), page.height, width, tall)
            draw_board(page, board, slot, CELL_PIXELS, size, measure)
        page.height += tall + gap * 0.75

    for heading, scale, group in ((document.title, 1.7, boards), ("Answers" if answers else "", 1.3, answers)):
        add_heading(heading, scale)
        for row in batches(group, columns):
            add_row(row)
    page.height += gap / 4
    return page
