"""makejigsaw.py and validatejigsaw.py, which take W H EDGE and work in the current folder."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from puzzlecore.cli import flags
from puzzlecore.cli.console import DONE, NO_SOLUTION, run_command, say, show
from puzzlecore.core.errors import PuzzleError, printable
from puzzlecore.core.randomness import Random
from puzzlecore.core.running import Run
from puzzlecore.core.text import Source
from puzzlecore.jigsaw.cutting import cut_pieces
from puzzlecore.jigsaw.folders import ANSWER_FILE, read_folder
from puzzlecore.jigsaw.limits import MAX_EDGE, MAX_SIDE, MIN_EDGE
from puzzlecore.jigsaw.writing import write_files


def make(argv: Sequence[str] | None = None) -> int:
    parser = _parser("makejigsaw.py", "Cut a jigsaw: write its pieces, solution.txt and solution.svg in this folder.")
    flags.add_seed(parser)
    parser.add_argument("--unique", action="store_true", help="make every seam different, for just one solution")
    parser.add_argument("--overwrite", action="store_true", help="replace the jigsaw that is here")
    return _run(parser, argv, _make)


def validate(argv: Sequence[str] | None = None) -> int:
    about = "Check solution.txt against the pieces in this folder. Prints valid, or invalid and the first fault."
    return _run(_parser("validatejigsaw.py", about), argv, _validate)


def _parser(program: str, about: str) -> flags.Parser:
    parser = flags.Parser(program, about)
    parser.add_argument("width", metavar="W", type=flags.number(2, MAX_SIDE), help="pieces across")
    parser.add_argument("height", metavar="H", type=flags.number(2, MAX_SIDE), help="pieces down")
    parser.add_argument(
        "edge", metavar="EDGE", type=flags.number(MIN_EDGE, MAX_EDGE), help="cells along a piece's side"
    )
    return parser


def _run(parser: flags.Parser, argv: Sequence[str] | None, work: Callable[[Namespace], int]) -> int:
    def command() -> int:
        try:
            return work(parser.parse_words(sys.argv[1:] if argv is None else argv))
        except flags.HelpShown:
            return DONE

    return run_command(parser.prog, command)


def _make(args: Namespace) -> int:
    seed = flags.chosen_seed(args)
    puzzle, layout = cut_pieces(args.width, args.height, args.edge, args.unique, Random(seed), Run())
    # The challenge's own solution.svg is a picture to look at, in wide black lines.
    write_files(puzzle, layout, os.curdir, args.overwrite, stroke_width=1, stroke_colour="black")
    if args.seed is None:
        say(f"--seed {seed} repeats this run")
    return DONE


def _validate(args: Namespace) -> int:
    from puzzlecore.jigsaw.reading import from_files

    fault: object
    try:
        puzzle = from_files(read_folder(os.curdir), os.curdir, (args.width, args.height), args.edge)
        fault = next(puzzle._violations(puzzle._grid_of(Source.from_file(ANSWER_FILE))), None)
    except PuzzleError as error:
        fault = error
    except FileNotFoundError as error:
        fault = f"{error.filename} is missing"
    show("valid" if fault is None else printable(f"invalid: {fault}"))
    return DONE if fault is None else NO_SOLUTION
