"""Every step from a grid to the end, always by the simplest technique that gives one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlecore._native import path as kernel
from puzzlecore.core.puzzle import Grid, Hint
from puzzlecore.core.running import Run
from puzzlecore.paths import solving
from puzzlecore.paths.board import Board, packed, unpacked
from puzzlecore.paths.checking import marks_token
from puzzlecore.paths.hints import mistakes, telling
from puzzlecore.paths.hints.arguing import Arguer
from puzzlecore.paths.hints.plain import plain_step
from puzzlecore.paths.hints.position import Position, Step, in_notation
from puzzlecore.paths.hints.supposing import FEW_FORKS, MANY_FORKS, Supposer
from puzzlecore.paths.names import TECHNIQUES

_NAMES = tuple(TECHNIQUES)
_MOST_CASES = 40  # in one hint


def hints(board: Board, clues: Sequence[int], grid: Grid, run: Run) -> Iterator[Hint]:
    while isinstance(found := mistakes.read(board, clues, grid, run), Hint):
        yield found
        grid = found.grid
    position, solution = found
    rows = list(board.numbered(position.placed))

    def write(index: int, token: str) -> None:
        row, col = board.cell(index)
        rows[row] = (*rows[row][:col], token, *rows[row][col + 1 :])

    for index, numbers in position.marks.items():
        write(index, marks_token(number + 1 for number in numbers))
    for technique, index, numbers, message, because, told, trace in steps(position, solution, run):
        write(index, marks_token(number + 1 for number in numbers) if len(numbers) > 1 else str(numbers[0] + 1))
        cells = (board.cell(index),)
        yield Hint(
            message, technique, tuple(rows), cells, tuple(map(board.cell, because)), steps=tuple(told), _trace=trace
        )


def steps(
    position: Position, solution: bytes, run: Run, most_cases: int = _MOST_CASES, is_unique: bool = False
) -> Iterator[Step]:
    """They are written into `position` as they are taken. Knowing that it `is_unique` saves some searches."""
    shape, total = position.board.for_kernel, len(position.placed)
    most = 1  # a caller who wants one hint pays for one
    while len(position.number_at) < total:
        plain = kernel.steps(shape, packed(position.placed), solution, most, False, run)
        run.raise_if_stopped()
        for technique, number, cell in plain:
            yield plain_step(position, _NAMES[technique], number, cell)
            position.write(cell, (number,))
        if len(plain) < most and len(position.number_at) < total:
            step = _hard_step(position, solution, run, most_cases, is_unique)
            yield step
            position.write(step.cell, step.numbers)
        most = total
        run.check()


def _hard_step(position: Position, solution: bytes, run: Run, most_cases: int, is_unique: bool) -> Step:
    arguer = Arguer(position, run)
    if (facts := arguer.for_an_entry()) is not None:
        part = arguer.first_part(facts)
        return telling.marks_step(arguer, *part) if part else telling.entry_step(arguer, facts)
    number = arguer.sketch.scarcest()
    cell = unpacked(solution)[number]
    rivals = [other for other in arguer.sketch.places(number) if other != cell]
    supposer = Supposer(arguer, solution, FEW_FORKS)
    if lesson := supposer.without_cases():
        return telling.lesson_step(arguer, lesson)
    before, after, name = position.placed[:number], position.placed[number + 1 :], position.name(cell)
    others = (solving.path_within(position.board, [*before, rival, *after], position.marks, run) for rival in rivals)
    if not is_unique and any(others):
        message = f"{number + 1} can go in {name}: the puzzle has several solutions, and one of them has it there."
        return in_notation(Step("choice", cell, (number,), message, rivals))
    lesson = supposer.with_cases(most_cases)
    if not lesson and most_cases >= _MOST_CASES:  # a caller who allows fewer is in a hurry
        lesson = Supposer(arguer, solution, MANY_FORKS).with_cases(most_cases)
    if lesson:
        return telling.lesson_step(arguer, lesson)
    message = f"{number + 1} goes in {name}, because a search rules out every other cell. It found no short argument."
    return in_notation(Step("search", cell, (number,), message, rivals))
