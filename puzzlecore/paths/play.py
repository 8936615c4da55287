"""A path puzzle's three pages: playing it, exploring its clues, and walking a tour of one's own."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, islice, product
from typing import TYPE_CHECKING

from puzzlecore.core.play import (
    ArguedStep,
    Explorer,
    Guide,
    Identity,
    Marks,
    Paths,
    Play,
    Slot,
    Step,
    Tourist,
    check_playable_size,
    slots,
)
from puzzlecore.core.scene import Scene
from puzzlecore.paths import solving
from puzzlecore.paths.board import Board, Move, move_name, unpacked
from puzzlecore.paths.drawing import draw_puzzle
from puzzlecore.paths.hints import walking
from puzzlecore.paths.hints.position import Position
from puzzlecore.paths.tours import why_no_tour

if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.paths.puzzle import PathPuzzle

# The page offers sides from 3, and from there on every board past this side has a tour.
_SMALL_SIDES = range(3, 8)
# In one hint. Longer arguments would take most of the time that writing a page does, and not fit a phone.
_MOST_CASES = 3


def plays(puzzle: PathPuzzle, run: Run, hints: bool) -> tuple[Play, ...]:
    board = puzzle._board
    check_playable_size(board.width * board.height)
    names = _slots(board)
    givens = {names[index]: str(number) for number, index in enumerate(puzzle._placed, 1) if index >= 0}
    guide = _guide(puzzle, run, hints)
    cells = slots(board.open_cells()) if board.holes else names
    identity = Identity(f"{puzzle.kind} {board.steps} {puzzle._json()}", adopts=True)
    found: list[Play] = [
        Paths("Play", puzzle.rules, puzzle.scene(), cells, givens, board.steps, move_name(board.move), guide, identity)
    ]
    if guide.answers:
        numbers = {**guide.answers[0], **givens}
        rules = "Hide and show the numbers of this path, and see which other paths would then fit."
        tour = sorted(numbers, key=lambda cell: int(numbers[cell]))
        found.append(Explorer("Explorer", rules, _bare_scene(board), tour, givens, board.steps))
    return (*found, tourist(board.width, board.height, board.move))


@lru_cache(maxsize=4)
def _bare_scene(board: Board) -> Scene:
    return draw_puzzle(board, {}, {}, {})


@lru_cache(maxsize=4)
def _slots(board: Board) -> tuple[Slot, ...]:
    """By index, holes too."""
    return slots(map(board.cell, range(board.width * board.height)))


@lru_cache(maxsize=4)
def tourist(width: int, height: int, move: Move) -> Tourist:
    check_playable_size(width * height)
    sizes = (*product(_SMALL_SIDES, repeat=2), (width, height))
    no_tour = {f"{across}x{down}": why for across, down in sizes if (why := _why_no_tour(across, down, move))}
    rules = f"Start anywhere, and visit every cell exactly once, one {move_name(move)} at a time."
    return Tourist(
        "Tourist", rules, Scene(()), width, height, Board(width, height, move).steps, move_name(move), no_tour
    )


_why_no_tour = lru_cache(maxsize=256)(why_no_tour)


def _guide(puzzle: PathPuzzle, run: Run, hints: bool) -> Guide:
    board, clues = puzzle._board, puzzle._placed
    names, paths = _slots(board), solving.paths(board, clues, run)
    if (solution := next(paths, None)) is None:
        return Guide.unsolvable(puzzle._why_unsolvable(run))

    def marks_of(path: bytes) -> Marks:
        return {names[index]: str(at + 1) for at, index in enumerate(unpacked(path)) if clues[at] < 0}

    if not hints:
        return Guide([marks_of(solution)], exhaustive=False)  # for the Explorer
    second = list(islice(paths, 1))
    steps: list[Step] = []
    because: list[int] = []
    argument: list[str] = []
    choices = []
    for step in walking.steps(Position(board, list(clues), {}), solution, run, _MOST_CASES, is_unique=not second):
        if step.technique == "choice":
            choices.append(len(steps))
        because += step.because
        # The page has no pencil, so an elimination is told with the next entry.
        if len(step.numbers) > 1:
            argument += step.steps or [step.message]
            continue
        argument += step.steps or [step.message] * bool(argument)
        marks = {names[step.cell]: str(step.numbers[0] + 1)}
        places = tuple(map(names.__getitem__, dict.fromkeys(because)))
        steps.append(
            ArguedStep(step.message, marks, places, steps=argument) if argument else Step(step.message, marks, places)
        )
        argument, because = [], []
    return Guide.of(map(marks_of, chain([solution], second, paths)), steps, min(choices, default=len(steps)))
