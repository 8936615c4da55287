"""Sudoku: each number once in every row, column and box."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any, Self

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.kind import Option
from puzzlecore.core.puzzle import Grid, in_rows
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell, Shape, Text, centre_of
from puzzlecore.logic import drawing
from puzzlecore.logic.engine.encoding import EASY, MEDIUM
from puzzlecore.logic.engine.symmetry import canonical, in_order_of_appearance
from puzzlecore.logic.exchange.sudoku import SudokuExchange
from puzzlecore.logic.extras import Cells, Extras, settled
from puzzlecore.logic.formats import sudoku_forms as forms
from puzzlecore.logic.formats.sudoku_forms import usual_box
from puzzlecore.logic.generators.request import SYMMETRIC, Request
from puzzlecore.logic.geometry import UNDECIDED, listed
from puzzlecore.logic.kinds import _extra_marks, _extra_rules
from puzzlecore.logic.kinds._latin import SUDOKU_LADDER, each_number_once, sudoku_lines
from puzzlecore.logic.language.board import board_of
from puzzlecore.logic.language.choices import Digits
from puzzlecore.logic.language.clues import Data, Numbers
from puzzlecore.logic.language.frame import Draft
from puzzlecore.logic.language.statements import Given, Statement
from puzzlecore.logic.language.terms import confine
from puzzlecore.logic.limits import MAX_LATIN_SIDE
from puzzlecore.logic.puzzle import Kind

_FEW = 10_000  # a longer count of a 9x9 goes to the engine, which can share it among threads
_NO_BOX = (0, 0)
_VARIANT = Option(
    "variant",
    "extra rules, parted by commas: diagonals, anti-knight, anti-king, regions, cages, thermometers, arrows, kropki, "
    "even, odd",
    ("generate",),
    str,
    "RULES",
)


class Sudoku(Kind):
    """Fill the grid so that every row, column and box holds each number once."""

    givens = Numbers(key="fixed_cells", blank=0)
    box = Data(_NO_BOX, is_setting=True)  # rows, columns
    candidates: Data[forms.Candidates] = Data(())  # what pencil marks allow each cell, if they rule anything out
    extras: Data[Extras | None] = Data(None)
    cell = Digits(given=givens, words={"rank": ("bookkeeping", "pattern")})

    square = True
    max_side = MAX_LATIN_SIDE
    usual_side = 9
    _exchange = SudokuExchange
    _options = (SYMMETRIC, _VARIANT)
    _usually_symmetric = True
    _rungs = SUDOKU_LADDER
    _proven_levels = (EASY, MEDIUM)
    _example_sides = (4, 6, 9)

    def instructions(self) -> Iterator[str]:
        yield each_number_once(self.size, self.box, regions=self.box == _NO_BOX)

    def _instructions(self) -> Iterator[str]:
        yield from super()._instructions()
        yield from _extra_rules.instructions(self.extras) if self.extras else ()

    def _legend(self) -> dict[str, str]:
        marks = {"candidates": "A cell with small numbers must hold one of them."} if self.candidates else {}
        return super()._legend() | (_extra_rules.legend(self.extras) if self.extras else {}) | marks

    def _example_options(self) -> dict[str, Any]:
        return {"variant": _extra_rules.variant_of(self.extras)} if self.extras else {}

    def _likenesses(self, draft: Self) -> Iterator[Self]:
        if self.extras and draft.extras:
            like = _extra_rules.likeness(draft.extras, self.extras)
            yield (draft := draft._with(extras=like))
        if self.candidates and (answer := draft.solve()):
            every, at = range(1, draft.size + 1), draft.givens.index(0) if 0 in draft.givens else -1
            right = int(answer.grid[at // draft.size][at % draft.size])
            marks = [(right, right % draft.size + 1) if cell == at else every for cell in range(draft.size**2)]
            yield draft._with(candidates=marks)

    def shape_rules(self, board: Draft) -> Iterator[Statement]:
        yield from sudoku_lines(self.cell, board)
        if self.box == _NO_BOX:
            return
        yield self.cell.different(board.boxes(*self.box)).named("box", rank=("bookkeeping", "obvious"))
        yield from (confine("box", other) for other in ("row", "column", "cell"))

    def clue_rules(self, board: Draft) -> Iterator[Statement]:
        if self.extras:
            yield from _extra_rules.statements(self.extras, self.cell, board)
        for cell, marks in self._marked_cells():
            allowed = f"only {listed(marks, 'or')}" if marks else "no number"
            struck = [-self.cell[value][cell] for value in range(1, self.size + 1) if value not in marks]
            fault = f"the pencil marks at {{place}} allow {allowed}"
            yield Given([struck]).named("candidate", fault=fault, page="A cell must hold one of its small numbers.")

    def draw(self, grid: Grid | None) -> Iterator[Shape]:
        yield from _extra_marks.under_borders(self.extras, self.size) if self.extras else ()
        yield from drawing.borders(self._regions())
        yield from _extra_marks.over_borders(self.extras, self.size) if self.extras else ()
        for (row, col), marks in self._marked_cells():
            if marks and (grid is None or grid[row][col] == UNDECIDED):
                # In a picture they stand along the top of their cell, which leaves room to write in it.
                text = "".join(map(str, marks))
                yield from drawing.along_top((row, col), text)
                yield Text(centre_of((row, col)), text, medium="terminal")

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["box"] = rows, cols = usual_box(self.size) if self.box == _NO_BOX else self.box
        if rows < 1 or rows * cols != self.size:
            raise PuzzleError(f"a box of {quoted(rows)} rows and {quoted(cols)} columns cannot hold 1 to {self.size}")
        if self.candidates:
            self._settle_candidates()
        if self.extras is not None:
            self._settle_extras()

    def _settle_extras(self) -> None:
        """Regions replace the boxes, unless they are boxes themselves."""
        extras = settled(self.extras or {}, self.size)
        if extras and extras.regions:
            down, across = (last + 1 for last in extras.regions[0][-1])
            is_box = down * across == self.size
            is_box = is_box and extras.regions == tuple(board_of(*self.shape).boxes(down, across))
            vars(self)["box"] = (down, across) if is_box else _NO_BOX
            extras = extras._replace(regions=()) if is_box else extras
        vars(self)["extras"] = extras if extras and any(extras) else None

    def _regions(self) -> list[Cells]:
        return list((self.extras and self.extras.regions) or self._frame.board.boxes(*self.box))

    def _notes(self) -> list[str]:
        return super()._notes() + (_extra_marks.notes(self.extras) if self.extras else [])

    def _is_plain_nine(self) -> bool:
        """Whether the 9x9 kernel, which knows only givens, may have it."""
        return self.box == (3, 3) and not self.candidates and not self.extras

    def _settle_candidates(self) -> None:
        """A lone candidate is a given, and a given needs no marks."""
        every, givens, candidates = tuple(range(1, self.size + 1)), list(self.givens), []
        if len(self.candidates) != len(givens) or not set().union(*self.candidates) <= set(every):
            raise PuzzleError(f"the candidates must be lists of 1 to {self.size}, one for each cell")
        for at, marks in enumerate(self.candidates):
            allowed = tuple(value for value in every if value in marks and givens[at] in (0, value))
            givens[at] = allowed[0] if len(allowed) == 1 else 0
            candidates.append(every if givens[at] else allowed)
        is_marked = any(marks != every for marks in candidates)
        if is_marked and self.size > forms.MAX_MARKED_SIDE:
            raise PuzzleError(f"a Sudoku with candidates has a side of at most {forms.MAX_MARKED_SIDE}")
        vars(self)["givens"] = Sudoku.givens.settle(givens, *self.shape)
        vars(self)["candidates"] = tuple(candidates) if is_marked else ()

    def _marked_cells(self) -> Iterator[tuple[Cell, tuple[int, ...]]]:
        return ((divmod(at, self.size), marks) for at, marks in enumerate(self.candidates) if len(marks) < self.size)

    def _start_with_marks(self) -> Grid:
        options = ([self.cell[value][cell] for value in marks] for cell, marks in self._marked_cells() if marks)
        return self.cell.pencil(self._start(), options)

    def _count(self, limit: int | None, run: Run) -> int:
        if not self._is_plain_nine() or limit is None or limit > _FEW:
            return super()._count(limit, run)
        from puzzlecore.logic.engine.nines import solve_one

        found, _ = solve_one(bytes(self.givens), limit, run)
        run.raise_if_stopped(found)
        return found

    @classmethod
    def _drafts(cls, request: Request) -> Iterator[Self | None]:
        blank = cls(request.rows)
        if variant := request.options.get("variant"):
            from puzzlecore.logic.generators import extras

            yield from extras.drafts(blank, extras.wanted(variant), request)
        from puzzlecore.logic.generators.givens import plain_givens
        from puzzlecore.logic.generators.latin_clues import shape_alone

        for givens in plain_givens(shape_alone(cls, request.rows), request):
            yield blank._with(givens=givens) if givens else None

    def _fingerprint(self) -> Hashable:
        if self.candidates or self.extras:
            return self
        rows, (down, across) = in_rows(self.givens, self.size), self.box
        board = zip(*rows, strict=True) if down > across else rows
        return self.name, min(self.box), canonical(board, in_order_of_appearance, may_transpose=down == across)
