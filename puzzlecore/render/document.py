"""What an output format is asked to write."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from puzzlecore.core.puzzle import Puzzle, Solution
from puzzlecore.core.scene import Scene

if TYPE_CHECKING:
    from puzzlecore.render.lessons import Lesson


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
    def label(self) -> str:
        """The name of its kind, as a reader would write it."""
        return self.puzzle._kind().label if self.puzzle else ""

    @property
    def title(self) -> str:
        return str(getattr(self.puzzle or self.item, "title", ""))

    @property
    def difficulty(self) -> str:
        return str(getattr(self.puzzle or self.item, "difficulty", ""))


class Primer(NamedTuple):
    """How to play one kind: its rules, and a small puzzle's solution to show them at work."""

    heading: str
    rules: str
    example: Solution | None = None


@dataclass(frozen=True)
class Section:
    """Entries that share a page layout. In a book they follow a heading, text and primers, and there may be none."""

    entries: tuple[Entry, ...]
    heading: str = ""
    text: str = ""
    rows: int | None = None
    columns: int | None = None
    primers: tuple[Primer, ...] = ()

    def common_label(self) -> str:
        """The name of the entries' kind, if they are all of one."""
        return _only({entry.label for entry in self.entries})

    def summary(self) -> str:
        """The entries' numbers and levels, as in "Puzzles 7-12: easy, hard"."""
        if not self.entries:
            return ""
        first, last = self.entries[0].number, self.entries[-1].number
        numbers = f"Puzzle {first}" if first == last else f"Puzzles {first}\u2013{last}"
        levels = dict.fromkeys(entry.difficulty for entry in self.entries if entry.difficulty)
        return f"{numbers}: {', '.join(levels)}" if levels else numbers


@dataclass(frozen=True)
class Cover:
    """A book's front pages: with one, a PDF opens on a title page and the contents."""

    subtitle: str = ""
    author: str = ""
    imprint: str = ""


class Help(NamedTuple):
    """What a play page may give away. The two tabs show a whole answer, so they also come with the answers."""

    hints: bool = True
    explorer: bool = False
    reveal: bool = False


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
    timeout: float | None = None
    lessons: tuple[Lesson, ...] = ()  # if there are any, they are drawn in place of the sections
    press: bool = False
    large_print: bool = False
    help: Help = field(default_factory=Help)

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]


class Printed(NamedTuple):
    """What a format with pages says of its file: how many it has, and what a printer may object to."""

    pages: int
    faults: tuple[str, ...] = ()


def _only(values: set[str]) -> str:
    return values.pop() if len(values) == 1 else ""
