"""Zukei's two pages: picking the corners, and revealing every class of figure."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, islice
from typing import TYPE_CHECKING, cast

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.play import (
    ON,
    Dots,
    FigureClass,
    Guide,
    Identity,
    Play,
    Reveal,
    Step,
    check_playable_size,
    slot,
    slots,
)
from puzzlecore.core.running import Run
from puzzlecore.zukei.drawing import bare_grid
from puzzlecore.zukei.finding import count_figures, list_figures
from puzzlecore.zukei.hints import next_step
from puzzlecore.zukei.shapes import DEFINITIONS, SHAPES, corner_count, in_words, names_of, with_article

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Puzzle
    from puzzlecore.zukei.puzzle import Zukei

MAX_PLAYED_FIGURES = 100_000

_FIRST_REVEALED = ("parallelogram", "rhombus", "rectangle", "square")
_ANSWERS_WITH_REASONS = 40
# Release 0.1 stored progress under a digest of the whole tab, with these fields and these words.
_FIRST_FIELDS = ("name", "rules", "scene", "dots", "goal", "corners", "classes", "hints", "trouble")
_FIRST_RULES = (
    "Find the dots that are the corners of the named shape. It may be tilted, and other dots may lie on or in it."
)


def plays(puzzle: Zukei, run: Run) -> tuple[Play, ...]:
    check_playable_size(puzzle.rows * puzzle.cols)
    figures = sum(count_figures(puzzle.dots, shape, False, MAX_PLAYED_FIGURES + 1, run) for shape in SHAPES)
    run.raise_if_stopped()
    if figures > MAX_PLAYED_FIGURES:
        raise PuzzleError(f"these dots make too many figures to play; the limit is {MAX_PLAYED_FIGURES:,}")
    shapes = dict.fromkeys((*_FIRST_REVEALED, *SHAPES))
    classes = [_class_of(puzzle, shape, run) for shape in shapes]
    revealed = [_class_of(puzzle, shape, run, inclusive=True) for shape in shapes] if puzzle.inclusive else classes
    dots, corners = slots(puzzle.dots), corner_count(puzzle.find) if puzzle.find else 4
    trouble = Guide.unsolvable(why).trouble if (why := puzzle._why_unsolvable(run)) else ""
    goal, hints = with_article(puzzle.find), _hints(puzzle, run)
    rules = "Which shapes have their corners on these dots? Guess, and then reveal them, one class at a time."
    tab = Dots("Play", puzzle.rules, puzzle.scene(), dots, goal, corners, classes, hints, trouble)
    former = {"type": "Dots"} | {name: getattr(tab, name) for name in _FIRST_FIELDS} | {"rules": _FIRST_RULES}
    return (
        replace(tab, identity=Identity(f"zukei {puzzle._json()}", formerly=former)),
        Reveal("Reveal", rules, bare_grid(puzzle.rows, puzzle.cols, puzzle.dots), dots, revealed),
    )


def read_inclusively(puzzles: Iterable[Puzzle], inclusive: bool) -> list[Puzzle]:
    return [replace(cast("Zukei", puzzle), inclusive=inclusive) for puzzle in puzzles]


def _class_of(puzzle: Zukei, shape: str, run: Run, inclusive: bool = False) -> FigureClass:
    """Unless `inclusive`, figures go by their most specific name, so an inclusive puzzle wants whole classes."""
    number = {dot: index for index, dot in enumerate(puzzle.dots)}
    figures = list_figures(puzzle.dots, shape, inclusive, run)
    names = names_of(figures[0]) if figures and puzzle.inclusive else (shape,)
    plural = in_words(shape) + ("es" if shape.endswith("s") else "s")
    corners = [[number[dot] for dot in figure] for figure in figures]
    return FigureClass(with_article(shape), plural, DEFINITIONS[shape], puzzle.find in (None, *names), corners)


def _hints(puzzle: Zukei, run: Run) -> dict[str, Step]:
    hints: dict[str, Step] = {}
    for figure in islice(puzzle._answers(run), _ANSWERS_WITH_REASONS):
        for picked in (picked for size in range(len(figure)) for picked in combinations(sorted(figure), size)):
            if step := next_step(figure, puzzle.find or names_of(figure)[0], set(picked)):
                key = " ".join(str(puzzle.dots.index(dot)) for dot in picked)
                hints.setdefault(key, Step(step.message, {slot(step.cell): ON}, slots(step.because)))
    return hints
