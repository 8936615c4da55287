"""Make a unique logic puzzle from your own pattern of clues, or your own regions.

INPUT is the kind's text grid with * wherever a clue is wanted, or any puzzle whose pattern is to be used again.
Regions, cages and blocks stay as they are. Where the pattern marks no clue, the places are chosen too.
A Star Battle or Galaxies has only its layout, so cells move between its cages, or centres are added to its own.

examples:
  puzzlecore fill sudoku heart.txt --difficulty medium --seed 7
  puzzlecore fill killer-sudoku cages.txt --timeout 60 -o killer.pdf
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from puzzlecore.cli import flags, inputs, results
from puzzlecore.cli.console import say, say_board
from puzzlecore.cli.searching import Task, for_each
from puzzlecore.core.errors import PuzzleError, SearchTimeout
from puzzlecore.core.puzzle import Puzzle

KIND_OPTIONS = ("read",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help="a file, - for standard input, or the pattern itself")
    parser.add_argument("--difficulty", metavar="LEVEL", help="easy, medium, hard or extreme (default: any)")
    flags.add_seed(parser)
    flags.add_format(parser)
    flags.add_output(parser)
    flags.add_json(parser)
    flags.add_timeout(parser)
    flags.add_page(parser)


def run(args: Namespace) -> int:
    results.check_puzzle_output(args)
    seed, puzzles = flags.chosen_seed(args), list[Puzzle]()

    def fill(task: Task) -> bool:
        pattern: Any = task.puzzle
        try:
            puzzles.append(pattern.fill(difficulty=args.difficulty, seed=seed, timeout=task.timeout))
        except SearchTimeout as error:
            if isinstance(error.found, Puzzle):
                wanted = f"a unique {args.difficulty} puzzle" if args.difficulty else "unique"
                say_board(f"the closest draft, which is not yet {wanted}:", error.found.to_text())
            raise
        if (layout := pattern._layout()) and puzzles[-1] != pattern:
            say(layout.changes(pattern, puzzles[-1]))
        return True

    status = for_each(_patterns(args), args, fill)
    results.put_puzzles(puzzles, args)
    results.say_seed(args, seed)
    return status


def _patterns(args: Namespace) -> list[Any]:
    from puzzlecore.logic.puzzle import Kind
    from puzzlecore.logic.setting.patterns import read_patterns

    source = inputs.read_source(args.input)
    if "*" not in source.text:
        try:
            if isinstance((puzzles := inputs.read_puzzles(args))[0], Kind):
                return puzzles
        except PuzzleError:  # it may be cages with no clues
            pass
    return read_patterns(source.text, args.kind, source.name)
