"""Puzzles of any kind that says what clues an answer could have.

Take a random answer and all of its clues. Where the level's reasoning gets stuck, lay that part of the answer again.
Then drop each clue that the level can do without.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from puzzlecore._native.logic import Reasoner, Solver
from puzzlecore.core.errors import PuzzleError, quoted, unknown_name
from puzzlecore.core.puzzle import Grid
from puzzlecore.core.randomness import Random
from puzzlecore.core.scene import Cell
from puzzlecore.logic.engine.encoding import EASY, Encoding, Rung
from puzzlecore.logic.engine.searching import solutions
from puzzlecore.logic.generators.request import Request
from puzzlecore.logic.generators.symmetries import orbits
from puzzlecore.logic.generators.thinning import Groups, Thinning, cell_areas
from puzzlecore.logic.geometry import Sides, connected_parts
from puzzlecore.logic.language.board import AnyGroups, Place, RulesError, grouped
from puzzlecore.logic.language.choices import BoundChoice
from puzzlecore.logic.language.clues import CellLayer, Margins
from puzzlecore.logic.language.frame import Stated
from puzzlecore.logic.language.terms import Term
from puzzlecore.logic.readers.compiler import compile_shape
from puzzlecore.logic.readers.encoding import RulesEncoding

if TYPE_CHECKING:
    from puzzlecore.logic.puzzle import Kind

P = TypeVar("P", bound="Kind")

_PATCHES_PER_DRAFT = 10  # what counts as one failed try
_MOST_BARREN = 1500
_PATIENCE = 40  # patches in a row that gain nothing


class Filled:
    """An answer, as `clues_for` gets it."""

    def __init__(self, puzzle: Kind, grid: Grid, true: frozenset[int]) -> None:
        self.board, self.grid, self._true, self._frame = puzzle._frame.board, grid, true, puzzle._frame

    def holds(self, fact: int) -> bool:
        return fact in self._true if fact > 0 else -fact not in self._true

    def places(self, term: Term) -> list[Place]:
        return [place for place, fact in zip(term.space.places, term.facts, strict=True) if self.holds(fact)]

    def parts(self, term: Term) -> list[tuple[Cell, ...]]:
        return connected_parts(cell for cell in self.board.cells if self.holds(term[cell]))

    def counts(self, term: Term, groups: AnyGroups) -> list[int]:
        return [sum(map(self.holds, facts)) for facts in term.over(grouped(term.space, groups))]

    def value(self, layer: BoundChoice, cell: Cell) -> str | int:
        return next(value for value, term in zip(layer.values, layer.terms(), strict=True) if self.holds(term[cell]))


class _Try(NamedTuple):
    puzzle: Any
    answer: list[int]
    seed: int
    stuck: list[Cell]


def drafts(blank: P, request: Request) -> Iterator[P | None]:
    frame, random = blank._frame, request.random
    shape = compile_shape(frame, is_for_drafts=True)
    barren = 0  # answers in a row that gave no puzzle with a solution
    while True:
        laid = blank.layout(frame.board, random)
        base = blank if laid is None else _with(blank, laid, "layout")
        clues = (
            Stated(lambda board: (), frame.board, frame.shape.next_fact) if laid is None else base._clue_statements()
        )
        source = RulesEncoding(base, clues, shape=shape) if frame.with_facts else base._encoded()
        best, idle = None, 0
        while idle < _PATIENCE:
            idle += 1
            if idle % _PATCHES_PER_DRAFT == 0:
                yield None
            request.run.check()
            solver = Solver(source.model, seed=random.next_word())
            if best:
                middle, reach = random.choice(best.stuck), 1 + random.below(3)
                solver.restart(_far_from(middle, reach, source, best.answer, base))
            if not solver.advance(1, request.run):
                request.run.raise_if_stopped()
                if laid is None:
                    raise PuzzleError(f"no {request.cols}x{request.rows} board of this kind has a solution")
                yield None
                break
            # The same seed leaves the clues much as they were where the answer is.
            seed = best.seed if best and random.below(4) else random.next_word()
            fresh = _tried(base, source, solver.solution(), seed, request)
            barren = 0 if fresh else barren + 1
            if barren > _MOST_BARREN:
                raise RulesError(
                    f"for {_MOST_BARREN:,} answers in a row, clues_for gave None or clues with no solution"
                )
            if fresh and (not best or len(fresh.stuck) <= len(best.stuck)):
                best, idle = fresh, idle if best and len(fresh.stuck) == len(best.stuck) else 0
                if not best.stuck:
                    yield _thinned(best.puzzle, base, request)
                    break


def _far_from(middle: Cell, reach: int, source: Encoding, answer: list[int], base: Kind) -> list[int]:
    """The answer's facts, but for those near a cell."""
    true, frame = set(answer), base._frame
    facts = [fact if fact in true else -fact for fact in range(1, frame.next_fact)] if frame.with_facts else answer
    return [
        fact
        for fact in facts
        if all(max(abs(row - middle[0]), abs(col - middle[1])) > reach for row, col in source.cells(fact))
        and not ((layer := frame.layer_of(fact)) and layer.is_aside(fact))
    ]


def _tried(base: Kind, source: Encoding, answer: list[int], seed: int, request: Request) -> _Try | None:
    clues = base.clues_for(Filled(base, source.answer(answer), frozenset(answer)), Random(seed))
    puzzle = None if clues is None else _with(base, clues, "clues_for")
    stuck = None if puzzle is None else _stuck(puzzle, request)
    return None if stuck is None else _Try(puzzle, answer, seed, stuck)


def _stuck(puzzle: Kind, request: Request) -> list[Cell] | None:
    """Where the level's reasoning leaves the puzzle undecided; None if it has no solution."""
    encoding = puzzle._encoded()
    if (solution := next(solutions(encoding.model, request.run), None)) is None:
        return None
    return sorted({cell for fact in request.undecided(encoding, solution) for cell in encoding.cells(fact)})


class _ByLayers(Thinning, Generic[P]):
    """Each choice of clues is built as a puzzle. What `layout` gave stays, and so do the numbers round an easy one."""

    def __init__(self, full: P, base: Kind, request: Request) -> None:
        self.full = full
        self.sites: list[tuple[str, int, Any]] = []  # by clue: its layer, its place there, and the layer's blank
        groups, fixed = list[list[int]](), list[int]()
        for layer in full._clue_layers:
            if not isinstance(layer, (CellLayer, Margins)):
                continue
            blank = layer.blank if isinstance(layer, CellLayer) else None
            value, first = (_flat(getattr(puzzle, layer.name)) for puzzle in (full, base))
            for places in orbits(request.symmetry, *full.shape, in_margins=isinstance(layer, Margins)):
                group: list[int] = []
                for at in (at for at in places if value[at] != blank):
                    stays = value[at] == first[at] or (isinstance(layer, Margins) and request.level == EASY)
                    (fixed if stays else group).append(len(self.sites))
                    self.sites.append((layer.name, at, blank))
                groups += [group] if group else []
        super().__init__(request, request.random.shuffled(groups), fixed)

    def puzzle(self, clues: Iterable[int]) -> P:
        full, kept = self.full, {*self.fixed, *clues}
        layers = {name: _flat(getattr(full, name)) for name in {name for name, _, _ in self.sites}}
        for clue, (name, at, blank) in enumerate(self.sites):
            if clue not in kept:
                layers[name][at] = blank
        margins = {name for name in layers if isinstance(getattr(full, name), Sides)}
        return full._with(**layers | {name: Sides.from_flat(layers[name], *full.shape) for name in margins})

    def needed(self, groups: Groups) -> Groups:
        kept: list[Sequence[int]] = []
        for at, group in enumerate(groups):
            if _stuck(self.puzzle(chain(*kept, *groups[at + 1 :])), self.request) != []:
                kept.append(group)
        return kept

    def reasoner(self, groups: Groups, rungs: Sequence[Rung]) -> tuple[Encoding, Reasoner]:
        encoding = self.puzzle(chain(*groups))._encoded()
        solution = next(solutions(encoding.model, self.request.run))
        return encoding, Reasoner(encoding.reasoning_model(), solution, rungs, is_unique=True)

    def areas(self, clue: int) -> Sequence[Hashable]:
        name, at, _ = self.sites[clue]
        is_margin = isinstance(getattr(self.full, name), Sides)
        return ((name, at // self.full.cols),) if is_margin else cell_areas(*divmod(at, self.full.cols))


def _flat(clues: Any) -> list[Any]:
    return clues.flat(None) if isinstance(clues, Sides) else list(clues)


def _thinned(full: P, base: Kind, request: Request) -> P:
    if not full.drops_clues:
        return full
    thinning = _ByLayers(full, base, request)
    return thinning.puzzle(thinning.kept() or ())


def _with(puzzle: P, clues: Mapping[str, Any], method: str) -> P:
    names = [layer.name for layer in puzzle._clue_layers]
    if not isinstance(clues, Mapping):
        raise RulesError(f"{method} returns a dict of clues by the name of their layer, not {quoted(clues)}")
    for name in clues:
        if name not in names:
            raise RulesError(f"{method}: {unknown_name('layer of clues', name, names)}")
    return puzzle._with(**clues)
