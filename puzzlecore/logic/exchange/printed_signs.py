"""A Futoshiki typed as it is printed: < and > between the cells of a row, and ^ and v on lines of their own."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

from puzzlecore.core.errors import quoted
from puzzlecore.core.scene import Cell
from puzzlecore.core.size_lines import is_size
from puzzlecore.core.text import Source
from puzzlecore.logic.formats import sheets
from puzzlecore.logic.formats.entries import PADDING

_Lines: TypeAlias = list[tuple[int, str]]

_PLAIN = str.maketrans("V∨˅∧˄Λ＜＞·□", "vvv^^^<>..")
_SIGN_ROW = re.compile(r"[\s^v]+")
_SIGN_APART = re.compile(r"\s[<>](?![\^v])|[<>][\d._-]")
_SIGN_BELOW_ATTACHED = re.compile(r"[\d._<>-][\^v]|[\^v][<>]")
_ITEM = re.compile(r"([0-9]{1,2}(?![0-9])|[._?-])\s*([<>]?)|[0-9]+|\S")


class Board(NamedTuple):
    side: int
    givens: list[int | None]
    signs: dict[Cell, str]
    title: str


def read_printed(source: Source) -> list[Board]:
    """Nothing, unless some sign stands apart from its cell."""
    lines = [(n, line if sheets.is_words(line) else line.translate(_PLAIN)) for n, line in source.content()]
    rows = [line for _, line in lines if not sheets.is_words(line)]
    if any(":" in line or _SIGN_BELOW_ATTACHED.search(line) for line in rows):
        return []
    if spaced := _from_spreadsheet(source):
        lines = spaced
    elif any(map(_has_fields, rows)) or not any(_SIGN_ROW.fullmatch(it) or _SIGN_APART.search(it) for it in rows):
        return []
    boards, unread = [], [(number, line.expandtabs()) for number, line in reversed(lines)]
    while unread:
        boards.append(_next_board(source, unread))
    return [board for board in boards if board.side]


def _has_fields(line: str) -> bool:
    """Whether it is a spreadsheet's row. Tabs that leave no cell empty only space the cells out."""
    has_gaps = not _SIGN_ROW.fullmatch(line) and not all(text for _, text in sheets.fields_of(line))
    return has_gaps or "," in line or ";" in line


def _from_spreadsheet(source: Source) -> _Lines:
    """The lines with spaces, if the sheet has columns for the signs between those of its cells."""
    lines = [(n, line) for n, line in source.lines() if re.search("[,;\t]", line) and not line.startswith("#")]
    titles = {number: line for number, line in source.content() if sheets.is_words(line)}
    table = {n: [text for _, text in sheets.fields_of(line.translate(_PLAIN))] for n, line in lines if n not in titles}
    width = max(map(len, table.values()), default=0)
    texts = {text for row in table.values() for text in row}
    between = {text for row in table.values() for text in row[1::2]}
    if not width % 2 or texts.isdisjoint("<>^v") or not between <= {"", "<", ">"} or len(table) > width:
        return []
    spaced = []
    for index, (number, row) in enumerate(table.items()):
        row += [""] * (width - len(row))
        if set(row) - {"", "^", "v"} or (len(table) == width and not index % 2):
            row[::2] = [text or "." for text in row[::2]]
        if any(row):
            spaced.append((number, " ".join(text.rjust(2) for text in row)))
    is_square = sum(not _SIGN_ROW.fullmatch(line) for _, line in spaced) == (width + 1) // 2
    return sorted([*titles.items(), *spaced]) if is_square else []


def _next_board(source: Source, unread: _Lines) -> Board:
    """Takes its lines from the end of `unread`. The first row gives the side."""
    titles, side = [], 0
    while unread and sheets.is_words(unread[-1][1]):
        titles.append(unread.pop()[1].strip(PADDING))
    if unread[1:] and is_size(unread[-1][1]) and len(_ITEM.findall(unread[-2][1])) > 2:
        unread.pop()
    givens: list[int | None] = []
    signs: dict[Cell, str] = {}
    columns: list[range] = []
    while unread and not sheets.is_words(unread[-1][1]):
        number, line = unread[-1]
        row = len(givens) // max(side, 1)
        if _SIGN_ROW.fullmatch(line):
            for sign in re.finditer(r"\S", line):
                distances = [min(abs(at - sign.start()) for at in own) for own in columns]
                if not 0 < row < side:
                    raise source.error("this sign has no cell on its other side", number, sign.start() + 1)
                if min(distances) > 1 or distances.count(min(distances)) > 1:
                    raise source.error("this sign does not stand right under a cell", number, sign.start() + 1)
                cell = row - 1, distances.index(min(distances))
                signs[cell] = signs.get(cell, "") + sign[0]
        elif side and row == side:
            break
        else:
            cells = _cells(source, number, line, side)
            side, columns = len(cells), [range(*cell.span(1)) for cell in cells]
            signs |= {(row, col): cell[2] for col, cell in enumerate(cells) if cell[2]}
            givens += [int(cell[1]) or None if cell[1].isdigit() else None for cell in cells]
        unread.pop()
    if len(givens) < side * side:
        raise source.error(f"this grid has {side} cells in a row, but ends after row {len(givens) // side}", number)
    return Board(side, givens, signs, " ".join(titles))


def _cells(source: Source, number: int, line: str, side: int) -> list[re.Match[str]]:
    cells = list(_ITEM.finditer(line))
    for cell in cells:
        if not cell[1]:
            message = f"expected a number or ., with < or > between cells, not {quoted(cell[0])}"
            raise source.error(message, number, cell.start() + 1)
    if side and len(cells) != side:
        raise source.error(f"this row has {len(cells)} cells, but the first has {side}", number)
    if cells[-1][2]:
        raise source.error("this sign has no cell on its other side", number, cells[-1].end())
    return cells
