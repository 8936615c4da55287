"""A kind's text grid and JSON, which follow from its layers of clues, and the places for other programs' formats."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from puzzlecore.core.errors import PuzzleError, PuzzleWarning, quoted
from puzzlecore.core.grids import read_grid
from puzzlecore.core.kind import Option
from puzzlecore.core.labels import without_labels
from puzzlecore.core.margins import Extent, Fit, any_shape
from puzzlecore.core.puzzle import Grid, in_rows
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange.cells import CellCode
from puzzlecore.logic.formats import puzzlink, pzprv3, sheets, tatham
from puzzlecore.logic.language.clues import Margins, Setting
from puzzlecore.logic.language.margin_lists import MarginLists
from puzzlecore.logic.limits import MAX_SIDE

if TYPE_CHECKING:
    from puzzlecore.core.xml_input import Element
    from puzzlecore.logic.formats.fields import Fields
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")


class Exchange(Generic[P]):
    """Readers raise a bare PuzzleError where they know no line; the caller adds the place."""

    code = ""  # for logic_solve.py -p
    example = ""  # a text grid with one solution, small enough for the shared tests to solve by trial
    settings: tuple[str, ...] = ()  # the "name: value" lines of a text grid
    size_line_setting: str | None = None  # the setting that a third number on a size line gives
    json_keys: Mapping[str, str] = {}  # beside "shape", each with its type in formats.fields.TYPES
    tatham_pattern: str | None = None  # how this kind's game IDs, and no others, begin
    tatham_game: str | None = None  # as in the name of its web page
    tatham_sides = (3, MAX_SIDE)  # the least and the most that his game opens
    puzzlink_types: tuple[str, ...] = ()
    xml_roots: tuple[str, ...] = ()
    more_formats: tuple[str, ...] = ()  # which the kind's own `text` writes
    has_lines = False  # whether a puzzle can be written as one bare line

    def __init__(self, kind: type[P]) -> None:
        layers = kind._clue_layers
        self.kind, self.cells = kind, CellCode(layers)
        self.margins = next((layer for layer in layers if isinstance(layer, Margins)), None)
        self.lists = next((layer for layer in layers if isinstance(layer, MarginLists)), None)
        self._settings = [layer for layer in layers if isinstance(layer, Setting)]
        self._in_json = {layer.key: layer for layer in layers if layer.json_type}
        self.settings = self.settings or tuple(layer.typed_name for layer in self._settings)
        self.json_keys = self.json_keys or {key: layer.json_type for key, layer in self._in_json.items()}

    def options(self) -> Iterator[Option]:
        """The settings, as options for `generate`."""
        for layer in self._settings:
            convert = None if isinstance(layer.default, bool) else int
            yield Option(layer.name, layer.about or layer.typed_name, ("generate",), convert, convert and "N")

    def text(self, puzzle: P, format: str) -> str:
        if format == "text":
            return self.sheet(puzzle)
        if format == "puzzlink":
            return puzzlink.url(self.puzzlink_types[0], *puzzle.shape, self.to_puzzlink(puzzle)) + "\n"
        if format == "line":
            return self.line(puzzle) + "\n"
        game_id = self.to_tatham(puzzle)
        if limit := self.tatham_limit(puzzle):
            message = f"Simon Tatham's {str(self.tatham_game).capitalize()} will refuse this game ID: it needs {limit}"
            warnings.warn(message, PuzzleWarning, stacklevel=4)
        return game_id + "\n"

    def answer(self, puzzle: P, source: Source) -> Grid:
        def fitting(extent: Extent) -> Fit:
            return Fit.CERTAIN if (extent.rows, extent.cols) == puzzle.shape else Fit.IMPOSSIBLE

        sheets.check_length(source)
        expected = f"a cell of a {puzzle.label} answer"
        # In a single column nothing parts the cells, so "12" would pass for two.
        compact = puzzle.cols > 1
        comment: str | None = "#"
        if puzzle._token("#") or any("#" in token for layer in puzzle._frame.with_facts for token in layer.tokens):
            source, comment = _without_comments(source, puzzle), None
        source = without_labels(source)
        return read_grid(source, puzzle._token, expected, compact=compact, comment=comment, fitting=fitting).texts

    # Text grids

    def prepared(self, source: Source) -> Source:
        """Typed grids, with any spelling of the kind's own that the common reader would mistake put plainly."""
        meant = [meaning for meaning in self.cells.read("#") or () if isinstance(meaning, str)]
        return sheets.without_hash_cells(source, meant[0]) if meant else source

    def fit(self, extent: Extent) -> Fit:
        """How likely a board of this extent is, where a spreadsheet leaves it in doubt."""
        return any_shape(extent)

    def from_own_layout(self, source: Source) -> list[P]:
        """The puzzles of a text that is laid out in a way of the kind's own; nothing for any other text."""
        return []

    def from_sheet(self, sheet: sheets.Sheet) -> P:
        clues: dict[str, Any] = {}
        read, expected = self.cells.read, self.cells.expected
        if self.margins:
            rows, cols, texts, clues[self.margins.name] = sheet.framed_cells(read, expected, self.kind.square)
        elif self.lists:
            cols, texts = sheet.cells_with_lists(read, expected)
            board, clues[self.lists.name] = self.lists.unframed(texts, cols)
            rows, cols, texts = len(board), len(board[0]), [text for row in board for text in row]
            if strangers := [text for text in texts if not read(text)]:
                raise PuzzleError(f"expected {expected} on the board, not {quoted(strangers[0])}")
        else:
            rows, cols, texts = sheet.cells(read, expected, self.fit)
        clues |= self.cells.layers_of(texts)
        for layer in self._settings:
            is_switch = isinstance(layer.default, bool)
            clues[layer.name] = (
                sheet.switch(layer.typed_name, bool(layer.default)) if is_switch else sheet.number(layer.typed_name)
            )
        return self.from_typed(rows, cols, clues)

    def from_typed(self, rows: int, cols: int, clues: dict[str, Any]) -> P:
        """The puzzle whose typed grid has these values for each layer."""
        return self.kind._blank(rows, cols, **clues)

    def sheet(self, puzzle: P) -> str:
        rows: Sequence[Sequence[str]] = in_rows(self.cells.written(puzzle), puzzle.cols)
        if self.margins:
            rows = sheets.framed(rows, getattr(puzzle, self.margins.name))
        if self.lists:
            rows = self.lists.framed(rows, getattr(puzzle, self.lists.name))
        return sheets.write(
            rows, {each.typed_name: each.written(getattr(puzzle, each.name)) for each in self._settings}
        )

    def shows_in_sheet(self, text: str) -> bool:
        """Whether a grid with none of the kind's settings still shows that it is of this kind."""
        return False

    # JSON

    def from_json(self, fields: Fields) -> P:
        layers = sorted(self._in_json.values(), key=lambda layer: layer.is_setting)
        clues = {layer.name: layer.from_json(fields) for layer in layers}
        return self.kind._blank(fields.rows, fields.cols, **clues)

    def json(self, puzzle: P) -> dict[str, Any]:
        layers = (self._in_json[key] for key in self.json_keys if key in self._in_json)
        values = {layer.key: layer.to_json(getattr(puzzle, layer.name)) for layer in layers}
        shape = puzzle.rows if puzzle.square else list(puzzle.shape)
        return {"shape": shape} | {key: value for key, value in values.items() if value is not None}

    def shows_in_json(self, data: Mapping[str, Any]) -> bool:
        return any(key in data for key in self.json_keys)

    def is_foreign_json(self, data: Mapping[str, Any]) -> bool:
        """Whether this is another program's JSON, for `from_foreign_json`."""
        return False

    def from_foreign_json(self, data: Mapping[str, Any]) -> P:
        raise NotImplementedError

    def has_only_own_keys(self, data: Mapping[str, Any]) -> bool:
        return set(data) <= {"shape", *self.json_keys}

    # Other programs

    def shows_in_id(self, game_id: str) -> bool:
        return tatham.begins_as(self.tatham_pattern, game_id) and not tatham.other_game(game_id)

    def from_tatham(self, params: str, body: str) -> P:
        raise PuzzleError(f"{self.kind.label} has no Tatham game IDs")

    def to_tatham(self, puzzle: P) -> str:
        raise NotImplementedError

    def tatham_limit(self, puzzle: P) -> str | None:
        """What his game demands of a puzzle, where this one falls short."""
        least, most = self.tatham_sides
        if min(puzzle.shape) < least:
            return f"a side of at least {least}"
        return f"a side of at most {most}" if max(puzzle.shape) > most else None

    def from_pzprv3(self, file: pzprv3.File) -> P:
        """Most types open with their clues, as in a text grid."""
        return self.from_sheet(pzprv3.as_sheet(file.cells(), self.kind.max_side))

    def from_xml(self, root: Element, source: Source) -> Iterator[P]:
        raise NotImplementedError

    def from_puzzlink(self, link: puzzlink.Link) -> P:
        raise NotImplementedError

    def to_puzzlink(self, puzzle: P) -> str:
        """The URL's body."""
        raise NotImplementedError

    def are_lines(self, lines: list[str]) -> bool:
        """Whether these are a puzzle each, and not the rows of a grid."""
        return False

    def shows_in_line(self, line: str) -> bool:
        """Whether the line holds a bare puzzle, whatever else it holds."""
        return False

    def from_line(self, line: str) -> P | None:
        """None where the line is a title."""
        return None

    def line(self, puzzle: P) -> str:
        raise NotImplementedError


def _without_comments(source: Source, puzzle: Kind) -> Source:
    """Where # is a shaded cell, a line that begins with it is a comment only if it holds a word."""

    def is_comment(line: str) -> bool:
        words = (word for word in re.findall(r"[^\s,;]+", line) if not puzzle._token(word))
        return line.lstrip().startswith("#") and any(re.search(r"[^\W\d_xX]{2}", word) for word in words)

    return source.excerpt([(number, "" if is_comment(line) else line) for number, line in source.lines()])
