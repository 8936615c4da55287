"""A layer of clues with a list of numbers above each column and to the left of each row, as in a nonogram."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.puzzle import in_rows
from puzzlecore.core.scene import GRID_INK, Line, Shape, Text
from puzzlecore.logic.formats.sheets import BLANKS, CORNER, is_number
from puzzlecore.logic.language.clues import ClueLayer

if TYPE_CHECKING:
    from puzzlecore.logic.formats.fields import Fields

_LARGEST = 9999


class Lists(NamedTuple):
    """Clues that are known to be well formed."""

    top: tuple[tuple[int, ...], ...]
    left: tuple[tuple[int, ...], ...]

    @property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """In the order of `board.lines`."""
        return self.left + self.top


class MarginLists(ClueLayer[Lists]):
    """Lists of numbers from 1, in reading order. An empty list is typed and drawn as 0."""

    json_type = "margin lists"

    def __init__(self, *, key: str = "") -> None:
        self.key = key

    def settle(self, value: Any, rows: int, cols: int) -> Lists:
        if isinstance(value, Lists) and (len(value.left), len(value.top)) == (rows, cols):
            return value
        sides = value._asdict() if isinstance(value, Lists) else value or {}
        if not isinstance(sides, dict):
            raise PuzzleError(f'{self.key} is a dict with the lists for "top" and "left", not {quoted(value)}')
        for side in set(sides).difference(Lists._fields):
            raise PuzzleError(unknown_name("side", side, Lists._fields))
        return Lists(_settled(sides.get("top"), cols, "column"), _settled(sides.get("left"), rows, "row"))

    def from_json(self, fields: Fields) -> Any:
        lists: Any = fields.get(self.key, None)
        return lists and {"top": lists.top, "left": lists.left}

    def to_json(self, value: Lists) -> Any:
        return {side: list(map(list, lists)) for side, lists in value._asdict().items()}

    def over(self, value: Lists) -> list[Shape]:
        height, width = _depth(value.top), _depth(value.left)
        shapes: list[Shape] = [
            *(Line(((x, -height), (x, 0)), GRID_INK, medium="picture") for x in range(len(value.top) + 1)),
            *(Line(((-width, y), (0, y)), GRID_INK, medium="picture") for y in range(len(value.left) + 1)),
        ]
        for lists, way in ((value.top, 1), (value.left, -1)):
            for line, numbers in enumerate(lists):
                for out, number in enumerate(reversed(numbers or (0,))):
                    x, y = (line + 0.5, -0.5 - out)[::way]
                    shapes.append(Text((x, y), str(number), 0.6 if number < 100 else 0.45, bold=True))
        return shapes

    def framed(self, rows: Sequence[Sequence[str]], value: Lists) -> list[list[str]]:
        """A typed grid, with + in the corner between the margins."""
        top, left = map(_padded, value)
        above = [[CORNER] * len(left[0]) + list(row) for row in zip(*top, strict=True)]
        return above + [[*numbers, *row] for numbers, row in zip(left, rows, strict=True)]

    def unframed(self, texts: Sequence[str], cols: int) -> tuple[list[Sequence[str]], dict[str, Any]]:
        """The board's rows, and the lists. Without + in the corner, the board is the blank part at the bottom right."""
        grid = in_rows(texts, cols)
        if texts[0] == CORNER:
            height, width = texts[::cols].count(CORNER), grid[0].count(CORNER)
        else:
            height, width = (
                max((at for at, text in enumerate(line, 1) if text not in BLANKS), default=0)
                for line in (texts[cols - 1 :: cols], grid[-1])
            )
        if not (0 < height < len(grid) and 0 < width < cols):
            raise PuzzleError("type the clues above and to the left of the board, with + in the corner between them")
        if any(text not in (CORNER, *BLANKS) for row in grid[:height] for text in row[:width]):
            raise PuzzleError("the corner between the margins holds a number; fill that corner with +")
        top = [_numbers(column) for column in list(zip(*grid[:height], strict=True))[width:]]
        left = [_numbers(row[:width]) for row in grid[height:]]
        return [row[width:] for row in grid[height:]], {"top": top, "left": left}


def _settled(lists: Any, count: int, noun: str) -> tuple[tuple[int, ...], ...]:
    if lists is None:
        return ((),) * count
    if len(lists := list(lists)) != count:
        raise PuzzleError(f"the board has {count} {noun}s, but there are clues for {len(lists)}")
    every = list(chain(*lists)) if {list, tuple}.issuperset(map(type, lists)) else []
    if set(map(type, every)) == {int} and min(every) > 0 and max(every) <= _LARGEST:
        return tuple(map(tuple, lists))
    for line, numbers in enumerate(lists, 1):
        is_list = isinstance(numbers, (list, tuple)) and all(type(number) is int for number in numbers)
        if not is_list or not (list(numbers) == [0] or all(0 < number <= _LARGEST for number in numbers)):
            raise PuzzleError(
                f"the clue of {noun} {line} must list numbers from 1 to {_LARGEST}, not {quoted(numbers)}"
            )
    return tuple(tuple(filter(None, numbers)) for numbers in lists)


def _depth(lists: Iterable[Sequence[int]]) -> int:
    return max(1, *map(len, lists))


def _padded(lists: Sequence[Sequence[int]]) -> list[list[str]]:
    depth = _depth(lists)
    return [(["."] * depth + list(map(str, numbers or (0,))))[-depth:] for numbers in lists]


def _numbers(texts: Iterable[str]) -> list[int]:
    texts = [text for text in texts if text not in BLANKS]
    for text in texts:
        if not is_number(text):
            raise PuzzleError(f"a margin holds numbers and ., not {quoted(text)}")
    return list(map(int, texts))
