"""From a caller's items and options to a written file."""

from __future__ import annotations

import errno
import os
import sys
import warnings
from collections.abc import Iterable
from dataclasses import replace
from importlib.util import find_spec
from io import BytesIO
from types import ModuleType
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, PuzzleWarning, quoted, unknown_name
from puzzlecore.core.files import replacing
from puzzlecore.core.limits import whole_number
from puzzlecore.core.puzzle import Grid, Hint, Puzzle
from puzzlecore.core.registry import renderer
from puzzlecore.core.running import Run
from puzzlecore.render.document import Document, Drawable, Entry, Help, Printed, Section
from puzzlecore.render.lessons import of_hint, of_solution
from puzzlecore.render.lettering import one_line
from puzzlecore.render.limits import MAX_ROWS_OR_COLUMNS, MAX_TITLE_LETTERS
from puzzlecore.render.paper import find_paper

if TYPE_CHECKING:
    from puzzlecore.core.files import FilePath

PICTURES = (".pdf", ".png", ".svg")


def save(
    items: Drawable | Iterable[Drawable],
    path: FilePath,
    *,
    answers: bool = False,
    explain: bool = False,
    title: str = "",
    paper: str = "a4",
    rows: int | None = None,
    columns: int | None = None,
    letters: bool = False,
    press: bool = False,
    large_print: bool = False,
    hints: bool = True,
    explorer: bool = False,
    reveal: bool = False,
    format: str | None = None,
    font: FilePath | None = None,
    timeout: float | None = None,
) -> None:
    """Write puzzles, solutions or tours in the format that the suffix of `path` names.

    `answers` adds each puzzle's solution, with `timeout` seconds to find each, or its hints for .html. `rows` and
    `columns` say how many boards go on a page, `letters` marks pieces with their letters, `format` is a kind's exchange
    format for .txt, and `font` is a TrueType file for the lettering. `explain` draws each puzzle's solution step by
    step, as .pdf, .png or .svg. For .pdf, `press` keeps to a print service's guidelines, and `large_print` fills each
    page with a board. For .html, `hints=False` leaves the hints out, and `explorer` and `reveal` add those tabs, which
    show the answers of path puzzles and of Zukei.
    """
    check_save(path, title=title, paper=paper, rows=rows, columns=columns, font=font)
    section = Section(_entries(items), rows=rows, columns=columns)
    font = None if font is None else os.fspath(font)
    document = Document((section,), title, answers, paper, letters, format, font, press=press, large_print=large_print)
    document = replace(document, help=Help(hints, explorer, reveal))
    write_document(_explained(document, path, timeout) if explain else document, path, timeout)


def save_hint(puzzle: Puzzle, hint: Hint, so_far: Grid | None, path: FilePath) -> None:
    """The hint's picture over its words, as one of the PICTURES."""
    write_document(Document((), letters=True, lessons=(of_hint(puzzle, hint, so_far),)), path)


def saved_text(
    items: Drawable | Iterable[Drawable], suffix: str = ".txt", *, answers: bool = False, format: str | None = None
) -> str:
    """What `save` would put in a .txt or .json file."""
    document = Document((Section(_entries(items)),), answers=answers, format=format)
    file = BytesIO()
    _format_for(f"saved{suffix}").write(_answered(document, None), file)
    return file.getvalue().decode()


def write_document(document: Document, path: FilePath, timeout: float | None = None) -> int:
    """Find the answers that `document` asks for, and write it. Returns its pages, or 0 for a format that has none."""
    write = _format_for(path).write
    document = replace(_answered(document, timeout), timeout=timeout)
    with replacing(path) as file:
        printed: Printed = write(document, file) or Printed(0)
    for fault in printed.faults:
        warnings.warn(f"{os.fspath(path)} is written, but {fault}", PuzzleWarning, stacklevel=3)
    unsolved = [str(entry.number) for entry in document.entries if isinstance(entry.item, Puzzle) and not entry.answer]
    if document.answers and unsolved:
        numbers = ", ".join(unsolved[:10]) + (", ..." if unsolved[10:] else "")
        which = f"puzzles {numbers} have" if unsolved[1:] else f"puzzle {numbers} has"
        warnings.warn(f"{os.fspath(path)} is written, but {which} no solution", PuzzleWarning, stacklevel=3)
    return printed.pages


def check_save(
    path: FilePath,
    *texts: str,
    title: str = "",
    paper: str = "a4",
    rows: int | None = None,
    columns: int | None = None,
    font: FilePath | None = None,
    **_: object,
) -> None:
    """Refuse now what `save` would refuse, before long work goes into its items. `texts` are to be printed too."""
    module = _format_for(path)
    find_paper(paper)
    if not isinstance(title, str):
        raise PuzzleError(f"a title is text, not {quoted(title)}")
    whole_number(len(title), "the title's length", most=MAX_TITLE_LETTERS)
    for what, boards in (("rows", rows), ("columns", columns)):
        if boards is not None:
            whole_number(boards, what, 1, MAX_ROWS_OR_COLUMNS)
    if getattr(module, "DRAWS_LETTERS", False):
        from puzzlecore.render.fonts import Fonts

        fonts = Fonts(None if font is None else os.fspath(font))
        for text in (title, *texts):
            fonts.measure(one_line(text), False)
    if not os.path.isdir(os.path.dirname(os.path.abspath(path))):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))


def suffixes() -> list[str]:
    """The suffixes that `save` knows, each with its dot."""
    import pkgutil

    names = (module.name for module in pkgutil.iter_modules(sys.modules["puzzlecore.render"].__path__))
    return [f".{name}" for name in names if hasattr(renderer(name), "write")]


def _format_for(path: FilePath) -> ModuleType:
    name = os.path.splitext(path)[1][1:].lower()
    if name.isalnum() and find_spec(f"puzzlecore.render.{name}") and hasattr(renderer(name), "write"):
        return renderer(name)
    if not name:
        raise PuzzleError(f"the file's name needs a suffix: one of {', '.join(suffixes())}", os.fspath(path))
    raise PuzzleError(unknown_name("suffix", f".{name}", suffixes()), os.fspath(path))


def _entries(items: Drawable | Iterable[Drawable]) -> tuple[Entry, ...]:
    several = isinstance(items, Iterable) and not isinstance(items, (Drawable, str, bytes))
    listed: Any = items if several else [items]
    entries = []
    for number, given in enumerate(listed, 1):
        item = (
            given.puzzle() if callable(getattr(given, "puzzle", None)) else given
        )  # a game stands for its empty board
        if not (hasattr(item, "scene") and hasattr(item, "to_text")):
            raise PuzzleError(f"only puzzles, solutions and tours can be saved, not {quoted(item)}")
        entries.append(Entry(item, number))
    if not entries:
        raise PuzzleError("there is nothing to save")
    return tuple(entries)


def _explained(document: Document, path: FilePath, timeout: float | None) -> Document:
    if not os.fspath(path).lower().endswith(PICTURES):
        raise PuzzleError(f"an illustrated solution is one of {', '.join(PICTURES)}", os.fspath(path))
    taught, entries = [], document.entries
    for entry in entries:
        if entry.puzzle is None:
            raise PuzzleError(f"only a puzzle's solution can be explained, not {quoted(entry.item)}")
        number = entry.number if len(entries) > 1 else None
        taught.append(of_solution(entry.puzzle, Run(timeout), document.title, number))
    return replace(document, answers=False, lessons=tuple(taught))


def _answered(document: Document, timeout: float | None) -> Document:
    def answered(entry: Entry) -> Entry:
        return replace(entry, answer=entry.item.solve(timeout=timeout)) if isinstance(entry.item, Puzzle) else entry

    if not document.answers:
        return document
    sections = (replace(section, entries=tuple(map(answered, section.entries))) for section in document.sections)
    return replace(document, sections=tuple(sections))
