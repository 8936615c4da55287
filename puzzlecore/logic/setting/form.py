"""A puzzle as a form, whose slots can be filled in with other clues or left empty."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from puzzlecore.logic.engine.encoding import Encoding
from puzzlecore.logic.language import machines
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.language.board import Groups
from puzzlecore.logic.readers.encoding import RulesEncoding
from puzzlecore.logic.setting.slots import Slot, cage_slots, slotted

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")
Values: TypeAlias = Sequence[Any]  # a clue or None for each slot


class Form(Generic[P]):
    def __init__(self, puzzle: P, *, with_cages: bool = False) -> None:
        self.puzzle, self.slots, self._layers = puzzle, list[Slot](), []
        for layer in puzzle._clue_layers:
            if found := slotted(puzzle, layer):
                slots, joined = found
                self._layers.append((layer.name, slice(len(self.slots), len(self.slots) + len(slots)), joined))
                self.slots += slots
        self.slots += cage_slots(puzzle) if with_cages else ()
        self.values = [slot.value for slot in self.slots]
        self.taken = [at for at, value in enumerate(self.values) if value is not None]

    def only(self, kept: Collection[int]) -> list[Any]:
        return [value if at in kept else None for at, value in enumerate(self.values)]

    def built(self, values: Values) -> P:
        """Muted slots must not be empty."""
        return self.puzzle._with(**{name: joined(values[own]) for name, own, joined in self._layers})

    def encoded(self, values: Values) -> Encoding:
        puzzle, numbers = self.built(values), self.puzzle._frame.board.cell_space.numbers
        empty = (slot for slot, value in zip(self.slots, values, strict=True) if slot.is_muted and value is None)
        if not (muted := {frozenset(numbers(slot.cells)): slot for slot in empty}):
            return puzzle._encoded()
        cages = {layer.name for layer in puzzle._clue_layers} - {name for name, _, _ in self._layers}
        gone = {cells for cells, slot in muted.items() if slot.layer in cages}
        stated = puzzle._clue_statements()
        # What is implied may rest on a muted clue; but a pairing is stated by nothing else.
        pairings = tuple(f"{it.name} (by " for it in stated.statements if isinstance(it, said.Paired))
        needed = (it for it in stated.statements if not it.is_implied or it.name.startswith(pairings))
        stated.statements = [part for statement in needed for part in _muted(statement, muted, gone)]
        return RulesEncoding(puzzle, stated)

    def fact(self, at: int, value: Any) -> int:
        """What a filled cell says; 0 for any other clue."""
        slot = self.slots[at]
        return slot.given[value][slot.cells[0]] if slot.given else 0


def _muted(
    statement: said.Statement, muted: Collection[frozenset[int]], gone: Collection[frozenset[int]]
) -> Iterator[said.Statement]:
    """Without its demands on these groups. A cage that loses only its sum still has no repeats, unless it is `gone`."""
    if (groups := statement.groups) is None:
        yield statement
        return
    sets, statement = list(map(frozenset, groups.numbers)), copy(statement)
    if isinstance(statement, said.Walk):
        statement.starts = [None if own in muted else it for own, it in zip(sets, statement.starts, strict=True)]
        if statement.numbers is not None:
            statement.numbers = [None if own in muted else it for own, it in zip(sets, statement.numbers, strict=True)]
        if statement.step is machines.add_different:
            cages = [sorted(own) for own in sets if own in muted and own not in gone]
            yield said.Different(statement.layer, Groups(groups.space, cages, str)).named("no repeat")
    elif isinstance(statement, said.Count):
        bounds = [None if own in muted else statement.bounds(at) for at, own in enumerate(sets)]
        statement.least, statement.most = ([pair and pair[side] for pair in bounds] for side in (0, 1))
    elif isinstance(statement, (said.Different, said.Alike)):
        statement.groups = Groups(groups.space, [sorted(own) for own in sets if own not in gone], str)
    yield statement
