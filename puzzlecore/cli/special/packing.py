"""What packing games add to the generic commands: streaming every solution to a file, --fullest, and the mosaic."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.console import DONE, NO_SOLUTION, say
from puzzlecore.cli.searching import search_options
from puzzlecore.core.errors import PuzzleError

if TYPE_CHECKING:
    from puzzlecore.core.puzzle import Solution
    from puzzlecore.packing.puzzle import PackingPuzzle


def count(args: Namespace) -> None:
    _playable_puzzles(args)


def check(args: Namespace) -> None:
    _playable_puzzles(args)


def solve_arguments(parser: ArgumentParser) -> None:
    about = "cover as many cells as possible; pieces may stay unused and cells empty"
    parser.add_argument("--fullest", action="store_true", help=about)


def solve(args: Namespace) -> int | None:
    """With --all and a .txt file, one board a line, in constant memory."""
    if args.fullest:
        from puzzlecore.cli.best import solve_best

        how = {"threads": args.threads, "memory": args.memory}
        return solve_best(args, "fullest", lambda puzzle, left: puzzle.fullest(timeout=left, **how), _coverage)
    puzzles = _playable_puzzles(args)
    wants_lines = (args.all or args.limit) and (args.output or "").lower().endswith(".txt")
    if not wants_lines or args.json or args.explain or args.format or len(puzzles) > 1:
        return None
    flags.check_output(args.output, (".txt",))
    with search_options(args, puzzles, "solutions") as options:
        found = puzzles[0].game.write_solutions(
            args.output, puzzles[0], limit=args.limit, timeout=args.timeout, **options
        )
    say(f"wrote {results.counted(found, 'solution')} to {args.output}")
    return DONE if found else NO_SOLUTION


def draw_arguments(parser: ArgumentParser) -> None:
    about = "one PNG of every board in INPUT, a pixel to a cell; without INPUT, of every solution"
    parser.add_argument("--mosaic", action="store_true", help=about)
    parser.add_argument("--scale", metavar="N", type=flags.number(1), help="with --mosaic: pixels to a cell")


def draw(args: Namespace) -> int | None:
    if not args.mosaic:
        if args.scale:
            raise PuzzleError("--scale goes with --mosaic")
        return None
    if args.output is None or len(args.inputs) > 1:
        raise PuzzleError("--mosaic takes at most one INPUT file, and -o FILE.png")
    flags.check_output(args.output, (".png",))
    blank = args.kind.blank(**flags.kind_options(args, "read"))
    if blank is None:
        raise PuzzleError("give a game's name or file as KIND")
    if args.inputs == [inputs.STDIN]:
        from puzzlecore.packing.board_files import boards_in

        boards = boards_in(blank.game, inputs.read_source(inputs.STDIN).text.encode(), inputs.STDIN_NAME, None)
    elif args.inputs:
        boards = blank.game.load_boards(args.inputs[0])
    else:
        boards = blank.game.all_solutions(blank, timeout=args.timeout)
    boards.write_image(args.output, columns=args.columns, scale=args.scale or 1)
    say(f"wrote {results.counted(len(boards), 'board')} to {args.output}")
    return DONE


def _coverage(solution: Solution) -> tuple[dict[str, int], str]:
    from puzzlecore.packing.puzzle import PackingPuzzle

    assert isinstance(solution.puzzle, PackingPuzzle)
    layout = solution.puzzle.game._layout
    covered, cells = (
        sum(len(layout.rows.cells_of(row)) for row in solution.puzzle._rows_of(solution.grid)),
        len(layout.points),
    )
    per_unit = layout.lattice.CELLS_PER_UNIT
    words = f"this covers {covered / per_unit:g} of {cells / per_unit:g} {'cells' if per_unit == 1 else 'squares'}"
    return {"covered": covered, "cells": cells}, words


def _playable_puzzles(args: Namespace) -> list[PackingPuzzle]:
    """The input. Pieces that cannot add up to their board are a fault of the game, not a puzzle with no solution."""
    from puzzlecore.packing.puzzle import PackingPuzzle

    puzzles = [puzzle for puzzle in inputs.read_puzzles(args) if isinstance(puzzle, PackingPuzzle)]
    for game, without, gaps in {(puzzle.game, puzzle.without, puzzle.gaps) for puzzle in puzzles}:
        if mismatch := game._area_mismatch(without, gaps):
            raise mismatch
    return puzzles
