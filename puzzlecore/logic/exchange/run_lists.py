"""A nonogram's clues with no grid: under the headings "rows" and "columns", or as janko has them, under a size."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

from puzzlecore.core.errors import quoted
from puzzlecore.core.text import Source
from puzzlecore.logic.formats import sheets
from puzzlecore.logic.formats.entries import PADDING

_Lines: TypeAlias = list[tuple[int, str]]

_HEADING = re.compile(r"(?:(rows?)|col(?:umn)?s?)(?: clues)?(?:\s*:\s*(.*))?", re.IGNORECASE)
_SIDE = re.compile(r"(width|height):? +([0-9]{1,6})", re.IGNORECASE)
_SIZE = re.compile(r'([0-9]{1,6})(?:[\s,;"]+([0-9]{1,6})| *x *\1)')
_NOTE = re.compile(r"(?:by|author|copyright|license|catalogue|goal) ")  # the other keys of a .non file
_WORD = re.compile(r'[^\s,;"]+')


class Lists(NamedTuple):
    top: list[list[int]]
    left: list[list[int]]
    title: str


def read_lists(source: Source) -> list[Lists]:
    """Nothing for a text in any other layout."""
    lines = [(number, line.strip(PADDING)) for number, line in source.content()]
    if any(line[:1].isalpha() and _HEADING.fullmatch(line) for _, line in lines):
        return [_under_headings(source, [(number, line) for number, line in lines if line])]
    rows = [line for _, line in source.content() if not sheets.is_words(line)][:2]
    if not rows or not _SIZE.fullmatch(rows[0].lstrip(' "').rstrip(PADDING)):
        return []
    if any(re.search(r"^[,;]|^\t+\S.*\t|[+.]", row) for row in rows):  # the corner of a grid
        return []
    return _under_sizes(source, [(number, line) for number, line in lines if line])


def _runs(source: Source, number: int, text: str) -> list[int]:
    words = _WORD.findall(text)
    for word in words:
        if not sheets.is_number(word):
            raise source.error(f"expected the length of a run, not {quoted(word)}", number)
    return list(map(int, words))


def _under_sizes(source: Source, lines: _Lines) -> list[Lists]:
    """The rows and columns, a line for each column's clue, and then one for each row's."""
    puzzles, title, at = [], "", 0
    while at < len(lines):
        number, line = lines[at]
        at += 1
        if sheets.is_words(line):
            title = f"{title} {line}".strip()
            continue
        if not (size := _SIZE.fullmatch(line)):
            raise source.error("this line is past the last clue, and is not the size of another puzzle", number)
        rows, cols = int(size[1]), int(size[2] or size[1])
        clues = [_runs(source, *clue) for clue in lines[at : at + rows + cols]]
        if len(clues) < rows + cols:
            message = f"this size needs {rows + cols} lines of clues, not {len(clues)}; write an empty clue as 0"
            raise source.error(message, number)
        puzzles.append(Lists(clues[:cols], clues[cols:], title))
        title, at = "", at + rows + cols
    return puzzles


def _under_headings(source: Source, lines: _Lines) -> Lists:
    clues: dict[str, list[list[int]]] = {}
    sides: dict[str, tuple[int, int]] = {}
    titles, name, size, previous = [], "", None, 0
    blank = {number for number, line in source.lines() if not line.strip(PADDING)}
    for number, line in lines:
        if heading := _HEADING.fullmatch(line):
            name = "rows" if heading[1] else "columns"
            if name in clues:
                raise source.error(f"the {name} are given twice; put [nonogram] above each puzzle", number)
            clues[name] = [_runs(source, number, text) for text in _listed(source, number, heading[2] or "")]
        elif side := _SIDE.fullmatch(line):
            sides["rows" if side[1].lower() == "height" else "columns"] = int(side[2]), number
        elif _NOTE.match(line):
            continue
        elif not name and (found := _SIZE.fullmatch(line.replace("x", " "))):
            size = sorted(map(int, found.groups())), number
        elif line.startswith("title ") or (not name and line[0].isalpha()):
            titles.append(line.removeprefix("title ").strip('"'))
        elif not name:
            raise source.error("this clue stands under neither rows nor columns", number)
        elif clues[name] and previous + 1 in blank:
            raise source.error("an empty line stands among the clues; write an empty clue as 0", previous + 1)
        else:
            clues[name].append(_runs(source, number, line))
        previous = number
    for name in ("rows", "columns"):
        if not clues.get(name):
            raise source.error(f"there are no clues under a heading {name!r}", previous)
        if name in sides and sides[name][0] != len(clues[name]):
            message = f"this line says {sides[name][0]} {name}, but there are clues for {len(clues[name])}"
            raise source.error(message, sides[name][1])
    top, left = clues["columns"], clues["rows"]
    if size and size[0] != sorted((len(top), len(left))):
        raise source.error(f"this size does not fit the clues, of {len(left)} rows and {len(top)} columns", size[1])
    return Lists(top, left, " ".join(titles))


def _listed(source: Source, number: int, text: str) -> list[str]:
    """The clues that follow a heading on its own line."""
    clues = re.split(r"[;/|]" if re.search(r"[;/|]", text) else r",\s", text) if text else []
    if len(clues) == 1 and not sheets.is_number(text):
        raise source.error('part the clues with a comma and a space, as in "2, 1 1, 3"', number)
    return clues
