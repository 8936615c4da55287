"""Reading a book's plan from TOML. Everything that can be checked is, before any puzzle is made."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.generating import generate_many
from puzzlecore.core.json_input import convert
from puzzlecore.core.kind import Kind, Use
from puzzlecore.core.limits import width_and_height
from puzzlecore.core.randomness import Random
from puzzlecore.core.registry import find_kind
from puzzlecore.core.text import Source
from puzzlecore.render.cover import CoverKeys
from puzzlecore.render.limits import MAX_ROWS_OR_COLUMNS, MAX_TITLE_LETTERS
from puzzlecore.render.paper import find_paper

T = TypeVar("T")

MAX_PLAN_BYTES = 1 << 20
MAX_SECTIONS = 1000
MAX_PUZZLES = 100_000
MAX_TEXT_LETTERS = 5000
MAX_PROSE_LETTERS = 100_000

_Title = Annotated[str, Meta(max_length=MAX_TITLE_LETTERS)]
_Text = Annotated[str, Meta(max_length=MAX_TEXT_LETTERS)]
_Boards = Annotated[int, Meta(ge=1, le=MAX_ROWS_OR_COLUMNS)]
_SECTION_HEADER = re.compile(r"\s*\[\[\s*section\s*\]\]")


class BookKeys(Struct, forbid_unknown_fields=True):
    title: _Title = "Puzzles"
    subtitle: _Title = ""
    author: _Title = ""
    imprint: _Text = ""
    paper: str = "a4"
    seed: int | None = None
    answers: bool = True
    letters: bool = False
    font: str | None = None
    press: bool = False
    large_print: bool = False
    cover: CoverKeys = CoverKeys()
    section: Annotated[list[dict[str, Any]], Meta(max_length=MAX_SECTIONS)] = []


class SectionKeys(Struct, forbid_unknown_fields=True):
    kind: str | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_PUZZLES)] | None = None
    size: int | str | list[int] | None = None
    difficulty: str | list[str] | None = None
    file: str | None = None
    title: _Title | None = None
    text: Annotated[str, Meta(max_length=MAX_PROSE_LETTERS)] = ""
    rules: _Text | None = None
    rows: _Boards | None = None
    columns: _Boards | None = None


@dataclass(frozen=True)
class Place:
    """Where a section stands in its plan."""

    source: Source
    number: int
    line: int | None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Say which section a PuzzleError came from."""
        try:
            yield
        except PuzzleError as error:
            raise self.source.error(f"section {self.number}: {error}", self.line) from None


@dataclass(frozen=True)
class SectionPlan:
    """A section loads `file` if it has one, and otherwise generates puzzles of `kind`. With neither it is text."""

    keys: SectionKeys
    place: Place
    kind: Kind | None
    file: str | None
    size: tuple[int, int] | None
    levels: list[str]
    options: dict[str, Any]


@dataclass(frozen=True)
class Plan:
    keys: BookKeys
    font: str | None
    sections: list[SectionPlan]


def read_plan(source: Source, folder: str) -> Plan:
    """The plan in `source`. The files that it names are found from `folder`."""
    keys = _typed(_read_toml(source), BookKeys, source)
    try:
        find_paper(keys.paper)
        Random(keys.seed)  # refuses a bad seed
        font = None if keys.font is None else _beside(folder, keys.font)
    except PuzzleError as error:
        raise source.error(error.message) from None
    if not keys.section:
        raise source.error("a plan needs at least one [[section]]")
    lines: list[int | None] = [number for number, line in source.lines() if _SECTION_HEADER.match(line)]
    if len(lines) != len(keys.section):
        lines = [None] * len(keys.section)
    sections = []
    for number, (data, line) in enumerate(zip(keys.section, lines, strict=True), 1):
        place = Place(source, number, line)
        with place.blamed():
            sections.append(_read_section(data, place, folder))
    if not any(section.kind or section.file for section in sections):
        raise source.error("a plan needs at least one [[section]] of puzzles")
    if (total := sum(section.keys.count or 0 for section in sections)) > MAX_PUZZLES:
        raise source.error(f"the plan asks for {total:,} puzzles; the limit is {MAX_PUZZLES:,}")
    return Plan(keys, font, sections)


def _read_toml(source: Source) -> dict[str, Any]:
    if len(source.text) > MAX_PLAN_BYTES:
        raise source.error(f"the plan is too long; the limit is {MAX_PLAN_BYTES >> 20} MB")
    try:
        return tomllib.loads(source.text)
    except RecursionError:
        raise source.error("the plan is nested too deeply") from None
    except ValueError as error:
        message = str(error)[:1].lower() + str(error)[1:]
        if place := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL):
            raise source.error(f"invalid TOML: {place[1]}", int(place[2]), int(place[3])) from None
        raise source.error(f"invalid TOML: {message}") from None


def _typed(data: Mapping[str, Any], schema: type[T], source: Source) -> T:
    try:
        return convert(data, schema, source)
    except PuzzleError as error:
        raise source.error(error.message.replace(" | null", "")) from None  # TOML has no null


def _read_section(data: Mapping[str, Any], place: Place, folder: str) -> SectionPlan:
    shared = SectionKeys.__struct_fields__
    keys = _typed({key: value for key, value in data.items() if key in shared}, SectionKeys, Source(""))
    kind = None if keys.kind is None else _kind(keys.kind, folder)
    own = {key: value for key, value in data.items() if key not in shared}
    options = _options(own, kind, "generate" if keys.file is None else "read")
    words = keys.difficulty.split(",") if isinstance(keys.difficulty, str) else keys.difficulty or []
    levels = [word.strip() for word in words]
    size = None if keys.size is None else width_and_height(keys.size)
    if keys.file is not None:
        if size is not None or levels[1:]:
            raise PuzzleError("puzzles from a file take no size, and one difficulty at most, as their label")
        return SectionPlan(keys, place, kind, _beside(folder, keys.file), None, levels, options)
    if keys.text.strip() and data.keys() <= {"title", "text"}:
        if not keys.title:
            raise PuzzleError("a section of text needs a title")
        return SectionPlan(keys, place, None, None, None, [], {})
    if kind is None or keys.count is None:
        raise PuzzleError("give a kind and a count to make puzzles, a file to load them, or only a title and text")
    generate_many(kind, 0, size=size, difficulty=levels or None, **options)  # checks the levels
    return SectionPlan(keys, place, kind, None, size, levels, options)


def _kind(name: str, folder: str) -> Kind:
    """A kind by its name, or a game by its file."""
    path = _beside(folder, name)
    return find_kind(path if os.path.splitext(name)[1] and os.path.isfile(path) else name, may_load_code=False)


def _options(given: Mapping[str, Any], kind: Kind | None, use: Use) -> dict[str, Any]:
    """The kind's own keys. Each value is read as its flag's would be."""
    known = {option.name: option for option in (kind.options if kind else ()) if use in option.uses}
    options: dict[str, Any] = {}
    for key, value in given.items():
        option = known.get(key.replace("-", "_"))
        if option is None and key.replace("-", "_") in BookKeys.__struct_fields__:
            raise PuzzleError(f"{key} is the whole book's, so it goes above the first [[section]]")
        if option is None:
            raise PuzzleError(unknown_name("key", key, [*SectionKeys.__struct_fields__, *known]))
        if option.name in options:
            raise PuzzleError(f"{option.name} is given twice")
        if option.convert is None:
            if not isinstance(value, bool):
                raise PuzzleError(f"{key} is true or false, not {quoted(value)}")
            options[option.name] = value
            continue
        try:
            options[option.name] = option.convert(",".join(map(str, value)) if isinstance(value, list) else str(value))
        except PuzzleError:
            raise
        except ValueError:
            raise PuzzleError(f"{key} cannot be {quoted(value)}") from None
    return options


def _beside(folder: str, name: str) -> str:
    if not name or "\0" in name:
        raise PuzzleError(f"{quoted(name)} cannot be the name of a file")
    return os.path.join(folder, os.path.expanduser(name))
