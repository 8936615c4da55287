"""What an output format is asked to write."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from puzzlecore.core.puzzle import Puzzle, Solution
from puzzlecore.core.scene import Scene


@runtime_checkable
class Drawable(Protocol):
    """A Puzzle, a Solution, or anything else that describes itself, such as a tour."""

    def scene(self) -> Scene: ...

    def to_text(self) -> str: ...


@dataclass(frozen=True)
class Entry:
    """One item, numbered from 1. `answer` is there for a puzzle that has one, where answers are asked for."""

    item: Drawable
    number: int
    answer: Solution | None = None

    @property
    def puzzle(self) -> Puzzle | None:
        """The item, or the puzzle that it solves."""
        subject = self.item.puzzle if isinstance(self.item, Solution) else self.item
        return subject if isinstance(subject, Puzzle) else None

    @property
    def title(self) -> str:
        return str(getattr(self.puzzle or self.item, "title", ""))

    @property
    def difficulty(self) -> str:
        return str(getattr(self.puzzle or self.item, "difficulty", ""))


@dataclass(frozen=True)
class Section:
    """Entries that share a page layout. In a book a section also has a heading and its rules."""

    entries: tuple[Entry, ...]
    heading: str = ""
    rules: str = ""
    rows: int | None = None
    columns: int | None = None


@dataclass(frozen=True)
class Cover:
    """A book's front pages: with one, a PDF opens on a title page and the contents."""

    subtitle: str = ""
    author: str = ""
    imprint: str = ""


@dataclass(frozen=True)
class Document:
    """The sections, and the options of `save`. A format ignores the options that mean nothing to it."""

    sections: tuple[Section, ...]
    title: str = ""
    answers: bool = False
    paper: str = "a4"
    letters: bool = False
    format: str | None = None
    font: str | None = None
    cover: Cover | None = None

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]
