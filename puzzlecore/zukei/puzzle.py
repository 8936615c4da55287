"""The Zukei puzzle."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, quoted
from puzzlecore.core.grids import format_grid, read_grid
from puzzlecore.core.limits import whole_number
from puzzlecore.core.puzzle import Grade, Grid, Hint, Puzzle, Solution, Violation, cell_name, require_shape
from puzzlecore.core.randomness import EXAMPLE_SEED, Random
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Cell, Scene
from puzzlecore.core.text import Source
from puzzlecore.zukei.drawing import draw
from puzzlecore.zukei.finding import count_figures, each_figure, list_figures
from puzzlecore.zukei.grading import grade_figure
from puzzlecore.zukei.hints import next_step
from puzzlecore.zukei.limits import MAX_GRADED_DOTS, MAX_SIDE
from puzzlecore.zukei.shapes import (
    DEFINITIONS,
    SHAPES,
    Figure,
    corner_count,
    defined,
    in_order,
    in_words,
    names_of,
    shape_named,
    sorted_dots,
    with_article,
)

if TYPE_CHECKING:
    from puzzlecore.core.play import Play

CORNER, DOT, EMPTY = "*", "o", "."
ANY_SHAPE = "any"
SPELLINGS = {CORNER: CORNER} | dict.fromkeys("oO●•", DOT) | dict.fromkeys(".·-+", EMPTY)


@dataclass(frozen=True)
class Zukei(Puzzle):
    """`dots` on a grid of `rows` by `cols` points. With no shape to `find`, any of the nine is an answer."""

    rows: int
    cols: int
    dots: tuple[Cell, ...]
    find: str | None = None
    inclusive: bool = False

    def __post_init__(self) -> None:
        settled = {
            "rows": whole_number(self.rows, "the number of rows", 1, MAX_SIDE),
            "cols": whole_number(self.cols, "the number of columns", 1, MAX_SIDE),
            "dots": sorted_dots(self.dots),
            "find": None if self.find is None or str(self.find).lower() == ANY_SHAPE else shape_named(self.find),
            "inclusive": bool(self.inclusive),
        }
        for name, value in settled.items():
            object.__setattr__(self, name, value)
        for row, col in self.dots:
            if not (0 <= row < self.rows and 0 <= col < self.cols):
                raise PuzzleError(
                    f"the dot {row, col} is off the grid, which runs from (0, 0) to {self.rows - 1, self.cols - 1}"
                )

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def kind(self) -> str:
        return "zukei"

    def figures(self, *, timeout: float | None = None) -> dict[str, list[Figure]]:
        """Every figure among the dots by its shape, whichever one the puzzle asks for."""
        run = Run(timeout)
        return {shape: list_figures(self.dots, shape, self.inclusive, run) for shape in SHAPES}

    def _instructions(self) -> Iterator[str]:
        if self.find:
            yield "Find the dots that are the corners of the shape named under the grid, and join them."
        else:
            yield "Find three or four dots that are the corners of one of the shapes described here, and join them."
        yield "The shape may be tilted, and other dots may lie on its sides or inside it."

    def _legend(self) -> dict[str, str]:
        shapes = [self.find] if self.find else SHAPES
        return {shape: defined(shape, self.inclusive if self.find else None) for shape in shapes}

    def _example(self) -> Solution | None:
        shape = self.find or "parallelogram"
        made = self._kind().generate((5, 5), "easy", Random(EXAMPLE_SEED), Run(threads=1), find=shape)
        assert isinstance(made, Zukei)
        return Zukei(made.rows, made.cols, made.dots, self.find, self.inclusive).solve()

    def _wanted(self) -> list[tuple[str, bool]]:
        """Shapes and readings that between them give each answer once."""
        return [(self.find, self.inclusive)] if self.find else [(shape, False) for shape in SHAPES]

    def _answers(self, run: Run) -> Iterator[Figure]:
        for shape, inclusive in self._wanted():
            for index, figure in enumerate(each_figure(self.dots, shape, inclusive, run)):
                if index:
                    run.check()
                yield figure

    def _search(self, limit: int | None, run: Run) -> Iterator[Grid]:
        return map(self._grid, self._answers(run))

    def _count(self, limit: int | None, run: Run) -> int:
        found = 0
        for shape, inclusive in self._wanted():
            found += count_figures(self.dots, shape, inclusive, None if limit is None else limit - found, run)
            run.raise_if_stopped(found)
        return found

    def _grid(self, marked: Collection[Cell] = ()) -> Grid:
        rows = [[EMPTY] * self.cols for _ in range(self.rows)]
        for row, col in self.dots:
            rows[row][col] = CORNER if (row, col) in marked else DOT
        return tuple(map(tuple, rows))

    def _marked(self, grid: Grid | None) -> list[Cell]:
        if grid is None:
            return []
        require_shape(grid, self.rows, self.cols)
        marked = []
        for row, tokens in enumerate(grid):
            for col, token in enumerate(tokens):
                if token not in SPELLINGS:
                    raise PuzzleError(f"expected *, o or . at {cell_name((row, col))}, not {quoted(token)}")
                if token == CORNER:
                    marked.append((row, col))
        return marked

    def _violations(self, grid: Grid) -> Iterator[Violation]:
        marked = tuple(self._marked(grid))
        dots = set(self.dots)
        for row, tokens in enumerate(grid):
            for col, token in enumerate(tokens):
                if SPELLINGS[token] != EMPTY and (row, col) not in dots:
                    yield Violation("dots", ((row, col),), f"there is no dot at {cell_name((row, col))}")
        counts = (corner_count(self.find),) if self.find else (3, 4)
        figure = in_order(marked)
        if len(marked) not in counts:
            needed = " or ".join(map(str, counts))
            yield Violation("corners", marked, f"{with_article(self.find)} has {needed} corners, not {len(marked)}")
        elif figure is None:
            yield Violation("convex", marked, "three corners are in line, or one lies inside the others")
        elif not (names := names_of(figure)):
            needs = f": that has {DEFINITIONS[self.find]}" if self.find else ""
            yield Violation("shape", marked, f"these corners make no {in_words(self.find)}{needs}")
        elif self.find and self.find not in names[: None if self.inclusive else 1]:
            yield Violation(
                "shape", marked, f"these corners make {with_article(names[0])}, not {with_article(self.find)}"
            )

    def _hint(self, grid: Grid | None, run: Run) -> Hint | None:
        marked = set(self._marked(grid))
        figure: Figure = ()
        nearest = (-1, 0)
        for answer in self._answers(run):
            shared = len(marked.intersection(answer))
            if (shared, shared == len(answer)) > nearest:
                figure, nearest = answer, (shared, shared == len(answer))
            if shared == len(marked) and (self.find or shared < 3 or shared == len(answer)):
                break
        if not figure:
            raise PuzzleError(f"there is no hint: {self._why_unsolvable(run)}")
        step = next_step(figure, self.find or names_of(figure)[0], marked)
        if step is None:
            return None
        after = self._grid(marked ^ {step.cell})
        return Hint(step.message, step.technique, after, (step.cell,), step.because, mistake=step.cell in marked)

    def _grade(self, run: Run) -> Grade:
        if self.find is None:
            raise PuzzleError("a puzzle that names no shape has no grade")
        whole_number(len(self.dots), "the number of dots to grade", most=MAX_GRADED_DOTS)
        if (count := self._count(2, run)) != 1:
            raise PuzzleError(
                f"only a puzzle with one answer has a grade, and this has {'several' if count else 'none'}"
            )
        return grade_figure(self.dots, next(self._answers(run)), self.find, run)

    def _why_unsolvable(self, run: Run) -> str | None:
        if self._count(1, run):
            return None
        reason = f"the dots make no {in_words(self.find)}"
        if self.find and (special := next(each_figure(self.dots, self.find, True, run), None)):
            reason += f"; they do make {with_article(names_of(special)[0])}, which counts under the inclusive reading"
        return reason

    def _text(self, format: str) -> str:
        reading = "inclusive: yes\n" if self.inclusive else ""
        return f"find: {self.find or ANY_SHAPE}\n{reading}{format_grid(self._grid())}"

    def _json(self) -> dict[str, Any]:
        return {
            "shape": [self.rows, self.cols],
            **({"find": self.find} if self.find else {}),
            "points": [{"row": row, "col": col} for row, col in self.dots],
            "inclusive": self.inclusive,
        }

    def _scene(self, grid: Grid | None) -> Scene:
        return draw(self.rows, self.cols, self.dots, self.find, set(self._marked(grid)))

    def _play(self, run: Run, hints: bool) -> tuple[Play, ...]:
        from puzzlecore.zukei.play import plays

        return plays(self, run)

    def _read_answer(self, source: Source) -> Grid:
        grid = read_grid(source, SPELLINGS.__contains__, "* for a corner, o for a dot or . for neither")
        return tuple(tuple(SPELLINGS[token] for token in row) for row in grid.texts)

    def _fingerprint(self) -> Hashable:
        """The same for dots that are turned, mirrored or shifted."""
        images = []
        dots = list(self.dots)
        for index in range(8):
            dots = [(col, row) if index % 2 else (-row, col) for row, col in dots]
            top, left = (min((dot[axis] for dot in dots), default=0) for axis in (0, 1))
            images.append(tuple(sorted((row - top, col - left) for row, col in dots)))
        return self.kind, self.find, min(images)
