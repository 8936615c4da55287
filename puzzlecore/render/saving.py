"""From a caller's items and options to a written file."""

from __future__ import annotations

import errno
import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, BinaryIO

from puzzlecore.core.errors import PuzzleError, PuzzleWarning, quoted, unknown_name
from puzzlecore.core.files import replacing
from puzzlecore.core.limits import whole_number
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.core.registry import renderer
from puzzlecore.render.document import Document, Drawable, Entry, Section
from puzzlecore.render.limits import MAX_ROWS_OR_COLUMNS
from puzzlecore.render.paper import find_paper

if TYPE_CHECKING:
    from puzzlecore.core.files import FilePath


def save(
    items: Drawable | Iterable[Drawable],
    path: FilePath,
    *,
    answers: bool = False,
    title: str = "",
    paper: str = "a4",
    rows: int | None = None,
    columns: int | None = None,
    letters: bool = False,
    format: str | None = None,
    font: FilePath | None = None,
    timeout: float | None = None,
) -> None:
    """Write puzzles, solutions or tours in the format that the suffix of `path` names.

    `answers` adds each puzzle's solution, with `timeout` seconds to find each. `rows` and `columns` say how many boards
    go on a page, `letters` marks pieces with their letters, `format` is a kind's exchange format for .txt, and `font`
    is a TrueType file for the lettering.
    """
    check_target(path)
    find_paper(paper)
    if not isinstance(title, str):
        raise PuzzleError(f"a title is text, not {quoted(title)}")
    rows, columns = boards_along(rows, "rows"), boards_along(columns, "columns")
    section = Section(_entries(items), rows=rows, columns=columns)
    font = None if font is None else os.fspath(font)
    write_document(Document((section,), title, answers, paper, letters, format, font), path, timeout)


def write_document(document: Document, path: FilePath, timeout: float | None = None) -> None:
    """Find the answers that `document` asks for, and write it."""
    write = _writer(path)
    if document.answers:
        document = replace(document, sections=tuple(_answered(section, timeout) for section in document.sections))
    with replacing(path) as file:
        write(document, file)
    unsolved = [str(entry.number) for entry in document.entries if isinstance(entry.item, Puzzle) and not entry.answer]
    if document.answers and unsolved:
        numbers = ", ".join(unsolved[:10]) + (", ..." if unsolved[10:] else "")
        which = f"puzzles {numbers} have" if unsolved[1:] else f"puzzle {numbers} has"
        warnings.warn(f"{os.fspath(path)} is written, but {which} no solution", PuzzleWarning, stacklevel=3)


def check_target(path: FilePath) -> None:
    """Refuse a path that `save` could not write, before long work goes into what it should hold."""
    _writer(path)
    if not os.path.isdir(os.path.dirname(os.path.abspath(path))):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))


def suffixes() -> list[str]:
    """The suffixes that `save` knows, each with its dot."""
    import pkgutil

    names = (module.name for module in pkgutil.iter_modules([os.path.dirname(__file__)]))
    return [f".{name}" for name in names if hasattr(renderer(name), "write")]


def boards_along(count: object, what: str) -> int | None:
    return None if count is None else whole_number(count, what, 1, MAX_ROWS_OR_COLUMNS)


def _writer(path: FilePath) -> Callable[[Document, BinaryIO], None]:
    name = os.path.splitext(path)[1][1:].lower()
    if name.isalnum() and find_spec(f"puzzlecore.render.{name}"):
        write: Callable[[Document, BinaryIO], None] | None = getattr(renderer(name), "write", None)
        if write is not None:
            return write
    if not name:
        raise PuzzleError(f"the file's name needs a suffix: one of {', '.join(suffixes())}", os.fspath(path))
    raise PuzzleError(unknown_name("suffix", f".{name}", suffixes()), os.fspath(path))


def _entries(items: Drawable | Iterable[Drawable]) -> tuple[Entry, ...]:
    several = isinstance(items, Iterable) and not isinstance(items, (Drawable, str, bytes))
    entries = []
    for number, item in enumerate(items if several else [items], 1):  # type: ignore[arg-type]
        if not (hasattr(item, "scene") and hasattr(item, "to_text")):
            raise PuzzleError(f"only puzzles, solutions and tours can be saved, not {quoted(item)}")
        entries.append(Entry(item, number))
    if not entries:
        raise PuzzleError("there is nothing to save")
    return tuple(entries)


def _answered(section: Section, timeout: float | None) -> Section:
    entries = (
        replace(entry, answer=entry.item.solve(timeout=timeout)) if isinstance(entry.item, Puzzle) else entry
        for entry in section.entries
    )
    return replace(section, entries=tuple(entries))
