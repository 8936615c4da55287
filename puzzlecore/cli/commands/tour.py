"""Find a knight's tour or another piece's, or count them.

Cells are written r1c2, counting rows and columns from 1. Where there is no tour, it says why.

examples:
  puzzlecore tour --size 8 --closed
  puzzlecore tour --size 12x10 --move 2,3 --start r1c1 -o tour.svg
  puzzlecore tour --size 6 --closed --count
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from puzzlecore.cli import flags, results
from puzzlecore.cli.console import DONE, NO_SOLUTION, say, show
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.puzzle import cell_name
from puzzlecore.paths.board import cells_in, checked_move

_BOARD_CELLS = 2500  # a larger tour is plain text in a terminal too


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_size(parser)
    moves = "knight (default), king, orthogonal, or a leap such as 2,3"
    parser.add_argument("--move", metavar="MOVE", type=flags.checked(checked_move), default="knight", help=moves)
    parser.add_argument("--closed", action="store_true", help="end one move from the start")
    cells = flags.checked(cells_in)
    parser.add_argument("--start", metavar="CELL", type=cells, help="the first cell")
    parser.add_argument("--holes", metavar="CELLS", type=cells, default=[], help="cells to leave out: 'r1c1 r4c5'")
    parser.add_argument("--count", action="store_true", help="print how many tours there are")
    flags.add_seed(parser)
    flags.add_output(parser)
    flags.add_json(parser)
    flags.add_timeout(parser)
    flags.add_page(parser, answers=False)


def run(args: Namespace) -> int:
    from puzzlecore.paths.tours import tour_or_reason

    results.check_saving(args)
    flags.refuse_together(args, "count", ("start", "output"))
    flags.refuse_together(args, "json", ("output",))
    width, height = args.size or (8, 8)
    if args.start and len(args.start) > 1:
        raise PuzzleError("--start takes one cell")
    for row, col in (*(args.start or ()), *args.holes):
        if row >= height or col >= width:
            raise PuzzleError(f"{cell_name((row, col))} is outside the board of {height} rows and {width} columns")
    if args.count:
        return _count(width, height, args)
    seed, start = flags.chosen_seed(args), args.start[0] if args.start else None
    found = tour_or_reason(width, height, args.move, start, args.closed, args.holes, seed, args.timeout)
    if isinstance(found, str):
        if args.json:
            results.show_json({"cells": None, "reason": found})
        say(f"no tour: {found}")
        return NO_SOLUTION
    if args.output is not None:
        from puzzlecore.render import save

        save(found, args.output, **flags.page_options(args))
    elif args.json:
        results.show_json(found.to_json())
    elif results.wants_boards() and width * height <= _BOARD_CELLS:
        results.show_board(found.scene())
    else:
        show(found.to_text())
    results.say_seed(args, seed)
    return DONE


def _count(width: int, height: int, args: Namespace) -> int:
    from decimal import Decimal

    from puzzlecore.paths.tours import count_tours

    # str() refuses an int of more than 4,300 digits, which a long board's count can have.
    digits = str(Decimal(count_tours(width, height, args.move, args.closed, args.holes, timeout=args.timeout)))
    show(f'{{"count": {digits}}}' if args.json else digits)
    return DONE
