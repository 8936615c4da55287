"""The clue that an answer gives a slot, found by asking the kind's own rules which value it fits."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlecore._native.logic import Solver
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.logic.engine.encoding import Encoding
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.clues import CellLayer
from puzzlecore.logic.language.margin_lists import MarginLists
from puzzlecore.logic.setting.form import Form

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

_CELLS_KEPT = 100_000  # over all the solvers that are kept


class Answer(NamedTuple):
    grid: Grid
    facts: list[int]  # enough to fix it; none where the facts depend on the clues


class Deriver:
    """`fixed` has the clues that are not to be chosen."""

    def __init__(self, form: Form[Kind], fixed: list[Any], random: Random, run: Run) -> None:
        self._form, self._fixed, self._random, self._run = form, fixed, random, run
        self._frame, self._side = form.puzzle._frame, max(form.puzzle.shape)
        self._layers = {layer.name: layer for layer in form.puzzle._clue_layers}
        self._alone = lru_cache(maxsize=max(64, _CELLS_KEPT // len(self._frame.board.cells)))(self._with_just)
        layers = ((fact, self._frame.layer_of(fact)) for fact in range(1, self._frame.next_fact))
        self._two_valued = [fact for fact, layer in layers if not (isinstance(layer, BoundChoice) and layer.is_wide)]

    def answer(self, encoding: Encoding, solution: list[int]) -> Answer:
        true = set(solution)
        facts = [fact for fact in solution if fact < self._frame.next_fact]
        return Answer(encoding.answer(solution), facts + [-fact for fact in self._two_valued if fact not in true])

    def clue(self, at: int, answer: Answer, old: Any = None) -> Any:
        """None if no clue there fits the answer. A changed answer mostly needs a number close to the `old` one."""
        values = chain(() if old is None else [old], self.values(at, answer))
        if isinstance(old, int) and len((slot := self._form.slots[at]).choices) > 2 * self._side and not slot.is_muted:
            values = chain(sorted(slot.choices, key=lambda value: abs(value - old)))
        return next((value for value in values if self.fits(at, value, answer)), None)

    def allows(self, at: int, value: Any) -> bool:
        return bool(self._form.fact(at, value) or self._alone(at, value))

    def fits(self, at: int, value: Any, answer: Answer) -> bool:
        if fact := self._form.fact(at, value):
            return fact in answer.facts
        if (alone := self._alone(at, value)) is None:
            return False
        encoding, solver = alone
        facts = answer.facts or [fact for _, fact in encoding.read(answer.grid)]
        if 0 in facts:
            return False
        solver.restart(facts)
        is_fit = bool(solver.advance(1, self._run))
        self._run.check()
        return is_fit

    def values(self, at: int, answer: Answer) -> Iterator[Any]:
        """What the slot may hold, the likeliest first."""
        slot, grid = self._form.slots[at], self._frame.split(answer.grid)[0]
        layer, tokens = self._layers[slot.layer], [grid[row][col] for row, col in slot.cells]
        if isinstance(layer, MarginLists):
            first = next(iter(self._frame.bound[0].tokens))
            yield tuple(len(list(run)) for token, run in groupby(tokens) if token == first)
        elif not answer.facts:
            yield from [size for size in [sum(row.count(tokens[0]) for row in grid)] if size in slot.choices]
        elif (tokens[1:] or slot.is_muted) and not slot.spot and all(map(str.isdecimal, tokens)):
            numbers = list(map(int, tokens))
            if isinstance(layer, CellLayer) and not layer.is_numeric:
                yield from filter(layer.read, self._random.shuffled(_arithmetic(numbers)))
            elif sum(numbers) in slot.choices:
                yield sum(numbers)
        yield from self._random.shuffled(slot.choices[: self._side])
        yield from slot.choices[self._side :]

    def _with_just(self, at: int, value: Any) -> tuple[Encoding, Solver] | None:
        try:
            encoding = self._form.encoded([*self._fixed[:at], value, *self._fixed[at + 1 :]])
        except PuzzleError:  # the kind allows no such clue here
            return None
        return encoding, Solver(encoding.model)


def _arithmetic(numbers: list[int]) -> list[str]:
    """What a cage's numbers make, in the usual signs. Those that only a pair can have are listed more often."""
    made, small, large = [f"{sum(numbers)}+", f"{prod(numbers)}*"], min(numbers), max(numbers)
    if len(numbers) == 2:
        made += [f"{large - small}-"] + [f"{large // small}/"] * 2 * (large % small == 0)
    return made
