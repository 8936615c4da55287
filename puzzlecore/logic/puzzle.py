"""The class that every kind of logic puzzle is made from. It hands a kind's statements to their readers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from inspect import getattr_static
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Self

from puzzlecore._native.logic import ModelTooLarge
from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.kind import Option
from puzzlecore.core.puzzle import Answer, Grade, Grid, Hint, Puzzle, Solution, Violation, cell_name, require_shape
from puzzlecore.core.registry import declare
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell, Scene, Shape
from puzzlecore.core.text import Source
from puzzlecore.logic import definition, drawing
from puzzlecore.logic.engine import searching
from puzzlecore.logic.engine.encoding import USUAL_LADDER, Encoding, Rung
from puzzlecore.logic.exchange.base import Exchange
from puzzlecore.logic.formats.sheets import BLANKS
from puzzlecore.logic.geometry import UNDECIDED, counted
from puzzlecore.logic.language.board import Board, board_of
from puzzlecore.logic.language.clues import ClueLayer, Margins, Setting
from puzzlecore.logic.language.frame import Draft, Frame, Stated
from puzzlecore.logic.language.layers import AnswerLayer
from puzzlecore.logic.language.lines import BoundEdges
from puzzlecore.logic.language.margin_lists import MarginLists
from puzzlecore.logic.language.statements import Statement
from puzzlecore.logic.limits import MAX_SIDE, check_shape
from puzzlecore.logic.printed_answers import as_answer
from puzzlecore.logic.readers.encoding import RulesEncoding
from puzzlecore.logic.reading import LogicKind

if TYPE_CHECKING:
    from puzzlecore.core.play import Play
    from puzzlecore.core.randomness import Random
    from puzzlecore.logic.generators.answers import Filled
    from puzzlecore.logic.generators.request import Request
    from puzzlecore.logic.readers.frontier import LoopRules
    from puzzlecore.logic.setting.findings import Clues
    from puzzlecore.logic.setting.possibilities import Possibilities
    from puzzlecore.logic.setting.reshaping import Layout
    from puzzlecore.logic.tellers.narrator import Narrator

_NOT_INHERITED = (
    *("_exchange", "_options", "_drafts", "_proven_levels", "_count", "_fingerprint", "_clash"),
    *("instructions", "_example_options"),
)


class Kind(Puzzle):
    """A subclass is a kind of puzzle, and its instances are puzzles. Its docstring is its rules, for players.

    Its layers of clues are the puzzle's fields, after `rows` and `cols`; or after `size`, if the kind is `square`.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    square: ClassVar[bool] = False
    max_side: ClassVar[int] = MAX_SIDE
    usual_side: ClassVar[int] = 8
    drops_clues: ClassVar[bool] = True
    formats: ClassVar[tuple[str, ...]] = ()

    _rules_text: ClassVar[str]
    _clue_layers: ClassVar[Sequence[ClueLayer[Any]]]
    _answer_layers: ClassVar[Mapping[str, AnswerLayer[Any]]]
    _reader: ClassVar[LogicKind]
    _exchange: ClassVar[type[Exchange[Any]]] = Exchange
    _options: ClassVar[tuple[Option, ...]] = ()
    _rungs: ClassVar[tuple[Rung, ...]] = USUAL_LADDER
    _lowest_hint_rank: ClassVar[int] = 0  # below it, a generator is spared the cost of `hint_rules`
    _proven_levels: ClassVar[tuple[str, ...]] = ()  # at which every draft is known to be of its very level
    _usually_symmetric: ClassVar[bool] = False
    _example_sides: ClassVar[Sequence[int]] = range(5, 14)  # in the order in which they are tried

    if TYPE_CHECKING:
        rows: int
        cols: int
        size: int

        def __init__(self, *fields: Any, **named: Any) -> None: ...

    def __init_subclass__(cls) -> None:
        if cls.__name__.startswith("_"):  # a base for other kinds
            return
        is_variant = hasattr(cls, "_reader")
        definition.complete(cls, Kind)
        if is_variant:
            # What was made for the parent's rules would pass over the new ones.
            for name in _NOT_INHERITED:
                setattr(cls, name, vars(cls).get(name, getattr_static(Kind, name)))
        dataclass(frozen=True)(cls)
        cls._reader = LogicKind(cls, can_generate=cls.clues_for is not Kind.clues_for or cls._has_own_drafts())
        if not cls.__module__.startswith("puzzlecore."):
            declare(cls._reader)

    def __post_init__(self) -> None:
        values = vars(self)
        if self.square:
            values["rows"] = values["cols"] = self.size
        check_shape(self.rows, self.cols, self.max_side)
        for layer in self._clue_layers:
            value = values[layer.name]
            values[layer.name] = layer.settle(None if value is layer else value, self.rows, self.cols)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_frame"}

    # What a kind writes

    def instructions(self) -> Iterable[str]:
        """This very puzzle's rules for players, in sentences. By default, the docstring and any unusual settings."""
        yield self._rules_text
        if notes := [note for layer in self._settings() for note in layer.notes(getattr(self, layer.name))]:
            yield f"Here: {'; '.join(notes)}."

    def shape_rules(self, board: Draft) -> Iterable[Statement]:
        """The rules that are the same for every puzzle of one size and settings."""
        return ()

    def clue_rules(self, board: Draft) -> Iterable[Statement]:
        return ()

    def hint_rules(self, board: Draft) -> Iterable[Statement]:
        """Implied rules that hints and grades may use, and that a search is quicker without."""
        return ()

    def layout(self, board: Board, random: Random) -> Mapping[str, Any] | None:
        """For `generate`: the clues that are chosen before the answer, by layer."""
        return None

    def clues_for(self, answer: Filled, random: Random) -> Mapping[str, Any] | None:
        """For `generate`: all the clues that a random answer could have, by layer; or None to pass it over."""
        return None

    def draw(self, grid: Grid | None) -> Iterable[Shape]:
        """More shapes for the picture, over the clues and under the entries."""
        return ()

    @classmethod
    def read_format(cls, text: str) -> Self | None:
        """The puzzle, if the text is in one of the kind's own `formats`."""
        return None

    def write_format(self, format: str) -> str:
        raise PuzzleError(f"{type(self).__name__} lists the format {format!r}, so it needs a method write_format")

    # For a setter

    def possibilities(self, *, timeout: float | None = None) -> Possibilities | None:
        """The values that each cell or line has over all the solutions; None where there is no solution."""
        from puzzlecore.logic.setting.possibilities import possibilities

        return possibilities(self, Run(timeout))

    def redundant_clues(self, *, timeout: float | None = None) -> Clues:
        """Each clue of a unique puzzle that could go by itself, and leave it unique."""
        from puzzlecore.logic.setting.uniqueness import redundant_clues

        return redundant_clues(self, Run(timeout))

    def deciding_clues(self, *, timeout: float | None = None) -> Clues:
        """Each further clue that would by itself make a puzzle with several solutions unique."""
        from puzzlecore.logic.setting.uniqueness import deciding_clues

        return deciding_clues(self, Run(timeout))

    def clashing_clues(self, *, timeout: float | None = None) -> Clues | None:
        """Clues that cannot all hold, though any fewer of them can; None where there is a solution."""
        from puzzlecore.logic.setting.clashes import clashing_clues

        return clashing_clues(self, Run(timeout))

    def fill(self, *, difficulty: str | None = None, seed: int | None = None, timeout: float | None = None) -> Self:
        """A unique puzzle with this one's regions and blocks, and with new clues wherever this one has clues."""
        from puzzlecore.logic.setting.filling import fill

        return fill(self, difficulty, seed, Run(timeout))

    # What follows from that

    @property
    def kind(self) -> str:
        return self.name

    @property
    def shape(self) -> tuple[int, int]:
        """Rows, then columns."""
        return self.rows, self.cols

    def _kind(self) -> LogicKind:
        return self._reader

    def _settings(self) -> list[Setting[Any]]:
        return [layer for layer in self._clue_layers if isinstance(layer, Setting)]

    def _instructions(self) -> Iterable[str]:
        said = self.instructions()
        return filter(None, [said] if isinstance(said, str) else said)

    def _legend(self) -> dict[str, str]:
        return dict(item for layer in self._clue_layers for item in layer.legend(getattr(self, layer.name)).items())

    def _example(self) -> Solution | None:
        from puzzlecore.logic.generators.examples import example_for

        return example_for(self)

    def _example_options(self) -> dict[str, Any]:
        """What makes `_drafts` keep to this puzzle's rules."""
        return {layer.name: getattr(self, layer.name) for layer in self._settings()}

    def _likenesses(self, draft: Self) -> Iterable[Self]:
        """The draft of an example, changed in various ways to have those of this puzzle's marks that no draft has."""
        return ()

    @cached_property
    def _frame(self) -> Frame:
        settings = [getattr(self, layer.name) for layer in self._clue_layers if layer.is_setting]
        return _frame_of(type(self), self.rows, self.cols, *settings)

    def _clue_statements(self) -> Stated:
        return Stated(self.clue_rules, self._frame.board, self._frame.shape.next_fact)

    def _statements(self) -> list[Statement]:
        stated = self._frame.shape.statements + self._clue_statements().statements
        return [part for statement in stated for part in statement.parts()]

    def _encoded(self) -> Encoding:
        try:
            if self._frame.with_facts:
                return RulesEncoding(self, self._clue_statements())
            from puzzlecore.logic.readers.regions import encoding_of

            return encoding_of(self)
        except ModelTooLarge as error:
            raise PuzzleError(f"this {self.label} is too large to solve: its model has {error}") from None

    def _narrator(self, encoding: Encoding) -> Narrator:
        from puzzlecore.logic.tellers.narrator import Narrator

        return Narrator(self, encoding)

    def _switched(self, rule: str) -> RulesEncoding:
        """With a switch for each group of this rule, so that a generator can try it without some of them."""
        return RulesEncoding(self, self._clue_statements(), rule)

    def _search(self, limit: int | None, run: Run) -> Iterator[Grid]:
        encoding = self._encoded()
        return map(encoding.answer, searching.solutions(encoding.model, run))

    def _count(self, limit: int | None, run: Run) -> int:
        return searching.count(self._encoded().model, limit, run, self._loop_rules)

    def _loop_rules(self) -> LoopRules | None:
        from puzzlecore.logic.readers.frontier import loop_rules

        return loop_rules(self._frame, self._clue_statements())

    def _hint(self, grid: Grid | None, run: Run) -> Hint | None:
        return next(self._hints(grid, run), None)

    def _hints(self, grid: Grid | None, run: Run) -> Iterator[Hint]:
        from puzzlecore.logic.engine.hinting import hints

        return hints(self, grid or self._start(), run)

    def _grade(self, run: Run) -> Grade:
        from puzzlecore.logic.engine.grading import grade

        return grade(self._encoded(), run)

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        """Puzzles that the request's level can solve, or None for a failed try, until one is of that very level."""
        from puzzlecore.logic.generators.answers import drafts

        return drafts(cls._blank(request.rows, request.cols, **request.options), request)

    @classmethod
    def _has_own_drafts(cls) -> bool:
        return (
            next(vars(base)["_drafts"] for base in cls.__mro__ if "_drafts" in vars(base)) is not vars(Kind)["_drafts"]
        )

    @classmethod
    def _blank(cls, rows: int, cols: int, /, *fields: Any, **named: Any) -> Self:
        """Built alike whether or not the kind is square."""
        return cls(cls._side_of(rows, cols), *fields, **named) if cls.square else cls(rows, cols, *fields, **named)

    @classmethod
    def _side_of(cls, rows: int, cols: int) -> int:
        if rows != cols:
            raise PuzzleError(f"a {cls.label} board is square, but this has {rows} rows of {cols} cells")
        return rows

    def _with(self, /, **clues: Any) -> Self:
        return replace(self, **clues)

    def _token(self, text: str) -> str | None:
        """The token that a person means by `text`, if any."""
        return self._frame.token(text) or (UNDECIDED if not text or text in BLANKS else None)

    def _start(self) -> Grid:
        """The player's grid before the first move: the givens, and UNDECIDED elsewhere."""
        return self._frame.join([layer.start(self) for layer in self._frame.bound])

    def _broken_rules(self, grid: Grid) -> Iterator[Violation]:
        """Where cells are undecided, only what no way of filling them could mend."""
        from puzzlecore.logic.readers.checker import Checker

        return Checker(self._frame, grid, self._start()).violations(self._statements())

    def _violations(self, grid: Grid) -> Iterator[Violation]:
        require_shape(grid, *self.shape)
        frame, cells = self._frame, self._frame.board.cells
        grid = frame.without_pencil_marks(grid)
        strangers = {token for token in set(chain(*grid)) if self._token(token) is None}
        for own, start in zip(frame.split(grid), frame.split(self._start()), strict=True):
            for cell, whole, token, given in zip(cells, chain(*grid), chain(*own), chain(*start), strict=True):
                if whole in strangers:
                    yield Violation("value", (cell,), f"{cell_name(cell)} cannot hold {quoted(whole)}")
                elif given != UNDECIDED and token != given:
                    yield Violation("given", (cell,), f"{cell_name(cell)} is given as {given}, not {token}")
            if strangers:
                return
        yield from self._broken_rules(grid)
        if undecided := tuple((row, col) for row, col in cells if UNDECIDED in grid[row][col]):
            message = f"{counted(len(undecided), 'cell')} not decided, the first at {cell_name(undecided[0])}"
            yield Violation("incomplete", undecided, message)

    def _clash(self) -> str | None:
        """Clues that contradict each other on sight."""
        return next((violation.message for violation in self._broken_rules(self._start())), None)

    def _why_unsolvable(self, run: Run) -> str | None:
        from puzzlecore.logic.setting.clashes import reason

        return self._clash() or reason(self, run)

    def _read_answer(self, source: Source) -> Grid:
        return self._reader.exchange.answer(self, source)

    def _grid_of(self, answer: Answer | Source) -> Grid:
        """The answer in canonical tokens, with the givens wherever it left them undecided."""
        grid = super()._grid_of(answer)
        require_shape(grid, *self.shape)
        if isinstance(answer, Solution) and answer.puzzle is self:
            return grid
        frame, meant = self._frame, {text: self._token(text) for text in set(chain(*grid))}
        known = tuple(tuple(meant[text] or UNDECIDED for text in row) for row in grid)
        layers = (
            [given if token == UNDECIDED else token for token, given in zip(chain(*own), chain(*start), strict=True)]
            for own, start in zip(frame.split(known), frame.split(self._start()), strict=True)
        )
        rows = zip(frame.join(list(layers)), grid, strict=True)
        return tuple(tuple(token if meant[text] else text for token, text in zip(*row, strict=True)) for row in rows)

    def _scene(self, grid: Grid | None) -> Scene:
        frame, clues = self._frame, [(layer, getattr(self, layer.name)) for layer in self._clue_layers]
        pencilled = list(frame.pencil_marks(grid)) if grid else []
        grid = frame.without_pencil_marks(grid) if grid and pencilled else grid
        grids: Sequence[Grid | None] = frame.split(grid) if grid else [None] * len(frame.bound)
        layers = list(zip(frame.bound, grids, frame.split(self._start()), strict=True))
        ground, own, _ = max(layers, key=lambda each: isinstance(each[0], BoundEdges))
        shapes = [shape for layer, value in clues for shape in layer.under(value)]
        background = ground.background(own)
        drawn = [(shape, layer.lies_under(shape)) for layer, own, start in layers for shape in layer.draw(own, start)]
        shapes += drawing.fills_first([*background, *(shape for shape, is_under in drawn if is_under)])
        over = [(layer, list(layer.over(value))) for layer, value in clues]
        shapes += (shape for _, own in over for shape in own)
        shapes += self.draw(grid) or ()
        shapes += (shape for shape, is_under in drawn if not is_under)
        shapes += (shape for marks in pencilled for shape in drawing.pencil_marks(*marks))
        below = self.rows + any(isinstance(layer, Margins) for layer, _ in clues)
        scene = Scene((*shapes, *drawing.caption(below, self.cols, self._notes())))
        margins = [shape for layer, own in over if isinstance(layer, MarginLists) for shape in own]
        return as_answer(scene, margins) if grid else scene

    def _hint_scene(self, hint: Hint, so_far: Grid | None) -> Scene:
        from puzzlecore.logic.hint_pictures import hint_scene

        return hint_scene(self, hint, so_far or self._start())

    def _run_scene(self, hints: Sequence[Hint], first: int) -> Scene:
        from puzzlecore.logic.hint_pictures import run_scene

        return run_scene(self, hints, first)

    def _is_routine(self, hint: Hint) -> bool:
        return hint._trace.is_easy if hint._trace else hint.technique != "mistake"

    def _notes(self) -> list[str]:
        return [note for layer in self._clue_layers for note in layer.notes(getattr(self, layer.name))]

    def _layout(self) -> type[Layout] | None:
        """How `fill` may change a kind that has no values to choose."""
        return None

    def _beams(self) -> Iterable[Iterable[Cell]]:
        """The groups of cells that a play page lights up once one of them is filled."""
        return ()

    def _play(self, run: Run, hints: bool) -> tuple[Play, ...]:
        from puzzlecore.logic.readers.playing import play_of

        return (play_of(self, run, hints),)

    def _text(self, format: str) -> str:
        return self.write_format(format) if format in self.formats else self._reader.exchange.text(self, format)

    def _json(self) -> dict[str, Any]:
        return self._reader.exchange.json(self)


@lru_cache(maxsize=64)
def _frame_of(kind: type[Kind], rows: int, cols: int, *settings: object) -> Frame:
    frame = Frame(board_of(rows, cols), kind._answer_layers)
    # A puzzle with no clues at all, so that shape rules which reach for them get an error.
    bare = object.__new__(kind)
    names = [layer.name for layer in kind._clue_layers if layer.is_setting]
    vars(bare).update(zip(names, settings, strict=True), rows=rows, cols=cols, size=rows, _frame=frame)
    frame.shape = Stated(bare.shape_rules, frame.board, frame.next_fact)
    frame.shape.statements[:0] = (statement for layer in frame.bound for statement in layer.own_rules())
    return frame
