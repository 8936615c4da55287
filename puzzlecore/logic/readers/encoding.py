"""A puzzle's statements as an Encoding: its model, and the way back from literals to cells and words."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from puzzlecore._native.logic import Model, PencilGrid
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import Encoding, Retold, Rule, Spotted, Use
from puzzlecore.logic.geometry import listed
from puzzlecore.logic.language import statements as said
from puzzlecore.logic.language.bridges import BoundBridges
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.frame import Stated
from puzzlecore.logic.language.layers import FactLayer
from puzzlecore.logic.readers import bridges, confinements, wording
from puzzlecore.logic.readers.compiler import Compiled, shape_of

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind
    from puzzlecore.logic.readers.patterns import LatinSquare
    from puzzlecore.logic.tellers.narrator import Narrator


class RulesEncoding(Encoding):
    """`switched` names a rule whose groups hold only while their `switches` are assumed."""

    def __init__(self, puzzle: Kind, clues: Stated, switched: str = "", shape: Compiled | None = None) -> None:
        self.puzzle, self.frame, self.rungs, self._clues = puzzle, puzzle._frame, puzzle._rungs, clues
        self.compiled = Compiled(shape or shape_of(self.frame))
        self.model = self.compiled.model
        for layer in self.frame.with_facts:
            if type(layer) is BoundChoice:
                self.model.choose(layer.first, layer.width, layer.choices(puzzle))
            elif type(layer) is BoundBridges:
                bridges.add_spans(self.model, layer.first, puzzle.cols, layer.islands(puzzle).or_none())
        self.compiled.add(clues, switched)
        self.switches = self.compiled.switches
        if self.rungs[-1].patterns:
            self.model.pencil_grid = partial(_pencil_grid, puzzle, clues)

    def reasoning_model(self) -> Model:
        if self.compiled.model is self.model:
            stated = Stated(self.puzzle.hint_rules, self.frame.board, self._clues.next_fact)
            if stated.statements:
                compiled = Compiled(self.compiled)
                compiled.add(stated)
                self.compiled = compiled
        return self.compiled.model

    def answer(self, true: Sequence[int]) -> Grid:
        frame, layers = self.frame, []
        ends = [bisect_left(true, layer.first) for layer in frame.with_facts] + [bisect_left(true, frame.next_fact)]
        for layer, first, end in zip(frame.with_facts, ends, ends[1:], strict=False):
            layers.append(layer.answer(true[first:end], self.puzzle))
        return frame.join(layers)

    def read(self, grid: Grid) -> Iterator[tuple[Cell, int]]:
        grids = zip(self.frame.with_facts, self.frame.split(grid), self.frame.split(self.puzzle._start()), strict=True)
        return chain.from_iterable(layer.read(own, start) for layer, own, start in grids)

    def write(self, grid: Grid, literals: Iterable[int]) -> Grid:
        layer_of, literals = self.frame.layer_of, list(literals)
        return self._changed(grid, lambda layer, own: layer.write(own, [x for x in literals if layer_of(x) is layer]))

    def options(self, literal: int) -> Sequence[int]:
        layer = self.frame.layer_of(literal)
        return layer.options(literal) if layer else ()

    def pencil(self, grid: Grid, options: Sequence[Sequence[int]]) -> Grid:
        of = self.frame.layer_of
        return self._changed(grid, lambda layer, own: layer.pencil(own, [x for x in options if of(x[0]) is layer]))

    def _changed(self, grid: Grid, change: Callable[[FactLayer, Grid], Grid]) -> Grid:
        grids = list(map(change, self.frame.with_facts, self.frame.split(grid)))
        return self.frame.join([chain.from_iterable(own) for own in grids]) if grids[1:] else grids[0]

    def erase(self, grid: Grid, cell: Cell, literal: int, start: Grid) -> Grid:
        frame = self.frame
        if not literal:
            return super().erase(grid, cell, literal, start)
        grids = zip(frame.with_facts, frame.split(grid), frame.split(start), strict=True)
        erased = [
            layer.erase(own, cell, literal, first) if layer is frame.layer_of(literal) else own
            for layer, own, first in grids
        ]
        return frame.join([chain.from_iterable(own) for own in erased])

    def cells(self, literal: int) -> tuple[Cell, ...]:
        if abs(literal) < self.frame.next_fact:
            return self.frame.cells(literal)
        helpers = self._helpers_of(literal)
        return tuple(cell for fact in helpers.about[abs(literal) - helpers.facts.start] for cell in self.cells(fact))

    def state(self, literal: int) -> tuple[bool, str]:
        layer = self.frame.layer_of(literal)
        return layer.state(literal) if layer else (True, self._helpers_of(literal).states[literal < 0])

    def subject(self, literals: Sequence[int]) -> str:
        frame = self.frame
        names = list(frame.subjects(tuple(literals)))
        for literal in literals:
            if frame.layer_of(literal) is None and (helpers := self._helpers_of(literal)).noun:
                names.append(
                    self._narrator.helper_name(helpers.noun, helpers.about[abs(literal) - helpers.facts.start])
                )
        return listed(names, between="; ")

    def is_aside(self, use: Use) -> bool:
        if not use.forced:
            return False
        if layer := self.frame.layer_of(use.forced):
            return layer.is_aside(use.forced)
        return not self._helpers_of(use.forced).noun or bool(wording.word(use.rule.statement, "aside"))

    @cached_property
    def _narrator(self) -> Narrator:
        return self.puzzle._narrator(self)

    def sentence(self, use: Use, is_broken: bool = False) -> str:
        if own := self._narrator.sentence(use, is_broken):
            return own
        statement = use.rule.statement
        condition = statement.when[use.place] if isinstance(statement, said.Count) and statement.when else 0
        if condition and not is_broken and use.forced == -condition:
            return f"otherwise {self.sentence(use, is_broken=True)}"
        text = use.wording.breach if is_broken else use.wording.reason
        text = wording.filled(statement, text, self.words(use)) if "{" in text else text
        if not condition or is_broken or "reason" in statement.words:
            return text
        subject, (holds, what) = self.subject([condition]), self.state(condition)
        return f"{subject} is {'not ' * (not holds)}{what}, and so {text.replace(subject + ' ', 'it ', 1)}"

    def retold(
        self, uses: Sequence[Use], decided: Sequence[int], holds: Callable[[int], bool], is_trial: bool
    ) -> Retold | None:
        from puzzlecore.logic.tellers import tell
        from puzzlecore.logic.tellers.position import Position

        if own := self._narrator.retold(uses, decided, holds, is_trial):
            return own
        layer = self.frame.layer_of(decided[0])
        if not isinstance(layer, BoundChoice):
            return None
        return tell(Position(self, layer, uses, decided, holds), is_trial)

    def words(self, use: Use) -> dict[str, object]:
        statement, index = use.rule.statement, use.place
        if isinstance(statement, said.OneLoop):
            return {"place": statement.layer.point_name(index)}
        if isinstance(statement, (said.Connected, said.Islands)):
            return wording.about_term(statement.term)
        if isinstance(statement, said.Walk):
            return wording.about_walk(statement, index)
        if isinstance(statement, said.Different):
            index //= len(statement.layer.tokens)
        elif isinstance(statement, (said.Runs, said.Alike)):
            inside = {statement.groups.space.numbers(self.cells(literal))[0] for literal in use.literals}
            index = next(at for at, group in enumerate(statement.groups.numbers) if inside.issubset(group))
        facts = statement.facts[index] if isinstance(statement, said.Count) else [abs(each) for each in use.literals]
        least, most = (statement.bounds(index) if isinstance(statement, said.Count) else None) or (use.number,) * 2
        cells = partial(self._all_cells, use.literals)
        return wording.about_facts(self.frame, facts, least, most, use.number) | {
            "place": wording.place_of(statement, index, cells, use.number),
            "cell": self.subject(use.literals[:1]),
            "length": len(use.literals),
        }

    def _all_cells(self, literals: Iterable[int]) -> list[Cell]:
        return [cell for literal in literals for cell in self.cells(literal)]

    def confinement_name(self, inner: Rule, outer: Rule, size: int) -> str:
        return confinements.name(self._confine_of(inner, outer), inner.statement, outer.statement, size)

    def confinement_reason(self, inner: Sequence[Use], outer: Sequence[Use]) -> str:
        if own := self._narrator.confinement(inner, outer):
            return own
        return confinements.reason(self._confine_of(inner[0].rule, outer[0].rule), self, inner, outer)

    def pattern_name(self, sort: int, sets: Sequence[int], nodes: Sequence[int]) -> str:
        return _latin_square(self.puzzle, self._clues).name(sort, sets, nodes)

    def pattern_told(self, sort: int, sets: Sequence[int], nodes: Sequence[int], members: list[list[int]]) -> Spotted:
        return _latin_square(self.puzzle, self._clues).told(sort, sets, nodes, members)

    def _confine_of(self, inner: Rule, outer: Rule) -> said.Confine:
        names = {inner.statement.name, outer.statement.name}
        return next(confine for confine in self.compiled.confinements if names.issubset(confine.names))

    def _helpers_of(self, literal: int) -> said.Helpers:
        return next(helpers for helpers in self.compiled.helpers if abs(literal) in helpers.facts)


def _latin_square(puzzle: Kind, clues: Stated) -> LatinSquare:
    from puzzlecore.logic.readers.patterns import latin_square

    return latin_square(puzzle._frame, tuple(clues.statements))


def _pencil_grid(puzzle: Kind, clues: Stated) -> PencilGrid | None:
    return _latin_square(puzzle, clues).grid
