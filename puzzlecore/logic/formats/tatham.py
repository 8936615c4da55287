"""The game IDs of Simon Tatham's Portable Puzzle Collection, PARAMS:BODY, and the codes that their bodies share."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.patterns import pattern
from puzzlecore.core.text import Source
from puzzlecore.logic.limits import check_shape

SEED_MESSAGE = "this is a random seed, which only Tatham's own generator can expand; give the game ID, with a colon"
DIGITS = digits + ascii_lowercase + ascii_uppercase
_ID = pattern(r"(?!\d\d?(?::\d\d)+$)\d[a-zL\d]{0,30}[:#]\S*")  # but no time of day, which is a title
_PARAMS = pattern(r"([0-9]{1,9})(?:x([0-9]{1,9}))?(.*?)(?:d[a-z])?")
_NUMBER_ITEM = pattern(r"[0-9]{1,9}|.")
_BLANK_RUNS = {ord(letter): "." * length for length, letter in enumerate(ascii_lowercase, 1)}
_ZERO_RUNS = {letter: (0,) * length for length, letter in enumerate(ascii_lowercase, 1)} | {"_": ()}
_LONGEST_STEP = 25
_SAVED_FIELD = pattern(r"(GAME|C?PARAMS|DESC) *:([0-9]{1,9}):(.*)")
_PLAIN_BOARD = pattern(r"([0-9]{1,3})x([0-9]{1,3})(?:d[a-z])?:(\w*)")
_UNSUPPORTED = {  # the games that show themselves by the form of their IDs
    "Unequal (Adjacent)": r"\d+a(d.)?:(\d+[URDL]*,){8,}\d+[URDL]*,?$",
    "Tents": r"\d+x\d+(d.)?:[a-z_]+(,\d+)+$",
}


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def begins_as(form: str | None, game_id: str) -> bool:
    return form is not None and re.match(form, game_id) is not None


def plain_board(game_id: str) -> tuple[int, int, str]:
    """The width, height and body of an ID that has no other parameters; for any other ID, no cells."""
    board = _PLAIN_BOARD.fullmatch(game_id)
    return (int(board[1]), int(board[2]), board[3]) if board else (0, 0, "")


def cell_marks(game_id: str) -> set[str]:
    """The marks of a body that covers a plain board, with letters for runs of blanks or with a character a cell."""
    width, height, body = plain_board(game_id)
    covers = width * height in (len(body), len(body.translate(_BLANK_RUNS)))
    return set(body).difference(ascii_lowercase) if covers else set()


def other_game(game_id: str) -> str | None:
    """The name of the game, where the ID shows it and could pass for one of ours or for nonsense."""
    width, height, body = plain_board(game_id)
    if (marks := cell_marks(game_id)) and marks <= set("BW") and len(body.translate(_BLANK_RUNS)) == width * height:
        return "Pearl"
    if min(width, height) > 1 and not body.isalpha():
        with suppress(PuzzleError):
            read_numbers(body, width * height)
            return "Range or a like game"
    return next((name for name, form in _UNSUPPORTED.items() if re.match(form, game_id)), None)


def read_save(source: Source) -> tuple[str, str]:
    """A save file's game, spelt as in its web page's name, and its game ID. The player's moves are not read."""
    fields = {}
    for number, line in source.lines():
        if field := _SAVED_FIELD.fullmatch(line.strip()):
            if field[1] in fields:
                raise source.error(f"this save file has a second {field[1]}; it holds one game", number)
            if len(field[3]) != int(field[2]):
                raise source.error(f"{field[1]} should have {field[2]} characters, but has {len(field[3])}", number)
            fields[field[1]] = field[3]
    # PARAMS are for the next new game, which may have another size.
    params = fields.get("CPARAMS") or fields.get("PARAMS")
    if not (params and fields.get("GAME") and "DESC" in fields):
        raise source.error("this save file of Simon Tatham's puzzles ends before its GAME, PARAMS and DESC")
    return fields["GAME"].lower().replace(" ", ""), f"{params}:{fields['DESC']}"


def unsupported(game: str) -> str:
    return f"this puzzle is from Simon Tatham's {game[:1].upper()}{game[1:40]}, which is not supported"


def split(game_id: str) -> tuple[str, str]:
    params, colon, body = game_id.partition(":")
    if not colon or "#" in params:
        raise PuzzleError(SEED_MESSAGE)
    return params, body


def read_params(params: str, max_side: int, flags: str = "") -> tuple[int, int, str]:
    """Rows, columns, and what follows them less the difficulty, which has to match the pattern `flags`."""
    match = _PARAMS.fullmatch(params)
    if match is None or ((match[3] or flags) and not re.fullmatch(flags, match[3])):
        raise PuzzleError(f"the game ID's parameters {quoted(params)} are not those of this kind of puzzle")
    rows, cols = int(match[2] or match[1]), int(match[1])
    check_shape(rows, cols, max_side)
    return rows, cols, match[3]


def read_numbers(body: str, cells: int) -> tuple[int, ...]:
    """Decimal values among runs of blanks, which become 0."""
    values: list[int] = []
    for item in _NUMBER_ITEM.findall(body, 0, 10 * cells + 10):
        if item in _ZERO_RUNS:
            values += _ZERO_RUNS[item]
        elif "1" <= item[0] <= "9":
            values.append(int(item))
        else:
            raise _unexpected(item, body)
    _check_cover(len(values), cells)
    return tuple(values)


def write_numbers(values: Iterable[int]) -> str:
    runs = groupby(values, bool)
    return "".join("_".join(map(str, run)) if given else _blank_run(len(list(run))) for given, run in runs)


def read_characters(body: str, cells: int, allowed: str) -> str:
    """One character a cell among runs of blanks, which become "."."""
    if strangers := set(body).difference(ascii_lowercase, allowed):
        raise _unexpected(min(strangers, key=body.index), body)
    board = body.translate(_BLANK_RUNS)
    _check_cover(len(board), cells)
    return board


def write_characters(board: str) -> str:
    return re.sub(r"\.+", lambda run: _blank_run(len(run[0])), board)


def read_marks(body: str) -> list[tuple[int, bool]]:
    """Marks, each a letter that says how far on it lies: their positions, and whether the letter is a capital."""
    marks, position = [], 0
    for letter in body:
        step = ascii_lowercase.find(letter.lower()) if letter.isascii() else -1
        if step < 0:
            raise _unexpected(letter, body)
        position += step
        if step < _LONGEST_STEP:
            marks.append((position, letter < "a"))
            position += 1
    return marks


def marks_end_with_board(game_id: str) -> bool:
    """Whether the body is marks whose last lies just past the last cell, which tells cells' marks from dots."""
    match = re.fullmatch(r"([0-9]{1,3})(?:x([0-9]{1,3}))?(?:d[a-z])?:([A-Za-z]*[A-Ya-y])", game_id)
    if match is None:
        return False
    cells = int(match[1]) * int(match[2] or match[1])
    return cells > 4 and read_marks(match[3])[-1][0] == cells


def write_marks(marks: Iterable[tuple[int, bool]]) -> str:
    parts, position = [], 0
    for mark, capital in marks:
        leaps, step = divmod(mark - position, _LONGEST_STEP)
        letters = "z" * leaps + ascii_lowercase[step]
        parts.append(letters.upper() if capital else letters)
        position = mark + 1
    return "".join(parts)


def read_counts(fields: list[str]) -> tuple[int | None, ...]:
    """Decimal fields; an empty one is None."""
    for index, field in enumerate(fields, 1):
        if field and not (field.isascii() and field.isdigit() and len(field) < 10):
            raise PuzzleError(f"clue {index} of the game ID must be a number, not {quoted(field)}")
    return tuple(int(field) if field else None for field in fields)


def cannot_hold(what: str) -> PuzzleError:
    return PuzzleError(f"a Tatham game ID cannot hold {what}; use text or json")


def _blank_run(length: int) -> str:
    full, rest = divmod(length - 1, len(ascii_lowercase))
    return "z" * full + ascii_lowercase[rest]


def _check_cover(found: int, cells: int) -> None:
    if found != cells:
        raise PuzzleError(f"the game ID describes {found} cells, but the board has {cells}")


def _unexpected(item: str, body: str) -> PuzzleError:
    return PuzzleError(f"unexpected {quoted(item)} at character {body.index(item) + 1} of the game ID's board")
