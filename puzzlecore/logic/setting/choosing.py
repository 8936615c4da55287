"""A model in which the solver chooses the clues as well as the answer.

It suits clues such as Masyu's pearls, of which few answers have one that fits in every place of a pattern.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Any

from puzzlecore._native.logic import Solver
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.logic.language.statements import Count
from puzzlecore.logic.readers.compiler import Compiled
from puzzlecore.logic.readers.encoding import RulesEncoding
from puzzlecore.logic.setting.form import Form, Values

_MOST_FREED_AT_FIRST = 6


class Chooser:
    """Each slot has a variable, which is true for its first clue and false for its second."""

    def __init__(self, form: Form[Any], compiled: Compiled, variables: dict[int, int]) -> None:
        self._form, self._model, self._variables = form, compiled.model, variables

    def filled(self, values: Values, random: Random, run: Run) -> list[Any] | None:
        """The values with a clue in each empty slot; None if no clues there leave a solution."""
        slots, solver = self._form.slots, Solver(self._model, seed=random.next_word())
        kept = ((at, variable) for at, variable in self._variables.items() if values[at] is not None)
        solver.restart(variable if values[at] == slots[at].choices[0] else -variable for at, variable in kept)
        is_found = solver.advance(1, run)
        run.check()
        if not is_found:
            return None
        true, whole = set(solver.solution()), list(values)
        for at, variable in self._variables.items():
            whole[at] = slots[at].choices[variable not in true]
        return whole

    def turned(self, values: Values, nearest: Sequence[int], random: Random, run: Run) -> list[Any] | None:
        """With the other clue in the first of the `nearest` slots, and new clues in as many of the next as it takes."""
        first, *others = nearest
        choices, freed = self._form.slots[first].choices, random.below(_MOST_FREED_AT_FIRST)
        while True:
            kept = list(values)
            kept[first] = choices[values[first] == choices[0]]
            for at in others[:freed]:
                kept[at] = None
            if (whole := self.filled(kept, random, run)) or freed >= len(others):
                return whole
            freed = 2 * freed + 2


def chooser_for(form: Form[Any], fixed: list[Any], chosen: Sequence[int]) -> Chooser | None:
    """None, unless each slot has two possible clues, and each of those adds plain counts to the rules."""
    slots = [form.slots[at] for at in chosen]
    if not slots or any(len(slot.choices) != 2 or slot.given or slot.is_muted for slot in slots):
        return None
    if not isinstance(bare := form.encoded(fixed), RulesEncoding):
        return None
    compiled = Compiled(bare.compiled)
    variables = dict(zip(chosen, compiled.model.variables(len(chosen)), strict=True))
    for at, variable in variables.items():
        for value, literal in zip(form.slots[at].choices, (variable, -variable), strict=True):
            try:
                stated = form.built([*fixed[:at], value, *fixed[at + 1 :]])._clue_statements()
            except PuzzleError:
                return None
            counts = [copy(it) for it in stated.statements if type(it) is Count and it.when is None]
            if stated.helpers or len(counts) < len(stated.statements):
                return None
            for count in counts:
                count.facts = list(count.facts)
                count.when = [literal] * len(count.facts)
            stated.statements = [*counts]
            compiled.add(stated)
    return Chooser(form, compiled, variables)
