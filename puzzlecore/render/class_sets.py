"""Dealing puzzles out to a class, so that every sheet has the same mix."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, BinaryIO

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.files import replacing
from puzzlecore.core.limits import whole_number
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.render.document import Document, Entry, Section
from puzzlecore.render.limits import MAX_SHEETS
from puzzlecore.render.saving import check_save

if TYPE_CHECKING:
    from puzzlecore.core.files import FilePath


def save_sheets(
    puzzles: Iterable[Puzzle],
    path: FilePath,
    sheets: int,
    *,
    answers: bool = True,
    title: str = "",
    paper: str = "a4",
    rows: int | None = None,
    columns: int | None = None,
    letters: bool = False,
    font: FilePath | None = None,
    timeout: float | None = None,
) -> None:
    """Write a class set as a PDF: the puzzles dealt out to so many `sheets`, and with `answers` a key.

    Every sheet gets an equal share of each kind and level. The other options are those of `save`.
    """
    if not os.fspath(path).lower().endswith(".pdf"):
        raise PuzzleError("a class set is a PDF, so its name ends in .pdf", os.fspath(path))
    check_save(path, title=title, paper=paper, rows=rows, columns=columns, font=font)
    hands = _dealt(puzzles, whole_number(sheets, "the number of sheets", 1, MAX_SHEETS))
    sections = []
    for number, hand in enumerate(hands, 1):
        entries = tuple(Entry(it, at, it.solve(timeout=timeout) if answers else None) for at, it in enumerate(hand, 1))
        if answers and (unsolved := next((entry for entry in entries if entry.answer is None), None)):
            raise PuzzleError(f"this {unsolved.label} has no solution for the key: {quoted(unsolved.item.to_text())}")
        sections.append(Section(entries, f"Sheet {number}", rows=rows, columns=columns))
    font = None if font is None else os.fspath(font)
    with replacing(path) as file:
        _write(Document(tuple(sections), title, answers, paper, letters, font=font), file)


def _write(document: Document, file: BinaryIO) -> None:
    from puzzlecore.render.class_pages import ClassPages
    from puzzlecore.render.fonts import Fonts
    from puzzlecore.render.pdf_file import PdfFile

    fonts = Fonts(document.font)
    pdf = PdfFile(file, fonts, document.title)
    for page in ClassPages(document, fonts.measure).pages():
        pdf.add(page)
    pdf.save()


def _dealt(puzzles: Iterable[Puzzle], sheets: int) -> list[list[Puzzle]]:
    """Kinds come in the order in which they are first met, and each kind's levels from the easiest."""
    piles: dict[str, dict[str, list[Puzzle]]] = {}
    seen: dict[tuple[str, Hashable], int] = {}
    for number, puzzle in enumerate(puzzles if isinstance(puzzles, Iterable) else [puzzles], 1):
        if not isinstance(puzzle, Puzzle):
            raise PuzzleError(f"only puzzles can be dealt out to sheets, not {quoted(puzzle)}")
        if (first := seen.setdefault((puzzle.kind, puzzle._fingerprint()), number)) != number:
            raise PuzzleError(f"puzzles {first} and {number} are the same, up to symmetry; leave one out")
        piles.setdefault(puzzle._kind().label, {}).setdefault(puzzle.difficulty, []).append(puzzle)
    if not piles:
        raise PuzzleError("there is nothing to save")
    hands: list[list[Puzzle]] = [[] for _ in range(sheets)]
    for label, levels in piles.items():
        for pile in sorted(levels.values(), key=lambda pile: _rank(pile[0])):
            if len(pile) % sheets:
                what = f"{pile[0].difficulty} {label}".strip()
                raise PuzzleError(
                    f"{sheets} sheets cannot share the {what} puzzles equally: there are {len(pile)}, "
                    f"so add {-len(pile) % sheets} or leave out {len(pile) % sheets}"
                )
            for index, hand in enumerate(hands):
                hand += pile[index::sheets]
    return hands


def _rank(puzzle: Puzzle) -> int:
    levels = puzzle._kind().difficulties
    return levels.index(puzzle.difficulty) if puzzle.difficulty in levels else len(levels)
