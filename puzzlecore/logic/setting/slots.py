"""The places where a puzzle has a clue or could have one, for each sort of layer.

What only shapes the board has no slot: blocks, walls, mirrors, regions, and any clue that takes its cell out of play
and has no form without its number. So emptying a slot never loses a solution.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import cell_name
from puzzlecore.core.scene import Cell, Point, centre_of
from puzzlecore.logic.extras import Extras
from puzzlecore.logic.geometry import Sides
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.clues import Cages, CellLayer, ClueLayer, Data, Margins
from puzzlecore.logic.language.margin_lists import Lists, MarginLists
from puzzlecore.logic.language.open_numbers import ANY, OpenNumbers
from puzzlecore.logic.language.signs import Signs

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_NO_REAL_LIMIT = 1000  # a layer that allows more numbers than this counts cells
_MARKS = {"thermometers": "thermometer", "arrows": "arrow", "white_dots": "white dot", "black_dots": "black dot"}
_MARKS |= {"even": "grey square", "odd": "grey circle"}


class Slot(NamedTuple):
    layer: str
    name: str  # of a clue in it, with {} for the value
    cells: tuple[Cell, ...]
    value: Any  # None while it is empty
    choices: Sequence[Any] = ()
    spot: Point | None = None  # where it is drawn, if not on its cells
    given: BoundChoice | None = None  # the answer's layer, if a clue here is a filled cell
    is_muted: bool = False  # the layer cannot leave it empty, so the rules about just its cells are set aside instead


# A layer's slots, and its value when they hold these clues.
Slotted: TypeAlias = tuple[list[Slot], Callable[[Sequence[Any]], Any]]


def slotted(puzzle: Kind, layer: ClueLayer[Any]) -> Slotted | None:
    value = getattr(puzzle, layer.name)
    if isinstance(layer, Signs):
        return _signs(puzzle, layer.name, value.pairs)
    if isinstance(layer, CellLayer):
        return _cells(puzzle, layer)
    if isinstance(layer, Margins):
        return _margins(puzzle, layer, value)
    if isinstance(layer, MarginLists):
        return _lists(puzzle, layer.name, value)
    if isinstance(value, Extras):
        return _extras(layer.name, value)
    if isinstance(layer, Data) and not layer.is_setting and value and isinstance(layer.default, tuple):
        if layer.name == "candidates":
            return _pencil_marks(puzzle, layer.name, value)
        if set(layer.default) == {None}:
            return _totals(puzzle, layer.name, value)
    return None


def cage_slots(puzzle: Kind) -> Iterator[Slot]:
    """The cages themselves, for a board that has no solution whatever its other clues are."""
    for layer in puzzle._clue_layers:
        if isinstance(layer, Cages) and puzzle._frame.with_facts:
            groups = getattr(puzzle, layer.name).groups
            for at, cells in enumerate(groups):
                yield Slot(layer.name, groups.name(at), tuple(cells), layer.noun, is_muted=True)


def _cells(puzzle: Kind, layer: CellLayer[Any]) -> Slotted | None:
    clues, cells = getattr(puzzle, layer.name), puzzle._frame.board.cells
    given = next((it for it in puzzle._frame.bound if isinstance(it, BoundChoice) and it.declared.given is layer), None)
    allowed = layer.allowed(max(puzzle.shape))
    choices: Sequence[Any] = getattr(allowed, "numbers", allowed) if layer.is_numeric else layer.listed()
    if len(choices) > _NO_REAL_LIMIT:
        choices = range(1, len(cells) + 1)
    empty, cages = layer.blank, None
    if given:
        choices = [choice for choice in choices if str(choice) in given.tokens]
        places = [at for at, clue in enumerate(clues) if clue == empty or clue in choices]
    elif isinstance(layer, OpenNumbers) or _shapes_the_board(puzzle, layer):
        if (empty := _without_number(layer)) is None:
            return None
        choices = [choice for choice in choices if choice != empty]
        places = [at for at, clue in enumerate(clues) if clue != layer.blank]
    elif _can_be_blank(puzzle, layer):
        places = list(range(len(cells)))
    else:
        cages = next((getattr(puzzle, it.name) for it in puzzle._clue_layers if isinstance(it, Cages)), None)
        places = [at for at, clue in enumerate(clues) if clue != empty and cages and cages.containing(cells[at])]
    # Where two layers put numbers in the same cells, a clue is known by its layer's name.
    is_shared = (
        not given
        and sum(isinstance(it, CellLayer) and it.is_numeric and not it.is_given for it in puzzle._clue_layers) > 1
    )
    noun = f" {layer.name}" * is_shared

    def slot(at: int) -> Slot:
        cell, value = cells[at], None if clues[at] == empty else clues[at]
        own = tuple(cages.containing(cell)) if cages else (cell,)
        return Slot(layer.name, f"the {{}}{noun} at {cell_name(cell)}", own, value, choices, None, given, bool(cages))

    def joined(values: Sequence[Any]) -> list[Any]:
        whole = list(clues)
        for at, value in zip(places, values, strict=True):
            whole[at] = value if value is not None else clues[at] if cages else empty
        return whole

    return list(map(slot, places)), joined


def _shapes_the_board(puzzle: Kind, layer: ClueLayer[Any]) -> bool:
    uses = (getattr(it, use, None) for it in puzzle._answer_layers.values() for use in ("except_at", "between"))
    return layer in uses or not puzzle._frame.with_facts or not puzzle.drops_clues


def _without_number(layer: CellLayer[Any]) -> str | None:
    """Among tokens that are numbers, the only one that is not is a clue that hides its number."""
    if isinstance(layer, OpenNumbers):
        return ANY
    others = [token for token in layer.listed() if not token.isdecimal()]
    return others[0] if len(others) == 1 < len(layer.listed()) else None


def _can_be_blank(puzzle: Kind, layer: ClueLayer[Any]) -> bool:
    try:
        puzzle._with(**{layer.name: None})
    except PuzzleError:
        return False
    return True


def _signs(puzzle: Kind, name: str, pairs: Sequence[tuple[Cell, Cell]]) -> Slotted:
    slots, present = [], set(pairs)
    for one, other in puzzle._frame.board.link_space.places:
        signs = ("<", ">") if one[0] == other[0] else ("^", "v")
        value = signs[0] if (one, other) in present else signs[1] if (other, one) in present else None
        spot = (one[1] + other[1] + 1) / 2, (one[0] + other[0] + 1) / 2
        words = f"the {{}} between {cell_name(one)} and {cell_name(other)}"
        slots.append(Slot(name, words, (one, other), value, signs, spot))

    def joined(values: Sequence[Any]) -> Any:
        signed = zip(slots, values, strict=True)
        return [slot.cells[:: 1 if sign == slot.choices[0] else -1] for slot, sign in signed if sign]

    return slots, joined


def _margins(puzzle: Kind, layer: Margins, sides: Sides) -> Slotted:
    values, most = sides.flat(None), layer.most(*puzzle.shape) if callable(layer.most) else layer.most
    slots = []
    for value, sight in zip(values, Sides.from_flat([0] * len(values), *puzzle.shape).given(), strict=True):
        (row, col), (down, across) = sight.cell, sight.step
        line = tuple(cell for cell in puzzle._frame.board.cells if (cell[1] == col if down else cell[0] == row))
        spot = centre_of((row - down, col - across))
        slots.append(Slot(layer.name, f"{sight.name} ({{}})", line, value, range(layer.least, most + 1), spot))
    return slots, lambda values: Sides.from_flat(values, *puzzle.shape)


def _lists(puzzle: Kind, name: str, lists: Lists) -> Slotted:
    lines, slots = puzzle._frame.board.lines, []
    for at, (cells, value) in enumerate(zip(lines, lists.lines, strict=True)):
        slots.append(Slot(name, f"the clue of {lines.name(at)} ({{}})", tuple(cells), value, is_muted=True))

    def joined(values: Sequence[Any]) -> Lists:
        whole = tuple(value or () for value in values)
        return Lists(whole[puzzle.rows :], whole[: puzzle.rows])

    return slots, joined


def _extras(name: str, extras: Extras) -> Slotted:
    """A cage stays when its sum goes. Rules for the whole board are not clues."""
    slots = [
        Slot(name, f"the sum {{}} of the cage at {cell_name(cells[0])}", cells, total, range(1, 32 * len(cells)))
        for total, cells in extras.cages
    ]
    marks = [(field, mark) for field in _MARKS for mark in getattr(extras, field)]
    for field, mark in marks:
        cells = (mark,) if isinstance(mark[0], int) else mark
        where = f"from {cell_name(cells[0])} to {cell_name(cells[-1])}" if cells[1:] else f"at {cell_name(mark)}"
        slots.append(Slot(name, f"the {{}} {where}", cells, _MARKS[field]))

    def joined(values: Sequence[Any]) -> Extras:
        kept = [pair for pair, value in zip(marks, values[len(extras.cages) :], strict=True) if value]
        fields: dict[str, Any] = {field: tuple(mark for own, mark in kept if own == field) for field in _MARKS}
        cages = tuple((total, cells) for total, (_, cells) in zip(values, extras.cages, strict=False))
        return extras._replace(cages=cages, **fields)

    return slots, joined


def _pencil_marks(puzzle: Kind, name: str, marks: Sequence[tuple[int, ...]]) -> Slotted:
    every = tuple(range(1, puzzle.rows + 1))
    slots = [
        Slot(name, f"the pencil marks at {cell_name(cell)} ({{}})", (cell,), None if own == every else own)
        for cell, own in zip(puzzle._frame.board.cells, marks, strict=True)
    ]
    return slots, lambda values: tuple(every if value is None else value for value in values)


def _totals(puzzle: Kind, name: str, totals: Sequence[int | None]) -> Slotted:
    """Numbers for the whole board. One for each value of the answer is called after that value."""
    tokens, choices = list(puzzle._frame.bound[0].tokens), range(puzzle.rows * puzzle.cols + 1)
    labels = tokens if len(tokens) == len(totals) else range(1, len(totals) + 1)
    named = zip(labels, totals, strict=True)
    return [Slot(name, f"the total for {label} ({{}})", (), total, choices) for label, total in named], tuple
