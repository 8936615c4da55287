"""A puzzle as a person types it: perhaps a title, settings such as "stars: 2", and a grid."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, pairwise

from puzzlecore.core.errors import closest, quoted, unknown_name
from puzzlecore.core.grids import TokenGrid, format_grid, read_grid
from puzzlecore.core.limits import width_and_height
from puzzlecore.core.margins import Extent, Fit, Fitting, any_shape
from puzzlecore.core.text import Source
from puzzlecore.logic.geometry import Sides
from puzzlecore.logic.limits import MAX_PUZZLE_CHARS, check_shape

BLANKS = (".", "-", "_", "?")
CORNER = "+"
_PADDING = ' \t,;"'
_SETTING = re.compile(r'[\s"]*([A-Za-z][A-Za-z _-]{1,30}):(.*)')
_SETTING_VALUE = re.compile(r"\d{1,3}(x\d+)?|yes|no|true|false", re.IGNORECASE)
_TITLE = re.compile(r"[A-Z](?![xoivgz]+\b)[a-z]{2}|[^\W\d_]{3} +[^\W_]|[^\W\d_]{3}:")
_DRAWN_RULE = re.compile(r"[-=\u2500\u2501\u2550]{3}")
_BAR = r"[|!\u2502\u2503\u2551]"
_CELL = re.compile(r"[^\s|!\u2502\u2503\u2551]+")
_SWITCHES = {"yes": True, "true": True, "no": False, "false": False}


def setting_name(line: str) -> str | None:
    match = _SETTING.match(line)
    return re.sub("[ _]", "-", match[1].strip().lower()) if match else None


def is_setting(line: str) -> bool:
    """Whether the line has a setting's form, and is no title that happens to hold a colon."""
    match = _SETTING.match(line)
    return bool(match and _SETTING_VALUE.fullmatch(match[2].strip(_PADDING)))


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 7


def check_length(source: Source) -> None:
    if len(source.text) > MAX_PUZZLE_CHARS:
        raise source.error(f"the grid is too long; the limit is {MAX_PUZZLE_CHARS} characters")


def is_words(line: str) -> bool:
    return bool(_SETTING.match(line) or _TITLE.search(line[:200]))


def cells_in(text: str) -> str:
    """The characters of a sheet's grid, without what parts them."""
    return re.sub(r'[\s,;"]', "", "".join(line for line in text.split("\n") if not is_words(line)))


def has_frame(text: str) -> bool:
    return re.fullmatch(r"\+[\d.]+\+[^+|]+\+[\d.]+\+(\+.*)?", cells_in(text)) is not None


def split(source: Source, is_square: bool) -> Iterator[Source]:
    """One source for each puzzle. Blank lines part puzzles, unless every row has one or a square grid is unfinished."""
    lines = source.lines()
    content = dict(source.content())
    tabs = {line.count("\t") for line in content.values()} - {0}
    # A spreadsheet saves a row of empty cells as nothing but tabs.
    kept = [(n, line) for n, line in lines if n in content or (line.count("\t") in tabs and line.isspace())]
    shown = dict(kept)
    gaps, gap = {}, 0
    for number, line in lines:
        if number in shown:
            gaps[number], gap = gap, 0
        elif not line.strip():
            gap += 1
    rows = {number for number, line in kept if not is_words(line)}
    spacing = min((gaps[after] for (before, _), (after, _) in pairwise(kept) if {before, after} <= rows), default=0)
    last_row = max(rows, default=0)
    part: list[tuple[int, str]] = []
    height = width = 0
    for number, line in kept:
        if height and number <= last_row:
            finished = (height >= width or not is_square) and not (len(part) == 1 and _is_one_word(part[0][1]))
            if finished and (gaps[number] > spacing or (number not in rows and not is_setting(line))):
                yield source.excerpt(part)
                part, height, width = [], 0, 0
        part.append((number, line))
        if number in rows and not (is_square and is_rule(line)):
            height, width = height + 1, width_of(line)
    if part:
        yield source.excerpt(part)


def without_hash_cells(source: Source, token: str) -> Source:
    """Where # is a cell, a row that opens with one is no comment. `token` is another spelling of that cell."""
    if "#" not in source.text:
        return source
    widths = {width_of(line) for _, line in source.content() if not is_words(line)}

    def is_row(line: str) -> bool:
        if re.search(r"[^\W\d_xXB]{2}", line):
            return False
        is_ornament = re.fullmatch(r"\s*#[#=*\s-]*[0-9]*\.?\s*", line)  # such as "# 2" or "########"
        return not is_ornament or not widths or width_of(line) in widths

    return source.excerpt([(n, line.replace("#", token) if is_row(line) else line) for n, line in source.lines()])


def fields_of(line: str) -> list[tuple[int, str]]:
    """A row's texts, each with its column from 1. Only a spreadsheet's may be empty."""
    separator = next((mark for mark in ";," if mark in line), "\t" if "\t" in line and " " not in line else None)
    if separator is None:
        return [(word.start() + 1, word[0].strip('"')) for word in re.finditer(r"\S+", line)]
    fields = re.finditer(f"(?:^|(?<={separator}))[^{separator}]*", line)
    return [(field.start() + 1, field[0].strip().strip('"')) for field in fields]


def _is_one_word(line: str) -> bool:
    """Whether a line that stands alone is a title such as "WEEKEND", having more letters than a row of symbols."""
    return line.strip().isalpha() and len(set(line.strip().lower())) > 3


def is_rule(line: str) -> bool:
    return bool(_DRAWN_RULE.search(line)) and not re.search(r"\w", line)


def _runs_together(lines: list[str]) -> bool:
    """Whether rows are written a box at a time, as in "53.|.7.|..."."""
    runs = [_CELL.findall(line) for line in lines if not is_rule(line)]
    return all(len(row) > 1 and min(map(len, row)) > 1 and sum(map(len, row)) == len(runs) for row in runs)


def width_of(line: str) -> int:
    cells = _CELL.findall(line)
    if separators := max(map(line.strip(" ").count, "\t,;")):
        return max(separators + 1, len(cells))
    return len(cells) if any(len(cell) == 1 for cell in cells) or _has_numbers(cells) else sum(map(len, cells))


def _has_numbers(cells: list[str]) -> bool:
    """Whether these are numbers or pencil marks, and not a row written a box at a time."""
    lengths = set(map(len, cells))
    return len(cells) > 3 and (max(lengths) <= 2 or len(lengths) > 1 or len(cells) > 6)


def _in_frame(extent: Extent, is_square: bool) -> Fit:
    corners = (CORNER,) if extent.written[CORNER] >= 4 else ("", CORNER, *BLANKS)
    if min(extent.rows, extent.cols) < 3 or not all(corner in corners for corner in extent.corners):
        return Fit.IMPOSSIBLE
    if extent.rows == extent.cols or (corners == (CORNER,) and not is_square):
        return Fit.CERTAIN
    return Fit.IMPOSSIBLE if is_square else Fit.POSSIBLE


class Sheet:
    def __init__(self, source: Source, settings: Sequence[str], max_side: int, **given: int) -> None:
        """`given` are settings that were given elsewhere."""
        check_length(source)
        self._source = source
        self._max_side = max_side
        self._settings = {name: (str(value), source.first_line) for name, value in given.items()}
        self._lines: list[tuple[int, str]] = []
        titles = []
        for number, line in source.lines():
            name = setting_name(line)
            if name in self._settings:
                raise source.error(f"{name} is given twice", number)
            if name and name in settings:
                self._settings[name] = line.partition(":")[2].strip(_PADDING), number
            elif name and (is_setting(line) or closest(name, settings)):
                known = unknown_name("setting", name, settings) if settings else f"unknown setting {quoted(name)}"
                raise source.error(known, number)
            elif not self._lines and is_words(line):
                titles.append(line.strip(_PADDING))
            elif line:
                self._lines.append((number, line))
        self.title = " ".join(titles)

    def tokens(self) -> list[list[str]]:
        """The rows at a glance, for a kind that has more than one way to write its cells."""
        lines = [line for _, line in self._lines if line.strip(_PADDING) and not is_rule(line)]
        fields = (re.split("[,;\t]", line) if re.search(r"[,;]|\S\t", line) else _CELL.findall(line) for line in lines)
        return [[field.strip(' "') for field in row] for row in fields if row]

    def number(self, name: str) -> int | None:
        if name not in self._settings:
            return None
        text, line = self._settings[name]
        if not is_number(text):
            raise self._source.error(f"{name} must be a whole number, not {quoted(text)}", line)
        return int(text)

    def switch(self, name: str, default: bool) -> bool:
        text, line = self._settings.get(name, ("yes" if default else "no", 0))
        if text.lower() not in _SWITCHES:
            raise self._source.error(f"{name} must be yes or no, not {quoted(text)}", line)
        return _SWITCHES[text.lower()]

    def size(self, name: str) -> tuple[int, int] | None:
        """Width, then height."""
        return width_and_height(self._settings[name][0]) if name in self._settings else None

    def grid(
        self, is_cell: Callable[[str], object], expected: str, *, ruled: bool = False, fitting: Fitting = any_shape
    ) -> TokenGrid:
        if ruled and _runs_together([line for _, line in self._lines]):
            self._lines = [(number, line if is_rule(line) else " ".join(line)) for number, line in self._lines]
        grid = self._read(self._lines, is_cell, expected, ruled, fitting)
        check_shape(len(grid.rows), len(grid.rows[0]), self._max_side)
        return grid

    def cells(
        self, is_cell: Callable[[str], object], expected: str, fitting: Fitting = any_shape
    ) -> tuple[int, int, list[str]]:
        """The grid's height and width, and its texts in reading order."""
        grid = self.grid(is_cell, expected, fitting=fitting)
        return len(grid.rows), len(grid.rows[0]), flat(grid)

    def framed_cells(
        self, is_cell: Callable[[str], object], expected: str, is_square: bool = False
    ) -> tuple[int, int, list[str], Sides]:
        """The same for a grid inside a frame of edge clues, whose corners may be left out."""
        grid, sides = self._framed_grid(is_cell, expected, is_square)
        return len(grid.rows), len(grid.rows[0]), flat(grid), sides

    def cells_with_lists(self, is_cell: Callable[[str], object], expected: str) -> tuple[int, list[str]]:
        """The width and the texts of a grid whose margins, which hold lists of numbers, may double its sides."""
        self._max_side *= 2
        return self.cells(
            lambda text: text in (CORNER, *BLANKS) or is_number(text) or is_cell(text), f"a number, + or {expected}"
        )[1:]

    def drawn_box(self, grid: TokenGrid) -> tuple[int, int] | None:
        """Rows and columns of the boxes of a square grid, where upright lines are drawn between them."""
        first = grid.rows[0]
        line = dict(self._lines)[first[0].line]
        bars = [match.start() + 1 for match in re.finditer(_BAR, line)]
        cols = next(
            (at for at, token in enumerate(first) if any(first[0].column < bar < token.column for bar in bars)), 0
        )
        return (len(first) // cols, cols) if cols > 1 and len(first) % cols == 0 else None

    def _framed_grid(
        self, is_cell: Callable[[str], object], expected: str, is_square: bool = False
    ) -> tuple[TokenGrid, Sides]:
        def is_clue(text: str) -> bool:
            return text in BLANKS or is_number(text)

        lines = list(self._lines)
        if len(lines) > 2:
            for at in (0, -1):
                number, line = lines[at]
                if width_of(line) == width_of(lines[1][1]) - 2:
                    gap = " " if " " in lines[1][1].strip() else ""
                    lines[at] = number, f"{CORNER}{gap}{line.removeprefix(' ').removeprefix(gap)}{gap}{CORNER}"
        fitting = partial(_in_frame, is_square=is_square)
        whole = self._read(
            lines, lambda text: text == CORNER or is_clue(text) or is_cell(text), expected, False, fitting
        )
        height, width = len(whole.rows), len(whole.rows[0])
        if min(height, width) < 3:
            raise self._source.error("the grid needs a frame of edge clues, with . where there is none")
        check_shape(height - 2, width - 2, self._max_side)
        top, *inner, bottom = whole.rows
        edges_read = top[1:-1], bottom[1:-1], [row[0] for row in inner], [row[-1] for row in inner]
        corners = [row[col] for row in (top, bottom) for col in (0, -1)]
        faults = []
        for rows, fits, wanted in (
            ([row[1:-1] for row in inner], is_cell, expected),
            (edges_read, is_clue, "an edge clue or ."),
            ([corners], (CORNER, *BLANKS).__contains__, "+ or . at a corner of the frame of clues"),
        ):
            faults += [(t.line, t.column, t.text, wanted) for t in set(chain(*rows)) if not fits(t.text)]
        if faults:
            line_number, column, text, wanted = min(faults)
            raise whole.source.error(f"expected {wanted}, not {quoted(text)}", line_number, column)
        sides = Sides(*(tuple(None if clue.text in BLANKS else int(clue.text) for clue in edge) for edge in edges_read))
        return TokenGrid(whole.source, tuple(row[1:-1] for row in inner)), sides

    def _read(
        self,
        lines: list[tuple[int, str]],
        is_cell: Callable[[str], object],
        expected: str,
        ruled: bool,
        fitting: Fitting,
    ) -> TokenGrid:
        # Where each line is one whole cell, this may be a lone column, and no compact grid of one-character cells.
        texts = [line.strip() for _, line in lines]
        is_column = all(map(is_cell, texts)) and (len(set(map(len, texts))) > 1 or not "".join(texts).isalnum())
        grid = read_grid(
            self._source.excerpt(lines),
            is_cell,
            expected,
            ruled=ruled,
            compact=not is_column,
            fitting=fitting,
            titled=bool(self.title),
        )
        self.title = f"{self.title} {grid.title}".strip()
        return grid


def flat(grid: TokenGrid) -> list[str]:
    return [token.text for row in grid.rows for token in row]


def write(rows: Iterable[Iterable[str]], settings: Mapping[str, object] | None = None) -> str:
    """A setting that is None is left out."""
    lines = [f"{name}: {value}\n" for name, value in (settings or {}).items() if value is not None]
    return "".join(lines) + format_grid(rows)


def framed(rows: Iterable[Iterable[str]], sides: Sides) -> list[list[str]]:
    top, bottom, left, right = (["." if clue is None else str(clue) for clue in side] for side in sides)
    middle = [[first, *row, last] for first, row, last in zip(left, rows, right, strict=True)]
    return [[CORNER, *top, CORNER], *middle, [CORNER, *bottom, CORNER]]
