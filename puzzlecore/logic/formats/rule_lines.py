"""A Sudoku's extra rules as typed: lines such as "thermometers: r1c1 r1c2 r1c3" above its grid."""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import isqrt
from typing import Any, TypeAlias

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.patterns import pattern
from puzzlecore.core.scene import Cell
from puzzlecore.core.text import Source
from puzzlecore.logic.extras import PARITIES, SWITCHES, Cells, Extras, groups_of, numbers_of, settled, typed_name
from puzzlecore.logic.formats import sheets
from puzzlecore.logic.formats.entries import PADDING

Lines: TypeAlias = list[tuple[int, str]]

_NAMES = {typed_name(name): name for name in Extras._fields}
_SPELLINGS = _NAMES | {typed.removesuffix("s"): name for typed, name in _NAMES.items()}
_SPELLINGS |= {
    "thermo": "thermometers",
    "thermos": "thermometers",
    "antiknight": "anti_knight",
    "antiking": "anti_king",
}
_CELL = pattern(r"r([0-9]{1,3})c([0-9]{1,3})", re.IGNORECASE)
_NAME = "|".join(sorted((typed.replace("-", "[ _-]?") for typed in _SPELLINGS), key=len, reverse=True))
_SWITCH = r"(?:diagonals?|anti[ _-]?k(?:night|ing))"
# The value decides, since a title may begin with "Region:" too. Cells after any other name are a rule that we lack.
# A line that is plainly meant as a rule counts as one however it is mistyped, so that it is never lost as a title.
_RULE = pattern(
    rf'^[ \t"]*+(?:{_SWITCH} *+[:=][ \t]*+(?:(?:yes|no|true|false|both|falling|rising|on|off|y|n)\b(?! +[a-z])'
    r'|(?-i:[a-z]++)[ \t,;"]*+$)'
    rf'|(?-i:{_SWITCH})[ \t,;"]*+$'
    r"|regions *+:(?:[ \t/]*+\w++){3}.*+$"
    rf'|(?:{_NAME}) *+:[ \t]*+(?:[,;"]*+$|(?:\d++ *+[=:] *+)?(?:[a-z]\d\b|\(?\d++ *+, *+\d))'
    rf"|(?:{_NAME})\b[^a-z\n]{{0,12}}r\d++c\d"
    r"|r\d++c\d++[ >-]++r\d++c\d"
    r"|[a-z][a-z _-]{1,30}+:[ \t]*+(?:\d++ *+=? *+)?r\d++c\d)",
    re.IGNORECASE | re.MULTILINE,
)
_NAME_AND_VALUE = pattern(rf"(?:({_NAME})\b(?![ _-][a-qs-z])|([a-z _-]+?) *(?=:)) *[:=]?(.*)", re.IGNORECASE)
_STEP = pattern(r"(?<=\d) *(?:->?|<|=)? *(?=r\d)", re.IGNORECASE)  # between the cells of a line or a dot
_WORDS = {"yes": True, "true": True, "no": False, "false": False}


def shows_in(text: str) -> bool:
    may_have_rules = any(mark in text for mark in ":=acC")  # a long list of bare puzzles has none of these
    return may_have_rules and not all(_is_title(rule[0]) for rule in _RULE.finditer(text))


def _is_title(line: str) -> bool:
    """As "Regions: North and South" is. A map of regions, even mistyped, is mostly numbers or rows of one length."""
    name, _, value = line.lower().partition(":")
    lengths = [word.isdigit() or len(word) for word in value.replace("/", " ").split()]
    return name.strip() == "regions" and 3 * max(map(lengths.count, lengths), default=1) <= 2 * len(lengths)


def parts(source: Source) -> Iterator[tuple[Lines, Source]]:
    """The text in stretches, each with the rules of its first puzzle taken out."""
    rules: Lines = []
    rest: Lines = []
    for number, line in source.lines():
        if shows_in(line) and any(_is_cells(text) for _, text in rest):
            end = 1 + max(at for at, (_, text) in enumerate(rest) if _is_cells(text))
            if rest[end - 1][0] == number - 1:
                raise source.error("extra rules stand above their grid, after an empty line", number)
            yield rules, source.excerpt(rest[:end])
            rules, rest = [], rest[end:]
        if shows_in(line):
            _named(line, number, source)  # a slip here would otherwise be blamed on the grid
        (rules if shows_in(line) else rest).append((number, line))
    if not any(_is_cells(text) for _, text in rest):
        raise source.error("extra rules stand above their grid, and none follows", rules[0][0] if rules else None)
    yield rules, source.excerpt(rest)


def _is_cells(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#") and not sheets.is_words(line)


def read(lines: Lines, size: int, source: Source) -> Extras | None:
    found: dict[str, Any] = {}
    for number, line in lines:
        typed, name, text = _named(line, number, source)
        try:
            value = _value(name, text, size)
            if name in found and not isinstance(value, list):
                raise PuzzleError(f"{typed} is given twice")
            settled({name: value}, size)
        except PuzzleError as error:
            raise source.error(error.message, number) from None
        found[name] = found[name] + value if name in found else value
    return settled(found, size)


def _named(line: str, number: int, source: Source) -> tuple[str, str, str]:
    """A rule's name as typed, its field, and its value."""
    match = _NAME_AND_VALUE.fullmatch(line.partition("#")[0].strip(PADDING))
    if match is None:
        raise source.error("each line of cells needs its rule's name, as in thermometers: r1c1 r1c2", number)
    typed = re.sub("[ _]", "-", (match[1] or match[2]).lower())
    name = next((name for it, name in _SPELLINGS.items() if it.replace("-", "") == typed.replace("-", "")), None)
    if name is None:
        raise source.error(unknown_name("extra rule", typed, _NAMES), number)
    if not (text := match[3].strip()):
        example = f", as in {typed_name(name)}: yes" * (name == "diagonals" or name in SWITCHES)
        raise source.error(f"{typed_name(name)} needs its value on the same line{example}", number)
    if ":" in text and name != "cages":
        raise source.error("write each rule on a line of its own", number)
    return typed, name, text


def _value(name: str, text: str, size: int) -> Any:
    if name == "diagonals" or name in SWITCHES:
        if name in SWITCHES and text.lower() not in _WORDS:
            raise PuzzleError(f"{typed_name(name)} must be yes or no, not {quoted(text)}")
        return _WORDS.get(text.lower(), text.lower())
    if name == "regions":
        words = text.replace("/", " ").split()
        names = words if len(words) == size * size else list("".join(words))
        if len(names) != size * size:
            raise PuzzleError(f"regions names {len(names)} cells, but the board has {size * size}")
        return groups_of(names, size)
    if name in PARITIES:
        return _cells(text.replace(";", " "), size)
    text = text if name == "cages" else _STEP.sub(" ", text)
    # Commas part cells, unless spaces do.
    has_groups = ";" not in text and all(len(_CELL.findall(item)) > 1 for item in text.split(","))
    items = [item for item in text.split("," if has_groups else ";") if item.strip()]
    return [_cage(item, size) if name == "cages" else _cells(item, size) for item in items]


def _cage(text: str, size: int) -> tuple[int | None, list[Cell]]:
    """Its sum may come first or last."""
    total = re.search(r"^\s*([0-9]{1,9})\s*[=:]?|=\s*([0-9]{1,9})\s*$", text)
    if total is None:
        return None, _cells(text, size)
    return int(total[1] or total[2]), _cells(text[: total.start()] + text[total.end() :], size)


def _cells(text: str, size: int) -> list[Cell]:
    return [read_cell(word, size) for word in text.replace(",", " ").split()]


def read_cell(text: str, size: int) -> Cell:
    match = _CELL.fullmatch(text)
    if match is None or not all(1 <= int(number) <= size for number in match.groups()):
        raise PuzzleError(f"expected a cell from r1c1 to r{size}c{size}, not {quoted(text)}")
    return int(match[1]) - 1, int(match[2]) - 1


def write_cells(cells: Cells) -> str:
    return " ".join(f"r{row + 1}c{col + 1}" for row, col in cells)


def written(extras: Extras) -> str:
    return "".join(f"{typed_name(name)}: {_text(name, value)}\n" for name, value in extras.used().items())


def _text(name: str, value: Any) -> str:
    if isinstance(value, (bool, str)):
        return "yes" if value is True else str(value)
    if name == "regions":
        numbers = numbers_of(value)
        if (size := isqrt(len(numbers))) > 26:
            return " ".join(map(str, numbers))
        return " ".join("".join(chr(65 + n) for n in numbers[at : at + size]) for at in range(0, size * size, size))
    if name == "cages":
        return "; ".join(f"{total} = " * bool(total) + write_cells(cells) for total, cells in value)
    return write_cells(value) if name in PARITIES else "; ".join(map(write_cells, value))
