"""Give the next step, and why. A mistake is pointed out first.

examples:
  puzzlecore hint sudoku puzzle.txt
  puzzlecore hint sudoku puzzle.txt --so-far mine.txt -o mine.txt
  puzzlecore hint sudoku puzzle.txt --so-far mine.txt -o hint.png
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.console import show
from puzzlecore.cli.searching import Task, for_each
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.files import replacing
from puzzlecore.core.puzzle import Solution

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Grid

KIND_OPTIONS = ("read",)
_PICTURES = (".svg", ".png", ".pdf")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_inputs(parser)
    parser.add_argument("--so-far", metavar="GRID", help="your grid so far: a file, -, or the grid itself")
    about = f"write the grid after the step, for --so-far (.txt), or draw the hint ({' '.join(_PICTURES)})"
    parser.add_argument("-o", "--output", metavar="FILE", help=about)
    flags.add_json(parser)
    flags.add_timeout(parser)


def run(args: Namespace) -> int:
    flags.check_output(args.output, (".txt", *_PICTURES))
    puzzles = inputs.read_puzzles(args)
    if args.output is not None and len(puzzles) > 1:
        raise PuzzleError(f"-o writes one grid, but the input holds {len(puzzles)} puzzles")
    grids = iter([] if args.so_far is None else inputs.read_grids(args, args.so_far, puzzles))
    return for_each(puzzles, args, lambda task: hint_puzzle(task, next(grids, None), args))


def hint_puzzle(task: Task, grid: Grid | None, args: Namespace) -> bool:
    try:
        step = task.puzzle.hint(grid, timeout=task.timeout)
    except PuzzleError:
        if not task.is_plainly_unsolvable():
            raise
        return task.report_unsolvable(args, hint=None)
    if step is None and task.is_plainly_unsolvable():
        return task.report_unsolvable(args, hint=None)
    if args.json:
        task.show_json(hint=step and results.hint_fields(step), grid=step.grid if step else grid)
    else:
        task.show(results.hint_text(step) if step else "the puzzle is finished")
    if step is None:
        return True
    after = Solution(task.puzzle, step.grid)
    if args.output is not None and args.output.lower().endswith(_PICTURES):
        from puzzlecore.render.saving import save_hint

        save_hint(task.puzzle, step, grid, args.output)
    elif args.output is not None:
        with replacing(args.output) as file:
            file.write(after.to_text().encode())
    if not args.json and results.wants_boards():
        results.show_board(task.puzzle._hint_scene(step, grid))
    elif not args.json and args.output is None:
        show(after.to_text())
    return True
