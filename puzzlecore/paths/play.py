"""A path puzzle's three pages: playing it, exploring its clues, and walking a tour of one's own."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from puzzlecore.core.play import (
    Explorer,
    Guide,
    Identity,
    Marks,
    Paths,
    Play,
    Step,
    Tourist,
    check_playable_size,
    slot,
    slots,
)
from puzzlecore.core.scene import Scene
from puzzlecore.paths import solving
from puzzlecore.paths.board import Board, Move, move_name, unpacked
from puzzlecore.paths.drawing import draw_puzzle
from puzzlecore.paths.tours import why_no_tour

if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.paths.puzzle import PathPuzzle

# The page offers sides from 3, and from there on every board past this side has a tour.
_SMALL_SIDES = range(3, 8)


def plays(puzzle: PathPuzzle, run: Run) -> tuple[Play, ...]:
    board = puzzle._board
    check_playable_size(board.width * board.height)
    givens = {slot(cell): str(number) for cell, number in puzzle.clues.items()}
    guide = _guide(puzzle, run)
    cells = slots(board.open_cells())
    identity = Identity(f"{puzzle.kind} {board.steps} {puzzle._json()}", adopts=True)
    found: list[Play] = [
        Paths("Play", puzzle.rules, puzzle.scene(), cells, givens, board.steps, move_name(board.move), guide, identity)
    ]
    if guide.answers:
        numbers = {**guide.answers[0], **givens}
        rules = "Hide and show the numbers of this path, and see which other paths would then fit."
        tour = sorted(cells, key=lambda cell: int(numbers[cell]))
        found.append(Explorer("Explorer", rules, draw_puzzle(board, {}, {}), tour, givens, board.steps))
    return (*found, tourist(board.width, board.height, board.move))


def tourist(width: int, height: int, move: Move) -> Tourist:
    check_playable_size(width * height)
    sizes = (*product(_SMALL_SIDES, repeat=2), (width, height))
    no_tour = {f"{across}x{down}": why for across, down in sizes if (why := _why_no_tour(across, down, move))}
    rules = f"Start anywhere, and visit every cell exactly once, one {move_name(move)} at a time."
    return Tourist(
        "Tourist", rules, Scene(()), width, height, Board(width, height, move).steps, move_name(move), no_tour
    )


_why_no_tour = lru_cache(maxsize=256)(why_no_tour)


def _guide(puzzle: PathPuzzle, run: Run) -> Guide:
    board, clues = puzzle._board, puzzle._placed
    if not puzzle._count(1, run):
        return Guide.unsolvable(puzzle._why_unsolvable(run))

    def marks_of(path: bytes) -> Marks:
        return {slot(board.cell(index)): str(at + 1) for at, index in enumerate(unpacked(path)) if clues[at] < 0}

    steps: list[Step] = []
    grid, choices = None, []
    while hint := puzzle._hint(grid, run):
        run.check()
        grid = hint.grid
        choices += [len(steps)] * (hint.technique == "choice")
        marks = {slot((row, col)): grid[row][col] for row, col in hint.cells}
        steps.append(Step(hint.message, marks, slots(hint.because)))
    return Guide.of(map(marks_of, solving.paths(board, clues, run)), steps, min(choices, default=len(steps)))
