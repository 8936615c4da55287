"""The Kind of a logic puzzle, built from its class: it tells the formats apart, and places their errors."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.kind import Kind
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.text import Source
from puzzlecore.logic import kinds
from puzzlecore.logic.base import LogicPuzzle
from puzzlecore.logic.engine.encoding import LEVELS, MEDIUM
from puzzlecore.logic.formats import puzzlink, sheets, tatham
from puzzlecore.logic.formats.tidy import TidySheet
from puzzlecore.logic.limits import MAX_PUZZLE_CHARS

_PADDING = ' \t,;"'
_GLANCE = 20_000  # how much of a text is looked at to tell its kind
_WORDS = re.compile(r"[^\W\d_]{3}")


class LogicKind(Kind):
    def __init__(self, puzzle_class: type[LogicPuzzle]) -> None:
        self.puzzle_class = puzzle_class
        self.name = puzzle_class.name
        self.label = puzzle_class.label
        self.code = puzzle_class.code
        self.rules = puzzle_class.rules_text
        self.options = puzzle_class.options
        if puzzle_class.usual_side:
            self.difficulties, self.default_difficulty = LEVELS, MEDIUM
        has = {
            "line": puzzle_class.has_lines,
            "tatham": puzzle_class.tatham_pattern,
            "puzzlink": puzzle_class.puzzlink_types,
        }
        self.formats = tuple(format for format in has if has[format])

    def generate(
        self, size: tuple[int, int] | None, difficulty: str | None, random: Random, run: Run, **options: Any
    ) -> LogicPuzzle:
        from puzzlecore.logic.generators.request import generate

        return generate(self.puzzle_class, size, difficulty or MEDIUM, random, run, **options)

    def recognises_json(self, data: Mapping[str, Any]) -> bool:
        return "shape" in data and self.puzzle_class._shows_in_json(data)

    def recognises_text(self, source: Source) -> bool:
        cls = self.puzzle_class
        lines = [line.strip(_PADDING) for _, line in Source(source.text[:_GLANCE]).content()]
        for line in lines:
            if type_name := puzzlink.type_of(line):
                if not _owner_of(type_name):
                    raise source.error(puzzlink.unsupported(type_name))
                return type_name in cls.puzzlink_types
            if tatham.is_id(line):
                if "#" in line:
                    raise source.error(tatham.SEED_MESSAGE)
                return cls._shows_in_id(line)
        named = {sheets.setting_name(line) for line in lines}.intersection(cls.settings)
        if named.difference(*(kind.puzzle_class.settings for kind in logic_kinds() if kind is not self)):
            return True
        return cls._are_lines(lines) or cls._shows_in_sheet("\n".join(lines))

    def read_json(self, data: Mapping[str, Any], source: Source, **options: Any) -> LogicPuzzle:
        from puzzlecore.logic.formats.fields import Fields

        try:
            return self.puzzle_class._from_json(Fields(self.puzzle_class, data, source))
        except PuzzleError as error:
            raise _placed(error, source) from None

    def read_text(self, source: Source, **options: Any) -> Sequence[LogicPuzzle]:
        if " " in source.text:
            with suppress(PuzzleError):
                cls = self.puzzle_class
                return [cls._from_sheet(TidySheet(source, cls.settings, cls.max_side))]
        lines = source.content()
        texts = [line.strip(_PADDING) for _, line in lines]
        if any(tatham.is_id(text) or puzzlink.type_of(text) for text in texts) or self.puzzle_class._are_lines(texts):
            return list(self._read_lines(source, [number for number, _ in lines], texts))
        return list(self._read_sheets(source))

    def _read_sheets(self, source: Source) -> Iterator[LogicPuzzle]:
        cls = self.puzzle_class
        for part in sheets.split(source, cls.always_square):
            try:
                sheet = sheets.Sheet(part, cls.settings, cls.max_side, cls.always_square)
                puzzle = cls._from_sheet(sheet)
            except PuzzleError as error:
                raise _placed(error, part, part.first_line) from None
            yield replace(puzzle, title=sheet.title) if sheet.title else puzzle

    def _read_lines(self, source: Source, numbers: list[int], texts: list[str]) -> Iterator[LogicPuzzle]:
        title = ""
        for number, text in zip(numbers, texts, strict=True):
            try:
                puzzle = self._read_line(text)
            except PuzzleError as error:
                raise _placed(error, source, number) from None
            if puzzle is not None:
                yield replace(puzzle, title=title) if title else puzzle
                title = ""
            elif number != numbers[-1] and (not text or _WORDS.search(text)) and not sheets.is_setting(text):
                title = f"{title} {text}".strip()
            elif text:
                raise source.error(f"expected one puzzle a line, not {quoted(text)}", number)

    def _read_line(self, text: str) -> LogicPuzzle | None:
        cls = self.puzzle_class
        if len(text) > MAX_PUZZLE_CHARS:
            raise PuzzleError(f"the line is too long; the limit is {MAX_PUZZLE_CHARS} characters")
        if tatham.is_id(text):
            return cls._from_tatham(*tatham.split(text))
        if type_name := puzzlink.type_of(text):
            if type_name in cls.puzzlink_types:
                return cls._from_puzzlink(puzzlink.read(text, cls.max_side))
            owner = _owner_of(type_name)
            raise PuzzleError(f"this is a {owner} URL, not {self.name}" if owner else puzzlink.unsupported(type_name))
        return cls._from_line(text)


def logic_kinds() -> list[LogicKind]:
    return [kind for kind in map(kinds.find, kinds.names()) if kind]


def _owner_of(type_name: str) -> str | None:
    return next((kind.name for kind in logic_kinds() if type_name in kind.puzzle_class.puzzlink_types), None)


def _placed(error: PuzzleError, source: Source, line: int | None = None) -> PuzzleError:
    return error if error.file or error.line else source.error(error.message, line, error.column)
