"""The Kind of a logic puzzle, built from its class: it tells the formats apart, and places their errors."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from puzzlecore.core import saved_games
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.kind import Kind
from puzzlecore.core.labels import without_labels
from puzzlecore.core.randomness import Random
from puzzlecore.core.registry import bundled_kinds
from puzzlecore.core.running import Run
from puzzlecore.core.size_lines import Size, is_size, read_sized
from puzzlecore.core.text import Source
from puzzlecore.core.xml_input import read_xml
from puzzlecore.logic.engine.encoding import LEVELS, MEDIUM
from puzzlecore.logic.formats import entries, puzzlink, pzprv3, sheets, tatham
from puzzlecore.logic.formats.entries import PADDING, Entry
from puzzlecore.logic.formats.tidy import TidySheet
from puzzlecore.logic.generators.wishes import SYMMETRIC, with_wishes
from puzzlecore.logic.limits import MAX_PUZZLE_CHARS

if TYPE_CHECKING:
    from puzzlecore.logic.exchange.base import Exchange
    from puzzlecore.logic.puzzle import Kind as LogicPuzzle

_GLANCE = 20_000  # how much of a text is looked at to tell its kind
_WORDS = re.compile(r"[^\W\d_]{3}")
_XML_FORMATS = {"java": "HoDoKu's XML", "puzzle": "Pencil Box or BurrTools XML", "ksudoku": "KSudoku's XML"}


class LogicKind(Kind):
    def __init__(self, puzzle_class: type[LogicPuzzle], can_generate: bool) -> None:
        self.puzzle_class = puzzle_class
        self.exchange: Exchange[LogicPuzzle] = puzzle_class._exchange(puzzle_class)
        self.name, self.label, self.rules = puzzle_class.name, puzzle_class.label, puzzle_class._rules_text
        self.code, self.options = self.exchange.code, puzzle_class._options
        # Only the bundled kinds are told from a text's looks, so that a user's own never makes one ambiguous.
        self._can_show = bool(self.code)
        if can_generate:
            self.difficulties, self.default_difficulty = LEVELS, MEDIUM
        if can_generate and not self._can_show:
            self.options = tuple(self.exchange.options())
            if puzzle_class.drops_clues and all(option.name != SYMMETRIC.name for option in self.options):
                self.options += (SYMMETRIC,)
        if can_generate:
            self.options = with_wishes(self.options)
        exchange = self.exchange
        has = {"line": exchange.has_lines, "tatham": exchange.tatham_pattern, "puzzlink": exchange.puzzlink_types}
        self.formats = (*(format for format in has if has[format]), *exchange.more_formats, *puzzle_class.formats)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.puzzle_class, "_reader")

    def generate(
        self, size: tuple[int, int] | None, difficulty: str | None, random: Random, run: Run, **options: Any
    ) -> LogicPuzzle:
        from puzzlecore.logic.generators.making import Order

        if not self.difficulties:
            raise PuzzleError(f"{self.name} puzzles cannot be generated until the kind has a method clues_for")
        return Order(self.puzzle_class, size, run, options).made(difficulty or MEDIUM, random)

    def usual_difficulty(self, size: tuple[int, int] | None, run: Run, options: Mapping[str, Any]) -> str | None:
        from puzzlecore.logic.generators.making import Order

        return self.default_difficulty and Order(self.puzzle_class, size, run, options).usual_level

    def recognises_json(self, data: Mapping[str, Any]) -> bool:
        if self.exchange.is_foreign_json(data):
            return True
        return self._can_show and "shape" in data and self.exchange.shows_in_json(data)

    def recognises_text(self, source: Source) -> bool:
        if not self._can_show:
            return False
        exchange = self.exchange
        format = saved_games.format_of(source)
        if format == saved_games.XML:
            root = re.search(r"<([A-Za-z][\w:.-]*)", re.sub(r"(?s)<!--.*?-->", "", source.text[:_GLANCE]))
            tag = root[1] if root else ""
            if not any(tag in kind.exchange.xml_roots for kind in logic_kinds()):
                raise source.error(_unsupported_xml(tag))
            return tag in exchange.xml_roots
        if format:
            return self in _owners(_saved_entry(source, format), source)
        content = entries.rejoined(Source(source.text[:_GLANCE]).content())
        lines = [line.strip(PADDING) for _, line in content]
        if _are_entries(lines):
            in_table = len(content) > 1 and entries.is_header(content[0][1], content[1][1])
            for _, line in content:
                entry = entries.entry_in(_trimmed(line), in_table)
                if entry and not any(kind._is_own_line(line, entry) for kind in logic_kinds()):
                    return self in _owners(entry, source)
        named = {sheets.setting_name(line) for line in lines}.intersection(exchange.settings)
        if named.difference(*(kind.exchange.settings for kind in logic_kinds() if kind is not self)):
            return True
        return exchange.are_lines(lines) or exchange.shows_in_sheet("\n".join(lines))

    def _is_own_line(self, line: str, entry: Entry) -> bool:
        """Whether a line with an ID or a link in it is one of this kind's bare lines all the same."""
        exchange = self.exchange
        return exchange.shows_in_line(line) or (entry.format == "site" and exchange.are_lines([line]))

    def read_json(self, data: Mapping[str, Any], source: Source, **options: Any) -> LogicPuzzle:
        from puzzlecore.logic.formats.fields import Fields

        try:
            if self.exchange.is_foreign_json(data):
                return self.exchange.from_foreign_json(data)
            return self.exchange.from_json(Fields(self.exchange, data, source))
        except PuzzleError as error:
            raise _placed(error, source) from None

    def read_text(self, source: Source, **options: Any) -> Sequence[LogicPuzzle]:
        exchange = self.exchange
        if self.puzzle_class.formats and (puzzle := self._in_own_format(source)):
            return [puzzle]
        try:
            if puzzles := exchange.from_own_layout(source):
                return puzzles
        except PuzzleError as error:
            raise _placed(error, source) from None
        if " " in source.text:
            with suppress(PuzzleError):
                return [exchange.from_sheet(TidySheet(source, exchange.settings, self.puzzle_class.max_side))]
        if format := saved_games.format_of(source):
            try:
                return self._read_saved(source, format)
            except PuzzleError as error:
                raise _placed(error, source) from None
        lines = entries.rejoined(source.content())
        texts = [line.strip(PADDING) for _, line in lines]
        if exchange.are_lines(texts) or _are_entries(texts):
            return list(self._read_lines(source, lines))
        saved_games.refuse(source, self.name)
        return read_sized(
            without_labels(exchange.prepared(source), bool(exchange.margins or exchange.lists)),
            self._read_sheets,
            lambda puzzle: puzzle.shape,
            lambda line: sheets.is_words(line) or line.lstrip().startswith("#"),
            exchange.size_line_setting is not None,
        )

    def _in_own_format(self, source: Source) -> LogicPuzzle | None:
        try:
            return self.puzzle_class.read_format(source.text.strip())
        except PuzzleError as error:
            raise _placed(error, source) from None

    def read_line(self, line: str, is_first: bool = False, in_table: bool = False) -> LogicPuzzle | str:
        """The puzzle on one line of a list, or else the title that the line gives the next."""
        exchange, text = self.exchange, line.strip(PADDING)
        if len(line) > MAX_PUZZLE_CHARS:
            raise PuzzleError(f"the line is too long; the limit is {MAX_PUZZLE_CHARS} characters")
        entry = None if exchange.shows_in_line(line) else entries.entry_in(_trimmed(line), in_table)
        if entry is not None and entry.format != "site":
            return self._read_entry(entry)
        if (puzzle := exchange.from_line(line)) is not None:
            return puzzle
        if entry is not None:
            return self._read_entry(entry)
        if is_first and is_size(text):  # how many puzzles follow, or how large they are
            return ""
        if sheets.is_setting(text) or (text and not _WORDS.search(text) and not (is_first and entries.is_name(text))):
            raise not_a_puzzle(text)
        return text

    def _read_saved(self, source: Source, format: str) -> list[LogicPuzzle]:
        if format != saved_games.XML:
            return [self._read_entry(_saved_entry(source, format), source)]
        root = read_xml(source)
        if root.tag not in self.exchange.xml_roots:
            owners = [kind.name for kind in logic_kinds() if root.tag in kind.exchange.xml_roots]
            raise PuzzleError(f"this is {owners[0]} XML, not {self.name}" if owners else _unsupported_xml(root.tag))
        return list(self.exchange.from_xml(root, source))

    def _read_sheets(self, source: Source, size: Size | None) -> Iterator[LogicPuzzle]:
        exchange = self.exchange
        known = {str(exchange.size_line_setting): size.third} if size and size.third else {}
        for part in sheets.split(source, self.puzzle_class.square):
            try:
                sheet = sheets.Sheet(part, exchange.settings, self.puzzle_class.max_side, **known)
                puzzle = exchange.from_sheet(sheet)
            except PuzzleError as error:
                raise _placed(error, part, part.first_line) from None
            yield replace(puzzle, title=sheet.title) if sheet.title else puzzle

    def _read_lines(self, source: Source, lines: list[tuple[int, str]]) -> Iterator[LogicPuzzle]:
        title, in_table = "", False
        for index, (number, line) in enumerate(lines):
            try:
                found = self.read_line(line, index == 0, in_table)
            except PuzzleError as error:
                raise _placed(error, source, number) from None
            if not isinstance(found, str):
                yield replace(found, title=title) if title else found
                title = ""
            elif index == len(lines) - 1:
                if found:
                    raise _placed(not_a_puzzle(found), source, number)
            elif found and entries.is_header(line, lines[index + 1][1]):
                in_table = "," in line
            else:
                title = f"{title} {found}".strip()

    def _read_entry(self, entry: Entry, source: Source | None = None) -> LogicPuzzle:
        exchange = self.exchange
        is_own = entry.format != "tatham" and entry.name in exchange.puzzlink_types
        if entry.name and not is_own and self not in (owners := _owners(entry)):
            what = "URL" if entry.format == "puzzlink" else "puzzle"
            raise PuzzleError(f"this is a {owners[0].name} {what}, not {self.name}")
        if entry.format == "puzzlink":
            return exchange.from_puzzlink(puzzlink.read(entry.text, self.puzzle_class.max_side))
        if entry.format == "pzprv3":
            file = pzprv3.File(source or Source(entry.text))
            file.read_size(self.puzzle_class.max_side)
            return exchange.from_pzprv3(file)
        try:
            return exchange.from_tatham(*tatham.split(entry.text))
        except PuzzleError:
            is_known = entry.name or any(kind.exchange.shows_in_id(entry.text) for kind in logic_kinds())
            if not is_known and (game := tatham.other_game(entry.text)):
                raise PuzzleError(f"this looks like a game ID of Simon Tatham's {game}, not {self.name}") from None
            if not entry.name and (owners := _owners(entry)) and self not in owners:
                raise PuzzleError(f"this looks like a {owners[0].name} puzzle, not {self.name}") from None
            raise


def not_a_puzzle(text: str) -> PuzzleError:
    return PuzzleError(f"expected one puzzle a line, not {quoted(text)}")


def logic_kinds() -> list[LogicKind]:
    """The bundled ones."""
    return [kind for kind in bundled_kinds("logic") if isinstance(kind, LogicKind)]


def _trimmed(line: str) -> str:
    """A line less its padding, but with the quotes that hold a column together."""
    return line.strip(PADDING) if entries.stands_alone(line.strip(PADDING)) and '",' not in line else line.strip()


def _are_entries(texts: list[str]) -> bool:
    """Whether these are a list of IDs and links. The title of a grid may quote one, but is never last."""
    if any(map(entries.stands_alone, texts)):
        return True
    sample = [text for text in texts[:100] if text]
    found = [entries.entry_in(text) is not None for text in sample]
    return bool(found) and (found[-1] or 2 * sum(found) > len(found))


def _saved_entry(source: Source, format: str) -> Entry:
    if format == saved_games.PZPRV3:
        return Entry("pzprv3", source.text, pzprv3.File(source).type_name)
    game, game_id = tatham.read_save(source)
    return Entry("tatham", game_id, game)


def _owners(entry: Entry, source: Source | None = None) -> list[LogicKind]:
    """The kinds that an entry shows itself to be of. One that names something unsupported is refused by that name."""
    every = logic_kinds()
    if entry.format == "site":
        owners, refusal = [], f"this {entry.name} link is not supported; it is never opened"
    elif entry.format != "tatham":
        owners = [kind for kind in every if entry.name in kind.exchange.puzzlink_types]
        refusal = puzzlink.unsupported(entry.name)
    elif entry.name:
        owners = [kind for kind in every if kind.exchange.tatham_game == entry.name]
        plainest = sorted(owners, key=lambda kind: len(kind.name))[:1]  # such as sudoku, of all that Solo has
        owners = [kind for kind in owners if kind.exchange.shows_in_id(entry.text)] or plainest
        refusal = tatham.unsupported(entry.name)
    elif "#" in entry.text:
        owners, refusal = [], tatham.SEED_MESSAGE
    else:
        owners = [kind for kind in every if kind.exchange.shows_in_id(entry.text)]
        game = tatham.other_game(entry.text)
        refusal = tatham.unsupported(game) if game else ""
    if refusal and not owners:
        raise source.error(refusal) if source else PuzzleError(refusal)
    return owners


def _unsupported_xml(tag: str) -> str:
    return f"{_XML_FORMATS.get(tag) or f'XML that opens with <{tag[:40]}>'} is not supported for logic puzzles"


def _placed(error: PuzzleError, source: Source, line: int | None = None) -> PuzzleError:
    return error if error.file or error.line else source.error(error.message, line, error.column)
