"""Draw puzzles in the terminal or to a file, or convert them.

examples:
  puzzlecore draw sudoku puzzles.txt -o sheet.pdf --answers
  puzzlecore draw slitherlink puzzle.json --format tatham
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.console import DONE

KIND_OPTIONS = ("read",)


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_inputs(parser)
    flags.add_format(parser)
    flags.add_output(parser)
    flags.add_json(parser)
    flags.add_timeout(parser, "an answer")
    flags.add_page(parser)


def run(args: Namespace) -> int:
    if args.output is None and args.format is None and not args.json:
        args.format = "board"
    results.check_puzzle_output(args)
    results.put_puzzles(inputs.read_puzzles(args), args)
    return DONE
