"""Grids of tokens as people type them and spreadsheets save them."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from puzzlecore.core.errors import PuzzleError, PuzzleWarning, quoted
from puzzlecore.core.margins import Fitting, board_in
from puzzlecore.core.text import SHEET_ERRORS, Source, empty_sheet_rows, is_blank, is_comment

MAX_GRID_CELLS = 1 << 20
MAX_GRID_CHARACTERS = 16 << 20

_SEPARATORS = "\t;,"
_TITLE_LINES = 8
_SAMPLE = 64  # the lines, and the words of each, that decide how cells are parted
_BARS = "|!│┃║"
_NO_BARS = str.maketrans(_BARS, " " * len(_BARS))
_RULE = re.compile(r"[\s\-=+|!*.:_,;'`\u2500-\u257f]*+")
_STROKE = re.compile(r"[-=]{3}|[-=]\+|\+[-=]|[\u2500\u2501\u2550]")
# What word processors and East Asian keyboards put in place of ASCII.
_LOOK_ALIKES = str.maketrans("·・–—−×", "..---x") | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

_Lines: TypeAlias = list[tuple[int, str]]
_IsCell: TypeAlias = Callable[[str], object]


@dataclass(slots=True, eq=False)
class Token:
    text: str
    line: int
    column: int


_Row: TypeAlias = list[Token]


@dataclass(frozen=True)
class TokenGrid:
    """Rows of equal length, and the title that stood above them."""

    source: Source
    rows: tuple[tuple[Token, ...], ...]
    title: str = ""

    @property
    def texts(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(token.text for token in row) for row in self.rows)

    def error(self, message: str, row: int, col: int) -> PuzzleError:
        token = self.rows[row][col]
        return self.source.error(message, token.line, token.column)


def read_grid(
    source: Source,
    is_cell: Callable[[str], object],
    expected: str,
    *,
    blank: str = ".",
    compact: bool = True,
    ruled: bool = False,
    comment: str | None = "#",
    fitting: Fitting | None = None,
    titled: bool = False,
) -> TokenGrid:
    """One grid, its cells parted by spaces, tabs, commas, semicolons or, if `compact`, nothing.

    `is_cell` says which tokens belong, and `expected` describes them in errors. A spreadsheet's empty cell becomes
    `blank`. With `ruled`, box lines drawn in are passed over. With `fitting`, so are labels along one side and empty
    margins, where the board fits better without them; `titled` says that a title stood above `source`.
    """
    lines = _grid_lines(source, ruled, comment)
    voters = [line for _, line in lines[min(_TITLE_LINES, _leading_words(lines)) :][:_SAMPLE]]
    separator = _separator(voters)
    if separator != "\t":
        lines = [(number, line) for number, line in lines if not is_blank(line)]
    if not lines:
        raise source.error("there is no grid here")
    unspaced = separator is None and compact and _is_unspaced(voters, is_cell, ruled)
    rows = _tokens(source, lines, separator, unspaced, ruled)
    titles = _titles(lines, rows, is_cell)
    del rows[: max(titles, default=-1) + 1]
    if separator is not None:
        rows = _without_margins(rows, blank) or _with_empty_cells(source, rows, separator)
    if fitting is not None and len(set(map(len, rows))) == 1:
        rows = _board(source, rows, is_cell, fitting, separator is not None, titled or bool(titles))
    width = Counter(map(len, rows)).most_common(1)[0][0]
    meanings: dict[str, str] = {}
    for row in rows:
        for token in row:
            if token.text not in meanings:
                meanings[token.text] = _meaning(source, token, is_cell, expected, blank)
            token.text = meanings[token.text]
        if len(row) != width:
            cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            raise source.error(f"this row has {cells}, but the others have {width}", row[0].line)
    return TokenGrid(source, tuple(map(tuple, rows)), " ".join(titles.values()))


def format_grid(rows: Iterable[Iterable[str]]) -> str:
    """Tokens in aligned columns, as `read_grid` reads them."""
    table = [list(row) for row in rows]
    width = max((len(token) for row in table for token in row), default=1)
    return "".join(" ".join(token.rjust(width) for token in row) + "\n" for row in table)


def _grid_lines(source: Source, ruled: bool, comment: str | None) -> _Lines:
    if len(source.text) > MAX_GRID_CHARACTERS:
        raise source.error(f"the grid's text is too long; the limit is {MAX_GRID_CHARACTERS >> 20} MB")
    lines = source.lines()
    empty_rows = empty_sheet_rows(lines)

    def is_row(number: int, line: str) -> bool:
        if is_blank(line):
            return number in empty_rows
        is_rule = ruled and (not line.translate(_NO_BARS).strip() or (_RULE.fullmatch(line) and _STROKE.search(line)))
        return not is_rule and not is_comment(line, comment)

    return [(number, line.replace("…", "...")) for number, line in lines if is_row(number, line)]


def _has_word(line: str) -> bool:
    return re.search(r"[^\W\d_]{2}", line) is not None


def _leading_words(lines: _Lines) -> int:
    """How many of the first lines may be a title, and so have no say in how cells are parted."""
    half = lines[: len(lines) // 2]
    return next((index for index, (_, line) in enumerate(half) if not _has_word(line)), len(half))


def _mostly(items: list[str], holds: Callable[[str], object]) -> bool:
    return 2 * sum(bool(holds(item)) for item in items) > len(items)


def _separator(lines: list[str]) -> str | None:
    for separator in _SEPARATORS:
        marked = [line for line in lines if separator in line]
        if 2 * len(marked) <= len(lines):
            continue
        # Tabs that only indent or trail a grid part nothing.
        parts_cells = separator != "\t" or any("\t" in line.strip() for line in marked) or _ragged_indent(marked)
        is_spaced = _mostly(lines, re.compile(rf"[^\s{separator}] ++[^\s{separator}]").search)
        if parts_cells and not is_spaced:
            return separator
    return None


def _ragged_indent(lines: list[str]) -> bool:
    """Whether tabs alone place each row's one short cell."""
    return all(len(line.strip()) <= 3 for line in lines) and len({len(line.rstrip()) for line in lines}) > 1


def _is_unspaced(lines: list[str], is_cell: _IsCell, ruled: bool) -> bool:
    """Whether each character is a cell, though spaces or box lines may part them into groups."""
    groups = re.compile(rf"[^{_BARS}]+" if ruled else r".+")
    if not _mostly(lines, lambda line: any(len(group.split(None, 1)) > 1 for group in groups.findall(line))):
        return True
    words = [word for line in lines for word in line.translate(_NO_BARS if ruled else {}).split()[:_SAMPLE]]

    def is_group(word: str) -> bool:
        return 1 < len(word) <= 32 and (word[:2] == "00" or not is_cell(word)) and all(map(is_cell, word))

    return (
        bool(words)
        and all(len(word) > 1 for word in words[1:])
        and (
            _mostly(words, is_group)
            or (len(set(map(len, words))) == 1 and len(words[0]) > 2 and any(map(is_group, words)))
        )
    )


def _tokens(source: Source, lines: _Lines, separator: str | None, unspaced: bool, ruled: bool) -> list[_Row]:
    words = re.compile(r"\S" if unspaced else r"\S+")
    rows, room = [], MAX_GRID_CELLS
    for number, line in lines:
        line = line.translate(_NO_BARS) if ruled else line
        if separator is None:
            tokens: Iterator[Token] = (Token(word[0], number, word.start() + 1) for word in words.finditer(line))
        else:
            tokens = _fields(line, number, separator)
        rows.append(list(islice(tokens, room + 1)))
        room -= len(rows[-1])
        if room < 0:
            raise _too_large(source, number)
    return rows


def _fields(line: str, number: int, separator: str) -> Iterator[Token]:
    column = 1
    for field in line.split(separator, MAX_GRID_CELLS + 1):
        yield Token(field.strip().strip('"').strip(), number, column)
        column += len(field) + 1


def _titles(lines: _Lines, rows: list[_Row], is_cell: _IsCell) -> dict[int, str]:
    """The leading lines that are words, by index. A spreadsheet may have empty rows among them."""
    titles = {}
    for index, row in enumerate(rows[: min(_TITLE_LINES, len(rows) - 1)]):
        line = lines[index][1]
        if _is_title(line, row, rows[index + 1 : index + 1 + _SAMPLE], is_cell):
            titles[index] = " ".join(line.strip(_SEPARATORS + ' "').lstrip("#").replace('""', '"').split())
        elif any(token.text for token in row):
            break
    return titles


def _is_title(line: str, row: _Row, below: list[_Row], is_cell: _IsCell) -> bool:
    """A first row with a slip in it must stay a row, and be reported."""
    fits = len(row) == len(below[-1])
    if not _has_word(line) or (fits and not row[0].text) or row[0].text.startswith(SHEET_ERRORS):
        return False
    written = [token.text for token in row if token.text]
    strangers = [text for text in written if not is_cell(text)]
    share = len("".join(strangers)) / max(len("".join(written)), 1)
    if 2 * len(strangers) > len(written) or (not fits and share > 1 / 3):
        return True
    # Where any letter may be a cell, a title shows by letters that the rows below do not use.
    seen = {token.text for other in below if len(other) == len(below[-1]) for token in other}
    letters = [char for char in line if char.isalpha()]
    is_prose = re.search(r"[a-z]{2}", line) and 2 * len(letters) > len("".join(written))
    if not is_prose or not _mostly(letters, lambda char: char not in seen):
        return False
    return not fits or (letters[0].isupper() and not any(map(str.islower, seen)))


def _meaning(source: Source, token: Token, is_cell: _IsCell, expected: str, blank: str) -> str:
    if not token.text:
        return blank
    if is_cell(token.text):
        return token.text
    # A column of numbers with gaps in it is often saved as 5.0.
    for text in (token.text.translate(_LOOK_ALIKES), re.sub(r"(?<=\d)\.0\Z", "", token.text)):
        if is_cell(text):
            return text
    raise source.error(f"expected {expected}, not {quoted(token.text)}", token.line, token.column)


def _without_margins(rows: list[_Row], blank: str) -> list[_Row] | None:
    """The written part of a sheet, or None where its empty cells belong to the grid."""
    block, starts = [], set()
    for row in rows:
        if places := [index for index, token in enumerate(row) if token.text]:
            block.append(row[places[0] : places[-1] + 1])
            starts.add(places[0])
    texts = [token.text for row in block for token in row]
    if len(starts) != 1 or not all(texts):
        return None
    if not {blank, ".", "-", "_"}.isdisjoint(texts):  # blanks are written out
        return block
    is_solid = len(block) > 2 and {len(row) for row in block} == {len(block[0])} and len(block[0]) > 2
    return block if is_solid and (len(rows) != len(rows[0]) or 4 * texts.count("0") > len(texts)) else None


def _board(
    source: Source, rows: list[_Row], is_cell: _IsCell, fitting: Fitting, is_sheet: bool, titled: bool
) -> list[_Row]:
    texts = [[token.text.removesuffix(".0") or token.text for token in row] for row in rows]
    choice = board_in(texts, is_cell, fitting, is_sheet, titled)
    if choice.doubt:
        warnings.warn(str(source.error(choice.doubt, rows[0][0].line)), PuzzleWarning, stacklevel=3)
    return [[rows[row][col] for col in choice.cols] for row in choice.rows]


def _with_empty_cells(source: Source, rows: list[_Row], separator: str) -> list[_Row]:
    """A sheet whose empty cells are blanks, with those put back that an editor trimmed as trailing tabs."""
    widths = {len(row) for row in rows if any(token.text for token in row)}
    if len(widths) == 1 and max(widths) * len(rows) <= MAX_GRID_CELLS and separator != "\t":
        (width,) = widths  # an empty row may have any number of separators
        return [row if len(row) == width else _empty_cells(row[0], width) for row in rows]
    width = max(map(len, rows))
    has_gaps = not all(token.text for row in rows for token in row)
    if separator != "\t" or not has_gaps or not all(row[-1].text for row in rows):
        return rows
    if width * len(rows) > MAX_GRID_CELLS:
        raise _too_large(source, rows[-1][0].line)
    blank_lines = {number for number, line in source.lines() if is_blank(line)}
    for row in rows[:-1]:
        if row[0].line + 1 in blank_lines:
            advice = "delete it, or write its cells as dots"
            raise source.error(f"this blank line may be a row whose tabs were trimmed; {advice}", row[0].line + 1)
    return [row + _empty_cells(row[-1], width - len(row)) for row in rows]


def _empty_cells(beside: Token, count: int) -> _Row:
    return [Token("", beside.line, beside.column) for _ in range(count)]


def _too_large(source: Source, line: int) -> PuzzleError:
    return source.error(f"the grid is too large; the limit is {MAX_GRID_CELLS:,} cells", line)
