"""Captioned boards in rows and columns: the layout that sheets and PDF pages share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from puzzlecore.core.puzzle import Puzzle
from puzzlecore.render.document import Entry
from puzzlecore.render.lettering import Measure, fit, one_line
from puzzlecore.render.page import Box, Label, Page, Picture

T = TypeVar("T")

QUIET_INK = "#666666"
CAPTION_HEIGHT, FOOTNOTE_HEIGHT, NOTE_SIZE = 1.85, 1.4, 0.85  # in font sizes


class Board(NamedTuple):
    """A picture under its caption: number and title on the left, a note on the right. A footnote goes below."""

    picture: Picture
    number: str
    title: str
    note: str
    footnote: str = ""


def puzzle_board(
    entry: Entry, letters: bool, numbered: bool = True, name_kind: bool = False, press: bool = False
) -> Board:
    picture = Picture.of(entry.item.scene(), letters, press)
    difficulty = entry.difficulty[:1].upper() + entry.difficulty[1:]
    title = entry.title or (entry.label if name_kind else "")
    return Board(picture, str(entry.number) if numbered else "", title, difficulty)


def answer_board(entry: Entry, letters: bool, numbered: bool = True, press: bool = False) -> Board:
    scene = (entry.answer or entry.item).scene()
    note = "" if entry.answer else "No solution"
    return Board(Picture.of(scene, letters, press), str(entry.number) if numbered else "", "", note)


def to_be_answered(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if isinstance(entry.item, Puzzle)]


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))


def draw_board(page: Page, board: Board, slot: Box, largest_scale: float, size: float, measure: Measure) -> None:
    """Draw the board at the top of `slot`, centred across it, under a caption in type of `size`."""
    box, caption = board.picture.box, CAPTION_HEIGHT * size
    foot = FOOTNOTE_HEIGHT * size if board.footnote else 0
    scale = min(largest_scale, slot.width / box.width, (slot.height - caption - foot) / box.height)
    page.place(board.picture, slot.left + (slot.width - box.width * scale) / 2, slot.top + caption, scale)
    # The caption is as wide as the board, unless it needs more of the slot.
    number_width = (measure(board.number, True) + 0.6) * size if board.number else 0
    note_size = size * NOTE_SIZE
    note_width = measure(one_line(board.note), False) * note_size + size if board.note else 0
    title_width = measure(one_line(board.title), False) * size
    width = min(slot.width, max(box.width * scale, number_width + title_width + note_width))
    left, baseline = slot.left + (slot.width - width) / 2, slot.top + size * 1.1
    if board.number:
        page.labels.append(Label(board.number, left, baseline, size, bold=True))
    footnotes, fitted = fit(board.footnote, slot.width, note_size, measure)
    right = max(left + width, slot.left + measure(board.footnote, False) * fitted)
    below = slot.top + caption + box.height * scale + foot * 0.88
    page.labels += [Label(line, right, below, fitted, "right", fill=QUIET_INK) for line in footnotes]
    room = max(width - number_width, width / 4)
    note_width = min(note_width, room / 2 if board.title else room)
    notes, note_size = fit(board.note, max(note_width - size * 0.4, note_width * 0.7), note_size, measure)
    page.labels += [Label(note, left + width, baseline, note_size, "right", fill=QUIET_INK) for note in notes]
    room -= note_width
    if title_width * NOTE_SIZE <= room:
        lines, title_size = fit(board.title, room, size, measure)
    else:
        lines, title_size = fit(board.title, room, size, measure, lines=2)
    for up, line in enumerate(reversed(lines)):
        page.labels.append(Label(line, left + number_width, baseline - up * title_size * 1.15, title_size))
