"""The clues that a tool picks out, and how they are marked on the board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import printable
from puzzlecore.core.puzzle import _Pictured
from puzzlecore.core.scene import Cell, Dot, Point, Polygon, Scene, Shape, Text, cell_outlines, centre_of, rectangle
from puzzlecore.logic.setting.slots import Slot

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

MARK_INK, MARK_TINT = "#c2410c", "#ffedd5"


@dataclass(frozen=True)
class Clue:
    """`value` in the layer of that name, at or about `cells`."""

    layer: str
    cells: tuple[Cell, ...]
    value: Any
    message: str
    _spot: Point | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return self.message


def clue_in(slot: Slot, value: Any) -> Clue:
    return Clue(slot.layer, slot.cells, value, printable(slot.name.replace("{}", _written(value))), slot.spot)


def _written(value: Any) -> str:
    return " ".join(map(str, value or (0,))) if isinstance(value, tuple) else str(value)


@dataclass(frozen=True)
class Clues(_Pictured):
    """Some clues, as a sequence that can also be drawn. `is_minimum` says of a clash that no fewer clues clash."""

    puzzle: Kind = field(repr=False)
    _clues: tuple[Clue, ...]
    is_minimum: bool = False
    _are_new: bool = field(default=False, repr=False)

    def __iter__(self) -> Iterator[Clue]:
        return iter(self._clues)

    def __len__(self) -> int:
        return len(self._clues)

    def __getitem__(self, index: int) -> Clue:
        return self._clues[index]

    def to_text(self) -> str:
        return "\n".join(map(str, self))

    def scene(self) -> Scene:
        cells = sorted({cell for clue in self if not clue._spot for cell in clue.cells})
        marks = self._values() if self._are_new else self._rings()
        return Scene((*tinted(cells), *self.puzzle.scene().shapes, *marks))

    def _rings(self) -> Iterator[Shape]:
        for clue in self:
            if clue._spot:
                yield Dot(clue._spot, 0.3, None, MARK_INK, 0.05, medium="picture")
            else:
                for ring in cell_outlines(clue.cells):
                    yield Polygon(ring, stroke=MARK_INK, width=0.08, medium="picture")
            if clue.cells and (not clue._spot or all(each % 1 for each in clue._spot)):
                x, y = clue._spot or centre_of(clue.cells[0])
                yield Text((x + 0.3, y), "!", fill=MARK_INK, medium="terminal")

    def _values(self) -> Iterator[Shape]:
        by_spot: dict[Point, list[str]] = {}
        for clue in self:
            if clue.cells:
                by_spot.setdefault(clue._spot or centre_of(clue.cells[0]), []).append(_written(clue.value))
        for (x, y), values in by_spot.items():
            text = printable(",".join(values))
            size = min(0.45, 1.3 / len(text))
            yield Dot((x, y), 0.28, MARK_TINT, medium="picture")
            yield Text((x, y), text, size, MARK_INK, bold=True, medium="picture")
            yield Text((x, y), f"+{text}", fill=MARK_INK, medium="terminal")


def tinted(cells: Iterable[Cell]) -> list[Shape]:
    return [Polygon(rectangle(col, row), MARK_TINT) for row, col in cells]
