"""Sudoku's formats: lines, pencil marks, OpenSudoku, Tatham's Solo, puzz.link and f-puzzles."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, cast

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.labels import without_labels
from puzzlecore.core.margins import Extent, Fit
from puzzlecore.core.patterns import pattern
from puzzlecore.core.puzzle import Grid, in_rows
from puzzlecore.core.text import Source
from puzzlecore.logic.exchange import solo
from puzzlecore.logic.exchange.base import Exchange
from puzzlecore.logic.extras import Extras, numbers_of
from puzzlecore.logic.formats import puzzlink, rule_lines, sheets, tatham
from puzzlecore.logic.formats import sudoku_forms as forms
from puzzlecore.logic.formats.objects import clue_objects
from puzzlecore.logic.formats.sudoku_forms import usual_box

if TYPE_CHECKING:
    from puzzlecore.core.xml_input import Element
    from puzzlecore.logic.formats.fields import Fields
    from puzzlecore.logic.kinds.sudoku import Sudoku

_LETTERS = frozenset(ascii_uppercase)
_USUAL_SIDES = (4, 6, 8, 9, 12, 16, 25)
_FPUZZLES_LINK = pattern(
    r"(?:f-puzzles\.com/?\?load=|(?:sudokupad\.|crackingthecryptic\.)\S{0,60}?[/=]fpuz(?:zles)?)"
    r"((?:[\w+/=%-]| (?=[\w+/]{24}))++)"  # a plus sign may have become a space
)


class SudokuExchange(Exchange["Sudoku"]):
    code = "S"
    example = "1 . . .\n. 4 . 2\n4 . 2 .\n. . . 3\n"
    settings = ("box",)
    json_keys: Mapping[str, str] = {
        "fixed_cells": "number clues",
        "box": "pair",
        "candidates": "number lists",
        "extras": "extra rules",
    }
    tatham_pattern = r"\d+x\d+(?!\d|t\d|x?[jk]|(i\d+e\d+)?m\d)\w*:[a-z_]*\d\w*$"
    tatham_game = "solo"
    tatham_sides = (4, 31)
    xml_roots = ("opensudoku",)
    puzzlink_types = ("sudoku",)
    more_formats = ("fpuzzles", "fpuzzles-json")
    has_lines = True

    def text(self, puzzle: Sudoku, format: str) -> str:
        if format not in self.more_formats:
            return super().text(puzzle, format)
        from puzzlecore.logic.formats import fpuzzles

        extras = puzzle.extras or Extras()
        contents = fpuzzles.Contents(puzzle.size, puzzle.givens, puzzle.candidates, extras, puzzle.title, puzzle.rules)
        text = fpuzzles.as_json(contents, numbers_of(puzzle._regions()))
        return (fpuzzles.link(text) if format == "fpuzzles" else text) + "\n"

    def from_own_layout(self, source: Source) -> list[Sudoku]:
        """Lines of extra rules may stand above a puzzle in any format."""
        if not rule_lines.shows_in(source.text):
            return []
        puzzles: list[Sudoku] = []
        for lines, rest in rule_lines.parts(source):
            first, *others = cast("list[Sudoku]", self.kind._reader.read_text(rest))
            if lines and first.extras:
                raise source.error("the puzzle under these rules has extra rules of its own", lines[0][0])
            puzzles += first._with(extras=rule_lines.read(lines, first.size, source) or first.extras), *others
        return puzzles

    def answer(self, puzzle: Sudoku, source: Source) -> Grid:
        sheets.check_length(source)
        lines = [line.strip() for _, line in source.content()]
        if any(len(cells := line.split()) == puzzle.size and any(map(puzzle.cell.pencilled, cells)) for line in lines):
            return super().answer(puzzle, source)
        board = forms.read_line(lines[0], first=True) if len(lines) == 1 and self.are_lines(lines) else None
        if board is not None:
            return self._from_board(board)._start_with_marks()
        return self.from_sheet(sheets.Sheet(without_labels(source), (), self.kind.max_side))._start_with_marks()

    def fit(self, extent: Extent) -> Fit:
        """A board is square and has room for its numbers. One whose boxes would be single lines is as good as none."""
        largest = max((forms.NUMBERS.get(text, 0) for text in extent.written), default=0)
        if extent.rows != extent.cols or largest > extent.rows or usual_box(extent.rows)[0] == 1:
            return Fit.IMPOSSIBLE
        return Fit.CERTAIN if extent.rows in _USUAL_SIDES else Fit.POSSIBLE

    def _from_board(self, board: forms.Board) -> Sudoku:
        return self.kind(board.size, board.givens, usual_box(board.size), board.candidates)

    def from_sheet(self, sheet: sheets.Sheet) -> Sudoku:
        marked_side = forms.marked_side(sheet.tokens())

        def marks_in(text: str) -> tuple[int, ...] | None:
            return forms.marks_in(text, marked_side) if marked_side else None

        def is_cell(text: str) -> bool:
            return text in forms.NUMBERS or text.upper() in _LETTERS or marks_in(text) is not None

        grid = sheet.grid(is_cell, "a number or .", ruled=True, fitting=self.fit)
        size, texts = self.kind._side_of(len(grid.rows), len(grid.rows[0])), sheets.flat(grid)
        marks = [marks_in(text) for text in texts] if marked_side else []
        givens = forms.values_of([text if marks_in(text) is None else "." for text in texts] if marks else texts, size)
        if -1 in givens:
            at = givens.index(-1)
            raise grid.error(f"expected 1 to {size} or ., not {quoted(texts[at])}", *divmod(at, size))
        box = sheet.size("box")
        candidates = tuple(tuple(range(1, size + 1)) if each is None else each for each in marks)
        return self.kind(
            size, givens, (box[1], box[0]) if box else sheet.drawn_box(grid) or usual_box(size), candidates
        )

    def sheet(self, puzzle: Sudoku) -> str:
        return (rule_lines.written(puzzle.extras) if puzzle.extras else "") + self._grid(puzzle)

    def _grid(self, puzzle: Sudoku) -> str:
        box = f"{puzzle.box[1]}x{puzzle.box[0]}" if _has_odd_boxes(puzzle) else None
        if not puzzle.candidates:
            return sheets.write(in_rows((str(value or ".") for value in puzzle.givens), puzzle.size), {"box": box})
        cells = ("".join(map(str, marks)) or forms.NO_CANDIDATE for marks in _allowed(puzzle))
        return sheets.write(in_rows(cells, puzzle.size), {"box": box})

    def shows_in_sheet(self, text: str) -> bool:
        if rule_lines.shows_in(text):
            return True
        return re.search(r"^[|\u2502\u2551]?[\d. ]+[|\u2502\u2503\u2551][\d. ]+", text, re.MULTILINE) is not None

    def are_lines(self, lines: list[str]) -> bool:
        return forms.are_lines(lines) or any(map(_fpuzzles_in, lines[-1:]))

    def shows_in_line(self, line: str) -> bool:
        return forms.has_plain_line(line) or _fpuzzles_in(line) is not None

    def from_line(self, line: str) -> Sudoku | None:
        if payload := _fpuzzles_in(line):
            from puzzlecore.logic.formats import fpuzzles

            return self.from_foreign_json(fpuzzles.unpacked(payload))
        if rule_lines.shows_in(line):
            raise PuzzleError("a long list of lines cannot hold extra rules; give this puzzle a file of its own")
        board = forms.read_line(line)
        return None if board is None else self._from_board(board)

    def from_xml(self, root: Element, source: Source) -> Iterator[Sudoku]:
        return map(self._from_board, forms.opensudoku_games(root, source))

    def line(self, puzzle: Sudoku) -> str:
        if puzzle.extras:
            raise PuzzleError("a line cannot hold extra rules; use text, json or fpuzzles")
        if puzzle.box != usual_box(puzzle.size) or puzzle.box[0] == 1 or puzzle.size > len(ascii_uppercase):
            raise PuzzleError(f"a line cannot hold boxes of {puzzle.box[0]} rows by {puzzle.box[1]}; use text or json")
        if puzzle.candidates:
            if puzzle.size != 9:
                raise PuzzleError("a line cannot hold candidates, but for a 9x9; use text or json")
            return "".join(
                str(value) if value in marks else "."
                for marks in _allowed(puzzle)
                for value in range(1, puzzle.size + 1)
            )
        symbols = ".123456789" if puzzle.size <= 9 else "." + ascii_uppercase
        return "".join(symbols[value] for value in puzzle.givens)

    def from_json(self, fields: Fields) -> Sudoku:
        size = fields.rows
        givens = fields.clues("fixed_cells", 0, range(1, size + 1), f"1 to {size}")
        candidates = fields.number_lists("candidates", range(1, size + 1)) if fields.get("candidates", ()) else ()
        extras = (schema := fields.get("extras", None)) and schema.rules()
        return self.kind(size, tuple(givens), fields.get("box", usual_box(size)), tuple(candidates), extras)

    def json(self, puzzle: Sudoku) -> dict[str, Any]:
        box = {"box": list(puzzle.box)} if _has_odd_boxes(puzzle) else {}
        data = {
            "shape": puzzle.size,
            **box,
            "fixed_cells": clue_objects(puzzle.givens, puzzle.size, range(1, puzzle.size + 1)),
        }
        if puzzle.extras:
            from puzzlecore.logic.formats import extras_json

            data["extras"] = extras_json.written(puzzle.extras)
        marks = [{"row": row, "col": col, "val": list(marks)} for (row, col), marks in puzzle._marked_cells()]
        return data | ({"candidates": marks} if marks else {})

    def shows_in_json(self, data: Mapping[str, Any]) -> bool:
        return super().shows_in_json(data) and self.has_only_own_keys(data)

    def is_foreign_json(self, data: Mapping[str, Any]) -> bool:
        grid = data.get("grid")
        is_nested = isinstance(grid, list) and grid and isinstance(grid[0], list) and grid[0]
        return "size" in data and bool(is_nested) and isinstance(data["grid"][0][0], dict)

    def from_foreign_json(self, data: Mapping[str, Any]) -> Sudoku:
        from puzzlecore.logic.formats import fpuzzles

        file = fpuzzles.read(data)
        puzzle = self.kind(file.size, file.givens, None, file.candidates, file.extras, title=file.title)
        if file.ruleset.strip() not in ("", puzzle.rules):
            fpuzzles.warn_of_prose()
        return puzzle

    def shows_in_id(self, game_id: str) -> bool:
        """Solo's AxB is a box, so a body of A times B cells is another game's."""
        is_plain = super().shows_in_id(game_id) and not tatham.cell_marks(game_id)
        return is_plain or tatham.begins_as(solo.MIXED, game_id)

    def from_tatham(self, params: str, body: str) -> Sudoku:
        return solo.read(self.kind, params, body)

    def to_tatham(self, puzzle: Sudoku) -> str:
        return solo.written(puzzle)

    def from_puzzlink(self, link: puzzlink.Link) -> Sudoku:
        if link.rows != link.cols:
            raise PuzzleError(f"a Sudoku board is square, not {link.cols}x{link.rows}")
        values, rest = puzzlink.read_hex_list(link.body, link.rows**2)
        puzzlink.check_finished(rest)
        return self.kind(link.rows, tuple(value or 0 for value in values), usual_box(link.rows))

    def to_puzzlink(self, puzzle: Sudoku) -> str:
        if puzzle.candidates or puzzle.extras:
            raise puzzlink.cannot_hold("extra rules" if puzzle.extras else "candidates")
        if puzzle.box != (2, 3) and puzzle.box[0] != puzzle.box[1]:
            raise puzzlink.cannot_hold(f"boxes of {puzzle.box[0]} rows by {puzzle.box[1]}")
        return puzzlink.write_hex_list(value or None for value in puzzle.givens)


def _allowed(puzzle: Sudoku) -> Iterator[tuple[int, ...]]:
    return ((given,) if given else marks for given, marks in zip(puzzle.givens, puzzle.candidates, strict=True))


def _has_odd_boxes(puzzle: Sudoku) -> bool:
    return puzzle.box != usual_box(puzzle.size) and not (puzzle.extras and puzzle.extras.regions)


def _fpuzzles_in(line: str) -> str | None:
    """The packed puzzle of a link to f-puzzles, or of SudokuPad's form of one."""
    found = "puz" in line and _FPUZZLES_LINK.search(line)
    return found[1] if found else None
