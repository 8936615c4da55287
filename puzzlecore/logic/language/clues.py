"""The layers of clues. Each knows its one form, its text, its JSON and its picture.

A kind declares them as class attributes, and they become the fields of its puzzles.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from puzzlecore.core.errors import PuzzleError, unknown_name
from puzzlecore.core.limits import whole_number
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell, Shape
from puzzlecore.logic import drawing
from puzzlecore.logic.formats import sheets
from puzzlecore.logic.formats.objects import cell_objects
from puzzlecore.logic.geometry import Sides, check_on_board, check_values, listed
from puzzlecore.logic.language.board import Groups, RulesError, board_of

if TYPE_CHECKING:
    from puzzlecore.logic.formats.fields import Fields

V = TypeVar("V")
NO_CAGE = -1


class ClueLayer(Generic[V]):
    """`key` is its name in JSON, if that is not its own."""

    name: str
    json_type = ""  # in formats.fields.TYPES
    is_setting = False

    def __init__(self, key: str = "") -> None:
        self.key = key

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.key = name, self.key or name

    @overload
    def __get__(self, puzzle: None, owner: type) -> Self: ...
    @overload
    def __get__(self, puzzle: object, owner: type) -> V: ...
    def __get__(self, puzzle: object, owner: type) -> Any:
        if puzzle is None:
            return self
        raise RulesError(f"shape_rules serves every puzzle of a size, so it cannot use {self.name!r}; use clue_rules")

    def settle(self, value: Any, rows: int, cols: int) -> V:
        """The value in its one form. None is no clues at all."""
        raise NotImplementedError

    def from_json(self, fields: Fields) -> Any:
        raise NotImplementedError

    def to_json(self, value: V) -> Any:
        """None leaves the key out."""
        raise NotImplementedError

    def excepted(self, value: V) -> Iterable[int]:
        """The cells, by their place in reading order, that this layer takes out of play."""
        raise RulesError(f"except_at takes a layer of cells or of cages, not {self.name!r}")

    def under(self, value: V) -> list[Shape]:
        """What is drawn beneath the grid."""
        return []

    def over(self, value: V) -> list[Shape]:
        return []

    def notes(self, value: V) -> list[str]:
        """For the caption."""
        return []

    def legend(self, value: V) -> dict[str, str]:
        """For the rules: a sentence for each unusual mark that is there."""
        return {}


class CellClues(tuple[Any, ...]):
    """A value for each cell in reading order, `blank` where there is no clue."""

    width: int
    blank: Any

    def items(self) -> list[tuple[Cell, Any]]:
        """Each clue with its cell."""
        return [(divmod(at, self.width), value) for at, value in enumerate(self) if value != self.blank]

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell, _ in self.items()]

    def or_none(self) -> Sequence[Any]:
        """Each cell's clue, with None for a blank."""
        return self if self.blank is None else [None if value == self.blank else value for value in self]

    def at(self, cell: Cell) -> Any:
        """A cell's clue; or None, where it has none or is off the board."""
        if not (0 <= cell[1] < self.width and 0 <= cell[0] < len(self) // self.width):
            return None
        value = self[cell[0] * self.width + cell[1]]
        return None if value == self.blank else value


class CellLayer(ClueLayer[CellClues], Generic[V]):
    """A clue in some of the cells. `look(cell, clue)` draws one, in place of its text."""

    is_numeric = False

    def __init__(self, key: str, blank: Any, look: Callable[[Cell, V], Iterable[Shape]] | None) -> None:
        self.key, self.blank, self.look = key, blank, look
        self.is_given = False  # an answer layer draws these, as its own first entries

    def allowed(self, side: int) -> Any:
        """What a clue may be, as a container. `side` is the board's longer."""
        raise NotImplementedError

    def expected(self, side: int) -> str:
        raise NotImplementedError

    def read(self, text: str) -> V | None:
        """The clue that a cell of a typed grid holds, if it is one of this layer's sort."""
        raise NotImplementedError

    def listed(self) -> Sequence[str]:
        return ()

    def typed(self) -> Sequence[str]:
        """What may be typed for it, in words."""
        raise NotImplementedError

    def settle(self, value: Any, rows: int, cols: int) -> CellClues:
        if value is None:
            value = (self.blank,) * (rows * cols)
        elif isinstance(value, dict):
            check_on_board(value, rows, cols, "the clue")
            value = map(value.get, board_of(rows, cols).cells, repeat(self.blank))
        clues = CellClues(value)
        clues.width, clues.blank, allowed = cols, self.blank, self.allowed(max(rows, cols))
        strangers = {each for each in set(clues) if each != self.blank and each not in allowed}
        if strangers or len(clues) != rows * cols:
            check_values(clues, rows, cols, set(clues) - strangers, self.expected(max(rows, cols)))
        return clues

    def from_json(self, fields: Fields) -> Any:
        side = max(fields.rows, fields.cols)
        return fields.clues(self.key, self.blank, self.allowed(side), self.expected(side))

    def to_json(self, value: CellClues) -> Any:
        return [{"row": row, "col": col, "val": clue} for (row, col), clue in value.items()]

    def excepted(self, value: CellClues) -> Iterable[int]:
        return (at for at, clue in enumerate(value) if clue != self.blank)

    def over(self, value: CellClues) -> list[Shape]:
        look = self.look or (lambda cell, clue: [drawing.entry(cell, str(clue), True)])
        return [] if self.is_given else [shape for cell, clue in value.items() for shape in look(cell, clue)]


class Numbers(CellLayer[int]):
    """Whole numbers from `least` to `most`; by default, to the board's longer side."""

    json_type = "number clues"
    is_numeric = True

    def __init__(
        self,
        least: int = 1,
        most: int | None = None,
        *,
        key: str = "",
        blank: int | None = None,
        corner: bool = False,
        look: Callable[[Cell, int], Iterable[Shape]] | None = None,
    ) -> None:
        super().__init__(key, blank, look or (drawing.in_corner if corner else None))
        self.least, self.most = least, most

    def allowed(self, side: int) -> range:
        return range(self.least, (side if self.most is None else self.most) + 1)

    def expected(self, side: int) -> str:
        return f"{self.least} to {side if self.most is None else self.most}"

    def typed(self) -> Sequence[str]:
        return ["a number" if self.most is None else self.expected(0)]

    def read(self, text: str) -> int | None:
        is_clue = sheets.is_number(text) and self.least <= int(text) <= (self.most or int(text))
        return int(text) if is_clue else None


class Tokens(CellLayer[str]):
    """Marks such as "T", or whatever matches `pattern`, such as r"\\d[<>^v]"."""

    json_type = "symbol clues"

    def __init__(
        self,
        *tokens: str,
        pattern: str = "",
        key: str = "",
        blank: str | None = None,
        spellings: Mapping[str, str] | None = None,
        look: Callable[[Cell, str], Iterable[Shape]] | None = None,
    ) -> None:
        tokens = tuple(map(str, tokens))
        if not (tokens or pattern) or set(tokens) & set(sheets.BLANKS):
            raise RulesError(f"Tokens needs some tokens or a pattern, and none of {' '.join(sheets.BLANKS)}")
        if any(re.search(r"^#|[\s,;:=]", token) for token in tokens):
            raise RulesError(
                'a typed grid could not hold a token with a space or any of , ; : = or that begins with #; use "x"'
            )
        super().__init__(key, blank, look)
        self.tokens, self.pattern = tokens, pattern
        self._meant = (
            {token.lower(): token for token in tokens} | dict(spellings or {}) | {each: each for each in tokens}
        )

    def __contains__(self, text: object) -> bool:
        return text in self.tokens or bool(self.pattern and isinstance(text, str) and re.fullmatch(self.pattern, text))

    def allowed(self, side: int) -> Self:
        return self

    def expected(self, side: int) -> str:
        return listed(self.typed(), "or")

    def typed(self) -> Sequence[str]:
        return [*self.tokens, *([f"a clue that matches {self.pattern}"] if self.pattern else [])]

    def read(self, text: str) -> str | None:
        return self._meant.get(text) or (text if text in self else None)

    def listed(self) -> Sequence[str]:
        return self.tokens


class CageMap(tuple[int, ...]):
    """Each cell's cage in reading order, or -1. Cages are numbered as they first appear."""

    width: int
    noun: str

    @cached_property
    def groups(self) -> Groups:
        cages: list[list[int]] = [[] for _ in range(max(self) + 2)]
        for at, cage in enumerate(self):
            cages[cage].append(at)
        board, noun, numbers = board_of(len(self) // self.width, self.width), self.noun, cages[:-1]
        return Groups(
            board.cell_space, numbers, lambda cage: f"the {noun} at {cell_name(board.cells[numbers[cage][0]])}"
        )

    def __getstate__(self) -> dict[str, object]:
        return {"width": self.width, "noun": self.noun}

    def at(self, cell: Cell) -> int:
        is_on_board = 0 <= cell[1] < self.width and 0 <= cell[0] < len(self) // self.width
        return self[cell[0] * self.width + cell[1]] if is_on_board else NO_CAGE

    def containing(self, cell: Cell) -> tuple[Cell, ...]:
        return () if self.at(cell) == NO_CAGE else self.groups[self.at(cell)]


class Cages(ClueLayer[CageMap]):
    """The board cut into outlined cages, which hints call `noun`. A cell may be in none."""

    json_type = "cell lists"
    NAME = re.compile(r"[A-Za-z]{1,2}|[0-9]{1,5}|\.")

    def __init__(self, noun: str = "cage", *, key: str = "", dashed: bool = False) -> None:
        self.noun, self.key, self.dashed = noun, key, dashed

    def settle(self, value: Any, rows: int, cols: int) -> CageMap:
        """`value` is each cell's name for its cage, in reading order, or a list of the cages' cells."""
        names: Sequence[Hashable] = [NO_CAGE] * (rows * cols) if value is None else list(value)
        if names and not isinstance(names[0], (int, str)):
            names = self._names(value, rows, cols)
        firsts = (name for name in dict.fromkeys(names) if name not in (NO_CAGE, "."))
        numbers = {name: number for number, name in enumerate(firsts)} | {NO_CAGE: NO_CAGE, ".": NO_CAGE}
        cages = CageMap(map(numbers.__getitem__, names))
        cages.width, cages.noun = cols, self.noun
        if len(cages) != rows * cols:
            check_values(cages, rows, cols, numbers.values(), f"a {self.noun}")
        return cages

    def from_json(self, fields: Fields) -> Any:
        return self._names(fields.cell_lists(self.key), fields.rows, fields.cols)

    def to_json(self, value: CageMap) -> Any:
        return [cell_objects(cells) for cells in value.groups]

    def excepted(self, value: CageMap) -> Iterable[int]:
        return [at for at, cage in enumerate(value) if cage == NO_CAGE] if NO_CAGE in value else ()

    def under(self, value: CageMap) -> list[Shape]:
        return drawing.shaded(divmod(at, value.width) for at in self.excepted(value))

    def over(self, value: CageMap) -> list[Shape]:
        return (drawing.dashed_borders if self.dashed else drawing.borders)(value.groups)

    def written(self, value: CageMap) -> Iterator[str]:
        is_lettered = max(value) < 26
        return ("." if cage == NO_CAGE else chr(65 + cage) if is_lettered else str(cage + 1) for cage in value)

    def _names(self, cages: Iterable[Sequence[Cell]], rows: int, cols: int) -> list[int]:
        names, key = [NO_CAGE] * (rows * cols), self.key
        for cage, cells in enumerate(cages):
            if not cells:
                raise PuzzleError(f"{key}[{cage}] has no cells")
            check_on_board(cells, rows, cols, f"the cell of {key}[{cage}]")
            for row, col in cells:
                at = row * cols + col
                if names[at] not in (NO_CAGE, cage):
                    raise PuzzleError(f"{key}[{names[at]}] and {key}[{cage}] overlap at row {row}, col {col}")
                names[at] = cage
        return names


class Margins(ClueLayer[Sides]):
    """Numbers round the board: `top`, `bottom`, `left` and `right`, each with None where there is no clue."""

    json_type = "sides"

    def __init__(self, least: int = 0, most: int | Callable[[int, int], int] = max, *, key: str = "") -> None:
        """`most` may be a function of the board's height and width. By default it is the longer side."""
        self.least, self.most, self.key = least, most, key

    def settle(self, value: Any, rows: int, cols: int) -> Sides:
        """`value` may be a dict of some of the sides."""
        sides: Sides = value
        if not isinstance(value, Sides):
            for side in set(value or ()).difference(Sides._fields):
                raise PuzzleError(unknown_name("side", side, Sides._fields))
            lengths = zip(Sides._fields, (cols, cols, rows, rows), strict=True)
            sides = Sides(*(tuple((value or {}).get(side, (None,) * length)) for side, length in lengths))
        sides.check(rows, cols, self.least, self.most(rows, cols) if callable(self.most) else self.most)
        return sides

    def from_json(self, fields: Fields) -> Any:
        return fields.sides(self.key)

    def to_json(self, value: Sides) -> Any:
        return value.to_json()

    def over(self, value: Sides) -> list[Shape]:
        return drawing.edge_clues(value)


class Setting(ClueLayer[V]):
    """A number or a yes or no for the whole puzzle, typed as "name: value". Without a default it must be given.

    Unlike other clues, `shape_rules` may use it. `note(value)` is what the caption says of a value that is not the
    default, and `about` what errors call it.
    """

    is_setting = True

    def __init__(
        self,
        default: V | None = None,
        *,
        least: int = 1,
        most: int | None = None,
        key: str = "",
        about: str = "",
        note: Callable[[V], str] | None = None,
    ) -> None:
        self.default, self.least, self.most, self.key, self.about, self.note = default, least, most, key, about, note
        self.json_type = "switch" if isinstance(default, bool) else "number"

    @property
    def typed_name(self) -> str:
        return self.name.replace("_", "-")

    def settle(self, value: Any, rows: int, cols: int) -> Any:
        about = self.about or self.typed_name
        if value is None and self.default is None:
            raise PuzzleError(f'give {about}, with a line such as "{self.typed_name}: 2" above the grid')
        value = self.default if value is None else value
        return bool(value) if self.json_type == "switch" else whole_number(value, about, self.least, self.most)

    def from_json(self, fields: Fields) -> Any:
        if (value := fields.get(self.key, self.default)) is None:
            raise PuzzleError(f"{self.key} is missing")
        return value

    def to_json(self, value: V) -> Any:
        return None if self.json_type == "switch" and value == self.default else value

    def written(self, value: V) -> object:
        return None if value == self.default else ("no", "yes")[value] if isinstance(value, bool) else value

    def notes(self, value: V) -> list[str]:
        if value == self.default:
            return []
        return [self.note(value) if self.note else f"{self.typed_name}: {self.written(value)}"]


class Data(ClueLayer[V]):
    """Any other value, for a kind whose Exchange reads and writes it. `under` draws it beneath the grid."""

    def __init__(
        self, default: V, *, is_setting: bool = False, under: Callable[[V], list[Shape]] | None = None
    ) -> None:
        self.default, self.is_setting, self.key, self._under = default, is_setting, "", under

    def settle(self, value: Any, rows: int, cols: int) -> Any:
        return self.default if value is None else value

    def under(self, value: V) -> list[Shape]:
        return self._under(value) if self._under else []
